"""A traced chart's way into the catalogue, and out again."""

import pytest

from bot.chat.states import RecordSheet
from data import starter
from data.catalogue import changes
from data.catalogue.charts import chart_of
from data.curation import review
from data.curation.editor import Editor
from data.records.record import list_records
from tests.bot.chat.record.conftest import press
from tests.bot.conftest import CURATOR
from tests.closeups import anchors


@pytest.fixture
def described():
    drawn = (m for m in starter.motifs() if m.id in starter.chart_texts())
    return next(m for m in drawn if starter.chart(m.id).basis == "described")


@pytest.fixture
def ani(telegram, bot):
    """She has not been asked for her consent yet."""
    return telegram.person("Ani")


async def recorded(bot, person, motif, consent):
    asked = await person.tap(await person.send_photo(anchors(), "/pola"), "Simpan ke catatan")
    assert not await list_records(bot.db)
    saved = await person.tap(asked, consent)
    assert "sudah masuk catatan" in saved.text
    assert ("menjadi pola motifnya" in saved.text) == (consent == "Boleh")
    await person.send(motif.name)
    await person.send("/selesai")
    [record] = await list_records(bot.db)
    return record


async def bases(bot, motif):
    """Of the motif's drawings, each with whether it is shown."""
    await bot.settled()
    pictures = (await bot.app.searcher.catalogue()).pictures.values()
    return {(chart_of(p).basis, p.shown) for p in pictures if p.drawn and p.motif == motif.id}


async def test_an_approved_chart_replaces_a_described_one_until_undone_or_erased(
    telegram, bot, ani, described
):
    record = await recorded(bot, ani, described, "Boleh")
    assert await bases(bot, described) == {("described", True)}
    approval = await review.approve(Editor(bot.home), record, described)
    assert await bases(bot, described) == {("traced", True)}
    budi = telegram.person("Budi")
    sheet = await budi.tap(await budi.send(described.name), "Lembar pola (dari kain)")
    assert "Disalin program" in sheet.text

    await changes.undo(bot.db, approval.id)
    assert await bases(bot, described) == {("described", True)}
    [record] = await list_records(bot.db)
    await review.approve(Editor(bot.home), record, described)
    await budi.send_photo(anchors())
    await bot.settled()
    assert len(list(bot.home.cache.rglob(f"{record.digests[0]}.*"))) > 1

    await ani.tap(await ani.send("/hapus"), "Ya, hapus")
    assert await bases(bot, described) == {("described", True)}
    assert not list(bot.home.cache.rglob(f"{record.digests[0]}.*"))
    assert not await bot.db.rows("SELECT 1 FROM charts")


async def test_a_chart_for_the_curators_teaches_and_is_shown_to_nobody_else(
    telegram, bot, ani, described
):
    record = await recorded(bot, ani, described, "kurator saja")
    await review.approve(Editor(bot.home), record, described)
    assert await bases(bot, described) == {("described", True), ("traced", False)}
    for user, allowed in ((ani.id, True), (CURATOR, True), (77, False)):
        person = ani if user == ani.id else telegram.person("Dewi", user_id=user)
        card = await person.send(described.name)
        assert not any("Lembar pola" in label for label in card.buttons)
        assert bool((await press(bot, person, RecordSheet(record.id))).photos) == allowed
