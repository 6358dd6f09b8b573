"""A curator sends a table or a ZIP file, answers its questions, and confirms its preview."""

import asyncio
import errno
import re
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from bot.botapi.attachments import MAX_DOWNLOAD
from bot.botapi.markup import Button, Html, clip, join, lines, paragraphs, plain
from bot.chat.actions import Action, Scope, packed, short_key
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.curate import history
from core.errors import TransferError
from data.catalogue import changes
from data.home import OUTGOING
from data.transfer.importing import pending
from data.transfer.importing.folder import TABLES
from data.transfer.importing.pending import Answer, Pending
from data.transfer.importing.plan import Options
from data.transfer.importing.questions import Question, Refused
from data.transfer.importing.run import Operator, import_paths
from data.transfer.importing.writes import Report
from data.transfer.phrases import Phrase, in_language

SHOW = Action("import", (int, int), Scope.CURATORS)  # with that many of the answers so far
ASK = Action("import-ask", (int,), Scope.CURATORS)
ANSWER = Action("import-answer", (int, str, int), Scope.CURATORS)
DETAILS = Action("import-details", (int,), Scope.CURATORS, once=True)
CONFIRM = Action("import-do", (int, str), Scope.CURATORS)
CANCEL = Action("import-cancel", (int,), Scope.CURATORS)

MAX_LISTED, MAX_LINE = 8, 250
_COUNTS = (
    *("new_records", "waiting_records", "new_pictures", "hidden_pictures", "web_pictures"),
    *("new_impressions", "corrected_records", "changed_pictures", "known_pictures"),
    "withdrawn_pictures",
)
_WORDED = {"new", "skip", "later", "shown", "hidden", "impression", "field", "yes", "no", "motif"}
_WORDED |= {"wrapper", "cloths", "motifs", "none", "day-first", "month-first", "text"}
_WORDED |= {"update", "keep", "hide", "ignore"}
_FOR_ALL = {"new", "later", "skip", "impression", "field", "day-first"}


async def command(ctx: Context) -> None:
    if not await sent(ctx):
        await ctx.say(ctx.t("import-how"))


async def sent(ctx: Context) -> bool:
    documents = [item.message.document for item in ctx.items if item.message.document]
    names = {each.file_id: _file_name(each.file_name or "") for each in documents}
    if not (ctx.private and ctx.curator) or not any(
        Path(name).suffix.lower() in (*TABLES, ".zip") for name in names.values()
    ):
        return False
    if any((each.file_size or 0) > MAX_DOWNLOAD for each in documents):
        raise Refusal(ctx.t("import-too-large"))
    await pending.begin(ctx.db, ctx.update_id, names)
    await ctx.say(ctx.t("import-reading"))
    await _step(ctx, await _pending(ctx, ctx.update_id))
    return True


async def show(ctx: Context, number: int, answers: int) -> None:
    await pending.save(ctx.db, number, (await _pending(ctx, number)).answers[: max(answers, 0)])
    await _step(ctx, await _pending(ctx, number))


async def ask(ctx: Context, number: int) -> None:
    await _step(ctx, await _pending(ctx, number), asking=True)


async def answer(ctx: Context, number: int, offer: str, choice: int) -> None:
    """The button of another question than the last one changes nothing."""
    found = await _pending(ctx, number)
    if offer == _key(found.offered) and 0 <= choice < len(found.offered):
        await pending.save(ctx.db, number, [*found.answers, found.offered[choice]])
    await _step(ctx, await _pending(ctx, number), asking=True)


async def details(ctx: Context, number: int) -> None:
    found = await _pending(ctx, number)
    try:
        report = await _import(ctx, found)
        told = [*_told(ctx, report.remarks), *(plain(_asked(ctx, q)) for q in report.questions)]
    except TransferError as error:
        told = _told(ctx, _causes(error))
    content = "\n".join([*told, ""]).encode("utf-8-sig")
    await ctx.app.sender.document(ctx.destination, content, "import.txt", ctx.t("import-details"))


async def confirm(ctx: Context, number: int, seen: str) -> None:
    """Only what the preview showed is done. If the home has changed since, it is shown anew."""
    made = await changes.made_by(ctx.db, ctx.person, f"import:{number}")  # if this is a replay
    change = made and made.id
    if not change:
        found = await _pending(ctx, number)
        try:
            report = await _import(ctx, found, lambda now: _key(now) == seen)
        except TransferError:
            report = None
        if not (report and report.done):
            await _step(ctx, found, above=ctx.t("import-changed"))
            return
        change = report.change
    await pending.end(ctx.db, number)
    undo = [history.UNDO.button(ctx.t("history-button-undo"), change)] if change else []
    await ctx.edit(ctx.t("import-done"), [undo])


async def cancel(ctx: Context, number: int) -> None:
    await _pending(ctx, number)
    await pending.end(ctx.db, number)
    await ctx.edit(ctx.t("import-cancelled"))


async def expire(app: App) -> None:
    await pending.expire(app.db)


