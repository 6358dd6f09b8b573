"""From pixels to cells."""

import json

import cv2
import numpy as np
import pytest

from core import cloth, photo
from core.chart import tracing
from core.errors import TracingError
from data import starter
from tests.closeups import (
    ANCHOR,
    GOLD,
    MAROON,
    SILVER,
    TEAL,
    close_up,
    drawn,
    plain_photo,
    share_right,
)
from tests.fieldwork import snapshot

FIELD = np.tile(ANCHOR, (6, 5))
NOISE = (np.random.default_rng(3).random((36, 36)) < 0.4).astype(np.uint8)


def trace(jpeg):
    return tracing.trace(photo.decode(jpeg, tracing.SIDE))


@pytest.mark.parametrize(
    "camera",
    [
        {"pitch": 5},
        {"pitch": 18, "blur": 1.8},
        {"degrees": 40, "shown": 0.6},
        {"degrees": 100, "tilt": 0.07, "wobble": 4, "shown": 0.65},
        {"ground": (MAROON, TEAL, (107, 112, 40))},
        {"ground": ((233, 223, 196),), "threads": (MAROON,)},
    ],
    ids=str,
)
def test_every_thread_and_the_repeat_are_found(camera):
    pattern = trace(plain_photo(FIELD, **camera)).pattern
    assert share_right(pattern.cells, FIELD) > 0.995
    assert sorted(pattern.repeat) == [13, 16]
    assert pattern.cells.size > 900


def test_rows_run_as_the_photo_shows_them():
    cells = trace(plain_photo(NOISE, degrees=-8, shown=0.85)).pattern.cells
    misses = cv2.matchTemplate(np.float32(NOISE), np.float32(cells), cv2.TM_SQDIFF)
    assert misses.min() < 0.01 * cells.size


def test_stored_places_find_any_cells_in_the_photo_at_another_size():
    jpeg = plain_photo(FIELD, pitch=14, degrees=20, tilt=0.05, wobble=4, shown=0.7)
    traced = trace(jpeg)
    places = json.loads(json.dumps(traced.places))
    for part in np.s_[:9, :12], np.s_[20:31, 15:24], np.s_[-8:999, -10:999]:
        cells = traced.pattern.cells[part]
        seen = tracing.spot(photo.decode(jpeg, 500), places, *part)
        green = photo.resize(seen, *cells.shape[::-1])[..., 1]
        assert np.array_equal(green > green.max() / 2, cells > 0)


def test_a_cloth_on_a_table_is_cut_out():
    cells = trace(plain_photo(FIELD, shown=1.4, degrees=12, table=(190, 180, 160))).pattern.cells
    assert share_right(cells, FIELD) > 0.995
    assert 0.85 * FIELD.size < cells.size <= FIELD.size


def test_four_thread_colours_are_told_apart():
    coloured = FIELD * (1 + np.arange(FIELD.shape[1]) // 16 % 4).astype(np.uint8)
    threads = (GOLD, SILVER, (18, 148, 108), (35, 121, 198))
    pattern = trace(plain_photo(coloured, threads=threads, shown=0.9)).pattern
    assert set("".join(pattern.rows)) == set(".#ox+")
    assert share_right(pattern.cells, coloured) > 0.995


def test_a_repeat_holds_both_colours_of_small_figures_that_take_turns():
    pair = np.tile(ANCHOR, 2)
    pair[1:4] *= np.repeat(np.uint8([2, 3]), 16)
    cells = np.tile(pair, (4, 4))
    pattern = trace(plain_photo(cells, threads=(GOLD, (200, 40, 40), (30, 160, 90)))).pattern
    assert pattern.repeat[0] == 32


def test_a_wide_gap_that_no_repeat_confirms_is_asked_about():
    cells = np.vstack([FIELD[:39], np.zeros((22, FIELD.shape[1]), np.uint8), FIELD[:39]])
    pattern = trace(plain_photo(cells)).pattern
    [row] = np.flatnonzero(pattern.doubtful.all(1))
    assert not pattern.cells[row].any() and pattern.doubtful.mean() < 0.03


@pytest.mark.parametrize("seed", [11, 44, 126, 171])
def test_figures_beyond_plain_ground_are_not_counted_a_cell_out(seed):
    made = close_up(seed)
    assert share_right(trace(made.jpeg).pattern.cells, made.cells) > 0.98


@pytest.mark.parametrize("fault", [0, 1], ids=["worn", "glint"])
def test_the_repeats_mend_a_patch_and_mark_it(fault):
    faulty = FIELD.copy()
    faulty[35:39, 37:43] = fault
    traced = trace(plain_photo(faulty))
    assert share_right(traced.pattern.cells, FIELD) == 1
    assert traced.mended == traced.pattern.doubtful.sum() == (faulty != FIELD).sum()
    assert 0.97 < traced.agreement < 1


def test_one_different_figure_among_repeats_is_kept():
    truth = FIELD.copy()
    truth[27:39, 34:47] = NOISE[:12, :13]
    assert share_right(trace(plain_photo(truth)).pattern.cells, truth) == 1


def test_no_symmetry_is_forced():
    lopsided = ANCHOR.copy()
    lopsided[1:3, 1:4] = drawn("###", "#..")
    truth = np.tile(lopsided, (5, 5))
    pattern = trace(plain_photo(truth)).pattern
    assert share_right(pattern.cells, truth) == 1
    assert pattern.mirrors == ([], [])
    assert trace(plain_photo(NOISE)).pattern.repeat == (None, None)


def _from_afar(motif):
    return photo.encode(cloth.illustrate(starter.chart(motif), 0, 200))


@pytest.mark.parametrize(
    "make",
    [
        lambda: _from_afar("keker"),
        lambda: _from_afar("pucuk-rebung"),
        lambda: plain_photo(FIELD, pitch=5, blur=4),
        lambda: plain_photo(FIELD * 0),
        lambda: snapshot(3),
        lambda: photo.encode(np.zeros((16, 16, 3), np.uint8)),
        lambda: photo.encode(np.full((20, 3000, 3), 200, np.uint8)),
        lambda: photo.encode(np.random.default_rng(0).integers(0, 256, (500, 500, 3), np.uint8)),
    ],
    ids=["far", "far bands", "blurred", "plain", "blots", "tiny", "sliver", "noise"],
)
def test_no_chart_is_invented(make):
    with pytest.raises(TracingError, match="single threads do not show"):
        trace(make())
