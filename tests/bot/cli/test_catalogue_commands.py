import asyncio
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from data.catalogue.snapshot import load_catalogue
from data.curation import review
from data.curation.editor import Editor
from data.home import open_home
from data.records.record import list_records
from tests.bot.chat.browse.test_parts import imported
from tests.bot.cli.test_transfer_commands import COMMAND
from tests.data.transfer.samples import write
from tests.fieldwork import contribute, snapshot


@pytest.fixture(autouse=True)
def _imported(monkeypatch, tmp_path):
    monkeypatch.setenv("SONGKET_ENGINE", "hu")
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "in", {"Zapin/a.jpg": 1, "Zapin/b.jpg": 2, "Pulir/a.jpg": 3})
    songket("import", "in", "--yes")


def songket(*arguments, status=0):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def in_home(work):
    async def opened():
        async with open_home(Path("home")) as home:
            return await work(home)

    return asyncio.run(opened())


def catalogue():
    return in_home(load_catalogue)


def test_undo_takes_an_import_back_with_its_files(tmp_path):
    assert "Imported photos added: 3" in songket("undo")
    assert "zapin" not in catalogue().motifs and not list(tmp_path.glob("home/pictures/*"))
    assert "(undone)" in songket("history")
    assert "nothing to undo" in songket("undo", status=1)


def test_every_edit_and_back_again():
    before = catalogue()
    assert "dry run" in songket("motif", "delete", "pulir", "--dry-run")
    songket(
        "motif", "edit", "Lancang", "--new", "--meaning-id", "Perahu \x1b[2J", "--source", "Buku"
    )
    songket("motif", "edit", "zapin", "--impression", "harmony", "--impression", "+riang")
    songket("motif", "confirm", "zapin")
    songket("motif", "rename", "zapin", "Tari Zapin")
    shown = songket("motif", "show", "zapin")
    assert "impressions: Kerukunan | Riang" in shown and "\x1b" not in songket(
        "motif", "show", "lancang"
    )
    second, first = (line.split()[1] for line in shown.splitlines() if line.startswith("photo "))
    songket("photo", "card", "pulir.2")
    songket("photo", "hide", first, "b.jpg")
    assert catalogue().pictures_of("zapin") == []
    songket("photo", "unhide", second)
    songket("photo", "move", second, "--to", "Lancang")
    songket("photo", "remove", first)
    songket("motif", "merge", "lancang", "pulir")
    songket("motif", "delete", "keker")
    now = catalogue()
    assert now.pictures_of("pulir")[0].id == "pulir.2" and now.deleted == {"lancang", "keker"}
    assert sorted(p.motif for p in now.pictures.values() if not p.drawn) == ["pulir", "pulir"]
    assert "zapin, Name: Zapin → Tari Zapin" in songket("history", "5")
    assert "builds on it" in songket("undo", "1", status=1)
    for _ in range(11):
        songket("undo")
    assert (catalogue().motifs, catalogue().pictures) == (before.motifs, before.pictures)


def test_a_no_is_explained_and_outlasts_removing_and_importing_again():
    assert "nobody has allowed it on the web" in songket("photo", "why", "b.jpg")
    songket("import", "in", "--web")
    assert "the operator refused the web on 20" in songket("photo", "hide", "b.jpg", "--web")
    assert "in the chat and on the web" in songket("photo", "unhide", "b.jpg", "--web")
    said = songket("photo", "hide", "b.jpg")
    short, sentence = said.splitlines()[-1].split(maxsplit=1)
    assert sentence.startswith("Only curators") and "got a refusal: 1" in said
    assert f"Photos: {short}" in songket("history", "5")
    songket("photo", "remove", "b.jpg")
    songket("import", "in")
    assert sentence in songket("photo", "why", short) and len(catalogue().pictures_of("zapin")) == 1


