"""What the given paths are, which files are pictures, and which of those a table's cell names."""

import errno
import os
import re
import shutil
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Literal
from urllib.parse import unquote
from zipfile import ZipFile

from PIL import Image, UnidentifiedImageError

from core.errors import TransferError
from core.photo import FORMATS
from data.files import check_room
from data.transfer import manifest
from data.transfer.archive import MB, member_chunks, open_archive
from data.transfer.phrases import Phrase, fault

MAX_FILES = 200_000
TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}

Skip = Callable[[Path, Phrase], object]  # hears of whatever may be a lost photo, and why

_NOTES = {*TABLES, ".txt", ".md", ".json", ".xml", ".xmp", ".aae", ".ini", ".html"}
# A camera's raw file begins as a TIFF does, but the picture there is only its thumbnail.
_RAW = {".dng", ".nef", ".nrw", ".cr2", ".arw", ".sr2", ".pef", ".srw", ".orf", ".rw2", ".3fr"}
_CLUTTER = re.compile(
    r"(?is)(\.|~\$).*|thumbs\.db|desktop\.ini|__macosx|@eadir|\$recycle\.bin|icon\r"
)
_SET_ASIDE = re.compile(
    r"(?i)trash|(recycle )?bin|(tong |tempat |kotak )?sampah|(recently )?deleted( items)?"
    r"|(baru )?(dihapus|dipadam)|locked( folder)?|(folder )?(terkunci|berkunci|dikunci)"
    r"|(secure|safe) folder|folder (aman|selamat)"
)
_LINK = re.compile(r"(?!file:)\w{2,}://((?!://).)*")
_UUID = re.compile(r"(uuid:)?\w+(-\w+)+")
MAX_TEXT_BYTES = 256 * MB

Kind = Literal["export", "table", "folder", "zip"]
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml"}


def files_under(folder: Path, skip: Skip = lambda path, why: None) -> Iterator[Path]:
    """Sorted, without hidden and system files, and without what a trash or locked folder holds.

    A link to a folder is listed but not entered.
    """

    def refuse(error: OSError) -> None:
        raise fault("{} cannot be read: {}.", error.filename, error.strerror)

    seen = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        for name in sorted(filter(_SET_ASIDE.fullmatch, folders)):
            skip(Path(parent, name), Phrase("it is a trash or locked folder"))
        folders[:] = sorted(
            n for n in folders if not (_CLUTTER.fullmatch(n) or _SET_ASIDE.fullmatch(n))
        )
        if (seen := seen + len(names) + len(folders)) > MAX_FILES:
            raise fault("{} holds more than {:,} files.", folder, MAX_FILES)
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (Path(parent, n) for n in sorted(names + links) if not _CLUTTER.fullmatch(n))


def entries_of(folder: Path) -> list[Path]:
    """Its own files and folders, chosen as `files_under` chooses."""
    entries = sorted(folder.iterdir())
    return [e for e in entries if not (_CLUTTER.fullmatch(e.name) or _SET_ASIDE.fullmatch(e.name))]


def pictures_under(folder: Path, skip: Skip) -> list[Path]:
    pictures = []
    for path in files_under(folder):
        if is_picture(path):
            pictures.append(path)
        elif path.suffix.lower() not in _NOTES:
            skip(path, Phrase("it is not a picture that can be read"))
    if not pictures:
        skip(folder, Phrase("the folder has no pictures"))
    return pictures


def labelled_photos(folder: Path) -> tuple[dict[str, list[Path]], list[str]]:
    """Each subfolder's pictures, for scoring, and remarks on what else may be a photo.

    A folder with no labelled picture gives its own, labelled "".
    """
    if not folder.is_dir():
        raise fault("{} is not a folder.", folder)
    photos, skipped = {}, []

    def skip(path: Path, why: Phrase) -> None:
        skipped.append(f"{path.relative_to(folder)}: {why}")

    for entry in entries_of(folder):
        if entry.is_dir() and (pictures := pictures_under(entry, skip)):
            photos[entry.name] = pictures
        elif is_picture(entry):
            skip(entry, Phrase("it is not in a motif's subfolder"))
    return (photos, skipped) if photos else ({"": [*filter(is_picture, files_under(folder))]}, [])


def is_picture(path: Path) -> bool:
    """Whether it begins as a picture does. It may still be damaged further on."""
    if not path.is_file() or path.suffix.lower() in _RAW:
        return False
    with path.open("rb") as file:
        try:
            Image.open(file, formats=FORMATS)
        except UnidentifiedImageError:
            return False
        except Exception:  # Each format's reader has its own errors for a damaged header.
            return path.suffix.lower() not in _NOTES  # Text may begin with a BMP's "BM".
    return True


def is_file_name(name: str) -> bool:
    return bool(re.search(r"(?i)\.(jpe?g|png|webp|heic|avif|gif|bmp|tiff?)$", name))


class MissingPicture(TransferError):
    """Unlike another fault in a row, it can be skipped."""


