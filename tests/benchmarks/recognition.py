"""Accuracy on real photos. It fails if a figure is past its limit.

    python -m tests.benchmarks.recognition PHOTOS [--only parts tidy ...] [--tuning] [--engine NAME]

PHOTOS holds the sets that docs/figures.md lists. With REAL_PHOTOS=PHOTOS the tests run most of it.

Some photos were set aside before any tuning. For the points it is every third photo of `parts.csv`,
and for the other figures every third in each folder of `scenes`, in the order of their names.
"""

import argparse
import asyncio
import csv
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from bot.cli.terminal import progress
from core import photo
from data.catalogue.snapshot import load_catalogue
from data.home import open_home
from data.recognition import evaluation
from data.recognition.evaluation import Sample
from data.recognition.features import FeatureStore
from data.recognition.matcher import Matcher
from tests.benchmarks.peers import PARTS_PEER, PartsPeer, contender

FRAME = (960, 720)
DRAWS = 20
UNPATTERNED = ("plain", "none")
# The least and the most. Each is a few photos short of the measured figure, since another
# processor rounds the network's integers differently.
LIMITS = {
    "point in a part of its kind": (82, 100),
    "two points in different parts": (90, 100),
    "plain or none point in no part": (89, 100),
    "parts a scene": (2, 4),
    "sure pucuk-rebung, where it is": (58, 100),
    "sure pucuk-rebung, where not": (0, 7),
    "sure keker on balinese": (0, 0),
    "scenes: cloth": (97, 100),
    "pucuk-rebung in first three, where it is": (88, 100),
    "pucuk-rebung in first three, where not": (0, 30),
    "not-cloth caught": (91, 100),
    "songket first": (91, 100),
    "songket match given": (56, 100),
    "songket match right": (97, 100),
    "riau first": (88, 100),
    "middle 40% first": (76, 100),
    "pasted by area first": (87, 100),
    "pasted by height first": (85, 100),
    "songket from 1 first": (76, 100),
    "songket from 1 match given": (25, 100),
    "songket from 1 match right": (95, 100),
    "songket from 5 first": (93, 100),
    "songket from 5 match given": (69, 100),
    "songket left out: match": (0, 5.5),
    "other-cloth: match": (0, 5),
    "nitik taught: match": (90, 100),
    "nitik untaught: match": (0, 4),
}


@dataclass(frozen=True)
class Figure:
    """A truth or a count for each case. `aside` says which cases were set aside, if any were."""

    name: str
    values: list
    aside: list | None = None

    @classmethod
    def of(cls, name, cases):
        """From pairs of a value and whether it was set aside."""
        return cls(name, [value for value, _ in cases], [aside for _, aside in cases])

    @property
    def score(self):
        """The percentage of truths, or the mean of counts."""
        return fmean(self.values or [0]) * (1 if self._counts else 100)

    def __str__(self):
        line = f"{self.name:44}{self._cell}"
        for title, third in (("tuned on", False), ("set aside", True)) if self.aside else ():
            pairs = zip(self.values, self.aside, strict=True)
            if own := [value for value, aside in pairs if aside == third]:
                line += f"  {title}{Figure(title, own)._cell}"
        return line.rstrip()

    @property
    def _counts(self):
        return any(type(value) is int for value in self.values)

    @property
    def _cell(self):
        cases = f"({sum(self.values)}/{len(self.values)})"
        return f"{self.score:6.{2 if self._counts else 1}f}{'' if self._counts else '%'} {cases:9}"


