"""/riwayat: every import, edit and decision, what it changed, and undoing it."""

import json

from bot.botapi.markup import Button, Html, clip, lines, paragraphs
from bot.chat.actions import Action, Scope, in_rows
from bot.chat.context import Context, Refusal
from data.catalogue import changes, log
from data.catalogue.changes import Change, NotUndone
from data.catalogue.log import Cell, Effects
from data.catalogue.snapshot import LIST_FIELDS, MEANINGS, Catalogue

PAGE = Action("history", (int,), Scope.CURATORS)
OPEN = Action("history-open", (int,), Scope.CURATORS)
UNDO = Action("undo", (int,), Scope.CURATORS)
RECORD = Action("review-open", (int,), Scope.CURATORS, once=True)  # `review` handles it.

PAGE_LENGTH = 8
MAX_PAGE = 10**6
MAX_CELLS, MAX_VALUE = 6, 120
_COUNTED = ("motifs", "records", "pictures", "record_photos", "local_knowledge", "impressions")
_WORDED = {  # Columns whose values mean something to a reader.
    *MEANINGS,
    *("name", "aliases", "region", "impressions", "sources"),
    *("motif", "weaver", "note", "place_name", "reason"),
}


async def show(ctx: Context, page: int = 0) -> None:
    page = min(max(page, 0), MAX_PAGE)
    found = await changes.history(ctx.db, PAGE_LENGTH + 1, page * PAGE_LENGTH)
    if not found:
        raise Refusal(ctx.t("history-none"))
    catalogue, shown = await ctx.catalogue(), found[:PAGE_LENGTH]
    entries = (_entry(ctx, catalogue, change) for change in shown)
    opens = [OPEN.button(f"#{change.id}", change.id) for change in shown if change.undoable]
    turns = [PAGE.button(ctx.t("page-back"), page - 1)] if page else []
    turns += [PAGE.button(ctx.t("page-on"), page + 1)] if len(found) > PAGE_LENGTH else []
    await ctx.edit(paragraphs(ctx.t("history"), lines(*entries)), [*in_rows(opens, 4), turns])


async def open_(ctx: Context, number: int) -> None:
    """The preview of an undo."""
    change, catalogue = await _change(ctx, number), await ctx.catalogue()
    text = paragraphs(
        _entry(ctx, catalogue, change),
        effects_text(ctx, catalogue, await log.effects(ctx.db, number)),
        ctx.t("history-ask") if change.undoable else None,
    )
    undo = [UNDO.button(ctx.t("history-button-undo"), number)] if change.undoable else []
    await ctx.edit(text, [undo, [PAGE.button(ctx.t("history-button-list"), 0)]])


async def undo(ctx: Context, number: int) -> None:
    before = await ctx.catalogue()  # It still names a motif that the undoing takes away.
    back = [PAGE.button(ctx.t("history-button-list"), 0)]
    try:
        await changes.undo(ctx.db, number)
    except NotUndone as error:
        text = ctx.t(f"history-{error.why}", later=str(error.later))
        if error.later is None:
            raise Refusal(text) from error
        await ctx.edit(text, [[OPEN.button(f"#{error.later}", error.later), *back]])
        return
    change = await _change(ctx, number)
    again = [RECORD.button(ctx.t("history-button-review"), change.record)] if change.record else []
    await ctx.edit(ctx.t("history-undone", what=described(ctx, before, change)), [again, back])


async def receipt(ctx: Context, origin: str | None = None) -> tuple[Html | None, list[Button]]:
    """What this update has changed, if anything, and the button that undoes it."""
    change = await changes.made_by(ctx.db, ctx.person, origin or str(ctx.update_id))
    if change is None:
        return None, []
    button = UNDO.button(ctx.t("history-button-undo"), change.id)
    return described(ctx, await ctx.catalogue(), change), [button]


def described(ctx: Context, catalogue: Catalogue, change: Change) -> Html:
    name = change.title or _motif_name(catalogue, change.motif or "")
    number = str(change.record)
    return ctx.t(f"decision-{change.kind}", number=number, motif=name, detail=change.detail)


def effects_text(ctx: Context, catalogue: Catalogue, effects: Effects) -> Html:
    counts = [
        ctx.t(f"effect-{verb}", what=ctx.t(f"rows-{table}"), count=counted[table])
        for verb, counted in (("added", effects.added), ("updated", effects.updated))
        for table in _COUNTED
        if table in counted
    ]
    # With many rows, a few cells out of their context would only mislead.
    few = sum(effects.updated.values()) + sum(effects.added.values()) <= 2
    cells = [cell for cell in effects.cells if few and cell.field in _WORDED][:MAX_CELLS]
    return lines(*counts, *(_cell(ctx, catalogue, cell) for cell in cells))


def _cell(ctx: Context, catalogue: Catalogue, cell: Cell) -> Html:
    def said(stored: str | None) -> Html:
        if stored and cell.field in LIST_FIELDS:
            stored = ", ".join(json.loads(stored))
        elif stored and cell.field == "motif":
            stored = _motif_name(catalogue, stored)
        return clip(stored or "–", MAX_VALUE)

    before, after = said(cell.before), said(cell.after)
    return ctx.t("effect-cell", field=ctx.t(f"field-{cell.field}"), before=before, after=after)


def _entry(ctx: Context, catalogue: Catalogue, change: Change) -> Html:
    known = {ctx.person: "you", None: "operator", changes.FORGOTTEN: "forgotten"}
    who = known.get(change.curator)
    return ctx.t(
        "history-undone-entry" if change.undone else "history-entry",
        id=str(change.id),
        what=described(ctx, catalogue, change),
        when=f"{change.made:%Y-%m-%d}",
        who=ctx.t(f"history-{who}") if who else change.curator_name or str(change.curator),
    )


def _motif_name(catalogue: Catalogue, motif: str) -> str:
    return catalogue.motifs[motif].name if motif in catalogue.motifs else motif


async def _change(ctx: Context, number: int) -> Change:
    if change := await changes.find_change(ctx.db, number):
        return change
    raise Refusal(ctx.t("history-gone"))
