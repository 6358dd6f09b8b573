"""From an engine's map of a picture to the cloth's patterned parts, each with a tidy outline."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from core.engines.interface import KINDS, PATTERNED, Flags, Floats, Ints, Kind, Patches
from core.ranking import unit

MOST_PARTS = 5
KIND_SHARE = 0.4  # of two patches' likeness comes from their kinds, and the rest from their traits
ALIKE = 0.7  # the likeness of a patch to the middle of its part
SAME = 0.62  # Parts of one kind whose traits have this cosine are one part.
LEAST_PART, LEAST_PATCHES = 0.04, 5  # of the patterned patches, and in number
SURELY = 0.7  # A part is patterned cloth with this chance, on average.
LEAST_PIECE = 0.15  # of its part's largest
FINE = 4  # An outline is drawn on this many cells a patch, each way.
STRAY = 0.35  # in patches, on average: how far an outline may lie from its piece's edge
ROUGHNESS = (1.5, 1, 0.7)  # in patches: how far a polygon may stray at most, the simplest first


@dataclass(frozen=True)
class Region:
    kinds: Floats  # the chance of each of KINDS
    mask: Floats  # rows × columns: how much of each patch is its own
    cells: Flags  # FINE times as many rows and columns

    def __or__(self, other: "Region") -> "Region":
        kinds = (self.kinds + other.kinds) / 2
        return Region(kinds, self.mask + other.mask, self.cells | other.cells)

    @property
    def kind(self) -> Kind:
        return KINDS[int(self.kinds.argmax())]

    @cached_property
    def pieces(self) -> list[Floats]:
        return outlines(self.cells)


def outlines(cells: Flags) -> list[Floats]:
    """Polygons in fractions of the picture, the largest first."""
    pieces = pieces_of(cells)
    least = LEAST_PIECE * pieces[0].sum()
    size = np.array(cells.shape[::-1])
    return [(_tidied(own) / size).clip(0, 1) for own in pieces if own.sum() >= least]


def opened(cells: Flags) -> Flags:
    """Without specks and hairlines."""
    square = np.ones((FINE - 1,) * 2, np.uint8)
    return cv2.morphologyEx(cells.astype(np.uint8), cv2.MORPH_OPEN, square) > 0


def regions(patches: Patches) -> list[Region]:
    """The largest first. Plain cloth and the background belong to none."""
    patterned = patches.patterned
    kinds, looks = _kinds(patches), looks_of(patches)
    middles = _middles(looks[patterned > 0.5])
    if not middles:
        return []
    likeness = [looks @ middle for middle in middles]
    owners, cell_owners = np.argmax(likeness, 0), np.argmax([*map(enlarged, likeness)], 0)
    inside = enlarged(patterned) > 0.5
    found = []
    for number in range(len(middles)):
        mask = (owners == number) * patterned
        cells = opened(inside & (cell_owners == number))
        if cells.sum() >= LEAST_PATCHES * FINE**2 and (mask**2).sum() > SURELY * mask.sum():
            found.append(Region(np.tensordot(mask, kinds) / mask.sum(), mask, cells))
    return sorted(found, key=lambda region: -region.mask.sum())


def looks_of(patches: Patches) -> Floats:
    """A unit vector for each patch, from its traits and its kind."""
    kinds = np.sqrt(_kinds(patches) * KIND_SHARE)
    return np.dstack([patches.traits * (1 - KIND_SHARE) ** 0.5, kinds])


def _kinds(patches: Patches) -> Floats:
    return patches.shows[..., PATTERNED:] / (patches.patterned[..., None] + 1e-9)


def _middles(looks: Floats) -> list[Floats]:
    """The mean look of each part. Each is grown from the patch that most others are like."""
    least = max(LEAST_PATCHES, LEAST_PART * len(looks))
    traits, kinds = np.s_[: -len(KINDS)], np.s_[-len(KINDS) :]
    sums: list[Floats] = []
    while len(looks) >= least and len(sums) < MOST_PARTS:
        middle = looks[(looks @ looks.T - ALIKE).clip(0).sum(axis=1).argmax()]
        for _ in range(3):
            own = looks @ middle > ALIKE
            middle = unit(looks[own].sum(axis=0))
        total, looks = looks[own].sum(axis=0), looks[~own]
        for other in sums:
            same_kind = other[kinds].argmax() == total[kinds].argmax()
            if same_kind and unit(other[traits]) @ unit(total[traits]) > SAME:
                other += total
                break
        else:
            sums += [total] * int(own.sum() >= least)
    return [unit(total) for total in sums]


def enlarged(plane: Floats) -> Floats:
    return np.asarray(cv2.resize(plane, None, fx=FINE, fy=FINE, interpolation=cv2.INTER_CUBIC))


def pieces_of(cells: Flags) -> list[Flags]:
    """The largest first. A ring is cut in two, since its outline would take in what it frames."""
    count, numbers = cv2.connectedComponents(cells.astype(np.uint8))
    pieces = []
    for piece in (numbers == n for n in range(1, count)):
        holes = cv2.fillPoly(piece.astype(np.uint8), [_contour(piece)], (1,)) > piece
        if holes.sum() > LEAST_PATCHES * FINE**2:
            piece[holes.sum(axis=1).argmax()] = False
            pieces += pieces_of(piece)
        else:
            pieces.append(piece | holes)
    return sorted(pieces, key=lambda piece: -piece.sum())


def _contour(piece: Flags) -> Ints:
    contours = cv2.findContours(piece.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(contours[0][0][:, 0], np.int32)


def _tidied(piece: Flags) -> Floats:
    """A rectangle at any angle if one fits, or else a polygon with few corners."""
    contour = _contour(piece)
    most = STRAY * FINE * cv2.arcLength(contour, True)
    shape = box = rectangle(piece) - 0.5
    for roughness in ROUGHNESS:
        filled = cv2.fillPoly(np.zeros(piece.shape, np.uint8), [shape.round().astype(int)], (1,))
        if np.count_nonzero(piece != filled) <= most:
            break
        polygon = cv2.approxPolyDP(contour, FINE * roughness, True)[:, 0]
        shape = polygon.astype(float) if len(polygon) > 2 else box
    return shape + 0.5


def rectangle(piece: Flags) -> Floats:
    """The corners of the rectangle that the cells fill, but for their ragged edge."""
    angle = math.radians(cv2.minAreaRect(_contour(piece))[2])
    axes = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    along = np.sort(axes @ (np.array(piece.nonzero()[::-1]) + 0.5))
    ragged = along.shape[1] // 20
    near, far = along[:, ragged], along[:, -1 - ragged]
    margin = (far - near) / 18 + 0.25  # What that leaves out of a true rectangle.
    (left, top), (right, bottom) = near - margin, far + margin
    return np.asarray([[left, top], [right, top], [right, bottom], [left, bottom]] @ axes)
