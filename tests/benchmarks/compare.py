"""The four engines and the peers in one run: accuracy, the paper's score, time and memory.

    pip install '.[peers]'
    python -m tests.benchmarks.compare [FOLDER] [--only dino hu ...]

FOLDER holds labelled photos; without it only time and memory are measured. Each contender has a
process of its own, and they take turns at being timed, so that all see the same machine.
"""

import argparse
import asyncio
import os
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np

from bot.cli.terminal import out, progress, table
from core import cloth, photo
from data import starter
from data.home import open_home
from data.recognition import evaluation
from data.recognition.engines import EngineName, load_engine
from data.recognition.searcher import Searcher
from data.transfer.importing.folder import labelled_photos
from tests.benchmarks.peers import PEERS, Peer

THREADS = 2
ROUNDS = 10
SHOTS = (5, 1)
DRAWS = 20

_loaded = {}


def phone_photos(count=10):
    """1280 × 960 JPEGs with thread-level detail and sensor noise, to cost what real ones do."""
    rng = np.random.default_rng(1)
    for motif in rng.choice(list(starter.chart_texts()), count):
        pixels = cloth.sample(starter.chart(motif), 0, rng, 1280)[:960]
        noisy = np.clip(pixels + rng.normal(0, 3, pixels.shape), 0, 255).astype(np.uint8)
        yield photo.encode(noisy, quality=80)


def load(name):
    async def fitted():
        engine = Peer(name, THREADS) if name in PEERS else load_engine(name, None, progress)
        with TemporaryDirectory() as folder:
            async with open_home(Path(folder)) as home:
                return await Searcher(home, engine, progress).matcher()

    _loaded["matcher"] = asyncio.run(fitted())


def seconds(jpegs):
    matcher = _loaded["matcher"]
    times = []
    for jpeg in jpegs:
        start = time.perf_counter()
        matcher.result(matcher.engine.query(photo.decode(jpeg, matcher.engine.side)))
        times.append(time.perf_counter() - start)
    return times


def peak_megabytes():
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


def accuracy(folder):
    matcher = _loaded["matcher"]
    engine, catalogue = matcher.engine, matcher.catalogue
    photos = labelled_photos(folder).photos
    samples, _ = evaluation.read_samples(engine, photos, catalogue, progress, entries=True)
    rows = [[evaluation.judge(matcher, sample) for sample in samples]]
    for shots in SHOTS:
        draws = evaluation.run_draws(
            engine, replace(catalogue, pictures={}), {}, samples, shots, DRAWS
        )
        rows.append([outcome for drawn in draws for outcome in drawn])
    return [evaluation.summary(outcomes) for outcomes in rows]


def process(name):
    return ProcessPoolExecutor(1, get_context("spawn"), initializer=load, initargs=(name,))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", default=[*get_args(EngineName), *PEERS])
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:THREADS])
    jpegs = list(phone_photos())

    workers = {}
    for name in arguments.only:
        with process(name) as first:  # It fills the caches, so that the next start is warm.
            first.submit(seconds, jpegs[:1]).result()
        workers[name] = process(name)
        workers[name].submit(seconds, jpegs).result()
    times = {name: [] for name in workers}
    for _ in range(ROUNDS):
        for name, worker in workers.items():
            time.sleep(0.3)  # The last contender's threads stop spinning.
            times[name] += worker.submit(seconds, jpegs).result()
    fastest = median(times[arguments.only[0]])
    rows = (
        (
            name,
            f"{median(own) * 1000:.1f}",
            f"{median(own) / fastest:.2f}",
            f"{workers[name].submit(peak_megabytes).result():.0f}",
        )
        for name, own in times.items()
    )
    out.print(table(("Engine", "Median ms", f"× {arguments.only[0]}", "Peak MB"), rows))

    if arguments.folder:
        scored = {
            name: w.submit(accuracy, arguments.folder).result() for name, w in workers.items()
        }
        cell = "{first}/{first_three} ({paper_score})".format_map
        rows = ((name, *map(cell, figures)) for name, figures in scored.items())
        out.print("First / first three, in percent (the paper's score):")
        out.print(table(("Engine", "Starter", *(f"{n} a motif" for n in SHOTS)), rows))
    for worker in workers.values():
        worker.shutdown()


if __name__ == "__main__":
    main()
