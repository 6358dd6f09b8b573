"""Pages with words in any of our readers' scripts, as a PDF or as pictures.

fpdf2 and pdfium are imported on first use, since most commands need neither.
"""

import threading
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from core.photo import Pixels

Colour: TypeAlias = tuple[int, ...]
Offset: TypeAlias = tuple[float, float]
"""To the right, and down."""

FONTS = Path(__file__).with_name("fonts")
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
LEADING = 1.35  # from line to line, in the letters' size
_BASELINE = 1.02  # below the top of a line, likewise
_BOLDER = 0.02  # Thin strokes would not survive a small JPEG.
_PDFIUM = threading.Lock()  # It may not be called from two threads, even for two documents.


class Paper:
    """Filled from the top down. A point of the PDF is a pixel of a picture."""

    def __init__(self, width: float, height: float, margin: float) -> None:
        from fpdf import FPDF

        self.pdf = FPDF(unit="pt", format=(width, height))
        self.pdf.set_auto_page_break(False)
        self.pdf.c_margin = 0
        self.pdf.single_resources_object = True
        self.pdf.alias_nb_pages("")  # Else "{nb}" in a name would become the number of pages.
        self.left, self.right, self.bottom = margin, width - margin, height - margin
        self.y = margin
        self._filled: list[float] = []  # how far down each page before this one

    def new_page(self) -> None:
        self._filled += [self.y] if self.pdf.page else []
        self.pdf.add_page()
        self.y = self.left

    def width(self, text: str, size: float) -> float:
        widths = _widths("common")
        if widths.keys() >= set(text):
            return size * sum(map(widths.__getitem__, text))
        self._use_font(text, size)
        return self.pdf.get_string_width(text)

    def put(
        self, x: float, baseline: float, text: str, size: float, ink: Colour = BLACK, at: float = 0
    ) -> None:
        """One line, with its left end on `x`, or `at` 0.5 its middle, or `at` 1 its right end."""
        x -= at * self.width(text, size) if at else 0
        self.pdf.set_text_color(*ink)
        if self._use_font(text, size):
            # Only a cell is shaped. Its baseline lies 0.3 of the size under its middle.
            self.pdf.set_xy(x, baseline - 0.8 * size)
            self.pdf.cell(h=size, text=text)
        else:
            self.pdf.text(x, baseline, text)

    def column(
        self, x: float, top: float, lines: Sequence[str], size: float, step: float, ink: Colour
    ) -> None:
        """Lines in the common font, on baselines `step` apart, of which the first is below `top`.

        This and `rules` write PDF operators themselves (ISO 32000-1, 9.4.2 and 8.4.4). fpdf2 gives
        each line its coordinates, and those would be half of a large chart's bytes.
        """
        self.put(0, 0, "", size)  # It selects the font on this page.
        assert self.pdf.current_font
        shown = " T* ".join(map(self.pdf.current_font.encode_text, lines))
        colour = " ".join(f"{channel / 255:.2f}" for channel in ink)
        start = f"{x:.2f} {self.pdf.h - top:.2f} Td {step:.4f} TL T*"
        self.pdf._out(f"q {colour} rg BT {start} {shown} ET Q")

    def rules(self, x: float, y: float, line: Offset, step: Offset, count: int) -> None:
        """Parallel lines, of which the first starts at `x`, `y`."""
        each = f"0 0 m {line[0]:.2f} {line[1]:.2f} l S 1 0 0 1 {step[0]:.4f} {step[1]:.4f} cm "
        self.pdf._out(f"q 1 0 0 -1 {x:.2f} {self.pdf.h - y:.2f} cm {each * count}Q")

    def wrapped(
        self, text: str, size: float, width: float, most: int = 0, gap: str = " "
    ) -> list[str]:
        """Broken at spaces only. Words past `most` lines give way to an ellipsis."""
        lines: list[list[str]] = []
        space, room = self.width(gap, size), 0.0
        for word in filter(None, _kept(text, "?").split(" ")):
            wide = self.width(word, size)
            if wide > room or not lines:
                if most and len(lines) == most:
                    lines[-1][-1 if len(lines[-1]) > 1 else 1 :] = ["…"]
                    break
                lines.append([])
                room = width
            lines[-1].append(word)
            room -= wide + space
        return [gap.join(line) for line in lines]

    def text(
        self,
        text: str,
        size: float,
        ink: Colour = BLACK,
        *,
        span: tuple[float, float] | None = None,
        centred: bool = False,
        most: int = 0,
    ) -> None:
        """A paragraph between the margins, or in `span`. A word too long for it is set smaller."""
        left, right = span or (self.left, self.right)
        room = right - left - size / 8  # Some letters lean out of their width.
        for line in self.wrapped(text, size, room, most):
            fitting = size * min(1, room / max(1, self.width(line, size)))
            x = (left + right) / 2 if centred else left
            self.put(x, self.y + _BASELINE * size, line, fitting, ink, centred / 2)
            self.y += LEADING * size

    def pen(self, width: float, ink: Colour = BLACK, dash: float = 0) -> None:
        """For the lines and frames that follow."""
        self.pdf.set_line_width(width)
        self.pdf.set_draw_color(*ink)
        self.pdf.set_dash_pattern(dash, dash + width if dash else 0)

    def content(self) -> bytes:
        """The PDF. Nothing can be added afterwards."""
        from fpdf.fonts import SubsetMap

        content = bytes(self.pdf.output())
        # fpdf2 keeps these for good, and through them every document's fonts.
        SubsetMap.pick.cache_clear()
        SubsetMap.get_glyph.cache_clear()
        return content

    def pictures(self, colour: Colour = WHITE) -> Iterator[Pixels]:
        """Each page as far down as it is filled, on paper of that colour."""
        import pypdfium2

        self.pdf.set_compression(False)
        content = self.content()
        for number, filled in enumerate([*self._filled, self.y]):
            with _PDFIUM, pypdfium2.PdfDocument(content) as document:
                bitmap = document[number].render(
                    crop=(0, max(0, self.bottom - filled), 0, 0),
                    fill_color=(*colour, 255),
                    rev_byteorder=True,
                    no_smoothimage=True,
                )
                pixels = np.array(bitmap.to_numpy())
                bitmap.close()
            yield pixels

    def _use_font(self, text: str, size: float) -> bool:
        """True if it takes the whole font, which is slow to embed and needs shaping."""
        shaped = not _widths("common").keys() >= set(text)
        name = "whole" if shaped else "common"
        if name not in self.pdf.fonts:
            self.pdf.add_font(name, fname=FONTS / f"{name}.ttf")
            # Measuring the glyphs again would take a third of a small sheet's time.
            self.pdf.fonts[name].ttfont.recalcBBoxes = False  # type: ignore[union-attr]
        if (self.pdf.font_family, self.pdf.font_size_pt) != (name, size):
            self.pdf.set_font(name, size=size)
            self.pdf.set_text_shaping(shaped)
        return shaped


