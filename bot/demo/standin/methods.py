"""The Bot API's methods.

Each public function is named after its method, and its keywords are all the parameters it takes.
Only those that the bot has a use for are here, so any other is refused.
"""

import re
from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict, Unpack

from bot.demo.standin import keyboards
from bot.demo.standin.errors import BadRequest, Json, Malformed
from bot.demo.standin.files import File, Upload
from bot.demo.standin.markup import written
from bot.demo.standin.updates import MAX_BATCH
from bot.demo.standin.world import Chat, Message, World, present, scope_key

MAX_ALBUM = 10
MAX_TOAST = 200
MAX_INLINE_RESULTS = 50
MAX_ID_BYTES = 64
MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120


class Destination(TypedDict):
    chat_id: int
    message_thread_id: NotRequired[int]
    reply_parameters: NotRequired[Json]


class Delivery(Destination, total=False):
    reply_markup: Json


class Captioned(Delivery, total=False):
    caption: str
    parse_mode: str


class Target(TypedDict, total=False):
    chat_id: int
    message_id: int
    reply_markup: Json


def get_me(world: World) -> Json:
    return world.bot.to_json() | {
        "can_join_groups": True,
        "can_read_all_group_messages": not world.rules.privacy,
        "supports_inline_queries": True,
    }


async def get_updates(
    world: World,
    *,
    offset: int = 0,
    limit: int = MAX_BATCH,
    timeout: float = 0,  # noqa: ASYNC109 (the Bot API's name)
    allowed_updates: list[str] | None = None,
) -> list[Json]:
    if allowed_updates is not None:
        world.updates.allowed = allowed_updates
    return await world.updates.poll(offset, limit, timeout)


async def set_webhook(
    world: World,
    *,
    url: str,
    secret_token: str = "",
    max_connections: int = 40,
    allowed_updates: list[str] | None = None,
) -> bool:
    plain = world.rules.plain_http_webhook
    await world.updates.set_webhook(url, secret_token, allow_plain_http=plain)
    if allowed_updates is not None:
        world.updates.allowed = allowed_updates
    world.changed()
    return True


async def delete_webhook(world: World) -> bool:
    await world.updates.delete_webhook()
    return True


def get_webhook_info(world: World) -> Json:
    updates = world.updates
    return {
        "url": updates.webhook_url,
        "has_custom_certificate": False,
        "pending_update_count": len(updates.pending),
        **updates.webhook_error,
        **present(allowed_updates=updates.allowed),
    }


def get_file(world: World, *, file_id: str) -> Json:
    return world.files.describe(file_id, world.bot.id)


def get_chat_member(world: World, *, chat_id: int, user_id: int) -> Json:
    chat = world.chat(chat_id)
    own_chat = world.chats.get(user_id)
    for user in [world.bot, *(own_chat.members if own_chat else [])]:
        if user.id == user_id:
            return world.member(chat, user)
    raise BadRequest("member not found")


def answer_callback_query(
    world: World, *, callback_query_id: str, text: str = "", show_alert: bool = False
) -> bool:
    if len(text) > MAX_TOAST:
        raise Malformed("MESSAGE_TOO_LONG")
    world.answer("callback_query", callback_query_id, present(text=text, show_alert=show_alert))
    return True


def answer_inline_query(
    world: World,
    *,
    inline_query_id: str,
    results: list[Json],
    cache_time: int = 300,
    is_personal: bool = False,
    next_offset: str = "",
) -> bool:
    if len(results) > MAX_INLINE_RESULTS:
        raise Malformed("too many inline query results specified")
    if len(next_offset.encode()) > MAX_ID_BYTES:
        raise Malformed("NEXT_OFFSET_INVALID")
    ids = [result.get("id", "") for result in results]
    if not all(1 <= len(each.encode()) <= MAX_ID_BYTES for each in ids):
        raise Malformed("RESULT_ID_INVALID")
    if len(set(ids)) < len(ids):
        raise Malformed("RESULT_ID_DUPLICATE")
    for result in results:
        world.inline_content(result)
    answer = {"results": results, "cache_time": cache_time, "is_personal": is_personal}
    world.answer("inline_query", inline_query_id, answer | present(next_offset=next_offset))
    return True


