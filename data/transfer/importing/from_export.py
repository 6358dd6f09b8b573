"""The plan for an export: its ZIP parts, or the folder they were unpacked into."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from core.errors import TransferError
from core.photo import MAX_BYTES
from data.catalogue.motif import Motif, slug
from data.catalogue.snapshot import FIELDS, Catalogue
from data.home import digest_of
from data.transfer import manifest
from data.transfer.archive import MB, open_archive, read_member
from data.transfer.importing.edits import MEANINGS, describe
from data.transfer.importing.folder import files_under
from data.transfer.importing.plan import Incoming, Plan
from data.transfer.manifest import Contents, ExportPart, picture_name

MAX_TEXT_BYTES = 256 * MB

Model = TypeVar("Model", bound=BaseModel)
Readers = dict[str, Callable[[], bytes]]


def open_export(paths: Sequence[Path], stack: ExitStack) -> Readers:
    """A reader for each file of the export. They work until `stack` is closed."""
    files: Readers = {}
    parts = []
    for path in paths:
        own = _folder_readers(path) if path.is_dir() else _zip_readers(path, stack)
        if manifest.PART not in own:
            raise TransferError(
                f"{path} is a backup; `songket restore` reads it."
                if "songket.db" in own
                else f"{path} is not a songket export. Unpack it and import the folder or table."
            )
        parts.append(_parsed(ExportPart, own, manifest.PART))
        files |= own
    if any(part.format > manifest.FORMAT for part in parts):
        raise TransferError("This export was written by a newer release. Upgrade songket.")
    if len({part.export for part in parts}) > 1:
        raise TransferError("These files belong to different exports. Import one at a time.")
    absent = set(range(1, parts[0].of + 1)) - {part.number for part in parts}
    # Parts that were unpacked into one folder leave one part.json; a lost file is noticed later.
    if absent and not any(path.is_dir() for path in paths):
        raise TransferError(
            f"This export has {parts[0].of} parts; give them all in one command. "
            f"Missing: {', '.join(map(str, sorted(absent)))}."
        )
    return files


def plan_export(
    files: Readers, catalogue: Catalogue, edited: Mapping[str, list[str]], keys: Collection[str]
) -> Plan:
    """`edited` and `keys` are this home's own edits and records, which an export never replaces."""
    contents = _parsed(Contents, files, manifest.CONTENTS)
    _check(contents, files)
    plan = Plan(motifs={motif.id: motif for motif in contents.motifs})
    plan.impressions = [i for i in contents.impressions if i.name not in catalogue.impressions]
    plan.remarks += [f"New impression: {impression.name}" for impression in plan.impressions]
    for motif in contents.motifs:
        current = catalogue.motifs.get(motif.id)
        changes = _changes(motif, current, contents.edits(motif))
        if current is None:
            plan.remarks.append(f"New motif: {motif.name}")
        elif set(edited.get(motif.id, ())) - {"name"}:
            if describe(current, changes):
                plan.remarks.append(f"Kept this home's edits to {current.name}, not the export's")
            continue
        elif remark := describe(current, changes):
            plan.remarks.append(remark)
        elif motif.id in edited and changes.keys() <= {"name"}:
            continue
        plan.changes[motif.id] = changes

    plan.records = [record for record in contents.records if record.key not in keys]
    wanted: dict[str, tuple[str | None, bool]] = {
        digest: (None, False) for record in plan.records for digest in record.digests
    }
    wanted |= {photo.digest: (photo.motif, photo.shown) for photo in contents.photos}
    for digest, (motif_id, shown) in wanted.items():
        name = picture_name(digest)
        if name in files:
            plan.pictures.append(Incoming(name, digest, files[name], motif_id, shown))
        else:
            plan.problems.append(f"{name} is missing from the export")
    return plan


def _changes(motif: Motif, current: Motif | None, edits: dict[str, Any]) -> dict[str, Any]:
    """The exporting home's own edits. What its starter gave is left to this home's starter."""
    if current is None:
        return {field: value for field in FIELDS if (value := getattr(motif, field))} | edits
    if edits.keys() & {*MEANINGS, "confirmed"}:
        # This starter may be another release's. Its words must not pass for the edited ones.
        tied = (*MEANINGS, "sources", "impressions")
        edits |= {f: getattr(motif, f) for f in tied if getattr(motif, f) != getattr(current, f)}
    return edits


def _check(contents: Contents, files: Readers) -> None:
    for name, digest in contents.tables.items():
        if name in files and digest_of(files[name]()) != digest:
            raise TransferError(
                f"{name} was edited after the export. Import the export as it was written, and "
                f"then the edited {manifest.MOTIFS} as a table."
            )
    ids = {motif.id for motif in contents.motifs}
    records = contents.records
    faults = {
        "a motif's id": any(not key or slug(key) != key for key in ids),
        "a field's name": any(set(fields) - set(FIELDS) for fields in contents.edited.values()),
        "a picture's name": not all(re.fullmatch(manifest.DIGEST, d) for d in contents.digests()),
        "a picture's motif": any(photo.motif not in ids for photo in contents.photos),
        "a record's motif": any(r.status == "approved" and not r.motif for r in records),
        "a number": any(not 0 < r.id < 2**53 or abs(r.contributor or 0) >= 2**63 for r in records),
        "a place": not all(
            abs(r.place.latitude) <= 90 and abs(r.place.longitude) <= 180
            for r in records
            if r.place
        ),
    }
    for what, wrong in faults.items():
        if wrong:
            raise TransferError(f"{manifest.CONTENTS} is damaged: {what} is not valid.")


def _parsed(model: type[Model], files: Readers, name: str) -> Model:
    if name not in files:
        raise TransferError(f"{name} is missing from the export. Give all of its parts.")
    try:
        return model.model_validate_json(files[name]())
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise TransferError(f"{name} is damaged: {fault['msg']} {where}".strip()) from error


def _limit(name: str) -> int:
    return MAX_BYTES if name.endswith(".jpg") else MAX_TEXT_BYTES // 4


def _zip_readers(path: Path, stack: ExitStack) -> Readers:
    archive = stack.enter_context(open_archive(path, MAX_TEXT_BYTES))
    return {name: partial(read_member, archive, name, _limit(name)) for name in archive.namelist()}


def _folder_readers(folder: Path) -> Readers:
    def read(path: Path) -> bytes:
        if path.stat().st_size > _limit(path.name):
            raise TransferError(f"{path} is larger than {_limit(path.name) // MB} MB.")
        return path.read_bytes()

    paths = (path for path in files_under(folder) if path.is_file() and not path.is_symlink())
    return {path.relative_to(folder).as_posix(): partial(read, path) for path in paths}
