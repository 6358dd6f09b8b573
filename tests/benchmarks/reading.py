"""Whole-cloth reading: composed cloths with known bands, labelled photos, and the cost.

python -m tests.benchmarks.reading [--cloths N] [--seed N] [--engine NAME] [FOLDER...]

A FOLDER holds a folder of photos for each motif or family, as for `songket evaluate`.
"""

import argparse
import asyncio
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from bot.chat.browse.cards import MOST_BYTES, SIDE
from bot.settings import Settings, open_searcher
from core.parts.outline import outlined
from data.catalogue.motif import slug
from data.recognition.reading import read
from data.transfer.importing.folder import photos_to_score
from tests.composed import any_cloths

FOUND = 0.5  # intersection over union of a part and a band


class Timed:
    """Reads photos, and times each reading beside a plain search of the same bytes."""

    def __init__(self, searcher):
        self.searcher = searcher
        self.seconds = defaultdict(list)

    async def read(self, content):
        start = time.perf_counter()
        await self.searcher.search(content)
        searched = time.perf_counter()
        reading = await read(self.searcher, content)
        done = time.perf_counter()
        outlined(reading.pixels, [part.region for part in reading.parts], SIDE, MOST_BYTES)
        self.seconds["search"].append(searched - start)
        self.seconds["reading"].append(done - searched)
        self.seconds["picture"].append(time.perf_counter() - done)
        return reading

    def report(self):
        search, reading, picture = (1000 * fmean(times) for times in self.seconds.values())
        print(
            f"  a reading {reading:.0f} ms, a search {search:.0f} ms: {reading / search:.1f} times,"
            f" or {(reading + picture) / search:.1f} with the outlined picture"
        )


def score(cloth, parts):
    """For each band whether it is found, and found and named; for each name whether it is wrong."""
    bands = range(len(cloth.motifs))
    overlaps = [[cloth.overlap(part.region.outline, band) for band in bands] for part in parts]
    pairs = list(zip(parts, overlaps, strict=True))
    on_band = [[part.motif for part, shares in pairs if shares[band] > FOUND] for band in bands]
    return {
        "found": [bool(motifs) for motifs in on_band],
        "found and named": [
            any(motif and motif.id == true for motif in motifs)
            for motifs, true in zip(on_band, cloth.motifs, strict=True)
        ],
        "names wrong": [
            not max(shares) or part.motif.id != cloth.motifs[shares.index(max(shares))]
            for part, shares in pairs
            if part.motif
        ],
    }


async def composed(searcher, count, seed):
    timed, totals = Timed(searcher), defaultdict(list)
    for cloth in any_cloths(count, seed):
        for name, marks in score(cloth, (await timed.read(cloth.jpeg)).parts).items():
            totals[name] += marks
    print(f"{count} composed cloths, seed {seed}")
    for name, marks in totals.items():
        print(f"  {name:<16}{sum(marks):4} of {len(marks):<4}{fmean(marks or [0]):7.1%}")
    timed.report()


async def labelled(searcher, folder):
    print(f"{folder.name:<22}photos  label among parts  one part  parts a photo  other names  sure")
    timed, everything = Timed(searcher), []
    for label, paths in photos_to_score(folder).photos.items():
        rows = []
        for path in paths:
            parts = (await timed.read(path.read_bytes())).parts
            named = [part for part in parts if part.motif]
            others = [p.sure for p in named if slug(label) not in (p.motif.id, p.motif.family_id)]
            among = len(others) < len(named)
            rows.append((among, len(parts) == 1, len(parts), len(others), sum(others)))
        show(label, rows)
        everything += rows
    show("all", everything)
    timed.report()


def show(label, rows):
    among, single, parts, others, sure = map(sum, zip(*rows, strict=True))
    counts = f"{len(rows):6}{among:19}{single:10}{parts / len(rows):15.1f}{others:13}{sure:6}"
    print(f"  {label:<20}{counts}")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--cloths", type=int, default=150)
    parser.add_argument("--seed", type=int, default=100, help="settings were chosen on 1 and 2")
    parser.add_argument("--engine", default="dino")
    asked = parser.parse_args()
    with TemporaryDirectory() as home:
        async with open_searcher(Settings(home=home, engine=asked.engine)) as searcher:
            await searcher.matcher()
            if asked.cloths:
                await composed(searcher, asked.cloths, asked.seed)
            for folder in asked.folders:
                await labelled(searcher, folder)


if __name__ == "__main__":
    asyncio.run(main())
