"""A backup is one ZIP of the whole home: a snapshot of the database and the pictures it names.

It is restored in place. All of that happens inside the home, the one folder that is ours.
"""

import json
import os
import re
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from core.errors import HomeError, TransferError
from core.photo import MAX_BYTES
from core.progress import Progress, silent
from data import home as homes
from data.database import AMONG, BUSY_SECONDS, MIGRATIONS, Database, check_sqlite, is_unwritable
from data.files import check_room, size_of
from data.home import DATABASE, PICTURES, digest_of, open_home
from data.photos.holdings import HELD
from data.photos.refusals import LEDGER, read_ledger
from data.records import removal
from data.transfer import archive, manifest
from data.transfer.manifest import picture_name

MAX_DATABASE_BYTES = 1024 * archive.MB  # beyond what the archive's own size accounts for
FRESH = timedelta(days=1)  # Backups are daily, so a younger one knows all that any backup does.

_UNKNOWN_REFUSALS = (
    "Nothing was restored. This backup is of {made:%Y-%m-%d}, and would show whatever was erased, "
    "hidden or withdrawn since. Copy the old home's ledger of refusals to {ledger} and restore "
    "again. If that is lost, give --without-refusals, and restore your newest backup first."
)
_DATED = re.compile(r"songket-backup-\d{8}-\d{6}\.zip(\.partial)?")
# A backup is read in the schema that it has. These first gave a home an id, and holdings.
_NAMED_SINCE, _HOLDINGS_SINCE = 11, 13
_HELD_BEFORE = (
    "SELECT digest FROM pictures UNION SELECT digest FROM record_photos WHERE digest NOT NULL"
)


@dataclass(frozen=True)
class Copied:
    pictures: int
    lost: list[str]  # pictures that the database names, but whose files are missing or damaged


@dataclass(frozen=True)
class Restored(Copied):
    aside: Path | None  # where the home that it replaced is kept
    refusals_kept: bool  # False: nothing here knows what was refused after the backup
    roles_kept: bool  # The same, of blocks and of curators who were removed.


def back_up(home: Path, target: Path, progress: Progress = silent) -> Copied:
    """The home is only read, and not migrated, so this is safe beside a running bot."""
    check_sqlite()
    source = home / DATABASE

    def read(name: str) -> bytes:
        return (home / name).read_bytes()

    with ExitStack() as stack:
        live = stack.enter_context(closing(sqlite3.connect(source, timeout=BUSY_SECONDS)))
        first = _pictures(live, source)
        zipped = stack.enter_context(archive.private_zip(target))
        check_room(target.parent, size_of(home / name for name in (DATABASE, *first)), "The backup")
        # The pictures go first, so that one which is deleted meanwhile is not in the snapshot.
        copy = partial(_copy, read, partial(archive.pack, zipped))
        sound = copy(first, progress)
        with _snapshot(live, source, target.parent) as (database, names):
            sound |= copy(names - first, silent)
            with zipped.open(DATABASE, "w", force_zip64=True) as member:
                shutil.copyfileobj(database, member)
    return Copied(len(names & sound), sorted(names - sound))


def delete_old(folder: Path, days: int) -> list[Path]:
    """Delete the dated backups in a folder that are older than this. Any other file stays."""
    limit = time.time() - days * 24 * 3600
    old = [p for p in folder.iterdir() if _DATED.fullmatch(p.name) and p.stat().st_mtime < limit]
    for path in old:
        path.unlink()
    return old


async def restore(
    backup: Path, home: Path, progress: Progress = silent, *, without_refusals: bool = False
) -> Restored:
    """All or nothing: the old home is moved aside only once the new one is whole.

    An old backup needs `without_refusals` where nothing knows what was refused after it.
    """
    # The letters keep two restores in one second apart.
    name = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
    with archive.open_archive(backup, MAX_DATABASE_BYTES) as zipped:
        if DATABASE not in zipped.namelist():
            raise TransferError(f"{backup} is no backup. An export is read by `songket import`.")
        made = datetime(*max(member.date_time for member in zipped.infolist()))
        with homes.alone_in(home) as home:
            old, new = home / DATABASE, home / homes.UNPACKING
            check_room(home, sum(info.file_size for info in zipped.infolist()), "The restore")
            if os.path.ismount(home / PICTURES):  # noqa: ASYNC240
                raise TransferError(f"{home / PICTURES} is a mount, and cannot be moved aside.")
            _check_unused(old)
            try:
                copied, schema = _unpack(zipped, new, backup, progress)
                async with open_home(new) as restored:
                    await restored.db.execute("DELETE FROM invitations")  # One may be used by now.
                    same = False
                    with suppress(HomeError, sqlite3.DatabaseError):  # That is why people restore.
                        same = old.exists() and await _follow(restored.db, home, schema)
                    kept = await _keep_refusals(restored.db, home / LEDGER)
                    await removal.purge(restored)
                # Earlier releases kept no ledger, so their operators have none to bring.
                stale = schema >= _HOLDINGS_SINCE and datetime.now() - made > FRESH
                if stale and copied.pictures and not (kept or without_refusals):
                    raise TransferError(_UNKNOWN_REFUSALS.format(made=made, ledger=home / LEDGER))
                _check_unused(old)
                if hasattr(os, "sync"):  # One flush for all the pictures.
                    os.sync()
                new.rename(home / f"{homes.UNPACKED}{name}")
            finally:
                homes.settle_restore(home)
            async with open_home(home) as restored:
                await removal.wipe(restored)
    aside = home / f"{homes.SET_ASIDE}{name}"
    return Restored(copied.pictures, copied.lost, aside if aside.exists() else None, kept, same)