async def _step(
    ctx: Context, found: Pending, *, asking: bool = False, above: Html | None = None
) -> None:
    title = ctx.t("import-title", name=clip(", ".join(found.files.values())))
    more = DETAILS.button(ctx.t("import-button-details"), found.id)
    try:
        report = await _import(ctx, found)
    except TransferError as error:
        causes, questions = _causes(error), error.questions if isinstance(error, Refused) else []
        # Leaving out the bad pictures helps only where nothing else is wrong.
        if questions := [q for q in questions if not q.listed or len(q.listed) == len(causes)]:
            await _question(ctx, found, title, questions)
        else:
            text = paragraphs(title, ctx.t("import-refused"), _listed(ctx, causes))
            await ctx.edit(text, [[more], _ways_back(ctx, found)])
        return
    if asking and report.questions:
        await _question(ctx, found, title, report.questions)
        return
    rows = [[CONFIRM.button(ctx.t("import-button-confirm"), found.id, _key(report))]]
    rows = rows if report.changes else []
    if report.questions:
        rows.append([ASK.button(ctx.t("import-button-ask", count=len(report.questions)), found.id)])
    rows += [[more] if report.remarks else [], _ways_back(ctx, found)]
    await ctx.edit(paragraphs(above, title, _preview(ctx, report)), rows)


def _preview(ctx: Context, report: Report) -> Html:
    counts = {name: getattr(report, name) for name in _COUNTS}
    named = {
        "new-motifs": report.new_motif_names,
        "changed-motifs": report.changed_motif_names,
        "queried": [q.subject for q in report.questions if q.kind == "spelling"],
    }
    return paragraphs(
        lines(
            *(ctx.t(f"import-{n.replace('_', '-')}", count=c) for n, c in counts.items() if c),
            *(
                ctx.t(f"import-{kind}", count=len(names), names=clip(", ".join(names), MAX_LINE))
                for kind, names in named.items()
                if names
            ),
            ctx.t("import-skipped", count=report.skipped) if report.skipped else None,
        ),
        ctx.t("import-ask" if report.changes else "import-nothing"),
    )


async def _question(ctx: Context, found: Pending, title: Html, questions: list[Question]) -> None:
    first, *others = questions
    motifs = (await ctx.catalogue()).motifs

    def label(choice: str) -> str:
        if choice in motifs and first.kind == "spelling":
            return join([motifs[choice].name, motifs[choice].region], " · ")
        return ctx.t(f"import-choice-{choice}") if choice in _WORDED else choice

    offered = [(first.subject, choice) for choice in first.choices]
    if sum(question.kind == first.kind for question in others) > 1:
        offered += [(first.its_kind, choice) for choice in first.choices if choice in _FOR_ALL]
    await pending.save(ctx.db, found.id, found.answers, offered)
    buttons = [
        ANSWER.button(
            ctx.t("import-for-all", choice=label(choice))
            if at >= len(first.choices)
            else label(choice),
            *(found.id, _key(offered), at),
        )
        for at, (_, choice) in enumerate(offered)
    ]
    text = paragraphs(
        title,
        _asked(ctx, first),
        _listed(ctx, first.listed),
        ctx.t("import-questions-left", count=len(others)) if others else None,
    )
    skip = [SHOW.button(ctx.t("import-button-preview"), found.id, len(found.answers))]
    await ctx.edit(text, [*packed(buttons), skip if first.default else [], _ways_back(ctx, found)])


def _ways_back(ctx: Context, found: Pending) -> list[Button]:
    back = SHOW.button(ctx.t("import-button-back"), found.id, len(found.answers) - 1)
    return [back] * bool(found.answers) + [CANCEL.button(ctx.t("import-button-cancel"), found.id)]


def _causes(error: TransferError) -> Sequence[object]:
    return error.causes if isinstance(error, Refused) else [error]


def _asked(ctx: Context, question: Question) -> Html:
    subject = clip(question.about or question.subject)
    return ctx.t(f"import-question-{question.kind}", subject=subject, count=len(question.listed))


def _listed(ctx: Context, phrases: Sequence[object]) -> Html:
    more = "…" if len(phrases) > MAX_LISTED else None
    return lines(*(clip(text, MAX_LINE) for text in _told(ctx, phrases[:MAX_LISTED])), more)


def _told(ctx: Context, phrases: Sequence[object]) -> list[str]:
    """In the curator's language, and without the folder that her files were put in."""
    inside = re.compile(rf"{re.escape(str(ctx.home.folder / OUTGOING))}[/\\][^/\\]+[/\\]")
    return [inside.sub("", in_language(phrase, ctx.language)) for phrase in phrases]


async def _import(
    ctx: Context, found: Pending, agreed: Callable[[Report], bool] | None = None
) -> Report:
    """A preview, unless it is `agreed`. The files are fetched anew, so that none lies about."""
    await ctx.toast()
    scratch = ctx.home.folder / OUTGOING
    options = Options(dict(found.answers), may_publish=False)
    operator = Operator(confirm=agreed, curator=ctx.person, origin=f"import:{found.id}")
    try:
        scratch.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=scratch) as folder:
            paths = [Path(folder, name) for name in found.files.values()]
            if len(set(paths)) < len(paths):
                raise TransferError(Phrase("Two of the files have the same name."))
            for file_id, path in zip(found.files, paths, strict=True):
                async with ctx.app.downloaded(file_id) as content:
                    await asyncio.to_thread(path.write_bytes, content)
            return await import_paths(
                ctx.home,
                paths,
                None,  # The running bot learns the new pictures by itself.
                options=options,
                operator=operator,
                dry_run=not agreed,
                scratch=scratch,
            )
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise Refusal(ctx.t("import-no-room")) from error


async def _pending(ctx: Context, number: int) -> Pending:
    if found := await pending.find(ctx.db, number):
        return found
    raise Refusal(ctx.t("import-gone"))


def _key(shown: Report | Sequence[Answer]) -> str:
    return short_key(repr(shown))


def _file_name(given: str) -> str:
    """The sender chooses it, so only its last part and plain characters are kept."""
    return re.sub(r"[^\w .()-]", "_", PureWindowsPath(given).name)[-60:].lstrip(". ") or "file"
