"""How long a search takes during a large import, from the command line and from the chat.

    python -m tests.benchmarks.stalls [ROWS] [--against FOLDER] [--whole-cloth] [--photos]

The bot has the default engine, and one person searches all the time. The table is an inventory
with no photos. With --photos each row is a small photo of a whole cloth, in a ZIP of folders, and
the time runs until all are mapped. FOLDER is a checkout of another release, whose import is timed
too, with no bot.
One search waits for the import's last step, whatever its photo. It sends a close-up, which is the
quickest kind and so gives the worst ratio, unless --whole-cloth is given.
"""

import argparse
import asyncio
import os
import random
import resource
import sys
import time
from pathlib import Path
from statistics import mean, quantiles
from tempfile import TemporaryDirectory

from bot.botapi.timing import Timing
from bot.cli.terminal import out, progress, table
from bot.demo.standin import Phone, Rules, StandIn, World, keyboards
from bot.service import open_service
from bot.settings import Settings
from core import photo
from data.catalogue import changes
from tests.benchmarks.compare import made_up_scenes, phone_photos
from tests.benchmarks.growth import reply_seconds
from tests.data.transfer.samples import saved_by_excel, zipped
from tests.inventory import MOTIFS, inventory_row

COLUMNS = ("No. Inventaris", "Desa", "Kabupaten", "Penenun", "Tahun", "Lintang", "Bujur")
IDLE_SEARCHES = 8
PAUSE = 0.2  # between searches: shorter than any wait that would matter
CURATOR = 77
SCENES = 12
IMPORTED = "SELECT (SELECT count(*) FROM records) + (SELECT count(*) FROM holdings)"


def write_table(path, count):
    draw = random.Random(0)
    rows = (inventory_row(number, draw) for number in range(1, count + 1))
    return saved_by_excel(
        path,
        [{name: row[name] for name in COLUMNS} | {"Motif": draw.choice(MOTIFS)} for row in rows],
    )


def write_photos(path, count):
    """Small enough for one file in the chat. No two are the same crop."""
    scenes = [photo.decode(each, 256) for each in made_up_scenes(SCENES)]
    files = {}
    for number in range(count):
        down, across = divmod(number // SCENES, 12)
        pixels = photo.shrink(scenes[number % SCENES][down:, across:], 256)
        files[f"Corak Uji {number % SCENES}/{number}.jpg"] = photo.encode(pixels, quality=60)
    return zipped(path, files)


async def by_command(home, path, code=None):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli import main; main()", "import", path, "--yes"),
        cwd=code,
        env=os.environ | {"SONGKET_HOME": str(home)},
        stdout=asyncio.subprocess.DEVNULL,
    )
    assert await process.wait() == 0


async def by_chat(world, path):
    """Its preview counts too."""
    phone = Phone.new(world, "Kurator", user_id=CURATOR)
    phone.send_document(path.read_bytes(), path.name)
    await world.until(lambda: phone.messages[-1].buttons)
    preview = phone.messages[-1]
    phone.tap(preview, keyboards.buttons(preview.markup)[0]["callback_data"])
    await world.until(lambda: "/tinjau" in phone.messages[-1].text)
    shown = set()
    while mapping := {each.text for each in phone.messages if each.text.startswith("⏳")}:
        shown |= mapping
        await asyncio.sleep(PAUSE)
    print(f"The chat showed {len(shown)} steps of mapping.")


async def timed(work):
    """Seconds on the clock, and of the processes that it starts. The bot's own are left out."""

    def now():
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = now()
    await work
    return [f"{end - start:.1f}" for start, end in zip(before, now(), strict=True)]


async def beside_searches(home, path, count, way, jpeg):
    async with StandIn(world := World(Rules(flood_limits=False))) as standin:
        settings = Settings(
            home=home, token=world.token, api_url=standin.url, curators=[CURATOR], log_level="ERROR"
        )
        async with open_service(settings, progress, Timing(paced=False)) as service:
            polling = asyncio.create_task(service.receive())
            idle = mean([await reply_seconds(world, jpeg) for _ in range(IDLE_SEARCHES + 1)][1:])
            work = by_chat(world, path) if way == "chat" else by_command(home, path)
            importing, during = asyncio.create_task(timed(work)), []
            while not importing.done() or len(during) < 2:
                await asyncio.sleep(PAUSE)
                during.append(await reply_seconds(world, jpeg))
            during.append(await reply_seconds(world, jpeg))  # The bot takes in the change.
            seconds = await importing
            polling.cancel()
            db = service.app.db
            assert await db.value(IMPORTED) == count
            await changes.undo(db, (await changes.latest(db)).id)
            assert await db.value(IMPORTED) == 0
    searches = idle, mean(during), quantiles(during, n=20, method="inclusive")[-1], max(during)
    return way, *seconds, *(f"{each:.2f}" for each in searches), f"{max(during) / idle:.1f}"


async def main(count, against, whole_cloth, photos):
    jpeg = next((made_up_scenes if whole_cloth else phone_photos)(1))
    headers = ("Import", "Seconds", "CPU", "Idle search", "Mean", "95%", "Slowest", "× idle")
    with TemporaryDirectory() as scratch:
        folder, rows = Path(scratch), []
        path = (
            write_photos(folder / "f.zip", count)
            if photos
            else write_table(folder / "t.csv", count)
        )
        for way in ("command", "chat"):
            rows.append(await beside_searches(folder / way, path, count, way, jpeg))
            print(*rows[-1], flush=True)
        if against:
            rows.append((against.name, *await timed(by_command(folder / "peer", path, against))))
    out.print(table(headers, rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("rows", type=int, nargs="?", default=99_990)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--whole-cloth", action="store_true")
    parser.add_argument("--photos", action="store_true")
    given = parser.parse_args()
    asyncio.run(main(given.rows, given.against, given.whole_cloth, given.photos))
