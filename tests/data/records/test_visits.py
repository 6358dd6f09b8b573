import random
import time
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.photo import place_taken
from data import starter
from data.catalogue.snapshot import Catalogue
from data.records import downloads, intake, visits
from data.records.consent import give_consent
from data.records.downloads import File
from data.records.intake import Sent
from data.records.labels import Label, read_label
from data.records.record import Location, Voice, list_records
from tests.fieldwork import from_camera, snapshot

ANI = 7
CATALOGUE = Catalogue(0, {}, {motif.id: motif for motif in starter.motifs()}, {})
PULIR = Label("pulir", "Pulir")
BOTH = Label("pulir", "Pulir, Kabut", other_motifs=("kabut",))
HERE, THERE = Location(0.0, 101.4, "shared"), Location(-2.99, 104.76, "shared")


@pytest.fixture
async def db(home):
    await give_consent(home.db, ANI, "Ani", "shown")
    await visits.begin_cloth(home.db, ANI)
    return home.db


async def send(db, origin, album=None, caption=""):
    sent = Sent(time.time(), caption, File(str(origin), "file", album))
    return await intake.Intake(db, CATALOGUE, ANI).take([sent])


async def places(db):
    return [record.place for record in await list_records(db)]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("PUCUK rebung", Label("pucuk-rebung", "PUCUK rebung")),
        ("motif pulir", Label("pulir", "motif pulir")),
        ("Pulir, dari nenek", replace(PULIR, note="dari nenek")),
        ("Pulir - lama\nsekali", replace(PULIR, note="lama\nsekali")),
        ("Tapak Gajah Mada", Label(motif_name="Tapak Gajah Mada")),
        ("Tapak Gajah: langka", Label(motif_name="Tapak Gajah", note="langka")),
        ("Penenun: Siti\nMotif: Pulir\nTEMPAT: Siak", Label("pulir", "Pulir", "Siti", "Siak")),
        *((f"{number}Pulir", PULIR) for number in ("1. ", "12)", "Kain 2: ", "No. 3 - ", "#4 ")),
        ("1. Motif: Pulir", PULIR),
        ("Nama motif：Pulir", PULIR),
        ("Kain kedua: Pulir", PULIR),
        ("1 Songket Pulir", Label("pulir", "1 Songket Pulir")),
        ("Pulir dari Siak", replace(PULIR, note="dari Siak")),
        ("Pulir, Penenun: Siti. Lokasi: Siak", Label("pulir", "Pulir", "Siti", "Siak")),
        *((text, Label(note=text)) for text in ("Ini kain nenek", "1985", "IMG_20.jpg")),
        ("Kain 2", Label(note="Kain 2")),
        ("7", Label(note="7")),
        ("Keterangan: dari nenek", Label(note="dari nenek")),
        ("Lokasi: Siak", Label(place_name="Siak")),
        ("Tidak tahu, dari nenek", Label(note="dari nenek")),
        *((f"Pulir{joint}Kabut", BOTH) for joint in (", ", " dan ", " + ", "\n", " / ", ", dan ")),
        ("1. Pulir\n2. Kabut", BOTH),
        ("Pulir, Kabut, dari nenek dan ibu", replace(BOTH, note="dari nenek dan ibu")),
        ("Motif: Tapak Gajah, Pulir", Label("pulir", "Tapak Gajah, Pulir")),
        ("Tahun: 1985", Label(fields={"Tahun": "1985"})),
        (
            "Pulir\nNo. Rak: 3\nBahan: sutra",
            replace(PULIR, fields={"No. Rak": "3", "Bahan": "sutra"}),
        ),
        ("Pulir\njam 10:30\nhttp://a.id", replace(PULIR, note="jam 10:30\nhttp://a.id")),
        ("kata " * 20, Label(note=("kata " * 20).strip())),
        ("🙏", Label(note="🙏")),
        ("", Label()),
    ],
)
def test_captions_as_people_write_them(text, label):
    assert read_label(CATALOGUE, text) == label


