"""People, chats and messages, and how the Bot API describes them."""

from dataclasses import dataclass, field

from bot.demo.standin import keyboards
from bot.demo.standin.errors import BadRequest, Forbidden, Json
from bot.demo.standin.files import File

ADMIN_STATUSES = ("creator", "administrator")
SENDING_RIGHTS = {"text messages", "photos", "documents", "voice notes"}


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
