"""Invented songket-like motifs, without limit: what the engine's fitted parts learn from.

A seed fixes what makes a motif: its layout and its figures. Each cloth of it then differs in
spacing, detail, borders and colours, as the work of two weavers does.
"""

import colorsys
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from core.chart import Chart, Colour, Colourway, Design, Kind, Weave
from core.chart.grid import ACCENT, GROUND, MAIN, SECOND, THIRD, Grid, repeated
from core.cloth.figures import figure, large_figure, one_of, shoot

LEAST_CONTRAST = 25  # grey levels between thread and ground; with less, no motif shows


@dataclass(frozen=True, eq=False)
class Pattern:
    """What one part of a cloth repeats. A band or a row of triangles is one tile high."""

    kind: Kind | None  # None for plain cloth, stripes and checks
    tile: Grid
    motif: int = -1  # its number, if it is not a mere filling
    weave: Weave = "songket"


def pattern(seed: int, rng: Generator) -> Pattern:
    """One weaver's version of motif number `seed`."""
    motif = np.random.default_rng(seed)
    layout, kind = _LAYOUTS[seed % len(_LAYOUTS)]
    tile = layout(motif, rng, round(motif.uniform(13, 40) * rng.uniform(0.8, 1.25)))
    return Pattern(kind, tile, seed, "tapestry" if layout is _blocks else "songket")


def chart(seed: int, rng: Generator) -> Chart:
    """A close view of `pattern`, with a filling and a border if it is a band."""
    own, motif = pattern(seed, rng), np.random.default_rng([seed, 1])
    tile = own.tile
    banded = own.kind == "triangles" or (own.kind == "band" and motif.random() < 0.6)
    repeats = motif.uniform(1.4, 3) if banded else math.exp(motif.uniform(0.5, 1.6))
    across = int(np.clip(repeats * (len(tile) if banded else min(tile.shape) + 8), 40, 300))
    filler = _scatter(rng, rng, 9) if rng.random() < 0.6 else _gap(1)
    design = Design(
        field=(filler if banded else tile,),
        bands=((tile,), (border(rng),)) if banded else (),
        motif_band=0 if banded else None,
        centred=rng.random() < 0.5,
        side=((border(rng),),) if rng.random() < 0.12 else (),
        both_sides=False,
        turned=False,
        threads=(round(across * 0.7), round(across * 1.4)),
        aspect=(0.8, 1.25),
        weave=own.weave,
        colourways=(colourway(rng),),
    )
    return Chart.of_designs("seen", (design,))


def stripes(rng: Generator) -> Grid:
    """A tile with no motif: striped, checked or of one colour."""
    warp = rng.integers(4, size=12).repeat(rng.geometric(rng.uniform(0.08, 0.5), 12))
    warp = np.r_[warp, warp[::-1], np.zeros(rng.integers(60))].astype(np.uint8)
    warp *= rng.random() < 0.8
    return np.asarray(np.maximum.outer(warp, warp if rng.random() < 0.25 else warp[:1] * 0))


def plain(rng: Generator) -> Chart:
    design = replace(chart(0, rng).designs[0], field=(stripes(rng),), bands=(), motif_band=None)
    return Chart.of_designs("seen", (replace(design, side=(), threads=(80, 260)),))


def colourway(rng: Generator) -> Colourway:
    """Mostly metal thread on a deep ground, but also silk on a pale one, and tone on tone."""

    def dye(saturation: tuple[float, float], value: tuple[float, float], hue: float = -1) -> Colour:
        hue = rng.random() if hue < 0 else hue
        rgb = colorsys.hsv_to_rgb(hue, rng.uniform(*saturation), rng.uniform(*value))
        return tuple(round(255 * channel) for channel in rgb)

    metal = dye((0.03, 0.6), (0.65, 0.95), rng.uniform(0.06, 0.15))
    deep, pale = dye((0.3, 1), (0.06, 0.6)), dye((0, 0.4), (0.72, 0.97))
    silks = tuple(dye((0.3, 1), (0.45, 1)) for _ in range(6))
    close = tuple(round(channel * 0.68 + 0.12 * silks[0][n]) for n, channel in enumerate(metal))
    pairs = [(deep, metal)] * 5 + [(deep, silks[0]), (deep, pale), (pale, deep), (close, metal)]
    pairs += [(dye((0.6, 1), (0.55, 0.8)), metal)] * 2
    ground, main = one_of(rng, [*pairs, (dye((0.2, 0.6), (0.6, 0.95)), metal), (pale, silks[0])])
    if abs(np.subtract(main, ground) @ (0.3, 0.6, 0.1)) < LEAST_CONTRAST:
        return colourway(rng)
    warp = (dye((0.4, 1), (0.1, 0.6)), dye((0.4, 1), (0.1, 0.6))) if rng.random() < 0.08 else ()
    if rng.random() < 0.4:
        return Colourway((ground, *warp), (main, main, main), (main,))
    return Colourway((ground, *warp), (main, silks[1], silks[2]), silks)


