"""Random imports, edits, approvals and erasures, and what must hold after each of them."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from core.errors import CatalogueError, TransferError
from data.catalogue import changes
from data.catalogue.changes import Refused
from data.catalogue.lookup import one_named
from data.catalogue.snapshot import load_catalogue
from data.curation import knowledge, motifs, photos, review
from data.curation.editor import Editor
from data.records import corrections, removal, states
from data.records.consent import give_consent
from data.records.record import list_records
from data.transfer.export import export
from tests.data.transfer.samples import load, write
from tests.fieldwork import bytes_on_disk, contribute, snapshot, stored_files

PEOPLE, CURATOR = (7_000_000_001, 7_000_000_002), 7_000_000_003
NAMES = ("Pulir", "Keker", "Zapin", "Lancang Kuning")


class Story:
    def __init__(self, home, folder, seed):
        self.home, self.db, self.folder, self.rng = home, home.db, folder, random.Random(seed)
        self.editor = Editor(home, CURATOR)
        self.count = 0
        self.old_export = None
        self.secrets = {}  # by record key: its note, and its photos
        self.erased = []
        self.consent = {}  # each person's latest answer
        self.withheld = set()

    async def state(self):
        catalogue = await load_catalogue(self.home)
        records = [replace(record, version=0) for record in await list_records(self.db)]
        remarks = await self.db.rows("SELECT key, motif, status FROM local_knowledge")
        order = list(catalogue.pictures), list(catalogue.motifs)
        return replace(catalogue, revision=0), order, records, list(map(tuple, remarks))

    async def change(self):
        """Something that a curator or the operator does."""
        rng, by, catalogue = self.rng, self.editor, await load_catalogue(self.home)
        known = [m for name in NAMES if (m := one_named(catalogue, name))]
        one, other = (rng.choice(known or list(catalogue.motifs.values())) for _ in range(2))
        records = await list_records(self.db)
        digests = [p.id for p in catalogue.pictures.values() if not p.drawn]
        some = rng.sample(digests, min(2, len(digests)))
        text = f"Makna {rng.randrange(4)}"
        choices = [
            self.import_files,
            self.import_files,
            lambda: motifs.add(by, motifs.new_motif(rng.choice(NAMES))),
            lambda: motifs.edit(by, one, **{f"meaning_{rng.choice(['id', 'ms', 'en'])}": text}),
            lambda: motifs.edit(by, one, sources=(text,), impressions=("Sabar",)),
            lambda: motifs.confirm(by, one),
            lambda: motifs.rename(by, one, f"{rng.choice(NAMES)} Baru"),
            lambda: motifs.merge(by, one, other),
            lambda: motifs.delete(by, one),
        ]
        if self.old_export:
            choices.append(lambda: load(self.home, self.old_export))
        if some:
            choices += [
                lambda: photos.move(by, some, one),
                lambda: photos.hide(by, some, rng.random() < 0.5),
                lambda: photos.remove(by, some[:1]),
                lambda: photos.choose_card(by, some[0]),
            ]
        if records:
            record = rng.choice(records)
            choices += 2 * [
                lambda: review.approve(by, record, one, "alasan"),
                lambda: review.approve_all(by, [(r.id, r.version) for r in records if r.motif]),
            ]
            choices += [
                lambda: review.reject(by, record, "buram"),
                lambda: review.correct(by, record.id, note="", place=[0.1 + 0.2, 1 / 3, "typed"]),
                lambda: review.correct(
                    by, record.id, motifs=[one.id, other.id], fields={"T": text}
                ),
            ]
        remark = next(iter(await knowledge.to_read(self.db)), None)
        if remark and remark.motif in catalogue.motifs:
            about = catalogue.motifs[remark.motif]
            choices += 2 * [lambda: knowledge.decide(by, remark, about, accept=True)]
        with suppress(CatalogueError, TransferError):
            await rng.choice(choices)()

    async def import_files(self):
        self.count += 1
        rng, folder = self.rng, self.folder / f"in{self.count}"
        row = f"{rng.choice(NAMES)},Makna {self.count},a.jpg,{rng.choice(['ya', 'tidak'])}"
        table = f"Nama,Makna,Foto,Tampilkan\n{row}"
        await load(self.home, write(folder, {"t.csv": table, "a.jpg": rng.randrange(6)}) / "t.csv")

    async def own_act(self):
        """Something that a contributor does, which no undo may reverse."""
        rng, db, person = self.rng, self.db, self.rng.choice(PEOPLE)
        self.count += 1
        own = await list_records(db, contributor=person)
        record = rng.choice(own) if own else None
        catalogue = await load_catalogue(self.home)
        motif = one_named(catalogue, rng.choice(NAMES))
        match rng.randrange(9) if record else 0:
            case 0 | 1 | 2:
                note, pictures = (
                    f"rahasia-{self.count}.",
                    map(snapshot, (self.count, self.count + 999)),
                )
                made = await contribute(
                    self.home, person, *pictures, motif=motif and motif.id, note=note
                )
                self.secrets[made.key] = note, made.digests
            case 3:
                self.consent[person] = rng.choice(["shown", "curators"])
                await give_consent(db, person, "P", self.consent[person])
            case 4:
                await states.withhold(db, record.id, True)
                self.withheld.add(record.key)
            case 5:
                await corrections.name_motifs(db, record.id, [], f"Nama {self.count}")
            case 6:
                await removal.delete_record(db, record.id)
                self.erased.append(record.key)
            case 7:
                await removal.forget_contributor(db, person)
                self.erased += [each.key for each in own]
                self.consent.pop(person, None)
            case 8 if motif:
                number = await knowledge.begin(db, person, motif, "id", "Lain di sini")
                await knowledge.set_region(db, number, "Siak")
                await knowledge.send(db, number)

    async def check(self):
        await removal.purge(self.home)
        await self.db.checkpoint()
        catalogue, records = await load_catalogue(self.home), await list_records(self.db)
        files, disk = stored_files(self.home), bytes_on_disk(self.home)
        for key in self.erased:
            note, digests = self.secrets[key]
            assert note.encode() not in disk and files.isdisjoint(digests)
            assert key not in {record.key for record in records}
        sendable = {p.id for motif in catalogue.motifs for p in catalogue.pictures_of(motif)}
        for record in records:
            refused = (
                self.consent.get(record.contributor) == "curators" or record.key in self.withheld
            )
            for each in record.photos:
                if refused or each.hidden or each.removed or record.status != "approved":
                    assert each.digest not in sendable
            assert files.issuperset(record.digests)
            assert record.status != "approved" or catalogue.motifs.keys() >= set(record.motifs)
        assert files >= {p.id for p in catalogue.pictures.values() if not p.drawn}
        assert not await self.db.rows("PRAGMA foreign_key_check")


@pytest.mark.parametrize("seed", range(4))
async def test_undo_restores_exactly_and_never_reverses_an_erasure_or_a_no(home, tmp_path, seed):
    story = Story(home, tmp_path, seed)
    rng, exact = story.rng, 0
    earlier = []  # each change, with the state before it, since the last act of another kind
    for step in range(70):
        if step == 25:
            story.old_export = (await export(home, tmp_path / "old.zip"))[1][0]
        roll = rng.random()
        if roll < 0.2 or step < 4:
            await story.own_act()
            earlier.clear()
        elif roll < 0.7:
            before, last = await story.state(), await changes.history(home.db, 1)
            await story.change()
            if (now := await changes.history(home.db, 1)) != last:
                earlier.append((now[0].id, before))
            else:
                assert await story.state() == before
        elif roll < 0.9 and earlier:
            number, before = earlier.pop()
            await changes.undo(home.db, number)
            assert await story.state() == before
            exact += 1
        elif past := await changes.history(home.db, 99):
            before = await story.state()
            try:
                await changes.undo(home.db, rng.choice(past).id)
                earlier.clear()
            except Refused:
                assert await story.state() == before
        await story.check()
    assert exact

    # Even notes that only the log still holds go with their people.
    for record in await list_records(home.db):
        await review.correct(story.editor, record.id, note="")
    for person in PEOPLE:
        await removal.forget_contributor(home.db, person)
    story.erased = list(story.secrets)
    await story.check()
    await load(home, story.old_export)
    for change in await changes.history(home.db, 999):
        with suppress(Refused):
            await changes.undo(home.db, change.id)
    await story.check()
