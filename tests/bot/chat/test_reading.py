"""The whole-cloth button, and searching with one part."""

from dataclasses import replace
from functools import cache

import numpy as np

from core import cloth, photo
from data import starter
from tests.bot.chat.test_groups import prompted_search
from tests.bot.chat.test_search import impressions

READ = "Baca seluruh kain"


@cache
def red_cloth():
    """Saluak Laka, which is drawn from a description, above Pucuk Rebung."""
    strips = []
    for motif, number, height in (("saluak-laka", 0, 448), ("pucuk-rebung", 1, 192)):
        chart = starter.chart(motif)
        dye = replace(chart.designs[0].colourways[0], ground=((140, 15, 25),))
        dye = replace(dye, threads=((225, 190, 90),) * 3)
        chart = replace(chart, designs=(replace(chart.designs[number], colourways=(dye,)),))
        strips.append(cloth.swatch(chart, np.random.default_rng(0), 640, height))
    return photo.encode(np.vstack(strips))


async def test_a_reading_and_a_search_with_one_part_after_a_restart(telegram, launch):
    bot, ani = await launch(engine="dino"), telegram.person()
    reading = await ani.tap(await ani.send_photo(red_cloth()), READ)
    assert len(reading.photos) == 1
    assert "1. Paling mirip Saluak Laka" in reading.text
    rebung = (await bot.app.searcher.catalogue()).motifs["pucuk-rebung"]
    for words in (rebung.meaning_id, "adat Melayu Riau", "kepala kain", "tampak merah", "penenun"):
        assert words in reading.text
    assert not await bot.db.value("SELECT count(*) FROM file_ids")

    await bot.restart()
    telegram.forget_files()
    part = await ani.tap(reading, "2. Pucuk Rebung")
    assert "Bagian 2" in part.text
    assert "Pucuk Rebung" in part.text
    assert "Saluak Laka" not in part.text
    assert len(impressions(part)) == 10
    pictures = await ani.tap(part, 0)
    assert len(pictures.photos) == 10
    assert impressions(await ani.tap(pictures, "Pilih nilai lain")) == impressions(part)


async def test_a_repeated_tap_sends_nothing_twice(telegram, bot):
    ani = telegram.person("Ani", "en")
    reading = await ani.tap(await ani.send_photo(red_cloth()), "Read the whole cloth", times=2)
    assert len(reading) == 1
    assert "1. Closest to" in reading.text
    assert len(await ani.tap(reading, 0, times=2)) == 1


async def test_any_member_reads_in_the_photos_topic_and_no_other_chat_can(telegram, ani):
    forum = telegram.group("forum")
    topic = ani.inside(forum).phone.open_topic("Motif")
    budi = telegram.person("Budi")
    member = budi.inside(forum, topic=topic)
    search = await prompted_search(ani.inside(forum, topic=topic))
    reading = await member.tap(search, READ)
    part = await member.tap(reading, 0)
    sheet = await member.tap(part, 0)
    assert {message.topic for message in [*reading, *part, *sheet]} == {topic}
    assert reading[0].reply_to is part[0].reply_to is search.sent
    data = reading[-1].markup["inline_keyboard"][0][0]["callback_data"]
    assert "kedaluwarsa" in (await budi.press((await budi.send("/start"))[-1], data)).toast


async def test_a_photo_that_telegram_has_lost_is_asked_for_again(telegram, ani):
    search = await ani.send_photo(red_cloth())
    telegram.forget_files()
    assert "kirim lagi" in (await ani.tap(search, READ)).text
