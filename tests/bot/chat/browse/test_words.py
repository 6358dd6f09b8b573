"""Typed names, cards and inline mode."""

from pathlib import Path

import pytest

from data import starter
from data.catalogue.motif import LocalKnowledge, Motif
from data.catalogue.snapshot import save_picture
from data.curation import knowledge
from tests.bot.conftest import cloth_photo
from tests.fieldwork import snapshot


async def test_typing_opens_a_card_or_an_impressions_motifs(ani):
    card = await ani.send("pucuak rabuang")
    assert card.text.startswith("Pucuk Rebung (Riau)")
    assert card.photos
    assert "nilai Kesuburan" in (await ani.tap(card, "Kesuburan")).text
    assert "nilai Ketakwaan" in (await ani.send("ketakwaan")).text
    assert "Itik Pulang Petang" in str((await ani.send("/makna harmony")).buttons)


async def test_a_shared_name_offers_both_and_nonsense_offers_the_lists(ani):
    offered = await ani.send("wayang")
    assert {"Wayang (Bali)", "Wayang (Lombok)"} <= {label[3:] for label in offered.buttons}
    assert "Wayang (Lombok)" in (await ani.tap(offered, "Lombok")).text
    nothing = await ani.send("<i>zzz</i> " * 370)
    assert "<i>zzz</i>" in nothing.text
    assert "/motif" in nothing.text
    assert len(nothing.text) < 400


async def test_cards_say_what_is_not_known(ani):
    assert "Belum ada gambar" in (await ani.send("Pucuk Rebung Bertunas")).text
    assert "Belum ada catatan tentang maknanya" in (await ani.send("Pucuk Rebung Malaya")).text
    described = next(m for m in starter.chart_texts() if starter.chart(m).basis == "described")
    assert "dari uraian tertulis" in (await ani.send(described)).text


async def test_inline_mode_shares_a_card_into_any_chat(telegram, ani):
    assert (await ani.inline("pucuak rabuang")).results[0]["type"] == "article"
    await ani.send("pucuk rebung")
    query = await ani.inline("pucuak rabuang")
    assert query.answer["is_personal"]

    member = ani.inside(telegram.group())
    shared = await member.do(lambda: member.phone.share(query.results[0]))
    assert not shared
    assert shared.sent.photo
    assert "ilustrasi" in shared.sent.text
    assert "belum diperiksa" in shared.sent.text
    payload = shared.sent.markup["inline_keyboard"][0][0]["url"].split("start=")[1]
    assert "Pucuk Rebung (Riau)" in (await telegram.person("Budi").send(f"/start {payload}")).text

    telegram.forget_files()
    assert (await ani.inline("pucuk rebung")).results[0]["type"] == "article"


async def test_inline_results_page_and_follow_impressions(ani):
    first = await ani.inline("")
    second = await ani.inline("", first.answer["next_offset"])
    assert len({result["id"] for result in first.results + second.results}) == 40
    assert "Itik Pulang Petang" in str((await ani.inline("harmony")).results)
    assert not (await ani.inline("zzzzzz", "x")).results


async def test_a_card_opened_with_the_data_saver_shares_its_picture(ani):
    await ani.tap(await ani.send("/pengaturan"), "hemat kuota")
    await ani.send("keker")
    assert (await ani.inline("keker")).results[0]["type"] == "photo"


async def test_sources_and_other_regions_are_behind_a_button_with_a_way_back(ani):
    card = await ani.send("pucuk rebung")
    assert len(card) == 1 and card.photos
    assert "Sumber:" not in card.text and "Sambas" not in card.text
    details = await ani.tap(card, "Sumber")
    assert "Sumber: salisma.com" in details.text and "Di Sambas" in details.text
    again = await ani.tap(details, "Kembali")
    assert again.text == card.text
    assert "Riau:" in (await ani.tap(again, "Daftar motif")).text


async def test_a_card_opens_all_its_photos_and_no_hidden_one(ani, bot):
    pulir = (await bot.app.searcher.catalogue()).motifs["pulir"]
    for number in range(13):
        digest = bot.home.store_picture(snapshot(number))
        await save_picture(bot.db, digest, pulir, shown=number > 0, credit="<Museum>")
    first = await ani.tap(await ani.send("pulir"), "Semua foto (12)")
    assert len(first.photos) == 10 and "1, 2, 3, 4, 5, 6, 7, 8, 9, 10. Foto: <Museum>" in first.text
    rest = await ani.tap(first, "Berikutnya")
    assert len(rest.photos) == 2 and "11–12" in rest.text


@pytest.fixture
async def photos(bot):
    """The files of three photos of a new motif, the first of which is on its card."""
    motif = Motif("baru", "Baru")
    for number in range(3):
        digest = bot.home.store_picture(cloth_photo("pulir", 0, 200 + number))
        await save_picture(bot.db, digest, motif)
    await bot.settled()
    pictures = (await bot.app.searcher.catalogue()).pictures_of("baru")
    return [bot.home.picture_path(picture.id) for picture in pictures]


async def test_photos_that_telegram_refuses_are_named(telegram, ani, photos):
    telegram.fail("sendMediaGroup", 400, "Bad Request: group send failed", times=2)
    reply = await ani.tap(await ani.send("/motif baru"), "Semua foto")
    assert "Gambar 1, 2, 3 gagal dikirim" in reply.text


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("damaged")])
async def test_a_lost_file_costs_only_its_own_picture(ani, photos, spoil):
    spoil(photos[0])
    card = await ani.send("/motif baru")
    assert card.text.startswith("Baru") and not card.photos
    reply = await ani.tap(card, "Semua foto")
    assert len(reply.photos) == 2 and "Gambar 1 gagal dikirim" in reply.text


async def test_the_details_hold_a_weavers_words_whole(ani, bot, photos):
    motif = (await bot.app.searcher.catalogue()).motifs["baru"]
    told = "Kata nenek saya " * 60 + "begitu."
    await knowledge.restore(bot.db, motif, [LocalKnowledge("key", False, "Siak", told)])
    details = await ani.tap(await ani.send("/motif baru"), "Sumber")
    assert told in details.text
