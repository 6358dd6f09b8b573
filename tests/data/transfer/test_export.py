import json
import re
import shutil
import zipfile
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import TransferError
from core.photo import scrub
from data import starter
from data.catalogue.motif import LANGUAGES, Impression, LocalKnowledge, Motif
from data.catalogue.snapshot import (
    load_catalogue,
    revision,
    save_impressions,
    save_motif,
    save_picture,
)
from data.curation import knowledge
from data.curation.editor import Editor
from data.curation.motifs import retire
from data.curation.photos import remove
from data.home import digest_of, open_home
from data.records import states
from data.records.consent import give_consent, withdraw_consent
from data.records.record import RecordPhoto, Voice, list_records, voice_content
from data.records.removal import delete_record, forget_contributor
from data.transfer.cells import csv_bytes, guarded, unguarded
from data.transfer.export import export, prepare
from data.transfer.manifest import edited_fields
from tests.data.transfer.samples import (
    INPUTS,
    add_record,
    load,
    members,
    photos,
    picture,
    rows,
    state,
    zipped,
)

FORMULA = '=HYPERLINK("x");+1\n@a'
RIGHTS = {"credit": "Museum Contoh", "licence": "CC BY 4.0"}
VOICE = Voice(digest_of(b"OggS"), 4)
texts = st.text(
    st.sampled_from("=+-@'\";,|\t\r\n 1a") | st.characters(codec="utf-8", min_codepoint=1)
)


@pytest.fixture
async def filled(home):
    motifs = (await load_catalogue(home)).motifs
    new = Motif("baru", "=Baru")
    await save_impressions(home.db, [Impression("Kesabaran", "Patience")])
    await save_motif(home.db, new, meaning_id=FORMULA, impressions=("Kesabaran",), confirmed=True)
    await save_motif(home.db, motifs["keker"], region="Lombok Tengah")
    await save_motif(home.db, motifs["kabut"], name="Kabut Pagi", meaning_ms="Makna Melayu")
    await retire(home.db, motifs["lepang"], motifs["keker"])
    await retire(home.db, motifs["tokek"], None)
    await knowledge.restore(home.db, new, [LocalKnowledge("k", False, "Siak", "Lain di sini")])
    for seed, motif in enumerate((new, new, motifs["pulir"])):
        digest = home.store_picture(scrub(picture(seed)))
        await save_picture(
            home.db, digest, motif, shown=seed != 1, web=seed == 0, **RIGHTS, file_name="a.jpg"
        )
    further = {"Tahun": "1990", "=Bahan": "sutra"}
    await add_record(home, 3, note=FORMULA, fields=further, region="Siak", web=True, **RIGHTS)
    await states.add_voice(home.db, 3, VOICE, b"OggS")
    await add_record(
        home,
        5,
        status="approved",
        motif="baru",
        other_motifs=("keker",),
        contributor=8,
        place=None,
        shown=True,
    )
    traced = RecordPhoto(digest, chart=starter.chart_texts()["pulir"])
    await add_record(home, 6, status="approved", motif="baru", photos=(traced,))
    return home


@pytest.fixture
async def exported(filled, tmp_path):
    return (await export(filled, tmp_path / "export.zip"))[1][0]


async def test_an_empty_home_gets_the_same_catalogue_and_records(filled, other, exported):
    await load(other, exported)
    assert await state(other) == await state(filled)
    assert await voice_content(other.db, VOICE.digest) == b"OggS"
    assert (await load_catalogue(other)).merged == {"lepang": "keker"}
    assert await edited_fields(other.db) == await edited_fields(filled.db)  # nothing is frozen


async def test_importing_it_again_changes_nothing(filled, exported):
    before = await state(filled), await revision(filled.db)
    assert (await load(filled, exported)).remarks == []
    assert (await state(filled), await revision(filled.db)) == before


