"""A catalogue fitted by an engine: turns a photo into a result that names things."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from core.engines.interface import Collection, Engine, Features, Flags, Index, Match
from core.errors import CatalogueError
from core.parts.mask import ALL_OF_IT
from core.photo import Pixels
from core.ranking import best, offered
from core.tree import SemanticTree
from data.catalogue.charts import chart_of
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.recognition.result import Part, Result

__all__ = ["Matcher", "Result"]


class Matcher:
    def __init__(
        self, engine: Engine, catalogue: Catalogue, features: Mapping[str, Features]
    ) -> None:
        """It learns the catalogue's pictures that have `features`, which are by id."""
        self.engine, self.catalogue = engine, catalogue
        pictures = [picture for id_, picture in catalogue.pictures.items() if id_ in features]
        self.motifs = sorted({picture.motif for picture in pictures})
        self.impressions = list(catalogue.impressions)
        self._pictures = [picture.id for picture in pictures]
        described = [features[id_] for id_ in self._pictures]
        self._index = engine.fit(described, self._collection(pictures)) if pictures else None

    @property
    def index(self) -> Index:
        if self._index is None:
            raise CatalogueError(
                "The catalogue has no pictures to compare with. Add some with `songket import`, "
                "or leave SONGKET_STARTER on."
            )
        return self._index

    def analyse(self, content: bytes | Pixels, also: str | None = None) -> Result:
        """Raises PhotoError for bytes that are no usable picture. `also` is as in `result`."""
        return self.result(self.engine.look(content), also)

    def categories(self, result: Result) -> dict[str, float]:
        """The semantic tree's probabilities, best first, from the result's impressions."""
        scores = [result.impressions.get(name, 0) for name in self.impressions]
        return self.tree.categories(np.array(scores))

    @cached_property
    def tree(self) -> SemanticTree:
        teachers = [m for m in self.catalogue.motifs.values() if m.category and m.impressions]
        return SemanticTree(self._carries(teachers), [motif.category for motif in teachers])

    def result(self, look: Any, also: str | None = None) -> Result:
        """`also` names an impression to rank pictures for, even if it is not among the closest."""
        found = self.index.analyse(look)
        whole = self._named(found.match, also, [p.match for p in found.parts if p.resembles])
        parts = [
            Part(
                [piece.tolist() for piece in (part.mask or ALL_OF_IT).pieces],
                whole if part.match is found.match else self._named(part.match, also),
                part.mask.kind if part.mask else None,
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
        motifs = [self.catalogue.motifs[motif] for motif in self.motifs]
        return Collection(
            motif=np.array([number[picture.motif] for picture in pictures]),
            drawn=np.array([picture.drawn for picture in pictures]),
            described=np.array([p.drawn and chart_of(p).basis == "described" for p in pictures]),
            shown=np.array([picture.shown for picture in pictures]),
            carries=self._carries(motifs),
            family=np.unique([motif.family_id for motif in motifs], return_inverse=True)[1],
        )
