"""What the given paths are: an export, a table, or a folder, each perhaps in a ZIP file."""

import errno
import shutil
import unicodedata
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Literal
from zipfile import ZipFile

from data.files import check_room
from data.transfer import manifest
from data.transfer.archive import MB, member_chunks, open_archive
from data.transfer.importing.files import entries_of, is_picture
from data.transfer.phrases import fault

MAX_TEXT_BYTES = 256 * MB

Kind = Literal["export", "table", "folder", "zip"]
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml"}


@dataclass(frozen=True)
class Source:
    kind: Kind  # zip: a folder that was unpacked from one
    paths: Sequence[Path]
    names: Sequence[str] = ()  # of the folder or the ZIP files, as they were given


def open_source(paths: Sequence[Path], stack: ExitStack, scratch: Path | None = None) -> Source:
    """What is unpacked, into `scratch` or the system's temporary folder, goes with `stack`."""
    paths = [path / manifest.SITE_FILE if _is_site(path) else path for path in paths]
    kind_of = {path: _kind(path) for path in paths}
    names = [path.resolve().name for path, kind in kind_of.items() if kind != "table"]
    kinds = set(kind_of.values())
    # Drive splits a large download into several, and Kobo gives the table apart from the photos.
    if kinds in ({"zip"}, {"zip", "table"}):
        top = Path(stack.enter_context(TemporaryDirectory(prefix="songket-", dir=scratch)))
        folder = top / (paths[0].stem.strip(".") or "zip")
        folder.mkdir()
        for path in sorted(paths, key=lambda path: kind_of[path] == "zip"):
            if kind_of[path] == "table":
                shutil.copyfile(path, folder / path.name)
                continue
            with open_archive(path, MAX_TEXT_BYTES) as archive:
                _unpack(archive, folder)
        paths, kinds = [folder], {"zip"}
    elif len(kinds) > 1 or (len(paths) > 1 and kinds != {"export"}):
        raise fault("Give one folder, one table, ZIP files of those, or one export.")
    (kind,) = kinds
    if kind in ("zip", "folder"):
        inner = paths[0]
        while len(entries := entries_of(inner)) == 1 and not entries[0].is_symlink():
            if not (inner := entries[0]).is_dir():
                break
            if (inner / manifest.PART).is_file():
                return Source("export", [inner])
    return Source(kind, paths, names)


def _is_site(path: Path) -> bool:
    return all((path / name).is_file() for name in (manifest.SITE_FILE, "index.html"))


def _kind(path: Path) -> Kind:
    if path.is_dir():
        return "export" if (path / manifest.PART).is_file() else "folder"
    if not path.is_file():
        raise fault("There is no file or folder {}.", path)
    if is_picture(path):
        raise fault(
            "{} is one picture. Put it in a subfolder named after its motif, and import the "
            "folder above that.",
            path,
        )
    with path.open("rb") as file:
        if file.read(4) not in (b"PK\3\4", b"PK\5\6"):
            return "table"
    with open_archive(path, MAX_TEXT_BYTES) as archive:
        names = set(archive.namelist())
    if "songket.db" in names:
        raise fault("{} is a backup; `songket restore` reads it.", path)
    return "table" if names & _WORKBOOK_PARTS else "export" if manifest.PART in names else "zip"


def _unpack(archive: ZipFile, folder: Path) -> None:
    """`open_archive` has refused links, paths that leave the folder, and too many bytes."""
    members = [m for m in archive.infolist() if not m.filename.endswith(("/", "\\"))]
    check_room(folder, 2 * sum(member.file_size for member in members), str(archive.filename))
    for member in members:
        name = unicodedata.normalize("NFC", member.filename)  # macOS writes accents apart.
        path = folder.joinpath(*PureWindowsPath(name).parts)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.writelines(member_chunks(archive, member.filename))
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise
            raise fault("{} cannot be unpacked: {}.", member.filename, error.strerror) from error
