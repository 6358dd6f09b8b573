"""A "no" outlasts restores, later imports, and the way to a second home."""

import shutil
import time
import zipfile

import pytest

from core.errors import HomeError, TransferError
from core.photo import scrub
from data.catalogue import changes
from data.catalogue.snapshot import load_catalogue
from data.curation import motifs, photos, review
from data.curation.editor import Editor
from data.home import DATABASE, digest_of, open_home
from data.photos.refusals import LEDGER
from data.records import consent, removal, states
from data.records.record import list_records
from data.transfer.backup import back_up, restore
from data.transfer.export import export
from data.transfer.importing.run import home_to_import_into
from data.transfer.public import published, write_catalogue_file
from tests.data.transfer.samples import load, members, picture, write
from tests.fieldwork import contribute, stored_files

ANI, BUDI, CITRA, CURATOR = range(7_000_000_001, 7_000_000_005)
NUMBERS = {digest_of(scrub(picture(number))): number for number in range(10)}
DIGESTS = list(NUMBERS)


def folder_of(path, *numbers, motif="Pulir"):
    return write(path, {f"{motif}/{number}.jpg": number for number in numbers})


def table_of(path, text):
    """Its photo is a.jpg, which is number 1."""
    return write(path, {"daftar.csv": text, "a.jpg": 1}) / "daftar.csv"


async def in_chat(home):
    pictures = (await load_catalogue(home)).pictures.values()
    return {NUMBERS[p.id] for p in pictures if p.shown and not p.drawn}


async def on_web(home):
    return {NUMBERS[key] for key in (await published(home)).catalogue.pictures if key in NUMBERS}


async def site_file(home, path):
    await write_catalogue_file(home, await published(home), path)
    return path


async def approved(home, person, number):
    await consent.give_consent(home.db, person, f"Nama {person}", "shown")
    await consent.choose_publishing(home.db, person, web=True)
    record = await contribute(home, person, picture(number))
    await review.approve(Editor(home, CURATOR), record, None)
    return record


async def fill(home, tmp_path):
    """Photos 0 to 7, all on the web."""
    await load(home, folder_of(tmp_path / "in", 0, 1, 2, 3), web=True)
    for person, number in ((ANI, 4), (ANI, 5), (BUDI, 6), (CITRA, 7)):
        await approved(home, person, number)
    assert await on_web(home) == set(range(8))


async def refuse(home):
    """It leaves 0 and 4 on the web, and 3 in the chat. 1 and 7 are erased."""
    await photos.erase(home, [DIGESTS[1]])
    await photos.hide(Editor(home, CURATOR), [DIGESTS[2]])
    await photos.hide(Editor(home), [DIGESTS[3]], web_only=True)
    await states.withhold(home.db, (await list_records(home.db, contributor=ANI))[1].id, True)
    await removal.refuse(home.db, BUDI)
    await removal.forget(home, CITRA, 0)


async def assert_refused(home):
    assert (await in_chat(home), await on_web(home)) == ({0, 3, 4}, {0, 4})
    assert not stored_files(home) & {DIGESTS[1], DIGESTS[7]}
    left = b"".join(path.read_bytes() for path in home.folder.rglob("*") if path.is_file())
    assert str(CITRA).encode() not in left and CITRA.to_bytes(6) not in left


@pytest.fixture
async def refused(tmp_path):
    """A closed home, with a backup b.zip from before its refusals."""
    async with open_home(tmp_path / "h") as home:
        await fill(home, tmp_path)
        back_up(home.folder, tmp_path / "b.zip")
        await refuse(home)
    return home.folder


@pytest.mark.parametrize("database", ["sound", "gone", "damaged"])
async def test_restoring_once_or_twice_keeps_every_later_refusal(refused, tmp_path, database):
    for _ in range(2):
        if database == "gone":
            (refused / DATABASE).unlink()
        if database == "damaged":
            (refused / DATABASE).write_text("not a database" * 100)
        assert (await restore(tmp_path / "b.zip", refused)).refusals_kept
        async with open_home(refused) as home:
            await assert_refused(home)


async def test_a_refusal_that_was_lifted_stays_lifted_after_a_restore(refused, tmp_path):
    async with open_home(refused) as home:
        back_up(refused, tmp_path / "later.zip")
        await photos.hide(Editor(home), [DIGESTS[2]], False)
    await restore(tmp_path / "later.zip", refused)
    async with open_home(refused) as home:
        assert await in_chat(home) == {0, 2, 3, 4}


