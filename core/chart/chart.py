"""The chart that a weaver works from: its cells, what she needs to know of them, and her edits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.chart.grid import ACCENT, GROUND, SYMBOLS, Grid
from core.chart.repeats import find_bands, find_mirror, find_repeat, in_colour
from core.errors import ChartError
from core.photo import Pixels

THREADS = tuple(n for n in range(len(SYMBOLS)) if n not in (GROUND, ACCENT))
"""The symbols of a chart's first to fourth thread."""
SIGNS = "□■○✕◆▲"
"""What a sheet prints for each of SYMBOLS."""
MAX_SIDE = 640
"""The most cells along a side of a chart that is traced, read from a file or enlarged."""
COLOURWAYS = (
    "#661226 #dcb455 #d5d5d6 #12946c #7db4e2 #efc52c",
    "#16131a #d5d5d6 #dcb455 #b5161f #e8578c #35aeb0",
    "#123f2a #dcb455 #f1eee8 #e23318 #b596d2 #7db4e2",
    "#161f48 #e6d2a0 #e8578c #35aeb0 #9cc94a #ea7f24",
    "#e9dfc4 #661226 #0e6268 #c39a28 #4e1d72 #16131a",
    "#b5161f #dcb455 #f1eee8 #16131a #ea7f24 #12946c",
)
"""Other colours to weave any chart in, one for each of SYMBOLS."""
COLOURINGS = 1 + len(COLOURWAYS)
_EXACTLY, _NEARLY = 0.05, 0.22  # A repeat is still one with a few cells out of line.
_STRETCH = 1.15  # Cloths of one chart are beaten this much closer or looser.

Basis: TypeAlias = Literal["seen", "described", "traced"]
Weave: TypeAlias = Literal["songket", "tapestry"]
Kind: TypeAlias = Literal["scattered", "field", "band", "triangles"]
"""Small figures on open ground; ornament that fills an area; a strip; a row or two of triangles."""
Colour: TypeAlias = tuple[int, ...]
Box: TypeAlias = tuple[slice, slice]
"""Rows and columns."""
Choice: TypeAlias = tuple[Grid, ...]
"""Grids that weavers use in the same place; one cloth has one of them."""


@dataclass(frozen=True)
class Colourway:
    ground: tuple[Colour, ...]
    """More than one colour makes warp stripes."""
    threads: tuple[Colour, ...]
    """Main, second, third and fourth; the main thread stands in for those left out."""
    accents: tuple[Colour, ...]


@dataclass(frozen=True, eq=False)
class Design:
    """One way the motif is laid out on a cloth."""

    field: Choice
    bands: tuple[Choice, ...]
    motif_band: int | None
    """Which band is the motif; None where the field is."""
    centred: bool
    side: tuple[Choice, ...]
    both_sides: bool
    turned: bool
    threads: tuple[int, int]
    aspect: tuple[float, float]
    weave: Weave
    colourways: tuple[Colourway, ...]


