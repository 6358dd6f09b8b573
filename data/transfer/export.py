"""An export: the catalogue and records as CSV, the places as GeoJSON, and the pictures."""

import asyncio
import json
import secrets
import zlib
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from core.errors import TransferError
from core.progress import Progress, silent, thread_map
from data.catalogue.snapshot import FIELDS, Catalogue, load_catalogue
from data.database import Database
from data.home import Home, digest_of
from data.recognition.features import picture_file
from data.records.record import Record, list_records
from data.transfer import manifest, tables
from data.transfer.manifest import Contents, ExportedPhoto, ExportPart, picture_name
from data.transfer.output import ATTEMPTS, member, private_zip

MEMBER_OVERHEAD = 200  # A member's two headers without its name, at their ZIP64 size.
PART_OVERHEAD = 1000  # part.json and the archive's end records.

Files = dict[str, bytes | Path]


@dataclass(frozen=True)
class Exported:
    paths: list[Path]
    motifs: int
    photos: int
    records: int
    lost: list[str]  # pictures that rows name, but whose files are missing


@dataclass(frozen=True)
class _Snapshot:
    catalogue: Catalogue
    records: list[Record]
    edited: dict[str, list[str]]
    listed: set[str]  # pictures that are in the catalogue through a record


async def export_parts(
    home: Home, folder: Path, max_bytes: int, *, contributor: int | None = None
) -> list[Path]:
    """ZIP files of at most `max_bytes` each: everything, or one contributor's records alone."""
    kind = "export" if contributor is None else "catatan"
    path = folder / f"songket-{kind}-{date.today():%Y%m%d}.zip"
    return (await export(home, path, max_bytes=max_bytes, contributor=contributor)).paths


async def export(
    home: Home,
    path: Path,
    *,
    max_bytes: int | None = None,
    contributor: int | None = None,
    progress: Progress = silent,
) -> Exported:
    def write(snapshot: _Snapshot) -> Exported:
        digests = {digest for record in snapshot.records for digest in record.digests}
        if contributor is None:
            digests |= {p.id for p in snapshot.catalogue.pictures.values() if not p.drawn}
        missing = {digest for digest in digests if not home.picture_path(digest).exists()}
        snapshot = _without(snapshot, missing)
        files = _record_files(snapshot)
        if contributor is None:
            files = _catalogue_files(snapshot, files) | _illustrations(home, snapshot, progress)
        files |= {picture_name(d): home.picture_path(d) for d in sorted(digests - missing)}
        paths = _write(path, files, max_bytes, progress, numbered=contributor is None)
        counts = len(snapshot.catalogue.motifs), len(digests - missing), len(snapshot.records)
        return Exported(paths, *counts, sorted(map(picture_name, missing)))

    for _ in range(ATTEMPTS):
        try:
            return await asyncio.to_thread(write, await _snapshot(home, contributor))
        except FileNotFoundError as error:
            vanished = error
    raise TransferError(f"Pictures keep being deleted during the export ({vanished}). Try again.")


async def edited_fields(db: Database) -> dict[str, list[str]]:
    """By motif, the fields that the home stores itself."""
    rows = await db.rows("SELECT * FROM motifs")
    return {row["id"]: [field for field in FIELDS if row[field] is not None] for row in rows}


async def _snapshot(home: Home, contributor: int | None) -> _Snapshot:
    db = home.db
    async with db.transaction():
        catalogue = await load_catalogue(home)
        records = await list_records(db, contributor=contributor)
        edited = await edited_fields(db)
        listed = await db.rows("SELECT digest FROM record_photos WHERE listed")
    return _Snapshot(catalogue, records, edited, {digest for (digest,) in listed})


def _without(snapshot: _Snapshot, lost: Collection[str]) -> _Snapshot:
    pictures = {key: p for key, p in snapshot.catalogue.pictures.items() if key not in lost}
    records = [
        replace(record, photos=tuple(p for p in record.photos if p.digest not in lost))
        for record in snapshot.records
    ]
    catalogue = replace(snapshot.catalogue, pictures=pictures)
    return replace(snapshot, catalogue=catalogue, records=records)


def _record_files(snapshot: _Snapshot) -> Files:
    return {
        manifest.RECORDS: tables.records(snapshot.records, snapshot.catalogue),
        "places.geojson": tables.places(snapshot.records, snapshot.catalogue),
    }


def _catalogue_files(snapshot: _Snapshot, record_files: Files) -> Files:
    catalogue = snapshot.catalogue
    files = record_files | {
        "README.txt": tables.README.encode(),
        manifest.MOTIFS: tables.motifs(catalogue),
        "impressions.csv": tables.impressions(catalogue),
        "pictures.csv": tables.pictures(catalogue),
    }
    contents = Contents(
        impressions=list(catalogue.impressions.values()),
        motifs=list(catalogue.motifs.values()),
        edited=snapshot.edited,
        photos=[
            ExportedPhoto(digest=picture.id, motif=picture.motif, shown=picture.shown)
            for picture in catalogue.pictures.values()
            if not picture.drawn and picture.id not in snapshot.listed
        ],
        records=snapshot.records,
        tables={
            name: digest_of(content)
            for name, content in files.items()
            if name.endswith(".csv") and isinstance(content, bytes)
        },
    )
    return files | {manifest.CONTENTS: json.dumps(contents.model_dump(mode="json")).encode()}


def _illustrations(home: Home, snapshot: _Snapshot, progress: Progress) -> Files:
    drawings = [picture for picture in snapshot.catalogue.pictures.values() if picture.drawn]
    draw = partial(picture_file, home)
    paths = thread_map(draw, drawings, "Drawing the illustrations", progress)
    return dict(zip(map(tables.file_name, drawings), paths, strict=True))


def _write(
    path: Path, files: Files, max_bytes: int | None, progress: Progress, *, numbered: bool
) -> list[Path]:
    parts = [list(files)] if max_bytes is None else _split(files, max_bytes)
    count = len(parts)
    paths = [path.with_stem(f"{path.stem}-{n}-of-{count}") for n in range(1, count + 1)]
    paths = paths if count > 1 else [path]
    token = secrets.token_hex(8)
    done = 0
    with ExitStack() as undo:
        for number, (target, names) in enumerate(zip(paths, parts, strict=True), 1):
            with private_zip(target) as archive:
                if numbered:
                    part = ExportPart(format=manifest.FORMAT, export=token, number=number, of=count)
                    archive.writestr(member(manifest.PART), part.model_dump_json())
                for name in names:
                    content = files[name]
                    archive.writestr(
                        member(name),
                        content if isinstance(content, bytes) else content.read_bytes(),
                    )
                    progress("Writing the export", done := done + 1, len(files))
            undo.callback(target.unlink)
        undo.pop_all()
    return paths


def _split(files: Mapping[str, bytes | Path], max_bytes: int) -> list[list[str]]:
    parts: list[list[str]] = []
    room = 0
    for name, content in files.items():
        size = len(zlib.compress(content)) if isinstance(content, bytes) else content.stat().st_size
        size += MEMBER_OVERHEAD + 2 * len(name.encode())
        if size > max_bytes - PART_OVERHEAD:
            raise TransferError(f"{name} alone is too large for a part of {max_bytes:,} bytes.")
        if size > room:
            parts.append([])
            room = max_bytes - PART_OVERHEAD
        parts[-1].append(name)
        room -= size
    return parts