async def test_without_the_starter_its_texts_come_but_no_drawing(filled, exported, tmp_path):
    async with open_home(tmp_path / "bare", starter=False) as bare:
        await load(bare, exported)
        new, old = await state(bare), await state(filled)
    texts = {f"{what}_{language}": "" for what in ("note", "look") for language in LANGUAGES}
    plain = {key: replace(motif, elsewhere=(), **texts) for key, motif in old["motifs"].items()}
    own = {key: picture for key, picture in old["pictures"].items() if not key.startswith("pulir.")}
    assert new == old | {"motifs": plain, "pictures": own}


async def test_a_newer_starter_shows_through_unless_confirmed(filled, other, tmp_path, monkeypatch):
    old = (await load_catalogue(filled)).motifs
    await save_motif(filled.db, old["pucuk-rebung"], confirmed=True)
    path = (await export(filled, tmp_path / "e.zip"))[1][0]
    upgraded = tuple(replace(motif, meaning_id="Baru") for motif in starter.motifs())
    monkeypatch.setattr(starter, "motifs", lambda: upgraded)
    await load(other, path)
    new = (await load_catalogue(other)).motifs
    assert new["keker"].meaning_id == new["pulir"].meaning_id == "Baru"
    assert new["pucuk-rebung"] == replace(old["pucuk-rebung"], confirmed=True)


async def test_an_old_export_does_not_undo_later_edits(filled, exported):
    await save_motif(filled.db, Motif("baru", "Baru"), meaning_id="Dibetulkan")
    report = await load(filled, exported)
    assert report.remarks == ["Kept this home's edits to =Baru, not the export's"]
    assert (await load_catalogue(filled)).motifs["baru"].meaning_id == "Dibetulkan"


async def test_an_old_export_brings_back_nothing_that_was_erased(filled, other, exported, tmp_path):
    await forget_contributor(filled.db, 8)
    await delete_record(filled.db, 3)
    await remove(Editor(filled), [digest_of(scrub(picture(0)))])
    await save_motif(filled.db, Motif("kabut", ""), name="Kabut Sore")
    await retire(filled.db, Motif("keker", "Keker"), None)
    before = await state(filled)
    assert not (await load(filled, exported)).changes
    assert await state(filled) == before
    await load(other, *(await export(filled, tmp_path / "new.zip"))[1])
    await load(other, exported)  # The erasures have moved to the new home too.
    assert [record.id for record in await list_records(other.db)] == [6]


async def test_a_refusal_here_stands_against_an_export(other, exported):
    await give_consent(other.db, 8, "Ani", "shown")
    await withdraw_consent(other.db, 8)
    await load(other, exported)
    assert [record.shown for record in await list_records(other.db, contributor=8)] == [False]


async def test_an_export_of_the_first_release_imports_whole(home):
    report = await load(home, INPUTS / "export-0.1.0.zip")
    motifs = (await load_catalogue(home)).motifs
    new, keker = motifs["bunga-contoh"], motifs["keker"]
    assert (new.impressions, new.confirmed) == (("Kesabaran", "Ketakwaan"), True)
    assert (keker.meaning("ms"), keker.meaning("en"), keker.sources) == (
        *["Makna setempat."] * 2,
        (),
    )
    assert (report.new_impressions, report.changed_motifs) == (1, 1)
    assert await photos(home) == [("bunga-contoh", True)] * 2 + [("pulir", False)]
    first, second = await list_records(home.db)
    assert (first.id, first.note, first.motif_name) == (3, "=catatan", "Bunga Lain")
    assert (first.place.longitude, len(first.photos), second.web) == (101.45, 1, False)


async def test_unfetched_photos_are_named(filled, other, tmp_path):
    await filled.db.execute("INSERT INTO holdings (record, file_id) VALUES (3, 'at Telegram')")
    done, (path,) = await export(filled, tmp_path / "e.zip")
    assert done.unfetched == {3: 1}
    assert [row["awaited"] for row in rows(members(path)["records.csv"])] == ["1", "0", "0"]
    assert any("Record 3 lacks 1" in remark for remark in (await load(other, path)).remarks)


