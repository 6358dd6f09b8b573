import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import cloth
from core.engines import vlm
from core.engines.interface import Collection
from core.engines.visual_words import CLASSES, WORDS, vocabulary
from core.engines.vlm import SPATIAL_GRID, VlmEngine
from core.progress import silent
from data import starter
from data.recognition.engines import load_engine

MOTIFS = ("pulir", "rangrang", "subahnale", "pucuk-rebung")
TERMS = WORDS + CLASSES**2


@pytest.fixture(scope="module", params=["vlm", "spatial-vlm"])
def engine(request):
    return load_engine(request.param, None, silent)


def collection(motif):
    yes, count = np.ones(len(motif), bool), max(motif) + 1
    return Collection(np.array(motif), ~yes, ~yes, yes, np.eye(count, dtype=bool), np.arange(count))


def woven(motif, seed, width=192, height=192):
    return cloth.swatch(starter.chart(motif), np.random.default_rng(seed), width, height)


def test_new_cloths_are_named_even_when_turned(engine):
    features = [engine.describe([woven(motif, seed)]) for motif in MOTIFS for seed in range(3)]
    index = engine.fit(features, collection(np.arange(4).repeat(3)))
    right = 0
    for number, turns in np.ndindex(4, 3):
        match = index.match(engine.query(np.rot90(woven(MOTIFS[number], 9 + turns), turns)))
        right += match.motifs.argmax() == match.impressions.argmax() == number
        assert match.pictures(number)[0] // 3 == number
        assert match.verdict == "unsure"
    assert right >= 9  # Chance is 3.


def test_a_turned_or_mirrored_patch_is_the_same_word():

    pixels = woven("subahnale", 0)
    words = vocabulary().read(pixels)[0]
    assert (words == vocabulary().read(pixels.transpose(1, 0, 2))[0].T).mean() > 0.99
    # The roll lines the mirrored picture up with the grid of patches.
    mirrored = vocabulary().read(np.roll(pixels[:, ::-1], -3, axis=1))[0][:, ::-1]
    assert (mirrored == words).mean() > 0.95
    assert len(np.unique(words)) > 50


def test_the_vocabulary_is_the_same_every_time():
    assert np.array_equal(vocabulary.__wrapped__().words, vocabulary().words)
    assert VlmEngine().key != VlmEngine(SPATIAL_GRID).key


def test_likelihood_on_a_worked_example():
    first, second, query = np.zeros((3, 1, TERMS))
    first[0, :2], second[0, 1], query[0, [0, 2]] = (9, 1), 4, (1, 1)
    # By roots, the first has words 0 and 1 at 3/4 and 1/4, and the collection has word 0 at 3/8.
    floor = 0.02 / WORDS
    common, unseen = 0.98 * 3 / 8 + floor, math.log(floor / 2)
    pairs = 0.3 * math.log(1 / CLASSES)  # None were counted, so all are as likely.
    expected = [(math.log((own + common) / 2) + unseen) / 2 + pairs for own in (3 / 4, 0)]
    index = VlmEngine().fit([first, second], collection([0, 1]))
    assert index.likelihoods(query) == pytest.approx(expected, rel=1e-4)


def test_order_down_the_cloth_tells_apart_pictures_with_the_same_words():
    def stripes(shades, shift=0):
        rows = np.roll(np.tile(np.repeat(shades, 8), 8), shift)
        plain = np.broadcast_to(rows[:, None, None], (192, 192, 3)).astype(np.uint8)
        return VlmEngine().query(plain)

    rising, falling = stripes([20, 120, 240]), stripes([240, 120, 20])
    falling[:, :WORDS] = rising[:, :WORDS]
    index = VlmEngine().fit([rising, falling], collection([0, 1]))
    assert index.likelihoods(stripes([20, 120, 240], shift=8)).argmax() == 0
    assert index.likelihoods(stripes([240, 120, 20], shift=8)).argmax() == 1


def test_only_the_spatial_model_sees_where_a_band_lies():
    def stacked(top, bottom):
        return np.vstack([woven(top, 0, height=96), woven(bottom, 0, height=96)])

    gaps = []
    for engine in VlmEngine(), VlmEngine(SPATIAL_GRID):
        pictures = [engine.query(stacked(*pair)) for pair in (MOTIFS[:2], MOTIFS[1::-1])]
        same, swapped = engine.fit(pictures, collection([0, 1])).likelihoods(pictures[0])
        gaps.append((same - swapped) / len(pictures[0]))
    assert gaps[1] > 2 * gaps[0]


def test_more_pictures_give_no_head_start():
    rng = np.random.default_rng(0)

    def pictures(look, count):
        return list(np.exp(look + rng.normal(0, 1, (count, 1, 30)) @ axes))

    axes, looks = rng.normal(0, 0.2, (30, TERMS)), rng.normal(0, 1, (20, 30))
    sizes = [8, 2] * 10
    features = [f for look, n in zip(looks, sizes, strict=True) for f in pictures(look @ axes, n)]
    index = VlmEngine().fit(features, collection(np.arange(20).repeat(sizes)))
    named = np.array([index.match(stranger).motifs.argmax() for stranger in pictures(0, 400)])
    assert (named % 2 == 0).mean() < 0.6


def test_a_large_catalogue_still_learns_every_motif(monkeypatch):
    monkeypatch.setattr(vlm, "_MOST_TEACHERS", 6)
    looks = np.random.default_rng(0).random((3, 1, TERMS))
    motif = [0] * 20 + [1] * 20 + [2]
    index = VlmEngine().fit(looks[motif], collection(motif))
    assert [index.match(look).motifs.argmax() for look in looks] == [0, 1, 2]


@settings(max_examples=8)
@given(st.sampled_from([(1, 1), (2, 3000), (3000, 2), (16, 16), (90, 400)]), st.integers(0, 255))
def test_any_shape_and_a_flat_picture_give_finite_scores(engine, shape, grey):
    flat = np.full((*shape, 3), grey, np.uint8)
    for motif in [0], [0, 1]:
        index = engine.fit([engine.describe([flat])] * len(motif), collection(motif))
        match = index.match(engine.query(flat))
        assert match.motifs.sum() == pytest.approx(1)
        assert np.isfinite(index.likelihoods(engine.query(flat))).all()
