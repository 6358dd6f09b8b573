"""The one analysis of a photo: the cloth's parts, which motif each shows, and how surely."""

from dataclasses import dataclass, replace

import numpy as np

from core.engines.interface import Analysis, Floats, Found, Hint, PatchIndex, Verdict
from core.parts.colour import ground_colour
from core.parts.looks import Looks, Seen
from core.parts.regions import Region
from core.ranking import unit

# Scores are near 1 for a perfect match, and average 0.
CLEAR = 0.16  # With this score, the photo shows one motif above all.
RESEMBLES = 0.255  # worth a mention: the cosine with a motif's closest picture, and half its score
PLAIN = 0.5  # Cloth is plain if no patch of it has this chance of a pattern.
KNOWN = 0.06  # With this margin a photo shows a known motif, though the map finds no cloth.
NARROW = 0.05  # With no more margin, a motif that has few photos is worth a closer look.
RUNNER_UP = 2  # the weight of the cosine in ranking the motifs that no part resembles
FOUND_LEAD = 0.05  # of several motifs found over the rest, so that the impressions are theirs
# The cloth's longer side, as a share of the photo's: with nothing to mention, and with nothing sure
FAR, VERY_FAR = 0.5, 0.3


@dataclass(frozen=True)
class View:
    """How the whole cloth, or one part of it, compares with each motif."""

    vector: Floats
    scores: Floats
    cosines: Floats
    margins: Floats

    @property
    def motif(self) -> int:
        return int(self.scores.argmax())

    @property
    def margin(self) -> float:
        return float(self.margins[self.motif])

    @property
    def verdict(self) -> Verdict:
        return "match" if self.margin > 0 else "unsure"

    @property
    def resembles(self) -> bool:
        return self.margin > 0 or self.likeness >= RESEMBLES

    @property
    def likeness(self) -> float:
        return float((self.cosines + self.scores / 2)[self.motif])


def analyse(looks: Looks, index: PatchIndex) -> Analysis:
    [whole] = views(looks.vector[None], index)
    if not looks.is_cloth and whole.margin < KNOWN:
        return Analysis(index.ranked(whole.vector, whole.scores, "not-cloth"))
    if index.few[whole.motif] and looks.is_filled and whole.margin <= NARROW:
        [closer] = views(looks.closer[None], index)
        whole = whole if whole.margin > 0 and closer.motif == whole.motif else closer
    enough = _one_look_will_do(looks, whole)
    seen = looks.parts if not enough and looks.is_sharp else looks.rough_parts
    if seen:
        analysis = _named(looks, seen, whole, index)
    else:
        hint: Hint | None = "plain" if looks.patches.patterned.max() < PLAIN else None
        analysis = Analysis(index.ranked(whole.vector, whole.scores, "unsure"), hint=hint)
    if analysis.match.verdict != "match":
        mentioned = any(part.resembles for part in analysis.parts)
        if np.ptp(looks.box, axis=0).max() < (VERY_FAR if mentioned else FAR):
            analysis = replace(analysis, hint="far")
    ground = ground_colour(looks.pixels, looks.patches.cloth)
    return replace(analysis, wants_larger=not enough and looks.is_small, ground=ground)


def _one_look_will_do(looks: Looks, whole: View) -> bool:
    """The cloth fills the photo, and has one pattern, or a clear one beside one other."""
    return looks.is_filled and 0 < len(looks.rough_parts) <= 1 + (whole.scores.max() >= CLEAR)


def views(vectors: Floats, index: PatchIndex, *, of_parts: bool = False) -> list[View]:
    evidence = index.evidence(vectors, of_parts=of_parts)
    rows = zip(vectors, evidence.scores, evidence.cosines, evidence.margins, strict=True)
    return [View(*row) for row in rows]


def _named(looks: Looks, seen: list[Seen], whole: View, index: PatchIndex) -> Analysis:
    def strength(part: tuple[View, Region]) -> tuple[bool, bool, bool, float]:
        view = part[0]
        support = view.scores[view.motif] + whole.scores[view.motif]
        return view.margin > 0, view is whole, view.resembles, support

    pairs = zip(_part_views(seen, whole, index), (part.region for part in seen), strict=True)
    parts = _joined(sorted(pairs, key=strength, reverse=True))
    first = parts[0][0]
    leading = [view for view, _ in parts if view is first or view.resembles]
    ranks = _ranks([whole, *leading], list(dict.fromkeys(view.motif for view in leading)))
    match = index.ranked(whole.vector, ranks, first.verdict)
    found = []
    for view, region in parts:
        own = index.ranked(view.vector, view.scores, view.verdict) if len(parts) > 1 else match
        found.append(Found(looks.mask(region), own, view.resembles))
    return Analysis(match, found)


def _joined(parts: list[tuple[View, Region]]) -> list[tuple[View, Region]]:
    """A fold or glare can cut one part in two. They have the same kind and the same motif."""
    joined: dict[object, tuple[View, Region]] = {}
    for number, (view, region) in enumerate(parts):
        key = (region.kind, view.motif) if view.resembles else number
        joined[key] = (joined[key][0], joined[key][1] | region) if key in joined else (view, region)
    return list(joined.values())


def _part_views(seen: list[Seen], whole: View, index: PatchIndex) -> list[View]:
    """A motif may be a whole layout, so what the whole says goes to the part that shows it best,
    unless a closer look at that part knows better."""
    rough = len(seen[0].vectors) == 1
    if rough and len(seen) == 1:
        return [whole]
    vectors = unit(np.array([part.vectors.mean(axis=0) for part in seen]))
    own = views(vectors, index, of_parts=True)
    main = int(np.argmax([view.scores[whole.motif] for view in own]))
    if rough:  # A few coarse patches are too little to be sure of.
        own = [replace(view, margins=view.margins.clip(max=0)) for view in own]
    if rough or whole.margin > max(0, own[main].margin):
        own[main] = whole
    return own


def _ranks(views: list[View], leading: list[int]) -> Floats:
    """Scores that put the `leading` motifs first, in their order. `views` begin with the whole.

    A motif of many designs scores a little on any cloth, so the rest go also by their closeness.
    """
    overall = (views[0].scores + np.max([view.scores for view in views], axis=0)) / 2
    cosines = np.max([view.cosines for view in views], axis=0)
    ranks = overall + RUNNER_UP * (cosines - cosines[leading[0]])
    ahead = np.minimum.accumulate(overall[leading]) - 0.001 * np.arange(len(leading))
    lowest = np.delete(ranks, leading).max(initial=-1) + 0.002 + FOUND_LEAD * (len(leading) > 1)
    ranks[leading] = ahead + max(0, lowest - ahead[-1])
    return np.asarray(ranks)
