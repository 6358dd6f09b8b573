"""/pola: from a close-up photo to a chart, and from any chart to its pattern sheet."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Literal

from bot.botapi.markup import Html, lines, paragraphs, plain
from bot.botapi.sender import Photo
from bot.chat import photos, wording
from bot.chat.app import Command
from bot.chat.context import Context, Refusal
from bot.chat.photos import aside
from bot.chat.screens import Outcome, Routes, answers, handles
from bot.chat.states import AskForCloseUp, MotifSheet, RecordChart, RecordSheet, Trace
from bot.chat.view import Action, Rows, Screen, State, Then, View, Waits, in_rows
from core import photo
from core.chart import Chart as Pattern
from core.chart import files, parse_chart, preview, sheet, tracing
from core.chart.chart import COLOURINGS
from core.errors import TracingError
from data import gate
from data.catalogue.charts import chart_of
from data.charts import tracings, words
from data.chat import saved_searches
from data.photos.access import CHAT, CURATOR, Viewer
from data.records.record import find_record

SIDE, SAVER_SIDE = 720, 480
MOST_PICTURES = 5  # of counts, each about 300 kB


class TraceCommand(Action):
    pass


class Chart(Screen):
    """A traced chart as she chooses to see it."""

    search: int
    band: int = 0  # from 1; 0 is the whole chart
    single: bool = False  # one repeat of that
    colouring: int = 0
    turns: int = 0  # quarters, clockwise

    @property
    def place(self) -> object:
        return Chart, self.search


class ChartSheet(Screen, lasting=True):
    chart: Chart


class SendSheet(Action, lasting=True):
    sheet: Then
    form: Literal["counts", "pdf", "files"]


@handles
async def command(ctx: Context, _: TraceCommand) -> Outcome:
    """With a photo, in reply to one, or alone."""
    if not (found := photos.subjects(ctx)):
        return AskForCloseUp()
    await saved_searches.save(ctx.db, [replace(found[0], album=None)])
    ctx.note(ctx.t("trace-one-photo") if len(found) > 1 else None)
    return Trace(found[0].id)


@handles
async def ask(ctx: Context, _: AskForCloseUp) -> View:
    return View(lines(ctx.t("trace-ask"), ctx.t("trace-advice")), waits=Waits.PHOTO)


@answers
async def close_up(ctx: Context, _: AskForCloseUp) -> Outcome:
    return TraceCommand()


@handles
async def trace(ctx: Context, state: Trace) -> View:
    """Her photo, straightened, beside its chart."""
    search = await ctx.resume_search(state.search)
    if search.chat != ctx.chat:  # The group has moved, so the photo's message is out of reach.
        raise Refusal(ctx.t("trace-expired"))
    if await tracings.over_budget(ctx.db, ctx.person, search.id):
        raise Refusal(ctx.t("trace-enough", count=tracings.MOST_AN_HOUR))
    await ctx.toast(ctx.t("trace-coming"))

    def work(content: bytes) -> tuple[Cut, bytes, bool]:
        traced = tracing.trace(photo.decode(content, tracing.SIDE))
        cloth = preview.woven(traced.pattern, _side(ctx), traced.ground)
        jpeg = photo.encode(preview.beside(traced.straightened, cloth), quality=65)
        return Cut.of(Chart(search.id), traced.pattern), jpeg, preview.is_tall(cloth)

    try:
        async with ctx.app.downloaded(search.file_id, ctx.app.tracing) as content:
            cut, jpeg, tall = await aside(partial(work, content))
    except TracingError:
        await tracings.save(ctx.db, search.id, ctx.person, None)
        again = AskForCloseUp().button(ctx.t("trace-again"))
        return View(lines(ctx.t("trace-no-threads"), ctx.t("trace-advice")), [[again]])
    await tracings.save(ctx.db, search.id, ctx.person, cut.pattern)
    where = ctx.t("trace-left" if tall else "trace-above")
    text = paragraphs(where, cut.facts(ctx), ctx.t("trace-check"))
    return View(text, cut.rows(ctx), Photo.once(jpeg), needs_quote=True)


@handles
async def show(ctx: Context, chart: Chart) -> View:
    cut = await _cut(ctx, chart)
    jpeg = await aside(lambda: photo.encode(preview.woven(cut.pattern, _side(ctx)), quality=70))
    heading = lines(
        ctx.t("trace-band", number=chart.band, count=cut.bands) if chart.band else None,
        ctx.t("trace-one-repeat") if chart.single else None,
    )
    text = lines(heading or ctx.t("trace-whole"), cut.facts(ctx))
    return View(text, cut.rows(ctx), Photo.once(jpeg))


@dataclass(frozen=True)
class Cut:
    """The cells that a `Chart` stands for."""

    chart: Chart
    pattern: Pattern
    uncut: Pattern  # before it was cut down to one repeat
    bands: int

    @classmethod
    def of(cls, chart: Chart, whole: Pattern) -> "Cut":
        uncut = whole.bands[chart.band - 1] if chart.band else whole
        for _ in range(chart.turns):
            uncut = uncut.turned()
        uncut = uncut.recoloured(chart.colouring)
        repeats = any(uncut.repeat)  # Found here, off the event loop.
        pattern = uncut.one_repeat() if chart.single and repeats else uncut
        return cls(chart, pattern, uncut, len(whole.bands))

    def facts(self, ctx: Context) -> Html:
        doubts = int(self.pattern.doubtful.sum())
        return lines(
            words.size(ctx.language, self.pattern),
            words.repeat(ctx.language, self.uncut),
            ctx.t("trace-doubts", count=doubts) if doubts else None,
        )

    def rows(self, ctx: Context) -> Rows:
        chart, steps = self.chart, {}
        if any(self.uncut.repeat) and not chart.single:
            steps["trace-repeat-button"] = replace(chart, single=True)
        if self.bands:
            label = "trace-next-band-button" if chart.band else "trace-band-button"
            steps[label] = replace(chart, band=chart.band % self.bands + 1, single=False)
        if chart.band or chart.single:
            steps["trace-whole-button"] = replace(chart, band=0, single=False)
        colouring = (chart.colouring + 1) % COLOURINGS
        steps["trace-colours-button"] = replace(chart, colouring=colouring)
        steps["trace-turn-button"] = replace(chart, turns=(chart.turns + 1) % 4)
        last = [ChartSheet(chart).button(ctx.t("pattern-button"))]
        if ctx.private:
            record = RecordChart(chart.search, chart.band, chart.turns)
            last.append(record.button(ctx.t("trace-record-button")))
        return [*in_rows((to.button(ctx.t(label)) for label, to in steps.items()), 2), last]


async def _cut(ctx: Context, chart: Chart) -> Cut:
    await ctx.resume_search(chart.search)
    if (whole := await tracings.find(ctx.db, chart.search)) is None:
        raise Refusal(ctx.t("trace-expired"))
    return await aside(partial(Cut.of, chart, whole))


def _side(ctx: Context) -> int:
    return SAVER_SIDE if ctx.preferences.data_saver else SIDE


@dataclass(frozen=True)
class Sheet:
    words: sheet.Sheet
    name: str  # for its files


@handles
async def show_sheet(ctx: Context, state: ChartSheet | MotifSheet | RecordSheet) -> View:
    made = await _sheet(ctx, state)
    await ctx.toast()
    jpeg = await aside(partial(sheet.picture, made.words))
    forms = (
        SendSheet(state, form).button(ctx.t(f"pattern-{form}-button"))
        for form in ("counts", "pdf", "files")
    )
    return View(lines(made.words.title, made.words.basis), in_rows(forms, 2), Photo.once(jpeg))


@handles
async def send_sheet(ctx: Context, action: SendSheet) -> View:
    made = await _sheet(ctx, action.sheet)
    await ctx.toast()
    if action.form == "counts":
        every = sheet.stick_pictures(made.words)
        pages = await aside(lambda: [*islice(every, MOST_PICTURES + 1)])
        ctx.note(await ctx.album([*map(Photo.once, pages[:MOST_PICTURES])]))
        return View(ctx.t("pattern-counts-more" if len(pages) > MOST_PICTURES else "pattern-sent"))
    if action.form == "pdf":
        contents = {"pdf": await aside(partial(sheet.pdf, made.words))}
    else:
        contents = {kind: files.write(made.words.chart, kind) for kind in ("png", "toml")}
    for ending, content in contents.items():
        name = f"{plain(ctx.t('pattern-file'))}-{made.name}.{ending}"
        await ctx.document(content, name, ctx.t(f"pattern-{ending}"))
    return View(ctx.t("pattern-sent"))


async def _sheet(ctx: Context, state: State) -> Sheet:
    language = ctx.language
    if isinstance(state, ChartSheet):
        cut = await _cut(ctx, state.chart)
        repeat = words.repeat(language, cut.uncut)
        return Sheet(words.sheet(language, cut.pattern, notes=[repeat]), str(state.chart.search))
    if isinstance(state, MotifSheet):
        motif = await wording.motif(ctx, state.motif)
        drawing = (await ctx.catalogue()).drawing_of(motif.id)
        if drawing is None or (chart := chart_of(drawing)).basis == "described":
            raise Refusal(ctx.t("pattern-none"))
        await gate.check(ctx.db, CHAT, [drawing])
        # A starter's grid is one repeat. A traced one may be less, and claims nothing.
        whole = None if drawing.traced else words.repeat(language, chart, whole=True)
        return Sheet(words.sheet(language, chart, motif.name, notes=[whole]), motif.id)
    assert isinstance(state, RecordSheet)
    record = await find_record(ctx.db, state.record)
    own = record and record.contributor == ctx.person
    charted = [each for each in record.photos if each.chart] if record else []
    if not (charted and record and (own or (ctx.curator and record.status != "draft"))):
        raise Refusal(ctx.t("trace-expired"))
    await gate.check(ctx.db, Viewer(person=ctx.person) if own else CURATOR, [charted[-1].digest])
    return Sheet(words.sheet(language, parse_chart(charted[-1].chart)), str(state.record))


ROUTES = Routes(commands=(Command("pola", "chart", TraceCommand()),))
