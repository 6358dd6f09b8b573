"""The looks that an engine takes at a photo: the whole, the cloth alone, and the cloth close up.

None depends on the catalogue, and the close one is taken only if it is asked for.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from core.engines.interface import Engine, Flags, Floats, PatchEngine, Patches
from core.photo import Pixels, decode, shrink

CLOTH = 3.0  # log odds, on average over the STRONGEST patches
STRONGEST = 10
# Cloth whose box has less of the picture than this is cut out and looked at again, at most twice.
FILLS = (0.8, 0.72)
CLOSE_EFFORT = 2.8
CLOSE_SIDE = 280  # pixels that the close look can use
LARGEST_SIDE = 1280
# Rows and columns of patches: squares for fields, and strips for bands either way.
WINDOWS = ((6, 6), (10, 10), (5, 12), (12, 5))
STRIPS = ((6, 99), (99, 6))
ON_CLOTH = 0.75  # of a window's patches

WHOLE = np.array([[0.0, 0.0], [1.0, 1.0]])


@dataclass(frozen=True)
class Windows:
    """The whole cloth, and then overlapping windows on it."""

    masks: Flags  # n × rows × columns
    vectors: Floats  # n


class Looks:
    """Boxes are [[left, top], [right, bottom]], as fractions of the upright photo."""

    def __init__(self, engine: PatchEngine, photo: bytes | Pixels) -> None:
        """Raises PhotoError for bytes that are no usable picture."""
        self.engine, self._photo = engine, photo
        self.box: Floats = WHOLE
        self.pixels = self._read(engine.side)  # of `box`
        patches = engine.patches(self.pixels)
        odds = _odds(patches)
        # A small cloth may show only at a finer scale.
        found = patches if odds >= CLOTH else engine.patches(self._cut(WHOLE), CLOSE_EFFORT)
        for fills in FILLS:
            inner = _cloth_box(found.cloth)
            if inner is None or area(inner) > fills:
                break
            self.box = within(self.box, inner)
            self.pixels = self._cut(self.box)
            found = patches = engine.patches(self.pixels)
        self.odds = max(odds, _odds(patches) - 2)
        self.is_cloth = self.odds >= CLOTH
        self.patches = patches
        self.share = area(self.box) * float((patches.cloth > 0).mean())  # of the photo

    @cached_property
    def close_pixels(self) -> Pixels:
        return self._cut(self.box) if self.box is WHOLE else self.pixels

    @cached_property
    def strips(self) -> Windows:
        """From the pass that was already made."""
        return self._pooled(self.patches, STRIPS)

    @cached_property
    def windows(self) -> Windows:
        return self._pooled(self.engine.patches(self.close_pixels, CLOSE_EFFORT), WINDOWS)

    @property
    def wants_larger(self) -> bool:
        return math.prod(self.close_pixels.shape[:2]) < (0.9 * CLOSE_SIDE) ** 2

    def _pooled(self, patches: Patches, sizes: Sequence[tuple[int, int]]) -> Windows:
        rows, columns = patches.cloth.shape
        places = [
            place
            for down, across in sizes
            for place in product(_spans(rows, down), _spans(columns, across))
            if (patches.cloth[place] > 0).mean() >= ON_CLOTH
        ]
        masks = np.zeros((1 + len(places), rows, columns), bool)
        masks[0] = True
        for mask, place in zip(masks[1:], places, strict=True):
            mask[place] = True
        regions = [self.patches, *(patches[place] for place in places)]
        return Windows(masks, self.engine.vectors(regions))

    def _read(self, side: int) -> Pixels:
        photo = self._photo
        return decode(photo, side) if isinstance(photo, bytes) else shrink(photo, side)

    def _cut(self, box: Floats) -> Pixels:
        side = round(1.25 * CLOSE_SIDE)  # `decode` may fall a fifth short.
        pixels = self._read(min(LARGEST_SIDE, round(side / math.sqrt(area(box)))))
        (left, top), (right, bottom) = box * pixels.shape[1::-1]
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


def _odds(patches: Patches) -> float:
    return float(np.sort(patches.cloth, axis=None)[-STRONGEST:].mean())


def _cloth_box(odds: Floats) -> Floats | None:
    """Round the largest piece of cloth, and any other that is nearly as large."""
    fine = cv2.resize(odds.clip(-4, 2), None, fx=4, fy=4)
    count, pieces = cv2.connectedComponents((fine > 0).astype(np.uint8))
    if count == 1 or odds.max() < CLOTH / 2:
        return None
    sizes = np.bincount(pieces.ravel(), fine.clip(0).ravel())
    rows, columns = np.nonzero((sizes > sizes.max() / 2)[pieces])
    corners = [[columns.min(), rows.min()], [columns.max() + 1, rows.max() + 1]]
    return np.asarray(np.divide(corners, fine.shape[::-1]))


def _spans(length: int, size: int) -> list[slice]:
    """Spans of `size` that cover `length`, each overlapping the next by about half."""
    last = max(0, length - size)
    starts = np.linspace(0, last, math.ceil(last / (size * 0.5)) + 1).round().astype(int)
    return [slice(start, start + size) for start in starts.tolist()]
