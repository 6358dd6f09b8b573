"""A chart's screen, the changes to all of it, and the charts that she keeps."""

from dataclasses import replace

from bot.botapi.markup import Html, lines, plain
from bot.botapi.sender import Photo
from bot.chat.context import Context, Refusal
from bot.chat.fields import Field, edits
from bot.chat.photos import aside
from bot.chat.screens import Outcome, handles, paged
from bot.chat.states import AskForCloseUp, RecordChart
from bot.chat.view import Action, Button, Rows, Scope, Screen, Then, View, Waits, in_rows, packed
from core import photo
from core.chart import preview
from core.chart.chart import COLOURINGS, MAX_SIDE
from core.chart.edits import Area, Edit, questions
from core.errors import ChartError
from data.charts import kept, words
from data.charts.kept import Kept

SIDE, SAVER_SIDE = 720, 480
PAGE_LENGTH = 8
CYCLED = ("band", "colours")  # The next one takes the place of the last.


class OpenChart(Screen):
    number: int


class Mirroring(Screen, passing=True):
    number: int


class Spot(Screen):
    """Some cells of a chart, to correct. Without an area, it asks which."""

    number: int
    area: Area | None = None

    @property
    def place(self) -> object:
        return Spot, self.number


class Doubt(Screen):
    number: int
    skipped: int = 0

    @property
    def place(self) -> object:
        return Doubt, self.number


class ChartSheet(Screen, lasting=True):
    number: int


class ChangeChart(Action):
    number: int
    version: int
    edit: Edit | None  # None undoes the last.
    then: Then


class NameChart(Screen):
    number: int


class OwnCharts(Screen, scope=Scope.PRIVATE):
    page: int = 0


class ConfirmDeleteChart(Screen, scope=Scope.PRIVATE, passing=True):
    number: int


class DeleteChart(Action, scope=Scope.PRIVATE):
    number: int


async def load(ctx: Context, number: int) -> Kept:
    own = await kept.find(ctx.db, ctx.person, number, or_anyones=not ctx.private)
    if own is None:
        raise Refusal(ctx.t("trace-expired"))
    if not own.name:
        await ctx.resume_search(number)
    await aside(lambda: own.chart)
    return own


def change(ctx: Context, own: Kept, label: str, edit: Edit | None, then: Screen) -> Button:
    return ChangeChart(own.number, own.version, edit, then).button(ctx.t(label))


def undo(ctx: Context, own: Kept, then: Screen) -> Button | None:
    return change(ctx, own, "chart-undo-button", None, then) if own.edits else None


@handles
async def change_chart(ctx: Context, action: ChangeChart) -> Outcome:
    own, edit = await load(ctx, action.number), action.edit
    if own.version != action.version:
        ctx.note(ctx.t("chart-changed-since"))
        return OpenChart(own.number)
    if not edit or (edit.kind in CYCLED and _last(own).kind == edit.kind):
        own = own.undone()
    if edit:
        if len(own.edits) >= kept.MOST_EDITS:
            raise Refusal(ctx.t("chart-enough-edits", count=kept.MOST_EDITS))
        own = replace(own, edits=(*own.edits, edit))
    try:
        await aside(lambda: own.chart)
    except ChartError:
        raise Refusal(ctx.t("chart-size-limits", most=MAX_SIDE)) from None
    await kept.save(ctx.db, ctx.person, own)
    return action.then


@handles
async def show(ctx: Context, screen: OpenChart) -> View:
    own = await load(ctx, screen.number)

    def view() -> View:
        jpeg = photo.encode(preview.woven(own.chart, side(ctx)), quality=70)
        heading = ctx.t("chart-named", name=own.name) if name_of(ctx, own) else ctx.t("chart")
        return View(lines(heading, facts(ctx, own)), buttons(ctx, own), Photo.once(jpeg))

    return await aside(view)


def side(ctx: Context) -> int:
    return SAVER_SIDE if ctx.preferences.data_saver else SIDE


def name_of(ctx: Context, own: Kept) -> str:
    return own.name if ctx.private else ""


def repeat(ctx: Context, own: Kept) -> str:
    """Once it is cut to one repeat, no second one is in view, but that is no news."""
    cuts = [edit.kind for edit in own.edits if edit.kind in ("crop", "band", "repeat", "unfold")]
    if cuts[-1:] == ["repeat"]:
        return plain(ctx.t("trace-one-repeat"))
    return words.repeat(ctx.language, own.chart)


