"""A traced chart while its buttons work, and its way into a record."""

import time

from core.chart import Chart, files, to_toml
from data.database import Database
from data.records import states

MOST_AN_HOUR = 30  # photos, for one person


async def save(db: Database, search: int, person: int, pattern: Chart | None) -> None:
    """A photo that gave no pattern is noted too, since it took as long."""
    await db.execute(
        "INSERT INTO tracings SELECT id, ?, ?, ? FROM searches WHERE id = ? ON CONFLICT DO NOTHING",
        person,
        time.time(),
        pattern and to_toml(pattern),
        search,
    )


async def find(db: Database, search: int) -> Chart | None:
    saved = await db.value("SELECT pattern FROM tracings WHERE search = ?", search)
    return files.from_stored(saved) if saved else None


async def over_budget(db: Database, person: int, search: int) -> bool:
    """`search` itself is not counted, so that a replay is not refused."""
    sql = "SELECT count(*) FROM tracings WHERE person = ? AND made > ? AND search != ?"
    return bool(await db.value(sql, person, time.time() - 3600, search) >= MOST_AN_HOUR)


async def attach(db: Database, record: int, origin: str, pattern: Chart) -> None:
    """Give the record's photo from that message this chart. Curators then see the record again."""
    async with db.transaction():
        changed = await db.rows(
            "UPDATE holdings SET chart = ?1 WHERE chart != ?1 AND id = ("
            " SELECT id FROM holdings WHERE record = ?2 ORDER BY origin IS ?3 DESC, id LIMIT 1"
            ") RETURNING 1",
            to_toml(pattern),
            record,
            origin,
        )
        if changed:
            await states.reopen(db, record)
