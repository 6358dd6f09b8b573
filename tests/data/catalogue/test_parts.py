"""The rule for teaching, which needs no engine."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.parts.mask import Mask
from data.catalogue import changes, parts
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, revision, save_motif, save_picture
from data.records import states
from tests.fieldwork import contribute, snapshot

TOP = Mask.parse("field 0,0 1000,0 1000,600 0,600")
FOOT = Mask.parse("triangles 0,600 1000,600 1000,1000 0,1000")


async def cloth(home, *motifs, found=None):
    """An approved record's holding, mapped if `found` gives each mask and what it surely is."""
    record = await contribute(home, 1, snapshot(1))
    await states.change(home.db, record.id, status="approved", motifs=motifs)
    holding = await parts.holding_of(home.db, record.digests[0], record.id)
    if found is not None:
        for mask, sure_of in found.items():
            await parts.add(home.db, holding, mask, sure_of)
        await parts.set_mapped(home.db, holding, simple=len(found) <= 1)
    return holding


async def taught(home):
    pictures = (await load_catalogue(home)).pictures.values()
    return {p.mask: p.motif for p in pictures if p.teaches and not p.drawn}


@pytest.mark.parametrize(
    ("names", "found", "expected"),
    [
        (["pulir"], None, {None: "pulir"}),
        (["pulir"], {TOP: None}, {None: "pulir"}),
        (["pulir"], {TOP: "pulir"}, {None: "pulir"}),
        (["pulir"], {TOP: None, FOOT: "pucuk-rebung"}, {}),
        (["pulir"], {TOP: "pulir", FOOT: None}, {TOP: "pulir"}),
        (["pulir", "pucuk-rebung"], None, {}),
        (["pulir", "pucuk-rebung"], {TOP: None}, {}),
        (["pulir", "pucuk-rebung"], {TOP: "keker", FOOT: "pucuk-rebung"}, {FOOT: "pucuk-rebung"}),
    ],
)
async def test_what_teaches_when_nobody_has_named_a_part(home, names, found, expected):
    holding = await cloth(home, *names, found=found)
    assert await taught(home) == expected
    listed = await parts.of_holding(home.db, holding)
    assert [part.number for part in listed] == list(range(1, len(found or ()) + 1))
    assert await parts.unnamed(home.db) == [part for part in listed if not part.motif]
    assert await parts.unmapped_count(home.db) == (found is None)


async def test_a_named_part_teaches_and_is_shown_until_that_is_undone(home):
    holding = await cloth(home, "pulir", "keker", found={TOP: None, FOOT: None})
    top, foot = await parts.of_holding(home.db, holding)
    before = await revision(home.db)
    async with changes.changing(home.db, "correct") as change:
        await parts.name(home.db, [top.id], "keker")
        await parts.leave_out(home.db, [foot.id])
    assert await revision(home.db) > before
    catalogue = await load_catalogue(home)
    first = catalogue.pictures_of("keker")[0]
    assert (first.id, first.photo, first.mask) == (top.picture.id, top.digest, TOP)
    assert all(picture.drawn for picture in catalogue.pictures_of("pulir"))
    assert not catalogue.pictures[top.digest].teaches
    assert await parts.unnamed_count(home.db) == 0
    await changes.undo(home.db, change.id)
    assert await taught(home) == {}
    assert await parts.unnamed_count(home.db) == 2


async def test_a_new_name_teaches_once_the_motif_is_made(home):
    [part] = await parts.of_holding(home.db, await cloth(home, "pulir", found={TOP: None}))
    await parts.name(home.db, [part.id], "baru", "Baru")
    assert await taught(home) == {}
    await save_motif(home.db, Motif("baru", "Baru"))
    assert await taught(home) == {TOP: "baru"}


async def test_pointing_twice_adds_nothing_and_parts_come_back_from_a_dump(home):
    digests = [home.store_picture(snapshot(seed)) for seed in (1, 2)]
    for digest in digests:
        await save_picture(home.db, digest, Motif("pulir", "Pulir"))
    holding, other = [await parts.holding_of(home.db, digest, None) for digest in digests]
    await parts.add(home.db, holding, FOOT)
    for motif in ("keker", "pulir"):
        await parts.point(home.db, holding, (0.4, 0.2), motif)
        await parts.point(home.db, holding, (0.4, 0.8), "pucuk-rebung")
    assert await taught(home) == {
        None: "pulir",
        Mask.round((0.4, 0.2)): "pulir",
        FOOT: "pucuk-rebung",
    }
    await parts.set_mapped(home.db, holding, simple=False)
    saved = (await parts.dump(home.db))[digests[0], None]
    for _ in range(2):
        await parts.load(home.db, other, saved)
    assert (await parts.dump(home.db))[digests[1], None] == saved
    assert [len(each.rough) for each in await parts.unmapped(home.db)] == [1, 1]


@given(st.tuples(st.floats(0, 1), st.floats(0, 1)))
def test_a_mask_is_its_text_and_contains_the_point_that_it_was_made_round(point):
    mask = Mask.round(point)
    assert Mask.parse(mask.text) == Mask.of(mask.pieces, mask.kind) == mask
    assert mask.contains(point)


@pytest.mark.parametrize(
    "text", ["", "band", "band 1,2 3,4", "band 0,0 1001,0 5,5", "x 0,0 9,0 5,5"]
)
def test_text_that_is_no_mask_is_refused(text):
    with pytest.raises(ValueError, match="no outline"):
        Mask.parse(text)
