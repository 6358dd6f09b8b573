"""From the network's patch tokens to one vector a picture, through projections fitted on drawings.

The vector is the square root of the tokens' covariance (Li et al., 2018). It says which kinds of
ornament occur together, wherever they lie in the frame.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from core.engines.dino.network import GRID, WIDTH, Floats32, Network, framed, stretching
from core.photo import Pixels
from core.ranking import unit

AXES = 96
NUISANCES = 192
NUISANCE_FLOOR = 0.0001  # Variance within a motif above this is damped towards it.

_UPPER = np.triu_indices(AXES)
SIZE = len(_UPPER[0])
_BOTH_HALVES = np.where(_UPPER[0] == _UPPER[1], 1, np.sqrt(2)).astype(np.float32)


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
class Lens:
    axes: Floats32  # WIDTH × AXES: the tokens' main axes, half whitened
    position: Floats32  # GRID × GRID × AXES: what a token says of its place, not of the cloth
    centre: Floats32  # SIZE: the mean vector
    nuisance: Floats32  # NUISANCES × SIZE: how colour, scale and angle move a motif's vector
    cloth_mean: Floats32  # WIDTH: the direction of the mean token of cloth
    cloth_whitening: Floats32  # WIDTH × WIDTH: undoes that direction's spread

    def placeless(self, tokens: Floats32) -> Floats32:
        """rows × columns × AXES."""
        rows, columns = tokens.shape[:2]
        position = np.tensordot(stretching(GRID, rows), self.position, 1)
        points: Floats32 = tokens @ self.axes - stretching(GRID, columns) @ position
        return points

    def vector(self, points: Floats32) -> Floats32:
        """The vector of any set of `placeless` tokens."""
        directions = unit(points.reshape(-1, AXES))
        points = np.asarray(unit(directions - directions.mean(axis=0)), np.float32)
        variances, axes = np.linalg.eigh(points.T @ points)
        root = (axes * np.sqrt(variances.clip(0))) @ axes.T
        raw = unit(root[_UPPER] * _BOTH_HALVES) - self.centre
        return np.asarray(raw - (self.nuisance @ raw) @ self.nuisance, np.float32)

    def strangeness(self, tokens: Floats32) -> float:
        """The Mahalanobis distance of the tokens' mean direction from that of drawn cloth."""
        return float(np.linalg.norm((_direction(tokens) - self.cloth_mean) @ self.cloth_whitening))


def fit_lens(motifs: Sequence[Callable[[], Iterable[Floats32]]]) -> Lens:
    """Each of `motifs` yields the tokens of square views of one motif, every time it is called."""
    count, total, scatter = 0, np.zeros((GRID, GRID, WIDTH)), np.zeros((WIDTH, WIDTH))
    directions = []
    for tokens in (tokens for views in motifs for tokens in views()):
        deviations = (tokens - tokens.mean(axis=(0, 1))).reshape(-1, WIDTH)
        count, total, scatter = count + 1, total + tokens, scatter + deviations.T @ deviations
        directions.append(_direction(tokens))
    position = total / count
    placed = (position - position.mean(axis=(0, 1))).reshape(-1, WIDTH)
    variances, axes = _main_axes(scatter / count - placed.T @ placed, AXES)
    axes = axes * variances**-0.25
    spread, cloth_axes = _main_axes(np.cov(directions, rowvar=False), WIDTH)
    plain = Lens(
        axes=axes,
        position=(position @ axes).astype(np.float32),
        centre=np.zeros(SIZE, np.float32),
        nuisance=np.zeros((0, SIZE), np.float32),
        cloth_mean=np.mean(directions, axis=0),
        cloth_whitening=cloth_axes / np.sqrt(spread + spread.mean()),
    )

    vectors = [np.array([plain.vector(plain.placeless(t)) for t in views()]) for views in motifs]
    within = np.concatenate([own - own.mean(axis=0) for own in vectors])
    variances, mixes = _main_axes(within @ within.T / len(within), NUISANCES)
    nuisance = unit(mixes.T @ within)
    damping = 1 - np.sqrt(NUISANCE_FLOOR / (variances + NUISANCE_FLOOR))
    centre = np.concatenate(vectors).mean(axis=0)
    return replace(plain, centre=centre, nuisance=nuisance * np.sqrt(damping)[:, None])


def _direction(tokens: Floats32) -> Floats32:
    return np.asarray(unit(tokens.reshape(-1, WIDTH).mean(axis=0)), np.float32)


def _main_axes(covariance: np.ndarray, count: int) -> tuple[Floats32, Floats32]:
    variances, axes = np.linalg.eigh(covariance)
    return variances[::-1][:count].astype(np.float32), axes[:, ::-1][:, :count].astype(np.float32)