def border(rng: Generator) -> Grid:
    """A narrow band between guard lines."""
    guard = _guard(rng)
    return _stacked(guard, _gap(1), figure(rng, rng, int(rng.integers(5, 14))), _gap(1), guard)


def _scatter(motif: Generator, rng: Generator, size: int) -> Grid:
    """Small figures on open ground."""
    return _spaced(motif, rng, max(6, round(0.7 * size)), one_of(motif, (1.7, 2, 2.5, 3, 4)))


def _packed(motif: Generator, rng: Generator, size: int) -> Grid:
    return _spaced(motif, rng, size, one_of(motif, (1, 1.05, 1.15)))


def _spaced(motif: Generator, rng: Generator, size: int, spacing: float) -> Grid:
    """One or two figures, in rows or in a half drop."""
    step = round(size * spacing ** rng.uniform(0.8, 1.2)) + 2
    tall = one_of(motif, (1, 1, 1, 0.6, 1.6))
    first = figure(motif, rng, size, tall)
    second = one_of(motif, (first, first, figure(motif, rng, round(size * 0.6)), _gap(1)))
    drop = one_of(motif, (1, 1.3, 1.6)) if second.any() else 1
    tile = np.zeros((round(step * tall * drop), step), np.uint8)
    return _placed(_placed(tile, second, 0, 0), first, 0.5, 0.5)


