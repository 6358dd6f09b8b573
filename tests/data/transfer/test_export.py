import csv
import io
import json
import re
import zipfile
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import TransferError
from core.photo import scrub
from data import starter
from data.catalogue.motif import Impression, Motif
from data.catalogue.snapshot import (
    load_catalogue,
    revision,
    save_impressions,
    save_motif,
    save_picture,
)
from data.home import digest_of, open_home
from data.records.record import RecordPhoto, list_records
from data.transfer.cells import csv_bytes, guarded, unguarded
from data.transfer.export import edited_fields, export, export_parts
from tests.data.transfer.samples import add_record, load, picture, state

FORMULA = '=HYPERLINK("x");+1\n@a'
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
    for seed, motif in enumerate((new, new, motifs["pulir"])):
        digest = home.store_picture(scrub(picture(seed)))
        await save_picture(home.db, digest, motif, shown=seed != 1)
    await add_record(home, 3, note=FORMULA)
    await add_record(home, 5, status="approved", motif="baru", contributor=8, place=None)
    await add_record(home, 6, status="approved", motif="baru", photos=(RecordPhoto(digest),))
    return home


@pytest.fixture
async def exported(filled, tmp_path):
    return (await export(filled, tmp_path / "export.zip")).paths[0]


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repacked(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


async def test_an_empty_home_gets_the_same_catalogue_and_records(filled, other, exported):
    await load(other, exported)
    assert await state(other) == await state(filled)
    assert await edited_fields(other.db) == await edited_fields(filled.db)  # nothing is frozen


async def test_importing_it_again_changes_nothing(filled, exported):
    before = await state(filled), await revision(filled.db)
    assert (await load(filled, exported)).remarks == []
    assert (await state(filled), await revision(filled.db)) == before


async def test_without_the_starter_its_texts_come_but_no_drawing(filled, exported, tmp_path):
    async with open_home(tmp_path / "bare", starter=False) as bare:
        await load(bare, exported)
        new, old = await state(bare), await state(filled)
    plain = {k: replace(m, note_id="", note_en="", elsewhere=()) for k, m in old["motifs"].items()}
    photos = {key: picture for key, picture in old["pictures"].items() if not picture.drawn}
    assert new == old | {"motifs": plain, "pictures": photos}


async def test_a_newer_starter_shows_through_unless_confirmed(filled, other, tmp_path, monkeypatch):
    old = (await load_catalogue(filled)).motifs
    await save_motif(filled.db, old["pucuk-rebung"], confirmed=True)
    path = (await export(filled, tmp_path / "e.zip")).paths[0]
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
    record = rows(files["records.csv"])[0]
    assert (record["number"], record["latitude"], record["note"][:2]) == ("3", "-0.5", "'=")
    places = json.loads(files["places.geojson"])["features"]
    assert [(f["id"], f["geometry"]["coordinates"]) for f in places] == [
        (3, [101.45, -0.5]),
        (6, [101.45, -0.5]),
    ]


async def test_a_persons_export_holds_only_their_records(filled, tmp_path):
    (path,) = await export_parts(filled, tmp_path, 10**6, contributor=8)
    files = members(path)
    (record,) = await list_records(filled.db, contributor=8)
    assert set(files) == {"records.csv", "places.geojson", f"pictures/{record.digests[0]}.jpg"}
    assert [row["number"] for row in rows(files["records.csv"])] == ["5"]
    assert json.loads(files["places.geojson"])["features"] == []


async def test_parts_fit_and_import_only_together(filled, other, tmp_path):
    for number in range(10, 16):
        digest = filled.store_picture(scrub(picture(number, side=400)))
        await add_record(filled, number, photos=(RecordPhoto(digest),))
    parts = await export_parts(filled, tmp_path, 400_000)
    assert len(parts) > 2
    assert max(part.stat().st_size for part in parts) <= 400_000
    with pytest.raises(TransferError, match="Missing: 2"):
        await load(other, parts[0], *parts[2:])
    await load(other, *reversed(parts))
    assert await state(other) == await state(filled)


async def test_an_unpacked_export(filled, other, exported, tmp_path):
    folder = tmp_path / "unpacked"
    with zipfile.ZipFile(exported) as archive:
        archive.extractall(folder)
    await load(other, folder)
    assert await state(other) == await state(filled)
    assert (await load(other, folder / "motifs.csv")).changed_motifs == 0
    for name in ("pictures.csv", "records.csv"):
        with pytest.raises(TransferError, match="belongs to an export"):
            await load(other, folder / name)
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
    await load(other, repacked(exported, files))
    digest = (await list_records(other.db))[0].digests[0]
    assert b"SecretCam" not in other.picture_path(digest).read_bytes()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("part.json", b'"format":1', b'"format":2', "newer release"),
        ("contents.json", b'"digest": "', b'"digest": "../', "a picture's name"),
        ("contents.json", b'["name"', b'["id"', "a field's name"),
        ("contents.json", b"101.45", b"901.45", "a place"),
        ("contents.json", b'"waiting"', b'"x"', "contents.json is damaged"),
    ],
)
async def test_a_damaged_export_changes_nothing(other, exported, name, old, new, message):
    files = members(exported)
    before = await state(other)
    with pytest.raises(TransferError, match=message):
        await load(other, repacked(exported, files | {name: files[name].replace(old, new)}))
    assert await state(other) == before


async def test_a_lost_file_is_reported_and_the_rest_exported(filled, other, tmp_path):
    digest = (await list_records(filled.db))[0].digests[0]
    filled.picture_path(digest).unlink()
    done = await export(filled, tmp_path / "e.zip")
    assert done.lost == [f"pictures/{digest}.jpg"]
    assert (await load(other, *done.paths)).new_records == 3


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
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
async def test_any_home_survives_the_round_trip(tmp_path_factory, motifs, note, with_starter):
    folder = tmp_path_factory.mktemp("trip")
    async with (
        open_home(folder / "a", starter=with_starter) as home,
        open_home(folder / "b", starter=with_starter) as copy,
    ):
        seeds = iter(range(100))
        for key, (name, fields, photos) in motifs.items():
            await save_motif(home.db, Motif(key, name), **fields)
            for shown in photos:
                digest = home.store_picture(scrub(picture(next(seeds))))
                await save_picture(home.db, digest, Motif(key, name), shown=shown)
        await add_record(home, 2, note=note, weaver=note, contributor_name=note)
        await load(copy, *(await export(home, folder / "e.zip")).paths)
        assert await state(copy) == await state(home)
