"""The demo's people and chats, and what each of their screens shows."""

from bot.demo.standin import Message, Phone, World
from bot.demo.standin.errors import Json

PEOPLE = {"weaver": "Ani", "admin": "Sari", "curator": "Ratna"}
IN_GROUP = "-group"


class Scene:
    """A seat is one person in one chat: `weaver` in private, `weaver-group` in the group."""

    def __init__(self, world: World) -> None:
        self.world = world
        group = world.add_group("Penenun Siak")
        self.seats: dict[str, Phone] = {}
        for role, name in PEOPLE.items():
            phone = self.seats[role] = Phone.new(world, name)
            # As if she had written before: a bot cannot tell a stranger news or give her a menu.
            phone.chat.last_id = 1
            self.seats[role + IN_GROUP] = phone.inside(group, admin=role == "admin")
        self._admin = self.seats["admin" + IN_GROUP]
        # The bot greets the group. Until it has spoken there, a bare /cari would not reach it.
        self._admin.send_content({"new_chat_members": [world.bot.to_json()]})

    def set_language(self, language: str) -> None:
        for phone in self.seats.values():
            phone.user.language = language

    def set_privacy(self, on: bool) -> None:
        """As on Telegram, the change counts only once the bot is removed and added again."""
        self.world.rules.privacy = on
        self._admin.set_bot_status("left")
        self._admin.set_bot_status("member")

    def screen(self, phone: Phone) -> Json:
        world, chat = self.world, phone.chat
        descriptions = world.profile.descriptions
        return {
            "revision": world.revision,
            "bot": world.bot.username,
            "title": world.bot.name if chat.private else chat.title,
            "user": phone.user.name,
            "description": descriptions.get(phone.user.language or "", descriptions.get("", "")),
            "privacy": world.rules.privacy,
            "commands": phone.commands(),
            "keyboard": chat.reply_keyboard.get("keyboard", []),
            "bubbles": [_bubble(bubble, phone) for bubble in phone.read()],
            "latest": {name: seat.chat.last_id for name, seat in self.seats.items()},
        }


def _bubble(messages: list[Message], reader: Phone) -> Json:
    first, quoted = messages[0], messages[0].reply_to
    # Once two photos of an album have captions, none shows.
    captioned = [message for message in messages if message.text]
    worded = captioned[0] if len(captioned) == 1 else None
    return {
        "id": first.id,
        "sender": first.sender.name,
        "own": first.sender == reader.user,
        "via_bot": first.via_bot is not None,
        "withheld": not first.known_to_bot,
        "joined": "new_chat_members" in first.content,
        "date": first.date,
        "quote": quoted and _quote(quoted),
        "photos": [_photo(each) for each in messages if "photo" in each.content],
        "documents": [m.content["document"] for m in messages if "document" in m.content],
        "voice": first.content.get("voice"),
        "sticker": first.content.get("sticker"),
        "edited": bool(first.edit_date) and not first.from_bot,
        "editable": (worded or first).id if _editable(first, reader) else None,
        "location": first.content.get("location"),
        "text": worded.text if worded else "",
        "entities": worded.entities if worded else [],
        "buttons": first.markup.get("inline_keyboard", []),
        "force_reply": _prompts(first, reader),
    }


def _quote(message: Message) -> Json:
    photos = [_photo(message)] if message.photo else []
    return {"sender": message.sender.name, "text": message.text, "photos": photos}


def _editable(message: Message, reader: Phone) -> bool:
    worded = message.content.keys() & {"text", "photo", "document", "voice"}
    return bool(worded) and message.sender == reader.user and not message.via_bot


def _prompts(message: Message, reader: Phone) -> bool:
    """A selective prompt is only for the person whose message it answers."""
    answered = message.reply_to and message.reply_to.sender
    for_reader = (
        reader.chat.private or not message.markup.get("selective") or answered == reader.user
    )
    return "force_reply" in message.markup and for_reader


def _photo(message: Message) -> Json:
    largest: Json = message.content["photo"][-1]
    return largest | {"caption": message.text}
