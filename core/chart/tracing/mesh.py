"""Where each cell of the chart lies in the photo, and how far its edges are from the threads'."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from core.chart.tracing.planes import Mask, Plane, grown
from core.photo import Pixels

SAMPLES = 6  # along a cell
MOST_CELLS = 640  # along a side
GAPS = 0.7  # how much they count beside steps


@dataclass(frozen=True)
class Mesh:
    pixels: Pixels
    centres: Plane
    """rows × columns × (x, y), in `pixels`."""

    @property
    def inside(self) -> Mask:
        """The cells that the photo shows."""
        x, y = self.centres[..., 0], self.centres[..., 1]
        height, width = self.pixels.shape[:2]
        return np.asarray((x > 0.5) & (y > 0.5) & (x < width - 1.5) & (y < height - 1.5))

    @property
    def cell(self) -> tuple[float, float]:
        """A usual cell's width and height, in pixels."""
        tall, wide = (np.median(np.hypot(*d.T)) for d in np.gradient(self.centres, axis=(0, 1)))
        return float(wide), float(tall)

    def sample(self, across: int, down: int) -> Pixels:
        """The cloth laid flat, with across × down pixels to a cell."""
        padded = np.pad(self.centres, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
        places = cv2.resize(padded, None, fx=across, fy=down)[down:-down, across:-across]
        flat = cv2.remap(self.pixels, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return np.asarray(flat, np.uint8)

    def transposed(self) -> "Mesh":
        return replace(self, centres=np.ascontiguousarray(self.centres.swapaxes(0, 1)))

    def moved(self, right: Plane, down: Plane) -> "Mesh":
        """With each cell moved by so many cells."""
        by_row, by_column = np.gradient(self.centres, axis=(0, 1))
        centres = self.centres + right[..., None] * by_column + down[..., None] * by_row
        return replace(self, centres=centres.astype(np.float32))


def lay(pixels: Pixels, waves: Plane) -> Mesh:
    """An even lattice over the whole photo, which is shrunk to about SAMPLES pixels a cell."""
    scale = min(1.0, SAMPLES * np.hypot(*waves.T).max())
    if scale < 0.8:
        while scale < 0.55:
            pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)  # type: ignore[assignment]
            scale, waves = scale * 2, waves * 2
    to_cells = np.eye(3)
    to_cells[:2, :2], to_cells[:2, 2] = waves, -waves @ pixels.shape[1::-1] / 2
    return covering(pixels, to_cells)


def covering(pixels: Pixels, to_cells: Plane) -> Mesh:
    height, width = pixels.shape[:2]
    corners = np.array([[[0, 0], [width, 0], [0, height], [width, height]]], np.float64)
    corners = cv2.perspectiveTransform(corners, to_cells)[0].clip(-MOST_CELLS / 2, MOST_CELLS / 2)
    first, last = np.floor(corners.min(0)) - 2, np.ceil(corners.max(0)) + 3
    cells = np.dstack(np.meshgrid(*map(np.arange, first, last))).astype(np.float32)
    return Mesh(pixels, cv2.perspectiveTransform(cells, np.linalg.inv(to_cells)))


@dataclass(frozen=True)
class Evidence:
    """For each cell, a complex `wave` whose phase says where in the cell the next thread begins.

    Its size is at most `weight`, which is how much there was to see.
    """

    wave: Plane
    weight: Plane


def evidence(mesh: Mesh) -> tuple[Evidence, Evidence]:
    """Across and down."""
    across, down = (
        Evidence(steps.wave + GAPS * gaps.wave, steps.weight + GAPS * gaps.weight)
        for steps, gaps in map(steps_and_gaps, (mesh, mesh.transposed()))
    )
    return across, Evidence(down.wave.T, down.weight.T)


def steps_and_gaps(mesh: Mesh) -> tuple[Evidence, Evidence]:
    """Across: the steps from one colour to another, and the dark gaps between two threads."""
    inside = ~grown(~mesh.inside, 1)
    turn = 2 * np.pi * (np.arange(SAMPLES) + 0.5) / SAMPLES
    basis = np.stack([np.cos(turn), np.sin(turn)], 1).astype(np.float32)

    def by_cell(line: Plane) -> Evidence:
        cells = line.reshape(-1, SAMPLES)
        wave = (cells @ basis).view(np.complex64).reshape(inside.shape)
        weight = (abs(cells) @ np.ones(SAMPLES, np.float32)).reshape(inside.shape)
        return Evidence(wave * inside, weight * inside)

    halves: Plane = mesh.sample(SAMPLES, 2)
    lines = cv2.add(halves[::2], halves[1::2], dtype=cv2.CV_32F)
    slope = cv2.filter2D(lines, -1, np.array([[-0.5, 0, 0.5]]))
    # The difference between the cells on either side ignores the texture within a thread.
    halves = cv2.filter2D(lines, -1, np.array([[-1] * SAMPLES + [0] + [1] * SAMPLES]) / SAMPLES)
    grey = np.full((1, 3), 3**-0.5)
    step = np.maximum(cv2.transform(slope * halves, np.ones((1, 3))), 0)
    step = np.maximum(step - 0.7 * cv2.blur(step, (SAMPLES - 1, 1)), 0)
    steps = by_cell(step)
    # Square roots let a faint thread count beside a bright one.
    steps = Evidence(steps.wave / np.sqrt(steps.weight + 1e-3), np.sqrt(steps.weight))
    valley = np.array([[0.25, 0.25, 0, -1, 0, 0.25, 0.25]])
    gap = cv2.filter2D(cv2.transform(lines, grey), -1, valley)
    # The dark side of a step would pass for a gap, and make small figures seem finer than they are.
    rise = abs(cv2.transform(halves, grey))
    level = np.maximum(1 - rise / (0.6 * float(np.percentile(rise[::2, ::5], 97)) + 1), 0)
    return steps, by_cell(gap * level)
