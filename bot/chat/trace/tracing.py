"""/pola: from a close-up photo, or a chart's file, to a chart."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from bot.botapi.markup import lines, paragraphs
from bot.botapi.sender import Photo
from bot.chat import photos
from bot.chat.context import Context, Refusal
from bot.chat.photos import aside
from bot.chat.screens import Outcome, Step, answers, handles
from bot.chat.states import AskForCloseUp, Trace
from bot.chat.trace import charts
from bot.chat.view import Action, View, Waits
from core import photo
from core.chart import files, preview, to_toml, tracing
from core.chart.chart import MAX_SIDE
from core.errors import ChartError, TracingError
from data.charts import kept
from data.chat import saved_searches

LARGEST_PNG = 300_000  # bytes. A chart's is smaller, so a larger one is a photo, unread.


class TraceCommand(Action):
    pass


@handles
async def command(ctx: Context, _: TraceCommand) -> Outcome:
    """With a photo, in reply to one, or alone."""
    if not (found := photos.subjects(ctx)):
        return AskForCloseUp()
    await saved_searches.save(ctx.db, [replace(found[0], album=None)])
    ctx.note(ctx.t("trace-one-photo") if len(found) > 1 else None)
    return Trace(found[0].id)


async def chart_file(ctx: Context) -> Outcome:
    """It needs no command. A PNG may as well be a photo, so its bytes decide."""
    document = ctx.message.document if ctx.addressed and len(ctx.items) == 1 else None
    ending = Path(document.file_name or "").suffix.lower()[1:] if document else ""
    if document and ending == "png" and (document.file_size or 0) <= LARGEST_PNG:
        async with ctx.app.downloaded(document.file_id) as content:
            with suppress(ChartError):  # /pola then says what is wrong with it.
                if not await asyncio.to_thread(files.read, content):
                    return Step.PASS
        return TraceCommand()
    return TraceCommand() if ending in ("toml", "wif") else Step.PASS


@handles
async def ask(ctx: Context, _: AskForCloseUp) -> View:
    own = [[charts.OwnCharts().button(ctx.t("charts-button"))]] if ctx.private else []
    text = paragraphs(lines(ctx.t("trace-ask"), ctx.t("trace-advice")), ctx.t("trace-ask-file"))
    return View(text, own, waits=Waits.PHOTO)


@answers
async def close_up(ctx: Context, _: AskForCloseUp) -> Outcome:
    return TraceCommand()


@handles
async def trace(ctx: Context, state: Trace) -> Outcome:
    """Her photo, straightened, beside its chart."""
    search = await ctx.resume_search(state.search)
    if search.chat != ctx.chat:  # The group has moved, so the photo's message is out of reach.
        raise Refusal(ctx.t("trace-expired"))
    if await kept.over_budget(ctx.db, ctx.person, search.id):
        raise Refusal(ctx.t("trace-enough", count=kept.MOST_AN_HOUR))
    await ctx.toast(ctx.t("trace-coming"))
    try:
        async with ctx.app.downloaded(search.file_id, ctx.app.tracing) as content:
            if chart := await aside(partial(files.read, content)):
                await kept.begin(ctx.db, search.id, ctx.person, chart)
                return charts.OpenChart(search.id)
            traced = await aside(lambda: tracing.trace(photo.decode(content, tracing.SIDE)))
    except (TracingError, ChartError) as error:
        await kept.begin(ctx.db, search.id, ctx.person, None)
        if isinstance(error, ChartError):
            raise Refusal(ctx.t(f"chart-{error.fault}", why=str(error), most=MAX_SIDE)) from None
        again = AskForCloseUp().button(ctx.t("trace-again"))
        return View(lines(ctx.t("trace-no-threads"), ctx.t("trace-advice")), [[again]])
    await kept.begin(ctx.db, search.id, ctx.person, traced.pattern, traced.places)

    def view() -> View:
        own = kept.Kept(search.id, "", to_toml(traced.pattern), places=traced.places)
        cloth = preview.woven(traced.pattern, charts.side(ctx), traced.ground)
        jpeg = photo.encode(preview.beside(traced.straightened, cloth), quality=65)
        where = ctx.t("trace-left" if preview.is_tall(cloth) else "trace-above")
        text = paragraphs(where, charts.facts(ctx, own), ctx.t("trace-check"))
        return View(text, charts.buttons(ctx, own), Photo.once(jpeg), needs_quote=True)

    return await aside(view)
