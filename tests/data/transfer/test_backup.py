import asyncio
import os
import sqlite3
import sys
import zipfile
from contextlib import closing

import pytest

from core.errors import HomeError, TransferError
from core.photo import scrub
from data.catalogue.motif import Motif
from data.chat import preferences
from data.chat.roles import Roles
from data.curation import knowledge
from data.home import alone_in, open_home
from data.photos.refusals import LEDGER
from data.records import consent, removal, states
from data.records.record import list_records
from data.transfer.backup import back_up, restore
from tests.data.transfer.samples import add_record, load, picture, state, write
from tests.fieldwork import contribute, snapshot
from tests.process import ROOT

ANI = 7001


async def restored(backup, folder):
    await restore(backup, folder)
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


async def test_a_picture_deleted_meanwhile_is_not_missed(home, tmp_path):
    digests = sorted([(await add_record(home, number)).digests[0] for number in (1, 2, 3)])

    def delete_last(*_):
        with closing(sqlite3.connect(home.folder / "songket.db")) as db, db:
            db.execute("DELETE FROM holdings WHERE digest = ?", digests[-1:])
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


@pytest.fixture
async def folder(tmp_path):
    """A closed home of two records, and a backup b.zip of the first."""
    async with open_home(tmp_path / "h") as home:
        await add_record(home, 1)
        back_up(home.folder, tmp_path / "b.zip")
        await add_record(home, 2)
    return home.folder


async def sizes(folder):
    async with open_home(folder) as home:
        return len(await list_records(home.db)), len(list(folder.glob("pictures/*")))


def names(folder):
    return {path.name for path in folder.iterdir()} - {"serve.lock", "songket.migrating", LEDGER}


async def killed(call, at):
    """Run a call in a process that dies at this audit event, with no chance to clean up."""
    script = f"""
import asyncio, os, sys
from pathlib import Path, PosixPath
from data.transfer.backup import back_up
from data.transfer.backup import restore
def die(*_): os._exit(9)
sys.addaudithook(lambda event, values: ({at}) and die())
{call}"""
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", script, cwd=ROOT)
    assert await process.wait() == 9


async def test_a_home_is_restored_in_place_and_the_old_one_kept(folder, tmp_path):
    done = await restore(tmp_path / "b.zip", folder)
    assert names(folder) == {"songket.db", "pictures", done.aside.name}
    assert (await sizes(folder), await sizes(done.aside)) == ((1, 1), (2, 2))


async def test_a_home_in_use_is_not_restored(folder, tmp_path):
    with alone_in(folder), pytest.raises(HomeError, match="already running"):
        await restore(tmp_path / "b.zip", folder)
    async with open_home(folder) as importing:
        await list_records(importing.db)
        with pytest.raises(TransferError, match="Another program"):
            await restore(tmp_path / "b.zip", folder)
    assert await sizes(folder) == (2, 2)


async def test_a_damaged_home_is_restored(folder, tmp_path):
    (folder / "songket.db").write_text("not a database" * 100)
    done = await restore(tmp_path / "b.zip", folder)
    assert done.refusals_kept and not done.roles_kept
    assert await sizes(folder) == (1, 1)


async def test_a_damaged_backup_changes_nothing(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.writestr("songket.db", "not a database" * 100)
    with pytest.raises(TransferError, match="is damaged"):
        await restore(tmp_path / "bad.zip", folder)
    assert names(folder) == {"songket.db", "pictures"}
    assert await sizes(folder) == (2, 2)


async def test_a_backup_of_the_first_release_restores(tmp_path):
    stored = ROOT / "tests/bot/stored_homes/0.1.0"
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        for path in [stored / "songket.db", *stored.glob("pictures/*")]:
            archive.write(path, path.relative_to(stored))
    done = await restore(tmp_path / "b.zip", tmp_path / "new")
    records, pictures = await sizes(tmp_path / "new")
    assert records and not done.lost
    assert pictures == len(list(stored.glob("pictures/*")))


@pytest.mark.parametrize(
    ("moving", "after"),
    [
        ("restore-unfinished", (2, 2)),
        ("h/pictures", (1, 1)),
        ("restore-ready-*/songket.db", (1, 1)),
    ],
)
async def test_a_killed_restore_leaves_one_whole_home(folder, tmp_path, moving, after):
    await killed(
        f"asyncio.run(restore({tmp_path / 'b.zip'!r}, {folder!r}))",
        f"event == 'os.rename' and Path(values[0]).match({moving!r})",
    )
    assert not list(folder.rglob(".*"))
    if after == (1, 1):
        with pytest.raises(HomeError, match="has not ended"):
            await sizes(folder)
    with alone_in(folder):  # as the bot's start does
        assert await sizes(folder) == after
    aside = list(folder.glob("before-restore-*"))
    assert names(folder) == {"songket.db", "pictures", *(path.name for path in aside)}
    assert [await sizes(path) for path in aside] == [(2, 2)] * (after == (1, 1))


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="Only Linux has files with no name.")
async def test_a_killed_backup_leaves_nothing(folder, tmp_path):
    (tmp_path / "out").mkdir()
    await killed(f"back_up({folder!r}, {tmp_path / 'out/b.zip'!r}, die)", False)
    assert names(tmp_path / "out") == set()


