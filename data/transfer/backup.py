"""A backup is one ZIP of the whole home: a snapshot of the database and the pictures it names."""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from core.errors import TransferError
from core.photo import MAX_BYTES
from core.progress import Progress, silent
from data.catalogue.snapshot import NAMED_PICTURES
from data.database import BUSY_SECONDS, MIGRATIONS
from data.files import replacing
from data.home import DATABASE, digest_of
from data.transfer.archive import MB, member_chunks, open_archive, read_member
from data.transfer.manifest import picture_name
from data.transfer.output import ATTEMPTS, member, private_zip

MAX_DATABASE_BYTES = 1024 * MB  # beyond what the archive's own size accounts for


@dataclass(frozen=True)
class Copied:
    pictures: int
    lost: list[str]  # pictures that the database names, but whose files are missing or damaged


class _DeletedMeanwhileError(Exception):
    pass


def back_up(home: Path, target: Path, progress: Progress = silent) -> Copied:
    """The home is only read, and not migrated, so this is safe beside a running bot."""
    # The snapshot lies beside the backup: a system's temporary folder may be held in memory.
    with (
        closing(sqlite3.connect(home / DATABASE, timeout=BUSY_SECONDS)) as live,
        TemporaryDirectory(dir=target.parent, prefix=".") as scratch,
    ):
        for attempt in range(ATTEMPTS):
            snapshot = Path(scratch, f"{attempt}.db")
            digests = _snapshot(live, snapshot, home / DATABASE)
            try:
                with private_zip(target) as archive:
                    lost = _copy_pictures(home, digests, archive, progress)
                    if lost and not _named_pictures(live).issuperset(lost):
                        raise _DeletedMeanwhileError
                    snapshot.chmod(0o600)
                    archive.write(snapshot, DATABASE, ZIP_DEFLATED)
            except _DeletedMeanwhileError:
                continue
            return Copied(len(digests) - len(lost), [picture_name(digest) for digest in lost])
    raise TransferError("Pictures keep being deleted during the backup. Try again.")


def restore(backup: Path, home: Path, progress: Progress = silent) -> Copied:
    """Unpack into a home that has no database. The database comes last, so a rerun finishes."""
    if any(home.glob(f"{DATABASE}*")):
        raise TransferError(
            f"{home} is already a home, and is left as it is. Move it away, "
            "or set SONGKET_HOME to a new folder."
        )
    with open_archive(backup, MAX_DATABASE_BYTES) as archive, ExitStack() as undo:
        names = set(archive.namelist())
        if DATABASE not in names:
            raise TransferError(f"{backup} is no backup. An export is read by `songket import`.")
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if sum(info.file_size for info in archive.infolist()) > shutil.disk_usage(home).free:
            raise TransferError(f"There is not enough free space in {home} to unpack {backup}.")
        with replacing(home / DATABASE) as database:
            database.touch(mode=0o600)
            with database.open("wb") as file:
                file.writelines(member_chunks(archive, DATABASE))
            digests = _checked(database, backup)
            sound = set()
            present = sorted(digest for digest in digests if picture_name(digest) in names)
            for done, digest in enumerate(present, 1):
                name = picture_name(digest)
                content = read_member(archive, name, MAX_BYTES)
                if not (home / name).exists():
                    undo.callback((home / name).unlink, missing_ok=True)
                with replacing(home / name, durable=False) as scratch:
                    scratch.write_bytes(content)
                if digest_of(content) == digest:
                    sound.add(digest)
                progress("Restoring pictures", done, len(present))
            if hasattr(os, "sync"):  # One flush for all pictures, before the database names them.
                os.sync()
        undo.pop_all()
    return Copied(len(sound), sorted(map(picture_name, digests - sound)))


def _snapshot(live: sqlite3.Connection, path: Path, source: Path) -> set[str]:
    try:
        with closing(sqlite3.connect(path)) as copy:
            live.backup(copy)  # In one step, so it is one moment's state.
            copy.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        raise TransferError(f"{source} cannot be copied: {error}.") from error
    return _checked(path, source)


def _checked(database: Path, source: Path) -> set[str]:
    """The pictures that a sound database of a known release names."""
    try:
        with closing(sqlite3.connect(database)) as connection:
            if connection.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
                raise TransferError(f"{source} was written by a newer release. Upgrade songket.")
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            return _named_pictures(connection)
    except sqlite3.DatabaseError as error:
        raise TransferError(f"The database in {source} is damaged: {error}.") from error


def _named_pictures(connection: sqlite3.Connection) -> set[str]:
    return {digest for (digest,) in connection.execute(NAMED_PICTURES)}


def _copy_pictures(
    home: Path, digests: set[str], archive: ZipFile, progress: Progress
) -> list[str]:
    lost = []
    for done, digest in enumerate(sorted(digests), 1):
        try:
            content = (home / picture_name(digest)).read_bytes()
        except FileNotFoundError:
            content = b""
        if content:  # What is left of a damaged picture is still worth keeping.
            archive.writestr(member(picture_name(digest)), content)
        if digest_of(content) != digest:
            lost.append(digest)
        progress("Copying pictures", done, len(digests))
    return lost
