"""One SQLite connection: numbered migrations, and transactions that never interleave."""

import asyncio
import hashlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import AsyncFileLock

from core.errors import HomeError

log = logging.getLogger(__name__)

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
BUSY_SECONDS = 30  # How long to wait for another process, such as an import, to commit.
CHECKPOINT_SECONDS = 0.2
ROWS_AT_ONCE = 2000
OLDEST_SQLITE = (3, 37)  # It brought STRICT tables.
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")
AMONG = "IN (SELECT value FROM json_each(?))"  # a JSON list, of any length


class Unwritable(sqlite3.OperationalError):
    """A file that is written with each commit cannot be. It counts as the database's own fault."""

    sqlite_errorname = "SQLITE_IOERR"


class Database:
    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self.path = path
        self._last_steps: set[Callable[[Database], Awaitable[None]]] = set()
        self._connection = connection
        self._lock = asyncio.Lock()
        self._holder: asyncio.Task[Any] | None = None

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """Run a statement. Outside `transaction` it commits by itself."""
        async with self._turn():
            return list(await self._connection.execute_fetchall(sql, values))

    async def each_row(self, sql: str, take: Callable[[sqlite3.Row], None]) -> None:
        """For more rows than should be in memory at once."""
        async with self._turn(), self._connection.execute(sql) as cursor:
            while rows := await cursor.fetchmany(ROWS_AT_ONCE):
                for row in rows:
                    take(row)

    async def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(await self.rows(sql, *values)), None)

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = await self.row(sql, *values)
        return None if row is None else row[0]

    async def execute(self, sql: str, *values: object) -> None:
        await self.rows(sql, *values)

    async def execute_many(self, sql: str, rows: Iterable[Iterable[object]]) -> None:
        async with self._turn():
            await self._connection.executemany(sql, rows)

    async def insert(self, table: str, columns: Mapping[str, object]) -> int:
        """Return the new row's id."""
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        return int(await self.value(f"{sql} RETURNING id", *columns.values()))

    def before_commit(self, step: Callable[["Database"], Awaitable[None]]) -> None:
        """Inside a transaction: run `step` once, as its last act."""
        self._last_steps.add(step)

    async def rewrite(self) -> bool:
        """A deleted row is overwritten, but the copies that moving it between pages left are not.

        It needs as much free disk as the database takes. Without that, it returns False.
        """
        try:
            await self.execute("VACUUM")
        except sqlite3.OperationalError as error:
            if not is_unwritable(error):
                raise
            log.warning("%s could not be rewritten after an erasure: %s", self.path, error)
            return False
        return True

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which still holds deleted rows. Call it outside a transaction.

        While another process reads the log, as a backup does, it gives up quickly.
        """
        async with self._turn():
            try:
                await self.execute(f"PRAGMA busy_timeout = {CHECKPOINT_SECONDS * 1000:.0f}")
                await self.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        """All or nothing. A nested transaction joins the outer one.

        Every other task waits for it, so do no slow work inside, and start no task there.
        """
        if self._holder is asyncio.current_task():
            yield
            return
        async with self._turn():
            try:
                await self._connection.execute_fetchall("BEGIN IMMEDIATE")
                yield
                for step in list(self._last_steps):
                    await step(self)
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise
            finally:
                self._last_steps.clear()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        if self._holder is asyncio.current_task():
            yield
            return
        async with self._lock:
            self._holder = asyncio.current_task()
            try:
                yield
            finally:
                self._holder = None


def mark(name: object) -> str:
    """A hash that stands for a name which must not be kept. SQL can call it too."""
    return hashlib.sha256(str(name).encode()).hexdigest()[:24]


def is_unwritable(error: BaseException) -> bool:
    """Whether the disk or another process is at fault, and not the statement."""
    return getattr(error, "sqlite_errorname", "").startswith(_UNWRITABLE)


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise HomeError(
            f"Songket needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, and this Python "
            f"has {sqlite3.sqlite_version}. Use a newer system or Python, or the Docker image."
        )


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    check_sqlite()
    async with aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None) as connection:
        connection.row_factory = sqlite3.Row
        database = Database(connection, path)
        await connection.create_function("mark", 1, mark, deterministic=True)
        try:
            # It overwrites what a person removes, and the tables that a migration drops.
            await database.execute("PRAGMA secure_delete = ON")
            if await _version(database, path) < len(MIGRATIONS):
                await _migrate(database, connection, path)
        except sqlite3.DatabaseError as error:
            raise HomeError(f"{path} cannot be opened: {error}") from error
        # FULL keeps a commit through a power cut.
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        )
        yield database


async def _version(database: Database, path: Path) -> int:
    version: int = await database.value("PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise HomeError(
            f"{path} was written by a newer release (schema {version}; this one knows up to "
            f"{len(MIGRATIONS)}). Nothing was changed. Upgrade songket to open it."
        )
    return version


async def _migrate(database: Database, connection: aiosqlite.Connection, path: Path) -> None:
    async with AsyncFileLock(path.with_suffix(".migrating")):
        done = await _version(database, path)
        for number, migration in enumerate(MIGRATIONS[done:], done + 1):
            script = migration.read_text(encoding="utf-8")
            await connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
            )
