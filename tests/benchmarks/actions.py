"""The time of every command and button in the chat, in a small home and one of 20,000 records.

python -m tests.benchmarks.actions [--engine dino] [--size large]

It plays a few stories, tapping whatever kind of button is new, and names any that it missed. A time
runs to the bot's last call to Telegram, and is of a first use, with nothing uploaded yet. It is
also given in searches: the median time of five photos through the same chat. The quiet wait for
more photos is shortened to 0.05 s. The records share 200 photos, which are mapped and checked, but
for the row that says otherwise. In the large home the bot is still learning them at first.
"""

import argparse
import asyncio
import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.chat import routes
from bot.chat.screens import HANDLERS
from bot.chat.view import KINDS, Screen
from bot.demo.standin.keyboards import buttons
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
    *("/motif", "/makna", "/catatanku", "/tinjau", "/riwayat", "/blokir", "[MotifList]"),
    *("[OwnRecords]", "[ReviewSheet]", "[ChooseFilter]", "[FilterBy]", "[History]"),
    *("[OneChange]", "[Gallery]"),
)
# A screen changes nothing, so the tour opens each that it meets. Of the actions it takes these
# unasked, and the stories tap the others by name.
HARMLESS = {
    "NextRecord",
    "SendAttached",
    "SendSheet",
    "Invite",
    "LabelPhoto",
    "NextPhoto",
    "Remark",
}
# The tour taps all the buttons of a message, however often that has been edited meanwhile.
PRELUDE = "from data.chat import screens; screens.VERSIONS = 1000"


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
        await home.db.execute("UPDATE holdings SET simple = 1")
        await home.db.execute(
            "INSERT INTO engine_checks SELECT id, version, NULL, NULL FROM records"
        )


