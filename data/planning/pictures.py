"""A plan as cloth: the whole garment, and a close view of any motif in any part."""

import numpy as np

from core.chart import Chart
from core.chart.grid import Grid
from core.cloth import label, whole
from core.photo import Pixels
from data.planning.choosing import Charts
from data.planning.plan import DYES, PARTS, Part, Plan


def garment(plan: Plan, charts: Charts) -> Pixels:
    head, body, foot, edge = (_grid(charts[plan.motifs[part].id], part) for part in PARTS)
    if "atas" in plan.motifs["tepi"].placement:  # Charted hanging, so its base is at the top.
        edge = np.flipud(edge)
    parts = whole.Parts(head, body, foot, edge)
    return whole.garment(plan.order.garment, parts, DYES[plan.colour], label.INNER, label.PAPER)


def close_up(chart: Chart, part: Part, colour: str, width: int, height: int) -> Pixels:
    tiled = part == "badan"
    return whole.close_up(_grid(chart, part), DYES[colour], width, height, tiled=tiled)


def _grid(chart: Chart, part: Part) -> Grid:
    draw = {"kepala": whole.head, "badan": whole.field}.get(part, whole.band)
    grid = draw(chart)
    if grid is None:
        raise ValueError(f"the chart has no form for the {part}")
    return grid
