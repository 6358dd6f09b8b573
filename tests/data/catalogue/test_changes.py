import json
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from core.photo import scrub
from data import starter
from data.catalogue import changes
from data.catalogue.changes import Refused, changing
from data.catalogue.edits import revised
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, revision, save_motif, save_picture
from data.curation import motifs, photos, review
from data.curation.editor import Editor
from data.database import MIGRATIONS
from data.home import DATABASE, open_home
from data.records import removal, states
from data.records.consent import give_consent
from data.records.record import Voice, find_record, list_records
from tests.data.transfer.samples import add_record
from tests.fieldwork import bytes_on_disk, contribute, snapshot, stored_files

ANI = 7_000_000_001
OLD = "Harapan yang tumbuh dari dalam."
MOTIF = Motif("m", "M", meaning_id=OLD, meaning_en="Hope.", sources=("buku",), confirmed=True)
CHANGED = {"to_check": ("en",), "confirmed": False}


@pytest.mark.parametrize(
    ("start", "given", "also"),
    [
        ({}, {"meaning_id": "Kesetiaan."}, CHANGED | {"sources": ()}),
        ({}, {"meaning_id": OLD.replace(".", "!")}, CHANGED),
        ({}, {"meaning_id": "Kesetiaan.", "sources": ("tetua",)}, CHANGED),
        ({}, {"meaning_id": "Setia.", "meaning_en": "Loyal."}, {"sources": (), "confirmed": False}),
        ({}, {"meaning_id": "", "meaning_en": ""}, {"sources": (), "confirmed": False}),
        ({}, {"meaning_ms": "Harapan."}, {}),
        ({"to_check": ("en",)}, {"meaning_en": "Loyalty."}, {"to_check": ()}),
        ({}, {"impressions": ("Sabar",)}, {"confirmed": False}),
        ({}, {"meaning_id": OLD, "region": "Siak"}, {}),
    ],
)
def test_what_follows_from_an_edit(start, given, also):
    motif = replace(MOTIF, **start)
    assert replace(motif, **revised(motif, given)) == replace(motif, **given | also)


