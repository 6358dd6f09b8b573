"""A curator sends a table or a ZIP file, answers its questions, and confirms its preview."""

import asyncio
import errno
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from bot.botapi.attachments import MAX_DOWNLOAD
from bot.botapi.markup import Html, clip, join, lines, paragraphs
from bot.chat.context import Context, Refusal
from bot.chat.curate import editing
from bot.chat.curate.editing import CuratorAction, CuratorScreen
from bot.chat.screens import Outcome, Step, handles
from bot.chat.states import ReviewQueue
from bot.chat.view import Button, View, packed
from core.errors import TransferError
from data.catalogue import changes, parts
from data.home import OUTGOING
from data.recognition.teaching import left_to_map
from data.transfer.importing.files import TABLES
from data.transfer.importing.rows import Options, Question, Refused
from data.transfer.importing.run import Operator, import_apart
from data.transfer.importing.write import Report
from data.transfer.phrases import SENT, fault, in_language

MAX_LISTED, MAX_LINE = 8, 250
SOON_MAPPED = 10  # photos, which take too little time to need a message
_FOR_ALL = {"new", "later", "skip", "impression", "field", "day-first"}


class ImportCommand(CuratorAction):
    pass


class Import(CuratorScreen):
    """The preview, or with `asking` the next question, given her answers so far."""

    origin: str
    files: tuple[tuple[str, str], ...]  # each one's id at Telegram, and its name
    answers: tuple[tuple[str, str], ...] = ()  # subjects and choices
    asking: bool = False

    @property
    def place(self) -> object:
        return Import


class ImportDetails(CuratorAction, lasting=True):
    of: Import


class ConfirmImport(CuratorAction):
    of: Import
    seen: str  # a digest of the preview's report


@handles
async def command(ctx: Context, _: ImportCommand) -> Outcome:
    outcome = await sent(ctx)
    return View(ctx.t("import-how")) if outcome is Step.PASS else outcome


async def sent(ctx: Context) -> Outcome:
    documents = [item.message.document for item in ctx.items if item.message.document]
    files = tuple((each.file_id, _file_name(each.file_name or "")) for each in documents)
    tabled = any(Path(name).suffix.lower() in (*TABLES, ".zip") for _, name in files)
    if not (ctx.private and ctx.curator and tabled):
        return Step.PASS
    if any((each.file_size or 0) > MAX_DOWNLOAD for each in documents):
        raise Refusal(ctx.t("import-too-large"))
    await ctx.say(ctx.t("import-reading"))
    return Import(f"import:{ctx.update_id}", files)


@handles
async def show(ctx: Context, screen: Import) -> View:
    if await changes.made_by(ctx.db, ctx.person, screen.origin):
        raise Refusal(ctx.t("import-gone"))
    details = ImportDetails(screen).button(ctx.t("import-button-details"))
    try:
        report = await _import(ctx, screen)
    except TransferError as error:
        causes, questions = _causes(error), error.questions if isinstance(error, Refused) else []
        # Leaving out the bad pictures helps only where nothing else is wrong.
        if questions := [
            q for q in questions if q.kind != "pictures" or len(q.listed) == len(causes)
        ]:
            return await _question(ctx, screen, questions)
        return _view(ctx, screen, lines(ctx.t("import-refused"), _listed(ctx, causes)), [details])
    if screen.asking and report.questions:
        return await _question(ctx, screen, report.questions)
    confirm = ConfirmImport(screen, report.digest).button(ctx.t("import-button-confirm"))
    ask = ctx.t("import-button-ask", count=len(report.questions))
    buttons = [
        confirm if report.changes else None,
        replace(screen, asking=True).button(ask) if report.questions else None,
        details if report.remarks else None,
    ]
    return _view(ctx, screen, _preview(ctx, report), buttons)


@handles
async def details(ctx: Context, action: ImportDetails) -> View:
    try:
        report = await _import(ctx, action.of)
        told = _told(ctx, [*report.remarks, *(question.text for question in report.questions)])
    except TransferError as error:
        told = _told(ctx, _causes(error))
    await ctx.document("\n".join([*told, ""]).encode("utf-8-sig"), "import.txt")
    return View(ctx.t("import-details"))


@handles
async def confirm(ctx: Context, action: ConfirmImport) -> Outcome:
    """Only what the preview showed is done. If the home has changed since, it is shown anew."""
    if not await editing.receipt(ctx, action.of.origin):  # It has one if this is a second tap.
        try:
            done = (await _import(ctx, action.of, action.seen)).done
        except TransferError:
            done = False
        if not done:
            ctx.note(ctx.t("import-changed"))
            return action.of
        await editing.receipt(ctx, action.of.origin)
        if (left := await left_to_map(ctx.app.searcher)) > SOON_MAPPED and (
            message := await ctx.say(ctx.t("import-mapping", done=0, total=left))
        ):
            ctx.app.jobs.start(object(), _follow_mapping, ctx, message.message_id, left, left)
    return View(ctx.t("import-done"), [[ReviewQueue().button(ctx.t("menu-review"))]])


