"""Who has yet to be told what: contributors of their records, curators that records wait."""

import json
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from data.catalogue.changes import Change, find_change
from data.catalogue.motif import Language
from data.database import AMONG, Database
from data.records.record import READY, Record, Status, select_records
from data.records.states import OUTCOME

REMIND_SECONDS = 24 * 3600
UNTOLD = f"status != 'draft' AND (told != status OR told_outcome != {OUTCOME})"


@dataclass(frozen=True)
class News:
    record: Record
    told: Status  # what its contributor last heard
    motifs_before: tuple[str, ...] = ()  # as she last heard that they were approved
    change: Change | None = None  # what caused it, or was undone


async def unsent(db: Database, person: int) -> list[News]:
    """A person's records whose status, or whose curator's motifs or reason, are new to them."""
    own = f"contributor = ? AND {UNTOLD}"
    async with db.transaction():
        sql = f"SELECT told, told_outcome, changed_by FROM records WHERE {own} ORDER BY id"
        told = await db.rows(sql, person)
        records = await select_records(db, own, person)
        return [
            News(record, status, _motifs(status, outcome), await find_change(db, change))
            for record, (status, outcome, change) in zip(records, told, strict=True)
        ]


async def people_to_tell(db: Database) -> list[int]:
    """Not those with a message in the inbox, whose handler may be telling them."""
    rows = await db.rows(
        f"SELECT DISTINCT contributor FROM records WHERE contributor NOT NULL AND {UNTOLD}"
        " AND contributor NOT IN (SELECT chat FROM inbox WHERE aside = 0)"
    )
    return [person for (person,) in rows]


async def curators_to_tell(db: Database, curators: Collection[int]) -> tuple[list[int], list[int]]:
    """Those to tell of new records, and those records.

    A curator who has been told, and has not looked since, is left alone for a day.
    """
    new = await db.rows(f"SELECT id FROM records r WHERE {READY} AND NOT announced")
    sql = "SELECT curator FROM reminders WHERE sent > ?"
    told = {row["curator"] for row in await db.rows(sql, int(time.time()) - REMIND_SECONDS)}
    return sorted(set(curators) - told) if new else [], [row["id"] for row in new]


async def mark_told(db: Database, records: Iterable[Record]) -> None:
    """A record that has changed since it was read stays to be told."""
    told = f"told = ?, told_outcome = iif(version = ?, {OUTCOME}, '')"
    rows = [(each.status, each.version, each.id) for each in records]
    async with db.transaction():
        await db.execute_many(f"UPDATE records SET {told} WHERE id = ?", rows)


async def mark_announced(db: Database, curator: int, records: Sequence[int]) -> None:
    async with db.transaction():
        await db.execute("REPLACE INTO reminders VALUES (?, ?)", curator, int(time.time()))
        await db.execute(f"UPDATE records SET announced = 1 WHERE id {AMONG}", json.dumps(records))


async def mark_looked(db: Database, curator: int) -> None:
    """A curator who has the queue open needs no notice of what is in it."""
    async with db.transaction():
        await db.execute("DELETE FROM reminders WHERE curator = ?", curator)
        await db.execute(f"UPDATE records AS r SET announced = 1 WHERE NOT announced AND {READY}")


async def remember_language(db: Database, person: int, language: Language) -> None:
    await db.execute("INSERT OR REPLACE INTO notice_languages VALUES (?, ?)", person, language)


async def language_of(db: Database, person: int) -> Language:
    language: Language = await db.value(
        "SELECT coalesce((SELECT language FROM preferences WHERE chat = ?1),"
        " (SELECT language FROM notice_languages WHERE person = ?1), 'id')",
        person,
    )
    return language


def _motifs(told: Status, outcome: str) -> tuple[str, ...]:
    if told != "approved" or not outcome:
        return ()
    main, others, _ = json.loads(outcome)
    return tuple(filter(None, (main, *json.loads(others))))
