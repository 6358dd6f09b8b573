"""The first reply to a photo: the motifs found, and a keyboard of impressions."""

from contextlib import suppress
from dataclasses import replace

from telegram import Message

from bot.botapi.attachments import Unfetchable
from bot.botapi.markup import Button, Html, Rows, clip, join, lines, paragraphs, plain
from bot.botapi.sender import Undeliverable
from bot.chat import wording
from bot.chat.actions import packed
from bot.chat.browse import cards
from bot.chat.context import Context, Refusal
from bot.chat.record import from_search
from bot.chat.search import verdict
from bot.chat.search.buttons import KEYBOARD, NEXT_PHOTO, READ, Subject, resume
from bot.chat.trace import offer
from bot.chat.weave import labels
from core.errors import PhotoError
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.chat import saved_searches
from data.chat.saved_searches import Search
from data.recognition.result import Result

OWN_MARK = "★"
UNREADABLE = (PhotoError, Unfetchable)


async def analyse(ctx: Context, search: Search) -> Result:
    """From a small size of the photo, and from the largest only if that would show more."""
    result = await ctx.app.search(search.small_file_id)
    if result.wants_larger and search.file_id != search.small_file_id:
        with suppress(*UNREADABLE):
            return await ctx.app.search(search.file_id)
    return result


async def send(ctx: Context, search: Search, *, anyway: bool = False) -> None:
    heading, step = None, []
    if album := await saved_searches.album(ctx.db, search):
        number = ctx.t("album-photo", number=album.index(search.id) + 1)
        heading = join([number, clip(search.caption, wording.MAX_NAME)], ": ")
        last = len(album) > 1 and album[-1] == search.id
        step = [NEXT_PHOTO.button(ctx.t("album-first" if last else "album-next"), search.id)]

    result = search.result
    if result is None:
        try:
            result = await analyse(ctx, search)
        except UNREADABLE as error:  # The rest of an album must stay within reach.
            await ctx.say(lines(heading, ctx.t(f"photo-{error.fault}")), [step])
            return
        await saved_searches.save(ctx.db, [search := replace(search, result=result)])

    # Any name for what shows no motif would be noise, so it takes one more tap.
    if (result.verdict == "not-cloth" or result.hint == "plain") and not anyway:
        why = ctx.t("retake-plain" if result.hint == "plain" else "verdict-not-cloth")
        rows = [[KEYBOARD.button(ctx.t("search-anyway"), search.id)], step]
        await ctx.say(lines(heading, why), rows)
    else:
        await _say_found(ctx, Subject(search, result), heading, step)


async def keyboard(ctx: Context, search_id: int) -> None:
    """The impressions again, or for a photo that seemed to show no motif."""
    await send(ctx, await ctx.resume_search(search_id), anyway=True)


async def part(ctx: Context, search_id: int, number: int) -> None:
    subject = await resume(ctx, search_id, number)
    back = READ.button(ctx.t("reading-back"), search_id)
    await _say_found(ctx, subject, ctx.t("reading-part-heading"), [back])


async def card(ctx: Context, search_id: int, part: int, key: str) -> None:
    subject = await resume(ctx, search_id, part)
    motif = await wording.keyed_motif(ctx, key)
    await cards.show(ctx, await ctx.catalogue(), motif, subject.keyboard(ctx.t("search-back")))


async def next_photo(ctx: Context, search_id: int) -> None:
    album = await saved_searches.album(ctx.db, await ctx.resume_search(search_id))
    if len(album) < 2:
        raise Refusal(ctx.t("album-no-other"))
    await send(ctx, await ctx.resume_search(album[(album.index(search_id) + 1) % len(album)]))


async def _say_found(
    ctx: Context, subject: Subject, heading: Html | None, last_row: list[Button]
) -> None:
    catalogue, result = await ctx.catalogue(), subject.result
    found = verdict.findings(catalogue, result)
    if not found:
        raise Refusal(ctx.t("search-expired"))
    motifs, others = [each.motif for each in found], verdict.rivals(catalogue, result, found)
    sure = any(each.sure for each in found)
    further = _further_steps(ctx, subject, sure=sure)
    text = paragraphs(
        heading,
        ctx.t("retake-far") if result.hint == "far" else None,
        verdict.said(ctx, found, others),
        wording.unchecked(ctx, motifs),
        ctx.t("verdict-next") if further and not sure and not result.hint else None,
        _invitation(ctx, result, motifs),
    )
    about = [
        subject.card(ctx.t("about-motif", name=wording.label(catalogue, motif)), motif)
        for motif in (*motifs, *others)
    ]
    impressions = packed(_impressions(ctx, catalogue, subject, motifs))
    search, above = subject.search, [*impressions, *packed(about)]

    def rows(traceable: bool | None) -> Rows:
        trace = [offer.button(ctx, search)] if traceable and further else []
        return [*above, *packed([*trace, *further]), last_row]

    async def look_for_threads(message: Message) -> None:
        traceable = await offer.close_enough(ctx.app, search)
        await saved_searches.set_traceable(ctx.db, search.id, traceable)
        with suppress(Undeliverable):
            if traceable:
                await ctx.amend(message, text, rows(traceable))

    sent = await ctx.say(text, rows(search.traceable))
    # It takes longer than the search, so neither this reply nor her next one waits for it.
    if sent and further and search.traceable is None and result.parts and not result.hint:
        ctx.app.jobs.start(("threads", search.id), look_for_threads, sent)


def _further_steps(ctx: Context, subject: Subject, *, sure: bool) -> list[Button]:
    """These need the whole photo. Version 0.1.0 stored a part as a search that has none."""
    search = subject.search
    if subject.part or not search.file_id:
        return []
    steps = []
    if subject.result.verdict != "not-cloth":
        steps += [READ.button(ctx.t("reading-button"), search.id), labels.button(ctx, search)]
    tell = from_search.wrong_button(ctx, search.id)
    if not sure:  # Nothing was claimed, so nothing can be wrong.
        tell = Button(plain(ctx.t("search-tell-name")), tell.url, tell.callback_data)
    return [*steps, tell]


def _invitation(ctx: Context, result: Result, motifs: list[Motif]) -> Html | None:
    if not result.impressions:
        return None
    owners = [motif for motif in motifs if result.impressions.keys() & set(motif.impressions)]
    names = join(clip(motif.name, wording.MAX_NAME) for motif in owners or motifs)
    whose = ctx.t("impressions-own" if owners else "impressions-borrowed", name=names)
    return lines(ctx.t("choose-impression"), whose)


def _impressions(
    ctx: Context, catalogue: Catalogue, subject: Subject, motifs: list[Motif]
) -> list[Button]:
    buttons = []
    for rank, name in enumerate(subject.result.impressions):
        mark = f"{OWN_MARK} " if any(name in motif.impressions for motif in motifs) else ""
        label = mark + wording.impression_label(ctx, catalogue, name)
        buttons.append(subject.pictures(label, rank))
    return buttons
