"""Naming the parts of a cloth, with the real engine."""

import re
import unicodedata
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from bot.chat.record.parts import Grid, NamePart, PointAt
from bot.chat.states import NameParts
from core import cloth, photo
from data import starter
from data.catalogue import changes, parts
from data.records import states
from data.records.record import find_record, list_records
from tests.bot.chat.record.conftest import agreeing, press, wrong_motif

THREE = ("bunga-bertabur", "pucuk-rebung", "pulir")  # from the top
NAMES = {motif.id: motif.name for motif in starter.motifs()}


@cache
def woven(*motifs):
    rng, height = np.random.default_rng(1), 720 // len(motifs)
    return photo.encode(
        np.vstack([cloth.swatch(starter.chart(m), rng, 640, height) for m in motifs])
    )


@pytest.fixture
async def bot(launch):
    return await launch(engine="dino")


async def named(bot, record=1):
    """What people have called the parts, from the top of the photo."""
    found = [part for part in await parts.of_records(bot.db, [record]) if part.by == "person"]
    return [p.motif for p in sorted(found, key=lambda p: p.mask.pieces[0][:, 1].mean())]


def numbers(reply):
    """The parts' numbers from the top, as the lines under the photo give them."""
    lines = [re.search(f"([①-⑤]).* di {at}", reply.text) for at in ("atas", "tengah", "bawah")]
    return [str(unicodedata.digit(line[1])) for line in lines if line]


@pytest.mark.parametrize("way", ["/catat", "a search"])
async def test_three_parts_are_named_in_at_most_six_taps(telegram, bot, ani, way):
    reply, taps = await ani.send_photo(woven(*THREE), "/catat" * (way == "/catat")), 0
    motifs = dict(zip(numbers(reply), THREE, strict=True))
    if way == "a search":
        reply, taps = await ani.tap(reply, wrong_motif(reply)), 1
    assert len(reply.photos) == 1 and numbers(reply) == [*motifs]
    reply, taps = await ani.tap(reply, "2"), taps + 1
    while asked := re.search(r"nama motif bagian (\d)", reply.text):
        reply, taps = await ani.tap(reply, NAMES[motifs[asked[1]]]), taps + 1
        assert taps <= 6
    assert taps == (4 if way == "/catat" else 5)
    assert await named(bot) == [*THREE]
    assert set((await find_record(bot.db, 1)).motifs) == set(THREE)
    assert (
        len(
            {call.parameters["media"]["media"] for call in telegram.called("editMessageMedia")[-3:]}
        )
        == 1
    )

    if way == "/catat":
        await ani.tap(reply, "Kirim ke kurator")
    await states.change(bot.db, 1, status="approved")
    taught = [p for p in (await bot.app.searcher.catalogue()).pictures.values() if p.mask]
    assert {picture.motif for picture in taught} == set(THREE)


async def test_she_types_names_corrects_one_and_skips_the_rest(bot, ani):
    reply = await ani.send_photo(woven(*THREE), "/catat")
    top, middle, bottom = numbers(reply)
    await ani.tap(reply, top)
    reply = await ani.send("Jejak <Harimau>, dari nenek")
    assert "Jejak <Harimau> (nama baru)" in reply.text
    await ani.tap(reply, middle)
    reply = await ani.tap(await ani.send("pucuk rebong"), "Pucuk Rebung")
    reply = await ani.send(f"{bottom}. Keker")
    assert await named(bot) == ["jejak-harimau", "pucuk-rebung", "keker"]
    reply = await ani.tap(await ani.tap(reply, bottom), "Pulir")
    reply = await ani.tap(await ani.tap(reply, middle), "Bukan motif")
    assert "bukan motif" in reply.text
    card = await ani.tap(reply, "Sudah")
    assert "Motif: Pulir, Jejak <Harimau>\nKeterangan: dari nenek" in card.text

    await ani.tap(card, "Motif")
    await ani.send("Pulir")
    assert [motif for motif in await named(bot) if motif] == ["pulir"]


async def test_a_caption_names_what_it_singles_out_and_she_is_asked_the_rest(bot, ani):
    reply = await ani.send_photo(woven(*THREE), "/catat badan: Bunga Tanjung, kaki: Pucuk Rebung")
    assert await named(bot) == ["pucuk-rebung"]  # Two of its parts could be the body.
    assert "bagian mana yang Bunga Tanjung" in reply.text and "badan" not in reply.text
    top, middle, _ = numbers(reply)
    assert (await ani.tap(reply, top)).buttons[3] == "Bunga Tanjung"
    await ani.edit(reply.sent, f"/catat {top} Keker, {middle} Kabut")
    assert await named(bot) == ["keker", "kabut"]
    assert (await find_record(bot.db, 1)).motifs == ("keker", "kabut")


async def test_nobody_is_asked_who_is_offline_or_in_a_visit(telegram, bot, ani):
    telegram.skip_time(-3600)
    late = await ani.send_photo(woven(*THREE), "/catat")
    await ani.send("atas: Keker, bawah: Pulir")
    telegram.skip_time(3600)
    further = await ani.send_photo(woven(*THREE[1:]), "Pulir, Pucuk Rebung")
    assert not (late.photos or further.photos) and "2 kain" in further.text
    assert "Apa nama" not in late.text
    assert await named(bot) == ["keker", "pulir"]
    assert (await ani.tap(await ani.tap(further, "No. 2"), "Namai bagian")).photos
    await ani.send("/start")
    await ani.send("atas: Jejak Harimau")
    assert (await find_record(bot.db, 2)).motif_name == "Pulir, Pucuk Rebung, Jejak Harimau"


