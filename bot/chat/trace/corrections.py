"""Correcting a chart by row and column, and going through its doubts, beside her photo."""

from contextlib import suppress
from dataclasses import replace

from bot.botapi.attachments import Unfetchable
from bot.botapi.markup import Html, lines, paragraphs
from bot.botapi.sender import Photo
from bot.chat.context import Context, Refusal
from bot.chat.photos import aside
from bot.chat.screens import Outcome, answers, handles
from bot.chat.trace.charts import ChangeChart, Doubt, OpenChart, Spot, change, load, undo
from bot.chat.view import Button, Rows, Screen, View, Waits, in_rows, packed
from core import photo
from core.chart import sheet, tracing
from core.chart.chart import SIGNS, THREADS
from core.chart.edits import Area, Edit, in_photo, questions
from core.chart.grid import GROUND
from core.errors import PhotoError
from data.charts import words
from data.charts.kept import Kept
from data.chat import saved_searches

ARROWS = {"←": (0, -1), "↑": (-1, 0), "↓": (1, 0), "→": (0, 1)}


@handles
async def spot(ctx: Context, screen: Spot) -> View:
    own, area = await load(ctx, screen.number), screen.area
    chart, done = own.chart, OpenChart(own.number)
    last = packed([undo(ctx, own, screen), done.button(ctx.t("chart-done-button"))])
    if not (area and area.lies_in(chart)):
        jpeg = await aside(lambda: sheet.picture(words.sheet(ctx.language, chart)))
        return View(_how(ctx, own), last, Photo.once(jpeg), Waits.NAME)
    more = []
    if (axis := area.whole_lines(chart)) is not None:
        more.append(change(ctx, own, f"chart-insert-{axis}", Edit("insert", area, axis), screen))
        more.append(change(ctx, own, f"chart-delete-{axis}", Edit("delete", area, axis), screen))
    if min(chart.cells[area.box].shape) > 1:
        more.append(change(ctx, own, "chart-crop-button", Edit("crop", area), done))
    near = {arrow: area.moved(*step) for arrow, step in ARROWS.items()}
    arrows = [Spot(own.number, to).button(arrow) for arrow, to in near.items() if to.lies_in(chart)]
    rows = [*packed(_threads(ctx, own, area, screen)), *in_rows(more), arrows, *last]
    return await _view(ctx, own, area, lines(_place(ctx, area), ctx.t("chart-spot")), rows)


@handles
async def doubt(ctx: Context, screen: Doubt) -> Outcome:
    own = await load(ctx, screen.number)
    chart, asked = own.chart, await aside(lambda: questions(own.chart))
    if screen.skipped >= len(asked):
        ctx.note(ctx.t("chart-doubts-passed" if asked else "chart-no-doubts"))
        return OpenChart(own.number)
    area = asked[screen.skipped]
    axis, shape = area.whole_lines(chart), chart.cells[area.box].shape
    if axis is None or shape == (1, 1):
        question, choices = ctx.t("chart-doubt-cell"), _threads(ctx, own, area, screen)
        right = change(ctx, own, "chart-all-right", Edit("confirm", area.window(chart)), screen)
    else:
        question = ctx.t(f"chart-doubt-{axis}", count=shape[axis])
        more, fewer = Edit("insert", area, axis), Edit("delete", area.first_line(axis), axis)
        choices = [
            change(ctx, own, "chart-more-button", more, screen),
            change(ctx, own, "chart-fewer-button", fewer, screen),
        ]
        right = change(ctx, own, "chart-count-right", Edit("confirm", area), screen)
    skip = Doubt(own.number, screen.skipped + 1).button(ctx.t("chart-skip-button"))
    left = ctx.t("chart-doubts-left", count=len(asked) - screen.skipped)
    rows = [*packed(choices), [right], *packed([undo(ctx, own, screen), skip])]
    return await _view(ctx, own, area, paragraphs(lines(_place(ctx, area), question), left), rows)


@answers
async def go_to(ctx: Context, screen: Spot | Doubt) -> Outcome:
    own = await load(ctx, screen.number)
    if (area := Area.read(own.chart, ctx.words)) is None:
        asks_already = screen == Spot(own.number)
        raise Refusal(lines(ctx.t("chart-no-such-place"), None if asks_already else _how(ctx, own)))
    return Spot(own.number, area)


def _how(ctx: Context, own: Kept) -> Html:
    rows, columns = own.chart.cells.shape
    return ctx.t("chart-where", rows=rows, columns=columns)


def _place(ctx: Context, area: Area) -> Html:
    rows, columns = (
        f"{start + 1}–{stop}" if stop > start + 1 else str(stop)
        for start, stop in (area.rows, area.columns)
    )
    return ctx.t("chart-place", rows=rows, columns=columns)


def _threads(ctx: Context, own: Kept, area: Area, then: Screen) -> list[Button]:
    """The ground, the chart's threads, and one more that she may add."""
    used, names = own.chart.threads, words.threads(ctx.language)
    spare = [thread for thread in THREADS if thread not in used][:1]
    return [
        ChangeChart(own.number, own.version, Edit("paint", area, thread), then).button(
            f"{SIGNS[thread]} {names[thread]}"
        )
        for thread in (GROUND, *used, *spare)
    ]


async def _view(ctx: Context, own: Kept, area: Area, text: Html, rows: Rows) -> View:
    """Her photo is shown only in the chat that it was sent to, and while its search is kept."""
    window, cloth = area.window(own.chart), None
    search = await saved_searches.find(ctx.db, own.number, ctx.chat)
    if (places := own.places) and search and search.chat == ctx.chat:
        with suppress(PhotoError, Unfetchable):
            async with ctx.app.downloaded(search.file_id, ctx.app.tracing) as content:
                pixels = await aside(lambda: photo.decode(content, tracing.SIDE))
            cloth = await aside(lambda: in_photo(pixels, places, own.start, own.edits, window))

    async def drawn(beside: photo.Pixels | None) -> View:
        jpeg = await aside(lambda: sheet.detail(own.chart, window.box, area.box, beside))
        return View(text, rows, Photo.once(jpeg), Waits.NAME)

    if cloth is None or ctx.private:
        return await drawn(cloth)
    await ctx.resume_search(own.number)  # In a group, whoever posted it may have deleted it.
    return replace(await drawn(cloth), needs_quote=True, instead=await drawn(None))
