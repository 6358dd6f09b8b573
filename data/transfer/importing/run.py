"""An import: read the rows, ask, take the pictures, rehearse the change, show it, and make it.

Files are stored before any row names them, so the home is sound wherever the process dies.
"""

import asyncio
import os
import pickle
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from core.engines.interface import Engine
from core.errors import TransferError
from core.progress import Progress, silent
from data.catalogue.changes import changing
from data.catalogue.rehearsal import Overtaken, rehearsal
from data.database import Database
from data.files import size_of
from data.home import DATABASE, OUTGOING, PICTURES, Home, open_home
from data.photos import refusals
from data.photos.refusals import LEDGER
from data.recognition.searcher import Searcher
from data.recognition.teaching import map_waiting
from data.records import removal
from data.transfer.importing.intake import Taken, intake
from data.transfer.importing.questions import BAD_PICTURES, SKIP, Question, Questions, Refused
from data.transfer.importing.rows import Here, Options, Reading, Row, Source
from data.transfer.importing.sources import wiki
from data.transfer.importing.sources.export import open_export
from data.transfer.importing.sources.paths import open_source
from data.transfer.importing.sources.table import plan_files
from data.transfer.importing.write import Report, Writer
from data.transfer.phrases import Phrase, printable

REHEARSALS = 5  # Each that the home overtakes is made again.
# Below these sizes, of the files and of the database, an import is over before a process starts.
SMALL_FILES, SMALL_DATABASE = 32_000, 2_000_000

_MEANWHILE = Phrase("The home was changed meanwhile. Run the import again.")


@dataclass(frozen=True)
class Operator:
    """Whoever runs an import. One who is not there to be asked has neither function."""

    ask: Callable[[Question], dict[str, str]] | None = None  # gives answers by subject
    confirm: Callable[[Report], bool] | None = None
    curator: int | None = None
    origin: str | None = None  # the tap, by which a replay finds the change
    seen: str | None = None  # the digest of the only report that she has agreed to

    def answers(self, questions: Questions) -> dict[str, str]:
        """Names are asked about together. Any other answer may change which questions follow."""
        answers: dict[str, str] = {}
        for question in questions.open.values():
            if self.ask and not Questions(answers).answer(question):
                answers |= self.ask(question)
            if question.kind in ("table", "file", "folder"):
                break
        return answers

    def agrees(self, report: Report) -> bool:
        if self.seen:
            return self.seen == report.digest
        return not (report.changes and self.confirm) or self.confirm(report)


@asynccontextmanager
async def home_to_import_into(folder: Path, *, starter: bool, dry_run: bool) -> AsyncIterator[Home]:
    """Where there is no home yet, a dry run makes none, and a failed import leaves none."""
    new = not any((folder / name).exists() for name in (DATABASE, LEDGER))
    made = [
        p for p in (folder / PICTURES, folder / OUTGOING, folder, *folder.parents) if not p.exists()
    ]
    with ExitStack() as afterwards:
        if new and dry_run:
            disk = next(path for path in (folder, *folder.parents) if path.exists())
            folder, new = Path(afterwards.enter_context(TemporaryDirectory(dir=disk))), False
        async with open_home(folder, starter=starter) as home:
            version = await home.db.value("PRAGMA data_version")  # Others' commits change it.
            try:
                yield home
            except BaseException:
                if new and version == await home.db.value("PRAGMA data_version"):
                    afterwards.callback(_remove_home, folder / DATABASE, made)
                raise


def _remove_home(database: Path, folders: Sequence[Path]) -> None:
    # The log outlasts our connection only if another process has the home open.
    if not Path(f"{database}-wal").exists():
        database.with_name(LEDGER).unlink()
        database.unlink()
        database.with_suffix(".migrating").unlink(missing_ok=True)
        for folder in folders:
            with suppress(OSError):
                folder.rmdir()


async def import_paths(
    home: Home,
    paths: Sequence[Path | str],
    engine: Callable[[], Engine] | None,
    *,
    options: Options = Options(),  # noqa: B008
    operator: Operator = Operator(),
    dry_run: bool = False,
    progress: Progress = silent,
) -> Report:
    """Import one folder, one table, or the ZIP files of one export or download: all or nothing.

    `engine` is called only if there are photos to map. Without one, a running bot maps them.
    Raises Refused.
    """
    (home.folder / OUTGOING).mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as stack:

        def open_it() -> Source:
            """A new source needs a line here, and nothing else outside its own file."""
            if len(paths) == 1 and wiki.is_category(address := str(paths[0])):
                return stack.enter_context(wiki.open_category(address, progress, dry_run=dry_run))
            found = open_source([Path(path) for path in paths], stack, home.folder / OUTGOING)
            if found.kind == "export":
                return open_export(found.paths, stack)
            return partial(plan_files, found)

        source, here = await asyncio.to_thread(open_it), await Here.of(home)
        while True:
            reading = Reading(options, here)
            rows: list[Row] = await asyncio.to_thread(lambda it: list(source(it)), reading)
            if not (answers := operator.answers(reading.questions)):
                break
            options = replace(options, answers={**options.answers, **answers})
        store = not (dry_run or reading.problems or reading.questions.blocking)
        async with intake(home, rows, reading, progress, store=store) as taken:
            _check(reading, operator)
            engine = cache(engine) if engine and taken else None

            def agrees(report: Report) -> bool:
                agreed = not dry_run and operator.agrees(report)
                if agreed and engine:
                    engine()  # A model that cannot be had stops the import before it is made.
                return agreed

            title = printable(Path(paths[0]).absolute().name)  # noqa: ASYNC240
            report = await _write(home, reading, rows, taken, operator, title, agrees)
    if report.done and engine:
        searcher = Searcher(home, engine(), progress)
        await map_waiting(searcher, lambda label, *steps: progress(f"Imported. {label}", *steps))
    return report


