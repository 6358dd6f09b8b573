"""A grid of threads with its colours, and what a weaver needs to know about it."""

import io
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.chart.format import Colour, Design
from core.chart.grid import ACCENT, GROUND, SYMBOLS, Grid
from core.chart.pattern.repeats import find_bands, find_mirror, find_repeat
from core.photo import Pixels

THREADS = tuple(n for n in range(len(SYMBOLS)) if n not in (GROUND, ACCENT))
"""The symbols of a chart's first to fourth thread."""
COLOURWAYS = (
    "#661226 #dcb455 #d5d5d6 #12946c #7db4e2 #efc52c",
    "#16131a #d5d5d6 #dcb455 #b5161f #e8578c #35aeb0",
    "#123f2a #dcb455 #f1eee8 #e23318 #b596d2 #7db4e2",
    "#161f48 #e6d2a0 #e8578c #35aeb0 #9cc94a #ea7f24",
    "#e9dfc4 #661226 #0e6268 #c39a28 #4e1d72 #16131a",
    "#b5161f #dcb455 #f1eee8 #16131a #ea7f24 #12946c",
)
"""Other colours to weave any pattern in, one for each of SYMBOLS."""
_EXACTLY, _NEARLY = 0.05, 0.22  # A repeat is still one with a few cells out of line.


@dataclass(frozen=True, eq=False)
class Pattern:
    cells: Grid
    doubtful: NDArray[np.bool_]
    colours: tuple[Colour, ...]
    """One for each of SYMBOLS."""
    aspect: float = 1.0
    """A cell's height over its width."""

    @classmethod
    def of_design(cls, design: Design) -> Self:
        """One repeat of the design's motif, in its first colourway."""
        band = design.motif_band
        cells = (design.field if band is None else design.bands[band])[0]
        way = design.colourways[0]
        colours = [way.ground[0], *way.threads, way.threads[0]][: len(SYMBOLS) - 1]
        colours.insert(ACCENT, way.accents[0])
        aspect = (design.aspect[0] * design.aspect[1]) ** 0.5
        return cls(cells, np.zeros(cells.shape, bool), tuple(colours), aspect)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        cells = np.array([[SYMBOLS.index(s) for s in row] for row in saved["rows"]], np.uint8)
        doubtful = np.zeros(cells.shape, bool)
        doubtful[tuple(np.array(saved["doubtful"], int).reshape(-1, 2).T)] = True
        codes = [saved["colours"].get(symbol, saved["colours"]["."]) for symbol in SYMBOLS]
        return cls(cells, doubtful, tuple(map(colour_of, codes)), saved["aspect"])

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "colours": {SYMBOLS[n]: _code(self.colours[n]) for n in (GROUND, *self.threads)},
            "aspect": round(self.aspect, 3),
            "doubtful": np.argwhere(self.doubtful).tolist(),
        }

    def to_toml(self) -> str:
        """In the chart format: a field, seen from near to far, in its own and other colours."""
        height, width = self.cells.shape
        ways = [list(map(_code, self.colours)), *map(str.split, COLOURWAYS)]
        named = [
            {f"{'thread' if n else 'ground'}-{number}-{n}": way[n] for n in (GROUND, *THREADS)}
            for number, way in enumerate(ways)
        ]
        aspect = min(max(self.aspect, 0.3), 3.4)
        across = min(max(width, height * aspect, 48), 300)
        lines = [
            'basis = "traced"\n\n[[designs]]\nfield = "traced"',
            f"threads = [{round(across * 0.8)}, {round(across * 3)}]",
            f"aspect = [{aspect / 1.15:.2f}, {aspect * 1.15:.2f}]",
            'palette = "traced"\n\n[grids.traced]\nrows = """',
            *self.rows,
            '"""\n\n[palettes.traced]\ncolourways = [',
            *(f'    "{" ".join(way)}",' for way in named),
            "]\n\n[colours]",
            *(f'{name} = "{code}"' for way in named for name, code in way.items()),
            "",
        ]
        return "\n".join(lines)

    def to_png(self) -> bytes:
        """One pixel a cell, with one palette entry for the ground and for each thread."""
        used, indices = np.unique(self.cells, return_inverse=True)
        image = Image.fromarray(indices.reshape(self.cells.shape).astype(np.uint8))
        image.putpalette([channel for n in used for channel in self.colours[n]])
        out = io.BytesIO()
        image.save(out, "PNG", bits=8)
        return out.getvalue()

    @property
    def rows(self) -> list[str]:
        return ["".join(row) for row in np.array(list(SYMBOLS))[self.cells]]

    @property
    def threads(self) -> list[int]:
        """The symbols in use, without the ground."""
        return [int(n) for n in np.unique(self.cells) if n != GROUND]

    @property
    def dyed(self) -> Pixels:
        return np.array(self.colours, np.uint8)[self.cells]

    def counts(self, row: int) -> list[tuple[int, int]]:
        """The row from left to right, as runs of (symbol, length)."""
        return [(symbol, len(list(run))) for symbol, run in groupby(self.cells[row].tolist())]

    @property
    def distinct_rows(self) -> int:
        """Each needs its own pattern stick or heddle. A plain row needs none."""
        return len({row.tobytes() for row in self.cells if row.any()})

    @property
    def longest_float(self) -> int:
        runs = (run for row in range(len(self.cells)) for run in self.counts(row))
        return max((length for symbol, length in runs if symbol != GROUND), default=0)

    @cached_property
    def repeat(self) -> tuple[int | None, int | None]:
        """After how many columns, and after how many rows, the pattern is seen to start again."""
        nearly = _NEARLY if self.doubtful.mean() > 0.003 else _EXACTLY
        across, down = (
            find_repeat(cells, sure, _EXACTLY)
            or find_repeat(np.minimum(cells, 1), sure, nearly)  # in colours that change
            for cells, sure in self._both_ways()
        )
        return across.at if across else None, down.at if down else None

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
    def bands(self) -> list[Self]:
        """Those that lie across, or else those that stand upright; none in an all-over pattern."""
        across = [self[rows, :] for rows in find_bands(self.cells)]
        upright = [self[:, columns] for columns in find_bands(self.cells.T)]
        return next((bands for bands in (across, upright) if len(bands) > 1), [])

    def one_repeat(self) -> Self:
        """The least doubtful one, cut on a mirror line or through the fewest floats."""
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
        return self[cuts[1], cuts[0]]

    def turned(self) -> Self:
        """A quarter, clockwise."""
        cells, doubtful = np.rot90(self.cells, -1), np.rot90(self.doubtful, -1)
        return replace(self, cells=cells, doubtful=doubtful, aspect=1 / self.aspect)

    def __getitem__(self, part: tuple[slice, slice]) -> Self:
        return replace(self, cells=self.cells[part], doubtful=self.doubtful[part])

    def _both_ways(self) -> list[tuple[Grid, NDArray[np.bool_]]]:
        return [(self.cells, ~self.doubtful), (self.cells.T, ~self.doubtful.T)]


def colour_of(code: str) -> Colour:
    return tuple(bytes.fromhex(code[1:]))


def _code(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
