"""The one path for imports, edits and approvals: one transaction, one preview, one undo."""

import json
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from core.errors import CatalogueError
from data import starter
from data.catalogue import log
from data.catalogue.log import Effects
from data.catalogue.snapshot import FIELDS
from data.database import AMONG, Database
from data.photos import refusals
from data.text import translate

FORGOTTEN = 0  # In place of a curator who has erased her data.
KEEP_REMOVED_DAYS = 90  # Then a removed photo's file goes, and the removal is final.
# An import brought their names with records that have gone again.
DROP_STRANGERS = (
    "DELETE FROM contributors AS c WHERE consent IS NULL"
    " AND NOT EXISTS (SELECT 1 FROM records WHERE contributor = c.id)"
)

_ADDED = "SELECT key FROM change_cells WHERE change = ?1 AND tbl = ?2 AND field = ''"
_APPROVED = (  # or one undo away from it
    "(status = 'approved' OR records.id IN (SELECT record FROM change_cells"
    " WHERE field = 'status' AND before = 'approved' AND change != ?1))"
)
_APPROVED_AS = (
    f"SELECT motif FROM records WHERE {_APPROVED}"
    f" UNION SELECT value FROM records, json_each(other_motifs) WHERE {_APPROVED}"
)
_SELECT = (
    "SELECT *, EXISTS (SELECT 1 FROM change_cells WHERE change = id) AS undoable,"
    " coalesce((SELECT name FROM roles WHERE person = curator),"
    "  (SELECT name FROM contributors c WHERE c.id = curator), '') AS curator_name FROM changes"
)


class Refused(CatalogueError):
    """A change is not made, or not undone. `why` names a `refused-` message about `subject`."""

    def __init__(self, why: str, subject: str | int = "") -> None:
        super().__init__(translate("en", f"refused-{why}", subject=subject))
        self.why, self.subject = why, subject


@dataclass(frozen=True)
class Change:
    id: int
    curator: int | None  # None: the operator
    curator_name: str  # if the home knows it
    made: datetime
    kind: str
    title: str  # the motif's name at the time, or the imported file's
    detail: str
    record: int | None
    motif: str | None
    undone: bool
    undoable: bool


class Touched(NamedTuple):
    photos: list[str]  # digests
    records: list[int]


@dataclass(frozen=True)
class Undone:
    kept_motifs: list[str]  # names of those that the change added, and other work needs by now
    still_hidden: int  # photos that an import refused: a "no" outlasts it


@dataclass
class Outcome:
    """Filled in when the block of `changing` ends."""

    id: int | None = None  # None for a preview, and where nothing changed
    effects: Effects = field(default_factory=lambda: Effects({}, {}, []))


@asynccontextmanager
async def changing(
    db: Database,
    kind: str,
    *,
    curator: int | None = None,
    title: str = "",
    detail: str = "",
    record: int | None = None,
    motif: str | None = None,
    origin: str | None = None,
    preview: bool = False,
) -> AsyncIterator[Outcome]:
    """What the block writes is one change. A `preview` does the same and takes it all back.

    `kind` names its `decision-` message in the chat. It is a transaction: do no slow work inside.
    """
    outcome = Outcome()
    async with db.transaction():
        await db.execute("SAVEPOINT change")
        await log.start(db)
        yield outcome
        number = await db.value(
            "INSERT INTO changes (curator, made, kind, title, detail, record, motif, origin)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            *(curator, int(time.time()), kind, title, detail, record, motif, origin),
        )
        await log.finish(db, number)
        await _note_cause(db, number)
        outcome.effects = await log.effects(db, number)
        if preview:
            await db.execute("ROLLBACK TO change")
        elif await db.row("SELECT 1 FROM change_cells WHERE change = ? LIMIT 1", number):
            outcome.id = number
        else:  # The block may have written to tables that are not logged, so it is kept.
            await db.execute("DELETE FROM changes WHERE id = ?", number)
            await db.execute("UPDATE sqlite_sequence SET seq = seq - 1 WHERE name = 'changes'")
        await db.execute("RELEASE change")


async def log_final(db: Database, kind: str, detail: str, records: list[int]) -> None:
    """Note in the history something that the operator did for good, and to which records."""
    number = await db.insert("changes", {"made": int(time.time()), "kind": kind, "detail": detail})
    await db.execute(
        f"UPDATE records SET changed_by = ? WHERE id {AMONG}", number, json.dumps(records)
    )


