"""The commands that move a home's contents. They import late, so that others start sooner."""

import shlex
import shutil
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import terminal
from bot.cli.terminal import Target, count, err, fail, finish, out, progress, read_settings, run
from core.errors import TransferError
from data.catalogue.motif import Language
from data.catalogue.parts import unnamed_count
from data.home import open_home
from data.photos.refusals import LEDGER
from data.recognition.engines import load_engine
from data.text import translate
from data.transfer.archive import destination
from data.transfer.importing.rows import BAD_PICTURES, SKIP, Question
from data.transfer.phrases import printable

if TYPE_CHECKING:
    from data.transfer.importing.write import Report


def import_(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...",
            help="A folder with one subfolder per motif, a table of motifs or of cloths (CSV, "
            "XLSX, XLS, ODS), a ZIP of those, an export's parts, its edited records.csv, or "
            "https://HOST/wiki/Category:NAME.",
        ),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check everything and report; change nothing.")
    ] = False,
    yes: Annotated[
        bool,
        typer.Option(
            "--yes", "-y", help="Agree to the changes, new motifs too. It answers no question."
        ),
    ] = False,
    answer: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SUBJECT=CHOICE",
            help="Answer one of the import's questions. The subject * answers all that fit.",
        ),
    ] = None,
    skip_bad_pictures: Annotated[
        bool,
        typer.Option("--skip-bad-pictures", help="Go on without those that cannot be read."),
    ] = False,
    web: Annotated[
        bool | None,
        typer.Option("--web/--no-web", help="Let `songket publish` put these photos on the web."),
    ] = None,
    credit: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whom to name beside these photos.")
    ] = None,
    licence: Annotated[
        str | None, typer.Option(metavar="TEXT", help='Their licence, such as "CC BY 4.0".')
    ] = None,
    subcategories: Annotated[
        bool, typer.Option("--subcategories", help="Of a wiki's category, follow these too.")
    ] = False,
    contact: Annotated[
        str, typer.Option(metavar="TEXT", help="Your email or site, which a wiki asks of programs.")
    ] = "",
) -> None:
    """Add photos, motifs, meanings and cloth records, or correct records: all of them or none."""
    from data.transfer.importing.rows import Options
    from data.transfer.importing.run import Operator, home_to_import_into, import_paths

    answers = {BAD_PICTURES: SKIP} if skip_bad_pictures else {}
    answers |= {"subcategories": "yes"} if subcategories else {}
    answers |= {"contact": contact} if contact else {}
    for given in answer or ():
        subject, _, choice = (part.strip() for part in given.rpartition("="))
        if not subject or not choice:
            fail(
                f'--answer takes SUBJECT=CHOICE, as in "Siku Keluwang=Siku Keluang", not "{given}".'
            )
        answers[subject] = choice
    asking = not yes and sys.stdin.isatty() and sys.stdout.isatty()
    options = Options(answers, web, credit, licence)
    operator = Operator(_ask, _confirm) if asking else Operator(None, None if yes else _unasked)
    settings = read_settings()
    # Pictures are mapped side by side, so each needs only one thread.
    engine = partial(load_engine, settings.engine, settings.model_dir, progress, threads=1)
    work = partial(import_paths, options=options, operator=operator, progress=progress)

    async def imported() -> tuple["Report", int]:
        folder = settings.home.expanduser().resolve()
        async with home_to_import_into(folder, starter=settings.starter, dry_run=dry_run) as home:
            return await work(home, paths, engine, dry_run=dry_run), await unnamed_count(home.db)

    report, unnamed = run(imported())
    if not (asking and report.changes and report.done):  # Otherwise she has seen it.
        _tell(report)
    if dry_run:
        out.out("This was a dry run: nothing was changed.")
    elif report.changes:
        out.out("Imported.", *["`songket undo` takes it back."] * bool(report.change))
    else:
        out.out(translate("en", "import-nothing"))
    if report.done and unnamed:
        out.out(translate("en", "import-unnamed", count=unnamed))


import_.__name__ = "import"  # The command is named after its function, and this word is reserved.


def export(
    target: Target = None,
    part_size: Annotated[
        int | None, typer.Option(min=1, metavar="MB", help="Split into parts of at most this size.")
    ] = None,
) -> None:
    """Write the catalogue, records, places and pictures to a ZIP file."""
    from data.transfer.export import export

    settings = read_settings()

    async def write() -> None:
        folder, path = terminal.existing_home(settings), destination(target, "export")
        async with open_home(folder, starter=settings.starter) as home:
            most = part_size and part_size * 10**6
            done, paths = await export(home, path, max_bytes=most, progress=progress)
        if done.unfetched:
            err.out(
                f"Not in the export: {count(sum(done.unfetched.values()), 'file')} that the bot has"
                f" yet to fetch from Telegram, of records {', '.join(map(str, done.unfetched))}."
                " Let the bot run, then export again."
            )
        counts = (count(number, noun) for noun, number in done.counts.items())
        finish(f"Exported {', '.join(counts)} to", paths, done.lost)

    run(write())


