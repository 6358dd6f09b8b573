"""An import: read the rows, ask, take the pictures, rehearse the change, show it, and make it.

Files are stored before any row names them, so the home is sound wherever the process dies.
"""

import asyncio
import os
import pickle
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from core.engines.interface import Engine
from core.errors import TransferError
from core.progress import Progress, silent
from data.catalogue.changes import changing
from data.catalogue.rehearsal import Overtaken, Rehearsal, rehearsal
from data.files import size_of
from data.home import DATABASE, OUTGOING, PICTURES, Home, open_home
from data.photos.refusals import LEDGER
from data.recognition.searcher import Searcher
from data.recognition.teaching import map_waiting
from data.records import removal
from data.transfer.importing.files import open_source
from data.transfer.importing.intake import Intake, open_intake
from data.transfer.importing.rows import (
    Here,
    Options,
    Question,
    Reading,
    Refused,
    Source,
    folded,
)
from data.transfer.importing.sources import wiki
from data.transfer.importing.sources.export import open_export
from data.transfer.importing.sources.table import plan_files
from data.transfer.importing.write import MEANWHILE, Report, Writer
from data.transfer.phrases import printable

REHEARSALS = 5  # Each that the home overtakes is made again.
# Below these sizes, of the files and of the database, an import is over before a process starts.
SMALL_FILES, SMALL_DATABASE = 32_000, 2_000_000


@dataclass(frozen=True)
class Operator:
    """Whoever runs an import. One who is not there to be asked has neither function."""

    ask: Callable[[Question], dict[str, str]] | None = None  # gives answers by subject
    confirm: Callable[[Report], bool] | None = None
    curator: int | None = None
    origin: str | None = None  # the tap, by which a replay finds the change
    seen: str | None = None  # the digest of the only report that she has agreed to

    def answers(self, reading: Reading) -> dict[str, str]:
        """Names are asked about together. Any other answer may change which questions follow."""
        answers: dict[str, str] = {}
        for question in reading.questions.values():
            # Leaving out the bad pictures helps only where nothing else is wrong.
            in_vain = question.kind == "pictures" and len(question.listed) < len(reading.problems)
            if self.ask and not (in_vain or question.answer_in(answers)):
                answers |= {folded(about): choice for about, choice in self.ask(question).items()}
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
    scratch, agreed, overtaken = home.folder / OUTGOING, None, 0
    scratch.mkdir(mode=0o700, exist_ok=True)
    title = printable(Path(paths[0]).absolute().name)  # noqa: ASYNC240
    engine = engine and cache(engine)
    async with AsyncExitStack() as stack:
        files = stack.enter_context(ExitStack())
        source = await asyncio.to_thread(_open, paths, files, scratch, progress, dry_run)
        intake = await stack.enter_async_context(open_intake(home, progress, store=not dry_run))
        while True:
            async with rehearsal(home.db, scratch) as db:
                reading = Reading(options, await Here.of(replace(home, db=db)))
                report, change = await _rehearse(db, source, reading, intake, operator, title)
                if answers := operator.answers(reading):
                    options = replace(options, answers={**options.answers, **answers})
                    continue
                if not report:
                    raise Refused(reading.problems, reading.blocking)
                if overtaken == REHEARSALS or (agreed and operator.confirm and report != agreed):
                    raise TransferError(MEANWHILE)
                if dry_run or not (report == agreed or operator.agrees(report)):
                    return report
                if engine and intake.taken:
                    engine()  # A model that cannot be had stops the import before it is made.
                try:
                    report = replace(report, done=True, change=await db.perform(change))
                    break
                except Overtaken:
                    agreed, overtaken = report, overtaken + 1
    if report.refusals:
        await removal.wipe(home)
    if engine and intake.taken:
        searcher = Searcher(home, engine(), progress)
        await map_waiting(searcher, lambda label, *steps: progress(f"Imported. {label}", *steps))
    return report


def _open(
    paths: Sequence[Path | str], stack: ExitStack, scratch: Path, progress: Progress, dry_run: bool
) -> Source:
    """A new source needs a line here, and nothing else outside its own file."""
    if len(paths) == 1 and wiki.is_category(address := str(paths[0])):
        return stack.enter_context(wiki.open_category(address, progress, dry_run=dry_run))
    found = open_source([Path(path) for path in paths], stack, scratch)
    if found.kind == "export":
        return open_export(found.paths, stack)
    return partial(plan_files, found)


async def _rehearse(
    db: Rehearsal, source: Source, reading: Reading, intake: Intake, operator: Operator, title: str
) -> tuple[Report | None, int | None]:
    """The report and the change's number on the copy. None if a fault or a question comes first."""
    rows = await asyncio.to_thread(lambda: list(source(reading)))
    if operator.ask and reading.questions:
        return None, None
    taken = await intake.take(rows, reading)
    if reading.problems or reading.blocking:
        return None, None
    writer = Writer(replace(intake.home, db=db), reading, taken, operator.curator)
    await db.begin(writer.first)
    async with changing(
        db, "import", title=title, curator=operator.curator, origin=operator.origin
    ) as change:
        report = await writer.write(rows)
    return report, change.id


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
