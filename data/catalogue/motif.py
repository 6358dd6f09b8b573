"""The things a catalogue holds."""

from dataclasses import dataclass
from typing import Literal

from slugify import slugify

Language = Literal["id", "ms", "en"]
CATEGORIES = ("flora", "fauna", "nature", "geometric", "other")


def slug(name: str) -> str:
    """A motif's id, and the form in which names are compared."""
    return slugify(name)


@dataclass(frozen=True)
class Impression:
    name: str
    english: str = ""


@dataclass(frozen=True)
class Motif:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    region: str = ""
    family: str = ""
    category: str = ""
    meaning_id: str = ""
    meaning_en: str = ""
    impressions: tuple[str, ...] = ()
    placement: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    confirmed: bool = False  # by a curator
    note_id: str = ""
    note_en: str = ""
    meaning_ms: str = ""
    note_ms: str = ""
    elsewhere: tuple["Motif", ...] = ()  # the same motif as other regions know it

    @property
    def family_id(self) -> str:
        return slug(self.family) or self.id

    def meaning(self, language: Language) -> str:
        """In another language if need be; empty when none is documented."""
        own = {"id": self.meaning_id, "ms": self.meaning_ms, "en": self.meaning_en}
        return own[language] or next(filter(None, own.values()), "")


@dataclass(frozen=True)
class Picture:
    id: str  # a photo's digest, or `motif.number` for a drawing
    motif: str
    drawing: int | None = None  # which illustration of the motif's chart; None for a photo
    shown: bool = True  # False: it teaches the engine, but only curators may see it

    @property
    def drawn(self) -> bool:
        return self.drawing is not None
