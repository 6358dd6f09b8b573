"""/riwayat: every import, edit and decision, what it changed, and undoing it."""

from functools import partial

from bot.botapi.markup import Html, lines, paragraphs
from bot.chat.context import Context, Refusal
from bot.chat.curate import photos
from bot.chat.curate.editing import CuratorScreen, Review, Undo
from bot.chat.pictures import credit_lines
from bot.chat.screens import Outcome, Step, handles, paged
from bot.chat.view import View, in_rows
from data.catalogue import changes, log
from data.catalogue.changes import Change, Refused
from data.catalogue.snapshot import Catalogue
from data.curation import words
from data.curation.photos import credited

PAGE_LENGTH = 8
MAX_OPENED = 8


class History(CuratorScreen):
    page: int = 0


class OneChange(CuratorScreen):
    """The preview of an undo."""

    change: int


@handles
async def history(ctx: Context, screen: History) -> View:
    page = paged(ctx, screen, range(await changes.count(ctx.db)), PAGE_LENGTH)
    catalogue, shown = await ctx.catalogue(), await changes.history(ctx.db, PAGE_LENGTH, page.start)
    entries = lines(*(_entry(ctx, catalogue, change) for change in shown))
    opens = (OneChange(change.id).button(f"#{change.id}") for change in shown if change.undoable)
    text = paragraphs(ctx.t("history" if shown else "history-none"), entries, page.number)
    return View(text, [*in_rows(opens, 4), page.turns])


@handles
async def one_change(ctx: Context, screen: OneChange) -> View:
    number, catalogue = screen.change, await ctx.catalogue()
    change = await changes.known_change(ctx.db, number)
    touched = await changes.touched(ctx.db, number)
    if not change.undoable:
        raise Refusal(ctx.t("history-gone"))
    records = ", ".join(map(str, touched.records))
    shown = await credited(ctx.db, touched.photos[:MAX_OPENED])
    text = paragraphs(
        _entry(ctx, catalogue, change),
        lines(*words.effects(ctx.t, catalogue, await log.effects(ctx.db, number))),
        records and ctx.t("history-records", numbers=records),
        credit_lines(ctx, [(None, each) for each in shown]),
        ctx.t("history-ask"),
    )
    label = partial(ctx.t, "history-button-record")
    rows = in_rows(
        (Review(n).button(label(number=str(n))) for n in touched.records[:MAX_OPENED]), 4
    )
    if touched.photos:
        count = ctx.t("edit-button-pictures", count=len(touched.photos))
        rows.append([photos.Gallery(change=number).button(count)])
    rows.append([Undo(number).button(ctx.t("history-button-undo"))])
    return View(text, rows, await photos.numbered_sheet(ctx, {None: shown}))


@handles
async def undo(ctx: Context, action: Undo) -> Outcome:
    # These still name a motif that the undoing takes away.
    change, catalogue = await changes.known_change(ctx.db, action.change), await ctx.catalogue()
    try:
        undone = await changes.undo(ctx.db, change.id)
    except Refused as error:
        if error.why != "overtaken":
            raise
        ctx.note(ctx.t("refused-overtaken", subject=error.subject))
        return OneChange(int(error.subject))
    text = lines(*words.undone(ctx.t, catalogue, change, undone))
    label = ctx.t("history-button-review", number=str(change.record))
    ctx.note(text, *([Review(change.record).button(label)] if change.record else []))
    return Step.AGAIN


def _entry(ctx: Context, catalogue: Catalogue, change: Change) -> Html:
    return ctx.t(
        "history-undone-entry" if change.undone else "history-entry",
        id=str(change.id),
        what=words.described(ctx.t, catalogue, change),
        when=f"{change.made:%Y-%m-%d}",
        who=ctx.t("history-you") if change.curator == ctx.person else words.author(ctx.t, change),
    )
