"""What a careful engineer would build from stock parts: DINOv2-small and linear probes.

`dinov2-probe` takes one look and names one motif. It learns a drawing from the same renders as the
default engine, and a photo as it is. `dinov2-parts` does the default engine's whole job.
"""

from dataclasses import replace
from typing import get_args

import cv2
import numpy as np
from PIL import Image

from bot.cli.terminal import progress
from core import photo
from core.cloth import invented, scenes
from core.engines.dino import lessons, network
from core.engines.interface import Engine, Index, Kind
from core.ranking import two_step, unit
from data.files import replacing
from data.home import cache_folder
from data.recognition.engines import load_engine
from data.recognition.result import Part

PEER, PARTS_PEER = "dinov2-probe", "dinov2-parts"
MODEL = "facebook/dinov2-small"
GRID = 24  # as the default engine's map
KINDS = get_args(Kind)


def contender(name, threads):
    is_peer = name in (PEER, PARTS_PEER)
    return Peer(threads) if is_peer else load_engine(name, None, progress, threads)


class Peer(Engine):
    key = f"{PEER}-2"  # Raise it when `lessons.renders` changes.
    side = 1280  # It gets the whole photo, and its own processor reduces it.
    renders = staticmethod(lessons.renders)

    def __init__(self, threads):
        import torch
        from transformers import AutoImageProcessor, AutoModel

        torch.set_num_threads(threads)
        self._processor = AutoImageProcessor.from_pretrained(MODEL)
        self._model = AutoModel.from_pretrained(MODEL).eval()
        self._inference = torch.inference_mode

    def query(self, pixels):
        """The class token and the mean patch token, as in DINOv2's own linear evaluation."""
        with self._inference():
            inputs = self._processor(Image.fromarray(pixels), return_tensors="pt")
            tokens = self._model(**inputs).last_hidden_state[0].numpy()
        return np.concatenate([tokens[0], tokens[1:].mean(axis=0)])

    def tokens(self, pixels):
        """rows × columns × width, for about GRID² patches in the picture's own proportions."""
        framed = network.framed(pixels, GRID)
        with self._inference():
            inputs = self._processor(
                Image.fromarray(framed), do_resize=False, do_center_crop=False, return_tensors="pt"
            )
            tokens = self._model(**inputs).last_hidden_state[0, 1:].numpy()
        return tokens.reshape(len(framed) // network.PATCH, -1, tokens.shape[1])

    def describe(self, renders):
        return np.array([self.query(pixels) for pixels in renders])

    def fit(self, features, collection):
        return LinearProbe(list(features), collection)


class LinearProbe(Index):
    def __init__(self, features, collection):
        self._collection = collection
        self._pictures = unit(np.array([rows[0] for rows in features]))
        labels = collection.motif.repeat([len(rows) for rows in features])
        self._probe = _probe(np.concatenate(features), labels, C=0.1)

    def match(self, query):
        probabilities = self._probe.predict_proba(query[None])[0]
        return two_step(self._collection, probabilities, self._pictures @ query, "unsure")


class PartsPeer:
    """It clusters the tokens, tells each cluster's kind, and names its largest piece, cut out.

    The kinds come from a second probe, taught by the default engine's own invented cloths.
    The settings below scored best on the photos that the default engine was tuned on.
    """

    CLUSTERS = 6
    PLACE = 0.5  # the weight of a token's row and column, beside its unit vector
    PATTERNED = 0.8  # the chance, on average over a cluster, that makes it a part
    SURE = 0.9  # the probability of a sure name
    LESSONS, TOKENS = 400, 120  # invented photos, and the tokens taken from each

    def __init__(self, matcher):
        """`matcher` has a `Peer` for its engine."""
        self._matcher, self._engine = matcher, matcher.engine
        self._kinds = _probe(*self._lessons(), C=0.0001, class_weight="balanced")

    def analyse(self, content):
        from sklearn.cluster import KMeans

        pixels = photo.decode(content, self._engine.side)
        tokens = self._engine.tokens(pixels)
        shape, tokens = tokens.shape[:2], tokens.reshape(-1, tokens.shape[2])
        places = np.indices(shape).reshape(2, -1).T * self.PLACE / GRID
        kmeans = KMeans(self.CLUSTERS, n_init=3, random_state=0)
        clusters = kmeans.fit_predict(np.hstack([unit(tokens), places]))
        chances = self._kinds.predict_proba(tokens)[:, : len(KINDS)]
        parts = []
        for number in range(self.CLUSTERS):
            mask = clusters == number
            if (own := chances[mask].mean(axis=0)).sum() >= self.PATTERNED:
                parts.append(self._part(pixels, mask.reshape(shape), KINDS[own.argmax()]))
        parts.sort(key=lambda part: -part.result.motifs[part.motif])
        return replace(parts[0].result if parts else self._matcher.analyse(pixels), parts=parts)

    def _part(self, pixels, mask, kind):
        boxes = cv2.connectedComponentsWithStats(mask.astype(np.uint8))[2][1:]
        left, top, width, height, _ = boxes[boxes[:, cv2.CC_STAT_AREA].argmax()]
        down, across = np.divide(pixels.shape[:2], mask.shape)
        rows = slice(round(top * down), round((top + height) * down))
        result = self._matcher.analyse(
            pixels[rows, round(left * across) : round((left + width) * across)]
        )
        if max(result.motifs.values()) >= self.SURE:
            result = replace(result, verdict="match")
        # A square for each token, so that no outline loses anything of its mask.
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
        pieces = (np.argwhere(mask.T)[:, None] + square) / mask.shape[::-1]
        return Part(pieces.tolist(), result, kind)

    def _lessons(self):
        """Tokens, and what each shows: the number of its kind, or len(KINDS) for no pattern."""
        path = cache_folder() / f"{PARTS_PEER}-{self.LESSONS}.npz"
        if not path.exists():
            tokens, shown = zip(*map(self._lesson, range(self.LESSONS)), strict=True)
            with replacing(path) as scratch, scratch.open("wb") as file:
                np.savez(file, tokens=np.concatenate(tokens), shown=np.concatenate(shown))
        with np.load(path) as lessons:
            return lessons["tokens"], lessons["shown"]

    def _lesson(self, number):
        progress("Teaching the peer", number + 1, self.LESSONS)
        rng = np.random.default_rng(number)

        def pick(kind):
            while (pattern := invented.pattern(int(rng.integers(10**6)), rng)).kind != kind:
                pass
            return pattern

        scene, patterns = scenes.shop_photo(pick, rng, GRID * network.PATCH)
        shown = np.full(256, len(KINDS))
        shown[: len(patterns)] = [(*KINDS, None).index(pattern.kind) for pattern in patterns]
        middles = np.s_[network.PATCH // 2 :: network.PATCH]
        taken = rng.choice(GRID**2, self.TOKENS, replace=False)
        tokens = self._engine.tokens(scene.pixels).reshape(GRID**2, -1)
        return tokens[taken], shown[scene.panels[middles, middles]].ravel()[taken]


def _probe(rows, labels, **settings):
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=300, **settings)).fit(
        rows, labels
    )