@pytest.mark.parametrize("started", [False, True])
async def test_a_new_machine_says_that_it_cannot_know_until_it_has_the_ledger(
    refused, tmp_path, started
):
    new = tmp_path / "new"
    if started:
        async with open_home(new):
            pass
    for _ in range(2):
        assert not (await restore(tmp_path / "b.zip", new)).refusals_kept
        async with open_home(new) as home:
            back_up(new, made_here := tmp_path / f"{time.time_ns()}.zip")
    assert (await restore(made_here, new)).refusals_kept
    shutil.copy(refused / LEDGER, new)
    assert (await restore(tmp_path / "b.zip", new)).refusals_kept
    async with open_home(new) as home:
        await assert_refused(home)


@pytest.mark.parametrize("way_out", ["ledger", "newest backup"])
async def test_a_new_machine_restores_no_old_backup_unasked(refused, tmp_path, way_out):
    new, old = tmp_path / "new", tmp_path / "old.zip"
    with zipfile.ZipFile(old, "w") as archive:
        for name, content in members(tmp_path / "b.zip").items():
            archive.writestr(zipfile.ZipInfo(name, (2025, 5, 17, 3, 0, 0)), content)
    with pytest.raises(TransferError, match="of 2025-05-17, and would show whatever was erased"):
        await restore(old, new)
    assert [path.name for path in new.iterdir()] in ([], ["serve.lock"])
    if way_out == "ledger":
        shutil.copy(refused / LEDGER, new)
    else:
        back_up(refused, tmp_path / "newest.zip")
        await restore(tmp_path / "newest.zip", new)
    await restore(old, new, without_refusals=way_out != "ledger")
    async with open_home(new) as home:
        await assert_refused(home)


@pytest.mark.parametrize("dry_run", [False, True])
async def test_no_import_starts_afresh_where_the_database_has_vanished(refused, dry_run):
    (refused / DATABASE).unlink()
    with pytest.raises(HomeError, match="has lost its database"):
        async with home_to_import_into(refused, starter=True, dry_run=dry_run):
            pass
    assert not (refused / DATABASE).exists() and (refused / LEDGER).exists()


async def test_a_hidden_photo_that_is_removed_and_imported_again_stays_hidden(home, tmp_path):
    folder, by = folder_of(tmp_path / "in", 0, 1), Editor(home, CURATOR)
    await load(home, folder, web=True)
    await photos.hide(by, [DIGESTS[1]])
    await photos.remove(by, [DIGESTS[1]])
    report = await load(home, folder, web=True)
    assert (report.new_pictures, report.hidden_pictures, report.web_pictures) == (1, 1, 0)
    assert "An earlier no still holds for 1 of the photos" in report.remarks
    assert await in_chat(home) == await on_web(home) == {0}


async def test_an_erased_photo_s_stored_file_does_not_return_under_another_name(home, tmp_path):
    await load(home, folder_of(tmp_path / "in", 1))
    await photos.erase(home, [DIGESTS[1]])
    await load(home, write(tmp_path / "again", {"Pulir/lain.jpg": scrub(picture(1))}))
    assert stored_files(home) == set()


@pytest.mark.parametrize(
    "later",
    [
        "No. Inventaris,Motif,Foto\nT-2,Pulir,a.jpg",
        "No. Inventaris,Motif,Rahasia,Foto\nT-1,Pulir,tidak,a.jpg",
        "Nama,Foto\nPulir,a.jpg",
    ],
)
@pytest.mark.parametrize("undone", [False, True])
async def test_a_waiting_secret_record_binds_a_later_inventory(home, tmp_path, later, undone):
    secret = "No. Inventaris,Motif,Rahasia,Foto\nT-1,,ya,a.jpg"
    report = await load(home, table_of(tmp_path / "a", secret))
    assert report.waiting_records == 1
    if undone:
        await changes.undo(home.db, report.change)
    await load(home, table_of(tmp_path / "b", later), web=True, answers={"*": "update"})
    assert await in_chat(home) == await on_web(home) == set()


async def test_a_secret_row_hides_the_photo_that_a_contributor_sent(home, tmp_path):
    await approved(home, ANI, 1)
    await load(home, table_of(tmp_path / "a", "Penenun,Motif,Rahasia,Foto\nUji,Pulir,ya,a.jpg"))
    assert await in_chat(home) == set()


