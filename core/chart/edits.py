"""A weaver's changes to a chart, as plain data that can be stored, undone and played again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Literal, Self, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from core.chart import Chart, tracing
from core.chart.chart import Box
from core.chart.tracing.mesh import Mesh
from core.photo import Pixels

Kind: TypeAlias = Literal[
    "paint",  # `number` is the thread
    "confirm",  # that doubtful cells are right
    "crop",
    "band",  # a crop to the band with that `number`, from 1
    "repeat",  # a crop to one repeat
    "insert",  # a copy of the area's first line; here and in the next three, `number` is the axis
    "delete",
    "flip",
    "unfold",
    "turn",
    "colours",  # `number` is the colouring
]
MARGIN, MOST_SHOWN = 4, 30  # cells: round an area that is shown, and along a side in all

_AXES = {
    **dict.fromkeys(("baris", "row", "rows", "b", "r"), 0),
    **dict.fromkeys(("kolom", "lajur", "kolum", "column", "columns", "col", "k", "l", "c"), 1),
}
_LINES = re.compile(
    rf"(?:({'|'.join(_AXES)})[\s.:]*)?(?:ke[ -]?)?(\d{{1,4}})(?!\d)"
    r"(?:\s*(?:[-–—]|s/?d|sampai|hingga|to)\s*(\d{1,4})(?!\d))?(?:[\s,;.]|dan|and)*"
)


@dataclass(frozen=True)
class Area:
    """Rows and columns count from 0, and each pair stops before its second number."""

    rows: tuple[int, int] = (0, 0)
    columns: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, chart: Chart, box: Box) -> Self:
        rows, columns = (part.indices(n) for part, n in zip(box, chart.cells.shape, strict=True))
        return cls(rows[:2], columns[:2])

    @classmethod
    def read(cls, chart: Chart, words: str) -> Self | None:
        """As the sheet numbers them: "baris 5 kolom 12", "5 12", "row 5" or "1-16, 3-24"."""
        words = words.strip().lower()
        lines: dict[int, tuple[int, int]] = {}
        while found := _LINES.match(words):
            axis = _AXES[found[1]] if found[1] else int(0 in lines)
            first, last = sorted((int(found[2]), int(found[3] or found[2])))
            words = words[found.end() :]
            # A number alone could be a row or a column.
            if axis in lines or not (found[1] or lines or words):
                return None
            lines[axis] = first - 1, last
        height, width = chart.cells.shape
        area = cls(lines.get(0, (0, height)), lines.get(1, (0, width)))
        return area if lines and not words and area.lies_in(chart) else None

    @property
    def box(self) -> Box:
        return slice(*self.rows), slice(*self.columns)

    def lies_in(self, chart: Chart) -> bool:
        sides = zip((self.rows, self.columns), chart.cells.shape, strict=True)
        return all(0 <= start < stop <= size for (start, stop), size in sides)

    def whole_lines(self, chart: Chart) -> int | None:
        """0 if it is whole rows, 1 if it is whole columns, and None if it is neither."""
        height, width = chart.cells.shape
        return 0 if self.columns == (0, width) else 1 if self.rows == (0, height) else None

    def moved(self, down: int, across: int) -> Self:
        (top, bottom), (left, right) = self.rows, self.columns
        return type(self)((top + down, bottom + down), (left + across, right + across))

    def first_line(self, axis: int) -> Self:
        start = self.box[axis].start
        return replace(self, **{"columns" if axis else "rows": (start, start + 1)})

    def window(self, chart: Chart) -> Self:
        """What to show of it: its top left, with the cells round that."""
        rows, columns = (
            slice(start := max(first - MARGIN, 0), min(stop + MARGIN, start + MOST_SHOWN))
            for first, stop in (self.rows, self.columns)
        )
        return self.of(chart, (rows, columns))


@dataclass(frozen=True)
class Edit:
    """It holds rows and columns, never a way to find them, so it means the same in each release."""

    kind: Kind
    area: Area = Area()
    number: int = 0

    def applied(self, chart: Chart) -> Chart:
        """Raises ChartError if no cell would be left, or too many."""
        box, axis = self.area.box, self.number
        match self.kind:
            case "paint":
                return self._counts_kept(chart, chart.with_cells(*box, self.number))
            case "confirm":
                return self._counts_kept(chart, chart.without_doubt(*box))
            case "crop" | "band" | "repeat":
                return chart[box]
            case "insert":
                return chart.inserted(axis, box[axis].start, copy=box[axis].start)
            case "delete":
                return chart.deleted(axis, box[axis])
            case "flip":
                return chart.flipped(axis)
            case "unfold":
                return chart.unfolded(axis)
            case "turn":
                return chart.turned()
            case "colours":
                return chart.recoloured(self.number)

    def _counts_kept(self, before: Chart, after: Chart) -> Chart:
        """To settle some cells of a doubtful line says nothing of how many such lines there are."""
        settled = before.doubtful & ~after.doubtful
        rows, columns = (_miscounted(before, axis) & ~settled.all(1 - axis) for axis in (0, 1))
        return replace(after, doubtful=after.doubtful | rows[:, None] | columns)


def edited(start: Chart, edits: Sequence[Edit]) -> Chart:
    return reduce(lambda chart, edit: edit.applied(chart), edits, start)


def questions(chart: Chart) -> list[Area]:
    """What to ask her about: each run of like lines whose count is in doubt, and then the first
    cell of each patch of doubtful cells."""
    found, lines = [], [_miscounted(chart, axis) for axis in (0, 1)]
    for axis, cells in enumerate((chart.cells, chart.cells.T)):
        runs = np.cumsum([0, *(cells[1:] != cells[:-1]).any(1)])
        for run in np.unique(runs[lines[axis]]):
            first, *_, last = np.flatnonzero(runs == run).repeat(2).tolist()
            like, every = slice(first, last + 1), slice(None)
            found.append(Area.of(chart, (every, like) if axis else (like, every)))
    loose = chart.doubtful & ~lines[0][:, None] & ~lines[1]
    patches, firsts = np.unique(cv2.connectedComponents(loose.astype(np.uint8))[1], True)
    cells_ = (divmod(first, loose.shape[1]) for first in sorted(firsts[patches > 0].tolist()))
    return found + [Area((row, row + 1), (column, column + 1)) for row, column in cells_]


def _miscounted(chart: Chart, axis: int) -> NDArray[np.bool_]:
    """A line that is all in doubt marks a doubtful count, unless most of the chart is in doubt."""
    lines = np.asarray(chart.doubtful.all(1 - axis))
    return lines if lines.mean() < 0.5 else np.zeros_like(lines)


def in_photo(
    pixels: Pixels, places: tracing.Places, start: Chart, edits: Sequence[Edit], area: Area
) -> Pixels:
    """An area of the edited chart, as the photo that `start` was traced from shows it.

    The edits are played on a chart whose cells hold their own numbers. That tells where each cell
    came from, and the photo is then turned, flipped and stretched as the cells were.
    """
    numbers: NDArray[Any] = np.arange(start.cells.size).reshape(start.cells.shape)
    moved = edited(replace(start, cells=numbers), [edit for edit in edits if edit.kind != "paint"])
    sources = np.dstack(np.divmod(moved.cells[area.box], start.cells.shape[1])[::-1])  # x, y
    first = (sources.min((0, 1)) - 1).clip(0)
    stop = np.minimum(sources.max((0, 1)) + 2, start.cells.shape[::-1])
    flat = tracing.spot(pixels, places, slice(first[1], stop[1]), slice(first[0], stop[0]))
    cell = np.array(flat.shape[1::-1]) / (stop - first)
    centres = ((sources - first + 0.5) * cell - 0.5).astype(np.float32)
    side = int(cell.max())
    return Mesh(flat, centres).sample(side, side)
