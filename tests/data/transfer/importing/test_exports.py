"""What survey tools, Omeka, macOS, Google Takeout and spreadsheets write."""

import json
import unicodedata
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from core.errors import TransferError
from data.catalogue.snapshot import load_catalogue
from data.records.record import list_records
from tests.data.transfer.samples import INPUTS, load, members, photos, picture, write, zipped

EXPORTS = INPUTS / "exports"
ODKS_OWN = "KEY,SubmitterName,AttachmentsPresent,Status,ReviewState,Edits"
BOTH = [("pucuk-rebung", True), ("siku-keluang", True)]


async def cloths(home):
    return [(r.motif, r.status, r.weaver, len(r.photos)) for r in await list_records(home.db)]


@pytest.mark.parametrize("name", ["odk-flat.zip", "odk-groups.zip"])
async def test_odks_review_states(home, name):
    report = await load(home, EXPORTS / name)
    assert (report.questions, report.new_motifs) == ([], 0)
    assert await cloths(home) == [
        ("pucuk-rebung", "approved", "Penenun A", 1),
        ("siku-keluang", "rejected", "Penenun B", 1),
    ]
    assert await photos(home) == [("pucuk-rebung", True)]
    assert (await list_records(home.db))[0].place.latitude == 1.4


@pytest.mark.parametrize("retyped", [str.lower, str.upper])
async def test_odks_headings_in_another_letter_case(home, tmp_path, retyped):
    files = members(EXPORTS / "odk-groups.zip")
    header, rows = files["kain.csv"].decode().split("\n", 1)
    await load(home, write(tmp_path / "in", files | {"kain.csv": f"{retyped(header)}\n{rows}"}))
    assert [cloth[1] for cloth in await cloths(home)] == ["approved", "rejected"]


@pytest.mark.parametrize(
    "names",
    [
        ["odk-repeat.zip"],
        ["kobo-groups.xlsx", "kobo-media.zip"],
        ["kobo-repeat.xlsx", "kobo-media.zip"],
    ],
)
async def test_groups_and_repeats(home, names):
    paths = [EXPORTS / name for name in names]
    report = await load(home, *paths)
    assert report.questions == [] and not [r for r in report.remarks if "Skipped" in r]
    assert await cloths(home) == [
        ("pucuk-rebung", "approved", "Penenun A", 1),
        ("siku-keluang", "approved", "Penenun B", 1),
    ]
    assert await photos(home) == BOTH
    assert not (await load(home, *paths)).changes


async def test_kobos_repeat_with_a_title_and_retyped_headings(home, tmp_path):
    book = load_workbook(EXPORTS / "kobo-repeat.xlsx")
    for cell in book.active[1]:
        cell.value = cell.value.upper()
    book.active.insert_rows(1)
    book.active["A1"] = "Data kain 2026"
    book.save(tmp_path / "t.xlsx")
    await load(home, tmp_path / "t.xlsx", EXPORTS / "kobo-media.zip")
    assert await photos(home) == BOTH


async def test_an_unpacked_odk_export_by_its_forms_file(home, tmp_path):
    await load(home, write(tmp_path / "in", members(EXPORTS / "odk-repeat.zip")) / "kain.csv")
    assert await photos(home) == BOTH


async def test_odks_repeat_retyped_and_a_form_that_cannot_be_read(home, tmp_path):
    files = members(EXPORTS / "odk-repeat.zip")
    repeat = files.pop("kain-gambar.csv").replace(b"PARENT_KEY", b"Parent Key")
    repeat = b"Data 2026\n" + repeat + b"9.jpg,uuid:z,uuid:z/gambar[1]\n"
    report = await load(home, write(tmp_path / "a", files | {"kain-gambar.CSV": repeat}))
    assert "Skipped gambar, row 5: its form is missing" in report.remarks
    assert await photos(home) == BOTH
    unnamed = {"kain.csv": files["kain.csv"].replace(b",motif,", b",q1,")}
    with pytest.raises(TransferError, match=r"kain\.csv has no header row"):
        await load(home, write(tmp_path / "b", files | unnamed))


