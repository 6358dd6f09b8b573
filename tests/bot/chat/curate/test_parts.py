"""Curators review parts, name look-alikes together, and hear of a part that looks wrong."""

import pytest

from data.catalogue import changes, parts
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_picture
from data.curation import doubts, review
from data.curation.editor import Editor
from data.home import digest_of
from data.recognition import teaching
from data.records.record import find_record
from tests.bot.chat.browse.test_parts import mapped, two_colours
from tests.bot.chat.curate.conftest import catalogue, motif
from tests.bot.chat.curate.test_any_chat import records_in
from tests.bot.chat.curate.test_sheets import add, listed
from tests.bot.chat.record.conftest import heard, record
from tests.bot.conftest import CURATOR
from tests.data.recognition.test_teaching import LEFT, RIGHT, two_motifs
from tests.fieldwork import snapshot


@pytest.fixture
async def seeing(launch, telegram):
    """A bot whose engine maps parts, and its curator."""
    bot, curator = await launch(engine="dino"), telegram.person("Kurator", user_id=CURATOR)
    await curator.send("/mulai")
    return bot, curator


async def taught(bot):
    pictures = (await catalogue(bot)).pictures.values()
    return sorted(picture.motif for picture in pictures if picture.mask)


async def in_two_parts(bot, number, top, foot, **fields):
    async with bot.db.transaction():
        await add(bot, number, two_colours(480 + number), shown=True, **fields)
        [digest] = (await find_record(bot.db, number)).digests
        return await mapped(bot.db, digest, number, top, foot)


async def test_the_sheet_marks_the_part_that_the_engine_doubts(seeing):
    bot, curator = seeing
    for number, left in enumerate(["pulir", "keker", "pulir", "pulir"], 1):
        async with bot.db.transaction():
            await add(bot, number, two_motifs(), motif="bunga-bertabur", other_motifs=(left,))
            holding = await parts.holding_of(bot.db, digest_of(two_motifs()), number)
            for point, name in ((LEFT, left), (RIGHT, "bunga-bertabur")):
                await parts.point(bot.db, holding, point, name)
    sheet = await curator.send("/tinjau")
    assert "Bagian bernama Keker lebih mirip Pulir.\n3." in sheet.text
    assert sheet.text.count("⚠️") == 1 and len(sheet.photos) == 1
    assert listed(await curator.tap(sheet, "Setujui 3 yang")) == [2]
    opened = await curator.send("/tinjau diragukan")
    assert "bernama Keker" in opened.text and len(opened.photos) == 2
    assert "Bagian diragukan" not in str((await curator.tap(opened, "✅ Setujui")).buttons)


async def test_one_answer_names_look_alikes_and_one_undo_takes_it_back(seeing):
    bot, curator = seeing
    for number in (1, 2, 3):  # As a wiki's records come: with no motif.
        await add(
            bot, number, two_motifs() + bytes(number), motif=None, contributor=None, shown=True
        )
    done = await curator.tap(await curator.send("/tinjau 1"), "✅ Setujui")
    assert "2 bagian belum dinamai" in done.text
    await curator.tap(await curator.tap(done, "Kembali"), "Setujui 2")
    group = await curator.tap(await curator.send("/tinjau"), "Bagian tanpa nama (6)")
    name = group.buttons[3]
    assert name in ("Pulir", "Bunga Bertabur") and "untuk 3 bagian" in group.text
    following = await curator.tap(await curator.tap(group, "☑️ 2"), name, times=2)
    assert f"2 bagian dinamai {name}" in following.text and "untuk 3 bagian" in following.text

    done = await curator.tap(await curator.send("jejak harimau"), "Motif baru")
    assert "lebih mirip" not in done.text and (await taught(bot)).count("jejak-harimau") == 3
    assert "jejak-harimau" in (await find_record(bot.db, 2)).motifs
    await curator.tap(done, "Batalkan")
    assert await motif(bot, "jejak-harimau") is None and len(await taught(bot)) == 2
    assert await parts.unnamed_count(bot.db) == 4
    await curator.tap(await curator.tap(await curator.send("/tinjau"), "tanpa nama"), "Bukan motif")
    assert await parts.unnamed_count(bot.db) == 1


