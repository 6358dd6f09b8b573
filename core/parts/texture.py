"""What a photo looks like cell by cell, in measures that differ from one band of cloth to the next.

Places are given in units in which the photo's area is 1, so they hold at any resolution.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from core.engines.interface import Flags, Floats
from core.photo import Pixels, resize

CELLS = 48  # along each side of a square photo
CELL_PIXELS = 4
# How much a squared difference in each measure counts.
LIGHT, HUE, CONTRAST, GRAIN, SLANT, THREADS, GUIDE = 0.4, 1.5, 1.3, 1.5, 0.08, 3.0, 2.0
GUIDE_AXES = 24
# Ornament has corners, which wood grain and the joints of tiles lack. A cell needs a quarter of
# what the photo's busier cells have, within these limits.
CORNER_LIMITS = (0.005, 0.015)
STRIPES = 0.08  # Lines with this much contrast are ornament too.

_TO_LIGHT_AND_HUE = np.array([[1 / 3, 1 / 3, 1 / 3], [0.75, -0.75, 0], [0.375, 0.375, -0.75]])


@dataclass(frozen=True)
class Texture:
    frame: tuple[float, float]  # the photo's width and height
    places: Floats  # N × 2: x and y of each cell
    measures: Floats  # N × d, weighted; the first three are its colour
    ornament: Flags  # N
    detail: Floats  # a grey picture without its uneven light, CELL_PIXELS to a cell


def measure(pixels: Pixels, guide: Floats | None = None) -> Texture:
    """`guide` is an engine's own description of each patch: rows × columns × any."""
    width = math.sqrt(pixels.shape[1] / pixels.shape[0])
    columns, rows = max(1, round(CELLS * width)), max(1, round(CELLS / width))

    def cells(plane: np.ndarray) -> Floats:
        pooled = cv2.resize(plane, (columns, rows), interpolation=cv2.INTER_AREA)
        return np.asarray(pooled, np.float32).reshape(rows, columns, -1)

    # On a log scale, dim light shifts the values and leaves their differences alone.
    image = np.log(resize(pixels, columns * CELL_PIXELS, rows * CELL_PIXELS) + np.float32(16))
    colour = cv2.transform(image, _TO_LIGHT_AND_HUE)
    grey = level = np.ascontiguousarray(colour[..., 0])
    tensors = []
    for _ in range(3):
        dx, dy = (cv2.Sobel(level, -1, *axis, scale=1 / 8) for axis in ((1, 0), (0, 1)))
        products = cv2.merge([dx * dx + dy * dy, dx * dx - dy * dy, 2 * dx * dy])
        tensors.append(cv2.GaussianBlur(cells(products), (0, 0), 0.7))
        level = cv2.pyrDown(level)
    energy = np.log(np.sqrt(np.dstack([tensor[..., 0] for tensor in tensors])) + 0.01)
    contrast = energy.mean(axis=2, keepdims=True)
    # The darkest and the lightest colour nearby are ground and thread, whatever the figure.
    extremes = [cells(pick(image, np.ones((9, 9), np.uint8))) for pick in (cv2.erode, cv2.dilate)]
    weighted = [
        (LIGHT, cells(grey)),
        (HUE, cells(colour)[..., 1:]),
        (CONTRAST, contrast),
        (GRAIN, energy - contrast),
        *((SLANT, tensor[..., 1:] / (tensor[..., :1] + 1e-4)) for tensor in tensors),
        *((THREADS, extreme - extreme.mean(axis=2, keepdims=True)) for extreme in extremes),
    ]
    if guide is not None:
        weighted.append((GUIDE, cv2.resize(_main_differences(guide), (columns, rows))))
    measures = np.dstack([math.sqrt(weight) * values for weight, values in weighted])
    y, x = np.indices((rows, columns), np.float32).reshape(2, -1) + 0.5
    small = cv2.GaussianBlur(cells(grey), (0, 0), 3)
    return Texture(
        frame=(width, 1 / width),
        places=np.column_stack([x * width / columns, y / width / rows]),
        measures=measures.reshape(rows * columns, -1),
        ornament=_ornament(tensors[1]).ravel(),
        detail=grey - cv2.resize(small, grey.shape[::-1]),
    )


def _ornament(tensor: np.ndarray) -> Flags:
    total, straight, diagonal = cv2.split(cv2.GaussianBlur(tensor, (0, 0), 0.8))
    weaker = np.sqrt((total - np.hypot(straight, diagonal)).clip(0) / 2)
    cornered = weaker > np.clip(np.percentile(weaker, 75) / 4, *CORNER_LIMITS)
    return np.asarray(cornered | (total > STRIPES**2))


def _main_differences(guide: Floats) -> Floats:
    """The patches on their main axes, at a mean square distance of about 1 from their mean."""
    points = (guide - guide.mean(axis=(0, 1))).reshape(-1, guide.shape[2])
    points /= math.sqrt((points**2).sum(axis=1).mean()) + 1e-6
    return on_main_axes(points, GUIDE_AXES).reshape(*guide.shape[:2], -1)


def on_main_axes(points: Floats, count: int) -> Floats:
    """N × d points in the `count` directions in which they spread most."""
    centred = points - points.mean(axis=0)
    return np.asarray(centred @ np.linalg.eigh(centred.T @ centred)[1][:, -count:], np.float32)
