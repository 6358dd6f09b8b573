"""The stand-in's people, chats and messages, and the rules for which messages reach the bot."""

import asyncio
import itertools
import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.demo.standin import keyboards
from bot.demo.standin.errors import BadRequest, FloodLimits, Forbidden, Json, Malformed
from bot.demo.standin.files import File, Files
from bot.demo.standin.markup import written
from bot.demo.standin.updates import Updates

TOKEN = "7000000001:stand-in-token-that-opens-nothing-00"
FIRST_USER_ID = 5_000_000_001  # Real ids need more than 32 bits.
SUPERGROUP_IDS = -1_000_000_000_000
COMMAND = re.compile(r"/\w+(?:@(\w+))?")
ADMIN_STATUSES = ("creator", "administrator")
SENDING_RIGHTS = {"text messages", "photos", "documents", "voice notes"}
ADMIN_RIGHTS = [
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
    "can_send_welcome_messages",
]
WITHHELD_RIGHTS = [
    "can_send_audios",
    "can_send_videos",
    "can_send_video_notes",
    "can_send_polls",
    "can_send_other_messages",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
]


def present(**fields: object) -> Json:
    """The Bot API leaves out optional fields that are unset or false."""
    return {name: value for name, value in fields.items() if value}


@dataclass(unsafe_hash=True)
class User:
    id: int
    name: str
    language: str | None = field(default=None, compare=False)
    username: str | None = None
    is_bot: bool = False

    def to_json(self) -> Json:
        required = {"id": self.id, "is_bot": self.is_bot, "first_name": self.name}
        return required | present(username=self.username, language_code=self.language)


ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)


@dataclass(eq=False)
class Chat:
    """`bot_status` is a member status; in a private chat, `kicked` means blocked."""

    id: int
    type: str
    title: str
    forum: bool = False
    privacy: bool = True
    bot_status: str = "member"
    bot_rights: set[str] = field(default_factory=SENDING_RIGHTS.copy)
    members: dict[User, str] = field(default_factory=dict, repr=False)
    messages: dict[int, "Message"] = field(default_factory=dict, repr=False)
    closed_topics: set[int] = field(default_factory=set)
    reply_keyboard: Json = field(default_factory=dict)
    last_id: int = 0
    bot_has_posted: bool = False
    migrated_to: "Chat | None" = None

    @property
    def private(self) -> bool:
        return self.type == "private"

    def to_json(self) -> Json:
        name = {"first_name" if self.private else "title": self.title}
        return {"id": self.id, "type": self.type} | name | present(is_forum=self.forum)

    def check_reachable(self) -> None:
        if self.migrated_to:
            raise BadRequest(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=self.migrated_to.id,
            )
        if not self.private and self.bot_status == "kicked":
            raise Forbidden(f"bot was kicked from the {self.type} chat")
        if self.bot_status == "left":
            raise Forbidden(f"bot is not a member of the {self.type} chat")

    def check_writable(self, right: str, topic: int | None) -> None:
        if self.bot_status == "kicked":
            raise Forbidden("bot was blocked by the user")
        if self.private and not self.last_id:
            raise Forbidden("bot can't initiate conversation with a user")
        if not self.bot_rights:
            raise BadRequest("CHAT_WRITE_FORBIDDEN")
        if right not in self.bot_rights:
            raise BadRequest(f"not enough rights to send {right} to the chat")
        if topic is not None:
            opening = self.messages.get(topic)
            if opening is None or "forum_topic_created" not in opening.content:
                raise BadRequest("message thread not found")
            if topic in self.closed_topics:
                raise BadRequest("TOPIC_CLOSED")


