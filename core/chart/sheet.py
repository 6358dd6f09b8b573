"""The pattern sheet: one picture for a phone, or A4 pages that print in black and white."""

import io
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from core.chart.chart import Chart, Colour
from core.chart.grid import ACCENT, FOURTH, GROUND, MAIN, SECOND, SYMBOLS, THIRD
from core.photo import encode

DPI = 200
_INK, _PAPER = (0, 0, 0), (255, 255, 255)
_DOUBT = len(SYMBOLS)  # in a legend, after the threads
_MIRROR = _DOUBT + 1


@dataclass(frozen=True)
class Sheet:
    """All the text of a sheet, in the reader's language."""

    chart: Chart = field(repr=False)
    title: str
    basis: str
    facts: Sequence[str]
    threads: Mapping[int, str]
    """By symbol."""
    doubtful: str
    mirror: str
    counts: str
    """How to read the rows that are written as counts."""
    counts_elsewhere: str
    """On a phone picture that has no room for them."""


@dataclass(frozen=True)
class Sticks:
    """The pattern sticks (lidi). Rows that are alike share one, and a plain row needs none."""

    counts: list[list[tuple[int, int]]]
    """For each stick, its row from left to right as runs of (symbol, length)."""
    order: list[int]
    """For each row from the top, its stick from 1, or 0."""


def sticks(chart: Chart) -> Sticks:
    numbers, counts, order = {bytes(chart.cells.shape[1]): 0}, [], []
    for index, row in enumerate(chart.cells):
        if row.tobytes() not in numbers:
            numbers[row.tobytes()] = len(numbers)
            counts.append(chart.counts(index))
        order.append(numbers[row.tobytes()])
    return Sticks(counts, order)


@dataclass(frozen=True)
class _Paper:
    width: int
    height: int
    margin: int
    lettering: int
    in_colour: bool


_A4 = _Paper(1654, 2339, 100, 27, in_colour=False)
_PHONE = _Paper(1280, 2560, 30, 36, in_colour=True)
_PRINTED_CELL = (19, 48)  # 2.4 to 6 mm


