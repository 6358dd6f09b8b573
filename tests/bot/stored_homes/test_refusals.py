"""Each yes and no in the homes, backups and exports of earlier releases still holds.

The folders under refusals/ hold one photo for each case, and what its release did with it.
"""

import asyncio
import json
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from data.catalogue import changes
from data.catalogue.snapshot import load_catalogue
from data.chat.roles import Roles
from data.curation import photos, review
from data.curation.editor import Editor
from data.home import DATABASE, digest_of, open_home
from data.records import consent, removal
from data.records.record import list_records
from data.transfer.backup import restore
from data.transfer.public import published
from tests.data.transfer.samples import load, members, write
from tests.fieldwork import stored_files
from tests.process import CURATOR, ROOT

FOLDER = Path(__file__).parent / "refusals"
ANI, BUDI, CITRA, DEWI, EKO, FITRI, GITA, HANA = range(7_000_000_001, 7_000_000_009)
# Both releases showed it because an import had it too, although its sender had said no.
WRONGLY_SHOWN = "imported-and-refused-by-sender"


class Release:
    def __init__(self, version):
        self.folder = FOLDER / version
        seen = json.loads((self.folder / "seen.json").read_text())
        self.digests, self.undone = seen["digests"], seen["undone"]
        chat = set(seen["chat"]) - {WRONGLY_SHOWN}
        self.expected = {"motifs": seen["motifs"], "chat": chat, "web": seen["web"]}

    def unpacked(self, folder):
        with zipfile.ZipFile(self.folder / "backup.zip") as archive:
            archive.extractall(folder)
        return folder

    def among(self, by_digest):
        return {case: by_digest[d] for case, d in self.digests.items() if d in by_digest}

    async def seen(self, home):
        taught = self.among((await load_catalogue(home)).pictures)
        web = self.among((await published(home)).catalogue.pictures)
        return {
            "motifs": {case: picture.motif for case, picture in taught.items()},
            "chat": {case for case, picture in taught.items() if picture.shown},
            "web": {case: [picture.credit, picture.licence] for case, picture in web.items()},
        }


SECOND = Release("0.2.0")


@pytest.fixture(params=["0.1.0", "0.2.0"])
def release(request):
    return Release(request.param)


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


async def test_a_home_shows_what_it_rightly_showed_and_loses_no_file(release, tmp_path):
    folder = release.unpacked(tmp_path / "home")
    stored = {path.stem for path in folder.glob("pictures/*")}
    async with open_home(folder) as home:
        await removal.purge(home)
        assert await release.seen(home) == release.expected
        assert stored_files(home) == stored
        assert not await home.db.rows("PRAGMA foreign_key_check")


async def test_a_backup_restores_whole(release, tmp_path):
    done = await restore(release.folder / "backup.zip", tmp_path / "home", without_refusals=True)
    assert (done.pictures, done.lost) == (len(members(release.folder / "backup.zip")) - 1, [])
    async with open_home(tmp_path / "home") as home:
        assert await release.seen(home) == release.expected


async def test_an_export_imports_whole(release, home, tmp_path):
    await load(home, release.folder / "export.zip")
    assert await release.seen(home) == release.expected
    assert not (await load(home, release.folder / "export.zip")).changes
    async with open_home(release.unpacked(tmp_path / "original")) as original:
        there, here = await list_records(original.db), await list_records(home.db)
        assert not (await load(original, release.folder / "export.zip")).changes
        assert await release.seen(original) == release.expected
    assert [(r.id, r.key, r.status, r.digests, r.shown, r.web) for r in here] == [
        (r.id, r.key, r.status, r.digests, r.shown, r.web) for r in there
    ]


async def test_the_log_undoes_as_it_did(release, tmp_path):
    async with open_home(release.unpacked(tmp_path / "home")) as home:
        motifs, shown = release.expected["motifs"], {}
        for change in release.undone:
            await changes.undo(home.db, change["number"])
            motifs = {case: motif for case, motif in (motifs | change["moved"]).items() if motif}
            seen = await release.seen(home)
            assert seen["motifs"] == motifs, change
            shown[change["number"]] = seen["chat"]
    if release.folder == SECOND.folder:  # Change 20 hid photos, 21 hid one, and 22 showed that.
        assert shown[23] - shown[22] == shown[21] - shown[22] == {"imported-shown-again"}
        assert shown[20] - shown[21] == {
            *("imported-hidden", "imported-hidden-and-removed", "sent-hidden"),
            "hidden-under-deleted-motif",
        }


async def test_no_later_step_shows_what_a_release_had_hidden(tmp_path):
    refused = ["imported-hidden-and-removed", "hidden-under-deleted-motif", "listed-secret-waiting"]
    refused += ["rejected-as-private", "withheld", "for-curators", "consent-withdrawn"]
    stored = members(SECOND.folder / "backup.zip")
    files = {
        f"Keker/{n}.jpg": stored[f"pictures/{SECOND.digests[c]}.jpg"] for n, c in enumerate(refused)
    }
    async with open_home(SECOND.unpacked(tmp_path / "home")) as home:
        keker = (await load_catalogue(home)).motifs["keker"]
        await load(home, write(tmp_path / "again", files), web=True)
        await load(home, SECOND.folder / "earlier-export.zip")
        await consent.choose_publishing(home.db, ANI, credit="Ani Lain")
        for record in await list_records(home.db):
            await review.approve(Editor(home, CURATOR), record, keker)
        seen = await SECOND.seen(home)
    assert set(refused) <= seen["motifs"].keys()
    # That release kept no trace of what a site withdrew, so its own export brings that back.
    assert seen["chat"] - SECOND.expected["chat"] == {"waiting", "rejected", "withdrawn"}
    assert not seen["web"].keys() & {"sent-taken-down", "listed-taken-down", "web-withdrawn"}


