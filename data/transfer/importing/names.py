"""Motifs and impressions as people name them, and what a folder or a table gives each motif.

A name is matched to the catalogue's, asked about, or new.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial, reduce
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from core.errors import TransferError
from data import starter
from data.catalogue.edits import revised
from data.catalogue.lookup import SLIP, misspelt, named, spelling
from data.catalogue.motif import CATEGORIES, Impression, Motif, slug
from data.catalogue.snapshot import LIST_FIELDS, MEANINGS
from data.transfer.importing.files import is_file_name
from data.transfer.importing.rows import (
    EVERY,
    LATER,
    NEW,
    SKIP,
    ClothRow,
    MotifRow,
    Photo,
    PhotoRow,
    Reading,
    Row,
)
from data.transfer.importing.words import GENERIC, Words, forbids_showing
from data.transfer.phrases import Phrase, fault, joined

MAX_NAME = 200
MAX_IMPRESSION = 60  # Longer is a sentence in the wrong column, and no label for a button.
MAX_NEW_IMPRESSIONS = 1_000

_PREFIX = re.compile(r"^(\d+-)?(motif-|corak-)?(songket-)?")  # as in "01. Motif Pucuk Rebung"
_COPY = re.compile(  # what Windows, macOS, browsers and Drive add to a name
    r"(?i)^(copy of|salinan( dari)?) |( ?\(\d+\)|( -)? (copy|salinan)( \d+)?|-\d{8}T\d{6}Z[-\d]*)+$"
)
_UNIDENTIFIED = re.compile(
    r"((belum|tidak|tak|tdk|blm|gak|tanpa)-(di|ter)?-?(identifikasi|ketahui|kenal(i|-pasti)?|tahu|tau"
    r"|ada(-nama(nya)?)?|(ber)?nama|jelas|pasti|motif|label|sortir)(-\w+)*|unidentified|unknown|unsorted"
    r"|unnamed|untitled|not-(yet-)?(identified|known)|lain-lain|lainnya|dll|others?|misc|campuran"
    r"|n-a|na|none|tbd|tiada|polos|)(-\d+)?"
)
_OF_PHOTOS = re.compile(r"(fotos?|photos?|gambar|dokumentasi|surve[iy]|koleksi|whatsapp|album)\b")
_BETWEEN_NAMES = re.compile(
    r"(?i)\s*(?:[,;/|&+\n()]|\^\^|\s(?:dan|and|atau|or|-)\s)\s*(?:dan |and )?"
)
LORE = {"region", "family", "category", *MEANINGS, *LIST_FIELDS}  # what a table can give a motif
CATEGORY_NAMES = {"tumbuhan": "flora", "hewan": "fauna", "alam": "nature", "geometris": "geometric"}
CATEGORY_NAMES |= {"geometri": "geometric", "lain": "other", "lainnya": "other"}
CATEGORY_NAMES |= {"lain-lain": "other"} | {category: category for category in CATEGORIES}

Pooled = dict[str, tuple[Any, str]]  # by field: its value, and the row that first gave it


class NoMotif(TransferError):
    """The name gives no one motif, so its photos are those of a cloth."""


@dataclass(frozen=True)
class Identified:
    motifs: tuple[str, ...]
    sure: bool  # False: a curator has yet to name the cloth, or some of its motifs
    named: bool  # False: the cell says only that nobody knows


class Names:
    """Whatever is new is noted in the reading."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._ask, self._given = reading, reading.ask, reading.given
        self._catalogue = catalogue = reading.here.catalogue
        self.motif, self.of_cloth = cache(self._motif), cache(self._of_cloth)
        # The starter's spellings hold even where it is left out, so that homes agree.
        every = [*starter.impressions(), *catalogue.impressions.values()]
        self._impressions = {spelling(n): i for i in every for n in (i.english, i.malay) if n}
        self._impressions |= {spelling(i.name): i for i in every}
        self._old_impressions = list(self._impressions)

    def known(self, name: str, region: str = "") -> list[Motif]:
        find = partial(named, self._catalogue, region=region)
        if found := find(name) or find(_COPY.sub("", name)):
            return found
        first, *others = map(find, _parts(name) or [""])  # as in "Pucuk Rebung (Tumpal)"
        return [motif for motif in first if all(motif in other for other in others)]

    def like(self, name: str) -> list[Motif]:
        """The motifs that have the name, or else those that it may be a slip for."""
        near = partial(misspelt, self._catalogue)
        return self.known(name) or near(_bare(name)) or near((_parts(name) or [""])[0])

    def may_be_motif(self, name: str) -> bool:
        """Unlike `Foto 2024`, which any folder may be called."""
        words = re.sub(r"new-folder|folder-baru|\b\d\w*|-", " ", slug(name)).split()
        generic = all(map(GENERIC.fullmatch, words)) or forbids_showing(name)
        numbered = re.fullmatch(r"(motif|corak)-\d+[a-z]?", slug(name))
        return bool(self.known(name) or numbered or not generic)

    def _motif(
        self, name: str, given_id: str, region: str, *, public: bool, one: bool
    ) -> Motif | None:
        """The motif that a row or a folder is about. None if the answer is to skip it.

        Unless the row can only be about `one`, several names raise NoMotif.
        """
        _check_length(name, MAX_NAME)
        known, own_id = self.known(name or given_id, region), _is_own_id(given_id, name)
        if motif := self._catalogue.motifs.get(given_id):
            if name and motif not in self.known(name) and slug(name) != slug(motif.name):
                raise fault('the id "{}" belongs to {}, not "{}"', given_id, motif.name, name)
            known = [motif]
        if len(known) == 1:
            return self._answered(known[0].id, name)
        if known and not (own_id and given_id != slug(name)):
            return self._answered(self._which(name, known) or known[0].id, name)
        if not name or self._given(name) == NEW:
            return self._answered(NEW, name, given_id)
        if not own_id and (near := self._doubts(name, one=one)) is not None:
            return self._answered(self._which(name, near, NEW, SKIP), name)
        if not public and self._new(name, given_id).id not in self._reading.motifs:
            text = Phrase(
                '"{}" is named only in private. Make it a motif, which all can see?', name
            )
            if self._ask("private", name, text, NEW, LATER, default=LATER) != NEW:
                raise NoMotif(Phrase('"{}" is new, and not public', name))
        return self._answered(NEW, name, given_id)

    def _doubts(self, name: str, *, one: bool) -> list[Motif] | None:
        """The motifs that an unknown name may mean. None if it is plainly that of a new one."""
        parts, words = self._split(name), slug(name).split("-")
        if is_unidentified(name):
            raise NoMotif(Phrase('"{}" names no motif', name))
        if not one and sum(bool(self.like(part)) for part in parts) > 1:
            raise NoMotif(Phrase('"{}" names several motifs', name))
        for at in range(1, len(words)):  # Two names may have nothing between them.
            halves = " ".join(words[:at]), " ".join(words[at:])
            parts += halves if all(map(self.known, halves)) else ()
        near = list(dict.fromkeys(self.like(name) + [m for p in parts for m in self.known(p)]))
        odd = re.search(r"[,;|&+\n]", name) or _OF_PHOTOS.match(slug(name))
        return near if near or odd or not self.may_be_motif(name) else None

    def _of_cloth(self, cell: str, region: str = "", *, later: bool = True) -> Identified:
        """A cloth makes no motif unasked. What is not certain may be left for `later`."""
        _check_length(cell, 10 * MAX_NAME)
        found = [self._one_of_cloth(name, region, later) for name in self._split(cell)]
        motifs = tuple(dict.fromkeys(motif.id for motif in found if motif))
        sure = bool(found) and all(found) and "?" not in cell
        return Identified(motifs, sure, not is_unidentified(cell))

    def _one_of_cloth(self, name: str, region: str, later: bool) -> Motif | None:
        if is_unidentified(name):
            return None
        if len(known := self.known(name, region)) == 1:
            return self._answered(known[0].id, name)
        near, given = known or self.like(name), self._given
        if later and not (near or given(name) or given(EVERY) == NEW):
            self._reading.remark(
                '"{}" is no motif of the catalogue, so its cloths wait for review', name
            )
            return None
        answer = self._which(name, near, *[NEW] * (not known), *[LATER] * later)
        return None if answer in (LATER, "") else self._answered(answer, name)

    def _split(self, cell: str) -> list[str]:
        if self.known(cell):
            return [cell]
        if "_" in cell and len(_parts(cell)) == 1:  # Kobo's `pucuk_rebung tampuk_manggis`
            return cell.split()
        return [re.sub(r"^\d+[.)] ", "", part) for part in _parts(_COPY.sub("", cell))]

    def _which(self, name: str, motifs: list[Motif], *others: str) -> str:
        if len(chosen := named(self._catalogue, self._given(name))) == 1:
            return chosen[0].id  # It may be one that was not offered.
        if self.known(name):
            listed = _either([f"{m.id} ({m.region or m.name})" for m in motifs])
            text = Phrase('"{}" could be {}.', name, listed)
        else:
            listed = _either([motif.name for motif in motifs] or [Phrase("new")])
            text = Phrase('"{}" is no motif of the catalogue. Is it {}?', name, listed)
        choices = (*(motif.id for motif in motifs), *others)
        return self._ask("spelling", name, text, *choices, default=LATER * (LATER in others))

    def _answered(self, answer: str, name: str, given_id: str = "") -> Motif | None:
        if answer == SKIP:
            self._reading.remark('Skipped "{}"', name)
            return None
        motif = self._catalogue.motifs.get(answer) or self._new(name, given_id)
        return self._reading.motifs.setdefault(motif.id, motif)

    def _new(self, name: str, given_id: str) -> Motif:
        if not (name := _COPY.sub("", name)):
            raise fault("the name is missing")
        if not (key := slug(name)):
            raise fault('the name "{}" has no letters', name)
        if is_file_name(name):
            raise fault('"{}" names a file, not a motif; files go under Gambar or Pictures', name)
        return Motif(given_id if _is_own_id(given_id, name) else key, _titled(name))

    def is_impression(self, name: str) -> bool:
        return spelling(name) in self._impressions

    def impression(self, name: str) -> str:
        """As the catalogue names it."""
        reading, key = self._reading, spelling(name)
        if name in self._catalogue.impressions:
            return name
        if key not in self._impressions:
            _check_length(name, MAX_IMPRESSION)
            if not re.search("[a-z]", key) or is_price(name):
                raise fault('"{}" is not the name of an impression', name)
            if len(reading.impressions) >= MAX_NEW_IMPRESSIONS:
                raise fault("more than {:,} impressions are new", MAX_NEW_IMPRESSIONS)
            self._impressions[key] = self._meant(name) or Impression(_titled(name))
        found = self._impressions[key]
        if found.name not in self._catalogue.impressions and found not in reading.impressions:
            reading.impressions.append(found)
            reading.remark("New impression: {}", found.name)
        return found.name

    def _meant(self, name: str) -> Impression | None:
        """The impression that a new name is a slip for, or the root of: Rukun, for Kerukunan."""
        key = spelling(name)
        near = process.extractOne(key, self._old_impressions, scorer=fuzz.ratio, score_cutoff=SLIP)
        if not (like := self._impressions.get(near[0] if near else f"ke{key}an")):
            return None
        text = Phrase('"{}" is no impression of the catalogue. Is it {}?', name, like.name)
        answer = self._ask("impression", name, text, like.name, NEW)
        return like if answer == like.name else None


