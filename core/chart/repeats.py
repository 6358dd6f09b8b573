"""A grid's repeat, mirror lines and bands. Each function looks across; transpose to look down."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from core.chart.grid import GROUND, Grid

# An edge is a change of thread between two neighbours in a row.
_LEAST_EDGES = 16  # Fewer than this agree by chance.
_SECOND_REPEAT = 0.15  # the share of the grid that must be seen to repeat
_FEW_EDGES = 1.5  # over the root of their number: how much a short overlap may agree by luck
_SHARP = 0.9  # A repeat has at most this share of the errors of a shift that is one shorter.
_AS_GOOD = 1.3  # times the best shift's error, which a part of it may have and be the repeat
_WIDER_FIRST = 0.02  # in error: the mirror line with most pattern on both sides wins a near tie
_USUAL_RATES = (0.5, 1.5)  # differences for each edge, at a wrong shift
_FIGURE = 5  # cells a side, in which another colour must prevail to be a figure and no misreading
_RECOLOURED = 8  # cells of such figures that break a repeat
_STRAY = 0.02  # the share of floats that a plain row may have
_LINE = 0.95  # the share of floats that makes a row one long line
_LEAST_BAND = 3  # rows


@dataclass(frozen=True)
class Match:
    at: int
    """A repeat's width, or for a mirror line the sum of two columns that face each other."""
    agreement: float
    """The share of the cells compared that are alike."""


def find_repeat(cells: Grid, known: NDArray[np.bool_], tolerance: float) -> Match | None:
    """The shortest shift that leaves the known cells as they are, give or take misread ones.

    `tolerance` is the differences allowed, as a share of those at a usual wrong shift.
    """
    width = cells.shape[1]
    different, compared, edges = (sums[:width] for sums in _compared(cells, known, mirrored=False))
    # Enough of a second repeat must be in view to tell it from a likeness between two figures.
    enough = (edges >= max(_LEAST_EDGES, _SECOND_REPEAT * edges[0])) & (np.arange(width) >= 2)
    enough &= compared >= _SECOND_REPEAT * compared[0]
    if not enough.any():
        return None
    errors = _errors(different, edges, enough)
    best = int(np.argmin(errors + _FEW_EDGES / np.sqrt(edges + 1)))
    # Broad figures are much alike at any small shift. A repeat fits at its own size alone.
    shorter, own = (different / np.maximum(edges, 1))[best - 1 : best + 1]
    if errors[best] > tolerance or own > _SHARP * shorter:
        return None
    noise = errors[best] * _AS_GOOD + 2 * np.sqrt(errors[best] / edges[best])
    # Half a repeat that differs only in a small figure fits worse than the whole one.
    at = next(s for s in range(2, best + 1) if best % s == 0 and errors[s] <= noise + 1e-9)
    return Match(at, float(1 - different[at] / compared[at]))


def in_colour(cells: Grid, known: NDArray[np.bool_], period: int) -> int | None:
    """The first multiple of the shapes' repeat at which their colours repeat too.

    Small figures that take turns in red and green differ in fewer cells than a photo's misreadings
    do. But they differ all over, and misread colours lie scattered among right ones.
    """
    floats, width = known & (cells != GROUND), cells.shape[1]
    most = _RECOLOURED
    for shift in range(period, int(width * (1 - _SECOND_REPEAT)) + 1, period):
        both = floats[:, shift:] & floats[:, :-shift]
        changed = both & (cells[:, shift:] != cells[:, :-shift])
        prevails = cv2.blur(2 * changed.astype(np.float32) - both, (_FIGURE, _FIGURE)) > 0
        if (count := int((changed & prevails).sum())) < most:
            return shift
        most = max(most, count // 4)  # A shift that mends nearly all of them is the repeat.
    return None


def find_mirror(cells: Grid, known: NDArray[np.bool_], tolerance: float) -> Match | None:
    """The best mirror line, among those that have much of the pattern on both sides."""
    different, compared, edges = _compared(cells, known, mirrored=True)
    enough = edges >= max(_LEAST_EDGES, edges.max() / 2)
    if not enough.any():
        return None
    errors = _errors(different, edges, enough)
    at = int(np.argmin(errors + _WIDER_FIRST * (1 - edges / edges.max())))
    return Match(at, float(1 - different[at] / compared[at])) if errors[at] <= tolerance else None


def _errors(
    different: NDArray[Any], edges: NDArray[Any], enough: NDArray[np.bool_]
) -> NDArray[Any]:
    """The differences at each place, as a share of those at a usual wrong place."""
    rates = different / np.maximum(edges, 1)
    usual = np.clip(np.percentile(rates[enough], 60), *_USUAL_RATES)
    return np.where(enough, rates / usual, np.inf)


def _compared(cells: Grid, known: NDArray[np.bool_], *, mirrored: bool) -> list[NDArray[Any]]:
    """For every shift or mirror line: the cells that differ, those compared, and their edges.

    Each is a count of pairs in a row: a correlation for shifts and a convolution for mirror lines,
    which the Fourier transform gives for all places at once.
    """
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
    plain = (floats <= _STRAY) | (floats >= _LINE)
    limits = np.flatnonzero(np.diff(plain, prepend=True, append=True)).reshape(-1, 2)
    return [slice(int(top), int(bottom)) for top, bottom in limits if bottom - top >= _LEAST_BAND]