async def test_those_who_said_no_can_still_say_yes(tmp_path):
    async with open_home(SECOND.unpacked(tmp_path / "home")) as home:
        for person in (CITRA, DEWI):
            await consent.give_consent(home.db, person, "Nama", "shown")
        await consent.choose_publishing(home.db, FITRI, web=True)
        hidden = {"imported-hidden", "sent-hidden"}
        await photos.hide(Editor(home, CURATOR), [SECOND.digests[case] for case in hidden], False)
        seen = await SECOND.seen(home)
    theirs = {"for-curators", "sent-by-two", WRONGLY_SHOWN, "consent-withdrawn"}
    assert seen["chat"] - SECOND.expected["chat"] == theirs | hidden
    assert "web-withdrawn" in seen["web"]


@pytest.mark.parametrize("times", [1, 2])
async def test_an_earlier_backup_takes_back_no_refusal_made_under_that_release(tmp_path, times):
    folder = SECOND.unpacked(tmp_path / "home")
    for _ in range(times):
        await restore(SECOND.folder / "earlier-backup.zip", folder)
    async with open_home(folder) as home:
        seen = await SECOND.seen(home)
        roles = Roles(home.db, frozenset())
        await roles.load()
        assert (roles.curators, roles.blocked) == (set(), {HANA})
        assert not (await load_catalogue(home)).motifs["keker"].knowledge
    # Removing a photo from the catalogue is no refusal.
    assert seen["chat"] == SECOND.expected["chat"] | {"imported-removed", "sent-removed"}
    assert seen["web"].keys() == SECOND.expected["web"].keys() | {
        "imported-removed",
        "sent-removed",
    }
    gone = ("imported-erased", "sent-deleted", "sent-photo-deleted", "sender-erased", "withdrawn")
    assert not SECOND.among(dict.fromkeys(stored_files(home))).keys() & set(gone)


async def test_a_second_home_follows_a_newer_export_of_that_release(home):
    await load(home, SECOND.folder / "earlier-export.zip")
    assert {"sender-erased", "withheld", "imported-hidden"} <= (await SECOND.seen(home))["chat"]
    await load(home, SECOND.folder / "export.zip")
    seen = await SECOND.seen(home)
    # An export does not list the imported photos that are out of its catalogue.
    unlisted = {"imported-removed", "imported-hidden-and-removed", "hidden-under-deleted-motif"}
    unlisted |= {"withdrawn", "sent-removed"}
    assert seen["chat"] - unlisted == SECOND.expected["chat"]
    assert seen["web"].keys() - unlisted == SECOND.expected["web"].keys()
    assert b"Eko Terhapus" not in everything_in(home.folder)


async def test_a_site_of_that_release_is_followed(home):
    await load(home, SECOND.folder / "earlier-site.zip")
    assert (await SECOND.seen(home))["chat"] == {"borrowed", "withdrawn", "own-and-withdrawn"}
    await load(home, SECOND.folder / "site.zip")
    assert stored_files(home) == {SECOND.digests["borrowed"]}


async def test_erasing_someone_whom_a_release_stored_leaves_no_byte_of_her(tmp_path):
    async with open_home(SECOND.unpacked(tmp_path / "home")) as home:
        await removal.forget(home, FITRI, 0)
        left = everything_in(home.folder)
    for trace in (b"Fitri", str(FITRI).encode(), FITRI.to_bytes(6)):
        assert trace not in left


KILLED = """
import asyncio, os, sqlite3, sys
from pathlib import Path
from data.home import open_home

connect, statements = sqlite3.connect, iter(range(int(sys.argv[2]), -1, -1))

def dying(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that half a migration reaches the disk
    connection.set_trace_callback(lambda _: next(statements) or os._exit(9))
    return connection

async def main():
    async with open_home(Path(sys.argv[1])):
        print(int(sys.argv[2]) - next(statements))

sqlite3.connect = dying
asyncio.run(main())
"""


async def test_a_migration_survives_being_killed(release, tmp_path):
    async def open_for(folder, statements):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", KILLED, folder, str(statements)),
            cwd=ROOT,
            stdout=asyncio.subprocess.PIPE,
        )
        return (await process.communicate())[0], process.returncode

    total = int((await open_for(release.unpacked(tmp_path / "whole"), 10**9))[0])
    for statements in (total // 3, total * 2 // 3, total - 8, total - 2):
        folder = release.unpacked(tmp_path / str(statements))
        assert await open_for(folder, statements) == (b"", 9)
        async with open_home(folder) as home:
            assert await release.seen(home) == release.expected
        with closing(sqlite3.connect(folder / DATABASE)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert all(digest_of(p.read_bytes()) == p.stem for p in folder.glob("pictures/*"))
