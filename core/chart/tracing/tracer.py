"""The steps of tracing in order, and the grounds for refusing a photo."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from core.chart.chart import THREADS, Chart
from core.chart.grid import GROUND, SYMBOLS
from core.chart.tracing.choice import choose, clarity
from core.chart.tracing.counting import recounted, with_doubtful_counts
from core.chart.tracing.extent import best_rectangle, woven_area
from core.chart.tracing.fitting import fit, nudged
from core.chart.tracing.mesh import Mesh, lay
from core.chart.tracing.places import Places, places_of
from core.chart.tracing.planes import Plane
from core.chart.tracing.threads import hairlines, read
from core.chart.tracing.voting import vote
from core.errors import TracingError
from core.photo import Pixels, shrink

SIDE = 1500
"""Photos are traced at about this many pixels squared, at most."""
FEWEST_CELLS = 8  # along a side
# These part the close-ups from the distant photos that docs/figures.md lists. Likeness is the
# cosine of the chart's and the photo's detail. Credit is in units of `choice.clarity`.
_LEAST_LIKENESS, _USUAL_LIKENESS, _LEAST_CREDIT = 0.68, 0.85, 0.37
_SMALL_CHART = 50  # cells a side
_CLEAR_GAPS = 0.5  # the clarity of dark gaps between real threads
_FOR_DOUBTS, _FOR_SMALLNESS, _FOR_NO_GAPS = 0.8, 0.12, 0.6  # the credit that each costs
_NO_THREADS = (
    "single threads do not show. Lay the cloth flat in daylight, come close enough that about"
    " 100 threads fill the picture, and hold the camera straight and still"
)


@dataclass(frozen=True, eq=False)
class Tracing:
    pattern: Chart
    straightened: Pixels
    """The part of the photo that the pattern covers, cell for cell."""
    ground: Pixels
    """Its colour at each cell, which differs where it is striped."""
    agreement: float | None
    """The share of cells that were like their repeat or mirror image before voting, if any."""
    mended: int
    places: Places


def shows_threads(pixels: Pixels) -> bool:
    """Whether tracing is worth offering. It takes about half as long as tracing."""
    return choose(shrink(pixels, SIDE)) is not None


def trace(pixels: Pixels) -> Tracing:
    pixels = shrink(pixels, SIDE)
    if (waves := choose(pixels)) is None:
        raise TracingError(_NO_THREADS)
    return _charted(fit(lay(pixels, waves)))


def _charted(mesh: Mesh) -> Tracing:
    mesh, slips = recounted(mesh)
    mesh = nudged(mesh)
    woven, outline = woven_area(mesh)
    reading = read(mesh, woven, outline) if outline.sum() >= FEWEST_CELLS**2 else None
    if reading is None:
        raise TracingError(_NO_THREADS)
    verdict = vote(reading.cells, reading.sureness, reading.cloth)
    box = best_rectangle(reading.cloth, verdict.cells > 0)
    cells = verdict.cells[box]
    if min(cells.shape) < FEWEST_CELLS or not cells.any():
        raise TracingError(_NO_THREADS)

    mesh = replace(mesh, centres=mesh.centres[box])
    wide, tall = mesh.cell
    ground = reading.ground[box].clip(0, 255).astype(np.uint8)
    # The commonest thread in the chart is its main one.
    counts = np.bincount(cells.ravel(), minlength=len(reading.threads) + 1)[1:]
    symbols = np.full(len(counts) + 1, GROUND, np.uint8)
    colours = [tuple(np.median(ground, (0, 1)).astype(int).tolist())] * len(SYMBOLS)
    for symbol, thread in zip(THREADS, np.argsort(-counts), strict=False):
        symbols[thread + 1] = symbol
        colours[symbol] = tuple(reading.threads[thread].clip(0, 255).astype(int).tolist())
    pattern = Chart(symbols[cells], verdict.doubtful[box], tuple(colours), tall / wide)
    if not _is_credible(pattern, ground, mesh):
        raise TracingError(_NO_THREADS)
    lines = hairlines(mesh, cells > 0)
    pattern = replace(pattern, cells=pattern.cells * ~lines, doubtful=pattern.doubtful | lines)
    return Tracing(
        with_doubtful_counts(pattern, [replace(s, cells=s.cells[box]) for s in slips]),
        mesh.sample(round(wide), round(tall)),
        ground,
        verdict.agreement,
        int((cells != reading.cells[box]).sum()),
        places_of(mesh),
    )


def _is_credible(pattern: Chart, ground: Pixels, mesh: Mesh) -> bool:
    """From afar, whole figures can line up like threads. Such a chart is small, fits its lattice
    only in places, and is little like the photo."""

    def detail(cells: Plane) -> Plane:
        fine = cells.astype(np.float32)
        return np.asarray(fine - cv2.GaussianBlur(fine, (0, 0), 2)).ravel()

    seen = detail(
        cv2.resize(mesh.sample(3, 3), pattern.cells.shape[::-1], None, 0, 0, cv2.INTER_AREA)
    )
    woven = detail(np.where((pattern.cells == GROUND)[..., None], ground, pattern.dyed))
    likeness = float(seen @ woven / (np.linalg.norm(seen) * np.linalg.norm(woven) + 1))
    size, (clear, gaps) = pattern.cells.size**0.5 / _SMALL_CHART, clarity(mesh)
    doubt = _FOR_DOUBTS * pattern.doubtful.mean() / max(1, size**2)
    if size < 1:
        doubt += _FOR_SMALLNESS * (1 - size) + _FOR_NO_GAPS * max(0, _CLEAR_GAPS - gaps)
    credit = clear + (likeness - _USUAL_LIKENESS) / 2 - doubt
    return bool(likeness > _LEAST_LIKENESS and credit > _LEAST_CREDIT)
