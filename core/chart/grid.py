"""Thread grids: rows of text as a weaver charts them, and the ways to combine them."""

import math
from collections.abc import Callable, Mapping
from typing import Annotated, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from core.errors import ChartError

Grid: TypeAlias = NDArray[np.uint8]
"""rows × columns; each cell is the position of its symbol in SYMBOLS."""

SYMBOLS = ".#ox*+"
GROUND, MAIN, SECOND, THIRD, ACCENT, FOURTH = range(len(SYMBOLS))
MAX_THREADS = 2048  # along one side of a grid
MAX_NESTING = 20
MAX_WORK = 50_000_000  # cells made or copied for one chart: a few lines can ask for billions

Threads: TypeAlias = Annotated[int, Field(ge=1, le=MAX_THREADS)]


def _dyed(thread: int) -> Callable[[Grid], Grid]:
    return lambda grid: np.where(grid == MAIN, np.uint8(thread), grid)


_CHANGES: dict[str, Callable[[Grid], Grid]] = {
    "flip": np.fliplr,
    "upend": np.flipud,
    "turn": lambda grid: np.rot90(grid, -1),
    "double": lambda grid: grid.repeat(2, axis=0).repeat(2, axis=1),
    "invert": lambda grid: (grid == GROUND).astype(np.uint8),
    **{SYMBOLS[thread]: _dyed(thread) for thread in (SECOND, THIRD, ACCENT, FOURTH)},
}


class Recipe(BaseModel):
    """One `[grids.NAME]` table. docs/contributor/charts.md explains the keys."""

    model_config = ConfigDict(extra="forbid")

    rows: str | None = None
    place: list[str] | None = None
    stack: Annotated[list[str | Threads], Field(min_length=1)] | None = None
    size: tuple[Threads, Threads] | None = None
    mirror: Literal["none", "across", "down", "both"] = "none"
    repeat: bool = False
    zigzag: Threads | None = None
    slant: bool = False

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if [self.rows, self.place, self.stack].count(None) != 2:
            raise ValueError("give exactly one of rows, place and stack")
        if (self.place is None) != (self.size is None):
            raise ValueError("place and size go together")
        return self

    @property
    def mirrored_axes(self) -> tuple[int, ...]:
        return {"none": (), "down": (0,), "across": (1,), "both": (0, 1)}[self.mirror]


