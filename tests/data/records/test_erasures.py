"""An older export never overrules what a contributor has said since."""

from dataclasses import replace
from datetime import timedelta

import pytest

from data.home import open_home
from data.records import erasures, record, removal, states
from data.records.consent import choose_publishing, give_consent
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
    assert [await erasures.restore_record(other, exported) for _ in range(2)] == [1, None]
    assert replace(await find_record(other, 1), version=exported.version) == exported


async def test_what_was_deleted_stays_deleted(home, exported):
    first, second = exported.digests
    await removal.delete_file(home.db, exported.id, first)
    marks = (await erasures.load(home.db)).marks
    assert first in marks and second not in marks
    await removal.delete_record(home.db, exported.id)
    assert await erasures.restore_record(home.db, exported) is None
    await contribute(home, ANI, snapshot(1))  # She gives it again herself.
    assert first not in (await erasures.load(home.db)).marks


async def test_an_erasure_holds_in_a_home_that_never_had_the_record(exported, other):
    await removal.forget_contributor(other, ANI)
    assert (await erasures.load(other)).covers(exported)
    assert await erasures.restore_record(other, exported) is None
    later = replace(exported, created=exported.created + timedelta(days=1))
    assert await erasures.restore_record(other, later)


@pytest.mark.parametrize(("answer", "shown"), [("no", False), ("curators", False), ("shown", True)])
async def test_the_stricter_answer_holds(exported, other, answer, shown):
    await (removal.refuse(other, ANI) if answer == "no" else give_consent(other, ANI, "A", answer))
    kept = await find_record(other, await erasures.restore_record(other, exported))
    assert (kept.shown, kept.web, kept.credit, kept.licence) == (shown, False, "", "")


async def test_a_stream_misses_no_record_between_batches(exported, other, monkeypatch):
    monkeypatch.setattr(record, "BATCH", 2)
    for n in range(7):
        await states.add_record(other, replace(exported, key=str(n), contributor=None, web=n != 2))
    assert [r.key async for r in stream_records(other, record.PUBLISHED)] == list("013456")
