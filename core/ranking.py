"""The two-step search over motif probabilities, and the paper's score for a result list."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from core.engines.interface import Collection, Floats, Ints, Match, Verdict

TOP = 10


def two_step(
    collection: Collection, probabilities: Floats, likeness: Floats, verdict: Verdict
) -> Match:
    """Rank impressions by their motifs' `probabilities` (K), and pictures by `likeness` (P).

    Pictures that carry the chosen impression come first, each motif once before any motif's
    second picture, and a motif's photos before its drawings. Drawings made from a description
    come after all pictures of known cloth.
    """

    @cache
    def order() -> Ints:
        shown = np.flatnonzero(collection.shown)
        closest = shown[np.argsort(-likeness[shown])]
        place = best(probabilities, len(probabilities)).argsort()[collection.motif[closest]]
        grouping = _stable_order(2 * place + collection.drawn[closest])
        place = place[grouping]
        starts = np.searchsorted(place, np.arange(len(probabilities)))
        turn = np.arange(len(place)) - starts[place]
        ranked = closest[grouping][_stable_order(turn)]
        return ranked[_stable_order(collection.described[ranked].astype(int))]

    def pictures(impression: int) -> Ints:
        ranked = order()
        carries = collection.carries[:, impression][collection.motif[ranked]]
        return np.concatenate([ranked[carries][:TOP], ranked[~carries][:TOP]])[:TOP]

    return Match(verdict, probabilities, probabilities @ collection.carries, pictures)


def best(scores: Floats, count: int = TOP) -> Ints:
    """Positions of the highest scores, best first; ties keep their order."""
    return np.argsort(-scores, kind="stable")[:count]


def softmax(scores: Floats) -> Floats:
    weights: Floats = np.exp(scores - scores.max())
    weights /= weights.sum()
    return weights


def unit(vectors: Floats) -> Floats:
    """Scale the last axis to length 1, so that a dot product is a cosine. Zero stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return scaled


def paper_score(hits: Iterable[bool]) -> int:
    """Amirullah and Gultom (2020): ranks 1 to 10 weigh 10 to 1, and those of hits are summed."""
    return sum(weight for weight, hit in zip(range(TOP, 0, -1), hits, strict=False) if hit)


def _stable_order(keys: Ints) -> Ints:
    # numpy sorts 16-bit keys by radix, in linear time.
    return np.argsort(keys.astype(np.min_scalar_type(keys.max(initial=0))), kind="stable")
