"""A private chat: photo, keyboard, tap, pictures, card."""

import io
import math
import re

import numpy as np
import pytest
from PIL import Image

from core import photo
from data import heartbeat, starter
from data.catalogue import snapshot
from data.catalogue.motif import Motif
from data.chat import saved_searches
from data.curation.editor import Editor
from data.curation.photos import remove
from data.photos import refusals
from tests.bot.conftest import cloth_photo

ANY_PHOTO = cloth_photo()
IMPRESSIONS = {name for i in starter.impressions() for name in (i.name, i.malay, i.english)}


def impressions(reply):
    return [label for label in reply[-1].buttons if label.lstrip("★①②③④⑤ ") in IMPRESSIONS]


def keys(reply):
    return [key for row in reply[-1].markup["inline_keyboard"] for key in row]


async def own_catalogue(launch, count=3, **fields):
    """A bot with no starter, and `count` photos of a motif each, which all carry Rukun."""
    bot = await launch(starter=False)
    digests = []
    for number in range(count):
        motif = Motif(f"m{number}", f"Motif {number}")
        digests.append(bot.home.store_picture(cloth_photo("rangrang", number, 200 + number)))
        await snapshot.save_picture(bot.db, digests[-1], motif)
        await snapshot.save_motif(bot.db, motif, **{"impressions": ["Rukun"]} | fields)
    await bot.app.searcher.fitted()
    return bot, digests


async def test_photo_keyboard_tap_and_ten_pictures(telegram, launch):
    await launch(engine="dino")
    ani = telegram.person()
    [rebung] = [motif for motif in starter.motifs() if motif.id == "pucuk-rebung"]

    reply = await ani.send_photo(cloth_photo("pucuk-rebung"))
    assert len(reply) == 1
    assert f"Pucuk Rebung (Riau)\n{rebung.meaning_id}" in reply.text.replace(").\n", ")\n")
    assert len(impressions(reply)) == 10
    marked = {name.split()[1] for name in impressions(reply)[:3] if name[0] in "★①"}
    assert marked == set(rebung.impressions)

    pictures = await ani.tap(reply, "Kesuburan")
    assert [bool(message.album) for message in pictures] == [True] * 10 + [False]
    assert max(map(len, pictures.photos)) <= 55_000
    numbers = re.findall(r"^([\d, ]+)\. ", pictures.text, re.MULTILINE)
    assert sorted(int(n) for each in numbers for n in each.split(",")) == list(range(1, 11))
    for words in (rebung.meaning_id, "ilustrasi", "belum diperiksa oleh penenun"):
        assert words in pictures.text

    card = await ani.tap(pictures, "1. Pucuk Rebung")
    assert len(card.photos) == 1
    assert rebung.meaning_id in card.text
    assert not (await ani.tap(card, "Kembali")).photos  # The album is still in the chat.
    again = await ani.tap(pictures, "Kembali")
    assert again.buttons == reply.buttons


async def test_what_is_not_cloth_gets_a_tip_and_can_be_searched_anyway(telegram, launch):
    await launch(engine="dino")
    ani = telegram.person()
    sky = np.linspace((90, 140, 230), (240, 240, 250), 400).astype(np.uint8)[:, None].repeat(400, 1)
    reply = await ani.send_photo(photo.encode(sky))
    assert "tidak menemukan kain" in reply.text
    assert not impressions(reply)
    anyway = await ani.tap(reply, "Tetap cari")
    assert "belum yakin" in anyway.text
    assert len(impressions(anyway)) == 10

    admin = ani.inside(telegram.group(privacy=False), admin=True)
    await admin.tap(await admin.send("/pengaturan"), "Jawab setiap foto")
    assert not await admin.send_photo(photo.encode(sky))
    assert impressions(await admin.send_photo(ANY_PHOTO))


