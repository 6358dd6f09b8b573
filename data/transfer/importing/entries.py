"""What a folder or a table gives each motif, as an import's rows: photos, and then its fields."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from core.errors import TransferError
from data.catalogue.edits import revised
from data.catalogue.motif import CATEGORIES, Motif, slug
from data.catalogue.snapshot import LIST_FIELDS, MEANINGS
from data.transfer.importing.names import Names, NoMotif, is_unidentified
from data.transfer.importing.questions import Question
from data.transfer.importing.rows import ClothRow, MotifRow, Photo, PhotoRow, Reading, Row
from data.transfer.importing.words import Words
from data.transfer.phrases import Phrase, fault, joined

LORE = {"region", "family", "category", *MEANINGS, *LIST_FIELDS}  # what a table can give a motif
CATEGORY_NAMES = {"tumbuhan": "flora", "hewan": "fauna", "alam": "nature", "geometris": "geometric"}
CATEGORY_NAMES |= {"geometri": "geometric", "lain": "other", "lainnya": "other"}
CATEGORY_NAMES |= {"lain-lain": "other"} | {category: category for category in CATEGORIES}


@dataclass(frozen=True)
class Entry:
    where: str
    name: str
    photos: Sequence[Photo]
    shown: bool
    rights: Mapping[str, Any] = field(default_factory=dict)  # credit, licence and web
    point: tuple[float, float] | None = None  # where the motif is on its one photo
    given: Mapping[str, list[str]] = field(default_factory=dict)  # its filled cells, by field
    cells: Sequence[str] = ()  # all of its row

    @property
    def public(self) -> bool:
        return self.shown and self.rights.get("web", True)

    def cell(self, field: str) -> str:
        return self.given[field][0] if field in self.given else ""

    def photos_of(self, motifs: Sequence[str]) -> Sequence[Photo]:
        """With its point, which names one part."""
        if self.point and len(motifs) > 1:
            raise fault('a point marks one motif; give each of "{}" a row of its own', self.name)
        if self.point and motifs:
            return [replace(photo, points=((*self.point, motifs[0]),)) for photo in self.photos]
        return self.photos


class Reader:
    """What the readers of a folder and of its tables share."""

    def __init__(self, folder: Path, reading: Reading) -> None:
        self.folder, self.reading, self.remark = folder.resolve(), reading, reading.remark
        self.names, self.words = Names(reading), Words(reading)

    def ask(self, kind: str, subject: str, text: Phrase, *choices: str, default: str = "") -> str:
        return self.reading.questions.ask(Question(kind, subject, text, choices, default))

    def skip(self, path: Path, why: Phrase) -> None:
        self.remark("Skipped {}: {}", path.relative_to(self.folder), why)

    @contextmanager
    def row(self, where: str) -> Iterator[None]:
        """A bad row does not stop the reading, so that one run names them all."""
        try:
            yield
        except TransferError as error:
            self.reading.problems.append(Phrase("{}: {}", where, error))


def motif_rows(entries: Iterable[Entry], reader: Reader) -> Iterator[Row]:
    """Rows about one motif pool their photos and their lists, and must agree on the rest."""
    said: dict[Motif, list[tuple[Entry, dict[str, Any]]]] = {}
    for entry in _public_names_first(entries, reader.names):
        with reader.row(entry.where):
            lore = {field: cells for field, cells in entry.given.items() if field in LORE}
            if not entry.public and (lore or not entry.photos):  # A motif's fields are published.
                reader.remark(
                    "Skipped what {} says of its motif: the row is not public", entry.where
                )
                if not entry.photos:
                    continue
                lore = {}
            try:
                key, region = slug(entry.cell("id")), entry.cell("region")
                motif = reader.names.motif(entry.name, key, region, public=entry.public)
            except NoMotif as why:
                if not lore:
                    yield from _cloth(entry, why, reader)
                    continue
                if is_unidentified(entry.name):
                    raise
                text = Phrase("{}: {}. Or is it one new motif?", entry.where, why)
                motif = reader.names.ask_if_new(entry.name, text)
            if motif:
                said.setdefault(motif, []).append((entry, _fields(lore, reader.names)))
                for photo in entry.photos_of([motif.id]):
                    yield PhotoRow(photo, motif.id, entry.shown, entry.rights)
    for motif, rows in said.items():
        changes = _changes(motif, _pooled(rows, reader))
        if motif.id in reader.reading.here.catalogue.motifs and (told := describe(motif, changes)):
            reader.remark("{}", told)
        by_photo = {frozenset(f["impressions"]) for e, f in rows if e.photos and "impressions" in f}
        if "impressions" in changes and len(by_photo) > 1:
            reader.remark(
                "Pooled the impressions of {}, whose pictures have different ones. To keep "
                "them apart, give each picture's motif a name of its own",
                motif.name,
            )
        yield MotifRow(motif, changes)


def _public_names_first(entries: Iterable[Entry], names: Names) -> Iterator[Entry]:
    """A private row makes no motif, but may give a photo to one that a later row makes."""
    last = []
    for entry in entries:
        if entry.public or names.known(entry.name):
            yield entry
        else:
            last.append(entry)
    yield from last


def _cloth(entry: Entry, why: NoMotif, reader: Reader) -> Iterator[ClothRow]:
    if not entry.photos:
        reader.remark("Skipped {}: {}", entry.where, why)
        return
    reader.remark("{}, so its photos become cloth records", why)
    found = reader.names.of_cloth(entry.name)
    photos, said = entry.photos_of(found.motifs), {"motif_name": entry.name * found.named}
    yield ClothRow(photos, found.motifs, found.sure, said, entry.shown, entry.rights)


def _fields(lore: Mapping[str, list[str]], names: Names) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, cells in lore.items():
        if name == "impressions":
            listed = (each for cell in cells for each in _impressions(cell, names))
            fields[name] = tuple(map(names.impression, listed))
        elif name in LIST_FIELDS:
            separators = "\n" if name == "sources" else r"[;,\n]"  # Citations hold commas.
            fields[name] = tuple(item for cell in cells for item in _split(cell, separators))
        elif any(map(str.isalpha, cells[0])):  # A formula gives 0 for an empty cell.
            fields[name] = CATEGORY_NAMES.get(slug(cells[0])) if name == "category" else cells[0]
            if not fields[name]:
                raise fault('the category "{}" is none of {}', cells[0], ", ".join(CATEGORIES))
    return {name: value for name, value in fields.items() if value}


def _impressions(cell: str, names: Names) -> Iterator[str]:
    """A list as people type it: with any separator, numbered, or glossed in brackets."""
    knows = names.is_impression
    unglossed = re.sub(r"(?<=\w) ?\([^()]*\)", "|" if "|" in cell else ",", cell)
    for item in [cell] if knows(cell) else _split(unglossed, r"[;,/\n•]| [-–+] | (?=\d+[.)] )"):
        item = re.sub(r"(?i)^(\d+[.)]|-|dan |and |& )\s*|\.$", "", item).strip("[]'\" ")
        halves, words = _split(item, r"(?i) dan | and |&"), item.split()
        if knows(item):
            yield item
        elif any(map(knows, halves)):
            yield from halves
        elif item:  # Spaces separate names that are spelled like Tenggang_Rasa.
            yield from words if "_" in item or sum(map(knows, words)) > 1 else [item]


def _split(cell: str, separators: str) -> list[str]:
    items = cell.split("|") if "|" in cell else re.split(separators, cell)
    return [item.strip() for item in items if item.strip()]


def _pooled(rows: Iterable[tuple[Entry, dict[str, Any]]], reader: Reader) -> dict[str, Any]:
    pooled: dict[str, Any] = {}
    origin: dict[str, str] = {}
    for entry, fields in rows:
        with reader.row(entry.where):
            for name, value in fields.items():
                first = origin.setdefault(name, entry.where)
                if isinstance(value, tuple):
                    pooled[name] = tuple(dict.fromkeys(pooled.get(name, ()) + value))
                elif not _same(pooled.setdefault(name, value), value):
                    what = Phrase("meaning") if name in MEANINGS else name
                    raise fault("{} has another {} in {}", entry.name, what, first)
    return pooled


def _changes(motif: Motif, given: dict[str, Any]) -> dict[str, Any]:
    """Aliases are added, and other fields replaced."""
    if "aliases" in given:
        known = set(map(slug, (motif.name, *motif.aliases)))
        given["aliases"] = (*motif.aliases, *(a for a in given["aliases"] if slug(a) not in known))
    old = vars(motif)
    return revised(motif, {n: old[n] if _same(old[n], new) else new for n, new in given.items()})


def _same(first: Any, second: Any) -> bool:
    """Letter case, spacing and the order of a list make no difference."""
    if isinstance(first, tuple):
        return set(first) == set(second)
    return bool(first.casefold().split() == second.casefold().split())


def describe(motif: Motif, changes: Mapping[str, Any]) -> Phrase | None:
    """A remark that quotes what is replaced."""
    parts: list[str] = []
    for name, value in changes.items():
        old = getattr(motif, name)
        if old == value or (name == "to_check" and not value):
            continue
        if name == "confirmed":
            parts.append(Phrase("confirmed") if value else Phrase("no longer confirmed"))
        elif name == "to_check":
            parts.append(Phrase("marked for a check: {}", " and ".join(value)))
        elif name == "sources" and not value:
            parts.append(Phrase("sources dropped, as they backed the old meaning"))
        else:
            shown = " | ".join(old) if isinstance(old, tuple) else old
            parts.append(
                Phrase('{} (was "{}")', name, shown) if old and name != "sources" else name
            )
    remark = Phrase("Changed {}: {}", motif.name, joined(", ", parts))
    if motif.sources and changes.keys() & {*MEANINGS} and changes.get("sources") == motif.sources:
        remark = Phrase("{}. Its sources stay, so check them against the new meaning", remark)
    return remark if parts else None
