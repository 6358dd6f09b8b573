"""Motifs and impressions as people name them: matched to the catalogue's, asked about, or new."""

import re
from dataclasses import dataclass
from functools import cache, partial, reduce

from rapidfuzz import fuzz, process

from core.errors import TransferError
from data import starter
from data.catalogue.lookup import SLIP, misspelt, named, spelling
from data.catalogue.motif import Impression, Motif, slug
from data.transfer.importing.files import is_file_name
from data.transfer.importing.questions import EVERY, LATER, NEW, SKIP, Question
from data.transfer.importing.rows import Reading
from data.transfer.importing.words import GENERIC, forbids_showing
from data.transfer.phrases import Phrase, fault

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
        self._reading, self._questions = reading, reading.questions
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

    def ask_if_new(self, name: str, text: Phrase, given_id: str = "") -> Motif | None:
        answer = self._questions.ask(Question("name", name, text, (NEW, SKIP)))
        return self._answered(answer, name, given_id)

    def _motif(self, name: str, given_id: str, region: str, *, public: bool) -> Motif | None:
        """The one motif that a row or a folder is about. None if the answer is to skip it."""
        _check_length(name, MAX_NAME)
        choices = self.known(name or given_id, region)
        own_id = _is_own_id(given_id, name)
        if motif := self._catalogue.motifs.get(given_id):
            if name and motif not in self.known(name) and slug(name) != slug(motif.name):
                raise fault('the id "{}" belongs to {}, not "{}"', given_id, motif.name, name)
            return self._answered(motif.id, name)
        if len(choices) == 1:
            return self._answered(choices[0].id, name)
        if choices and not (own_id and given_id != slug(name)):
            return self._answered(self._which(name, choices, ()) or choices[0].id, name)
        if not name or self._questions.given(name) == NEW:
            return self._answered(NEW, name, given_id)
        if not own_id:
            parts = self._split(name)
            if is_unidentified(name):
                raise NoMotif(Phrase('"{}" names no motif', name))
            if sum(bool(self.like(part)) for part in parts) > 1:
                raise NoMotif(Phrase('"{}" names several motifs', name))
            if (
                (near := self.like(name))
                or not self.may_be_motif(name)
                or _OF_PHOTOS.match(slug(name))
            ):
                return self._answered(self._which(name, near, (NEW, SKIP)), name)
            if self._may_be_several(name, parts):
                text = Phrase('"{}" may be more than one name. Is it one new motif?', name)
                return self.ask_if_new(name, text)
        if not public and self._new(name, given_id).id not in self._reading.motifs:
            text = Phrase(
                '"{}" is named only in private. Make it a motif, which all can see?', name
            )
            if self._questions.ask(Question("private", name, text, (NEW, LATER), LATER)) != NEW:
                raise NoMotif(Phrase('"{}" is new, and not public', name))
        return self._answered(NEW, name, given_id)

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
        near, given = known or self.like(name), self._questions.given
        if later and not (near or given(name) or given(EVERY) == NEW):
            self._reading.remark(
                '"{}" is no motif of the catalogue, so its cloths wait for review', name
            )
            return None
        answer = self._which(name, near, (NEW,) * (not known) + (LATER,) * later)
        return None if answer in (LATER, "") else self._answered(answer, name)

    def _split(self, cell: str) -> list[str]:
        if self.known(cell):
            return [cell]
        if "_" in cell and len(_parts(cell)) == 1:  # Kobo's `pucuk_rebung tampuk_manggis`
            return cell.split()
        return [re.sub(r"^\d+[.)] ", "", part) for part in _parts(_COPY.sub("", cell))]

    def _may_be_several(self, name: str, parts: list[str]) -> bool:
        if len(parts) > 1:
            return bool(re.search(r"[,;|&+\n]", name)) or any(map(self.known, parts))
        words = slug(name).split("-")
        halves = (("-".join(words[:at]), "-".join(words[at:])) for at in range(1, len(words)))
        return any(all(named(self._catalogue, half) for half in pair) for pair in halves)

    def _which(self, name: str, motifs: list[Motif], others: tuple[str, ...]) -> str:
        if len(chosen := named(self._catalogue, self._questions.given(name))) == 1:
            return chosen[0].id  # It may be one that was not offered.
        if self.known(name):
            listed = _either([f"{m.id} ({m.region or m.name})" for m in motifs])
            text = Phrase('"{}" could be {}.', name, listed)
        else:
            listed = _either([motif.name for motif in motifs] or [Phrase("new")])
            text = Phrase('"{}" is no motif of the catalogue. Is it {}?', name, listed)
        choices, default = (*(motif.id for motif in motifs), *others), LATER * (LATER in others)
        return self._questions.ask(Question("spelling", name, text, choices, default))

    def _answered(self, answer: str, name: str, given_id: str = "") -> Motif | None:
        if answer == SKIP:
            self._reading.remark('Skipped "{}"', name)
            return None
        motif = self._catalogue.motifs.get(answer) or self._new(name, given_id)
        return self._reading.motifs.setdefault(motif.id, motif)

    def _new(self, name: str, given_id: str) -> Motif:
        if not (key := slug(name := _COPY.sub("", name))):
            raise (
                fault('the name "{}" has no letters', name)
                if name
                else fault("the name is missing")
            )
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
        answer = self._questions.ask(Question("impression", name, text, (like.name, NEW)))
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
