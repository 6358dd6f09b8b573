"""A card shows the named part, with the whole cloth a tap away."""

import numpy as np

from core import photo
from data.catalogue import parts
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_picture
from data.curation import photos
from data.curation.editor import Editor
from tests.bot.chat.curate.test_any_chat import COLOURS, records_in
from tests.data.catalogue.test_parts import FOOT, TOP


def two_colours(height=480):
    """`records_in` gives 1 for its TOP, and 2 for its FOOT."""
    pixels = np.full((height, 640, 3), COLOURS[0], np.uint8)
    pixels[height * 6 // 10 :] = COLOURS[1]
    return photo.encode(pixels)


async def mapped(db, digest, record=None, top=None, foot=None):
    holding = await parts.holding_of(db, digest, record)
    async with db.transaction():
        for mask in (TOP, FOOT):
            await parts.add(db, holding, mask)
        await parts.set_mapped(db, holding, simple=False)
        found = await parts.of_holding(db, holding)
        for part, motif in zip(found, (top, foot), strict=True):
            if motif:
                await parts.name(db, [part.id], motif)
    return found


async def imported(home, height=480, **terms):
    digest = home.store_picture(two_colours(height))
    await save_picture(home.db, digest, Motif("pulir", "Pulir"), **terms)
    await mapped(home.db, digest, top="pulir", foot="keker")
    return digest


async def test_a_card_shows_its_part_until_the_photo_is_hidden_or_erased(ani, bot):
    first = await imported(bot.home, credit="Siti", licence="CC BY 4.0")
    assert records_in((await ani.send("/motif pulir")).photos) == {1}
    card = await ani.send("/motif keker")
    assert records_in(card.photos) == {2} and "Siti, CC BY 4.0" in card.text
    whole = await ani.tap(card, "Kain utuh")
    assert records_in(whole.photos) == {1, 2} and "Siti, CC BY 4.0" in whole.text

    second = await imported(bot.home, 500, credit="Rina")
    album = await ani.tap(await ani.send("/motif keker"), "Semua foto")
    assert [each.text for each in album.messages[:2]] == [
        "1. Foto: Siti, CC BY 4.0",
        "2. Foto: Rina",
    ]
    assert records_in((await ani.tap(album, "Kain 2")).photos) == {1, 2}

    old = await ani.tap(await ani.send("/motif keker"), "Semua foto")
    await photos.hide(Editor(bot.home), [first])
    await photos.erase(bot.home, [second])
    for label in ("Kain 1", "Kain 2"):
        assert not (await ani.tap(old, label)).photos
    assert not records_in((await ani.send("/motif keker")).photos)
    assert not await bot.db.rows("SELECT 1 FROM file_ids WHERE instr(content, ?)", second)
