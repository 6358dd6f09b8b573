"""An export: the catalogue and records as CSV, the places as GeoJSON, and the pictures."""

import asyncio
import json
import secrets
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import TransferError
from core.progress import Progress, silent, thread_map
from data import gate
from data.catalogue import parts
from data.catalogue.snapshot import Catalogue, load_catalogue
from data.curation import knowledge
from data.files import check_room
from data.home import Home, digest_of
from data.photos import refusals
from data.photos.access import OPERATOR
from data.records.record import Record, list_records, voice_content
from data.transfer import manifest, tables
from data.transfer.archive import ATTEMPTS, pack, private_zip
from data.transfer.manifest import Contents, ExportedPhoto, ExportPart, picture_name, voice_name

MEMBER_OVERHEAD = 200  # A member's two headers without its name, at their ZIP64 size.
PART_OVERHEAD = 1000  # part.json and the archive's end records.
SPARE_BYTES = 20_000_000  # of the disk, left for the bot's own writes

# By name: each one's size once it is packed, at most, and what reads it.
Files = dict[str, tuple[int, Callable[[], bytes]]]


@dataclass(frozen=True)
class Export:
    """One moment's export, ready to be written a part at a time."""

    parts: list[Files]
    format: int | None  # None: it cannot be imported
    counts: dict[str, int] = field(default_factory=dict)  # by noun
    lost: list[str] = field(default_factory=list)  # pictures that rows name, but have no file
    unfetched: dict[int, int] = field(default_factory=dict)  # files still at Telegram, by record
    token: str = field(default_factory=lambda: secrets.token_hex(8))

    def paths(self, path: Path) -> list[Path]:
        count = len(self.parts)
        numbered = [path.with_stem(f"{path.stem}-{n}-of-{count}") for n in range(1, count + 1)]
        return numbered if count > 1 else [path]

    def write_part(self, number: int, path: Path, progress: Progress = silent) -> None:
        """Numbered from 1. FileNotFoundError says that a file was erased meanwhile."""
        files, of = self.parts[number - 1], len(self.parts)
        _check_room(path.parent, [files])
        with private_zip(path) as archive:
            if self.format:
                part = ExportPart(format=self.format, export=self.token, number=number, of=of)
                pack(archive, manifest.PART, part.model_dump_json().encode())
            for done, (name, (_, read)) in enumerate(files.items(), 1):
                pack(archive, name, read())
                progress(f"Writing {path.name}", done, len(files))

    def write(self, path: Path, progress: Progress = silent) -> list[Path]:
        """Every part, or none."""
        _check_room(path.parent, self.parts)
        with ExitStack() as undo:
            for number, target in enumerate(self.paths(path), 1):
                self.write_part(number, target, progress)
                undo.callback(target.unlink)
            undo.pop_all()
        return self.paths(path)


async def export(
    home: Home, path: Path, *, max_bytes: int | None = None, progress: Progress = silent
) -> tuple[Export, list[Path]]:
    for _ in range(ATTEMPTS):
        try:
            prepared = await prepare(home, max_bytes=max_bytes, progress=progress)
            return prepared, await asyncio.to_thread(prepared.write, path, progress)
        except FileNotFoundError as error:
            vanished = error
    raise TransferError(f"Pictures keep being deleted during the export ({vanished}). Try again.")


