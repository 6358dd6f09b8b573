import asyncio
import sqlite3
from contextlib import closing

import pytest

from core.errors import HomeError
from data.home import DATABASE, open_home
from tests.fieldwork import bytes_on_disk


async def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(HomeError, match=r"needs SQLite 3\.37"):
        async with open_home(tmp_path):
            pass


async def test_a_checkpoint_waits_for_a_transaction_and_then_wipes_the_log(home):
    await home.db.execute("INSERT INTO seen_updates VALUES ('Rahasia', 0)")
    async with home.db.transaction():
        await home.db.execute("DELETE FROM seen_updates")
        wiping = asyncio.create_task(home.db.checkpoint())
        await asyncio.sleep(0.3)
    await wiping
    assert b"Rahasia" not in bytes_on_disk(home)


async def test_a_checkpoint_gives_way_to_a_reader_in_another_process(home):
    with closing(sqlite3.connect(home.folder / DATABASE)) as reader:
        reader.executescript("BEGIN; SELECT * FROM seen_updates")
        await home.db.execute("INSERT INTO seen_updates VALUES ('new', 0)")
        await asyncio.wait_for(home.db.checkpoint(), 10)
    assert await home.db.value("PRAGMA busy_timeout") == 30_000