async def test_what_people_read(exported):
    files = members(exported)
    motifs = {row["id"]: row for row in rows(files["motifs.csv"])}
    assert motifs["baru"]["meaning_id"] == "'=HYPERLINK(\"x\");'+1\n'@a"
    assert "Confirmed" in motifs["baru"]["review"]
    assert "No weaver has checked" in motifs["pulir"]["review"]
    pictures = rows(files["pictures.csv"])
    kinds = {(row["file"].split("/")[0], row["kind"]) for row in pictures}
    assert kinds == {("illustrations", "illustration"), ("pictures", "photo")}
    assert all(row["file"] in files for row in pictures)
    assert (
        files[f"charts/{digest_of(scrub(picture(2)))}.toml"].decode()
        == starter.chart_texts()["pulir"]
    )
    record = rows(files["records.csv"])[0]
    assert (record["number"], record["latitude"], record["note"][:2]) == ("3", "-0.5", "'=")
    places = json.loads(files["places.geojson"])["features"]
    assert [(f["id"], f["geometry"]["coordinates"]) for f in places] == [
        (3, [101.45, -0.5]),
        (6, [101.45, -0.5]),
    ]


async def test_a_persons_export_holds_only_their_records(filled, tmp_path):
    (path,) = (await prepare(filled, contributor=8)).write(tmp_path / "own.zip")
    files = members(path)
    (record,) = await list_records(filled.db, contributor=8)
    assert set(files) == {"records.csv", "places.geojson", f"pictures/{record.digests[0]}.jpg"}
    assert [row["number"] for row in rows(files["records.csv"])] == ["5"]
    assert json.loads(files["places.geojson"])["features"] == []


async def test_a_persons_export_holds_what_she_said_on_cards(filled, tmp_path):
    await filled.db.execute("UPDATE local_knowledge SET person = 8")
    (path,) = (await prepare(filled, contributor=8)).write(tmp_path / "own.zip")
    assert [row["text"] for row in rows(members(path)["knowledge.csv"])] == ["Lain di sini"]


async def test_parts_fit_and_import_only_together(filled, other, tmp_path):
    for number in range(10, 16):
        digest = filled.store_picture(scrub(picture(number, side=400)))
        await add_record(filled, number, photos=(RecordPhoto(digest),))
    _, parts = await export(filled, tmp_path / "e.zip", max_bytes=400_000)
    assert len(parts) > 2
    assert max(part.stat().st_size for part in parts) <= 400_000
    with pytest.raises(TransferError, match="Missing: 2"):
        await load(other, parts[0], *parts[2:])
    await load(other, *reversed(parts))
    assert await state(other) == await state(filled)


