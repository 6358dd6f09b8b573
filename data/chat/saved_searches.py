"""Searches as the chat keeps them, so that their buttons work after a restart."""

import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass, fields

from data.database import Database
from data.recognition.result import Result

KEPT_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Search:
    id: int
    chat: int
    person: int
    topic: int | None
    message: int  # the one that answers quote
    album: str | None
    file_id: str  # the photo at its largest
    small_file_id: str  # at the smallest size that serves the engine
    caption: str
    result: Result | None = None
    owner: int | None = None  # who posted the photo, if known; `person` asked about it
    traceable: bool | None = None  # None until the bot has looked for single threads


_COLUMNS = [field.name for field in fields(Search)]


async def save(db: Database, searches: Sequence[Search]) -> None:
    """Saving a search again only replaces its result."""
    async with db.transaction():
        for search in searches:
            values = vars(search) | {"result": search.result and search.result.to_json()}
            await db.execute(
                f"INSERT INTO searches ({', '.join(values)}, created)"
                f" VALUES ({'?, ' * len(values)}?)"
                " ON CONFLICT DO UPDATE SET result = coalesce(excluded.result, result)",
                *values.values(),
                time.time(),
            )


async def set_traceable(db: Database, search: int, traceable: bool) -> None:
    await db.execute("UPDATE searches SET traceable = ? WHERE id = ?", traceable, search)


async def find(db: Database, search: int, chat: int) -> Search | None:
    """None if it has expired, or belongs to another chat."""
    row = await db.row(
        "SELECT * FROM searches WHERE id = ? AND ? IN (chat, moved_to) AND created > ?",
        search,
        chat,
        time.time() - KEPT_SECONDS,
    )
    return None if row is None else _search(row)


async def album(db: Database, search: Search) -> list[int]:
    """The searches for the photos of this one's album, in the order they were sent."""
    if search.album is None:
        return []
    sql = "SELECT id FROM searches WHERE chat = ? AND album = ? ORDER BY message"
    return [row["id"] for row in await db.rows(sql, search.chat, search.album)]


async def count_since(db: Database, since: float) -> int:
    return int(await db.value("SELECT count(*) FROM searches WHERE created > ?", since))


def _search(row: sqlite3.Row) -> Search:
    values = {column: row[column] for column in _COLUMNS}
    values["result"] = row["result"] and Result.from_json(row["result"])
    return Search(**values)
