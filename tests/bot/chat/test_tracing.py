"""/pola, its buttons and its pattern sheets."""

import asyncio
import io
import threading

import pytest
from PIL import Image

from bot.chat.photos import aside
from core.chart import parse_chart
from data import starter
from data.charts import kept
from tests.bot.conftest import cloth_photo
from tests.closeups import ANCHOR, anchors
from tests.fieldwork import snapshot


async def test_a_close_up_gives_a_chart_to_crop_recolour_and_print(bot, ani):
    first = await ani.send_photo(anchors(), "/pola")
    assert "Satu ulangan: 16 kolom, 16 baris" in first.text
    await bot.restart()
    band = await ani.tap(first, "Satu jalur")
    assert "Jalur 1 dari" in band.text
    assert band[0].id != first[0].id
    one = await ani.tap(await ani.tap(band, "Jalur berikutnya"), "Satu ulangan")
    assert one[0].id == band[0].id
    assert "16 kolom, 12 baris" in one.text
    own_colours = one.photos[0]
    assert (await ani.tap(one, "Warna lain")).photos[0] != own_colours
    assert "12 kolom, 16 baris" in (await ani.tap(one, "Putar")).text

    sheet = await ani.tap(one, "Lembar pola")
    assert sheet.photos
    counts = await ani.tap(sheet, "Hitungan")
    assert len(counts.photos) == 1
    assert "PDF untuk dicetak" in (await ani.tap(counts, "Kembali")).buttons
    assert "12 kolom, 16 baris" in (await ani.tap(sheet, "Kembali")).text
    [pdf] = (await ani.tap(sheet, "PDF")).documents
    assert pdf.startswith(b"%PDF")
    toml, png, wif = (await ani.tap(sheet, "Berkas pola")).documents
    assert wif.startswith(b"[WIF]")
    assert Image.open(io.BytesIO(png)).size == (12, 16)
    assert parse_chart(toml.decode()).designs[0].field[0].sum() == ANCHOR.sum()


async def test_the_photo_may_follow_the_command_and_be_taken_again(ani):
    assert "Kirim foto kain dari dekat" in (await ani.send("/chart")).text
    refused = await ani.send_photo(snapshot(1))
    assert "tidak terlihat satu per satu" in refused.text
    assert not refused.photos
    assert "Lembar pola" not in (await ani.send_photo(anchors())).buttons  # It is searched.
    await ani.tap(refused, "Coba foto lain")
    assert "Lembar pola" in (await ani.send_photo(anchors())).buttons
    assert "Lembar pola" not in (await ani.send_photo(anchors())).buttons
    await ani.tap(await ani.send("/pola"), "Batal")
    assert "Lembar pola" not in (await ani.send_photo(anchors())).buttons


async def test_a_replied_to_photo_is_traced_whatever_words_come_with_it(telegram, bot, ani):
    member = ani.inside(telegram.group())
    posted = await member.send_photo(anchors())
    asked = f"/pola@{bot.app.bot.username} tolong buatkan"
    assert "Lembar pola" in (await member.send(asked, reply_to=posted.sent)).buttons


async def test_a_search_offers_tracing_only_where_threads_show(ani):
    assert "Buat pola" not in (await ani.send_photo(cloth_photo("keker", side=200))).buttons
    traced = await ani.tap(await ani.send_photo(anchors()), "Buat pola")
    assert "Satu ulangan: 16 kolom" in traced.text


async def test_in_a_group_a_reply_brings_the_photo_and_nobody_can_record_it(telegram, bot, ani):
    member = ani.inside(telegram.group())
    traced = await member.send_photo(
        anchors(), reply_to=await member.send(f"/pola@{bot.app.bot.username}")
    )
    assert "Lembar pola" in traced.buttons
    assert "Simpan ke catatan" not in traced.buttons


async def test_another_member_turns_her_own_copy_of_a_chart(telegram, bot, ani):
    group = telegram.group(privacy=False)
    ani, budi = ani.inside(group), telegram.person("Budi").inside(group)
    one = await ani.tap(await ani.send_photo(anchors(), "/pola"), "Satu jalur")
    before = one.text, one.photos
    turned = await budi.tap(one, "Putar")
    assert (one.text, one.photos) == before
    assert turned.text.startswith("Untuk Budi")
    assert turned.photos != one.photos


async def test_a_person_has_a_budget_that_refusals_use_too(telegram, ani, monkeypatch):
    monkeypatch.setattr(kept, "MOST_AN_HOUR", 1)
    await ani.send_photo(snapshot(1), "/pola")
    assert "Coba lagi nanti" in (await ani.send_photo(anchors(), "/pola")).text
    assert (await telegram.person("Budi").send_photo(anchors(), "/pola")).photos


async def test_searches_are_answered_while_tracings_wait(telegram, bot, ani):
    go_on = threading.Event()
    stuck = asyncio.ensure_future(aside(go_on.wait))
    try:
        for number in range(4):
            telegram.person(f"Penenun {number}").phone.send_photo(anchors(), "/pola")
        await telegram.until(bot.app.tracing.locked)
        for _ in range(2):  # The second shows that the first left her lane free.
            await ani.send_photo(cloth_photo(), until=lambda reply: reply.buttons)
    finally:
        go_on.set()
        await stuck


@pytest.mark.parametrize(("basis", "offered"), [("seen", True), ("described", False)])
async def test_a_card_offers_the_sheet_of_a_seen_chart_only(bot, ani, basis, offered):
    motif = next(m for m in starter.chart_texts() if starter.chart(m).basis == basis)
    card = await ani.send((await bot.app.searcher.catalogue()).motifs[motif].name)
    assert ("Lembar pola (gambaran)" in card.buttons) == offered
    if offered:
        assert "Belum diperiksa penenun" in (await ani.tap(card, "Lembar pola")).text
