"""The part that a person points at, also where the map has missed it or merged it with another."""

from collections.abc import Sequence

import cv2
import numpy as np

from core.engines.interface import PATTERNED, Flags, Floats
from core.parts.looks import Looks
from core.parts.mask import Mask, Point
from core.parts.regions import ALIKE, FINE, Region, enlarged, looks_of, opened, outlines, regions
from core.ranking import unit

NEAR = 1.2  # in patches: the look at a point is that of its surroundings so far
CELLS = 96  # along each side of a photo, to cut one mask from another
SLIVER = 0.05  # of a mask
AWAY = 0.3  # what likeness loses over the cloth's whole width, between rival points


def pointed(
    looks: Looks, point: Point, rivals: Sequence[Point] = (), *, alone: bool = False
) -> Mask:
    """The map's part under the point, unless a rival is in it too. Then, or if the map has none
    there, or if it is wanted `alone`, it is what adjoins the point and looks the same."""
    patches, (start, end) = looks.fine, looks.box
    own, *others = (np.array([point, *rivals]) - start) / (end - start)
    if not ((own >= 0) & (own <= 1)).all():
        return Mask.round(point)
    for region in () if alone else regions(patches):
        mask = looks.mask(region)
        if mask.contains(point) and not any(map(mask.contains, rivals)):
            return mask
    likeness, *theirs = (_likeness(looks_of(patches), each) for each in (own, *others))
    cells = _adjoining(
        enlarged(likeness) > enlarged(np.max([*theirs, 0 * likeness + ALIKE], 0)), own
    )
    if cells.sum() < (2 * FINE) ** 2:
        return Mask.round(point)
    shares = cells.reshape(len(likeness), FINE, -1, FINE).mean(axis=(1, 3))
    region = Region(np.tensordot(shares, patches.shows[..., PATTERNED:]), shares, cells)
    mask = looks.mask(region)
    return mask if mask.contains(point) else Mask.round(point)


def less(mask: Mask, others: Sequence[Mask]) -> Mask:
    """Without what lies in the others, unless that is next to nothing, or leaves nothing."""
    own, *rest = (each.shares((CELLS, CELLS)) > 0.5 for each in (mask, *others))
    cells = opened(own & ~np.any(rest, axis=0))
    if mask.covered_by(others) < SLIVER or not cells.any():
        return mask
    return Mask.of(outlines(cells), mask.kind)


def _likeness(looks: Floats, point: Floats) -> Floats:
    """Of each patch to those round the point."""
    size = np.array(looks.shape[1::-1])
    offsets = np.dstack(np.meshgrid(*map(np.arange, size))) + 0.5 - point * size
    distances = np.linalg.norm(offsets, axis=2)
    middle = unit(np.tensordot(np.exp(-((distances / NEAR) ** 2)), looks))
    return np.asarray(looks @ middle - AWAY * distances / size.max())


def _adjoining(cells: Flags, point: Floats) -> Flags:
    _, pieces = cv2.connectedComponents(cells.astype(np.uint8), connectivity=4)
    x, y = (point * (np.array(cells.shape[::-1]) - 1)).round().astype(int)
    return np.asarray(cells & (pieces == pieces[y, x]))