def set_my_commands(
    world: World, *, commands: list[Json], scope: Json | None = None, language_code: str = ""
) -> bool:
    if len(commands) > MAX_COMMANDS:
        raise Malformed("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
            raise Malformed("BOT_COMMAND_INVALID")
        if not 1 <= len(command["description"]) <= MAX_COMMAND_DESCRIPTION:
            raise Malformed("BOT_COMMAND_DESCRIPTION_INVALID")
    if scope and "chat_id" in scope:
        chat = world.chat(scope["chat_id"])
        if not chat.last_id:  # The person has never written to the bot.
            raise BadRequest("chat not found")
    world.profile.commands[scope_key(scope), _language(language_code)] = commands
    world.changed()
    return True


def delete_my_commands(world: World, *, scope: Json | None = None, language_code: str = "") -> bool:
    return set_my_commands(world, commands=[], scope=scope, language_code=language_code)


def set_my_description(world: World, *, description: str = "", language_code: str = "") -> bool:
    if len(description) > MAX_DESCRIPTION:
        raise Malformed("BOT_DESC_INVALID")
    world.profile.descriptions[_language(language_code)] = description
    world.changed()
    return True


def set_my_short_description(
    world: World, *, short_description: str = "", language_code: str = ""
) -> bool:
    if len(short_description) > MAX_SHORT_DESCRIPTION:
        raise Malformed("BOT_SHARETEXT_INVALID")
    world.profile.short_descriptions[_language(language_code)] = short_description
    return True


def send_message(
    world: World,
    *,
    text: str = "",
    parse_mode: str = "",
    link_preview_options: Json | None = None,
    **to: Unpack[Delivery],
) -> Json:
    return _send(world, to, (written("text", text, parse_mode), None))[0]


def send_photo(world: World, *, photo: Upload | str = "", **to: Unpack[Captioned]) -> Json:
    return _send(world, to, _media(world, "photo", photo, to))[0]


def send_document(world: World, *, document: Upload | str = "", **to: Unpack[Captioned]) -> Json:
    return _send(world, to, _media(world, "document", document, to))[0]


def send_voice(
    world: World, *, voice: Upload | str = "", duration: int = 0, **to: Unpack[Captioned]
) -> Json:
    return _send(world, to, _media(world, "voice", voice, to, duration=duration))[0]


def send_location(
    world: World, *, latitude: float, longitude: float, **to: Unpack[Delivery]
) -> Json:
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise Malformed("invalid location specified")
    content = {"location": {"latitude": latitude, "longitude": longitude}}
    return _send(world, to, (content, None))[0]


def send_media_group(world: World, *, media: list[Json], **to: Unpack[Destination]) -> list[Json]:
    if not media:
        raise Malformed("there are no messages to send")
    if len(media) == 1:
        raise Malformed("an album must include 2-10 items")
    if len(media) > MAX_ALBUM:
        raise Malformed("too many messages to send as an album")
    if len({item.get("type") for item in media}) > 1:
        raise Malformed("document can't be mixed with other media types")
    items = []
    for number, item in enumerate(media, 1):
        try:
            items.append(_input_media(world, item))
        except Malformed:
            raise
        except BadRequest as error:
            raise BadRequest(
                f'failed to send message #{number} with the error message "{error.reason}"'
            ) from error
    return _send(world, to, *items)


def edit_message_text(
    world: World,
    *,
    text: str = "",
    parse_mode: str = "",
    link_preview_options: Json | None = None,
    **target: Unpack[Target],
) -> Json:
    content, message = written("text", text, parse_mode), _editable(world, target)
    if "text" not in message.content:
        raise BadRequest("there is no text in the message to edit")
    return _edit(world, message, content, None, target)


def edit_message_media(world: World, *, media: Json, **target: Unpack[Target]) -> Json:
    message = _editable(world, target)
    content, file = _input_media(world, media)
    message.chat.check_writable(_right(file), None)
    return _edit(world, message, content, file, target)


def edit_message_reply_markup(world: World, **target: Unpack[Target]) -> Json:
    message = _editable(world, target)
    return _edit(world, message, message.content, message.file, target)


def _media(
    world: World, kind: str, source: Upload | str, said: Mapping[str, Any], **facts: object
) -> tuple[Json, File]:
    if not source:
        raise Malformed(f"there is no {kind} in the request")
    words = written("caption", said.get("caption"), said.get("parse_mode"))
    file = world.files.from_bot(kind, source, world.bot.id, **facts)
    return file.content | words, file


def _input_media(world: World, item: Json) -> tuple[Json, File]:
    kind, source = item.get("type"), item.get("media")
    if kind not in ("photo", "document"):
        raise Malformed(f"the stand-in does not know media of type {kind}")
    if not source or (isinstance(source, str) and source.startswith("attach://")):
        raise Malformed("can't parse InputMedia: media not found")
    return _media(world, kind, source, item)


def _send(world: World, to: Mapping[str, Any], *items: tuple[Json, File | None]) -> list[Json]:
    chat, topic, file = world.chat(to["chat_id"]), to.get("message_thread_id"), items[0][1]
    markup = keyboards.checked(to.get("reply_markup"), private=chat.private)
    reply_to = _reply_target(chat, to.get("reply_parameters"))
    if topic is None and reply_to:
        topic = reply_to.topic
    chat.check_writable(_right(file), topic)
    world.spend(chat, len(items))
    if "keyboard" in markup or "remove_keyboard" in markup:
        chat.reply_keyboard = markup if "keyboard" in markup else {}
    album = str(world.serial()) if len(items) > 1 else None
    return [
        world.post(Message(chat, world.bot, *item, markup, reply_to, topic, album)).to_json()
        for item in items
    ]


def _right(file: File | None) -> str:
    if file is None:
        return "text messages"
    return "voice notes" if file.kind == "voice" else f"{file.kind}s"


def _reply_target(chat: Chat, reply: Json | None) -> Message | None:
    if not reply:
        return None
    same_chat = reply.get("chat_id", chat.id) == chat.id
    target = chat.messages.get(reply["message_id"]) if same_chat else None
    if not target and not (same_chat and reply.get("allow_sending_without_reply")):
        raise BadRequest("message to be replied not found")
    return target


def _editable(world: World, target: Target) -> Message:
    message = world.chat(target.get("chat_id")).messages.get(target.get("message_id", 0))
    if not message:
        raise BadRequest("message to edit not found")
    other_keyboard = message.markup and "inline_keyboard" not in message.markup
    if other_keyboard or not message.from_bot:
        raise BadRequest("message can't be edited")
    return message


def _edit(world: World, message: Message, content: Json, file: File | None, target: Target) -> Json:
    markup = keyboards.checked(target.get("reply_markup"), inline_only=True)
    if (content, markup) == (message.content, message.markup):
        raise BadRequest(
            "message is not modified: specified new message content and reply markup are exactly "
            "the same as a current content and reply markup of the message"
        )
    world.spend(message.chat)
    message.content, message.file, message.markup = content, file, markup
    world.edit(message)
    return message.to_json()


def _language(code: str) -> str:
    if not re.fullmatch(r"([a-z]{2})?", code):
        raise Malformed("invalid language code specified")
    return code