def test_undoing_an_import_says_what_it_leaves(tmp_path):
    write(tmp_path / "more", {"t.csv": "Nama,Foto,Tampil\nLancang,c.jpg,tidak", "c.jpg": 4})
    songket("import", "more/t.csv", "--yes", "--answer", "Lancang=new")
    record = in_home(lambda home: contribute(home, 7, snapshot(8), motif="lancang"))
    in_home(lambda home: review.approve(Editor(home), record, None))
    said = songket("undo", "2")
    assert "edited since: Lancang" in said and "not undone with it: 1" in said
    assert "Records: 1" in songket("history", "3")


def test_an_erased_photo_goes_at_once_and_nothing_brings_it_back(tmp_path):
    in_home(lambda home: contribute(home, 7, snapshot(8), note="tetap"))
    songket("backup", "backup.zip")
    songket("export", "export.zip")
    songket("photo", "remove", "b.jpg")
    (kept,) = [picture.id for picture in catalogue().pictures_of("zapin")]
    erase = "photo", "erase", "b.jpg", catalogue().pictures_of("pulir")[0].id[:8], "--record", "1"
    songket(*erase, "--dry-run")
    assert "--yes" in songket(*erase, status=1) and len(list(tmp_path.glob("home/pictures/*"))) == 4
    assert "Erased 3 photos" in songket(*erase, "--yes")
    assert "erased for good: 3" in songket("history")
    assert b"b.jpg" not in (tmp_path / "home/songket.db").read_bytes()
    (record,) = in_home(lambda home: list_records(home.db))
    assert (record.status, record.note) == ("rejected", "tetap")
    for command in ("undo 2", "import in", "import export.zip", "restore backup.zip"):
        songket(*command.split(), status=int(command == "undo 2"))
        assert [path.stem for path in tmp_path.glob("home/pictures/*")] == [kept], command


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("motif delete kekker", "Did you mean Keker?"),
        ("motif delete wayang", "wayang-bali"),
        ("motif rename zapin Keker", "merge the two"),
        ("motif rename zapin ???", "needs letters"),
        ("motif merge zapin zapin", "itself"),
        ("motif edit zapin --impression Kerukunnan", "no impression"),
        ("motif edit zapin --category batik", "flora"),
        ("motif edit pulir --new", "already has"),
        ("photo remove a.jpg", "Use an id"),
        ("photo remove pulir.0", "no such photo"),
        ("photo erase", "Name the photos"),
        ("photo erase --record 9", "no record 9"),
        ("undo 99", "no change #99"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    before = catalogue().revision
    assert cause in songket(*arguments.split(), status=1)
    assert catalogue().revision == before


def test_a_terminal_is_asked_first():
    for answer, status, kept in ((b"n\n", 1, True), (b"y\n", 0, False)):
        typist, terminal = pty.openpty()
        os.write(typist, answer)
        done = subprocess.run([*COMMAND, "undo"], stdin=terminal, stdout=terminal, stderr=terminal)
        assert b"Undo this?" in os.read(typist, 9999) and done.returncode == status
        assert ("zapin" in catalogue().motifs) == kept
        os.close(typist), os.close(terminal)


def test_a_part_is_moved_or_removed_alone_and_hidden_or_erased_with_its_photo():
    digest = in_home(imported)

    def taught():
        return sorted(picture.motif for picture in catalogue().pictures.values() if picture.mask)

    [foot] = re.findall(r"^part (\S+)", songket("motif", "show", "keker"), re.MULTILINE)
    songket("photo", "move", digest[:8], "--to", "zapin")
    assert taught() == ["keker", "zapin"]
    songket("photo", "move", foot, "--to", "rangrang")
    songket("photo", "card", foot)
    assert taught() == ["rangrang", "zapin"]
    assert f"{digest[:8]}  Only curators" in songket("photo", "hide", foot)
    assert not any(picture.mask for picture in catalogue().pictures_of("zapin"))
    songket("photo", "remove", foot)
    assert taught() == ["zapin"]
    songket("undo")
    assert "Erased 1 photo" in songket("photo", "erase", foot, "--yes") and taught() == []
    assert "To give it photos" in songket("motif", "edit", "Lancang", "--new")
