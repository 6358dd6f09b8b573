"""The pictures that a table's cell names. They must lie in the table's folder or below it."""

import os
import re
import unicodedata
from functools import cached_property
from pathlib import Path, PureWindowsPath

from core.errors import TransferError
from data.transfer.importing.folder import files_under, is_picture, pictures_under


class PictureFinder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.skipped: list[str] = []  # files in a named folder that are no pictures

    def find(self, cell: str) -> list[Path]:
        """A cell names a file, a folder of pictures, or several of either."""
        names = [name.strip() for name in re.split(r"[|;\n]", cell) if name.strip()]
        if len(names) > 1 and self._exact(cell):
            names = [cell]
        found = []
        for name in names:
            whole = "," not in name or self._exact(name) or _key(name) in self._index
            for part in [name] if whole else filter(None, map(str.strip, name.split(","))):
                found += self._named(part.strip('"'))
        return found

    def _named(self, name: str) -> list[Path]:
        if re.match(r"\w{2,}://", name):
            raise TransferError(f'"{name}" is a link; save the picture beside the table')
        if PureWindowsPath(name).drive and os.name != "nt":
            raise TransferError(f'"{name}" is on another computer; give its path from the table')
        self._check_inside(self._joined(name), name)
        matches = self._exact(name) or self._index.get(_key(name), [])
        if len(matches) > 1:
            matches = [path for path in matches if is_picture(path)] or matches
        if not matches:
            raise TransferError(f'there is no picture "{name}" in {self.folder}')
        if len(matches) > 1:
            listed = " or ".join(str(path.relative_to(self.folder)) for path in matches[:5])
            raise TransferError(f'"{name}" could be {listed}; give its path')
        if matches[0].is_dir():
            self._check_inside(matches[0], name)
            matches = pictures_under(matches[0], self.folder, self.skipped)
            if not matches:
                raise TransferError(f'the folder "{name}" has no pictures')
        for path in matches:
            self._check_inside(path, name)
            if not path.is_file():
                raise TransferError(f'"{name}" is not a file')
        return matches

    def _joined(self, name: str) -> Path:
        return self.folder / name.replace("\\", "/")

    def _exact(self, name: str) -> list[Path]:
        path = self._joined(name)
        # Unlike Path.exists, this answers for a cell that is too long to be a file name.
        found = os.path.exists(path) and Path(os.path.normpath(path)) != self.folder  # noqa: PTH110
        return [path] if found else []

    def _check_inside(self, path: Path, name: str) -> None:
        if not Path(os.path.realpath(path)).is_relative_to(self.folder):
            raise TransferError(f'"{name}" points outside the table\'s folder')

    @cached_property
    def _index(self) -> dict[str, list[Path]]:
        """By path and by name, with and without the ending, which Windows hides."""
        index: dict[str, list[Path]] = {}
        try:
            for path in files_under(self.folder):
                relative = path.relative_to(self.folder)
                names = (relative, relative.with_suffix(""), path.name, path.stem)
                for key in {_key(str(name)) for name in names}:
                    index.setdefault(key, []).append(path)
        except TransferError:  # Too large to search, or partly unreadable: exact paths still work.
            return {}
        return index


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./").casefold()
