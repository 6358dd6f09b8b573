"""A chart's pattern sheet: as a picture, as pattern sticks, as a PDF and as files."""

from functools import partial
from itertools import islice
from typing import Literal

from bot.botapi.markup import lines, plain
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.fields import Field, edits
from bot.chat.photos import aside
from bot.chat.screens import handles
from bot.chat.states import MotifSheet, RecordSheet
from bot.chat.trace import charts
from bot.chat.trace.charts import ChartSheet
from bot.chat.view import Action, Screen, State, Then, View, packed
from core.chart import files, parse_chart, sheet
from core.chart.chart import MAX_SIDE
from data import gate
from data.catalogue.charts import chart_of
from data.catalogue.motif import slug
from data.charts import words
from data.chat import preferences
from data.photos.access import CHAT, CURATOR, Viewer
from data.records.record import find_record

MOST_PICTURES = 5  # of sticks, each about 300 kB
USUAL_LIMITS = ("3", "5", "7", "9")
CELL_WORDS = ("", "kotak", "petak", "benang", "helai", "cell", "cells", "thread", "threads")


class SendSheet(Action, lasting=True):
    sheet: Then
    form: Literal["counts", "pdf", "files"]


class FloatLimit(Screen):
    pass


@handles
async def show(ctx: Context, state: ChartSheet | MotifSheet | RecordSheet) -> View:
    made, _ = await _sheet(ctx, state)
    await ctx.toast()
    jpeg = await aside(partial(sheet.picture, made))
    forms = [
        SendSheet(state, form).button(ctx.t(f"pattern-{form}-button"))
        for form in ("counts", "pdf", "files")
    ]
    rows = packed([*forms, FloatLimit().button(ctx.t("float-limit-button"))])
    return View(lines(made.title, made.basis), rows, Photo.once(jpeg))


@handles
async def send(ctx: Context, action: SendSheet) -> View:
    made, name = await _sheet(ctx, action.sheet)
    await ctx.toast()
    if action.form == "counts":
        pages = await aside(lambda: [*islice(sheet.stick_pictures(made), MOST_PICTURES + 1)])
        ctx.note(await ctx.album([*map(Photo.once, pages[:MOST_PICTURES])]))
        return View(ctx.t("pattern-counts-more" if len(pages) > MOST_PICTURES else "pattern-sent"))
    for ending in files.KINDS if action.form == "files" else ["pdf"]:
        as_file = partial(files.write, made.chart, ending)
        content = await aside(partial(sheet.pdf, made) if ending == "pdf" else as_file)
        file_name = f"{plain(ctx.t('pattern-file'))}-{name}.{ending}"
        await ctx.document(content, file_name, ctx.t(f"pattern-{ending}"))
    return View(ctx.t("pattern-sent"))


@edits
async def float_limit(ctx: Context, _: FloatLimit) -> Field:
    async def write(typed: str) -> None:
        number, *unit = typed.split() or [""]  # "7 benang"
        fits = number.isdecimal() and len(number) < 5 and 0 < int(number) <= MAX_SIDE
        if typed and not (fits and slug(" ".join(unit)) in CELL_WORDS):
            raise Refusal(ctx.t("float-limit-number"))
        await preferences.save(ctx.db, ctx.person, "float_limit", int(number) if typed else None)
        ctx.preferences = await preferences.load(ctx.db, ctx.chat, ctx.person)

    now = str(ctx.preferences.float_limit or "")
    return Field(ctx.t("float-limit"), now, write, {limit: limit for limit in USUAL_LIMITS})


async def _sheet(ctx: Context, state: State) -> tuple[sheet.Sheet, str]:
    """With a name for its files."""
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
        assert isinstance(state, RecordSheet)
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
