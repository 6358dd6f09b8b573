"""A picture of a cloth with words under it, that still reads when it is forwarded alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageOps

from core.paper import Paper
from core.photo import Pixels

WIDTH = 720  # Twice a cheap phone's 360 px, so no lettering is under 22.
MARGIN = 28
INNER = WIDTH - 2 * MARGIN
SWATCH = 112
PAPER, INK, FAINT, GOLD = (250, 245, 233), (46, 30, 24), (108, 90, 76), (140, 98, 24)
_MOST_HEIGHT = 560  # of the cloth's picture
_ENDLESS = 9000  # The page is cut off under its last line.
_GAP, _FRAME = 18, 10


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


def draw(label: Label) -> Image.Image:
    """Entries with no meaning stand two to a row."""
    paper = Paper(WIDTH, _ENDLESS, MARGIN)
    paper.new_page()
    paper.text(label.title, 42, INK, centred=True, most=2)
    paper.text(label.subtitle, 28, GOLD, centred=True, most=2)
    cloth = ImageOps.contain(
        Image.fromarray(label.cloth), (INNER, _MOST_HEIGHT), Image.Resampling.LANCZOS
    )
    top = round(paper.y) + _GAP
    paper.pdf.image(cloth, (WIDTH - cloth.width) // 2, top, *cloth.size)
    paper.y = top + cloth.height
    across = 1 if any(entry.meaning for entry in label.entries) or len(label.entries) < 2 else 2
    width = (INNER - _GAP * (across - 1)) // across
    for first in range(0, len(label.entries), across):
        top, row = round(paper.y) + _GAP, enumerate(label.entries[first : first + across])
        paper.y = max(
            _entry(paper, each, MARGIN + n * (width + _GAP), top, width) for n, each in row
        )
    _rule(paper)
    paper.text(label.footnote, 22, FAINT, centred=True, most=6)
    paper.pen(2, GOLD)
    paper.pdf.rect(_FRAME, _FRAME, WIDTH - 2 * _FRAME, round(paper.y) + MARGIN - 2 * _FRAME)
    return Image.fromarray(next(paper.pictures(PAPER)))


def _entry(paper: Paper, entry: Entry, left: int, top: int, width: int) -> float:
    """Returns its bottom."""
    centred, paper.y = entry.swatch is None, top
    span = (left if centred else left + SWATCH + _GAP, left + width)
    if entry.swatch is not None:
        paper.pdf.image(Image.fromarray(entry.swatch), left, top, SWATCH, SWATCH)
    paper.text(entry.above, 22, GOLD, span=span, centred=centred, most=2)
    paper.text(entry.name, 30, INK, span=span, centred=centred, most=3)
    paper.text(entry.meaning, 24, INK, span=span, centred=centred, most=7)
    return paper.y if centred else max(paper.y, top + SWATCH)


def _rule(paper: Paper) -> None:
    y, middle = round(paper.y) + 3 * _GAP // 2, WIDTH // 2
    paper.pen(1, GOLD)
    for side in (-1, 1):
        paper.pdf.line(middle + side * 44, y, middle + side * 220, y)
    paper.put(middle, y + 7, "◆  ◆  ◆", 14, GOLD, at=0.5)
    paper.y = y + _GAP
