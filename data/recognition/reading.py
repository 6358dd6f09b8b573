"""A whole cloth read part by part, with what Riau custom says of its motifs and its colour."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from core import photo
from core.parts import naming
from core.parts.bands import Region
from core.parts.colour import ground_colour
from core.photo import Pixels
from data import starter
from data.catalogue.motif import Language, Motif, slug
from data.catalogue.snapshot import Catalogue
from data.recognition.matcher import Matcher, Result
from data.recognition.searcher import Searcher

SIDE = 640  # A thin band of a photo this large still fills the engine's picture.
CUSTOMS_REGION = "riau"


@dataclass(frozen=True)
class Part:
    region: Region
    result: Result  # of a search with this part alone
    motif: Motif | None  # None: unsure
    firm: bool = False

    @property
    def sure(self) -> bool:
        """False for a motif that is only the likeliest, as a merely described one always is."""
        return self.motif is not None and self.firm and self.result.verdict == "match"


@dataclass(frozen=True)
class Saying:
    """A documented custom or meaning."""

    words: dict[Language, str]
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Colour:
    id: str
    name: dict[Language, str]
    meaning: Saying


@dataclass(frozen=True)
class Reading:
    pixels: Pixels
    whole: Result
    parts: list[Part]
    ground: str | None  # the ground's colour, if it is clear

    @property
    def motifs(self) -> list[Motif]:
        return list(dict.fromkeys(part.motif for part in self.parts if part.motif))

    @property
    def shared(self) -> list[str]:
        """The impressions that two or more different motifs carry, the commonest first."""
        counts = Counter(name for motif in self.motifs for name in motif.impressions)
        return [name for name, count in counts.most_common() if count > 1]

    @property
    def colour(self) -> Colour | None:
        """The meanings are Riau's, so a cloth with no Riau motif gets none."""
        rows = starter.table("colours") if self._from_riau else []
        for row in rows:
            if row["id"] == self.ground:
                return Colour(row["id"], _words(row, "name"), _saying(row, "meaning"))
        return None

    @property
    def customs(self) -> list[Saying]:
        return [
            _saying(row, "text")
            for row in starter.table("customs")
            if self._from_riau.intersection(starter.listed(row["motifs"]))
        ]

    @property
    def _from_riau(self) -> set[str]:
        return {m.id for m in self.motifs if CUSTOMS_REGION in slug(m.region).split("-")}


@dataclass(frozen=True)
class ClothReading(Reading):
    named: tuple[Motif, ...] = ()

    @property
    def motifs(self) -> list[Motif]:
        return list(self.named)


def read_cloth(result: Result, catalogue: Catalogue, content: bytes) -> Reading:
    """`content` is the photo that gave `result`, at any size."""
    pixels = photo.decode(content, SIDE)
    motifs = [catalogue.motifs[p.motif] for p in result.parts if p.motif in catalogue.motifs]
    ground = ground_colour(pixels, [part.outline for part in result.parts])
    return ClothReading(pixels, result, [], ground, tuple(motifs))


async def read(searcher: Searcher, content: bytes, also: str | None = None) -> Reading:
    """Raises PhotoError for bytes that are no usable picture. `also` is as in a search."""
    return await asyncio.to_thread(read_with, await searcher.matcher(), content, also)


def read_with(matcher: Matcher, content: bytes, also: str | None = None) -> Reading:
    pixels = photo.decode(content, SIDE)
    found = naming.read(matcher.engine, matcher.match, pixels)
    parts = [
        Part(
            part.region,
            matcher.result(part.query),
            None if part.motif is None else matcher.catalogue.motifs[matcher.motifs[part.motif]],
            part.firm,
        )
        for part in found.parts
    ]
    whole = matcher.result(found.query, also)
    return Reading(pixels, whole, parts, ground_colour(found.pixels, [found.cloth.outline]))


def _words(row: dict[str, str], column: str) -> dict[Language, str]:
    return {"id": row[f"{column}_id"], "en": row[f"{column}_en"]}


def _saying(row: dict[str, str], column: str) -> Saying:
    return Saying(_words(row, column), starter.listed(row["sources"]))
