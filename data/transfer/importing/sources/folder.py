"""The entries of a folder: a subfolder of photos for each motif, however it is wrapped."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from data.catalogue.motif import slug
from data.transfer.importing.entries import Entry
from data.transfer.importing.files import Skip, entries_of, files_under, is_picture, pictures_under
from data.transfer.importing.names import Names, is_unidentified
from data.transfer.importing.questions import Question, Questions
from data.transfer.importing.rows import Photo
from data.transfer.importing.words import Words, forbids_showing
from data.transfer.phrases import Phrase, fault

MAX_DEPTH = 20
MAX_SIDECAR_BYTES = 2**20

# Google Takeout puts every photo of a library in one of these, whatever its albums are.
_WHOLE_YEAR = re.compile(r"(?i)(photos from|foto dari(pada)?( tahun)?) \d{4}")


@dataclass(frozen=True)
class Folder:
    top: Path
    names: Names
    words: Words
    questions: Questions
    skip: Skip

    def entries(self) -> Iterator[Entry]:
        own, inner = self.top.resolve().name, filter(Path.is_dir, entries_of(self.top))
        if self.names.known(own) and not any(self.names.may_be_motif(f.name) for f in inner):
            return self._motif(self.top, own)
        return self._wrapper(self.top)

    def _wrapper(self, folder: Path) -> Iterator[Entry]:
        for entry in entries_of(folder):
            if is_picture(entry):
                self.skip(entry, Phrase("it is not in a motif's subfolder"))
            elif len((where := entry.relative_to(self.top)).parts) > MAX_DEPTH:
                raise fault("{} is more than {} folders deep.", where, MAX_DEPTH)
            elif _WHOLE_YEAR.fullmatch(entry.name):
                self.skip(entry, Phrase("it holds a whole year's photos"))
            elif entry.is_dir():
                yield from (
                    self._wrapper(entry) if self._wraps(entry) else self._motif(entry, entry.name)
                )

    def _wraps(self, folder: Path) -> bool:
        """Whether its subfolders are the motifs, or only sort one motif's photos."""
        names, own = self.names, folder.name
        below = {
            name for path in files_under(folder) for name in path.relative_to(folder).parts[:-1]
        }
        inner = sorted(filter(names.may_be_motif, below))
        known = any(map(names.like, inner))
        if names.known(own) and (not known or set(map(slug, inner)) == {slug(own)}):
            return False  # Unzipping leaves a folder in another of its name.
        if inner and (not names.may_be_motif(own) or (known and not names.like(own))):
            return True
        if not inner or is_unidentified(own):
            return False
        where = str(folder.relative_to(self.top))
        text = Phrase(
            'Is the folder "{}" one motif, or does it wrap motifs such as "{}"?', where, inner[0]
        )
        return self.questions.ask(Question("folder", where, text, ("motif", "wrapper"))) != "motif"

    def _motif(self, folder: Path, label: str) -> Iterator[Entry]:
        name = label.encode(errors="replace").decode()
        # As in `Pulir (jangan ditampilkan)`.
        if (noted := re.fullmatch(r"(.+?) *(\(.*\)| - .*)", name)) and forbids_showing(noted[2]):
            name = noted[1]
        where, sidecars = Phrase("folder {}", folder.relative_to(self.top)), cache(_sidecars)
        for path in pictures_under(folder, self.skip):
            # Takeout's JSON files tell of a photo, of its original, and of its album.
            original = re.sub(r"(-[a-z]+)?(\(\d+\))?$", "", path.stem)  # `IMG_1-edited(1)`
            titles = dict.fromkeys((path.name, original + path.suffix, path.parent.name))
            about = [each for title in titles for each in sidecars(path.parent).get(title, ())]
            if any(each.get("trashed") or each.get("inLockedFolder") for each in about):
                self.skip(path, Phrase("it was in the trash or a locked folder"))
                continue
            photo = Photo.at(str(relative := path.relative_to(self.top)), path)
            doubts = self.words.in_path(relative, name)
            doubts += (
                ("notes in description", str(d)) for a in about if (d := a.get("description"))
            )
            yield Entry(where, name, [photo], self.words.allow(photo.where, doubts))


def _sidecars(folder: Path) -> dict[str, list[dict[str, Any]]]:
    """By title, since Takeout cuts their own names short."""
    found: dict[str, list[dict[str, Any]]] = {}
    for path in sorted(folder.glob("*.json")):
        with suppress(ValueError, OSError, RecursionError):
            small = path.is_file() and path.stat().st_size <= MAX_SIDECAR_BYTES
            if small and isinstance(said := json.loads(path.read_bytes()), dict):
                found.setdefault(str(said.get("title")), []).append(said)
    return found
