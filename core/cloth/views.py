"""The same cloth as another camera would see it: index-time views, and test distortions."""

import math

import cv2
import numpy as np

from core.chart import Chart
from core.cloth.layout import illustrate, sample
from core.photo import Pixels, decode, encode, resize

VIEW_SIDE = 224


def variations(chart: Chart, number: int, side: int, count: int) -> list[Pixels]:
    """An illustration, and then other cloths of its chart."""
    rng = np.random.default_rng([number, *chart.designs[0].threads])
    others = range(number * (count - 1), (number + 1) * (count - 1))
    return [illustrate(chart, number, side), *(sample(chart, n, rng, side) for n in others)]


def reframe(
    pixels: Pixels, rng: np.random.Generator, size: tuple[int, int], degrees: float, kept: float
) -> Pixels:
    """Turn, keep a random part `kept` of the width, and move its corners by up to 5%."""
    height, width = pixels.shape[:2]
    # Warping samples points, so bring the picture to the output's scale first.
    scale = min(1.0, math.sqrt(size[0] * size[1] / (width * height)) / kept)
    pixels = resize(pixels, max(2, round(width * scale)), max(2, round(height * scale)))
    extent = np.array(pixels.shape[1::-1])
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    corners = (square + rng.uniform(-0.05, 0.05, (4, 2))) @ np.array([[cos, sin], [-sin, cos]])
    centre = 0.5 + rng.uniform(-1, 1, 2) * max(0.0, 1 - kept) / 2
    source = ((centre + corners * kept) * extent).astype(np.float32)
    warp = cv2.getPerspectiveTransform(source, ((square + 0.5) * size).astype(np.float32))
    warped = cv2.warpPerspective(pixels, warp, size, borderMode=cv2.BORDER_REFLECT_101)
    return np.asarray(warped, np.uint8)


def relight(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    """Light that varies from 0.5 to 1.2 across the picture, a colour cast, and a little blur."""
    height, width = pixels.shape[:2]
    angle = rng.uniform(0, 2 * math.pi)
    ramp = np.add.outer(np.arange(height) * math.sin(angle), np.arange(width) * math.cos(angle))
    light = 0.5 + 0.7 * (ramp - ramp.min()) / np.ptp(ramp)
    lit = pixels * light.astype(np.float32)[..., None] * rng.uniform(0.85, 1.15, 3).astype("f4")
    blurred = cv2.GaussianBlur(lit, (0, 0), max(0.01, rng.uniform(0, 0.004) * width))
    return np.asarray(np.clip(blurred, 0, 255), np.uint8)


def distort(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    """A careless phone photo: any quarter turn ±25°, 60 to 85% kept, bad light, JPEG 70."""
    height, width = pixels.shape[:2]
    kept = rng.uniform(0.6, 0.85)
    size = (round(width * kept), round(height * kept))
    framed = reframe(pixels, rng, size, rng.uniform(-25, 25), kept)
    lit = relight(np.rot90(framed, int(rng.integers(4))), rng)
    return decode(encode(lit, quality=70), max(size))


def view(pixels: Pixels, number: int, rng: np.random.Generator) -> Pixels:
    """One of the index-time views, which repeat after VIEWS. The first is the picture itself."""
    degrees, kept, recolour = _VIEWS[number % VIEWS]
    if number % VIEWS == 0:
        return pixels
    quarters, tilt = divmod(degrees, 90)
    if (tilt, kept) != (0, 1):
        height, width = pixels.shape[:2]
        scale = min(1.0, VIEW_SIDE / math.sqrt(height * width))
        size = (max(2, round(width * scale)), max(2, round(height * scale)))
        pixels = reframe(pixels, rng, size, tilt + rng.uniform(-8, 8), kept)
    pixels = np.rot90(pixels[:, ::-1] if number % 2 else pixels, quarters)
    return np.ascontiguousarray(recolour(pixels, rng))


def _same(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    return pixels


def _dyed(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    return pixels[..., rng.permutation(3)]


def _negative(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    """A motif may be woven dark on light as well as light on dark."""
    return 255 - _dyed(pixels, rng)


# Degrees turned, part of the width kept, and change of colour.
_VIEWS = (
    (0, 1, _same),
    (90, 1, _dyed),
    (195, 0.7, relight),
    (45, 0.85, _same),
    (180, 1, _negative),
    (105, 0.6, _dyed),
    (0, 0.7, _same),
    (345, 0.75, relight),
    (10, 1.3, _dyed),
    (270, 0.8, _negative),
    (135, 0.9, _dyed),
    (180, 0.5, _same),
)
VIEWS = len(_VIEWS)