@dataclass(frozen=True, eq=False)
class Chart:
    """Indices count from 0 at the top left. Axis 0 is the rows, and axis 1 the columns."""

    cells: Grid
    doubtful: NDArray[np.bool_]
    colours: tuple[Colour, ...]
    """One for each of SYMBOLS."""
    aspect: float = 1.0
    """A cell's height over its width."""
    basis: Basis = "traced"
    designs: tuple[Design, ...] = ()
    """How it lies on cloths. Left out, and after any edit, the cells repeat as a field."""

    def __post_init__(self) -> None:
        if not self.designs:
            object.__setattr__(self, "designs", (self.as_field(),))

    @classmethod
    def plain(
        cls, cells: Grid, colours: tuple[Colour, ...], aspect: float = 1.0, basis: Basis = "traced"
    ) -> Self:
        """With no cell in doubt."""
        return cls(cells, np.zeros(cells.shape, bool), colours, aspect, basis)

    @classmethod
    def of_designs(cls, basis: Basis, designs: tuple[Design, ...]) -> Self:
        """Its cells are one repeat of the first design's motif, in the first colourway."""
        design, band = designs[0], designs[0].motif_band
        cells = (design.field if band is None else design.bands[band])[0]
        way = design.colourways[0]
        colours = [way.ground[0], *way.threads, *way.threads[:1] * 3][: len(SYMBOLS) - 1]
        colours.insert(ACCENT, way.accents[0])
        aspect = (design.aspect[0] * design.aspect[1]) ** 0.5
        return cls(cells, np.zeros(cells.shape, bool), tuple(colours), aspect, basis, designs)

    def as_field(self) -> Design:
        """The cells all over a cloth, seen from near to far, in their own and other colours."""
        height, width = self.cells.shape
        aspect = min(max(self.aspect, 0.3), 3.4)  # Stretched, it stays within the format's limits.
        across = min(max(width, height * aspect, 48), 300)
        return Design(
            field=(self.cells,),
            bands=(),
            motif_band=None,
            centred=False,
            side=(),
            both_sides=False,
            turned=False,
            threads=(round(across * 0.8), round(across * 3)),
            aspect=(round(aspect / _STRETCH, 2), round(aspect * _STRETCH, 2)),
            weave=self.designs[0].weave if self.designs else "songket",
            colourways=tuple(
                Colourway((way[GROUND],), tuple(way[n] for n in THREADS), (self.colours[ACCENT],))
                for way in map(self._colouring, range(COLOURINGS))
            ),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "colours": {SYMBOLS[n]: code_of(self.colours[n]) for n in (GROUND, *self.threads)},
            "aspect": round(self.aspect, 3),
            "doubtful": np.argwhere(self.doubtful).tolist(),
        }

    @property
    def doubts(self) -> list[tuple[int, int]]:
        """Rows and columns, in reading order."""
        return [(row, column) for row, column in np.argwhere(self.doubtful).tolist()]

    @property
    def rows(self) -> list[str]:
        return ["".join(row) for row in np.array(list(SYMBOLS))[self.cells]]

    @cached_property
    def threads(self) -> list[int]:
        """The symbols in use, without the ground."""
        return [n for n in range(len(SYMBOLS)) if n != GROUND and n in self.cells]

    @property
    def dyed(self) -> Pixels:
        return np.array(self.colours, np.uint8)[self.cells]

    def counts(self, row: int) -> list[tuple[int, int]]:
        """The row from left to right, as runs of (symbol, length)."""
        return [(symbol, len(list(run))) for symbol, run in groupby(self.cells[row].tolist())]

    @cached_property
    def stick_order(self) -> list[int]:
        """Each row's pattern stick, from 1. Rows that are alike share one; a plain row has 0."""
        numbers = {np.zeros_like(self.cells[0]).tobytes(): 0}
        return [numbers.setdefault(row.tobytes(), len(numbers)) for row in self.cells]

    @property
    def distinct_rows(self) -> int:
        return max(self.stick_order)

    @cached_property
    def floats(self) -> NDArray[np.int_]:
        """For each cell, the length of the float that covers it along its row; 0 on the ground.

        A chart with no repeat in it is itself repeated, so its floats go on across the join.
        """
        if self.repeat[0]:
            return _runs(self.cells)
        return np.maximum(*np.hsplit(_runs(np.tile(self.cells, 2)), 2))

    @property
    def longest_run(self) -> int:
        """Of one thread, within the chart."""
        return int(_runs(self.cells).max())

    @cached_property
    def repeat(self) -> tuple[int | None, int | None]:
        """After how many columns, and after how many rows, the chart is seen to start again."""
        nearly = _NEARLY if self.doubtful.mean() > 0.003 else _EXACTLY
        found = []
        for cells, sure in self._both_ways():
            shapes = np.minimum(cells, 1)
            match = find_repeat(cells, sure, _EXACTLY) or find_repeat(shapes, sure, nearly)
            found.append(in_colour(cells, sure, match.at) if match else None)
        return found[0], found[1]

    @cached_property
    def mirrors(self) -> tuple[list[float], list[float]]:
        """The columns, and the rows, that mirror lines stand on; x.5 is between two."""
        found = []
        for (cells, sure), period in zip(self._both_ways(), self.repeat, strict=True):
            mirror, last = find_mirror(np.minimum(cells, 1), sure, 0.05), 2 * cells.shape[1] - 2
            lines = [] if mirror is None else [mirror.at]
            if mirror and period:
                lines = list(range(mirror.at % period, last + 1, period))
            found.append([line / 2 for line in lines])
        return found[0], found[1]

    @cached_property
    def band_boxes(self) -> list[Box]:
        """Bands that lie across, or else those that stand upright; none in an all-over pattern."""
        height, width = self.cells.shape
        across = [(rows, slice(0, width)) for rows in find_bands(self.cells)]
        upright = [(slice(0, height), columns) for columns in find_bands(self.cells.T)]
        return next((bands for bands in (across, upright) if len(bands) > 1), [])

    def one_repeat(self) -> Self:
        return self[self.repeat_box]

    @property
    def repeat_box(self) -> Box:
        """The least doubtful repeat, cut on a mirror line or through the fewest floats."""
        cuts = []
        for (cells, sure), period, mirrors in zip(
            self._both_ways(), self.repeat, self.mirrors, strict=True
        ):
            size = period or cells.shape[1]
            starts = np.arange(cells.shape[1] - size + 1)
            doubts = np.convolve((~sure).mean(0), np.ones(size), "valid")
            off_mirror = ~np.isin(starts, np.ceil(mirrors))
            start = int(np.argmin((cells != GROUND).mean(0)[starts] + off_mirror + doubts / size))
            cuts.append(slice(start, start + size))
        return cuts[1], cuts[0]

    def with_cells(self, rows: int | slice, columns: int | slice, thread: int) -> Self:
        """A cell that she has set is no longer in doubt."""
        settled, cells = self.without_doubt(rows, columns), self.cells.copy()
        cells[rows, columns] = thread
        return replace(settled, cells=cells, designs=())

    def without_doubt(self, rows: int | slice, columns: int | slice) -> Self:
        doubtful = self.doubtful.copy()
        doubtful[self._span(0, rows), self._span(1, columns)] = False
        return replace(self, doubtful=doubtful)

    def inserted(self, axis: int, at: int, copy: int | None = None) -> Self:
        """With a new row or column at index `at`: plain ground, or a copy of line `copy`."""
        self._span(axis, at - 1 if at else 0)
        source = self._span(axis, copy or 0).start
        lines = np.insert(np.arange(self.cells.shape[axis]), at, source)
        grown = self._rearranged(lambda plane: plane.take(lines, axis))
        if copy is not None:
            return grown
        every = slice(None)
        return grown.with_cells(every if axis else at, at if axis else every, GROUND)

    def deleted(self, axis: int, at: int | slice) -> Self:
        return self._rearranged(lambda plane: np.delete(plane, self._span(axis, at), axis))

    def flipped(self, axis: int) -> Self:
        """Axis 0 turns it upside down, and axis 1 left to right."""
        return self._rearranged(lambda plane: np.flip(plane, axis))

    def unfolded(self, axis: int, shared: bool = True) -> Self:
        """With its mirror image below or to the right. A `shared` last line is not doubled."""
        forth = list(range(self.cells.shape[axis]))
        return self._rearranged(lambda plane: plane.take(forth + forth[::-1][shared:], axis))

    def turned(self) -> Self:
        """A quarter, clockwise."""
        turned = self._rearranged(lambda plane: np.rot90(plane, -1))
        return replace(turned, aspect=1 / self.aspect, designs=())

    def recoloured(self, number: int) -> Self:
        """In one of its COLOURINGS, of which 0 is its own."""
        return replace(self, colours=self._colouring(number), designs=())

    def __getitem__(self, part: Box) -> Self:
        rows, columns = self._span(0, part[0]), self._span(1, part[1])
        return self._rearranged(lambda plane: plane[rows, columns])

    def _rearranged(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> Self:
        """Each doubt stays with its cell."""
        cells = change(self.cells)
        if not cells.size:
            raise ChartError("no cell would be left")
        if cells.size > self.cells.size:
            check_size(*cells.shape)
        return replace(self, cells=cells, doubtful=change(self.doubtful), designs=())

    def _span(self, axis: int, lines: int | slice) -> slice:
        """Left to NumPy, row -1 would be the last, and a range would stop at the edge unnoticed."""
        count = self.cells.shape[axis]
        if not isinstance(lines, slice):
            lines = slice(lines, lines + 1)
        if not 0 <= (lines.start or 0) < (count if lines.stop is None else lines.stop) <= count:
            raise ChartError(f"the chart has {'columns' if axis else 'rows'} 1 to {count}")
        return lines

    def _colouring(self, number: int) -> tuple[Colour, ...]:
        return tuple(map(colour_of, COLOURWAYS[number - 1].split())) if number else self.colours

    def _both_ways(self) -> list[tuple[Grid, NDArray[np.bool_]]]:
        return [(self.cells, ~self.doubtful), (self.cells.T, ~self.doubtful.T)]


def _runs(cells: Grid) -> NDArray[np.int_]:
    begins = np.ones(cells.shape, bool)
    begins[:, 1:] = cells[:, 1:] != cells[:, :-1]
    lengths = np.diff(np.flatnonzero(begins), append=begins.size)
    return np.where(cells == GROUND, 0, lengths.repeat(lengths).reshape(cells.shape))


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        size = f"{columns} columns by {rows} rows"
        raise ChartError(f"{size} is too large; the limit is {MAX_SIDE} a side", "too-large")


def colour_of(code: str) -> Colour:
    return tuple(bytes.fromhex(code[1:]))


def code_of(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
