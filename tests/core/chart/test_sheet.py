"""The pattern sheet, read back from its PDF as a weaver would read it."""

import io
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from PIL import Image

from core.chart import Chart, sheet
from core.chart.chart import MAX_SIDE
from core.chart.grid import repeated
from data import starter
from data.charts import words
from tests.closeups import ANCHOR
from tests.core.chart.test_working import COLOURS, chart, charts


def pages(content):
    with pypdfium2.PdfDocument(content) as document:
        assert {tuple(map(round, page.get_size())) for page in document} == {(595, 842)}
        return [page.get_textpage().get_text_range() for page in document]


def printed(made, **options):
    return "\n".join(pages(sheet.pdf(words.sheet("en", made, **options))))


def woven(text):
    """From the order of the sticks and their counts alone."""
    order, listed = text.split("counts that thread.") if "counts that" in text else (text, "")
    listed = re.sub(r"(?s)\n\d+\s+Pattern sheet.*?\n(?=stick)", "\n", listed)  # a page's heading
    sticks = {0: None}
    for number, counts in re.findall(r"stick (\d+)([^s]*)", listed):
        runs = re.findall(rf"(\d+)([{''.join(sheet.COUNTED)}]?)", counts)
        sticks[int(number)] = [sheet.COUNTED.index(sign) for n, sign in runs for _ in range(int(n))]
    rows = []
    entry = r"Row (\d+)(?:–(\d+))?: (?:plain|stick (\d+)(?: → (\d+))?)"
    for top, bottom, first, last in re.findall(entry, order):
        assert int(top) == len(rows) + 1
        count = int(bottom or top) - int(top) + 1
        used = np.linspace(int(first or 0), int(last or first or 0), count)
        rows += [sticks[number] for number in used.tolist()]
    width = int(re.search(r"(\d+) columns by", text)[1])
    return np.array([row or [0] * width for row in rows])


@settings(max_examples=40, deadline=None)
@given(charts())
def test_weaving_the_printed_sticks_gives_the_chart(made):
    for each in (made, made.unfolded(0).inserted(0, 1)):
        assert np.array_equal(woven(printed(each, float_limit=2)), each.cells)


def test_a_mirrored_motif_uses_its_sticks_forth_and_back():
    text = printed(chart("#...", ".#..", "..#.", "...#").unfolded(0).inserted(0, 7))
    assert re.findall(r"Row [^R\r\n]*[a-z)]", text) == [
        "Row 1–4: stick 1 → 4 (forth)",
        "Row 5–7: stick 3 → 1 (back)",
        "Row 8: plain",
    ]


def test_only_floats_above_her_limit_are_marked():
    made = chart("###.####oooo.....")
    assert "3▣ 1 4▣! 4◙! 5" in " ".join(printed(made, float_limit=3).split())
    assert sheet.RAILS * 8 in printed(made, float_limit=3)
    assert "None is over your limit of 4" in (within := printed(made, float_limit=4))
    assert not {"!", sheet.RAILS} & set(within + printed(made))


def test_a_float_goes_on_where_two_repeats_meet():
    text = " ".join(printed(chart("###..#...##"), float_limit=4).split())
    assert "3▣! 2 1▣ 3 2▣!" in text
    assert "Longest float: 5 cells. It lies where two repeats meet." in text
    # The edges of a chart that shows several repeats are no join.
    assert "None is over" in printed(chart(*["###..." * 6 + "###"] * 8), float_limit=4)


def test_a_large_chart_tiles_onto_pages_that_each_say_what_it_rests_on():
    made = Chart.plain(repeated(ANCHOR, 120, 160), COLOURS, basis="described")
    every = pages(sheet.pdf(words.sheet("en", made)))
    assert all("from a written description" in page for page in every)
    covered = np.zeros(made.cells.shape, int)
    for page in every:
        if tile := re.search(r"Row (\d+)–(\d+) · Column (\d+)–(\d+)", page):
            top, bottom, left, right = map(int, tile.groups())
            part = np.s_[top - 1 : bottom, left - 1 : right]
            covered[part] += 1
            assert page.count("■") == made.cells[part].sum() + 1  # and one in the key
    assert (covered == 1).all()
    assert np.array_equal(woven("\n".join(every)), made.cells)
    assert len(pages(sheet.pdf(words.sheet("en", Chart.plain(ANCHOR, COLOURS))))) == 1


def test_the_largest_chart_makes_a_small_pdf_with_no_bitmap():
    keker = starter.chart("keker")
    largest = Chart.plain(repeated(keker.cells, MAX_SIDE, MAX_SIDE), keker.colours)
    content = sheet.pdf(words.sheet("id", largest))
    assert len(content) <= 200_000
    assert b"/Subtype /Image" not in content


def test_a_preface_and_several_charts_share_a_pdf_and_words_stay_whole():
    sheets = [words.sheet("id", chart("#."), name) for name in ("Désa – {nb}", "Bintang-" * 20)]
    every = pages(sheet.pdf(*sheets, preface=("Rencana", ["Benang lungsi " * 30, ""] * 20)))
    assert [page.count("Rencana") for page in every] == [1, 1, 0, 0]
    assert "".join(every).count("lungsi") == 600
    assert "Désa – {nb}" in every[2]
    assert "Bintang-" * 19 in every[3]


@pytest.mark.parametrize("shape", [(1, 1), (1, MAX_SIDE), (MAX_SIDE, 1), (150, 150)])
@pytest.mark.parametrize("aspect", [0.05, 20])
def test_any_shape_gives_a_picture_that_telegram_takes(shape, aspect):
    made = words.sheet("ms", Chart.plain(repeated(ANCHOR[5:], *shape), COLOURS, aspect))
    width, height = Image.open(io.BytesIO(sheet.picture(made))).size
    assert width / 20 < height <= 2 * width


def test_a_detail_frames_the_same_cell_in_the_chart_and_in_the_photo():
    made = replace(Chart.plain(np.zeros((40, 40), np.uint8), COLOURS), aspect=0.5)
    photo = np.full((50, 100, 3), (0, 0, 255), np.uint8)
    jpeg = sheet.detail(made, np.s_[10:20, 20:30], np.s_[12:13, 25:26], photo)
    pixels = np.asarray(Image.open(io.BytesIO(jpeg)), int)
    blue = np.argwhere(pixels[..., 2] - pixels[..., 1] > 200)
    red = np.argwhere(pixels[..., 0] - pixels[..., 1] > 120)
    (top, left), (height, width) = blue.min(0), np.ptp(blue, axis=0)
    above, below = red[red[:, 0] < top].mean(0), red[red[:, 0] >= top].mean(0)
    assert (below - (top, left)) / (height, width) == pytest.approx((0.25, 0.55), abs=0.02)
    assert above[1] == pytest.approx(below[1], abs=2)
    assert width / height == pytest.approx(2, abs=0.1)


def test_threads_may_draw_at_once():
    made = words.sheet("id", Chart.plain(ANCHOR, COLOURS), "چڠکيه")
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(sheet.picture, [made] * 8))) == 1
