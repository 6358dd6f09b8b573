"""The first step of a search: a photo gets its likeliest motif and a keyboard of impressions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from telegram import ForceReply

from bot.botapi.attachments import Attachment, Unfetchable, attachment
from bot.botapi.markup import Button, Html, clip, join, lines, paragraphs
from bot.chat import wording
from bot.chat.actions import Action, in_rows
from bot.chat.browse import cards, lists
from bot.chat.context import Context, Item, Refusal
from bot.chat.record import from_search, visit
from bot.chat.search import reading
from bot.chat.search.pictures import KEYBOARD, PICTURES
from core.errors import CatalogueError, PhotoError
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.chat import saved_searches
from data.chat.saved_searches import Search
from data.recognition.matcher import Result

NEXT_PHOTO = Action("next", (int,), once=True)

NEAREST = 3
OWN_MARK = "★"
UNREADABLE = (PhotoError, Unfetchable)


async def command(ctx: Context) -> None:
    """/cari: with a photo, in reply to one, with words, or alone."""
    if found := _sent(ctx) or _pointed_at(ctx):
        if not await _joins_album(ctx, found):
            await _begin(ctx, found)
    elif ctx.words:
        await lists.look_up(ctx)
    else:
        await visit.leave(ctx)
        await _ask_for_photo(ctx)


async def photos(ctx: Context) -> bool:
    found = _sent(ctx)
    if not found and ctx.mentioned:
        found = _pointed_at(ctx)
        if not found and not ctx.words:
            await _ask_for_photo(ctx)
            return True
    if not found:
        return False
    if await _joins_album(ctx, found):
        return True
    if ctx.addressed:
        await _begin(ctx, found)
    elif ctx.preferences.every_photo:
        await _overhear(ctx, found)
    return True


async def keyboard(ctx: Context, search_id: int) -> None:
    """The impressions again, or for a photo that did not look like cloth."""
    await _answer(ctx, await ctx.resume_search(search_id), anyway=True)


async def next_photo(ctx: Context, search_id: int) -> None:
    album = await _album(ctx, await ctx.resume_search(search_id))
    if len(album) < 2:
        raise Refusal(ctx.t("album-no-other"))
    await ctx.toast()
    await _answer(ctx, await ctx.resume_search(album[(album.index(search_id) + 1) % len(album)]))


def _further_steps(ctx: Context, search: Search) -> list[Button]:
    """The buttons under a search's impressions. They need a photo, which a part has not."""
    if not search.file_id:
        return []
    return [
        reading.button(ctx, search),
        from_search.wrong_button(ctx, search.id),
    ]


def _sent(ctx: Context) -> list[Search]:
    side = ctx.app.searcher.engine.side
    found = ((item, attachment(item.message, side)) for item in ctx.items)
    return [_search(ctx, item, photo) for item, photo in found if photo]


def _pointed_at(ctx: Context) -> list[Search]:
    """The photo that the message replies to. In a basic group Telegram may withhold it."""
    photo = attachment(ctx.replied_to or ctx.message.external_reply, ctx.app.searcher.engine.side)
    if photo is None:
        return []
    message = (ctx.replied_to or ctx.message).message_id
    return [replace(_search(ctx, ctx.items[0], photo), message=message, album=None)]


def _search(ctx: Context, item: Item, photo: Attachment) -> Search:
    return Search(
        id=item.update_id,
        chat=ctx.chat,
        person=ctx.person,
        topic=ctx.destination.topic,
        message=item.message.message_id,
        album=item.message.media_group_id,
        file_id=photo.file_id,
        small_file_id=photo.small_file_id,
        caption=item.message.caption or "",
    )


async def _ask_for_photo(ctx: Context) -> None:
    if ctx.private:
        await ctx.say(ctx.t("ask-photo"))
    else:  # With privacy mode on, a reply to the bot is the one sure way for a photo to arrive.
        await ctx.say(ctx.t("ask-photo-reply"), ForceReply(selective=ctx.user is not None))


async def _joins_album(ctx: Context, found: Sequence[Search]) -> bool:
    """Photos that arrive after their album was answered get no reply of their own."""
    known = await _album(ctx, found[0])
    if not known or ctx.update_id in known:  # The latter is the same update, after a crash.
        return False
    await saved_searches.save(ctx.db, found)
    return True


