"""The pattern sheet: A4 pages that print in black and white, or pictures for a phone.

A row of cells is a line of text, in signs that our font has. So even a large grid is small as a
PDF and sharp on any printer. Threads differ by shape, so that colour is never needed.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.chart.chart import SIGNS, Box, Chart, Colour
from core.chart.grid import GROUND, MAIN
from core.paper import BLACK, LEADING, WHITE, Paper
from core.photo import Pixels, encode, resize

# The font's signs for each of SYMBOLS: in a cell, in a doubted cell, and after a count. There
# they are framed, or the ring would read as a nought.
CELLS, DOUBTED, COUNTED = "\u2003" + SIGNS[1:], "⍰◧◐⧆⬖◭", ("", *"▣◙⊠◈◬")
DOT, RAILS = "▪", "═"  # the main thread where its colour shows; a float that is too long

_RED, _GREY = (220, 0, 60), (150, 150, 150)
_DARK = 100  # On a colour whose channels average less, a sign is white.
_HEAVY = 10  # cells from one heavy line to the next
_SMALLEST_SIGN = 8  # pixels. Smaller cells show only their colours.
_DIGIT, _MIDDLE = 0.55, 0.36  # A digit's width and half its height, in the letters' size.
_MANY_CELLS = 300 * 300  # With more, the usual cells and lettering would take over 50 pages.
_GAP = "\u2002"  # between two counts: wider than a space, so that 1 and 2 are not read as 12
_QUALITY = 70


@dataclass(frozen=True)
class _Medium:
    width: float
    height: float
    margin: float
    lettering: float
    cell: tuple[float, float]
    """The least and most for a cell's shorter side."""
    line: float
    in_colour: bool = False
    shapes: tuple[float, float] = (0.3, 3.4)
    """The flattest and tallest cells. In more extreme ones a sign could not be told."""
    numbered: tuple[int, ...] = (1, 5, 10, 20, 50, 100, 200, 500, 5000)
    """Every so many rows and columns get a number: the first of these for which there is room."""


_A4 = _Medium(595.28, 841.89, 34, 10, (6.5, 14), 0.3)  # cells of 2.3 to 5 mm
_A4_DENSE = _Medium(595.28, 841.89, 26, 7, (5.5, 14), 0.25, shapes=(1, 1), numbered=(10,))
_PHONE = _Medium(960, 1920, 20, 27, (0, 48), 1, in_colour=True)
_DETAIL = _Medium(600, 1400, 10, 26, (0, 48), 1, in_colour=True, shapes=(0.45, 2.2))


@dataclass(frozen=True)
class Sheet:
    """A chart with all its text, in the reader's language."""

    chart: Chart = field(repr=False)
    title: str
    basis: str
    """What the chart rests on. Every page of a chart that was not traced says it."""
    facts: Sequence[str]
    threads: Mapping[int, str]
    """By symbol."""
    words: Mapping[str, str]
    """One for each of WORDS."""
    float_limit: int | None = None


WORDS = (
    *("doubtful", "mirror", "too-long", "counts", "counts-elsewhere"),
    *("order", "columns", "rows", "stick", "forth", "back", "plain"),
)


@dataclass(frozen=True)
class Sticks:
    """The pattern sticks (lidi). Rows that are alike share one, and a plain row needs none."""

    counts: list[list[tuple[int, int]]]
    """For each stick, its row from left to right as runs of (symbol, length)."""
    order: list[int]
    """For each row from the top, its stick from 1, or 0."""


def sticks(chart: Chart) -> Sticks:
    order = chart.stick_order
    return Sticks([chart.counts(order.index(n + 1)) for n in range(max(order))], order)


def pdf(*sheets: Sheet, preface: tuple[str, Sequence[str]] | None = None) -> bytes:
    """A `preface` is a title and paragraphs, on pages of their own. An empty one is a gap."""
    pages = _Pages(_A4_DENSE if max(s.chart.cells.size for s in sheets) > _MANY_CELLS else _A4)
    pages.pdf.set_title(preface[0] if preface else sheets[0].title)
    if preface:
        pages.begin(preface[0])
        for paragraph in preface[1]:
            pages.say(paragraph)
    for sheet in sheets:
        pages.grids(sheet)
        pages.sticks(sheet)
    return pages.content()


