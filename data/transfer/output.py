"""Writing files that hold personal data: for their owner only, whole, and over nothing."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from core.errors import TransferError
from data.files import PARTIAL, flush_folder

ATTEMPTS = 3  # A person may delete a picture while it is being copied; the copy then starts over.


def destination(given: Path | None, kind: str) -> Path:
    """`given` itself, or a dated name in that folder or in the current one."""
    path = (given or Path()).expanduser()
    if path.is_dir():
        path /= f"songket-{kind}-{datetime.now():%Y%m%d-%H%M%S}.zip"
    _check_free(path)
    return path


@contextmanager
def private_zip(path: Path) -> Iterator[ZipFile]:
    """The file has no name until it is whole, so even a kill leaves nothing behind.

    Only Linux, on most file systems, can do that. Elsewhere it is written as NAME.partial.
    """
    partial = path.with_name(path.name + PARTIAL)
    with ExitStack() as stack:
        try:
            descriptor, named = os.open(path.parent, os.O_TMPFILE | os.O_RDWR, 0o600), False
        except (AttributeError, OSError):
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600, exist_ok=False)
            stack.callback(partial.unlink, missing_ok=True)
            named = True
        with open(partial if named else descriptor, "wb") as file:  # noqa: PTH123
            with ZipFile(file, "w") as archive:
                yield archive
            file.flush()
            os.fsync(file.fileno())
            _check_free(path)
            if not named:  # With a descriptor given, Python calls linkat, which follows this link.
                os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)
        if named:
            partial.rename(path)
    flush_folder(path.parent)


def member(name: str) -> ZipInfo:
    info = ZipInfo(name, datetime.now().timetuple()[:6])
    info.external_attr = 0o600 << 16
    info.compress_type = ZIP_STORED if name.endswith(".jpg") else ZIP_DEFLATED
    return info


def _check_free(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise TransferError(f"{path} already exists, and is left as it is. Give another name.")
    if not path.parent.is_dir():
        raise TransferError(f"There is no folder {path.parent} to write {path.name} in.")