async def test_a_visit_with_several_cloths_each_with_several_photos(home, tmp_path):
    files = {
        "f.csv": f"SubmissionDate,penenun-nama,penenun-foto,izin-tampil,{ODKS_OWN}\n"
        "2026-03-14,Siti,9.jpg,yes,uuid:a,A,4,,edited,1\n"
        "2026-03-14,Ani,,no,uuid:b,A,1,,,0\n2026-03-14,Ina,,yes,uuid:c,A,1,,hasIssues,0\n",
        "f-kain.csv": "motif,foto,PARENT_KEY,KEY\npulir,1.jpg,uuid:a,uuid:a/kain[1]\n"
        "keker,,uuid:a,uuid:a/kain[2]\nkabut,4.jpg,uuid:b,uuid:b/kain[1]\n"
        "kabut,5.jpg,uuid:c,uuid:c/kain[1]\n",
        "f-dekat.csv": "foto,PARENT_KEY,KEY\n2.jpg,uuid:a/kain[2],uuid:a/kain[2]/dekat[1]\n"
        "3.jpg,uuid:a/kain[2],uuid:a/kain[2]/dekat[2]\n",
        "f - audit.csv": "instance ID,event,node\nuuid:a,form start,\n",
    }
    files |= {f"media/{n}.jpg": n for n in (1, 2, 3, 4, 5, 9)}
    report = await load(home, zipped(tmp_path / "f.zip", files))
    assert [question.subject for question in report.questions] == ["photos in penenun-foto"]
    assert await cloths(home) == [
        ("pulir", "approved", "Siti", 1),
        ("keker", "approved", "Siti", 2),
        ("kabut", "approved", "Ani", 1),
        ("kabut", "waiting", "Ina", 1),
    ]
    assert await photos(home) == [
        ("kabut", False),
        ("keker", True),
        ("keker", True),
        ("pulir", True),
    ]


@pytest.mark.parametrize("second", ["tidak", ""])
async def test_one_no_in_a_repeat_hides_its_cloth(home, tmp_path, second):
    files = {
        "f.csv": f"SubmissionDate,motif,{ODKS_OWN}\n2026-03-14,pulir,uuid:a,A,2,,,0\n",
        "f-r.csv": f"foto,tampil,PARENT_KEY,KEY\n1.jpg,ya,uuid:a,1\n2.jpg,{second},uuid:a,2\n",
    }
    await load(home, zipped(tmp_path / "f.zip", files | {"media/1.jpg": 1, "media/2.jpg": 2}))
    assert await photos(home) == [("pulir", False)] * 2


async def test_kobos_validation_statuses(home, tmp_path):
    states = ["Approved", "validation_status_not_approved", "On Hold", ""]
    rows = "".join(f"Pulir;{n}.jpg;u-{n};{state}\n" for n, state in enumerate(states))
    files = {"t.csv": f"Motif;Foto;_uuid;_validation_status\n{rows}"}
    await load(home, write(tmp_path / "in", files | {f"{n}.jpg": n for n in range(4)}))
    found = [record.status for record in await list_records(home.db)]
    assert found == ["approved", "rejected", "waiting", "approved"]


async def test_kobo_drops_brackets_from_a_files_name(home):
    await load(home, EXPORTS / "kobo-brackets.xlsx", EXPORTS / "kobo-brackets-media.zip")
    assert await photos(home) == [("pucuk-rebung", True)]


async def test_omeka(home):
    assert (await load(home, EXPORTS / "omeka.csv")).questions == []
    assert [cloth[2] for cloth in await cloths(home)] == ["Penenun A", "Penenun B"]
    assert await photos(home) == [("pucuk-rebung", True), ("siku-keluang", False)]


async def test_omekas_links_find_the_files_saved_beside_them(home, tmp_path):
    site = "https://example.org/files/original"
    table = "dcterms:identifier,dcterms:subject,o:is_public,file\n"
    table += f"7,Pulir^^Keker,1,{site}/a.jpg^^{site}/b.jpg\n"
    await load(home, write(tmp_path / "in", {"t.csv": table, "original/a.jpg": 1, "b.jpg": 2}))
    (record,) = await list_records(home.db)
    assert (record.motifs, len(record.photos), record.shown) == (("pulir", "keker"), 2, True)


async def test_names_in_a_zip_from_macos(home, other, tmp_path):
    await load(home, EXPORTS / "mac-folders.zip")
    await load(
        home, zipped(tmp_path / "a.zip", {unicodedata.normalize("NFD", "Élok Rupa/a.jpg"): 1})
    )
    names = {motif.name for motif in (await load_catalogue(home)).motifs.values()}
    assert {"Bunga Ba’a", "Élok Rupa"} <= names
    await load(other, EXPORTS / "mac-table.zip")
    assert await photos(other) == [("pucuk-rebung", True)]


async def test_names_in_a_zip_from_an_old_windows(home, tmp_path):
    path = zipped(tmp_path / "a.zip", {"#lok Rupa/a.jpg": 1})
    path.write_bytes(path.read_bytes().replace(b"#lok Rupa", "Élok Rupa".encode("cp437")))
    await load(home, path)
    assert (await load_catalogue(home)).motifs["elok-rupa"].name == "Élok Rupa"


async def test_takeout_gives_its_albums_alone(home):
    report = await load(home, EXPORTS / "takeout.zip")
    assert (report.new_motifs, report.questions) == (0, [])
    assert await photos(home) == [("pucuk-rebung", True)]
    left_out = [remark.split("/")[-1].split(":")[0] for remark in report.remarks]
    assert left_out == ["Locked Folder", "Trash", "Photos from 2025"]


