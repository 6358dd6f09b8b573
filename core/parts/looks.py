"""The looks that an engine takes at a photo: the whole, the cloth alone, and then part by part.

None depends on the catalogue, and the costly ones are taken only if they are asked for.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from core.engines.interface import Engine, Floats, PatchEngine, Patches
from core.parts.regions import FINE, Region, rectangle, regions
from core.photo import Pixels, decode, shrink, upright_size

CLOTH = 0.9  # the chance of it, on average over the STRONGEST patches
STRONGEST = 10
# Cloth whose box has less of the picture than this is cut out and looked at again, at most twice.
FILLS = (0.8, 0.72)
FILLED = 0.85  # of the photo
MAP_GRID = 24
MAP_SIDE = 300  # pixels that the map can use
PART_SIDE = 560  # pixels of cloth that the looks at its parts can use
# The detail that is finer than MAP_SIDE shows, over that which is up to twice as coarse. Photos
# of 320 pixels have up to 0.8, enlarged or not, and those of 450 over 1.
SHARP = 0.9
LARGEST_SIDE = 1280
LONGEST = 2.5  # Of a longer part, a second look takes only the middle.
MARGIN = 1.15  # It takes this much more than the part's width, or the tips of triangles are lost.

WHOLE = np.array([[0.0, 0.0], [1.0, 1.0]])


@dataclass(frozen=True)
class Seen:
    """One part of the cloth."""

    region: Region
    vectors: Floats  # in rows: under its mask, and perhaps from a second look at it alone


class Looks:
    """Boxes are [[left, top], [right, bottom]], as fractions of the upright photo."""

    def __init__(self, engine: PatchEngine, photo: bytes | Pixels) -> None:
        """Raises PhotoError for bytes that are no usable picture."""
        self.engine, self._photo = engine, photo
        self.box: Floats = WHOLE
        self.pixels = self._read(engine.side)  # of `box`, as are `patches`
        self.patches = found = engine.patches(self.pixels)
        if _chance_of_cloth(found) < CLOTH:  # A small cloth may show only at a finer scale.
            found = engine.patches(self._cut(MAP_SIDE), MAP_GRID)
        glimpsed = _chance_of_cloth(found) >= CLOTH
        for fills in FILLS if glimpsed else ():
            inner = _cloth_box(found)
            if area(inner) > fills:
                break
            self.box = within(self.box, inner)
            self.pixels = self._cut(MAP_SIDE)
            self.patches = found = engine.patches(self.pixels)
        # Each look has its own false alarms: fur from close by, and feathers from afar.
        self.is_cloth = glimpsed and _chance_of_cloth(found) >= CLOTH
        self.vector = engine.vectors(self.patches, [self.patches.cloth])[0]

    @cached_property
    def rough_parts(self) -> list[Seen]:
        """From the look that was already taken."""
        found = regions(self.patches)
        if len(found) < 2:
            return [Seen(region, self.vector[None]) for region in found]
        vectors = self.engine.vectors(self.patches, [region.mask for region in found])
        return [Seen(region, vector[None]) for region, vector in zip(found, vectors, strict=True)]

    @cached_property
    def parts(self) -> list[Seen]:
        """From a finer map of the cloth, and a second look at each part."""
        pixels = self._cut(PART_SIDE)
        return [self._seen(region, self.fine, pixels) for region in regions(self.fine)]

    @cached_property
    def fine(self) -> Patches:
        return self.engine.patches(self._cut(PART_SIDE), MAP_GRID)

    @property
    def is_filled(self) -> bool:
        """It shows nothing but cloth."""
        return self.box is WHOLE and bool(self.patches.cloth.mean() >= FILLED)

    @property
    def is_small(self) -> bool:
        """The cloth has fewer pixels than a finer map could use."""
        photo = self._photo
        size = upright_size(photo) if isinstance(photo, bytes) else photo.shape[:2]
        return math.prod(size) * area(self.box) < (1.1 * MAP_SIDE) ** 2

    @cached_property
    def is_sharp(self) -> bool:
        """It has detail beyond MAP_SIDE, which a small, enlarged or blurred photo lacks."""
        if self.is_small:
            return False
        green = self._cut(round(1.3 * MAP_SIDE))[..., 1].astype(np.float32)
        pixel = math.sqrt(green.size) / MAP_SIDE
        soft, softer = (cv2.GaussianBlur(green, (0, 0), blur * pixel) for blur in (0.5, 1))
        return cv2.norm(green, soft) > SHARP * cv2.norm(soft, softer)

    def _seen(self, region: Region, patches: Patches, pixels: Pixels) -> Seen:
        alone, mask = _upright(pixels, region)
        close = self.engine.patches(alone)
        shares = cv2.resize(mask, close.weights.shape[::-1], interpolation=cv2.INTER_AREA)
        first = self.engine.vectors(patches, [region.mask])
        return Seen(region, np.vstack([first, self.engine.vectors(close, [np.asarray(shares)])]))

    def _read(self, side: int) -> Pixels:
        photo = self._photo
        return decode(photo, side) if isinstance(photo, bytes) else shrink(photo, side)

    def _cut(self, side: int) -> Pixels:
        """What is in `box`, with at least `side` × `side` pixels if the photo has them."""
        side = round(1.25 * side / math.sqrt(area(self.box)))  # `decode` may fall a fifth short.
        pixels = self._read(min(LARGEST_SIDE, side))
        (left, top), (right, bottom) = self.box * pixels.shape[1::-1]
        return pixels[int(top) : math.ceil(bottom), int(left) : math.ceil(right)].copy()


def cloth_in(engine: Engine, photo: bytes) -> Pixels:
    """What an engine should learn from a photo: only the cloth, if it can find it."""
    if isinstance(engine, PatchEngine):
        return shrink(Looks(engine, photo).pixels, engine.side)
    return decode(photo, engine.side)


def area(box: Floats) -> float:
    return float(np.prod(box[1] - box[0]))


def within(box: Floats, points: Floats) -> Floats:
    """Points given as fractions of `box`, as fractions of the photo."""
    return np.asarray(box[0] + points * (box[1] - box[0]))


def _chance_of_cloth(patches: Patches) -> float:
    return float(np.sort(patches.cloth, axis=None)[-STRONGEST:].mean())


def _cloth_box(patches: Patches) -> Floats:
    """Round the largest piece of cloth, and any other with a good share of the ornament."""
    cloth, worth = (
        cv2.resize(plane, None, fx=FINE, fy=FINE)
        for plane in (patches.cloth, patches.patterned + patches.cloth / 10)
    )
    count, pieces = cv2.connectedComponents((cloth > 0.5).astype(np.uint8))
    if count == 1:
        return WHOLE
    sizes = np.bincount(pieces.ravel(), (worth * (pieces > 0)).ravel())
    rows, columns = np.nonzero((sizes > sizes.max() / 3)[pieces])
    corners = [[columns.min(), rows.min()], [columns.max() + 1, rows.max() + 1]]
    return np.asarray(np.divide(corners, cloth.shape[::-1]))


def _upright(pixels: Pixels, region: Region) -> tuple[Pixels, Floats]:
    """The middle of a part's largest piece, cut out and turned straight, and its mask there."""
    size = np.array(pixels.shape[1::-1])
    corners = rectangle(region.largest) * size / region.cells.shape[::-1]
    sides = corners[[1, 3]] - corners[0]
    lengths = np.linalg.norm(sides, axis=1)
    axes = sides / lengths[:, None]
    width = lengths.min()
    lengths = lengths.clip(MARGIN * width, LONGEST * width)
    back = np.column_stack([*axes, corners.mean(axis=0) - lengths @ axes / 2])
    mask = cv2.resize(cv2.dilate(region.cells.astype(np.float32), np.ones((3, 3))), size.tolist())
    shape, flags = np.ceil(lengths).astype(int).tolist(), cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
    alone = cv2.warpAffine(pixels, back, shape, None, flags, cv2.BORDER_REFLECT)
    return np.asarray(alone, np.uint8), cv2.warpAffine(mask, back, shape, None, flags).clip(0, 1)