async def _begin(ctx: Context, found: Sequence[Search]) -> None:
    if found[0].album:
        await saved_searches.save(ctx.db, found)
    ctx.destination = replace(ctx.destination, quote=found[0].message)
    await _answer(ctx, found[0])


async def _overhear(ctx: Context, found: Sequence[Search]) -> None:
    """Nobody asked, so a photo that is not of cloth gets no word and leaves no trace."""
    document = ctx.message.document
    if document and not (document.mime_type or "").startswith("image/"):
        return
    with suppress(*UNREADABLE, CatalogueError):
        result = await ctx.app.search(found[0].small_file_id)
        if result.verdict != "not-cloth":
            first = replace(found[0], result=result)
            await saved_searches.save(ctx.db, [first, *found[1:]])
            await _answer(ctx, first)


async def _album(ctx: Context, search: Search) -> list[int]:
    return await saved_searches.album(ctx.db, search.chat, search.album) if search.album else []


async def _answer(ctx: Context, search: Search, *, anyway: bool = False) -> None:
    heading, step = reading.part_heading(ctx, search), []
    if album := await _album(ctx, search):
        number = ctx.t("album-photo", number=album.index(search.id) + 1)
        heading = join([number, clip(search.caption, wording.MAX_NAME)], ": ")
        last = len(album) > 1 and album[-1] == search.id
        step = [NEXT_PHOTO.button(ctx.t("album-first" if last else "album-next"), search.id)]

    result = search.result
    if result is None:
        try:
            result = await ctx.app.search(search.small_file_id)
        except UNREADABLE as error:  # The rest of an album must stay within reach.
            await ctx.say(lines(heading, ctx.t(f"photo-{error.fault}")), [step])
            return
        await saved_searches.save(ctx.db, [search := replace(search, result=result)])

    if result.verdict == "not-cloth" and not anyway:
        rows = [[KEYBOARD.button(ctx.t("search-anyway"), search.id)], step]
        await ctx.say(lines(heading, ctx.t("verdict-not-cloth")), rows)
        return
    catalogue = await ctx.catalogue()
    motifs = [catalogue.motifs[motif] for motif in result.motifs if motif in catalogue.motifs]
    if not motifs:
        raise Refusal(ctx.t("search-expired"))
    sure = result.verdict == "match" and motifs[0].id == next(iter(result.motifs))
    named = motifs[: 1 if sure else NEAREST]
    text = paragraphs(
        lines(heading, _verdict(ctx, named, sure=sure)), _invitation(ctx, result, named[0])
    )
    about = [cards.button(ctx.t("about-motif", name=motif.name), motif) for motif in named]
    await ctx.say(
        text,
        [
            *in_rows(_impressions(ctx, catalogue, search.id, result, named[0]), 2),
            *in_rows(about, 1),
            *in_rows(_further_steps(ctx, search), 2),
            step,
        ],
    )


def _verdict(ctx: Context, named: Sequence[Motif], *, sure: bool) -> Html:
    titles = [wording.title(ctx, motif) for motif in named]
    if not sure:
        return lines(ctx.t("verdict-unsure"), *(join(["•", title], " ") for title in titles))
    return lines(
        ctx.t("verdict-match", title=titles[0]),
        wording.meaning(ctx, named[0]),
        wording.unchecked(ctx, named),
    )


def _invitation(ctx: Context, result: Result, motif: Motif) -> Html | None:
    if not result.impressions:
        return None
    own = any(name in motif.impressions for name in result.impressions)
    whose = ctx.t("impressions-own" if own else "impressions-borrowed", name=motif.name)
    return lines(ctx.t("choose-impression"), whose)


def _impressions(
    ctx: Context, catalogue: Catalogue, search_id: int, result: Result, motif: Motif
) -> list[Button]:
    buttons = []
    for rank, name in enumerate(result.impressions):
        mark = f"{OWN_MARK} " if name in motif.impressions else ""
        label = mark + wording.impression_label(ctx, catalogue, name)
        buttons.append(PICTURES.button(label, search_id, rank))
    return buttons
