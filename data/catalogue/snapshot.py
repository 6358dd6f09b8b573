"""The catalogue: the starter, overlaid with what the home's database adds or changes."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from sys import intern
from typing import Any

from core.cloth import ILLUSTRATIONS
from core.parts.mask import Mask
from data import starter
from data.catalogue.charts import TRACED, with_traced
from data.catalogue.motif import Impression, LocalKnowledge, Motif, Picture, picture_id
from data.database import Database
from data.home import Home, digest_of
from data.photos import access, holdings, refusals
from data.photos.access import Reach

MEANINGS = ("meaning_id", "meaning_ms", "meaning_en")
TEXT_FIELDS = ("name", "region", "family", "category", *MEANINGS, "card")
LIST_FIELDS = ("aliases", "impressions", "placement", "sources", "to_check")
FIELDS = (*TEXT_FIELDS, *LIST_FIELDS, "confirmed")
_PHOTOS = (
    "SELECT digest, motif, yes, credit, licence, file_name, record, mask, teaches"
    " FROM catalogue_photos ORDER BY record, holding"
)
_IMPORTED = "SELECT id FROM holdings WHERE record IS NULL AND digest"


@dataclass(frozen=True)
class Catalogue:
    """A snapshot, keyed by id (impressions by name). It never changes once loaded."""

    revision: int
    impressions: Mapping[str, Impression]
    motifs: Mapping[str, Motif]
    pictures: Mapping[str, Picture]
    deleted: frozenset[str] = frozenset()  # ids of motifs, merged ones too
    merged: Mapping[str, str] = field(default_factory=dict)  # to the id of a motif that exists
    removed: frozenset[str] = frozenset()  # digests of imported photos that a curator took out

    def pictures_of(self, motif: str) -> list[Picture]:
        """Those that anyone may see: the card's chosen picture, then photos, then drawings."""
        return self._shown.get(motif, [])

    def drawing_of(self, motif: str) -> Picture | None:
        """One that anyone may see of the motif's chart: a traced one before the starter's."""
        drawings = (picture for picture in self.pictures_of(motif) if picture.drawn)
        return max(drawings, key=lambda picture: bool(picture.traced), default=None)

    @cached_property
    def _shown(self) -> dict[str, list[Picture]]:
        shown: dict[str, list[Picture]] = {}
        chosen = {(motif.card, motif.id) for motif in self.motifs.values()}
        for picture in sorted(
            self.pictures.values(),
            # A photo that was chosen before its parts were named stands for them.
            key=lambda p: (
                (p.id, p.motif) not in chosen,
                p.drawn or (p.photo, p.motif) not in chosen,
                p.drawn,
                not p.traced,
            ),
        ):
            if picture.shown and picture.teaches:
                shown.setdefault(picture.motif, []).append(picture)
        return shown


async def revision(db: Database) -> int:
    return int(await db.value("SELECT revision FROM catalogue"))


async def load_catalogue(
    home: Home, earlier: Catalogue | None = None, *, with_photos: bool = True
) -> Catalogue:
    """Without photos it is quick enough for any transaction. The pictures that have not changed
    are shared with an `earlier` snapshot, so that two take little more memory than one."""
    db = home.db
    # Read before the rows: a change in between then only causes one more reload.
    current = await revision(db)
    photos = await _photos(db, earlier.pictures if earlier else {}) if with_photos else []
    removed = await db.rows(
        "SELECT digest FROM parts CROSS JOIN holdings h ON h.id = holding"
        " WHERE removed AND mask IS NULL AND record IS NULL"
    )
    traced = [(digest, chart) for digest, chart in await db.rows(TRACED)] if with_photos else []
    edits = await db.rows("SELECT * FROM motifs ORDER BY rowid")
    added = await db.rows("SELECT name, english, malay FROM impressions ORDER BY rowid")
    said = await db.rows("SELECT * FROM local_knowledge WHERE status = 'accepted' ORDER BY id")

    motifs = {motif.id: motif for motif in starter.motifs()} if home.starter else {}
    deleted = {row["id"]: row["merged_into"] for row in edits if row["deleted"]}
    for row in edits:
        base = motifs.get(row["id"]) or Motif(row["id"], row["name"])
        motifs[base.id] = replace(base, **_fields(row))
    motifs = {id_: motif for id_, motif in motifs.items() if id_ not in deleted}
    for row in said:
        # "This is right" was said of one meaning, and does not pass on to the next.
        if (motif := motifs.get(row["motif"])) and row["about"] in ("", meaning_digest(motif)):
            words = row["region"], row["text"], row["language"]
            known = LocalKnowledge(row["key"], bool(row["agrees"]), *words)
            motifs[motif.id] = replace(motif, knowledge=(*motif.knowledge, known))

    impressions = {i.name: i for i in starter.impressions()} if home.starter else {}
    for row in added:
        name = starter.RESPELT.get(row["name"], row["name"])
        impressions.setdefault(name, Impression(name, row["english"], row["malay"]))
    for name in (name for motif in motifs.values() for name in motif.impressions):
        impressions.setdefault(name, Impression(name))

    drawings = [
        Picture(f"{motif}.{number}", motif, number)
        for motif in (starter.chart_texts() if home.starter else ())
        for number in range(ILLUSTRATIONS)
    ]
    pictures = {p.id: p for p in (*drawings, *photos) if p.motif in motifs}
    return Catalogue(
        current,
        impressions,
        motifs,
        with_traced(pictures, traced),
        frozenset(deleted),
        {old: now for old, now in deleted.items() if now in motifs},
        frozenset(digest for (digest,) in removed),
    )


