"""The catalogue that ships with the product: cited lore, and weave charts to draw from."""

import csv
from functools import cache
from pathlib import Path

from core.chart import Chart, parse_chart
from data.catalogue.motif import Impression, Motif

FOLDER = Path(__file__).parent
RESPELT = {"Ketaqwaan": "Ketakwaan"}
"""Impressions as earlier exports and buttons spell them, and as they are spelt now."""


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
    return Motif(
        id=row["id"],
        name=row["name"],
        aliases=listed(row["aliases"]),
        region=row["region"],
        family=row["family"],
        category=row["category"],
        meaning_id=row["meaning_id"],
        meaning_en=row["meaning_en"],
        impressions=listed(row["impressions"]),
        placement=listed(row["placement"]),
        sources=listed(row["sources"]),
        note_id=row["note_id"],
        note_en=row["note_en"],
        meaning_ms=row["meaning_ms"],
        note_ms=row["note_ms"],
        look_id=row["look_id"],
        look_ms=row["look_ms"],
        look_en=row["look_en"],
        elsewhere=elsewhere,
    )
