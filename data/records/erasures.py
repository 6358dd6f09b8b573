"""The memory of erasures and refusals, which keeps an older export from overruling them.

It holds only hashes: of records' random keys, of files' digests, and three bytes for a Telegram
id, which hundreds of ids share.
"""

import hashlib
import json
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from data.database import Database
from data.records import states
from data.records.record import Record

Kind = Literal["erased", "refused"]


@dataclass(frozen=True)
class Marks:
    """Keys of records, and digests of photos and voice notes."""

    hashes: frozenset[str]

    def __contains__(self, mark: str) -> bool:
        return _mark(mark) in self.hashes


@dataclass(frozen=True)
class Erased:
    marks: Marks
    people: Mapping[int, int]  # when they erased everything, by hash

    def has_person(self, person: int) -> bool:
        return _hash(person) in self.people

    def covers(self, record: Record) -> bool:
        erased_at = record.contributor and self.people.get(_hash(record.contributor))
        return record.key in self.marks or record.created.timestamp() <= (erased_at or -1e18)


async def load(db: Database) -> Erased:
    marks = await db.rows("SELECT mark FROM erased")
    people = await db.rows("SELECT person, made FROM refusals WHERE kind = 'erased'")
    return Erased(Marks(frozenset(mark for (mark,) in marks)), dict(map(tuple, people)))


async def remember(db: Database, marks: Iterable[str]) -> None:
    sql = "INSERT OR IGNORE INTO erased SELECT value FROM json_each(?)"
    await db.execute(sql, json.dumps([_mark(mark) for mark in marks]))


async def given_again(db: Database, digest: str) -> None:
    await db.execute("DELETE FROM erased WHERE mark = ?", _mark(digest))


async def remember_person(db: Database, person: int, kind: Kind) -> None:
    """For their records that this home has never seen, in an export of another."""
    sql = "INSERT OR REPLACE INTO refusals VALUES (?, ?, ?)"
    await db.execute(sql, _hash(person), kind, int(time.time()))


async def restore_record(db: Database, record: Record) -> int | None:
    """Add an exported record whose pictures are stored. None if it is here, or was erased.

    A draft arrives as waiting. Where its contributor has answered here too, the stricter holds.
    """
    person = record.contributor
    async with db.transaction():
        sql = "SELECT kind, made FROM refusals WHERE person = ?"
        said = dict(map(tuple, await db.rows(sql, person and _hash(person))))
        if record.created.timestamp() <= said.get("erased", -1e18) or await db.row(
            "SELECT 1 FROM records WHERE key = ?1 UNION SELECT 1 FROM erased WHERE mark = ?2",
            record.key,
            _mark(record.key),
        ):
            return None
        withheld = not record.shown
        if person is not None:
            sql = "INSERT OR IGNORE INTO contributors (id, name) VALUES (?, ?)"
            await db.execute(sql, person, record.contributor_name)
            (here,) = await db.rows("SELECT * FROM contributors WHERE id = ?", person)
            if here["consent"] or "refused" in said:
                record = replace(
                    record,
                    shown=record.shown and here["consent"] == "shown",
                    web=record.web and bool(here["web"]),
                    credit=record.credit and here["credit"],
                    licence=record.licence if record.licence == here["licence"] else "",
                )
        status = "waiting" if record.status == "draft" else record.status
        return await states.add_record(db, replace(record, status=status), withheld=withheld)


def _mark(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:24]


def _hash(person: int) -> int:
    return int.from_bytes(hashlib.sha256(str(person).encode()).digest()[:3])
