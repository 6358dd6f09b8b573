import csv
import random
from dataclasses import replace

import pytest
from openpyxl import Workbook

from core.errors import TransferError
from data import starter
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, revision, save_motif
from data.home import open_home
from data.records.record import list_records
from tests.data.transfer.samples import INPUTS, load, photos, state, write

CLEAN = """\
name,meaning,impressions,pictures
Bunga Uji,"Sabar, teguh","Tenggang Rasa, Ketakwaan",foto/a.jpg
Bunga Uji,,Kesabaran,foto/b.jpg
Pulir,,Kerukunan,foto/c.jpg
"""
VARIANTS = {
    "indonesian": "\ufeffsep=;\r\nDaftar Motif, 2020;;;;\r\n;;;;\r\n"
    "No.;NAMA MOTIF;Makna;Impresi;Nama File Foto\r\n"
    "1;BUNGA UJI ;Sabar, teguh;tenggang_rasa, ketaqwaan;foto\\A.JPG\r\n;;;;\r\n"
    "2;bunga uji;-;KESABARAN;b\r\n3;pulir;;harmony;c.jpg\r\n4;;;;\r\n;Jumlah;;;3\r\n",
    "title": 'Motif\nNama;Arti;Kesan;Foto\nBunga Uji;Sabar, teguh;"Tenggang Rasa dan Piety; '
    'Kesabaran";a.jpg, b.jpg\nPulir;;Kerukunan;c.jpg\nSumber: wawancara\n',
    "numbered": "ID\tMotif\tMakna (wajib)\tImpresi 1\tImpresi 2\tImpresi3\tGambar 1\tGambar 2\n"
    "SK-1\tBunga Uji\tSabar, teguh\tConsideration\tKetakwaan\tKesabaran\ta.jpg\tb.jpg\n"
    "SK-2\tPulir\t\tKerukunan\t\t\tc.jpg\n",
    "official": "No,Nama / Name,Makna / Meaning,Impresi,,Foto\n(1),(2),(3),(4),(5),(6)\n"
    'A,MOTIF FLORA,,,,\n1,Bunga Uji,"Sabar, teguh",Tenggang Rasa,Ketakwaan,a\n'
    "2,sda,idem,Kesabaran,,b\n3,Pulir,belum diketahui,Kerukunan,,c\n,1 = ada,,,,\n",
    "merged": "nama;foto;makna;impresi;;\nBunga Uji;a;Sabar, teguh;Tenggang Rasa;Ketakwaan;\n"
    "Bunga Uji;b;;;Kesabaran;\nPulir;c;0;;;Kerukunan\n",
    "matrix": "nama;makna;gambar;Tenggang_Rasa;ketaqwaan;Kesabaran;Harmony;Amanah;Jumlah\n"
    "Bunga Uji;Sabar, teguh;a.jpg;v;1,00E+00;0;tidak;;2\n"
    "Bunga Uji;sabar,  teguh;b.jpg;TRUE;ya;✔\ufe0f;FALSE;x;3\nPulir;;c.jpg;0;0;0;1;0;1\n",
}
VALUES = [impression.name for impression in starter.impressions()]
PICTURES = {"foto/a.jpg": 1, "foto/b.jpg": 2, "foto/c.jpg": 3}


@pytest.fixture
def table(tmp_path):
    return lambda text: write(tmp_path / "in", PICTURES | {"t.csv": text}) / "t.csv"


async def motif(home, key):
    return (await load_catalogue(home)).motifs[key]


async def test_a_clean_table(home, table):
    pulir = await motif(home, "pulir")
    report = await load(home, table(CLEAN))
    catalogue = await load_catalogue(home)
    new = catalogue.motifs["bunga-uji"]
    assert (new.name, new.meaning("en")) == ("Bunga Uji", "Sabar, teguh")
    assert new.impressions == ("Tenggang Rasa", "Ketakwaan", "Kesabaran")
    assert len(catalogue.pictures_of("bunga-uji")) == 2
    assert catalogue.motifs["pulir"] == replace(pulir, impressions=("Kerukunan",))
    assert {"New motif: Bunga Uji", "New impression: Kesabaran"} < {*report.remarks}
    before = await revision(home.db)
    assert not (await load(home, table(CLEAN))).changes
    assert await revision(home.db) == before


