"""`songket backup` and `restore`. They import late, so other commands start sooner."""

import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from bot.cli.terminal import (
    Target,
    count,
    err,
    existing_home,
    finish,
    out,
    progress,
    read_settings,
    run,
)


def backup(
    target: Target = None,
    keep_days: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Then delete older dated backups in that folder."),
    ] = None,
) -> None:
    """Copy the whole home to a ZIP file. The bot may keep running."""
    run(_backup(target, keep_days))


def restore(
    source: Annotated[
        Path, typer.Argument(metavar="ZIP", help="From `songket backup`; - is standard input.")
    ],
) -> None:
    """Put a backup in SONGKET_HOME, and keep what was there aside. Stop the bot first."""
    run(_restore(source))


COMMANDS = (backup, restore)


async def _backup(target: Path | None, keep_days: int | None) -> None:
    from data.transfer.archive import destination
    from data.transfer.backup import back_up, delete_old

    folder, path = existing_home(read_settings()), destination(target, "backup")
    done = back_up(folder, path, progress)
    # With a picture lost this fails, and the older backups that may hold it stay.
    finish(f"Backed up the database and {count(done.pictures, 'picture')} to", [path], done.lost)
    if keep_days and (old := delete_old(path.parent, keep_days)):
        out.out(f"Deleted {count(len(old), 'older backup')}.")


async def _restore(source: Path) -> None:
    from data.photos.refusals import LEDGER
    from data.transfer.backup import restore

    folder = read_settings().home.expanduser().resolve()
    with ExitStack() as stack:
        if str(source) == "-":  # So the file need not be open to the bot's user, or its container.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            copy = stack.enter_context(TemporaryFile(dir=folder))
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.flush()
            source = Path(f"/dev/fd/{copy.fileno()}")
        done = await restore(source, folder, progress)
    if done.aside:
        out.out(
            f"The old home is in {done.aside}. It holds personal data: delete it when all is well."
        )
    if not done.refusals_kept:
        err.out(
            "This folder cannot know what was erased, hidden or withdrawn after the backup was "
            "made, so all of that is back. Before you start the bot or publish, copy "
            f"{LEDGER} from the home that was backed up to {folder} and restore again, "
            "or else repeat those refusals."
        )
    if not done.roles_kept:
        err.out("Curators and blocks are as they were then. Check /kurator and /blokir.")
    finish(f"Restored the database and {count(done.pictures, 'picture')} to", [folder], done.lost)