def meaning_digest(motif: Motif) -> str:
    return digest_of(motif.meaning("id").encode())[:12]


async def save_impressions(db: Database, impressions: Iterable[Impression]) -> None:
    async with db.transaction():
        for each in impressions:
            sql = "INSERT INTO impressions VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
            await db.execute(sql, each.name, each.english, each.malay)


async def save_motif(db: Database, motif: Motif, **changes: Any) -> None:
    """Store `changes` to some of FIELDS; None goes back to the starter's value.

    Only the id and name of `motif` are used, to make its row. A deleted motif comes back.
    """
    async with db.transaction():
        await db.execute(
            "INSERT INTO motifs (id, name) VALUES (?, ?)"
            " ON CONFLICT DO UPDATE SET deleted = NULL, merged_into = NULL WHERE deleted",
            motif.id,
            motif.name,
        )
        for name, value in changes.items():
            column = FIELDS[FIELDS.index(name)]
            sql = f"UPDATE motifs SET {column} = ?1 WHERE id = ?2 AND {column} IS NOT ?1"
            await db.execute(sql, stored_form(value), motif.id)


async def save_picture(
    db: Database,
    digest: str,
    motif: Motif,
    *,
    shown: bool = True,
    web: bool = False,
    credit: str = "",
    licence: str = "",
    file_name: str = "",
    site: str | None = None,
    by: refusals.By = refusals.SOURCE,
) -> None:
    """Put an imported photo in the catalogue, or replace its motif and terms. It lifts no refusal.

    A photo that was borrowed from a `site` becomes the home's own when it is saved without one.
    """
    terms = {"web": web, "credit": credit, "licence": licence, "file_name": file_name}
    async with db.transaction():
        await save_motif(db, motif)
        if holding := await db.value(f"{_IMPORTED} = ?", digest):
            columns, given = f"({', '.join(terms)}, site)", "(?2, ?3, ?4, ?5, ?6)"
            await db.execute(
                f"UPDATE holdings SET {columns} = {given}"
                f" WHERE id = ?1 AND {columns} IS NOT {given} AND (?6 IS NULL OR ?6 = site)",
                *(holding, *terms.values(), site),
            )
            await db.execute(
                "UPDATE parts SET motif = ?1, removed = 0"
                " WHERE holding = ?2 AND mask IS NULL AND (removed OR motif IS NOT ?1)",
                *(motif.id, holding),
            )
        else:
            await holdings.add(db, motif.id, False, digest=digest, site=site, **terms)
        if not shown:
            await refusals.refuse(db, "hide", [digest], by)


async def _photos(db: Database, earlier: Mapping[str, Picture]) -> list[Picture]:
    """Of several holders the import names a photo, or else the newest record. Its credit and
    licence are those of a holder who allows the web, if one does."""
    photos: dict[str, Picture] = {}
    allowed: set[str] = set()
    chat, web = Reach.CHAT, Reach.WEB
    contested = await access.contested(db)

    def take(row: sqlite3.Row) -> None:
        digest, motif, yes, credit, licence, name, record, text, teaches = row
        mask = Mask(text) if text else None
        id_ = picture_id(digest, mask)
        if first := photos.get(id_):
            imported = first.record is None
            if imported:
                motif, name, record, teaches = first.motif, first.file_name, None, first.teaches
            if (id_ in allowed, imported) > (yes == web, False):
                credit, licence = first.credit, first.licence
        if yes == web:
            allowed.add(id_)
        far = contested.get(digest, yes)
        rights = far >= chat, far >= web, intern(credit), intern(licence)
        new = Picture(id_, intern(motif), None, *rights, name, record, "", mask, bool(teaches))
        old = earlier.get(id_)
        kept = old if old and old == new and old.record == record else new
        photos[kept.id] = kept

    await db.each_row(_PHOTOS, take)
    return list(photos.values())


def stored_form(value: Any) -> Any:
    """A list is JSON as SQLite's `json` writes it, so that equal lists are equal text."""
    return json.dumps(value, separators=(",", ":")) if isinstance(value, list | tuple) else value


def _fields(row: sqlite3.Row) -> dict[str, Any]:
    fields = {name: row[name] for name in FIELDS if row[name] is not None}
    fields |= {name: tuple(json.loads(fields[name])) for name in LIST_FIELDS if name in fields}
    if names := fields.get("impressions"):
        fields["impressions"] = tuple(dict.fromkeys(starter.RESPELT.get(n, n) for n in names))
    if "confirmed" in fields:
        fields["confirmed"] = bool(fields["confirmed"])
    return fields
