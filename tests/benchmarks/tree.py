"""The semantic tree on motifs that the catalogue does not know.

python -m tests.benchmarks.tree [FOLDER]

Each motif in turn leaves both the tree and the index. Its queries are distorted renders of its
chart or, given a labelled folder, that folder's photos.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from bot.cli.terminal import progress
from bot.settings import Settings
from core import cloth
from core.cloth.views import distort
from core.photo import decode
from data import starter
from data.catalogue.snapshot import load_catalogue
from data.home import open_home
from data.recognition.engines import load_engine
from data.recognition.features import FeatureStore
from data.recognition.matcher import Matcher
from data.transfer.importing.files import labelled_photos

RENDERS = 8
ENOUGH_MOTIFS = 5
CONFIDENCES = (0, 0.3, 0.4, 0.5, 0.6, 0.8)


def queries(side):
    if sys.argv[1:]:
        for motif, paths in labelled_photos(Path(sys.argv[1]))[0].items():
            yield motif, [decode(path.read_bytes(), side) for path in paths]
        return
    rng = np.random.default_rng(0)
    for motif in starter.chart_texts():
        chart = starter.chart(motif)
        yield (
            motif,
            [distort(cloth.sample(chart, n, rng, side * 3 // 2), rng) for n in range(RENDERS)],
        )


def without(motif, engine, catalogue, features):
    motifs = {key: entry for key, entry in catalogue.motifs.items() if key != motif}
    pictures = {key: p for key, p in catalogue.pictures.items() if p.motif != motif}
    smaller = replace(catalogue, motifs=motifs, pictures=pictures)
    return Matcher(engine, smaller, features)


def first(scores):
    return next(iter(scores))


async def main():
    engine = load_engine("dino", Settings().model_dir, progress)
    with tempfile.TemporaryDirectory() as folder:
        async with open_home(Path(folder)) as home:
            catalogue = await load_catalogue(home)
            pictures = list(catalogue.pictures.values())
            features = FeatureStore(home, engine).features(pictures, progress)
    category = {key: motif.category for key, motif in catalogue.motifs.items()}
    teachers = [m for m in catalogue.motifs.values() if m.category and m.impressions]
    majority = Counter(motif.category for motif in teachers).most_common(1)[0][0]

    # The best that a photo could give the tree: the motif's own impressions, with no error.
    right = []
    for motif in teachers:
        tree = without(motif.id, engine, catalogue, {}).tree
        own = np.array([name in motif.impressions for name in catalogue.impressions], float)
        right.append((first(tree.categories(own)) == motif.category, majority == motif.category))
    by_tree, by_majority = np.mean(right, axis=0)
    print(f"From the true impressions of {len(teachers)} motifs:")
    print(f"  tree {by_tree:.0%}, majority class ({majority}) {by_majority:.0%}")

    rows = []
    for motif, pictures in queries(engine.side):
        matcher = without(motif, engine, catalogue, features)
        for result in (matcher.analyse(pixels) for pixels in pictures):
            categories = matcher.categories(result)
            guesses = first(categories), majority, category[first(result.motifs)]
            hits = [guess == category[motif] for guess in guesses]
            rows.append((motif, max(categories.values()), hits))
    print("From pictures:\n  confidence  pictures  motifs  tree  majority  nearest motif")
    for least in CONFIDENCES:
        kept = [(motif, hits) for motif, confidence, hits in rows if confidence >= least]
        shares = "".join(f"{np.mean(h):8.0%}" for h in zip(*(h for _, h in kept), strict=True))
        print(f"  {least:10.1f}{len(kept):10}{len(dict(kept)):8}{shares}")
    rows.sort(key=lambda row: -row[1])
    cuts = [rows[: n + 1] for n in range(len(rows))]
    wide = [cut for cut in cuts if len({motif for motif, _, _ in cut}) >= ENOUGH_MOTIFS]
    peak = max((np.mean([hits[0] for _, _, hits in cut]) for cut in wide), default=np.nan)
    print(f"At the best of all confidences that keep {ENOUGH_MOTIFS} motifs: {peak:.0%} right")


if __name__ == "__main__":
    asyncio.run(main())
