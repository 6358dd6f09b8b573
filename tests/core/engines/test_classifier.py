import numpy as np
import pytest

from core.engines.dino import classifier
from core.engines.dino.classifier import Classifier
from core.engines.interface import Collection
from core.ranking import unit


def cloud(rng, centre, count):
    return [unit(centre + rng.normal(size=(1, len(centre)))) for _ in range(count)]


def fit(examples):
    motif = np.repeat(range(len(examples)), [len(own) for own in examples])
    no, carries = np.zeros(len(motif), bool), np.ones((len(examples), 1), bool)
    features = [rows for own in examples for rows in own]
    return Classifier(features, Collection(motif, no, no, ~no, carries, np.arange(len(examples))))


def test_a_motif_with_more_photos_draws_no_more_of_the_unrelated_queries():
    rng = np.random.default_rng(0)
    counts = [1, 20] * 5
    fitted = fit([cloud(rng, 0.4 * rng.normal(size=500), count) for count in counts])
    named = fitted.evidence(unit(rng.normal(size=(1000, 500)))).scores.argmax(axis=1)
    assert np.mean([counts[motif] == 20 for motif in named]) == pytest.approx(0.5, abs=0.1)


def test_many_examples_are_merged_and_still_classified(monkeypatch):
    monkeypatch.setattr(classifier, "PROTOTYPES", 30)
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(10, 200))
    fitted = fit([cloud(rng, centre, 1 + 9 * n) for n, centre in enumerate(centres)])
    assert len(fitted._prototypes) <= 30
    named = [fitted.evidence(cloud(rng, centre, 1)[0]).scores.argmax() for centre in centres]
    assert named == list(range(10))


@pytest.mark.parametrize("photos", [1, 3])
@pytest.mark.parametrize("motifs", [1, 2, 12])
def test_a_motif_in_the_style_of_a_taught_one_is_not_surely_that_one(photos, motifs):
    rng = np.random.default_rng(0)
    style, taught, untaught = rng.normal(size=(3, 500)) * [[1.7], [2], [2]]
    others = [cloud(rng, 2 * rng.normal(size=500), 3) for _ in range(motifs - 1)]
    fitted = fit([cloud(rng, style + taught, photos), *others])
    found = fitted.evidence(
        np.vstack([cloud(rng, style + own, 1)[0] for own in (taught, untaught)])
    )
    assert found.scores.argmax(axis=1).tolist() == [0, 0]
    assert (found.margins[:, 0] > 0).tolist() == [True, False]


def test_a_part_leans_to_the_motifs_of_its_kind_and_a_whole_photo_does_not():
    centres, (_, field, _, triangles) = np.eye(6), 0.05 * np.eye(4)

    def of_kind(rows, kind):
        return np.c_[rows, [kind]]

    kinds = [triangles, *[field] * 5]
    pairs = zip(centres, kinds, strict=True)
    fitted = fit([[of_kind(centre[None], kind)] for centre, kind in pairs])
    between = unit(centres[:1] + 1.05 * centres[1:2])
    vectors = np.vstack([of_kind(between, triangles), of_kind(between, field)])
    assert fitted.evidence(vectors).scores.argmax(axis=1).tolist() == [1, 1]
    assert fitted.evidence(vectors, of_parts=True).scores.argmax(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize("others", [0, 4])
def test_one_wrong_name_among_good_photos_teaches_nothing(others):
    rng = np.random.default_rng(0)
    centres = 1.2 * rng.normal(size=(6, 500))
    [wrong] = cloud(rng, centres[0], 1)
    examples = [cloud(rng, centre, 4) for centre in centres]
    examples[1] = [*examples[1][:others], wrong]
    scores = fit(examples).evidence(np.vstack([wrong, *cloud(rng, centres[0], 20)])).scores
    assert not scores.argmax(axis=1).any()


def test_500_photos_do_not_swamp_a_similar_motif_that_has_3():
    rng = np.random.default_rng(0)
    style, large, small = rng.normal(size=(3, 500)) * [[0.6], [0.5], [0.5]]
    others = [cloud(rng, style + 0.5 * rng.normal(size=500), 10) for _ in range(6)]
    fitted = fit([cloud(rng, style + large, 500), cloud(rng, style + small, 3), *others])
    for motif, centre in enumerate((large, small)):
        named = fitted.evidence(np.vstack(cloud(rng, style + centre, 50))).scores.argmax(axis=1)
        assert np.mean(named == motif) >= 0.9


@pytest.mark.parametrize(("motifs", "sure"), [(3, [True, True]), (300, [True, False])])
def test_a_narrow_lead_is_not_enough_among_hundreds_of_motifs(motifs, sure):
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(motifs, 2000))
    fitted = fit([cloud(rng, centre, 3) for centre in centres])
    found = fitted.evidence(unit(np.array([centres[0], centres[0] + 0.85 * centres[1]])))
    assert found.scores.argmax(axis=1).tolist() == [0, 0]
    assert (found.margins[:, 0] > 0).tolist() == sure
