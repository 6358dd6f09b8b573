"""What the motifs found on a cloth share, and what Riau custom says of them and of its colour."""

from collections import Counter
from dataclasses import dataclass

from core import photo
from core.parts.colour import ground_colour
from core.photo import Pixels
from data import starter
from data.catalogue.motif import Language, Motif, slug
from data.catalogue.snapshot import Catalogue
from data.lore.facts import translations
from data.recognition.result import Result

SIDE = 640
CUSTOMS_REGION = "riau"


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
    motifs: list[Motif]
    ground: str | None  # the ground's colour, if it is clear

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
                return Colour(row["id"], translations(row, "name"), _saying(row, "meaning"))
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


def read(result: Result, catalogue: Catalogue, content: bytes) -> Reading:
    """`content` is the photo that gave `result`, at any size."""
    pixels = photo.decode(content, SIDE)
    motifs = [catalogue.motifs[p.motif] for p in result.parts if p.motif in catalogue.motifs]
    ground = ground_colour(pixels, [part.outline for part in result.parts])
    return Reading(pixels, motifs, ground)


def _saying(row: dict[str, str], column: str) -> Saying:
    return Saying(translations(row, column), starter.listed(row["sources"]))
