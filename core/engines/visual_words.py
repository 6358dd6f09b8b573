"""A picture as text: dense local descriptors, each replaced by the nearest visual word.

The descriptor has DAISY's layout: histograms of gradient direction at a centre and on two rings.
Turning or mirroring a patch only reorders such a descriptor, so one word stands for a patch in
all 16 of its poses.
"""

import math
from functools import cache

import cv2
import numpy as np

from core.engines.interface import Floats, Ints
from core.photo import Pixels, resize
from core.ranking import unit

WORDS = 512
CLASSES = 32  # Groups of like words. One picture has too few pairs to count them word by word.
SIDES = (192, 136, 96, 68)  # A picture is read at these sizes, by area.

_ANGLES = np.arange(8) * math.pi / 4
_RINGS = ((0, 1.2), (3, 1.5), (6, 2.2))  # Radius and pooling width, in pixels.
_REACH = _RINGS[-1][0]
_STEP = 4
_NARROWEST = 2 * _REACH + 4 * _STEP  # A thinner strip is stretched, to keep four rows of words.
_FLAT = 3e-5  # Gradients weaker than this are plain ground.
_COMPARED = 32  # Principal components in which a descriptor is compared with the words.


def descriptors(pixels: Pixels) -> Floats:
    """rows × columns × 136, of length 1. Each side needs more than 12 pixels."""
    smooth = cv2.GaussianBlur(pixels.astype(np.float32) / 255, (0, 0), 0.7)
    gradients = np.stack([cv2.Sobel(smooth, -1, x, 1 - x, ksize=1) for x in (1, 0)], axis=-1)
    # The channel that changes most, so that threads of equal brightness still have an edge.
    lengths = np.hypot(gradients[..., 0], gradients[..., 1])
    gradient = np.take_along_axis(gradients, lengths.argmax(axis=2)[..., None, None], 2)[:, :, 0]
    along = gradient @ np.array([np.cos(_ANGLES), np.sin(_ANGLES)], np.float32)
    votes = np.maximum(along - math.cos(_ANGLES[1]) * np.hypot(along[..., :1], along[..., 2:3]), 0)
    height, width = pixels.shape[:2]
    histograms = []
    for radius, pooling in _RINGS:
        pooled = cv2.GaussianBlur(votes, (0, 0), pooling)
        for angle in _ANGLES if radius else [0]:
            down, right = round(radius * math.sin(angle)), round(radius * math.cos(angle))
            rows = slice(_REACH + down, height - _REACH + down, _STEP)
            histograms.append(pooled[rows, _REACH + right : width - _REACH + right : _STEP])
    return unit(np.sqrt(np.concatenate(histograms, axis=2) + _FLAT))


class Vocabulary:
    def __init__(self, examples: Floats, rng: np.random.Generator) -> None:
        """Cluster `examples` (n × 136) into words, and the words into classes."""
        self._poses = _poses()
        posed = examples[:: len(self._poses), self._poses].reshape(-1, examples.shape[1])
        self._mean = posed.mean(axis=0)
        self._axes = np.linalg.eigh(np.cov(posed.T))[1][:, -_COMPARED:].astype(np.float32)
        self.words = self._cluster(examples, WORDS, rng)
        classes = self._cluster(self.words, CLASSES, rng)
        self.classes = self._nearest(self.words, self._table(classes)) % CLASSES
        self._word_table = self._table(self.words)

    def read(self, pixels: Pixels) -> list[Ints]:
        """The picture's words as a rows × columns grid, at each of `SIDES`."""
        height, width = pixels.shape[:2]
        pages = []
        for side in SIDES:
            scale = side / math.sqrt(height * width)
            size = (max(round(n * scale), _NARROWEST) for n in (width, height))
            found = descriptors(resize(pixels, *size))
            nearest = self._nearest(found.reshape(-1, found.shape[2]), self._word_table)
            pages.append(nearest.reshape(found.shape[:2]) % WORDS)
        return pages

    def _cluster(self, examples: Floats, count: int, rng: np.random.Generator) -> Floats:
        """k-means in which an example joins a centre in whichever pose fits best."""
        centres = examples[rng.choice(len(examples), count, replace=False)]
        undo = self._poses.argsort(axis=1)
        for _ in range(4):
            pose, centre = np.divmod(self._nearest(examples, self._table(centres)), count)
            sums = centres * 1e-3  # A centre that nothing joins stays where it is.
            np.add.at(sums, centre, np.take_along_axis(examples, undo[pose], axis=1))
            centres = unit(sums)
        return centres

    def _table(self, centres: Floats) -> Floats:
        """A column for each pose of each centre c: [x, 1] times it is x·c − |c|²/2."""
        posed = (
            np.concatenate([centres[:, pose] for pose in self._poses]) - self._mean
        ) @ self._axes
        return np.vstack([posed.T, -(posed**2).sum(axis=1) / 2])

    def _nearest(self, found: Floats, table: Floats) -> Ints:
        rows = np.pad((found - self._mean) @ self._axes, ((0, 0), (0, 1)), constant_values=1)
        batches = np.array_split(rows, math.ceil(len(rows) / 64))  # They fit the CPU's cache.
        return np.concatenate([(batch @ table).argmax(axis=1) for batch in batches])


@cache
def vocabulary() -> Vocabulary:
    """Learnt from made-up ornament, so a picture's words never depend on the catalogue."""
    rng = np.random.default_rng(0)
    found = np.array([descriptors(_ornament(rng)) for _ in range(240)])
    return Vocabulary(found.reshape(-1, found.shape[-1]), rng)


def _poses() -> Ints:
    """16 × 136: a descriptor's order after each eighth of a turn, plain and mirrored."""
    places = np.arange(8 * (8 * len(_RINGS) - 7)).reshape(-1, 8)
    turns = [(way * np.arange(8) + turn) % 8 for way in (1, -1) for turn in range(8)]
    return np.array([places[np.r_[0, 1 + turn, 9 + turn]][:, turn].ravel() for turn in turns])


def _ornament(rng: np.random.Generator, side: int = 40) -> Pixels:
    """A few random triangles, lines and discs, repeated by mirroring as a weaver would."""
    size = int(rng.integers(8, 48))
    tile = np.full((size, size, 3), rng.integers(256, size=3), np.uint8)
    for shape in rng.integers(3, size=rng.integers(1, 8)):
        colour = rng.integers(256, size=3).tolist()
        points = rng.integers(-2, size + 2, (rng.integers(2, 5), 2), np.int32)
        if shape == 0:
            cv2.fillPoly(tile, [points], colour, cv2.LINE_AA)
        elif shape == 1:
            cv2.polylines(tile, [points], False, colour, int(rng.integers(1, 3)), cv2.LINE_AA)
        else:
            radius = int(rng.integers(1, size // 3 + 1))
            cv2.circle(tile, points[0].tolist(), radius, colour, -1, cv2.LINE_AA)
    turn = cv2.getRotationMatrix2D((0, 0), rng.choice([0, 0, 45, rng.uniform(0, 90)]), 1)
    cloth = cv2.warpAffine(tile, turn, (side, side), borderMode=cv2.BORDER_REFLECT)
    return np.asarray(np.clip(cloth + rng.normal(0, 4, cloth.shape), 0, 255), np.uint8)
