"""The steps of tracing in order, and the grounds for refusing a photo."""

from dataclasses import dataclass, replace

import numpy as np

from core.chart.grid import GROUND, SYMBOLS
from core.chart.pattern import Pattern
from core.chart.pattern.pattern import THREADS
from core.chart.tracing import mesh as meshes
from core.chart.tracing.choice import choose
from core.chart.tracing.planes import Mask, Plane
from core.chart.tracing.threads import read, woven_area
from core.chart.tracing.voting import vote
from core.errors import TracingError
from core.photo import Pixels, shrink

SIDE = 1500
"""Photos are traced at about this many pixels squared, at most."""
CLEAR = 0.33
FEWEST_CELLS = 8  # along a side
_NO_THREADS = (
    "single threads do not show. Lay the cloth flat in daylight, come close enough that about"
    " 100 threads fill the picture, and hold the camera straight and still"
)


@dataclass(frozen=True, eq=False)
class Tracing:
    pattern: Pattern
    straightened: Pixels
    """The part of the photo that the pattern covers, cell for cell."""
    ground: Pixels
    """Its colour at each cell, which differs where it is striped."""
    agreement: float | None
    """The share of cells that were like their repeat or mirror image before voting, if any."""
    mended: int


def shows_threads(pixels: Pixels) -> bool:
    """Whether tracing is worth offering. It takes about half as long as tracing."""
    return _lattice(shrink(pixels, SIDE)) is not None


def _lattice(pixels: Pixels) -> Plane | None:
    found = choose(pixels)
    return found[0] if found and found[1] >= CLEAR else None


def trace(pixels: Pixels) -> Tracing:
    pixels = shrink(pixels, SIDE)
    if (waves := _lattice(pixels)) is None:
        raise TracingError(_NO_THREADS)
    mesh = meshes.fit(meshes.lay(pixels, waves))
    woven, outline = woven_area(mesh, meshes.phases(mesh))
    reading = read(mesh, woven, outline) if outline.sum() >= FEWEST_CELLS**2 else None
    if reading is None:
        raise TracingError(_NO_THREADS)
    verdict = vote(reading.cells, reading.sureness, reading.cloth)
    box = _best_rectangle(reading.cloth, verdict.cells > 0)
    cells = verdict.cells[box]
    if min(cells.shape) < FEWEST_CELLS or not cells.any():
        raise TracingError(_NO_THREADS)

    mesh = replace(mesh, centres=mesh.centres[box])
    tall, wide = (np.median(np.hypot(*d.T)) for d in np.gradient(mesh.centres, axis=(0, 1)))
    ground = reading.ground[box].clip(0, 255).astype(np.uint8)
    # The commonest thread in the chart is its main one.
    counts = np.bincount(cells.ravel(), minlength=len(reading.threads) + 1)[1:]
    symbols = np.full(len(counts) + 1, GROUND, np.uint8)
    colours = [tuple(np.median(ground, (0, 1)).astype(int).tolist())] * len(SYMBOLS)
    for symbol, thread in zip(THREADS, np.argsort(-counts), strict=False):
        symbols[thread + 1] = symbol
        colours[symbol] = tuple(reading.threads[thread].clip(0, 255).astype(int).tolist())
    return Tracing(
        Pattern(symbols[cells], verdict.doubtful[box], tuple(colours), float(tall / wide)),
        mesh.sample(round(wide), round(tall)),
        ground,
        verdict.agreement,
        int((cells != reading.cells[box]).sum()),
    )


def _best_rectangle(cloth: Mask, floats: Mask) -> tuple[slice, slice]:
    """The rectangle within the cloth that holds the most pattern."""
    worth = np.pad((floats + 0.15).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    width = cloth.shape[1]
    columns = np.arange(width)
    height, left, right = np.zeros(width, int), np.zeros(width, int), np.full(width, width)
    most, best = 0.0, (slice(0), slice(0))
    for bottom, row in enumerate(cloth, 1):
        # For each column: the tallest rectangle that ends here, made as wide as it can be.
        height = (height + 1) * row
        left = np.maximum(left, np.maximum.accumulate(np.where(row, 0, columns + 1))) * row
        ends = np.minimum.accumulate(np.where(row, width, columns)[::-1])[::-1]
        right = np.where(row, np.minimum(right, ends), width)
        top = bottom - height
        held = worth[bottom, right] - worth[bottom, left] - worth[top, right] + worth[top, left]
        if held[at := held.argmax()] > most:
            most, best = held[at], (slice(top[at], bottom), slice(left[at], right[at]))
    return best
