"""Typed words: a name opens its card or list, and a question gets the sentences that match it."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress

import telegram
from telegram.constants import MessageLimit, ParseMode
from telegram.error import BadRequest, TelegramError

from bot.botapi.markup import CLIP, Html, clip, join, length, lines, paragraphs, plain, shorten
from bot.chat import pictures, wording
from bot.chat.browse.cards import MotifList, impression_button, link_to
from bot.chat.context import Context
from bot.chat.screens import Outcome, Step, handles, paged
from bot.chat.states import Answer, Card, Menu, TypedOrder
from bot.chat.view import Action, Button, Screen, Then, View, in_rows, packed
from bot.chat.wording import MAX_NAME
from data.catalogue.lookup import written
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.chat import preferences, uploads
from data.lore import index, terms
from data.lore.search import Found, Group, Named, form_in, motifs_of, search
from data.planning.plan import REGIONS
from data.text import place_in

PAGE_LENGTH = 4
MAX_SENTENCE = 500
MAX_SOURCES = 2  # The card has the rest.
MAX_SUGGESTIONS = 10
_YES_OR_NO = re.compile(
    "(i?ya|boleh|setuju|tidak|jangan|oke?|baik|sudah|kirim|yes|no)( (ya|bu|pak|kak|min|bot))?"
)
_OF_LORE = re.compile(r"\b(arti|erti|makna|maksud|motif|mean)|\?$", re.IGNORECASE)
INLINE_LENGTH = 20
CACHE_SECONDS = 10  # Short, so that a picture that is withdrawn soon stops being offered.


class WordsOr(Action):
    """A command that searches for its words, if it has any."""

    otherwise: Then


class AskOwnRegion(Screen):
    pass


class SetOwnRegion(Action):
    region: str


@handles
async def command(ctx: Context, action: WordsOr) -> Outcome:
    return _asked(ctx) if ctx.words else action.otherwise


async def talk(ctx: Context) -> Outcome:
    """Words for the bot itself. They are no part of a record, even while one is open."""
    if not (ctx.private and ctx.message.text):
        return Step.PASS
    said = written(_asked(ctx).words)
    if command := next((c for c in ctx.app.commands if said in (c.name, c.alias)), None):
        await ctx.say(ctx.t("talk-command", name=command.called(ctx.language)))
    elif _YES_OR_NO.fullmatch(said):
        await ctx.say(ctx.t("talk-buttons"))
    elif courtesy := terms.read_question(said, ()).courtesy:
        return await _courteous(ctx, courtesy)
    elif (asks := terms.QUESTION.match(said)) and asks["opening"] and _OF_LORE.search(ctx.words):
        return _asked(ctx)
    else:
        return Step.PASS
    return None


async def typed(ctx: Context) -> Outcome:
    if not (ctx.message.text and ctx.addressed):
        return Step.PASS
    if ctx.private or ctx.mentioned:
        return _asked(ctx)
    # A group's reply to the bot is mostly talk, so it is answered only if it is a name.
    found = await _find(ctx, ctx.words)
    return _asked(ctx) if found.named or (found.group and found.group.kind != "region") else None


async def _find(ctx: Context, words: str) -> Found:
    catalogue, region = await ctx.catalogue(), ctx.preferences.region
    return await asyncio.to_thread(search, catalogue, words, lore=ctx.home.starter, region=region)


@handles
async def answer(ctx: Context, screen: Answer) -> Outcome:
    found = await _find(ctx, screen.words)
    missing = clip(", ".join(found.missing), MAX_NAME)
    lacking = ctx.t("answer-missing", words=missing) if missing else None
    if found.courtesy:
        return await _courteous(ctx, found.courtesy)
    if found.group:
        return MotifList(*found.group)
    if len(found.named) == 1:
        ctx.note(lacking)
        return Card(found.named[0].motif.id, found.named[0].region)
    if found.named:
        entries = [(each, await _compared(ctx, each)) for each in found.named]
        return await _numbered(ctx, ctx.t("answer-side-by-side"), entries)
    if not found.answers:
        return await _nothing(ctx, screen.words, found)

    page = paged(ctx, screen, found.answers, PAGE_LENGTH)
    heading = lines(ctx.t("answer-to", words=screen.words), lacking, page.number)
    rows = [page.turns]
    if found.answers[0].occasion:
        if not any(each.entry.motif for each in found.answers) and found.wants_motif:
            heading = lines(heading, ctx.t("answer-no-motif"))
        own = ctx.t("answer-own-region", region=ctx.preferences.region or "?")
        plan = TypedOrder(screen.words).button(ctx.t("answer-plan"))
        rows += [[plan], [AskOwnRegion().button(own)]]
    quoted = [await _quoted(ctx, each) for each in page.entries]
    return await _numbered(ctx, heading, quoted, page.start, rows)


@handles
async def ask_own_region(ctx: Context, _: AskOwnRegion) -> View:
    choices = [SetOwnRegion(r).button(r or ctx.t("list-no-region")) for r in (*REGIONS, "")]
    return View(ctx.t("answer-ask-region"), packed(choices))


@handles
async def set_own_region(ctx: Context, action: SetOwnRegion) -> Outcome:
    await preferences.save(ctx.db, ctx.person, "region", action.region)
    ctx.preferences = await preferences.load(ctx.db, ctx.chat, ctx.person)
    return Step.BACK


def _asked(ctx: Context) -> Answer:
    return Answer(ctx.words[: terms.MAX_LENGTH])


async def _courteous(ctx: Context, courtesy: str) -> Outcome:
    if courtesy == "greeting":
        return Menu()
    await ctx.say(ctx.t("talk-thanks"))
    return None


async def _nothing(ctx: Context, words: str, found: Found) -> View:
    """Says so, and offers the names and the words that come nearest."""
    catalogue = await ctx.catalogue()
    near = [
        Card(each.id).button(wording.label(catalogue, each))
        if isinstance(each, Motif)
        else impression_button(ctx, catalogue, each.name)
        for each in found.similar
    ]
    near += [Answer(f"motif {word}").button(f"“{word}”") for word in found.nearest]
    nothing = ctx.t("words-nothing", words=clip(words, MAX_NAME))
    text = paragraphs(nothing, ctx.t("words-near") if near else None)
    return View(text, in_rows(near[:MAX_SUGGESTIONS]))


async def _numbered(
    ctx: Context,
    heading: Html,
    entries: Sequence[tuple[Named | None, Html]],
    start: int = 0,
    rows: Sequence[Sequence[Button]] = (),
) -> View:
    """Each entry's text, and for a motif its picture and the button to its card."""
    catalogue, numbered = await ctx.catalogue(), list(enumerate(entries, start + 1))
    named = [(n, *each) for n, (each, _) in numbered if each]
    shown = [(n, p) for n, motif, _ in named for p in catalogue.pictures_of(motif.id)[:1]]
    unchecked = wording.unchecked(ctx, (form_in(motif, region) for _, motif, region in named))
    text = paragraphs(
        heading,
        *(join([f"{n}.", said], " ") for n, (_, said) in numbered),
        ctx.t("unchecked") if len(named) < len(entries) else unchecked,
        pictures.credit_lines(ctx, shown),
    )
    cards = packed(Card(m.id, region).button(f"{n}. {m.name}") for n, m, region in named)
    return View(text, [*cards, *rows], await pictures.contact_sheet(ctx, shown) if shown else None)