async def test_a_backup_is_whole_without_nameless_files(folder, tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    back_up(folder, tmp_path / "c.zip")
    assert not list(tmp_path.glob("*.partial"))
    assert (tmp_path / "c.zip").stat().st_mode & 0o077 == 0
    assert len((await restored(tmp_path / "c.zip", tmp_path / "new"))["records"]) == 2


async def test_a_no_that_came_after_the_backup_stands(tmp_path):
    async with open_home(tmp_path / "h") as home:
        db = home.db
        for person in range(ANI, ANI + 4):
            await consent.give_consent(db, person, "Nama", "shown")
            for number in range(2):
                await contribute(home, person, snapshot(2 * (person - ANI) + number))
        await consent.choose_publishing(db, ANI + 3, web=True, credit="Nama")
        await removal.forget_contributor(db, 2)  # She has come back since.
        for person in (1, 2):
            await preferences.save(db, person, "language", "en")
        for text in ("Withdrawn", "Kept"):
            remark = await knowledge.begin(db, 3, Motif("m", "M"), "id", text)
            await knowledge.set_region(db, remark, "Siak")
            await knowledge.send(db, remark)
        back_up(home.folder, tmp_path / "b.zip")
        await removal.forget_contributor(db, 1)
        await removal.forget_contributor(db, ANI)
        await consent.withdraw_consent(db, ANI + 1)
        await removal.delete_record(db, 5)
        await knowledge.withdraw(db, 3, 1)
        await states.withhold(db, 6, True)
        await consent.choose_publishing(db, ANI + 3, web=False)
        await removal.purge(home)
        expected = await list_records(db)
    assert (await restore(tmp_path / "b.zip", home.folder)).refusals_kept
    assert await sizes(home.folder) == (5, 5)
    async with open_home(home.folder) as home:
        assert await list_records(home.db) == expected
        assert not await home.db.row("SELECT 1 FROM contributors WHERE id = ?", ANI)
        assert await home.db.value("SELECT group_concat(chat) FROM preferences") == "2"
        assert [remark.text for remark in await knowledge.sent_by(home.db, 3)] == ["Kept"]


async def test_a_restore_lets_no_removed_curator_or_blocked_person_back(tmp_path):
    async def roles_after_restore(folder):
        await restore(tmp_path / "b.zip", folder)
        async with open_home(folder) as home:
            roles = Roles(home.db, frozenset({1}))
            await roles.load()
            assert await roles.accept(code, 9, "") is None
            return roles.curators, roles.blocked

    async with open_home(tmp_path / "h") as home, open_home(tmp_path / "unused"):
        await add_record(home, 1)
        roles = Roles(home.db, frozenset({1}))
        for person in (2, 3, 4):
            await roles.give(person, "curator", "")
        code = await roles.invite(1)
        back_up(home.folder, tmp_path / "b.zip")
        await roles.accept(code, 5, "")
        await roles.take(3, "curator")
        await roles.give(4, "blocked", "")
    assert await roles_after_restore(tmp_path / "h") == ({1, 2}, {4})
    assert await roles_after_restore(tmp_path / "unused") == ({1, 2, 3, 4}, set())


async def test_nothing_is_open_to_others_in_a_home_made_with_mkdir(tmp_path):
    (tmp_path / "h/pictures").mkdir(mode=0o755, parents=True)
    async with open_home(tmp_path / "h") as home:
        await add_record(home, 1)
        private = [
            *home.folder.glob("songket.db*"),
            home.folder / LEDGER,
            *home.folder.glob("pictures"),
            *home.folder.glob("pictures/*"),
        ]
        assert [path for path in private if path.stat().st_mode & 0o077] == []
