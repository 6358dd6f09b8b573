"""Charts as TOML: a motif's grids, designs and colours (docs/contributor/charts.md)."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Annotated, TypeAlias, TypeVar

import numpy as np
from PIL import ImageColor
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from core.chart.chart import Basis, Chart, Choice, Colour, Colourway, Design, Weave, code_of
from core.chart.grid import Grids, Recipe, Threads
from core.errors import ChartError

CellAspect: TypeAlias = Annotated[float, Field(ge=0.01, le=100)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


_Across: TypeAlias = Annotated[int, Field(ge=16, le=1024)]
_Aspect: TypeAlias = Annotated[float, Field(ge=0.25, le=4)]
_AnyTable = TypeVar("_AnyTable", bound=_Table)


class _DesignTable(_Table):
    field: str | None = None
    bands: list[str | Threads] = []
    motif: str | None = None
    centred: bool = False
    side: list[str | Threads] = []
    both_sides: bool = False
    turned: bool = False
    threads: tuple[_Across, _Across]
    aspect: tuple[_Aspect, _Aspect] = (0.85, 1.18)
    weave: Weave = "songket"
    palette: str


class _PaletteTable(_Table):
    colourways: Annotated[list[str], Field(min_length=1)]
    accents: str = ""


class _SharedTables(_Table):
    colours: dict[str, str] = {}
    palettes: dict[str, _PaletteTable] = {}
    grids: dict[str, Recipe] = {}


class _ChartFile(_SharedTables):
    basis: Basis
    aspect: CellAspect | None = None
    doubtful: str = ""
    designs: Annotated[list[_DesignTable], Field(min_length=1)]


def parse_chart(text: str) -> Chart:
    chart = _load(text, _ChartFile)
    stock, stock_grids = _stock()
    grids = Grids(chart.grids, stock_grids)
    palettes, colours = stock.palettes | chart.palettes, stock.colours | chart.colours
    designs = []
    for number, table in enumerate(chart.designs, 1):
        try:
            if table.palette not in palettes:
                raise ChartError(f"there is no palette named '{table.palette}'")
            designs.append(_design(table, grids, _colourways(palettes[table.palette], colours)))
        except ChartError as error:
            raise ChartError(f"design {number}: {error}") from None
    made = Chart.of_designs(chart.basis, tuple(designs))
    if marks := chart.doubtful.split():
        rows, columns = made.cells.shape
        if list(map(len, marks)) != [columns] * rows:
            raise ChartError(f"doubtful should have the motif's {rows} rows of {columns} cells")
        made = replace(made, doubtful=np.array(list(map(list, marks))) == "?")
    return replace(made, aspect=chart.aspect or made.aspect)


def to_toml(chart: Chart) -> str:
    """The text in which a chart is stored. Its cells become the field of a single design."""
    design = chart.as_field()
    ways = [
        {f"ground-{number}": way.ground[0]}
        | {f"thread-{number}-{n}": colour for n, colour in enumerate(way.threads, 1)}
        for number, way in enumerate(design.colourways)
    ]
    ways_and_accent = [*ways, {"accent": design.colourways[0].accents[0]}]
    marks = map("".join, np.where(chart.doubtful, "?", "."))
    lines = [
        f'basis = "{chart.basis}"\naspect = {chart.aspect:.6g}',
        *(['doubtful = """', *marks, '"""'] if chart.doubtful.any() else []),
        f'\n[[designs]]\nfield = "traced"\nweave = "{design.weave}"',
        f"threads = {list(design.threads)}\naspect = {list(design.aspect)}",
        'palette = "traced"\n\n[grids.traced]\nrows = """',
        *chart.rows,
        '"""\n\n[palettes.traced]\naccents = "accent"\ncolourways = [',
        *(f'    "{" ".join(way)}",' for way in ways),
        "]\n\n[colours]",
        *(f'{name} = "{code_of(rgb)}"' for way in ways_and_accent for name, rgb in way.items()),
        "",
    ]
    return "\n".join(lines)


@cache
def _stock() -> tuple[_SharedTables, Grids]:
    stock = _load(files("core.chart").joinpath("stock.toml").read_text("utf-8"), _SharedTables)
    return stock, Grids(stock.grids)


def _load(text: str, shape: type[_AnyTable]) -> _AnyTable:
    try:
        return shape.model_validate(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ChartError(f"the chart is not valid TOML: {error}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        where = " ".join(str(key + 1 if isinstance(key, int) else key) for key in fault["loc"])
        raise ChartError(f"{where}: {fault['msg']}") from None


def _design(table: _DesignTable, grids: Grids, colourways: tuple[Colourway, ...]) -> Design:
    def choice(entry: str | int) -> Choice:
        if isinstance(entry, int):
            return (grids.find(entry),)
        return tuple(map(grids.find, entry.split("|")))

    motif = table.motif or table.field
    if motif is None or motif not in (table.field, *table.bands):
        raise ChartError("give a field, or a motif that is one of the bands")
    return Design(
        field=choice(table.field or 1),
        bands=tuple(map(choice, table.bands)),
        motif_band=None if motif == table.field else table.bands.index(motif),
        centred=table.centred,
        side=tuple(map(choice, table.side)),
        both_sides=table.both_sides,
        turned=table.turned,
        threads=(min(table.threads), max(table.threads)),
        aspect=(min(table.aspect), max(table.aspect)),
        weave=table.weave,
        colourways=colourways,
    )


def _colourways(palette: _PaletteTable, colours: dict[str, str]) -> tuple[Colourway, ...]:
    def colour(name: str) -> Colour:
        if name not in colours:
            raise ChartError(f"there is no colour named '{name}'")
        try:
            return ImageColor.getrgb(colours[name])[:3]
        except ValueError:
            raise ChartError(f"colour '{name}' should read like '#7a1428'") from None

    def colourway(entry: str) -> Colourway:
        if not 2 <= len(entry.split()) <= 5:
            raise ChartError(f"colourway '{entry}' should name a ground and 1 to 4 threads")
        ground, *names = entry.split()
        threads = tuple(map(colour, [*names, names[0], names[0]][: max(3, len(names))]))
        accents = tuple(map(colour, palette.accents.split())) or threads[:1]
        return Colourway(tuple(map(colour, ground.split("/"))), threads, accents)

    return tuple(map(colourway, palette.colourways))
