"""Erasure leaves no byte, and an older export never overrules what a contributor has said since."""

import random
import shutil
import time
from dataclasses import replace
from datetime import timedelta

import pytest

from data.catalogue import changes
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue
from data.charts import kept
from data.chat import retention
from data.chat.roles import Roles
from data.curation import knowledge, motifs, photos, review
from data.curation.editor import Editor
from data.home import SET_ASIDE, open_home
from data.photos import refusals
from data.records import downloads, intake, notices, record, removal, states, visits
from data.records.consent import choose_publishing, give_consent, restore_record
from data.records.record import find_record, stream_records
from tests.fieldwork import contribute, snapshot

ANI = 7_000_000_001


@pytest.fixture
async def exported(home):
    await give_consent(home.db, ANI, "Ani", "shown")
    await choose_publishing(home.db, ANI, web=True, credit="Ani", licence="CC BY 4.0")
    sent = await contribute(home, ANI, snapshot(1), snapshot(2))
    await states.change(home.db, sent.id, status="approved", fields={"Tahun": "1985"})
    return await find_record(home.db, sent.id)


@pytest.fixture
async def other(tmp_path):
    async with open_home(tmp_path / "other") as home:
        yield home.db


async def test_a_record_arrives_whole_and_once(exported, other):
    assert [await restore_record(other, exported) for _ in range(2)] == [1, None]
    assert replace(await find_record(other, 1), version=exported.version) == exported


async def test_what_was_deleted_stays_deleted(home, exported):
    first, second = exported.digests
    await removal.delete_file(home.db, exported.id, first)
    marks = await refusals.erased(home.db)
    assert first in marks and second not in marks
    await removal.delete_record(home.db, exported.id)
    assert await restore_record(home.db, exported) is None
    await contribute(home, ANI, snapshot(1))  # She gives it again herself.
    assert first not in await refusals.erased(home.db)


async def test_an_erasure_holds_in_a_home_that_never_had_the_record(exported, other):
    await removal.forget_contributor(other, ANI)
    assert (await refusals.erased(other)).covers(exported)
    assert await restore_record(other, exported) is None
    later = replace(exported, created=exported.created + timedelta(days=1))
    assert await restore_record(other, later)


@pytest.mark.parametrize(("answer", "shown"), [("no", False), ("curators", False), ("shown", True)])
async def test_the_stricter_answer_holds(exported, other, answer, shown):
    await (removal.refuse(other, ANI) if answer == "no" else give_consent(other, ANI, "A", answer))
    kept = await find_record(other, await restore_record(other, exported))
    assert (kept.shown, kept.web, kept.credit, kept.licence) == (shown, False, "", "")


async def test_a_stream_misses_no_record_between_batches(exported, other, monkeypatch):
    monkeypatch.setattr(record, "BATCH", 2)
    for n in range(7):
        await states.add_record(other, replace(exported, key=str(n), contributor=None, web=n != 2))
    assert [r.key async for r in stream_records(other, record.PUBLISHED)] == list("013456")


def everything_in(home):
    return b"".join(path.read_bytes() for path in home.folder.rglob("*") if path.is_file())


async def test_an_erasure_leaves_no_byte_of_her_in_any_file_of_the_home(home, exported, tmp_path):
    db, roles, pulir = home.db, Roles(home.db, frozenset({9})), Motif("pulir", "Pulir")
    await roles.accept(await roles.invite(9), ANI, "Ani Kurator")
    await roles.invite(ANI)
    await states.change(db, exported.id, weaver="Mak Uniang")
    await states.withhold(db, exported.id, True)
    theirs = await contribute(home, 8, snapshot(3))
    await photos.hide(Editor(home, ANI), theirs.digests)
    remark = await knowledge.begin(db, ANI, pulir, "id", "Kata nenek")
    await knowledge.set_region(db, remark, "Siak")
    await knowledge.send(db, remark)
    await db.execute(  # She traced a photo that another member of a group had searched.
        "INSERT INTO searches (id, chat, person, message, file_id, small_file_id, caption, created)"
        " VALUES (1, -5, 8, 1, '', '', '', 0)"
    )
    await kept.begin(db, 1, ANI, None)
    await db.checkpoint()
    shutil.copytree(home.folder, tmp_path / "aside")
    (tmp_path / "aside").rename(home.folder / f"{SET_ASIDE}1")
    assert await removal.belongings(db, ANI) == removal.Belongings(1, 1, 0, curator=True)
    traces = [b"Ani Kurator", b"Mak Uniang", b"Kata nenek", ANI.to_bytes(6)]
    traces += [exported.digests[0].encode(), exported.key.encode()]
    assert all(trace in everything_in(home) for trace in traces)

    await removal.forget(home, ANI, 0)
    await roles.load()
    assert [trace for trace in traces if trace in everything_in(home)] == []
    assert b"%d" % ANI not in everything_in(home)
    assert len(list(home.folder.rglob("*.jpg"))) == 2 and roles.curators == {9}


