"""Random answers, decisions and undos in the chat, and which photos a stranger is then sent.

Each photo is one colour that no drawing has, so it is recognised on any sheet, at any size.
"""

import random

import numpy as np
import pytest

from bot.chat.browse.cards import MotifPhotos
from bot.chat.screens import Shown
from bot.chat.search.reply import TenPictures
from bot.chat.states import Found
from bot.demo.standin import keyboards
from core import photo
from data.chat import screens
from tests.bot.chat.record.conftest import agreeing, record

COLOURS = [(0, 255, 0), (0, 255, 255), (255, 0, 255), (0, 0, 255)]  # of records 1, 2, ...


def records_in(pictures):
    seen = set()
    for pixels in (photo.decode(picture, 160).astype(int) for picture in pictures):
        for number, colour in enumerate(COLOURS, 1):
            if (np.abs(pixels - colour).max(axis=2) < 25).sum() > 20:
                seen.add(number)
    return seen


def plain_photo(colour):
    return photo.encode(np.full((240, 320, 3), colour, np.uint8))


class Onlooker:
    """She looks everywhere, and keeps every button that ever brought her a record's photo."""

    def __init__(self, person, bot):
        self.person, self.bot, self.buttons = person, bot, {}

    async def state(self, button, message):
        key, _, number = button.get("callback_data", "").partition(":")
        shown = Shown.read(await screens.find(self.bot.db, key, message.chat.id))
        return shown and shown.buttons[int(number)]

    async def look(self, rng):
        person, seen = self.person, set()
        card = await person.send("keker")
        seen |= records_in(card.photos)
        search = await person.send_photo(plain_photo(rng.choice(COLOURS)))
        fresh = {
            key["callback_data"]: message
            for message in (*card.messages, *search.messages)
            for key in keyboards.buttons(message.markup)
            if isinstance(await self.state(key, message), MotifPhotos | Found | TenPictures)
        }
        taps = [*fresh.items()][:2] + rng.sample([*fresh.items()], min(2, len(fresh)))
        taps += rng.sample([*self.buttons.items()], min(3, len(self.buttons)))
        for data, message in taps:
            if found := records_in((await person.press(message, data)).photos):
                self.buttons[data] = message
                seen |= found
        files = person.telegram.world.files.by_id
        results = (await person.inline("keker")).results
        shared = [files[r["photo_file_id"]].data for r in results if "photo_file_id" in r]
        return seen | records_in([*search.photos, *shared])


@pytest.mark.parametrize("seed", [0])
async def test_no_hidden_photo_is_ever_sent(telegram, ani, curator, bot, seed, monkeypatch):
    monkeypatch.setattr(screens, "VERSIONS", 1000)  # so that her old buttons stay alive
    rng, onlooker = random.Random(seed), Onlooker(telegram.person("Budi"), bot)
    for colour in COLOURS:
        await record(ani, plain_photo(colour), caption="Keker")
    for number in range(1, len(COLOURS) + 1):
        await curator.tap(await curator.send(f"/tinjau {number}"), "✅ Setujui")
    everything = set(range(1, len(COLOURS) + 1))
    assert await onlooker.look(rng) == everything

    async def own(number):
        return await ani.tap(await ani.send("/catatanku"), f"No. {number}:")

    async def opened(number):
        menu = await curator.tap(await curator.send(f"/tinjau {number}"), "Perbaiki")
        return await curator.tap(await curator.tap(menu, "Foto"), 0)

    # Each way to say no gives back the way to lift it.
    async def refuse(_):
        await agreeing(ani, rng.choice(["kurator saja", "Jangan simpan"]))
        return lambda: agreeing(ani, "Boleh")

    async def withhold(number):
        card = await ani.tap(await own(number), "untuk kurator saja")
        return lambda: ani.tap(card, "boleh ditampilkan")

    async def hide(number, label="Sembunyikan"):
        done = await curator.tap(await opened(number), label)
        return lambda: curator.tap(done, "Batalkan")

    async def remove(number):
        return await hide(number, "Keluarkan")

    async def reject(number):
        why = await curator.tap(await curator.send(f"/tinjau {number}"), "Tolak")
        done = await curator.tap(why, "wajah")
        return lambda: curator.tap(done, "Batalkan")

    async def delete(number):
        await ani.tap(await ani.tap(await own(number), "Hapus"), "Ya")

    ways, forbidden = [refuse, withhold, hide, remove, reject, delete], set()
    for way in rng.sample(ways, len(ways)):
        number = rng.choice(sorted(everything - forbidden))
        if "⭐ Gambar kartu" in (screen := await opened(number)).buttons and rng.random() < 0.5:
            await curator.tap(screen, "Gambar kartu")
        lift = await way(number)
        forbidden.add(number)
        allowed = set() if way is refuse else everything - forbidden
        assert await onlooker.look(rng) == allowed, way.__name__
        if lift and (way is refuse or len(forbidden) > 1 or rng.random() < 0.5):
            await lift()
            forbidden.remove(number)
    assert await onlooker.look(rng) == everything - forbidden
