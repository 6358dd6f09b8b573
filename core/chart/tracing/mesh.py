"""Where each cell of the chart lies in the photo.

A rough lattice is laid over the photo and then pulled onto the threads. In each cell, the place of
its edges is one complex number whose phase says how far the lattice is off. Those phases give first
the perspective, then the cloth's wobble, and last each row's own shift.
"""

import heapq
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from core.chart.tracing.planes import Mask, Plane, blurred, dot, grown, spread
from core.photo import Pixels

SAMPLES = 6  # along a cell
MOST_CELLS = 640  # along a side
GAPS = 0.5
FAINT = 0.1
_WINDOW = 20  # cells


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
    return _covering(pixels, to_cells)


def _covering(pixels: Pixels, to_cells: Plane) -> Mesh:
    height, width = pixels.shape[:2]
    corners = np.array([[[0, 0], [width, 0], [0, height], [width, height]]], np.float64)
    corners = cv2.perspectiveTransform(corners, to_cells)[0].clip(-MOST_CELLS / 2, MOST_CELLS / 2)
    first, last = np.floor(corners.min(0)) - 2, np.ceil(corners.max(0)) + 3
    cells = np.dstack(np.meshgrid(*map(np.arange, first, last))).astype(np.float32)
    return Mesh(pixels, cv2.perspectiveTransform(cells, np.linalg.inv(to_cells)))


@dataclass(frozen=True)
class Phases:
    """For each cell along one axis. The size of `wave` is at most about `weight`."""

    wave: Plane
    weight: Plane
    steps: Plane
    step_weight: Plane


def phases(mesh: Mesh) -> tuple[Phases, Phases]:
    across, down = phases_across(mesh), phases_across(mesh.transposed())
    return across, Phases(down.wave.T, down.weight.T, down.steps.T, down.step_weight.T)


def phases_across(mesh: Mesh) -> Phases:
    rows, columns = mesh.centres.shape[:2]
    lines = mesh.sample(SAMPLES, 2).astype(np.float32)
    lines = lines[::2] + lines[1::2]
    slope = cv2.filter2D(lines, -1, np.array([[-0.5, 0, 0.5]]))
    # The difference between the cells on either side ignores the texture within a thread.
    halves = np.array([[-1] * SAMPLES + [0] + [1] * SAMPLES]) / SAMPLES
    step = np.maximum(dot(slope, cv2.filter2D(lines, -1, halves)), 0)
    step = np.maximum(step - 0.7 * cv2.blur(step, (SAMPLES - 1, 1)), 0)
    light = dot(lines, np.full(3, 3**-0.5, np.float32))
    gap = cv2.filter2D(light, -1, np.array([[0.5, 0.5, 0, -2, 0, 0.5, 0.5]]) / 2)
    turn = 2 * np.pi * (np.arange(SAMPLES) + 0.5) / SAMPLES
    basis = np.stack([np.cos(turn), np.sin(turn), np.ones(SAMPLES)], 1).astype(np.float32)
    inside = ~grown(~mesh.inside, 1)
    steps = (step.reshape(-1, SAMPLES) @ basis).reshape(rows, columns, 3) * inside[..., None]
    gaps = (gap.reshape(-1, SAMPLES) @ basis).reshape(rows, columns, 3) * inside[..., None]
    gaps[..., 2] = (abs(gap).reshape(-1, SAMPLES) @ basis[:, 2]).reshape(rows, columns) * inside
    # Square roots let a faint thread count beside a bright one.
    steps /= np.sqrt(steps[..., 2:] + 1e-3)
    both = steps + GAPS * gaps
    return Phases(
        both[..., 0] + 1j * both[..., 1],
        both[..., 2],
        steps[..., 0] + 1j * steps[..., 1],
        steps[..., 2],
    )


