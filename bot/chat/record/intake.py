"""Turns Telegram's messages into what `data.records.intake` takes, and fetches their files.

A file is noted before it is fetched, so a failure loses nothing.
"""

import asyncio
import logging
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from telegram import Message

from bot.botapi.attachments import Unfetchable, attachment
from bot.botapi.markup import Html, lines
from bot.chat import outbox
from bot.chat.app import App
from bot.chat.context import Context
from bot.chat.view import translate
from core.errors import PhotoError
from core.fingerprint import SAME, alike, fingerprint
from data import gate
from data.catalogue.motif import Language
from data.chat import saved_searches
from data.chat.saved_searches import Search
from data.photos.access import Viewer
from data.recognition import teaching
from data.recognition.result import Result
from data.records import downloads, naming
from data.records.downloads import Download, File, QuotaReached
from data.records.intake import Intake, Sent
from data.records.labels import read_label
from data.records.record import Location, Record, Voice, find_record

log = logging.getLogger(__name__)

_COMMAND = re.compile(r"^/\S+\s*")


def without_command(text: str | None) -> str:
    return _COMMAND.sub("", text or "")


def origin(ctx: Context, message: int | str) -> str:
    """Names a message or an album. Each bot numbers a chat's messages from 1."""
    return f"{ctx.app.bot.id}:{ctx.person}:{message}"


def album_of(ctx: Context, message: Message) -> str | None:
    return message.media_group_id and origin(ctx, message.media_group_id)


def file_of(ctx: Context, search: Search) -> File:
    """A photo that she posted for a search, here or in a group."""
    if search.chat != search.owner:
        return File(origin(ctx, f"{search.chat}:{search.message}"), search.file_id)
    album = search.album and origin(ctx, search.album)
    return File(origin(ctx, search.message), search.file_id, album)


def searched(ctx: Context, search: Search) -> Sent:
    """As if she sent it now. A search's caption is often a question, which is no motif's name."""
    words = without_command(search.caption) if search.chat == search.owner else ""
    file = file_of(ctx, search)
    return Sent(time.time(), words, file, begins=True, question="?" in words, seen=search.result)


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
    ctx: Context, messages: Sequence[Sent] = (), *, into: int | None = None, were_held: bool = False
) -> Record | None:
    """Take these messages, or else the update's own. Return the record of the last file.

    What was not kept is said at once, since a burst of messages gets only one screen.
    """
    messages = messages or read(ctx, [item.message for item in ctx.items])
    intake = Intake(ctx.db, await ctx.catalogue(), ctx.person, into, were_held)
    number = await intake.take(messages)
    reasons = [
        ctx.t("visit-full" if isinstance(refusal, QuotaReached) else "record-full")
        for refusal in intake.refused
    ]
    if any(unusable(ctx, item.message) for item in ctx.items):
        reasons.append(ctx.t("visit-not-kept"))
    files = await downloads.pending(ctx.db, ctx.person)
    lost = await _fetch(ctx.app, ctx.language, files)
    for sent in messages:
        if sent.file and (sent.words or sent.seen):
            await name_parts(ctx.app, ctx.person, sent.file.origin, seen=sent.seen)
    for photo_origin, words in intake.typed.items():
        await name_parts(ctx.app, ctx.person, photo_origin, words)
    if reasons or lost:
        await ctx.say(lines(*dict.fromkeys([*reasons, *(notice.text for notice in lost)])))
    for notice in lost:
        await notice.told()
    return await find_record(ctx.db, number or 0)


async def name_parts(
    app: App, person: int, origin: str, words: str = "", *, seen: Result | None = None
) -> None:
    """As a photo's caption says, or as later `words` do. Only those overrule an earlier answer.

    If she has `seen` a search with the photo, its parts and their numbers become the photo's.
    """
    if (stored := await downloads.stored(app.db, origin)) is None:
        return
    (holding, digest, caption), catalogue = stored, await app.searcher.catalogue()
    claims = read_label(catalogue, words or caption, seen=True).claims
    numbered = not seen and any(claim.number for claim in claims)
    if not (earlier := await _searched_with(app, person, digest) if numbered else None):
        claims = read_label(catalogue, words or caption).claims
    if not (claims or seen):
        return
    async with app.computing:
        found = await teaching.mapped(app.searcher, holding, seen or earlier)
    named = naming.claimed(catalogue, claims, found)
    if numbered and not earlier and any(p.by == "engine" and p.motif != m for p, m, _ in named):
        return  # The engine is sure of another of her names there, so she only counted them.
    for part, motif, name in named:
        if words or part.by != "person":
            await naming.name_part(app.db, catalogue, part, motif, name)


async def _searched_with(app: App, person: int, digest: str) -> Result | None:
    """Her recent search with this photo. Sent again, it could get other parts and numbers."""

    def same(file: gate.File, content: bytes) -> bool:
        stored, searched = fingerprint(file.read()), fingerprint(content)
        return bool(stored and searched) and any(alike({"": stored}, {"": searched}, SAME))

    files = await gate.files(app.home, Viewer(person=person), [digest])
    for search in await saved_searches.with_parts(app.db, person) if files else ():
        with suppress(PhotoError, Unfetchable):
            async with app.downloaded(search.small_file_id) as content:
                if await asyncio.to_thread(same, files[digest], content):
                    return search.result
    return None


def delayed(ctx: Context, records: Iterable[Record]) -> Html | None:
    count = sum(record.awaited + record.awaited_voices for record in records)
    return ctx.t("visit-delayed", count=count) if count else None


async def retry(app: App) -> None:
    async def fetch(app: App, person: int, language: Language) -> list[outbox.Notice]:
        files = await downloads.pending(app.db, person, time.time())
        return await _fetch(app, language, files, again=True)

    outbox.post(app, "fetch", await downloads.people_due(app.db), fetch)


async def _fetch(
    app: App, language: Language, files: list[Download], *, again: bool = False
) -> list[outbox.Notice]:
    """Return a notice of each file that will never do. It is given up once she has been told."""
    lost = []
    for place, file in enumerate(files):
        if again:  # Counted first, so that a file which ends the process is not tried for ever.
            await downloads.postpone(app.db, file)
        try:
            if file.tries >= downloads.MAX_TRIES:
                lost.append(_lost(app, language, file, Unfetchable.fault))
            else:
                await _keep(app, file)
                if again:
                    await name_parts(app, file.contributor, file.origin)
        except PhotoError as error:
            lost.append(_lost(app, language, file, error.fault))
        except (Unfetchable, OSError) as error:  # Each of the rest could take as long to fail.
            log.warning("A file for record %d cannot be stored yet: %s", file.record, error)
            # A file's tries are not used up by the disk's fault, nor by another file's retries.
            for later in [file] if again else files[place:]:
                await downloads.postpone(app.db, later, counted=isinstance(error, Unfetchable))
            break
    return lost


async def _keep(app: App, file: Download) -> None:
    if not await downloads.has_room(app.home, file.contributor):
        raise OSError("its sender has used their share of the disk")
    async with app.downloaded(file.file_id) as content, app.computing:
        await downloads.keep(app.home, file, content)


def _lost(app: App, language: Language, file: Download, fault: str) -> outbox.Notice:
    message = "record-voice-lost" if file.voice else "record-photo-lost"
    why = translate(language, f"photo-{fault}")
    text = translate(language, message, number=str(file.record), why=why)
    return outbox.Notice(text, partial(downloads.give_up, app.db, file))
