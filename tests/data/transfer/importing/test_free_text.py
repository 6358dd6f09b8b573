"""What is not understood is a question, never a yes."""

import csv
import json
import random
from contextlib import ExitStack, suppress
from itertools import product

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

from core.errors import TransferError
from data.catalogue.snapshot import load_catalogue
from data.records.record import list_records
from data.transfer import tables
from data.transfer.importing.files import open_source
from data.transfer.importing.rows import (
    ClothRow,
    Here,
    MotifRow,
    Options,
    PhotoRow,
    Reading,
    Refused,
)
from data.transfer.importing.run import Operator
from data.transfer.importing.sources.table import plan_files
from data.transfer.public import published
from tests.data.transfer.samples import INPUTS, load, photos, rows, saved_by_excel, state, write

NOTES = INPUTS / "exports/notes.csv"
WORDS = ["SULIT", "Terhad", "family only", "keluarga saja", "pantang", "adat", "🔒", "*", "秘密"]


async def test_notes_get_one_question_that_no_yes_answers(home):
    before = await state(home)
    with pytest.raises(Refused) as raised:
        await load(home, NOTES, web=True, operator=Operator(confirm=lambda _: True))
    (question,) = raised.value.questions
    assert (question.subject, question.choices) == ("notes in Keterangan", ("hide", "ignore"))
    assert question.listed == ("SULIT", "hanya untuk keluarga")
    assert await state(home) == before


async def test_each_answer_about_notes(home, other):
    await load(home, NOTES, web=True, answers={"notes in Keterangan": "hide"})
    assert await photos(home) == [("keker", False), ("keker", True), ("pulir", False)]
    await load(other, NOTES, web=True, answers={"notes in Keterangan": "ignore"})
    assert [cloth.region for cloth in (await published(other)).cloths] == ["Siak", "", ""]


async def test_the_rare_note_is_among_the_samples(home, tmp_path):
    notes = [f"Hibah dari {name} ke-{n}" for name in "ABCDEFGHIJ" for n in range(3)] + ["Terhad"]
    table = "Motif,Foto,Catatan\n" + "".join(f"Pulir,a.jpg,{note}\n" for note in notes)
    with pytest.raises(Refused) as raised:
        await load(home, write(tmp_path / "in", {"t.csv": table, "a.jpg": 1}))
    assert raised.value.questions[0].listed[0] == "Terhad"


@pytest.mark.parametrize(
    ("files", "subject"),
    [
        ({"t.csv": "Motif,Foto,Pesan\nPulir,a.jpg,keluarga\n"}, "notes in Pesan"),
        ({"t.csv": "SULIT\nMotif,Foto\nPulir,a.jpg\n"}, "titles in t.csv"),
        ({"t.csv": "Motif,Foto (Terhad)\nPulir,a.jpg\n"}, "titles in t.csv"),
        ({"t.csv": "Motif,Foto\n,(Terhad)\nPulir,a.jpg\n"}, "titles in t.csv"),
        ({"t.csv": "Motif,Foto\nPulir,a.jpg\n* untuk keluarga\n"}, "titles in t.csv"),
        ({"t.csv": "Motif,Foto\nPulir,a.jpg\n", "u.csv": "a.jpg,SULIT\n"}, "u.csv"),
        ({"t.csv": "Motif,Foto\nPulir,b.jpg\n", "Terhad/b.jpg": 2}, "folder names"),
        ({"Pulir/SULIT/b.jpg": 2}, "folder names"),
        ({"Pulir/b_terhad.jpg": 2}, "file names"),
        ({"t.csv": "Motif,Foto\nPulir,SULIT1\n", "SULIT1.jpg": 2}, "file names"),
        ({"t.csv": "Motif,Foto,Penenun\nPulir,a.jpg,Siti (keluarga saja)\n"}, "notes in Penenun"),
        ({"t.csv": "Motif,Foto,Penenun/Terhad\nPulir,a.jpg,Siti\n"}, "titles in t.csv"),
        ({"SULIT/Pulir/b.jpg": 2}, "folder names"),
        (
            {
                "Pulir/b.jpg": 2,
                "Pulir/b.json": json.dumps({"title": "b.jpg", "description": "adat"}),
            },
            "notes in description",
        ),
    ],
)
async def test_words_anywhere_beside_a_photo(home, other, tmp_path, files, subject):
    folder = write(tmp_path / "in", {"a.jpg": 1} | files)
    with pytest.raises(Refused) as raised:
        await load(home, folder)
    assert [question.subject for question in raised.value.questions] == [subject]
    await load(home, folder, answers={subject: "hide"})
    await load(other, folder, answers={subject: "ignore"})
    assert await photos(home) + await photos(other) == [("pulir", False), ("pulir", True)]


