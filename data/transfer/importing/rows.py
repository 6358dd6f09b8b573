"""What a source yields, and what it may look at and ask while it reads. It changes nothing."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Self

from data.catalogue.motif import Impression, LocalKnowledge, Motif
from data.catalogue.parts import Mapped
from data.catalogue.snapshot import Catalogue, load_catalogue
from data.files import read_photo
from data.home import Home, digest_of
from data.photos import refusals
from data.photos.refusals import Erased, Refusal
from data.records.record import Record, list_records
from data.transfer.importing.questions import Questions
from data.transfer.manifest import Edition, Lent, edited_fields, lent
from data.transfer.phrases import Phrase


@dataclass(frozen=True)
class Photo:
    where: str  # how a message names it
    key: str  # such as its path. Rows may share a photo, which is then read once.
    read: Callable[[], bytes]  # called in a thread; it may raise PhotoError or TransferError
    file_name: str = ""
    taken: date | None = None  # in place of the day in its EXIF
    points: tuple[tuple[float, float, str], ...] = ()  # fractions across and down, and the motif
    mapped: Mapped | None = None  # by another home

    @classmethod
    def at(cls, where: str, path: Path, taken: date | None = None) -> Self:
        name = path.name.encode(errors="replace").decode()
        return cls(where, str(path), partial(read_photo, path), name, taken)


@dataclass(frozen=True)
class MotifRow:
    motif: Motif
    changes: Mapping[str, Any] = field(default_factory=dict)  # as `save_motif` takes them
    knowledge: Sequence[LocalKnowledge] = ()


@dataclass(frozen=True)
class PhotoRow:
    """A photo of one motif, for the catalogue."""

    photo: Photo
    motif: str
    shown: bool = True
    rights: Mapping[str, Any] = field(default_factory=dict)  # credit, licence, and a no to web

    @property
    def photos(self) -> Sequence[Photo]:
        return [self.photo]


@dataclass(frozen=True)
class ClothRow:
    """It becomes a record, or brings up to date the record that it made before."""

    photos: Sequence[Photo]
    motifs: Sequence[str] = ()
    sure: bool = False  # Otherwise it waits for a curator.
    said: Mapping[str, Any] = field(default_factory=dict)  # fields of Record, such as the weaver
    shown: bool = True
    rights: Mapping[str, Any] = field(default_factory=dict)
    number: str = ""  # in its inventory
    identity: str = ""  # the same at each import; by default its files' names and its motif's
    rejected: bool = False  # by whoever reviewed its survey
    whole: Record | None = None  # from another home, in place of all that is said above
    voices: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)  # by digest


@dataclass(frozen=True)
class Correction:
    record: int
    values: Mapping[str, Any]  # as `states.change` takes them


@dataclass(frozen=True)
class Deletion:
    motif: str
    heir: str | None  # the motif that it was merged into


@dataclass(frozen=True)
class OtherHome:
    """The rows come from an export or a site. They change only what a site has lent."""

    edition: Edition | None  # of a site's file
    refusals: Sequence[Refusal]  # that this home has yet to obey
    withdrawn: Collection[str] = ()  # photos that the site no longer lends


Row = MotifRow | PhotoRow | ClothRow | Correction | Deletion


@dataclass(frozen=True)
class Options:
    """The operator's choices. None leaves a photo that is here already as it is."""

    answers: Mapping[str, str] = field(default_factory=dict)  # by a question's subject
    web: bool | None = None
    credit: str | None = None
    licence: str | None = None
    may_publish: bool = True  # False for a curator: the web is the operator's choice

    def rights(self, row: Mapping[str, Any] = {}) -> dict[str, Any]:
        """A row can keep its photos off the web, and give their credit and licence."""
        chosen = {"web": self.web, "credit": self.credit, "licence": self.licence}
        chosen |= {name: value for name, value in row.items() if value is not True}
        return {name: value for name, value in chosen.items() if value is not None}


@dataclass(frozen=True)
class Here:
    """The home, as it was when the import began."""

    catalogue: Catalogue
    records: Sequence[Record]
    erased: Erased
    sites: Mapping[str, Lent]
    edited: Mapping[str, list[str]]  # by motif, the fields that are the home's own
    sent_here: Collection[int]  # records that were made in this home's chat
    turns: Mapping[tuple[object, ...], int]  # of every refusal, by its key

    @classmethod
    async def of(cls, home: Home) -> Self:
        db = home.db
        return cls(
            await load_catalogue(home),
            await list_records(db),
            await refusals.erased(db),
            await lent(db),
            await edited_fields(db),
            {n for (n,) in await db.rows("SELECT record FROM holdings WHERE origin NOT NULL")},
            await refusals.turns(db),
        )


class Reading:
    """One pass over a source. Each answer starts another."""

    def __init__(self, options: Options, here: Here) -> None:
        self.options = options
        self.here = here
        self.questions = Questions(options.answers)
        self.other: OtherHome | None = None
        self.motifs: dict[str, Motif] = {}  # every one that is named, new ones too
        self.impressions: list[Impression] = []  # new ones
        self.problems: list[Phrase] = []  # Any one of them stops the import.
        self.bad_pictures: list[Phrase] = []  # So do these, unless they are skipped.
        self.remarks: dict[Phrase, None] = {}  # in order, each once

    def remark(self, template: str, *values: object) -> None:
        self.remarks[Phrase(template, *values)] = None


Source = Callable[[Reading], Iterable[Row]]


def key_of(identity: str, count: int = 1) -> str:
    """Of the record that the `count`-th row with this identity makes."""
    return digest_of(f"{identity} {count}".encode())[:16]
