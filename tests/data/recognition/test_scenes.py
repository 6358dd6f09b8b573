"""Photos in which the cloth is one thing among others, through the real engine."""

from dataclasses import replace

import numpy as np
import pytest

from core import cloth, photo
from core.cloth import invented, scenes
from core.cloth.backgrounds import background
from data import starter
from data.recognition import evaluation
from data.recognition.matcher import Matcher
from tests.benchmarks.recognition import part_at, starter_of

KNOWN = ["pucuk-rebung", "rangrang", "keker", "pulir", "subahnale", "nampan-perak", "lepang"]


@pytest.fixture(scope="module")
def fitted(dino):
    return starter_of(dino)


@pytest.fixture(scope="module")
def matcher(dino, fitted):
    return Matcher(dino, *fitted)


def on_floor(pixels, seed=0, side=900, corner=(450, 120)):
    frame = background(np.random.default_rng(seed), side)
    frame[corner[1] :, corner[0] :][: len(pixels), : pixels.shape[1]] = pixels
    return frame


def woven(motif, side=360, seed=0):
    return cloth.sample(starter.chart(motif), 0, np.random.default_rng([7, seed]), side)


@pytest.mark.parametrize(("seed", "motif"), [*enumerate(KNOWN[:4])])
def test_a_small_cloth_is_found_and_named(matcher, seed, motif):
    result = matcher.analyse(photo.encode(on_floor(woven(motif), seed)))
    assert (result.parts[0].motif, result.verdict) == (motif, "match")
    corners = 900 * np.concatenate([part.outline for part in result.parts])
    assert (corners.min(axis=0) > (375, 45)).all()
    assert (corners.max(axis=0) < (885, 555)).all()


def test_the_motifs_found_lead_the_list_and_each_part_agrees_with_its_own_search(matcher):
    rng, found = np.random.default_rng(0), []
    for _ in range(8):
        motifs = rng.choice(KNOWN, 2, replace=False).tolist()
        made = scenes.scene([starter.chart(motif) for motif in motifs], rng, 640, 0.6)
        result = matcher.analyse(made.pixels)
        likely = [part for part in result.parts if part.resembles]
        named = list(dict.fromkeys(part.motif for part in likely))
        assert list(result.motifs)[: len(named)] == named
        assert result.verdict == result.parts[0].result.verdict
        for part in likely:
            own = matcher.catalogue.motifs[part.motif].impressions
            assert not own or set(own) & set(part.result.impressions) & set(result.impressions)
        found += [motif in named for motif in motifs]
    assert np.mean(found) >= 0.75


def test_a_larger_copy_is_wanted_only_if_it_would_show_more(matcher):
    scene = on_floor(woven("keker"))
    assert matcher.analyse(photo.shrink(scene, 320)).wants_larger
    assert not matcher.analyse(scene).wants_larger
    assert not matcher.analyse(woven("rangrang", 200)).wants_larger


def test_cloth_with_no_motif_in_sight_is_still_cloth_and_gets_a_hint(matcher):
    rng = np.random.default_rng(0)
    charts = (invented.plain(rng) for _ in range(20))
    striped = [chart for chart in charts if chart.designs[0].field[0].shape[1] == 1]
    plain = [scenes.scene([scenes.zoomed(chart, rng, 2)], rng, 400).pixels for chart in striped[:6]]
    far = [
        on_floor(cloth.sample(scenes.zoomed(invented.chart(n, rng), rng, 4), 0, rng, 200), n)
        for n in range(6)
    ]
    for hint, photos in (("plain", plain), ("far", far)):
        results = [matcher.analyse(pixels) for pixels in photos]
        assert [result.hint for result in results].count(hint) >= 4, [r.verdict for r in results]


def test_a_motif_is_learnt_from_a_scene_without_its_floor(dino, fitted):
    def scene(motif, floor):
        rng = np.random.default_rng(motif)
        return photo.encode(on_floor(cloth.sample(invented.chart(motif, rng), 0, rng, 360), floor))

    [entry] = dino.learn(scene(1, floor=0), [None])
    taught = evaluation.with_shots(dino, *fitted, [evaluation.Sample("baru", "d", None, entry)])
    elsewhere, other = taught.analyse(scene(1, floor=5)), taught.analyse(scene(2, floor=0))
    assert (elsewhere.parts[0].motif, elsewhere.verdict) == ("baru", "match")
    assert not any(part.sure and part.motif == "baru" for part in other.parts)


def shawl_end(ground=(110, 15, 35)):
    """Scattered figures over a row of triangles, 600 pixels each way."""
    strips = []
    for motif, height in (("tawur", 380), ("pucuk-rebung", 220)):
        chart = starter.chart(motif)
        gold = ((225, 190, 90),)
        dye = replace(chart.designs[0].colourways[0], ground=(ground,), threads=gold, accents=gold)
        chart = replace(chart, designs=(replace(chart.designs[0], colourways=(dye,)),))
        strips.append(cloth.swatch(chart, np.random.default_rng(1), 600, height))
    return np.vstack(strips)


def test_a_maroon_shawl_on_a_white_backdrop_is_red_and_has_its_two_parts(matcher):
    scene = np.pad(shawl_end(), ((200, 200), (200, 200), (0, 0)), constant_values=250)
    result = matcher.analyse(photo.encode(scene))
    assert (result.ground, result.hint) == ("red", None)
    body, foot = (result.parts[part_at(result, 0.5, y)] for y in (0.35, 0.72))
    assert (body.kind, foot.kind) == ("scattered", "triangles")
    assert (foot.motif, foot.sure) == ("pucuk-rebung", True)
    assert part_at(result, 0.1, 0.5) is None


def test_a_folded_headcloth_that_spans_the_photo_is_not_too_far(matcher):
    rng = np.random.default_rng(0)
    rows, columns = np.indices((700, 700))
    peak = (rows > 230 + 0.9 * abs(columns - 350)) & (rows < 520)
    for seed in range(4):
        unknown = cloth.sample(scenes.zoomed(invented.chart(seed, rng), rng, 3), 0, rng, 700)
        result = matcher.analyse(np.where(peak[..., None], unknown, np.uint8(245)))
        assert (bool(result.parts), result.hint) == (True, None)


def test_a_photo_of_one_pattern_takes_one_look(matcher, monkeypatch):
    looks, tokens = [], matcher.engine.network.tokens
    monkeypatch.setattr(matcher.engine.network, "tokens", lambda i: looks.append(i) or tokens(i))
    for motif in ("lepang", "subahnale"):
        [part] = matcher.analyse(photo.encode(woven(motif, 900))).parts
        assert (part.kind, part.motif, part.sure) == ("field", motif, True)
    assert len(looks) == 2