def picture(sheet: Sheet) -> bytes:
    """A JPEG of the whole grid, with the sticks if they fit under it."""
    pages = _Pages(_PHONE)
    pages.grids(sheet)
    if pages.has_room_for_sticks(sheet):
        pages.sticks(sheet)
    else:
        pages.say(sheet.words["counts-elsewhere"])
    return encode(next(pages.pictures()), _QUALITY)


def stick_pictures(sheet: Sheet) -> Iterator[bytes]:
    """JPEGs of the sticks, as many as that takes."""
    pages = _Pages(_PHONE)
    pages.begin(sheet.title, sheet.basis)
    pages.sticks(sheet)
    for pixels in pages.pictures():
        yield encode(pixels, _QUALITY)


def detail(chart: Chart, window: Box, marked: Box, photo: Pixels | None = None) -> bytes:
    """A JPEG of some cells as the sheet numbers them, with `marked` framed in red.

    `photo` shows exactly the window's cells, and is put under them with the same frame.
    """
    pages = _Pages(_DETAIL)
    pages.new_page()
    rows, columns = (
        range(size)[part] for size, part in zip(chart.cells.shape, window, strict=True)
    )
    wide, tall = pages.cell_size(chart, len(rows), len(columns), pages.grid_width)
    tops = [pages.grid(chart, rows, columns, wide, tall)]
    if photo is not None:
        size = round(wide * len(columns)), round(tall * len(rows))
        pages.pdf.image(Image.fromarray(resize(photo, *size)), pages.grid_left, pages.y, *size)
        tops.append(pages.y)
        pages.y += size[1]
    down, across = (range(size)[part] for size, part in zip(chart.cells.shape, marked, strict=True))
    for top, (width, ink) in product(tops, ((8, WHITE), (4, _RED))):
        pages.pen(width, ink)
        x, y = (across.start - columns.start) * wide, (down.start - rows.start) * tall
        pages.pdf.rect(pages.grid_left + x, top + y, len(across) * wide, len(down) * tall)
    return encode(next(pages.pictures()), quality=55)