def _check(reading: Reading, operator: Operator) -> None:
    questions, bad, skip = reading.questions, reading.bad_pictures, False
    if bad:
        text = Phrase("{:,} of the pictures cannot be read. Import the others?", len(bad))
        question = Question("pictures", BAD_PICTURES, text, (SKIP,), listed=tuple(bad))
        if operator.ask and not reading.problems and not questions.answer(question):
            skip = SKIP in operator.ask(question).values()
        skip = skip or questions.ask(question) == SKIP
    if (faults := [*reading.problems, *(() if skip else bad)]) or questions.blocking:
        raise Refused(faults, questions.blocking)
    for picture in bad:
        reading.remark("Skipped {}", picture)


async def _write(
    home: Home,
    read: Reading,
    rows: Sequence[Row],
    taken: dict[str, Taken],
    operator: Operator,
    title: str,
    agrees: Callable[[Report], bool],
) -> Report:
    other, answers, agreed = read.other, dict(read.options.answers), None
    needed: set[str] = set()  # files, which nobody can delete while the change is made

    async def first(db: Database) -> None:
        if not all(home.picture_path(digest).exists() for digest in needed):
            raise TransferError(_MEANWHILE)
        if other and other.edition:
            await other.edition.note(db)
        if other and other.refusals:  # They are no part of the change, so no undo lifts them.
            await refusals.merge(db, other.refusals, foreign=True)
            await removal.obey(db)

    for _ in range(REHEARSALS):
        async with rehearsal(home.db, home.folder / OUTGOING) as db:
            reading, stage = copy(read), replace(home, db=db)
            reading.remarks, reading.questions = dict(read.remarks), Questions(answers)
            reading.here = here = await Here.of(stage)
            if (here.catalogue.deleted - read.here.catalogue.deleted) & read.motifs.keys():
                break
            writer = Writer(stage, reading, taken, operator.curator)
            await db.begin(first)
            async with changing(
                db, "import", title=title, curator=operator.curator, origin=operator.origin
            ) as change:
                report = await writer.write(rows)
            if given := operator.answers(reading.questions):
                answers |= given
                continue
            report = replace(report, questions=[*read.questions.open.values(), *report.questions])
            if agreed and report != agreed:
                break
            if not (agreed or agrees(report)):
                return report
            agreed, needed = report, set(writer.allowed)
            try:
                number = await db.perform(change.id)
            except Overtaken:
                continue
        if other and other.refusals:
            await removal.wipe(home)
        return replace(report, done=True, change=number)
    raise TransferError(_MEANWHILE)


async def import_apart(
    home: Home, paths: Sequence[Path], options: Options, operator: Operator
) -> Report:
    """For a running bot, whose searches would wait for any busy thread: in another process.

    It is a preview, unless the operator has `seen` one. The bot learns new pictures by itself.
    """
    job = partial(_in_own_home, home.folder, home.starter, paths, options, operator)
    if size_of(paths) < SMALL_FILES and size_of([home.db.path]) < SMALL_DATABASE:
        return await job()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", f"import {__name__} as run; run.serve_job()"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONSAFEPATH": "1"},
    )
    try:
        answer, _ = await process.communicate(pickle.dumps(job))
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    if process.returncode:
        raise ChildProcessError(f"The import ended with status {process.returncode}.")
    outcome: Report | Exception = pickle.loads(answer)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def serve_job() -> None:
    """The other process of `import_apart`."""
    answer, sys.stdout = sys.stdout.buffer, sys.stderr  # Some libraries print their warnings.
    try:
        pickle.dump(asyncio.run(pickle.load(sys.stdin.buffer)()), answer)
    except (TransferError, OSError, sqlite3.OperationalError) as error:
        pickle.dump(error, answer)
    answer.flush()


async def _in_own_home(
    folder: Path, starter: bool, paths: Sequence[Path], options: Options, operator: Operator
) -> Report:
    async with open_home(folder, starter=starter) as home:
        preview = not operator.seen
        return await import_paths(
            home, paths, None, options=options, operator=operator, dry_run=preview
        )
