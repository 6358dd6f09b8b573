"""Naming a cloth's parts with the real model, and what is said of them."""

import asyncio
from dataclasses import replace

import numpy as np
import pytest

from core import photo
from core.progress import silent
from data import starter
from data.home import open_home
from data.recognition.engines import load_engine
from data.recognition.reading import Part, Reading, read, read_with
from data.recognition.searcher import Searcher
from tests.benchmarks.reading import score
from tests.bot.conftest import cloth_photo
from tests.composed import any_cloths, compose

MOTIFS = {motif.id: motif for motif in starter.motifs()}


@pytest.fixture(scope="module")
def matcher(dino, tmp_path_factory):
    async def fit():
        async with open_home(tmp_path_factory.mktemp("home")) as home:
            return await Searcher(home, dino).matcher()

    return asyncio.run(fit())


def reading_of(*motifs, ground="red"):
    return Reading(None, None, [Part(None, None, MOTIFS.get(motif)) for motif in motifs], ground)


def test_most_bands_of_distorted_cloths_are_found_and_named(matcher):
    scores = [score(cloth, read_with(matcher, cloth.jpeg).parts) for cloth in any_cloths(12, 7)]
    assert np.concatenate([each["found and named"] for each in scores]).mean() >= 0.8
    assert np.concatenate([each["names wrong"] for each in scores]).mean() <= 0.15


@pytest.mark.parametrize("motif", ["pulir", "nampan-perak", "subahnale"])
def test_an_all_over_pattern_is_one_part(matcher, motif):
    [part] = read_with(matcher, cloth_photo(motif)).parts
    assert (part.motif.id, part.sure) == (motif, True)


def test_one_motif_in_two_colours_is_one_part(matcher):
    pixels = photo.decode(cloth_photo("rangrang"), 400)
    two = photo.encode(np.vstack([pixels, pixels[..., [1, 2, 0]]]))
    assert [part.motif.id for part in read_with(matcher, two).parts] == ["rangrang"]


def test_a_motif_known_from_a_description_is_never_sure(matcher):
    made = compose(["saluak-laka", "rangrang"], np.random.default_rng(0))
    found = [(part.motif.id, part.sure) for part in read_with(matcher, made.jpeg).parts]
    assert found == [("saluak-laka", False), ("rangrang", True)]


def test_a_bare_wall_has_no_parts(matcher):
    assert not read_with(matcher, photo.encode(np.full((300, 400, 3), 200, np.uint8))).parts


async def test_an_engine_with_no_confidence_splits_the_cloth_and_names_nothing(home):
    made = compose(["tawur", "rangrang"], np.random.default_rng(0))
    reading = await read(Searcher(home, load_engine("hu", None, silent)), made.jpeg)
    assert score(made, reading.parts)["found"] == [True, True]
    assert [(part.motif, len(part.result.impressions)) for part in reading.parts] == [
        (None, 10)
    ] * 2


def test_an_impression_is_shared_only_by_different_motifs():
    one = replace(MOTIFS["pulir"], impressions=("Rukun", "Setia"))
    other = replace(MOTIFS["keker"], impressions=("Berani", "Setia"))
    parts = [Part(None, None, motif) for motif in (one, other, one, None)]
    assert Reading(None, None, parts, None).shared == ["Setia"]


def test_customs_and_colour_are_given_only_for_riau_motifs():
    riau = reading_of("pucuk-rebung", "keker", "pucuk-rebung")
    assert ["Pucuk Rebung" in custom.words["id"] for custom in riau.customs] == [True, True]
    assert riau.colour.name == {"id": "Merah", "en": "Red"}
    assert reading_of("siku-keluang", ground=None).colour is None
    elsewhere = Part(None, None, replace(MOTIFS["pucuk-rebung"], region="Palembang"))
    for other in (reading_of("keker", None), replace(riau, parts=[elsewhere])):
        assert (other.customs, other.colour) == ([], None)
