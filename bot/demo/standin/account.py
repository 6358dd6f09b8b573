"""The Bot API methods that send no message: updates, answers, look-ups and the bot's profile.

Each function is named after its method, and its keywords are all the parameters it takes.
"""

import json
import re

from bot.demo.standin import keyboards
from bot.demo.standin.chats import present
from bot.demo.standin.errors import BadRequest, Json, Malformed
from bot.demo.standin.files import File
from bot.demo.standin.markup import written
from bot.demo.standin.updates import MAX_BATCH
from bot.demo.standin.world import World

MAX_TOAST = 200
MAX_INLINE_RESULTS = 50
MAX_ID_BYTES = 64
MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120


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
    url: str = "",
    secret_token: str = "",
    max_connections: int = 40,
    allowed_updates: list[str] | None = None,
    drop_pending_updates: bool = False,
) -> bool:
    if not url:
        return await delete_webhook(world, drop_pending_updates=drop_pending_updates)
    plain = world.rules.plain_http_webhook
    await world.updates.set_webhook(url, secret_token, allow_plain_http=plain)
    if allowed_updates is not None:
        world.updates.allowed = allowed_updates
    if drop_pending_updates:
        world.updates.pending.clear()
    world.changed()
    return True


async def delete_webhook(world: World, *, drop_pending_updates: bool = False) -> bool:
    await world.updates.delete_webhook()
    if drop_pending_updates:
        world.updates.pending.clear()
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
    world: World,
    *,
    callback_query_id: str,
    text: str = "",
    show_alert: bool = False,
    url: str = "",
    cache_time: int = 0,
) -> bool:
    if len(text) > MAX_TOAST:
        raise Malformed("MESSAGE_TOO_LONG")
    answer = present(text=text, show_alert=show_alert, url=url)
    world.answer("callback_query", callback_query_id, answer)
    return True


def answer_inline_query(
    world: World,
    *,
    inline_query_id: str,
    results: list[Json],
    cache_time: int = 300,
    is_personal: bool = False,
    next_offset: str = "",
    button: Json | None = None,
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
        inline_content(world, result)
    answer = {"results": results, "cache_time": cache_time, "is_personal": is_personal}
    answer |= present(next_offset=next_offset, button=button)
    world.answer("inline_query", inline_query_id, answer)
    return True


def inline_content(world: World, result: Json) -> tuple[Json, File | None, Json]:
    """The content, file and keyboard of the message that choosing this result sends."""
    markup = keyboards.checked(result.get("reply_markup"), inline_only=True)
    if words := result.get("input_message_content"):
        return written("text", words.get("message_text"), words.get("parse_mode")), None, markup
    if "photo_file_id" not in result:
        raise Malformed("the stand-in knows only articles and cached photos as inline results")
    file = world.files.from_bot("photo", result["photo_file_id"], world.bot.id)
    caption = written("caption", result.get("caption"), result.get("parse_mode"))
    return file.content | caption, file, markup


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


def scope_key(scope: Json | None) -> str:
    return json.dumps(scope or {"type": "default"}, sort_keys=True)


def _language(code: str) -> str:
    if not re.fullmatch(r"([a-z]{2})?", code):
        raise Malformed("invalid language code specified")
    return code
