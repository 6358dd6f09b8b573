"""What the bot last asked a person to type, kept so that the answer may come after a restart."""

import time
from dataclasses import dataclass

from data.database import Database

OPEN_SECONDS = 3600  # Text that comes later is a search by words again.


@dataclass(frozen=True)
class Question:
    topic: str
    subject: str


async def ask(
    db: Database, person: int, topic: str, subject: object = "", asked: float | None = None
) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO questions (person, topic, subject, asked) VALUES (?, ?, ?, ?)",
        person,
        topic,
        str(subject),
        int(asked or time.time()),
    )


async def open_question(db: Database, person: int, message: int, sent: float) -> Question | None:
    """The question that a message answers. A replayed message finds the same one."""
    row = await db.row(
        "SELECT topic, subject FROM questions WHERE person = ?"
        " AND (answered_by = ? OR answered_by IS NULL AND asked > ?)",
        person,
        message,
        sent - OPEN_SECONDS,
    )
    return Question(*row) if row else None


async def close_question(db: Database, person: int, message: int) -> None:
    await db.execute("UPDATE questions SET answered_by = ? WHERE person = ?", message, person)


async def drop_question(db: Database, person: int) -> None:
    """They have moved on without answering."""
    await db.execute("UPDATE questions SET asked = 0 WHERE person = ? AND asked", person)


async def keep_answer(db: Database, person: int, message: int, answer: str) -> None:
    """For a button that is too small to carry it. The question stays open for another try."""
    sql = "UPDATE questions SET kept_from = ?, kept = ? WHERE person = ?"
    await db.execute(sql, message, answer, person)


async def kept_answer(db: Database, person: int, message: int) -> str | None:
    sql = "SELECT kept FROM questions WHERE person = ? AND kept_from = ?"
    answer: str | None = await db.value(sql, person, message)
    return answer