async def count(db: Database) -> int:
    return int(await db.value("SELECT count(*) FROM changes"))


async def history(db: Database, count: int, skip: int = 0) -> list[Change]:
    """Newest first."""
    return await _select(db, "ORDER BY id DESC LIMIT ? OFFSET ?", count, skip)


async def find_change(db: Database, number: int) -> Change | None:
    return next(iter(await _select(db, "WHERE id = ?", number)), None)


async def known_change(db: Database, number: int) -> Change:
    if change := await find_change(db, number):
        return change
    raise Refused("change-gone", str(number))


async def made_by(db: Database, curator: int | None, origin: str) -> Change | None:
    """The standing change that this curator's tap has made already, for when it is replayed."""
    condition = "WHERE origin = ? AND curator IS ? AND NOT undone"
    return next(iter(await _select(db, condition, origin, curator)), None)


async def latest(db: Database) -> Change | None:
    """The newest change that has anything to undo."""
    return next(iter(await _select(db, "WHERE undoable ORDER BY id DESC LIMIT 1")), None)


async def touched(db: Database, number: int) -> Touched:
    """Nothing, once the change is undone."""
    cells = await db.rows(f"SELECT digest, record FROM ({log.CELLS})", number)
    photos = list(dict.fromkeys(digest for digest, _ in cells if digest))
    holders = await db.rows(
        "SELECT record FROM holdings JOIN records r ON r.id = record"
        f" WHERE status != 'draft' AND digest {AMONG}",
        json.dumps(photos),
    )
    return Touched(photos, sorted({row["record"] for row in (*cells, *holders)} - {None}))


async def undo(db: Database, number: int) -> Undone:
    """Put back what a change did. Undoing it again does nothing. Raises Refused.

    What a record's contributor has edited or erased since is left as it is.
    """
    async with db.transaction():
        if (change := await known_change(db, number)).undone:
            return Undone([], 0)
        if later := await _built_on_by(db, number):
            raise Refused("overtaken", str(later))
        await db.execute("UPDATE catalogue SET changing = 1")
        await db.execute(
            "UPDATE records SET version = version + 1"
            " WHERE id IN (SELECT record FROM change_cells WHERE change = ?)",
            number,
        )
        await _note_cause(db, number)
        # Whoever undoes an import to be rid of its photos has not thereby said that they may show.
        brought = await db.row(f"{_ADDED} LIMIT 1", number, "holdings")
        turned = await refusals.undo(db, number, lifting=not brought)
        hidden = await db.value(
            f"SELECT count(DISTINCT digest) FROM ({log.CELLS}) JOIN refusals ON id = key"
            " WHERE tbl = 'refusals' AND adds AND stands",
            number,
        )
        if not turned + await log.restore_cells(db, number) + await _delete_added(db, number):
            raise Refused("in-use" if change.kind == "add" else "superseded")
        if await _deletes_motif_in_use(db, number):
            raise Refused("in-use")
        kept = await db.rows(
            f"SELECT name FROM motifs WHERE id IN ({_ADDED}) AND NOT coalesce(deleted, 0)"
            " AND id NOT IN (SELECT value FROM json_each(?3)) ORDER BY name",
            *(number, "motifs", json.dumps([each.id for each in starter.motifs()])),
        )
        await db.execute("DELETE FROM change_cells WHERE change = ?", number)
        await db.execute("UPDATE changes SET undone = 1 WHERE id = ?", number)
        await db.execute("UPDATE catalogue SET changing = 0")
    return Undone([name for (name,) in kept], hidden)


async def expire_removed(db: Database) -> None:
    """Let go of imported photos that were removed long ago. Their files go at the next purge."""
    await db.execute(
        "DELETE FROM holdings WHERE record IS NULL AND id IN (SELECT holding FROM parts"
        " WHERE removed) AND NOT EXISTS (SELECT 1 FROM parts p WHERE holding = holdings.id"
        " AND mask IS NULL AND (NOT removed OR EXISTS (SELECT 1 FROM change_cells"
        "  JOIN changes c ON c.id = change WHERE tbl = 'parts' AND key = +p.id AND made > ?)))",
        int(time.time()) - KEEP_REMOVED_DAYS * 24 * 3600,
    )