@given(
    st.lists(st.sampled_from(["qx", "zvw", "é", ",", "\n", " - ", ": ", ". ", " "]), max_size=60)
)
def test_no_word_of_a_caption_is_lost(parts):
    label = read_label(CATALOGUE, "".join(parts))
    kept = label.motif_name + label.note + "".join(map("".join, label.fields.items()))
    assert sorted(filter(str.isalpha, kept)) == sorted(filter(str.isalpha, "".join(parts)))


@pytest.mark.parametrize(
    ("photos", "records"),
    [
        ([(None, ""), (None, ""), (None, "Pulir"), (None, "")], [1, 1, 2, 2]),
        ([("a", ""), ("a", "Pulir"), ("b", ""), ("a", "")], [1, 1, 2, 1]),
        ([("a", "Pulir"), ("a", "Keker"), ("a", ""), ("a", "Pulir")], [1, 2, 2, 1]),
        ([(None, "")] * 11, [1] * 10 + [2]),
    ],
)
async def test_photos_sort_into_cloths_and_a_replay_adds_nothing(db, photos, records):
    for _ in range(2):
        assert [await send(db, n, *photo) for n, photo in enumerate(photos)] == records
    assert sum(record.awaited for record in await list_records(db)) == len(photos)


async def test_a_location_goes_to_the_cloths_before_it(db):
    await send(db, 1, "a")
    await send(db, 2, "b")
    await visits.share_location(db, ANI, THERE)
    await visits.share_location(db, ANI, HERE)  # A correction.
    await send(db, 3, "c")
    assert await places(db) == [HERE, HERE, None]
    await visits.share_location(db, ANI, THERE)
    assert await places(db) == [HERE, HERE, THERE]


async def test_a_photo_keeps_its_date_and_loses_its_place(db, home):
    await send(db, 1)
    (pending,) = await downloads.pending(db, ANI)
    await downloads.keep(home, pending, from_camera(snapshot(1)))
    (record,) = await list_records(db)
    stored = home.picture_path(record.digests[0]).read_bytes()
    assert record.photos[0].taken == date(2024, 8, 17)
    assert record.place is None and place_taken(stored) is None and b"Redmi" not in stored
    assert await downloads.placed_file(db, record.id) == "file"
    await visits.finish_visit(db, ANI)
    assert await downloads.placed_file(db, record.id) is None


async def test_only_an_idle_visit_is_handed_in(db, monkeypatch):
    await send(db, 1)
    await visits.finish_idle(db, time.time())
    assert await list_records(db, status="draft")
    monkeypatch.setattr(visits, "IDLE_SECONDS", 0)
    await visits.finish_idle(db, time.time())
    assert await list_records(db, status="waiting") and not await visits.find_visit(db, ANI)


async def test_one_person_cannot_fill_the_disk(db, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_UNREVIEWED", 2)
    assert [await send(db, n) for n in (1, 2, 3, 2)] == [1, 1, None, 1]


@pytest.mark.parametrize("seed", range(25))
async def test_a_visit_in_any_order_loses_nothing_and_a_replay_changes_nothing(db, seed):
    choose = random.Random(seed).choice
    clock, files, marks = time.time() - 9000, 0, []
    for step in range(14):
        clock += choose([5, 5, 900])
        mark = f"qq{step}zz"
        words = choose(["", "Pulir", "Kabut", f"Tapak {mark}", f"dari {mark}", f"Ket: {mark}"])
        kind = choose(["photo", "album", "voice", "words", "words", "place", "begin"])
        file = {
            "photo": File(mark, "file"),
            "album": File(mark, "file", album=mark),
            "voice": File(mark, "file", voice=Voice("")),
        }.get(kind if step else "photo")
        place = choose([HERE, THERE]) if kind == "place" else None
        sent = Sent(clock, words, file, place, begins=kind == "begin")
        await intake.Intake(db, CATALOGUE, ANI).take([sent])
        once = await list_records(db)
        await intake.Intake(db, CATALOGUE, ANI).take([sent])
        assert await list_records(db) == once
        files += bool(file)
        marks += [mark] * (mark in words)
    await visits.finish_visit(db, ANI)
    records = await list_records(db)
    assert sum(record.awaited + record.awaited_voices for record in records) == files
    written = " ".join(f"{record.motif_name} {record.note}" for record in records)
    assert [mark for mark in marks if written.count(mark) != 1] == []
