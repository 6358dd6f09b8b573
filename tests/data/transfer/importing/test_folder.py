import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from core.engines.hu import HuEngine
from core.errors import ModelError, TransferError
from data.catalogue import changes
from data.catalogue.motif import Motif
from data.catalogue.snapshot import revision, save_motif
from data.home import open_home
from data.recognition.searcher import Searcher
from data.records.record import list_records
from data.transfer.importing.files import labelled_photos
from data.transfer.importing.run import Operator, home_to_import_into, import_paths
from tests.data.transfer.samples import load, photos, picture, state, write, zipped


def test_content_decides_and_only_possible_photos_are_reported(tmp_path):
    clutter = {"a/.DS_Store": "x", "a/Thumbs.db": "x", "a/._1.jpg": 9, "a/notes.txt": "x"}
    clutter |= {"__MACOSX/a/1.jpg": 9, ".git/x": 9, "README.md": "x"}
    found = {"a/1.JPG": 1, "a/deep/no-ending": picture(2, "PNG"), "b/2.txt": picture(3, "WEBP")}
    lost = {"a/empty.jpg": b"", "a/raw.cr3": b"raw", "loose.jpg": 4, "c/notes.txt": "x"}
    labelled, skipped = labelled_photos(write(tmp_path, clutter | found | lost))
    paths = [tmp_path / name for name in found]
    assert labelled == {"a": paths[:2], "b": paths[2:]}
    named = [remark.split(":")[0] for remark in skipped]
    assert named == ["a/empty.jpg", "a/raw.cr3", "c", "loose.jpg"]


async def test_subfolders_match_by_id_name_or_alias(home, tmp_path):
    names = ["pucuk-rebung", "PUCUK REBUNG ", "Tumpal", "pucuak_rabuang", "01. Motif Pucuk Rebung"]
    names += ["Pucuk Rebung (1)", "Pucuk Rebung - Copy"]
    folder = write(tmp_path / "in", {f"{name}/a.jpg": n for n, name in enumerate(names)})
    report = await load(home, folder)
    assert (report.new_pictures, report.new_motifs, report.remarks) == (7, 0, [])
    assert await photos(home) == [("pucuk-rebung", True)] * 7
    assert not any(b"SecretCam" in jpeg for jpeg in (await state(home))["files"].values())


@pytest.mark.parametrize("name", ["siku_kluang", "Sikoe Keloewang", "Siku Keluwang (2)"])
async def test_a_likely_misspelling_makes_no_motif_unasked(home, other, tmp_path, name):
    folder = write(tmp_path / "in", {f"{name}/a.jpg": 1})
    with pytest.raises(TransferError, match="Is it Siku Keluang"):
        await load(home, folder)
    await load(home, folder, answers={name: "Siku Keluang"})
    assert await photos(home) == [("siku-keluang", True)]
    assert (await load(other, folder, answers={"*": "new"})).new_motifs == 1


@pytest.mark.parametrize("wrapper", ["", "drive-download-20270104T101010Z-001/", "Siak/Flora/"])
@pytest.mark.parametrize("packed", [False, True])
async def test_wrapper_folders_and_zips(home, tmp_path, wrapper, packed):
    files = {f"{wrapper}Pulir/2024/a.jpg": 1, f"{wrapper}Bunga Uji/b.jpg": 2, "__MACOSX/x/c.jpg": 3}
    source = zipped(tmp_path / "in.zip", files) if packed else write(tmp_path / "in", files)
    await load(home, source)
    assert await photos(home) == [("bunga-uji", True), ("pulir", True)]


async def test_a_download_in_several_zips_from_windows(home, tmp_path):
    first = zipped(tmp_path / "a-001.zip", {"Foto\\Pulir\\a.jpg": 1})
    await load(home, first, zipped(tmp_path / "a-002.zip", {"Foto\\Keker\\a.jpg": 2}))
    assert await photos(home) == [("keker", True), ("pulir", True)]


