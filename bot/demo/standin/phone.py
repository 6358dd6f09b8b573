"""The people's side: what one person can do and see in one chat."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from typing import TypedDict, Unpack

from bot.demo.standin.errors import Json
from bot.demo.standin.files import File, Upload
from bot.demo.standin.markup import written
from bot.demo.standin.world import (
    ADMIN_STATUSES,
    ANONYMOUS_ADMIN,
    Chat,
    Message,
    Query,
    User,
    World,
    present,
    scope_key,
)

MAX_INLINE_QUERY = 256
STICKER_SIDE = 512
TOPIC_COLOUR = 0x6FB9F0


class How(TypedDict, total=False):
    """A message's further fields."""

    reply_to: Message | None
    album: str | None
    file: File | None
    markup: Json
    via_bot: User


@dataclass(frozen=True)
class Phone:
    world: World
    user: User
    opened: Chat
    topic: int | None = None
    anonymous: bool = False

    @classmethod
    def new(
        cls, world: World, name: str, language: str | None = "id", user_id: int | None = None
    ) -> "Phone":
        """A new person, in their private chat with the bot."""
        user = User(user_id or world.serial(), name, language)
        world.chats[user.id] = Chat(user.id, "private", name, members={user: "member"})
        return cls(world, user, world.chats[user.id])

    def inside(
        self, group: Chat, *, topic: int | None = None, admin: bool = False, anonymous: bool = False
    ) -> "Phone":
        """The same person in a group, which they join if need be."""
        if admin or anonymous:
            group.members[self.user] = "administrator"
        group.members.setdefault(self.user, "member")
        return replace(self, opened=group, topic=topic, anonymous=anonymous)

    @property
    def chat(self) -> Chat:
        return self.opened.migrated_to or self.opened

    @property
    def messages(self) -> list[Message]:
        return [each for each in self.chat.messages.values() if each.topic == self.topic]

    def read(self) -> list[list[Message]]:
        """Each bubble on the screen: one message, or one whole album."""
        runs = groupby(self.messages, lambda message: message.album or message.id)
        return [list(messages) for _, messages in runs]

    def commands(self) -> list[Json]:
        """The command menu: the narrowest scope that has one, in this language if it can."""
        here, admin = {"chat_id": self.chat.id}, self.chat.members[self.user] in ADMIN_STATUSES
        scopes: list[Json] = [{"type": "chat", **here}, {"type": "all_private_chats"}]
        if not self.chat.private:
            scopes = [
                {"type": "chat_member", "user_id": self.user.id, **here},
                *([{"type": "chat_administrators", **here}] if admin else []),
                {"type": "chat", **here},
                *([{"type": "all_chat_administrators"}] if admin else []),
                {"type": "all_group_chats"},
            ]
        menus = (
            self.world.profile.commands.get((scope_key(scope), language))
            for scope in [*scopes, None]
            for language in [(self.user.language or "")[:2], ""]
        )
        return next(filter(None, menus), [])

    def send(self, text: str, **how: Unpack[How]) -> Message:
        return self.send_content(written("text", text), **how)

    def send_photo(self, data: bytes, caption: str = "", **how: Unpack[How]) -> Message:
        return self._send_file("photo", Upload(data), caption, how)

    def send_album(
        self,
        photos: Sequence[bytes],
        captions: Sequence[str] = (),
        videos: Container[int] = (),
        **how: Unpack[How],
    ) -> list[Message]:
        """`videos` are the positions of the items that are videos."""
        how["album"] = str(self.world.serial()) if len(photos) > 1 else None
        return [
            (self.send_video if n in videos else self.send_photo)(data, caption or "", **how)
            for n, (data, caption) in enumerate(zip_longest(photos, captions[: len(photos)]))
        ]

    def send_document(
        self, data: bytes, name: str, caption: str = "", mime_type: str = "", **how: Unpack[How]
    ) -> Message:
        return self._send_file("document", Upload(data, name, mime_type), caption, how)

    def send_voice(
        self, data: bytes, caption: str = "", seconds: int = 3, **how: Unpack[How]
    ) -> Message:
        upload = Upload(data, mime_type="audio/ogg")
        return self._send_file("voice", upload, caption, how, duration=seconds)

    def send_video(self, data: bytes, caption: str = "", **how: Unpack[How]) -> Message:
        upload = Upload(data, mime_type="video/mp4")
        return self._send_file("video", upload, caption, how, duration=3, width=640, height=360)

    def send_sticker(self, data: bytes, set_name: str = "", **how: Unpack[How]) -> Message:
        """A WebP picture sent as a file arrives as a sticker that belongs to no set."""
        facts: Json = {"type": "regular", "width": STICKER_SIDE, "height": STICKER_SIDE}
        facts |= {"is_animated": False, "is_video": False} | present(set_name=set_name)
        return self._send_file("sticker", Upload(data), "", how, **facts)

    def send_location(self, latitude: float, longitude: float, **how: Unpack[How]) -> Message:
        place = {"latitude": latitude, "longitude": longitude}
        return self.send_content({"location": place}, **how)

    def send_content(self, content: Json, **how: Unpack[How]) -> Message:
        """Any kind of message, given as the Bot API's fields for it."""
        if self.chat.reply_keyboard.get("one_time_keyboard"):
            self.chat.reply_keyboard = {}
        sender = ANONYMOUS_ADMIN if self.anonymous else self.user
        return self.world.post(Message(self.chat, sender, content, topic=self.topic, **how))

    def edit(self, message: Message, text: str, *, photo: bytes | None = None) -> Message:
        """Change a text or a caption, and with `photo` the picture too."""
        if photo:
            message.file = self.world.files.add("photo", Upload(photo), self.world.bot.id)
        words = written("caption" if message.file else "text", text)
        message.content = (message.file.content if message.file else {}) | words
        return self.world.edit(message)

    def delete(self, message: Message) -> None:
        self.world.delete(message)

    def tap(self, message: Message, data: str) -> Query:
        """As on Telegram, `data` need not belong to any button that the message has now."""
        tap = {"from": self.user.to_json(), "chat_instance": str(message.chat.id), "data": data}
        if message.via_bot:
            tap["inline_message_id"] = f"{message.chat.id}:{message.id}"
        elif message.deleted:
            tap["message"] = {"chat": message.chat.to_json(), "message_id": message.id, "date": 0}
        else:
            tap["message"] = message.to_json()
        return self.world.ask("callback_query", tap)

    def inline(self, text: str, offset: str = "") -> Query:
        query = {"from": self.user.to_json(), "query": text[:MAX_INLINE_QUERY], "offset": offset}
        chat_type = "sender" if self.chat.private else self.chat.type
        return self.world.ask("inline_query", query | {"chat_type": chat_type})

    def share(self, result: Json) -> Message:
        """Choose one of an inline query's results."""
        content, file, markup = self.world.inline_content(result)
        return self.send_content(content, file=file, markup=markup, via_bot=self.world.bot)

    def set_bot_status(self, status: str, rights: Iterable[str] | None = None) -> None:
        """Block (`kicked`), unblock, add, remove, promote or restrict the bot."""
        world, chat = self.world, self.chat
        before = world.member(chat, world.bot)
        joins = not chat.private and chat.bot_status in ("left", "kicked")
        chat.bot_status = status
        if rights is not None:
            chat.bot_rights = set(rights)
        change = {"old_chat_member": before, "new_chat_member": world.member(chat, world.bot)}
        about = {"chat": chat.to_json(), "from": self.user.to_json(), "date": int(world.clock())}
        world.emit("my_chat_member", about | change)
        if joins:
            chat.privacy = world.rules.privacy
            self.send_content({"new_chat_members": [world.bot.to_json()]})

    def open_topic(self, name: str) -> int:
        topic = {"name": name, "icon_color": TOPIC_COLOUR}
        return self.send_content({"forum_topic_created": topic}).id

    def migrate(self) -> Chat:
        """Turn this basic group into a supergroup; everybody's phone follows."""
        old = self.chat
        new = self.world.upgrade(old)
        self.world.post(Message(old, self.user, {"migrate_to_chat_id": new.id}))
        self.world.post(Message(new, ANONYMOUS_ADMIN, {"migrate_from_chat_id": old.id}))
        return new

    def _send_file(
        self, kind: str, upload: Upload, caption: str, how: How, **facts: object
    ) -> Message:
        how["file"] = file = self.world.files.add(kind, upload, self.world.bot.id, **facts)
        return self.send_content(file.content | written("caption", caption), **how)
