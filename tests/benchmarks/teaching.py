"""Teaching from parts, on real photos. It fails if a figure is past its limit.

    python -m tests.benchmarks.teaching PHOTOS [--only patterns riau lopsided] [--peer]

`recognition` has teaching from whole crops, and `growth` a large catalogue of parts. The photos set
aside are every third of `parts.csv`, as in `recognition`.
"""

import argparse
import asyncio
import csv
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from core.cloth import views
from core.parts.pointing import pointed
from core.photo import decode
from data.catalogue.snapshot import Catalogue
from data.home import open_home
from data.recognition import evaluation
from data.recognition.evaluation import Sample
from data.recognition.searcher import Searcher
from data.transfer.importing.run import import_paths
from tests.benchmarks.peers import PEER, contender
from tests.benchmarks.recognition import DRAWS, Figure, Measures, part_at

SHOTS = 3
RIAU_DRAWS = 4
# For each label, its cloths' names with a lesser motif first, and the main band's second
NAMES = {
    "pucuk-rebung": ("Bunga Tanjung", "Pucuk Rebung", "Awan Larat"),
    "siku": ("Bunga Cengkih", "Siku Keluang"),
}
LIMITS = {
    "patterns from 3 parts": (85, 100),
    "riau after cloths with several names": (91, 100),
    "riau after pointing": (91, 100),
    "riau after pointing, one in five wrong": (89, 100),
    "riau after a folder of a lesser name": (85, 100),
    "3 photos beside 500": (85, 100),
}


class Teaching(Measures):
    GROUPS = ("patterns", "riau", "lopsided")
    peer = None

    def patterns(self):
        """Each pattern is taught from three points, with no starter, and asked at the others."""
        with (self.folder / "parts.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        aside = dict(self._thirds({row["photo"] for row in rows}))
        rows = [row for row in rows if row["pattern"]]
        labels, photos = [row["pattern"] for row in rows], [row["photo"] for row in rows]
        points = [(int(row["x"]) / 100, int(row["y"]) / 100) for row in rows]
        read = cache(lambda name: (self.folder / name).read_bytes())
        look = cache(lambda name: self.engine.look(read(name)))
        masks = [
            pointed(look(name), at, [p for o, p in zip(photos, points) if o == name and p != at])  # noqa: B905
            for name, at in zip(photos, points, strict=True)
        ]

        def under_point(matcher, n, _):
            result = matcher.result(look(photos[n]))
            part = part_at(result, *points[n])
            return part is not None and result.parts[part].motif

        def of_crop(matcher, n, entries):
            return matcher.motifs[matcher.index.match(entries[n][0]).motifs.argmax()]

        ways = [("3 parts", self.engine, masks, under_point)]
        ways += [("3 whole photos", self.engine, [None] * len(rows), under_point)]
        # The peer finds no parts, so it is given the engine's, in the questions too.
        ways += [(f"3 crops, {PEER}", self.peer, masks, of_crop)] if self.peer else []
        for name, engine, taught, ask in ways:
            entries = [engine.learn(read(p), [m])[0] for p, m in zip(photos, taught, strict=True)]
            cases = []
            for drawn in evaluation.shot_draws(labels, SHOTS, DRAWS):
                shots = [Sample(labels[n], str(n), None, entries[n]) for n in drawn]
                matcher = evaluation.with_shots(engine, Catalogue(0, {}, {}, {}), {}, shots)
                cases += [
                    (ask(matcher, n, entries) == labels[n], aside[photos[n]])
                    for n in range(len(rows))
                    if n not in drawn
                ]
            yield Figure.of(f"patterns from {name}", cases)

    def riau(self):
        """Five cloths of each label go through a real import. Then all 34 are asked."""
        samples, paths = self.samples("riau"), self._paths("riau")
        yield Figure("riau before", [o.first for o in self._judged(samples)])

        def main_band(n):
            """A point in the largest row of triangles or zigzags, as the starter maps it."""
            parts = self.matcher.result(samples[n].query).parts
            own = [part for part in parts if self._is_of(part.motif, samples[n].label)]
            return "{:.0f} {:.0f}".format(*100 * np.mean((own or parts)[0].outline, axis=0))

        def cloth(n, _):
            return {"No Inventaris": n, "Motif": ", ".join(NAMES[samples[n].label])}

        def rightly(n, _):
            return {"Motif": NAMES[samples[n].label][1], "Titik": main_band(n)}

        def some_wrongly(n, turn):
            return {"Motif": NAMES[samples[n].label][turn % 5 > 0], "Titik": main_band(n)}

        def lesser(n, _):
            return {"Motif": NAMES[samples[n].label][0]}

        for name, row in {
            "cloths with several names": cloth,
            "pointing": rightly,
            "pointing, one in five wrong": some_wrongly,
            "a folder of a lesser name": lesser,
        }.items():
            right = []
            for drawn in evaluation.shot_draws([s.label for s in samples], 5, RIAU_DRAWS):
                rows = [{"Foto": paths[n], **row(n, turn)} for turn, n in enumerate(drawn)]
                matcher = self._imported(rows)
                right += [outcome.first for outcome in self._judged(samples, matcher)]
            yield Figure(f"riau after {name}", right)

    def _imported(self, rows):
        async def run(table):
            async with open_home(table.parent / "home") as home:
                assert (await import_paths(home, [table], lambda: self.engine)).done
                return await Searcher(home, self.engine).fitted()

        with TemporaryDirectory() as scratch:
            table = Path(scratch, "rows.csv")
            with table.open("w", newline="") as file:
                writer = csv.DictWriter(file, rows[0])
                writer.writeheader()
                for number, row in enumerate(rows):
                    shutil.copy(row["Foto"], table.with_name(f"{number}.jpg"))
                    writer.writerow(row | {"Foto": f"{number}.jpg"})
            return asyncio.run(run(table))

    def lopsided(self):
        """Three motifs in turn get 500 views of 8 photos, and the other nine 3 photos each."""
        samples, contents = self.entries("songket"), self._read("songket")
        labels, rng = sorted({sample.label for sample in samples}), np.random.default_rng(0)
        bare, cases = replace(self.catalogue, pictures={}), {3: [], 500: []}
        draws = evaluation.shot_draws([sample.label for sample in samples], 8, 3)
        for large, drawn in zip(labels[::4], draws, strict=True):
            few = [samples[n] for turn, n in enumerate(drawn) if turn % 8 < SHOTS]
            own = [decode(contents[n][1], 999) for n in drawn if samples[n].label == large]
            seen = (views.distort(own[n % len(own)], rng) for n in range(500 - SHOTS))
            more = [
                Sample(large, str(n), None, self.engine.query(pixels)[None])
                for n, pixels in enumerate(seen)
            ]
            asked = [s for n, s in enumerate(samples) if n not in drawn and s.label != large]
            for size, shots in ((3, few), (500, few + more)):
                matcher = evaluation.with_shots(self.engine, bare, {}, shots)
                cases[size] += [outcome.first for outcome in self._judged(asked, matcher)]
        for size, right in cases.items():
            yield Figure(f"3 photos beside {size}", right)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=Teaching.GROUPS, default=Teaching.GROUPS)
    parser.add_argument("--peer", action="store_true", help=f"also teach {PEER} the patterns")
    arguments = parser.parse_args()
    measures = Teaching(contender("dino", 1), arguments.folder.resolve())
    measures.peer = arguments.peer and contender(PEER, 1)
    measures.run(arguments.only, LIMITS)


if __name__ == "__main__":
    main()
