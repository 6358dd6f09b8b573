"""Repeats and mirror halves vote on each cell, to mend worn patches, glints and misreadings."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.chart.pattern.repeats import Match, find_bands, find_mirror, find_repeat
from core.chart.tracing.planes import Mask, Plane, grown

SURE = 0.3  # A cell read with less sureness than this is doubted.
TOLERANCE = 0.35
_SIZES = 5  # the ground and four threads


@dataclass(frozen=True)
class Verdict:
    cells: Plane
    doubtful: Mask
    agreement: float | None
    """The share of cells that were like their repeat, or else their mirror image, before voting."""


def vote(cells: Plane, sureness: Plane, cloth: Mask) -> Verdict:
    across, down = _repeats(cells, cloth), _repeats(cells.T, cloth.T)
    rows, columns = np.indices(cells.shape)
    kin_columns, kin_rows = columns % _periods(across, cells), rows % _periods(down, cells.T).T
    kin = kin_rows * cells.shape[1] + kin_columns
    votes = np.zeros((cells.size, _SIZES))
    np.add.at(votes, (kin[cloth], cells[cloth]), np.minimum(sureness[cloth], 0.7) + 0.02)
    votes = votes[kin]
    matches = [match for _, match in across + down if match]

    pooled, mirrors = votes, []
    for flip in (False, True):
        now, known = (pooled.swapaxes(0, 1), cloth.T) if flip else (pooled, cloth)
        if mirror := find_mirror((now.argmax(2) > 0).astype(np.uint8), known, TOLERANCE):
            now = _with_mirror(now, known, mirror.at)
            pooled = now.swapaxes(0, 1) if flip else now
            if raw := find_mirror(((cells.T if flip else cells) > 0).astype(np.uint8), known, 1):
                mirrors.append(raw)

    own = np.take_along_axis(pooled, cells[..., None].astype(int), 2)[..., 0]
    winner, (second, most) = pooled.argmax(2), np.moveaxis(np.sort(pooled)[..., -2:], 2, 0)
    changed = cloth & (most > 1.5 * own)
    meant = _meant(cells, winner, changed & (sureness > 0.6))
    mended = np.where(changed & ~meant, winner, cells).astype(np.uint8)
    doubtful = (most - second < SURE) | changed & (sureness > SURE)
    agreements = [match.agreement for match in matches or mirrors]
    return Verdict(mended, doubtful & ~meant, float(np.mean(agreements)) if agreements else None)


def _repeats(cells: Plane, cloth: Mask) -> list[tuple[slice, Match | None]]:
    """The repeat of the whole width, or else that of each band. Colours may change between them."""
    floats = ((cells > 0) & cloth).astype(np.uint8)
    if whole := find_repeat(floats, cloth, TOLERANCE):
        return [(slice(None), whole)]
    return [
        (band, find_repeat(floats[band], cloth[band], TOLERANCE / 2)) for band in find_bands(floats)
    ]


def _periods(repeats: list[tuple[slice, Match | None]], cells: Plane) -> Plane:
    periods = np.full((len(cells), 1), cells.shape[1])
    for rows, match in repeats:
        if match:
            periods[rows] = match.at
    return periods


def _with_mirror(votes: Plane, cloth: Mask, line: int) -> Plane:
    """A mirror image settles only the cells that are in doubt, so it cannot force a symmetry."""
    facing = line - np.arange(cloth.shape[1])
    seen = (facing >= 0) & (facing < cloth.shape[1])
    facing = np.where(seen, facing, 0)
    second, most = np.moveaxis(np.sort(votes)[..., -2:], 2, 0)
    open_to_it = seen & cloth[:, facing] & (most - second < SURE)
    return np.asarray(votes + votes[:, facing] * open_to_it[..., None])


def _meant(cells: Plane, winner: Plane, outvoted: Mask) -> Mask:
    """Where one repeat clearly differs by design. Wear only takes floats away, and a glint only
    adds some; another figure does both, or has another colour."""
    count, numbered = cv2.connectedComponents(grown(outvoted, 1).astype(np.uint8))
    patches = numbered.astype(int)
    added, lost = (
        np.bincount(patches[outvoted & (side == 0)], minlength=count) for side in (winner, cells)
    )
    recoloured = np.bincount(patches[outvoted & (cells > 0) & (winner > 0)], minlength=count)
    return np.asarray(((np.minimum(added, lost) >= 3) | (recoloured >= 4))[patches] & (patches > 0))