async def test_unsure_names_the_nearest_three_and_keeps_no_pixels(telegram, bot, ani):
    reply = await ani.send_photo(photo.encode(photo.decode(cloth_photo(side=1000), 1000)[:750]))
    assert "belum yakin" in reply.text
    assert "mungkin belum ada di katalog" in reply.text
    assert len([label for label in reply.buttons if label.startswith("Lihat ")]) == 3
    assert "Saya tahu namanya" in reply.buttons
    assert len(impressions(reply)) == 10
    usual = ("songket.", "serve.lock", heartbeat.FILE, refusals.LEDGER)
    assert all(path.name.startswith(usual) for path in bot.home.folder.iterdir())
    assert await bot.db.value("SELECT count(*) FROM inbox") == 0
    sizes = {size["file_id"]: size["width"] for size in reply.sent.content["photo"]}
    assert {sizes[call.parameters["file_id"]] for call in telegram.called("getFile")} == {800}


async def test_a_picture_sent_as_a_file_is_known_by_its_content(ani):
    png = io.BytesIO()
    Image.open(io.BytesIO(ANY_PHOTO)).save(png, "PNG")
    reply = await ani.send_document(png.getvalue(), "a.jfif", mime_type="application/octet-stream")
    assert len(impressions(reply)) == 10
    assert "bukan gambar" in (await ani.send_document(b"%PDF-1.4", "a.jpg")).text
    assert "rusak" in (await ani.send_document(ANY_PHOTO[:3000], "a.jpg")).text
    assert "terlalu besar" in (await ani.send_document(bytes(21 * 2**20), "a.jpg")).text


async def test_a_reply_to_her_own_photo_is_about_that_photo(ani):
    sent = (await ani.send_photo(ANY_PHOTO)).sent
    again = await ani.send("ini motif apa kak", reply_to=sent)
    assert len(impressions(again)) == 10
    assert again[0].reply_to is sent


async def test_an_album_gets_one_reply_and_steps_through_its_photos(ani):
    photos = [cloth_photo(number=number) for number in range(3)]
    first = await ani.send_album(photos, ["satu", "<b>dua</b>"])
    assert len(first) == 1
    assert "Foto ke-1 dari album Anda: satu" in first.text
    assert not await ani.send_late_album_item(first.sent, ANY_PHOTO, "terlambat")

    reply, seen = first, []
    for label in ("berikutnya", "berikutnya", "berikutnya", "pertama"):
        reply = await ani.tap(reply, label)
        seen.append((reply[0].reply_to.text, reply.text.splitlines()[0]))
    assert seen == [
        ("<b>dua</b>", "Foto ke-2 dari album Anda: <b>dua</b>"),
        ("", "Foto ke-3 dari album Anda"),
        ("terlambat", "Foto ke-4 dari album Anda: terlambat"),
        ("satu", "Foto ke-1 dari album Anda: satu"),
    ]


async def test_a_bad_first_file_does_not_hide_the_rest_of_its_album(ani):
    def send():
        for content in (b"words", ANY_PHOTO):
            ani.phone.send_document(content, "a.jpg", album="77")

    reply = await ani.do(send)
    assert "bukan gambar" in reply.text
    assert impressions(await ani.tap(reply, "berikutnya"))


async def test_keyboards_outlive_a_restart_and_a_repeated_tap_sends_nothing(bot, ani):
    reply = await ani.send_photo(ANY_PHOTO)
    await bot.restart()
    assert len((await ani.tap(reply, 0, times=3)).photos) == 10
    await bot.restart()
    repeated = await ani.tap(reply, 0)
    assert not repeated
    assert "Sudah dikirim" in repeated.toast
    await bot.db.execute("UPDATE taps SET handled = handled - 600")
    assert len((await ani.tap(reply, 0)).photos) == 10


