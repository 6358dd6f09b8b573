"""Remake core/fonts: `python -m tests.fonts /usr/share/fonts/truetype/noto`.

The folder is that of Debian's fonts-noto-core 20201225. `common.ttf` has Latin-1 and the signs of
a pattern sheet. `whole.ttf` has Latin, Greek, Cyrillic and Arabic, with the tables that join Jawi.
"""

import math
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools import subset
from fontTools.merge import Merger
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from core.chart import sheet
from core.paper import FONTS

PUNCTUATION = "20-7e,a0-ac,ae-ff,2013,2014,2018,2019,201c,201d,2022,2026"
LETTERS = PUNCTUATION + ",100-24f,2b9-2bf,300-328,370-3ff,400-45f,1e00-1eff,2010-2027,20ac,2212"
ARABIC = "600-6ff,750-77f,200c"
EM = 1000


def cut(path, ranges, shaped):
    options = subset.Options(hinting=False, notdef_outline=True)
    options.drop_tables += ["MATH"] if shaped else ["GSUB", "GPOS", "GDEF"]
    font, cutter = TTFont(path, recalcTimestamp=False), subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(ranges))
    cutter.subset(font)
    return font


def box(left, bottom, right, top):
    """Clockwise, which fills. Reversed, it is a hole."""
    return [(left, bottom), (left, top), (right, top), (right, bottom)]


def circle(radius):
    turns = [n * math.tau / 16 for n in range(16)]
    return [(500 + radius * math.sin(turn), 500 + radius * math.cos(turn)) for turn in turns]


def scaled(contours, scale, right, up):
    return [[(x * scale + right, y * scale + up) for x, y in contour] for contour in contours]


def signs():
    """Each as its character, contours, width, and whether a question mark stands in it."""
    shapes = [
        [],
        [box(150, 150, 850, 850)],
        [circle(370), circle(220)[::-1]],
        [
            [(130, 240), (760, 870), (870, 760), (240, 130)],
            [(130, 760), (240, 870), (870, 240), (760, 130)],
        ],
        [[(500, 70), (70, 500), (500, 930), (930, 500)]],
        [[(100, 140), (500, 890), (900, 140)]],
    ]
    frame = [box(0, 0, EM, EM), box(55, 55, 945, 945)[::-1]]
    for symbol, shape in enumerate(shapes):
        yield sheet.CELLS[symbol], shape, EM, False
        yield sheet.DOUBTED[symbol], scaled(shape, 0.52, 20, 30), EM, True
        if symbol:
            framed = [*frame, *scaled(shape, 0.9, 50, 50)]
            yield sheet.COUNTED[symbol], scaled(framed, 0.9, 70, -90), 1020, False
    yield "\u2002", [], 800, False
    yield sheet.DOT, [box(330, 330, 670, 670)], EM, False
    yield sheet.RAILS, [box(-10, -60, 1010, 130), box(-10, 870, 1010, 1060)], EM, False
    head = [(560, 110), (560, 590), (900, 350)]
    yield "→", [box(80, 305, 580, 395), head], 980, False


def with_signs(font):
    for character, contours, width, asks in signs():
        pen, name = TTGlyphPen(None), f"uni{ord(character):04X}"
        for first, *others in contours:
            pen.moveTo(first)
            for point in others:
                pen.lineTo(point)
            pen.closePath()
        for right in (450, 490, 530) if asks else ():  # Three times over makes it bold.
            font.getGlyphSet()["question"].draw(TransformPen(pen, (1, 0, 0, 1.15, right, 90)))
        font["glyf"][name] = glyph = pen.glyph()
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = width, glyph.xMin
        for table in font["cmap"].tables:
            table.cmap[ord(character)] = name
    font.setGlyphOrder(font["glyf"].glyphOrder)
    return font


def main(noto):
    latin = noto / "NotoSans-Regular.ttf"
    with TemporaryDirectory() as folder:
        parts = [f"{folder}/latin.ttf", f"{folder}/arabic.ttf"]
        cut(latin, LETTERS, True).save(parts[0])
        cut(noto / "NotoSansArabic-Regular.ttf", ARABIC, True).save(parts[1])
        fonts = {"whole": Merger().merge(parts), "common": cut(latin, PUNCTUATION, False)}
        for name, font in fonts.items():
            for record in font["name"].names:
                if record.nameID in (1, 3, 4, 6):
                    record.string = f"SongketSans-{name}"
            with_signs(font).save(FONTS / f"{name}.ttf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
