"""Messages sent to be recorded by a person who has not answered the consent question yet.

They are kept as Telegram delivered them. No photo is downloaded, and only their sender's answer
ever reads them.
"""

import json
import time
from typing import Any

from data.chat.saved_searches import KEPT_SECONDS
from data.database import Database
from data.records.visits import IDLE_SECONDS

MAX_HELD = 1000  # Messages of one person.


async def hold(db: Database, person: int, message: dict[str, Any], *, photo: bool) -> bool:
    """False past MAX_HELD. A replayed message changes nothing."""
    sql = "SELECT count(*) FROM held WHERE person = ? AND message != ?"
    if await db.value(sql, person, message["message_id"]) >= MAX_HELD:
        return False
    await db.execute(
        "INSERT OR REPLACE INTO held (person, message, sent, photo, body) VALUES (?, ?, ?, ?, ?)",
        person,
        message["message_id"],
        message["date"],
        photo,
        json.dumps(message),
    )
    return True


async def photo_count(db: Database, person: int) -> int:
    return int(await db.value("SELECT total(photo) FROM held WHERE person = ?", person))


async def holding(db: Database, person: int, sent: float) -> bool:
    """Whether a message sent then belongs with the held ones. Like a visit, holding ends."""
    sql = "SELECT 1 FROM held WHERE person = ? AND NOT closed AND sent > ?"
    return bool(await db.row(f"{sql} LIMIT 1", person, sent - IDLE_SECONDS))


async def close(db: Database, person: int) -> None:
    """What is held stays, and further photos are searched."""
    await db.execute("UPDATE held SET closed = 1 WHERE person = ?", person)


async def edit(db: Database, person: int, message: dict[str, Any]) -> bool:
    """False if that message is not held."""
    sql = "UPDATE held SET body = ? WHERE person = ? AND message = ? RETURNING 1"
    return bool(await db.row(sql, json.dumps(message), person, message["message_id"]))


async def messages(db: Database, person: int) -> list[dict[str, Any]]:
    """In the order they were sent."""
    rows = await db.rows("SELECT body FROM held WHERE person = ? ORDER BY sent, message", person)
    return [json.loads(body) for (body,) in rows]


async def discard(db: Database, person: int) -> None:
    await db.execute("DELETE FROM held WHERE person = ?", person)


async def expire(db: Database) -> None:
    await db.execute("DELETE FROM held WHERE sent < ?", time.time() - KEPT_SECONDS)
