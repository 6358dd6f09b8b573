"""A label for the buyer: her own photo or a plan, the motifs' meanings, and perhaps her name."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.botapi.markup import Html, join, plain
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.screens import Outcome, answers, handles
from bot.chat.states import LabelPhoto
from bot.chat.view import Action, Screen, State, Then, View, Waits, in_rows, packed
from bot.chat.weave import plans
from bot.chat.weave.plans import PlanLabel
from core import photo, sheet
from core.cloth import label
from core.paper import printable
from data.catalogue import lookup
from data.catalogue.motif import Motif
from data.chat.saved_searches import Search
from data.planning import words
from data.recognition.result import Result
from data.text import site_of

MAX_MOTIFS = 4
MAX_NAME = 60
CANDIDATES = 6
SIDE = 900


class PhotoLabel(Screen, lasting=True):
    search: int
    motifs: tuple[str, ...]


class TickMotifs(Screen):
    """The search's candidates, or those `offered`, of which a tap ticks or unticks one."""

    search: int
    ticked: tuple[str, ...]
    offered: tuple[str, ...] = ()

    @property
    def place(self) -> object:
        return TickMotifs, self.search


class AskLabelMotif(Screen):
    ticks: TickMotifs


class AskMaker(Screen):
    label: Then


class SignLabel(Action, lasting=True):
    """With her name as Telegram has it. No state holds a name, so none is stored."""

    label: Then


@handles
async def begin(ctx: Context, action: LabelPhoto) -> Outcome:
    """A guess is printed only once she has ticked it."""
    _, result = await _own_search(ctx, action.search)
    found = [part.result for part in result.parts] or [result]
    sure = [next(iter(each.motifs)) for each in found if each.verdict == "match"]
    known = (await ctx.catalogue()).motifs
    motifs = tuple(motif for motif in dict.fromkeys(sure) if motif in known)[:MAX_MOTIFS]
    if motifs and len(sure) == len(found):
        return PhotoLabel(action.search, motifs)
    return TickMotifs(action.search, motifs)


@handles
async def tick(ctx: Context, state: TickMotifs) -> View:
    _, result = await _own_search(ctx, state.search)
    catalogue = await ctx.catalogue()
    likely = state.offered or dict.fromkeys([*(p.motif for p in result.parts), *result.motifs])
    listed = [motif for motif in likely if motif in catalogue.motifs][:CANDIDATES]
    buttons = []
    for motif in await _motifs(ctx, [*listed, *state.ticked]):
        ticked, others = motif.id in state.ticked, [m for m in state.ticked if m != motif.id]
        after = tuple(others if ticked else [*others, motif.id][-MAX_MOTIFS:])
        name = wording.label(catalogue, motif)
        buttons.append(replace(state, ticked=after).button(f"✓ {name}" if ticked else name))
    make = PhotoLabel(state.search, state.ticked).button(ctx.t("label-make"))
    last = [AskLabelMotif(state).button(ctx.t("label-type-motif")), make if state.ticked else None]
    return View(ctx.t("label-pick", most=MAX_MOTIFS), [*packed(buttons), *in_rows(last)])


@handles
async def ask_motif(ctx: Context, state: AskLabelMotif) -> View:
    await _own_search(ctx, state.ticks.search)
    return View(ctx.t("label-ask-motif"), waits=Waits.NAME)


@answers
async def typed_motif(ctx: Context, state: AskLabelMotif) -> Outcome:
    if not (near := lookup.find(await ctx.catalogue(), ctx.words).motifs):
        raise Refusal(ctx.t("label-no-motif", words=ctx.words))
    return replace(state.ticks, offered=tuple(motif.id for motif in near))


@handles
async def ask_maker(ctx: Context, state: AskMaker) -> View:
    if isinstance(state.label, PhotoLabel):
        await _own_search(ctx, state.label.search)
    own = _own_name(ctx)
    buttons = [SignLabel(state.label).button(own) if own else None]
    buttons.append(state.label.button(ctx.t("label-no-name")))
    return View(ctx.t("label-ask-name"), in_rows(buttons), waits=Waits.NAME)


