"""Accuracy on real photos, in percent. It fails if a figure is past its limit.

    python -m tests.benchmarks.recognition PHOTOS [--only tidy scenes ...] [--engine NAME]

PHOTOS holds the sets that docs/figures.md lists. With REAL_PHOTOS=PHOTOS the tests run it too.
"""

import argparse
import asyncio
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bot.cli.terminal import progress
from core import photo
from core.parts.looks import cloth_in
from data.catalogue.snapshot import load_catalogue
from data.home import open_home
from data.recognition import evaluation
from data.recognition.evaluation import Sample
from data.recognition.features import FeatureStore
from data.recognition.matcher import Matcher, query_of
from tests.benchmarks.peers import contender

FRAME = (960, 720)
DRAWS = 20
LIMITS = {  # the least and the most: a few photos short of the measured figures
    "songket first": (89, 100),
    "songket match given": (69, 100),
    "songket match right": (96, 100),
    "riau first": (91, 100),
    "middle 40% first": (72, 100),
    "pasted by area first": (87, 100),
    "pasted by height first": (85, 100),
    "scenes tuned on: cloth": (95, 100),
    "scenes tuned on: in pucuk-rebung": (70, 100),
    "scenes tuned on: in no-pucuk-rebung": (0, 24),
    "scenes set aside: cloth": (95, 100),
    "scenes set aside: in pucuk-rebung": (70, 100),
    "scenes set aside: in no-pucuk-rebung": (0, 24),
    "not-cloth caught": (90, 100),
    "songket from 1 first": (75, 100),
    "songket from 5 first": (92, 100),
    "songket from 5 match given": (65, 100),
    "songket left out: match": (0, 9),
    "other-cloth: match": (0, 5),
    "nitik taught: match": (90, 100),
    "nitik untaught: match": (0, 4),
}


def starter_of(engine):
    """The starter catalogue and its features."""

    async def load():
        with TemporaryDirectory() as folder:
            async with open_home(Path(folder)) as home:
                catalogue = await load_catalogue(home)
                pictures = catalogue.pictures.values()
                return catalogue, FeatureStore(home, engine).features(pictures, progress)

    return asyncio.run(load())


