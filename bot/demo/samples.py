"""Pictures to try the demo with: cloths woven afresh from the starter's charts."""

from dataclasses import replace
from functools import cache

import numpy as np

from core import cloth, photo
from core.cloth import views
from data import starter

SAMPLES = 12
SIDE = 640
SEED = 1511
CLOSE_UP = "close-up"  # near enough to trace


@cache
def names() -> dict[str, str]:
    """Motif names by id. Those drawn from photos and with a documented meaning come first."""
    drawn = [motif for motif in starter.motifs() if motif.id in starter.chart_texts()]
    drawn.sort(key=lambda motif: (starter.chart(motif.id).basis != "seen", not motif.impressions))
    return {motif.id: motif.name for motif in drawn[: SAMPLES - 1]} | {CLOSE_UP: "/pola"}


@cache
def jpeg(motif: str) -> bytes:
    if motif == CLOSE_UP:
        return photo.encode(_close_up())
    return photo.encode(cloth.sample(starter.chart(motif), 0, np.random.default_rng(SEED), SIDE))


def _close_up() -> photo.Pixels:
    """A little turned and unevenly lit, as a phone would take it."""
    chart, rng = starter.chart("tampuk-manggis"), np.random.default_rng(SEED)
    near = replace(chart, designs=(replace(chart.designs[0], threads=(125, 125)),))
    framed = views.reframe(cloth.illustrate(near, 0, 1250), rng, (960, 960), 6, 0.75)
    return views.relight(framed, rng)