async def test_a_preview_or_a_failure_leaves_nothing(home):
    before = await revision(home.db)
    async with changing(home.db, "import", preview=True) as previewed:
        await save_motif(home.db, Motif("baru", "Baru"))
        await save_motif(home.db, Motif("pulir", "Pulir"), region="Siak")
        await add_record(home, 1, shown=True)
    assert previewed.effects.added == {"motifs": 1, "records": 1, "record_photos": 1}
    assert previewed.effects.updated == {"motifs": 1} and previewed.id is None
    with pytest.raises(ZeroDivisionError):
        async with changing(home.db, "import"):
            await add_record(home, 1 // len(await list_records(home.db)))
    assert await revision(home.db) == before and not await changes.history(home.db, 1)
    assert (await motifs.add(Editor(home), Motif("baru", "Baru"))).id == 1


@pytest.mark.parametrize(
    "work",
    [
        lambda db: states.change(db, 1, note="Cerita nenek"),
        lambda db: states.add_voice(db, 1, Voice("v"), b"Cerita nenek"),
        lambda db: states.withhold(db, 1, True),
    ],
)
async def test_undoing_an_import_keeps_the_record_that_its_contributor_has_worked_on(home, work):
    async with changing(home.db, "import") as done:
        await add_record(home, 1, contributor=ANI, shown=True)
        await add_record(home, 2, contributor=8, contributor_name="Budi Santoso")
    await work(home.db)
    hers = await find_record(home.db, 1)
    await changes.undo(home.db, done.id)
    await removal.purge(home)
    await home.db.checkpoint()
    (kept,) = await list_records(home.db)
    assert replace(kept, version=hers.version) == hers and stored_files(home) == set(kept.digests)
    assert b"Budi Santoso" not in bytes_on_disk(home)


async def test_what_a_contributor_overwrites_leaves_the_log(home):
    record = await contribute(home, ANI, snapshot(1), weaver="Mak Uniang")
    done = await review.correct(Editor(home), record.id, weaver="Mak Uniang Sari")
    await states.change(home.db, record.id, weaver="")
    await home.db.checkpoint()
    assert b"Uniang" not in bytes_on_disk(home)
    with pytest.raises(Refused, match="corrected by its contributor"):
        await changes.undo(home.db, done.id)


async def test_a_detail_that_she_adds_does_not_hold_her_record_under_the_wrong_motif(home):
    editor, known = Editor(home), (await load_catalogue(home)).motifs
    record = await contribute(home, ANI, snapshot(1))
    approved = await review.approve(editor, record, known["pulir"])
    merged = await motifs.merge(editor, known["pulir"], known["keker"])
    await states.change(home.db, record.id, weaver="Siti")
    await changes.undo(home.db, merged.id)
    await changes.undo(home.db, approved.id)
    now = await find_record(home.db, record.id)
    assert (now.status, now.motif, now.weaver) == ("waiting", "pulir", "Siti")


async def test_undo_does_not_show_what_she_has_since_refused(home):
    record = await contribute(home, ANI, snapshot(1))
    done = await review.correct(Editor(home), record.id, shown=False, region="Siak")
    await give_consent(home.db, ANI, "Ani", "curators")
    await changes.undo(home.db, done.id)
    now = await find_record(home.db, record.id)
    assert (now.shown, now.region) == (False, "")


async def test_a_removed_photo_s_file_stays_for_as_long_as_undo_needs_it(home, monkeypatch):
    digest = home.store_picture(scrub(snapshot(1)))
    await save_picture(home.db, digest, Motif("pulir", "Pulir"))
    done = await photos.remove(Editor(home), [digest])
    start = time.time()
    for days, files in (
        (changes.KEEP_REMOVED_DAYS - 1, {digest}),
        (changes.KEEP_REMOVED_DAYS + 1, set()),
    ):
        monkeypatch.setattr(time, "time", lambda days=days: start + days * 24 * 3600)
        await changes.expire_removed(home.db)
        await removal.purge(home)
        await removal.sweep(home)
        assert stored_files(home) == files
    with pytest.raises(Refused):
        await changes.undo(home.db, done.id)


async def test_every_kind_of_decision_of_the_first_release_can_still_be_undone(tmp_path):
    waiting = {"status": "waiting", "motif": "pulir"}
    meaning = {"meaning_id": "Baru é", "meaning_en": "", "sources": []}
    values = {"impressions": ["Ketaqwaan", "Sabar"]}
    confirmed = {"meaning_id": "Baru é", "meaning_en": "", **values, "confirmed": True}
    decisions = [
        ("add", None, "zapin", {}, {}),
        ("meaning", None, "pucuk-rebung", dict.fromkeys(meaning), meaning),
        ("impressions", None, "pucuk-rebung", {"impressions": None}, values),
        ("confirm", None, "pucuk-rebung", confirmed | {"confirmed": None}, confirmed),
        ("approve", 1, "tapak", waiting, {"status": "approved", "motif": "tapak", "new": True}),
        ("reject", 2, None, waiting, waiting | {"status": "rejected", "version": 1, "new": False}),
    ]
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.executescript("".join(path.read_text() for path in MIGRATIONS[:3]))
        db.executescript("""
            PRAGMA user_version = 3;
            INSERT INTO motifs (id, name) VALUES ('zapin', 'Zapin'), ('tapak', 'Tapak');
            INSERT INTO motifs (id, name, meaning_id, meaning_en, sources, impressions, confirmed)
            VALUES ('pucuk-rebung', 'Pucuk Rebung', 'Baru é', '', '[]',
                '["Ketaqwaan", "Sabar"]', 1);
            INSERT INTO records (key, created, status, told, motif, shown) VALUES
                ('a', 0, 'approved', 'approved', 'tapak', 1), ('b', 0, 'rejected', '', 'pulir', 1);
            INSERT INTO record_photos (record, digest, listed) VALUES (1, 'd', 1);
            INSERT INTO pictures VALUES ('d', 'tapak', 1);
        """)
        db.executemany(
            "INSERT INTO decisions (curator, made, kind, record, motif, before, after)"
            " VALUES (9, 0, ?, ?, ?, ?, ?)",
            [(*row[:3], *map(json.dumps, row[3:])) for row in decisions],
        )
    async with open_home(tmp_path) as home:
        opened = await load_catalogue(home)
        assert opened.pictures["d"].record == 1
        assert opened.motifs["pucuk-rebung"].meaning("ms") == "Baru é"
        assert [c.kind for c in await changes.history(home.db, 9)] == [
            d[0] for d in decisions[::-1]
        ]
        for number in range(6, 0, -1):
            await changes.undo(home.db, number)
        catalogue = await load_catalogue(home)
        assert (
            tuple(catalogue.motifs.values()) == starter.motifs() and "d" not in catalogue.pictures
        )
        assert {(r.status, r.motif) for r in await list_records(home.db)} == {("waiting", "pulir")}


async def test_no_undo_leaves_a_photo_under_a_motif_that_is_gone(home):
    editor, known = Editor(home), (await load_catalogue(home)).motifs
    digest = home.store_picture(scrub(snapshot(1)))
    await save_picture(home.db, digest, known["pulir"])
    moved = await photos.move(editor, [digest], known["keker"])
    deleted = await motifs.delete(editor, known["pulir"])
    with pytest.raises(Refused, match=f"#{deleted.id} builds on it"):
        await changes.undo(home.db, moved.id)
    revived = await motifs.add(editor, known["pulir"])
    await review.approve(editor, await contribute(home, ANI, snapshot(2)), known["pulir"])
    with pytest.raises(Refused, match="has photos"):
        await changes.undo(home.db, revived.id)


async def test_an_erased_record_leaves_the_log_of_a_change_to_many(home):
    hers, other = [await contribute(home, ANI + n, snapshot(n), note=f"rahasia{n}") for n in (0, 1)]
    async with changing(home.db, "import") as done:
        for record in (hers, other):
            await states.change(home.db, record.id, note="")
    await removal.forget_contributor(home.db, ANI)
    await home.db.checkpoint()
    assert b"rahasia0" not in bytes_on_disk(home)
    await changes.undo(home.db, done.id)
    assert [record.note for record in await list_records(home.db)] == ["rahasia1"]
