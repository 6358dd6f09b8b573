"""Where a chart's cells lie in its photo, in a form that is small enough to store."""

from typing import TypeAlias

import numpy as np

from core.chart.tracing.mesh import Mesh
from core.photo import Pixels

Places: TypeAlias = dict[str, list[int]]
"""Plain JSON. `x` and `y` are the centres of the cells where `rows` and `columns` cross, row by
row, in ten-thousandths of the upright photo's width and height."""
_WHOLE = 10_000
_MOST_KNOTS = 32  # along a side
_SPOT_SIDE = 480  # pixels


def places_of(mesh: Mesh) -> Places:
    rows, columns = (
        np.linspace(0, side - 1, min(side, _MOST_KNOTS)).round().astype(int).tolist()
        for side in mesh.inside.shape
    )
    shares = (mesh.centres[np.ix_(rows, columns)] + 0.5) / mesh.pixels.shape[1::-1]
    x, y = (shares * _WHOLE).round().astype(int).reshape(-1, 2).T.tolist()
    return {"rows": rows, "columns": columns, "x": x, "y": y}


def spot(pixels: Pixels, places: Places, rows: slice, columns: slice) -> Pixels:
    """These cells of the photo, laid flat, with as many pixels to each. The photo may be of any
    size. Cells count from 0 at the top left of the chart as it was traced, and are cut off at
    its edges as `cells[rows, columns]` is."""
    knots = np.array([places["x"], places["y"]]).reshape(2, len(places["rows"]), -1)
    down, across = (
        # For each wanted line, how much of each knot's place it takes.
        np.array([np.interp(range(at[-1] + 1)[wanted], at, unit) for unit in np.eye(len(at))])
        for wanted, at in ((rows, places["rows"]), (columns, places["columns"]))
    )
    centres = np.dstack(down.T @ knots @ across) / _WHOLE * pixels.shape[1::-1] - 0.5
    mesh = Mesh(pixels, centres.astype(np.float32))
    cell = np.array(mesh.cell)
    wide, tall = np.ceil(cell * _SPOT_SIDE / (cell * centres.shape[1::-1]).max()).astype(int)
    return mesh.sample(wide, tall)
