"""Scoring an engine on labelled photos, against the catalogue or against drawn catalogue photos."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

import numpy as np

from core import photo
from core.cloth import views
from core.engines.interface import Engine, Features, Verdict
from core.errors import CatalogueError, PhotoError
from core.progress import Progress, thread_map
from core.ranking import paper_score
from data.catalogue.lookup import named, one_named
from data.catalogue.motif import Motif, Picture, slug
from data.catalogue.snapshot import Catalogue
from data.files import read_photo
from data.home import digest_of
from data.recognition.matcher import Matcher

DISTORTED_SIDE = 1024  # A photo is reduced to this before it is distorted.


@dataclass(frozen=True)
class Sample:
    label: str  # empty for a photo that belongs to no motif
    digest: str
    query: Any  # the engine's look at it
    entry: Features | None  # as a catalogue picture, if it may be drawn as one


@dataclass(frozen=True)
class Outcome:
    label: str
    named: str  # the label if the first motif is right, or else that motif's id
    first: bool
    first_three: bool
    verdict: Verdict
    impression: bool | None  # None where the true motif has no meaning
    paper_score: int | None


def read_samples(
    engine: Engine,
    photos: Mapping[str, Sequence[Path]],
    catalogue: Catalogue,
    progress: Progress,
    *,
    entries: bool = False,
    distort: bool = False,
) -> tuple[list[Sample], list[str]]:
    """The samples, and a remark on each photo left out: unreadable, repeated or catalogued."""
    labelled = [(slug(label), path) for label, paths in photos.items() for path in paths]

    def read(number: int) -> Sample | str:
        label, path = labelled[number]
        try:
            content = read_photo(path)
            digest = digest_of(photo.scrub(content))  # as an import would have stored it
            earlier = digest_of(photo.scrub_unconverted(content) or content)
            if {digest, earlier, digest_of(content)} & catalogue.pictures.keys():
                return "it is in the catalogue"
            asked = content
            if distort:
                rng = np.random.default_rng(number)
                distorted = views.distort(photo.decode(content, DISTORTED_SIDE), rng)
                asked = photo.encode(distorted, quality=95)
            entry = engine.learn(content, [None])[0] if entries and label else None
            return Sample(label, digest, engine.look(asked), entry)
        except PhotoError as error:
            return str(error)

    samples: dict[str, Sample] = {}
    remarks = []
    made = thread_map(read, range(len(labelled)), "Reading the photos", progress)
    for (_, path), sample in zip(labelled, made, strict=True):
        if isinstance(sample, str):
            remarks.append(f"{path}: {sample}")
        elif samples.setdefault(sample.digest, sample) is not sample:
            remarks.append(f"{path}: it repeats another photo")
    return list(samples.values()), remarks


def shot_draws(labels: Sequence[str], shots: int, draws: int) -> Iterator[list[int]]:
    """Seeded draws of the positions of `shots` photos for each label."""
    rng = np.random.default_rng(0)
    groups = {label: np.flatnonzero(np.array(labels) == label) for label in sorted(set(labels))}
    groups.pop("", None)
    if few := [f"{label} has {len(own)}" for label, own in groups.items() if len(own) <= shots]:
        raise CatalogueError(
            f"With {shots} in the catalogue, each motif needs at least {shots + 1} photos: "
            f"{', '.join(few)}."
        )
    for _ in range(draws):
        yield [int(n) for own in groups.values() for n in rng.choice(own, shots, replace=False)]


def with_shots(
    engine: Engine, catalogue: Catalogue, features: Mapping[str, Features], shots: Sequence[Sample]
) -> Matcher:
    """The catalogue as it would be after importing `shots`. `features` describe its pictures."""
    motifs = {s.label: one_named(catalogue, s.label) or Motif(s.label, s.label) for s in shots}
    grown = replace(
        catalogue,
        motifs={**catalogue.motifs, **{motif.id: motif for motif in motifs.values()}},
        pictures={
            **catalogue.pictures,
            **{s.digest: Picture(s.digest, motifs[s.label].id) for s in shots},
        },
    )
    entries = {s.digest: s.entry for s in shots if s.entry is not None}
    return Matcher(engine, grown, {**features, **entries})


def judge(matcher: Matcher, sample: Sample) -> Outcome:
    """A label is matched by the motif of that id, name or alias, and by a family's members."""
    catalogue = matcher.catalogue
    result = matcher.result(sample.query)
    true = named(catalogue, sample.label)
    ranked = [catalogue.motifs[motif] for motif in list(result.motifs)[:3]]
    hits = [motif in true or motif.family_id == sample.label for motif in ranked]

    true = true or [m for m in catalogue.motifs.values() if m.family_id == sample.label]
    own = {name for motif in true for name in motif.impressions}
    impression, score = None, None
    if own:
        chosen = next(iter(result.impressions))
        shown = (catalogue.motifs[catalogue.pictures[p].motif] for p in result.pictures[chosen])
        impression, score = chosen in own, paper_score(chosen in m.impressions for m in shown)
    said = sample.label if hits[0] else ranked[0].id
    return Outcome(sample.label, said, hits[0], any(hits), result.verdict, impression, score)


def run_draws(
    engine: Engine,
    catalogue: Catalogue,
    features: Mapping[str, Features],
    samples: Sequence[Sample],
    shots: int,
    draws: int,
) -> Iterator[list[Outcome]]:
    """For each draw, the outcomes of the photos that were not drawn into the catalogue."""
    for drawn in shot_draws([sample.label for sample in samples], shots, draws):
        matcher = with_shots(engine, catalogue, features, [samples[n] for n in drawn])
        taken = set(drawn)
        yield [judge(matcher, sample) for n, sample in enumerate(samples) if n not in taken]


def summary(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Percentages of the queries, and None where there is nothing to count."""
    labelled = [outcome for outcome in outcomes if outcome.label]
    scores = [o.paper_score for o in labelled if o.paper_score is not None]
    return {
        "queries": len(outcomes),
        "first": _percent([o.first for o in labelled]),
        "first_three": _percent([o.first_three for o in labelled]),
        "first_impression": _percent([o.impression for o in labelled if o.impression is not None]),
        "paper_score": round(fmean(scores), 1) if scores else None,
        "verdicts": {v: _percent([o.verdict == v for o in outcomes]) for v in get_args(Verdict)},
        "match_right": _percent([o.first for o in labelled if o.verdict == "match"]),
    }


def confusions(outcomes: Sequence[Outcome]) -> Counter[tuple[str, str]]:
    return Counter((outcome.label, outcome.named) for outcome in outcomes if outcome.label)


def _percent(flags: Sequence[bool]) -> float | None:
    return round(100 * fmean(flags), 1) if flags else None
