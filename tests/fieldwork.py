"""Photos and records for the tests of field records."""

import io
import time
from functools import cache
from itertools import count

import numpy as np
from PIL import ExifTags, Image

from core import photo
from data.catalogue.snapshot import Catalogue
from data.records import corrections, downloads, intake, visits
from data.records.consent import consent_of, give_consent
from data.records.labels import Label
from data.records.record import find_record

SIAK = (0.7956, 102.0489)
_messages = count()
_NO_MOTIFS = Catalogue(0, {}, {}, {})


@cache
def snapshot(seed):
    """A small picture that is unlike that of any other seed."""
    blocks = np.random.default_rng(seed).integers(0, 256, (24, 32, 3), np.uint8)
    return photo.encode(photo.resize(blocks, 160, 120))


def from_camera(jpeg, latitude=(0, 47, 44.16), longitude=(102, 2, 56.04)):
    """With the EXIF of a phone at SIAK."""
    exif = Image.Exif()
    exif[ExifTags.Base.Model] = "Redmi 9A"
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2024:08:17 10:00:00"
    exif.get_ifd(ExifTags.IFD.GPSInfo).update({1: "N", 2: latitude, 3: "E", 4: longitude})
    out = io.BytesIO()
    Image.open(io.BytesIO(jpeg)).save(out, "JPEG", exif=exif)
    return out.getvalue()


async def contribute(home, person, *photos, motif="pulir", **label):
    """A waiting record, made the way the chat makes it."""
    if not await consent_of(home.db, person):
        await give_consent(home.db, person, f"Person {person}", "shown")
    await visits.begin_cloth(home.db, person)
    for content in photos:
        sent = intake.Sent(time.time(), file=downloads.File(f"test:{next(_messages)}", "file"))
        number = await intake.Intake(home.db, _NO_MOTIFS, person).take([sent])
        (pending,) = await downloads.pending(home.db, person)
        await downloads.keep(home, pending, content)
    await corrections.apply_label(home.db, number, Label(motif, **label))
    await visits.finish_visit(home.db, person)
    return await find_record(home.db, number)


def stored_files(home):
    return {path.stem for path in (home.folder / "pictures").glob("*")}


def bytes_on_disk(home):
    return b"".join(path.read_bytes() for path in home.folder.glob("songket.db*"))
