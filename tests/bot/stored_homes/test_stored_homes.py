"""Homes that earlier releases wrote must open whole. One from a later release is left alone."""

import math
import shutil
import sqlite3
from contextlib import closing

import pytest

from core.chart import files
from core.errors import HomeError
from data.catalogue import parts
from data.charts import kept
from data.chat import preferences, retention, saved_searches
from data.database import MIGRATIONS
from data.home import DATABASE, digest_of, open_home
from data.photos import refusals
from data.records import visits
from data.records.record import Location, list_records, voice_content
from tests.bot.chat.test_charts import doubtful_chart
from tests.bot.stored_homes.make import (
    ANI,
    BUDI,
    CHART,
    DEWI,
    EKO,
    ERASED,
    FITRI,
    FOLDER,
    KNOWN,
    MEANING,
    VOICE,
)
from tests.fieldwork import SIAK, bytes_on_disk
from tests.process import CURATOR, BotProcess

HOMES = sorted(path.parent for path in FOLDER.glob(f"*/{DATABASE}"))


@pytest.fixture(params=HOMES, ids=lambda path: path.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "home")


def query(folder, sql):
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        return db.execute(sql).fetchall()


async def test_migrating_gives_the_schema_of_a_new_home(stored, tmp_path):
    """So a migration that was released and then edited is caught."""
    for folder in (stored, tmp_path / "new"):
        async with open_home(folder):
            pass
    sql = "SELECT name, sql FROM sqlite_schema ORDER BY name"
    assert query(stored, sql) == query(tmp_path / "new", sql)
    assert query(stored, "PRAGMA foreign_key_check") == []


async def test_everything_in_it_still_works(stored, telegram, launch, monkeypatch):
    monkeypatch.setattr(saved_searches, "KEPT_SECONDS", math.inf)
    monkeypatch.setattr(retention, "FILE_ID_SECONDS", math.inf)
    monkeypatch.setattr(visits, "IDLE_SECONDS", math.inf)
    ani, budi = telegram.person(user_id=ANI), telegram.person(user_id=BUDI)
    curator = telegram.person(user_id=CURATOR)
    ani.chat.last_id = budi.chat.last_id = curator.chat.last_id = 100  # They have written before.
    bot = await launch()

    records = (await list_records(bot.db))[:4]
    assert [(r.id, r.contributor, r.motif, r.status, len(r.digests)) for r in records] == [
        (1, ANI, "pulir", "approved", 2),
        (2, ANI, "keker", "rejected", 1),
        (3, ANI, "rangrang", "waiting", 1),
        (4, BUDI, "pulir", "draft", 1),
    ]
    first = records[0]
    assert (first.weaver, first.note) == ("Sanggar Uji", "Catatan uji 🧵")
    assert first.place == Location(*SIAK, "shared")
    assert [record.shown for record in records] == [True, True, True, False]
    for digest in (digest for record in records for digest in record.digests):
        assert digest_of(bot.home.picture_path(digest).read_bytes()) == digest
    catalogue = await bot.app.searcher.catalogue()
    photos = [p for p in catalogue.pictures.values() if not p.drawn and p.record <= 4]
    assert {p.id for p in photos} == set(first.digests)
    assert not any(r.web or r.credit or r.licence for r in records)  # Nobody chose them.
    assert [r.motif_name.lower() for r in records[1:]] == ["keker", "rangrang", "pulir"]
    assert catalogue.motifs["corak-uji"].name == "Corak Uji"

    await telegram.idle()
    assert "3 catatan" in ani.inbox.text  # Asked of the earlier release.
    card = await ani.send("Pulir")
    assert MEANING in card.text
    assert "kedaluwarsa" in (await ani.press(card, "pictures:1:0")).toast  # An old button says so.
    assert "No. 4" in (await budi.send("/done")).text
    assert "/myrecords" in budi.inbox.text  # He chose English.
    history = await curator.send("/riwayat")
    while not any(label.split()[0] == "#4" for label in history.buttons):
        history = await curator.tap(history, "›")
    await curator.tap(await curator.tap(history, "#4"), "Batalkan")
    assert MEANING not in (await ani.send("Pulir")).text


@pytest.mark.parametrize("stored", HOMES[1:], indirect=True, ids=lambda path: path.name)
async def test_what_the_first_release_could_not_store(stored, launch):
    bot = await launch()
    cloth, traced, imported = (await list_records(bot.db))[4:7]
    assert (cloth.motifs, cloth.fields) == (("kabut", "keker"), {"Tahun": "1985"})
    assert (cloth.published, cloth.credit, cloth.licence) == (True, "Citra", "CC BY 4.0")
    assert cloth.photos[0].file_name == "IMG_5.jpg"
    assert await voice_content(bot.db, cloth.voices[0].digest) == VOICE
    assert traced.photos[0].chart and not traced.published
    assert imported.contributor is None and "T-1" in imported.fields.values()
    catalogue = await bot.app.searcher.catalogue()
    assert any(picture.drawn for picture in catalogue.pictures_of("corak-uji"))
    assert [each.text for each in catalogue.motifs["keker"].knowledge] == [KNOWN]
    assert DEWI in bot.app.curators and EKO in bot.app.roles.blocked
    assert await refusals.refusing(bot.db, ["erase"], [EKO])
    assert ERASED.encode() not in bytes_on_disk(bot.home)


@pytest.mark.parametrize("stored", HOMES[2:], indirect=True, ids=lambda path: path.name)
async def test_named_parts_and_kept_charts(stored, launch):
    bot = await launch()
    top, bottom = await parts.of_records(bot.db, [9])
    assert [(p.motif, p.by) for p in (top, bottom)] == [("kabut", "person"), ("keker", "person")]
    assert top.mask.pieces[0][:, 1].mean() < 0.5 < bottom.mask.pieces[0][:, 1].mean()
    [(number, name)] = (await kept.names(bot.db, FITRI)).items()
    chart, turned = (
        (await kept.find(bot.db, FITRI, number)).chart,
        files.read(doubtful_chart()).turned(),
    )
    assert (name, chart.rows, chart.doubts) == (CHART, turned.rows, turned.doubts)
    assert (await preferences.load(bot.db, FITRI, FITRI)).float_limit == 4


async def test_a_home_of_a_newer_release_is_refused_untouched(stored, telegram, launch, tmp_path):
    def contents():
        paths = (path for path in stored.rglob("*") if path.name != "serve.lock")
        return {path: path.is_file() and path.read_bytes() for path in paths}

    query(stored, "PRAGMA journal_mode = WAL")
    query(stored, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = contents()
    telegram.person().phone.send("/start")
    with pytest.raises(HomeError, match="newer release"):
        await launch()
    assert len(telegram.world.updates.pending) == 1

    (tmp_path / "table.csv").write_text("name,meaning\nUji,Uji\n")
    for command in (("import", tmp_path / "table.csv"), ("export", tmp_path), ("backup", tmp_path)):
        status, output = await BotProcess(telegram, stored).run(*command)
        assert status == 1
        assert "newer release" in output
    assert contents() == before
