"""Name the parts of a cloth, within a fixed number of looks by the engine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

import numpy as np

from core.engines.interface import Engine, Features, Floats, Match
from core.parts import bands, texture
from core.parts.bands import Region
from core.photo import Pixels, shrink
from core.ranking import best

LOOKS = 3.5  # The parts share the cost of this many searches. The whole photo takes one more.
# The engine's scores are near 1 for a perfect match, and average 0.
NAMED = 0.18  # the clarity at which a part is named
CLEAR = 0.25  # for a thin part, and where the part or the photo does not look like cloth
FIRM = 0.35
THIN = 0.13  # of the photo
VOUCHES = 0.13  # An unsure part is named if its score and the whole photo's add up to this,
SHOWN, VOUCHED = 3, 5  # and the motif is among this many of the photo's, and of the part's.
ALIKE = 0.6  # Neighbours whose scores correlate more than this are one part.
SLIVER = 0.16  # of the cloth


@runtime_checkable
class Surveyor(Protocol):
    """An engine whose confidence means something. With any other, every part is unsure."""

    temperature: float
    """Its probabilities are the softmax of its scores divided by this."""

    def survey(self, pixels: Pixels) -> tuple[Features, Floats]:
        """The query, and a description of each patch: rows × columns × any."""
        ...

    def glance(self, pixels: Pixels, effort: float) -> Features:
        """A query at no more than `effort` times the usual cost."""
        ...

    def blend(self, queries: Sequence[Features], weights: Sequence[float]) -> Features: ...


@dataclass(frozen=True)
class Named:
    region: Region
    query: Features
    motif: int | None = None  # its place in a match's scores; None: unsure
    firm: bool = False  # The evidence is strong, or the whole photo agrees.


@dataclass(frozen=True)
class NamedParts:
    pixels: Pixels  # the photo as the engine saw it
    query: Features  # of the whole photo
    cloth: Region
    parts: list[Named]


@dataclass(frozen=True, eq=False)
class _Look:
    """What the engine makes of one region."""

    region: Region
    query: Features
    scores: Floats
    is_cloth: bool

    @property
    def clarity(self) -> float:
        """The first motif's score, plus its lead over the second."""
        *others, first = np.sort(self.scores)
        return float(2 * first - max(others, default=0))

    @property
    def motif(self) -> int | None:
        needed = CLEAR if self.region.area < THIN or not self.is_cloth else NAMED
        return int(self.scores.argmax()) if self.clarity >= needed else None


def read(engine: Engine, match: Callable[[Features], Match], pixels: Pixels) -> NamedParts:
    small = shrink(pixels, engine.side)
    surveyor = engine if isinstance(engine, Surveyor) else None
    query, guide = surveyor.survey(small) if surveyor else (engine.query(small), None)
    measured = texture.measure(small, guide)
    cloth = bands.find_cloth(measured)
    regions = bands.split(measured, cloth)
    effort = min(1.0, LOOKS / len(regions))

    def look_at(region: Region) -> Named:
        if region.fills_frame and len(regions) == 1:
            return Named(region, query)
        view = bands.close_up(pixels, region, engine.side)
        return Named(region, surveyor.glance(view, effort) if surveyor else engine.query(view))

    found = [look_at(region) for region in regions]
    if surveyor:
        found = _named(surveyor, match, found, Named(cloth, query))
    return NamedParts(small, query, cloth, found)


def _named(
    engine: Surveyor, match: Callable[[Features], Match], seen: Sequence[Named], photo: Named
) -> list[Named]:
    def judged(region: Region, query: Features) -> _Look:
        matched = match(query)
        scores = engine.temperature * np.log(matched.motifs + 1e-30)
        return _Look(region, query, scores - scores.mean(), matched.verdict != "not-cloth")

    looks: list[_Look] = []
    for look in (judged(part.region, part.query) for part in seen):
        looks.append(look)
        while len(looks) > 1 and (region := _same_motif(*looks[-2:])):
            pair = looks[-2:]
            blended = engine.blend([p.query for p in pair], [p.region.area for p in pair])
            looks[-2:] = [judged(region, blended)]
    if len(looks) == 1 and looks[0].region.fills_frame:
        looks = [judged(looks[0].region, photo.query)]
    whole = judged(photo.region, photo.query)
    if not whole.is_cloth and all(look.clarity < CLEAR for look in looks):
        return []
    motifs = _vouched(looks, whole)
    named = [
        Named(look.region, look.query, motif, look.clarity >= FIRM or motif == whole.motif)
        for look, motif in zip(looks, motifs, strict=True)
    ]
    # A patterned floor has ornament too, and only the engine can tell it from cloth.
    woven = [n for n, look in enumerate(looks) if look.is_cloth or motifs[n] is not None]
    return _without_slivers(named[woven[0] : woven[-1] + 1]) if woven else []


def _same_motif(one: _Look, other: _Look) -> Region | None:
    """Both regions as one, if they are neighbours and show the same."""
    lengths = np.linalg.norm(one.scores) * np.linalg.norm(other.scores)
    return one.region.joined(other.region) if one.scores @ other.scores > ALIKE * lengths else None


def _vouched(looks: Sequence[_Look], whole: _Look) -> list[int | None]:
    """Each part's motif. A band alone is weak evidence, but what the whole photo shows must be
    somewhere: if no part has it, the unsure part and the motif that agree best are paired."""
    motifs = [look.motif for look in looks]
    shown = best(whole.scores, SHOWN).tolist()
    if not whole.is_cloth or shown[0] in motifs:
        return motifs
    pairs = [
        (float(whole.scores[motif] + look.scores[motif]), n, motif)
        for n, look in enumerate(looks)
        for motif in shown
        if look.motif is None and motif not in motifs and motif in best(look.scores, VOUCHED)
    ]
    if pairs and max(pairs)[0] >= VOUCHES:
        _, n, motif = max(pairs)
        motifs[n] = motif
    return motifs


def _without_slivers(named: Sequence[Named]) -> list[Named]:
    """A thin part with no name joins its neighbour. It is mostly a selvedge, a shadow, or a band
    that the frame cuts off."""
    least = SLIVER * sum(part.region.area for part in named)

    def is_sliver(part: Named) -> bool:
        return part.motif is None and part.region.area < least

    kept: list[Named] = []
    for part in named:
        region = kept[-1].region.joined(part.region) if kept else None
        if region and (is_sliver(part) or is_sliver(kept[-1])):
            kept[-1] = replace(kept[-1] if is_sliver(part) else part, region=region)
        else:
            kept.append(part)
    return kept
