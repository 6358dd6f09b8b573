import asyncio
import sqlite3
from dataclasses import replace

import pytest

from core.errors import HomeError
from data import starter
from data.catalogue.lookup import one_named
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, revision, save_motif, save_picture
from data.home import open_home


@pytest.mark.parametrize(
    ("name", "motif"),
    [
        ("pucuk-rebung", "pucuk-rebung"),
        ("PUCUK_REBUNG ", "pucuk-rebung"),
        ("Pucuak Rabuang", "pucuk-rebung"),
        ("lebah bergayut", "lebah-bergantung"),
        ("Teratai", "teratai"),  # Also another motif's alias, but an id wins.
    ],
)
async def test_motifs_are_found_by_id_name_or_alias(home, name, motif):
    assert one_named(await load_catalogue(home), name).id == motif


async def test_an_edit_survives_an_upgrade_and_the_other_fields_are_upgraded(home, monkeypatch):
    keker = (await load_catalogue(home)).motifs["keker"]
    await save_motif(home.db, keker, meaning_id="Cinta sejati.")
    newer = replace(keker, meaning_id="Baru.", region="Sukarara")
    monkeypatch.setattr(starter, "motifs", lambda: (newer,))
    upgraded = (await load_catalogue(home)).motifs["keker"]
    assert (upgraded.meaning_id, upgraded.region) == ("Cinta sejati.", "Sukarara")


async def test_without_the_starter_only_the_homes_own_entries_remain(home):
    await save_motif(home.db, Motif("baru", "Baru"), impressions=["Damai"])
    await save_picture(home.db, "a" * 32, Motif("baru", "Baru"))
    catalogue = await load_catalogue(replace(home, starter=False))
    assert list(catalogue.motifs) == ["baru"]
    assert list(catalogue.impressions) == ["Damai"]
    assert list(catalogue.pictures) == ["a" * 32]


async def test_a_failed_transaction_changes_nothing_and_no_other_task_sees_it(home):
    started = asyncio.Event()

    async def failing():
        async with home.db.transaction():
            await save_motif(home.db, Motif("baru", "Baru"))
            started.set()
            await home.db.execute("INSERT INTO holdings (digest) VALUES ('not stored')")

    task = asyncio.create_task(failing())
    await started.wait()
    assert await revision(home.db) == 0
    with pytest.raises(sqlite3.IntegrityError):
        await task
    assert "baru" not in (await load_catalogue(home)).motifs


async def test_a_home_that_cannot_be_used_names_the_cause(tmp_path):
    (tmp_path / "songket.db").write_text("not a database at all, but a long enough text " * 9)
    with pytest.raises(HomeError, match="not a database"):
        async with open_home(tmp_path):
            pass
    with pytest.raises(HomeError, match="SONGKET_HOME"):
        async with open_home(tmp_path / "songket.db"):
            pass


async def test_a_reload_shares_the_pictures_that_have_not_changed(home):
    same, changed, motif = "a" * 32, "b" * 32, Motif("baru", "Baru")
    for digest in (same, changed):
        await save_picture(home.db, digest, motif)
    earlier = await load_catalogue(home)
    await save_picture(home.db, changed, motif, shown=False)
    later = await load_catalogue(home, earlier)
    assert later == await load_catalogue(home)
    assert later.pictures[same] is earlier.pictures[same]
    assert earlier.pictures[changed].shown and not later.pictures[changed].shown
