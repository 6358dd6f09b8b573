import numpy as np
import pytest

from core.engines.dino import classifier
from core.engines.dino.classifier import Classifier
from core.ranking import unit


def cloud(rng, centre, count):
    return [unit(centre + rng.normal(size=(1, len(centre)))) for _ in range(count)]


def fit(examples):
    photos = np.array([len(own) for own in examples])
    return Classifier(examples, photos, drawn=np.zeros(len(examples), bool))


def test_a_motif_with_more_photos_draws_no_more_of_the_unrelated_queries():
    rng = np.random.default_rng(0)
    counts = [1, 20] * 5
    fitted = fit([cloud(rng, 0.4 * rng.normal(size=500), count) for count in counts])
    named = [fitted.scores(query)[0].argmax() for query in unit(rng.normal(size=(1000, 500)))]
    assert np.mean([counts[motif] == 20 for motif in named]) == pytest.approx(0.5, abs=0.1)


def test_many_examples_are_merged_and_still_classified(monkeypatch):
    monkeypatch.setattr(classifier, "PROTOTYPES", 30)
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(10, 200))
    fitted = fit([cloud(rng, centre, 1 + 9 * n) for n, centre in enumerate(centres)])
    assert len(fitted._prototypes) <= 30
    named = [fitted.scores(cloud(rng, centre, 1)[0][0])[0].argmax() for centre in centres]
    assert named == list(range(10))