async def _quoted(ctx: Context, answer: index.Answer) -> tuple[Named | None, Html]:
    entry, sentence = answer.entry, answer.sentence
    motif = (await ctx.catalogue()).motifs.get(entry.motif or "")
    name = motif.name if motif else plain(ctx.t(f"answer-{entry.kind}"))
    return Named(motif, entry.region) if motif else None, lines(
        wording.title(ctx, Motif("", name, region=entry.region)),
        clip(sentence.said(ctx.language), MAX_SENTENCE) if sentence else ctx.t("meaning-unknown"),
        ctx.t("answer-by-meaning") if answer.by_meaning else None,
        ctx.t("answer-rank") if entry.advice == "reserved-for" else None,
        ctx.t("answer-local") if sentence and sentence.local else None,
        wording.cited(ctx, sentence.sources[:MAX_SOURCES]) if sentence else None,
    )


async def _compared(ctx: Context, named: Named) -> Html:
    form = form_in(*named)
    places = join(place_in(ctx.language, place) for place in form.placement[: wording.MAX_LISTED])
    return lines(
        wording.summary(ctx, await ctx.catalogue(), form, MAX_SENTENCE),
        form.text("look", ctx.language),
        places and ctx.t("card-places", places=places),
        wording.cited(ctx, form.sources[:MAX_SOURCES]),
    )


async def inline(ctx: Context) -> None:
    """Type the bot's name and some words in any chat, and share a motif's card there."""
    query, catalogue = ctx.update.inline_query, await ctx.catalogue()
    assert query
    words = query.query.strip()
    found = motifs_of(catalogue, await _find(ctx, words) if words else Found(Group("all")))
    start = int(query.offset) if query.offset.isdecimal() else 0
    page, end = [form_in(*each) for each in found[start:][:INLINE_LENGTH]], start + INLINE_LENGTH

    # A result cannot upload, so a card has its picture only once the bot has sent it somewhere.
    motifs = {
        pictures.key_of(ctx, [(None, picture)], side): motif.id
        for side in (pictures.SAVER_SIDE, pictures.SIDE)
        for motif in page
        for picture in catalogue.pictures_of(motif.id)[:1]
    }
    uploaded = await uploads.known(ctx.db, ctx.app.bot.id, motifs)
    known = {motif: uploaded[key] for key, motif in motifs.items() if key in uploaded}

    async def offer(file_ids: dict[str, str]) -> None:
        results = [_result(ctx, catalogue, m, file_ids.get(m.id)) for m in page]
        more = str(end) if end < len(found) else ""
        await query.answer(results, CACHE_SECONDS, is_personal=True, next_offset=more)

    with suppress(TelegramError):  # The person has typed on by now, so a late answer is no use.
        try:
            await offer(known)
        except BadRequest as error:
            if known and "too old" not in error.message.lower():  # A file id has gone stale.
                await offer({})


def _result(
    ctx: Context, catalogue: Catalogue, motif: Motif, file_id: str | None
) -> telegram.InlineQueryResult:
    key, title = wording.card_key(motif.id), shorten(wording.label(catalogue, motif), MAX_NAME)
    summary = wording.summary(ctx, catalogue, motif, CLIP)
    unchecked = wording.unchecked(ctx, [motif])
    link = telegram.InlineKeyboardButton(plain(ctx.t("card-open")), link_to(ctx, motif))
    more = telegram.InlineKeyboardMarkup([[link]])
    description = plain(wording.meaning(ctx, motif, 100))
    if file_id:
        note = pictures.picture_note(ctx, catalogue.pictures_of(motif.id)[0])
        caption = paragraphs(summary, lines(note, unchecked))
        if length(caption) <= MessageLimit.CAPTION_LENGTH:
            return telegram.InlineQueryResultCachedPhoto(
                key, file_id, title, description, caption, more, parse_mode=ParseMode.HTML
            )
    words = telegram.InputTextMessageContent(paragraphs(summary, unchecked), ParseMode.HTML)
    return telegram.InlineQueryResultArticle(key, title, words, more, description=description)
