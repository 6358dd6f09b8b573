import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chart import Chart
from core.chart.edits import Area, Edit, edited, in_photo, questions

COLOURS = tuple((40 * n, 255 - 40 * n, 90) for n in range(6))
CHART = Chart.plain(np.random.default_rng(0).integers(0, 4, (12, 20), np.uint8), COLOURS)


@pytest.mark.parametrize(
    ("words", "rows", "columns"),
    [
        ("baris 5 kolom 12", (4, 5), (11, 12)),
        ("Kolom 12, Baris 5.", (4, 5), (11, 12)),
        ("baris ke-5 dan lajur ke 12", (4, 5), (11, 12)),
        ("b5 k12", (4, 5), (11, 12)),
        ("5 12", (4, 5), (11, 12)),
        ("5,12", (4, 5), (11, 12)),
        ("row 5", (4, 5), (0, 20)),
        ("columns 7 to 3", (0, 12), (2, 7)),
        ("baris 1 sampai 8 kolom 3–10", (0, 8), (2, 10)),
    ],
)
def test_a_place_is_read_as_people_type_it(words, rows, columns):
    assert Area.read(CHART, words) == Area(rows, columns)


@pytest.mark.parametrize(
    "words",
    ["", "5", "3-7", "baris 0", "baris 13", "5 21", "baris 2 baris 3", "1 2 3", "5 12 emas", "512"],
)
def test_what_is_unclear_or_outside_is_no_place(words):
    assert Area.read(CHART, words) is None


def test_a_count_is_asked_once_and_outlasts_the_answers_that_cross_it():
    cells, doubtful = np.eye(20, dtype=np.uint8), np.zeros((20, 20), bool)
    cells[4:9] = 0
    doubtful[6], doubtful[:, 15], doubtful[10:12, 1:3] = True, True, True
    chart = Chart(cells, doubtful, COLOURS)
    gap, column, patch = questions(chart)
    assert (gap, patch) == (Area((4, 9), (0, 20)), Area((10, 11), (1, 2)))
    assert questions(edited(chart, [Edit("confirm", gap)])) == [column, patch]
    assert questions(edited(chart, [Edit("confirm", Area((0, 14), (0, 18)))])) == [gap, column]


@given(st.integers(0, 2**32), st.sampled_from([0.05, 0.6, 1.0]), st.integers(1, 12))
def test_agreeing_each_time_ends_the_questions(seed, share, height):
    rng = np.random.default_rng(seed)
    doubtful = (rng.random((height, 20)) < share) | (rng.random((height, 1)) < 0.2)
    chart = Chart(CHART.cells[:height], doubtful | (rng.random(20) < 0.2), COLOURS)
    for _ in range(chart.cells.size):
        if asked := questions(chart):
            chart = Edit("confirm", asked[0]).applied(chart)
    assert not chart.doubtful.any()


MOVES = [
    *(Edit(kind, number=axis) for kind in ("flip", "unfold") for axis in (0, 1)),
    *(Edit(kind, Area((2, 3), (1, 2)), axis) for kind in ("insert", "delete") for axis in (0, 1)),
    Edit("turn"),
]


@given(st.lists(st.sampled_from(MOVES), max_size=4))
def test_the_spot_of_the_photo_follows_the_cells_through_any_edits(moves):
    pixels = CHART.dyed.repeat(20, 0).repeat(20, 1)
    x, y = np.meshgrid([250, 9750], [417, 9583])  # the centres of the corner cells
    places = {"rows": [0, 11], "columns": [0, 19], "x": [*x.flat], "y": [*y.flat]}
    edits = [Edit("crop", Area((1, 11), (3, 19))), *moves]
    area = Area((0, 5), (1, 6))
    shown = in_photo(pixels, places, CHART, edits, area)
    side = len(shown) // 5
    centres = shown[side // 2 :: side, side // 2 :: side].astype(int)
    assert np.abs(centres - edited(CHART, edits).dyed[area.box]).max() < 20
