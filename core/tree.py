"""The condensed semantic tree: from a photo's impression scores to its motif's category.

Each category has three levels: a mask of the impressions relevant to it, three modules that
read the masked scores, and a logistic regression on top.
"""

from collections.abc import Sequence

import numpy as np

from core.engines.interface import Flags, Floats
from core.ranking import best, unit

_FEWEST_CARRIERS = 2  # An impression that one motif carries says nothing of its category.
_PRIOR_MOTIFS = 4  # A category's rates start from the catalogue's, with this many motifs' weight.
_RIDGE = 0.05
_NEWTON_STEPS = 12


class SemanticTree:
    def __init__(self, carries: Flags, categories: Sequence[str]) -> None:
        """`carries` is K motifs × I impressions, and each motif is in one of C `categories`."""
        self._names = sorted(set(categories))
        if len(self._names) < 2:
            return
        member = np.equal.outer(np.array(categories), self._names).astype(float)
        self._counts = member.T @ carries  # C × I
        self._sizes = member.sum(axis=0)
        # The top level sees each motif as a stranger, through levels that were fitted without it.
        # Otherwise it would trust them as far as they remember the catalogue.
        counts = self._counts - member[:, :, None] * carries[:, None, :]
        modules = _modules(carries.astype(float), counts, self._sizes - member)
        self._tops = np.array([_logistic(modules[:, c], own) for c, own in enumerate(member.T)])

    def categories(self, scores: Floats) -> dict[str, float]:
        """Probabilities, best first, from I impression scores of any scale.

        Empty if the tree knows fewer than two categories, and so has nothing to tell apart.
        """
        if len(self._names) < 2:
            return {}
        modules = _modules(np.maximum(scores, 0), self._counts, self._sizes)
        each = _sigmoid((modules * self._tops).sum(axis=1))
        return {self._names[c]: float(each[c] / each.sum()) for c in best(each, len(each))}


def _evidence(counts: Floats, sizes: Floats) -> Floats:
    """… × C × I: the log of how much oftener a category carries an impression; 0 if masked out."""
    overall = (counts.sum(axis=-2) + 1) / (sizes.sum(axis=-1, keepdims=True) + 2)
    overall = overall[..., None, :]
    rates = (counts + _PRIOR_MOTIFS * overall) / (sizes[..., None] + _PRIOR_MOTIFS)
    return np.where(counts >= _FEWEST_CARRIERS, np.log(rates / overall).clip(min=0), 0)


def _modules(scores: Floats, counts: Floats, sizes: Floats) -> Floats:
    """… × C × 4: breadth, peak and likeness of the masked scores, and a constant."""
    evidence = _evidence(counts, sizes)
    vector = unit(scores)[..., None, :]
    breadth = (vector**2 * (evidence > 0)).sum(axis=-1)
    peak = (vector * evidence).max(axis=-1)
    likeness = (vector * unit(counts * (evidence > 0))).sum(axis=-1)
    return np.stack([breadth, peak, likeness, np.ones_like(peak)], axis=-1)


def _logistic(inputs: Floats, targets: Floats) -> Floats:
    """Weights for the modules and the constant. A module may only speak for its category.

    On a few dozen motifs, weights of either sign would fit the noise.
    """
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        fitted = _sigmoid(inputs @ weights)
        slope = inputs.T @ (fitted - targets) + _RIDGE * weights
        curve = inputs.T * (fitted * (1 - fitted)) @ inputs + _RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    if (weights[:-1] < 0).any():
        return _logistic(inputs * (np.arange(len(weights)) != weights[:-1].argmin()), targets)
    return weights


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-values)))