async def test_takeouts_json_tells_the_trash_in_any_language(home, tmp_path):
    files = {"Pulir/a.jpg": 1, "Pulir/Sampah/b.jpg": 2, "Papierkorb/c.jpg": 3}
    files |= {"Papierkorb/c-edited.jpg": 4, "Pulir/d.jpg": 5}
    files["Papierkorb/c.jpg.supplem.json"] = json.dumps({"title": "c.jpg", "trashed": True})
    files["Pulir/d.jpg.json"] = json.dumps({"title": "d.jpg", "inLockedFolder": True})
    report = await load(home, write(tmp_path / "in", files))
    assert (report.new_motifs, len(report.remarks)) == (0, 4)
    assert await photos(home) == [("pulir", True)]


async def test_zeros_that_a_number_format_shows(home):
    await load(home, EXPORTS / "number-formats.xlsx")
    numbers = [record.fields["No. Inventaris"] for record in await list_records(home.db)]
    assert numbers == ["03.1", "03.10", "0045"]


@pytest.mark.parametrize("number", ["3.1", "3,1", "３．１"])
async def test_a_shared_number_that_may_have_lost_a_zero(home, other, tmp_path, number):
    table = f"No Inv;Motif;Foto\n{number};Pulir;1.jpg\n{number};Pulir;2.jpg\n"
    folder = write(tmp_path / "in", {"t.csv": table, "1.jpg": 1, "2.jpg": 2})
    with pytest.raises(TransferError, match="may have lost a zero"):
        await load(home, folder)
    assert (await load(home, folder, answers={"shared numbers": "yes"})).new_records == 1
    assert (await load(other, folder, answers={"shared numbers": "no"})).new_records == 2


@pytest.mark.parametrize("end", [b"\r", b"\r\n"])
async def test_mixed_encodings_with_other_line_ends(home, tmp_path, end):
    content = (EXPORTS / "mixed-encodings.csv").read_bytes().replace(b"\n", end)
    with pytest.raises(TransferError, match="line 3 is not UTF-8"):
        await load(home, write(tmp_path, {"t.csv": content}) / "t.csv")


async def test_a_number_format_rounds_nothing(home, tmp_path):
    book = Workbook()
    book.active.append(["Motif", "Lintang", "Bujur"])
    book.active.append(["Pulir", 1.4021, 102.1187])
    book.active["B2"].number_format = "0.00"
    book.save(tmp_path / "t.xlsx")
    await load(home, tmp_path / "t.xlsx")
    assert (await list_records(home.db))[0].place.latitude == 1.4021


@pytest.mark.parametrize("value", [b"", b"0"], ids=["none", "as XlsxWriter saves it"])
async def test_a_formula_that_was_never_worked_out(home, tmp_path, value):
    files = members(EXPORTS / "formula-without-value.xlsx")
    sheet = files["xl/worksheets/sheet1.xml"]
    start, end = sheet.index(b"</f>"), sheet.index(b"</c>", sheet.index(b"</f>"))
    files["xl/worksheets/sheet1.xml"] = b"%s</f><v>%s</v>%s" % (sheet[:start], value, sheet[end:])
    made = zipped(write(tmp_path / "in", {"1.jpg": 1, "2.jpg": 2}) / "t.xlsx", files)
    with pytest.raises(
        TransferError, match='row 2: the formula under "Rahasia" has no saved value'
    ):
        await load(home, made if value else EXPORTS / "formula-without-value.xlsx")


async def test_mixed_encodings(home):
    with pytest.raises(TransferError, match="line 3 is not UTF-8"):
        await load(home, EXPORTS / "mixed-encodings.csv")


async def test_a_raw_files_thumbnail_is_no_photo(home, tmp_path):
    folder = write(tmp_path / "in", {"Pulir/a.jpg": 1, "Pulir/a.DNG": picture(2, "TIFF", 120)})
    report = await load(home, folder)
    assert report.new_pictures == 1 and report.remarks[0].startswith("Skipped Pulir/a.DNG")
    assert not (await load(home, write(folder, {"t.csv": "Nama,Foto\nPulir,a\n"}))).changes
    with pytest.raises(TransferError, match="a camera's raw file"):
        await load(home, write(folder, {"t.csv": "Nama,Foto\nPulir,a.DNG\n"}))


async def test_a_deflate64_zip_is_refused_with_advice(home, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("Pulir/a.jpg", picture(1))
        archive.infolist()[0].compress_type = 9
    with pytest.raises(TransferError, match="Unpack the ZIP and import its folder"):
        await load(home, tmp_path / "a.zip")


async def test_year_and_tahun_are_one_field(home, tmp_path):
    for n, heading in enumerate(("Year", "TAHUN", "Year,Tahun")):
        table = f"No Inv,Motif,{heading}\n{n},Pulir,199{n}\n"
        await load(home, write(tmp_path, {"t.csv": table}) / "t.csv")
    fields = [record.fields for record in await list_records(home.db)]
    assert fields == [{"No Inv": str(n), "Tahun": f"199{n}"} for n in range(3)]