def part_at(result, x, y):
    """The number of the part at these fractions of the photo. A smaller piece lies on a larger."""
    pieces = (
        (np.float32(piece), n) for n, part in enumerate(result.parts) for piece in part.pieces
    )
    under = [
        (cv2.contourArea(piece), n)
        for piece, n in pieces
        if cv2.pointPolygonTest(piece, (x, y), False) >= 0
    ]
    return min(under)[1] if under else None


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
    """Each group of figures is a method. With `tuning`, each leaves out what was set aside."""

    GROUPS = ("parts", "scenes", "tidy", "framing", "taught", "unknown")

    def __init__(self, engine, folder, tuning=False):
        self.engine, self.folder, self.tuning = engine, folder, tuning
        self.catalogue, self.features = starter_of(engine)
        self.matcher = Matcher(engine, self.catalogue, self.features)
        self.samples, self.entries = cache(self._samples), cache(self._entries)
        self.result = cache(lambda path: self.matcher.analyse(path.read_bytes()))

    def parts(self):
        with (self.folder / "parts.csv").open(newline="") as file:
            points = list(csv.DictReader(file))
        right, apart, clear = [], [], []
        for name, aside in self._thirds({point["photo"] for point in points}):
            result, patterned = self.result(self.folder / name), []
            for point in (point for point in points if point["photo"] == name):
                number = part_at(result, int(point["x"]) / 100, int(point["y"]) / 100)
                if point["kind"] in UNPATTERNED:
                    clear.append((number is None, aside))
                else:
                    found = number is not None and result.parts[number].kind
                    right.append((found == point["kind"], aside, point["kind"]))
                    patterned.append(number)
            pairs = combinations(patterned, 2)
            apart += [(a != b and None not in (a, b), aside) for a, b in pairs]
        yield Figure.of("point in a part of its kind", [case[:2] for case in right])
        for kind in sorted({case[2] for case in right}):
            yield Figure.of(f"  {kind}", [case[:2] for case in right if case[2] == kind])
        yield Figure.of("two points in different parts", apart)
        yield Figure.of("plain or none point in no part", clear)
        yield Figure.of("parts a scene", self._of_each("scenes/*", lambda r: len(r.parts)))

        def sure_of(family):
            return lambda result: any(
                part.sure and self._is_of(part.motif, family) for part in result.parts
            )

        shoots, peacocks = sure_of("pucuk-rebung"), sure_of("keker")
        for where, name in (("it is", "pucuk-rebung"), ("not", "no-pucuk-rebung")):
            cases = self._of_each(f"scenes/{name}", shoots)
            yield Figure.of(f"sure pucuk-rebung, where {where}", cases)
        balinese = [self.result(path) for path in self._paths("balinese")]
        yield Figure("sure keker on balinese", [peacocks(result) for result in balinese])

    def scenes(self):
        def shoots(result):
            return any(self._is_of(motif, "pucuk-rebung") for motif in list(result.motifs)[:3])

        cloth = self._of_each("scenes/*", lambda result: result.verdict != "not-cloth")
        yield Figure.of("scenes: cloth", cloth)
        for where, name in (("it is", "pucuk-rebung"), ("not", "no-pucuk-rebung")):
            cases = self._of_each(f"scenes/{name}", shoots)
            yield Figure.of(f"pucuk-rebung in first three, where {where}", cases)
        others = [self.result(path) for path in self._paths("not-cloth")]
        yield Figure("not-cloth caught", [result.verdict == "not-cloth" for result in others])

    def tidy(self):
        outcomes = self._judged(self.samples("songket"))
        yield Figure("songket first", [o.first for o in outcomes])
        yield Figure("songket match given", [o.verdict == "match" for o in outcomes])
        yield Figure("songket match right", [o.first for o in outcomes if o.verdict == "match"])
        yield Figure("riau first", [o.first for o in self._judged(self.samples("riau"))])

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
            yield Figure(f"{name} first", [o.first for o in self._judged(samples)])

    def taught(self):
        bare = replace(self.catalogue, pictures={})
        for shots in (1, 5):
            draws = evaluation.run_draws(
                self.engine, bare, {}, self.entries("songket"), shots, DRAWS
            )
            outcomes = [outcome for drawn in draws for outcome in drawn]
            yield Figure(f"songket from {shots} first", [o.first for o in outcomes])
            matches = [o.verdict == "match" for o in outcomes]
            yield Figure(f"songket from {shots} match given", matches)
            right = [o.first for o in outcomes if o.verdict == "match"]
            yield Figure(f"songket from {shots} match right", right)

    def unknown(self):
        outcomes = []
        for label in sorted({sample.label for sample in self.samples("songket")}):
            kept = {
                id_: self.features[id_]
                for id_, picture in self.catalogue.pictures.items()
                if not self._is_of(picture.motif, label)
            }
            own = [sample for sample in self.samples("songket") if sample.label == label]
            outcomes += self._judged(own, Matcher(self.engine, self.catalogue, kept))
        yield Figure("songket left out: match", [o.verdict == "match" for o in outcomes])
        others = self._judged(self.samples("other-cloth"))
        yield Figure("other-cloth: match", [o.verdict == "match" for o in others])

        nitik, taught, untaught = self.samples("nitik"), [], []
        contents = {s.digest: c for s, (_, c) in zip(nitik, self._read("nitik"), strict=True)}
        for n, label in enumerate(sorted({sample.label for sample in nitik})[::2]):
            own = [sample for sample in nitik if sample.label == label]
            shots = [self._entry(sample, contents[sample.digest]) for sample in own[: 1 + n % 3]]
            matcher = evaluation.with_shots(self.engine, self.catalogue, self.features, shots)
            taught += self._judged(own[len(shots) :], matcher)
            untaught += self._judged([s for s in nitik if s.label != label], matcher)
        yield Figure("nitik taught: match", [o.verdict == "match" and o.first for o in taught])
        yield Figure("nitik untaught: match", [o.verdict == "match" for o in untaught])

    def figures(self, group):
        return list(getattr(self, group)())

    def run(self, groups, limits):
        failed = []
        for group in groups:
            figures = self.figures(group)
            print(*figures, sep="\n", flush=True)
            failed += failures(figures, limits)
        if failed:
            raise SystemExit("\n".join(["Past their limits:", *failed]))

    def _thirds(self, names):
        thirds = [(name, n % 3 == 2) for n, name in enumerate(sorted(names))]
        return [(name, aside) for name, aside in thirds if not (aside and self.tuning)]

    def _of_each(self, folders, measure):
        """What `measure` makes of each photo's result, and whether the photo was set aside."""
        return [
            (measure(self.result(path)), aside)
            for folder in sorted(self.folder.glob(folders))
            for path, aside in self._thirds(self._paths(folder))
        ]

    def _is_of(self, motif, label):
        return label in (motif, self.catalogue.motifs[motif].family_id)

    def _paths(self, name):
        paths = sorted(path for path in (self.folder / name).rglob("*") if path.is_file())
        assert paths, f"{self.folder / name} has no photos"
        return paths

    def _read(self, name):
        return [(path.parent.name, path.read_bytes()) for path in self._paths(name)]

    def _sample(self, label, content):
        return Sample(label, str(hash(content)), self.engine.look(content), None)

    def _samples(self, name):
        return [self._sample(*labelled) for labelled in self._read(name)]

    def _entries(self, name):
        pairs = zip(self.samples(name), self._read(name), strict=True)
        return [self._entry(sample, content) for sample, (_, content) in pairs]

    def _entry(self, sample, content):
        return replace(sample, entry=self.engine.learn(content, [None])[0])

    def _judged(self, samples, matcher=None):
        return [evaluation.judge(matcher or self.matcher, sample) for sample in samples]


def failures(figures, limits=LIMITS):
    limited = ((figure, *limits[figure.name]) for figure in figures if figure.name in limits)
    return [str(figure) for figure, least, most in limited if not least <= figure.score <= most]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=Measures.GROUPS, default=Measures.GROUPS)
    parser.add_argument("--tuning", action="store_true", help="leave out the photos set aside")
    parser.add_argument("--engine", default="dino", help=f"or a peer: dinov2-probe, {PARTS_PEER}")
    arguments = parser.parse_args()
    folder, groups = arguments.folder.resolve(), arguments.only
    measures = Measures(contender(arguments.engine, 1), folder, arguments.tuning)
    if arguments.engine == PARTS_PEER:
        measures.matcher, groups = PartsPeer(measures.matcher), ["parts"]
    measures.run(groups, LIMITS if arguments.engine == "dino" and not arguments.tuning else {})


if __name__ == "__main__":
    main()
