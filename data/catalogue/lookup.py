"""Finding a motif, an impression, a region or a family from words as people spell them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz

from data.catalogue.motif import Impression, Motif, slug
from data.catalogue.snapshot import Catalogue

MAX_WORDS_LENGTH = 200
SURE, LEAD, NEAR = 84, 6, 72  # On rapidfuzz's scale of 100.
PART = 80  # The score of a name that contains the words, or that the words contain.

_FILLER = re.compile(
    r"\b(apa|arti|artinya|cari|corak|dari|itu|kain|makna|maknanya|motif|nilai|songket|tenun"
    r"|does|from|is|maksud|motifs|mean|meaning|of|the|what)\b"
)
# The spelling before 1972, Arabic loans, and Minangkabau and Palembang vowels.
_SOUNDS = [
    (re.compile(written), said)
    for written, said in [
        ("oe", "u"),
        ("tj", "c"),
        ("dj", "j"),
        ("q|kh", "k"),
        (r"ua(?=(k|ng|h)\b)", "u"),
        (r"ia(?=(k|ng|h)\b)", "i"),
        (r"o\b", "a"),
        (r"(.)\1", r"\1"),
    ]
]


@dataclass(frozen=True)
class Suggestions:
    near: list[Motif | Impression]  # best first
    exact: bool  # The first is spelt as typed, or said the same.
    sure: Motif | Impression | None  # the first, if it is close and no other is about as close


def find(catalogue: Catalogue, words: str) -> Suggestions:
    spellings = _spellings(words)
    scored: list[tuple[float, Motif | Impression]] = []
    for motif in catalogue.motifs.values():
        others = [name for m in (motif, *motif.elsewhere) for name in (m.name, *m.aliases)]
        scored.append((_score(spellings, [motif.name, motif.id], others), motif))
    for impression in catalogue.impressions.values():
        scored.append((_score(spellings, [impression.name, impression.english], []), impression))
    scored = sorted((pair for pair in scored if pair[0] >= NEAR), key=lambda pair: -pair[0])
    best, second, *_ = [*(score for score, _ in scored), 0, 0]
    sure = best > second and (best >= 100 or (best >= SURE and best - second >= LEAD))
    return Suggestions([entry for _, entry in scored], best >= 100, scored[0][1] if sure else None)


def region_of(motif: Motif) -> str:
    """The first, where it has several. Empty if none is known."""
    return next(iter(_regions(motif)), "")


def by_region(catalogue: Catalogue) -> dict[str, list[Motif]]:
    """A motif stands under every region that knows it. The largest come first."""
    return _grouped(
        catalogue, lambda m: [r for v in (m, *m.elsewhere) for r in _regions(v)] or [""]
    )


def by_family(catalogue: Catalogue) -> dict[str, list[Motif]]:
    """Only those with several members."""
    families = _grouped(catalogue, lambda motif: [motif.family] if motif.family else [])
    return {name: members for name, members in families.items() if len(members) > 1}


def group_named(groups: Iterable[str], words: str) -> str | None:
    """The region or family that the words name, and nothing more."""
    typed = {_said(spelling) for spelling in _spellings(words)}
    return next((name for name in groups if name and _said(_written(name)) in typed), None)


def _grouped(catalogue: Catalogue, names: Callable[[Motif], list[str]]) -> dict[str, list[Motif]]:
    spelt: dict[str, str] = {}
    groups: dict[str, list[Motif]] = {}
    for motif in catalogue.motifs.values():
        for name in {spelt.setdefault(_written(name), name) for name in names(motif)}:
            groups.setdefault(name, []).append(motif)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def _regions(motif: Motif) -> list[str]:
    return [name for part in re.split(r"[|/,;]", motif.region) if (name := part.strip())]


def _spellings(words: str) -> set[str]:
    typed = slug(words[:MAX_WORDS_LENGTH]).replace("-", " ")
    return {typed, " ".join(_FILLER.sub("", typed).split())} - {""}


def _score(spellings: set[str], names: list[str], aliases: list[str]) -> float:
    """A name typed exactly beats an alias typed exactly, which beats any other spelling."""
    if spellings.intersection(map(_written, names)):
        return 102
    if spellings.intersection(map(_written, aliases)):
        return 101
    known = {_said(_written(name)) for name in (*names, *aliases) if name}
    return max((_likeness(_said(typed), name) for typed in spellings for name in known), default=0)


def _likeness(typed: str, name: str) -> float:
    whole = fuzz.ratio(typed.replace(" ", ""), name.replace(" ", ""))
    begun = len(typed) >= 3 and f" {typed}" in f" {name}"
    within = len(name) >= 5 and f" {name} " in f" {typed} "
    root = len(typed) >= 5 and typed in name  # "rukun" in "kerukunan"
    return max(whole, PART + whole / 100 if begun or within or root else 0)


@lru_cache(maxsize=8192)
def _written(name: str) -> str:
    return slug(name).replace("-", " ")


@lru_cache(maxsize=8192)
def _said(words: str) -> str:
    for written, said in _SOUNDS:
        words = written.sub(said, words)
    return words