@pytest.mark.parametrize("variant", VARIANTS)
async def test_tables_as_people_save_them(home, other, table, variant):
    await load(home, table(CLEAN))
    await load(
        other, table(VARIANTS[variant]), answers={"Kesabaran": "impression", "*notes": "ignore"}
    )
    assert await state(other) == await state(home)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_each_encoding_gives_the_same_text(home, table, encoding):
    await load(home, table("nama;makna\r\nBaru;“Sabar” – ±café\r\n".encode(encoding)))
    assert (await motif(home, "baru")).meaning_id == "“Sabar” – ±café"


@pytest.mark.parametrize("name", ["strict.xlsx", "motifs.xls", "motifs.ods"])
async def test_each_kind_of_workbook(home, name):
    assert (await load(home, INPUTS / name)).new_motifs == 1
    new = await motif(home, "bunga-contoh")
    assert (new.meaning_id, new.impressions) == ("Hidup rukun.", ("Kerukunan",))


async def test_line_breaks_in_a_workbooks_cells(home):
    await load(home, INPUTS / "line-breaks.xlsx")
    new = await motif(home, "bunga-contoh")
    assert new.meaning_id == "Baris satu.\nBaris dua."
    assert new.impressions == ("Kerukunan", "Kejujuran")


@pytest.mark.parametrize("cell", ["Z200000", "XFD1048576"])
async def test_a_stray_cell_far_from_the_table_is_refused(home, tmp_path, cell):
    book = Workbook()
    book.active["A1"], book.active[cell] = "nama", "x"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(TransferError, match="the table is too large"):
        await load(home, tmp_path / "t.xlsx")


async def test_kobos_choices_are_impressions(home):
    await load(home, INPUTS / "kobo-choices.csv")
    assert (await motif(home, "bunga-contoh")).impressions == ("Kerukunan", "Kejujuran")
    assert (await motif(home, "pucuk-rebung")).impressions == ("Kesabaran",)


async def test_beside_ticks_a_cross_is_no(home):
    await load(home, INPUTS / "ticks-and-crosses.csv")
    assert (await motif(home, "corak-a")).impressions == ("Kerukunan",)
    assert await photos(home) == [("corak-a", True)]
    assert [(r.motif_name, r.shown) for r in await list_records(home.db)] == [("Corak B", False)]


async def test_a_no_hides_a_photo_even_if_it_was_shown(home, table):
    path = table("nama,foto\nSiku Keluang,foto/2.jpg\n")
    write(path.parent, {"foto/2.jpg": (INPUTS / "foto/2.jpg").read_bytes()})
    await load(home, path)
    await load(home, INPUTS / "may-be-shown.csv")
    await load(home, path)
    assert await photos(home) == [("pucuk-rebung", True), ("siku-keluang", False)]


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [
        ("Izin publikasi (ya/tidak)", "Boleh", "Tidak boleh"),
        ("Tampil", "ya", "x"),
        ("Tampil", "1", ""),
        ("Rahasia", "", "x"),
        ("Tidak boleh ditampilkan", "tidak", "ya"),
        ("Status", "Publik", "Rahasia"),
        ("Keterangan", "kain lama", "Mohon jangan ditampilkan"),
        ("Catatan", "private collection", "Owner did not give consent"),
    ],
)
async def test_ways_to_keep_a_photo_private(home, table, heading, yes, no):
    await load(
        home,
        table(f"nama,foto,{heading}\nKeker,a,{yes}\nPulir,b,{no}\n"),
        answers={"*notes": "ignore"},
    )
    assert await photos(home) == [("keker", True), ("pulir", False)]


@pytest.mark.parametrize(
    ("heading", "cells", "subject", "answer"),
    [
        ("Sudah dicek", ("ya", "tidak"), "Sudah dicek", "shown"),
        ("Sakral", ("", "✓"), "Sakral", "hidden"),
        ("Boleh/tidak ditampilkan", ("1", "0"), "Boleh/tidak ditampilkan", "shown"),
        ("", ("TRUE", "FALSE"), "column 3", "shown"),
        ("Tampil", ("x", ""), "x in Tampil", "yes"),
    ],
)
async def test_marks_that_are_not_understood_are_asked_about(
    home, table, heading, cells, subject, answer
):
    path = table(f"nama,foto,{heading}\nKeker,a,{cells[0]}\nPulir,b,{cells[1]}\n")
    with pytest.raises(TransferError, match=f'--answer "{subject}={answer}"'):
        await load(home, path)
    await load(home, path, answers={subject: answer})
    assert await photos(home) == [("keker", True), ("pulir", False)]


