"""Time and memory of the engines and the peer in one run.

    pip install '.[peers]'
    python -m tests.benchmarks.compare [PHOTOS] [--only dino hu ...]

The photos are 1280 × 960 JPEGs: made up, or else enlarged from `songket` and `scenes` in PHOTOS.
Each contender has a process of its own, and they take turns, so that all see the same machine.
"""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, median
from typing import get_args

import numpy as np

from bot.cli.terminal import out, table
from core import cloth, photo
from core.cloth import scenes
from data import starter
from data.recognition.engines import EngineName
from data.recognition.matcher import Matcher
from tests.benchmarks.peers import PEER, contender
from tests.benchmarks.recognition import starter_of

THREADS = 2
ROUNDS = 2
PHOTOS = 20  # of each kind

_loaded = {}


def phone_photos(count=10):
    """1280 × 960 JPEGs with thread-level detail and sensor noise, to cost what real ones do."""
    rng = np.random.default_rng(1)
    for motif in rng.choice(list(starter.chart_texts()), count):
        pixels = cloth.sample(starter.chart(motif), 0, rng, 1280)[:960]
        noisy = np.clip(pixels + rng.normal(0, 3, pixels.shape), 0, 255).astype(np.uint8)
        yield photo.encode(noisy, quality=80)


def made_up_scenes():
    rng = np.random.default_rng(1)
    for motifs in rng.choice(list(starter.chart_texts()), (PHOTOS, 3)):
        made = scenes.scene([starter.chart(motif) for motif in motifs], rng, 1280, 0.4)
        yield photo.encode(made.pixels[160:-160], quality=80)


def enlarged(folder):
    paths = sorted(folder.glob("*/*"))
    for path in paths[:: len(paths) // PHOTOS][:PHOTOS]:
        pixels = photo.decode(path.read_bytes(), 1280)
        scale = (1280 * 960 / pixels[..., 0].size) ** 0.5
        yield photo.encode(
            photo.resize(pixels, *(round(scale * n) for n in pixels.shape[1::-1])), 80
        )


def load(name, threads):
    # One thread is timed by its CPU time, which a busy machine disturbs less.
    _loaded["clock"] = time.process_time if threads == 1 else time.perf_counter
    engine = contender(name, threads)
    _loaded["matcher"] = Matcher(engine, *starter_of(engine))


def seconds(jpegs):
    matcher = _loaded["matcher"]
    times = []
    for jpeg in jpegs:
        start = _loaded["clock"]()
        matcher.analyse(jpeg)
        times.append(_loaded["clock"]() - start)
    return times


def peak_megabytes():
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", default=[*get_args(EngineName), PEER])
    parser.add_argument("--threads", type=int, default=THREADS)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:THREADS])
    if arguments.folder:
        kinds = [list(enlarged(arguments.folder / name)) for name in ("songket", "scenes")]
    else:
        kinds = [list(phone_photos(PHOTOS)), list(made_up_scenes())]

    def process(name):
        return ProcessPoolExecutor(1, get_context("spawn"), load, (name, arguments.threads))

    workers = {}
    for name in arguments.only:
        with process(name) as first:  # It fills the caches, so that the next start is warm.
            first.submit(seconds, []).result()
        workers[name] = process(name)
        workers[name].submit(seconds, kinds[0][:3]).result()
    times = {name: ([], []) for name in workers}
    for _ in range(ROUNDS):
        for name, worker in workers.items():
            time.sleep(0.3)  # The last contender's threads stop spinning.
            for own, jpegs in zip(times[name], kinds, strict=True):
                own += worker.submit(seconds, jpegs).result()

    def cells(name):
        for own, first in zip(times[name], times[arguments.only[0]], strict=True):
            yield f"{median(own) * 1000:.1f} ({fmean(own) * 1000:.1f})"
            yield f"{median(own) / median(first):.2f}"
        yield f"{workers[name].submit(peak_megabytes).result():.0f}"

    ratio = f"× {arguments.only[0]}"
    headers = ("Engine", "Tidy: median (mean) ms", ratio, "Scene", ratio, "Peak MB")
    out.print(table(headers, ((name, *cells(name)) for name in workers)))
    for worker in workers.values():
        worker.shutdown()


if __name__ == "__main__":
    main()
