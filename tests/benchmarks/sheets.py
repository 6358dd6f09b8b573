"""CPU time and size of pattern sheets, against release 0.2.0 in the same run.

    git worktree add ../released 1a7384a
    python -m tests.benchmarks.sheets ../released

Each checkout has a process of its own, and they take turns at each chart. The time runs from the
cells to the file, with the sheet's words. The large charts repeat a starter's motif, and 1% of
their cells are wrong and doubted, so that hardly two rows are alike.
"""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from bot.cli.terminal import out, table
from core.chart import Chart
from core.chart.chart import MAX_SIDE
from core.chart.grid import repeated
from data import starter

WORKER = """
import json, sys, time
try:
    from core.chart import files, sheet
    from data.charts.words import sheet as worded
    load, ways = files.from_stored, (sheet.pdf, sheet.picture)
    said = lambda chart: [worded("id", chart, "Keker")]
except ImportError:
    from core.chart.pattern import Pattern, sheet
    from bot.chat.trace.wording import sheet_words
    load, ways = lambda text: Pattern.from_json(json.loads(text)), (sheet.pdf, sheet.phone_picture)
    said = lambda chart: [chart, sheet_words("id", chart, "Keker", "traced", None)]
for line in sys.stdin:
    for way in ways:
        chart, start = load(line), time.process_time()
        size = len(way(*said(chart)))
        print(1000 * (time.process_time() - start), size / 1000, end=" ")
    print(flush=True)
"""


def groups():
    rng = np.random.default_rng(0)
    drawn = sorted(map(starter.chart, starter.chart_texts()), key=lambda chart: chart.cells.size)

    def worn(chart, side):
        cells, wrong = repeated(chart.cells, side, side), rng.random((side, side)) < 0.01
        return Chart(np.where(wrong, cells == 0, cells), wrong, chart.colours, chart.aspect)

    yield "warm-up", drawn[:3]
    yield "16 × 16", [chart[:16, :16] for chart in drawn if min(chart.cells.shape) >= 16][::2]
    yield "the starter's", drawn
    yield "200 × 200", [worn(chart, 200) for chart in drawn[::5]]
    yield f"{MAX_SIDE} × {MAX_SIDE}", [worn(chart, MAX_SIDE) for chart in drawn[::10]]


def main(released):
    rows = []
    with ExitStack() as stack:
        workers = {
            name: stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-B", "-c", WORKER],
                    cwd=folder,
                    env=os.environ | {"PYTHONPATH": str(folder)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for name, folder in (("0.2.0", released), ("now", Path(__file__).parents[2]))
        }
        for group, charts in groups():
            made = {name: [] for name in workers}
            for chart in charts:
                for name, worker in workers.items():
                    print(json.dumps(chart.to_json()), file=worker.stdin, flush=True)
                    made[name].append(list(map(float, worker.stdout.readline().split())))
            for name, figures in made.items() if group != "warm-up" else ():
                pdf, pdf_size, picture, picture_size = np.transpose(figures)
                times = (f"{t.mean():.0f} / {np.percentile(t, 95):.0f}" for t in (pdf, picture))
                sizes = (f"{size.max():.0f}" for size in (pdf_size, picture_size))
                rows.append([f"{group} ({len(charts)})", name, *times, *sizes])
    heads = ["Charts", "Code", "PDF ms, mean / p95", "Picture ms", "Largest PDF kB", "Picture kB"]
    out.print(table(heads, rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
