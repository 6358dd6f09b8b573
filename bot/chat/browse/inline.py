"""Inline mode: type the bot's name and a word in any chat, and share a motif's card there."""

from collections.abc import Sequence
from contextlib import suppress

from telegram import (
    InlineKeyboardMarkup,
    InlineQueryResult,
    InlineQueryResultArticle,
    InlineQueryResultCachedPhoto,
    InputTextMessageContent,
)
from telegram.constants import MessageLimit, ParseMode
from telegram.error import BadRequest, TelegramError

from bot.botapi.markup import CLIP, Button, length, lines, paragraphs, plain, shorten
from bot.chat import wording
from bot.chat.actions import short_key
from bot.chat.browse import cards
from bot.chat.context import Context
from data.catalogue.lookup import find
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.chat import uploads

PAGE_LENGTH = 20
CACHE_SECONDS = 10  # Short, so that a picture that is withdrawn soon stops being offered.


async def answer(ctx: Context) -> None:
    query, catalogue = ctx.update.inline_query, await ctx.catalogue()
    assert query
    found = _motifs(catalogue, query.query)
    start = int(query.offset) if query.offset.isdecimal() else 0
    page, end = found[start:][:PAGE_LENGTH], start + PAGE_LENGTH

    # A result cannot upload, so a card has its picture only once the bot has sent it somewhere.
    motifs = {
        cards.single(ctx, picture, light=light).key: motif.id
        for light in (True, False)
        for motif in page
        for picture in catalogue.pictures_of(motif.id)[:1]
    }
    uploaded = await uploads.known(ctx.db, ctx.app.bot.id, motifs)
    known = {motif: uploaded[key] for key, motif in motifs.items() if key in uploaded}

    async def offer(pictures: dict[str, str]) -> None:
        results = [_result(ctx, catalogue, m, pictures.get(m.id)) for m in page]
        more = str(end) if end < len(found) else ""
        await query.answer(results, CACHE_SECONDS, is_personal=True, next_offset=more)

    with suppress(TelegramError):  # The person has typed on by now, so a late answer is no use.
        try:
            await offer(known)
        except BadRequest as error:
            if known and "too old" not in error.message.lower():  # A file id has gone stale.
                await offer({})


def _motifs(catalogue: Catalogue, words: str) -> Sequence[Motif]:
    if not words.strip():
        return sorted(catalogue.motifs.values(), key=lambda m: not catalogue.pictures_of(m.id))
    found: dict[str, Motif] = {}
    for entry in find(catalogue, words).near:
        if isinstance(entry, Motif):
            found[entry.id] = entry
        else:
            found |= {m.id: m for m in catalogue.motifs.values() if entry.name in m.impressions}
    return list(found.values())


def _result(
    ctx: Context, catalogue: Catalogue, motif: Motif, file_id: str | None
) -> InlineQueryResult:
    key, title = short_key(motif.id), shorten(wording.label(catalogue, motif), wording.MAX_NAME)
    summary, unchecked = cards.summary(ctx, catalogue, motif, CLIP), wording.unchecked(ctx, [motif])
    more = InlineKeyboardMarkup([[Button(plain(ctx.t("card-open")), ctx.app.start_link(key))]])
    description = plain(wording.meaning(ctx, motif, 100))
    if file_id:
        note = cards.picture_note(ctx, catalogue.pictures_of(motif.id)[0])
        caption = paragraphs(summary, lines(note, unchecked))
        if length(caption) <= MessageLimit.CAPTION_LENGTH:
            return InlineQueryResultCachedPhoto(
                key, file_id, title, description, caption, more, parse_mode=ParseMode.HTML
            )
    words = InputTextMessageContent(paragraphs(summary, unchecked), ParseMode.HTML)
    return InlineQueryResultArticle(key, title, words, more, description=description)
