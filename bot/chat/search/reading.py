"""A whole cloth: its parts outlined and named, and what custom says of them."""

import asyncio
import math
from dataclasses import replace

from bot.botapi.markup import Html, join, lines, paragraphs
from bot.botapi.sender import Photo, QuoteGone
from bot.chat import wording
from bot.chat.actions import packed
from bot.chat.browse import cards
from bot.chat.context import Context, Refusal
from bot.chat.search import answer, verdict
from bot.chat.search.buttons import KEYBOARD, PART
from core.parts.outline import outlined
from data.catalogue.motif import Language
from data.catalogue.snapshot import Catalogue
from data.chat import saved_searches
from data.chat.saved_searches import Search
from data.recognition.reading import Reading, Saying, read
from data.recognition.result import Result

SHARP_ENOUGH = 0.7  # of the picture's side


async def show(ctx: Context, search_id: int) -> None:
    search = await ctx.resume_search(search_id)
    if not search.file_id:
        raise Refusal(ctx.t("button-unknown"))
    if search.chat != ctx.chat:  # The group has moved, so the photo's message is out of reach.
        raise Refusal(ctx.t("search-expired"))
    await ctx.toast(ctx.t("reading-coming"))
    result, catalogue = await _with_parts(ctx, search), await ctx.catalogue()
    found = verdict.parts_of(catalogue, result)
    back = [KEYBOARD.button(ctx.t("search-back"), search.id)]
    if not found:
        await ctx.say(ctx.t("verdict-not-cloth"), [back])
        return

    saving = ctx.preferences.data_saver
    side, most = (cards.SAVER_SIDE, cards.SAVER_BYTES) if saving else (cards.SIDE, cards.MOST_BYTES)
    for file_id in dict.fromkeys([search.small_file_id, search.file_id]):
        async with ctx.app.downloaded(file_id) as content, ctx.app.computing:
            reading = await asyncio.to_thread(read, result, catalogue, content)
        if math.prod(reading.pixels.shape[:2]) >= (SHARP_ENOUGH * side) ** 2:
            break
    outlines = [result.parts[each.part - 1].outline for each in found]
    jpeg = await asyncio.to_thread(outlined, reading.pixels, outlines, side, most)

    parts = [
        PART.button(f"{number}. {each.motif.name}", search.id, each.part)
        for number, each in enumerate(found, 1)
        if len(found) > 1
    ]
    # Telegram tells no bot of a deletion, but it can refuse a reply to a deleted message.
    ctx.destination = replace(ctx.destination, needs_quote=True)
    try:
        await ctx.show(
            Photo.once(jpeg), _text(ctx, catalogue, found, reading), [*packed(parts), back]
        )
    except QuoteGone:
        ctx.stop_quoting()
        raise Refusal(ctx.t("reading-photo-deleted")) from None


async def _with_parts(ctx: Context, search: Search) -> Result:
    """A search of version 0.1.0 has none. It keeps its impressions, which its buttons number."""
    stored = search.result
    if stored and stored.parts:
        return stored
    result = await answer.analyse(ctx, search)
    result = replace(stored, parts=result.parts) if stored else result
    await saved_searches.save(ctx.db, [replace(search, result=result)])
    return result


def _text(
    ctx: Context, catalogue: Catalogue, found: list[verdict.Finding], reading: Reading
) -> Html:
    shared = join(wording.impression_name(ctx, catalogue, name) for name in reading.shared)
    return paragraphs(
        verdict.said(ctx, found, []),
        shared and ctx.t("reading-shared", names=shared),
        _customs(ctx, reading),
        lines(
            ctx.t("reading-tap") if len(found) > 1 else None, wording.unchecked(ctx, reading.motifs)
        ),
    )


def _said(ctx: Context, words: dict[Language, str]) -> str:
    return words.get(ctx.language) or words["id"]


def _customs(ctx: Context, reading: Reading) -> Html | None:
    said: list[tuple[str, Saying]] = [(_said(ctx, each.words), each) for each in reading.customs]
    if colour := reading.colour:
        name, meaning = _said(ctx, colour.name), _said(ctx, colour.meaning.words)
        said.append((ctx.t("reading-colour", colour=name.lower(), meaning=meaning), colour.meaning))
    if not said:
        return None
    return lines(
        ctx.t("reading-customs"),
        *(join(["•", words], " ") for words, _ in said),
        cards.cited(ctx, list(dict.fromkeys(saying.sources[0] for _, saying in said))),
    )
