"""Imports that a curator has begun in the chat, and the answers that she has given so far."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from data.database import Database

KEEP_SECONDS = 24 * 3600

Answer = tuple[str, str]  # a subject and a choice


@dataclass(frozen=True)
class Pending:
    id: int
    files: dict[str, str]  # names, by file id
    answers: list[Answer]
    offered: list[Answer]


async def begin(db: Database, number: int, files: Mapping[str, str]) -> None:
    sql = "INSERT OR IGNORE INTO pending_imports (id, created, files) VALUES (?, ?, ?)"
    await db.execute(sql, number, int(time.time()), json.dumps(files))


async def find(db: Database, number: int) -> Pending | None:
    row = await db.row("SELECT files, answers, offered FROM pending_imports WHERE id = ?", number)
    if row is None:
        return None
    files, answers, offered = map(json.loads, row)
    return Pending(number, files, list(map(tuple, answers)), list(map(tuple, offered)))


async def save(
    db: Database, number: int, answers: Sequence[Answer], offered: Sequence[Answer] = ()
) -> None:
    sql = "UPDATE pending_imports SET answers = ?, offered = ? WHERE id = ?"
    await db.execute(sql, json.dumps(answers), json.dumps(offered), number)


async def end(db: Database, number: int) -> None:
    await db.execute("DELETE FROM pending_imports WHERE id = ?", number)


async def expire(db: Database) -> None:
    await db.execute("DELETE FROM pending_imports WHERE created < ?", time.time() - KEEP_SECONDS)