def _copy(
    read: Callable[[str], bytes],
    write: Callable[[str, bytes], None],
    names: set[str],
    progress: Progress,
) -> set[str]:
    """Return the pictures that are sound. What is left of a damaged one is worth keeping too."""
    sound = set()
    for done, name in enumerate(sorted(names), 1):
        with suppress(FileNotFoundError, KeyError):
            write(name, content := read(name))
            sound.add(picture_name(digest_of(content)))
        progress("Copying pictures", done, len(names))
    return sound & names


def _schema(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _pictures(connection: sqlite3.Connection, source: Path) -> set[str]:
    """The files that a sound database of a known release names."""
    try:
        if (schema := _schema(connection)) > len(MIGRATIONS):
            raise TransferError(f"{source} was written by a newer release. Upgrade songket.")
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        held = connection.execute(HELD if schema >= _HOLDINGS_SINCE else _HELD_BEFORE)
        return {picture_name(digest) for (digest,) in held}
    except sqlite3.DatabaseError as error:
        if is_unwritable(error):  # Even reading it writes a little, beside it.
            raise TransferError(f"{source} cannot be read: {error}. Is its disk full?") from error
        raise TransferError(f"The database in {source} is damaged: {error}.") from error


@contextmanager
def _snapshot(
    live: sqlite3.Connection, source: Path, folder: Path
) -> Iterator[tuple[IO[bytes], set[str]]]:
    """One moment's database and the pictures that it names.

    The copy lies beside the backup, since a temporary folder may be held in memory. It loses its
    name before a byte is written, so that a kill leaves nothing.
    """
    descriptor, name = tempfile.mkstemp(".partial", "songket-", folder)
    try:
        with os.fdopen(descriptor, "rb") as file:
            with closing(sqlite3.connect(name)) as copy:
                copy.executescript("PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE")
                with suppress(PermissionError):  # Windows keeps the name of an open file.
                    Path(name).unlink()
                live.execute("BEGIN")
                names = _pictures(live, source)
                live.backup(copy)
                live.rollback()
            yield file, names
    except sqlite3.DatabaseError as error:
        raise TransferError(f"{source} cannot be copied: {error}. Is {folder} full?") from error
    finally:
        Path(name).unlink(missing_ok=True)


def _unpack(zipped: ZipFile, folder: Path, source: Path, progress: Progress) -> tuple[Copied, int]:
    def write(name: str, content: bytes) -> None:
        (folder / name).touch(mode=0o600)
        (folder / name).write_bytes(content)

    folder.mkdir(mode=0o700)
    (folder / PICTURES).mkdir(mode=0o700)
    (folder / DATABASE).touch(mode=0o600)
    with (folder / DATABASE).open("wb") as file:
        file.writelines(archive.member_chunks(zipped, DATABASE))
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        names, schema = _pictures(connection, source), _schema(connection)
    sound = _copy(partial(archive.read_member, zipped, limit=MAX_BYTES), write, names, progress)
    return Copied(len(sound), sorted(names - sound)), schema


def _check_unused(database: Path) -> None:
    """An import holds no lock on the home, and would go on writing to the database set aside."""
    if database.exists():
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            try:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            except sqlite3.DatabaseError as error:  # A damaged one is why people restore.
                if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise TransferError(
                        f"Another program is using {database}. Nothing was changed."
                    ) from None


async def _follow(db: Database, folder: Path, schema: int) -> bool:
    """Take over what only the old database knows. Return whether it is the backup's own home.

    Opening it also writes its ledger, if an earlier release kept none.
    """
    async with open_home(folder) as old:
        roles = await old.db.rows("SELECT person, role FROM roles")
        [(site, name)] = await old.db.rows("SELECT id, ledger_name FROM own_site, catalogue")
        keys = {key for (key,) in await old.db.rows("SELECT key FROM records")}
        await manifest.catch_up(db, old.db)
    if schema < _NAMED_SINCE and any(
        k in keys for (k,) in await db.rows("SELECT key FROM records")
    ):
        await db.execute("UPDATE own_site SET id = ?", site)
        await db.execute("UPDATE catalogue SET ledger_name = ?", name)
    for person in (person for person, role in roles if role == "blocked"):
        await db.execute("REPLACE INTO roles VALUES (?, 'blocked', '')", person)
    if same := await db.value("SELECT id FROM own_site") == site:
        sql = f"DELETE FROM roles WHERE role = 'curator' AND person NOT {AMONG}"
        await db.execute(sql, json.dumps([person for person, _ in roles]))
    return bool(same)


async def _keep_refusals(db: Database, ledger: Path) -> bool:
    """Obey the ledger, and return whether it goes back as far as the backup."""
    name = await db.value("SELECT ledger_name FROM catalogue")
    knows = any(name in line for line in await read_ledger(db, ledger))
    await removal.obey(db)
    # Under a new name, the ledger does not claim to know this backup when it is restored again.
    sql = "UPDATE catalogue SET ledger_size = NULL, ledger_name = ?"
    await db.execute(sql, name if knows else secrets.token_hex(16))
    return knows
