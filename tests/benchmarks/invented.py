"""Accuracy with a large catalogue: 300 invented motifs, each learnt from three scenes.

    python -m tests.benchmarks.invented [dino dinov2-probe ...]

The engine was fitted on other motifs of the same generator, which favours it over the peer. The
lead that a `match` needs was chosen on motifs 0 to 299.
"""

import sys

import numpy as np

from bot.cli.terminal import progress
from core import photo
from core.cloth import invented, scenes
from core.progress import thread_map
from data.catalogue.snapshot import Catalogue
from data.recognition import evaluation
from tests.benchmarks.peers import PEER, contender

FIRST, MOTIFS, SHOTS, SIDE = 300, 300, 3, 480


def scene(motif, number):
    """The cloth takes 30 to 90% of the frame."""
    rng = np.random.default_rng([motif, number, 1])
    made = scenes.scene([invented.chart(motif, rng)], rng, SIDE, rng.uniform(0.3, 0.9))
    return photo.encode(made.pixels)


def measure(engine):
    def samples(motif):
        label, (asked, *taught) = f"motif-{motif}", (scene(motif, n) for n in range(1 + SHOTS))
        entries = [engine.learn(content, [None])[0] for content in taught]
        shots = [evaluation.Sample(label, f"{label}-{n}", None, e) for n, e in enumerate(entries)]
        return evaluation.Sample(label, label, engine.look(asked), None), shots

    made = thread_map(samples, range(FIRST, FIRST + MOTIFS), "Making scenes", progress)
    shots = [shot for _, own in made for shot in own]
    matcher = evaluation.with_shots(engine, Catalogue(0, {}, {}, {}), {}, shots)
    return evaluation.summary([evaluation.judge(matcher, query) for query, _ in made])


if __name__ == "__main__":
    for name in sys.argv[1:] or ("dino", PEER):
        print(name, measure(contender(name, 1)), flush=True)