async def test_an_expired_search_asks_for_the_photo_again(telegram, bot, ani):
    reply = await ani.send_photo(ANY_PHOTO)
    await bot.db.execute(
        "UPDATE searches SET created = created - ?", saved_searches.KEPT_SECONDS + 1
    )
    assert "Kirim fotonya lagi" in (await ani.tap(reply, 0)).toast
    telegram.fail("answerCallbackQuery", 400, "Bad Request: query is too old")
    assert "Kirim fotonya lagi" in (await ani.tap(reply, 0)).text


async def test_made_up_buttons_do_nothing(telegram, ani):
    reply = await ani.send_photo(ANY_PHOTO)
    real = keys(reply)[0]["callback_data"]
    key = real.split(":")[0]
    for data in ("x", ":", key, f"{key}:99", f"{key}:-1", f"{key}:²", "pictures:1:0", "'; DROP"):
        answer = await ani.press(reply, data)
        assert answer.toast and not answer, data
    budi = telegram.person("Budi")
    assert not await budi.press(await budi.send("/start"), real)


async def test_pictures_hidden_or_removed_since_the_search_are_not_shown(telegram, launch):
    bot, (hidden, removed, kept) = await own_catalogue(launch)
    ani = telegram.person()
    reply = await ani.send_photo(ANY_PHOTO)
    await snapshot.save_picture(bot.db, hidden, Motif("m0", "Motif 0"), shown=False)
    await remove(Editor(bot.home), [removed])
    pictures = await ani.tap(reply, "Rukun")
    assert len(pictures.photos) == 1
    assert re.search("1. Motif 2.*\nBelum ada catatan tentang maknanya", pictures.text)
    assert "ilustrasi" not in pictures.text
    assert not (await ani.send("Motif 0")).photos

    await remove(Editor(bot.home), [kept])
    assert "tidak ada di katalog" in (await ani.tap(await ani.tap(pictures, "Kembali"), 0)).text


async def test_a_picture_hidden_while_its_send_waits_is_not_sent(telegram, launch):
    bot, (hidden, *_) = await own_catalogue(launch)
    ani = telegram.person()
    reply = await ani.send_photo(ANY_PHOTO)
    flood = telegram.flood("sendMediaGroup", seconds=1)
    flood.before = lambda: snapshot.save_picture(
        bot.db, hidden, Motif("m0", "Motif 0"), shown=False
    )
    stopped = await ani.tap(reply, "Rukun")
    assert not stopped.photos
    assert "coba lagi" in stopped.text
    assert len((await ani.tap(reply, "Rukun")).photos) == 2


async def test_only_what_is_confirmed_and_carried_is_said_to_be(telegram, launch):
    bot, _ = await own_catalogue(launch, confirmed=True)
    await snapshot.save_motif(bot.db, Motif("m1", "Motif 1"), impressions=["Sabar"])
    await bot.app.searcher.fitted()
    ani = telegram.person()
    reply = await ani.send_photo(ANY_PHOTO)
    carrying, others = (await ani.tap(reply, "Sabar")).text.split("tidak tercatat padanya")
    assert re.findall(r"Motif \d", carrying) == ["Motif 1"]
    assert sorted(re.findall(r"Motif \d", others)) == ["Motif 0", "Motif 2"]
    assert "diperiksa" not in others
    await snapshot.save_motif(bot.db, Motif("m1", "Motif 1"), confirmed=False)
    assert "Sebagian keterangan ini belum diperiksa" in (await ani.tap(reply, "Rukun")).text


async def test_markup_and_long_words_in_the_catalogue_stay_text(telegram, launch):
    words = "<b>&amp; { $x } 🧵" * 400
    long = dict.fromkeys(("name", "region", "meaning_id"), words)
    lists = {name: [words, f"{words}!"] for name in ("aliases", "impressions", "placement")}
    await own_catalogue(launch, 10, **long, **lists, sources=['https://a.id/"><b>', words])
    ani = telegram.person()
    reply = await ani.send_photo(ANY_PHOTO)
    pictures = await ani.tap(reply, 0)
    card = await ani.tap(pictures, 0)
    for each in (reply, pictures, card, await ani.tap(card, 0)):
        assert "<b>&amp; { $x } 🧵" in each.text
    assert len((await ani.inline("")).results) == 10


