"""A long change, made on a private copy of the database and then moved over in one short step.

SQLite has one writer at a time, and even a search writes. So the slow part, which is deciding row
by row, holds no lock: it is the preview. Only the rows that it added or updated are moved, in bulk.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import (
    AbstractAsyncContextManager,
    asynccontextmanager,
    closing,
    nullcontext,
    suppress,
)
from pathlib import Path
from tempfile import TemporaryDirectory

from data.database import Database, mark, open_database
from data.files import check_room, size_of
from data.photos.refusals import keep_ledger

CACHE_KB = 64_000  # While the rows are moved, so that no index page is written twice.

# What a rehearsed change may write, with each table's key. A row comes after those that it names.
_KEYS = {
    "impressions": "name",
    "motifs": "id",
    "contributors": "id",
    "photos": "digest",
    "searches": "id",
    "changes": "id",
    "local_knowledge": "id",
    "records": "id",
    "holdings": "id",
    "parts": "id",
    "record_voices": "id",
    "refusals": "id",
}
# Others may take the next numbers meanwhile. The new rows of these tables then move up.
_NUMBERED = (
    *("changes", "local_knowledge", "records", "holdings"),
    *("parts", "record_voices", "refusals"),
)
_NAMES = {"record": "records", "holding": "holdings", "change": "changes", "changed_by": "changes"}
# What a change has heeded without writing to it: every "no", deleted motifs and other imports.
_HEEDED = (
    "SELECT (SELECT count(*) + total(turns) FROM refusals WHERE via = ''),"
    " (SELECT group_concat(id) FROM motifs WHERE deleted),"
    " (SELECT count(*) + total(undone) FROM changes WHERE kind = 'import')"
)
# All but those that triggers fill in the home too, and the log's, the rehearsal's and SQLite's own.
_TABLES = (
    "SELECT name FROM sqlite_master WHERE type = 'table'"
    " AND name NOT IN ('catalogue', 'changes', 'change_cells', 'part_checks')"
    " AND name NOT GLOB 'new_*' AND name NOT GLOB 'old_*' AND name NOT GLOB 'sqlite_*'"
)

Step = Callable[[Database], Awaitable[None]]


class Overtaken(Exception):
    """The home has since changed something that the rehearsal relied on. Nothing was moved."""


class Rehearsal(Database):
    """The copy. Nobody shares it and no crash matters, so it needs no thread and no transaction."""

    def __init__(self, copy: sqlite3.Connection, home: Database) -> None:
        self._copy = copy
        self._home = home
        self._heeded = tuple(copy.execute(_HEEDED).fetchone())
        self._tops: dict[str, int] = {}

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self._copy.execute(sql, values).fetchall()

    async def each_row(self, sql: str, take: Callable[[sqlite3.Row], None]) -> None:
        for row in self._copy.execute(sql):
            take(row)

    async def execute_many(self, sql: str, rows: Iterable[Iterable[object]]) -> None:
        self._copy.executemany(sql, map(tuple, rows))

    def transaction(self) -> AbstractAsyncContextManager[None]:  # type: ignore[override]
        return nullcontext()

    def before_commit(self, step: Step) -> None:
        """The ledger is written when the refusals are moved."""

    async def begin(self, first: Step) -> None:
        """What is written after this can be moved. `first`, which may delete, is run in both."""
        self._first = first
        await first(self)
        self._tops = await _tops(self)
        for table, key in _KEYS.items():
            self._copy.executescript(
                f"CREATE TABLE new_{table} (key PRIMARY KEY) WITHOUT ROWID;"
                f" CREATE TABLE old_{table} AS SELECT * FROM {table} LIMIT 0;"
                f" CREATE INDEX old_{table}_by_key ON old_{table} ({key});"
                f" CREATE TRIGGER new_{table} AFTER INSERT ON {table} BEGIN"
                f"  INSERT INTO new_{table} VALUES (new.{key}); END;"
                f" CREATE TRIGGER old_{table} BEFORE UPDATE ON {table}"
                f" WHEN NOT EXISTS (SELECT 1 FROM new_{table} WHERE key = +old.{key})"
                f" AND NOT EXISTS (SELECT 1 FROM old_{table} WHERE {key} = +old.{key}) BEGIN"
                f"  INSERT INTO old_{table} SELECT * FROM {table} WHERE {key} = old.{key}; END;"
            )
        for (table,) in await self.rows(_TABLES):
            for event in ("DELETE",) if table in _KEYS else ("DELETE", "INSERT", "UPDATE"):
                self._copy.execute(
                    f"CREATE TRIGGER no_{event}_{table} BEFORE {event} ON {table} BEGIN"
                    f" SELECT RAISE(ABORT, 'a rehearsal cannot move this {event} of {table}'); END"
                )
        self._copy.execute("BEGIN")

    async def perform(self, change: int | None) -> int | None:
        """Move it all, or nothing. Return the number that the change has in the home."""
        home = self._home
        self._copy.commit()
        try:
            async with home.transaction():
                if tuple((await home.rows(_HEEDED))[0]) != self._heeded:
                    raise Overtaken
                await self._first(home)
                moved = {t: top - self._tops[t] for t, top in (await _tops(home)).items()}
                await home.execute("UPDATE catalogue SET changing = 1")
                for table, key in _KEYS.items():
                    await self._update(table, key, moved)
                    # Motifs and impressions are listed in the order in which they were added.
                    order = " ORDER BY rowid" if table in ("motifs", "impressions") else ""
                    added = f"{key} IN (SELECT key FROM copy.new_{table}){order}"
                    await self._insert(table, added, moved)
                await self._insert("change_cells", f"change = {change or 0}", moved)
                await home.execute("UPDATE catalogue SET changing = 0")
                home.before_commit(keep_ledger)
        except sqlite3.IntegrityError as error:
            raise Overtaken from error
        return change and change + moved["changes"]

    async def _insert(self, table: str, which: str, moved: dict[str, int]) -> None:
        names = await self._columns(table)
        values = (self._renumbered(table, name, moved) for name in names)
        await self._home.execute(
            f"INSERT INTO main.{table} ({', '.join(names)})"
            f" SELECT {', '.join(values)} FROM copy.{table} now WHERE {which}"
        )

    async def _update(self, table: str, key: str, moved: dict[str, int]) -> None:
        if not await self.row(f"SELECT 1 FROM old_{table} LIMIT 1"):
            return
        names = await self._columns(table)
        same = " AND ".join(f"was.{name} IS it.{name}" for name in names)
        if await self._home.row(
            f"SELECT 1 FROM copy.old_{table} was WHERE NOT EXISTS"
            f" (SELECT 1 FROM main.{table} it WHERE it.{key} = was.{key} AND {same}) LIMIT 1"
        ):
            raise Overtaken
        names.remove(key)
        values = (self._renumbered(table, name, moved) for name in names)
        await self._home.execute(
            f"UPDATE main.{table} AS it SET ({', '.join(names)}) = (SELECT {', '.join(values)}"
            f" FROM copy.{table} now WHERE now.{key} = it.{key})"
            f" WHERE {key} IN (SELECT {key} FROM copy.old_{table})"
        )

    async def _columns(self, table: str) -> list[str]:
        return [name for (name,) in await self.rows("SELECT name FROM pragma_table_info(?)", table)]

    def _renumbered(self, table: str, column: str, moved: dict[str, int]) -> str:
        def number(of: str) -> str:
            return f"now.{column} + (now.{column} > {self._tops[of]}) * {moved[of]}"

        if (table, column) == ("change_cells", "key"):
            cases = " ".join(f"WHEN '{each}' THEN {number(each)}" for each in _NUMBERED)
            return f"CASE tbl {cases} ELSE key END"
        of = table if column == "id" else _NAMES.get(column, "")
        return number(of) if of in _NUMBERED else f"now.{column}"


@asynccontextmanager
async def rehearsal(db: Database, scratch: Path) -> AsyncIterator[Rehearsal]:
    """The copy takes as much room under `scratch` as the database does, and then grows."""
    check_room(scratch, 2 * size_of([db.path]), "The import")
    with TemporaryDirectory(dir=scratch) as folder:
        path = Path(folder, "rehearsal.db")
        with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as copy:
            await asyncio.to_thread(_fill, copy, db.path)
            async with open_database(db.path) as home:
                await home.execute(f"PRAGMA cache_size = -{CACHE_KB}")
                # The copy has checked every row, and checking is a quarter of the cost of a record.
                await home.execute("PRAGMA ignore_check_constraints = ON")
                await home.execute("ATTACH ? AS copy", str(path))
                with suppress(PermissionError):  # Where the system can: then a kill leaves no copy.
                    path.unlink()  # noqa: ASYNC240
                yield Rehearsal(copy, home)


def _fill(copy: sqlite3.Connection, original: Path) -> None:
    copy.execute("PRAGMA synchronous = OFF")
    with closing(sqlite3.connect(original)) as source:
        source.backup(copy)
    copy.executescript("PRAGMA journal_mode = OFF; PRAGMA foreign_keys = ON;")
    copy.row_factory = sqlite3.Row
    copy.create_function("mark", 1, mark, deterministic=True)


async def _tops(db: Database) -> dict[str, int]:
    """The highest number that each table has ever given."""
    sql = (
        "SELECT max(coalesce((SELECT max(id) FROM main.{0}), 0),"
        " coalesce((SELECT seq FROM main.sqlite_sequence WHERE name = '{0}'), 0))"
    )
    return {table: await db.value(sql.format(table)) for table in _NUMBERED}
