"""How well and how quickly photos are traced.

python -m tests.benchmarks.tracing cells [--first 5000] [--count 100]
python -m tests.benchmarks.tracing folder FOLDER...
python -m tests.benchmarks.tracing speed
python -m tests.benchmarks.tracing teaching [--count 12]

The tracer's settings were chosen on seeds below 5000.
"""

import argparse
import asyncio
import statistics
import time
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bot.settings import Settings, open_searcher
from core import cloth, photo
from core.chart import tracing
from core.chart.grid import repeated
from core.cloth import invented, scenes
from core.errors import TracingError
from core.progress import silent
from data.catalogue.motif import Motif
from data.charts import kept
from data.curation import review
from data.curation.editor import Editor
from data.records.record import find_record
from tests.closeups import ANCHOR, close_up, plain_photo, share_right, wrong_lines
from tests.fieldwork import contribute

KINDS = ("plain", "striped", "coloured")
SHOWN = 1.4  # repeats that must be in view for the repeat to be known


def trace(jpeg):
    try:
        return tracing.trace(photo.decode(jpeg, tracing.SIDE))
    except TracingError:
        return None


def repeat_is_right(pattern, truth):
    """Each way: the cloth's repeat, or none where too little of a second one is in the chart."""
    true = [
        next((s for s in range(1, t.shape[1]) if (t[:, s:] == t[:, :-s]).all()), None)
        for t in (truth, truth.T)
    ]
    return any(
        all(
            found == period or (found is None and (period in (None, 1) or size < SHOWN * period))
            for found, period, size in zip(
                pattern.repeat, turned, pattern.cells.shape[::-1], strict=True
            )
        )
        for turned in (true, true[::-1])
    )


def cells(options):
    right, repeats, found, kinds = [], 0, 0, dict.fromkeys(KINDS, 0)
    lines, doubts = np.zeros(3, int), []
    for seed in range(options.first, options.first + options.count):
        made = close_up(seed)
        traced = trace(made.jpeg)
        right.append(share_right(traced.pattern.cells, made.cells) if traced else 0)
        kinds[KINDS[seed % 3]] += bool(right[-1] >= 0.98)
        exact = bool(traced and repeat_is_right(traced.pattern, made.cells))
        repeats += exact
        found += exact and any(traced.pattern.repeat)
        if right[-1] < 0.98:
            print(f"{seed}: {right[-1]:.1%}, {made.about}")
            if traced:
                lines += wrong_lines(traced.pattern.cells, traced.pattern.doubtful, made.cells)
        else:
            doubts.append(traced.pattern.doubtful.mean())
    print(f"98% of cells right in {sum(kinds.values())} of {options.count}: {kinds}")
    print("Wrong rows and columns of the others: {}. With a doubt: {}. Led to: {}".format(*lines))
    print(f"Doubts in a right chart: mean {np.mean(doubts):.2%}, most {max(doubts):.2%}")
    print(f"Median {statistics.median(right):.2%}")
    print(f"Repeat right in {repeats}, of which {found} show one and the rest rightly claim none")


def folder(options):
    for each in options.folders:
        paths = sorted(path for path in each.rglob("*") if path.is_file())
        charts = {path: traced for path in paths if (traced := trace(path.read_bytes()))}
        for path, traced in charts.items():
            agreed = f"{traced.agreement:.1%}" if traced.agreement else "nothing to compare"
            pattern = traced.pattern
            print(f"  {path.name}: {pattern.cells.shape}, repeat {pattern.repeat}, {agreed}")
        print(f"{each.name}: {len(charts)} of {len(paths)} get a chart")


def seconds(work, times=3):
    spent = []
    for _ in range(times):
        start = time.process_time()
        work()
        spent.append(time.process_time() - start)
    return min(spent)


async def speed(_):
    photos = {
        f"1280 px, {pitch} px a thread, turned {degrees}°": plain_photo(
            repeated(ANCHOR, 1920 // pitch, 2560 // pitch), pitch=pitch, shown=0.5, degrees=degrees
        )
        for pitch, degrees in ((16, 5), (8, 5), (5, 5), (5, 30))
    }
    photos["50 megapixels"] = photo.encode(
        photo.resize(photo.decode(next(iter(photos.values())), 2000), 8160, 6120)
    )
    with TemporaryDirectory() as home:
        async with open_searcher(Settings(home=Path(home)), silent) as searcher:
            matcher = await searcher.matcher()
            for name, jpeg in photos.items():
                search = seconds(lambda jpeg=jpeg: matcher.analyse(jpeg))
                spent = seconds(lambda jpeg=jpeg: trace(jpeg))
                tracemalloc.start()
                traced = trace(jpeg)
                peak = tracemalloc.get_traced_memory()[1] / 2**20
                tracemalloc.stop()
                print(
                    f"{name}: {spent:.2f} CPU s, {spent / search:.1f} searches,"
                    f" {peak:.0f} MB of arrays, repeat {traced.pattern.repeat}"
                )


async def teaching(options):
    """Invented motifs join the starter, by one close-up each and then by its chart too."""
    rng, seeds = np.random.default_rng(0), range(options.first, options.first + options.count)
    tests = [
        (f"uji-{seed}", scenes.scene([invented.chart(seed, rng)], rng, 448, 0.8).pixels)
        for seed in seeds
        for _ in range(8)
    ]
    with TemporaryDirectory() as home:
        async with open_searcher(Settings(home=Path(home)), silent) as searcher:
            db, editor, made = searcher.home.db, Editor(searcher.home), []

            async def score(label):
                matcher = await searcher.fitted()
                first = [next(iter(matcher.analyse(p).motifs)) == motif for motif, p in tests]
                print(f"{label}: {sum(first)} of {len(first)} scenes named first")

            for seed in seeds:
                whole = cloth.sample(invented.chart(seed, rng), 0, rng, 1400)
                jpeg = photo.encode(np.ascontiguousarray(whole[250:1150, 250:1150]), 70)
                record = await contribute(searcher.home, 1, jpeg, motif=None)
                motif = Motif(f"uji-{seed}", f"Uji {seed}")
                await review.approve(editor, record, motif, new=True)
                made.append((record.id, motif, trace(jpeg)))
            await score("The photo alone")
            for number, motif, traced in made:
                if traced:
                    await kept.attach(db, number, "", traced.pattern.one_repeat())
                    await review.approve(editor, await find_record(db, number), motif)
            await score(f"With its chart ({sum(bool(t) for *_, t in made)} traced)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["cells", "folder", "speed", "teaching"])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--first", type=int, default=5000)
    parser.add_argument("--count", type=int, default=100)
    chosen = parser.parse_args()
    if work := globals()[chosen.measure](chosen):
        asyncio.run(work)
