"""Photos that a record names but that are still to be fetched from Telegram."""

import asyncio
import time
from dataclasses import dataclass

from core.photo import date_taken, place_taken, scrub
from data.database import Database
from data.home import Home

FIRST_RETRY_SECONDS = 15
MAX_TRIES = 15  # Each wait is twice the last, so this is nearly six days.


@dataclass(frozen=True)
class Download:
    id: int
    record: int
    contributor: int
    file_id: str
    tries: int


async def pending(db: Database, person: int | None = None) -> list[Download]:
    """A person's photos that have not been tried yet, or everyone's that are due for a try."""
    rows = await db.rows(
        "SELECT p.id, record, contributor, file_id, tries"
        " FROM record_photos p JOIN records r ON r.id = p.record WHERE digest IS NULL"
        " AND iif(?1 IS NULL, due <= ?2, contributor = ?1 AND tries = 0) ORDER BY p.id",
        person,
        int(time.time()),
    )
    return [Download(*row) for row in rows]


async def keep_photo(home: Home, photo: Download, content: bytes) -> None:
    """Store it without its EXIF. Raises PhotoError for what is no usable picture."""
    jpeg, taken, placed = await asyncio.to_thread(
        lambda: (scrub(content), date_taken(content), place_taken(content) is not None)
    )
    digest = await asyncio.to_thread(home.store_picture, jpeg)
    async with home.db.transaction():
        if not home.picture_path(digest).exists():  # Swept with another record's copy just now.
            home.store_picture(jpeg)
        # The EXIF place is not stored: if the sender confirms it, the file is fetched again.
        kept = await home.db.row(
            "UPDATE record_photos SET digest = ?, taken = ?, file_id = iif(? AND"
            " (SELECT status FROM records WHERE id = record) = 'draft', file_id, NULL)"
            " WHERE id = ? RETURNING 1",
            digest,
            taken and taken.isoformat(),
            placed,
            photo.id,
        )
        if not kept:
            await home.db.execute("INSERT INTO discarded VALUES (?)", digest)


async def postpone(db: Database, photo: Download, *, counted: bool = True) -> None:
    due = int(time.time()) + FIRST_RETRY_SECONDS * 2**photo.tries
    sql = "UPDATE record_photos SET tries = ?, due = ? WHERE id = ?"
    await db.execute(sql, photo.tries + counted, due, photo.id)


async def give_up(db: Database, photo: Download) -> None:
    """A record left with no photo goes too, unless the person wrote something in it."""
    async with db.transaction():
        await db.execute("DELETE FROM record_photos WHERE id = ? AND digest IS NULL", photo.id)
        await db.execute(
            "DELETE FROM records WHERE id = ?1 AND motif_name || weaver || note || place_name = ''"
            " AND NOT EXISTS (SELECT 1 FROM record_photos WHERE record = ?1)",
            photo.record,
        )


async def placed_file(db: Database, number: int) -> str | None:
    """The file_id of a draft's photo whose EXIF holds a place."""
    file_id: str | None = await db.value(
        "SELECT file_id FROM record_photos WHERE record = ? AND digest NOT NULL"
        " AND file_id NOT NULL",
        number,
    )
    return file_id
