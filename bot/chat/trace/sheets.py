"""The pattern sheet of her own chart, of a motif and of a record."""

from functools import partial

from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.photos import aside
from bot.chat.sheets import prints
from bot.chat.states import MotifSheet, RecordSheet
from bot.chat.trace import charts
from bot.chat.trace.charts import ChartSheet
from core.chart import parse_chart, sheet
from data import gate
from data.catalogue.charts import chart_of
from data.catalogue.motif import slug
from data.charts import words
from data.photos.access import CHAT, CURATOR, Viewer
from data.records.record import find_record


@prints
async def _sheet(
    ctx: Context, state: ChartSheet | MotifSheet | RecordSheet
) -> tuple[sheet.Sheet, str]:
    name, note = "", None
    if isinstance(state, ChartSheet):
        own = await charts.load(ctx, state.number)
        chart, name, stem = own.chart, charts.name_of(ctx, own), str(own.number)
        note = await aside(partial(charts.repeat, ctx, own))
    elif isinstance(state, MotifSheet):
        motif = await wording.motif(ctx, state.motif)
        drawing = (await ctx.catalogue()).drawing_of(motif.id)
        if drawing is None or (chart := chart_of(drawing)).basis == "described":
            raise Refusal(ctx.t("pattern-none"))
        await gate.check(ctx.db, CHAT, [drawing])
        name, stem = motif.name, motif.id
        # A starter's grid is one repeat. A traced one may be less, and claims nothing.
        note = None if drawing.traced else words.repeat(ctx.language, chart, whole=True)
    else:
        record = await find_record(ctx.db, state.record)
        hers = record and record.contributor == ctx.person
        charted = [each for each in record.photos if each.chart] if record else []
        if not (charted and record and (hers or (ctx.curator and record.status != "draft"))):
            raise Refusal(ctx.t("trace-expired"))
        viewer = Viewer(person=ctx.person) if hers else CURATOR
        await gate.check(ctx.db, viewer, [charted[-1].digest])
        chart, stem = parse_chart(charted[-1].chart), str(state.record)
    limit = ctx.preferences.float_limit
    laid_out = partial(words.sheet, ctx.language, chart, name, notes=[note], float_limit=limit)
    return await aside(laid_out), slug(name) or stem
