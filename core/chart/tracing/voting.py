"""Repeats and mirror halves vote on each cell, to mend worn patches, glints and misreadings."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from core.chart.repeats import Match, find_bands, find_mirror, find_repeat
from core.chart.tracing.palette import MOST_THREADS
from core.chart.tracing.planes import Mask, Plane, blurred, grown

SURE = 0.3  # A cell that wins by less than this is doubted.
TOLERANCE = 0.35
_SLIPPED = 0.55  # the tolerance for a repeat in which some figures are a thread out
_FULL_VOTE = 0.7


@dataclass(frozen=True)
class Verdict:
    cells: Plane
    doubtful: Mask
    agreement: float | None
    """The share of cells that were like their repeat, or else their mirror image, before voting."""


def vote(cells: Plane, sureness: Plane, cloth: Mask) -> Verdict:
    floats = ((cells > 0) & cloth).astype(np.uint8)
    ways = (floats, cloth), (floats.T, cloth.T)
    loose = [find_repeat(*way, _SLIPPED) for way in ways]
    matches = [*filter(None, loose)] or [m for way in ways if (m := find_mirror(*way, _SLIPPED))]
    agreement = float(np.mean([match.agreement for match in matches])) if matches else None
    if any(loose):
        kin = _kin(floats, *([(slice(None), match)] for match in loose))
        for _ in range(2):
            source = _realigned(cells > 0, cloth, kin)
            cells, sureness = cells[source], sureness[source]
        floats = ((cells > 0) & cloth).astype(np.uint8)

    kin = _kin(floats, _repeats(floats, cloth), _repeats(floats.T, cloth.T))
    votes: Plane = np.zeros((cells.size, 1 + MOST_THREADS))
    np.add.at(votes, (kin[cloth], cells[cloth]), np.minimum(sureness[cloth], _FULL_VOTE) + 0.02)
    votes = votes[kin]
    for _ in range(2):  # across, and then down
        if mirror := find_mirror((votes.argmax(2) > 0).astype(np.uint8), cloth, TOLERANCE):
            votes = _with_mirror(votes, cloth, mirror.at)
        votes, cloth = votes.swapaxes(0, 1), cloth.T

    is_own = cells[..., None] == np.arange(votes.shape[2])
    own, against = (votes * is_own).sum(2), votes * ~is_own
    rival, most = against.argmax(2), against.max(2)
    meant = _meant(cells, rival, cloth & (sureness > 0.6) & (most > 0.6) & (most > 0.7 * own))
    changed = cloth & ~meant & (most > 1.5 * own)
    doubtful = np.where(meant, sureness < SURE, abs(own - most) < SURE) | changed & (
        sureness > SURE
    )
    return Verdict(np.where(changed, rival, cells).astype(np.uint8), doubtful, agreement)


Repeats = list[tuple[slice, Match | None]]


def _repeats(floats: Plane, cloth: Mask) -> Repeats:
    """The repeat of the whole width, or else that of each band."""
    if whole := find_repeat(floats, cloth, TOLERANCE):
        return [(slice(None), whole)]
    bands = find_bands(floats)
    return [(band, find_repeat(floats[band], cloth[band], TOLERANCE / 2)) for band in bands]


def _kin(floats: Plane, across: Repeats, down: Repeats) -> Plane:
    """A number that is the same for the cells that repeat one another."""
    grids: list[Plane] = list(np.indices(floats.shape))
    rows, columns = grids
    for places, repeats in ((columns, across), (rows.T, down)):
        for band, match in repeats:
            if match:
                places[band] %= match.at
    return np.asarray(rows * floats.shape[1] + columns)


def _realigned(floats: Mask, cloth: Mask, kin: Plane) -> tuple[Plane, Plane]:
    """Where to take each cell from, so that a figure miscounted by a thread joins its repeats."""
    counts, raised = (np.bincount(kin[c], minlength=kin.size)[kin] for c in (cloth, cloth & floats))
    usual = np.where(counts >= 3, 2 * raised / np.maximum(counts, 1) - 1, 0) * cloth
    shifts = np.array(sorted(product((0, 1, -1), (0, 1, -1)), key=np.count_nonzero))
    signs = np.where(floats, 1, -1) * cloth
    fits = np.array([blurred(np.roll(signs, -shift, (0, 1)) * usual, 3.5) for shift in shifts])
    fits[0] += 0.02
    best = fits.argmax(0)
    # A shift must explain most of what was amiss, or the figure is just different.
    perfect = blurred(abs(usual), 3.5)
    best[perfect - fits.max(0) > 0.6 * (perfect - fits[0])] = 0
    rows, columns = np.indices(floats.shape) + np.moveaxis(shifts[best], 2, 0)
    source = rows.clip(0, len(floats) - 1), columns.clip(0, floats.shape[1] - 1)
    own_rows, own_columns = np.indices(floats.shape)
    return np.where(cloth[source], source[0], own_rows), np.where(
        cloth[source], source[1], own_columns
    )


def _with_mirror(votes: Plane, cloth: Mask, line: int) -> Plane:
    """A mirror image settles only the cells that are in doubt, so it cannot force a symmetry."""
    facing = line - np.arange(cloth.shape[1])
    seen = (facing >= 0) & (facing < cloth.shape[1])
    facing = np.where(seen, facing, 0)
    second, most = np.moveaxis(np.sort(votes)[..., -2:], 2, 0)
    open_to_it = seen & cloth[:, facing] & (most - second < SURE)
    return np.asarray(votes + votes[:, facing] * open_to_it[..., None])


def _meant(cells: Plane, rival: Plane, contested: Mask) -> Mask:
    """Where one repeat clearly differs by design. Wear only takes floats away, and a glint only
    adds some; another figure does both, or has another colour."""
    count, numbered = cv2.connectedComponents(grown(contested, 1).astype(np.uint8))
    patches = numbered.astype(int)
    added, lost, recoloured = (
        np.bincount(patches[contested & kind], minlength=count)
        for kind in (rival == 0, cells == 0, (cells > 0) & (rival > 0))
    )
    both = np.minimum(added, lost) >= np.maximum(3, (added + lost) / 8)
    return np.asarray((both | (recoloured >= 4))[patches] & (patches > 0))