async def test_a_signature_is_no_motif(home, table):
    text = 'nama,makna\nPulir,\n\n"Siak, 3 Mei 2020",\nKepala Museum,\nBudi,\n'
    assert (await load(home, table(text))).new_motifs == 0


async def test_a_misspelt_impression_is_asked_about(home, table):
    path = table("nama,impresi\nBaru,Kerukunn\n")
    with pytest.raises(TransferError, match="Is it Kerukunan"):
        await load(home, path)
    await load(home, path, answers={"Kerukunn": "Kerukunan"})
    assert (await motif(home, "baru")).impressions == ("Kerukunan",)


@pytest.mark.parametrize("name", ["Pulir dan Keker", "belum teridentifikasi", "?"])
async def test_no_meaning_is_given_to_what_is_not_one_motif(home, table, name):
    with pytest.raises(TransferError, match=r"row 2: .* names no motif|Is it Pulir or Keker"):
        await load(home, table(f"nama,makna\n{name},Sabar\n"))
    report = await load(home, table(f"nama,foto\n{name},a\n"))
    assert (report.new_motifs, report.new_records) == (0, 1)


async def test_a_path_from_another_computer_must_fit_beyond_its_file_name(home, table):
    with pytest.raises(TransferError, match="there is no picture"):
        await load(home, table("nama,foto\nPulir,D:\\lain\\a.jpg\n"))
    await load(home, table("nama,foto\nPulir,C:\\x\\FOTO\\a.jpg\nKeker,/Users/a/foto/b.jpg\n"))
    assert await photos(home) == [("keker", True), ("pulir", True)]


async def test_a_workbook_with_merged_cells_and_other_sheets(home, other, table):
    path = table(CLEAN)
    await load(home, path)
    book = Workbook()
    book.active.append(["Nama", "Budi"])
    sheet = book.create_sheet("Data")
    for row in (
        ["Katalog songket"],
        [],
        ["Nama", "Makna", "Foto", "Impresi"],
        [None, None, None, "Tenggang Rasa", "Ketakwaan", "Kesabaran", "Kerukunan"],
        ["Bunga Uji", "Sabar, teguh", "a.jpg", True, 1.0, 0, False],
        [None, None, "b.jpg", None, None, "x"],
        ["Pulir", None, "c.jpg", 0, 0, 0, 1],
    ):
        sheet.append(row)
    for cells in ("A3:A4", "B3:B4", "C3:C4", "D3:G3", "A5:A6"):
        sheet.merge_cells(cells)
    book.save(path.with_suffix(".xlsx"))
    report = await load(other, path.with_suffix(".xlsx"))
    assert await state(other) == await state(home)
    assert 'Skipped sheet "Sheet"' in report.remarks


