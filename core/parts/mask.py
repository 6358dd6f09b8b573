"""Where a part lies on its photo. A mask owes nothing to an engine, so it outlives any."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike

from core.engines.interface import KINDS, Floats, Kind
from core.parts.outline import close_up
from core.photo import Pixels

Point: TypeAlias = tuple[float, float]
"""x and y, as fractions of the upright photo."""

STEPS = 1000  # along each side of the photo
NO_KIND = "part"
SQUARE = 0.1  # How far a mask reaches from a point, when nothing else is known of its part.
FINER = 4  # A mask is drawn this many times finer than the cells that it is asked about.
_CORNER = r" (?:1000|\d{1,3}),(?:1000|\d{1,3})"
_PIECE = rf"(?:{_CORNER}){{3,200}}"
_TEXT = re.compile(rf"(?:{'|'.join((*KINDS, NO_KIND))}){_PIECE}(?: /{_PIECE}){{0,50}}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Mask:
    """Its text is its kind, and each piece's corners in thousandths of the upright photo:
    `band 0,0 1000,0 1000,90 / 0,910 1000,910 1000,1000`. The largest piece comes first."""

    text: str

    @staticmethod
    def parse(text: str) -> "Mask":
        """For text from outside. Raises ValueError."""
        if not _TEXT.fullmatch(text):
            raise ValueError(f"{text[:40]!r} is no outline of a part")
        return Mask(text)

    @staticmethod
    def of(pieces: Sequence[ArrayLike], kind: Kind | None = None) -> "Mask":
        steps = ((np.asarray(piece).clip(0, 1) * STEPS).round().astype(int) for piece in pieces)
        corners = (" ".join(f"{x},{y}" for x, y in piece) for piece in steps)
        return Mask(f"{kind or NO_KIND} {' / '.join(corners)}")

    @staticmethod
    def round(point: Point) -> "Mask":
        return Mask.of([point + SQUARE * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])])

    @property
    def kind(self) -> Kind | None:
        return next((kind for kind in KINDS if self.text.startswith(kind)), None)

    @property
    def pieces(self) -> list[Floats]:
        """Polygons in fractions of the photo."""
        numbers = (re.findall(r"\d+", piece) for piece in self.text.split("/"))
        return [np.array(each, float).reshape(-1, 2) / STEPS for each in numbers]

    @property
    def area(self) -> float:
        return sum(cv2.contourArea(piece.astype(np.float32)) for piece in self.pieces)

    def contains(self, point: Point) -> bool:
        pieces = (piece.astype(np.float32) for piece in self.pieces)
        return any(cv2.pointPolygonTest(piece, point, False) >= 0 for piece in pieces)

    def shares(self, shape: Sequence[int], box: ArrayLike = ((0, 0), (1, 1))) -> Floats:
        """How much of each cell it covers, of rows × columns over a `box` of the photo."""
        start, end = np.asarray(box)
        size = np.array(shape[1::-1])
        drawn = np.zeros(FINER * size[::-1], np.float32)
        for piece in self.pieces:
            corners = (piece - start) / (end - start) * FINER * size - 0.5
            cv2.fillPoly(drawn, [corners.round().astype(np.int32)], (1,))
        return np.asarray(cv2.resize(drawn, size.tolist(), interpolation=cv2.INTER_AREA))

    def covered_by(self, others: Sequence["Mask"]) -> float:
        """The share of it that lies in any of the others."""
        own, *rest = (mask.shares((64, 64)) for mask in (self, *others))
        return float(np.minimum(own, sum(rest)).sum() / (own.sum() or 1))

    def crop(self, pixels: Pixels) -> Pixels:
        """For showing it."""
        return close_up(pixels, self.pieces)


ALL_OF_IT = Mask.of([[[0, 0], [1, 0], [1, 1], [0, 1]]])
