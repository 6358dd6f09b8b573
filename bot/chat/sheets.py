"""The one screen for a pattern sheet: as a picture, as pattern sticks, as a PDF and as files."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import islice
from typing import Any, Literal, TypeVar

from bot.botapi.markup import lines, plain
from bot.botapi.sender import Photo
from bot.chat.context import Context, Refusal
from bot.chat.fields import Field, edits
from bot.chat.photos import aside
from bot.chat.screens import HANDLERS, handles, states_of
from bot.chat.view import Action, Screen, State, Then, View, packed
from core.chart import files, sheet
from core.chart.chart import MAX_SIDE
from data.catalogue.motif import slug
from data.chat import preferences

MOST_PICTURES = 5  # of sticks, each about 300 kB
USUAL_LIMITS = ("3", "5", "7", "9")
CELL_WORDS = ("", "kotak", "petak", "benang", "helai", "cell", "cells", "thread", "threads")

Maker = Callable[[Context, Any], Awaitable[tuple[sheet.Sheet, str]]]
M = TypeVar("M", bound=Maker)
_MAKERS: dict[type[State], Maker] = {}


class SendSheet(Action, lasting=True):
    sheet: Then
    form: Literal["counts", "pdf", "files"]


class FloatLimit(Screen):
    pass


def prints(make: M) -> M:
    """Register a function from a screen to its sheet and a name for its files."""
    for kind in states_of(make):
        _MAKERS[kind], HANDLERS[kind] = make, _show
    return make


async def _show(ctx: Context, state: State) -> View:
    made, _ = await _MAKERS[type(state)](ctx, state)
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
    made, name = await _MAKERS[type(action.sheet)](ctx, action.sheet)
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
