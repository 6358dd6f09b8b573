import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.engines.interface import Collection
from core.ranking import TOP, two_step


def collection(motif, carries, drawn=None, shown=None, described=None):
    return Collection(
        motif=np.array(motif),
        drawn=np.zeros(len(motif), bool) if drawn is None else np.array(drawn, bool),
        shown=np.ones(len(motif), bool) if shown is None else np.array(shown, bool),
        carries=np.array(carries, bool),
        described=np.zeros(len(motif), bool) if described is None else described,
    )


def test_worked_example():
    held = collection([0, 0, 1, 1, 2], [[1, 0], [1, 1], [0, 1]], drawn=[1, 0, 0, 0, 0])
    match = two_step(held, np.array([0.2, 0.3, 0.5]), np.array([0.9, 0.1, 0.2, 0.3, 0.4]), "match")
    assert match.impressions.tolist() == [0.5, 0.8]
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