def is_unidentified(name: str) -> bool:
    return bool(_UNIDENTIFIED.fullmatch(_bare(name)))


def is_price(cell: str) -> bool:
    """`Nilai` heads both impressions and what a museum paid."""
    price = r"(?i)((rp|rm|idr|usd|\$)\.? ?\d[\d., ]*|\d[\d., ]{3,})-?( ?\w+)?"
    return len(cell) < MAX_IMPRESSION and bool(re.fullmatch(price, cell))


def _bare(name: str) -> str:
    """As a slug, without a number, the word motif, or the mark of a copy."""
    return _PREFIX.sub("", slug(_COPY.sub("", name)))


def _parts(name: str) -> list[str]:
    return [part for part in _BETWEEN_NAMES.split(name) if part]


def _titled(name: str) -> str:
    """`bunga_baru` and `BUNGA BARU` become Bunga Baru. Mixed case is somebody's choice."""
    if re.fullmatch(r"[a-z\d]+(-[a-z\d]+)+", name):
        name = name.replace("-", " ")
    name = " ".join(name.replace("_", " ").split())
    plain = re.fullmatch(r"[\w -]+", name) and (name.islower() or name.isupper())
    return " ".join(map(str.capitalize, name.split())) if plain else name


def _either(names: list[str]) -> str:
    return reduce(lambda first, second: Phrase("{} or {}", first, second), names)


