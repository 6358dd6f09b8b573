"""Store a small home of this release, for every later release to open. Its pictures are drawings.

python -m tests.bot.stored_homes.make

Run it once for each release that adds a migration, and never change a home that is stored.
"""

import asyncio
import io
import shutil
import sqlite3
import tomllib
import zipfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from data.home import DATABASE, PICTURES
from data.photos.refusals import LEDGER
from tests.bot.chat.test_charts import keep
from tests.bot.conftest import cloth_photo
from tests.closeups import anchors
from tests.fieldwork import SIAK
from tests.process import CURATOR, ROOT, BotProcess
from tests.telegram.driver import Telegram

FOLDER = Path(__file__).parent
ANI, BUDI, CITRA, DEWI, EKO, FITRI = range(7_000_000_001, 7_000_000_007)
MEANING = "Makna uji dari kurator."
VOICE = b"OggS stands for a voice note"
KNOWN = "Masukan uji dari penenun."
ERASED = "Catatan yang dihapus"
CHART = "Tepi Mak"
TABLE = "No. Inventaris,Motif,Foto,Titik\nT-2,Kabut,2.jpg,50 20\nT-2,Keker,2.jpg,50 80\n"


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

    await fill_since_0_2(telegram, curator)
    await fill_since_0_3(telegram, curator)
    telegram.flood(seconds=600, chat=ani.chat)
    ani.phone.send("/catatanku")  # It stays in the inbox.
    await telegram.until(lambda: not telegram.world.updates.pending)
    await bot.stop()


async def fill_since_0_2(telegram, curator):
    """Records 5 to 7, and whatever else the first release could not store."""
    citra, dewi = telegram.person("Citra", "ms", CITRA), telegram.person("Dewi", user_id=DEWI)
    photos = iter([cloth_photo("kabut", number, side=96) for number in range(4)])
    for person in (citra, dewi):
        await person.tap(await person.send("/izin"), "Boleh")

    screen = await citra.tap(await citra.send("/izin"), "🌐")
    for choice in range(3):  # the web, a credit and a licence, each with its first answer
        screen = await citra.tap(await citra.tap(screen, choice), 0)
    caption = "/catat Kabut dan Keker\nTahun: 1985"
    await citra.send_document(next(photos), "IMG_5.jpg", caption)
    await citra.send_voice(VOICE, seconds=4)
    await citra.send("/selesai")
    await curator.tap(await curator.send("/tinjau 5"), "Setujui")

    await dewi.tap(await dewi.send_photo(anchors(), "/pola"), "Simpan ke catatan")
    await dewi.send("Corak Uji")
    await curator.tap(await curator.send("/tinjau 6"), "Setujui")
    await dewi.tap(await dewi.send("Keker"), "Di sini beda")
    await dewi.send(KNOWN)
    await dewi.tap(await dewi.send("Siak"), "Kirim ke kurator")
    await curator.tap(await curator.tap(await curator.send("/tinjau"), "Masukan"), "Terima")

    sheet = io.BytesIO()
    with zipfile.ZipFile(sheet, "w") as archive:
        archive.writestr("daftar.csv", "No. Inventaris,Motif,Penenun,Foto\nT-1,Kabut,Uji,1.jpg\n")
        archive.writestr("1.jpg", next(photos))
    await curator.tap(await curator.send_document(sheet.getvalue(), "daftar.zip"), "Impor")

    eko = telegram.person("Eko", user_id=EKO)
    await eko.tap(await eko.send_photo(next(photos), f"/catat Kabut, {ERASED}"), "Boleh")
    await eko.tap(await eko.send("/hapus"), "Ya, hapus")
    await curator.tap(await curator.send(f"/blokir {EKO}"), "Ya")
    await curator.tap(await curator.send(f"/kurator {DEWI}"), "Ya")


async def fill_since_0_3(telegram, curator):
    """Record 9 with two named parts, and a kept chart that was turned."""
    sheet = io.BytesIO()
    with zipfile.ZipFile(sheet, "w") as archive:
        archive.writestr("daftar.csv", TABLE)
        archive.writestr("2.jpg", cloth_photo("kabut", 4, side=96))
    await curator.tap(await curator.send_document(sheet.getvalue(), "daftar.zip"), "Impor")

    fitri = telegram.person("Fitri", user_id=FITRI)
    shown = await fitri.tap(await keep(fitri, CHART), "Putar")
    await fitri.tap(await fitri.tap(shown, "Lembar pola"), "Batas loncatan")
    await fitri.send("4")


async def main():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    target = FOLDER / project["version"]
    if target.exists():
        raise SystemExit(f"{target} is stored already. Raise the version in pyproject.toml first.")
    with TemporaryDirectory() as scratch:
        async with Telegram() as telegram, BotProcess(telegram, Path(scratch)) as bot:
            telegram.settled = bot.settled
            await fill(telegram, bot)
        target.mkdir()
        shutil.copytree(bot.home / PICTURES, target / PICTURES)
        shutil.copy(bot.home / LEDGER, target)
        with closing(sqlite3.connect(bot.home / DATABASE)) as db:
            db.execute("VACUUM INTO ?", [str(target / DATABASE)])


if __name__ == "__main__":
    asyncio.run(main())
