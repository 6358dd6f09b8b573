"""Local knowledge: a weaver says that a meaning is right, or how her region knows it.

draft ── she sends it ──► waiting ── a curator ──► accepted or rejected
"""

import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Literal

from data.catalogue.changes import Outcome
from data.catalogue.motif import Language, LocalKnowledge, Motif
from data.catalogue.snapshot import meaning_digest
from data.curation import review
from data.curation.editor import Editor
from data.database import Database
from data.photos import refusals

Status = Literal["draft", "waiting", "accepted", "rejected"]

MAX_TEXT, MAX_REGION = 1000, 60
MAX_WAITING = 30  # Of one person, so that nobody can bury the curators.
DRAFT_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Remark:
    id: int
    motif: str
    person: int | None
    status: Status
    agrees: bool
    about: str  # `meaning_digest` of what she agreed with
    text: str
    language: Language
    region: str


async def begin(db: Database, person: int, motif: Motif, language: Language, text: str) -> int:
    """Start her one draft. With no `text` she agrees. It has the region that she gave last."""
    async with db.transaction():
        await db.execute(
            "DELETE FROM local_knowledge WHERE person = ? AND status = 'draft'", person
        )
        number: int = await db.value(
            "INSERT INTO local_knowledge"
            " (key, motif, person, created, status, agrees, about, text, language, region)"
            " VALUES (?1, ?2, ?3, ?4, 'draft', ?5, ?6, ?7, ?8, coalesce("
            "  (SELECT region FROM local_knowledge WHERE person = ?3 ORDER BY id DESC), ''))"
            " RETURNING id",
            *(secrets.token_hex(8), motif.id, person, int(time.time())),
            *(not text, "" if text else meaning_digest(motif), text, language),
        )
    return number


async def set_region(db: Database, number: int, region: str) -> None:
    sql = "UPDATE local_knowledge SET region = ? WHERE id = ? AND status = 'draft'"
    await db.execute(sql, region, number)


async def send(db: Database, number: int) -> None:
    sql = "UPDATE local_knowledge SET status = 'waiting' WHERE id = ? AND status = 'draft'"
    await db.execute(f"{sql} AND region != ''", number)


async def withdraw(db: Database, person: int, number: int) -> None:
    """She can take it back at any time, even once it is shown."""
    sql = "DELETE FROM local_knowledge WHERE id = ? AND person = ? RETURNING key, status"
    async with db.transaction():
        sent = [key for key, status in await db.rows(sql, number, person) if status != "draft"]
        await refusals.refuse(db, "erase", sent, refusals.By("contributor", person))


async def find_remark(db: Database, number: int) -> Remark | None:
    return next(iter(await _select(db, "id = ?", number)), None)


async def sent_by(db: Database, person: int) -> list[Remark]:
    return await _select(db, "person = ? AND status != 'draft'", person)


async def to_read(db: Database, motif: str = "") -> list[Remark]:
    """Those that wait, or with a `motif` those that are shown on its card."""
    return await _select(
        db, "status = iif(?1 = '', 'waiting', 'accepted') AND ?1 IN ('', motif)", motif
    )


async def decide(editor: Editor, remark: Remark, motif: Motif, *, accept: bool) -> Outcome:
    status = "accepted" if accept else "rejected"
    async with editor.changing(f"knowledge-{status}", motif) as done:
        sql = "UPDATE local_knowledge SET status = ? WHERE id = ? AND status != 'draft'"
        await editor.db.execute(sql, status, remark.id)
    return done


async def restore(db: Database, motif: Motif, knowledge: Iterable[LocalKnowledge]) -> None:
    """Add what another home accepted of `motif`, as that home has the motif.

    What this home knows already stays as its curators decided, and what was withdrawn stays out.
    """
    for each in knowledge:
        await db.execute(
            "INSERT INTO local_knowledge"
            " (key, motif, created, status, agrees, about, text, language, region)"
            " SELECT ?1, ?, ?, 'accepted', ?, ?, ?, ?, ?"
            " WHERE mark(?1) NOT IN (SELECT subject FROM refusals) ON CONFLICT DO NOTHING",
            *(each.key, motif.id, int(time.time()), each.agrees),
            *(meaning_digest(motif) if each.agrees else "", each.text, each.language, each.region),
        )


async def untold(db: Database, person: int | None = None) -> list[Remark]:
    """Decisions that their weavers have not heard of."""
    decided = "status IN ('accepted', 'rejected') AND told != status"
    return await _select(db, f"{decided} AND person = coalesce(?, person)", person)


async def mark_told(db: Database, remark: Remark) -> None:
    await db.execute("UPDATE local_knowledge SET told = ? WHERE id = ?", remark.status, remark.id)


async def announce(db: Database) -> bool:
    return await review.announce(db, "local_knowledge", "status = 'waiting'")


async def expire_drafts(db: Database) -> None:
    sql = "DELETE FROM local_knowledge WHERE status = 'draft' AND created < ?"
    await db.execute(sql, int(time.time()) - DRAFT_SECONDS)


async def _select(db: Database, condition: str, *values: object) -> list[Remark]:
    columns = ", ".join(field.name for field in fields(Remark))
    sql = f"SELECT {columns} FROM local_knowledge WHERE {condition} ORDER BY id"
    return [
        replace(Remark(*row), agrees=bool(row["agrees"])) for row in await db.rows(sql, *values)
    ]
