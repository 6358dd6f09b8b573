"""The catalogue: the starter, overlaid with what the home's database adds or changes."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core.cloth import ILLUSTRATIONS
from data import starter
from data.catalogue.motif import Impression, Motif, Picture, slug
from data.database import Database
from data.home import Home

TEXT_FIELDS = ("name", "region", "family", "category", "meaning_id", "meaning_en")
LIST_FIELDS = ("aliases", "impressions", "placement", "sources")
FIELDS = (*TEXT_FIELDS, *LIST_FIELDS, "confirmed")
NAMED_PICTURES = (  # the files that a home must keep
    "SELECT digest FROM pictures UNION SELECT digest FROM record_photos WHERE digest NOT NULL"
)


@dataclass(frozen=True)
class Catalogue:
    """A snapshot, keyed by id (impressions by name). It never changes once loaded."""

    revision: int
    impressions: Mapping[str, Impression]
    motifs: Mapping[str, Motif]
    pictures: Mapping[str, Picture]

    def find_motif(self, name: str) -> Motif | None:
        """By id, name or alias, in any letter case or punctuation."""
        return next(iter(self.motifs_named(name)), None)

    def motifs_named(self, name: str) -> list[Motif]:
        """More than one where regions share a name, as with Wayang."""
        return self._motif_names.get(slug(name), [])

    def find_impression(self, name: str) -> Impression | None:
        """By its Indonesian or English name."""
        return self._impression_names.get(slug(name))

    def pictures_of(self, motif: str) -> list[Picture]:
        """Those that anyone may see, photos before drawings."""
        return self._shown.get(motif, [])

    @cached_property
    def _motif_names(self) -> dict[str, list[Motif]]:
        names: dict[str, list[Motif]] = {}
        for motif in self.motifs.values():
            spellings = (n for m in (motif, *motif.elsewhere) for n in (m.name, *m.aliases))
            for key in set(map(slug, spellings)) - {""}:
                names.setdefault(key, []).append(motif)
        return names | {motif.id: [motif] for motif in self.motifs.values()}

    @cached_property
    def _impression_names(self) -> dict[str, Impression]:
        every = self.impressions.values()
        return {slug(i.english): i for i in every if i.english} | {slug(i.name): i for i in every}

    @cached_property
    def _shown(self) -> dict[str, list[Picture]]:
        shown: dict[str, list[Picture]] = {}
        for picture in sorted(self.pictures.values(), key=lambda picture: picture.drawn):
            if picture.shown:
                shown.setdefault(picture.motif, []).append(picture)
        return shown


async def revision(db: Database) -> int:
    return int(await db.value("SELECT revision FROM catalogue"))


async def load_catalogue(home: Home) -> Catalogue:
    db = home.db
    # Read before the rows: a change in between then only causes one more reload.
    current = await revision(db)
    photos = await db.rows("SELECT digest, motif, shown FROM pictures ORDER BY rowid")
    edits = await db.rows("SELECT * FROM motifs ORDER BY rowid")
    added = await db.rows("SELECT name, english FROM impressions ORDER BY rowid")

    motifs = {motif.id: motif for motif in starter.motifs()} if home.starter else {}
    for row in edits:
        base = motifs.get(row["id"]) or Motif(row["id"], row["name"])
        motifs[base.id] = replace(base, **_fields(row))

    impressions = {i.name: i for i in starter.impressions()} if home.starter else {}
    for name, english in added:
        impressions.setdefault(name, Impression(name, english))
    for name in (name for motif in motifs.values() for name in motif.impressions):
        impressions.setdefault(name, Impression(name))

    pictures = [
        Picture(f"{motif}.{number}", motif, number)
        for motif in (starter.chart_texts() if home.starter else ())
        for number in range(ILLUSTRATIONS)
    ]
    pictures += [
        Picture(d, motif, shown=bool(shown)) for d, motif, shown in photos if motif in motifs
    ]
    return Catalogue(current, impressions, motifs, {picture.id: picture for picture in pictures})


async def save_impressions(db: Database, impressions: Iterable[Impression]) -> None:
    async with db.transaction():
        for impression in impressions:
            sql = "INSERT OR IGNORE INTO impressions VALUES (?, ?)"
            await _change(db, sql, impression.name, impression.english)


async def save_motif(db: Database, motif: Motif, **changes: Any) -> None:
    """Store `changes` to some of FIELDS; None goes back to the starter's value.

    Only the id and name of `motif` are used, to make its row if it has none.
    """
    async with db.transaction():
        await _change(
            db, "INSERT OR IGNORE INTO motifs (id, name) VALUES (?, ?)", motif.id, motif.name
        )
        for field, value in changes.items():
            column = FIELDS[FIELDS.index(field)]
            stored = json.dumps(value) if field in LIST_FIELDS and value is not None else value
            await _change(db, f"UPDATE motifs SET {column} = ? WHERE id = ?", stored, motif.id)


async def stored_fields(db: Database, motif: str) -> dict[str, Any] | None:
    """What the home has changed in a motif, or None if it has no row for it."""
    row = await db.row("SELECT * FROM motifs WHERE id = ?", motif)
    return None if row is None else _fields(row)


async def remove_motif(db: Database, motif: str) -> None:
    """Drop the home's row for a motif that has no photos. A starter motif stays, unedited."""
    await _change(db, "DELETE FROM motifs WHERE id = ?", motif)


async def save_picture(db: Database, digest: str, motif: Motif, *, shown: bool = True) -> None:
    """Put a stored picture in the catalogue, or move it to another motif."""
    async with db.transaction():
        await save_motif(db, motif)
        await _change(
            db,
            "INSERT INTO pictures VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET motif = excluded.motif, shown = excluded.shown",
            digest,
            motif.id,
            shown,
        )


async def remove_picture(db: Database, *digests: str) -> None:
    sql = "DELETE FROM pictures WHERE digest IN (SELECT value FROM json_each(?))"
    await _change(db, sql, json.dumps(digests))


async def _change(db: Database, sql: str, *values: object) -> None:
    async with db.transaction():
        if await db.rows(f"{sql} RETURNING 1", *values):
            await db.execute("UPDATE catalogue SET revision = revision + 1")


def _fields(row: sqlite3.Row) -> dict[str, Any]:
    fields = {field: row[field] for field in FIELDS if row[field] is not None}
    fields |= {field: tuple(json.loads(fields[field])) for field in LIST_FIELDS if field in fields}
    if "confirmed" in fields:
        fields["confirmed"] = bool(fields["confirmed"])
    return fields
