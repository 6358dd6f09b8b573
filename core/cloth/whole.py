"""A whole garment from the charts of its parts: where each lies, and the cloth that they make.

The cloth lies as on the loom: a row is a pick of weft, and a column is a group of warp threads.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import cv2
import numpy as np

from core.chart import Chart, Colour
from core.chart.grid import GROUND, Grid, repeated
from core.cloth.yarn import Finish, render
from core.photo import Pixels, resize

Garment: TypeAlias = Literal["sarung", "samping", "selendang", "tanjak"]
Place: TypeAlias = Literal["kepala", "badan", "kaki", "tepi", "apit"]
"""Head panel, body, foot, edge, and the guard stripes between them."""

GAP = 2  # plain cells beside each band
_HEAD_ROWS = 60  # A smaller chart is repeated to fill about this much of the head.
_SARONG = ("apit kaki apit badan apit tepi apit", "badan apit kepala kepala apit badan")
# The stripes from selvedge to selvedge, and what follows what along the body's stripe.
_LAYOUTS: dict[Garment, tuple[str, str]] = {
    "sarung": _SARONG,
    "samping": _SARONG,
    "selendang": (
        "apit tepi apit badan apit tepi apit",
        "apit kaki apit kepala badan kepala apit kaki apit",
    ),
    "tanjak": ("apit tepi apit kaki apit kepala badan", "badan"),
}
_FINISH = Finish("songket", relief=0.35, sheen=0.1, folds=0.2, wear=0.1)


class NoRoom(Exception):
    """The bands leave nothing for the body."""


@dataclass(frozen=True)
class Run:
    """The rows, or the columns, of the cloth over which a chart's `period` of them repeat.

    Its whole repeats stand in the middle, and the chart runs on into what is left at both ends.
    """

    lines: range
    period: int
    backwards: bool = False

    @property
    def repeats(self) -> int:
        return len(self.lines) // self.period

    @property
    def left(self) -> tuple[int, int]:
        spare = len(self.lines) % self.period
        return spare // 2, spare - spare // 2

    @property
    def order(self) -> list[int]:
        """For each of its lines, the chart's."""
        # Where not even one repeat fits, it is the chart's middle that is woven.
        before = self.left[0] if self.repeats else (len(self.lines) - self.period) // 2
        order = [(line - before) % self.period for line in range(len(self.lines))]
        return order[::-1] if self.backwards else order


@dataclass(frozen=True)
class Piece:
    """A rectangle of the cloth."""

    place: Place
    chart: Chart  # as it is woven, and as its sheet prints it
    turned: bool  # It was given a quarter turn, to lie along the warp.
    rows: Run
    columns: Run

    @property
    def cells(self) -> Grid:
        return self.chart.cells.take(self.rows.order, 0).take(self.columns.order, 1)


@dataclass(frozen=True)
class Cloth:
    """What lies in no piece is plain ground."""

    garment: Garment
    shape: tuple[int, int]
    pieces: Sequence[Piece]

    def woven(self) -> tuple[Grid, Pixels]:
        """Each cell's symbol, and its colour."""
        cells = np.zeros(self.shape, np.uint8)
        dyed = np.full((*self.shape, 3), self.pieces[0].chart.colours[GROUND], np.uint8)
        for piece in self.pieces:
            rows, columns = piece.rows.lines, piece.columns.lines
            box = np.s_[rows.start : rows.stop, columns.start : columns.stop]
            cells[box] = piece.cells
            dyed[box] = piece.chart.dyed.take(piece.rows.order, 0).take(piece.columns.order, 1)
        return cells, dyed

    def carried(self) -> int:
        """Cells of pattern thread, if each colour crosses its whole piece in each row it is in."""
        total = 0
        for piece in self.pieces:
            colours = sum((piece.chart.cells == thread).any(1) for thread in piece.chart.threads)
            in_row = colours + np.zeros(piece.rows.period, int)  # A plain chart has no thread.
            total += int(in_row[piece.rows.order].sum()) * len(piece.columns.lines)
        return total

    def picture(self, length: int, width: int, paper: Colour) -> Pixels:
        """Spread flat with its warp from left to right, in that many pixels."""
        pixels = np.ascontiguousarray(np.rot90(_rendered(*self.woven(), width, length)))
        if self.garment != "tanjak":
            return pixels
        # A tanjak is cut from it as a triangle, so the rest is shown faint.
        off_middle = abs(np.linspace(-width, width, length))
        cover = (np.arange(width)[:, None] - off_middle + 1).clip(0.25, 1)[..., None]
        return np.asarray(pixels * cover + np.array(paper) * (1 - cover), np.uint8)


