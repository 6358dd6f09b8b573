"""What every matching engine does. The engines themselves are in `core.engines`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from core.photo import Pixels

Floats: TypeAlias = NDArray[np.floating]
Ints: TypeAlias = NDArray[np.integer]
Flags: TypeAlias = NDArray[np.bool_]
Features: TypeAlias = NDArray[np.generic]
"""An engine's own description of one picture. It is cached as a `.npy` file."""

Verdict = Literal["match", "unsure", "not-cloth"]
Hint = Literal["far", "plain"]
"""Why no motif can be made out, though the photo shows cloth."""

CORES = min(cv2.getNumberOfCPUs(), 4)  # OpenCV minds a container's quota; `os.cpu_count` does not.


@dataclass(frozen=True)
class Collection:
    """The catalogue as arrays: P pictures of K motifs, each with a picture, and I impressions."""

    motif: Ints  # P: the motif in each picture
    drawn: Flags  # P: an illustration, not a photo
    shown: Flags  # P: may appear in results; the others only teach the engine
    carries: Flags  # K × I
    seen: Flags  # K: its look is known from cloth, not only from a description


@dataclass(frozen=True)
class Match:
    """How one photo compares with a collection. Higher scores are closer."""

    verdict: Verdict
    motifs: Floats  # K
    impressions: Floats  # I
    pictures: Callable[[int], Ints]  # impression -> the best shown pictures for it, best first


class Index(Protocol):
    def match(self, query: Features) -> Match: ...


class Engine(Protocol):
    """All methods may be called from several threads at once."""

    key: str
    """Names the cached features, so it changes whenever `describe` does."""
    side: int
    """Pictures reach the engine at no more than about `side` × `side` pixels in area."""
    renders: int
    """How many renders of each drawing `describe` wants,"""
    glimpses: int
    """and then how many of its motif alone, as it is cut from a whole cloth."""

    def describe(self, renders: Sequence[Pixels]) -> Features:
        """Describe a catalogue picture: one photo, or a drawing and then variations of it."""
        ...

    def fit(self, features: Sequence[Features], collection: Collection) -> Index: ...

    def query(self, pixels: Pixels) -> Features: ...