def picture(words: Sheet) -> bytes:
    """A JPEG of the whole grid, with the counts if they fit under it."""
    page, pattern = _Page(_PHONE), words.chart
    page.head(pattern, words)
    rows, columns = pattern.cells.shape
    room = page.bottom - page.y - 5 * _PHONE.lettering
    cell = max(1, min(64, page.grid_width // columns, room // rows))
    page.grid(pattern, range(rows), range(columns), cell)
    without_counts, y = page.image.copy(), page.y
    page.text(words.counts)
    if not all(page.counts(pattern, row) for row in range(rows)):
        page.image, page.y = without_counts, y
        page.text(words.counts_elsewhere)
    return page.jpeg()


def stick_pictures(words: Sheet) -> Iterator[bytes]:
    """JPEGs of the rows written as counts, as many as that takes."""
    return (page.jpeg() for page in _counted(words.chart, words, _Page(_PHONE)))


def pdf(*sheets: Sheet) -> bytes:
    out = io.BytesIO()
    for number, page in enumerate((p for s in sheets for p in _printed(s.chart, s)), 1):
        foot = (_A4.width // 2, _A4.height - _A4.margin * 2 // 3)
        page.pen.text(foot, str(number), _INK, _font(_A4.lettering), "mm")
        plain = page.image.convert("1", dither=Image.Dither.NONE)
        plain.save(out, "PDF", resolution=DPI, append=number > 1, title=sheets[0].title)
    return out.getvalue()


def _printed(pattern: Chart, words: Sheet) -> Iterator["_Page"]:
    """The grid over as many pages as it needs, each with its own legend, and then the counts."""
    page = _Page(_A4)
    page.head(pattern, words)
    rows, columns = pattern.cells.shape
    room = page.bottom - page.y - 3 * _A4.lettering
    cell = int(np.clip(min(page.grid_width // columns, room // rows), *_PRINTED_CELL))
    downs, acrosses = _split(rows, room // cell), _split(columns, page.grid_width // cell)
    for number, (down, across) in enumerate((d, a) for d in downs for a in acrosses):
        if number:
            yield page
            page = _Page(_A4)
            page.head(pattern, words)
        page.grid(pattern, down, across, cell)
    if page.y > page.bottom - 10 * _A4.lettering:
        yield page
        page = _Page(_A4)
    yield from _counted(pattern, words, page)


def _counted(pattern: Chart, words: Sheet, page: "_Page") -> Iterator["_Page"]:
    page.text(words.counts)
    for row in range(len(pattern.cells)):
        if not page.counts(pattern, row):
            yield page
            page = _Page(page.paper)
            page.text(words.counts)
            page.counts(pattern, row)
    yield page


def _split(count: int, most: int) -> list[range]:
    """Pieces of about one size, which begin at the heavy lines."""
    if count <= most:
        return [range(count)]
    size = math.ceil(count / math.ceil(count / (most // 10 * 10)) / 10) * 10
    return [range(*ends) for ends in pairwise(chain(range(0, count, size), [count]))]


class _Page:
    """Filled from the top down."""

    def __init__(self, paper: _Paper) -> None:
        self.paper = paper
        self.image = Image.new("RGB", (paper.width, paper.height), _PAPER)
        self.y, self.bottom = paper.margin, paper.height - paper.margin
        self.right = paper.width - paper.margin
        self.grid_left = paper.margin + 2 * paper.lettering
        self.grid_width = self.right - self.grid_left - paper.lettering // 2

    @property
    def pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image)

    def jpeg(self) -> bytes:
        """Of the part that is filled."""
        return encode(np.asarray(self.image)[: self.y + self.paper.margin], quality=70)

    def text(self, text: str, scale: float = 1) -> None:
        font, x = _font(round(self.paper.lettering * scale)), float(self.paper.margin)
        for word in text.split():
            if x + font.getlength(word) > self.right:
                x, self.y = self.paper.margin, self.y + round(font.size * 1.3)
            self.pen.text((x, self.y), word, _INK, font)
            x += font.getlength(word + " ")
        self.y += round(font.size * 1.4)

    def head(self, pattern: Chart, words: Sheet) -> None:
        self.text(words.title, 1.5)
        for fact in (words.basis, *words.facts):
            self.text(fact)
        legend = {symbol: words.threads[symbol] for symbol in (GROUND, *pattern.threads)}
        legend |= {_DOUBT: words.doubtful} if pattern.doubtful.any() else {}
        legend |= {_MIRROR: words.mirror} if any(pattern.mirrors) else {}
        size, x = self.paper.lettering, self.paper.margin
        self.y += size // 3
        for symbol, label in legend.items():
            width = round(2.6 * size + _font(size).getlength(label))
            if x + width - size > self.right:
                x, self.y = self.paper.margin, self.y + size * 3 // 2
            if symbol == _MIRROR:
                self._dashed((x, self.y + size // 2), (x + size, self.y + size // 2))
            else:
                sign = self._sign(pattern, symbol % _DOUBT, size, doubtful=symbol == _DOUBT)
                self.image.paste(sign, (x, self.y))
                self.pen.rectangle((x, self.y, x + size, self.y + size), outline=_INK)
            self.pen.text((x + 1.4 * size, self.y + size / 2), label, _INK, _font(size), "lm")
            x += width
        self.y += 2 * size

    def grid(self, pattern: Chart, rows: range, columns: range, cell: int) -> None:
        left, top = self.grid_left, self.y + self.paper.lettering * 3 // 2
        right, bottom = left + len(columns) * cell, top + len(rows) * cell
        part = np.ix_(rows, columns)
        signs = [
            [np.asarray(self._sign(pattern, symbol, cell, doubtful)) for doubtful in (False, True)]
            for symbol in range(len(SYMBOLS))
        ]
        tiles = np.array(signs)[pattern.cells[part], pattern.doubtful[part].astype(int)]
        picture = tiles.swapaxes(1, 2).reshape(bottom - top, right - left, 3)
        self.image.paste(Image.fromarray(picture), (left, top))

        pen, font = self.pen, _font(self.paper.lettering * 4 // 5)
        thin = (170, 170, 170) if self.paper.in_colour else _INK
        for axis, numbers in enumerate((columns, rows)):

            def ends(at: float, beyond: float = 0, axis: int = axis) -> list[tuple[float, float]]:
                x, y = left + at * cell, top + at * cell
                upright: list[tuple[float, float]] = [(x, top - beyond), (x, bottom + beyond)]
                return [(left - beyond, y), (right + beyond, y)] if axis else upright

            every = next(n for n in (1, 5, 10, 20, 50, 500) if n * cell >= font.size * (2 - axis))
            for at in range(len(numbers) + 1):
                number = numbers.start + at
                if number % 10 == 0 or at == len(numbers):
                    pen.line(ends(at), _INK, 3 if cell > 8 else 1)
                elif cell > 4:
                    pen.line(ends(at), thin)
                if at and (number % every == 0 or (at == 1 and every > 2)):
                    place = ends(at - 0.5, font.size // 2)[0]
                    pen.text(place, str(number), _INK, font, "rm" if axis else "ms")
            for line in pattern.mirrors[axis]:
                if numbers.start <= line + 0.5 <= numbers.stop:
                    self._dashed(*ends(line + 0.5 - numbers.start, font.size // 3))
        self.y = bottom + self.paper.lettering

    def counts(self, pattern: Chart, row: int) -> bool:
        """Write one row, unless the page has no room left for all of it."""
        size = self.paper.lettering * 9 // 10
        step, places = size * 3 // 2, []
        x, y = self.grid_left + size // 2, self.y
        for symbol, length in pattern.counts(row):
            figure = _figure(str(length), size)
            width = figure.width + (symbol != GROUND) * size * 3 // 4
            if x + width > self.right:
                x, y = self.grid_left + size // 2, y + step
            places.append((x, y, figure, symbol))
            x += width + size * 2 // 3
        if y + step > self.bottom:
            return False
        self.pen.line([(self.paper.margin, self.y), (self.right, self.y)], _INK)
        self.pen.text((self.grid_left, self.y + step / 2), f"{row + 1}:", _INK, _font(size), "rm")
        for x, top, figure, symbol in places:
            self.image.paste(_INK, (x, top + size // 6), figure)
            if symbol != GROUND:
                sign = self._sign(pattern, symbol, size * 3 // 4)
                corner = x + figure.width, top + size * 2 // 5
                self.image.paste(sign, corner)
                # Without a frame, the ring would read as a nought.
                self.pen.rectangle([*corner, *(c + sign.width for c in corner)], None, _INK, 2)
        self.y = y + step
        return True

    def _sign(self, pattern: Chart, symbol: int, size: int, doubtful: bool = False) -> Image.Image:
        coloured = self.paper.in_colour and symbol != GROUND
        return _sign(symbol, size, pattern.colours[symbol] if coloured else None, doubtful)

    def _dashed(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        """On white, so that it shows across black cells too."""
        pen, colour = self.pen, (220, 0, 60) if self.paper.in_colour else _INK
        pen.line([start, end], _PAPER, 5)
        stops = np.linspace(start, end, 2 * math.ceil(math.dist(start, end) / 22)).tolist()
        for first, second in zip(stops[::2], stops[1::2], strict=True):
            pen.line([*first, *second], colour, 3)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


@cache
def _figure(text: str, size: int) -> Image.Image:
    mask = Image.new("L", (math.ceil(_font(size).getlength(text)) + 2, size * 5 // 4))
    ImageDraw.Draw(mask).text((0, 0), text, 255, _font(size))
    return mask


@lru_cache(256)
def _sign(symbol: int, size: int, colour: Colour | None, doubtful: bool) -> Image.Image:
    """One cell. Threads differ by shape, so that colour is never needed."""
    side = 96
    image = Image.new("RGB", (side, side), colour or _PAPER)
    pen = ImageDraw.Draw(image)
    ink = _PAPER if colour and sum(colour) < 240 else _INK
    near, far = (26, 72) if colour else (14, 86)
    if symbol == MAIN:
        pen.rectangle((near, near, far, far), ink)
    elif symbol == SECOND:
        pen.ellipse((14, 14, 84, 84), outline=ink, width=14)
    elif symbol == THIRD:
        pen.line((16, 16, 82, 82), ink, 16)
        pen.line((16, 82, 82, 16), ink, 16)
    elif symbol == ACCENT:
        pen.polygon((49, 8, 90, 49, 49, 90, 8, 49), ink)
    elif symbol == FOURTH:
        pen.polygon((49, 12, 88, 84, 10, 84), ink)
    if doubtful:
        pen.rectangle((50, 0, side, 60), _PAPER)
        pen.text((72, 32), "?", _INK, _font(72), "mm", stroke_width=3)
    return image.resize((size, size), Image.Resampling.BOX)
