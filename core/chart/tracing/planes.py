"""Arrays with one value for each cell or pixel, and the smoothing that every step uses."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Plane: TypeAlias = NDArray[Any]
"""rows × columns, with or without channels."""
Mask: TypeAlias = NDArray[np.bool_]


def blurred(plane: Plane, across: float, down: float | None = None) -> Plane:
    """A Gaussian blur of a real or complex plane that is zero beyond its edges."""
    if np.iscomplexobj(plane):
        pairs = np.ascontiguousarray(plane, np.complex64)[..., None].view(np.float32)
        return blurred(pairs, across, down).view(np.complex64)[..., 0]
    down = across if down is None else down
    plane = np.ascontiguousarray(plane, np.float32)
    size = (int(5 * across) | 1, int(5 * down) | 1)
    return cv2.GaussianBlur(plane, size, across, None, down, cv2.BORDER_CONSTANT)


def spread(values: Plane, weights: Plane, reach: float, slack: float = 0.03) -> Plane:
    """The weighted mean of the values within about `reach`, and further off where none is near."""
    weights = weights.astype(np.float32)
    stacked = np.dstack([np.atleast_3d(values) * weights[..., None], weights]).astype(np.float32)
    total = _pyramid(stacked, reach, slack)
    return np.asarray(total[..., :-1] / (total[..., -1:] + 1e-30)).reshape(values.shape)


def _pyramid(stacked: Plane, reach: float, slack: float) -> Plane:
    height, width = stacked.shape[:2]
    if max(height, width) <= 2:
        return np.broadcast_to(stacked.mean((0, 1)), stacked.shape).copy()
    half = cv2.resize(stacked, (-(-width // 2), -(-height // 2)))
    if reach > 4:
        return cv2.resize(_pyramid(half, reach / 2, slack), (width, height))
    wider = cv2.resize(_pyramid(half, reach, slack), (width, height))
    return np.asarray(blurred(stacked, reach) + slack * wider)


def grown(mask: Mask, cells: int) -> Mask:
    return np.asarray(
        cv2.dilate(mask.astype(np.uint8), np.ones((2 * cells + 1,) * 2, np.uint8)) > 0
    )


def dot(first: Plane, second: Plane) -> Plane:
    """Over the last axis."""
    return np.asarray(np.einsum("...k,...k->...", first, second))