async def _follow_mapping(ctx: Context, message: int, total: int, before: int) -> None:
    """A chore maps the photos. Each step of it gets a job of its own, so that none seems stuck."""
    timing = ctx.app.timing
    with suppress(TimeoutError):
        async with asyncio.timeout(timing.held_up / 2):
            while (left := await left_to_map(ctx.app.searcher)) >= before:  # noqa: ASYNC110
                await asyncio.sleep(timing.album_quiet)
        text = ctx.t("import-mapping" if left else "import-mapped", done=total - left, total=total)
        if not left and (unnamed := await parts.unnamed_count(ctx.db)):
            text = lines(text, ctx.t("import-unnamed", count=unnamed))
        await ctx.app.sender.edit(ctx.destination, message, text)
        if left:
            ctx.app.jobs.start(object(), _follow_mapping, ctx, message, total, left)


def _view(ctx: Context, screen: Import, text: Html, buttons: Sequence[Button | None]) -> View:
    title = ctx.t("import-title", name=", ".join(name for _, name in screen.files))
    again = replace(screen, answers=screen.answers[:-1], asking=True)
    last = [again.button(ctx.t("import-button-again"))] if screen.answers else []
    return View(paragraphs(title, text), [*packed(buttons), last])


def _preview(ctx: Context, report: Report) -> Html:
    remarks = ctx.t("import-remarks", count=len(report.remarks)) if report.remarks else None
    found = lines(*report.summary(ctx.language), remarks)
    return paragraphs(found, ctx.t("import-ask" if report.changes else "import-nothing"))


async def _question(ctx: Context, screen: Import, questions: list[Question]) -> View:
    first, *others = questions
    motifs = (await ctx.catalogue()).motifs

    def label(choice: str) -> str:
        if choice in motifs and first.kind == "spelling":
            return join([motifs[choice].name, motifs[choice].region], " · ")
        return first.label(choice, ctx.language)

    def answer(subject: str, choice: str) -> Import:
        return replace(screen, answers=(*screen.answers, (subject, choice)), asking=True)

    buttons = [answer(first.subject, choice).button(label(choice)) for choice in first.choices]
    if sum(question.kind == first.kind for question in others) > 1:
        buttons += [
            answer(first.its_kind, choice).button(ctx.t("import-for-all", choice=label(choice)))
            for choice in first.choices
            if choice in _FOR_ALL
        ]
    if first.default:
        buttons.append(replace(screen, asking=False).button(ctx.t("import-button-preview")))
    left = ctx.t("import-questions-left", count=len(others)) if others else None
    text = paragraphs(in_language(first.text, ctx.language), _listed(ctx, first.listed), left)
    return _view(ctx, screen, text, buttons)


def _causes(error: TransferError) -> Sequence[object]:
    return error.causes if isinstance(error, Refused) else [error]


def _listed(ctx: Context, phrases: Sequence[object]) -> Html:
    more = "…" if len(phrases) > MAX_LISTED else None
    return lines(*(clip(text, MAX_LINE) for text in _told(ctx, phrases[:MAX_LISTED])), more)


def _told(ctx: Context, phrases: Sequence[object]) -> list[str]:
    return [in_language(phrase, ctx.language) for phrase in phrases]


async def _import(ctx: Context, screen: Import, seen: str | None = None) -> Report:
    """A preview, unless she has `seen` it. The files are fetched anew, so that none lies about."""
    await ctx.toast()
    scratch = ctx.home.folder / OUTGOING
    try:
        scratch.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=scratch) as folder:
            Path(folder, SENT).mkdir()  # noqa: ASYNC240
            paths = {Path(folder, SENT, name): file_id for file_id, name in screen.files}
            if len(paths) < len(screen.files):
                raise fault("Two of the files have the same name.")
            for path, file_id in paths.items():
                async with ctx.app.downloaded(file_id) as content:
                    await asyncio.to_thread(path.write_bytes, content)
            options = Options(dict(screen.answers), may_publish=False)
            operator = Operator(curator=ctx.person, origin=screen.origin, seen=seen)
            return await import_apart(ctx.home, list(paths), options, operator)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise Refusal(ctx.t("import-no-room")) from error


def _file_name(given: str) -> str:
    """The sender chooses it, so only its last part and plain characters are kept."""
    return re.sub(r"[^\w .()-]", "_", PureWindowsPath(given).name)[-60:].lstrip(". ") or "file"