def letter(
    image: Image.Image,
    point: Offset,
    text: str,
    size: float,
    ink: Colour,
    *,
    at: Offset = (0.5, 0.5),
    width: float | None = None,
    plate: Colour | None = None,
) -> None:
    """Write one line on a picture, on a `plate` of that colour, and smaller if it is over `width`.

    Its middle lies on `point`; with `at` (0, 0) its top left, and with (1, 1) its bottom right.
    """
    mask, width, rim = lettering(text, size), width or image.width, round(size / 3) if plate else 0
    if mask.width + 2 * rim > width:
        mask = lettering(text, size * max(1, width - 2 * rim - 4) / mask.width)
    wide = mask.width + 2 * rim
    x, y = round(point[0] - at[0] * wide), round(point[1] - at[1] * mask.height)
    if plate:
        image.paste(plate, (x, y, x + wide, y + mask.height))
    image.paste(ink, (x + rim, y), mask)


@lru_cache(256)
def lettering(text: str, size: float) -> Image.Image:
    """One line as a mask, LEADING times `size` high. It is shared, so do not draw on it."""
    text, height = _kept(text, "?"), round(LEADING * size)
    if _widths("common").keys() >= set(text):  # The usual case is spared the PDF libraries.
        font = ImageFont.truetype(FONTS / "common.ttf", size)
        mask, start = (
            Image.new("L", (round(font.getlength(text)) + 4, height)),
            (2, _BASELINE * size),
        )
        ImageDraw.Draw(mask).text(start, text, 255, font, "ls", stroke_width=size * _BOLDER)
        return mask
    paper = Paper(round(2 * size * len(text)), height, 0)
    paper.new_page()
    paper.text(text, size, WHITE)
    width = round(paper.width(text, size)) + 2
    return Image.fromarray(next(paper.pictures(BLACK))[:, :width, 0])


def printable(text: str) -> str | None:
    """`text` without emoji and the like. None if it has letters that the font lacks."""
    kept = _kept(text, "\0")
    return None if "\0" in kept else " ".join(kept.split())


def _kept(text: str, lacking: str) -> str:
    """What the font has. A fancy letter becomes its plain one, and any other letter `lacking`."""
    if _widths("common").keys() >= set(text):
        return text
    known = _widths("whole")

    def kept(character: str) -> str:
        return character if character in known else lacking * character.isalnum()

    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    plain = "".join(c if c in known else unicodedata.normalize("NFKC", c) for c in spaced)
    return "".join(map(kept, plain))


@cache
def _widths(name: str) -> dict[str, float]:
    """A font's characters, with their widths at size 1."""
    from fontTools.ttLib import TTFont

    with TTFont(FONTS / f"{name}.ttf") as font:
        metrics, em = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
