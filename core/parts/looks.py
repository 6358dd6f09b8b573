"""The looks that an engine takes at a photo: the whole, the cloth alone, and then part by part.

None depends on the catalogue, and the costly ones are taken only if they are asked for.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from core.cloth import views
from core.engines.interface import Flags, Floats, PatchEngine, Patches, pixels_of
from core.parts.mask import Mask
from core.parts.regions import FINE, Region, pieces_of, rectangle, regions
from core.photo import Pixels, upright_size

CLOTH = 0.9  # the chance of it, on average over the STRONGEST patches
STRONGEST = 10
# Cloth whose box has less of the picture than this is cut out and looked at again, at most twice.
FILLS = (0.8, 0.72)
FILLED = 0.85  # of the photo
CLOSER = ((0, 20), (3, 16), (4, 16))  # views and their grids: as it is, turned, and in negative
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
        self.pixels = pixels_of(photo, engine.side)  # of `box`, as are `patches`
        self.patches = found = engine.patches(self.pixels)
        if _chance_of_cloth(found) < CLOTH:  # A small cloth may show only at a finer scale.
            found = engine.patches(self._cut(MAP_SIDE), MAP_GRID)
        glimpsed = _chance_of_cloth(found) >= CLOTH
        for fills in FILLS if glimpsed else ():
            inner = _cloth_box(found)
            if area(inner) > fills:
                break
            self.box = self.box[0] + inner * (self.box[1] - self.box[0])
            self.pixels = self._cut(MAP_SIDE)
            self.patches = found = engine.patches(self.pixels)
        # Each look has its own false alarms: fur from close by, and feathers from afar.
        self.is_cloth = glimpsed and _chance_of_cloth(found) >= CLOTH
        self.vector = engine.vectors(self.patches, [self.patches.cloth])[0]

    @cached_property
    def closer(self) -> Floats:
        """`vector`, steadied by more looks at a cloth that fills the photo. It is their mean and
        no unit vector, so that it comes no nearer to every motif than one look does."""
        rng, pixels = np.random.default_rng(0), self._cut(MAP_SIDE)
        seen = [
            self._alone(views.view(pixels, view, rng), np.ones((1, 1)), grid)
            for view, grid in CLOSER
        ]
        return np.asarray(np.mean([self.vector, *seen], axis=0))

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
        return [self._seen(region, pixels) for region in regions(self.fine)]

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

    def mask(self, region: Region) -> Mask:
        start, end = self.box
        return Mask.of([start + piece * (end - start) for piece in region.pieces], region.kind)

    def under(self, mask: Mask) -> Floats:
        """One row to learn a part by: as a search would see it, and turned and recoloured."""
        rows, columns = self.fine.weights.shape
        shares = mask.shares((rows, columns), self.box)
        cells = mask.shares((FINE * rows, FINE * columns), self.box) > 0.5
        if not cells.any():  # It lies beside what was taken for the cloth, or is only a line.
            pixels = mask.crop(pixels_of(self._photo, PART_SIDE))
            return np.asarray(self._alone(pixels, np.ones((1, 1)))[None])
        alone, own = _upright(self._cut(PART_SIDE), cells)
        others = (np.rot90(alone)[..., [1, 2, 0]], np.rot90(own)), (255 - alone[::-1], own[::-1])
        seen = [self._alone(*view) for view in ((alone, own), *others)]
        return np.average([*self.engine.vectors(self.fine, [shares]), *seen], 0, (2, 1, 1, 1))[None]

    def _seen(self, region: Region, pixels: Pixels) -> Seen:
        first = self.engine.vectors(self.fine, [region.mask])
        return Seen(region, np.vstack([first, self._alone(*_upright(pixels, region.cells))]))

    def _alone(self, pixels: Pixels, mask: Floats, *grid: int) -> Floats:
        patches = self.engine.patches(np.ascontiguousarray(pixels), *grid)
        size = patches.weights.shape[::-1]
        shares = cv2.resize(np.ascontiguousarray(mask), size, interpolation=cv2.INTER_AREA)
        return np.asarray(self.engine.vectors(patches, [np.asarray(shares)])[0])

    def _cut(self, side: int) -> Pixels:
        """What is in `box`, with at least `side` × `side` pixels if the photo has them."""
        side = round(1.25 * side / math.sqrt(area(self.box)))  # `decode` may fall a fifth short.
        pixels = pixels_of(self._photo, min(LARGEST_SIDE, side))
        (left, top), (right, bottom) = self.box * pixels.shape[1::-1]
        return pixels[int(top) : math.ceil(bottom), int(left) : math.ceil(right)].copy()


def area(box: Floats) -> float:
    return float(np.prod(box[1] - box[0]))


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


def _upright(pixels: Pixels, cells: Flags) -> tuple[Pixels, Floats]:
    """The middle of a part's largest piece, cut out and turned straight, and its mask there."""
    size = np.array(pixels.shape[1::-1])
    corners = rectangle(pieces_of(cells)[0]) * size / cells.shape[::-1]
    sides = corners[[1, 3]] - corners[0]
    lengths = np.linalg.norm(sides, axis=1)
    axes = sides / lengths[:, None]
    width = lengths.min()
    lengths = lengths.clip(MARGIN * width, LONGEST * width)
    back = np.column_stack([*axes, corners.mean(axis=0) - lengths @ axes / 2])
    mask = cv2.resize(cv2.dilate(cells.astype(np.float32), np.ones((3, 3))), size.tolist())
    shape, flags = np.ceil(lengths).astype(int).tolist(), cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
    alone = cv2.warpAffine(pixels, back, shape, None, flags, cv2.BORDER_REFLECT)
    return np.asarray(alone, np.uint8), cv2.warpAffine(mask, back, shape, None, flags).clip(0, 1)
