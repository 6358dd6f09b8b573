"""Moving between screens: their handlers, Back, whose message is whose, questions and the pager.

A handler is registered for the type of its second argument. A *trail* is the screens that led to
a message, and then its own. It is stored with the message's buttons.
"""

import json
import math
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar, get_args, get_type_hints

from telegram import ChatMember, InlineKeyboardButton, Message
from telegram.error import BadRequest, ChatMigrated, Forbidden

from bot.botapi import markup
from bot.botapi.attachments import Unfetchable
from bot.botapi.markup import Html, lines, paragraphs
from bot.botapi.sender import Destination, QuoteGone, SendFailed, Undeliverable
from bot.chat.app import App, Command
from bot.chat.context import Context, Refusal
from bot.chat.states import Menu
from bot.chat.view import (
    Action,
    Button,
    Rows,
    Scope,
    Screen,
    State,
    View,
    Waits,
    restored,
    stored,
    translate,
)
from core.errors import CatalogueError, PhotoError
from data.catalogue.changes import Refused
from data.catalogue.motif import Language
from data.chat import screens
from data.chat.screens import StoredScreen
from data.gate import NotShown
from data.records.corrections import RecordFull

MOST_STEPS = 12  # that Back remembers
# These end a handler, and the person is told why.
REFUSALS = (Refusal, Refused, RecordFull, NotShown, PhotoError, Unfetchable, CatalogueError)


class Step(Enum):
    BACK = auto()  # to the screen before this one
    AGAIN = auto()  # this screen, as it is now
    PASS = auto()  # The message is not for this handler.


# Screens in a tuple are a trail for Back to follow. With None, there is nothing more to show.
Outcome: TypeAlias = View | State | tuple[Screen, ...] | Step | None
Trail: TypeAlias = tuple[Screen, ...]
Handler: TypeAlias = Callable[[Context, Any], Awaitable[Outcome]]
Listener: TypeAlias = Callable[[Context], Awaitable[Outcome]]
H = TypeVar("H", bound=Handler)
T = TypeVar("T")

HANDLERS: dict[type[State], Handler] = {}
ANSWERS: dict[type[State], Handler] = {}


@dataclass(frozen=True)
class Routes:
    """What one feature reacts to, besides its states."""

    commands: Sequence[Command] = ()
    links: Sequence[Listener] = ()  # /start in private; `ctx.words` has the link's payload
    first: Sequence[Listener] = ()  # messages that are no answer even while a question waits
    messages: Sequence[Listener] = ()  # those with no command that answer no question
    edits: Sequence[Listener] = ()  # of private messages
    inline: Sequence[Listener] = ()
    chores: Sequence[Callable[[App], Awaitable[None]]] = ()


class Back(Action):
    pass


class Result(Screen, passing=True):
    """Stands in a trail for a view that an action gave, which cannot be shown again."""


def handles(handler: H) -> H:
    """Register a screen's or an action's handler."""
    HANDLERS.update(dict.fromkeys(states_of(handler), handler))
    return handler


def answers(handler: H) -> H:
    """Register what takes the answer to a screen that waits. A Refusal asks again."""
    ANSWERS.update(dict.fromkeys(states_of(handler), handler))
    return handler


def states_of(handler: Callable[..., object]) -> Sequence[type[State]]:
    kind = [*get_type_hints(handler).values()][1]
    return get_args(kind) or [kind]


@dataclass(frozen=True)
class Shown:
    """A stored screen, read."""

    row: StoredScreen
    trail: Trail
    buttons: Sequence[State]

    @classmethod
    def read(cls, row: StoredScreen | None) -> "Shown | None":
        with suppress(KeyError, ValueError):
            if row:
                trail = (restored(each) for each in json.loads(row.trail))
                buttons = [restored(each) for each in json.loads(row.buttons)]
                return cls(row, tuple(each for each in trail if isinstance(each, Screen)), buttons)
        return None


