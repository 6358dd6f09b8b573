"""From the network's patch tokens to where the cloth is, and to one vector for any region of it.

The vector is the square root of the tokens' covariance (Li et al., 2018). It says which kinds of
ornament occur together, wherever they lie in the region.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from core.engines.dino.network import GRID, Floats32, Network, framed
from core.engines.interface import Floats, Patches
from core.photo import Pixels
from core.ranking import unit

AXES = 64
ROOT_STEPS = 5
LEAST_CLOTH = 0.02  # What is not cloth keeps this weight, so that any photo has a vector.

UPPER = np.triu_indices(AXES)
SIZE = len(UPPER[0])
BOTH_HALVES = np.where(UPPER[0] == UPPER[1], 1, np.sqrt(2)).astype(np.float32)


def tokens_of(network: Network, pixels: Pixels, grid: int = GRID) -> Floats32:
    """Patch tokens of the picture, after evening out its light and contrast."""
    image = framed(pixels, grid).astype(np.float32)
    detail = image - _surroundings(image)
    contrast = np.sqrt(_surroundings(cv2.transform(detail * detail, np.full((1, 3), 1 / 3))))
    return network.tokens(np.clip(detail * (65 / (contrast + 8))[..., None] + 115, 0, 255))


def _surroundings(image: np.ndarray) -> Floats32:
    """A blur of about 20 px, done on a small copy."""
    height, width = image.shape[:2]
    small = cv2.resize(image, (width // 7, height // 7), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(cv2.GaussianBlur(small, (0, 0), 3), (width, height)), np.float32)


@dataclass(frozen=True)
class Pooling:
    """The fitted arrays. Each `_in` and `_out` is a layer whose last row is its bias."""

    finder_in: Floats32
    finder_out: Floats32  # to the log odds that a token is cloth
    projection: Floats32  # a layer from a token to AXES
    head_in: Floats32
    head_out: Floats32  # to the log odds of the token's weight, and a change to its projection
    centre: Floats32  # SIZE: the mean vector
    nuisance: Floats32  # n × SIZE: how colour, scale and angle move a motif's vector

    def patches(self, tokens: Floats32) -> Patches:
        grid, flat = tokens.shape[:2], tokens.reshape(-1, tokens.shape[2])
        cloth = _layer(_layer(flat, self.finder_in).clip(0), self.finder_out)[:, 0]
        head = _layer(_layer(flat, self.head_in).clip(0), self.head_out)
        points = unit(_layer(flat, self.projection) + head[:, 1:])
        weights = _sigmoid(head[:, 0]) * (LEAST_CLOTH + _sigmoid(cloth))
        return Patches(points.reshape(*grid, -1), weights.reshape(grid), cloth.reshape(grid))

    def vectors(self, regions: Sequence[Patches]) -> Floats:
        """A unit vector for each region, in rows."""
        raw = np.array([_root(_covariance(region))[UPPER] for region in regions]) * BOTH_HALVES
        centred = unit(raw) - self.centre
        return unit(centred - (centred @ self.nuisance.T) @ self.nuisance)


def _covariance(region: Patches) -> Floats:
    points, weights = region.points.reshape(-1, AXES), region.weights.ravel()
    spread = unit(points - weights @ points / weights.sum())
    return (spread.T * weights) @ spread


def _root(matrix: Floats) -> Floats:
    """The square root, up to scale, by Newton–Schulz steps as in Li et al."""
    root = matrix / (np.linalg.norm(matrix) + np.float32(1e-12))
    inverse = identity = np.eye(AXES, dtype=np.float32)
    for _ in range(ROOT_STEPS):
        step = 1.5 * identity - 0.5 * inverse @ root
        root, inverse = root @ step, step @ inverse
    return root


def _layer(inputs: Floats, weights: Floats32) -> Floats:
    return np.asarray(inputs @ weights[:-1] + weights[-1])


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2))
