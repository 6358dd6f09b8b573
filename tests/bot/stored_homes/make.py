"""Store a small home of this release, for every later release to open. Its pictures are drawings.

python -m tests.bot.stored_homes.make

Run it once for each release that adds a migration, and never change a home that is stored.
"""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from data.home import DATABASE, PICTURES
from tests.bot.conftest import cloth_photo
from tests.fieldwork import SIAK
from tests.process import CURATOR, BotProcess
from tests.telegram.driver import Telegram

FOLDER = Path(__file__).parent
ANI, BUDI = 7_000_000_001, 7_000_000_002
MEANING = "Makna uji dari kurator."


async def fill(telegram, bot):
    ani, budi = telegram.person("Ani", user_id=ANI), telegram.person("Budi", user_id=BUDI)
    curator = telegram.person("Kurator", user_id=CURATOR)
    photos = iter([cloth_photo("pulir", number, side=96) for number in range(7)])
    await ani.tap(await ani.send_photo(next(photos)), 0)
    await budi.tap(await budi.send("/izin"), "kurator saja")
    await budi.tap(await budi.send("/bahasa"), "English")
    await ani.tap(await ani.send("/izin"), "Boleh")

    card = await ani.send_album([next(photos), next(photos)], ["/catat Pulir"])
    for field, words in (("Penenun", "Sanggar Uji"), ("Keterangan", "Catatan uji 🧵")):
        await ani.tap(card, field)
        card = await ani.send(words)
    await ani.send_location(*SIAK)
    await ani.send("/selesai")
    for name in ("Keker", "Rangrang"):
        await ani.send_photo(next(photos), f"/catat {name}")
        await ani.send("/selesai")
    await curator.tap(await curator.send("/tinjau 1"), "Setujui")
    await curator.tap(await curator.tap(await curator.send("/tinjau 2"), "Tolak"), "Motifnya")
    await curator.tap(await curator.send("/sunting Corak Uji"), "Motif baru")
    await curator.tap(await curator.send("/sunting Pulir"), "Ubah makna")
    await curator.send(MEANING)
    await budi.send_photo(next(photos), "/record Pulir")  # A draft.

    telegram.flood(seconds=600, chat=ani.chat)
    ani.phone.send("/catatanku")  # It stays in the inbox.
    await telegram.until(lambda: not telegram.world.updates.pending)
    await bot.stop()


async def main():
    target = FOLDER / version("songket-bot")
    with TemporaryDirectory() as scratch:
        async with Telegram() as telegram, BotProcess(telegram, Path(scratch)) as bot:
            telegram.settled = bot.settled
            await fill(telegram, bot)
        target.mkdir()
        shutil.copytree(bot.home / PICTURES, target / PICTURES)
        with closing(sqlite3.connect(bot.home / DATABASE)) as db:
            db.execute("VACUUM INTO ?", [str(target / DATABASE)])


if __name__ == "__main__":
    asyncio.run(main())
