"""The published catalogue file: nothing private in it, and nothing public dropped."""

import pytest

from core.errors import TransferError
from core.photo import scrub
from data import starter
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, save_motif, save_picture
from data.curation.editor import Editor
from data.curation.photos import hide
from data.home import open_home
from data.records import states
from data.records.record import Location, RecordPhoto, Voice, list_records
from data.transfer.export import export
from data.transfer.public import published, write_catalogue_file
from data.transfer.publishing.site import publish
from tests.data.transfer.samples import add_record, load, members, picture, rows, saved_by_excel
from tests.inventory import write_inventory

RIGHTS = {"credit": "Museum Contoh", "licence": "CC BY 4.0"}


async def catalogue_file(home, path):
    await write_catalogue_file(home, await published(home), path)
    return path


async def test_no_private_byte_is_in_the_file(home, tmp_path):
    db, pulir = home.db, Motif("pulir", "Pulir")
    public, shared, *private = (home.store_picture(scrub(picture(n))) for n in range(8))
    allowed = {"status": "approved", "motif": "pulir", "shown": True, "web": True}
    marked = dict.fromkeys(
        ("contributor_name", "motif_name", "weaver", "note", "place_name", "reason"), "MARKER"
    )
    own = (
        RecordPhoto(public, file_name="MARKER.jpg"),
        RecordPhoto(shared, chart=starter.chart_texts()["pulir"] + "\n# MARKER"),
        RecordPhoto(private[0], hidden=True),
        RecordPhoto(private[1], removed=True),
    )
    marked |= {"fields": {"MARKER": "MARKER"}, "place": Location(1.23456, 101.65432, "shared")}
    await add_record(home, 4242, contributor=987654321, photos=own, **allowed, **marked, **RIGHTS)
    await states.add_voice(db, 4242, Voice("a" * 32), b"MARKER")
    for number, (digest, no) in enumerate(
        [
            (private[2], {"status": "waiting"}),
            (private[3], {"shown": False}),
            (private[4], {"web": False}),
            (shared, {"status": "waiting", "web": False}),
        ],
        1,
    ):
        await add_record(
            home, number, photos=(RecordPhoto(digest),), credit="MARKER", **allowed | no
        )
    await save_picture(db, private[5], pulir, credit="MARKER")

    files = members(await catalogue_file(home, tmp_path / "c.zip"))
    assert [name for name in files if name.endswith(".jpg")] == [f"pictures/{public}.jpg"]
    everything = b"".join(files.values())
    secrets = ("MARKER", "987654321", "1.23456", "101.654", "key4242", ": 4242", "2026-06-01")
    assert [text for text in (*secrets, shared, *private) if text.encode() in everything] == []
    assert b"Museum Contoh" in files["pictures.csv"]


async def test_an_inventory_is_imported_corrected_published_and_imported_again(
    home, other, tmp_path
):
    path, table = write_inventory(tmp_path / "museum")
    assert (len(table), len(table[0])) == (300, 17)
    report = await load(home, path, web=True, answers={"notes in Keterangan": "ignore"}, **RIGHTS)
    assert (report.new_records, report.waiting_records, report.hidden_pictures) == (300, 20, 10)
    for record, row in zip(await list_records(home.db), table, strict=True):
        kept = {record.weaver, record.place_name, record.region, record.note, record.motif_name}
        converted = ("Lintang", "Bujur", "Tanggal Foto", "Foto")
        assert {row[name] for name in row if name not in converted} <= {
            *kept,
            *record.fields.values(),
        }
        assert f"{record.photos[0].taken:%d/%m/%Y}" == row["Tanggal Foto"]
        assert row["Foto"].endswith("\\" + record.photos[0].file_name)
        assert 1 <= record.place.latitude < 2
        assert record.place.longitude == pytest.approx(102.1187, abs=1e-3)

    _, (exported,) = await export(home, tmp_path / "export.zip")
    sheet = rows(members(exported)["records.csv"])
    for row in (row for row in sheet if row["status"] == "waiting"):
        row |= {"motif": "Siku Keluang", "status": "approved"}
    assert (
        await load(home, saved_by_excel(tmp_path / "records.csv", sheet))
    ).corrected_records == 20

    await publish(home, tmp_path / "site")
    offered = tmp_path / "site" / "katalog-songket.zip"
    await load(other, offered)

    def facts(records):
        return [(r.motifs, r.region, r.credit, r.licence, r.digests) for r in records if r.shown]

    arrived = await list_records(other.db)
    assert len(arrived) == 290
    assert facts(arrived) == facts(await list_records(home.db))
    assert (await load_catalogue(other)).motifs == (await load_catalogue(home)).motifs
    assert (await published(other)).cloths == []  # That is the next operator's choice.
    assert not (await load(other, offered)).changes
    assert not (await load(home, offered)).changes


