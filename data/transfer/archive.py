"""ZIP files. One from anywhere, an XLSX workbook too, is checked before a byte is unpacked.

Ours hold personal data, so they are written for their owner only, whole, and over nothing.
"""

import os
import stat
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from core.errors import TransferError
from data.files import PARTIAL, flush_folder
from data.transfer.phrases import Phrase, fault

MAX_MEMBERS = 200_000
MAX_RATIO = 10  # Pictures do not compress, so only text may unpack to more than this.
MB = 2**20
ATTEMPTS = 3  # A person may delete a picture while it is being packed; the packing starts over.


def open_archive(path: Path, text_bytes: int) -> ZipFile:
    """Refuse one that unpacks to more than `text_bytes` besides its pictures, or leaves its folder.

    The declared sizes bind: `zipfile` stops reading a member at its declared size.
    """
    with _explained(path):
        try:  # macOS writes names in UTF-8 without saying so. Windows uses a code page.
            archive = ZipFile(path, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = ZipFile(path)
    members = archive.infolist()
    limit = text_bytes + MAX_RATIO * path.stat().st_size
    size = sum(member.file_size for member in members)
    wrong = next(filter(None, map(_wrong, members)), None)
    if len(members) > MAX_MEMBERS:
        wrong = Phrase("it holds {:,} files; the limit is {:,}", len(members), MAX_MEMBERS)
    if size > limit:
        wrong = Phrase(
            "it unpacks to {:,} MB; the limit for this file is {:,} MB", size // MB, limit // MB
        )
    if wrong:
        archive.close()
        raise fault("{} is refused: {}.", path, wrong)
    return archive


def read_member(archive: ZipFile, name: str, limit: int) -> bytes:
    if archive.getinfo(name).file_size > limit:
        raise fault("{} in {} is larger than {} MB.", name, archive.filename, limit // MB)
    return b"".join(member_chunks(archive, name))


def member_chunks(archive: ZipFile, name: str) -> Iterator[bytes]:
    with _explained(archive.filename), archive.open(name) as member:
        # A bounded read also bounds what is inflated at once, whatever the header claims.
        while chunk := member.read(MB):
            yield chunk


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
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                yield archive
            file.flush()
            os.fsync(file.fileno())
            _check_free(path)
            if not named:  # With a descriptor given, Python calls linkat, which follows this link.
                os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)
        if named:
            partial.rename(path)
    flush_folder(path.parent)


def pack(archive: ZipFile, name: str, content: bytes) -> None:
    archive.writestr(name, content, ZIP_STORED if name.endswith(".jpg") else ZIP_DEFLATED)


def _check_free(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise TransferError(f"{path} already exists, and is left as it is. Give another name.")
    if not path.parent.is_dir():
        raise TransferError(f"There is no folder {path.parent} to write {path.name} in.")


def _wrong(member: ZipInfo) -> str | None:
    name = PureWindowsPath(member.filename)  # It knows both slashes, and drive letters.
    if name.anchor or ".." in name.parts or stat.S_ISLNK(member.external_attr >> 16):
        return Phrase("{} points outside its folder", repr(member.filename))
    if member.flag_bits & 1:
        return Phrase("it is protected by a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return Phrase(  # Windows uses Deflate64 above 2 GB.
            "{} is packed by another method than Deflate. Unpack the ZIP and import its folder",
            repr(member.filename),
        )
    return None


@contextmanager
def _explained(path: object) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise fault("{} is damaged or cut short ({}).", path, error) from error