async def test_every_bad_row_is_named_and_nothing_changes(home, table):
    path = table(
        "Judul\n\nid,nama,makna,gambar,Amanah\n"
        "4,Baru,satu,a.jpg,1\n5,,x,b.jpg,0\n6,Wayang,,,0\n7,Pulir,,hilang.jpg,0\n"
        "8,Pulir,,,mungkin\n9,Baru,dua,,0\n10,Keker,koma, lepas,,0\n11,Kabut,,t.csv,0\n"
        "12,Lepang,#REF!,,0\nkeker,Kabut,,,0\n"
    )
    before = await state(home)
    with pytest.raises(TransferError) as raised:
        await load(home, path)
    lines = str(raised.value).splitlines()
    causes = (
        "row 5: the name is missing",
        'row 8: "mungkin" under "Amanah" is neither yes',
        'row 10: "0" is in a column with no heading',
        'row 12: the formula under "makna" gives #REF!',
        'row 13: the id "keker" belongs to Keker',
        "row 9: Baru has another meaning in row 4",
        'row 7: there is no picture "hilang.jpg"',
        "row 11, t.csv: the file is not a JPEG",
        '"Wayang" could be wayang-lombok (Lombok) or wayang-bali (Bali)',
        "2 of the pictures cannot be read",
        "Nothing was imported.",
    )
    pairs = zip(sorted(lines), sorted(causes), strict=True)
    assert [line[: len(cause)] for line, cause in pairs] == sorted(causes)
    assert await state(home) == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x81\x8d\x90", "is no table"),
        ("nama,Amanah\nA,?\nB,x\n", "if it was a tick, save the table as CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0old", "not a readable workbook"),
        (b"PK\3\4cut", "damaged or cut short"),
        ("", "no header row"),
        ("nama,makna\n", "no rows"),
        ('nama,makna\nA,"open\nB,x\n', "row 2: a quotation mark is unclosed"),
        ("nama,motif\nA,B\n", '"nama", "motif" both give the name'),
        ("nama,impresi\nA,1\n", 'row 2: "1" is not the name of an impression'),
        ("motif,Amanah\n1.jpg,1\n", 'row 2: "1.jpg" names a file, not a motif'),
        ("nama,makna,impresi\nA,Sabar, teguh,Amanah\n", "row 2: .* a column with no heading"),
        ("motif,A,B\n" + "".join(f"{name},1,0\n" for name in VALUES), "The rows are impressions"),
        ("nama\n" + "a" * 4000, "row 2: the name .* is longer than 200"),
        ("nama\nA" + ",x" * 2000, "row 2: the table is too large"),
    ],
    ids=range(14),
)
async def test_unreadable_tables_say_why(home, table, content, message):
    with pytest.raises(TransferError, match=message):
        await load(home, table(content))


@pytest.mark.parametrize(
    "cell", ["../x.jpg", "foto\\..\\..\\x.jpg", "{}/x.jpg", "link.jpg", "link"]
)
async def test_pictures_stay_inside_the_tables_folder(home, table, tmp_path, cell):
    path = table(f"nama,gambar\nPulir,{cell.format(tmp_path)}\n")
    write(tmp_path, {"x.jpg": 9})
    path.with_name("link.jpg").symlink_to(tmp_path / "x.jpg")
    with pytest.raises(TransferError, match=r"row 2: .* points outside the table's folder"):
        await load(home, path)


async def test_a_file_name_found_twice_is_not_guessed(home, table):
    path = table("nama,gambar\nPulir,a.jpg\n")
    write(path.parent, {"lain/a.jpg": 8})
    with pytest.raises(TransferError, match=r"could be foto/a\.jpg or lain/a\.jpg"):
        await load(home, path)


async def test_a_changed_meaning_follows_the_curators_rule(home, table):
    old = await motif(home, "pucuk-rebung")
    await save_motif(home.db, old, confirmed=True)
    report = await load(home, table("nama,makna\nPucuk Rebung,Lain sekali\n"))
    stale = {"to_check": ("ms", "en"), "sources": (), "confirmed": False}
    assert await motif(home, old.id) == replace(old, meaning_id="Lain sekali", **stale)
    assert old.meaning_id in report.remarks[0]


async def test_empty_or_unchanged_cells_store_nothing(home, table):
    old = await motif(home, "pucuk-rebung")
    rows = f'name,meaning,impressions\nTumpal,,\nPucuk Rebung,"{old.meaning_en}",N/A\n'
    assert not (await load(home, table(rows))).changes
    assert not await home.db.row("SELECT 1 FROM motifs WHERE id = ?", old.id)


async def test_a_translation_keeps_the_meaning_and_its_sources(home, table):
    await load(home, table('nama,makna,sumber\nBaru,Sabar,"Ani, 2020"\n'))
    await load(home, table("nama,makna (Inggris)\nBaru,Patience\n"))
    new = await motif(home, "baru")
    assert (new.meaning_id, new.meaning_en, new.sources) == ("Sabar", "Patience", ("Ani, 2020",))


async def test_region_settles_a_shared_name_and_shown_is_obeyed(home, table):
    await load(home, table("nama,daerah,foto,tampil\nWayang,bali,a,ya\nWayang,Lombok,b,tidak\n"))
    pictures = (await load_catalogue(home)).pictures.values()
    shown = {picture.motif: picture.shown for picture in pictures if not picture.drawn}
    assert shown == {"wayang-bali": True, "wayang-lombok": False}


