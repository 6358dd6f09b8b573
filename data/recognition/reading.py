"""A result read with the catalogue: what is known of each part, and what Riau custom says."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from core.engines.interface import Kind
from core.parts.mask import ALL_OF_IT
from core.parts.outline import Place, places, share
from data import starter
from data.catalogue.motif import Language, Motif, Picture, slug
from data.catalogue.snapshot import Catalogue
from data.lore.facts import translations
from data.recognition.result import Part, Result

CUSTOMS_REGION = "riau"
RIVALS = 2
FILLED = 0.85  # of a photo. Several parts that cover less are a whole cloth in its surroundings.


@dataclass(frozen=True)
class Finding:
    """A sure name, a motif that the part resembles, or only its kind and place."""

    number: int  # from 1
    result: Result  # of this part alone
    kind: Kind | None
    place: Place
    candidates: list[Motif]  # the sure one, or the closest few, or none
    sure: bool

    @property
    def motif(self) -> Motif | None:
        return next(iter(self.candidates), None)

    @property
    def rivals(self) -> list[Motif]:
        return self.candidates[1:]


def findings(result: Result, catalogue: Catalogue) -> list[Finding]:
    """One for each part. A result that has no parts counts as one."""
    parts = result.parts or [Part([piece.tolist() for piece in ALL_OF_IT.pieces], result)]
    found: list[Finding] = []
    for part, place in zip(parts, places([part.pieces for part in parts]), strict=True):
        # Since the search, a motif may have been merged into another, or deleted.
        ranked = [catalogue.motifs.get(catalogue.merged.get(m, m)) for m in part.result.motifs]
        sure = part.sure and ranked[0] is not None
        named = sure or (part.resembles and ranked[0] is not None)
        closest = list(dict.fromkeys(filter(None, ranked)))[: 1 if sure else 1 + RIVALS]
        number = len(found) + 1
        found.append(Finding(number, part.result, part.kind, place, closest if named else [], sure))
    return found


def may_be_close_up(result: Result) -> bool:
    """Looking for single threads costs as much as the search, so it is spared a whole cloth."""
    parts = [part.pieces for part in result.parts]
    return not result.hint and (len(parts) == 1 or share(parts) >= FILLED)


def closest_picture(finding: Finding, catalogue: Catalogue) -> Picture | None:
    """Of its motif's pictures, the one that the search put first."""
    own = catalogue.pictures_of(finding.motif.id) if finding.motif else []
    by_id = {picture.id: picture for picture in own}
    ranked = (id_ for ids in finding.result.pictures.values() for id_ in ids)
    return next((by_id[id_] for id_ in ranked if id_ in by_id), next(iter(own), None))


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
    motifs: list[Motif]
    ground: str | None = None  # the ground's colour, if it is clear

    @property
    def shared(self) -> list[str]:
        """The impressions that two or more different motifs carry, the commonest first."""
        counts = Counter(name for motif in dict.fromkeys(self.motifs) for name in motif.impressions)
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


def customs_of(parts: Iterable[Finding]) -> list[Saying]:
    """Those of a motif that a part only resembles would mislead."""
    return Reading([part.motif for part in parts if part.motif and part.sure]).customs


def read(result: Result, catalogue: Catalogue) -> Reading:
    named = [catalogue.motifs.get(part.motif) for part in result.parts if part.resembles]
    return Reading([motif for motif in named if motif], result.ground)


def _saying(row: dict[str, str], column: str) -> Saying:
    return Saying(translations(row, column), starter.listed(row["sources"]))
