"""A grid's repeat, mirror lines and bands. Each function looks across; transpose to look down."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.chart.grid import GROUND, Grid

_LEAST_EDGES = 16  # Fewer changes of thread than this agree by chance.


@dataclass(frozen=True)
class Match:
    at: int
    """A repeat's width, or for a mirror line the sum of two columns that face each other."""
    agreement: float
    """The share of the cells compared that are alike."""
    error: float
    """Their differences, as a share of those at a usual wrong place."""


def find_repeat(cells: Grid, known: NDArray[np.bool_], tolerance: float) -> Match | None:
    """The shortest shift that leaves the known cells as they are, give or take misread ones."""
    width = cells.shape[1]
    different, compared, edges = (sums[:width] for sums in _compared(cells, known, mirrored=False))
    shifts = np.arange(width)
    # Enough of a second repeat must be in view to tell it from a likeness between two figures.
    enough = (edges >= np.maximum(_LEAST_EDGES, 0.14 * edges[0])) & (shifts >= 2)
    enough &= compared >= 0.15 * compared[0]
    if not enough.any():
        return None
    errors = _errors(different, edges, enough)
    best = int(np.argmin(errors + 1.5 / np.sqrt(edges + 1)))
    # Broad figures are much alike at any small shift. A repeat fits at its own size alone.
    beside = (different / np.maximum(edges, 1))[best - 1 : best + 2]
    if errors[best] > tolerance or beside[1] > 0.9 * beside[0]:
        return None
    noise = errors[best] * 1.3 + 2 * np.sqrt(errors[best] / edges[best])
    # Half a repeat that differs only in a small figure fits worse than the whole one.
    at = next(s for s in range(2, best + 1) if best % s == 0 and errors[s] <= noise + 1e-9)
    return Match(at, float(1 - different[at] / compared[at]), float(errors[at]))


def find_mirror(cells: Grid, known: NDArray[np.bool_], tolerance: float) -> Match | None:
    """The best mirror line, among those that have much of the pattern on both sides."""
    different, compared, edges = _compared(cells, known, mirrored=True)
    enough = edges >= max(_LEAST_EDGES, 0.5 * edges.max())
    if not enough.any():
        return None
    errors = _errors(different, edges, enough)
    at = int(np.argmin(errors + 0.02 * (1 - edges / edges.max())))
    if errors[at] > tolerance:
        return None
    return Match(at, float(1 - different[at] / compared[at]), float(errors[at]))


def _errors(
    different: NDArray[Any], edges: NDArray[Any], enough: NDArray[np.bool_]
) -> NDArray[Any]:
    rates = different / np.maximum(edges, 1)
    return np.where(enough, rates / np.clip(np.percentile(rates[enough], 60), 0.5, 1.5), np.inf)


def _compared(cells: Grid, known: NDArray[np.bool_], *, mirrored: bool) -> list[NDArray[Any]]:
    """For every shift or mirror line: the cells that differ, those compared, and their edges."""
    size = 2 * cells.shape[1]

    def spectrum(plane: NDArray[np.bool_]) -> NDArray[Any]:
        return np.fft.rfft(plane.astype(np.float64), size)

    def pairs(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
        products = first * (second if mirrored else second.conj())
        return np.fft.irfft(products.sum(0), size).round()

    edges = np.zeros(cells.shape, bool)
    edges[:, 1:] = (cells[:, 1:] != cells[:, :-1]) & known[:, 1:] & known[:, :-1]
    seen, changes = spectrum(known), spectrum(edges)
    compared = pairs(seen, seen)
    threads = (spectrum(known & (cells == thread)) for thread in np.unique(cells))
    alike = sum(pairs(thread, thread) for thread in threads)
    return [compared - alike, compared, np.minimum(pairs(changes, seen), pairs(seen, changes))]


def find_bands(cells: Grid) -> list[slice]:
    """The stretches of pattern between rows that are plain or one long line."""
    floats = (cells != GROUND).mean(1)
    plain = (floats <= 0.02) | (floats >= 0.95)
    limits = np.flatnonzero(np.diff(plain, prepend=True, append=True)).reshape(-1, 2)
    return [slice(int(top), int(bottom)) for top, bottom in limits if bottom - top >= 3]