async def test_columns_beside_a_matrix_are_reported_and_no_impressions(home, table):
    rows = "".join(f"Baru {name},cek,1,x\n" for name in "abcdef")
    report = await load(home, table(f"nama,,Valid,Amanah\n{rows}"), answers={"Valid": "skip"})
    assert report.remarks[report.new_motifs] == 'Skipped columns: 2 (no heading), "Valid"'
    assert (await motif(home, "baru-a")).impressions == ("Amanah",)


@pytest.mark.parametrize(
    "cell",
    [
        "Tenggang Rasa - Amanah - Rajin",
        "Tenggang Rasa + Amanah + Rajin",
        "1. Tenggang Rasa 2. Amanah 3. Rajin",
        "• Tenggang Rasa • Amanah • Rajin",
        "['Tenggang Rasa', 'Amanah', 'Rajin']",
        "Tenggang_Rasa Amanah Rajin",
        "Tenggang Rasa (consideration), Amanah (jujur, teguh), dan Rajin.",
    ],
)
async def test_lists_as_people_type_them(home, table, cell):
    await load(home, table(f"nama\timpresi\nBaru\t{cell}\n"))
    assert (await motif(home, "baru")).impressions == ("Tenggang Rasa", "Amanah", "Rajin")


@pytest.mark.parametrize(
    ("text", "field", "language"),
    [
        ("Patience in hard times", "meaning_en", "English"),
        ("Sabar di masa sulit", "meaning_id", "Indonesian"),
    ],
)
async def test_a_meaning_is_filed_under_its_own_language(home, table, text, field, language):
    report = await load(home, table(f"name,meaning\nBaru,{text}\n"))
    assert await motif(home, "baru") == Motif("baru", "Baru", **{field: text})
    assert report.remarks[1].startswith(f"Read the meanings as {language}.")


async def test_a_name_alone_makes_the_motif_that_is_reported(home, table):
    report = await load(home, table("nama,makna\nBaru,\n"))
    assert (report.remarks, report.new_motifs) == (["New motif: Baru"], 1)
    assert await motif(home, "baru") == Motif("baru", "Baru")


async def test_what_the_catalogue_cannot_hold_is_reported(home, table):
    path = table("nama,impresi,foto\nBaru,Amanah,a\nBaru,Kerukunan,b\nKeker,,a\nKabut,,lain\n")
    write(path.parent, {"lain/d.jpg": 4, "lain/e.cr3": b"raw"})
    pooled, unread, twice = sorted((await load(home, path)).remarks[1:])
    assert pooled.startswith("Pooled the impressions of Baru, whose pictures have different ones")
    assert unread == "Skipped lain/e.cr3: it is not a picture that can be read"
    assert twice == "Skipped row 4, a.jpg: the same photo is under another motif, as row 2, a.jpg"


@pytest.mark.parametrize("layout", ["list", "matrix"])
async def test_the_papers_142_by_27(tmp_path, layout):
    names = [*VALUES[:24], "Kesabaran", "Budi Pekerti", "Rajin"]
    draw = random.Random(0)
    carried = {f"Uji {n}": set(draw.sample(names, 2 + n % 2)) for n in range(142)}
    folder = write(tmp_path / "in", {f"foto/{n}.jpg": n for n in range(142)})
    with (folder / "t.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Name", "Picture", *(names if layout == "matrix" else ["Impressions"])])
        for n, (name, own) in enumerate(carried.items()):
            cells = [int(each in own) for each in names] if layout == "matrix" else [", ".join(own)]
            writer.writerow([name, n, *cells])
    async with open_home(tmp_path / "bare", starter=False) as home:
        await load(home, folder / "t.csv", answers={"*": "impression"})
        catalogue = await load_catalogue(home)
    assert {m.name: set(m.impressions) for m in catalogue.motifs.values()} == carried
    assert set(catalogue.impressions) == set(names)
    assert [picture.motif for picture in catalogue.pictures.values()] == list(catalogue.motifs)


async def test_impressions_keep_their_spelling_without_the_starter(tmp_path, table):
    async with open_home(tmp_path / "bare", starter=False) as home:
        await load(home, table("nama,impresi\nBaru,ketaqwaan\nLain,Piety\n"))
        impressions = (await load_catalogue(home)).impressions
    assert [(each.name, each.english) for each in impressions.values()] == [("Ketakwaan", "Piety")]
