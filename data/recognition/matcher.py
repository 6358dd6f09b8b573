"""A catalogue fitted by an engine: turns a query into a result that names things."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.engines.interface import Collection, Engine, Features, Flags, Match
from core.errors import CatalogueError
from core.parts import naming
from core.photo import Pixels, decode, shrink
from core.ranking import best
from core.tree import SemanticTree
from data.catalogue.charts import chart_of
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.recognition.result import Part, Result

__all__ = ["Matcher", "Result"]

WHOLE = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]


class Matcher:
    def __init__(
        self, engine: Engine, catalogue: Catalogue, features: Mapping[str, Features]
    ) -> None:
        """`features` are by picture id. A picture without any is left out of `self.catalogue`."""
        self.engine = engine
        pictures = [picture for id_, picture in catalogue.pictures.items() if id_ in features]
        self.catalogue = replace(catalogue, pictures={picture.id: picture for picture in pictures})
        self.motifs = sorted({picture.motif for picture in pictures})
        self.impressions = list(catalogue.impressions)
        self._pictures = list(self.catalogue.pictures)
        described = [features[id_] for id_ in self._pictures]
        self._index = engine.fit(described, self._collection(pictures)) if pictures else None

    def analyse(self, content: bytes | Pixels, also: str | None = None) -> Result:
        """Raises PhotoError for bytes that are no usable picture. `also` is as in `result`."""
        pixels = decode(content, 640) if isinstance(content, bytes) else content
        whole = self.result(self.engine.query(shrink(pixels, self.engine.side)), also)
        if whole.verdict == "not-cloth":
            return whole
        parts = {next(iter(whole.motifs)): Part(WHOLE, whole)}
        named = naming.read(self.engine, self.match, pixels).parts if self.engine.glimpses else []
        for found in named if len(named) > 1 else []:
            part = Part(found.region.outline.tolist(), self.result(found.query))
            if found.motif is not None:
                alone = part.result if part.motif != next(iter(parts)) else whole
                parts[part.motif] = Part(part.outline, alone)
        motifs = {motif: whole.motifs.get(motif, 0.0) for motif in [*(parts | whole.motifs)][:10]}
        return replace(whole, motifs=motifs, parts=list(parts.values())[:4])

    def categories(self, result: Result) -> dict[str, float]:
        """The semantic tree's probabilities, best first, from the result's impressions."""
        scores = [result.impressions.get(name, 0) for name in self.impressions]
        return self.tree.categories(np.array(scores))

    @cached_property
    def tree(self) -> SemanticTree:
        teachers = [m for m in self.catalogue.motifs.values() if m.category and m.impressions]
        return SemanticTree(self._carries(teachers), [motif.category for motif in teachers])

    def match(self, query: Features) -> Match:
        """Scores in the order of `motifs` and `impressions`."""
        if self._index is None:
            raise CatalogueError(
                "The catalogue has no pictures to compare with. Add some with `songket import`, "
                "or leave SONGKET_STARTER on."
            )
        return self._index.match(query)

    def result(self, query: Features, also: str | None = None) -> Result:
        """`also` names an impression to rank pictures for, even if it is not among the closest."""
        match = self.match(query)
        offered = best(match.impressions).tolist()
        wanted = offered if also is None else [*offered, self.impressions.index(also)]
        return Result(
            verdict=match.verdict,
            motifs={self.motifs[k]: float(match.motifs[k]) for k in best(match.motifs)},
            impressions={self.impressions[i]: float(match.impressions[i]) for i in offered},
            pictures={
                self.impressions[i]: [self._pictures[p] for p in match.pictures(i)] for i in wanted
            },
        )

    def _carries(self, motifs: Sequence[Motif]) -> Flags:
        return np.array([[i in m.impressions for i in self.impressions] for m in motifs], bool)

    def _collection(self, pictures: list[Picture]) -> Collection:
        number = {motif: k for k, motif in enumerate(self.motifs)}
        seen = {p.motif for p in pictures if not p.drawn or chart_of(p).basis != "described"}
        return Collection(
            motif=np.array([number[picture.motif] for picture in pictures]),
            drawn=np.array([picture.drawn for picture in pictures]),
            shown=np.array([picture.shown for picture in pictures]),
            carries=self._carries([self.catalogue.motifs[motif] for motif in self.motifs]),
            seen=np.array([motif in seen for motif in self.motifs]),
        )