class Grids:
    """Named grids. A name missing here is looked up in `stock`.

    All are built at once and nothing changes afterwards, so threads may share them.
    """

    def __init__(self, recipes: Mapping[str, Recipe], stock: "Grids | None" = None) -> None:
        self._recipes = recipes
        self._stock = stock
        self._built: dict[str, Grid] = {}
        self._building: list[str] = []
        self._work = 0
        for name in recipes:
            self._named(name)

    def find(self, reference: str | int) -> Grid:
        """A name followed by changes, such as `leaf flip o`, or a number of plain rows."""
        if isinstance(reference, int):
            return np.zeros((reference, 1), np.uint8)
        name, *changes = reference.split() or [""]
        grid = self._counted(self._named(name))
        for change in changes:
            if change not in _CHANGES:
                raise ChartError(f"'{change}' in '{reference}' is not one of {' '.join(_CHANGES)}")
            grid = self._counted(_CHANGES[change](grid))
        return grid

    def _counted(self, grid: Grid) -> Grid:
        _check_size(*grid.shape)
        self._work += grid.size
        if self._work > MAX_WORK:
            raise ChartError(f"its grids have over {MAX_WORK:,} cells in all", "too-large")
        return grid

    def _named(self, name: str) -> Grid:
        if name not in self._recipes:
            if self._stock is None:
                raise ChartError(f"there is no grid named '{name}'")
            return self._stock._named(name)
        if name not in self._built:
            if name in self._building:
                raise ChartError(f"'{name}' is made of itself")
            if len(self._building) >= MAX_NESTING:
                raise ChartError(f"grids are nested more than {MAX_NESTING} deep")
            self._building.append(name)
            try:
                self._built[name] = self._build(self._recipes[name])
            except ChartError as error:
                raise ChartError(f"grid '{name}': {error}", error.fault) from None
            finally:
                self._building.pop()
        return self._built[name]

    def _build(self, recipe: Recipe) -> Grid:
        if recipe.place is not None and recipe.size:
            grid = np.zeros(recipe.size[::-1], np.uint8)
            for entry in recipe.place:
                self._place(entry, grid)
            for axis in recipe.mirrored_axes:
                # The mirror stands on the middle thread, also where the count is even.
                image = np.roll(np.flip(grid, axis), 1 - grid.shape[axis] % 2, axis)
                grid = np.where(grid == GROUND, image, grid)
        else:
            grid = self._stack(recipe.stack) if recipe.stack else read_rows(recipe.rows or "")
            for axis in recipe.mirrored_axes:
                count = grid.shape[axis]
                back = range(count - 2, 0 if recipe.repeat else -1, -1)
                grid = grid.take([*range(count), *back], axis)
        if recipe.zigzag:
            grid = _zigzag(grid, recipe.zigzag)
        if recipe.slant:
            grid = _slant(grid)
        return self._counted(grid)

    def _place(self, entry: str, tile: Grid) -> None:
        try:
            reference, spot = entry.split(" at ")
            x, y = map(int, spot.split())
        except ValueError:
            raise ChartError(f"'{entry}' should read like 'star at 12 30'") from None
        figure = self.find(reference)
        rows, columns = np.nonzero(figure)
        top = (y - figure.shape[0] // 2) % tile.shape[0]
        left = (x - figure.shape[1] // 2) % tile.shape[1]
        tile[(rows + top) % tile.shape[0], (columns + left) % tile.shape[1]] = figure[rows, columns]

    def _stack(self, references: list[str | int]) -> Grid:
        bands = [self.find(reference) for reference in references]
        width = math.lcm(*(band.shape[1] for band in bands))
        _check_size(sum(map(len, bands)), width)
        return np.vstack([repeated(band, len(band), width) for band in bands])


def repeated(grid: Grid, height: int, width: int, top: int = 0, shift: int = 0) -> Grid:
    """The endless repeat of `grid` from row `top`, with its middle column `shift` off centre."""
    rows = np.arange(height) + top
    columns = np.arange(width) - width // 2 + grid.shape[1] // 2 + shift
    return np.asarray(grid.take(rows, 0, mode="wrap").take(columns, 1, mode="wrap"))


def read_rows(text: str) -> Grid:
    rows = text.split()
    if not rows:
        raise ChartError("it has no rows")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ChartError(f"row {number} has {len(row)} threads and row 1 has {len(rows[0])}")
        if unknown := set(row) - set(SYMBOLS):
            raise ChartError(f"row {number} has '{min(unknown)}'; the symbols are {SYMBOLS}")
    return np.array([list(map(SYMBOLS.index, row)) for row in rows], np.uint8)


def _zigzag(band: Grid, run: int) -> Grid:
    width = math.lcm(band.shape[1], 2 * run)
    _check_size(len(band) + run, width)
    drops = abs((np.arange(width) - width // 2 + run) % (2 * run) - run)
    return _dropped(np.pad(repeated(band, len(band), width), ((0, run), (0, 0))), drops)


def _slant(band: Grid) -> Grid:
    width = math.lcm(*band.shape)
    _check_size(len(band), width)
    return _dropped(repeated(band, len(band), width), -np.arange(width))


def _dropped(grid: Grid, drops: NDArray[np.int_]) -> Grid:
    """Each column moved down by its own count, wrapping round."""
    return np.take_along_axis(grid, (np.arange(len(grid))[:, None] - drops) % len(grid), 0)


def _check_size(height: int, width: int) -> None:
    if max(height, width) > MAX_THREADS:
        raise ChartError(f"it repeats after {width} × {height} threads; the limit is {MAX_THREADS}")