def _lattice(motif: Generator, rng: Generator, size: int) -> Grid:
    """Figures in the cells of a trellis of lozenges, squares, hexagons or waves."""
    tall = one_of(motif, (1, 1, 1, 0.7, 1.5))
    width = round(size * rng.uniform(1.9, 2.4))
    y, x = np.abs(np.mgrid[-1 : 1 : round(width * tall) * 1j, -1 : 1 : width * 1j])
    waves = (x - 0.5 - 0.5 * np.cos(np.pi * y), x - 0.5 - 0.25 * np.cos(np.pi * y))
    hexagons = x - np.clip(1.5 - 2 * y, 0, 1)
    kinds = (x + y - 1, x + y - 1, np.maximum(x, y) - 0.9, np.hypot(x, y) - 0.8, hexagons, *waves)
    distance = np.abs(one_of(motif, kinds)) * width / 2
    thick = motif.uniform(0.8, 0.2 * size) * rng.uniform(0.75, 1.3)
    rows, columns = np.indices(distance.shape)
    beads = (rows // 2 + columns // 2) % 2 == 0
    hatching = one_of(motif, (True, beads, distance % 3 > 1.2, (distance > thick - 1.5) | beads))
    tile = ((distance < thick) & hatching).astype(np.uint8)
    first = figure(motif, rng, size, tall)
    second = one_of(motif, (first, figure(motif, rng, round(size * motif.uniform(0.5, 1)), tall)))
    tile = _placed(_placed(tile, second, 0, 0), first, 0.5, 0.5)
    knot = figure(rng, rng, max(3, size // 3)) if motif.random() < 0.4 else _gap(1)
    return _placed(_placed(tile, knot, 0, 0.5), knot, 0.5, 0)


def _rows(motif: Generator, rng: Generator, size: int) -> Grid:
    """A row of figures between guard lines, and perhaps a lesser row."""
    main = figure(motif, rng, size, one_of(motif, (1, 1, 0.6, 1.5)))
    main = np.pad(main, ((1, 1), (0, round(size * motif.random() ** 3 * rng.uniform(0.5, 1.5)))))
    guard = one_of(rng, (_guard(motif), _guard(rng)))
    lesser = figure(motif, rng, max(4, size // 2))
    return _stacked(guard, main, guard, *([lesser] if motif.random() < 0.5 else []), _gap(2))


def _chain(motif: Generator, rng: Generator, size: int) -> Grid:
    """One row of a trellis, or a wave with a figure in each bend."""
    trellis = _lattice(motif, rng, max(5, size // 2))
    y, x = np.mgrid[-1 : 1 : size * 1j, -1 : 1 : round(size * motif.uniform(1.2, 2.2)) * 1j]
    course = one_of(motif, (np.cos(np.pi * x), 1 - 2 * abs(x)))
    wave = (abs(y - 0.8 * course) < motif.uniform(0.15, 0.4)).astype(np.uint8)
    leaf = figure(motif, rng, max(4, size // 2))
    vine = _placed(_placed(wave, leaf, 0.5, 0.3), leaf[::-1], 0, 0.7)
    guard = _guard(rng)
    return _stacked(guard, _gap(1), one_of(motif, (trellis, trellis, vine)), _gap(1), guard[::-1])


def _compound(motif: Generator, rng: Generator, size: int) -> Grid:
    """A main band between narrow ones, all close together, as in a rich border."""
    main = one_of(motif, (_rows, _chain, _chain))(motif, rng, round(size * 0.8))
    narrow = [one_of(rng, (border, border, _guard))(rng) for _ in range(rng.integers(1, 3))]
    flank = _stacked(*(swapped(band) if rng.random() < 0.4 else band for band in narrow))
    return _stacked(flank, main, flank[::-1])


def _slants(motif: Generator, rng: Generator, size: int) -> Grid:
    rows = _rows(motif, rng, max(6, size // 2))
    return _dropped(rows, np.arange(len(rows) * max(1, 240 // len(rows))))


def _zigzags(motif: Generator, rng: Generator, size: int) -> Grid:
    run = round(size * motif.uniform(0.4, 1.5))
    rows = np.vstack([_rows(motif, rng, max(5, size // 3))] * one_of(motif, (1, 1, 2)))
    drops = np.abs(np.arange(-run, run)) * one_of(motif, (1, 1, 0.5, 2))
    return _dropped(np.pad(rows, ((0, run * int(motif.integers(2))), (0, 0))), drops.astype(int))


def _shoots(motif: Generator, rng: Generator, size: int) -> Grid:
    """A row of triangles: alone, among lesser ones, back to back, or interlocked."""
    one = shoot(motif, rng, size, motif.uniform(1, 3) * rng.uniform(0.85, 1.2))
    lesser = one_of(motif, (one[::2, ::2], figure(motif, rng, max(4, size // 2)), _gap(1)))
    apart = np.pad(one, ((0, 0), (size // 5, size // 5)))
    apart = _placed(apart, lesser, 0, 1 - len(lesser) / len(one) / 2)
    between = np.maximum(one, np.roll(one[::-1], one.shape[1] // 2, axis=1))
    silks = np.hstack([one * thread for thread in (MAIN, SECOND, ACCENT, THIRD)])
    ways = ([one], [one], [apart], [apart], [silks], [one, border(rng), one[::-1]], [between])
    return _stacked(*one_of(motif, ways), _guard(rng))


def _facing(motif: Generator, rng: Generator, size: int) -> Grid:
    """Two dense rows tip to tip, as at a shawl's end. What the eye sees is the lozenges of ground
    between them, each with a slender figure."""
    size = max(9, round(0.6 * size))
    one = shoot(motif, rng, size, motif.uniform(1.3, 3.2) * rng.uniform(0.85, 1.2), dense=True)
    base = np.tile(one[-max(2, len(one) // 5) :], (int(rng.integers(3)), 1))
    apart = _gap(round(size * one_of(motif, (0, 0, 0.3, 0.8))))
    tile = _stacked(base, one[::-1], apart, one, base)
    slender = figure(
        motif, rng, max(3, round(size * motif.uniform(0.35, 0.6))), motif.uniform(1, 4)
    )
    bead = figure(motif, rng, max(3, size // 3))
    tile = _placed(tile, one_of(motif, (slender, slender, slender, bead, _gap(1))), 0, 0.5)
    return _placed(tile, bead if len(apart) > len(bead) else _gap(1), 0.5, 0.5)


def _all_over(motif: Generator, rng: Generator, size: int) -> Grid:
    """Large figures that touch, so that no ground is left bare."""
    large = one_of(motif, (figure, large_figure, large_figure))
    tile = large(motif, rng, round(size * motif.uniform(2, 3)), one_of(motif, (1, 1, 1.4)))
    corner = _placed(np.zeros_like(tile), figure(motif, rng, round(1.3 * size)), 0, 0)
    clear = cv2.dilate(tile, np.ones((3, 3), np.uint8)) == GROUND
    return np.where(clear, corner, tile)


def _blocks(motif: Generator, rng: Generator, size: int) -> Grid:
    """Tapestry: flat lozenges, steps or teeth, one inside the other."""
    y, x = np.abs(np.mgrid[-1 : 1 : size * 1j, -1 : 1 : round(size * motif.uniform(1, 5)) * 1j])
    steps = one_of(motif, (2, 3, 50, 50, 50))
    slope, count = motif.uniform(0.3, 1.2), motif.uniform(1.6, 4) * rng.uniform(0.8, 1.25)
    rings = ((x + slope * np.round(y * steps) / steps) * count).astype(int)
    return np.asarray(rng.permutation([GROUND, MAIN, SECOND, THIRD, ACCENT])[rings % 5], np.uint8)


_LAYOUTS: tuple[tuple[Callable[[Generator, Generator, int], Grid], Kind], ...] = (
    *((layout, "field") for layout in (_lattice, _lattice, _lattice, _lattice, _packed)),
    *(
        (layout, "field")
        for layout in (_all_over, _all_over, _all_over, _slants, _zigzags, _blocks)
    ),
    *((layout, "scattered") for layout in (_scatter,) * 3),
    *((layout, "band") for layout in (_rows, _rows, _chain, _compound, _compound)),
    *((layout, "triangles") for layout in (_shoots, _shoots, _shoots, _facing, _facing)),
)


def swapped(tile: Grid) -> Grid:
    """In dense gold work the floats are the ground, and the figure is what they leave bare."""
    return np.asarray(tile == GROUND, np.uint8)


def _guard(rng: Generator) -> Grid:
    line, beads = np.ones((1, 1), np.uint8), np.array([[1, 1, 0, 0]], np.uint8)
    solid = np.ones((rng.integers(2, 7), 1), np.uint8)
    teeth = np.array([[0, 0, 1, 0, 0, 0], [0, 1, 1, 1, 0, 0], [1, 1, 1, 1, 1, 0]], np.uint8)
    ways = ([line], [line, line], [line, _gap(1), line], [line, beads, beads, line], [teeth, line])
    return _stacked(*one_of(rng, (*ways, [solid, _gap(1), line])))


def _gap(rows: int) -> Grid:
    return np.zeros((max(1, rows), 1), np.uint8)


def _stacked(*bands: Grid) -> Grid:
    width = max(band.shape[1] for band in bands)
    return np.vstack([repeated(band, len(band), width) for band in bands])


def _placed(tile: Grid, woven: Grid, x: float, y: float) -> Grid:
    """`woven` with its middle at that fraction of the tile, wrapping round its edges."""
    rows, columns = np.nonzero(woven)
    top, left = round(y * len(tile) - len(woven) / 2), round(x * tile.shape[1] - woven.shape[1] / 2)
    tile[(rows + top) % len(tile), (columns + left) % tile.shape[1]] = woven[rows, columns]
    return tile


def _dropped(band: Grid, drops: np.ndarray) -> Grid:
    rows = (np.arange(len(band))[:, None] - drops) % len(band)
    return np.take_along_axis(repeated(band, len(band), len(drops)), rows, 0)
