"""Visual language models, plain and spatial: pictures ranked by query likelihood.

A picture's features are cells × terms. The terms are the visual words, then every ordered pair of
word classes, read down the picture as the weft is laid. The plain model has a single cell.
"""

import zlib
from collections.abc import Sequence

import numpy as np

from core.chart import Chart
from core.cloth.views import variations
from core.engines.interface import Collection, Engine, Features, Floats, Index, Ints, Match
from core.engines.visual_words import CLASSES, SIDES, WORDS, vocabulary
from core.photo import Pixels
from core.ranking import softmax, two_step, unit

SPATIAL_GRID = (3, 2)

_TERMS = WORDS + CLASSES**2
_PAIR_GAP = 2  # Rows of words. Nearer patches overlap too much to say anything new.
_PAIR_WEIGHT = 0.3
_OWN_SHARE = 0.5  # of a picture's model; the rest is the collection's.
_UNIFORM_SHARE = 0.02  # of the collection's model, so that no word is impossible.
_RIDGE = 0.45
_HALF_LEARNT = 4  # Pictures with which a motif's scores reach half their full range.
_MOST_TEACHERS = 2000  # The regression takes time cubic in its pictures.
_SHARPNESS = 8
_RENDERS = 3  # of each illustration


class VlmEngine(Engine):
    side = SIDES[0]

    def __init__(self, grid: tuple[int, int] = (1, 1)) -> None:
        """`grid` is the rows and columns of cells."""
        self._grid = grid
        self._vocabulary = vocabulary()
        # Another numpy or OpenCV may learn other words, which must not meet cached counts.
        self.key = f"vlm-2-{grid[0]}x{grid[1]}-{zlib.crc32(self._vocabulary.words.tobytes()):08x}"

    def renders(self, chart: Chart, number: int) -> Sequence[Pixels]:
        return variations(chart, number, self.side, _RENDERS)

    def describe(self, renders: Sequence[Pixels]) -> Features:
        counts: Floats = np.mean([self.query(pixels) for pixels in renders], axis=0)
        return counts.astype(np.float16)

    def fit(self, features: Sequence[Features], collection: Collection) -> "VlmIndex":
        return VlmIndex(features, collection)

    def query(self, pixels: Pixels) -> Floats:
        """Counts of terms, in which each size of the picture weighs the same."""
        rows, columns = self._grid
        counts = np.zeros((rows * columns, _TERMS), np.float32)
        for words in self._vocabulary.read(pixels):
            height, width = words.shape
            cell = np.add.outer(
                np.arange(height) * rows // height * columns, np.arange(width) * columns // width
            )
            classes = self._vocabulary.classes[words]
            pairs = WORDS + classes[:-_PAIR_GAP] * CLASSES + classes[_PAIR_GAP:]
            np.add.at(counts, (cell, words), 1 / words.size)
            np.add.at(counts, (cell[_PAIR_GAP:], pairs), 1 / words.size)
        return counts


class VlmIndex(Index):
    def __init__(self, features: Sequence[Features], collection: Collection) -> None:
        self._collection = collection
        # Every motif weighs the same in the collection's model, however many pictures it has.
        shares = 1 / np.bincount(collection.motif)[collection.motif] / len(collection.seen)
        self._mean: Floats = np.zeros(features[0].shape, np.float32)
        for share, counts in zip(shares.tolist(), features, strict=True):
            self._mean += share * _frequencies(counts)
        uniform = _frequencies(np.ones_like(self._mean))
        common = (1 - _UNIFORM_SHARE) * self._mean + _UNIFORM_SHARE * uniform
        weight = np.where(np.arange(_TERMS) < WORDS, 1, _PAIR_WEIGHT).astype(np.float32)
        self._spread = np.sqrt(common / weight).ravel()
        logs = ((weight * _log_model(counts, common)).ravel() for counts in features)
        self._logs = np.fromiter(logs, (np.float32, common.size), len(features))
        self._naming = self._fit_naming(features)

    def likelihoods(self, query: Features) -> Floats:
        """P: the query's mean log-likelihood under each picture's model, summed over cells."""
        return np.asarray(self._logs @ _frequencies(query).ravel())

    def match(self, query: Features) -> Match:
        motifs = softmax(_SHARPNESS * (self._naming @ self._deviation(query)))
        return two_step(self._collection, motifs, self.likelihoods(query), "unsure")

    def _fit_naming(self, features: Sequence[Features]) -> Floats:
        """Ridge regression from a query's standardised likelihoods to its motif, as K × terms.

        Plain likelihoods favour a picture that resembles many motifs; this discounts it.
        """
        teachers = _teachers(self._collection)
        motif = self._collection.motif[teachers]
        sizes = np.bincount(motif)
        weights = (sizes.mean() / sizes[motif]).astype(np.float32)
        models = self._logs[teachers]
        models -= weights @ models / len(models)
        for model in models:
            model[:] = unit(model * self._spread)
        queries = (self._deviation(features[picture]) for picture in teachers)
        likelihoods = np.fromiter(queries, (np.float32, models.shape[1]), len(models)) @ models.T
        likelihoods += np.diag(_RIDGE / weights)
        mixture = np.linalg.solve(likelihoods, np.eye(len(sizes), dtype=np.float32)[motif])
        # Ridge regression shrinks most the scores of a motif with few pictures. Undo that.
        mixture *= 1 + _HALF_LEARNT / sizes
        return np.asarray(mixture.T @ models)

    def _deviation(self, counts: Features) -> Floats:
        """How a picture's frequencies depart from the collection's, flat and of length 1."""
        return unit((_frequencies(counts) - self._mean).ravel() / self._spread)


def _frequencies(counts: Features) -> Floats:
    """In each cell, the words sum to 1 and so do the pairs.

    Cloth repeats itself, so a word's hundredth use says little: counts enter by their root.
    """
    tables = np.split(np.sqrt(counts.astype(np.float32)) + 1e-9, [WORDS], axis=1)
    return np.hstack([table / table.sum(axis=1, keepdims=True) for table in tables])


def _log_model(counts: Features, common: Floats) -> Floats:
    """log P(word) and log P(class | class above), with Jelinek-Mercer smoothing."""
    smoothed = _OWN_SHARE * _frequencies(counts) + (1 - _OWN_SHARE) * common
    words, pairs = np.split(smoothed, [WORDS], axis=1)
    pairs = pairs.reshape(-1, CLASSES, CLASSES)
    following = (pairs / pairs.sum(axis=2, keepdims=True)).reshape(len(words), -1)
    return np.hstack([np.log(words), np.log(following)])


def _teachers(collection: Collection) -> Ints:
    """All pictures or, in a large catalogue, each motif in turn with its photos first."""
    order = np.lexsort((collection.drawn, collection.motif))
    motif = collection.motif[order]
    turn = np.arange(len(order)) - np.searchsorted(motif, motif)
    return order[np.argsort(turn, kind="stable")[: max(_MOST_TEACHERS, len(collection.seen))]]
