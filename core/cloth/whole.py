"""A whole garment from the charts of its parts: head panel, body, foot and edge."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import cv2
import numpy as np

from core.chart import Chart, Colour, Design
from core.chart.grid import GROUND, MAIN, SECOND, Grid, repeated
from core.cloth.layout import find_figures
from core.cloth.yarn import Finish, render
from core.photo import Pixels, resize

Garment: TypeAlias = Literal["sarung", "samping", "selendang", "tanjak"]

_LENGTH = 768  # threads
_DEPTH: dict[Garment, int] = {"sarung": 480, "samping": 384, "selendang": 300, "tanjak": 384}
_HEAD = 136  # rows of a head panel that a field's motif fills
_LOOSE_FIGURE = 72  # threads; a figure up to this size is left out, not cut in two
_FINISH = Finish("songket", relief=0.35, sheen=0.1, folds=0.2, wear=0.1)
_GUARD = np.array([[1] * 4, [0] * 4, [1, 1, 0, 0], [1, 1, 0, 0], [0] * 4, [1] * 4], np.uint8)
_PLAIN = np.zeros((2, 1), np.uint8)


@dataclass(frozen=True, eq=False)
class Parts:
    """Each band stands upright, with its base towards the edge of the cloth."""

    head: Grid
    body: Grid
    foot: Grid
    edge: Grid


@dataclass(frozen=True)
class Dyes:
    ground: Colour
    main: Colour
    second: Colour


def band(chart: Chart) -> Grid | None:
    """The motif as one band, if a design has it so. A traced chart may be a band or a field."""
    bands = (d for d in chart.designs if d.motif_band is not None or chart.basis == "traced")
    return next(map(_motif, bands), None)


def field(chart: Chart) -> Grid | None:
    """The motif as a repeat over the body, if a design has it so."""
    return next((_motif(d) for d in chart.designs if d.motif_band is None), None)


def head(chart: Chart) -> Grid:
    """Two rows that face each other, or else a panel filled with the motif's field."""
    if (tile := field(chart)) is not None and not any(map(_is_panel, chart.designs)):
        return _filled(tile, _HEAD, tile.shape[1], endless=True)
    row = _motif(next(filter(_is_panel, chart.designs), chart.designs[0]))
    return np.vstack([np.flipud(row), _PLAIN.repeat(row.shape[1], 1), row])


def garment(kind: Garment, parts: Parts, dyes: Dyes, width: int, paper: Colour) -> Pixels:
    """The cloth spread flat, `width` pixels long. `paper` shows round a tanjak's triangle."""
    depth = _DEPTH[kind]
    cells = {"selendang": _shawl, "tanjak": _head_cloth}.get(kind, _sarong)(parts, depth)
    height = width * len(cells) // _LENGTH
    pixels = _woven(cells, dyes, width, height)
    if kind != "tanjak":
        return pixels
    inside = np.add.outer(np.arange(height), -abs(np.arange(width) - (width - 1) / 2)) + 1
    cover = inside.clip(0, 1)[..., None]
    return np.asarray(pixels * cover + np.array(paper) * (1 - cover), np.uint8)


def close_up(grid: Grid, dyes: Dyes, width: int, height: int, *, tiled: bool) -> Pixels:
    """A band across the picture, or with `tiled` a little more than one repeat of a field."""
    rows = max(len(grid) + 12, 64) if not tiled else max(len(grid) * 5 // 4, 80)
    columns = rows * width // height
    if not tiled:
        grid = np.pad(grid, ((rows, rows), (0, 0)))
    return _woven(repeated(grid, rows, columns, (len(grid) - rows) // 2), dyes, width, height)


def _is_panel(design: Design) -> bool:
    return design.motif_band is not None and design.centred and design.turned


def _motif(design: Design) -> Grid:
    return (design.field if design.motif_band is None else design.bands[design.motif_band])[0]


def _sarong(parts: Parts, depth: int) -> Grid:
    """The head panel stands in the middle, between the edge above and the foot below."""
    top = np.flipud(_across(_LENGTH, _GUARD, parts.edge, _GUARD))
    foot = _across(_LENGTH, _GUARD, parts.foot, _GUARD)
    rows = max(depth - len(top) - len(foot), depth // 2)
    flank = [_GUARD, parts.edge, _GUARD] if len(parts.edge) < 24 else [_GUARD, _GUARD]
    panel = _across(rows, *map(np.flipud, flank), parts.head, *flank).T
    left = (_LENGTH - panel.shape[1]) // 2
    right = _LENGTH - panel.shape[1] - left
    sides = [_filled(parts.body, rows, columns) for columns in (left, right)]
    return np.vstack([top, np.hstack([sides[0], panel, sides[1]]), foot])


def _shawl(parts: Parts, depth: int) -> Grid:
    """Each end has half the head panel and then the foot; the edge runs along both sides."""
    edge = _across(_LENGTH, _GUARD, parts.edge, _GUARD)
    rows = max(depth - 2 * len(edge), 2 * depth // 3)
    end = _across(rows, *_half(parts.head), _GUARD, parts.foot, _GUARD).T[:, -_LENGTH // 3 :]
    body = _filled(parts.body, rows, _LENGTH - 2 * end.shape[1])
    return np.vstack([np.flipud(edge), np.hstack([np.fliplr(end), body, end]), edge])


def _head_cloth(parts: Parts, depth: int) -> Grid:
    """The bands lie along the long side of the triangle that a tanjak is folded from."""
    bands = _across(_LENGTH, *_half(parts.head), _GUARD, parts.foot, _GUARD, parts.edge, _GUARD)
    bands = bands[-3 * depth // 4 :]
    return np.vstack([_filled(parts.body, depth - len(bands), _LENGTH), bands])


def _half(panel: Grid) -> list[Grid]:
    """One of two facing rows. A panel that a field fills has no half, and stays whole."""
    return [_GUARD, panel] if len(panel) == _HEAD else [panel[len(panel) // 2 :]]


def _across(width: int, *bands: Grid) -> Grid:
    spaced = (grid for each in bands for grid in (each, _PLAIN))
    return np.vstack([repeated(grid, len(grid), width) for grid in (_PLAIN, *spaced)])


def _filled(tile: Grid, height: int, width: int, *, endless: bool = False) -> Grid:
    """A field centred in its panel. An `endless` one repeats across, so only its rows are cut."""
    margin = _LOOSE_FIGURE
    rows = height + 2 * margin
    cells = repeated(tile, rows, width + 2 * margin, (len(tile) - rows) // 2)
    figures, boxes = find_figures(cells != GROUND)
    start, size = boxes[:, :2] - margin, boxes[:, 2:4]
    cut = (start < -1) | (start + size > (width + 1, height + 1))
    loose = (size <= _LOOSE_FIGURE).all(1) & (cut[:, 1] if endless else cut.any(1))
    cells[np.take(loose, figures)] = GROUND
    return cells[margin:-margin, margin:-margin]


def _woven(cells: Grid, dyes: Dyes, width: int, height: int) -> Pixels:
    threads = np.where(cells > MAIN, SECOND, cells)
    dyed = np.array([dyes.ground, dyes.main, dyes.second], np.uint8).take(threads, 0)
    rows, columns = cells.shape
    fine = 2 if columns > width / 2 else 1 + width // columns
    cloth = render(cells, dyed, _FINISH, np.random.default_rng(0), fine * columns, fine * rows)
    # Softened, since the grain of the ground would take most of a JPEG's bytes.
    return np.asarray(cv2.GaussianBlur(resize(cloth, width, height), (0, 0), 0.55))
