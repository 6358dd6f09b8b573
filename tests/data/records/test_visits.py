from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.photo import place_taken
from data import starter
from data.catalogue.snapshot import Catalogue
from data.records import downloads, visits
from data.records.consent import give_consent
from data.records.labels import Label, read_label
from data.records.record import Location, list_records
from data.records.visits import SentPhoto
from tests.fieldwork import from_camera, snapshot

ANI = 7
CATALOGUE = Catalogue(0, {}, {motif.id: motif for motif in starter.motifs()}, {})
HERE, THERE = Location(0.0, 101.4, "shared"), Location(-2.99, 104.76, "shared")


@pytest.fixture
async def db(home):
    await give_consent(home.db, ANI, "Ani", "shown")
    await visits.begin_cloth(home.db, ANI)
    return home.db


async def send(db, origin, album=None, caption=""):
    arrival = SentPhoto(str(origin), "file", album, caption)
    return await visits.add_photo(db, ANI, arrival, read_label(CATALOGUE, caption))


async def places(db):
    return [record.place for record in await list_records(db)]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("PUCUK rebung", Label("pucuk-rebung")),
        ("motif pucuk rebung", Label("pucuk-rebung")),
        ("Pucuk Rebung, dari nenek", Label("pucuk-rebung", note="dari nenek")),
        ("Pucuk Rebung - lama\nsekali", Label("pucuk-rebung", note="lama\nsekali")),
        ("Tapak Gajah Mada", Label(motif_name="Tapak Gajah Mada")),
        ("Penenun: Bu Siti\nMotif: Pulir\nTEMPAT: Siak", Label("pulir", "", "Bu Siti", "Siak")),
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
    kept = label.motif_name + label.note
    assert [c for c in kept if c.isalpha()] == [c for c in "".join(parts) if c.isalpha()]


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


async def test_a_location_that_comes_first_goes_to_the_cloths_after_it(db):
    await visits.share_location(db, ANI, HERE)
    await send(db, 1, "a")
    await visits.share_location(db, ANI, THERE)
    await send(db, 2, "b")
    assert await places(db) == [HERE, THERE]


async def test_a_photo_keeps_its_date_and_loses_its_place(db, home):
    await send(db, 1)
    (pending,) = await downloads.pending(db, ANI)
    await downloads.keep_photo(home, pending, from_camera(snapshot(1)))
    (record,) = await list_records(db)
    stored = home.picture_path(record.digests[0]).read_bytes()
    assert record.photos[0].taken == date(2024, 8, 17)
    assert record.place is None and place_taken(stored) is None and b"Redmi" not in stored
    assert await downloads.placed_file(db, record.id) == "file"
    await visits.finish_visit(db, ANI)
    assert await downloads.placed_file(db, record.id) is None


async def test_only_an_idle_visit_is_handed_in(db, monkeypatch):
    await send(db, 1)
    await visits.finish_idle_visits(db)
    assert await list_records(db, status="draft")
    monkeypatch.setattr(visits, "IDLE_SECONDS", 0)
    await visits.finish_idle_visits(db)
    assert await list_records(db, status="waiting") and not await visits.find_visit(db, ANI)


async def test_one_person_cannot_fill_the_disk(db, monkeypatch):
    monkeypatch.setattr(visits, "MAX_UNREVIEWED", 2)
    assert [await send(db, n) for n in (1, 2, 3, 2)] == [1, 1, None, 1]
