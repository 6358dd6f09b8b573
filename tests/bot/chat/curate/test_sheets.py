import numpy as np

from core import photo
from data.catalogue import changes
from data.home import digest_of
from data.records import corrections
from data.records.record import RecordPhoto, count_records, list_records
from tests.bot.conftest import CURATOR, cloth_photo
from tests.data.transfer.samples import add_record

PULIR = cloth_photo(side=96)


async def add(bot, number, content=None, **fields):
    content = content or PULIR
    if not bot.home.picture_path(digest := digest_of(content)).exists():
        bot.home.store_picture(content)
    photos = (RecordPhoto(digest),)
    await add_record(bot.home, number, photos=photos, **{"motif": "pulir"} | fields)


def listed(sheet):
    return [int(label) for label in sheet.buttons if label.isdecimal()]


async def test_three_hundred_sound_records_take_at_most_forty_taps(curator, bot):
    async with bot.db.transaction():
        for number in range(1, 301):
            await add(bot, number, contributor=None)
    sheet, taps = await curator.send("/tinjau"), 0
    while listed(sheet):
        assert len(sheet.photos) == 1 and len(listed(sheet)) == 10
        sheet, taps = await curator.tap(sheet, "✅ Setujui"), taps + 1
    assert taps <= 40 and await count_records(bot.db, "status = 'approved'") == 300
    await curator.tap(sheet, "Batalkan")
    assert listed(await curator.send("/tinjau")) == list(range(291, 301))


async def test_only_what_was_seen_is_approved_together(curator, bot):
    for number in (1, 2, 3):
        await add(bot, number)
    await add(bot, 4, motif=None, motif_name="Jejak Harimau")
    sheet = await curator.send("/tinjau")
    assert "Buka untuk memilih" in sheet.text
    await corrections.name_motifs(bot.db, 2, ["keker"], "Keker")
    await add(bot, 5)
    after = await curator.tap(sheet, "Setujui 3", times=2)
    assert "2 catatan disetujui" in after.text and len(await changes.history(bot.db, 9)) == 1
    assert [each.id for each in await list_records(bot.db, status="approved")] == [1, 3]


async def test_marked_records_stay_on_the_sheet_when_the_rest_is_approved(curator, bot):
    marked = (2, 14, 17)
    for number in range(1, 31):
        await add(bot, number, **{"motif": None, "motif_name": "Baru"} if number in marked else {})
    second = await curator.tap(await curator.send("/tinjau"), "Berikutnya")
    after = await curator.tap(second, "Setujui 8")
    assert listed(after) == [14, 17, *range(21, 29)]
    first = await curator.tap(await curator.tap(after, "Sebelumnya"), "Setujui 9")
    assert listed(first) == [*marked, *range(21, 28)]
    assert await count_records(bot.db, "status = 'approved'") == 17


async def test_back_from_a_record_is_the_page_that_she_left(curator, bot):
    for number in range(1, 26):
        await add(bot, number)
    second = await curator.tap(await curator.send("/tinjau"), "Berikutnya")
    following = await curator.tap(await curator.tap(second, "13"), "✅ Setujui")
    assert "no. 13 disetujui" in following.text and "Catatan no. 14" in following.text
    why = await curator.tap(following, "Tolak")
    await bot.restart()
    again = await curator.tap(why, "Kembali")
    assert "Catatan no. 14" in again.text and not again.photos
    assert listed(await curator.tap(again, "Kembali")) == [11, 12, *range(14, 22)]


async def test_filters_combine_and_pages_turn_both_ways(curator, bot):
    for number in range(1, 31):
        who = {"contributor": 8, "contributor_name": "Budi Santoso"} if number % 2 else {}
        where = {"place_name": "Kampung Rempak, Siak"} if number % 3 else {"region": "Bengkalis"}
        status = "rejected" if number > 27 else "waiting"
        await add(
            bot, number, motif="pulir" if number % 5 else "keker", status=status, **who | where
        )
    second = await curator.tap(await curator.send("/tinjau"), "Berikutnya")
    third = await curator.tap(second, "Berikutnya")
    assert listed(third) == list(range(21, 28))
    assert listed(await curator.tap(third, "Sebelumnya")) == listed(second) == list(range(11, 21))

    async def narrow(sheet, choice):
        return await curator.tap(await curator.tap(sheet, "Saring"), choice)

    sheet = await narrow(second, "Budi Santoso (14)")
    sheet = await narrow(sheet, "Bengkalis (5)")
    assert listed(sheet) == [3, 9, 15, 21, 27] and "Budi Santoso · Bengkalis" in sheet.text
    await curator.tap(sheet, "Saring")
    assert listed(await curator.send("keker")) == [15]
    assert listed(await curator.send("/tinjau siak, budi, pulir")) == [1, 7, 11, 13, 17, 19, 23]
    opened = await curator.send("/tinjau ditolak")
    assert listed(await curator.tap(opened, "Kembali")) == [28, 29, 30]
    assert "Tidak ada catatan yang cocok" in (await curator.send("/tinjau 100%_")).text


async def test_the_engine_points_out_another_motif_and_no_cloth(telegram, launch):
    bot = await launch(engine="dino")
    curator = telegram.person("Kurator", user_id=CURATOR)
    sky = np.linspace((90, 140, 230), (240, 240, 250), 300)[:, None].repeat(400, 1)
    await add(bot, 1, cloth_photo("pulir"))
    await add(bot, 2, cloth_photo("rangrang"))
    await add(bot, 3, photo.encode(sky.astype(np.uint8)))
    await add(bot, 4, cloth_photo("rangrang", 1), motif="pucuk-rebung-bertunas")  # never drawn
    sheet = await curator.send("/tinjau")
    assert sheet.text.count("⚠️") == 2
    assert "mirip Rangrang.\n3." in sheet.text and "bukan kain.\n4." in sheet.text
    assert listed(await curator.tap(await curator.tap(sheet, "Saring"), "Diragukan (2)")) == [2, 3]
    after = await curator.tap(await curator.send("/tinjau"), "Setujui 2 yang")
    assert listed(after) == [2, 3] and after.text.count("⚠️") == 2
    assert [each.id for each in await list_records(bot.db, status="waiting")] == [2, 3]