async def test_a_folder_that_may_be_a_motif_or_a_wrapper_is_asked_about(home, other, tmp_path):
    folder = write(tmp_path / "in", {"Siak/Bunga Uji/a.jpg": 1})
    with pytest.raises(TransferError, match='Is the folder "Siak" one motif'):
        await load(home, folder)
    await load(home, folder, answers={"Siak": "wrapper"})
    await load(other, folder, answers={"Siak": "motif", "folder names": "ignore"})
    assert await photos(home) + await photos(other) == [("bunga-uji", True), ("siak", True)]


async def test_photos_of_several_motifs_or_of_none_become_records(home, tmp_path):
    folder = write(
        tmp_path / "in", {"Motif belum diketahui namanya (1)/a.jpg": 1, "Pulir & Keker/b.jpg": 2}
    )
    assert (await load(home, folder)).new_motifs == 0
    found = [(record.motifs, record.status) for record in await list_records(home.db)]
    assert found == [((), "waiting"), (("pulir", "keker"), "approved")]
    assert not (await load(home, folder)).changes


async def test_a_table_that_lists_a_folders_pictures_is_obeyed(home, tmp_path):
    files = {"x/Pulir/a.jpg": 1, "x/Pulir/b.jpg": 2, "x/t.csv": "nama,foto,tampil\nPulir,a,tidak\n"}
    report = await load(home, zipped(tmp_path / "in.zip", files))
    assert await photos(home) == [("pulir", False)]
    assert "Skipped x/Pulir/b.jpg: no row of the table names it" in report.remarks


@pytest.mark.parametrize(
    "table", ["Berkas,Boleh tampil\na.jpg,tidak\n", "Motif,Izin\nPulir,tidak\n"]
)
async def test_a_table_about_permission_that_cannot_be_applied_is_asked_about(
    home, tmp_path, table
):
    source = zipped(tmp_path / "in.zip", {"Pulir/a.jpg": 1, "t.csv": table})
    with pytest.raises(TransferError, match=r'"t\.csv" may say who can see the photos'):
        await load(home, source)
    await load(home, source, answers={"t.csv": "hide"})
    assert await photos(home) == [("pulir", False)]


async def test_bad_pictures_are_skipped_if_the_operator_says_so(home, tmp_path):
    folder = write(tmp_path / "in", {"Pulir/a.jpg": 1, "Pulir/z.jpg": picture(5)[:900]})
    report = await load(home, folder, answers={"bad pictures": "skip"})
    assert report.remarks[0].startswith("Skipped Pulir/z.jpg: the picture is damaged")
    assert await photos(home) == [("pulir", True)]


async def test_a_declined_import_leaves_nothing_and_an_accepted_one_can_be_undone(home, tmp_path):
    folder = write(tmp_path / "in", {"Baru/a.jpg": 1, "Pulir/b.jpg": 2, "Unknown/c.jpg": 3})
    before = await state(home)
    assert not (await load(home, folder, operator=Operator(confirm=lambda _: False))).done
    assert await state(home) == before
    report = await load(home, folder, operator=Operator(confirm=lambda _: True))
    await changes.undo(home.db, report.change)
    assert await state(home) | {"files": {}} == before
    assert (await load(home, folder)).new_pictures == 3


async def test_a_table_beside_the_subfolders_is_not_passed_over_in_silence(home, tmp_path):
    report = await load(home, write(tmp_path / "in", {"Pulir/a.jpg": 1, "Makna.CSV": "nama\n"}))
    assert report.remarks == ["Skipped Makna.CSV: to read a table, import it by its own name"]


async def test_importing_twice_adds_nothing(home, tmp_path):
    folder = write(tmp_path / "in", {"Baru/a.jpg": 1, "Baru/copy.jpg": 1, "Pulir/b.jpg": 2})
    assert (await load(home, folder)).new_pictures == 2
    before = await state(home), await revision(home.db)
    report = await load(home, folder)
    assert (report.new_pictures, report.new_motifs, report.known_pictures) == (0, 0, 2)
    assert (await state(home), await revision(home.db)) == before


