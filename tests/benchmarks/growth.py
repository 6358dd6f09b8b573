"""The default engine as the catalogue grows, with synthetic features for the added photos.

    python -m tests.benchmarks.growth

Each size runs in a fresh process, as a restarted bot would. Its searches take turns with
searches of the starter alone, and the ratio of their medians is reported.
"""

import asyncio
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from bot.cli.terminal import out, progress, table
from core import photo
from core.engines.dino.pooling import SIZE
from core.ranking import unit
from data import starter
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, save_motif, save_picture
from data.home import open_home
from data.recognition.engines import load_engine
from data.recognition.searcher import Searcher
from tests.benchmarks.compare import peak_megabytes, phone_photos

SIZES = ((1420, 100), (14_200, 500))  # pictures, motifs


async def grow(folder, pictures, motifs):
    rng = np.random.default_rng(0)
    engine = load_engine("dino", None, progress)
    impressions = [impression.name for impression in starter.impressions()]
    async with open_home(folder) as home, home.db.transaction():
        added = [
            Motif(f"motif-{n}", f"Motif {n}") for n in range(motifs - len(starter.chart_texts()))
        ]
        for motif in added:
            await save_motif(home.db, motif, impressions=rng.choice(impressions, 3).tolist())
        centres = rng.normal(size=(len(added), 1, SIZE))
        (home.cache / engine.key).mkdir(parents=True)
        for n in range(pictures - len((await load_catalogue(home)).pictures)):
            await save_picture(home.db, f"{n:032x}", added[n % len(added)])
            rows = unit(centres[n % len(added)] + rng.normal(size=(1, SIZE)))
            np.save(home.cache / engine.key / f"{n:032x}.npy", rows.astype(np.float16))
        return home.cache


async def timed(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def measure(folder, jpegs):
    engine = load_engine("dino", None, progress)
    computed = []
    async with open_home(folder / "grown") as home, open_home(folder / "starter") as plain:
        grown = Searcher(home, engine, lambda *step: computed.append(step))
        restart = await timed(grown.matcher())
        recomputed = len(computed)
        base = Searcher(plain, engine)
        await base.matcher()
        pairs = [(await timed(grown.search(j)), await timed(base.search(j))) for j in jpegs * 10]
        large, small = map(median, zip(*pairs, strict=True))

        async def approve(jpeg):
            digest = home.store_picture(photo.scrub(jpeg))
            await save_picture(home.db, digest, Motif("new", "New"))
            assert "new" in (await grown.search(jpeg)).motifs

        approval = median([await timed(approve(jpeg)) for jpeg in jpegs[:3]])
    return (
        f"{large * 1000:.1f}",
        f"{large / small:.2f}",
        f"{restart:.1f}",
        str(recomputed),
        f"{approval:.2f}",
        f"{peak_megabytes():.0f}",
    )


def restarted(folder, jpegs):
    return asyncio.run(measure(folder, jpegs))


def main():
    jpegs = list(phone_photos())
    rows = []
    for pictures, motifs in SIZES:
        with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            cache = asyncio.run(grow(Path(scratch, "grown"), pictures, motifs))
            try:
                rows.append(
                    (str(pictures), *fresh.submit(restarted, Path(scratch), jpegs).result())
                )
            finally:
                shutil.rmtree(cache)
    headers = ("Pictures", "Search ms", "× starter", "Restart s", "Redone", "Approval s", "Peak MB")
    out.print(table(headers, rows))


if __name__ == "__main__":
    main()