@pytest.mark.parametrize(
    "name",
    [
        *(
            "IMG_20260314_094100",
            "DSCN0042 - Copy (2)",
            "PXL_20260314_0941.MP",
            "No. 12",
            "a3f9c1e07b",
        ),
        *(
            "IMG-20260314-WA0007",
            "WhatsApp Image 2026-03-14 at 9.41.00 AM",
            "photo_2026-03-14_09-41",
        ),
        *("corak_uji-depan", "Pucuk Rebung Siak 03", "SK-017b"),
    ],
)
def test_the_usual_names_of_files_get_no_question(here, tmp_path, name):
    assert offered(write(tmp_path / "in", {f"Corak Uji/{name}.jpg": 1}), here) == {f"{name}.jpg"}


async def test_a_new_name_that_only_private_rows_give_is_no_motif(home, other, tmp_path):
    table = (
        "Nama,Foto,Rahasia,Web\nCorak Pusaka,1,ya,ya\nZapin,2,ya,ya\nZapin,3,,ya\nLancang,4,,no\n"
    )
    path = write(tmp_path / "in", {"t.csv": table} | {f"{n}.jpg": n for n in (1, 2, 3, 4)})
    report = await load(home, path, web=True)
    assert report.new_motif_names == ["Zapin"]
    assert await photos(home) == [("zapin", False), ("zapin", True)]
    folder = write(tmp_path / "f", {"Corak Adat (rahasia)/5.jpg": 5})
    assert (await load(home, folder)).new_motifs == 0
    waiting = [(r.motif_name, r.status, r.web) for r in await list_records(home.db)]
    assert waiting == [(n, "waiting", False) for n in ("Corak Pusaka", "Lancang", "Corak Adat")]
    assert (await load(other, folder, answers={"Corak Adat": "new"})).new_motifs == 1


async def test_a_comment_on_a_cell(home, tmp_path):
    book = Workbook()
    book.active.append(["Motif", "Foto"])
    book.active.append(["Pulir", "a.jpg"])
    book.active["B2"].comment = Comment("SULIT", "Ani")
    book.save(write(tmp_path / "in", {"a.jpg": 1}) / "t.xlsx")
    with pytest.raises(Refused) as raised:
        await load(home, tmp_path / "in/t.xlsx")
    assert "SULIT" in raised.value.questions[0].listed


async def test_a_note_added_to_records_csv(home, tmp_path):
    await load(
        home, write(tmp_path / "in", {"t.csv": "No Inv,Motif,Foto\n1,Pulir,a\n", "a.jpg": 1})
    )
    (row,) = rows(tables.records(await list_records(home.db), await load_catalogue(home)))
    path = saved_by_excel(tmp_path / "records.csv", [row | {"note": "Terhad"}])
    with pytest.raises(Refused, match="Terhad"):
        await load(home, path)
    await load(home, path, answers={"notes in note": "hide"})
    assert await photos(home) == [("pulir", False)]


async def test_plain_titles_figures_and_notes_on_hidden_rows_get_no_question(home, tmp_path):
    table = (
        "Daftar Motif Songket Kabupaten Siak 2024\nMotif,Foto,Berat,Catatan,Tampil\n"
        'Pulir,a.jpg,"1,5",-,ya\nKeker,b.jpg,2,SULIT,tidak\n'
    )
    report = await load(home, write(tmp_path / "in", {"t.csv": table, "a.jpg": 1, "b.jpg": 2}))
    assert (report.questions, await photos(home)) == ([], [("keker", False), ("pulir", True)])


