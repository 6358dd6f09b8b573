"""Repeats and mirror halves vote on each cell, to mend worn patches, glints and misreadings."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.chart.repeats import Match, find_bands, find_mirror, find_repeat
from core.chart.tracing.palette import MOST_THREADS
from core.chart.tracing.planes import Mask, Plane, grown

SURE = 0.3  # A cell that wins by less than this is doubted.
TOLERANCE = 0.35
_SLIPPED = 0.55  # the tolerance for a repeat in which some figures are a thread out
_FULL_VOTE, _LEAST_VOTE = 0.7, 0.02  # A cell votes with its sureness, within these.
_CLEAR_VOTE = 0.6
_OUTVOTED = 1.5  # times its own side's votes change a cell
_RECOLOURED = 4  # cells in another colour make a figure of its own
_LARGEST_FLAW = 18  # cells across a worn patch or a glint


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

    kin = _kin(floats, _repeats(floats, cloth), _repeats(floats.T, cloth.T))
    votes: Plane = np.zeros((cells.size, 1 + MOST_THREADS))
    np.add.at(
        votes, (kin[cloth], cells[cloth]), np.minimum(sureness[cloth], _FULL_VOTE) + _LEAST_VOTE
    )
    votes = votes[kin]
    for _ in range(2):  # across, and then down
        if mirror := find_mirror((votes.argmax(2) > 0).astype(np.uint8), cloth, TOLERANCE):
            votes = _with_mirror(votes, cloth, mirror.at)
        votes, cloth = votes.swapaxes(0, 1), cloth.T

    is_own = cells[..., None] == np.arange(votes.shape[2])
    own, against = (votes * is_own).sum(2), votes * ~is_own
    rival, most = against.argmax(2), against.max(2)
    contested = cloth & (np.minimum(sureness, most) > _CLEAR_VOTE) & (most > _FULL_VOTE * own)
    meant = _meant(cells, rival, contested)
    changed = cloth & ~meant & (most > _OUTVOTED * own)
    doubtful = np.where(meant, sureness, abs(own - most)) < SURE
    doubtful |= changed & (sureness > SURE)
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
    count, numbered, boxes, _ = cv2.connectedComponentsWithStats(
        grown(contested, 1).astype(np.uint8)
    )
    patches = numbered.astype(int)
    added, lost, recoloured = (
        np.bincount(patches[contested & kind], minlength=count)
        for kind in (rival == 0, cells == 0, (cells > 0) & (rival > 0))
    )
    both = np.minimum(added, lost) >= np.maximum(3, (added + lost) / 8)
    meant = both | (recoloured >= _RECOLOURED) | (boxes[:, 2:4].max(1) > _LARGEST_FLAW)
    return np.asarray(meant[patches] & (patches > 0))
