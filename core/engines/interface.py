"""What every matching engine does. The engines themselves are in `core.engines`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

import cv2
import numpy as np
from numpy.typing import NDArray

from core.chart import Chart
from core.chart import Kind as Kind
from core.photo import Pixels, decode, shrink

if TYPE_CHECKING:
    from core.parts.mask import Mask

Floats: TypeAlias = NDArray[np.floating]
Ints: TypeAlias = NDArray[np.integer]
Flags: TypeAlias = NDArray[np.bool_]
Features: TypeAlias = NDArray[np.generic]
"""An engine's own description of one picture. It is cached as a `.npy` file."""

Verdict = Literal["match", "unsure", "not-cloth"]
KINDS: tuple[Kind, ...] = get_args(Kind)
NOT_CLOTH, PLAIN, PATTERNED = 0, 1, 2
"""What a patch may show: no cloth, plain cloth, and from PATTERNED on each of KINDS."""
Hint = Literal["far", "plain"]
"""Why no motif can be made out, though the photo shows cloth."""

CORES = min(cv2.getNumberOfCPUs(), 4)  # OpenCV minds a container's quota; `os.cpu_count` does not.


@dataclass(frozen=True)
class Collection:
    """The catalogue as arrays: P pictures of K motifs, each with a picture, and I impressions."""

    motif: Ints  # P: the motif in each picture
    drawn: Flags  # P: an illustration, not a photo
    described: Flags  # P: drawn from a description in words, not from cloth
    shown: Flags  # P: may appear in results; the others only teach the engine
    carries: Flags  # K × I
    family: Ints  # K

    @property
    def seen(self) -> Flags:
        """K: its look is known from cloth, not only from a description."""
        return self.any(~self.described)

    def any(self, pictures: Flags) -> Flags:
        """K: it has one of these pictures."""
        return np.bincount(self.motif[pictures], minlength=len(self.carries)) > 0


@dataclass(frozen=True)
class Match:
    """How one photo compares with a collection. Higher scores are closer."""

    verdict: Verdict
    motifs: Floats  # K
    impressions: Floats  # I
    pictures: Callable[[int], Ints]  # impression -> the best shown pictures for it, best first


@dataclass(frozen=True)
class Found:
    mask: "Mask | None"  # None: all of the photo
    match: Match  # of this part alone
    resembles: bool = True


@dataclass(frozen=True)
class Analysis:
    match: Match  # The parts' motifs lead it, and its verdict is the first part's.
    parts: list[Found] = field(default_factory=list)
    hint: Hint | None = None
    wants_larger: bool = False
    ground: str | None = None


class Index(ABC):
    """A fitted collection."""

    @abstractmethod
    def match(self, query: Features) -> Match:
        """For a picture that the engine has described."""

    def analyse(self, look: Any) -> Analysis:
        """For what its engine's `look` gave."""
        match = self.match(look)
        return Analysis(match, [Found(None, match)])


class Engine(ABC):
    """As it stands, it takes a picture whole. Several threads may call it at once."""

    key: str
    """Names the cached features, so it changes whenever `describe` or `learn` does."""
    side: int
    """Pictures reach the engine at no more than about `side` × `side` pixels in area."""

    @abstractmethod
    def renders(self, chart: Chart, number: int) -> Sequence[Pixels]:
        """What it learns a chart's illustration of that number from, the illustration first."""

    @abstractmethod
    def describe(self, renders: Sequence[Pixels]) -> Features:
        """Describe a catalogue picture: one photo, or a drawing and then variations of it."""

    @abstractmethod
    def fit(self, features: Sequence[Features], collection: Collection) -> Index: ...

    @abstractmethod
    def query(self, pixels: Pixels) -> Features: ...

    def look(self, photo: bytes | Pixels) -> Any:
        """What it makes of a photo, for any of its indexes. Raises PhotoError."""
        return self.query(pixels_of(photo, self.side))

    def learn(self, photo: bytes, masks: Sequence["Mask | None"]) -> list[Features]:
        """Describe these parts of a photo. None is all of it. Raises PhotoError."""
        crops = (
            shrink(mask.crop(decode(photo, 3 * self.side)), self.side)
            if mask
            else decode(photo, self.side)
            for mask in masks
        )
        return [self.describe([crop]) for crop in crops]


def pixels_of(photo: bytes | Pixels, side: int) -> Pixels:
    return decode(photo, side) if isinstance(photo, bytes) else shrink(photo, side)


@dataclass(frozen=True)
class Patches:
    """One pass of a network over a picture. Each array is rows × columns at its front."""

    points: Floats  # what the engine pools, with their `weights`
    weights: Floats
    shows: Floats  # the chance of NOT_CLOTH, of PLAIN, and of each of KINDS
    traits: Floats  # unit vectors that agree within a part

    @property
    def cloth(self) -> Floats:
        return np.asarray(1 - self.shows[..., NOT_CLOTH])

    @property
    def patterned(self) -> Floats:
        return np.asarray(self.shows[..., PATTERNED:].sum(axis=2))


@dataclass(frozen=True)
class Evidence:
    """How each of n regions compares with each of K motifs."""

    scores: Floats  # n × K: near 1 for its own motif, and 0 for the others
    cosines: Floats  # n × K: with the closest of its examples
    margins: Floats  # n × K: above 0 if it is surely that motif, and not one that is unknown


class PatchIndex(Index):
    few: Flags  # K: known only from a few photos

    @abstractmethod
    def evidence(self, vectors: Floats, *, of_parts: bool = False) -> Evidence: ...

    @abstractmethod
    def ranked(self, vector: Floats, scores: Floats, verdict: Verdict) -> Match: ...


class PatchEngine(Engine):
    """An engine that can map the cloth in a photo, and describe any region of it."""

    @abstractmethod
    def patches(self, pixels: Pixels, grid: int = ...) -> Patches:
        """About `grid` × `grid` of them. By default, as few as will name one motif."""

    @abstractmethod
    def vectors(self, patches: Patches, masks: Sequence[Floats]) -> Floats:
        """A unit vector for what lies under each mask, which has 0 to 1 for each patch."""
