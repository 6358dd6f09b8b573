"""The lore tables: what is worn when, how a cloth is laid out, and what is said of it.

Each fact is one sourced statement. Its Indonesian and Malay wording is model-written.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from data.catalogue.motif import LANGUAGES, Language, slug
from data.starter import listed, table

Topic = Literal["use", "layout", "custom", "saying"]

CUSTOMS_REGION = "Riau"  # whose colour meanings and customs the starter has
_WITHIN = dict.fromkeys(("Johor", "Kelantan", "Sarawak", "Terengganu"), "Malaysia")


@dataclass(frozen=True, eq=False)
class Occasion:
    id: str
    name: dict[Language, str]
    words: tuple[str, ...]  # that people search with; they are no sourced facts
    impressions: tuple[str, ...]  # that seem to suit it; model-chosen, and no custom


@dataclass(frozen=True, eq=False)
class Fact:
    topic: Topic
    text: dict[Language, str]
    sources: tuple[str, ...]
    region: str  # empty if it is general
    occasion: str = ""  # empty if it holds for any
    kind: str = ""  # of its subject: motif, colour, garment or layout
    subject: str = ""  # a motif's or a colour's id, or a few words
    advice: str = ""
    """`uses`, `avoids`, `reserved-for` (in ceremonial or former court dress, no ban today), or
    `by-meaning` (the meaning suits the occasion, with no custom behind it)."""
    parts: tuple[str, ...] = ()  # kepala, badan, kaki, tepi, punca; none for all
    garments: tuple[str, ...] = ()  # sarung, samping, selendang, tanjak; none for all
    motifs: tuple[str, ...] = ()  # that a custom is about

    @property
    def motif(self) -> str | None:
        return self.subject if self.kind == "motif" else None


@dataclass(frozen=True)
class GroundColour:
    name: dict[Language, str]
    meaning: Fact
    impressions: tuple[str, ...]


@lru_cache(4096)
def is_hers(region: str, own: str) -> bool:
    """Whether a motif's or a fact's region is the weaver's own, lies in it, or contains it."""
    words = f"-{slug(region)}-{slug(_WITHIN.get(region, ''))}-"
    return bool(slug(own)) and (f"-{slug(own)}-" in words or region == _WITHIN.get(own))


def translations(row: dict[str, str], column: str) -> dict[Language, str]:
    return {language: row[f"{column}_{language}"] for language in LANGUAGES}


@cache
def occasions() -> dict[str, Occasion]:
    return {
        row["id"]: Occasion(
            row["id"], translations(row, "name"), listed(row["words"]), listed(row["impressions"])
        )
        for row in table("lore/occasions")
    }


@cache
def colours() -> dict[str, GroundColour]:
    return {
        row["id"]: GroundColour(
            translations(row, "name"),
            Fact("use", translations(row, "meaning"), listed(row["sources"]), CUSTOMS_REGION),
            listed(row["impressions"]),
        )
        for row in table("colours")
    }


@cache
def uses() -> tuple[Fact, ...]:
    return tuple(
        Fact("use", *_said(row), row["occasion"], row["kind"], row["subject"], row["advice"])
        for row in table("lore/uses")
    )


@cache
def layouts() -> tuple[Fact, ...]:
    return tuple(
        Fact("layout", *_said(row), parts=listed(row["parts"]), garments=listed(row["garments"]))
        for row in table("lore/layouts")
    )


@cache
def customs() -> tuple[Fact, ...]:
    return tuple(
        Fact("custom", *_said(row), parts=listed(row["parts"]), motifs=listed(row["motifs"]))
        for row in table("customs")
    )


@cache
def sayings() -> tuple[Fact, ...]:
    """The saying itself stays in the language that it was recorded in."""
    found = []
    for row in table("lore/sayings"):
        about, sources, region = _said(row)
        text = {language: f"{words}: “{row['saying']}”" for language, words in about.items()}
        kind = "motif" if row["motif"] else ""
        found.append(Fact("saying", text, sources, region, kind=kind, subject=row["motif"]))
    return tuple(found)


def _said(row: dict[str, str]) -> tuple[dict[Language, str], tuple[str, ...], str]:
    return translations(row, "text"), listed(row["sources"]), row.get("region", CUSTOMS_REGION)