def follow(mesh: Mesh, reach: float) -> Mesh:
    """Bend the lattice with the cloth, over distances of about `reach` cells."""
    right, down = (_unwrapped(axis.wave, reach) for axis in phases(mesh))
    rows, columns = np.indices(right.shape, np.float32)
    x, y = columns + right, rows + down  # A cell's shift is the one found where it lands.
    return mesh.moved(
        *(cv2.remap(s, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for s in (right, down))
    )


def fit(mesh: Mesh) -> Mesh:
    """Pull an even lattice onto the threads."""
    mesh = follow(follow(in_perspective(mesh), 3), 2)
    for along, beside in ((3.0, 1.2), (3.0, 0.7)):
        across, down = phases(mesh)
        mesh = mesh.moved(_nudge(across, along, beside), _nudge(down, beside, along))
    return mesh


def _nudge(axis: Phases, across: float, down: float) -> Plane:
    """A shift of less than half a cell, and none where there is little to go by."""
    doubt = 0.08 * blurred(axis.weight, 4) + 0.05 * axis.weight.mean()
    return np.asarray(np.angle(blurred(axis.wave, across, down) + doubt) / (2 * np.pi), np.float32)


def in_perspective(mesh: Mesh, whole: bool = True) -> Mesh:
    """The homography that best explains how the pitch and direction change over the photo."""
    rows, columns = mesh.centres.shape[:2]
    size = min(_WINDOW, rows, columns)
    tops, lefts = (
        np.linspace(0, side - size, min(12, 2 * side // size)).astype(int)
        for side in (rows, columns)
    )
    window = np.outer(*[np.hanning(size + 2)[1:-1]] * 2).astype(np.float32)
    offsets = np.linspace(-0.3, 0.3, 31)
    transform = np.exp(-2j * np.pi * np.outer(offsets, np.arange(size))).astype(np.complex64)
    powers = []
    for axis in phases(mesh):
        tiles = np.array([axis.wave[y : y + size, x : x + size] for y in tops for x in lefts])
        powers.append(abs(transform @ (tiles * window).astype(np.complex64) @ transform.T) ** 2)
    power = np.stack(powers, 1)  # tile × axis × offset down × offset across
    middle = np.array([columns - 1, rows - 1]) / 2
    places = np.array([(x, y) for y in tops for x in lefts]) + (size - 1) / 2 - middle
    span = math.hypot(rows, columns) / 2

    def slopes(terms: Plane) -> Plane:
        """Tile × axis × (across, down): threads to a cell of the even lattice, less one."""
        linear, tilt = np.eye(2) + terms[:4].reshape(2, 2), terms[4:] / span
        depth = (1 + places @ tilt)[:, None, None]
        return np.asarray(
            linear / depth - (places @ linear.T)[..., None] * tilt / depth**2 - np.eye(2)
        )

    terms = np.zeros(6)
    for leeway in (0.13, 0.1, 0.07, 0.05, 0.04):
        expected = slopes(terms)
        near = np.exp(-0.5 * ((offsets + expected[..., None]) / leeway) ** 2)
        likely = (power * near[:, :, 1, :, None] * near[:, :, 0, None, :]).reshape(
            len(power), 2, -1
        )
        down, across = np.divmod(likely.argmax(2), len(offsets))
        missed = -offsets[np.stack([across, down], 2)] - expected
        weights = np.sqrt(likely.max(2) / (likely.max(2).mean(0) + 1e-9))[..., None]
        weights = np.sqrt(weights / (1 + (missed**2).sum(2, keepdims=True) / (leeway / 2) ** 2))
        change = [(slopes(terms + 1e-4 * unit) - expected) / 1e-4 * weights for unit in np.eye(6)]
        jacobian = np.reshape(change, (6, -1))
        normal = jacobian @ jacobian.T + 0.3 * np.eye(6)
        terms += np.linalg.solve(normal, jacobian @ (missed * weights).ravel())
        terms = terms.clip(-0.35, 0.35)
    warp = np.eye(3)
    warp[:2, :2] += terms[:4].reshape(2, 2)
    warp[2, :2] = terms[4:] / span
    corners = mesh.centres[[0, 0, -1, -1], [0, -1, 0, -1]]
    cells = (np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]]) * middle).astype(np.float32)
    to_cells = warp @ cv2.getPerspectiveTransform(corners, cells)
    if whole:
        return _covering(mesh.pixels, to_cells)
    same = (np.indices((rows, columns))[::-1].transpose(1, 2, 0) - middle).astype(np.float32, "C")
    return replace(mesh, centres=cv2.perspectiveTransform(same, np.linalg.inv(to_cells)))


def _unwrapped(wave: Plane, reach: float) -> Plane:
    """The phase in whole turns, followed outwards from the clearest cells."""
    rows, columns = wave.shape
    stride = max(2, math.ceil(math.sqrt(wave.size) / 70))
    size = (max(2, columns // stride), max(2, rows // stride))
    smooth = blurred(wave, reach)
    pairs = cv2.resize(np.dstack([smooth.real, smooth.imag]), size)
    clarity = np.hypot(pairs[..., 0], pairs[..., 1])
    clarity /= np.percentile(clarity, 90) + 1e-9
    clarity = np.clip(clarity - FAINT, 0, 1)
    pairs = spread(pairs, clarity**2, 0.6)
    turns = _followed(np.arctan2(pairs[..., 1], pairs[..., 0]) / (2 * np.pi), clarity + 0.1 * blurred(clarity, 3))
    turns -= np.round(np.average(turns, weights=clarity + 1e-9))
    turns = spread(turns, clarity**2, reach / stride * 0.7)
    return np.asarray(cv2.resize(turns, (columns, rows)))


def _followed(turns: Plane, clarity: Plane) -> Plane:
    """Quality-guided unwrapping: a miscount, if there must be one, falls where least is seen."""
    width = turns.shape[1] + 2
    values = np.pad(turns, 1).ravel().tolist()
    costs = np.pad(-clarity, 1).ravel().tolist()
    waiting = np.pad(np.ones(turns.shape, bool), 1).ravel().tolist()
    start = int(np.argmin(np.where(waiting, costs, 1)))
    waiting[start], frontier = False, [(0.0, start)]
    while frontier:
        _, node = heapq.heappop(frontier)
        for other in (node - 1, node + 1, node - width, node + width):
            if waiting[other]:
                waiting[other] = False
                values[other] += round(values[node] - values[other])
                heapq.heappush(frontier, (costs[other], other))
    return np.array(values, np.float32).reshape(-1, width)[1:-1, 1:-1]
