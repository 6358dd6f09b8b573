import math

import cv2
import numpy as np
import pytest

from core.engines.hu import HuEngine, HuIndex, hu_moments
from core.engines.interface import Collection
from core.ranking import paper_score


def moments_by_the_formulas(rows):
    """Hu (1962), in plain Python."""
    points = [(x, y, value) for y, row in enumerate(rows) for x, value in enumerate(row)]
    mass = sum(value for _, _, value in points)
    mean_x = sum(x * value for x, _, value in points) / mass
    mean_y = sum(y * value for _, y, value in points) / mass

    def eta(p, q):
        central = sum((x - mean_x) ** p * (y - mean_y) ** q * value for x, y, value in points)
        return central / mass ** (1 + (p + q) / 2)

    a, b = eta(3, 0) + eta(1, 2), eta(2, 1) + eta(0, 3)
    c, d = eta(3, 0) - 3 * eta(1, 2), 3 * eta(2, 1) - eta(0, 3)
    return [
        eta(2, 0) + eta(0, 2),
        (eta(2, 0) - eta(0, 2)) ** 2 + 4 * eta(1, 1) ** 2,
        c**2 + d**2,
        a**2 + b**2,
        c * a * (a**2 - 3 * b**2) + d * b * (3 * a**2 - b**2),
        (eta(2, 0) - eta(0, 2)) * (a**2 - b**2) + 4 * eta(1, 1) * a * b,
        d * a * (a**2 - 3 * b**2) - c * b * (3 * a**2 - b**2),
    ]


def figure(degrees=0, scale=1, shift=(0, 0), corners=((-50, -40), (60, -25), (-5, 0), (-30, 65))):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    points = np.array(corners) @ [[cos, sin], [-sin, cos]] * scale + shift + 128
    large = cv2.fillPoly(
        np.zeros((1024, 1024, 3), np.uint8), [np.int32(points * 4)], (250, 200, 90)
    )
    return cv2.resize(large, (256, 256), interpolation=cv2.INTER_AREA)


def collection(motif, carries, shown=None):
    everywhere = np.ones(len(motif), bool)
    shown = everywhere if shown is None else np.array(shown, bool)
    carries = np.array(carries, bool)
    return Collection(
        np.array(motif), ~everywhere, ~everywhere, shown, carries, np.arange(len(carries))
    )


def test_the_moments_follow_the_formulas():
    rows = [[0, 3, 1, 0, 0], [2, 9, 0, 0, 1], [0, 4, 4, 7, 0], [5, 0, 0, 1, 0]]
    expected = moments_by_the_formulas(rows)
    assert hu_moments(np.array(rows, float)) == pytest.approx(expected, rel=1e-9, abs=0)


def test_the_features_are_roots_of_the_moments_of_the_edges():
    pixels = np.zeros((7, 8, 3), np.uint8)
    pixels[2, 2] = pixels[2, 3] = pixels[3, 2] = pixels[4, 5] = 200
    grey = np.pad(pixels[..., 0], 1).tolist()

    def sobel(y, x):
        weights = list(enumerate((1, 2, 1)))
        across = sum(w * (grey[y + i][x + 2] - grey[y + i][x]) for i, w in weights)
        return math.hypot(
            across, sum(w * (grey[y + 2][x + i] - grey[y][x + i]) for i, w in weights)
        )

    moments = moments_by_the_formulas([[sobel(y, x) for x in range(8)] for y in range(7)])
    roots = [abs(m) ** (1 / n) for m, n in zip(moments, (1, 2, 3, 3, 6, 4, 6), strict=True)]
    expected = [root / math.hypot(*roots) for root in roots]
    assert HuEngine().query(pixels) == pytest.approx(expected, rel=1e-5)


def test_both_steps_on_a_worked_example():
    # F = (3 4), (1 0), (0 2), (4 3). Impression 0 is in pictures 0, 1 and 3, and 1 is in 0 and 2.
    # So S = (8 7), (3 6). With q = (2 1), q·S = 23, 12 and q ⊙ S = (16 7), (6 6).
    features = np.array([[3.0, 4], [1, 0], [0, 2], [4, 3]])
    index = HuIndex(features, collection([0, 1, 2, 1], [[1, 1], [1, 0], [0, 1]]))
    match = index.match(np.array([2.0, 1]))
    assert match.impressions == pytest.approx([23 / math.sqrt(5 * 113), 12 / math.sqrt(5 * 45)])
    assert match.motifs == pytest.approx(np.array([2, 2.2, 1]) / math.sqrt(5))
    # F·(16 7)/|F| = 15.2, 16, 7, 17. F·(6 6)/|F| = 8.4, 6, 6, 8.4: no heed of who carries it.
    assert match.pictures(0).tolist() == [3, 1, 0, 2]
    assert set(match.pictures(1)[:2]) == {0, 3}
    assert match.verdict == "unsure"


def test_ten_pictures_are_returned_and_never_a_hidden_one():
    features = np.array([[1.0, n] for n in range(13)])
    index = HuIndex(features, collection([0] * 13, [[1]], shown=[0] + [1] * 12))
    assert index.match(features[0]).pictures(0).tolist() == list(range(1, 11))


@pytest.mark.parametrize(
    "change",
    [
        {"degrees": 90},
        {"degrees": 37},
        {"scale": 0.6},
        {"scale": 1.5},
        {"shift": (40, -30)},
        {"degrees": 200, "scale": 0.7, "shift": (-35, 20)},
    ],
    ids=str,
)
def test_rotation_scale_and_shift_change_neither_moments_nor_features(change):
    plain, changed = figure(), figure(**change)
    assert hu_moments(changed[..., 0]) == pytest.approx(hu_moments(plain[..., 0]), rel=0.1, abs=0)
    assert HuEngine().query(changed) == pytest.approx(HuEngine().query(plain), abs=0.02)


def test_another_shape_has_other_features():
    other = figure(corners=((-60, -15), (60, -20), (60, 25), (-60, 10)))
    assert np.abs(HuEngine().query(other) - HuEngine().query(figure())).max() > 0.2


@pytest.mark.parametrize("grey", [0, 128, 255])
def test_flat_pictures_give_finite_scores(grey):
    engine, flat = HuEngine(), np.full((40, 60, 3), grey, np.uint8)
    features = [engine.describe([flat]), engine.describe([figure()])]
    match = engine.fit(features, collection([0, 1], [[1, 0], [1, 0]])).match(engine.query(flat))
    assert np.isfinite([*match.motifs, *match.impressions]).all()
    assert sorted(match.pictures(1)) == [0, 1]


def test_the_papers_example_scores_46():
    assert paper_score(rank in {1, 2, 3, 4, 5, 7, 9} for rank in range(1, 11)) == 46
