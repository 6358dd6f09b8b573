"""A label for the buyer: her own photo or a plan, the motifs' meanings, and perhaps her name."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import IntEnum

from bot.botapi.markup import Button, Rows, join, lines, plain
from bot.botapi.sender import Photo, QuoteGone
from bot.chat import wording
from bot.chat.actions import packed, short_key
from bot.chat.browse.cards import site
from bot.chat.context import Context, Refusal
from bot.chat.search.buttons import KEYBOARD
from bot.chat.weave import codes, plans
from bot.chat.weave.buttons import PHOTO_LABEL, PICK, PLAN_LABEL, REOPEN, TYPE_MOTIF
from core import photo, sheet
from core.cloth import label
from data.catalogue import lookup
from data.catalogue.motif import Motif
from data.chat import questions
from data.chat.saved_searches import Search
from data.planning import pictures
from data.planning.plan import PARTS
from data.recognition.result import Result

MAX_MOTIFS = 4
MAX_NAME = 60
CANDIDATES = 6
KEY = 8  # characters for each motif
SIDE = 900
TICK = "✓"
ASKED_NAME, ASKED_MOTIF = "label-name", "label-motif"


class Naming(IntEnum):
    NONE = 0
    OWN = 1  # as Telegram has it
    ASK = 2


def button(ctx: Context, search: Search) -> Button:
    """For a search's answer."""
    return PHOTO_LABEL.button(ctx.t("label-button"), search.id, "", Naming.NONE)


async def for_plan(ctx: Context, code: str, naming: int) -> None:
    await codes.read_plan(ctx, code)
    if naming == Naming.ASK:
        await _ask_name(ctx, code, lambda text, how: PLAN_LABEL.button(text, code, how))
    else:
        await _send_for_plan(ctx, code, _own_name(ctx) if naming == Naming.OWN else "")


async def for_photo(ctx: Context, search_id: int, keys: str, naming: int) -> None:
    """With no `keys`, the motifs that the search is sure of. If there is none, she picks."""
    search, result = await _own_search(ctx, search_id)
    motifs = await _picked(ctx, keys) or await _sure(ctx, result)
    keys = _keys(motifs)
    if not motifs:
        ctx.stop_editing()
        await pick(ctx, search_id, "")
    elif naming == Naming.ASK:
        subject = f"{search_id}:{keys}"
        await _ask_name(
            ctx, subject, lambda text, how: PHOTO_LABEL.button(text, search_id, keys, how)
        )
    else:
        await _send_for_photo(ctx, search, motifs, _own_name(ctx) if naming == Naming.OWN else "")


async def pick(ctx: Context, search_id: int, keys: str, offered: Sequence[Motif] = ()) -> None:
    """The search's candidates, or those `offered`, of which a tap ticks or unticks one."""
    _, result = await _own_search(ctx, search_id)
    catalogue, picked = await ctx.catalogue(), await _picked(ctx, keys)
    found = offered or [catalogue.motifs[m] for m in result.motifs if m in catalogue.motifs]
    buttons = []
    for motif in {motif.id: motif for motif in [*found[:CANDIDATES], *picked]}.values():
        ticked = motif in picked
        after = [m for m in picked if m != motif] if ticked else [*picked, motif][-MAX_MOTIFS:]
        text = f"{TICK * ticked} {wording.label(catalogue, motif)}".strip()
        buttons.append(PICK.button(text, search_id, _keys(after)))
    rows = packed(buttons)
    if ctx.private:
        rows.append([TYPE_MOTIF.button(ctx.t("label-type-motif"), search_id, _keys(picked))])
    if picked:
        rows.append([PHOTO_LABEL.button(ctx.t("label-make"), search_id, _keys(picked), 0)])
    rows.append([KEYBOARD.button(ctx.t("search-back"), search_id)])
    await ctx.edit(ctx.t("label-pick", most=MAX_MOTIFS), rows)


async def ask_motif(ctx: Context, search_id: int, keys: str) -> None:
    await _own_search(ctx, search_id)
    keys = _keys(await _picked(ctx, keys))
    await questions.ask(ctx.db, ctx.person, ASKED_MOTIF, f"{search_id}:{keys}")
    await ctx.edit(ctx.t("label-ask-motif"), [[PICK.button(ctx.t("plan-back"), search_id, keys)]])


async def answer(ctx: Context) -> bool:
    """Her typed name or motif. After an answer that will not do, the question stays open."""
    message = ctx.message
    if not ctx.private or not message.text:
        return False
    sent = (message.message_id, message.date.timestamp())
    question = await questions.open_question(ctx.db, ctx.person, *sent)
    if question is None or question.topic not in (ASKED_NAME, ASKED_MOTIF):
        return False
    subject, of_photo, keys = question.subject.partition(":")
    if question.topic == ASKED_MOTIF:
        near = lookup.find(await ctx.catalogue(), message.text).near
        motifs = [entry for entry in near if isinstance(entry, Motif)]
        if not motifs:
            back = PICK.button(ctx.t("plan-back"), int(subject), keys)
            await ctx.say(ctx.t("label-no-motif", words=message.text), [[back]])
            return True
        await questions.close_question(ctx.db, ctx.person, message.message_id)
        await pick(ctx, int(subject), keys, motifs)
        return True
    name = _checked(ctx, message.text)
    await questions.close_question(ctx.db, ctx.person, message.message_id)
    if of_photo:
        search, _ = await _own_search(ctx, int(subject))
        await _send_for_photo(ctx, search, await _picked(ctx, keys), name)
    else:
        await _send_for_plan(ctx, subject, name)
    return True


