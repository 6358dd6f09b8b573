"""What a careful engineer would build from stock parts: DINOv2-small and a linear probe.

It learns a drawing from the same renders as the default engine, and a photo as it is.
"""

import numpy as np
from PIL import Image

from bot.cli.terminal import progress
from core.engines.dino import lessons
from core.ranking import two_step, unit
from data.recognition.engines import load_engine

PEER = "dinov2-probe"
MODEL = "facebook/dinov2-small"


def contender(name, threads):
    return Peer(threads) if name == PEER else load_engine(name, None, progress, threads)


class Peer:
    key = f"{PEER}-1"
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

    def describe(self, renders):
        return np.array([self.query(pixels) for pixels in renders])

    def fit(self, features, collection):
        return LinearProbe(list(features), collection)


class LinearProbe:
    def __init__(self, features, collection):
        from sklearn.linear_model import LogisticRegression
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        self._collection = collection
        self._pictures = unit(np.array([rows[0] for rows in features]))
        probe = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=300))
        labels = collection.motif.repeat([len(rows) for rows in features])
        self._probe = probe.fit(np.concatenate(features), labels)

    def match(self, query):
        probabilities = self._probe.predict_proba(query[None])[0]
        return two_step(self._collection, probabilities, self._pictures @ query, "unsure")