@dataclass(eq=False, repr=False)
class Message:
    """`content` holds the Bot API's fields for what was sent: text, photo, location and so on."""

    chat: Chat
    sender: User
    content: Json
    file: File | None = None
    markup: Json = field(default_factory=dict)
    reply_to: "Message | None" = None
    topic: int | None = None
    album: str | None = None
    via_bot: User | None = None
    id: int = 0
    date: int = 0
    edit_date: int = 0
    revision: int = 0
    known_to_bot: bool = False

    def __repr__(self) -> str:
        kinds = [
            kind for kind in self.content if not kind.endswith(("entities", "text", "caption"))
        ]
        shown = [*kinds, repr(self.text), *([str(self.buttons)] if self.buttons else [])]
        return f"<{self.id} from {self.sender.name}: {' '.join(shown)}>"

    @property
    def from_bot(self) -> bool:
        return self.sender.is_bot and self.sender != ANONYMOUS_ADMIN

    @property
    def deleted(self) -> bool:
        return self.id not in self.chat.messages

    @property
    def text(self) -> str:
        """The text or caption, without its formatting."""
        return str(self.content.get("text") or self.content.get("caption", ""))

    @property
    def entities(self) -> list[Json]:
        return list(self.content.get("entities") or self.content.get("caption_entities", []))

    @property
    def buttons(self) -> list[str]:
        return [key["text"] for key in keyboards.buttons(self.markup)]

    @property
    def photo(self) -> bytes | None:
        return self.file.data if self.file and self.file.kind == "photo" else None

    @property
    def document(self) -> bytes | None:
        return self.file.data if self.file and self.file.kind == "document" else None

    @property
    def voice(self) -> bytes | None:
        return self.file.data if self.file and self.file.kind == "voice" else None

    def to_json(self, *, with_reply: bool = True) -> Json:
        described = self.content | {
            "message_id": self.id,
            "from": self.sender.to_json(),
            "chat": self.chat.to_json(),
            "date": self.date,
        }
        # In a topic, a message that answers nothing is a reply to the topic's opening notice.
        target = self.reply_to or self.chat.messages.get(self.topic or 0)
        if with_reply and target and target is not self and not target.deleted:
            described["reply_to_message"] = target.to_json(with_reply=False)
        return described | present(
            message_thread_id=self._thread(),
            is_topic_message=self.topic is not None,
            sender_chat=self.sender == ANONYMOUS_ADMIN and self.chat.to_json(),
            media_group_id=self.album,
            edit_date=self.edit_date,
            via_bot=self.via_bot and self.via_bot.to_json(),
            reply_markup="inline_keyboard" in self.markup and self.markup,
        )

    def _thread(self) -> int | None:
        """A supergroup's ordinary chain of replies has a thread id too, though it is no topic."""
        if self.topic or self.chat.type != "supergroup" or not self.reply_to:
            return self.topic
        first = self.reply_to
        while first.reply_to:
            first = first.reply_to
        return first.id


@dataclass
class Rules:
    """The first two are undocumented, so each defaults to the case that is harder on a bot."""

    mentions_reach_bot: bool = False  # With privacy on: `@bot` anywhere, or a command as caption.
    tap_deadline: float = 10

    privacy: bool = True  # As set in BotFather; a group keeps the value it had when the bot joined.
    flood_limits: bool = True
    plain_http_webhook: bool = False


@dataclass(eq=False)
class Query:
    """A tap or an inline query. `answer` holds the parameters of the bot's answer."""

    id: str
    kind: str
    asked: float
    answer: Json | None = None

    @property
    def toast(self) -> str:
        return str((self.answer or {}).get("text", ""))

    @property
    def results(self) -> list[Json]:
        return list((self.answer or {}).get("results", []))


@dataclass
class Profile:
    """What the bot has said about itself, by language; commands also by scope, as JSON text."""

    commands: dict[tuple[str, str], list[Json]] = field(default_factory=dict)
    descriptions: dict[str, str] = field(default_factory=dict)
    short_descriptions: dict[str, str] = field(default_factory=dict)