async def _send_for_plan(ctx: Context, code: str, name: str) -> None:
    plan, charts = await codes.read_plan(ctx, code)
    known = [plan.known(part) for part in PARTS]
    entries = [
        _entry(ctx, motif, plans.part_name(ctx, plan, part))
        for motif, part in zip(known, PARTS, strict=True)
    ]
    title = await plans.title(ctx, plan)
    footnote = f"{plain(plans.illustration_note(ctx, plan, charts))} {_footnote(ctx, known)}"
    maker = _maker(ctx, name)

    def page() -> label.Label:
        shown = plans.with_swatches(entries, plan, charts)
        return label.Label(title, maker, pictures.garment(plan, charts), shown, footnote)

    rows = [
        [PLAN_LABEL.button(_name_button(ctx, name), code, Naming.ASK)],
        [REOPEN.button(ctx.t("plan-back-to-plan"), code)],
    ]
    await _send(ctx, page, rows)


async def _send_for_photo(ctx: Context, search: Search, motifs: list[Motif], name: str) -> None:
    await ctx.toast()
    async with ctx.app.downloaded(search.file_id) as content, ctx.app.computing:
        pixels = await asyncio.to_thread(photo.decode, content, SIDE)
    entries = [_entry(ctx, motif, "") for motif in motifs]
    title = plain(ctx.t("label-title" if any(e.meaning for e in entries) else "label-title-plain"))
    maker, keys = _maker(ctx, name), _keys(motifs)
    page = label.Label(title, maker, pixels, entries, _footnote(ctx, motifs))
    buttons = [
        PHOTO_LABEL.button(_name_button(ctx, name), search.id, keys, Naming.ASK),
        PICK.button(ctx.t("label-change-motifs"), search.id, keys),
    ]
    back = KEYBOARD.button(ctx.t("search-back"), search.id)
    # A group's photo is not posted again once its message has been deleted.
    ctx.destination = replace(ctx.destination, needs_quote=not ctx.private)
    try:
        await _send(ctx, lambda: page, [buttons, [back]])
    except QuoteGone:
        ctx.stop_quoting()
        raise Refusal(ctx.t("reading-photo-deleted")) from None


async def _send(ctx: Context, page: Callable[[], label.Label], rows: Rows) -> None:
    """With no caption, so that forwarding sends the buyer only the label."""
    await ctx.toast()
    async with ctx.app.computing:
        jpeg = await asyncio.to_thread(lambda: sheet.light(label.draw(page()), plans.MOST_BYTES))
    await ctx.show(Photo.once(jpeg), "", rows)


def _entry(ctx: Context, motif: Motif, part: str) -> label.Entry:
    documented = any(form.meaning(ctx.language) for form in (motif, *motif.elsewhere))
    meaning = plain(wording.meaning(ctx, motif, 400)) if documented else ""
    return label.Entry(motif.name, " · ".join(filter(None, [part, motif.region])), meaning)


def _footnote(ctx: Context, motifs: Sequence[Motif]) -> str:
    """The first source of each meaning, by its site."""
    cited = [s for motif in motifs if motif.meaning(ctx.language) for s in motif.sources[:1]]
    sites = dict.fromkeys(site(source) or source[:60] for source in cited)
    said = [
        ctx.t("label-sources", sites=join(sites)) if sites else None,
        wording.unchecked(ctx, motifs),
    ]
    return plain(join(said, " "))


def _maker(ctx: Context, name: str) -> str:
    return plain(ctx.t("label-maker", name=name)) if name else ""


def _name_button(ctx: Context, name: str) -> str:
    return ctx.t("label-change-name" if name else "label-add-name")


async def _ask_name(ctx: Context, subject: str, button: Callable[[str, Naming], Button]) -> None:
    """In a group the bot cannot wait for typed words, so only her Telegram name is offered."""
    rows = [[button(ctx.t("label-no-name"), Naming.NONE)]]
    if own := ctx.user and label.printable(ctx.user.full_name[:MAX_NAME]):
        rows.insert(0, [button(own, Naming.OWN)])
    if ctx.private:
        await questions.ask(ctx.db, ctx.person, ASKED_NAME, subject)
    await ctx.say(
        lines(ctx.t("label-ask-name"), ctx.t("label-type-name") if ctx.private else None), rows
    )


def _own_name(ctx: Context) -> str:
    return _checked(ctx, ctx.user.full_name[:MAX_NAME]) if ctx.user else ""


def _checked(ctx: Context, name: str) -> str:
    if len(name) > MAX_NAME:
        raise Refusal(ctx.t("label-name-long", most=MAX_NAME))
    if not (kept := label.printable(name)):
        raise Refusal(ctx.t("label-name-unprintable"))
    return kept


async def _own_search(ctx: Context, search_id: int) -> tuple[Search, Result]:
    search = await ctx.resume_search(search_id)
    if search.person != ctx.person:
        raise Refusal(ctx.t("label-not-yours"))
    if not search.file_id or search.result is None:
        raise Refusal(ctx.t("search-expired"))
    return search, search.result


async def _sure(ctx: Context, result: Result) -> list[Motif]:
    found = [part.motif for part in result.parts if part.sure]
    if result.verdict == "match":
        found.insert(0, next(iter(result.motifs)))
    motifs = (await ctx.catalogue()).motifs
    return [motifs[motif] for motif in dict.fromkeys(found) if motif in motifs][:MAX_MOTIFS]


async def _picked(ctx: Context, keys: str) -> list[Motif]:
    motifs = (await ctx.catalogue()).motifs
    ids = (codes.keyed(ctx, motifs, key) for key in keys.split("-")[:MAX_MOTIFS] if key)
    return [motifs[motif] for motif in dict.fromkeys(ids)]


def _keys(motifs: Sequence[Motif]) -> str:
    return "-".join(short_key(motif.id)[:KEY] for motif in motifs)