def publish(
    folder: Annotated[
        Path, typer.Argument(help="A new or empty folder, or one published to before.")
    ],
    title: Annotated[str, typer.Option(help="The site's name, such as the museum's.")] = "",
    language: Annotated[Language, typer.Option(help="The language of the first page.")] = "id",
    places: Annotated[
        list[str] | None,
        typer.Option("--place", help="Publish this place from now on, though it is no regency."),
    ] = None,
) -> None:
    """Write the catalogue as a static site, with only what may go on the web."""
    from data.transfer.publishing import site

    settings = read_settings()

    async def write() -> site.Report:
        async with open_home(settings.home, starter=settings.starter) as home:
            return await site.publish(
                home, folder, title=title, language=language, places=places or (), progress=progress
            )

    done = run(write())
    if done.left_out:
        err.out(
            f"Left out {count(len(done.left_out), 'place')} that no list of provinces, regencies"
            " and districts has. A village can identify a weaver.\n"
            "To confirm that one may be public, publish once with its line:",
            *(f"--place {shlex.quote(printable(place))}" for place in done.left_out),
            sep="\n  ",
        )
    finish(
        f"Published {count(done.motifs, 'motif')} and {count(done.photos, 'photo')}. Open",
        [done.index],
        done.lost,
    )


def backup(
    target: Target = None,
    keep_days: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Then delete older dated backups in that folder."),
    ] = None,
) -> None:
    """Copy the whole home to a ZIP file. The bot may keep running."""
    from data.transfer.backup import back_up, delete_old

    async def write() -> None:
        folder, path = terminal.existing_home(read_settings()), destination(target, "backup")
        done = back_up(folder, path, progress)
        # With a picture lost this fails, and the older backups that may hold it stay.
        pictures = count(done.pictures, "picture")
        finish(f"Backed up the database and {pictures} to", [path], done.lost)
        if keep_days and (old := delete_old(path.parent, keep_days)):
            out.out(f"Deleted {count(len(old), 'older backup')}.")

    run(write())


def restore(
    source: Annotated[
        Path, typer.Argument(metavar="ZIP", help="From `songket backup`; - is standard input.")
    ],
    without_refusals: Annotated[
        bool,
        typer.Option(
            "--without-refusals", help=f"Restore an old backup although {LEDGER} is lost."
        ),
    ] = False,
) -> None:
    """Put a backup in SONGKET_HOME, and keep what was there aside. Stop the bot first."""
    run(_restore(source, without_refusals))


COMMANDS = (import_, export, publish, backup, restore)


async def _restore(source: Path, without_refusals: bool) -> None:
    from data.transfer.backup import restore

    folder = read_settings().home.expanduser().resolve()
    with ExitStack() as stack:
        if str(source) == "-":  # So the file need not be open to the bot's user, or its container.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            copy = stack.enter_context(TemporaryFile(dir=folder))
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.flush()
            source = Path(f"/dev/fd/{copy.fileno()}")
        done = await restore(source, folder, progress, without_refusals=without_refusals)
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


def _ask(question: Question) -> dict[str, str]:
    progress.stop()
    for line in question.listed:
        out.out(printable(line))
    if question.kind == "pictures":
        return {question.subject: SKIP} if typer.confirm(question.text) else {}
    out.out(printable(question.text))
    numbered = dict(enumerate(question.choices, 1))
    for number, choice in numbered.items():
        label = question.label(choice, "en")
        out.out(printable(f"  {number}  {choice}{f': {label}' if label != choice else ''}"))
    while True:
        typed = typer.prompt("Number (add * to answer all such questions alike)").strip()
        if (number_typed := typed.rstrip("* ")).isdecimal() and int(number_typed) in numbered:
            subjects = (
                (question.subject, question.its_kind) if "*" in typed else (question.subject,)
            )
            return dict.fromkeys(subjects, numbered[int(number_typed)])


def _confirm(report: "Report") -> bool:
    _tell(report)
    if not typer.confirm("Import this?"):
        raise TransferError("Nothing was imported.")
    return True


def _unasked(report: "Report") -> bool:
    """Any folder's name could become a motif, so that needs a yes even from a script."""
    if report.new_motifs:
        _tell(report)
        new = count(report.new_motifs, "new motif")
        raise TransferError(f"Nothing was imported. To add the {new} listed above, give --yes.")
    return True


def _tell(report: "Report") -> None:
    progress.stop()
    unanswered = (f'{question} Taken as "{question.default}".' for question in report.questions)
    for line in (*report.remarks, *unanswered, *report.summary("en")):
        out.out(printable(line))
