"""From the network's patch tokens to one vector for any region of a picture.

The vector is the square root of the tokens' covariance (Li et al., 2018). It says which kinds of
ornament occur together, wherever they lie in the region.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from core.engines.dino.mapping import layer
from core.engines.dino.network import GRID, WIDTH, Floats32, Network, framed
from core.engines.interface import Floats
from core.photo import Pixels
from core.ranking import unit

SHADES = 4
AXES = 64
ROOT_STEPS = 5

UPPER = np.triu_indices(AXES)
POOLED = len(UPPER[0])
BOTH_HALVES = np.where(UPPER[0] == UPPER[1], 1, np.sqrt(2)).astype(np.float32)


def tokens_of(network: Network, pixels: Pixels, grid: int = GRID) -> Floats32:
    """Patch tokens of the picture, after evening out its light and contrast. Each ends with
    SHADES numbers for what that took away: its patch's colour, and its contrast."""
    image = framed(pixels, grid).astype(np.float32)
    detail = image - _surroundings(image)
    energy = cv2.transform(detail * detail, np.full((1, 3), 1 / 3))
    contrast = np.sqrt(_surroundings(energy))
    tokens = network.tokens(np.clip(detail * (65 / (contrast + 8))[..., None] + 115, 0, 255))
    colour, grey, square = (
        cv2.resize(plane, tokens.shape[1::-1], interpolation=cv2.INTER_AREA)
        for plane in (image, image[..., 1], image[..., 1] ** 2)
    )
    colour = np.log(colour + 20)
    roughness = np.log(np.sqrt(abs(square - grey**2)) + 2) - 2.5
    return np.dstack([tokens, 3 * (colour - colour.mean(axis=(0, 1))), 2 * roughness])


def _surroundings(image: np.ndarray) -> Floats32:
    """A blur of about 20 px, done on a small copy."""
    height, width = image.shape[:2]
    small = cv2.resize(image, (width // 7, height // 7), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(cv2.GaussianBlur(small, (0, 0), 3), (width, height)), np.float32)


@dataclass(frozen=True)
class Pooling:
    """The fitted arrays. Each `_in` and `_out` is a layer whose last row is its bias."""

    projection: Floats32  # a layer from a token to AXES
    head_in: Floats32
    head_out: Floats32  # to the log odds of the token's weight, and a change to its projection
    centre: Floats32  # POOLED: the mean vector
    nuisance: Floats32  # n × POOLED: how colour, scale and angle move a motif's vector

    def points(self, tokens: Floats32) -> tuple[Floats, Floats]:
        """The point that stands for each token, and its weight."""
        flat = tokens[..., :WIDTH].reshape(-1, WIDTH)
        head = layer(layer(flat, self.head_in).clip(0), self.head_out)
        points = unit(layer(flat, self.projection) + head[:, 1:])
        weights = 0.5 + 0.5 * np.tanh(head[:, 0] / 2)
        return points.reshape(*tokens.shape[:-1], AXES), weights.reshape(tokens.shape[:-1])

    def vectors(self, covariances: Sequence[Floats]) -> Floats:
        """A unit vector for each, in rows."""
        raw = np.array([_root(each)[UPPER] for each in covariances]) * BOTH_HALVES
        centred = unit(raw) - self.centre
        return unit(centred - (centred @ self.nuisance.T) @ self.nuisance)


def covariance(points: Floats, weights: Floats) -> Floats:
    """Of a region. Those of several views of it can be added."""
    points, weights = points.reshape(-1, AXES), weights.ravel()
    spread = unit(points - weights @ points / weights.sum())
    return np.asarray((spread.T * (weights / weights.sum())) @ spread)


def _root(matrix: Floats) -> Floats:
    """The square root, up to scale, by Newton–Schulz steps as in Li et al."""
    root = matrix / (np.linalg.norm(matrix) + np.float32(1e-12))
    inverse = identity = np.eye(AXES, dtype=np.float32)
    for _ in range(ROOT_STEPS):
        step = 1.5 * identity - 0.5 * inverse @ root
        root, inverse = root @ step, step @ inverse
    return root
