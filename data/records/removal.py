"""Deleting a record or all of a person's data, down to the files and the bytes on disk."""

import asyncio
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

import aiosqlite

from data.catalogue.snapshot import NAMED_PICTURES, remove_picture
from data.database import Database
from data.home import DATABASE, PICTURES, Home
from data.recognition.features import forget_features
from data.records.record import list_picture

# An import in another process stores its files long before it commits the rows that name them.
STRAY_SECONDS = 24 * 3600
CHECKPOINT_SECONDS = 0.2
OUTGOING = "outgoing"  # In the home: exports on their way to a chat.


async def delete_record(db: Database, number: int) -> None:
    """Its decisions go with it. Its files go at the next `purge`."""
    await _delete_records(db, "id", number)


async def delete_photo(db: Database, number: int, digest: str) -> None:
    """One photo of a record. Its file goes at the next `purge`."""
    async with db.transaction():
        sql = "DELETE FROM record_photos WHERE record = ? AND digest = ? RETURNING listed"
        if any(row["listed"] for row in await db.rows(sql, number, digest)):
            await list_picture(db, digest)


async def forget_contributor(db: Database, person: int) -> None:
    """Their records, consent and decisions. What they changed in the catalogue as curator stays."""
    async with db.transaction():
        await _delete_records(db, "contributor", person)
        await db.execute("DELETE FROM contributors WHERE id = ?", person)
        for table in ("held", "questions", "notice_languages"):
            await db.execute(f"DELETE FROM {table} WHERE person = ?", person)
        for table in ("decisions", "reminders"):
            await db.execute(f"DELETE FROM {table} WHERE curator = ?", person)


async def purge(home: Home) -> None:
    """Remove every trace of the pictures that deletions have left unnamed."""
    db = home.db
    if not await db.row("SELECT 1 FROM discarded"):
        return
    async with db.transaction():  # No other process can name a picture meanwhile.
        named = await _named(db)
        unnamed = f"SELECT digest FROM discarded WHERE digest NOT IN ({NAMED_PICTURES})"
        for (digest,) in await db.rows(unnamed):
            home.picture_path(digest).unlink(missing_ok=True)
        await db.execute(f"DELETE FROM file_ids WHERE content IN ({unnamed})")
        forget_features(home, keep=named)
        await db.execute(f"DELETE FROM fingerprints WHERE digest NOT IN ({NAMED_PICTURES})")
        await db.execute("DELETE FROM discarded")


async def wipe_log(home: Home) -> None:
    """Empty SQLite's write-ahead log, which still holds deleted rows.

    While a backup reads the log this does nothing. It has its own connection, to give up quickly.
    """
    async with aiosqlite.connect(home.folder / DATABASE, timeout=CHECKPOINT_SECONDS) as connection:
        await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")


async def sweep(home: Home) -> None:
    """Delete old files that no row names, which a crash or a failed import has left."""
    if await asyncio.to_thread(_strays, home, await _named(home.db)):
        async with home.db.transaction():
            for path in _strays(home, await _named(home.db)):
                if path.parent.name == OUTGOING:
                    shutil.rmtree(path)
                elif path.is_file():
                    path.unlink()


async def _delete_records(db: Database, column: Literal["id", "contributor"], value: int) -> None:
    """In a few statements however many there are, since every other chat waits meanwhile."""
    async with db.transaction():
        listed = await db.rows(
            "SELECT p.digest, EXISTS (SELECT 1 FROM record_photos other"
            "  WHERE other.digest = p.digest AND other.id != p.id AND other.listed) AS shared"
            " FROM record_photos p JOIN records r ON r.id = record"
            f" WHERE r.{column} = ? AND listed",
            value,
        )
        await db.execute(f"DELETE FROM records WHERE {column} = ?", value)
        await remove_picture(db, *(digest for digest, shared in listed if not shared))
        for digest in {digest for digest, shared in listed if shared}:
            await list_picture(db, digest)


def _strays(home: Home, named: set[str]) -> list[Path]:
    old = []
    for folder in (home.folder / PICTURES, home.folder / OUTGOING):
        with suppress(FileNotFoundError), os.scandir(folder) as entries:
            unnamed = (entry for entry in entries if entry.name.removesuffix(".jpg") not in named)
            old += [Path(e) for e in unnamed if e.stat().st_mtime < time.time() - STRAY_SECONDS]
    return old


async def _named(db: Database) -> set[str]:
    return {row["digest"] for row in await db.rows(NAMED_PICTURES)}
