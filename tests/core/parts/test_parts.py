"""Splitting a cloth, its ground colour and the outlined picture, from pixels alone."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import cloth, photo
from core.parts import bands, texture
from core.parts.colour import ground_colour
from core.parts.outline import outlined
from data import starter
from tests.composed import FLOORS, compose

MOTIFS = ("tawur", "pucuk-rebung", "saluak-laka")
SQUARE = bands.Region((1, 1), 0, (0, 1), (0, 1))


def split(pixels):
    measured = texture.measure(pixels)
    whole = bands.find_cloth(measured)
    return whole, bands.split(measured, whole)


def dyed(*ground, thread=(225, 190, 90)):
    chart = starter.chart("tawur")
    design = chart.designs[0]
    dye = replace(design.colourways[0], ground=ground, threads=(thread,) * 3, accents=(thread,))
    return cloth.illustrate(replace(chart, designs=(replace(design, colourways=(dye,)),)), 0, 256)


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(
    ("tilt", "floor"), [(0, None), *zip((-18, -6, 9, 20), FLOORS, strict=True)]
)
def test_bands_are_found_in_order_and_the_floor_is_left_out(turns, tilt, floor):
    made = compose(MOTIFS, np.random.default_rng(0), turns=turns, tilt=tilt, floor=floor)
    whole, regions = split(photo.decode(made.jpeg, 256))
    assert len(regions) == 3
    assert min(made.overlap(region.outline, n) for n, region in enumerate(regions)) > 0.7
    assert whole.area == pytest.approx((made.bands > 0).mean(), abs=0.1)


def test_a_panel_beside_two_bands_makes_three_parts():
    rng = np.random.default_rng(0)
    field, band = (cloth.swatch(starter.chart(m), rng, 400, 300) for m in ("tawur", "rangrang"))
    panel = cloth.swatch(starter.chart("saluak-laka"), rng, 200, 600)
    _, regions = split(photo.shrink(np.hstack([panel, np.vstack([field, band])]), 256))
    expected = [(0, 0, 200, 600), (200, 0, 400, 300), (200, 300, 400, 300)]
    boxes = sorted((region.box(600, 600) for region in regions), key=lambda box: box[0] + box[1])
    assert np.abs(np.subtract(boxes, expected)).max() < 45


@given(
    st.sampled_from([1, 2, 16, 50, 300, 3000]),
    st.sampled_from([1, 16, 37, 300]),
    st.integers(1, 30),
    st.integers(1, 30),
    st.booleans(),
)
def test_any_picture_is_covered_by_a_few_parts_inside_it(width, height, rows, columns, turned):
    blocks = np.random.default_rng(rows).integers(0, 256, (rows, columns, 3), np.uint8)
    width, height = (height, width) if turned else (width, height)
    pixels = photo.resize(blocks, width, height)
    whole, regions = split(pixels)
    assert 1 <= len(regions) <= bands.MOST_PARTS
    assert sum(region.area for region in regions) == pytest.approx(whole.area, rel=0.01)
    for region in regions:
        x, y, across, down = region.box(width, height)
        assert 0 <= x <= x + across <= width
        assert 0 <= y <= y + down <= height
        assert bands.close_up(pixels, region, 256).size
    shown = photo.upright_size(outlined(pixels, [r.outline for r in regions], 320, 50_000))
    assert max(shown) <= 20 * min(shown)


def test_a_close_up_is_level_and_shows_only_its_band():
    y, x = np.indices((400, 400)) / 400
    region = bands.Region((1, 1), 15, (-1, 2), (0.2, 0.5))
    across = region.axes[1, 0] * x + region.axes[1, 1] * y
    pixels = np.dstack([(across * 255).clip(0, 255).astype(np.uint8)] * 3)
    view = bands.close_up(pixels, region, 256)[..., 0] / 255
    assert np.ptp(view, axis=1).max() < 0.01
    assert 0.2 < view[0, 0] < 0.25 < 0.45 < view[-1, 0] < 0.5


@pytest.mark.parametrize(
    ("name", "ground"),
    [
        ("red", [(150, 20, 30)]),
        ("green", [(20, 100, 45)]),
        ("blue", [(25, 55, 150)]),
        ("black", [(20, 20, 22)]),
        ("yellow", [(235, 205, 40)]),
        ("white", [(240, 238, 232)]),
        (None, [(100, 40, 130)]),  # purple
        (None, [(235, 120, 160)]),  # pink
        (None, [(10, 120, 120)]),  # between green and blue
        (None, [(110, 70, 35)]),  # brown
        (None, [(150, 20, 30), (20, 100, 45)]),  # stripes
    ],
)
def test_the_ground_has_a_name_only_if_it_is_clear(name, ground):
    assert ground_colour(dyed(*ground), [SQUARE.outline]) == name


def test_neither_the_floor_nor_dense_gold_thread_is_taken_for_the_ground():
    on_floor = np.pad(dyed((25, 55, 150)), ((100, 100), (100, 100), (0, 0)), constant_values=240)
    assert ground_colour(on_floor, [split(on_floor)[0].outline]) == "blue"
    gold = np.full((192, 192, 3), (225, 190, 60), np.uint8)
    gold[::10] = gold[:, ::10] = (120, 10, 20)
    assert ground_colour(gold, [SQUARE.outline]) in ("red", None)


def test_the_outlined_picture_is_light_and_marks_each_part_where_it_lies():
    regions = [replace(SQUARE, across=span) for span in ((0, 0.25), (0.25, 1))]
    grey = np.full((900, 900, 3), 120, np.uint8)
    shown = photo.decode(outlined(grey, [r.outline for r in regions], 640, 120_000), 640)[..., 0]
    assert shown[160, 100] > 220  # the line between them
    assert min(shown[80, 300], shown[400, 300]) > 220  # the discs round their numbers
    assert shown[260, 100] == pytest.approx(120, abs=5)
    noise = np.random.default_rng(0).integers(0, 256, grey.shape, np.uint8)
    assert len(outlined(noise, [r.outline for r in regions], 640, 55_000)) <= 55_000