async def go(ctx: Context, outcome: Outcome, start: Shown | None = None) -> None:
    """Follow an outcome from the screen `start` until there is a view, and show that."""
    trail, acted = start.trail if start else (), not ctx.tap
    ctx.search = ctx.search or (start.row.search if start else None)
    waited = bool(start and start.row.waits)
    # A question or a confirmation that has been answered is no step on the way back.
    answered = trail[:-1] if trail and (waited or trail[-1].passing) else trail
    while outcome is not None:
        if isinstance(outcome, View):
            asks_again = waited and outcome.waits
            return await _present(
                ctx, outcome, trail if asks_again else (*answered, Result()), start
            )
        if outcome in (Step.BACK, Step.AGAIN, Back()):
            return await _return(ctx, trail if outcome is Step.AGAIN else trail[:-1], start)
        if isinstance(outcome, tuple):
            for screen in outcome[:-1]:
                answered = _joined(answered, screen, returning=True)
            outcome = outcome[-1]
        assert isinstance(outcome, State)
        state, outcome = outcome, await _run(ctx, outcome)
        if isinstance(state, Screen) and isinstance(outcome, View):
            behind = answered if acted or not waited else trail
            return await _present(ctx, outcome, _joined(behind, state, returning=acted), start)
        acted = True
    return await go(ctx, View(Html()), start) if ctx.notes else None


def _joined(trail: Trail, screen: Screen, *, returning: bool) -> Trail:
    """After an action, a screen that is already in the trail is one that she returns to."""
    places = [each.place for each in trail]
    if screen.place in (places if returning else places[-1:]):
        trail = trail[: len(places) - 1 - places[::-1].index(screen.place)]
    return (*trail, screen)[-MOST_STEPS:]


async def _return(ctx: Context, trail: Trail, start: Shown | None) -> None:
    """Show the last screen of a trail that can still be shown."""
    ctx.returning = True
    while True:
        trail = trail or (Menu(),)
        with suppress(*REFUSALS):
            if trail[-1] != Result() and isinstance(view := await _run(ctx, trail[-1]), View):
                return await _present(ctx, view, trail, start)
        trail = trail[:-1]


async def _run(ctx: Context, state: State) -> Outcome:
    await check(ctx, state.scope)
    if state.lasting and isinstance(state, Action):
        ctx.editing = False
    return await HANDLERS[type(state)](ctx, state)


async def check(ctx: Context, scope: Scope) -> None:
    """Menus only hide commands. This is what keeps people out."""
    if scope is Scope.CURATORS and not ctx.curator:
        own_id = (
            ctx.t("own-id", id=str(ctx.person)) if ctx.private and ctx.command == "status" else None
        )
        raise Refusal(lines(ctx.t("only-curators"), own_id))  # Telegram's apps do not show it.
    if scope in (Scope.PRIVATE, Scope.CURATORS) and not ctx.private:
        raise Refusal(ctx.t("only-private"))
    if scope is Scope.ADMINS and not await _is_admin(ctx):
        raise Refusal(ctx.t("only-admins"))


async def _is_admin(ctx: Context) -> bool:
    if ctx.person == ctx.chat:  # One's own chat, or an admin who writes as the group.
        return True
    with suppress(BadRequest, ChatMigrated, Forbidden):
        if ctx.user:
            member = await ctx.app.call(partial(ctx.app.bot.get_chat_member, ctx.chat, ctx.person))
            return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
    return False


def stays(ctx: Context, start: Shown, to: State) -> bool:
    """Whether the tapped message must stay as it is when it leads to a state."""
    if (start.row.chat, start.row.person) != ctx.lane or not start.trail:
        return True  # another member's, or a notice
    same_place = isinstance(to, Screen) and to.place == start.trail[-1].place
    return (start.trail[-1].lasting or to.lasting) and not same_place


