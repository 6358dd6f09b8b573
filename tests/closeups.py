"""Seeded close-up photos of the starter's charts, with the threads that they truly show."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import permutations

import cv2
import numpy as np

from core import photo
from core.chart.grid import ACCENT, GROUND, MAIN, SECOND, repeated
from core.cloth.yarn import Finish, render
from data import starter


@dataclass
class CloseUp:
    jpeg: bytes
    cells: np.ndarray  # 0 for ground, then 1 to 4
    to_cells: np.ndarray  # the homography from a pixel to (column, row)
    about: str


def weave(cells, ground, threads, pitch, rng, *, aspect=1.0, finish=None):
    """A flat cloth. Several ground colours make warp stripes of uneven widths."""
    rows, columns = cells.shape
    stripes = np.repeat(np.arange(columns), rng.integers(6, 30, columns))[:columns]
    warp = np.array(ground, np.uint8).take(stripes, 0, mode="wrap")
    dyed = np.array([ground[0], *threads], np.uint8)[cells]
    dyed = np.where((cells == GROUND)[..., None], warp, dyed)
    finish = finish or Finish("songket", relief=0.9, sheen=0.1, folds=0.2, wear=0.2)
    return render(cells, dyed, finish, rng, round(columns * pitch), round(rows * pitch * aspect))


def photograph(cloth, size, rng, *, degrees=0.0, tilt=0.0, blur=0.7, wobble=0.0, table=None):
    """A JPEG of the cloth's middle, and the homography from its pixels to the cloth's."""
    width, height = size
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
    corners = (square + rng.uniform(-tilt, tilt, (4, 2))) * size @ [[cos, sin], [-sin, cos]]
    corners += np.array(cloth.shape[1::-1]) / 2
    warp = cv2.getPerspectiveTransform(np.float32((square + 0.5) * size), np.float32(corners))

    def waves(knots):
        return cv2.resize(rng.uniform(-1, 1, (knots, knots)).astype("f4"), size, None, 0, 0, 2)

    pixels = np.dstack(np.meshgrid(np.arange(width, dtype="f4"), np.arange(height, dtype="f4")))
    source = cv2.perspectiveTransform(pixels, warp) + wobble * np.dstack([waves(5), waves(5)])
    seen = cv2.remap(cloth, source, None, cv2.INTER_LINEAR).astype("f4")
    if table is not None:
        bare = ((source < 0) | (source > np.array(cloth.shape[1::-1]) - 1)).any(2)
        seen[bare] = ((1 + 0.1 * waves(12) + 0.05 * waves(200))[..., None] * table)[bare]
    seen *= (0.87 + 0.25 * waves(3))[..., None] * rng.uniform(0.9, 1.1, 3).astype("f4")
    seen = cv2.GaussianBlur(seen, (0, 0), blur) + 3 * rng.standard_normal(seen.shape, "f4")
    return photo.encode(seen.clip(0, 255).astype(np.uint8), quality=70), warp


def close_up(seed):
    """Seeds take turns: a plain ground, a striped ground, several thread colours."""
    rng = np.random.default_rng([seed, 12])
    striped, coloured = seed % 3 == 1, seed % 3 == 2
    pitch, aspect = math.exp(rng.uniform(math.log(5), math.log(20))), rng.uniform(0.85, 1.18)
    pitch /= min(1, aspect)
    side = int(np.clip(pitch * rng.uniform(70, 130), 480, 1280))
    size = (side, side * 3 // 4) if rng.random() < 0.5 else (side * 3 // 4, side)
    on_table = rng.random() < 0.25
    across = round(side / pitch * (0.7 if on_table else 1.7))
    motifs = sorted(starter.chart_texts())
    while True:
        motif = motifs[rng.integers(len(motifs))]
        designs = starter.chart(motif).designs
        design = designs[rng.integers(len(designs))]
        tile = (design.field if design.motif_band is None else design.bands[design.motif_band])[0]
        if 0.08 < (tile != GROUND).mean() < 0.8 and tile.shape[1] > 3:
            break
    if design.motif_band is not None:
        tile = np.pad(tile, ((0, int(rng.integers(1, 5))), (0, 0)))
    tile = np.where(tile >= ACCENT, 4, tile) if coloured else (tile != GROUND).astype(np.uint8)
    if coloured and len(np.unique(tile)) < 3:
        tile[: len(tile) // 2][tile[: len(tile) // 2] == MAIN] = SECOND
    cells = repeated(tile, round(across / aspect), across, *map(int, rng.integers(99, size=2)))
    colourway = design.colourways[rng.integers(len(design.colourways))]
    colours = [colourway.ground[0], colourway.threads[0]]
    while len(colours) < 8:  # Three more threads and three more grounds, which an eye tells apart.
        colour = rng.integers(15, 240 if len(colours) < 5 else 150, 3)
        far = np.linalg.norm(np.array(colours[1:] if striped else colours) - colour, axis=1) > 80
        if far.all() or (len(colours) >= 5 and math.dist(colour, colours[1]) > 100):
            colours.append(tuple(colour))
    ground = [colours[0], *colours[5 : rng.integers(6, 9)]] if striped else colours[:1]
    finish = Finish(design.weave, *rng.uniform((0.4, 0.03, 0, 0.1), (1.1, 0.2, 0.6, 0.6)).tolist())
    cloth = weave(cells, ground, colours[1:5], pitch, rng, aspect=aspect, finish=finish)
    degrees, blur = rng.uniform(0, 360), rng.uniform(0.4, 0.7 + pitch / 12)
    jpeg, warp = photograph(
        cloth,
        size,
        rng,
        degrees=degrees,
        tilt=0.06,
        blur=blur,
        wobble=rng.uniform(0, 0.6) * pitch,
        table=rng.uniform(30, 220, 3) if on_table else None,
    )
    scale = np.diag([*(np.array(cells.shape) / cloth.shape[:2])[::-1], 1])
    about = f"{motif} {design.weave} {pitch:.1f}×{pitch * aspect:.1f} px, {degrees:.0f}°"
    about += f", blur {blur:.1f}, folds {finish.folds:.1f}, wear {finish.wear:.1f}"
    return CloseUp(jpeg, cells, scale @ warp, about + ", on a table" * on_table)


def drawn(*rows):
    return np.array([[".#ox+".index(symbol) for symbol in row] for row in rows], np.uint8)


ANCHOR = drawn(
    "................",
    ".......###......",
    "......#...#.....",
    ".......###......",
    "........#.......",
    ".....#######....",
    "........#.......",
    "..#.....#.....#.",
    ".###....#....###",
    "..#.....#.....#.",
    "..##....#....##.",
    "...###..#..###..",
    ".....#######....",
)
MAROON, GOLD, SILVER, TEAL = (102, 18, 38), (220, 180, 85), (213, 213, 214), (14, 98, 104)


def plain_photo(cells, ground=(MAROON,), threads=(GOLD, SILVER), pitch=8, shown=0.8, **camera):
    """A JPEG of the middle of a cloth, in which `shown` is the share of each side."""
    rng = np.random.default_rng(5)
    cloth = weave(cells, ground, threads, pitch, rng)
    size = round(cloth.shape[1] * shown), round(cloth.shape[0] * shown)
    return photograph(cloth, size, rng, **camera)[0]


@cache
def anchors():
    """Bands of anchors, which repeat every 16 columns and 16 rows."""
    band = np.vstack([ANCHOR, np.zeros((1, 16)), np.ones((1, 16)), np.zeros((1, 16))])
    return plain_photo(np.tile(band.astype(np.uint8), (5, 6)), degrees=4)


def share_right(traced, truth):
    return 1 - wrong_cells(traced, truth).mean()


def wrong_cells(traced, truth):
    """Of the traced cells, wherever in the true ones they fit best, in any quarter turn.

    Thread colours may be numbered in any order. What lies beyond the cloth counts as ground.
    """
    truth, best = np.pad(truth, max(traced.shape) // 2), np.ones(traced.shape, bool)
    orders = np.array([(0, *order) for order in permutations(range(1, 6))])
    for turns in range(4):
        turned = np.rot90(traced, turns)
        if any(a > b for a, b in zip(turned.shape, truth.shape, strict=True)):
            continue
        floats = [np.float32(cells > 0) for cells in (truth, turned)]
        misses = cv2.matchTemplate(*floats, cv2.TM_SQDIFF)
        for at in np.argsort(misses, None)[:4]:
            top, left = divmod(at, misses.shape[1])
            under = truth[top : top + turned.shape[0], left : left + turned.shape[1]]
            table = np.zeros((6, 6))
            np.add.at(table, (turned, under), 1)
            order = orders[table[range(6), orders].sum(1).argmax()]
            best = min(best, np.rot90(order[turned] != under, -turns), key=np.sum)
    return best


def wrong_lines(cells, doubtful, truth):
    """How many rows and columns have a wrong cell, how many of those hold a doubt, and how many
    the doubts lead a weaver to.

    She is led to a line if a doubt touches one of its wrong cells, or if it comes right when she
    inserts or deletes a row or column where a whole one is in doubt.
    """

    def lines(mask):
        return np.concatenate([mask.any(0), mask.any(1)])

    wrong = wrong_cells(cells, truth)
    count, holding = lines(wrong).sum(), (lines(wrong) & lines(doubtful)).sum()
    for axis in (0, 1):
        for line in np.flatnonzero(doubtful.all(1 - axis))[::-1]:
            every = np.arange(cells.shape[axis])
            mends = every, np.delete(every, line), np.insert(every, line, line)
            mend = min(mends, key=lambda m: wrong_cells(cells.take(m, axis), truth).sum())
            cells, doubtful = cells.take(mend, axis), doubtful.take(mend, axis)
    wrong = wrong_cells(cells, truth)
    alone = doubtful & ~doubtful.all(0) & ~doubtful.all(1)[:, None]
    touched = cv2.dilate(alone.astype(np.uint8), None) > 0
    missed = (lines(wrong) & ~lines(wrong & touched)).sum()
    return np.array([count, holding, max(0, count - missed)])
