"""Brings in the files that records name. A file is noted first, so a failure loses nothing."""

import logging
from collections.abc import Iterable

from bot.botapi.attachments import Unfetchable
from bot.botapi.markup import Html, lines
from bot.chat.app import App
from bot.chat.context import Context
from bot.chat.record.notices import tell
from bot.chat.text import translate
from core.errors import PhotoError
from data.catalogue.motif import Language
from data.records import downloads
from data.records.downloads import Download
from data.records.notices import language_of
from data.records.record import Record

log = logging.getLogger(__name__)


async def fetch_new(ctx: Context) -> None:
    """Fetch what the person has just sent, and tell them of any file that is of no use."""
    files = await downloads.pending(ctx.db, ctx.person)
    unusable: list[tuple[Download, str]] = []
    for place, file in enumerate(files):
        try:
            await _fetch(ctx.app, file)
        except PhotoError as error:
            unusable.append((file, error.fault))
        except (Unfetchable, OSError) as error:  # Each of the rest could take as long to fail.
            for later in files[place:]:
                await downloads.postpone(ctx.db, later, counted=isinstance(error, Unfetchable))
            break
    if unusable:
        faults = dict.fromkeys(_lost(ctx.language, file, fault) for file, fault in unusable)
        await ctx.say(lines(*faults))
    for file, _ in unusable:
        await downloads.give_up(ctx.db, file)


async def retry(app: App) -> None:
    for person in await downloads.people_due(app.db):
        app.jobs.start(("fetch", person), _retry_for, app, person)


def delayed(ctx: Context, records: Iterable[Record]) -> Html | None:
    count = sum(record.awaited + record.awaited_voices for record in records)
    return ctx.t("visit-delayed", count=count) if count else None


async def _retry_for(app: App, person: int) -> None:
    for file in await downloads.pending(app.db, person, due=True):
        # Counted first, so that a file which ends the process is not tried for ever.
        await downloads.postpone(app.db, file)
        fault = Unfetchable.fault if file.tries >= downloads.MAX_TRIES else None
        try:
            if fault is None:
                await _fetch(app, file)
        except PhotoError as error:
            fault = error.fault
        except Unfetchable:  # The others stay due, and this one is now behind them.
            return
        except OSError as error:  # The disk's fault must not use up the file's tries.
            log.warning("A file for record %d cannot be stored yet: %s", file.record, error)
            await downloads.postpone(app.db, file, counted=False)
            return
        if fault and await tell(app, person, _lost(await language_of(app.db, person), file, fault)):
            await downloads.give_up(app.db, file)


async def _fetch(app: App, file: Download) -> None:
    if not await downloads.has_room(app.home, file.contributor):
        raise OSError("its sender has used their share of the disk")
    async with app.downloaded(file.file_id) as content, app.computing:
        await downloads.keep(app.home, file, content)


def _lost(language: Language, file: Download, fault: str) -> Html:
    if file.voice:
        return translate(language, "record-voice-lost", number=str(file.record))
    why = translate(language, f"photo-{fault}")
    return translate(language, "record-photo-lost", number=str(file.record), why=why)
