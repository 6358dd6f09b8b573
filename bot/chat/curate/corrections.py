"""A curator corrects any field of a record."""

import re
from typing import Any

from bot.botapi.markup import clip, paragraphs
from bot.chat.actions import Action, Scope, in_rows
from bot.chat.context import Context, Refusal
from bot.chat.curate import asking, history, photos
from bot.chat.operate.people import BLOCK
from bot.chat.record import facts
from data.chat import questions
from data.curation import review
from data.records.record import Location
from data.transfer.importing.table.values import point

MENU = Action("correct", (int,), Scope.CURATORS)
ASK = Action("correct-ask", (int, str), Scope.CURATORS)

FIELDS = ("motifs", "weaver", "place_name", "region", "place", "note", "fields", "reason")
TOPIC = "correct"


async def menu(ctx: Context, number: int) -> None:
    record = await asking.sent_record(ctx, number)
    buttons = [ASK.button(ctx.t(f"field-{name}"), number, name) for name in FIELDS]
    if record.status == "waiting":  # There is no decision to give a reason for.
        buttons.pop()
    if record.photos:
        buttons.append(photos.OF_RECORD.button(ctx.t("correct-button-photos"), number))
    if record.contributor:
        buttons.append(BLOCK.button(ctx.t("block-button"), record.contributor, False))
    done, undo = await history.receipt(ctx)
    summary = facts.summary(ctx, await ctx.catalogue(), record)
    back = history.RECORD.button(ctx.t("edit-button-back"), number)
    await ctx.edit(
        paragraphs(done, summary, ctx.t("correct-ask")), [*in_rows(buttons, 2), [back, *undo]]
    )


async def ask(ctx: Context, number: int, field: str) -> None:
    if field not in FIELDS:
        raise Refusal(ctx.t("button-unknown"))
    summary = facts.summary(ctx, await ctx.catalogue(), await asking.sent_record(ctx, number))
    await questions.ask(ctx.db, ctx.person, TOPIC, f"{number}:{field}")
    back = MENU.button(ctx.t("edit-button-back"), number)
    await ctx.edit(paragraphs(summary, ctx.t(f"correct-ask-{field}")), [[back]])


async def typed(ctx: Context) -> bool:
    if (question := await asking.pending(ctx, (TOPIC,))) is None:
        return False
    number, field = question.subject.split(":")
    await asking.subject(ctx, asking.sent_record(ctx, int(number)))
    await review.correct(asking.editor(ctx), int(number), **{field: await _value(ctx, field)})
    await asking.close(ctx)
    await menu(ctx, int(number))
    return True


async def _value(ctx: Context, field: str) -> Any:
    text = asking.one_line(ctx)
    if field == "motifs":
        names = filter(None, map(str.strip, re.split(r"[,;\n]", text and ctx.words)))
        return [await _motif(ctx, name) for name in names]
    if field == "place":
        if text and not (spot := point(text)):
            raise Refusal(ctx.t("correct-bad-place"))
        return Location(*spot, "typed") if text and spot else None
    if field == "fields":
        pairs = [line.partition(":") for line in ctx.words.splitlines() if line.strip()]
        if not all(name.strip() and colon for name, colon, _ in pairs):
            raise Refusal(ctx.t("correct-bad-fields"))
        cells = {name.strip(): value.strip() for name, _, value in pairs}
        return {name: "" if value == asking.ERASE else value for name, value in cells.items()}
    return text and ctx.words if field == "note" else text


async def _motif(ctx: Context, name: str) -> str:
    catalogue = await ctx.catalogue()
    exact = catalogue.motifs_named(name)
    if len(exact) == 1:
        return exact[0].id
    if near := [m.id for m in exact] or [m.name for m in facts.named_like(catalogue, name)]:
        raise Refusal(ctx.t("filter-several", words=name, names=clip(", ".join(near))))
    raise Refusal(ctx.t("edit-no-such-motif", name=name))
