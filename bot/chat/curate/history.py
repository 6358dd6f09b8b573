"""/riwayat: the curators' decisions, and undoing one."""

from bot.botapi.markup import Html, lines, paragraphs
from bot.chat.actions import Action, Scope, in_rows
from bot.chat.context import Context, Refusal
from data.catalogue import changes
from data.catalogue.changes import Change, NotUndone
from data.catalogue.snapshot import Catalogue

PAGE = Action("history", (int,), Scope.CURATORS)
UNDO = Action("undo", (int,), Scope.CURATORS)
RECORD = Action("review-open", (int,), Scope.CURATORS, once=True)  # `review` handles it.

PAGE_LENGTH = 8
MAX_PAGE = 10**6


async def show(ctx: Context, page: int = 0) -> None:
    page = min(max(page, 0), MAX_PAGE)
    found = await changes.history(ctx.db, PAGE_LENGTH + 1, page * PAGE_LENGTH)
    if not found:
        raise Refusal(ctx.t("history-none"))
    catalogue, shown = await ctx.catalogue(), found[:PAGE_LENGTH]
    entries = (
        ctx.t(
            "history-undone-entry" if decision.undone else "history-entry",
            id=str(decision.id),
            what=described(ctx, catalogue, decision),
            when=f"{decision.made:%Y-%m-%d}",
            who=ctx.t("history-you") if decision.curator == ctx.person else str(decision.curator),
        )
        for decision in shown
    )
    undos = [
        UNDO.button(ctx.t("history-button-undo-numbered", id=str(decision.id)), decision.id)
        for decision in shown
        if not decision.undone
    ]
    turns = [PAGE.button(ctx.t("page-back"), page - 1)] if page else []
    turns += [PAGE.button(ctx.t("page-on"), page + 1)] if len(found) > PAGE_LENGTH else []
    await ctx.edit(paragraphs(ctx.t("history"), lines(*entries)), [*in_rows(undos, 2), turns])


async def undo(ctx: Context, number: int) -> None:
    before = await ctx.catalogue()  # It still names a motif that the undoing takes away.
    try:
        await changes.undo(ctx.db, number)
    except NotUndone as error:
        why = "overtaken" if error.why == "superseded" else error.why
        raise Refusal(ctx.t(f"history-{why}")) from error
    if (decision := await changes.find_change(ctx.db, number)) is None:
        raise Refusal(ctx.t("history-gone"))
    again = [RECORD.button(ctx.t("history-button-review"), decision.record or 0)]
    text = ctx.t("history-undone", what=described(ctx, before, decision))
    await ctx.edit(text, [again] if decision.record else [])


def described(ctx: Context, catalogue: Catalogue, decision: Change) -> Html:
    motif = catalogue.motifs.get(decision.motif or "")
    name = decision.title or (motif.name if motif else decision.motif or "")
    return ctx.t(f"decision-{decision.kind}", number=str(decision.record), motif=name)
