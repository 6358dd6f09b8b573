import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import photo, sheet

NOISE = np.random.default_rng(0).integers(0, 256, (640, 640, 3), np.uint8)


def decoded(jpeg):
    return photo.decode(jpeg, 4000)


@given(st.integers(1, 40))
def test_rows_are_full_and_the_first_pictures_largest(count):
    rows = sheet.row_lengths(count)
    assert sum(rows) == count
    assert rows == sorted(rows)
    assert max(rows) <= 3


def test_even_noise_fits_the_budget_at_a_phones_width():
    jpeg = sheet.contact_sheet([sheet.Tile(NOISE, n, "Ilustrasi") for n in range(1, 11)])
    assert len(jpeg) <= sheet.SHEET_BYTES
    assert decoded(jpeg).shape[1] >= 360


def test_pictures_are_laid_out_in_reading_order():
    tiles = [sheet.Tile(np.full((50, 50, 3), 20 * n, np.uint8), n) for n in range(1, 11)]
    pixels = decoded(sheet.contact_sheet(tiles))
    rows = {135: (180, 540), 410: (180, 540), 640: (120, 360, 600), 830: (120, 360, 600)}
    greys = [pixels[y, x, 0] for y, across in rows.items() for x in across]
    assert [round(grey / 20) for grey in greys] == list(range(1, 11))


def test_the_number_and_the_tag_are_drawn_in_opposite_corners():
    grey = np.full((400, 400, 3), 128, np.uint8)
    bare, one, two, tagged = (
        decoded(sheet.single(sheet.Tile(grey, *marks), 400, 50_000)).astype(int)
        for marks in [(), (1,), (2,), (1, "Ilustrasi")]
    )
    assert np.ptp(bare) < 3
    assert abs(one - two)[:100, :100].max() > 100
    assert abs(one - tagged)[300:, 200:].max() > 100
    assert abs(one - tagged)[:280].max() < 3
    assert abs(tagged - bare)[[*range(30), *range(-30, 0)]].max() < 3  # What a mosaic crops.


@pytest.mark.parametrize("shape", [(16, 640), (640, 16), (16, 16)])
def test_a_long_strip_gets_a_shape_that_telegram_takes(shape):
    height, width, _ = decoded(
        sheet.single(sheet.Tile(NOISE[: shape[0], : shape[1]], 1), 448, 55_000)
    ).shape
    assert max(height / width, width / height) < 3.1


@pytest.mark.parametrize("title", ["Nilai: Kerukunan", "Panjang " * 200])
def test_a_title_gets_a_band_of_its_own_and_fits_it(title):
    tiles = [sheet.Tile(np.full((50, 50, 3), 128, np.uint8))] * 2
    bare, titled = (decoded(sheet.contact_sheet(tiles, words)) for words in ("", title))
    assert len(decoded(sheet.contact_sheet([], title))) == sheet.TITLE_HEIGHT
    band = titled[: -len(bare) - 4]
    assert band.min() < 60
    assert band[:, :6].min() > 240 and band[:, -6:].min() > 240
