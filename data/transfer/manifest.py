"""What an export or a site's file says for machines. The CSV files beside it are for people.

A site only lends its photos: they stay here while its newest edition offers them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from core.chart import parse_chart
from core.errors import ChartError
from data.catalogue.motif import Impression, Motif, slug
from data.catalogue.parts import Mapped
from data.catalogue.snapshot import FIELDS
from data.database import Database, mark
from data.photos import holdings, refusals
from data.photos.refusals import Erased, Refusal
from data.records.record import Record, Voice

FORMAT = 3  # Format 1 lacks every field that has a default, and 2 lacks `refusals` and `parts`.
SITE_FORMAT = 2  # A site's file has no refusals, so earlier releases can go on following it.
PART = "part.json"  # in every part
CONTENTS = "contents.json"
SITE_FILE = "katalog-songket.zip"
MAX_CHART = 500_000  # characters
MAX_HOMES = 100  # whose refusals one export carries. Each costs a hash for every person.
MAX_TIME = 1e11  # in Unix time

# By their record's key, or "" for an import's photos, and then by digest.
Parts = dict[str, dict[str, Mapped]]


def picture_name(digest: str) -> str:
    return f"pictures/{digest}.jpg"


def voice_name(voice: Voice) -> str:
    endings = {"audio/mpeg": "mp3", "audio/mp4": "m4a", "audio/x-m4a": "m4a", "audio/x-wav": "wav"}
    return f"voices/{voice.digest}.{endings.get(voice.mime, 'ogg')}"


class ExportPart(BaseModel):
    format: int
    export: str  # the same in all parts of one export
    number: int
    of: Annotated[int, Field(ge=1, le=100_000)]


class ExportedPhoto(BaseModel):
    digest: str
    motif: str
    shown: bool
    web: bool = False
    credit: str = ""
    licence: str = ""
    file_name: str = ""


class Edition(BaseModel):
    """One run of `songket publish`."""

    site: str  # random, and the same each time that one home publishes
    made: Annotated[float, Field(ge=0, lt=MAX_TIME)]

    async def note(self, db: Database) -> None:
        sql = "INSERT INTO other_sites VALUES (?1, ?2) ON CONFLICT DO UPDATE SET made = ?2"
        await db.execute(sql, self.site, self.made)

    def withdrawals(self, digests: Iterable[str]) -> list[Refusal]:
        """They erase only what this site has lent, and bind only its earlier editions."""
        subjects = (mark(f"{self.site}/{digest}") for digest in digests)
        return [Refusal(subject, "erase", "source", made=self.made) for subject in subjects]

    def has_since_withdrawn(self, digest: str, erased: Erased) -> bool:
        return erased.made.get(mark(f"{self.site}/{digest}"), 0) > self.made


class Contents(BaseModel):
    impressions: list[Impression]
    motifs: list[Motif]
    edited: dict[str, list[str]]  # by motif: the fields that are the home's own, not the starter's
    photos: list[ExportedPhoto]  # in the catalogue, but for those that a record put there
    records: list[Record]
    tables: dict[str, str]  # digests of the CSV files, so that no edit to them is passed over
    parts: Parts = {}
    deleted: dict[str, str | None] = {}  # motifs, each with the one that it was merged into
    refusals: list[Refusal] | None = None  # all that stand, for the next home to obey too
    erased: list[str] = []  # in their place in format 2
    edition: Edition | None = None  # of a published catalogue: see `public`

    def digests(self) -> list[str]:
        recorded = (digest for record in self.records for digest in record.digests)
        return list(dict.fromkeys([*(photo.digest for photo in self.photos), *recorded]))

    @model_validator(mode="after")
    def _sound(self) -> Self:
        ids, records, refused = {m.id for m in self.motifs}, self.records, self.refusals or []
        places = (record.place for record in records if record.place)
        sound = {
            "a motif's id": all(key and slug(key) == key for key in (*ids, *self.deleted)),
            "a field's name": all({*names} <= {*FIELDS} for names in self.edited.values()),
            "a picture's name": all(re.fullmatch("[0-9a-f]{32}", d) for d in self.digests()),
            "a picture's motif": all(photo.motif in ids for photo in self.photos),
            "a number": all(0 <= r.id < 2**53 and abs(r.contributor or 0) < 2**63 for r in records),
            "a refusal": all(0 <= r.turns < 2**31 and 0 <= r.made < MAX_TIME for r in refused)
            and len({r.author.partition(":")[0] for r in refused}) <= MAX_HOMES,
            "a chart": all(_is_chart(p.chart) for r in records for p in r.photos if p.chart),
            "a place": all(abs(p.latitude) <= 90 and abs(p.longitude) <= 180 for p in places),
        }
        if wrong := [what for what, holds in sound.items() if not holds]:
            raise ValueError(wrong[0])
        return self


@dataclass(frozen=True)
class Lent:
    edition: Edition  # the newest that was imported here
    digests: set[str]
    records: set[int | None]


async def lent(db: Database) -> dict[str, Lent]:
    """By site."""
    editions = await db.rows("SELECT id, made FROM other_sites")
    found = {site: Lent(Edition(site=site, made=made), set(), set()) for site, made in editions}
    for site, digest, record in await db.rows(
        "SELECT site, digest, record FROM holdings WHERE site NOT NULL"
    ):
        found[site].digests.add(digest)
        found[site].records.add(record)
    return found


async def catch_up(restored: Database, later: Database) -> None:
    """Schema 11 kept no trace of a withdrawal, but for a newer edition and the photo's absence."""
    known, held = await lent(later), {digest for (digest,) in await later.rows(holdings.HELD)}
    for site, then in (await lent(restored)).items():
        if (edition := known.get(site, then).edition).made > then.edition.made:
            await edition.note(restored)
            await refusals.merge(restored, edition.withdrawals(then.digests - held))


async def edited_fields(db: Database) -> dict[str, list[str]]:
    """By motif, the fields that the home stores itself."""
    rows = await db.rows("SELECT * FROM motifs WHERE deleted IS NOT 1")
    return {row["id"]: [name for name in FIELDS if row[name] is not None] for row in rows}


def _is_chart(text: str) -> bool:
    try:
        return len(text) <= MAX_CHART and bool(parse_chart(text))
    except ChartError:
        return False