async def _present(ctx: Context, view: View, trail: Trail, start: Shown | None) -> None:
    tapped = ctx.tap.message if ctx.tap and ctx.editing and not view.needs_quote else None
    # A message with a picture cannot become one without.
    fits = isinstance(tapped, Message) and (view.photo or tapped.text)
    over = start.row if start and fits and not stays(ctx, start, trail[-1]) else None
    typed = view.waits & (Waits.TEXT | Waits.NAME)
    how = "reply" if not ctx.private else "words" if typed else "file"
    waiting = ctx.t(f"waiting-for-{how}") if view.waits else None
    text = paragraphs(*ctx.notes, view.text, waiting)
    last = [[button] for button in [*ctx.note_buttons, *_way_back(ctx, view, trail)]]
    ctx.notes, ctx.note_buttons, naming = [], [], ctx.naming

    def prepared(rows: Rows) -> tuple[StoredScreen, markup.Rows]:
        rows, message = [*rows, *last], over.message if over else ctx.update_id
        path = json.dumps([*map(stored, trail)], separators=(",", ":"))
        where = *ctx.lane, ctx.search, message, ctx.update_id
        row = StoredScreen(*where, path, _stored_buttons(rows), view.waits.value)
        return row, _keyboard(rows, row.key)

    async def keyboard(rows: Rows) -> markup.Rows:
        row, keys = prepared(rows)
        await screens.save(ctx.db, row)
        return keys

    async def add_later(later: Callable[[], Awaitable[Rows | None]], message: int) -> None:
        with suppress(Undeliverable):
            if rows := await later():
                await ctx.app.sender.keyboard(ctx.destination, message, await keyboard(rows))

    if view.needs_quote:  # Telegram tells no bot of a deletion, but it can refuse such a reply.
        ctx.destination = replace(ctx.destination, needs_quote=True)
    try:
        if over and tapped:
            # She need not wait for the disk: her next tap waits for this update, and a crash
            # repeats the edit.
            row, keys = prepared(view.rows)
            try:
                await ctx.edit(tapped.message_id, text, keys, view.photo)
            finally:
                await screens.save_over(ctx.db, row)
        elif (sent := await ctx.say(text, await keyboard(view.rows), view.photo)) and view.later:
            ctx.app.jobs.start(("later", ctx.update_id), add_later, view.later, sent.message_id)
    except QuoteGone:
        ctx.stop_quoting()
        if not view.instead:
            raise Refusal(ctx.t("photo-deleted")) from None
        ctx.naming = naming
        await _present(ctx, view.instead, trail, start)


def _way_back(ctx: Context, view: View, trail: Trail) -> list[Button]:
    if view.leave:
        return [view.leave.button(ctx.t("leave"))]
    if len(trail) > 1:
        return [Back().button(ctx.t("back"))]
    if trail == (Menu(),):
        return []
    return [Back().button(ctx.t("leave" if view.waits else "to-menu"))]


def _stored_buttons(rows: Rows) -> str:
    states = [stored(button.to) for row in rows for button in row if button.to]
    return json.dumps(states, separators=(",", ":"))


def _keyboard(rows: Rows, key: str) -> markup.Rows:
    numbers = iter(range(sum(map(len, rows))))
    return [
        [
            InlineKeyboardButton(
                button.text,
                button.url,
                callback_data=button.to and f"{key}:{next(numbers)}",
                switch_inline_query=button.share,
            )
            for button in row
        ]
        for row in rows
    ]


async def behind_button(ctx: Context, data: object) -> tuple[Shown, State] | None:
    """The screen that has a button with this callback data, and where that button leads."""
    key, _, number = str(data).partition(":")
    shown = Shown.read(await screens.find(ctx.db, key, ctx.chat))
    numbered = {str(n): state for n, state in enumerate(shown.buttons)} if shown else {}
    return (shown, numbered[number]) if shown and number in numbered else None


async def notify(app: App, person: int, language: Language, text: Html, rows: Rows = ()) -> bool:
    """Send a message that answers nothing. False if it is worth trying again.

    Someone who has blocked the bot counts as told.
    """
    rows = [*rows, [Back().button(translate(language, "to-menu"))]]
    row = StoredScreen(person, person, None, 0, 0, "[]", _stored_buttons(rows), 0)
    await screens.save(app.db, row)
    try:
        await app.sender.text(Destination(person), text, _keyboard(rows, row.key))
    except Undeliverable as error:
        return not isinstance(error, SendFailed)
    return True


@dataclass(frozen=True)
class Page(Generic[T]):
    entries: Sequence[T]
    start: int  # how many come before them
    number: Html | None  # "Page 2 of 5", if there is more than one
    turns: list[Button]


def paged(ctx: Context, screen: Screen, entries: Sequence[T], length: int) -> Page[T]:
    """The page that a screen's field `page` names, of a list that goes round.

    For a list that is too long to load, pass a `range`.
    """
    count = math.ceil(len(entries) / length) or 1
    page = vars(screen)["page"] % count
    shown = entries[page * length : (page + 1) * length]
    if count == 1:
        return Page(shown, 0, None, [])
    turns = [
        type(screen)(**vars(screen) | {"page": (page + step) % count}).button(ctx.t(label))
        for label, step in (("page-back", -1), ("page-on", 1))
    ]
    return Page(shown, page * length, ctx.t("page-number", page=page + 1, count=count), turns)