async def test_curators_hear_of_an_imported_part_that_looks_like_another_motif(seeing):
    bot, curator = seeing
    async with bot.db.transaction():
        digest = bot.home.store_picture(two_motifs())
        await save_picture(bot.db, digest, Motif("pulir", "Pulir"))
        holding = await parts.holding_of(bot.db, digest, None)
        for point, name in ((LEFT, "keker"), (RIGHT, "bunga-bertabur")):
            await parts.point(bot.db, holding, point, name)
    await teaching.map_waiting(bot.app.searcher)
    await heard(curator, "lebih mirip motif lain")
    asked = await curator.tap(curator.inbox, "Lihat sekarang")
    assert "dinamai Keker, tetapi lebih mirip Pulir" in asked.text
    done = await curator.tap(asked, "Pulir")
    assert await taught(bot) == ["bunga-bertabur", "pulir"] and "Tidak ada lagi" in done.text
    await curator.tap(done, "Batalkan")
    await doubts.check_some(bot.app.searcher, bot.app.computing)
    kept = await curator.tap(await curator.tap(await curator.send("/tinjau"), "diragukan"), "Keker")
    assert "namanya tetap" in kept.text and await taught(bot) == ["bunga-bertabur", "keker"]
    assert "diragukan" not in str((await curator.send("/tinjau")).buttons)


async def test_plain_approve_keeps_a_second_name_that_the_catalogue_lacks(ani, curator, bot):
    await record(ani, snapshot(1), caption="Motif: Pulir, Jejak Harimau")
    done = await curator.tap(await curator.send("/tinjau"), "✅ Setujui")
    await heard(ani, "Catatan Anda disetujui")
    news = ani.inbox.text.partition("Catatan Anda disetujui")[2]
    assert "No. 1: Pulir, Jejak Harimau" in news and news.count("Jejak Harimau") == 1
    assert await motif(bot, "jejak-harimau") is None
    made = await curator.tap(done, "Motif baru “Jejak Harimau”")
    assert (await find_record(bot.db, 1)).motifs == ("pulir", "jejak-harimau")
    assert "/catat Jejak Harimau" in made.text


async def test_parts_follow_the_names_that_a_curator_gives_their_record(curator, bot):
    await in_two_parts(bot, 1, "pulir", "keker", other_motifs=("keker",))
    await review.approve(
        Editor(bot.home), await find_record(bot.db, 1), await motif(bot, "rangrang")
    )
    assert await taught(bot) == ["keker", "rangrang"]
    await review.correct(Editor(bot.home), 1, motifs=["rangrang"])
    assert await taught(bot) == ["rangrang"]
    while change := await changes.latest(bot.db):
        await changes.undo(bot.db, change.id)
    assert [part.motif for part in await parts.of_records(bot.db, [1])] == ["pulir", "keker"]


async def test_a_part_is_moved_alone_and_hidden_with_its_photo(ani, curator, bot):
    await in_two_parts(bot, 1, "pulir", "keker", other_motifs=("keker",), status="approved")
    gallery = await curator.tap(await curator.send("/sunting keker"), "Gambar")
    assert records_in(gallery.photos) == {2}
    part = await curator.tap(gallery, "1")
    assert records_in(part.photos) == {1, 2}
    await curator.tap(part, "Pindahkan")
    part = await curator.send("rangrang")
    assert await taught(bot) == ["pulir", "rangrang"]
    assert records_in((await ani.send("/motif rangrang")).photos) == {2}
    part = await curator.tap(part, "Sembunyikan")
    assert not records_in((await ani.send("/motif pulir")).photos)
    await curator.tap(part, "Keluarkan")
    assert await taught(bot) == ["pulir"]