async def _note_cause(db: Database, number: int) -> None:
    """So that the notices to contributors can say why."""
    await db.execute(
        "UPDATE records SET changed_by = ?1 WHERE id IN (SELECT record FROM change_cells"
        " WHERE change = ?1 AND tbl = 'records'"
        " AND field IN ('status', 'motif', 'other_motifs', 'reason'))",
        number,
    )


async def _built_on_by(db: Database, number: int) -> int | None:
    """The newest later change to the same record or row, or that deleted a motif this one needs.

    That a motif's row was added ties nothing: a starter motif gets one with its first photo.
    """
    later: int | None = await db.value(
        "WITH mine AS (SELECT * FROM change_cells WHERE change = ?1)"
        " SELECT max(change) FROM ("
        "  SELECT change FROM change_cells"
        "  WHERE change > ?1 AND record IN (SELECT record FROM mine)"
        " UNION ALL SELECT c.change FROM mine CROSS JOIN change_cells c USING (tbl, key)"
        "  WHERE c.change > ?1 AND (tbl != 'motifs' OR '' NOT IN (mine.field, c.field))"
        " UNION ALL SELECT change FROM change_cells"
        "  WHERE change > ?1 AND tbl = 'motifs' AND field = 'deleted' AND key IN ("
        "   SELECT before FROM mine WHERE field IN ('motif', 'merged_into')"
        "   UNION SELECT value FROM mine, json_each(before) WHERE field = 'other_motifs'))",
        number,
    )
    return later


async def _deletes_motif_in_use(db: Database, number: int) -> bool:
    """The change brought a deleted motif back, and photos or records have joined it since."""
    return bool(
        await db.row(
            "SELECT 1 FROM change_cells WHERE change = ?1 AND field = 'deleted' AND before"
            f" AND key IN (SELECT motif FROM catalogue_photos UNION {_APPROVED_AS})",
            number,
        )
    )


async def _delete_added(db: Database, number: int) -> int:
    deleted = 0
    for logged in reversed(log.LOGGED):
        if logged.table == "motifs":
            deleted += await _withdraw_motifs(db, number)
        else:
            sql = f"DELETE FROM {logged.table} WHERE {logged.key} IN ({_ADDED}) RETURNING 1"
            deleted += len(await db.rows(sql, number, logged.table))
    await db.execute(DROP_STRANGERS)
    return deleted


async def _withdraw_motifs(db: Database, number: int) -> int:
    """Drop the rows that a change added, but for those that other work has filled or needs.

    A starter motif outlives its row. A waiting record has its own name for a motif.
    """
    described = ", ".join(name for name in (*FIELDS, "deleted") if name != "name")
    dropped = await db.rows(
        f"DELETE FROM motifs WHERE id IN ({_ADDED}) AND coalesce({described}) IS NULL"
        " AND id NOT IN (SELECT motif FROM parts WHERE motif NOT NULL"
        "  AND words = '' AND named_by IS NOT 'engine'"
        "  UNION SELECT key FROM change_cells WHERE tbl = 'motifs' AND change != ?1)"
        " AND (id IN (SELECT value FROM json_each(?3)) OR id NOT IN (SELECT motif FROM ("
        f"  {_APPROVED_AS}"
        "  UNION SELECT motif FROM local_knowledge UNION SELECT merged_into FROM motifs"
        "  UNION SELECT before FROM change_cells WHERE field = 'motif' AND change != ?1"
        " ) WHERE motif NOT NULL)) RETURNING 1",
        *(number, "motifs", json.dumps([each.id for each in starter.motifs()])),
    )
    return len(dropped)


async def _select(db: Database, rest: str, *values: object) -> list[Change]:
    return [_change(row) for row in await db.rows(f"{_SELECT} {rest}", *values)]


def _change(row: sqlite3.Row) -> Change:
    same = ("id", "curator", "curator_name", "kind", "title", "detail", "record", "motif")
    return Change(
        **{name: row[name] for name in same},
        made=datetime.fromtimestamp(row["made"], UTC),
        undone=bool(row["undone"]),
        undoable=bool(row["undoable"]),
    )
