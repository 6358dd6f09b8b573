"""How the searcher follows a catalogue that changes while the bot runs."""

import asyncio
import threading

import numpy as np
import pytest

from core import cloth, photo
from core.engines.hu import HuEngine
from data import starter
from data.catalogue import parts
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import save_picture
from data.recognition.features import lessons
from data.recognition.searcher import Searcher
from data.records import removal

NEW = Motif("baru", "Baru")


class HeldEngine(HuEngine):
    """Its fit waits until it is let go, or fails."""

    def __init__(self):
        super().__init__()
        self.free, self.fault, self.fits = threading.Event(), None, 0
        self.free.set()

    def fit(self, *arguments):
        self.fits += 1
        assert self.free.wait(20)
        if self.fault:
            raise self.fault
        return super().fit(*arguments)


def jpeg(seed=0):
    return photo.encode(cloth.sample(starter.chart("pulir"), 0, np.random.default_rng(seed), 300))


async def add(home, seed=0, **options):
    digest = home.store_picture(jpeg(seed))
    await save_picture(home.db, digest, NEW, **options)
    return digest


@pytest.fixture
async def searcher(home):
    searcher = Searcher(home, HeldEngine())
    async with searcher.in_background():
        yield searcher
        searcher.engine.free.set()


async def test_searches_go_on_during_a_refit_and_the_catalogue_is_already_new(searcher, home):
    searcher.engine.free.clear()
    first = await add(home)
    assert first in (await searcher.catalogue()).pictures
    assert "baru" not in (await searcher.search(jpeg())).motifs
    second = await add(home, 1, shown=False)
    assert not (await searcher.catalogue()).pictures[second].shown

    searcher.engine.free.set()
    async with asyncio.timeout(20):  # Nobody asks again, yet it catches up with both changes.
        while second not in searcher._matcher.catalogue.pictures:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert "baru" in (await searcher.search(jpeg())).motifs


async def test_a_failed_refit_leaves_the_old_index_and_is_not_repeated_at_once(
    searcher, home, caplog
):
    searcher.engine.fault = OSError("No space left on device")
    await add(home)
    await searcher.catalogue()
    await searcher._refit
    assert "could not be fitted" in caplog.text
    for _ in range(3):
        assert (await searcher.search(jpeg())).motifs
    assert searcher.engine.fits == 2


async def test_a_picture_whose_file_is_lost_leaves_the_catalogue_until_it_is_back(searcher, home):
    digest = await add(home)
    home.picture_path(digest).unlink()
    await searcher.fitted()
    assert digest not in (await searcher.catalogue()).pictures
    home.store_picture(jpeg())
    await add(home, 1)
    await searcher.fitted()
    assert digest in (await searcher.catalogue()).pictures


async def test_an_erased_photo_takes_its_parts_features_along_and_no_other(searcher, home):
    erased, kept = await add(home), await add(home, 1)
    await parts.point(home.db, await parts.holding_of(home.db, erased, None), (0.5, 0.5), "baru")
    await searcher.fitted()
    assert list(home.cache.rglob(f"{erased}.*.npy"))
    await home.db.execute("DELETE FROM holdings WHERE digest = ?", erased)
    await removal.purge(home)
    assert [path.stem for path in home.cache.rglob("*.npy")] == [kept]


async def test_a_bot_answers_once_it_has_learnt_a_few_photos_the_mapped_first(home, monkeypatch):
    monkeypatch.setattr("data.recognition.searcher.STEP", 1)
    mapped, *_ = [await add(home, seed) for seed in range(3)]
    await parts.set_mapped(home.db, await parts.holding_of(home.db, mapped, None), simple=True)
    for seed in range(3, 6):  # More lost files than one step holds
        home.picture_path(await add(home, seed)).unlink()
    searcher = Searcher(home, HeldEngine())
    async with searcher.in_background():
        assert [path.stem for path in home.cache.rglob("*.npy")] == [mapped]
        assert "baru" in (await searcher.matcher()).motifs
        await searcher._refit
        assert len(list(home.cache.rglob("*.npy"))) == 3


def test_past_the_limit_a_large_motif_gives_way_and_a_small_one_keeps_all():
    pictures = [Picture(f"{n}", "small" if n < 3 else "large") for n in range(50)]
    pictures += [Picture("waits", "small", teaches=False), Picture("drawn.0", "large", 0)]
    kept = [picture.id for picture in lessons(pictures, 8)]
    assert kept == ["drawn.0", "2", "49", "1", "48", "0", "47", "46", "45"]
