"""The default engine, with the real model, through the search that the chat and terminal share."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from core import cloth, photo
from core.cloth import views
from core.errors import CatalogueError
from data import starter
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_picture
from data.curation.editor import Editor
from data.curation.photos import remove
from data.home import open_home
from data.recognition.searcher import Searcher

NEW = Motif("baru", "Baru")


def unseen(motif, number=0):
    """A careless photo of a cloth that the index has not seen."""
    rng = np.random.default_rng([99, number])
    return views.distort(cloth.sample(starter.chart(motif), number, rng, 400), rng)


def rings(seed):
    """A pattern that is not in the starter, in colours and at a scale that vary."""
    rng = np.random.default_rng(seed)
    image = Image.new("RGB", (400, 400), tuple(rng.integers(20, 90, 3)))
    step, ink = int(rng.integers(50, 70)), tuple(rng.integers(170, 255, 3))
    for x in range(0, 450, step):
        for y in range(0, 450, step):
            for radius in (0.2 * step, 0.45 * step):
                ImageDraw.Draw(image).circle((x, y), radius, outline=ink, width=4)
    return np.asarray(image)


async def add(home, pixels, motif, **options):
    digest = home.store_picture(photo.encode(pixels))
    await save_picture(home.db, digest, motif, **options)
    return digest


@pytest.fixture
def searcher(home, dino):
    return Searcher(home, dino)


async def test_distorted_cloth_is_named_and_a_described_motif_is_never_a_match(searcher):
    results = {motif: await searcher.search(unseen(motif)) for motif in starter.chart_texts()}
    named = {motif: next(iter(result.motifs)) for motif, result in results.items()}
    assert np.mean([motif == name for motif, name in named.items()]) >= 0.9
    matches = {named[motif] for motif, result in results.items() if result.verdict == "match"}
    assert len(matches) >= 8
    assert {starter.chart(motif).basis for motif in matches} == {"seen"}


async def test_the_motifs_own_impressions_lead_and_bring_its_picture_first(searcher):
    result = await searcher.search(photo.encode(unseen("keker")))
    assert set(list(result.impressions)[:3]) == {"Kasih Sayang", "Kebahagiaan", "Kesetiaan"}
    assert len(result.impressions) == len(result.motifs) == 10
    assert {len(pictures) for pictures in result.pictures.values()} == {10}
    assert result.pictures["Kesetiaan"][0].startswith("keker.")


async def test_a_long_border_strip_is_read(searcher):
    strip = cloth.swatch(starter.chart("pucuk-rebung"), np.random.default_rng(3), 3000, 150)
    assert next(iter((await searcher.search(photo.encode(strip))).motifs)) == "pucuk-rebung"


def landscape():
    image = Image.new("RGB", (400, 300), "skyblue")
    pen = ImageDraw.Draw(image)
    pen.polygon([(0, 300), (150, 90), (260, 220), (330, 160), (400, 300)], "darkgreen")
    pen.circle((320, 60), 30, "yellow")
    return image.filter(ImageFilter.GaussianBlur(2))


@pytest.mark.parametrize("colour", ["black", "white", "red", "lime", "#807060", None])
async def test_flat_colours_and_a_view_are_not_cloth(searcher, colour):
    out = io.BytesIO()
    (Image.new("RGB", (300, 300), colour) if colour else landscape()).save(out, "JPEG")
    result = await searcher.search(out.getvalue())
    assert result.verdict == "not-cloth"
    assert np.isfinite(list(result.motifs.values())).all()


async def test_photos_added_by_another_process_are_used_by_the_next_search(searcher, home):
    assert "baru" not in (await searcher.search(rings(0))).motifs
    async with open_home(home.folder) as other:
        for seed in (1, 2, 3):
            await add(other, rings(seed), NEW)
    result = await searcher.search(rings(0))
    assert (next(iter(result.motifs)), result.verdict) == ("baru", "match")


async def test_a_photo_is_shown_before_drawings_unless_it_is_only_for_curators(searcher, home):
    keker = (await searcher.catalogue()).motifs["keker"]
    shown = await add(home, unseen("keker", 1), keker)
    hidden = await add(home, unseen("keker", 0), keker, shown=False)
    pictures = (await searcher.search(unseen("keker", 0))).pictures
    assert pictures["Kesetiaan"][0] == shown
    assert not any(hidden in listed for listed in pictures.values())


async def test_a_restart_computes_nothing_and_a_removal_deletes_the_features(searcher, home, dino):
    digest = await add(home, rings(1), NEW)
    await searcher.matcher()
    computed = []
    restarted = Searcher(home, dino, lambda *step: computed.append(step))
    assert digest in (await restarted.fitted()).catalogue.pictures
    assert not computed
    assert list(home.cache.rglob(f"{digest}*"))

    await remove(Editor(home), [digest])
    assert "baru" not in (await restarted.search(rings(1))).motifs
    assert not list(home.cache.rglob(f"{digest}*"))


async def test_a_lost_picture_file_is_named_and_stops_no_search(searcher, home, caplog):
    digest = await add(home, rings(1), NEW)
    home.picture_path(digest).unlink()
    assert next(iter((await searcher.search(unseen("keker"))).motifs)) == "keker"
    assert digest in caplog.text


async def test_an_empty_catalogue_says_so_and_one_motif_does_not_match_everything(tmp_path, dino):
    async with open_home(tmp_path / "bare", starter=False) as bare:
        searcher = Searcher(bare, dino)
        with pytest.raises(CatalogueError, match="songket import"):
            await searcher.search(rings(0))
        await add(bare, unseen("pulir"), NEW)
        assert (await searcher.search(unseen("keker"))).verdict == "unsure"
        await add(bare, unseen("rangrang"), Motif("lain", "Lain"))
        assert (await searcher.search(unseen("keker"))).verdict == "unsure"
