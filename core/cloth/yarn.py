"""How woven threads look: floats, ground weave, sheen and folds."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from core.chart import Weave
from core.chart.grid import GROUND, Grid
from core.photo import Pixels

_Plane: TypeAlias = NDArray[np.float32]

_TIE_EVERY = 6  # A warp thread ties a long float down this often, in a twill line.


@dataclass(frozen=True)
class Finish:
    """Each amount runs from 0, none, to about 1."""

    weave: Weave
    relief: float
    sheen: float
    folds: float
    wear: float


def render(
    cells: Grid, dyed: Pixels, finish: Finish, rng: np.random.Generator, width: int, height: int
) -> Pixels:
    """The cloth whose threads are `cells`, coloured as `dyed`, filling width × height pixels."""
    rows, columns = cells.shape
    # A whole number of pixels a thread, so that no moiré forms between the two.
    tall, wide = math.ceil(height / rows), math.ceil(width / columns)
    raised = (cells != GROUND).astype(np.float32)
    shade = _floats if finish.weave == "songket" else _ribs
    light = 1 + finish.relief * (shade(raised, tall, wide, rng) - 1)
    sheen = finish.sheen * _waves(rng, 3, 4, columns, rows) * (0.45 + 0.55 * raised)
    light *= _enlarged(1 + sheen, tall, wide)
    colours = cv2.resize(dyed, None, fx=wide, fy=tall, interpolation=cv2.INTER_NEAREST)
    if min(tall, wide) > 2:
        colours = cv2.GaussianBlur(colours, (0, 0), sigmaX=0.16 * wide, sigmaY=0.1 * tall)
    return _draped(_lit(np.asarray(colours), light), finish, rng, width, height, rows)


def _floats(raised: _Plane, tall: int, wide: int, rng: np.random.Generator) -> _Plane:
    """Light on songket: round weft floats that stand over a fine plain-woven ground."""
    rows, columns = raised.shape
    ties = (np.arange(columns) + 2 * np.arange(rows)[:, None]) % _TIE_EVERY == 0
    inside = cv2.erode(raised, np.ones((1, 5), np.uint8))
    glints = 0.09 * _noise(rng, rows, columns) + 0.035 * _noise(rng, rows, 1)
    thread = _enlarged(0.98 + glints - 0.2 * inside * ties, tall, wide)
    thread *= np.tile(_roundness(tall, 0.5), rows)[:, None]
    if tall > 2:  # Close up, the foil wound round each thread sparkles.
        thread *= 1 + 0.11 * cv2.blur(_noise(rng, *thread.shape), (2, 1))
    cover = _enlarged(raised, tall, wide)
    # A float dips into the cloth at both ends, and shades the ground below it.
    arch = cv2.blur(cover, (wide | 1, 1))
    thread *= 0.5 + 0.5 * arch
    shadow = cv2.blur(cover, (wide | 1, tall | 1), anchor=(wide // 2, tall // 2 + tall // 3))
    ground = (1 - 0.4 * shadow) * _plain_weave(rng, *cover.shape)
    return np.asarray(ground + cover * (thread - ground), np.float32)


def _ribs(raised: _Plane, tall: int, wide: int, rng: np.random.Generator) -> _Plane:
    """Light on tapestry: flat blocks of colour, ribbed by the warp."""
    rows, columns = raised.shape
    ribs = np.resize(_roundness(2 * tall, 0.55) - 1, rows * tall)[:, None]
    light = 1 + ribs * _enlarged(0.3 + 0.7 * raised, tall, wide)
    return light * _plain_weave(rng, rows * tall, columns * wide)


def _plain_weave(rng: np.random.Generator, height: int, width: int) -> _Plane:
    slubs = 0.022 * _noise(rng, height, 1) + 0.018 * _noise(rng, 1, width)
    return np.asarray(1 + slubs + 0.04 * _noise(rng, height, width))


def _roundness(pixels: int, depth: float) -> _Plane:
    """Light across one thread, lit from a little above; its mean is 1."""
    curve = np.sin(np.pi * (np.arange(pixels, dtype=np.float32) + 0.7) / (pixels + 0.1))
    return np.asarray(1 + depth * (curve - curve.mean()), np.float32)


def _draped(
    flat: Pixels, finish: Finish, rng: np.random.Generator, width: int, height: int, rows: int
) -> Pixels:
    """Bend the threads and shade the folds, as cloth never lies quite flat."""
    if flat.shape[0] > 1.5 * height or flat.shape[1] > 1.5 * width:
        flat = np.asarray(cv2.resize(flat, (width, height), interpolation=cv2.INTER_AREA))
    down, across = (2, 9) if rng.random() < 0.5 else (9, 2)
    folds = finish.folds * (
        _waves(rng, down, across, width, height) + 0.4 * _waves(rng, 7, 7, width, height)
    )
    # A crease runs where a wave crosses a level: lit on one side and shaded on the other.
    level = 9 * (_waves(rng, across // 2 + 1, down // 2 + 1, width, height) - 0.6)
    creases = finish.folds**2 * 2 * level / (1 + level * level)
    sway = 0.006 * min(flat.shape[:2])
    beat = 0.3 * finish.wear * flat.shape[0] / rows  # Wefts are beaten in unevenly.
    x = np.linspace(0, flat.shape[1] - 1, width, dtype=np.float32) + sway * folds
    y = np.linspace(0, flat.shape[0] - 1, height, dtype=np.float32)[:, None] + sway * folds
    x += beat * _waves(rng, rows // 3 + 2, 8, width, height)
    y += beat * _waves(rng, 12, 12, width, height)
    bent = cv2.remap(flat, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return _lit(np.asarray(bent), 1 + 0.09 * folds + 0.13 * creases)


def _lit(colours: Pixels, light: NDArray[np.floating]) -> Pixels:
    return np.asarray(cv2.multiply(colours, cv2.merge([light] * 3), dtype=cv2.CV_8U))


def _enlarged(plane: NDArray[np.floating], tall: int, wide: int) -> _Plane:
    return plane.astype(np.float32).repeat(wide, 1).repeat(tall, 0)


def _waves(rng: np.random.Generator, down: int, across: int, width: int, height: int) -> _Plane:
    """Smooth noise with about `down` × `across` crests and troughs."""
    knots = _noise(rng, down, across)
    return np.asarray(cv2.resize(knots, (width, height), interpolation=cv2.INTER_CUBIC))


def _noise(rng: np.random.Generator, height: int, width: int) -> _Plane:
    """Uniform, with mean 0 and deviation 1."""
    return (rng.random((height, width), np.float32) - 0.5) * math.sqrt(12)
