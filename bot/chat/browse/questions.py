"""Typed words: a name opens its card or list, and a question gets the sentences that match it."""

import asyncio
import re
from collections.abc import Sequence

from telegram import Message

from bot.botapi.markup import Button, Html, clip, join, lines, paragraphs, plain
from bot.chat import wording
from bot.chat.actions import Action, in_rows, packed, short_key
from bot.chat.browse import cards, lists
from bot.chat.context import Context, Refusal
from bot.chat.weave.buttons import ORDER
from bot.chat.weave.codes import wishes
from data.catalogue.lookup import Suggestions, by_family, by_region, find, group_named
from data.catalogue.motif import Impression, Motif
from data.catalogue.snapshot import Catalogue
from data.lore import index, terms
from data.lore.index import Answer

MORE = Action("answers", (int,), once=True)  # the page

PAGE_LENGTH = 4
MAX_SENTENCE = 500
MAX_SOURCES = 2  # The card has the rest.
MAX_SUGGESTIONS = 10
MAX_NAME_WORDS = 4  # A longer message that only holds a name, as "Kabut", is about something else.
_QUOTED = re.compile("“(.+?)”$", re.MULTILINE)


async def motifs(ctx: Context) -> None:
    await (look_up(ctx) if ctx.words else lists.send(ctx, lists.REGIONS))


async def impressions(ctx: Context) -> None:
    await (look_up(ctx) if ctx.words else lists.send(ctx, lists.IMPRESSIONS))


async def words(ctx: Context) -> bool:
    if not (ctx.message.text and ctx.addressed):
        return False
    # A group's reply to the bot is mostly talk, so it is answered only if it is a name.
    await look_up(ctx, quietly=not (ctx.private or ctx.mentioned))
    return True


async def look_up(ctx: Context, *, quietly: bool = False) -> None:
    catalogue = await ctx.catalogue()
    found = find(catalogue, ctx.words)
    if await _open_group(ctx, catalogue, found, quietly=quietly):
        return
    # A name that is only spelt alike yields to a word that the catalogue really has.
    asking = not (quietly or found.exact)
    answers = await _ask(ctx, catalogue, ctx.words) if asking else []
    if answers and not (isinstance(found.sure, Motif) and answers[0].entry.motif == found.sure.id):
        await _answer(ctx, catalogue, ctx.words, answers, 0)
    elif isinstance(found.sure, Motif):
        await cards.show(ctx, catalogue, found.sure)
    elif found.sure:
        await lists.send(ctx, short_key(found.sure.name))
    elif found.near and len(ctx.words.split()) <= MAX_NAME_WORDS and not quietly:
        buttons = [_button(ctx, catalogue, entry) for entry in found.near[:MAX_SUGGESTIONS]]
        await ctx.say(ctx.t("words-near"), in_rows(buttons, 1))
    elif not quietly:
        await ctx.say(ctx.t("words-nothing", words=clip(ctx.words, wording.MAX_NAME)))


async def more(ctx: Context, page: int) -> None:
    """The question is read back from the answer that quotes it, so the bot need not keep it."""
    tapped = ctx.tap and ctx.tap.message
    text = (tapped.text or tapped.caption) if isinstance(tapped, Message) else None
    if not (quoted := _QUOTED.search(text or "")):
        raise Refusal(ctx.t("button-unknown"))
    catalogue = await ctx.catalogue()
    answers = await _ask(ctx, catalogue, quoted[1])
    if not 0 <= page * PAGE_LENGTH < len(answers):
        raise Refusal(ctx.t("entry-gone"))
    await _answer(ctx, catalogue, quoted[1], answers, page)


async def _ask(ctx: Context, catalogue: Catalogue, question: str) -> list[Answer]:
    return await asyncio.to_thread(index.ask, catalogue, question, lore=ctx.home.starter)


async def _open_group(
    ctx: Context, catalogue: Catalogue, found: Suggestions, *, quietly: bool
) -> bool:
    """A family's name lists the family, unless it is one motif's own name, as Pucuk Rebung is."""
    own_name = isinstance(found.sure, Motif) and group_named([found.sure.name], ctx.words)
    if not own_name and (family := group_named(by_family(catalogue), ctx.words)):
        await lists.send(ctx, cards.FAMILY + short_key(family))
    elif not (quietly or own_name) and (region := group_named(by_region(catalogue), ctx.words)):
        await lists.send(ctx, cards.REGION + short_key(region))
    else:
        return False
    return True


async def _answer(
    ctx: Context, catalogue: Catalogue, question: str, answers: Sequence[Answer], page: int
) -> None:
    first = page * PAGE_LENGTH
    shown = list(enumerate(answers[first:][:PAGE_LENGTH], first + 1))
    named = [(n, catalogue.motifs[a.entry.motif]) for n, a in shown if a.entry.motif]
    pictures = [(n, p) for n, motif in named for p in catalogue.pictures_of(motif.id)[:1]]
    text = paragraphs(
        ctx.t("answer-to", words=clip(question, terms.MAX_LENGTH)),
        *(_entry(ctx, catalogue, number, answer) for number, answer in shown),
        ctx.t("unchecked")
        if len(named) < len(shown)
        else wording.unchecked(ctx, (m for _, m in named)),
    )
    rows = packed([cards.button(f"{number}. {motif.name}", motif) for number, motif in named])
    if first + PAGE_LENGTH < len(answers):
        rows.append([MORE.button(ctx.t("answer-more"), page + 1)])
    if occasion := answers[0].occasion:
        rows.append([ORDER.button(ctx.t("answer-plan"), wishes(occasion))])
    if pictures:
        await ctx.show(cards.contact_sheet(ctx, pictures, ""), text, rows)
    else:
        await ctx.say(text, rows)


def _entry(ctx: Context, catalogue: Catalogue, number: int, answer: Answer) -> Html:
    entry, sentence = answer.entry, answer.sentence
    motif = catalogue.motifs.get(entry.motif or "")
    name = clip(motif.name, wording.MAX_NAME) if motif else plain(ctx.t(f"answer-{entry.kind}"))
    title = ctx.t(
        "motif-title-region" if entry.region else "motif-title", name=name, region=entry.region
    )
    return lines(
        join([f"{number}.", title], " "),
        clip(sentence.said(ctx.language), MAX_SENTENCE) if sentence else ctx.t("meaning-unknown"),
        ctx.t("answer-by-meaning") if answer.by_meaning else None,
        ctx.t("answer-rank") if entry.advice == "reserved-for" else None,
        ctx.t("answer-local") if sentence and sentence.local else None,
        cards.cited(ctx, sentence.sources[:MAX_SOURCES]) if sentence else None,
    )


def _button(ctx: Context, catalogue: Catalogue, entry: Motif | Impression) -> Button:
    if isinstance(entry, Motif):
        return cards.button(wording.label(catalogue, entry), entry)
    label = wording.impression_label(ctx, catalogue, entry.name)
    return cards.IMPRESSION.button(label, short_key(entry.name))
