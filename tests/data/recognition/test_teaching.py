"""Mapping held photos with the real engine, and learning from their parts."""

import numpy as np
import pytest

from core import cloth, photo
from core.parts.mask import ALL_OF_IT
from data import starter
from data.catalogue import parts
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_picture
from data.recognition import teaching
from data.recognition.searcher import Searcher
from data.records import states
from tests.fieldwork import contribute

LEFT, RIGHT = (0.25, 0.5), (0.75, 0.5)


def two_motifs(left="pulir", right="bunga-bertabur", seed=0):
    rng = np.random.default_rng(seed)
    halves = [cloth.swatch(starter.chart(motif), rng, 300, 500) for motif in (left, right)]
    return photo.encode(np.hstack(halves))


async def approved(home, content, *motifs):
    record = await contribute(home, 1, content)
    await states.change(home.db, record.id, status="approved", motifs=motifs)
    return await parts.holding_of(home.db, record.digests[0], record.id)


@pytest.fixture
def searcher(home, dino):
    return Searcher(home, dino)


async def test_a_wrong_name_does_not_confirm_itself_and_waiting_parts_are_grouped(home, searcher):
    for seed in range(2):
        await approved(home, two_motifs(seed=seed), "keker")
    await teaching.map_waiting(searcher)
    assert await parts.unmapped_count(home.db) == 0
    assert all(picture.drawn for picture in (await searcher.catalogue()).pictures_of("keker"))
    groups = await teaching.look_alikes(searcher)
    sides = [[part.mask.contains(LEFT) for part in group] for group in groups]
    assert sorted(sides) == [[False, False], [True, True]]


async def test_points_of_an_import_become_parts_that_teach(home, searcher):
    digest = home.store_picture(two_motifs())
    await save_picture(home.db, digest, Motif("pulir", "Pulir"))
    holding = await parts.holding_of(home.db, digest, None)
    await parts.point(home.db, holding, LEFT, "pulir")
    await parts.point(home.db, holding, RIGHT, "keker")
    left, right = await teaching.mapped(searcher, holding)
    assert min(left.mask.area, right.mask.area) > 0.3
    assert not left.mask.contains(RIGHT)
    assert await teaching.part_at(searcher, holding, LEFT) == left
    assert (await searcher.catalogue()).pictures_of("pulir")[0].mask == left.mask
    [opinion] = await teaching.opinions(searcher, [left])
    assert (opinion.candidates[0], opinion.other) == ("pulir", None)


async def test_a_close_view_filed_under_one_name_teaches_unless_it_is_surely_another(
    home, searcher
):
    names = {"pulir": two_motifs(seed=0), "keker": two_motifs(seed=1)}
    for motif, content in names.items():
        await save_picture(home.db, home.store_picture(content), Motif(motif, motif))
    steps = []
    await teaching.map_waiting(searcher, lambda *step: steps.append(step))
    assert ("Mapping the photos' parts", 2, 2) in steps
    pictures = (await searcher.catalogue()).pictures.values()
    assert [(p.motif, p.mask) for p in pictures if p.photo and p.teaches] == [("pulir", None)]


async def test_a_part_that_the_map_merged_is_cut_out_and_a_wrong_name_is_noticed(home, searcher):
    holding = await approved(home, two_motifs(), "keker")
    await parts.add(home.db, holding, ALL_OF_IT)
    await parts.set_mapped(home.db, holding, simple=True)
    new = await teaching.part_at(searcher, holding, LEFT)
    rest, same = await parts.of_holding(home.db, holding)
    assert new == same
    assert [part.mask.contains(LEFT) for part in (rest, new)] == [False, True]
    assert rest.mask.contains(RIGHT)
    await parts.name(home.db, [new.id], "keker")
    [opinion] = await teaching.opinions(searcher, await parts.find(home.db, [new.id]))
    assert opinion.other == "pulir"