async def test_words_that_were_already_on_their_way_answer_nothing(bot, ani):
    def offline():
        ani.phone.send_photo(woven(*THREE), "/catat Pulir")
        ani.phone.send("2. Keker")
        return ani.phone.send_album([woven(*THREE[1:]), woven("keker")])

    assert not (await ani.do(offline)).photos
    assert [record.motifs for record in await list_records(bot.db)] == [("pulir",), ("keker",)]


async def test_she_types_what_she_could_tap_and_no_slip_stays(bot, ani):
    await ani.send_photo(woven("kabut"), "/catat Kabut")
    await ani.tap(await ani.send("/catat"), "No. 1")
    reply = await ani.send_photo(woven(*THREE))  # A further cloth with no name.
    top, middle, _ = numbers(reply)
    assert f"nama motif bagian {top}" in (await ani.send(top)).text
    assert f"nama motif bagian {top}" not in (await ani.send("tidak tahu")).text
    await ani.send(middle)
    reply = await ani.send("pucuk rebong")
    assert await named(bot, 2) == ["pucuk-rebong"] and reply.buttons[3] == "Pucuk Rebung"
    await ani.tap(await ani.tap(reply, "Pucuk Rebung"), "Tunjuk")
    assert "nama motif bagian" in (await ani.send("b4")).text
    record = await find_record(bot.db, 2)
    assert (record.motif_name, record.note) == ("Pucuk Rebung", "")

    await ani.send("/selesai")
    reply = await ani.send_photo(woven(*THREE), "/catat kaki: pucuk rebong")
    await ani.tap(await ani.tap(reply, middle), "Pucuk Rebung")
    assert (await find_record(bot.db, 3)).motif_name == "Pucuk Rebung"


async def test_wrong_motif_corrects_one_part_and_sends_an_approved_record_back(bot, ani):
    search = await ani.send_photo(woven(*THREE))
    number = numbers(search)[2]
    part = await ani.tap(search, f"🔍 {number}")
    assert f"nama motif bagian {number}" in (await ani.tap(part, wrong_motif(part))).text
    reply = await ani.send("Keker")
    assert await named(bot) == ["keker"]
    await states.change(bot.db, 1, status="approved")
    await ani.tap(await ani.tap(reply, numbers(search)[0]), "Keker")
    assert (await find_record(bot.db, 1)).status == "waiting"


async def test_a_caption_s_numbers_are_those_that_a_search_showed_her(bot, ani, monkeypatch):
    search = bot.app.searcher.search

    async def backwards(content):
        result = await search(content)
        return replace(result, parts=result.parts[::-1])

    monkeypatch.setattr(bot.app.searcher, "search", backwards)
    top, _, bottom = numbers(await ani.send_photo(woven(*THREE)))
    await ani.send_photo(woven(*THREE[1:]))
    again = photo.encode(photo.decode(woven(*THREE), 600))
    reply = await ani.send_photo(again, f"/catat {top}. Keker\n{bottom}. Kabut")
    assert await named(bot) == ["keker", "kabut"] and numbers(reply)[0] == top


async def test_she_points_at_a_part_or_sends_a_closer_photo(bot, ani):
    reply = await ani.send_photo(woven("siku-keluang", "pulir", "pucuk-rebung"), "/catat")
    outlined = reply.photos
    grid = await ani.tap(reply, "Tunjuk")
    assert grid.photos != outlined and len(grid.buttons) == 17
    reply = await ani.tap(await ani.tap(grid, "B2"), "Pulir")
    [pointed] = [part for part in await parts.of_records(bot.db, [1]) if part.by == "person"]
    assert pointed.mask.contains((0.4, 0.45)) and not pointed.mask.contains((0.4, 0.15))

    await ani.tap(reply, "Foto dekat")
    reply = await ani.tap(await ani.send_photo(woven("kabut")), "Kabut")
    record = await find_record(bot.db, 1)
    assert (record.size, record.motifs) == (2, ("pulir", "kabut"))
    assert "Pulir" in (await ani.tap(reply, "Foto berikutnya")).text


async def test_a_curator_uses_the_same_screen_and_nobody_else_can(telegram, bot, ani, curator):
    top = numbers(await ani.send_photo(woven(*THREE), "/catat Pulir"))[0]
    await curator.send("/start")
    assert "tidak ditemukan" in (await press(bot, curator, NameParts(1))).toast  # a draft
    await ani.send("/selesai")
    await states.change(bot.db, 1, status="approved")
    budi, digest = (
        await agreeing(telegram.person("Budi")),
        (await find_record(bot.db, 1)).digests[0],
    )
    on = NameParts(1, digest, 1)
    for state in (on, NameParts(0, digest), NamePart(on, "keker"), Grid(on), PointAt(on, "A1")):
        assert "tidak ditemukan" in (await press(bot, budi, state)).toast

    await curator.tap(await press(bot, curator, NameParts(1)), top)
    await curator.send("Keker")
    record = await find_record(bot.db, 1)
    assert (record.status, record.motifs, record.motif_name) == (
        "approved",
        ("pulir", "keker"),
        "Pulir",
    )
    assert await named(bot) == ["keker"]
    await changes.undo(bot.db, (await changes.history(bot.db, 1))[0].id)
    assert not await named(bot)

    await curator.tap(await press(bot, curator, NameParts(1)), top)
    await curator.tap(await curator.send("Jejak Harimau"), "Nama baru")
    assert await named(bot) == ["jejak-harimau"]
    assert (await bot.app.searcher.catalogue()).pictures_of("jejak-harimau")