@pytest.mark.parametrize("large", [False, True])
async def test_no_page_of_a_busy_database_keeps_a_scrap_of_the_erased(home, large, monkeypatch):
    """SQLite overwrites a deleted row, but not the copies that moving it between pages has left."""
    rng, db, people = random.Random(1), home.db, range(ANI, ANI + 30)
    async with db.transaction():
        for step in range(4000):
            person = rng.choice(people)
            await db.execute(
                "REPLACE INTO held (person, message, sent, photo, body) VALUES (?, ?, 0, 0, ?)",
                *(person, rng.randrange(60), f"kata-{person}" * rng.randrange(1, 9) + str(step)),
            )
    if large:
        monkeypatch.setattr(removal, "QUICK_REWRITE_BYTES", 2**10)
    for person in people[::2]:
        await removal.forget(home, person, 0)
    if large:
        monkeypatch.setattr(time, "time", lambda now=time.time(): now + 10**6)  # noqa: B008
        await removal.finish_erasures(home)
    left = everything_in(home)
    assert [p for p in people if b"%d" % p in left or p.to_bytes(6) in left] == [*people[1::2]]


async def test_every_column_of_whole_numbers_is_a_person_s_or_known_not_to_be(home):
    """Erasure finds a person's columns by their names. A new name must be put on one side."""
    rows = await home.db.rows(
        "SELECT c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.type = 'INTEGER'"
    )
    assert {name for (name,) in rows} - set(retention.PERSON_COLUMNS) <= set(NOBODY.split())


NOBODY = """
float_limit number
agrees announced answered_by aside asked bot change changed_by changing closed closed_by confirmed
corrects crashes created credit_unread data_saver deleted details_first due elsewhere every_photo
failures holding id kept_from ledger_size made message moved_to names_first obeyed photo record
removed revision saved search seconds sent shown since size topic touched traceable tries turns
undone update_id version waits web wiped rough simple part seen
"""


async def test_an_erased_person_s_mark_differs_from_home_to_home(home, other):
    for db in (home.db, other):
        await removal.forget_contributor(db, ANI)
    (here,), (there,) = await refusals.standing(home.db), await refusals.standing(other)
    assert here.subject[-6:] != there.subject[-6:]


async def test_words_taken_out_of_a_record_leave_its_caption_and_stay_out(home):
    db, catalogue = home.db, await load_catalogue(home)
    caption = "Pulir, dari Nenek Ros\nPenenun: Mak Uniang\nPemilik: Haji Daud"
    await give_consent(db, ANI, "Ani", "shown")
    await visits.begin_cloth(db, ANI)
    sent = intake.Sent(time.time(), caption, downloads.File("1:2:3", "file"))
    number = await intake.Intake(db, catalogue, ANI).take([sent])
    await states.change(db, number, weaver="", note="", fields={})
    for edited in (caption, caption.replace("Pulir", "Keker")):
        await intake.Intake(db, catalogue, ANI).edit_caption("1:2:3", edited)
        await db.checkpoint()
        assert not [w for w in (b"Uniang", b"Nenek Ros", b"Daud") if w in everything_in(home)]
    now = await find_record(db, number)
    assert (now.motif, now.weaver, now.note, now.fields) == ("keker", "", "", {})
    await intake.Intake(db, catalogue, ANI).edit_caption("1:2:3", caption.replace("Uniang", "Sari"))
    assert (await find_record(db, number)).weaver == "Mak Sari"


async def test_a_notice_knows_what_changed_and_why(home):
    editor, known = Editor(home), (await load_catalogue(home)).motifs

    async def heard():
        (news,) = await notices.unsent(home.db, ANI)
        await notices.mark_told(home.db, [news.record])
        return news.change.kind, news.change.undone, news.motifs_before, news.record.motifs

    record = await contribute(home, ANI, snapshot(1))
    await review.approve(editor, record, known["pulir"])
    assert await heard() == ("approve", False, (), ("pulir",))
    merged = await motifs.merge(editor, known["pulir"], known["keker"])
    assert await heard() == ("merge", False, ("pulir",), ("keker",))
    await changes.undo(home.db, merged.id)
    assert await heard() == ("merge", True, ("keker",), ("pulir",))
    await motifs.delete(editor, known["pulir"])
    assert await heard() == ("delete", False, ("pulir",), ())
    await photos.erase(home, record.digests)
    assert await heard() == ("photo-erase", False, (), ())
