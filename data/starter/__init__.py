"""The catalogue that ships with the product: cited lore, and weave charts to draw from."""

import csv
from functools import cache
from pathlib import Path
from typing import Any

from core.chart import Chart, parse_chart
from data.catalogue.motif import Impression, Motif

FOLDER = Path(__file__).parent
RESPELT = {"Ketaqwaan": "Ketakwaan"}
"""Impressions as earlier exports and buttons spell them, and as they are spelt now."""
_LISTS = ("aliases", "impressions", "placement", "sources")


def table(name: str) -> list[dict[str, str]]:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def listed(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(" | ")) if cell else ()


@cache
def impressions() -> tuple[Impression, ...]:
    rows = table("impressions")
    return tuple(Impression(row["name"], row["english"], row["name_ms"]) for row in rows)


@cache
def motifs() -> tuple[Motif, ...]:
    """Rows that share an id are one motif: the first leads, the others are regional notes."""
    regions: dict[str, list[dict[str, str]]] = {}
    for row in table("motifs"):
        regions.setdefault(row["id"], []).append(row)
    return tuple(_motif(first, tuple(map(_motif, others))) for first, *others in regions.values())


@cache
def chart_texts() -> dict[str, str]:
    paths = sorted((FOLDER / "charts").glob("*.toml"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


@cache
def chart(motif: str) -> Chart:
    return parse_chart(chart_texts()[motif])


def _motif(row: dict[str, str], elsewhere: tuple[Motif, ...] = ()) -> Motif:
    """Each column is the field of the same name."""
    fields: dict[str, Any] = {name: listed(v) if name in _LISTS else v for name, v in row.items()}
    return Motif(**fields, elsewhere=elsewhere)
