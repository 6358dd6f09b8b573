"""Every write to a record. Each call joins the caller's transaction, and can be repeated.

    draft ── submit ──► waiting ── a curator ──► approved or rejected
                           ▲                              │
                           └─────────── reopen ───────────┘

A record's version rises with each change to what a curator decides on, so that a button made
for an earlier version does nothing.
"""

import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from datetime import date
from typing import Any

from data.database import Database
from data.records.record import HAS_PHOTO, READY, TEXTS, Location, Record, RecordPhoto, Voice

# What a contributor hears of a decision, besides the status.
_OUTCOME = (
    "CASE status WHEN 'approved' THEN json_array(motif, other_motifs, reason)"
    " WHEN 'rejected' THEN reason ELSE '' END"
)
UNTOLD = f"status != 'draft' AND (told != status OR told_outcome != {_OUTCOME})"

_CHOICES = ("shown", "web", "credit", "licence")
_VERSIONED = {"status", "motifs", "motif_name", "reason"}
_PHOTO_COLUMNS = ("taken", "file_name", "motif", "hidden", "removed", "chart")
_AMONG = "IN (SELECT value FROM json_each(?))"


def new_key() -> str:
    return secrets.token_hex(8)


async def add_record(db: Database, record: Record, *, withheld: bool = False) -> int:
    """Add a record whose pictures are stored, and return its number: its own, if that is free.

    Its voice notes are left to `add_voice`. A `withheld` one stays for the curators whatever
    its contributor's consent becomes.
    """
    async with db.transaction():
        used = record.id <= 0 or await db.row("SELECT 1 FROM records WHERE id = ?", record.id)
        names = ("status", "motifs", "place", "fields", "shown", "web", *TEXTS)
        columns = {
            "id": None if used else record.id,
            "key": record.key,
            "contributor": record.contributor,
            "created": int(record.created.timestamp()),
            "told": record.status,
            "withheld": withheld,
            **_columns({name: _plain(name, getattr(record, name)) for name in names}),
        }
        number: int = await db.value(
            f"INSERT INTO records ({', '.join(columns)})"
            f" VALUES ({', '.join('?' * len(columns))}) RETURNING id",
            *columns.values(),
        )
        await db.execute(f"UPDATE records SET told_outcome = {_OUTCOME} WHERE id = ?", number)
        await add_photos(db, number, record.photos)
    return number


async def state(db: Database, number: int) -> dict[str, Any]:
    """All that `change` takes, as plain JSON values. Empty if there is no such record."""
    row = await db.row("SELECT * FROM records WHERE id = ?", number)
    if row is None:
        return {}
    return {name: row[name] for name in ("status", *TEXTS)} | {
        "motifs": [motif for motif in (row["motif"], *json.loads(row["other_motifs"])) if motif],
        "place": row["place_source"] and [row["latitude"], row["longitude"], row["place_source"]],
        "fields": json.loads(row["fields"]),
        "shown": bool(row["shown"]),
        "web": bool(row["web"]),
    }


async def change(db: Database, number: int, **values: Any) -> bool:
    """Set some of the values of `state`, and return whether any differed.

    Where a record has a contributor, this can take back what they have allowed, never add to it.
    """
    async with db.transaction():
        if not (old := await state(db, number)):
            return False
        new = {name: _plain(name, value) for name, value in values.items()}
        if await db.value("SELECT contributor FROM records WHERE id = ?", number):
            new = {name: v for name, v in new.items() if not (name in _CHOICES and v)}
        if not (new := {name: value for name, value in new.items() if value != old[name]}):
            return False
        columns = _columns(new) | ({"withheld": not new["shown"]} if "shown" in new else {})
        await db.execute(
            f"UPDATE records SET {' = ?, '.join(columns)} = ?, version = version + ? WHERE id = ?",
            *columns.values(),
            bool(_VERSIONED & new.keys()),
            number,
        )
    return True


async def add_photos(db: Database, number: int, photos: Iterable[RecordPhoto]) -> None:
    """Stored pictures. Those that the record has already are left as they are."""
    async with db.transaction():
        for photo in photos:
            await db.execute(
                f"INSERT INTO record_photos (record, digest, {', '.join(_PHOTO_COLUMNS)})"
                " SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8"
                " WHERE NOT EXISTS (SELECT 1 FROM record_photos WHERE record = ?1 AND digest = ?2)",
                number,
                photo.digest,
                *(_plain(name, getattr(photo, name)) for name in _PHOTO_COLUMNS),
            )