async def test_deleting_the_wrong_motif_reveals_no_hidden_photo(home, tmp_path):
    table = table_of(tmp_path / "a", "Nama,Tampil,Foto\nCorak Keliru,tidak,a.jpg")
    await load(home, table, answers={"Corak Keliru": "new"})
    await motifs.delete(Editor(home), (await load_catalogue(home)).motifs["corak-keliru"])
    await load(home, folder_of(tmp_path / "in", 0, 1))
    assert await in_chat(home) == {0}


async def test_web_takes_back_no_web_but_no_single_takedown(home, tmp_path):
    folder = folder_of(tmp_path / "in", 0, 1)
    await load(home, folder, web=True)
    await load(home, folder, web=False)
    assert await on_web(home) == set()
    await load(home, folder, web=True)
    assert await on_web(home) == {0, 1}
    await photos.hide(Editor(home), [DIGESTS[1]], web_only=True)
    await load(home, folder, web=True, credit="Museum")
    assert await on_web(home) == {0}


async def test_a_second_home_obeys_a_newer_export(home, other, tmp_path):
    await fill(home, tmp_path)
    (older,) = (await export(home, tmp_path / "1.zip"))[1]
    await load(other, older)
    await refuse(home)
    (newer,) = (await export(home, tmp_path / "2.zip"))[1]
    preview = await load(other, newer, dry_run=True)
    assert preview.changes and "erase 1 of the records here, and 2 of" in str(preview.remarks)
    assert await on_web(other) == set(range(8))
    await load(other, newer)
    await assert_refused(other)
    for again in (newer, older):
        assert not (await load(other, again)).changes
    await assert_refused(other)

    await photos.hide(Editor(other, CURATOR), [DIGESTS[0], DIGESTS[4]])
    await photos.hide(Editor(other, CURATOR), [DIGESTS[5], DIGESTS[6]], False)  # Not hers to lift.
    await load(other, newer)
    assert await in_chat(other) == {3}


async def test_a_home_s_own_export_puts_back_no_refusal_that_it_lifted(home, tmp_path):
    await load(home, folder_of(tmp_path / "in", 0))
    await photos.hide(Editor(home), [DIGESTS[0]])
    (older,) = (await export(home, tmp_path / "1.zip"))[1]
    await photos.hide(Editor(home), [DIGESTS[0]], False)
    assert not (await load(home, older)).changes
    assert await in_chat(home) == {0}


@pytest.mark.parametrize("own_first", [False, True])
@pytest.mark.parametrize("lent", ["Nama,Foto\n", "Penenun,Motif,Foto\nUji,"])
@pytest.mark.parametrize("own", ["Nama,Foto\n", "Penenun,Motif,Foto\nUji,"])
async def test_a_site_withdraws_only_what_it_lent(home, other, tmp_path, own, lent, own_first):
    await load(other, table_of(tmp_path / "a", f"{lent}Pulir,a.jpg"), web=True)
    await load(other, folder_of(tmp_path / "in", 2), web=True)
    sources = [await site_file(other, tmp_path / "1.zip")]
    sources.insert(0 if own_first else 1, table_of(tmp_path / "b", f"{own}Pulir,a.jpg"))
    for source in sources:
        await load(home, source)
    await photos.hide(Editor(other), [DIGESTS[1], DIGESTS[2]])
    report = await load(home, await site_file(other, tmp_path / "2.zip"))
    assert (await in_chat(home), stored_files(home)) == ({1}, {DIGESTS[1]})
    assert report.withdrawn_pictures == 1


async def test_what_a_site_withdrew_returns_only_with_a_later_edition(other, tmp_path):
    await load(other, folder_of(tmp_path / "in", 1, 2), web=True)
    first = await site_file(other, tmp_path / "1.zip")
    async with open_home(tmp_path / "h") as home:
        await load(home, first)
        back_up(home.folder, tmp_path / "b.zip")
        (exported,) = (await export(home, tmp_path / "e.zip"))[1]
        await photos.hide(Editor(other), [DIGESTS[2]])
        await load(home, await site_file(other, tmp_path / "2.zip"))
    (home.folder / DATABASE).unlink()
    await restore(tmp_path / "b.zip", home.folder)
    async with open_home(home.folder) as home:
        for older in (first, exported):
            await load(home, older)
        assert stored_files(home) == {DIGESTS[1]}
        await photos.hide(Editor(other), [DIGESTS[2]], False)
        await load(home, await site_file(other, tmp_path / "3.zip"))
        assert await in_chat(home) == {1, 2}