class _Pages(Paper):
    def __init__(self, medium: _Medium) -> None:
        super().__init__(medium.width, medium.height, medium.margin)
        self.medium, self.size = medium, medium.lettering
        self.mark = _RED if medium.in_colour else BLACK
        # Row numbers stand to the left of the grid, and the rows' sticks to its right.
        self.grid_left = self.left + round(1.8 * self.size)
        self.grid_width = self.right - self.grid_left - round(1.8 * self.size)
        self._heading = ("", "")

    def begin(self, title: str, basis: str = "", always: bool = True) -> None:
        """A page with a heading. Those that follow repeat the title, and the basis if `always`."""
        self._heading = title, basis if always else ""
        self.new_page()
        if not self.medium.in_colour:
            self.put(self.right, self.bottom + self.size, str(self.pdf.page), self.size, at=1)
        self.text(title, 1.5 * self.size, most=3)
        self.text(basis, self.size)

    def make_room(self, height: float) -> None:
        if self.y + height > self.bottom:
            self.begin(*self._heading)
            self.y += self.size / 2

    def say(self, paragraph: str) -> None:
        for line in self.wrapped(paragraph, self.size, self.right - self.left) or [""]:
            self.make_room(LEADING * self.size)
            self.text(line, self.size)
        self.y += 0 if paragraph else self.size

    def grids(self, sheet: Sheet) -> None:
        """The whole grid. On paper it continues over as many pages as it needs."""
        chart, (rows, columns) = sheet.chart, sheet.chart.cells.shape
        self.begin(sheet.title, sheet.basis, always=chart.basis != "traced")
        for fact in sheet.facts:
            self.say(fact)
        # The key, the numbers above the grid and one sentence below it take the rest.
        room = self.bottom - self.y - (12 if self.medium.in_colour else 8) * self.size
        wide, tall = self.cell_size(chart, rows, columns, room)
        signs = self._has_signs(wide, tall)
        tiles = list(product(_split(rows, room / tall), _split(columns, self.grid_width / wide)))
        for number, (down, across) in enumerate(tiles):
            if number:
                self.begin(*self._heading)
            if len(tiles) > 1:
                said = sheet.words["rows"], _span(down), sheet.words["columns"], _span(across)
                self.say("{} {} · {} {}".format(*said))
            self._key(sheet, signs)
            top = self.grid(chart, down, across, wide, tall, sheet.float_limit)
            if signs:
                self._mirrors(chart, down, across, top, wide, tall)
            if across.stop == columns and tall >= self.size / 2:
                x = self.grid_left + len(across) * wide + self.size / 3
                size = min(0.75 * self.size, tall)
                self.put(x, top - size / 2, sheet.words["stick"], 0.7 * self.size)
                used = [str(stick or "–") for stick in chart.stick_order[down.start : down.stop]]
                self.column(x, top - tall / 2 + _MIDDLE * size, used, size, tall, BLACK)

    def cell_size(self, chart: Chart, rows: int, columns: int, room: float) -> tuple[float, float]:
        """Width and height, in the cloth's own shape, as large as fits."""
        shape = float(np.clip(chart.aspect, *self.medium.shapes))
        fitting = min(self.grid_width / columns, room / rows / shape)
        wide = float(np.clip(fitting, *np.divide(self.medium.cell, min(1, shape))))
        if self.medium.in_colour and min(wide, wide * shape) >= _SMALLEST_SIGN:
            return int(wide), int(wide * shape)  # Whole pixels keep the lines sharp.
        return wide, wide * shape

    def grid(
        self,
        chart: Chart,
        rows: range,
        columns: range,
        wide: float,
        tall: float,
        float_limit: int | None = None,
    ) -> float:
        """Those cells with their lines and numbers. Returns the grid's top."""
        left, top = self.grid_left, round(self.y + 1.2 * self.size)
        right, bottom = left + len(columns) * wide, top + len(rows) * tall
        part = chart[rows.start : rows.stop, columns.start : columns.stop]
        signs = self._has_signs(wide, tall)
        self._cells(part, left, top, wide, tall, signs)
        thin = self.medium.line
        for step, width, ink in ((1, thin, _GREY), (_HEAVY, 3 * thin, BLACK)) if signs else ():
            self.pen(width, ink if self.medium.in_colour else BLACK)
            x, y = -columns.start % step, -rows.start % step
            count = len(columns[x::step]), len(rows[y::step])
            self.rules(left + x * wide, top, (0, bottom - top), (step * wide, 0), count[0])
            self.rules(left, top + y * tall, (right - left, 0), (0, step * tall), count[1])
        self.pen(3 * thin)
        self.pdf.rect(left, top, right - left, bottom - top)
        if float_limit and signs:
            long = chart.floats[rows.start : rows.stop, columns.start : columns.stop] > float_limit
            self._signs(np.where(long, RAILS, CELLS[GROUND]), left, top, wide, tall, self.mark)
        size = 0.75 * self.size
        for place, number in self._numbered(
            columns, wide / size / _DIGIT / (len(str(columns.stop)) + 1)
        ):
            self.put(left + (place + 0.5) * wide, top - size / 2, number, size, at=0.5)
        for place, number in self._numbered(rows, tall / size / _DIGIT / 2):
            self.put(
                left - size / 3, top + (place + 0.5) * tall + _MIDDLE * size, number, size, at=1
            )
        self.y = bottom + self.size / 2
        return top

    def _has_signs(self, wide: float, tall: float) -> bool:
        return not self.medium.in_colour or min(wide, tall) >= _SMALLEST_SIGN

    def _numbered(self, lines: range, numbers_a_cell: float) -> Iterator[tuple[int, str]]:
        """The places and numbers of as many lines as there is room to number."""
        every = next(n for n in self.medium.numbered if n * numbers_a_cell >= 1)
        for place, line in enumerate(lines):
            first = not place and (every - (line + 1) % every) * numbers_a_cell >= 1
            if first or (line + 1) % every == 0:
                yield place, str(line + 1)

    def sticks(self, sheet: Sheet) -> None:
        """The order in which they are used, and then each one's counts."""
        entries, size = list(_order(sheet)), self.size
        step = max(self.width(entry, size) for entry in entries) + 2 * size
        abreast = max(1, int((self.right - self.left + 2 * size) // step))
        self.make_room(6 * size)
        self.say(sheet.words["order"])
        for first in range(0, len(entries), abreast):
            self.make_room(LEADING * size)
            for place, entry in enumerate(entries[first : first + abreast]):
                self.put(self.left + place * step, self.y + size, entry, size)
            self.y += LEADING * size
        if not sheet.chart.distinct_rows:
            return
        self.y += size / 2
        self.make_room(6 * size)
        self.say(sheet.words["counts"])
        for number, lines in enumerate(self._counts(sheet), 1):
            self.make_room((len(lines) + 0.3) * LEADING * size)
            self.y += 0.3 * size
            self.pen(self.medium.line)
            self.pdf.line(self.left, self.y, self.right, self.y)
            self.put(self.left, self.y + 1.2 * size, f"{sheet.words['stick']} {number}", size)
            step = LEADING * size
            self.column(self.left + 5 * size, self.y + 1.2 * size - step, lines, size, step, BLACK)
            self.y += len(lines) * step

    def has_room_for_sticks(self, sheet: Sheet) -> bool:
        lines = (self.bottom - self.y) / (LEADING * self.size) - 8  # The two headings take those.
        if sheet.chart.distinct_rows > lines:
            return False
        counted = sum(len(each) + 0.3 for each in self._counts(sheet))
        return counted + len(list(_order(sheet))) < lines

    def _counts(self, sheet: Sheet) -> Iterator[list[str]]:
        """Each stick's lines."""
        limit, room = sheet.float_limit or math.inf, self.right - self.left - 5 * self.size
        listed = sticks(sheet.chart)
        for number, runs in enumerate(listed.counts, 1):
            ends = np.cumsum([length for _, length in runs]) - 1
            too_long = (sheet.chart.floats[listed.order.index(number), ends] > limit).tolist()
            counts = (
                f"{length}{COUNTED[symbol]}{'!' * marked}"
                for (symbol, length), marked in zip(runs, too_long, strict=True)
            )
            yield self.wrapped(" ".join(counts), self.size, room, gap=_GAP)

    def _key(self, sheet: Sheet, signs: bool) -> None:
        """What each sign and line means. Without `signs`, a picture has only colours."""
        chart, words, size = sheet.chart, sheet.words, self.size
        entries = [(name, n) for n, name in sheet.threads.items() if n in (GROUND, *chart.threads)]
        if signs and chart.doubtful.any():
            entries.append((words["doubtful"], GROUND))
        if signs and sheet.float_limit and chart.floats.max() > sheet.float_limit:
            entries.append((words["too-long"], GROUND))
        if signs and any(chart.mirrors):
            entries.append((words["mirror"], GROUND))
        x, self.y = self.left, self.y + size / 2
        for label, symbol in entries:
            width = 1.4 * size + self.width(label, size)
            if x + width > self.right:
                x, self.y = self.left, self.y + 1.5 * size
            if label == words["mirror"]:
                self._dashed(x, self.y + size / 2, x + size, self.y + size / 2)
            else:
                doubted = np.full((1, 1), label == words["doubtful"])
                sample = Chart(np.full((1, 1), symbol, np.uint8), doubted, chart.colours)
                self._cells(sample, x, self.y, size, size, signs)
                self.pen(self.medium.line)
                self.pdf.rect(x, self.y, size, size)
            if label == words["too-long"]:
                self.put(x, self.y + size, RAILS, size, self.mark)
            self.put(x + 1.4 * size, self.y + 0.85 * size, label, size)
            x += width + size
        self.y += 1.4 * size

    def _cells(
        self, chart: Chart, x: float, y: float, wide: float, tall: float, signs: bool
    ) -> None:
        """Where there are signs, the ground is left white."""
        rows, columns = chart.cells.shape
        marks, dark = list(CELLS), np.zeros((rows, columns), bool)
        if self.medium.in_colour:
            colours = np.array(chart.colours, np.uint8)
            if signs:
                colours[GROUND], marks[MAIN] = WHITE, DOT
            image = Image.fromarray(chart.cells)
            image.putpalette(colours.tobytes())
            self.pdf.image(image, x, y, columns * wide, rows * tall)
            dark = (colours.mean(1) < _DARK)[chart.cells]
        if signs:
            shown = np.array([marks, list(DOUBTED)])[chart.doubtful.astype(int), chart.cells]
            self._signs(np.where(dark, CELLS[GROUND], shown), x, y, wide, tall, BLACK)
            self._signs(np.where(dark, shown, CELLS[GROUND]), x, y, wide, tall, WHITE)

    def _signs(
        self, signs: NDArray[np.str_], x: float, y: float, wide: float, tall: float, ink: Colour
    ) -> None:
        """Each sign is a square that stands on the baseline. It is stretched to fill its cell."""
        lines = ["".join(line).rstrip(CELLS[GROUND]) for line in signs.tolist()]
        if any(lines):
            self.pdf.set_stretching(100 * wide / tall)
            self.column(x, y, lines, tall, tall, ink)
            self.pdf.set_stretching(100)

    def _mirrors(
        self, chart: Chart, rows: range, columns: range, top: float, wide: float, tall: float
    ) -> None:
        """They stand out a little, since black cells hide them."""
        left, out, (upright, lying) = self.grid_left, self.size / 4, chart.mirrors
        right, bottom = left + len(columns) * wide, top + len(rows) * tall
        for x in (left + (line + 0.5 - columns.start) * wide for line in upright):
            if left <= x <= right:
                self._dashed(x, bottom + out, x, top - out)
        for y in (top + (line + 0.5 - rows.start) * tall for line in lying):
            if top <= y <= bottom:
                self._dashed(left - out, y, right + out, y)

    def _dashed(self, *ends: float) -> None:
        self.pen(3 * self.medium.line, self.mark, self.size / 3)
        self.pdf.line(*ends)


def _order(sheet: Sheet) -> Iterator[str]:
    """The rows in stretches over which the sticks go forth one by one, go back, or stay."""
    order, words, start = sheet.chart.stick_order, sheet.words, 0
    while start < len(order):
        first, stop = order[start], start + 1
        step = order[stop] - first if first and stop < len(order) else 0
        while stop < len(order) and abs(step) <= 1 and order[stop] - order[stop - 1] == step:
            if first and not order[stop]:  # Plain rows come after stick 1, but are no stick 0.
                break
            stop += 1
        used = f"{words['stick']} {first}" if first else words["plain"]
        if (last := order[stop - 1]) != first:
            used += f" → {last} ({words['forth' if last > first else 'back']})"
        yield f"{words['rows']} {_span(range(start, stop))}: {used}"
        start = stop


def _span(lines: range) -> str:
    return f"{lines.start + 1}–{lines.stop}" if len(lines) > 1 else str(lines.stop)


def _split(count: int, most: float) -> list[range]:
    """Pieces of about one size, which begin at the heavy lines."""
    if count <= round(most, 3):
        return [range(count)]
    pieces = math.ceil(count / max(_HEAVY, most // _HEAVY * _HEAVY))
    size = math.ceil(count / pieces / _HEAVY) * _HEAVY
    return [range(start, min(start + size, count)) for start in range(0, count, size)]