class Tour:
    def __init__(self, telegram, home):
        self.telegram, self.home, self.seconds = telegram, home, {}

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.home / DATABASE, timeout=30)) as db, db:
            return db.execute(statement, values).fetchall()

    def buttons(self, reply):
        """Each one's message, its callback data, and the name of its state."""
        found = []
        for message in reply:
            for data in filter(None, (k.get("callback_data") for k in buttons(message.markup))):
                key, number = data.split(":")
                [(stored,)] = self.sql("SELECT buttons FROM screens WHERE key = ?", key)
                found.append((message, data, json.loads(stored)[int(number)][0]))
        return found

    async def time(self, label, action):
        self.telegram.calls.clear()
        start = time.monotonic()
        reply = await action
        last = max(call.time for call in self.telegram.calls if call.method != "getUpdates")
        self.seconds.setdefault(label, last - start)
        self.last = last - start
        return reply

    async def send(self, person, text, label=None):
        """Explores from the reply, and then asks afresh, since exploring edits it."""
        await self.explore(person, await self.time(label or text.split()[0], person.send(text)))
        return await person.send(text)

    async def tap(self, person, reply, *names, which=0, label=""):
        """One button after another. `which` chooses among several of the last name."""
        for step, name in enumerate(names, 1 - len(names)):
            found = [each for each in self.buttons(reply) if each[2] == name]
            assert found, f"No button {name} in {reply}"
            message, data, _ = found[0 if step else which]
            reply = await self.time(f"[{name}]{'' if step else label}", person.press(message, data))
        return reply

    async def explore(self, person, reply):
        for message, data, name in self.buttons(reply):
            harmless = issubclass(KINDS[name], Screen) or name in HARMLESS
            if harmless and f"[{name}]" not in self.seconds:
                there = await self.time(f"[{name}]", person.press(message, data))
                await self.explore(person, there)

    async def searching(self, ani, photos):
        for command in ("/mulai", "/bantuan", "/cari", "/pola", "/motif", "/makna", "/bahasa"):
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
        await self.tap(ani, await self.send(ani, "/pengaturan"), "Choose", which=-1)
        await self.tap(ani, await ani.send_photo(photos[1]), "TenPictures", label=" as a sheet")
        await self.send(ani.inside(self.telegram.group(), admin=True), "/bahasa@SongketDemoBot")

    async def recording(self, ani, photos):
        newcomer = self.telegram.person()
        await self.tap(newcomer, await newcomer.send("/catat"), "AnswerConsent")
        await self.tap(
            ani, await self.send(ani, "/izin"), "AnswerConsent", which=1, label=" to hide"
        )
        await self.tap(ani, await ani.send("/izin"), "AnswerConsent", label=" to show")
        await self.tap(ani, await ani.send_photo(photos[2]), "WrongMotif", "ChooseMotif")
        await self.send(ani, "/catat")
        sent = ani.send_document(from_camera(photos[3]), "kain.jpg", "Pulir")
        await self.explore(ani, await self.time("a photo for a record", sent))
        await self.time("ten photos for a record", ani.send_album(photos[:10], ["Keker"]))
        await self.explore(ani, await self.time("a location", ani.send_location(*SIAK)))
        await self.time("/selesai", ani.send("/selesai"))
        await self.tap(
            ani, await self.send(ani, "/catatanku"), "OwnRecord", "OwnFiles", "DeleteFile"
        )
        await self.tap(
            ani, await ani.send("/catatanku"), "OwnRecord", "AskToDelete", "DeleteRecord"
        )
        await ani.send_album(photos[10:])
        await self.tap(ani, await ani.send("/catat"), "RecordSearched")
        await self.time("/batal", ani.send("/batal"))

    async def curating(self, curator):
        sheet = await self.send(curator, "/tinjau")
        decisions = "ApproveAll", "Review", "Decide", "AskWhy", "Decide", "Relabel"
        await self.tap(curator, sheet, *decisions)
        offer = await self.time("a typed label", curator.send("Lancang Kuning"))
        await self.tap(curator, await self.tap(curator, offer, "Decide", which=-1), "Decide")
        await self.tap(curator, await self.send(curator, "/riwayat"), "OneChange", "Undo")
        log = await curator.send("/riwayat")
        await self.tap(curator, log, "OneChange", which=-1, label=" of the import")
        await self.send(curator, "/tinjau corak uji 1, daerah", "/tinjau, filtered")
        editor = await self.send(curator, "/sunting Corak Uji 1")
        await self.tap(curator, editor, "Gallery", "OnePhoto", "ChangePicture", "Back")
        await self.tap(curator, await curator.send("/sunting Zapin Melayu"), "AddMotif")
        editor = await curator.send("/sunting Corak Uji 0")
        await self.tap(curator, editor, "ConfirmMotif", "MoreEdits", "AskToRetire", "RetireMotif")
        for _ in range(5):  # Until the history has a second page.
            await self.tap(curator, await curator.send("/sunting Pulir"), "EditFact")
            await self.time("a typed meaning", curator.send(f"Makna {time.time()}"))
        for command in ("/riwayat", "/status", "/kurator", "/blokir", "/impor", "/rancang"):
            await self.send(curator, command)
        await self.send(curator, "Pulir", "a typed motif")
        self.sql("DELETE FROM engine_checks")
        await self.time("a sheet new to the engine", curator.send("/tinjau"))


async def measure(size, engine, photos):
    scaled = (photo.resize(photo.decode(snapshot(n), 160), 1280, 960) for n in range(PHOTOS))
    with TemporaryDirectory() as folder:
        home = Path(folder)
        await fill(home, *size, [photo.encode(pixels) for pixels in scaled])
        async with (
            Telegram() as telegram,
            BotProcess(telegram, home, TIMING, PRELUDE, engine=engine) as bot,
        ):
            telegram.settled = bot.settled
            tour, ani = Tour(telegram, home), telegram.person(user_id=ANI)
            await tour.searching(ani, photos)
            await tour.recording(ani, photos)
            await tour.curating(telegram.person(user_id=CURATOR))
            await tour.tap(ani, await tour.send(ani, "/hapus"), "Forget")
            assert " ERROR " not in bot.log, bot.log
    return tour.seconds


def main(engine, sizes):
    photos = drawn_photos()
    everything = {f"/{command.name}" for command in routes.COMMANDS}
    opened = {type(command.opens) for command in routes.COMMANDS}
    everything |= {f"[{kind.__name__}]" for kind in HANDLERS.keys() - opened}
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
