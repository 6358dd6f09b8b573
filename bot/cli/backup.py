"""`songket backup` and `restore`. They import late, so other commands start sooner."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import Target, count, existing_home, finish, progress, read_settings, run


def backup(target: Target = None) -> None:
    """Copy the whole home to a ZIP file. The bot may keep running."""
    run(_backup(target))


def restore(
    source: Annotated[Path, typer.Argument(metavar="ZIP", help="From `songket backup`.")],
) -> None:
    """Make SONGKET_HOME from a backup. It never replaces an existing home."""
    run(_restore(source))


COMMANDS = (backup, restore)


async def _backup(target: Path | None) -> None:
    from data.transfer.backup import back_up
    from data.transfer.output import destination

    folder, path = existing_home(read_settings()), destination(target, "backup")
    done = back_up(folder, path, progress)
    finish(f"Backed up the database and {count(done.pictures, 'picture')} to", [path], done.lost)


async def _restore(source: Path) -> None:
    from data.transfer.backup import restore

    folder = read_settings().home.expanduser().resolve()
    done = restore(source, folder, progress)
    finish(f"Restored the database and {count(done.pictures, 'picture')} to", [folder], done.lost)
