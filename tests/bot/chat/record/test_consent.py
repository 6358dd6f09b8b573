"""What a newcomer sends before answering the consent question."""

import pytest

from data.chat import held
from data.records.record import list_records
from tests.bot.chat.record.conftest import is_search, wiped
from tests.fieldwork import SIAK, bytes_on_disk, snapshot, stored_files

SECRET = "Jejak Harimau"


@pytest.fixture
def budi(telegram, bot):
    return telegram.person("Budi Santoso")


async def cloths(bot):
    return [(r.motif or r.motif_name, len(r.photos)) for r in await list_records(bot.db)]


async def earlier(bot, seconds):
    await bot.db.execute(
        "UPDATE held SET sent = sent - ?1, body = json_set(body, '$.date', sent - ?1)", seconds
    )


@pytest.mark.parametrize("way_back", [None, "/izin", "/catat", "/selesai", "/catatanku"])
async def test_a_visit_waits_for_the_answer_through_weeks_and_a_restart(
    telegram, bot, budi, way_back
):
    await budi.send_album([snapshot(1), snapshot(2)], ["/catat Pulir"])
    await budi.send_photo(snapshot(3), SECRET)
    asked = await budi.send_location(*SIAK)
    assert "3 foto Anda belum dicatat" in asked.text and not telegram.called("getFile")
    await earlier(bot, 29 * 24 * 3600)
    await bot.restart()
    if way_back:
        asked = await budi.send(way_back)
    assert "2 kain, 3 foto" in (await budi.tap(asked, "Boleh", times=2)).text
    assert await cloths(bot) == [("pulir", 2), (SECRET, 1)]
    assert all(record.place for record in await list_records(bot.db))
    assert not await bot.db.rows("SELECT * FROM held")


@pytest.mark.parametrize("how", ["asks", "hours pass"])
async def test_searching_goes_on_without_an_answer_and_loses_nothing(bot, budi, how):
    asked = await budi.send_photo(snapshot(1), "/catat Pulir")
    assert "/cari" in asked.text
    if how == "asks":
        assert "1 foto Anda tadi belum dicatat" in (await budi.send("/cari")).text
    else:
        await earlier(bot, 4 * 3600)
    assert is_search(await budi.send_photo(snapshot(2)))
    assert "Keker" in (await budi.send("keker")).text
    await budi.tap(asked, "Boleh")
    assert await cloths(bot) == [("pulir", 1)]


async def test_a_pause_between_held_photos_parts_two_cloths(bot, budi):
    await budi.send_photo(snapshot(1), "/catat")
    await budi.send("Keker")
    await earlier(bot, 1800)
    await budi.send_photo(snapshot(2))
    await budi.tap(await budi.send_photo(snapshot(3)), "Boleh")
    assert await cloths(bot) == [("keker", 1), ("", 2)]


@pytest.mark.parametrize("end", ["refusal", "/hapus", "expiry"])
async def test_a_refusal_stores_nothing(bot, budi, end):
    asked = await budi.send_photo(snapshot(1), f"/catat {SECRET}")
    assert SECRET.encode() in bytes_on_disk(bot.home)
    if end == "refusal":
        assert "tidak ada foto baru" in (await budi.tap(asked, "Jangan simpan")).text
    elif end == "/hapus":
        await budi.tap(await budi.send("/hapus"), "Ya")
    else:
        await earlier(bot, 31 * 24 * 3600)
    await wiped(bot, [SECRET.encode()])
    assert not await list_records(bot.db) and not stored_files(bot.home)
    assert not await bot.db.rows("SELECT * FROM contributors")
    assert is_search(await budi.send_photo(snapshot(2)))


async def test_a_replay_is_held_once_and_the_limit_is_told(bot, budi, monkeypatch):
    monkeypatch.setattr(held, "MAX_HELD", 1)
    await budi.send_photo(snapshot(1), "/catat")
    (body,) = await held.messages(bot.db, budi.id)
    assert [await held.hold(bot.db, budi.id, body, photo=True) for _ in range(2)] == [True] * 2
    assert "tidak saya simpan" in (await budi.send_photo(snapshot(2))).text
    assert await held.photo_count(bot.db, budi.id) == 1
