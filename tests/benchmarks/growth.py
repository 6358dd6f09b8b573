"""The running bot with the default engine as the catalogue grows, and while it fits a change.

    python -m tests.benchmarks.growth [PHOTOS ...]

Each added photo has three named parts, with synthetic features: a real photo's, shuffled.
Each size runs in a fresh
process, as a restarted bot would, and talks to the stand-in in that process. Times are those of
a whole reply. A photo is then added, and people go on asking until its motif has been fitted.
"""

import asyncio
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from bot.botapi.timing import Timing
from bot.cli.terminal import out, progress, table
from bot.demo.standin import Phone, Rules, StandIn, World
from bot.service import open_service
from bot.settings import Settings
from core import photo
from core.parts.mask import Mask
from data import starter
from data.catalogue import parts
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, save_motif, save_picture
from data.home import open_home
from data.recognition.engines import load_engine
from data.recognition.features import lessons
from data.recognition.searcher import Searcher
from tests.benchmarks.compare import peak_megabytes, phone_photos

SIZES = (0, 14_000, 60_000)
MOTIFS = 500
PARTS = 3
CHANGES = 3


def mask(rng):
    return Mask.of([rng.random((corners, 2)) for corners in (6, 4)], "band").text


async def grow(folder, photos, jpeg):
    rng = np.random.default_rng(0)
    engine = load_engine("dino", None, progress)
    real = engine.describe([photo.decode(jpeg, engine.side)])
    impressions = [impression.name for impression in starter.impressions()]
    added = [Motif(f"motif-{n}", f"Motif {n}") for n in range(min(MOTIFS, photos))]
    centres = {motif.id: rng.permuted(real, axis=-1) for motif in added}
    async with open_home(folder) as home:
        await Searcher(home, engine, progress).fitted()  # The starter's features, if not cached.
        (home.cache / engine.key).mkdir(parents=True, exist_ok=True)
        async with home.db.transaction():
            for motif in added:
                await save_motif(home.db, motif, impressions=rng.choice(impressions, 3).tolist())
            for n in range(photos):
                await save_picture(home.db, f"{n:032x}", added[n % len(added)])
                named = [
                    parts.Saved(mask(rng), added[(n + k) % len(added)].id, by="person")
                    for k in range(PARTS)
                ]
                holding = await parts.holding_of(home.db, f"{n:032x}", None)
                await parts.load(home.db, holding, parts.Mapped(False, named))
        for n, picture in enumerate(lessons((await load_catalogue(home)).pictures.values())):
            if picture.mask:
                own = rng.random(real.shape) < 0.5
                features = np.where(own, np.roll(real, n + 1, -1), centres[picture.motif])
                np.save(home.cache / engine.key / f"{picture.id}.npy", features)
        return home.cache


async def reply_seconds(world, jpeg):
    phone = Phone.new(world, "Ani")
    phone.send_photo(jpeg)
    start = time.perf_counter()
    await world.until(lambda: phone.messages[-1].from_bot)
    assert phone.messages[-1].buttons
    return time.perf_counter() - start


async def measure(folder, jpegs):
    async with StandIn(world := World(Rules(flood_limits=False))) as standin:
        settings = Settings(home=folder, token=world.token, api_url=standin.url, log_level="ERROR")
        start = time.perf_counter()
        async with open_service(settings, progress, Timing(paced=False)) as service:
            restart, app = time.perf_counter() - start, service.app
            polling = asyncio.create_task(service.receive())
            calm = [await reply_seconds(world, jpeg) for jpeg in jpegs]
            during, refits = [], []
            for n in range(CHANGES):
                motif = Motif(f"new-{n}", f"New {n}")
                await save_picture(app.db, app.home.store_picture(photo.scrub(jpegs[n])), motif)
                start = time.perf_counter()
                for jpeg in cycle(jpegs):
                    during.append(await reply_seconds(world, jpeg))
                    if motif.id in (await app.searcher.matcher()).motifs:
                        break
                refits.append(time.perf_counter() - start)
            polling.cancel()
    times = (median(calm), median(during), max(during), median(refits), restart)
    return (*(f"{seconds:.2f}" for seconds in times), f"{peak_megabytes():.0f}")


def restarted(folder, jpegs):
    return asyncio.run(measure(folder, jpegs))


def main():
    jpegs, rows = list(phone_photos()), []
    for photos in map(int, sys.argv[1:] or SIZES):
        with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            cache = asyncio.run(grow(Path(folder), photos, jpegs[0]))
            try:
                rows.append((str(photos), *fresh.submit(restarted, Path(folder), jpegs).result()))
            finally:
                shutil.rmtree(cache)
    headers = ("Photos", "Reply s", "In a refit", "Slowest", "Refit s", "Start s", "Peak MB")
    out.print(table(headers, rows))


if __name__ == "__main__":
    main()
