"""The files of an export that people read."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from data.catalogue.motif import Picture, slug
from data.catalogue.parts import Mapped
from data.catalogue.snapshot import Catalogue
from data.curation.knowledge import Remark
from data.records.record import Record
from data.transfer.cells import cell_text, csv_bytes
from data.transfer.manifest import picture_name, voice_name

UNCHECKED = "Belum diperiksa penenun. No weaver has checked this entry."
CONFIRMED = "Dikonfirmasi kurator. Confirmed by a curator."
README = """\
Ekspor katalog songket. Berisi nama orang dan lokasi persis: jangan disebarkan.
Songket catalogue export. It holds people's names and exact places: do not pass it on.

motifs.csv       motif dan maknanya / motifs and their meanings
impressions.csv  nilai / impressions
pictures.csv     gambar tiap motif; shown = no: hanya untuk kurator
                 each motif's pictures; shown = no: for curators only
parts.csv        bagian tiap foto; outline = sudut-sudutnya, per seribu lebar dan tinggi foto
                 each photo's parts; outline = corners, in thousandths of its width and height
knowledge.csv    pengetahuan setempat / what weavers have said of the motifs
records.csv      catatan lapangan; awaited = berkas yang belum terunduh, dan tidak ada di sini
                 field records; awaited = files not yet fetched, and so not in this export
places.geojson   lokasi catatan / where they were made
pictures/        foto / photos
voices/          pesan suara / voice notes
charts/          pola yang dijiplak dari foto / charts traced from the photos
illustrations/   ilustrasi buatan model AI, bukan foto kain asli
                 model-drawn illustrations, not photos of real cloth
*.json           untuk / for `songket import`
"""

# Each table's columns. A cell is the attribute of that name, unless it is computed.
_MOTIFS = (
    "id name aliases region family category meaning_id meaning_en impressions placement sources"
    " note_id note_en elsewhere review meaning_ms note_ms to_check"
)
_PICTURES = "file motif_id kind shown web credit licence file_name"
_KNOWLEDGE = "motif_id agrees region text language"
_COMPUTED: dict[str, Callable[[Any], object]] = {
    "elsewhere": lambda m: tuple(f"{e.region}, {e.name}: {e.meaning('id')}" for e in m.elsewhere),
    "review": lambda motif: CONFIRMED if motif.confirmed else UNCHECKED,
    "impression": attrgetter("name"),
    "motif_id": attrgetter("motif"),
    "file": lambda picture: file_name(picture),
    "kind": lambda picture: "illustration" if picture.drawn else "photo",
}
RECORD_COLUMNS = (
    *("number", "created", "status", "motif_id", "motif", "motif_as_typed", "weaver", "note"),
    *("place", "latitude", "longitude", "place_source", "contributor_id", "contributor"),
    *("shown", "photos", "taken", "other_motifs", "region", "reason", "web", "credit", "licence"),
    *("file_names", "voices", "awaited", "key"),
)
_EDITABLE = {"status", "motif_id", "motif", "other_motifs", "motif_as_typed", "weaver", "note"}
_EDITABLE |= {"place", "latitude", "longitude", "region", "reason", "photos"}
_EDITABLE |= {"shown", "web", "credit", "licence"}
FIELD_PREFIX = "field:"
KEY_PREFIX = "k-"  # A spreadsheet would take the key 12e34 for a number.


def is_pictures_table(headings: Sequence[str]) -> bool:
    return {"file", "motif_id", "kind", "shown"} <= set(headings)


def is_records_table(headings: Sequence[str]) -> bool:
    named = set(map(record_column, headings))
    return {"key", "check"} <= named or {"motif_id", "motif_as_typed", "status"} <= named


def record_column(heading: str) -> str:
    """A heading of records.csv as it was written. One that somebody added is a further field."""
    plain = slug(heading).replace("-", "_")
    if not heading or plain in (*RECORD_COLUMNS, "check"):
        return plain
    return FIELD_PREFIX + re.sub(rf"(?i)^{FIELD_PREFIX} ?", "", heading)


def file_name(picture: Picture) -> str:
    return f"illustrations/{picture.id}.jpg" if picture.drawn else picture_name(picture.id)


def of_catalogue(catalogue: Catalogue) -> dict[str, bytes]:
    motifs = catalogue.motifs.values()
    said = (SimpleNamespace(motif=m.id, **vars(k)) for m in motifs for k in m.knowledge)
    return {
        "motifs.csv": _table(_MOTIFS, motifs),
        "impressions.csv": _table("impression english malay", catalogue.impressions.values()),
        "pictures.csv": _table(_PICTURES, catalogue.pictures.values()),
        "knowledge.csv": _table(_KNOWLEDGE, said),
    }


def remarks(own: Sequence[Remark]) -> bytes:
    """One person's, accepted or not."""
    return _table(f"{_KNOWLEDGE} status", own)


