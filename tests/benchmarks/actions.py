"""The time of every command and button in the chat, in a small home and one of 20,000 records.

python -m tests.benchmarks.actions [--engine dino] [--size large]

It plays a few stories, tapping whatever kind of button is new, and names any that it missed. A time
runs to the bot's last call to Telegram, and is of a first use, with nothing uploaded yet. It is
also given in searches: the median time of five photos through the same chat. The quiet wait for
more photos is shortened to 0.05 s. The records share 200 photos, and the engine has already looked
at them, but for the row that says otherwise.
"""

import argparse
import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.chat import routes
from bot.demo.standin import keyboards
from core import photo
from data.catalogue import changes
from data.catalogue.motif import Motif, slug
from data.catalogue.snapshot import save_motif
from data.home import DATABASE, open_home
from data.records.consent import give_consent
from data.records.record import RecordPhoto
from tests.benchmarks.load import drawn_photos
from tests.data.transfer.samples import add_record
from tests.fieldwork import SIAK, from_camera, snapshot
from tests.process import CURATOR, BotProcess
from tests.telegram.driver import Telegram

SIZES = {"small": (2, 60), "large": (400, 20_000)}  # further motifs, and records of one photo
PHOTOS = 200
TIMING = {"paced": False, "album_quiet": 0.05}
ANI = 7
LISTS = (
    *("/motif", "/makna", "/catatanku", "/tinjau", "/riwayat", "/blokir", "[page]", "[recs]"),
    *("[review-sheet]", "[filters]", "[filter]", "[history]", "[history-open]", "[photos]"),
)
# These change what other buttons do, so the stories tap them by name.
BY_NAME = {
    *("consent", "consent-then", "language", "saver", "forget", "wrong", "block", "curator-add"),
    *("rec-delete", "rec-unphoto", "rec-motif", "visit-finish", "visit-another", "visit-searched"),
    *("review-yes", "review-no", "review-new", "review-as", "review-all", "undo", "edit-add"),
    *("edit-retire", "photo-do", "known-withdraw", "recs-export"),
}