@answers
async def typed_maker(ctx: Context, state: AskMaker) -> View:
    if len(ctx.words) > MAX_NAME:
        raise Refusal(ctx.t("label-name-long", most=MAX_NAME))
    if not (name := printable(ctx.words)):
        raise Refusal(ctx.t("label-name-unprintable"))
    return await _label(ctx, state.label, name)


@handles
async def sign(ctx: Context, action: SignLabel) -> View:
    return await _label(ctx, action.label, _own_name(ctx))


@handles
async def unsigned(ctx: Context, state: PlanLabel | PhotoLabel) -> View:
    return await _label(ctx, state, "")


async def _label(ctx: Context, state: State, name: str) -> View:
    """With no caption, so that forwarding sends the buyer only the label."""
    maker = plain(ctx.t("label-maker", name=name)) if name else ""
    buttons = [AskMaker(state).button(ctx.t("label-change-name" if name else "label-add-name"))]
    if isinstance(state, PhotoLabel):
        page = await _of_photo(ctx, state, maker)
        buttons.append(TickMotifs(state.search, state.motifs).button(ctx.t("label-change-motifs")))
    else:
        assert isinstance(state, PlanLabel)
        page = await _of_plan(ctx, state, maker)
    await ctx.toast()
    async with ctx.app.computing:
        jpeg = await asyncio.to_thread(lambda: sheet.light(label.draw(page()), plans.MOST_BYTES))
    # A group's photo is not posted again once its message has been deleted.
    needs_quote = isinstance(state, PhotoLabel) and not ctx.private
    return View(Html(), [buttons], Photo.once(jpeg), needs_quote=needs_quote)


async def _of_plan(ctx: Context, state: PlanLabel, maker: str) -> Callable[[], label.Label]:
    plan = await state.plan.read(ctx)
    entries = {
        place: _entry(ctx, plan.known(place), words.place_name(ctx.language, plan, place))
        for place, part in plan.parts.items()
        if part.key
    }
    sources = _footnote(ctx, [*map(plan.known, plan.motifs)])
    footnote = f"{plans.illustration_note(ctx, plan)} {sources}"
    return partial(plans.page, plan, await plans.title(ctx, plan), maker, entries, footnote)


async def _of_photo(ctx: Context, state: PhotoLabel, maker: str) -> Callable[[], label.Label]:
    search, _ = await _own_search(ctx, state.search)
    motifs = await _motifs(ctx, state.motifs)
    await ctx.toast()
    async with ctx.app.downloaded(search.file_id) as content, ctx.app.computing:
        pixels = await asyncio.to_thread(photo.decode, content, SIDE)
    entries = [_entry(ctx, motif, "") for motif in motifs]
    title = plain(ctx.t("label-title" if any(e.meaning for e in entries) else "label-title-plain"))
    return lambda: label.Label(title, maker, pixels, entries, _footnote(ctx, motifs))


def _entry(ctx: Context, motif: Motif, part: str) -> label.Entry:
    documented = any(form.meaning(ctx.language) for form in (motif, *motif.elsewhere))
    meaning = plain(wording.meaning(ctx, motif, 400)) if documented else ""
    return label.Entry(motif.name, " · ".join(filter(None, [part, motif.region])), meaning)


def _footnote(ctx: Context, motifs: Sequence[Motif]) -> str:
    """The first source of each meaning, by its site."""
    cited = [s for motif in motifs if motif.meaning(ctx.language) for s in motif.sources[:1]]
    sites = dict.fromkeys(site_of(source) or source[:60] for source in cited)
    sources = ctx.t("label-sources", sites=join(sites)) if sites else None
    return plain(join([sources, wording.unchecked(ctx, motifs)], " "))


def _own_name(ctx: Context) -> str:
    return (ctx.user and printable(ctx.user.full_name[:MAX_NAME])) or ""


async def _own_search(ctx: Context, search_id: int) -> tuple[Search, Result]:
    """The label is for whoever posted the photo, even if another member asked about it."""
    search = await ctx.resume_search(search_id)
    if (search.owner or search.person) != ctx.person:
        raise Refusal(ctx.t("label-not-yours"))
    if search.result is None:
        raise Refusal(ctx.t("button-out-of-date"))
    return search, search.result


async def _motifs(ctx: Context, ids: Sequence[str]) -> list[Motif]:
    return list(dict.fromkeys([await wording.motif(ctx, motif) for motif in ids]))