def parts(held: Mapping[tuple[str, int | None], Mapped]) -> bytes:
    rows = (
        (picture_name(digest), record, number, p.motif, p.name, p.by, p.removed, p.mask)
        for (digest, record), own in held.items()
        for number, p in enumerate(own.parts, 1)
    )
    named = ("motif_id", "motif_as_typed", "named_by", "removed")
    return csv_bytes(("file", "record", "part", *named, "outline"), rows)


def _table(columns: str, things: Iterable[object]) -> bytes:
    cells = [_COMPUTED.get(name, attrgetter(name)) for name in columns.split()]
    return csv_bytes(columns.split(), ([cell(each) for cell in cells] for each in things))


def records(every: Sequence[Record], catalogue: Catalogue) -> bytes:
    """Each further field has a column. `check` lets an import tell which cells were edited."""

    def row(record: Record) -> list[object]:
        cells = _record_cells(record, catalogue)
        marks = (cell_mark(*cell) for cell in _editable(cells).items() if cell[1].strip())
        return [*map(cells.get, columns), "c" + "".join(marks)]

    further = dict.fromkeys(FIELD_PREFIX + name for record in every for name in record.fields)
    columns = (*RECORD_COLUMNS, *further)
    return csv_bytes((*columns, "check"), map(row, every))


def editable_cells(record: Record, catalogue: Catalogue) -> dict[str, str]:
    return _editable(_record_cells(record, catalogue))


def cell_mark(column: str, text: str) -> str:
    """A short hash that survives what a spreadsheet does to spacing and to long decimals."""
    if text and column in ("latitude", "longitude"):
        text = f"{float(text):.5f}"
    words = re.sub(
        "[\u200b\ufeff\0]", "", unicodedata.normalize("NFC", f"{column}: {text}")
    ).split()
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]


def checked_marks(check: str) -> set[str]:
    return set(re.findall("[0-9a-f]{8}", check.removeprefix("c")))


def _editable(cells: dict[str, object]) -> dict[str, str]:
    wanted = (name for name in cells if name in _EDITABLE or name.startswith(FIELD_PREFIX))
    return {name: cell_text(cells[name]) for name in wanted}


def places(every: Sequence[Record], catalogue: Catalogue) -> bytes:
    """RFC 7946, so longitude comes first."""
    features = [
        {
            "type": "Feature",
            "id": record.id,
            "geometry": {"type": "Point", "coordinates": [place.longitude, place.latitude]},
            "properties": _record_cells(record, catalogue),
        }
        for record in every
        if (place := record.place)
    ]
    collection = {"type": "FeatureCollection", "features": features}
    return json.dumps(collection, ensure_ascii=False, default=str).encode()


def _record_cells(record: Record, catalogue: Catalogue) -> dict[str, object]:
    motif = catalogue.motifs.get(record.motif or "")
    place = record.place
    row = [
        *(record.id, record.created.isoformat(), record.status),
        *(record.motif, motif and motif.name, record.motif_name, record.weaver, record.note),
        record.place_name,
        *((place.latitude, place.longitude, place.source) if place else (None, None, None)),
        *(record.contributor, record.contributor_name, record.shown),
        tuple(map(picture_name, record.digests)),
        min((photo.taken for photo in record.photos if photo.taken), default=None),
        *(record.other_motifs, record.region, record.reason),
        *(record.web, record.credit, record.licence),
        tuple(photo.file_name for photo in record.photos if photo.file_name),
        tuple(map(voice_name, record.voices)),
        *(record.awaited + record.awaited_voices, KEY_PREFIX + record.key),
    ]
    further = {FIELD_PREFIX + name: text for name, text in record.fields.items()}
    return dict(zip(RECORD_COLUMNS, row, strict=True)) | further