async def test_nothing_is_written_to_a_disk_that_is_too_small(filled, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(OSError, match=r"The export needs \d+ MB of free disk"):
        await export(filled, tmp_path / "e.zip")
    assert list(tmp_path.iterdir()) == [filled.folder]


async def test_an_unpacked_export(filled, other, exported, tmp_path):
    folder = tmp_path / "unpacked"
    with zipfile.ZipFile(exported) as archive:
        archive.extractall(folder)
    await load(other, folder)
    assert await state(other) == await state(filled)
    assert (await load(other, folder / "motifs.csv")).changed_motifs == 0
    assert not (await load(other, folder / "records.csv")).changes
    with pytest.raises(TransferError, match="belongs to an export"):
        await load(other, folder / "pictures.csv")
    (folder / "motifs.csv").write_text("name\nBaru\n")
    with pytest.raises(TransferError, match=r"motifs\.csv was edited"):
        await load(other, folder)


@pytest.mark.parametrize("where", ["exif", "comment", "tail"])
async def test_metadata_in_an_exports_picture_is_scrubbed(filled, other, exported, where):
    clean = scrub(picture(1))
    dirty = {
        "exif": picture(1),
        "comment": clean[:-2] + b"\xff\xfe\x00\x0bSecretCam\xff\xd9",
        "tail": clean + b"SecretCam\xff\xd9",
    }[where]
    files = members(exported)
    old = (await list_records(filled.db))[0].digests[0]
    files[f"pictures/{digest_of(dirty)}.jpg"] = dirty
    files["contents.json"] = files["contents.json"].replace(old.encode(), digest_of(dirty).encode())
    await load(other, zipped(exported, files))
    digest = (await list_records(other.db))[0].digests[0]
    assert b"SecretCam" not in other.picture_path(digest).read_bytes()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("part.json", b'"format":3', b'"format":4', "newer release"),
        ("contents.json", b'"digest": "', b'"digest": "../', "a picture's name"),
        ("contents.json", b'["name"', b'["id"', "a field's name"),
        ("contents.json", b'"chart": ""', b'"chart": "x"', "a chart"),
        ("contents.json", b'"turns": 0', b'"turns": -2', "a refusal"),
        ("contents.json", b"101.45", b"901.45", "a place"),
        ("contents.json", b'"waiting"', b'"x"', "contents.json is damaged"),
    ],
)
async def test_a_damaged_export_changes_nothing(other, exported, name, old, new, message):
    files = members(exported)
    before = await state(other)
    with pytest.raises(TransferError, match=message):
        await load(other, zipped(exported, files | {name: files[name].replace(old, new)}))
    assert await state(other) == before


async def test_a_lost_file_is_reported_and_the_rest_exported(filled, other, tmp_path):
    digest = (await list_records(filled.db))[0].digests[0]
    filled.picture_path(digest).unlink()
    done, paths = await export(filled, tmp_path / "e.zip")
    assert done.lost == [f"pictures/{digest}.jpg"]
    assert (await load(other, *paths)).new_records == 3


@pytest.mark.parametrize("text", ["007", "Rp 5.000.000", "1E5", "3 Mei 2020", "Mar-85", "true"])
def test_text_that_a_spreadsheet_would_convert_is_guarded(text):
    assert (guarded(text), unguarded(guarded(text))) == (f"'{text}", text)


@given(texts)
@settings(max_examples=300)
def test_cells_stay_text_and_come_back_exactly(text):
    assert unguarded(guarded(text)) == text
    line = csv_bytes(["a"], [[text]]).decode()
    # However a spreadsheet splits the line, no piece begins a formula.
    assert not any(re.match(r'[" ]*[=+\-@]', piece) for piece in re.split(r"[;\t\r\n]", line))


lists = st.lists(texts, max_size=3).map(tuple)
edits = st.fixed_dictionaries(
    {},
    optional={"meaning_id": texts, "meaning_en": texts, "region": texts}
    | {"aliases": lists, "impressions": lists, "sources": lists, "confirmed": st.booleans()},
)
keys = st.sampled_from(["pulir", "pucuk-rebung", "baru", "baru-2"])


@given(
    motifs=st.dictionaries(keys, st.tuples(texts, edits, st.lists(st.booleans(), max_size=2))),
    note=texts,
    with_starter=st.booleans(),
)
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
async def test_any_home_survives_the_round_trip(tmp_path_factory, motifs, note, with_starter):
    folder = tmp_path_factory.mktemp("trip")
    async with (
        open_home(folder / "a", starter=with_starter) as home,
        open_home(folder / "b", starter=with_starter) as copy,
    ):
        seeds = iter(range(100))
        for key, (name, fields, own) in motifs.items():
            await save_motif(home.db, Motif(key, name), **fields)
            for shown in own:
                digest = home.store_picture(scrub(picture(next(seeds))))
                await save_picture(home.db, digest, Motif(key, name), shown=shown)
        await add_record(home, 2, note=note, weaver=note, contributor_name=note)
        await load(copy, *(await export(home, folder / "e.zip"))[1])
        assert await state(copy) == await state(home)
