import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.engines.interface import Collection
from core.ranking import TOP, best, offered, softmax, two_step, unit, usual_likeness


def collection(motif, carries, drawn=None, shown=None, described=None):
    return Collection(
        motif=np.array(motif),
        drawn=np.zeros(len(motif), bool) if drawn is None else np.array(drawn, bool),
        shown=np.ones(len(motif), bool) if shown is None else np.array(shown, bool),
        carries=np.array(carries, bool),
        family=np.arange(len(carries)),
        described=np.zeros(len(motif), bool) if described is None else described,
    )


def test_worked_example():
    held = collection([0, 0, 1, 1, 2], [[1, 0], [1, 1], [0, 1]], drawn=[1, 0, 0, 0, 0])
    match = two_step(held, np.array([0.2, 0.3, 0.5]), np.array([0.9, 0.1, 0.2, 0.3, 0.4]), "match")
    assert match.impressions == pytest.approx([0.3, 0.5], abs=1e-3)
    # Motif 1 is likelier than 0, whose photo goes before its closer drawing; 2 only fills up.
    assert match.pictures(0).tolist() == [3, 1, 2, 0, 4]


@given(st.integers(0, 10**6), st.integers(1, 300), st.integers(0, 60))
def test_pictures_follow_the_ordering_rule(seed, motifs, extra):
    rng = np.random.default_rng(seed)
    motif = np.concatenate([np.arange(motifs), rng.integers(motifs, size=extra)])
    drawn, shown = rng.random((2, len(motif))) < [[0.5], [0.8]]
    described = drawn & (rng.random(motifs) < 0.5)[motif]
    held = collection(motif, rng.random((motifs, 1)) < 4 / motifs, drawn, shown, described)
    probabilities, likeness = rng.random(motifs), rng.random(len(motif))

    def rank(p):
        own = sorted(
            np.flatnonzero(shown & (motif == motif[p])), key=lambda o: (drawn[o], -likeness[o])
        )
        return (not held.carries[motif[p], 0], described[p], own.index(p), -probabilities[motif[p]])

    expected = sorted(np.flatnonzero(shown), key=rank)[:TOP]
    assert two_step(held, probabilities, likeness, "unsure").pictures(0).tolist() == expected


def test_an_impression_of_many_distant_motifs_follows_those_of_a_closer_one():
    held = collection(range(5), [[0, 1, 0], [0, 0, 1], [1, 0, 1], [1, 0, 0], [1, 0, 0]])
    probabilities = np.array([0.3, 0.1, 0.2, 0.2, 0.2])
    match = two_step(held, probabilities, probabilities, "unsure")
    assert offered(match.impressions, np.zeros((0, 3), bool)) == [1, 0, 2]


@given(st.integers(0, 10**6), st.integers(0, 5), st.integers(1, 40))
def test_the_impressions_of_the_parts_lead_and_each_part_has_its_share(seed, parts, count):
    rng = np.random.default_rng(seed)
    scores, owned = rng.random(count), rng.random((parts, count)) < rng.random((parts, 1))
    ten = offered(scores, owned)
    assert len(set(ten)) == len(ten) == min(TOP, count)
    own = owned.any(axis=0)
    leading = min(own.sum(), TOP)
    assert own[ten[:leading]].all()
    for each in owned:
        assert each[ten].sum() >= min(each.sum(), TOP // parts)
    rest = [impression for impression in np.argsort(-scores) if not own[impression]]
    assert ten[leading:] == rest[: TOP - leading]


def test_a_motif_that_is_near_every_cloth_is_not_always_the_runner_up():
    """Motif 0 lies between all the others, as one with many designs does."""
    pictures = unit(np.vstack([np.ones(4), np.eye(4)]))
    held = collection(range(5), np.eye(5))
    likeness = pictures @ unit(np.array([1, 0.5, 0, 0]))
    probabilities = softmax(likeness * 20)
    orders = [
        best(two_step(held, probabilities, likeness, "unsure", usual).impressions)[:3].tolist()
        for usual in (None, usual_likeness(held, pictures))
    ]
    assert orders == [[1, 0, 2], [1, 2, 0]]
