"""Telegram's names for the pictures that a bot has uploaded, so that each goes up once."""

import json
import time
from collections.abc import Iterable, Mapping

from data.database import Database


async def known(db: Database, bot: int, contents: Iterable[str]) -> dict[str, str]:
    rows = await db.rows(
        "SELECT content, file_id FROM file_ids"
        " WHERE bot = ? AND content IN (SELECT value FROM json_each(?))",
        bot,
        json.dumps(list(contents)),
    )
    return {row["content"]: row["file_id"] for row in rows}


async def save(db: Database, bot: int, file_ids: Mapping[str, str]) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO file_ids SELECT ?, key, value, ? FROM json_each(?)",
        bot,
        time.time(),
        json.dumps(file_ids),
    )


async def forget(db: Database, digests: Iterable[str]) -> None:
    """Forget every upload that shows one of these stored photos: its key has them as words."""
    gone = set(digests)
    keys = [key for (key,) in await db.rows("SELECT content FROM file_ids")]
    await db.execute(
        "DELETE FROM file_ids WHERE content IN (SELECT value FROM json_each(?))",
        json.dumps([key for key in keys if not gone.isdisjoint(key.split())]),
    )
