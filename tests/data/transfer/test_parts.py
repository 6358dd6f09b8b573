"""Parts on their way in by a point, out in an export, and onto the site."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from core.errors import TransferError
from core.photo import encode
from data.catalogue import changes, parts
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_motif, save_picture
from data.curation.motifs import retire
from data.home import open_home
from data.records.record import RecordPhoto
from data.transfer.export import export, prepare
from data.transfer.importing import run
from data.transfer.importing.rows import ClothRow, Photo, PhotoRow
from data.transfer.publishing.site import publish
from tests.data.catalogue.test_parts import FOOT, TOP, taught
from tests.data.transfer.samples import add_record, load, members, rows, state, write, zipped

PULIR, KEKER = Motif("pulir", "Pulir"), Motif("keker", "Keker")
POINTS = (0.5, 0.2, "pulir"), (0.5, 0.9, "keker")


async def parted(home):
    """A record's photo with a red top and a blue foot, and an import's. Both have named parts."""
    pixels = np.zeros((1000, 1000, 3), np.uint8)
    pixels[:600, :, 0] = pixels[600:, :, 2] = 200
    recorded, imported = (home.store_picture(encode(each)) for each in (pixels, pixels[::2, ::2]))
    for motif in (PULIR, KEKER):
        await save_motif(home.db, motif)
    terms = {"web": True, "credit": "Ani", "licence": "CC BY 4.0"}
    names = {"motif": "pulir", "other_motifs": ("keker",), "status": "approved", "shown": True}
    await add_record(home, 1, photos=(RecordPhoto(recorded),), **names, **terms)
    await save_picture(home.db, imported, PULIR)
    for digest, record in ((recorded, 1), (imported, None)):
        holding = await parts.holding_of(home.db, digest, record)
        await parts.add(home.db, holding, TOP)
        await parts.add(home.db, holding, FOOT, None if record else "keker")
        await parts.set_mapped(home.db, holding, simple=False)
    top, foot = await parts.of_records(home.db, [1])
    await parts.name(home.db, [top.id], "kata-rahasia", "Kata Rahasia")
    await parts.name(home.db, [foot.id], "keker")
    return recorded


@pytest.fixture
def pointing(monkeypatch, tmp_path):
    """Imports whatever rows a function makes of one photo."""
    table = write(tmp_path / "in", {"t.csv": "", "a.jpg": 1}) / "t.csv"

    async def imported(home, made, **how):
        photo = Photo.at("a.jpg", table.with_name("a.jpg"))
        monkeypatch.setattr(run, "plan_files", lambda *_: made(photo))
        return await load(home, table, **how)

    return imported


def as_a_cloth(photo, points=POINTS):
    return [ClothRow([replace(photo, points=points)], ("pulir", "keker"), sure=True)]


def as_photos(photo, points=POINTS):
    return [PhotoRow(replace(photo, points=(point,)), point[2]) for point in points]


async def under_the_points(home):
    named = await taught(home)
    return [[m for mask, m in named.items() if mask.contains((x, y))] for x, y, _ in POINTS]


@pytest.mark.parametrize("made", [as_a_cloth, as_photos])
async def test_each_point_names_a_part_once_and_undo_takes_it_back(home, pointing, made):
    preview, report = await pointing(home, made, dry_run=True), await pointing(home, made)
    assert (preview.named_parts, report.named_parts, report.remarks) == (2, 2, [])
    assert await under_the_points(home) == [["pulir"], ["keker"]]
    again = await pointing(home, made)
    assert (again.changes, again.known_pictures) == (False, 1)
    await changes.undo(home.db, report.change)
    assert not await taught(home)


@pytest.mark.parametrize("made", [as_a_cloth, as_photos])
async def test_a_curator_s_name_for_a_part_outlasts_the_same_import(home, pointing, made):
    await pointing(home, made)
    [(digest, _)] = await parts.dump(home.db)
    _, foot = await parts.of_photos(home.db, [digest])
    await parts.name(home.db, [foot.id], "lepang")
    assert not (await pointing(home, made)).changes
    assert await under_the_points(home) == [["pulir"], ["lepang"]]
    await pointing(home, made, answers={"changed rows": "update"})
    assert await under_the_points(home) == [["pulir"], ["keker"]]


async def test_points_can_be_added_to_a_photo_that_was_imported_whole(home, pointing):
    await pointing(home, lambda photo: [PhotoRow(photo, "pulir")])
    assert await taught(home) == {None: "pulir"}
    assert (await pointing(home, as_photos)).named_parts == 2
    assert await under_the_points(home) == [["pulir"], ["keker"]]


async def test_an_export_brings_every_part_back(home, other, tmp_path):
    await parted(home)
    _, (path,) = await export(home, tmp_path / "e.zip")
    await run.import_paths(other, [path], None)
    assert await parts.dump(other.db) == await parts.dump(home.db)
    assert await state(other) == await state(home)
    assert not await parts.unmapped_count(other.db)
    assert not (await load(other, path)).changes
    (own,) = (await prepare(home, contributor=7)).write(tmp_path / "own.zip")
    listed = [(row["motif_as_typed"], row["outline"]) for row in rows(members(own)["parts.csv"])]
    assert listed == [("Kata Rahasia", TOP.text), ("", FOOT.text)]


async def test_a_part_follows_a_merge_here_and_a_damaged_one_is_refused(home, other, tmp_path):
    await parted(home)
    _, (path,) = await export(home, tmp_path / "e.zip")
    files = members(path)
    files["contents.json"] = files["contents.json"].replace(b"1000,600", b"1e9,600")
    with pytest.raises(TransferError, match="is no outline of a part"):
        await load(other, zipped(tmp_path / "bad.zip", files))
    await retire(other.db, KEKER, Motif("lepang", "Lepang"))
    await load(other, path)
    assert (await taught(other))[FOOT] == "lepang"


async def test_the_site_shows_the_part_and_links_the_credited_cloth(other, tmp_path):
    site = tmp_path / "site"
    async with open_home(tmp_path / "bare", starter=False) as home:
        digest = await parted(home)
        assert (await publish(home, site)).photos == 1
    page = (site / "en/motif-keker.html").read_text("utf-8")
    assert f'href="../pictures/{digest}.jpg">See the whole cloth</a>' in page
    assert "Ani · CC BY 4.0" in page
    with Image.open(site / re.search(r'src="\.\./(.+?)"', page)[1]) as shown:
        red, _, blue = np.asarray(shown).mean((0, 1))
    assert blue > 2 * red  # In the whole photo, red has the larger share.
    assert "<img" not in (site / "en/motif-pulir.html").read_text("utf-8")
    assert b"ahasia" not in b"".join(members(site / "katalog-songket.zip").values())
    await load(other, site)
    assert await taught(other) == {FOOT: "keker"}
