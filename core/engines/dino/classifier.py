"""Kernel ridge regression from picture vectors onto motifs, at a cost that stays bounded."""

from collections.abc import Sequence

import numpy as np

from core.engines.interface import Flags, Floats, Ints
from core.ranking import unit

SHARPNESS = 2.0  # of the kernel exp(SHARPNESS × (cosine − 1))
RIDGE = 0.01
PROTOTYPES = 1500  # in all: a query costs one dot product with each, and fitting their cube


class Classifier:
    """No motif gets a head start from having more photos than another, or from being drawn."""

    def __init__(self, examples: Sequence[Sequence[Floats]], photos: Ints, drawn: Flags) -> None:
        """For each motif: its pictures' unit vectors in rows, its photo count, if it is drawn."""
        most = _fair_share([sum(map(len, own)) for own in examples])
        groups = [_merged(np.concatenate(own), most) for own in examples]
        counts = np.array([len(group) for group in groups])
        self._prototypes = np.concatenate(groups, dtype=np.float32)
        del groups
        cosines = self._prototypes @ self._prototypes.T
        gram = _kernel(cosines)
        gram[np.diag_indices_from(gram)] += RIDGE * counts.repeat(counts)
        targets = np.eye(len(counts), dtype=np.float32).repeat(counts, axis=0) - 1 / len(counts)
        weights = np.linalg.solve(gram, targets)

        # With more examples a motif scores higher on any cloth at all, and its scores spread
        # wider. Take out as much of both as the supply of examples explains. The rest is kept,
        # since it comes from how varied the motif is.
        kept = np.minimum(photos, most)
        supply = np.column_stack([np.ones(len(kept)), kept, np.sqrt(kept), drawn])
        explained = (supply @ np.linalg.pinv(supply)).astype(np.float32)
        spread = explained @ np.log((weights * (cosines @ weights)).sum(axis=0).clip(1e-6)) / 2
        self._weights = weights / np.exp(spread - spread.mean())
        self._baseline = (
            explained @ weights.sum(axis=0) * np.exp(spread.mean() - spread - SHARPNESS)
        )
        self._starts = np.cumsum(counts) - counts

    def scores(self, vector: Floats) -> tuple[Floats, Floats]:
        """For each motif: a score near 1 for its own and 0 for others, and the closest cosine."""
        cosines = self._prototypes @ vector
        scores = _kernel(cosines) @ self._weights - self._baseline
        return scores, np.maximum.reduceat(cosines, self._starts)


def _kernel(cosines: Floats) -> Floats:
    likeness: Floats = np.exp(SHARPNESS * (cosines - 1))
    return likeness


def _fair_share(counts: list[int]) -> int:
    """The most prototypes that a motif may keep, for all to fit in PROTOTYPES."""
    shares = np.arange(1, min(max(counts), PROTOTYPES) + 1)
    return max(1, int((np.minimum.outer(shares, counts).sum(axis=1) <= PROTOTYPES).sum()))


def _merged(vectors: Floats, most: int) -> Floats:
    """At most `most` prototypes, by two rounds of k-means from evenly spaced examples."""
    if len(vectors) <= most:
        return vectors
    vectors = vectors.astype(np.float32)
    centres: Floats = vectors[np.linspace(0, len(vectors) - 1, most).astype(int)]
    for _ in range(2):
        nearest = (vectors @ centres.T).argmax(axis=1)
        centres = unit((np.unique(nearest)[:, None] == nearest).astype(np.float32) @ vectors)
    return centres
