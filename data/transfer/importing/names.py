"""Motifs and impressions as people name them, matched to the catalogue's or made new."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from core.errors import CatalogueError
from data import starter
from data.catalogue.motif import Impression, Motif, slug
from data.catalogue.snapshot import Catalogue
from data.transfer.importing.plan import Plan

MAX_NAME = 200
MAX_IMPRESSION = 60  # Longer is a sentence in the wrong column, and no label for a button.
MAX_NEW_IMPRESSIONS = 1_000
NEAR = 80  # rapidfuzz's ratio, out of 100

_PREFIX = re.compile(r"^(\d+-)?(motif-|corak-)?(songket-)?")  # as in "01. Motif Pucuk Rebung"
_FILE_NAME = re.compile(r"\.(jpe?g|png|webp|heic|gif|bmp|tiff?)$", re.IGNORECASE)


class Names:
    """Whatever is new is added to the plan, with a remark."""

    def __init__(self, catalogue: Catalogue, plan: Plan) -> None:
        self._catalogue = catalogue
        self._plan = plan
        self._motifs: dict[tuple[str, str, str], Motif] = {}
        self._spellings = {
            slug(name): motif.name
            for motif in catalogue.motifs.values()
            for name in (motif.name, *motif.aliases)
        }
        # The starter's spellings hold even where it is left out, so that homes agree.
        self._impressions = _by_spelling(starter.impressions())
        self._impressions |= _by_spelling(catalogue.impressions.values())
        self._present = set(catalogue.impressions)

    def motif(self, name: str, given_id: str = "", region: str = "") -> Motif:
        key = (name, given_id, region)
        if key not in self._motifs:
            motif = self._known(name, slug(given_id), region) or self._new(name, given_id)
            self._motifs[key] = self._plan.motifs.setdefault(motif.id, motif)
        return self._motifs[key]

    def knows_impression(self, name: str) -> bool:
        return _spelling(name) in self._impressions

    def impression(self, name: str) -> str:
        found = self._catalogue.impressions.get(name) or self._impressions.get(_spelling(name))
        hint = ""
        if found is None:
            _check(name, "impression", MAX_IMPRESSION)
            if not re.search("[a-z]", slug(name)):
                raise CatalogueError(f'"{name}" is not the name of an impression')
            if len(self._plan.impressions) >= MAX_NEW_IMPRESSIONS:
                raise CatalogueError(f"more than {MAX_NEW_IMPRESSIONS:,} impressions are new")
            known = {key: impression.name for key, impression in self._impressions.items()}
            hint = _hint(re.sub("^ke(.{4,})an$", r"\1", _spelling(name)), known)
            found = self._impressions[_spelling(name)] = Impression(_titled(name))
        if found.name not in self._present:
            self._present.add(found.name)
            self._plan.impressions.append(found)
            self._plan.remarks.append(f"New impression: {found.name}{hint}")
        return found.name

    def _known(self, name: str, given_id: str, region: str) -> Motif | None:
        named = self._catalogue.motifs_named
        choices = named(name or given_id) or named(_PREFIX.sub("", slug(name)))
        if motif := self._catalogue.motifs.get(given_id):
            if name and motif not in choices and slug(name) != slug(motif.name):
                raise CatalogueError(f'the id "{given_id}" belongs to {motif.name}, not "{name}"')
            return motif
        if len(choices) > 1 and _is_own_id(given_id, name) and given_id != slug(name):
            return None
        if len(choices) > 1:
            choices = [m for m in choices if region and slug(m.region) == slug(region)] or choices
        if len(choices) > 1:
            listed = " or ".join(f"{m.id} ({m.region or m.name})" for m in choices)
            raise CatalogueError(f'"{name}" could be {listed}; use one of these ids as the name')
        return next(iter(choices), None)

    def _new(self, name: str, given_id: str) -> Motif:
        _check(name, "name", MAX_NAME)
        if _FILE_NAME.search(name):
            raise CatalogueError(
                f'"{name}" names a file, not a motif; files go in a column Gambar or Pictures'
            )
        key = slug(given_id) if _is_own_id(slug(given_id), name) else slug(name)
        if key not in self._plan.motifs:
            hint = _hint(slug(re.split("[(/]", name)[0]), self._spellings)
            self._plan.remarks.append(f"New motif: {_titled(name)}{hint}")
        return Motif(key, _titled(name))


def _is_own_id(given_id: str, name: str) -> bool:
    """`wayang-bali` for Wayang is an id; `17`, `SK-017` and `wayang-2` number rows or pictures."""
    return bool(name) and bool(re.fullmatch(f"{slug(name)}(-[a-z]{{2,}})*", given_id))


def _check(name: str, kind: str, limit: int) -> None:
    if len(name) > limit:
        raise CatalogueError(f'the {kind} "{name[:30]}..." is longer than {limit} characters')
    if not slug(name):
        cause = f'"{name}" has no letters' if name else "is missing"
        raise CatalogueError(f"the {kind} {cause}")


def _spelling(name: str) -> str:
    """Ketaqwaan is also spelled ketakwaan, and Murah Rezeki murah rejeki."""
    return slug(name).replace("-", "").replace("q", "k").replace("z", "j")


def _by_spelling(impressions: Iterable[Impression]) -> dict[str, Impression]:
    every = list(impressions)
    english = {_spelling(i.english): i for i in every if i.english}
    return english | {_spelling(i.name): i for i in every}


def _titled(name: str) -> str:
    """`bunga_baru` and `BUNGA BARU` become Bunga Baru. Mixed case is somebody's choice."""
    if re.fullmatch(r"[a-z\d]+(-[a-z\d]+)+", name):
        name = name.replace("-", " ")
    name = " ".join(name.replace("_", " ").split())
    plain = re.fullmatch(r"[\w -]+", name) and (name.islower() or name.isupper())
    return " ".join(map(str.capitalize, name.split())) if plain else name


def _hint(key: str, known: dict[str, str]) -> str:
    near = process.extractOne(key, known.keys(), scorer=fuzz.ratio, score_cutoff=NEAR)
    return f" (did you mean {known[near[0]]}?)" if near else ""
