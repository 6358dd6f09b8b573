"""What a source yields, and what it may look at and ask while it reads. It changes nothing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Self

from core.errors import TransferError
from data.catalogue.motif import Impression, Language, LocalKnowledge, Motif
from data.catalogue.parts import Mapped
from data.catalogue.snapshot import Catalogue, load_catalogue
from data.files import read_photo
from data.home import Home, digest_of
from data.photos import refusals
from data.photos.refusals import Erased, Refusal
from data.records.record import Record, list_records
from data.text import knows, translate
from data.transfer.manifest import Edition, Lent, edited_fields, lent
from data.transfer.phrases import Phrase, fault, printable

MAX_LISTED = 200  # causes; the rest are counted
MAX_SAMPLES = 5
EVERY = "*"  # as a subject: each question that offers the answer
NEW, SKIP, LATER = "new", "skip", "later"
BAD_PICTURES = "bad pictures"


@dataclass(frozen=True)
class Question:
    kind: str  # Questions of one kind can be answered together.
    subject: str  # a name, a heading or a folder, as the source has it
    text: Phrase  # for the terminal and the chat alike
    choices: tuple[str, ...]
    default: str = ""  # safe to take unasked; without one the import waits for an answer
    listed: tuple[str, ...] = ()  # what it is about, where that is many things

    @property
    def its_kind(self) -> str:
        """As a subject: each question of this kind that offers the answer."""
        return f"{EVERY}{self.kind}"

    def answer_in(self, answers: Mapping[str, str]) -> str:
        """Its own answer, or one for its kind or for all. `answers` are by `folded` subject."""
        offered = {folded(choice): choice for choice in self.choices}
        own = answers.get(folded(self.subject), "")
        if own and folded(own) not in offered:
            raise fault('"{}" is no answer to this: {}', own, self)
        return offered.get(folded(own or answers.get(self.its_kind) or answers.get(EVERY, "")), "")

    def label(self, choice: str, language: Language) -> str:
        message = f"import-choice-{choice}"
        return translate(language, message) if knows(message) else choice

    def __str__(self) -> str:
        if self.kind == "pictures":
            return f"{self.text} Give --skip-bad-pictures."
        options = " or ".join(f'--answer "{self.subject}={choice}"' for choice in self.choices)
        samples = f" ({'; '.join(self.listed[:MAX_SAMPLES])})" if self.listed else ""
        return f"{self.text}{samples} Give {options}."


class Refused(TransferError):
    """Everything that stops an import."""

    def __init__(self, causes: list[Phrase], questions: list[Question]) -> None:
        lines = [*causes, *(printable(str(question)) for question in questions)]
        if (more := len(lines) - MAX_LISTED) > 0:
            half = MAX_LISTED // 2
            lines = [*lines[:half], f"... and {more:,} more ...", *lines[-half:]]
        super().__init__("\n".join([*lines, "Nothing was imported."]))
        self.causes, self.questions = causes, questions

    def __reduce__(self) -> tuple[object, ...]:
        return Refused, (self.causes, self.questions)


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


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
    """One pass over a source. Whatever it asks stays open, and each answer starts another pass."""

    def __init__(self, options: Options, here: Here) -> None:
        self.options, self.here = options, here
        self.answers = {folded(subject): choice for subject, choice in options.answers.items()}
        self.questions: dict[str, Question] = {}  # that have no answer, by subject
        self.other: OtherHome | None = None
        self.motifs: dict[str, Motif] = {}  # every one that is named, new ones too
        self.impressions: list[Impression] = []  # new ones
        self.problems: list[Phrase] = []  # Any one of them stops the import.
        self.bad_pictures: list[Phrase] = []  # So do these, unless they are skipped.
        self.remarks: dict[Phrase, None] = {}  # in order, each once

    def ask(
        self,
        kind: str,
        subject: str,
        text: Phrase,
        *choices: str,
        default: str = "",
        listed: Iterable[str] = (),
    ) -> str:
        """The answer, or else the default."""
        question = Question(kind, subject, text, choices, default, tuple(listed))
        if not (answer := question.answer_in(self.answers)):
            self.questions.setdefault(folded(subject), question)
        return answer or default

    def given(self, subject: str) -> str:
        return self.answers.get(folded(subject), "")

    @property
    def blocking(self) -> list[Question]:
        return [question for question in self.questions.values() if not question.default]

    def remark(self, template: str, *values: object) -> None:
        self.remarks[Phrase(template, *values)] = None

    @contextmanager
    def row(self, where: str) -> Iterator[None]:
        """A bad row does not stop the reading, so that one run names them all."""
        try:
            yield
        except TransferError as error:
            self.problems.append(Phrase("{}: {}", where, error))


Source = Callable[[Reading], Iterable[Row]]


def key_of(identity: str, count: int = 1) -> str:
    """Of the record that the `count`-th row with this identity makes."""
    return digest_of(f"{identity} {count}".encode())[:16]