def lay_out(garment: Garment, charts: Mapping[Place, Chart], rows: int, columns: int) -> Cloth:
    """Each band's chart stands upright, and is laid with its base towards the nearest edge. Only
    a sarong's upper edge is not, as it would be worn upside down."""
    across, along = (places.split() for places in _LAYOUTS[garment])
    turned = {place: chart.turned() for place, chart in charts.items()}
    # A drawn figure is to stand upright when the cloth is worn. A traced one keeps its weft.
    turns = garment != "selendang" and charts["badan"].basis != "traced"
    pieces = []
    for stripe, lines, past in _shared_out(across, charts, columns, across.index("badan")):
        if stripe != "badan":
            height, width = turned[stripe].cells.shape
            runs = Run(range(rows), height), Run(lines, width, past and garment == "selendang")
            pieces.append(Piece(stripe, turned[stripe], True, *runs))
            continue
        for place, picks, second_half in _shared_out(along, charts, rows, (len(along) - 1) / 2):
            body = place == "badan"
            chart = turned[place] if body and turns else charts[place]
            height, width = chart.cells.shape
            runs = Run(picks, height, not (body or second_half)), Run(lines, width)
            pieces.append(Piece(place, chart, body and turns, *runs))
    return Cloth(garment, (rows, columns), pieces)


def close_up(chart: Chart, width: int, height: int, *, tiled: bool) -> Pixels:
    """A band across the picture, or with `tiled` a little more than one repeat of a field."""
    grid = chart.cells
    rows = max(len(grid) * 5 // 4, 80) if tiled else max(len(grid) + 12, 64)
    columns = min(round(rows * chart.aspect * width / height), 2 * width) or 1
    grid = grid if tiled else np.pad(grid, ((rows, rows), (0, 0)))
    cells = repeated(grid, rows, columns, (len(grid) - rows) // 2)
    return _rendered(cells, np.array(chart.colours, np.uint8)[cells], width, height)


def _shared_out(
    names: Sequence[str], charts: Mapping[Place, Chart], total: int, middle: float
) -> Iterator[tuple[Place, range, bool]]:
    """Each place, its lines, and whether it comes after the middle. The body takes the rest."""
    places = [place for name in names for place in charts if place == name]
    depths = {place: len(chart.cells) for place, chart in charts.items()} | {"badan": 0}
    depths["kepala"] *= max(1, _HEAD_ROWS // depths["kepala"])
    spare = total - sum(depths[place] + GAP for place in places) - GAP
    depths["badan"] = spare // places.count("badan")
    if depths["badan"] < 1:
        raise NoRoom
    start = GAP
    for number, place in enumerate(places):
        yield place, range(start, start + depths[place]), number > middle
        start += depths[place] + GAP


def _rendered(cells: Grid, dyed: Pixels, width: int, height: int) -> Pixels:
    rows, columns = cells.shape
    if (
        columns > width or rows > height
    ):  # No single thread can be seen, so only their colours are mixed.
        dyed = np.asarray(cv2.resize(dyed, (width, height), interpolation=cv2.INTER_AREA))
        cells, (rows, columns) = np.zeros((height, width), np.uint8), (height, width)
    fine = -(-width // columns)
    cloth = render(cells, dyed, _FINISH, np.random.default_rng(0), fine * columns, fine * rows)
    # Softened, since the grain of the ground would take most of a JPEG's bytes.
    return np.asarray(cv2.GaussianBlur(resize(cloth, width, height), (0, 0), 0.6))