def _is_own_id(given_id: str, name: str) -> bool:
    """`wayang-bali` for Wayang is an id; `17`, `sk-017` and `wayang-2` number rows or pictures."""
    return bool(slug(name) and re.fullmatch(f"{slug(name)}(-[a-z]{{2,}})*", given_id))


def _check_length(name: str, limit: int) -> None:
    if len(name) > limit:
        raise fault('the name "{}..." is longer than {} characters', name[:30], limit)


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
        self.folder, self.reading = folder.resolve(), reading
        self.ask, self.remark, self.row = reading.ask, reading.remark, reading.row
        self.names, self.words = Names(reading), Words(reading)

    def skip(self, path: Path, why: Phrase) -> None:
        self.remark("Skipped {}: {}", path.relative_to(self.folder), why)


def motif_rows(entries: Iterable[Entry], reader: Reader) -> Iterator[Row]:
    """Rows about one motif pool their photos and their lists, and must agree on the rest."""
    said: dict[Motif, Pooled] = {}
    # A private row makes no motif, but may give a photo to one that a later row makes.
    for entry in sorted(entries, key=lambda e: not (e.public or reader.names.known(e.name))):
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
                motif = reader.names.motif(
                    entry.name, key, region, public=entry.public, one=bool(lore)
                )
            except NoMotif as why:
                if lore:
                    raise
                yield from _cloth(entry, why, reader)
                continue
            if motif:
                pooled, fields = said.setdefault(motif, {}), _fields(lore, reader.names)
                _pool(pooled, entry, fields)
                own = fields.get("impressions") if entry.photos else None
                if own and len(set(own)) < len(pooled["impressions"][0]):
                    reader.remark(
                        "Pooled the impressions of {}, whose pictures have different ones. To "
                        "keep them apart, give each picture's motif a name of its own",
                        motif.name,
                    )
                for photo in entry.photos_of([motif.id]):
                    yield PhotoRow(photo, motif.id, entry.shown, entry.rights)
    for motif, pooled in said.items():
        changes = _changes(motif, {name: value for name, (value, _) in pooled.items()})
        if motif.id in reader.reading.here.catalogue.motifs and (told := describe(motif, changes)):
            reader.remark("{}", told)
        yield MotifRow(motif, changes)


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


def _pool(pooled: Pooled, entry: Entry, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        earlier, where = pooled.setdefault(name, (value, entry.where))
        if isinstance(value, tuple):
            pooled[name] = tuple(dict.fromkeys(earlier + value)), where
        elif not _same(earlier, value):
            what = Phrase("meaning") if name in MEANINGS else name
            raise fault("{} has another {} in {}", entry.name, what, where)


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
