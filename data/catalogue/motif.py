"""The things a catalogue holds."""

from dataclasses import dataclass, field
from typing import Literal

from slugify import slugify

from core.parts.mask import Mask
from data.home import digest_of

Language = Literal["id", "ms", "en"]
LANGUAGES: tuple[Language, ...] = ("id", "ms", "en")
CATEGORIES = ("flora", "fauna", "nature", "geometric", "other")


def slug(name: str) -> str:
    """A motif's id, and the form in which names are compared."""
    return slugify(name)


@dataclass(frozen=True)
class Impression:
    name: str
    english: str = ""
    malay: str = ""


@dataclass(frozen=True)
class LocalKnowledge:
    """What a weaver said of a motif, once a curator has accepted it. It names nobody."""

    key: str  # the same in every home
    agrees: bool  # "this is right"; otherwise `text` says how her region knows it
    region: str
    text: str = ""
    language: Language = "id"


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
    look_id: str = ""  # what the sources say it looks like
    look_ms: str = ""
    look_en: str = ""
    to_check: tuple[str, ...] = ()  # languages whose meaning is older than another language's
    card: str = ""  # the id of the picture that a curator chose for its card
    knowledge: tuple[LocalKnowledge, ...] = ()
    elsewhere: tuple["Motif", ...] = ()  # the same motif as other regions know it

    @property
    def family_id(self) -> str:
        return slug(self.family) or self.id

    def text(self, about: Literal["meaning", "look", "note"], language: Language) -> str:
        """In another language if need be; empty when none is documented."""
        texts = (getattr(self, f"{about}_{each}") for each in (language, *LANGUAGES))
        return next(filter(None, texts), "")

    def meaning(self, language: Language) -> str:
        return self.text("meaning", language)

    def needs_check(self, language: Language) -> bool:
        """Whether the text that `meaning` gives may still say what a curator has corrected."""
        written = (each for each in (language, *LANGUAGES) if getattr(self, f"meaning_{each}"))
        return next(written, None) in self.to_check


@dataclass(frozen=True, slots=True)
class Picture:
    id: str  # a photo's digest, a part's `picture_id`, or `motif.number` for a drawing
    motif: str
    drawing: int | None = None  # which illustration of the motif's chart; None for a photo
    shown: bool = True  # False: it teaches the engine, but only curators may see it
    web: bool = False  # it is shown, and may be published too
    credit: str = ""
    licence: str = ""
    file_name: str = ""  # as it was imported; private
    record: int | None = field(default=None, compare=False)  # its number in this home
    traced: str = field(default="", repr=False)  # a drawing's chart, if it is not the starter's
    mask: Mask | None = None  # of a part
    teaches: bool = True  # False: a photo whose parts teach in its place, or wait for their names

    @property
    def drawn(self) -> bool:
        return self.drawing is not None

    @property
    def photo(self) -> str | None:
        """The digest of the photo that it is or was made from. None for a starter's drawing."""
        return self.id.partition(".")[0] if self.traced or not self.drawn else None


def picture_id(digest: str, mask: Mask | None) -> str:
    """The same in every home. It begins with the digest, so what is cached goes with the photo."""
    return f"{digest}.{digest_of(mask.text.encode())[:8]}" if mask else digest
