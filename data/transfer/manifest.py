"""What an export says for machines. The CSV files beside it say the same for people."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from data.catalogue.motif import Impression, Motif
from data.records.record import Record

FORMAT = 1
PART = "part.json"  # in every part
CONTENTS = "contents.json"
MOTIFS = "motifs.csv"
RECORDS = "records.csv"
DIGEST = r"[0-9a-f]{32}"


def picture_name(digest: str) -> str:
    return f"pictures/{digest}.jpg"


class ExportPart(BaseModel):
    format: int
    export: str  # the same in all parts of one export
    number: int
    of: Annotated[int, Field(ge=1, le=100_000)]


class ExportedPhoto(BaseModel):
    digest: str
    motif: str
    shown: bool


class Contents(BaseModel):
    impressions: list[Impression]
    motifs: list[Motif]
    edited: dict[str, list[str]]  # by motif: the fields that are the home's own, not the starter's
    photos: list[ExportedPhoto]  # in the catalogue, but for those that a record put there
    records: list[Record]
    tables: dict[str, str]  # digests of the CSV files, so that no edit to them is passed over

    def digests(self) -> list[str]:
        recorded = (digest for record in self.records for digest in record.digests)
        return list(dict.fromkeys([*(photo.digest for photo in self.photos), *recorded]))

    def edits(self, motif: Motif) -> dict[str, Any]:
        return {field: getattr(motif, field) for field in self.edited.get(motif.id, ())}