async def test_an_empty_catalogue_says_so(telegram, launch):
    await launch(starter=False)
    ani = telegram.person()
    assert "belum berisi gambar" in (await ani.send_photo(ANY_PHOTO)).text
    assert "kosong" in (await ani.send("/motif")).text


async def test_the_data_saver_gives_one_small_sheet(ani):
    await ani.tap(await ani.send("/pengaturan"), "Hidupkan hemat kuota")
    pictures = await ani.tap(await ani.send_photo(ANY_PHOTO), 0)
    [sheet] = pictures.photos
    assert len(sheet) <= 150_000
    assert Image.open(io.BytesIO(sheet)).width >= 360
    assert "ilustrasi" in pictures.text


@pytest.mark.parametrize(
    ("code", "word"),
    [("id", "Selamat"), (None, "Selamat"), ("ms-MY", "model bahasa"), ("en-GB", "Welcome")],
)
async def test_the_language_follows_the_phone(telegram, bot, code, word):
    assert word in (await telegram.person("Ani", code).send("/start")).text


async def test_a_chosen_language_is_remembered(bot, ani):
    settings = await ani.tap(await ani.send("/language"), "English")
    assert "Data saver" in settings.text
    assert (await ani.tap(settings, "English")).messages == settings.messages
    await bot.restart()
    assert "/settings" in (await ani.send("/BANTUAN")).text
    assert "Choose an impression" in (await ani.send_photo(ANY_PHOTO)).text
    assert ani.phone.commands()[0]["command"] == "search"

    await ani.tap(settings, "Melayu")
    assert "gambar" in ani.phone.commands()[0]["description"]
    await ani.tap(settings, "Ikut bahasa telefon")
    assert "✓ Ikuti bahasa HP" in settings.buttons
    assert not [
        key
        for key, menu in ani.phone.world.profile.commands.items()
        if str(ani.id) in key[0] and menu
    ]


async def test_a_webp_picture_is_searched_and_a_sticker_from_a_pack_is_not(ani):
    webp = io.BytesIO()
    Image.open(io.BytesIO(ANY_PHOTO)).save(webp, "WEBP")
    assert len(impressions(await ani.send_sticker(webp.getvalue()))) == 10
    assert "Kirim foto" in (await ani.send_sticker(webp.getvalue(), set_name="Kucing")).text


async def test_anything_else_gets_a_hint_and_an_edit_gets_nothing(ani):
    assert "/bantuan" in (await ani.send("/entah")).text
    assert "Kirim foto" in (await ani.send("/cari")).text
    dice = {"dice": {"emoji": "🎲", "value": 3}}
    assert "Kirim foto" in (await ani.do(lambda: ani.phone.send_content(dice))).text
    assert not await ani.edit((await ani.send_photo(ANY_PHOTO)).sent, "/cari")


async def test_menus_are_set_even_if_telegram_fails_at_first(telegram, launch, caplog):
    fault = telegram.fail("setMyCommands", 400, "Bad Request: no", times=math.inf)
    await launch()
    ani, eve = telegram.person(), telegram.person("Eve", "en")
    assert await ani.send("/start")
    fault.clear()
    await telegram.until(lambda: len(telegram.world.profile.short_descriptions) == 3)
    member = ani.inside(telegram.group())
    menus = [[each["command"] for each in who.phone.commands()] for who in (ani, eve, member)]
    assert {"cari", "pengaturan"} <= set(menus[0])
    assert len(menus[0]) <= 7
    assert "hapus" not in menus[0]
    assert "/hapus" in (await ani.send("/bantuan")).text
    assert {"search", "settings"} <= set(menus[1])
    assert "cari" in menus[2]
    assert "pengaturan" not in menus[2]
    caplog.clear()