async def test_only_a_licensed_photo_is_published_again(home, other, tmp_path):
    for seed, licence in enumerate(("CC BY 4.0", "")):
        digest = home.store_picture(scrub(picture(seed)))
        await save_picture(home.db, digest, Motif("pulir", "Pulir"), web=True, licence=licence)
    offered = await catalogue_file(home, tmp_path / "c.zip")
    with pytest.raises(TransferError, match="has its own credits"):
        await load(other, offered, credit="Saya")
    await load(other, offered, web=True)
    again = (await published(other)).catalogue.pictures.values()
    assert [picture.licence for picture in again if not picture.drawn] == ["CC BY 4.0"]


async def test_a_second_home_follows_what_a_site_withdraws_and_adds(home, other, tmp_path):
    pulir = Motif("pulir", "Pulir")
    loose, alone, first, second, later, own = (
        home.store_picture(scrub(picture(n))) for n in range(6)
    )
    allowed = {"status": "approved", "motif": "pulir", "shown": True, "web": True, **RIGHTS}
    for digest in (loose, own):
        await save_picture(home.db, digest, pulir, web=True)
    await save_picture(other.db, other.store_picture(scrub(picture(5))), pulir)
    await add_record(home, 1, photos=(RecordPhoto(alone),), **allowed)
    await add_record(home, 2, photos=(RecordPhoto(first), RecordPhoto(second)), **allowed)
    older = await catalogue_file(home, tmp_path / "1.zip")
    await load(other, older, web=True)

    for digest in (loose, own):
        await save_picture(home.db, digest, pulir)
    await states.change(home.db, 1, web=False)
    await states.change(home.db, 2, credit="")
    await hide(Editor(home), [first])
    await states.add_photos(home.db, 2, [RecordPhoto(later)])
    newer = await catalogue_file(home, tmp_path / "2.zip")
    assert (await load(other, newer)).withdrawn_pictures == 3
    (record,) = await list_records(other.db)
    assert (record.digests, record.credit, record.web) == ([second, later], "", True)
    assert {path.stem for path in other.folder.glob("pictures/*.jpg")} == {second, later, own}
    assert not (await load(other, newer)).changes
    with pytest.raises(TransferError, match="A newer file of this site"):
        await load(other, older)

    await save_picture(home.db, loose, pulir, web=True)
    await publish(home, tmp_path / "site")
    assert (await load(other, tmp_path / "site")).new_pictures == 1


async def test_a_chart_kept_off_the_web_displaces_no_drawing_there(home, monkeypatch):
    monkeypatch.undo()
    motif = next(key for key in starter.chart_texts() if starter.chart(key).basis == "described")
    photo = RecordPhoto(home.store_picture(scrub(picture(1))), chart=starter.chart_texts()["pulir"])
    await add_record(home, 1, status="approved", motif=motif, shown=True, photos=(photo,))
    assert (await load_catalogue(home)).drawing_of(motif).traced
    assert not (await published(home)).catalogue.drawing_of(motif).traced


async def test_an_address_in_a_region_s_place_is_not_published(home, tmp_path):
    await save_motif(home.db, Motif("baru", "Baru"), region="Desa MARKER")
    allowed = {"status": "approved", "motif": "baru", "shown": True, "web": True}
    await add_record(home, 1, region="Jl. MARKER 3", **allowed)
    files = members(await catalogue_file(home, tmp_path / "c.zip"))
    assert (b"baru" in files["pictures.csv"], b"MARKER" in b"".join(files.values())) == (
        True,
        False,
    )


async def test_only_listed_and_confirmed_places_are_published(home, tmp_path):
    await save_motif(home.db, Motif("baru", "Baru"), region="Sumbar, Silungkang")
    allowed = {"status": "approved", "motif": "baru", "shown": True, "web": True}
    for number, region in enumerate(("Kab. SIAK", "Pandai Sikek", "Bukit Batu, Bengkalis"), 1):
        photos = (RecordPhoto(home.store_picture(scrub(picture(number)))),)
        await add_record(home, number, region=region, photos=photos, **allowed)

    report = await publish(home, tmp_path / "site", places=["pandai sikek"])
    assert report.left_out == ["Bukit Batu, Bengkalis", "Silungkang"]
    site = b"".join(path.read_bytes() for path in tmp_path.glob("site/**/*.html"))
    for text in (site, members(tmp_path / "site" / "katalog-songket.zip")["contents.json"]):
        assert all(place in text for place in (b"Kab. SIAK", b"Pandai Sikek", b"Sumbar"))
        assert b"Bukit Batu, Bengkalis" not in text
    public = await published(home)
    assert [cloth.region for cloth in public.cloths] == ["Kab. SIAK", "", ""]
    assert public.catalogue.motifs["baru"].region == "Sumbar"


async def test_a_confirmed_place_is_remembered_until_its_line_is_deleted(tmp_path):
    async with open_home(tmp_path / "bare", starter=False) as home:
        await save_motif(home.db, Motif("baru", "Baru"), region="Silungkang")
        assert (await publish(home, tmp_path / "site", places=["Silungkang"])).left_out == []
        assert (await publish(home, tmp_path / "another")).left_out == []
        (home.folder / "public-places.txt").write_text("\n")
        assert (await publish(home, tmp_path / "site")).left_out == ["Silungkang"]
