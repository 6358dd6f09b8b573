"""The method of Amirullah and Gultom (2020): Hu's seven moments and cosines."""

from collections.abc import Sequence

import cv2
import numpy as np

from core.chart import Chart
from core.cloth import illustrate
from core.engines.interface import Collection, Engine, Features, Floats, Index, Ints, Match
from core.photo import Pixels
from core.ranking import best, unit

# Multiplying a picture's values by c divides each moment by this power of c.
_DEGREES = np.array([1, 2, 3, 3, 6, 4, 6])


def hu_moments(grey: Floats) -> Floats:
    """Hu's (1962) seven invariants of a height × width array. All are 0 if it is."""
    return np.asarray(cv2.HuMoments(cv2.moments(grey.astype(np.float64))), np.float64).ravel()


class HuEngine(Engine):
    key = "hu-1"
    side = 256

    def renders(self, chart: Chart, number: int) -> Sequence[Pixels]:
        return [illustrate(chart, number, self.side)]

    def describe(self, renders: Sequence[Pixels]) -> Features:
        return self.query(renders[0])

    def fit(self, features: Sequence[Features], collection: Collection) -> "HuIndex":
        return HuIndex(np.array(features, np.float64), collection)

    def query(self, pixels: Pixels) -> Features:
        """The moments of the picture's edge strength. The paper leaves this preparation open.

        Roots bring them to one degree, so that contrast and scale change only the vector's length.
        """
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        edges = np.hypot(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
        return unit(np.abs(hu_moments(edges)) ** (1 / _DEGREES))


class HuIndex(Index):
    def __init__(self, features: Floats, collection: Collection) -> None:
        """`features` is the paper's F: pictures × 7."""
        self._collection = collection
        self._pictures = unit(features)
        self._shapes = collection.carries[collection.motif].T @ features  # S = MᵀF

    def match(self, query: Features) -> Match:
        q = unit(query.astype(np.float64))
        shown = np.flatnonzero(self._collection.shown)

        def pictures(impression: int) -> Ints:
            return shown[best(self._pictures[shown] @ (q * self._shapes[impression]))]

        # The paper names no motif. Here a motif scores as its closest picture.
        motifs = np.full(len(self._collection.seen), -1.0)
        np.maximum.at(motifs, self._collection.motif, self._pictures @ q)
        return Match("unsure", motifs, unit(self._shapes) @ q, pictures)
