"""A traced chart as she chooses to see it: whole, one band or one repeat, turned or recoloured."""

from dataclasses import astuple, dataclass, replace

from bot.botapi.markup import Html, Rows, lines
from bot.botapi.sender import Photo
from bot.chat.actions import Action, in_rows
from bot.chat.context import Context, Refusal
from bot.chat.trace import wording
from bot.chat.trace.buttons import CHANGE, PICTURE, RECORD, SHEET
from bot.chat.trace.work import aside
from core import photo
from core.chart.pattern import Pattern, preview
from data.charts import tracings

SIDE, SAVER_SIDE = 720, 480
_MOST_BANDS = 1000


@dataclass(frozen=True)
class View:
    search: int
    band: int = 0  # from 1; 0 is the whole chart
    single: int = 0  # 1 for one repeat of that
    colouring: int = 0
    turns: int = 0  # quarters, clockwise

    @property
    def number(self) -> int:
        """Its search, band and turn as one value, which is all that a question can hold."""
        return (self.search * _MOST_BANDS + self.band) * 4 + self.turns

    @classmethod
    def numbered(cls, number: int) -> "View":
        """One repeat in the cloth's own colours."""
        search, band = divmod(number // 4, _MOST_BANDS)
        return cls(search, band, single=1, turns=number % 4)


@dataclass(frozen=True)
class Shown:
    view: View
    pattern: Pattern
    uncut: Pattern
    """Before it was cut down to one repeat."""
    bands: int

    @classmethod
    def of(cls, view: View, whole: Pattern) -> "Shown":
        """Raises IndexError for a view that no button offers."""
        choices = (len(whole.bands) + 1, 2, preview.COLOURINGS, 4)
        if not all(0 <= at < count for at, count in zip(astuple(view)[1:], choices, strict=True)):
            raise IndexError(view)
        uncut = whole.bands[view.band - 1] if view.band else whole
        for _ in range(view.turns):
            uncut = uncut.turned()
        uncut = preview.recoloured(uncut, view.colouring)
        repeats = any(uncut.repeat)  # Found here, off the event loop.
        return cls(
            view, uncut.one_repeat() if view.single and repeats else uncut, uncut, len(whole.bands)
        )

    def facts(self, ctx: Context) -> Html:
        doubts = int(self.pattern.doubtful.sum())
        return lines(
            wording.size(ctx.language, self.pattern),
            wording.repeat(ctx.language, self.uncut),
            ctx.t("trace-doubts", count=doubts) if doubts else None,
        )

    def keyboard(self, ctx: Context, step: Action) -> Rows:
        view, steps = self.view, {}
        if any(self.uncut.repeat) and not view.single:
            steps["trace-repeat-button"] = replace(view, single=1)
        if self.bands:
            label = "trace-next-band-button" if view.band else "trace-band-button"
            steps[label] = replace(view, band=view.band % self.bands + 1, single=0)
        if view.band or view.single:
            steps["trace-whole-button"] = replace(view, band=0, single=0)
        colouring = (view.colouring + 1) % preview.COLOURINGS
        steps["trace-colours-button"] = replace(view, colouring=colouring)
        steps["trace-turn-button"] = replace(view, turns=(view.turns + 1) % 4)
        buttons = [step.button(ctx.t(label), *astuple(to)) for label, to in steps.items()]
        last = [SHEET.button(ctx.t("pattern-button"), PICTURE, *astuple(view))]
        if ctx.private:
            last.append(RECORD.button(ctx.t("trace-record-button"), view.number))
        return [*in_rows(buttons, 2), last]


async def resume(ctx: Context, view: View) -> Shown:
    """The view that a button names, if the chart is this chat's."""
    try:
        await ctx.resume_search(view.search)
    except Refusal:
        raise Refusal(ctx.t("trace-expired")) from None
    if (whole := await tracings.find(ctx.db, view.search)) is None:
        raise Refusal(ctx.t("trace-expired"))
    try:
        return await aside(lambda: Shown.of(view, whole))
    except IndexError:
        raise Refusal(ctx.t("button-unknown")) from None


def side(ctx: Context) -> int:
    return SAVER_SIDE if ctx.preferences.data_saver else SIDE


async def show(ctx: Context, *values: int) -> None:
    """The first reply stays, since only it has the photo to compare with."""
    ctx.stop_editing()
    await change(ctx, *values)


async def change(ctx: Context, *values: int) -> None:
    shown = await resume(ctx, view := View(*values))
    jpeg = await aside(lambda: photo.encode(preview.woven(shown.pattern, side(ctx)), quality=70))
    heading = lines(
        ctx.t("trace-band", number=view.band, count=shown.bands) if view.band else None,
        ctx.t("trace-one-repeat") if view.single else None,
    )
    caption = lines(heading or ctx.t("trace-whole"), shown.facts(ctx))
    await ctx.replace(Photo.once(jpeg), caption, shown.keyboard(ctx, CHANGE))
