"""The default engine: DINOv2 patch tokens, pooled into vectors and classified by kernel ridge."""

from collections.abc import Sequence

import numpy as np

from core.chart import Chart
from core.cloth import views
from core.engines.dino import lessons
from core.engines.dino.classifier import Classifier
from core.engines.dino.mapping import Mapper
from core.engines.dino.network import GRID, Network
from core.engines.dino.pooling import POOLED, Pooling, covariance, tokens_of
from core.engines.interface import (
    KINDS,
    PATTERNED,
    Analysis,
    Collection,
    Evidence,
    Features,
    Floats,
    Match,
    PatchEngine,
    Patches,
    PatchIndex,
    Verdict,
)
from core.parts import naming
from core.parts.looks import CLOSER, Looks
from core.parts.mask import Mask
from core.photo import Pixels, shrink
from core.ranking import softmax, two_step, unit, usual_likeness

TEMPERATURE = 0.025  # turns the classifier's scores into probabilities
# The views that a photo is learnt from, and their grids
LESSON = (*((view, GRID) for view in (0, 1, 2, 5, 7, 8, 9, 11)), *CLOSER)
OUTSIDE = 0.02  # What a mask leaves out keeps this weight, so that any mask has a vector.
KINDS_LENGTH = 0.05  # A vector ends with its shares of KINDS, too short to change its direction.
SIZE = POOLED + len(KINDS)
FEW = 10  # photos of a motif
SKETCH = 500_000  # Likeness compares a sample of each vector's numbers: about this many in all.


class DinoEngine(PatchEngine):
    side = 256

    def __init__(self, network: Network, mapper: Mapper, pooling: Pooling, version: str) -> None:
        """`version` changes whenever the network or the fitted arrays do."""
        self.network = network
        self.mapper = mapper
        self.pooling = pooling
        self.key = f"dino-3-{version}"

    def renders(self, chart: Chart, number: int) -> Sequence[Pixels]:
        return lessons.renders(chart, number)

    def describe(self, renders: Sequence[Pixels]) -> Features:
        """Directions in rows, a byte a number: one for all views of a photo, or one a render."""
        if len(renders) > 1:
            return _packed(np.array([self.query(render) for render in renders]))
        rng = np.random.default_rng(renders[0][::16, ::16].sum())
        seen = [self.patches(views.view(renders[0], n, rng), grid) for n, grid in LESSON]
        return _packed(self._joined([(patches, patches.cloth) for patches in seen])[None])

    def look(self, photo: bytes | Pixels) -> Looks:
        return Looks(self, photo)

    def learn(self, photo: bytes, masks: Sequence[Mask | None]) -> list[Features]:
        """All of a photo is all of its cloth."""
        looks = self.look(photo)
        return [
            _packed(looks.under(mask)) if mask else self.describe([shrink(looks.pixels, self.side)])
            for mask in masks
        ]

    def fit(self, features: Sequence[Features], collection: Collection) -> "DinoIndex":
        return DinoIndex(features, collection)

    def query(self, pixels: Pixels) -> Floats:
        patches = self.patches(pixels)
        return np.asarray(self.vectors(patches, [patches.cloth])[0])

    def patches(self, pixels: Pixels, grid: int = GRID) -> Patches:
        tokens = tokens_of(self.network, pixels, grid)
        return Patches(*self.pooling.points(tokens), *self.mapper.mapped(tokens))

    def vectors(self, patches: Patches, masks: Sequence[Floats]) -> Floats:
        return np.array([self._joined([(patches, mask)]) for mask in masks])

    def _joined(self, regions: Sequence[tuple[Patches, Floats]]) -> Floats:
        """One vector for what lies under each look's mask."""
        covariances, kinds = [], []
        for patches, mask in regions:
            shares = mask + OUTSIDE * mask.mean() + 1e-6
            covariances.append(covariance(patches.points, patches.weights * shares))
            kinds.append(unit(np.tensordot(shares, patches.shows[..., PATTERNED:])))
        [pooled] = self.pooling.vectors([np.sum(covariances, axis=0)])
        return np.hstack([pooled, KINDS_LENGTH * unit(np.sum(kinds, axis=0))])


def _packed(rows: Floats) -> Features:
    return np.asarray((127 * rows / np.abs(rows).max(axis=1, keepdims=True)).round(), np.int8)


class DinoIndex(PatchIndex):
    def __init__(self, features: Sequence[Features], collection: Collection) -> None:
        self._collection = collection
        self._classifier = Classifier(features, collection)
        self.few = ~collection.any(collection.drawn) & (np.bincount(collection.motif) <= FEW)
        self._sketch = slice(None, None, min(1 + len(features) * SIZE // SKETCH, 24))
        row = np.dtype((np.float32, len(range(SIZE)[self._sketch])))
        self._pictures = unit(
            np.fromiter((rows[0, self._sketch] for rows in features), row, len(features))
        )
        self._usual = usual_likeness(collection, self._pictures)

    def match(self, query: Features) -> Match:
        [view] = naming.views(unit(np.atleast_2d(query)[:1].astype(np.float32)), self)
        return self.ranked(view.vector, view.scores, view.verdict)

    def analyse(self, look: Looks) -> Analysis:
        return naming.analyse(look, self)

    def evidence(self, vectors: Floats, *, of_parts: bool = False) -> Evidence:
        return self._classifier.evidence(vectors, of_parts=of_parts)

    def ranked(self, vector: Floats, scores: Floats, verdict: Verdict) -> Match:
        likeness = self._pictures @ vector[self._sketch].copy()
        probabilities = softmax(scores / TEMPERATURE)
        return two_step(self._collection, probabilities, likeness, verdict, self._usual)
