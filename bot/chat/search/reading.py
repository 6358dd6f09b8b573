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
from data.recognition.reading import Part, Reading, Saying, read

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
            reading = await read(ctx.app.searcher, content)
            regions = [part.region for part in reading.parts]
            jpeg = await asyncio.to_thread(outlined, reading.pixels, regions, *size)
    if not reading.parts:
        await ctx.say(ctx.t("verdict-not-cloth"))
        return

    kept = [_as_search(ctx, search, n, part) for n, part in enumerate(reading.parts, 1)]
    await saved_searches.save(ctx.db, kept)
    buttons = [
        KEYBOARD.button(f"{n}. {part.motif.name}" if part.motif else _unnamed(ctx, n), own.id)
        for n, (part, own) in enumerate(zip(reading.parts, kept, strict=True), 1)
    ]
    text = _text(ctx, await ctx.catalogue(), reading)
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


def _unnamed(ctx: Context, number: int) -> Html:
    return ctx.t("reading-part-button", number=number)


def _text(ctx: Context, catalogue: Catalogue, reading: Reading) -> Html:
    entries = []
    told = set()
    for number, part in enumerate(reading.parts, 1):
        if part.motif is None:
            entries.append(ctx.t("reading-unsure", number=number))
            continue
        title = wording.title(ctx, part.motif)
        named = ctx.t(
            "reading-sure" if part.sure else "reading-likeliest", number=number, title=title
        )
        meaning = None if part.motif in told else wording.meaning(ctx, part.motif, MAX_MEANING)
        entries.append(lines(named, meaning))
        told.add(part.motif)
    shared = join(wording.impression_name(ctx, catalogue, name) for name in reading.shared)
    return paragraphs(
        ctx.t("reading-parts", count=len(reading.parts)),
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
