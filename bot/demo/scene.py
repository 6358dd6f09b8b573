"""The demo's people and chats, and what each of their screens shows."""

from bot.demo.standin import Message, Phone, World
from bot.demo.standin.errors import Json
from bot.demo.standin.phone import Bubble


class Scene:
    """A seat is one person in one chat."""

    def __init__(self, world: World) -> None:
        self.world = world
        group = world.add_group("Penenun Siak")
        weaver = Phone.new(world, "Ani")
        self.seats = {
            "weaver": weaver,
            "member": weaver.inside(group),
            "admin": Phone.new(world, "Sari").inside(group, admin=True),
            "curator": Phone.new(world, "Ratna"),
        }
        # As if she had written before: a bot can neither tell a stranger news nor give her a menu.
        self.seats["curator"].chat.last_id = 1

    def set_language(self, language: str) -> None:
        for phone in self.seats.values():
            phone.user.language = language

    def set_privacy(self, on: bool) -> None:
        """As on Telegram, the change counts only once the bot is removed and added again."""
        self.world.rules.privacy = on
        self.seats["admin"].set_bot_status("left")
        self.seats["admin"].set_bot_status("member")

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
            "busy_seconds": max(0, chat.action_until - world.clock()),
            "commands": phone.commands(),
            "keyboard": chat.reply_keyboard.get("keyboard", []),
            "bubbles": [_bubble(bubble, phone) for bubble in phone.read()],
            "latest": {name: seat.chat.last_id for name, seat in self.seats.items()},
        }


def _bubble(bubble: Bubble, reader: Phone) -> Json:
    first, worded = bubble.messages[0], bubble.captioned
    quoted = first.reply_to
    return {
        "id": first.id,
        "sender": first.sender.name,
        "own": first.sender == reader.user,
        "via_bot": first.via_bot is not None,
        "withheld": not first.known_to_bot,
        "joined": "new_chat_members" in first.content,
        "date": first.date,
        "quote": quoted and {"sender": quoted.sender.name, "text": quoted.text},
        "photos": [_photo(each) for each in bubble.messages if "photo" in each.content],
        "documents": [m.content["document"] for m in bubble.messages if "document" in m.content],
        "location": first.content.get("location"),
        "text": worded.text if worded else "",
        "entities": worded.entities if worded else [],
        "buttons": first.markup.get("inline_keyboard", []),
        "force_reply": first.markup.get("force_reply", False),
    }


def _photo(message: Message) -> Json:
    largest: Json = message.content["photo"][-1]
    return largest | {"caption": message.text}
