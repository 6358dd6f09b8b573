import asyncio
import sqlite3
import zipfile
from contextlib import closing

import pytest

from core.errors import TransferError
from core.photo import scrub
from data.home import open_home
from data.records.record import list_records
from data.transfer.backup import back_up, restore
from tests.data.transfer.samples import add_record, load, picture, state, write


async def restored(backup, folder):
    restore(backup, folder)
    async with open_home(folder) as copy:
        return await state(copy)


async def test_a_restored_home_is_the_same_but_for_stray_files(home, tmp_path):
    await load(home, write(tmp_path / "in", {"Baru/a.jpg": 1}))
    await add_record(home, 1)
    expected = await state(home)
    home.store_picture(scrub(picture(99)))
    assert back_up(home.folder, tmp_path / "b.zip").pictures == 2
    assert await restored(tmp_path / "b.zip", tmp_path / "new") == expected
    assert (tmp_path / "new/songket.db").stat().st_mode & 0o077 == 0


async def test_it_is_consistent_while_records_arrive(home, tmp_path):
    number = 0
    for turn in range(5):
        target = tmp_path / f"{turn}.zip"
        await add_record(home, number := number + 1)
        confirmed = number
        copying = asyncio.create_task(asyncio.to_thread(back_up, home.folder, target))
        while not copying.done():
            await add_record(home, number := number + 1)
        assert copying.result().lost == []
        copy = await restored(target, tmp_path / f"new{turn}")
        assert len(copy["records"]) >= confirmed
        assert set(copy["files"]) == {f"{record.digests[0]}.jpg" for record in copy["records"]}


async def test_a_picture_deleted_meanwhile_starts_it_over(home, tmp_path):
    digests = sorted([(await add_record(home, number)).digests[0] for number in (1, 2, 3)])

    def delete_last(*_):
        with closing(sqlite3.connect(home.folder / "songket.db")) as db, db:
            db.execute("DELETE FROM record_photos WHERE digest = ?", digests[-1:])
        home.picture_path(digests[-1]).unlink(missing_ok=True)

    assert back_up(home.folder, tmp_path / "b.zip", delete_last).lost == []
    assert await restored(tmp_path / "b.zip", tmp_path / "new") == await state(home)


async def test_a_lost_picture_is_named_and_the_rest_kept(home, tmp_path):
    digest = (await add_record(home, 1)).digests[0]
    await add_record(home, 2)
    home.picture_path(digest).unlink()
    assert back_up(home.folder, tmp_path / "b.zip").lost == [f"pictures/{digest}.jpg"]
    copy = await restored(tmp_path / "b.zip", tmp_path / "new")
    assert (copy["records"], len(copy["files"])) == (await list_records(home.db), 1)


async def test_restoring_never_replaces_a_home(home, tmp_path):
    back_up(home.folder, tmp_path / "b.zip")
    await add_record(home, 1)
    with pytest.raises(TransferError, match="already a home"):
        restore(tmp_path / "b.zip", home.folder)
    assert len(await list_records(home.db)) == 1


def test_a_damaged_backup_leaves_no_home(tmp_path):
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("songket.db", "not a database" * 100)
    with pytest.raises(TransferError, match="is damaged"):
        restore(tmp_path / "b.zip", tmp_path / "new")
    assert list((tmp_path / "new").iterdir()) == []
