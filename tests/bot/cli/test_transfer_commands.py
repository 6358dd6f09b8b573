"""Import, export, backup and restore through the real command, each in a process of its own."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from data.home import open_home
from tests.bot.chat.record.conftest import agreeing
from tests.data.transfer.samples import INPUTS, picture, state, write
from tests.process import BotProcess, eventually

COMMAND = [sys.executable, "-c", "from bot.cli import main; main()"]


@pytest.fixture(autouse=True)
def _settings(monkeypatch, tmp_path):
    monkeypatch.setenv("SONGKET_ENGINE", "hu")
    monkeypatch.setenv("SONGKET_STARTER", "false")
    monkeypatch.chdir(tmp_path)


def songket(*arguments, status=0, **settings):
    env = os.environ | {f"SONGKET_{name.upper()}": value for name, value in settings.items()}
    done = subprocess.run([*COMMAND, *arguments], env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr if status else done.stdout


def kill_import_at(moment):
    with subprocess.Popen(
        [*COMMAND, "import", "in", "-y"], stderr=subprocess.PIPE, text=True
    ) as process:
        assert any(line.startswith(moment) for line in process.stderr)
        process.kill()


async def state_of(folder):
    async with open_home(folder, starter=False) as home:
        return await state(home)


async def test_import_export_backup_and_back(tmp_path):
    write(tmp_path / "in", {"a.jpg": 1, "t.csv": "Nama;Impresi;Foto\n[red]Baru;Sabar;a.jpg\n"})
    assert "photos: 1\nNew impressions: 1\nThis was a dry run" in songket(
        "import", "in/t.csv", "--dry-run"
    )
    assert not (tmp_path / "home").exists()
    assert "the 1 new motif listed above, give --yes" in songket("import", "in/t.csv", status=1)
    assert not (tmp_path / "home").exists()
    assert songket("import", "in/t.csv", "--yes").splitlines() == [
        "New motif: [red]Baru",
        "New impression: Sabar",
        "New motifs (1): [red]Baru",
        "New photos: 1",
        "New impressions: 1",
        "Imported. `songket undo` takes it back.",
    ]
    no_model = {"engine": "dino", "model_dir": "absent"}
    songket("export", "e.zip", **no_model)
    songket("backup", **no_model)
    (backup,) = tmp_path.glob("songket-backup-*.zip")
    assert {path.stat().st_mode & 0o777 for path in (backup, tmp_path / "e.zip")} == {0o600}
    songket("import", "e.zip", "--yes", home="imported")
    songket("restore", backup, home="restored")
    expected = await state_of(tmp_path / "home")
    assert (
        await state_of(tmp_path / "imported") == await state_of(tmp_path / "restored") == expected
    )

    before = backup.read_bytes()
    assert "already exists" in songket("export", backup, status=1)
    assert backup.read_bytes() == before


def in_a_terminal(typed, *arguments):
    ours, theirs = pty.openpty()
    with subprocess.Popen([*COMMAND, *arguments], stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:
            while chunk := screen.read(4096):
                shown += chunk
    return shown.decode()


async def test_in_a_terminal_an_import_asks_and_undo_takes_it_back(tmp_path):
    write(tmp_path / "first", {"Siku Keluang/a.jpg": 1})
    songket("import", "first", "--yes")
    before = await state_of(tmp_path / "home")
    inventory = INPUTS / "inventory.csv"
    declined = in_a_terminal("1\nn\n", "import", inventory)
    assert "Is it Siku Keluang?" in declined
    assert "New cloth records: 3" in declined and "New photos: 3" in declined
    assert await state_of(tmp_path / "home") == before
    in_a_terminal("1\ny\n", "import", inventory, "--web", "--credit", "Museum Contoh")
    record = (await state_of(tmp_path / "home"))["records"][1]
    assert (record.motif, record.published, record.credit) == (
        "siku-keluang",
        True,
        "Museum Contoh",
    )
    songket("undo")
    assert await state_of(tmp_path / "home") | {"files": {}} == before | {"files": {}}


@pytest.mark.parametrize("command", ["export", "backup"])
def test_a_mistyped_home_is_not_created(tmp_path, command):
    assert "There is no home at" in songket(command, status=1)
    assert list(tmp_path.iterdir()) == []


async def test_a_bot_waits_out_a_long_import_and_loses_nothing(telegram, tmp_path):
    impatient = "import data.database; data.database.BUSY_SECONDS = 0.05"
    async with (
        BotProcess(telegram, tmp_path / "home", prelude=impatient, starter=False) as bot,
        open_home(bot.home) as importer,
    ):
        ani = await agreeing(telegram.person())
        async with importer.db.transaction():
            ani.phone.send_album([picture(n) for n in range(3)], ["/catat Baru"])
            ani.phone.send("/selesai")
            await bot.logs("A call has to wait", times=2)
        waiting = "SELECT count(*) FROM records WHERE status = 'waiting'"
        await eventually(lambda: bot.value(waiting) == 1, "the record")
        await eventually(lambda: bot.value("SELECT count(digest) FROM holdings") == 3)


@pytest.mark.parametrize("moment", ["Reading pictures", "Imported. Learning"])
async def test_a_killed_import_is_finished_by_a_rerun(tmp_path, moment):
    write(tmp_path / "in", {f"Motif {n % 3}x/{n}.jpg": n for n in range(120)})
    kill_import_at(moment)
    killed = await state_of(tmp_path / "home")
    assert len(killed["pictures"]) in (0, 120)
    assert all(f"{digest}.jpg" in killed["files"] for digest in killed["pictures"])
    songket("import", "in", "--yes")
    done = await state_of(tmp_path / "home")
    assert (len(done["motifs"]), len(done["pictures"])) == (3, 120)
    assert set(done["files"]) == {f"{digest}.jpg" for digest in done["pictures"]}
