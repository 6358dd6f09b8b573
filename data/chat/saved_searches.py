"""Searches as the chat keeps them, so that their buttons work after a restart."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from data.database import Database
from data.recognition.result import Result

KEPT_SECONDS = 30 * 24 * 3600
REMEMBERED = 10  # Searches whose parts' numbers a caption may still mean.
RUN_SECONDS = 24 * 3600  # For which /catat offers to record photos that were searched.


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
    return next(iter(await _select(db, "id = ? AND ? IN (chat, moved_to)", search, chat)), None)


async def posted_by(db: Database, search: int, person: int) -> Search | None:
    """None unless this person posted its photo. Who asked about it does not matter."""
    found = await _select(db, "id = ? AND owner = ? AND file_id != ''", search, person)
    return next(iter(found), None)


async def with_parts(db: Database, person: int) -> list[Search]:
    """The last few that numbered the parts of a photo of hers, the newest first."""
    own = "created > ? AND owner = ? AND json_array_length(result, '$.parts') > 1"
    last = f"id IN (SELECT id FROM searches WHERE {own} ORDER BY created DESC LIMIT {REMEMBERED})"
    return (await _select(db, last, time.time() - RUN_SECONDS, person))[::-1]


async def latest_run(db: Database, person: int, pause: float, last: int | None) -> list[Search]:
    """Her private searches of the past day, from their latest `pause` to the `last` one."""
    own = "chat = ?1 AND owner = ?1 AND file_id != '' AND id <= coalesce(?2, id) AND created > ?3"
    gaps = f"SELECT id, created - lag(created) OVER (ORDER BY id) AS gap FROM searches WHERE {own}"
    run = f"{own} AND id >= (SELECT max(id) FROM ({gaps}) WHERE gap IS NULL OR gap > ?4)"
    return await _select(db, run, person, last, time.time() - RUN_SECONDS, pause)


async def album(db: Database, search: Search) -> list[int]:
    """The searches for the photos of this one's album, in the order they were sent."""
    if search.album is None:
        return []
    sql = "SELECT id FROM searches WHERE chat = ? AND album = ? ORDER BY message"
    return [row["id"] for row in await db.rows(sql, search.chat, search.album)]


async def count_since(db: Database, since: float) -> int:
    return int(await db.value("SELECT count(*) FROM searches WHERE created > ?", since))


async def _select(db: Database, condition: str, *values: object) -> list[Search]:
    columns = ", ".join(field.name for field in fields(Search))
    sql = f"SELECT {columns} FROM searches WHERE {condition} AND created > ? ORDER BY id"
    return [
        replace(Search(*row), result=row["result"] and Result.from_json(row["result"]))
        for row in await db.rows(sql, *values, time.time() - KEPT_SECONDS)
    ]
