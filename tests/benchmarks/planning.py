"""The time and size of plans and labels through the chat, beside a photo search in the same run.

python -m tests.benchmarks.planning [--motifs 500]

Each is made for the first time, so nothing is uploaded yet. Sizes are as delivered. The largest
cloth has nearly as many cells as a plan may have.
"""

import argparse
import asyncio
import statistics
import time
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.settings import Settings
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_motif
from data.home import open_home
from data.lore.facts import occasions
from data.planning.plan import GARMENTS, REGIONS
from tests.bot.conftest import QUICK, RunningBot, cloth_photo
from tests.telegram.driver import Telegram

CLOTHS = {
    "small": "100 x 50 cm, 17 benang per cm",
    "usual": "",
    "largest": "400 x 150 cm, 22 benang per cm, 1 benang per kotak",
}


async def measure(folder, motifs):
    async with open_home(folder) as home, home.db.transaction():
        for number in range(motifs):
            motif = Motif(f"uji-{number}", f"Uji {number}")
            await save_motif(home.db, motif, meaning_id="Uji", impressions=("Kerukunan",))
    seconds, sizes = {}, {}

    async def timed(kind, action):
        start = time.process_time()
        reply = await action
        seconds.setdefault(kind, []).append(time.process_time() - start)
        sizes.setdefault(kind, [0]).extend(map(len, reply.photos + reply.documents))
        return reply

    async with Telegram() as telegram:
        settings = Settings(home=folder, token=telegram.token, api_url=telegram.url)
        bot = await RunningBot(telegram, settings, replace(QUICK, chores=60)).start()
        ani = telegram.person("Ani")
        for number, occasion, garment, region in zip(
            range(20), cycle(occasions().values()), cycle(GARMENTS), cycle(REGIONS), strict=False
        ):
            await timed("photo search", ani.send_photo(cloth_photo("pulir", number, 1280)))
            order = f"/rancang {occasion.name['id']} {garment} {region}"
            for size, measures in CLOTHS.items():
                plan = await timed(f"{size} plan", ani.send(f"{order} {measures}"))
                await timed(f"{size} label", ani.tap(plan, "Label"))
                listed = await ani.tap(plan, "Lembar pola")
                await timed(f"{size} PDF", ani.tap(listed, "PDF"))
            await timed("choices", ani.tap(await ani.send(order), "Ganti badan"))
        await bot.stop()
    for kind, times in seconds.items():
        mean, slow = statistics.mean(times), statistics.quantiles(times, n=20)[-1]
        search = statistics.mean(seconds["photo search"])
        print(
            f"{kind}: mean {mean:.2f} CPU s, or {mean / search:.1f} searches;"
            f" 95th percentile {slow / search:.1f}; at most {max(sizes[kind]) / 1000:.0f} kB"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--motifs", type=int, default=0, help="motifs besides the starter's")
    with TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), parser.parse_args().motifs))
