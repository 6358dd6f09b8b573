"""A catalogue fitted by an engine: turns a query into a result that names things."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias, cast

import numpy as np

from core.engines.interface import (
    Collection,
    Engine,
    Features,
    Flags,
    Match,
    PatchEngine,
    PatchIndex,
)
from core.errors import CatalogueError
from core.parts import naming
from core.parts.looks import Looks, within
from core.parts.mask import Mask
from core.parts.naming import Analysis, Found
from core.photo import Pixels, decode, shrink
from core.ranking import best, offered, unit
from core.tree import SemanticTree
from data.catalogue.charts import chart_of
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.recognition.result import Part, Result

__all__ = ["Matcher", "Opinion", "Query", "Result", "query_of"]

Query: TypeAlias = Looks | Features
"""What an engine makes of a photo. It serves for any catalogue."""

CANDIDATES = 5
_ALL_OF_IT = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


def query_of(engine: Engine, content: bytes | Pixels) -> Query:
    if isinstance(engine, PatchEngine):
        return Looks(engine, content)
    side = engine.side
    return engine.query(
        decode(content, side) if isinstance(content, bytes) else shrink(content, side)
    )


@dataclass(frozen=True)
class Opinion:
    """What the engine makes of a stored part."""

    candidates: list[str] = field(default_factory=list)  # motifs' ids, the best first
    sure: bool = False
    other: str | None = None  # a motif that it looks like, rather than the one it is named


class _InOrder(Sequence[Features]):
    """Each is fetched when it is asked for, so that a fit need not hold them all."""

    def __init__(self, features: Mapping[str, Features], ids: Sequence[str]) -> None:
        self._features, self._ids = features, ids

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, number: int) -> Features:  # type: ignore[override]
        return self._features[self._ids[number]]


class Matcher:
    def __init__(
        self, engine: Engine, catalogue: Catalogue, features: Mapping[str, Features]
    ) -> None:
        """`features` are by picture id. A picture without any is left out of `self.catalogue`."""
        self.engine = engine
        kept = {id_: p for id_, p in catalogue.pictures.items() if id_ in features or not p.teaches}
        self.catalogue = replace(catalogue, pictures=kept)
        pictures = [picture for picture in kept.values() if picture.teaches]
        self.motifs = sorted({picture.motif for picture in pictures})
        self.impressions = list(catalogue.impressions)
        self._pictures = [picture.id for picture in pictures]
        described = _InOrder(features, self._pictures)
        self._index = engine.fit(described, self._collection(pictures)) if pictures else None

    def analyse(self, content: bytes | Pixels, also: str | None = None) -> Result:
        """Raises PhotoError for bytes that are no usable picture. `also` is as in `result`."""
        return self.result(query_of(self.engine, content), also)

    def parts_in(self, looks: Looks, result: Result | None) -> list[tuple[Mask, str | None]]:
        """Those of an earlier `result` or a new one, each with the motif that it surely is."""
        if result is None and self._index is None:
            found = (seen.region for seen in (looks.parts if looks.is_sharp else looks.rough_parts))
            return [
                (Mask.of([within(looks.box, p) for p in r.pieces], r.kind), None) for r in found
            ]
        parts = (result or self.result(looks)).parts
        return [(Mask.of(p.pieces, p.kind), p.motif if p.sure else None) for p in parts]

    def opinion(self, picture: Picture, features: Features | None) -> Opinion:
        if features is None or not isinstance(self._index, PatchIndex):
            return Opinion()
        evidence = self._index.evidence(unit(features[:1].astype(np.float32)))
        ranked = best(evidence.scores[0], CANDIDATES)
        names, sure = [self.motifs[k] for k in ranked], bool(evidence.margins[0, ranked[0]] > 0)
        differs = sure and picture.motif not in ("", names[0])
        return Opinion(names, sure, names[0] if differs else None)

    def categories(self, result: Result) -> dict[str, float]:
        """The semantic tree's probabilities, best first, from the result's impressions."""
        scores = [result.impressions.get(name, 0) for name in self.impressions]
        return self.tree.categories(np.array(scores))

    @cached_property
    def tree(self) -> SemanticTree:
        teachers = [m for m in self.catalogue.motifs.values() if m.category and m.impressions]
        return SemanticTree(self._carries(teachers), [motif.category for motif in teachers])

    def result(self, query: Query, also: str | None = None) -> Result:
        """`also` names an impression to rank pictures for, even if it is not among the closest."""
        if self._index is None:
            raise CatalogueError(
                "The catalogue has no pictures to compare with. Add some with `songket import`, "
                "or leave SONGKET_STARTER on."
            )
        if isinstance(query, Looks):
            found = naming.analyse(query, cast(PatchIndex, self._index))
        else:
            match = self._index.match(query)
            found = Analysis(match, [Found([_ALL_OF_IT], match)])
        whole = self._named(found.match, also, [p.match for p in found.parts if p.resembles])
        parts = [
            Part(
                [piece.round(3).tolist() for piece in part.pieces],
                whole if part.match is found.match else self._named(part.match, also),
                part.kind,
                part.resembles,
            )
            for part in found.parts
        ]
        return replace(
            whole,
            parts=parts,
            hint=found.hint,
            wants_larger=found.wants_larger,
            ground=found.ground,
        )

    def _named(self, match: Match, also: str | None, parts: Sequence[Match] = ()) -> Result:
        """`parts` are those that resemble a motif. Their impressions lead."""
        found = [self.catalogue.motifs[self.motifs[part.motifs.argmax()]] for part in parts]
        scores = np.max([each.impressions for each in (match, *parts)], axis=0)
        ten = offered(scores, self._carries(found))
        wanted = ten if also is None else [*ten, self.impressions.index(also)]
        return Result(
            verdict=match.verdict,
            motifs={self.motifs[k]: float(match.motifs[k]) for k in best(match.motifs)},
            impressions={self.impressions[i]: float(scores[i]) for i in ten},
            pictures={
                self.impressions[i]: [self._pictures[p] for p in match.pictures(i)] for i in wanted
            },
        )

    def _carries(self, motifs: Sequence[Motif]) -> Flags:
        return np.array([[i in m.impressions for i in self.impressions] for m in motifs], bool)

    def _collection(self, pictures: list[Picture]) -> Collection:
        number = {motif: k for k, motif in enumerate(self.motifs)}
        return Collection(
            motif=np.array([number[picture.motif] for picture in pictures]),
            drawn=np.array([picture.drawn for picture in pictures]),
            described=np.array([p.drawn and chart_of(p).basis == "described" for p in pictures]),
            shown=np.array([picture.shown for picture in pictures]),
            carries=self._carries([self.catalogue.motifs[motif] for motif in self.motifs]),
        )
