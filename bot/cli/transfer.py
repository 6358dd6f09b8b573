"""`songket import`, `export`, `backup` and `restore`. They import late, so others start sooner."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import fail, out, progress, read_settings, run
from bot.settings import Settings
from core.errors import HomeError
from data.home import DATABASE, open_home
from data.recognition.engines import load_engine

if TYPE_CHECKING:
    from data.transfer.importing.run import Report

Target = Annotated[
    Path | None,
    typer.Argument(
        metavar="[ZIP]", help="A new file, or a folder to put a dated one in (default: this one)."
    ),
]


def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="A folder with one subfolder a motif, a CSV or XLSX table, or an export's parts.",
        ),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check everything and report; change nothing.")
    ] = False,
) -> None:
    """Add photos, motifs and meanings to the catalogue: all of them or none."""
    report = run(_import(read_settings(), paths, dry_run))
    added = [
        _count(report.new_pictures, "picture"),
        _count(report.new_motifs, "motif"),
        _count(report.new_impressions, "impression"),
        *([_count(report.new_records, "record")] if report.new_records else []),
    ]
    add, change = ("Would add", "change") if dry_run else ("Added", "changed")
    lines = [
        *report.remarks,
        f"{add} {', '.join(added)}; {change} {_count(report.changed_motifs, 'motif')}.",
    ]
    if report.known_pictures:
        lines.append(f"The catalogue already had {report.known_pictures:,} of the pictures.")
    if dry_run:
        lines.append("This was a dry run: nothing was changed.")
    out.out("\n".join(lines))


import_.__name__ = "import"  # The command is named after its function, and this word is reserved.


def export(
    target: Target = None,
    part_size: Annotated[
        int | None, typer.Option(min=1, metavar="MB", help="Split into parts of at most this size.")
    ] = None,
) -> None:
    """Write the catalogue, records, places and pictures to a ZIP file."""
    run(_export(read_settings(), target, part_size and part_size * 10**6))


def backup(target: Target = None) -> None:
    """Copy the whole home to a ZIP file. The bot may keep running."""
    run(_backup(read_settings(), target))


def restore(
    source: Annotated[Path, typer.Argument(metavar="ZIP", help="From `songket backup`.")],
) -> None:
    """Make SONGKET_HOME from a backup. It never replaces an existing home."""
    run(_restore(read_settings(), source))


COMMANDS = (import_, export, backup, restore)


async def _import(settings: Settings, paths: list[Path], dry_run: bool) -> "Report":
    from data.transfer.importing.run import home_to_import_into, import_paths

    # Pictures are described side by side, so each needs only one thread.
    engine = partial(load_engine, settings.engine, settings.model_dir, progress, threads=1)
    folder = _home(settings)
    async with home_to_import_into(folder, starter=settings.starter, dry_run=dry_run) as home:
        return await import_paths(home, paths, engine, dry_run=dry_run, progress=progress)


async def _export(settings: Settings, target: Path | None, max_bytes: int | None) -> None:
    from data.transfer.export import export
    from data.transfer.output import destination

    folder, path = _existing_home(settings), destination(target, "export")
    async with open_home(folder, starter=settings.starter) as home:
        done = await export(home, path, max_bytes=max_bytes, progress=progress)
    counts = (
        _count(done.motifs, "motif"),
        _count(done.photos, "photo"),
        _count(done.records, "record"),
    )
    _finish(f"Exported {', '.join(counts)} to", done.paths, done.lost)


async def _backup(settings: Settings, target: Path | None) -> None:
    from data.transfer.backup import back_up
    from data.transfer.output import destination

    folder, path = _existing_home(settings), destination(target, "backup")
    done = back_up(folder, path, progress)
    _finish(f"Backed up the database and {_count(done.pictures, 'picture')} to", [path], done.lost)


async def _restore(settings: Settings, source: Path) -> None:
    from data.transfer.backup import restore

    folder = _home(settings)
    done = restore(source, folder, progress)
    _finish(f"Restored the database and {_count(done.pictures, 'picture')} to", [folder], done.lost)


def _home(settings: Settings) -> Path:
    return settings.home.expanduser().resolve()


def _existing_home(settings: Settings) -> Path:
    folder = _home(settings)
    if not (folder / DATABASE).is_file():
        raise HomeError(f"There is no home at {folder}. Set SONGKET_HOME to the bot's folder.")
    return folder


def _finish(done: str, paths: list[Path], lost: list[str]) -> None:
    progress.stop()
    out.out(done, *paths, sep="\n  ")
    if lost:
        fail("\n  ".join(["But the files of these pictures are missing or damaged:", *lost]))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