async def fill(folder, motifs, records, pictures):
    """One import. Half of the records are approved, and a quarter are Ani's."""
    async with open_home(folder) as home:
        names = [f"Corak Uji {number}" for number in range(motifs)]
        digests = [home.store_picture(picture) for picture in pictures[:records]]
        async with changes.changing(home.db, "import", title="survei.zip"):
            for name in names:
                await save_motif(home.db, Motif(slug(name), name), meaning_id="Uji")
            for number in range(1, records + 1):
                await add_record(
                    home,
                    number,
                    status="approved" if number <= records // 2 else "waiting",
                    motif=slug(names[number % motifs]),
                    contributor=ANI + number % 2 + 2 * (number > records // 2),
                    region=f"Daerah {number % 7}",
                    photos=(RecordPhoto(digests[number % len(digests)]),),
                )
        await give_consent(home.db, ANI, "Ani", "shown")
        await home.db.execute(
            "INSERT INTO engine_checks SELECT id, version, NULL, NULL FROM records"
        )


class Tour:
    def __init__(self, telegram):
        self.telegram, self.seconds = telegram, {}

    async def time(self, label, action):
        self.telegram.calls.clear()
        start = time.monotonic()
        reply = await action
        last = max(call.time for call in self.telegram.calls if call.method != "getUpdates")
        self.seconds.setdefault(label, last - start)
        self.last = last - start
        return reply

    async def send(self, person, text, label=None):
        reply = await self.time(label or text.split()[0], person.send(text))
        return await self.explore(person, reply)

    async def tap(self, person, reply, name, which=0, label=""):
        found = [each for each in _buttons(reply) if _name(each[1]) == name]
        assert found, f"No button {name} in {reply}"
        message, data = found[which]
        return await self.time(f"[{name}]{label}", person.press(message, data))

    async def explore(self, person, reply):
        for message, data in _buttons(reply):
            if (name := _name(data)) not in BY_NAME and f"[{name}]" not in self.seconds:
                await self.explore(
                    person, await self.time(f"[{name}]", person.press(message, data))
                )
        return reply

    async def searching(self, ani, photos):
        for command in ("/mulai", "/bantuan", "/cari", "/motif", "/makna", "/bahasa"):
            await self.send(ani, command)
        await self.explore(ani, await self.time("a first photo", ani.send_photo(photos[0])))
        times = []
        for each in photos[5:10]:
            await self.time("a first photo", ani.send_photo(each))
            times.append(self.last)
        self.seconds["a search"] = median(times)
        await self.explore(ani, await self.time("an album of ten", ani.send_album(photos[:10])))
        await self.send(ani, "pucuak rabuang", "a misspelt motif")
        await self.send(ani, "kain " * 800, "4,000 characters")
        await self.time("an inline query", ani.inline("kerukunan"))
        settings = await self.send(ani, "/pengaturan")
        await self.tap(ani, settings, "language")
        await self.tap(ani, settings, "saver")
        await self.tap(ani, await ani.send_photo(photos[1]), "pictures", label=" as a sheet")
        await self.send(ani.inside(self.telegram.group(), admin=True), "/bahasa@SongketDemoBot")

    async def recording(self, ani, photos):
        newcomer = self.telegram.person()
        await self.tap(newcomer, await newcomer.send("/catat"), "consent")
        await self.tap(ani, await self.send(ani, "/izin"), "consent", 1, " to hide")
        await self.tap(ani, await ani.send("/izin"), "consent", label=" to show")
        asked = await self.tap(ani, await ani.send_photo(photos[2]), "wrong")
        await self.tap(ani, asked, "rec-motif")
        await self.send(ani, "/catat")
        sent = ani.send_document(from_camera(photos[3]), "kain.jpg", "Pulir")
        card = await self.explore(ani, await self.time("a photo for a record", sent))
        await self.tap(ani, await ani.send_location(*SIAK), "visit-another")
        sent = ani.send_album(photos[:10], ["Keker"])
        card = await self.tap(ani, await self.time("ten photos for a record", sent), "rec", -1)
        await self.tap(ani, await self.tap(ani, card, "rec-photos"), "rec-unphoto")
        overview = await self.time("a location", ani.send_location(*SIAK))
        await self.explore(ani, await self.tap(ani, overview, "rec"))
        await self.tap(ani, await ani.send_location(*SIAK), "visit-finish")
        await ani.send_photo(photos[4], "/catat Pulir")
        await self.send(ani, "/selesai")
        card = await self.tap(ani, await self.send(ani, "/catatanku"), "rec")
        card = await self.tap(ani, await self.tap(ani, card, "recs"), "rec")
        await self.tap(ani, await self.tap(ani, card, "rec-delete"), "rec-delete", 0, " confirmed")
        await ani.send_album(photos[10:])
        await self.tap(ani, await ani.send("/catat"), "visit-searched")
        await self.send(ani, "/batal")

    async def curating(self, curator, home):
        sheet = await self.send(curator, "/tinjau")
        sheet = await self.tap(curator, sheet, "review-all")
        card = await self.tap(curator, sheet, "review-open")
        card = await self.tap(curator, card, "review-yes")
        card = await self.tap(curator, await self.tap(curator, card, "review-why"), "review-as")
        await self.tap(curator, card, "review-relabel")
        offer = await self.time("a typed label", curator.send("Lancang Kuning"))
        await self.tap(curator, await self.tap(curator, offer, "review-why", -1), "review-as")
        change = await self.tap(curator, await self.send(curator, "/riwayat"), "history-open")
        await self.explore(curator, await self.tap(curator, change, "undo"))
        log = await curator.send("/riwayat")
        await self.tap(curator, log, "history-open", -1, " of the import")
        await self.send(curator, "/tinjau corak uji 1, daerah", "/tinjau, filtered")
        await self.send(curator, "/sunting Corak Uji 1")
        await self.tap(curator, await curator.send("/sunting Zapin Melayu"), "edit-add")
        more = await self.tap(curator, await curator.send("/sunting Corak Uji 0"), "edit-more")
        await self.tap(curator, await self.tap(curator, more, "edit-retire"), "edit-retire", 0, "!")
        for _ in range(5):  # Until the history has a second page.
            await self.tap(curator, await curator.send("/sunting Pulir"), "edit-ask")
            await self.time("a typed meaning", curator.send(f"Makna {time.time()}"))
        for command in (
            "/sunting Pulir",
            "Pulir",
            "/riwayat",
            "/status",
            "/kurator",
            "/blokir",
            "/rancang",
        ):
            await self.send(curator, command, "a typed motif" if command == "Pulir" else None)
        with closing(sqlite3.connect(home / DATABASE, timeout=30)) as db, db:
            db.execute("DELETE FROM engine_checks")
        await self.time("a sheet new to the engine", curator.send("/tinjau"))


def _buttons(reply):
    keys = ((message, key) for message in reply for key in keyboards.buttons(message.markup))
    return [(message, key["callback_data"]) for message, key in keys if "callback_data" in key]


def _name(data):
    return data.partition(":")[0]


async def measure(size, engine, photos):
    scaled = (photo.resize(photo.decode(snapshot(n), 160), 1280, 960) for n in range(PHOTOS))
    with TemporaryDirectory() as folder:
        home = Path(folder)
        await fill(home, *size, [photo.encode(pixels) for pixels in scaled])
        async with Telegram() as telegram, BotProcess(telegram, home, TIMING, engine=engine) as bot:
            telegram.settled = bot.settled
            tour, ani = Tour(telegram), telegram.person(user_id=ANI)
            await tour.searching(ani, photos)
            await tour.recording(ani, photos)
            await tour.curating(telegram.person(user_id=CURATOR), home)
            await tour.tap(ani, await tour.send(ani, "/hapus"), "forget", -1)
            assert " ERROR " not in bot.log, bot.log
    return tour.seconds


def main(engine, sizes):
    photos = drawn_photos()
    everything = {f"/{command.name}" for command in routes.COMMANDS}
    everything |= {f"[{action.name}]" for action, _ in routes.BUTTONS}
    for size in sizes:
        seconds = asyncio.run(measure(SIZES[size], engine, photos))
        searches = {label: each / seconds["a search"] for label, each in seconds.items()}
        print(f"{f'{SIZES[size][1]:,} records':<32}{'ms':>8}{'searches':>10}")
        for label in sorted(seconds, key=seconds.get, reverse=True):
            print(f"{label:<32}{1000 * seconds[label]:8.0f}{searches[label]:10.1f}")
        slowest = max((label for label in seconds if label.startswith(LISTS)), key=seconds.get)
        print(f"The slowest list: {slowest}, {searches[slowest]:.1f} searches")
        print("Not reached:", ", ".join(sorted(everything - seconds.keys())) or "none")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", default="dino")
    parser.add_argument("--size", choices=SIZES)
    options = parser.parse_args()
    main(options.engine, [options.size] if options.size else SIZES)
