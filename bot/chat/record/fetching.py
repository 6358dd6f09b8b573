"""Brings in the photos that records name. A photo is noted first, so a failure loses nothing."""

from collections.abc import Iterable
from contextlib import suppress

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


async def fetch_new(ctx: Context) -> None:
    """Fetch what the person has just sent, and tell them of any file that is of no use."""
    photos = await downloads.pending(ctx.db, ctx.person)
    unusable: list[tuple[Download, str]] = []
    for place, photo in enumerate(photos):
        try:
            await _fetch(ctx.app, photo)
        except PhotoError as error:
            unusable.append((photo, error.fault))
        except Unfetchable:  # Each of the rest could take as long to fail.
            for later in photos[place:]:
                await downloads.postpone(ctx.db, later)
            break
    if unusable:
        faults = dict.fromkeys(_lost(ctx.language, photo, fault) for photo, fault in unusable)
        await ctx.say(lines(*faults))
    for photo, _ in unusable:
        await downloads.give_up(ctx.db, photo)


async def retry(app: App) -> None:
    with suppress(Unfetchable):  # The others stay due, and this one is now behind them.
        for photo in await downloads.pending(app.db):
            # Counted first, so that a file which ends the process is not tried for ever.
            await downloads.postpone(app.db, photo)
            fault = Unfetchable.fault if photo.tries >= downloads.MAX_TRIES else None
            try:
                if fault is None:
                    await _fetch(app, photo)
            except PhotoError as error:
                fault = error.fault
            except OSError:  # The disk's fault must not use up the photo's tries.
                await downloads.postpone(app.db, photo, counted=False)
                raise
            if fault:
                language = await language_of(app.db, photo.contributor)
                await tell(app, photo.contributor, _lost(language, photo, fault))
                await downloads.give_up(app.db, photo)


def delayed(ctx: Context, records: Iterable[Record]) -> Html | None:
    count = sum(record.awaited for record in records)
    return ctx.t("visit-delayed", count=count) if count else None


async def _fetch(app: App, photo: Download) -> None:
    async with app.fetching:
        content = await app.download(photo.file_id)
        async with app.computing:
            await downloads.keep_photo(app.home, photo, content)


def _lost(language: Language, photo: Download, fault: str) -> Html:
    why = translate(language, f"photo-{fault}")
    return translate(language, "record-photo-lost", number=str(photo.record), why=why)
