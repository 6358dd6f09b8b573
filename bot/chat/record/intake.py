"""Turns Telegram's messages into what `data.records.intake` takes, and says what was not kept."""

import re
from collections.abc import Sequence
from dataclasses import replace

from telegram import Message

from bot.botapi.attachments import attachment
from bot.botapi.markup import lines
from bot.chat.context import Context
from bot.chat.record.fetching import fetch_new
from data.records import downloads, intake
from data.records.downloads import File, QuotaReached
from data.records.intake import Sent, Taken
from data.records.record import Location, Voice

_COMMAND = re.compile(r"^/\S+\s*")


def without_command(text: str | None) -> str:
    return _COMMAND.sub("", text or "")


def origin(ctx: Context, message: int | str) -> str:
    return downloads.origin(ctx.app.bot.id, ctx.person, message)


def album_of(ctx: Context, message: Message) -> str | None:
    return message.media_group_id and origin(ctx, message.media_group_id)


def file_in(ctx: Context, message: Message | None) -> File | None:
    """A photo, or sound in any of its three forms: a voice note, a song or a file."""
    if message is None:
        return None
    document, name = message.document, origin(ctx, message.message_id)
    sounds = document and (document.mime_type or "").startswith("audio/")
    if sound := message.voice or message.audio or (document if sounds else None):
        seconds = int(sound.to_dict().get("duration", 0))
        return File(name, sound.file_id, voice=Voice("", seconds, sound.mime_type or "audio/ogg"))
    if photo := attachment(message):
        given = document.file_name if document else None
        return File(name, photo.file_id, album_of(ctx, message), given or "")
    return None


def shared_place(message: Message) -> Location | None:
    """A phone with no fix can send 0,0."""
    spot = message.location
    known = spot and (spot.latitude, spot.longitude) != (0, 0)
    return Location(spot.latitude, spot.longitude, "shared") if spot and known else None


def unusable(ctx: Context, message: Message) -> bool:
    """Such as a video or a sticker."""
    return bool(message.effective_attachment and not (message.location or file_in(ctx, message)))


def read(ctx: Context, messages: Sequence[Message]) -> list[Sent]:
    """A command or caption on any item of an album counts for its photos, even on a video."""
    found: list[Sent] = []
    albums: dict[str, int] = {}  # where each begins in `found`
    for message in messages:
        text = message.text or message.caption or ""
        words, begins, source = without_command(text), text.startswith("/"), message
        replied = message.reply_to_message
        if begins and message.text and replied and replied.from_user == message.from_user:
            source, words = replied, words or without_command(replied.caption)
        file = file_in(ctx, source)
        sent = Sent(message.date.timestamp(), words, file, shared_place(source), begins)
        album = message.media_group_id
        start = albums.setdefault(album, len(found)) if album else len(found)
        if start < len(found):
            first = found[start]
            first = found[start] = replace(first, begins=first.begins or begins)
            sent = replace(sent, begins=False)
            if not (first.file and file):
                text = f"{first.words}\n{words}".strip()
                found[start] = replace(first, words=text, file=first.file or file)
                continue
        found.append(sent)
    return found


async def take(
    ctx: Context, messages: Sequence[Sent], *, into: int | None = None, were_held: bool = False
) -> Taken:
    """Note the messages down, fetch their files, and tell the person of any that was not kept."""
    catalogue = await ctx.catalogue()
    taken = await intake.take(
        ctx.db, catalogue, ctx.person, messages, into=into, were_held=were_held
    )
    reasons = [
        ctx.t("visit-full" if isinstance(refusal, QuotaReached) else "record-full")
        for refusal in taken.refused
    ]
    if any(unusable(ctx, item.message) for item in ctx.items):
        reasons.append(ctx.t("visit-not-kept"))
    if reasons:
        await ctx.say(lines(*dict.fromkeys(reasons)))
    await fetch_new(ctx)
    return taken
