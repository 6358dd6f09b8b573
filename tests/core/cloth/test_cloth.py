from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chart import parse_chart
from core.cloth import ILLUSTRATIONS, illustrate, sample, swatch

CHARTS = sorted((Path(__file__).parents[3] / "data/starter/charts").glob("*.toml"))
RED, GREEN, BLUE = range(3)
LAYOUT_KEYS = [
    "centred = true",
    "turned = true",
    'weave = "tapestry"',
    'side = ["hem"]',
    "both_sides = true",
    'motif = "vine"',
]


def chart(*designs, threads=(60, 60)):
    """Red ground, green main thread and blue second thread, so that a pixel tells its thread."""
    tables = [f'[[designs]]\nthreads = {list(threads)}\npalette = "p"\n{d}\n' for d in designs]
    return parse_chart(
        'basis = "seen"\n'
        + "".join(tables)
        + """
        [colours]
        r = "#c00000"
        g = "#00c000"
        b = "#0000c0"
        [palettes.p]
        colourways = ["r g b"]
        accents = "g b"
        [grids.block]
        stack = ["line double double double double"]
        [grids.spots]
        size = [20, 20]
        place = ["line double double double * at 10 10"]
        """
    )


def share(pixels, thread):
    return (pixels.argmax(axis=2) == thread).mean()


@pytest.mark.parametrize("path", CHARTS, ids=lambda path: path.stem)
def test_every_starter_chart_gives_four_different_pictures_and_a_sample_of_each_design(path):
    drawing = parse_chart(path.read_text("utf-8"))
    pictures = [illustrate(drawing, number, 96) for number in range(ILLUSTRATIONS)]
    for one, other in combinations(pictures, 2):
        assert np.abs(one.astype(int) - other).mean() > 5
    rng = np.random.default_rng(0)
    for number in range(len(drawing.designs)):
        assert sample(drawing, number, rng, 96).std(axis=(0, 1)).max() > 3


def test_pictures_are_repeatable_and_samples_vary():
    drawing = chart('field = "scatter"', threads=(60, 120))
    assert np.array_equal(illustrate(drawing, 1, 64), illustrate(drawing, 1, 64))
    first, again, other = (sample(drawing, 0, np.random.default_rng(s), 64) for s in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_samples_go_through_the_designs_in_turn():
    drawing = chart('field = "line"', 'field = "line o"')
    rng = np.random.default_rng(0)
    threads = [sample(drawing, n, rng, 32).mean(axis=(0, 1)).argmax() for n in range(4)]
    assert threads == [GREEN, BLUE, GREEN, BLUE]


def test_bands_lie_at_the_foot_and_the_side_on_the_right():
    drawing = chart('bands = ["block"]\nmotif = "block"\nside = ["block o"]')
    picture = illustrate(drawing, 0, 120)
    assert share(picture[:80, :80], RED) == 1
    assert share(picture[95:, :80], GREEN) == 1
    assert share(picture[:, 95:], BLUE) == 1


def test_a_close_view_keeps_the_motif_and_drops_the_hem():
    drawing = chart('bands = ["block", "block o double double double"]\nmotif = "block"')
    for seed in range(10):
        assert share(sample(drawing, 0, np.random.default_rng(seed), 64), GREEN) > 0.2


def test_a_swatch_holds_the_motif_alone():
    drawing = chart('field = "line o"\nbands = ["block", 9, "block o"]\nmotif = "block"')
    assert share(swatch(drawing, np.random.default_rng(0), 200, 40), GREEN) == 1


def test_each_accent_figure_has_one_silk_and_they_differ():
    picture = illustrate(chart('field = "spots"'), 0, 120).argmax(axis=2)
    middles = (20, 60, 100)
    figures = [np.unique(picture[y - 4 : y + 4, x - 4 : x + 4]) for y in middles for x in middles]
    assert {tuple(figure) for figure in figures} == {(GREEN,), (BLUE,)}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    width=st.integers(8, 300),
    height=st.integers(8, 300),
    threads=st.integers(16, 500),
    gap=st.integers(1, 600),
    keys=st.sets(st.sampled_from(LAYOUT_KEYS)),
)
def test_any_layout_fills_the_size_asked_for(width, height, threads, gap, keys):
    design = f'field = "scatter"\nbands = [{gap}, "vine", "hem"]\n' + "\n".join(sorted(keys))
    drawing = chart(design, threads=(threads, threads))
    rng = np.random.default_rng(gap)
    assert sample(drawing, 0, rng, width).shape == (width, width, 3)
    strip = swatch(drawing, rng, width, height)
    assert (strip.shape, strip.dtype) == ((height, width, 3), np.uint8)
