"""The files of an export that people read."""

import json
from collections.abc import Sequence

from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.records.record import Record
from data.transfer.cells import csv_bytes
from data.transfer.manifest import picture_name

UNCHECKED = "Belum diperiksa penenun. No weaver has checked this entry."
CONFIRMED = "Dikonfirmasi kurator. Confirmed by a curator."
README = """\
Ekspor katalog songket. Berisi nama orang dan lokasi persis: jangan disebarkan.
Songket catalogue export. It holds people's names and exact places: do not pass it on.

motifs.csv       motif dan maknanya / motifs and their meanings
impressions.csv  kesan / impressions
pictures.csv     gambar tiap motif; shown = no: hanya untuk kurator
                 each motif's pictures; shown = no: for curators only
records.csv      catatan lapangan / field records
places.geojson   lokasi catatan / where they were made
pictures/        foto / photos
illustrations/   ilustrasi buatan model AI, bukan foto kain asli
                 model-drawn illustrations, not photos of real cloth
*.json           untuk / for `songket import`
"""

_MOTIF_COLUMNS = (
    *("id", "name", "aliases", "region", "family", "category", "meaning_id", "meaning_en"),
    *("impressions", "placement", "sources", "note_id", "note_en"),
)
_PICTURE_COLUMNS = ("file", "motif_id", "kind", "shown")
_RECORD_COLUMNS = (
    *("number", "created", "status", "motif_id", "motif", "motif_as_typed", "weaver", "note"),
    *("place", "latitude", "longitude", "place_source", "contributor_id", "contributor"),
    *("shown", "photos", "taken"),
)


def lists_pictures(headings: Sequence[str]) -> bool:
    """Whether a table is an export's pictures.csv or records.csv."""
    return any(set(columns) <= set(headings) for columns in (_PICTURE_COLUMNS, _RECORD_COLUMNS))


def file_name(picture: Picture) -> str:
    return f"illustrations/{picture.id}.jpg" if picture.drawn else picture_name(picture.id)


def motifs(catalogue: Catalogue) -> bytes:
    def row(motif: Motif) -> list[object]:
        elsewhere = tuple(f"{m.region}, {m.name}: {m.meaning('id')}" for m in motif.elsewhere)
        review = CONFIRMED if motif.confirmed else UNCHECKED
        return [*(getattr(motif, column) for column in _MOTIF_COLUMNS), elsewhere, review]

    return csv_bytes([*_MOTIF_COLUMNS, "elsewhere", "review"], map(row, catalogue.motifs.values()))


def impressions(catalogue: Catalogue) -> bytes:
    rows = ((i.name, i.english) for i in catalogue.impressions.values())
    return csv_bytes(("impression", "english"), rows)


def pictures(catalogue: Catalogue) -> bytes:
    rows = (
        (file_name(p), p.motif, "illustration" if p.drawn else "photo", p.shown)
        for p in catalogue.pictures.values()
    )
    return csv_bytes(_PICTURE_COLUMNS, rows)


def records(every: Sequence[Record], catalogue: Catalogue) -> bytes:
    return csv_bytes(_RECORD_COLUMNS, (_record_row(record, catalogue) for record in every))


def places(every: Sequence[Record], catalogue: Catalogue) -> bytes:
    """RFC 7946, so longitude comes first."""
    features = [
        {
            "type": "Feature",
            "id": record.id,
            "geometry": {"type": "Point", "coordinates": [place.longitude, place.latitude]},
            "properties": dict(zip(_RECORD_COLUMNS, _record_row(record, catalogue), strict=True)),
        }
        for record in every
        if (place := record.place)
    ]
    collection = {"type": "FeatureCollection", "features": features}
    return json.dumps(collection, ensure_ascii=False, default=str).encode()


def _record_row(record: Record, catalogue: Catalogue) -> list[object]:
    motif = catalogue.motifs.get(record.motif or "")
    place = record.place
    return [
        *(record.id, record.created.isoformat(), record.status),
        *(record.motif, motif and motif.name, record.motif_name, record.weaver, record.note),
        record.place_name,
        *((place.latitude, place.longitude, place.source) if place else (None, None, None)),
        *(record.contributor, record.contributor_name, record.shown),
        tuple(map(picture_name, record.digests)),
        min((photo.taken for photo in record.photos if photo.taken), default=None),
    ]
