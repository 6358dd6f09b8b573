"""A picture of a cloth with words under it, that still reads when it is forwarded alone."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from core.chart import Colour
from core.photo import Pixels

WIDTH = 720  # Twice a cheap phone's 360 px, so no lettering is under 22.
MARGIN = 28
INNER = WIDTH - 2 * MARGIN
SWATCH = 112
PAPER, INK, FAINT, GOLD = (250, 245, 233), (46, 30, 24), (108, 90, 76), (150, 108, 32)
_MOST_HEIGHT = 560  # of the cloth's picture
_GAP = 18


@dataclass(frozen=True)
class Entry:
    name: str
    above: str = ""  # its place on the cloth, or its region
    meaning: str = ""
    swatch: Pixels | None = None  # SWATCH pixels square


@dataclass(frozen=True)
class Label:
    title: str
    subtitle: str
    cloth: Pixels
    entries: Sequence[Entry]
    footnote: str


@dataclass(frozen=True)
class _Style:
    face: str
    size: int
    colour: Colour
    most_lines: int


_TITLE = _Style("Semibold", 46, INK, 2)
_SUBTITLE = _Style("It", 30, GOLD, 2)
_ABOVE = _Style("It", 24, GOLD, 1)
_NAME = _Style("Semibold", 31, INK, 2)
_MEANING = _Style("Regular", 27, INK, 6)
_FOOTNOTE = _Style("Regular", 22, FAINT, 5)


def draw(label: Label) -> Image.Image:
    """Entries with no meaning stand two to a row."""
    cloth = ImageOps.contain(
        Image.fromarray(label.cloth), (INNER, _MOST_HEIGHT), Image.Resampling.LANCZOS
    )
    across = 1 if any(entry.meaning for entry in label.entries) or len(label.entries) < 2 else 2
    width = (INNER - _GAP * (across - 1)) // across
    entries = [_entry(entry, width) for entry in label.entries]
    rows = [_beside(entries[at : at + across], INNER) for at in range(0, len(entries), across)]
    heading = _stacked(
        [_text(label.title, _TITLE, INNER, True), _text(label.subtitle, _SUBTITLE, INNER, True)], 0
    )
    footnote = _text(label.footnote, _FOOTNOTE, INNER, True)
    page = _stacked([heading, cloth, *rows, _rule(), footnote], _GAP)
    page = ImageOps.expand(page, MARGIN, PAPER)
    ImageDraw.Draw(page).rectangle((9, 9, page.width - 10, page.height - 10), None, GOLD, 2)
    return page


def printable(text: str) -> str | None:
    """`text` without emoji and the like. None if it has letters that the font lacks."""
    kept = []
    for character in unicodedata.normalize("NFKC", " ".join(text.split())):
        if character.isprintable() and _has_glyph(character):
            kept.append(character)
        elif character.isalnum():
            return None
    return " ".join("".join(kept).split())


def _has_glyph(character: str) -> bool:
    faces = (_font(style.face, style.size) for style in (_SUBTITLE, _NAME))
    return all(bytes(font.getmask(character)) != bytes(font.getmask("\uffff")) for font in faces)


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    file = files("font_source_serif_pro") / "files" / f"SourceSerifPro-{face}.ttf"
    return ImageFont.truetype(BytesIO(file.read_bytes()), size)


def _entry(entry: Entry, width: int) -> Image.Image:
    room = width if entry.swatch is None else width - SWATCH - _GAP
    words = ((entry.above, _ABOVE), (entry.name, _NAME), (entry.meaning, _MEANING))
    centred = entry.swatch is None
    text = _stacked([_text(said, style, room, centred) for said, style in words], 0)
    return text if entry.swatch is None else _beside([Image.fromarray(entry.swatch), text], width)


def _text(words: str, style: _Style, width: int, centred: bool) -> Image.Image:
    font, leading = _font(style.face, style.size), round(1.24 * style.size)
    lines = _wrapped(words, font, width, style.most_lines)
    image = Image.new("RGB", (width, leading * len(lines)), PAPER)
    pen = ImageDraw.Draw(image)
    for number, line in enumerate(lines):
        spot = (width / 2 if centred else 0, number * leading + 0.92 * style.size)
        pen.text(spot, line, style.colour, font, "ms" if centred else "ls")
    return image


def _wrapped(words: str, font: ImageFont.FreeTypeFont, width: int, most: int) -> list[str]:
    """A word longer than a line is broken. What does not fit ends in an ellipsis."""
    lines: list[str] = []
    for word in words.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        while word and len(lines) <= most:
            fits = min(len(word), width // 4)
            while fits > 1 and font.getlength(word[:fits]) > width:
                fits -= 1
            lines.append(word[:fits])
            word = word[fits:]
        if len(lines) > most:
            last = lines[most - 1]
            while font.getlength(f"{last}…") > width:
                last = last[:-1]
            return [*lines[: most - 1], f"{last.rstrip()}…"]
    return lines


def _rule() -> Image.Image:
    image = Image.new("RGB", (INNER, 13), PAPER)
    pen, middle = ImageDraw.Draw(image), INNER // 2
    for side in (-1, 1):
        pen.line((middle + side * 44, 6, middle + side * 220, 6), GOLD)
    for x in (middle - 22, middle, middle + 22):
        pen.regular_polygon((x, 6, 6), 4, 45, GOLD)
    return image


def _stacked(images: Sequence[Image.Image], gap: int) -> Image.Image:
    tops = np.cumsum([0, *(image.height + gap for image in images)]).tolist()
    page = Image.new("RGB", (max(image.width for image in images), tops[-1] - gap), PAPER)
    for image, top in zip(images, tops, strict=False):
        page.paste(image, ((page.width - image.width) // 2, top))
    return page


def _beside(images: Sequence[Image.Image], width: int) -> Image.Image:
    row, left = Image.new("RGB", (width, max(image.height for image in images)), PAPER), 0
    for image in images:
        row.paste(image, (left, 0))
        left += image.width + _GAP
    return row
