"""Pictures to try the demo with: cloths woven afresh from the starter's charts."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from core import cloth, photo
from core.chart import Chart
from core.cloth import views, whole
from data import starter
from data.planning.plan import STRIPES

SAMPLES = 12
SIDE = 640
SEED = 1511
# Each part's motif, and which of its designs.
SHAWL: dict[whole.Place, tuple[str, int]] = {
    "kepala": ("pucuk-rebung", 2),
    "badan": ("bintang-berantai", 0),
    "kaki": ("rantai-bunga-bintang", 0),
    "tepi": ("potong-wajik", 1),
}
TABLE = (226, 221, 210)
WHOLE_CLOTH = "whole-cloth"  # with several parts
CLOSE_UP = "close-up"  # near enough to trace


@cache
def names() -> dict[str, str]:
    """Motif names by id. Those drawn from photos and with a documented meaning come first."""
    drawn = [motif for motif in starter.motifs() if motif.id in starter.chart_texts()]
    drawn.sort(key=lambda motif: (starter.chart(motif.id).basis != "seen", not motif.impressions))
    motifs = {motif.id: motif.name for motif in drawn[: SAMPLES - 2]}
    return {WHOLE_CLOTH: "Selendang", **motifs, CLOSE_UP: "/pola"}


@cache
def jpeg(motif: str) -> bytes:
    if motif == WHOLE_CLOTH:
        return photo.encode(_shawl())
    if motif == CLOSE_UP:
        return photo.encode(_close_up())
    return photo.encode(cloth.sample(starter.chart(motif), 0, np.random.default_rng(SEED), SIDE))


def _shawl() -> photo.Pixels:
    """Half of a shawl on a table: its body and borders, and its end with shoots and a band."""
    charts: dict[whole.Place, Chart] = {"apit": STRIPES.dyed("red")}
    for place, (motif, design) in SHAWL.items():
        chart = Chart.of_designs("seen", (starter.chart(motif).designs[design],))
        charts[place] = replace(STRIPES, chart=chart).dyed("red")
    flat = whole.lay_out("selendang", charts, 768, 300).picture(3 * SIDE, 750, TABLE)
    end = np.rot90(flat[:, flat.shape[1] // 2 :], -1)
    margin = SIDE // 8
    framed = cv2.copyMakeBorder(end, 0, margin, margin, margin, cv2.BORDER_CONSTANT, value=TABLE)
    return np.asarray(framed, np.uint8)


def _close_up() -> photo.Pixels:
    """A little turned and unevenly lit, as a phone would take it."""
    chart, rng = starter.chart("tampuk-manggis"), np.random.default_rng(SEED)
    near = replace(chart, designs=(replace(chart.designs[0], threads=(125, 125)),))
    framed = views.reframe(cloth.illustrate(near, 0, 1250), rng, (960, 960), 6, 0.75)
    return views.relight(framed, rng)
