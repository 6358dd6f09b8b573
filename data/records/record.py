"""Field records: what one is, reading and restoring them, and their place in the catalogue."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Literal

from data.catalogue.motif import Motif
from data.catalogue.snapshot import remove_picture, save_picture
from data.database import Database

Status = Literal["draft", "waiting", "approved", "rejected"]
LocationSource = Literal["shared", "exif"]

# Fields of a Record that are columns too, and the same in every home.
_CARRIED = ("key", "contributor", "motif", "motif_name", "weaver", "note", "place_name")


@dataclass(frozen=True)
class Location:
    latitude: float
    longitude: float
    source: LocationSource


@dataclass(frozen=True)
class RecordPhoto:
    digest: str
    taken: date | None = None


@dataclass(frozen=True)
class Record:
    id: int  # the number on the receipt
    key: str  # the same in every home
    created: datetime
    status: Status
    contributor: int | None = None  # Telegram user id
    contributor_name: str = ""
    motif: str | None = None  # a catalogue id; an approved record always has one
    motif_name: str = ""  # as the contributor typed it; unreviewed
    weaver: str = ""
    note: str = ""
    place_name: str = ""
    place: Location | None = None
    shown: bool = False  # others may see the photos once they are approved
    photos: tuple[RecordPhoto, ...] = ()
    awaited: int = 0  # further photos that are still to be fetched from Telegram
    version: int = 0

    @property
    def named(self) -> bool:
        return bool(self.motif or self.motif_name)

    @property
    def size(self) -> int:
        return len(self.photos) + self.awaited

    @property
    def digests(self) -> list[str]:
        return list(dict.fromkeys(photo.digest for photo in self.photos))


async def list_records(
    db: Database, *, contributor: int | None = None, status: Status | None = None
) -> list[Record]:
    """Oldest first, drafts included."""
    given = {"contributor": contributor, "status": status}
    wanted = {column: value for column, value in given.items() if value is not None}
    condition = " AND ".join(f"{column} = ?" for column in wanted) or "TRUE"
    return await select_records(db, condition, *wanted.values())


async def find_record(db: Database, number: int) -> Record | None:
    return next(iter(await select_records(db, "r.id = ?", number)), None)


async def select_records(db: Database, condition: str, *values: object) -> list[Record]:
    """For the data layer: `condition` is SQL on the records table, named `r`."""
    rows = await db.rows(
        "SELECT r.*, c.name AS contributor_name,"
        " (SELECT json_group_array(json_array(p.id, digest, taken))"
        "  FROM record_photos p WHERE record = r.id) AS photos"
        " FROM records r LEFT JOIN contributors c ON c.id = r.contributor"
        f" WHERE {condition} ORDER BY r.id",
        *values,
    )
    return [_record(row) for row in rows]


async def restore_record(db: Database, record: Record) -> bool:
    """Add an exported record whose pictures are stored. False if this home has it already.

    It keeps its number where that is free. A draft arrives as waiting. An approved record's
    motif must have its row, and the record puts its own pictures in the catalogue.
    """
    status = "waiting" if record.status == "draft" else record.status
    async with db.transaction():
        if await db.row("SELECT 1 FROM records WHERE key = ?", record.key):
            return False
        if record.contributor is not None:
            sql = "INSERT OR IGNORE INTO contributors (id, name) VALUES (?, ?)"
            await db.execute(sql, record.contributor, record.contributor_name)
        consent = await db.value(
            "SELECT consent FROM contributors WHERE id = ?", record.contributor
        )
        used = await db.row("SELECT 1 FROM records WHERE id = ?", record.id)
        columns = {
            "id": None if used else record.id,
            **{name: getattr(record, name) for name in _CARRIED},
            "created": int(record.created.timestamp()),
            "status": status,
            "told": status,
            "shown": record.shown and consent != "curators",
            "withheld": not record.shown,
            **place_columns(record.place),
        }
        number = await db.value(
            f"INSERT INTO records ({', '.join(columns)})"
            f" VALUES ({', '.join('?' * len(columns))}) RETURNING id",
            *columns.values(),
        )
        for photo in record.photos:
            await db.execute(
                "INSERT INTO record_photos (record, digest, taken) VALUES (?, ?, ?)",
                number,
                photo.digest,
                photo.taken and photo.taken.isoformat(),
            )
        await relist(db, number)
    return True


async def relist(db: Database, number: int) -> None:
    """Make the catalogue agree with a record's status, motif and consent.

    A picture that an import had put in the catalogue before is not the record's to move or remove.
    """
    async with db.transaction():
        approved = await db.value("SELECT status = 'approved' FROM records WHERE id = ?", number)
        sql = "SELECT id, digest, listed FROM record_photos WHERE record = ? AND digest NOT NULL"
        for photo, digest, listed in await db.rows(sql, number):
            if listed or (approved and not await _imported(db, digest)):
                sql = "UPDATE record_photos SET listed = ? WHERE id = ?"
                await db.execute(sql, approved, photo)
                await list_picture(db, digest)


def place_columns(place: Location | None) -> dict[str, object]:
    return {
        "latitude": place and place.latitude,
        "longitude": place and place.longitude,
        "place_source": place and place.source,
    }


async def _imported(db: Database, digest: str) -> bool:
    return bool(
        await db.row(
            "SELECT 1 FROM pictures WHERE digest = ?1"
            " AND NOT EXISTS (SELECT 1 FROM record_photos WHERE digest = ?1 AND listed)",
            digest,
        )
    )


async def list_picture(db: Database, digest: str) -> None:
    """Where records share a picture, the newest names it, and all must agree to showing it."""
    holders = await db.rows(
        "SELECT motif, shown FROM record_photos p JOIN records r ON r.id = p.record"
        " WHERE digest = ? AND listed ORDER BY r.id DESC",
        digest,
    )
    if holders:
        motif = holders[0]["motif"]
        shown = all(holder["shown"] for holder in holders)
        await save_picture(db, digest, Motif(motif, motif), shown=shown)
    else:
        await remove_picture(db, digest)


def _record(row: sqlite3.Row) -> Record:
    photos = sorted(json.loads(row["photos"]))
    stored = tuple(
        RecordPhoto(digest, taken and date.fromisoformat(taken))
        for _, digest, taken in photos
        if digest
    )
    source = row["place_source"]
    return Record(
        **{name: row[name] for name in ("id", "status", "version", *_CARRIED)},
        created=datetime.fromtimestamp(row["created"], UTC),
        contributor_name=row["contributor_name"] or "",
        place=source and Location(row["latitude"], row["longitude"], source),
        shown=bool(row["shown"]),
        photos=stored,
        awaited=len(photos) - len(stored),
    )