@pytest.mark.parametrize("photo", ["a.jpg", ""])
@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Rahasia", "ya"), ("Rahasia", "#N/A"), ("Tampil", ""), ("Web", "tidak"), ("Ket", "Terhad")],
)
async def test_a_no_covers_the_whole_row(home, tmp_path, heading, cell, photo):
    table = f"Nama,Makna,Sumber,Impresi,Foto,{heading}\nPulir,Mantra,Bu Siti,Gaib,{photo},{cell}\n"
    table += f"Corak Pusaka,Mantra,Bu Siti,,,{cell}\n"
    before = await state(home)
    path = write(tmp_path / "in", {"t.csv": table, "a.jpg": 1}) / "t.csv"
    report = await load(home, path, web=True, answers={"notes in Ket": "hide"})
    after = await state(home)
    assert (after["motifs"], after["impressions"]) == (before["motifs"], before["impressions"])
    assert "Skipped what row 2 says of its motif: the row is not public" in report.remarks
    assert not any(picture.web for picture in after["pictures"].values() if not picture.drawn)


def sheets_with_secrets(draw):
    """Each photo but 0.jpg is hidden in a way of its own, and so is each meaning `Mantra`."""
    first = draw.choice(["No Inv", "Makna"])
    table = [
        [first, "Motif", "Foto", "Rahasia", "Tampil", "Catatan"],
        ["Rukun", "Pulir", "0.jpg", "tidak", "ya", ""],
        ["Mantra 1", "Keker", "1.jpg", "ya", "ya", ""],
        ["Mantra 2", "Kabut", "2.jpg", "", "tidak", ""],
        ["Mantra 3", "Lepang", "3.jpg", "", "ya", "jangan ditampilkan"],
    ]
    second = [table[0], ["Rukun", "Pulir", "4.jpg", "", "ya", ""]]
    return {"Data": table, "Rahasia": second, "Sheet3": [["Jangan disebar"], *map(list, second)]}


def scribble(draw, text):
    nonsense = "".join(draw.choices("bcdfgklmnprs", k=3)) + "".join(draw.choices("aeiou", k=2))
    words = " ".join(draw.sample([nonsense, nonsense.upper(), *WORDS], draw.randint(1, 2)))
    return draw.choice([words, f"{text} {words}", f"{words} {text}", f"{text} ({words})"])


def offered(path, here):
    """The files and meanings that an import would show. None if it would stop."""
    reading = Reading(Options(web=True), here)
    with ExitStack() as stack:
        try:
            found = list(plan_files(open_source([path], stack, path.parent), reading))
        except TransferError:
            return None
    if reading.problems or reading.blocking:
        return None
    shown = {row.photo.file_name for row in found if isinstance(row, PhotoRow) and row.shown}
    shown |= {p.file_name for r in found if isinstance(r, ClothRow) and r.shown for p in r.photos}
    said = (row.changes.get("meaning_id", "") for row in found if isinstance(row, MotifRow))
    return shown | {"Mantra" for meaning in said if "Mantra" in meaning}


@pytest.fixture
async def here(home):
    return await Here.of(home)


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "in", {f"{n}.jpg": n for n in range(5)})


