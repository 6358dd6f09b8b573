"""A whole cloth: its parts outlined and named, and what custom says of them."""

import asyncio
from dataclasses import replace

from bot.botapi.markup import Button, Html, join, lines, paragraphs
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.actions import Action, in_rows
from bot.chat.browse import cards
from bot.chat.context import Context, Refusal
from bot.chat.search.pictures import KEYBOARD, MAX_MEANING
from core.parts.outline import outlined
from data.catalogue.motif import Language
from data.catalogue.snapshot import Catalogue
from data.chat import saved_searches
from data.chat.saved_searches import Search
from data.recognition.reading import Reading, Saying, read
from data.recognition.result import Part

READ = Action("read", (int,), once=True)

# A part is kept as a search of its own, so that every button of a search works on it. Its id is
# negative, which no update's is, and ends in its number.
_PART_IDS = 10


def button(ctx: Context, search: Search) -> Button:
    return READ.button(ctx.t("reading-button"), search.id)


def part_heading(ctx: Context, search: Search) -> Html | None:
    """None for the search of a whole photo."""
    return ctx.t("reading-part-heading", number=-search.id % _PART_IDS) if search.id < 0 else None


async def show(ctx: Context, search_id: int) -> None:
    search = await ctx.resume_search(search_id)
    if not search.file_id:
        raise Refusal(ctx.t("button-unknown"))
    await ctx.toast(ctx.t("reading-coming"))
    saving = ctx.preferences.data_saver
    size = (cards.SAVER_SIDE, cards.SAVER_BYTES) if saving else (cards.SIDE, cards.MOST_BYTES)
    async with ctx.app.fetching:
        content = await ctx.app.download(search.file_id)
        async with ctx.app.computing:
            result = search.result
            if result is None or not result.parts:
                result = await ctx.app.searcher.search(content)
            catalogue = await ctx.catalogue()
            reading = await asyncio.to_thread(read, result, catalogue, content)
            parts = [part for part in result.parts if part.motif in catalogue.motifs]
            outlines = [part.outline for part in parts]
            jpeg = await asyncio.to_thread(outlined, reading.pixels, outlines, *size)
    if not parts:
        await ctx.say(ctx.t("verdict-not-cloth"))
        return

    kept = [_as_search(ctx, search, n, part) for n, part in enumerate(parts, 1)]
    await saved_searches.save(ctx.db, kept)
    buttons = [
        KEYBOARD.button(f"{n}. {motif.name}", own.id)
        for n, (motif, own) in enumerate(zip(reading.motifs, kept, strict=True), 1)
    ]
    text = _text(ctx, catalogue, parts, reading)
    await ctx.show(Photo.once(jpeg), text, in_rows(buttons, 2))


def _as_search(ctx: Context, whole: Search, number: int, part: Part) -> Search:
    """It outlives the photo's own search, so it has none of that one's file ids or words."""
    return replace(
        whole,
        id=-(ctx.update_id * _PART_IDS + number),
        album=None,
        file_id="",
        small_file_id="",
        caption="",
        result=part.result,
        chat=ctx.chat,
        topic=ctx.destination.topic,
        message=ctx.destination.quote or 0,
    )


def _text(ctx: Context, catalogue: Catalogue, parts: list[Part], reading: Reading) -> Html:
    entries = []
    for number, (part, motif) in enumerate(zip(parts, reading.motifs, strict=True), 1):
        title = wording.title(ctx, motif)
        named = ctx.t(
            "reading-sure" if part.sure else "reading-likeliest", number=number, title=title
        )
        entries.append(lines(named, wording.meaning(ctx, motif, MAX_MEANING)))
    shared = join(wording.impression_name(ctx, catalogue, name) for name in reading.shared)
    return paragraphs(
        ctx.t("reading-parts", count=len(parts)),
        *entries,
        shared and ctx.t("reading-shared", names=shared),
        _customs(ctx, reading),
        lines(ctx.t("reading-tap"), wording.unchecked(ctx, reading.motifs)),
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