class PictureFinder:
    """A table's paths start `beside` it, and stay in `folder`."""

    def __init__(self, beside: Path, folder: Path, skip: Skip) -> None:
        self._beside, self.folder, self._skip = beside.resolve(), folder.resolve(), skip
        self.found: set[Path] = set()
        self._moved: dict[Path, str] = {}  # where a file was on the computer that made the table

    def names(self, cell: str) -> list[str]:
        """A cell names a file, a folder of pictures, or several of either."""
        names = [cell]
        for separators in (r"[|;\n]|\^\^", ","):  # A file's own name may hold one.
            whole = [not re.search(separators, n) or self._matches(n) for n in names]
            split = (
                [n] if w else re.split(separators, n) for n, w in zip(names, whole, strict=True)
            )
            names = [name.strip().strip('"') for parts in split for name in parts]
        return [name for name in names if name.strip("-")]

    def find(self, name: str, row: Collection[str]) -> list[Path]:
        """Its `row` settles a name that several files have: Kobo names folders after the uuid."""
        if len(matches := self._matches(name)) > 1:
            keys = {cell.removeprefix("uuid:") for cell in row if _UUID.fullmatch(cell)}
            matches = [path for path in matches if path.parent.name in keys] or matches
            matches = [path for path in matches if is_picture(path)] or matches
        if len(matches) > 1:
            listed = " or ".join(str(path.relative_to(self.folder)) for path in matches[:5])
            raise fault('"{}" could be {}; give its path', name, listed)
        if not matches and "://" in name:
            raise MissingPicture(Phrase('"{}" is a link; save the picture beside the table', name))
        if matches or not PureWindowsPath(name).drive:
            path = self._inside(matches[0] if matches else self._joined(name), name)
        first = self._moved.setdefault(path, name) if matches and _is_absolute(name) else name
        if _key(first) != _key(name):
            raise fault('"{}" and "{}" would be the same file here', name, first)
        if matches and path.is_dir():
            matches = pictures_under(path, self._skip)
        if not (matches and matches[0].is_file()):
            raise MissingPicture(Phrase('there is no picture "{}" in {}', name, self.folder.name))
        if matches[0].suffix.lower() in _RAW:
            raise MissingPicture(Phrase('"{}" is a camera\'s raw file; give its JPEG', name))
        matches = [self._inside(each, name) for each in matches] if path.is_dir() else [path]
        self.found.update(matches)
        return matches

    def _matches(self, name: str) -> list[Path]:
        if _LINK.fullmatch(name):  # Omeka links to its files.
            saved = unquote(name.partition("?")[0].rpartition("/")[2])
            return self._matches(saved) if is_file_name(saved) else []
        path = self._joined(name)
        # Unlike Path.exists, this answers for a cell that is too long to be a file name.
        exists = os.path.exists(path) and path != self._beside  # noqa: PTH110
        if exists and (not _is_absolute(name) or path.resolve().is_relative_to(self.folder)):
            return [path]
        if not _is_absolute(name):  # Kobo stores `kain (1).jpg` as `kain_1.jpg`.
            as_in_kobo = re.sub(r"[^-\w./]", "", name.replace(" ", "_"))
            return self._index.get(_key(name)) or self._index.get(_key(as_in_kobo), [])
        # From another computer. More than the name must fit, since cameras repeat their names.
        parts = _key(name).split("/")
        *longer, named = (self._index.get("/".join(parts[n:]), []) for n in range(len(parts)))
        return next(filter(None, longer), [path for path in named if path.parent == self._beside])

    def _joined(self, name: str) -> Path:
        return Path(os.path.normpath(self._beside / name.replace("\\", "/")))

    def _inside(self, path: Path, name: str) -> Path:
        inside, real = os.path.join(self.folder, ""), os.path.realpath(path)  # noqa: PTH118
        if not (real + os.sep).startswith(inside):  # Text is much faster than paths here.
            raise fault('"{}" points outside the table\'s folder', name)
        return path if str(path).startswith(inside) else Path(real)

    @cached_property
    def _index(self) -> dict[str, list[Path]]:
        """By each end of its path, with and without the ending, which Windows hides."""
        index: dict[str, list[Path]] = {}
        with suppress(TransferError):  # Too large to search, or unreadable: exact paths still work.
            for path in list(files_under(self.folder)):
                folders = path.parts[len(self.folder.parts) : -1]
                ends = (folders[start:] for start in range(len(folders) + 1))
                names = ("/".join([*end, name]) for end in ends for name in (path.name, path.stem))
                for key in set(map(_key, names)):
                    index.setdefault(key, []).append(path)
        return index


def _is_absolute(name: str) -> bool:
    return bool(re.match(r"[/\\]|[A-Za-z]:|file:", name))


def _key(name: str) -> str:
    """NFKC makes a plain space of the narrow one that macOS puts in a screenshot's name."""
    return unicodedata.normalize("NFKC", name).replace("\\", "/").removeprefix("./").casefold()


@dataclass(frozen=True)
class Opened:
    kind: Kind  # zip: a folder that was unpacked from one
    paths: Sequence[Path]
    names: Sequence[str] = ()  # of the folder or the ZIP files, as they were given


def open_source(paths: Sequence[Path], stack: ExitStack, scratch: Path | None = None) -> Opened:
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
                return Opened("export", [inner])
    return Opened(kind, paths, names)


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
