"""What a conversation is made of: typed states, the buttons that hold them, views and words."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, Flag, auto
from functools import cache
from typing import Annotated, Any, ClassVar, TypeAlias, dataclass_transform

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from bot.botapi.markup import Html, clip, plain, shorten
from bot.botapi.sender import Photo
from data import text
from data.catalogue.motif import LANGUAGES, Language

MAX_LABEL = 40
HALF_ROW = 17  # Letters that fit on one of two buttons side by side, on a 360 px screen.
KINDS: dict[str, type["State"]] = {}


class Scope(Enum):
    """Who may use a state, and where."""

    ANYWHERE = auto()
    PRIVATE = auto()
    ADMINS = auto()  # of a group; in a private chat, the person
    CURATORS = auto()  # in a private chat


class Waits(Flag):
    """The kinds of message that answer a question."""

    NOTHING = 0
    TEXT = auto()
    NAME = auto()  # text that does not itself ask something
    PHOTO = auto()
    SOUND = auto()
    PLACE = auto()


@dataclass_transform(frozen_default=True)
class State:
    """Where a button or a command leads. Each subclass is a frozen dataclass.

    It is stored under its class's name. If a release renames or reshapes one, the buttons that
    hold it are out of date.
    """

    scope: ClassVar[Scope] = Scope.ANYWHERE  # checked at each tap and each answer
    # Its message stays in the chat: it comes as a new one, and so does whatever it leads to. A
    # repeated tap sends nothing.
    lasting: ClassVar[bool] = False
    same_for_all: ClassVar[bool] = False  # In a group, one copy does for everyone who taps.
    for_blocked: ClassVar[bool] = False  # A blocked person's data is still hers.

    def __init_subclass__(cls, **traits: Scope | bool) -> None:
        if cls.__name__ in KINDS or not all(hasattr(cls, name) for name in traits):
            raise TypeError(f"{cls.__name__} has another state's name, or an unknown trait")
        for name, value in traits.items():
            setattr(cls, name, value)
        KINDS[cls.__name__] = dataclass(frozen=True)(cls)

    def button(self, label: str) -> "Button":
        return Button(label, self)


class Screen(State):
    """A state that shows something and changes nothing, so Back may show it again."""

    passing: ClassVar[bool] = False  # Such as "Are you sure?". Once she has gone on, Back skips it.

    @property
    def place(self) -> object:
        """Screens in one place take each other's message, and are one step for Back."""
        return type(self), vars(self) | {"page": 0}


class Action(State):
    """A state that does something once, and then leads on."""


def stored(state: State) -> list[Any]:
    name = type(state).__name__
    return [name, _adapter(name).dump_python(state, mode="json")]


def restored(values: list[Any]) -> State:
    """Raises KeyError or ValueError for a state that this release does not have."""
    name, fields = values
    state: State = _adapter(name).validate_python(fields)
    return state


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[name])


# The type of a state's field that holds another state.
Then: TypeAlias = Annotated[State, PlainValidator(restored), PlainSerializer(stored)]


@dataclass(frozen=True)
class Button:
    """It leads to a state, opens a `url`, or offers to `share` an inline query."""

    label: str
    to: State | None = None
    url: str | None = None
    share: str | None = None

    @property
    def text(self) -> str:
        return shorten(plain(self.label), MAX_LABEL)


Rows: TypeAlias = Sequence[Sequence[Button]]


@dataclass(frozen=True)
class View:
    """One message. The way back is added under its rows."""

    text: Html
    rows: Rows = ()
    photo: Photo | None = None
    waits: Waits = Waits.NOTHING
    # It shows a searched photo again, so it is not sent once that photo's message is deleted.
    needs_quote: bool = False
    instead: "View | None" = None  # What is then sent, in place of a refusal.
    leave: Action | None = None  # The way back is then "Cancel", and does this.
    # Runs once the message is sent, for buttons that take long to decide on. It gives all the rows.
    later: Callable[[], Awaitable[Rows | None]] | None = None


def in_rows(buttons: Iterable[Button | None], across: int = 1) -> list[list[Button]]:
    found = [button for button in buttons if button]
    return [found[start : start + across] for start in range(0, len(found), across)]


def packed(buttons: Iterable[Button | None]) -> list[list[Button]]:
    """In order, and two to a row wherever both labels fit."""
    rows: list[list[Button]] = []
    for button in filter(None, buttons):
        if rows and len(rows[-1]) == 1 and max(len(rows[-1][0].text), len(button.text)) <= HALF_ROW:
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def language_for(code: str | None) -> Language:
    """The language for someone whose Telegram is set to `code`, such as `en-GB`."""
    base = (code or "").lower().partition("-")[0]
    return next((language for language in LANGUAGES if language == base), "id")


def translate(language: Language, message: str, /, **values: str | int) -> Html:
    """As Telegram's HTML. Values are clipped and escaped.

    An `int` is a quantity; pass an id as a `str`.
    """
    safe = {name: v if isinstance(v, int | Html) else clip(v) for name, v in values.items()}
    return Html(text.translate(language, message, **safe))
