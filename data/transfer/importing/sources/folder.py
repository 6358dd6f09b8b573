"""The entries of a folder: a subfolder of photos for each motif, however it is wrapped."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from data.catalogue.motif import slug
from data.transfer.importing.entries import Entry, Reader
from data.transfer.importing.files import entries_of, files_under, is_picture, pictures_under
from data.transfer.importing.names import is_unidentified
from data.transfer.importing.rows import Photo
from data.transfer.importing.words import about, forbids_showing
from data.transfer.phrases import Phrase, fault

MAX_DEPTH = 20
MAX_SIDECAR_BYTES = 2**20

# Google Takeout puts every photo of a library in one of these, whatever its albums are.
_WHOLE_YEAR = re.compile(r"(?i)(photos from|foto dari(pada)?( tahun)?) \d{4}")
_DESCRIBED = about("notes in description", "description")


def folder_entries(reader: Reader) -> Iterator[Entry]:
    top, names = reader.folder, reader.names
    inner = (entry.name for entry in entries_of(top) if entry.is_dir())
    one_motif = names.known(top.name) and not any(map(names.may_be_motif, inner))
    # What is beside every photo is weighed once, when the first is met.
    allowed = cache(lambda: reader.words.allow(Phrase("every photo"), reader.words.everywhere))
    for folder in [top] if one_motif else _motifs_folders(top, reader):
        name = folder.name.encode(errors="replace").decode()
        # As in `Pulir (jangan ditampilkan)`.
        if (noted := re.fullmatch(r"(.+?) *(\(.*\)| - .*)", name)) and forbids_showing(noted[2]):
            name = noted[1]
        where, sidecars = Phrase("folder {}", folder.relative_to(top)), cache(_sidecars)
        for path in pictures_under(folder, reader.skip):
            # Takeout's JSON files tell of a photo, of its original, and of its album.
            original = re.sub(r"(-[a-z]+)?(\(\d+\))?$", "", path.stem)  # `IMG_1-edited(1)`
            titles = dict.fromkeys((path.name, original + path.suffix, path.parent.name))
            said = [each for title in titles for each in sidecars(path.parent).get(title, ())]
            if any(each.get("trashed") or each.get("inLockedFolder") for each in said):
                reader.skip(path, Phrase("it was in the trash or a locked folder"))
                continue
            photo = Photo.at(str(relative := path.relative_to(top)), path)
            doubts = reader.words.in_path(relative, name)
            doubts += ((_DESCRIBED, str(s["description"])) for s in said if s.get("description"))
            yield Entry(where, name, [photo], reader.words.allow(photo.where, doubts) & allowed())


def _motifs_folders(wrapper: Path, reader: Reader) -> Iterator[Path]:
    for entry in entries_of(wrapper):
        if is_picture(entry):
            reader.skip(entry, Phrase("it is not in a motif's subfolder"))
        elif len((where := entry.relative_to(reader.folder)).parts) > MAX_DEPTH:
            raise fault("{} is more than {} folders deep.", where, MAX_DEPTH)
        elif _WHOLE_YEAR.fullmatch(entry.name):
            reader.skip(entry, Phrase("it holds a whole year's photos"))
        elif entry.is_dir():
            yield from _motifs_folders(entry, reader) if _wraps(entry, reader) else [entry]


def _wraps(folder: Path, reader: Reader) -> bool:
    """Whether its subfolders are the motifs, or only sort one motif's photos."""
    names, own, where = reader.names, folder.name, str(folder.relative_to(reader.folder))
    below = {name for path in files_under(folder) for name in path.parts[len(folder.parts) : -1]}
    inner = sorted(filter(names.may_be_motif, below))
    known = any(map(names.like, inner))
    if names.known(own) and (not known or set(map(slug, inner)) == {slug(own)}):
        return False  # Unzipping leaves a folder in another of its name.
    if inner and (not names.may_be_motif(own) or (known and not names.like(own))):
        return True
    if not inner or is_unidentified(own):
        return False
    text = Phrase(
        'Is the folder "{}" one motif, or does it wrap motifs such as "{}"?', where, inner[0]
    )
    return reader.ask("folder", where, text, "motif", "wrapper") != "motif"


def _sidecars(folder: Path) -> dict[str, list[dict[str, Any]]]:
    """By title, since Takeout cuts their own names short."""
    found: dict[str, list[dict[str, Any]]] = {}
    for path in sorted(folder.glob("*.json")):
        with suppress(ValueError, OSError, RecursionError):
            small = path.is_file() and path.stat().st_size <= MAX_SIDECAR_BYTES
            if small and isinstance(said := json.loads(path.read_bytes()), dict):
                found.setdefault(str(said.get("title")), []).append(said)
    return found
