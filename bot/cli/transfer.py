"""`songket import` and `songket export`. They import late, so that other commands start sooner."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import (
    Target,
    count,
    err,
    existing_home,
    fail,
    finish,
    out,
    progress,
    read_settings,
    run,
)
from bot.settings import Settings
from core.errors import TransferError
from data.home import open_home
from data.recognition.engines import load_engine
from data.text import translate
from data.transfer.phrases import printable

if TYPE_CHECKING:
    from data.transfer.importing.questions import Question
    from data.transfer.importing.rows import Options
    from data.transfer.importing.run import Operator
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
    from data.transfer.importing.questions import BAD_PICTURES, SKIP
    from data.transfer.importing.rows import Options
    from data.transfer.importing.run import Operator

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
    report = run(_import(read_settings(), paths, options, operator, dry_run))
    if not (asking and report.changes and report.done):  # Otherwise she has seen it.
        _tell(report)
    if dry_run:
        out.out("This was a dry run: nothing was changed.")
    elif report.changes:
        out.out("Imported.", *["`songket undo` takes it back."] * bool(report.change))
    else:
        out.out(translate("en", "import-nothing"))


import_.__name__ = "import"  # The command is named after its function, and this word is reserved.


def export(
    target: Target = None,
    part_size: Annotated[
        int | None, typer.Option(min=1, metavar="MB", help="Split into parts of at most this size.")
    ] = None,
) -> None:
    """Write the catalogue, records, places and pictures to a ZIP file."""
    run(_export(read_settings(), target, part_size and part_size * 10**6))


COMMANDS = (import_, export)


async def _import(
    settings: Settings, paths: list[str], options: "Options", operator: "Operator", dry_run: bool
) -> "Report":
    from data.transfer.importing.run import home_to_import_into, import_paths

    # Pictures are described side by side, so each needs only one thread.
    engine = partial(load_engine, settings.engine, settings.model_dir, progress, threads=1)
    folder = settings.home.expanduser().resolve()
    async with home_to_import_into(folder, starter=settings.starter, dry_run=dry_run) as home:
        return await import_paths(
            home,
            paths,
            engine,
            options=options,
            operator=operator,
            dry_run=dry_run,
            progress=progress,
        )


def _ask(question: "Question") -> dict[str, str]:
    from data.transfer.importing.questions import SKIP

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


async def _export(settings: Settings, target: Path | None, max_bytes: int | None) -> None:
    from data.transfer.archive import destination
    from data.transfer.export import export

    folder, path = existing_home(settings), destination(target, "export")
    async with open_home(folder, starter=settings.starter) as home:
        done, paths = await export(home, path, max_bytes=max_bytes, progress=progress)
    if done.unfetched:
        err.print(
            f"Not in the export: {count(sum(done.unfetched.values()), 'file')} that the bot has "
            f"yet to fetch from Telegram, of records {', '.join(map(str, done.unfetched))}. "
            "Let the bot run, then export again.",
            soft_wrap=True,
        )
    counts = (count(number, noun) for noun, number in done.counts.items())
    finish(f"Exported {', '.join(counts)} to", paths, done.lost)
