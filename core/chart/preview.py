"""A chart woven again by the renderer, alone or beside the photo that it was traced from."""

import math

import numpy as np

from core.chart.chart import Chart
from core.chart.grid import GROUND
from core.cloth.yarn import Finish, render
from core.photo import Pixels, resize

_FINISH = Finish("songket", relief=0.8, sheen=0.05, folds=0, wear=0)
_GAP = 8
_LONGEST = 2.2  # times the picture's nominal side


def woven(chart: Chart, side: int, ground: Pixels | None = None) -> Pixels:
    """About `side` × `side` pixels in area. `ground` gives each cell's ground colour."""
    rows, columns = chart.cells.shape
    shape = min(max(rows * chart.aspect / columns, 1 / 16), 16)  # Telegram refuses 20 to 1.
    side = round(side * min(1, _LONGEST / max(shape, 1 / shape) ** 0.5))
    dyed = chart.dyed
    if ground is not None:
        dyed = np.where((chart.cells == GROUND)[..., None], ground, dyed)
    size = math.ceil(side / shape**0.5), math.ceil(side * shape**0.5)
    return render(chart.cells, dyed, _FINISH, np.random.default_rng(0), *size)


def is_tall(cloth: Pixels) -> bool:
    return bool(cloth.shape[0] > 0.9 * cloth.shape[1])


def beside(photo: Pixels, cloth: Pixels) -> Pixels:
    """The photo to the left of a tall or square cloth, or above a wide one."""
    height, width = cloth.shape[:2]
    axis = int(is_tall(cloth))
    gap = np.full((height, _GAP, 3) if axis else (_GAP, width, 3), 255, np.uint8)
    return np.concatenate([resize(photo, width, height), gap, cloth], axis)