class Measures:
    """Each group of figures is a method that yields names and lists of truths."""

    GROUPS = ("tidy", "framing", "scenes", "taught", "unknown")

    def __init__(self, engine, folder, held_out=True):
        self.engine, self.folder, self.held_out = engine, folder, held_out
        self.catalogue, self.features = starter_of(engine)
        self.matcher = Matcher(engine, self.catalogue, self.features)
        self.samples, self.entries = cache(self._samples), cache(self._entries)

    def tidy(self):
        outcomes = self._judged(self.samples("songket"))
        yield "songket first", [o.first for o in outcomes]
        yield "songket match given", [o.verdict == "match" for o in outcomes]
        yield "songket match right", [o.first for o in outcomes if o.verdict == "match"]
        yield "riau first", [o.first for o in self._judged(self.samples("riau"))]

    def framing(self):
        rng = np.random.default_rng(0)
        frames = [photo.resize(photo.decode(c, 999), *FRAME) for _, c in self._read("not-cloth")]

        def middle(pixels):
            top, left = (round(0.3 * length) for length in pixels.shape[:2])
            return pixels[top:-top, left:-left]

        def pasted(pixels, side):
            frame = frames[rng.integers(len(frames))].copy()
            left, top = (rng.integers(length - side + 1) for length in FRAME)
            frame[top : top + side, left : left + side] = photo.resize(pixels, side, side)
            return frame

        for name, change in {
            "middle 40%": middle,
            "pasted by area": lambda p: pasted(p, int((rng.uniform(0.2, 0.5) * 960 * 720) ** 0.5)),
            "pasted by height": lambda p: pasted(p, int(rng.uniform(0.2, 0.5) * 720)),
        }.items():
            samples = (
                self._sample(label, photo.encode(change(photo.decode(content, 999)), 92))
                for label, content in self._read("songket")
            )
            yield f"{name} first", [o.first for o in self._judged(samples)]

    def scenes(self):
        """Every third photo of each folder, by name, was set aside before any tuning."""
        for third in ("tuned on", "set aside")[: 1 + self.held_out]:
            outcomes = {}
            for kind in ("pucuk-rebung", "no-pucuk-rebung", "unlabelled"):
                photos = enumerate(self._read(f"scenes/{kind}"))
                kept = (c for n, (_, c) in photos if (n % 3 == 2) == (third == "set aside"))
                outcomes[kind] = self._judged(self._sample("pucuk-rebung", c) for c in kept)
            verdicts = [o.verdict for own in outcomes.values() for o in own]
            yield f"scenes {third}: cloth", [verdict != "not-cloth" for verdict in verdicts]
            for kind in ("pucuk-rebung", "no-pucuk-rebung"):
                yield f"scenes {third}: in {kind}", [o.first_three for o in outcomes[kind]]
        others = self._judged(self.samples("not-cloth"))
        yield "not-cloth caught", [o.verdict == "not-cloth" for o in others]

    def taught(self):
        bare = replace(self.catalogue, pictures={})
        for shots in (1, 5):
            draws = evaluation.run_draws(
                self.engine, bare, {}, self.entries("songket"), shots, DRAWS
            )
            outcomes = [outcome for drawn in draws for outcome in drawn]
            yield f"songket from {shots} first", [o.first for o in outcomes]
            yield f"songket from {shots} match given", [o.verdict == "match" for o in outcomes]

    def unknown(self):
        outcomes = []
        for label in sorted({sample.label for sample in self.samples("songket")}):
            motifs, pictures = self.catalogue.motifs, self.catalogue.pictures
            kept = {
                id_: self.features[id_]
                for id_, picture in pictures.items()
                if label not in (picture.motif, motifs[picture.motif].family_id)
            }
            own = [sample for sample in self.samples("songket") if sample.label == label]
            outcomes += self._judged(own, Matcher(self.engine, self.catalogue, kept))
        yield "songket left out: match", [o.verdict == "match" for o in outcomes]
        others = self._judged(self.samples("other-cloth"))
        yield "other-cloth: match", [o.verdict == "match" for o in others]

        nitik, taught, untaught = self.entries("nitik"), [], []
        for n, label in enumerate(sorted({sample.label for sample in nitik})[::2]):
            own = [sample for sample in nitik if sample.label == label]
            shots = own[: 1 + n % 3]
            matcher = evaluation.with_shots(self.engine, self.catalogue, self.features, shots)
            taught += self._judged(own[len(shots) :], matcher)
            untaught += self._judged([s for s in nitik if s.label != label], matcher)
        yield "nitik taught: match", [o.verdict == "match" and o.first for o in taught]
        yield "nitik untaught: match", [o.verdict == "match" for o in untaught]

    def figures(self, group):
        return {name: 100 * np.mean(truths or 0) for name, truths in getattr(self, group)()}

    def _read(self, name):
        paths = sorted(path for path in (self.folder / name).rglob("*") if path.is_file())
        assert paths, f"{self.folder / name} has no photos"
        return [(path.parent.name, path.read_bytes()) for path in paths]

    def _sample(self, label, content):
        return Sample(label, str(hash(content)), query_of(self.engine, content), None)

    def _samples(self, name):
        return [self._sample(*labelled) for labelled in self._read(name)]

    def _entries(self, name):
        return [
            replace(sample, entry=self.engine.describe([cloth_in(self.engine, content)]))
            for sample, (_, content) in zip(self.samples(name), self._read(name), strict=True)
        ]

    def _judged(self, samples, matcher=None):
        return [evaluation.judge(matcher or self.matcher, sample) for sample in samples]


def failures(figures):
    return {
        name: figure
        for name, figure in figures.items()
        if name in LIMITS and not LIMITS[name][0] <= figure <= LIMITS[name][1]
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=Measures.GROUPS, default=Measures.GROUPS)
    parser.add_argument("--engine", default="dino", help="or dinov2-probe, the peer")
    arguments = parser.parse_args()
    measures = Measures(contender(arguments.engine, 1), arguments.folder)
    failed = {}
    for group in arguments.only:
        figures = measures.figures(group)
        for name, figure in figures.items():
            print(f"{name:45}{figure:6.1f}", flush=True)
        failed |= failures(figures)
    if failed and arguments.engine == "dino":
        raise SystemExit(f"Past their limits: {', '.join(failed)}")


if __name__ == "__main__":
    main()