class World:
    def __init__(self, rules: Rules | None = None) -> None:
        self.rules = rules or Rules()
        self.token = TOKEN
        self.clock: Callable[[], float] = time.time
        self.chats: dict[int, Chat] = {}
        self.queries: dict[str, Query] = {}
        self.files = Files()
        self.profile = Profile()
        self.updates = Updates(lambda: self.clock(), self.changed)
        self.revision = 0
        self._flood = FloodLimits()
        self._change = asyncio.Event()
        self._serials = itertools.count()

    @property
    def bot(self) -> User:
        """Another token is another bot, to which the old file_ids mean nothing."""
        return User(int(self.token.split(":")[0]), "Songket", None, "SongketDemoBot", is_bot=True)

    def serial(self) -> int:
        return FIRST_USER_ID + next(self._serials)

    def changed(self) -> None:
        self.revision += 1
        self._change.set()
        self._change = asyncio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._change.wait()

    def emit(self, kind: str, payload: Json) -> Json | None:
        update = self.updates.put(kind, payload)
        self.changed()
        return update

    def add_group(self, title: str, kind: str = "supergroup") -> Chat:
        """A `group`, `supergroup` or `forum` that the bot is already in."""
        basic = kind == "group"
        chat = Chat(
            -self.serial() + (0 if basic else SUPERGROUP_IDS),
            "group" if basic else "supergroup",
            title,
            forum=kind == "forum",
            privacy=self.rules.privacy,
            last_id=int(not basic),  # Message 1 is the creation notice, so no topic has that id.
        )
        self.chats[chat.id] = chat
        return chat

    def upgrade(self, group: Chat) -> Chat:
        group.migrated_to = replace(
            group, id=SUPERGROUP_IDS + group.id, type="supergroup", messages={}, last_id=0
        )
        self.chats[group.migrated_to.id] = group.migrated_to
        return group.migrated_to

    def chat(self, chat_id: object) -> Chat:
        if not isinstance(chat_id, int) or chat_id not in self.chats:
            raise BadRequest("chat not found")
        self.chats[chat_id].check_reachable()
        return self.chats[chat_id]

    def spend(self, chat: Chat, messages: int = 1) -> None:
        """Whether an album counts as one message is undocumented, so here each item counts."""
        if self.rules.flood_limits:
            self._flood.spend(chat.id, messages, self.clock())

    def post(self, message: Message) -> Message:
        chat = message.chat
        message.id = chat.last_id = chat.last_id + 1
        message.date = int(self.clock())
        if "forum_topic_created" in message.content:
            message.topic = message.id
        chat.messages[message.id] = message
        if message.from_bot:
            message.known_to_bot = chat.bot_has_posted = True
        elif self._reaches_bot(message):
            message.known_to_bot = True
            self._tell_bot("message", message)
        return self._revised(message)

    def edit(self, message: Message) -> Message:
        message.edit_date = int(self.clock())
        if message.known_to_bot and not message.from_bot and not message.via_bot:
            self._tell_bot("edited_message", message)
        return self._revised(message)

    def delete(self, message: Message) -> None:
        del message.chat.messages[message.id]
        self.changed()

    def ask(self, kind: str, payload: Json) -> Query:
        query = Query(str(self.serial()), kind, self.clock())
        self.queries[query.id] = query
        self.emit(kind, payload | {"id": query.id})
        return query

    def answer(self, kind: str, query_id: str, answer: Json) -> None:
        query = self.queries.pop(query_id, None)
        if not query or query.kind != kind or self.clock() - query.asked > self.rules.tap_deadline:
            raise BadRequest("query is too old and response timeout expired or query ID is invalid")
        query.answer = answer
        self.changed()

    def inline_content(self, result: Json) -> tuple[Json, File | None, Json]:
        """The content, file and keyboard of the message that choosing this result sends."""
        markup = keyboards.checked(result.get("reply_markup"), inline_only=True)
        if words := result.get("input_message_content"):
            return written("text", words.get("message_text"), words.get("parse_mode")), None, markup
        if "photo_file_id" not in result:
            raise Malformed("the stand-in knows only articles and cached photos as inline results")
        file = self.files.from_bot("photo", result["photo_file_id"], self.bot.id)
        caption = written("caption", result.get("caption"), result.get("parse_mode"))
        return file.content | caption, file, markup

    def member(self, chat: Chat, user: User) -> Json:
        status = chat.bot_status if user == self.bot else chat.members.get(user, "left")
        member: Json = {"status": status, "user": user.to_json()}
        if status in ADMIN_STATUSES:
            member["is_anonymous"] = False
        if status == "administrator":
            member |= {"can_be_edited": False} | dict.fromkeys(ADMIN_RIGHTS, True)
        elif status == "kicked":
            member["until_date"] = 0
        elif user == self.bot and status == "member" and chat.bot_rights != SENDING_RIGHTS:
            member |= dict.fromkeys(WITHHELD_RIGHTS, False)
            member |= {"status": "restricted", "is_member": True, "until_date": 0}
            for right in SENDING_RIGHTS:
                member[f"can_send_{right.removeprefix('text ').replace(' ', '_')}"] = (
                    right in chat.bot_rights
                )
        return member

    def _revised(self, message: Message) -> Message:
        self.changed()
        message.revision = self.revision
        return message

    def _tell_bot(self, kind: str, message: Message) -> None:
        described, target = message.to_json(), message.reply_to
        # Undocumented: a basic group may not show the bot a message that it was not sent.
        if message.chat.type == "group" and target and not target.known_to_bot:
            described.pop("reply_to_message", None)
        self.emit(kind, described)

    def _reaches_bot(self, message: Message) -> bool:
        chat = message.chat
        if chat.bot_status in ("left", "kicked"):
            return False
        if chat.private or not chat.privacy or chat.bot_status == "administrator":
            return True
        service = not (message.file or message.content.keys() & {"text", "location", "sticker"})
        if service or message.via_bot or (message.reply_to and message.reply_to.from_bot):
            return True
        name, lenient = str(self.bot.username).lower(), self.rules.mentions_reach_bot
        command = COMMAND.match(message.text)
        if command and (lenient or "text" in message.content):
            return command[1].lower() == name if command[1] else chat.bot_has_posted
        return lenient and f"@{name}" in message.text.lower()


def scope_key(scope: Json | None) -> str:
    return json.dumps(scope or {"type": "default"}, sort_keys=True)