async def test_one_photo_under_two_motifs_is_reported_and_never_moved(home, tmp_path):
    report = await load(home, write(tmp_path / "in", {"Keker/a.jpg": 1, "Pulir/b.jpg": 1}))
    assert report.remarks == [
        "Skipped Pulir/b.jpg: the same photo is under another motif, as Keker/a.jpg"
    ]
    report = await load(home, write(tmp_path / "later", {"Kabut/c.jpg": 1}))
    assert report.remarks == ["Skipped Kabut/c.jpg: the catalogue has it under Keker"]
    assert await photos(home) == [("keker", True)]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"Pulir/z.jpg": picture(5)[:900]}, "Pulir/z.jpg: the picture is damaged"),
        ({"Wayang/a.jpg": 5}, r"wayang-lombok \(Lombok\) or wayang-bali \(Bali\)"),
        ({"foto/a.jpg": 5}, '"foto" is no motif of the catalogue'),
        ({"Foto Lapangan Siak/a.jpg": 5}, '"Foto Lapangan Siak" is no motif of the catalogue'),
        ({"pulir_keker/a.jpg": 5}, "Is it Pulir or Keker"),
    ],
)
async def test_a_failed_import_changes_nothing(home, tmp_path, bad, message):
    await load(home, write(tmp_path / "first", {"Baru/0.jpg": 0}))
    before = await state(home)
    folder = write(tmp_path / "in", {f"Baru/{n}.jpg": n + 10 * bool(n) for n in range(30)} | bad)
    with pytest.raises(TransferError, match=message):
        await load(home, folder)
    assert await state(home) == before


async def fail_first_import(folder, source, meanwhile=None):
    with pytest.raises(TransferError, match="damaged"):
        async with home_to_import_into(folder, starter=False, dry_run=False) as home:
            if meanwhile:
                await meanwhile()
            await load(home, write(source, {"Baru/a.jpg": 1, "Baru/z.jpg": picture(5)[:900]}))


async def test_a_failed_first_import_leaves_no_home(tmp_path):
    (tmp_path / "volume").mkdir()
    await fail_first_import(tmp_path / "volume/new/home", tmp_path / "in")
    await fail_first_import(tmp_path / "volume", tmp_path / "in")
    assert list((tmp_path / "volume").iterdir()) == []


@pytest.mark.parametrize("other_process", ["has it open", "has written"])
async def test_a_new_home_that_another_process_uses_stays(tmp_path, other_process):
    async with AsyncExitStack() as stack:

        async def meanwhile():
            home = await stack.enter_async_context(open_home(tmp_path / "new"))
            if other_process == "has written":
                await save_motif(home.db, Motif("baru", "Baru"))
                await stack.aclose()

        await fail_first_import(tmp_path / "new", tmp_path / "in", meanwhile)
        assert (tmp_path / "new/songket.db").exists()


async def test_no_picture_stays_when_the_engine_fails(home, tmp_path):
    def absent():
        raise ModelError("no model")

    before = await state(home)
    with pytest.raises(ModelError):
        await import_paths(home, [write(tmp_path / "in", {"Baru/a.jpg": 1})], absent)
    assert await state(home) == before


async def test_no_picture_stays_after_an_interruption(home, tmp_path):
    folder = write(tmp_path / "in", {f"Baru/{n}.jpg": n for n in range(60)})
    before = await state(home)
    task = asyncio.create_task(load(home, folder, progress=lambda *_: task.cancel()))
    with pytest.raises(asyncio.CancelledError):
        await task
    assert await state(home) == before


async def test_a_dry_run_reports_the_same_and_changes_nothing(home, tmp_path):
    folder = write(tmp_path / "in", {"Baru/a.jpg": 1, "Pulir/b.jpg": 2, "Pulir/c.jpg": 1})
    before = await state(home)
    dry = await load(home, folder, dry_run=True)
    assert await state(home) == before
    assert dry == replace(await load(home, folder), done=False, change=None)


async def test_a_running_searcher_finds_the_features_ready(tmp_path):
    computed = []
    async with (
        open_home(tmp_path / "home", starter=False) as bot,
        open_home(tmp_path / "home", starter=False) as importer,
    ):
        searcher = Searcher(bot, HuEngine(), lambda *step: computed.append(step))
        await searcher.catalogue()
        await load(importer, write(tmp_path / "in", {"Baru/a.jpg": 1}))
        assert list((await searcher.search(picture(1))).motifs) == ["baru"]
    assert computed == []