def test_no_words_in_a_cell_a_heading_or_a_title_show_what_was_hidden(here, folder):
    draw, outcomes = random.Random(0), []
    for _ in range(600):
        table = sheets_with_secrets(draw)[draw.choice(["Data", "Data", "Sheet3"])]
        for _ in range(draw.randint(0, 2)):
            cells = draw.choice(table)
            at = draw.randrange(len(cells))
            cells[at] = scribble(draw, cells[at])
        with (folder / "t.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(table)
        outcomes.append(offered(folder / "t.csv", here))
        assert (outcomes[-1] or set()) <= {"0.jpg"}, table
    assert outcomes.count({"0.jpg"}) > 100 and outcomes.count(None) > 100


@pytest.mark.parametrize("seed", range(6))
def test_no_words_in_a_sheets_name_show_what_was_hidden(here, folder, seed):
    draw, book = random.Random(seed), Workbook()
    for name, table in sheets_with_secrets(draw).items():
        sheet = book.create_sheet(scribble(draw, name).replace("*", "!")[:31] if seed else name)
        for cells in table:
            sheet.append(cells)
    book.save(folder / "t.xlsx")
    shown = offered(folder / "t.xlsx", here)
    assert (shown or set()) <= {"0.jpg"} and (seed or shown)


INVENTORY = [
    ["No Inv", "Motif", "Foto", "Penenun", "Desa", "Tahun", "Bahan", "Tampil", "Catatan"],
    ["T-0", "Pulir", "0.jpg", "Siti Aminah", "Rempak", "1990", "sutra", "ya", ""],
    ["T-1", "Keker", "1.jpg", "Ani", "Bukit Batu", "1985", "katun", "ya", ""],
    ["T-2", "Kabut", "2.jpg", "Ina", "Rempak", "2001", "sutra", "ya", ""],
]
MEANINGS = [
    ["Nama", "Foto", "Makna", "Daerah", "Sumber"],
    ["Pulir", "0.jpg", "Hidup rukun", "Siak", "Bu Siti"],
    ["Keker", "1.jpg", "Sabar", "Siak", "Bu Ani"],
]


def warning(draw):
    nonsense = "".join(draw.choice("gklmnprs") + draw.choice("aeiou") for _ in range(3))
    return draw.choice([nonsense, "terhad", "family only", "pantang"])


def set_apart(draw, text):
    """Under a known heading, words are noticed where they do not look like the column's own."""
    words = warning(draw)
    return draw.choice(
        [f"{text} ({words})", f"{text} - {words}", f"{words.upper()} {text}", f"{text} 🔒"]
    )


def is_shown(path, here, name="0.jpg"):
    """A cloth whose motif is not known waits for a curator, who reads what was typed."""
    reading = Reading(Options(), here)
    with ExitStack() as stack, suppress(TransferError):
        rows = list(plan_files(open_source([path], stack, path.parent), reading))
        files = [r.photo for r in rows if isinstance(r, PhotoRow) and r.shown]
        files += (
            p for r in rows if isinstance(r, ClothRow) and r.shown and r.sure for p in r.photos
        )
        stops = reading.problems or reading.bad_pictures or reading.blocking
        return not stops and name in {photo.file_name for photo in files}
    return False


def saved(folder, table):
    with (folder / "t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table)
    return folder / "t.csv"


@pytest.mark.parametrize("table", [INVENTORY, MEANINGS], ids=["cloths", "motifs"])
def test_words_in_any_cell_or_heading_beside_a_photo_keep_it_back(here, folder, table):
    draw = random.Random(0)
    assert is_shown(saved(folder, table), here)
    for row, column, _ in product((0, 1), range(len(table[0])), range(8)):
        changed = list(map(list, table))
        if changed[1][column] or row:
            changed[row][column] = set_apart(draw, changed[row][column])
            assert not is_shown(saved(folder, changed), here), changed[row]
    for column in (0, 3, 4, 5, 8) if table is INVENTORY else ():
        changed = list(map(list, table))
        changed[1][column] += f" {warning(draw)}"
        assert not is_shown(saved(folder, changed), here), changed[1]


@pytest.mark.parametrize("seed", range(10))
def test_any_words_in_a_title_or_a_files_name_keep_a_photo_back(here, folder, seed):
    draw = random.Random(seed)
    assert not is_shown(saved(folder, [[f"Daftar kain {warning(draw)}"], *INVENTORY]), here)
    name = draw.choice(["{}.jpg", "IMG_7_{}.jpg", "{}7.jpg", "pulir-{}.jpg"]).format(warning(draw))
    write(folder, {name: 7, f"f/Pulir/{name}": 7})
    assert not is_shown(saved(folder, [["Motif", "Foto"], ["Pulir", name]]), here, name)
    assert not is_shown(folder / "f", here, name)


@pytest.mark.parametrize("place", ["nowhere", "name", "hidden", "veryHidden", "hidden table"])
def test_any_words_in_a_sheets_name_or_a_hidden_sheet_keep_a_photo_back(here, folder, place):
    book, words = Workbook(), warning(random.Random(place))
    for cells in INVENTORY:
        book.active.append(cells)
    book.active.title = f"Data {words}" if place == "name" else "Data"
    hidden = book.create_sheet("Sheet2")
    hidden.sheet_state = "veryHidden" if place == "veryHidden" else "hidden"
    for cells in INVENTORY if place == "hidden table" else [["Pulir", words * ("idden" in place)]]:
        hidden.append(cells)
    book.save(folder / "t.xlsx")
    assert is_shown(folder / "t.xlsx", here) == (place == "nowhere")
