"""Small pictures, tables and records, and a home's state in a form that can be compared."""

import io
from datetime import UTC, date, datetime

import numpy as np
from PIL import ExifTags, Image

from core.engines.hu import HuEngine
from core.photo import scrub
from data.catalogue.snapshot import load_catalogue
from data.records.record import Location, Record, RecordPhoto, list_records, restore_record
from data.transfer.importing.run import import_paths


def picture(seed, kind="JPEG", side=48):
    """Noise, with a camera's name in its EXIF."""
    pixels = np.random.default_rng(seed).integers(0, 255, (side, side, 3), np.uint8)
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "SecretCam"
    out = io.BytesIO()
    Image.fromarray(pixels).save(out, kind, exif=exif)
    return out.getvalue()


def write(folder, files):
    """A number stands for the picture with that seed."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = picture(content) if isinstance(content, int) else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


async def load(home, *paths, **options):
    return await import_paths(home, paths, HuEngine, **options)


async def add_record(home, number, **fields):
    if "photos" not in fields:
        digest = home.store_picture(scrub(picture(1000 + number)))
        fields["photos"] = (RecordPhoto(digest, date(2026, 5, 17)),)
    usual = {
        "status": "waiting",
        "contributor": 7,
        "contributor_name": "Ani",
        "place": Location(-0.5, 101.45, "shared"),
    }
    record = Record(number, f"key{number}", datetime(2026, 6, 1, tzinfo=UTC), **usual | fields)
    await restore_record(home.db, record)
    return record


async def state(home):
    catalogue = await load_catalogue(home)
    return {
        "motifs": catalogue.motifs,
        "impressions": catalogue.impressions,
        "pictures": catalogue.pictures,
        "records": await list_records(home.db),
        "files": {path.name: path.read_bytes() for path in home.folder.glob("pictures/*.jpg")},
    }