async def change_photo(db: Database, number: int, digest: str, **values: Any) -> None:
    """Set some fields of a RecordPhoto."""
    for name, value in values.items():
        await db.execute(
            f"UPDATE record_photos SET {name} = ?1"
            f" WHERE record = ?2 AND digest = ?3 AND {name} IS NOT ?1",
            *(_plain(name, value), number, digest),
        )


async def remove_photo(db: Database, number: int, digest: str) -> None:
    """Its file goes at the next purge."""
    await db.execute("DELETE FROM record_photos WHERE record = ? AND digest = ?", number, digest)


async def add_voice(db: Database, number: int, voice: Voice, content: bytes) -> None:
    await db.execute(
        "INSERT INTO record_voices (record, digest, seconds, mime, size, content)"
        " SELECT ?1, ?2, ?3, ?4, length(?5), ?5"
        " WHERE NOT EXISTS (SELECT 1 FROM record_voices WHERE record = ?1 AND digest = ?2)",
        number,
        *astuple(voice),
        content,
    )


async def submit(db: Database, *numbers: int) -> None:
    """Hand drafts to the curators. One that has no photo stays a draft."""
    which = json.dumps(numbers)
    async with db.transaction():
        await db.execute(
            "UPDATE records AS r SET status = 'waiting'"
            f" WHERE id {_AMONG} AND status = 'draft' AND {HAS_PHOTO}",
            which,
        )
        # It is too late now to confirm the place in a photo's EXIF.
        sql = f"UPDATE record_photos SET file_id = NULL WHERE digest NOT NULL AND record {_AMONG}"
        await db.execute(sql, which)


async def reopen(db: Database, number: int) -> None:
    """What curators saw is no longer what the record says, so it leaves the catalogue."""
    async with db.transaction():
        await db.execute("UPDATE records SET version = version + 1 WHERE id = ?", number)
        await db.execute(
            "UPDATE records SET status = 'waiting', reason = '', told = 'waiting',"
            " told_outcome = '', announced = 0 WHERE id = ? AND status IN ('approved', 'rejected')",
            number,
        )


async def delete_records(db: Database, *numbers: int) -> None:
    """An import can bring them back. `removal` deletes for good."""
    await db.execute(f"DELETE FROM records WHERE id {_AMONG}", json.dumps(numbers))


async def withhold(db: Database, number: int, withheld: bool) -> None:
    """Its contributor keeps one record for the curators, or lifts that."""
    async with db.transaction():
        await db.execute("UPDATE records SET withheld = ? WHERE id = ?", withheld, number)
        await _follow_consent(db, "r.id", number)


async def follow_consent(db: Database, person: int) -> None:
    """Make a contributor's records agree with their present answers."""
    await _follow_consent(db, "contributor", person)


async def mark_told(db: Database, records: Iterable[Record]) -> None:
    """A record that has changed since it was read stays to be told."""
    async with db.transaction():
        for record in records:
            await db.execute(
                f"UPDATE records SET told = ?, told_outcome = iif(version = ?, {_OUTCOME}, '')"
                " WHERE id = ?",
                record.status,
                record.version,
                record.id,
            )


async def mark_announced(db: Database, numbers: Sequence[int] | None = None) -> None:
    """Curators know that these records wait, or all that are ready."""
    which, values = (READY, ()) if numbers is None else (f"id {_AMONG}", (json.dumps(numbers),))
    sql = f"UPDATE records AS r SET announced = 1 WHERE NOT announced AND {which}"
    await db.execute(sql, *values)


async def _follow_consent(db: Database, column: str, value: int) -> None:
    answers = "(c.consent IS 'shown' AND NOT r.withheld, c.web, c.credit, c.licence)"
    await db.execute(
        f"UPDATE records AS r SET (shown, web, credit, licence) = {answers} FROM contributors c"
        f" WHERE c.id = r.contributor AND {column} = ?"
        f" AND (r.shown, r.web, r.credit, r.licence) != {answers}",
        value,
    )


def _plain(name: str, value: Any) -> Any:
    if name == "motifs":
        return list(dict.fromkeys(value))
    if name == "place" and value:
        return list(astuple(value) if isinstance(value, Location) else value)
    return value.isoformat() if isinstance(value, date) else value


def _columns(values: dict[str, Any]) -> dict[str, Any]:
    columns = dict(values)
    if "motifs" in columns:
        main, *others = columns.pop("motifs") or [None]
        columns |= {"motif": main, "other_motifs": json.dumps(others)}
    if "place" in columns:
        place = columns.pop("place") or [None] * 3
        columns |= zip(("latitude", "longitude", "place_source"), place, strict=True)
    if "fields" in columns:
        columns["fields"] = json.dumps(columns["fields"], ensure_ascii=False)
    return columns
