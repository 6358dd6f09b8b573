"""The default engine: DINOv2 patch tokens, pooled by the lens and classified by kernel ridge."""

from collections.abc import Sequence

import numpy as np

from core.cloth import views
from core.engines.dino.classifier import Classifier
from core.engines.dino.network import GRID, Floats32, Network
from core.engines.dino.pooling import SIZE, Lens, tokens_of
from core.engines.interface import Collection, Features, Floats, Match, Verdict
from core.photo import Pixels
from core.ranking import best, softmax, two_step, unit

TEMPERATURE = 0.025  # turns the classifier's scores into probabilities
MATCH_LEAD = 0.07  # by which the first motif's score must beat the second's
# Among fewer motifs than FEW a lead comes easily, so a match must also have a cosine of CLOSE.
FEW, CLOSE = 8, 0.2
# Not cloth: stranger than NOT_CLOTH, unless its cosine with a catalogue picture reaches KNOWN.
NOT_CLOTH, KNOWN = 16.3, 0.3
OWN_VIEW = 3  # A photo as it was taken weighs as much as this many other views of it.
SKETCH = 500_000  # Likeness compares a sample of each vector's numbers: about this many in all.


class DinoEngine:
    side = 256
    renders = 6
    glimpses = 1
    temperature = TEMPERATURE

    def __init__(self, network: Network, lens: Lens, version: str) -> None:
        """`version` changes whenever the network or the lens does."""
        self.network = network
        self.lens = lens
        self.key = f"dino-1-{version}"

    def describe(self, renders: Sequence[Pixels]) -> Features:
        """Unit vectors in rows: the mean of a photo's views, or one view of each render."""
        rng = np.random.default_rng(renders[0][::16, ::16].sum())
        if len(renders) == 1:
            seen = [views.view(renders[0], number, rng) for number in range(views.VIEWS)]
            weights = [OWN_VIEW] + [1] * (views.VIEWS - 1)
            rows = np.array([weights], np.float32) @ np.array([self._vector(v) for v in seen])
        else:
            rows = np.array([self._vector(camera(r, n, rng)) for n, r in enumerate(renders)])
        return unit(rows).astype(np.float16)

    def fit(self, features: Sequence[Features], collection: Collection) -> "DinoIndex":
        return DinoIndex([np.asarray(rows, np.float16) for rows in features], collection)

    def query(self, pixels: Pixels) -> Features:
        return self.survey(pixels)[0]

    def survey(self, pixels: Pixels, grid: int = GRID) -> tuple[Features, Floats]:
        """The query (the tokens' unit vector, followed by their strangeness), and the tokens."""
        tokens = tokens_of(self.network, pixels, grid)
        points = self.lens.placeless(tokens)
        vector = unit(self.lens.vector(points))
        return np.append(vector, np.float32(self.lens.strangeness(tokens))), points

    def glance(self, pixels: Pixels, effort: float) -> Features:
        return self.survey(pixels, int(GRID * effort**0.5))[0]

    def blend(self, queries: Sequence[Features], weights: Sequence[float]) -> Features:
        mean = np.average(np.array(queries, np.float32), axis=0, weights=weights)
        return np.append(unit(mean[:-1]), mean[-1])

    def _vector(self, pixels: Pixels) -> Floats32:
        return self.lens.vector(self.lens.placeless(tokens_of(self.network, pixels)))


def camera(render: Pixels, number: int, rng: np.random.Generator) -> Pixels:
    """Every second render of a drawing as it is, and the others through a random view."""
    return views.view(render, int(rng.integers(1, views.VIEWS)), rng) if number % 2 else render


class DinoIndex:
    def __init__(self, features: Sequence[Floats], collection: Collection) -> None:
        self._collection = collection
        examples: list[list[Floats]] = [[] for _ in collection.seen]
        for motif, rows in zip(collection.motif, features, strict=True):
            examples[motif].append(rows)
        drawings, photos = (
            np.bincount(collection.motif[kind], minlength=len(examples))
            for kind in (collection.drawn, ~collection.drawn)
        )
        self._classifier = Classifier(examples, photos, drawings > 0)
        self._sketch = slice(None, None, min(1 + len(features) * SIZE // SKETCH, 32))
        self._pictures = unit(np.array([rows[0, self._sketch] for rows in features], np.float32))

    def match(self, query: Features) -> Match:
        values = np.asarray(query, np.float32)
        vector, strangeness = values[:-1], values[-1]
        scores, cosines = self._classifier.scores(vector)
        likeness = self._pictures @ vector[self._sketch].copy()
        verdict = self._verdict(scores, cosines, strangeness)
        return two_step(self._collection, softmax(scores / TEMPERATURE), likeness, verdict)

    def _verdict(self, scores: Floats, cosines: Floats, strangeness: float) -> Verdict:
        first, *second = best(scores, 2)
        if strangeness > NOT_CLOTH and cosines[first] < KNOWN:
            return "not-cloth"
        leads = scores[first] - scores[second].max(initial=0) >= MATCH_LEAD
        close = len(scores) >= FEW or cosines[first] >= CLOSE
        return "match" if leads and close and self._collection.seen[first] else "unsure"
