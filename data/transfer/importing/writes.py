"""What an import writes, its report, and the writing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from core.errors import TransferError
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_impressions, save_motif, save_picture
from data.curation import knowledge
from data.curation.motifs import retire
from data.home import Home
from data.records import erasures, states
from data.records.record import Location, Record
from data.transfer.cells import cell_text
from data.transfer.importing import borrowed
from data.transfer.importing.plan import Plan
from data.transfer.importing.questions import Question
from data.transfer.importing.reconcile import Holdings, Writes
from data.transfer.phrases import Phrase, joined


@dataclass(frozen=True)
class Report:
    new_motif_names: list[str]
    changed_motif_names: list[str]
    new_impressions: int
    new_pictures: int
    hidden_pictures: int  # of the new ones: for curators only
    web_pictures: int  # of the new ones
    changed_pictures: int
    withdrawn_pictures: int  # by the site that they came from
    known_pictures: int
    new_records: int
    waiting_records: int  # of the new ones
    corrected_records: int
    remarks: list[Phrase]
    questions: list[Question]  # unanswered, so that each took its default
    done: bool = False  # False: it is a preview
    change: int | None = None

    @property
    def new_motifs(self) -> int:
        return len(self.new_motif_names)

    @property
    def changed_motifs(self) -> int:
        return len(self.changed_motif_names)

    @property
    def skipped(self) -> int:
        return sum(remark.startswith(("Skipped", "Left out")) for remark in self.remarks)

    @property
    def changes(self) -> bool:
        new = self.new_motifs + self.new_impressions + self.new_pictures + self.new_records
        changed = self.changed_motifs + self.changed_pictures + self.corrected_records
        return bool(new + changed + self.withdrawn_pictures)


def report(plan: Plan, writes: Writes, here: Holdings) -> Report:
    catalogue = here.catalogue
    records = {record.id: record for record in here.records}
    photos = [(d, p.shown, p.rights.get("web")) for d, p in writes.pictures.items()]
    holders = [(record, record.photos) for record in writes.records]
    holders += [(records[n], tuple(added)) for n, added in writes.added_photos.items()]
    photos += [(p.digest, r.shown and not p.hidden, r.web) for r, own in holders for p in own]
    new = {d: (shown, shown and web) for d, shown, web in photos if d not in here.digests}
    changed = {
        key
        for key, fields in plan.changes.items()
        if (old := catalogue.motifs.get(key)) and replace(old, **fields) != old
    }
    changed |= {*plan.deletions, *(motif.id for motif, _ in plan.knowledge)} & {*catalogue.motifs}
    remarks = [*plan.remarks, *writes.remarks]
    remarks += [_correction(records[n], values) for n, values in writes.corrections.items()]
    return Report(
        new_motif_names=[m.name for key, m in plan.motifs.items() if key not in catalogue.motifs],
        changed_motif_names=sorted(catalogue.motifs[key].name for key in changed),
        new_impressions=len(plan.impressions),
        new_pictures=len(new),
        hidden_pictures=sum(not shown for shown, _ in new.values()),
        web_pictures=sum(bool(web) for _, web in new.values()),
        changed_pictures=len({*writes.relabelled, *(digest for _, digest in writes.hidden_photos)}),
        withdrawn_pictures=len(plan.withdrawn),
        known_pictures=writes.known_pictures,
        new_records=len(writes.records),
        waiting_records=sum(record.status in ("draft", "waiting") for record in writes.records),
        corrected_records=len(writes.corrections.keys() | writes.added_photos.keys()),
        remarks=remarks,
        questions=[q for q in plan.questions.open.values() if q.default],
    )


async def write(home: Home, plan: Plan, writes: Writes, here: Holdings) -> None:
    """Inside the import's change."""
    db = home.db
    added = (photo.digest for photos in writes.added_photos.values() for photo in photos)
    digests = {*writes.pictures, *added, *(d for r in writes.records for d in r.digests)}
    erased = await erasures.load(db)
    deleted = {key for (key,) in await db.rows("SELECT id FROM motifs WHERE deleted")}
    if (deleted - here.catalogue.deleted) & plan.motifs.keys() or any(
        digest in erased.marks or not home.picture_path(digest).exists()
        for digest in {*digests, *writes.relabelled}
    ):
        raise TransferError(
            Phrase("A picture or a motif was deleted meanwhile. Run the import again.")
        )

    await borrowed.note(db, plan.edition, digests)
    await save_impressions(db, plan.impressions)
    for key, motif in plan.motifs.items():
        if plan.changes.get(key) or key not in here.catalogue.motifs:
            await save_motif(db, motif, **plan.changes.get(key, {}))
    for key, heir in plan.deletions.items():
        await retire(
            db, here.catalogue.motifs.get(key) or Motif(key, key), plan.motifs.get(heir or "")
        )
    for motif, said in plan.knowledge:
        await knowledge.restore(db, motif, [said])
    for digest, picture in (writes.pictures | writes.relabelled).items():
        motif = (plan.motifs.get(picture.motif or "")) or here.catalogue.motifs[picture.motif or ""]
        values = {"shown": picture.shown, "file_name": picture.file_name, **picture.rights}
        await save_picture(db, digest, motif, **values)
    for record in writes.records:
        if number := await erasures.restore_record(db, record):
            for voice in (voice for voice in record.voices if voice.digest in plan.voices):
                await states.add_voice(db, number, voice, plan.voices[voice.digest]())
    for number, photos in writes.added_photos.items():
        if await states.state(db, number):
            await states.add_photos(db, number, photos)
    for number, digest in writes.hidden_photos:
        await states.change_photo(db, number, digest, hidden=True)
    for number, values in writes.corrections.items():
        await states.change(db, number, **values)
    for mark in plan.erased:
        await db.execute("INSERT OR IGNORE INTO erased VALUES (?)", mark)


def _correction(record: Record, values: Mapping[str, Any]) -> Phrase:
    pairs = [(name, getattr(record, name), new) for name, new in values.items() if name != "fields"]
    fields = values.get("fields", record.fields)
    pairs += [(n, record.fields.get(n), fields.get(n)) for n in {**record.fields, **fields}]
    parts = (
        Phrase('{} "{}" to "{}"', name, _shown(old), _shown(new))
        for name, old, new in pairs
        if old != new
    )
    return Phrase("Record {}: {}", record.id, joined("; ", parts))


def _shown(value: object) -> str:
    if isinstance(value, Location):
        return f"{value.latitude}, {value.longitude}"
    return cell_text(value)[:80]
