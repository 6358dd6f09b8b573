"""The cost of the change log, and how well the engine's doubts pick out wrong records.

python -m tests.benchmarks.curating log [--records 20000]
python -m tests.benchmarks.curating doubts PHOTOS NOT_CLOTH

`log` gives CPU seconds, and as a share of writing the same records with no log. PHOTOS has one
subfolder per starter motif. Each photo is tried with its own label and with another drawn motif's.
"""

import argparse
import asyncio
import random
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from core.photo import scrub
from core.progress import silent
from data import starter
from data.catalogue import changes
from data.catalogue.snapshot import load_catalogue
from data.curation import motifs
from data.curation.doubts import doubts_about, near_duplicates
from data.curation.editor import Editor
from data.home import open_home
from data.recognition.engines import load_engine
from data.recognition.searcher import Searcher
from data.records.record import RecordPhoto, find_record, list_records
from tests.data.transfer.samples import add_record


async def log(folder, count):
    seconds = {}

    @contextmanager
    def timed(label):
        start = time.process_time()
        yield
        seconds[label] = time.process_time() - start

    async def add(home):
        for n in range(1, count + 1):
            photos = (RecordPhoto(f"{n:032x}"),)
            await add_record(home, n, status="approved", motif="pulir", photos=photos)

    async with open_home(folder / "plain") as home:
        with timed("no log"):
            async with home.db.transaction():
                await add(home)
    async with open_home(folder / "logged") as home:
        with timed("import"):
            async with changes.changing(home.db, "import") as imported:
                await add(home)
        await home.db.execute("UPDATE photos SET fingerprint = randomblob(32)")
        with timed("look for copies"):
            await near_duplicates(home, await find_record(home.db, 1))
        with timed("load the catalogue"):
            known = (await load_catalogue(home)).motifs
        with timed("merge their motif"):
            merged = await motifs.merge(Editor(home), known["pulir"], known["keker"])
        with timed("undo the merge"):
            await changes.undo(home.db, merged.id)
        with timed("undo the import"):
            await changes.undo(home.db, imported.id)
        assert not await list_records(home.db)
    for label, each in seconds.items():
        print(f"{label:<20}{each:8.2f} s{each / seconds['no log']:8.2f}")


async def doubts(folder, photos, not_cloth):
    rng, drawn = random.Random(0), sorted(starter.chart_texts())
    labelled = [path for path in sorted(photos.glob("*/*")) if path.parent.name in drawn]
    others = [rng.choice([m for m in drawn if m != path.parent.name]) for path in labelled]
    cases = {
        "rightly labelled": [(path, path.parent.name) for path in labelled],
        "wrongly labelled": list(zip(labelled, others, strict=True)),
        "no cloth": [(path, drawn[0]) for path in sorted(not_cloth.rglob("*.*"))],
    }
    for name, case in cases.items():
        async with open_home(folder / name) as home:
            for number, (path, motif) in enumerate(case, 1):
                photo = RecordPhoto(home.store_picture(scrub(path.read_bytes())))
                await add_record(home, number, motif=motif, photos=(photo,))
            searcher = Searcher(home, load_engine("dino", None, silent))
            found = await doubts_about(searcher, await list_records(home.db), asyncio.Semaphore())
            print(f"{name}: {len(found)} of {len(case)} doubted")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["log", "doubts"])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--records", type=int, default=20_000)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if options.what == "log":
            asyncio.run(log(Path(scratch), options.records))
        else:
            asyncio.run(doubts(Path(scratch), *options.folders))
