"""A pattern's facts, files and sheet."""

import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, PdfParser

from core.chart import parse_chart
from core.chart.pattern import Pattern, preview, sheet
from core.chart.pattern.pattern import COLOURWAYS, THREADS, colour_of
from tests.closeups import ANCHOR, drawn

WORDS = sheet.Words("Pola", ["A fact."], dict.fromkeys(range(6), "thread"), "?", "|", "Rows", "PDF")
GRIDS = arrays(
    np.uint8, st.tuples(*[st.integers(1, 12)] * 2), elements=st.sampled_from([0, *THREADS])
)


def pattern(cells):
    return Pattern(cells, np.zeros(cells.shape, bool), tuple(map(colour_of, COLOURWAYS[0].split())))


def test_what_a_weaver_is_told():
    small = pattern(drawn("..###o", "......", "..###o", "#....."))
    assert small.counts(0) == [(0, 2), (1, 3), (2, 1)]
    assert (small.distinct_rows, small.longest_float) == (2, 3)
    field = pattern(np.tile(ANCHOR, (3, 3))[:, 3:])
    assert field.repeat == (16, 13)
    assert field.mirrors == ([5, 13, 21, 29, 37], [])
    assert [len(band.cells) for band in field.bands] == [12] * 3
    assert field.one_repeat().cells.sum() == ANCHOR.sum()


def test_a_small_figure_in_every_other_repeat_doubles_the_repeat():
    other = ANCHOR.copy()
    other[1:3, 1:3] = 1
    assert pattern(np.tile(np.hstack([ANCHOR, other]), (2, 3))).repeat == (32, 13)


@given(GRIDS)
def test_every_format_gives_the_cells_back(cells):
    made = pattern(cells)
    assert np.array_equal(Pattern.from_json(made.to_json()).dyed, made.dyed)
    assert np.array_equal(Pattern.of_design(parse_chart(made.to_toml()).designs[0]).dyed, made.dyed)
    assert np.array_equal(Image.open(io.BytesIO(made.to_png())).convert("RGB"), made.dyed)
    assert made.one_repeat().cells.size
    assert preview.woven(made, 64).size


def test_a_large_chart_continues_over_a4_pages(monkeypatch):
    drawn_cells, rows_counted = np.zeros((120, 160), int), []
    grid, counts = sheet._Page.grid, sheet._Page.counts

    def note_grid(page, made, rows, columns, cell):
        drawn_cells[np.ix_(rows, columns)] += 1
        grid(page, made, rows, columns, cell)
        assert page.y <= page.bottom

    def note_counts(page, made, row):
        if fitted := counts(page, made, row):
            rows_counted.append(row)
        return fitted

    monkeypatch.setattr(sheet._Page, "grid", note_grid)
    monkeypatch.setattr(sheet._Page, "counts", note_counts)
    large = PdfParser.PdfParser(buf=sheet.pdf(pattern(np.tile(ANCHOR, (10, 10))[:120]), WORDS))
    assert (drawn_cells == 1).all()
    assert rows_counted == list(range(120))
    assert len(large.pages) > 6
    assert [round(n) for n in large.read_indirect(large.pages[-1])[b"MediaBox"]] == [0, 0, 595, 842]
    assert len(PdfParser.PdfParser(buf=sheet.pdf(pattern(ANCHOR), WORDS)).pages) == 1
