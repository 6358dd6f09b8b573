"""Files on disk: reading a photo within its limit, and writing all of a file or none of it."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.errors import PhotoError
from core.photo import MAX_BYTES

PARTIAL = ".partial"


def read_photo(path: Path) -> bytes:
    """Reads one byte past the limit at most, which decoding then refuses."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PhotoError("damaged", f"the file cannot be read: {error.strerror}") from error


def size_of(paths: Iterable[Path]) -> int:
    """Their bytes in all. A missing file counts for none."""
    total = 0
    for path in paths:
        with suppress(FileNotFoundError):
            total += path.stat().st_size
    return total


def check_room(folder: Path, needed: int, what: str) -> None:
    """Before a large write, since a full disk would stop a bot that shares it."""
    if needed > shutil.disk_usage(folder).free:
        raise OSError(errno.ENOSPC, f"{what} needs {needed // 10**6 + 1:,} MB of free disk")


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` on success. Caches need not be `durable`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{secrets.token_hex(8)}{PARTIAL}")
    try:
        yield scratch
        if durable:
            _flush(scratch, os.O_RDWR)
        scratch.replace(path)
        if durable:
            flush_folder(path.parent)
    finally:
        scratch.unlink(missing_ok=True)


def flush_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder.
        _flush(folder, os.O_RDONLY)


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