async def prepare(
    home: Home,
    *,
    max_bytes: int | None = None,
    contributor: int | None = None,
    progress: Progress = silent,
) -> Export:
    """Everything, or one contributor's records alone, in parts of at most `max_bytes`.

    Its parts are to be written in a thread, since they read voice notes through the event loop.
    """
    db, loop, everything = home.db, asyncio.get_running_loop(), contributor is None
    async with db.transaction():
        whole = await load_catalogue(home, with_photos=everything)
        every = await list_records(db, contributor=contributor)
        edited, refused = await manifest.edited_fields(db), await refusals.standing(db)
        recorded = [digest for record in every for digest in record.digests]
        listed = [picture for picture in whole.pictures.values() if everything and not picture.mask]
        mapped = await parts.dump(db)
        stored = await gate.files(home, OPERATOR, [*recorded, *listed])
        remarks = [] if contributor is None else await knowledge.sent_by(db, contributor)
        sql = "SELECT digest, length(content) FROM record_voices WHERE digest NOT NULL"
        sizes = dict(map(tuple, await db.rows(sql)))

    def voice(digest: str) -> bytes:
        content = asyncio.run_coroutine_threadsafe(voice_content(db, digest), loop).result()
        if content is None:
            raise FileNotFoundError("a voice note")
        return content

    def gather() -> Export:
        drawings = [file for file in stored.values() if file.picture.drawn]
        thread_map(gate.File.path, drawings, "Drawing the illustrations", progress)
        found = {key: file for key, file in stored.items() if file.path().exists()}
        catalogue = replace(whole, pictures={k: p for k, p in whole.pictures.items() if k in found})
        records = [
            replace(r, photos=tuple(p for p in r.photos if p.digest in found)) for r in every
        ]
        texts = {
            "records.csv": tables.records(records, catalogue),
            "places.geojson": tables.places(records, catalogue),
        }
        keys = {r.id: r.key for r in records} | ({None: ""} if everything else {})
        own = {held: each for held, each in mapped.items() if held[0] in found and held[1] in keys}
        if everything or any(each.parts for each in own.values()):
            texts["parts.csv"] = tables.parts(own)
        if everything:
            texts["README.txt"] = tables.README.encode()
            saved: manifest.Parts = {}
            for digest, number in own:
                saved.setdefault(keys[number], {})[digest] = own[digest, number]
            more = {"edited": edited, "refusals": refused, "parts": saved}
            texts = with_catalogue(texts, catalogue, records, **more)
        elif remarks:
            texts["knowledge.csv"] = tables.remarks(remarks)
        files = files_of(texts, records, found.values())
        for each in (each for record in records for each in record.voices):
            size = sizes[each.digest] * 1001 // 1000 + 100  # Deflate can add a little.
            files[voice_name(each)] = size, partial(voice, each.digest)
        photos = len(found) - len(drawings)
        return Export(
            [files] if max_bytes is None else _split(files, max_bytes),
            manifest.FORMAT if everything else None,
            {"motif": len(catalogue.motifs), "photo": photos, "record": len(records)},
            sorted(map(picture_name, stored.keys() - found.keys())),
            {r.id: count for r in records if (count := r.awaited + r.awaited_voices)},
        )

    return await asyncio.to_thread(gather)


def with_catalogue(
    texts: Mapping[str, bytes], catalogue: Catalogue, records: list[Record], **more: Any
) -> dict[str, bytes]:
    """The texts, the catalogue's tables, and the contents.json that vouches for them all."""
    texts = {**texts, **tables.of_catalogue(catalogue)}
    imported = (p for p in catalogue.pictures.values() if not p.drawn and p.record is None)
    contents = Contents.model_construct(
        impressions=list(catalogue.impressions.values()),
        motifs=list(catalogue.motifs.values()),
        photos=[ExportedPhoto(digest=picture.id, **asdict(picture)) for picture in imported],
        records=records,
        tables={name: digest_of(text) for name, text in texts.items() if name.endswith(".csv")},
        deleted={key: catalogue.merged.get(key) for key in sorted(catalogue.deleted)},
        **more,
    )
    # A published file has no default either, so that it does not even name a private field.
    fields = contents.model_dump(mode="json", exclude_defaults=bool(contents.edition))
    return texts | {manifest.CONTENTS: json.dumps(fields).encode()}


def files_of(
    texts: Mapping[str, bytes], records: Sequence[Record], pictures: Iterable[gate.File]
) -> Files:
    """The texts, the charts that were traced from the records' photos, and the pictures."""
    traced = (photo for record in records for photo in record.photos if photo.chart)
    texts = {**texts, **{f"charts/{p.digest}.toml": p.chart.encode() for p in traced}}
    paths = sorted((tables.file_name(file.picture), file.path()) for file in pictures)
    files: Files = {n: (len(zlib.compress(t)), partial(bytes, t)) for n, t in texts.items()}
    return files | {name: (path.stat().st_size, path.read_bytes) for name, path in paths}


def _packed(name: str, files: Files) -> int:
    return files[name][0] + MEMBER_OVERHEAD + 2 * len(name.encode())


def _check_room(folder: Path, split: list[Files]) -> None:
    needed = sum(_packed(name, files) for files in split for name in files)
    check_room(folder, needed + SPARE_BYTES, "The export")


def _split(files: Files, max_bytes: int) -> list[Files]:
    split: list[Files] = []
    room = 0
    for name, file in files.items():
        size = _packed(name, files)
        if size > max_bytes - PART_OVERHEAD:
            raise TransferError(f"{name} alone is too large for a part of {max_bytes:,} bytes.")
        if size > room:
            split.append({})
            room = max_bytes - PART_OVERHEAD
        split[-1][name] = file
        room -= size
    return split