def facts(ctx: Context, own: Kept) -> Html:
    last, doubts = _last(own), len(questions(own.chart))
    bands = len(own.undone().chart.band_boxes) if last.kind == "band" else 0
    return lines(
        ctx.t("trace-band", number=last.number, count=bands) if bands else None,
        words.size(ctx.language, own.chart),
        repeat(ctx, own),
        ctx.t("trace-doubts", count=doubts) if doubts else None,
    )


def buttons(ctx: Context, own: Kept) -> Rows:
    number, chart, last = own.number, own.chart, _last(own)
    steps = {}
    if any(chart.repeat):
        steps["trace-repeat-button"] = Edit("repeat", Area.of(chart, chart.repeat_box))
    banded = own.undone().chart if last.kind == "band" else chart
    if bands := banded.band_boxes:
        band = last.number % len(bands) if last.kind == "band" else 0
        label = "trace-next-band-button" if last.kind == "band" else "trace-band-button"
        steps[label] = Edit("band", Area.of(banded, bands[band]), band + 1)
    colouring = last.number + 1 if last.kind == "colours" else 1
    steps["trace-colours-button"] = Edit("colours", number=colouring % COLOURINGS)
    steps["trace-turn-button"] = Edit("turn")
    leads = {
        "chart-mirror-button": Mirroring(number),
        "chart-correct-button": Spot(number),
        "pattern-button": ChartSheet(number),
        "chart-rename-button" if own.name else "chart-keep-button": NameChart(number),
        "chart-delete-button": ConfirmDeleteChart(number) if name_of(ctx, own) else None,
    }
    recordable = ctx.private and own.places is not None and own.has_search
    return packed(
        [
            Doubt(number).button(ctx.t("chart-doubts-button")) if chart.doubtful.any() else None,
            *(change(ctx, own, label, edit, OpenChart(number)) for label, edit in steps.items()),
            *(to.button(ctx.t(label)) for label, to in leads.items() if to),
            undo(ctx, own, OpenChart(number)),
            RecordChart(number).button(ctx.t("trace-record-button")) if recordable else None,
        ]
    )


def _last(own: Kept) -> Edit:
    return own.edits[-1] if own.edits else Edit("confirm")


@handles
async def mirroring(ctx: Context, screen: Mirroring) -> View:
    own, shown = await load(ctx, screen.number), await show(ctx, OpenChart(screen.number))
    ways = (Edit(kind, number=axis) for kind in ("flip", "unfold") for axis in (1, 0))
    back = OpenChart(own.number)
    choices = (change(ctx, own, f"chart-{way.kind}-{way.number}-button", way, back) for way in ways)
    return View(ctx.t("chart-mirror"), in_rows(choices), shown.photo)


@edits
async def name_chart(ctx: Context, screen: NameChart) -> Field:
    own, names = await load(ctx, screen.number), await kept.names(ctx.db, ctx.person)
    others = [name.casefold() for number, name in names.items() if number != own.number]
    if len(others) >= kept.MOST_NAMED:
        raise Refusal(ctx.t("charts-full", count=kept.MOST_NAMED))

    async def write(typed: str) -> Outcome:
        name = " ".join(typed.split())
        if not 0 < len(name) <= kept.MAX_NAME:
            raise Refusal(ctx.t("chart-name-length", most=kept.MAX_NAME))
        if name.casefold() in others:
            raise Refusal(ctx.t("chart-name-taken"))
        await kept.save(ctx.db, ctx.person, replace(own, name=name))
        ctx.note(ctx.t("chart-kept"))
        return OpenChart(own.number)

    return Field(ctx.t("chart-name"), "", write, waits=Waits.NAME)


@handles
async def own_charts(ctx: Context, screen: OwnCharts) -> View:
    names = await kept.names(ctx.db, ctx.person)
    page = paged(ctx, screen, [*names.items()], PAGE_LENGTH)
    rows = in_rows(OpenChart(number).button(name) for number, name in page.entries)
    heading = ctx.t("charts", count=len(names), most=kept.MOST_NAMED)
    text = lines(heading if names else ctx.t("charts-none"), page.number)
    return View(text, [*rows, page.turns, [AskForCloseUp().button(ctx.t("trace-button"))]])


@handles
async def confirm_delete(ctx: Context, screen: ConfirmDeleteChart) -> View:
    question = ctx.t("chart-delete", name=(await load(ctx, screen.number)).name)
    return View(question, [[DeleteChart(screen.number).button(ctx.t("chart-delete-yes-button"))]])


@handles
async def delete(ctx: Context, action: DeleteChart) -> Outcome:
    await kept.delete(ctx.db, ctx.person, action.number)
    ctx.note(ctx.t("chart-deleted"))
    return OwnCharts()
