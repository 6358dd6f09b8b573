"""Time, memory and the heaviest page of `songket publish` for a large collection.

python -m tests.benchmarks.publishing [--records 20000]

Every record is approved and on the web, with one 640 px picture of cloth, under one of 500 motifs.
The peer is copying the same pictures to another folder.
"""

import argparse
import asyncio
import os
import re
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from data import starter
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_motif
from data.home import PICTURES, digest_of, open_home
from data.records.record import RecordPhoto
from tests.bot.conftest import cloth_photo
from tests.data.transfer.samples import add_record

MOTIFS = 500


async def fill(folder, records):
    drawn = [cloth_photo(motif, 0, 640) for motif in starter.chart_texts()]
    motifs = [motif.id for motif in starter.motifs()]
    async with open_home(folder) as home, home.db.transaction():
        (folder / PICTURES).mkdir(exist_ok=True)
        for number in range(MOTIFS - len(motifs)):
            motifs.append(f"uji-{number}")
            await save_motif(
                home.db, Motif(motifs[-1], f"Uji {number}"), meaning_id="Uji. " * 30, region="Riau"
            )
        for number in range(1, records + 1):
            content = drawn[number % len(drawn)] + str(number).encode()
            home.picture_path(digest_of(content)).write_bytes(content)
            # A tenth are of one motif, as in a real collection.
            motif = motifs[number % MOTIFS if number % 10 else 0]
            photos = (RecordPhoto(digest_of(content)),)
            await add_record(
                home,
                number,
                status="approved",
                motif=motif,
                shown=True,
                web=True,
                region="Siak",
                photos=photos,
            )


def weight(page):
    loaded = re.findall(r'src="([^"]+)"', page.read_text("utf-8"))
    return sum(path.stat().st_size for path in {page, *(page.parent / name for name in loaded)})


def main(records):
    with TemporaryDirectory() as scratch:
        home, site = Path(scratch, "home"), Path(scratch, "site")
        asyncio.run(fill(home, records))
        start = time.monotonic()
        shutil.copytree(home / PICTURES, Path(scratch, "copy"))
        peer = time.monotonic() - start
        command = [sys.executable, "-c", "from bot.cli import main; main()", "publish", site]
        for run in ("first", "again"):
            start = time.monotonic()
            subprocess.run(
                command,
                env={**os.environ, "SONGKET_HOME": str(home)},
                check=True,
                capture_output=True,
            )
            taken = time.monotonic() - start
            print(f"{run}: {taken:.0f} s, {taken / peer:.0f} times a copy of the pictures")
        print(
            f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB"
        )
        heaviest = max(map(weight, site.rglob("*.html")))
        print(f"heaviest page with its pictures: {heaviest / 1000:.0f} kB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=20_000)
    main(parser.parse_args().records)
