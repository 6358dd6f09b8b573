"""What a handler is given: who is asking, where, in which language, and ways to answer."""

import asyncio
import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from telegram import CallbackQuery, Chat, Message, Update, User

from bot.botapi.markup import Html, Rows, clip, join, lines, paragraphs
from bot.botapi.sender import Destination, Keyboard, Photo, PhotoRefused
from bot.chat.app import App
from bot.chat.view import Button, language_for, translate
from data.catalogue.motif import Language
from data.catalogue.snapshot import Catalogue
from data.chat import inbox, saved_searches
from data.chat.inbox import Lane
from data.chat.preferences import Preferences
from data.chat.saved_searches import Search
from data.database import Database
from data.home import Home

MAX_NAME = 30
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(.*)", re.DOTALL)


class Refusal(Exception):
    """Raise it to end a handler and tell the person why, in words from `Context.t`."""

    def __init__(self, text: Html) -> None:
        self.text = text


@dataclass(frozen=True)
class Item:
    """A message, and the id of the update that brought it."""

    update_id: int
    message: Message


@dataclass
class Context:
    app: App
    update_id: int
    """Our own number, never reused. After a crash the update is handled again under the same
    one, so key every effect on it. An album has its first item's."""
    update: Update
    items: Sequence[Item]  # the message, or all of an album; none for a tap or an inline query
    lane: Lane
    preferences: Preferences
    destination: Destination  # where answers go
    editing: bool = True  # Nothing has been sent yet, so a screen may take the tapped message.
    naming: bool = True  # In a group, the next message says who tapped.
    returning: bool = False  # She has seen this screen before, and any album that came with it.
    search: int | None = None  # The next screen's buttons expire with it.
    drawn: bytes | None = None  # The next screen's picture, made while its photo was at hand.
    notes: list[Html] = field(default_factory=list)
    note_buttons: list[Button] = field(default_factory=list)

    @property
    def home(self) -> Home:
        return self.app.home

    @property
    def db(self) -> Database:
        return self.app.db

    @property
    def chat(self) -> int:
        return self.lane.chat

    @property
    def person(self) -> int:
        """A user's id, or for an anonymous admin or a channel the (negative) id of its chat."""
        return self.lane.person

    @property
    def user(self) -> User | None:
        return self.update.effective_user if self.person > 0 else None

    @property
    def private(self) -> bool:
        chat = self.update.effective_chat
        return chat is not None and chat.type == Chat.PRIVATE

    @property
    def curator(self) -> bool:
        return self.person in self.app.curators

    @property
    def message(self) -> Message:
        return self.items[0].message

    @property
    def tap(self) -> CallbackQuery | None:
        return self.update.callback_query

    @property
    def language(self) -> Language:
        code = self.user.language_code if self.user else None
        return self.preferences.language or language_for(code)

    @property
    def command(self) -> str | None:
        """In lower case, from the text or any caption. One for another bot does not count."""
        match = self._command
        return match[1].lower() if match and not self.for_another_bot else None

    @property
    def for_another_bot(self) -> bool:
        named = self._command and self._command[2]
        return bool(named and named.lower() != self.app.bot.username.lower())

    @property
    def words(self) -> str:
        """The text or first caption, without the command and the bot's name."""
        text = self._command[3] if self._command else next(iter(self._texts), "")
        return self._mention.sub("", text).strip()

    @property
    def mentioned(self) -> bool:
        named = bool(self.command and self._command and self._command[2])
        return named or any(map(self._mention.search, self._texts))

    @property
    def replied_to(self) -> Message | None:
        """In a topic, a message that answers nothing points at the topic's opening notice."""
        target = self.message.reply_to_message
        return None if target is None or target.forum_topic_created else target

    @property
    def addressed(self) -> bool:
        """Whether a message is meant for the bot. In a group, most are not."""
        author = self.replied_to and self.replied_to.from_user
        return self.private or self.mentioned or bool(author and author.id == self.app.bot.id)

    def t(self, message: str, /, **values: str | int) -> Html:
        return translate(self.language, message, **values)

    async def catalogue(self) -> Catalogue:
        return await self.app.searcher.catalogue()

    async def resume_search(self, search_id: int) -> Search:
        """The search that a button names, if it is this chat's. Answers then go under its photo."""
        search = await saved_searches.find(self.db, search_id, self.chat)
        if search is None:
            raise Refusal(self.t("button-out-of-date"))
        self.search = search.id
        if search.chat == self.chat:  # After a move to a supergroup, message ids start anew.
            self.destination = Destination(self.chat, search.topic, search.message)
        if search.person < 0:  # An anonymous admin taps with their own account.
            self.naming = False
        return search

    async def next_message(self) -> Message | None:
        """What this person sends next here, if it comes at once. A burst can then get one reply."""
        last = max(item.update_id for item in self.items)
        if not (body := await inbox.following(self.db, self.lane, last)):
            await asyncio.sleep(self.app.timing.album_quiet)
            body = await inbox.following(self.db, self.lane, last)
        return Update.de_json(body, self.app.bot).message if body else None

    def note(self, text: Html | None, *buttons: Button) -> None:
        """Put a line, such as what was just saved, above the next screen, and buttons under it."""
        self.notes += [text] if text else []
        self.note_buttons += buttons

    async def say(
        self, text: str, keyboard: Keyboard = None, photo: Photo | None = None
    ) -> Message | None:
        """Send a message that is no screen. Where pictures are not allowed, the words still go."""
        await self._sending()
        text = self._named(text)
        if photo:
            try:
                return await self.app.sender.photo(self.destination, photo, text, keyboard)
            except PhotoRefused:
                text = paragraphs(text, self.t("pictures-refused"))
        return await self.app.sender.text(self.destination, text, keyboard)

    async def edit(self, message: int, text: str, rows: Rows, photo: Photo | None) -> None:
        await self.toast()
        text = self._named(text)
        if photo:
            try:
                return await self.app.sender.replace(self.destination, message, photo, text, rows)
            except PhotoRefused:
                text = paragraphs(text, self.t("pictures-refused"))
        return await self.app.sender.edit(self.destination, message, text, rows)

    async def conclude(self, text: str) -> None:
        """Words with no buttons, in the tapped message's place if they can be. They stay there."""
        if self.editing and self.tap and self.tap.message:
            await self.edit(self.tap.message.message_id, text, [], None)
            self.editing = False
        else:
            await self.say(text)

    async def document(self, content: bytes, name: str, caption: str = "") -> Message | None:
        await self._sending()
        return await self.app.sender.document(self.destination, content, name, caption)

    async def album(self, photos: Sequence[Photo], first: int = 1) -> Html | None:
        """Returns words that name, by number, any pictures that did not arrive."""
        await self._sending()
        refused = await self.app.sender.album(self.destination, photos)
        numbers = join(str(n) for n, photo in enumerate(photos, first) if photo in refused)
        return self.t("pictures-missing", numbers=numbers) if refused else None

    async def toast(self, text: str = "", *, alert: bool = False) -> bool:
        """Answer the tap, if there is one and it is still open. The first send does so unasked."""
        return bool(self.tap and await self.app.sender.answer_tap(self.tap.id, text, alert=alert))

    def stop_quoting(self) -> None:
        self.destination = replace(self.destination, quote=None, needs_quote=False)

    async def _sending(self) -> None:
        """The next screen belongs under what is sent now."""
        self.editing = False
        await self.toast()

    def _named(self, text: str) -> str:
        """Anyone in a group may tap, and the others cannot see who did."""
        naming, self.naming = self.naming, False
        if not (naming and self.tap and self.user) or self.private:
            return text
        name = self.t("for-person", name=clip(self.user.first_name, MAX_NAME))
        body = text if isinstance(text, Html) else Html(html.escape(text))
        return lines(name, body)

    @cached_property
    def _texts(self) -> list[str]:
        return [text for item in self.items if (text := item.message.text or item.message.caption)]

    @cached_property
    def _command(self) -> re.Match[str] | None:
        return next(filter(None, map(_COMMAND.match, self._texts)), None)

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\w)@{re.escape(self.app.bot.username)}\b", re.IGNORECASE)
