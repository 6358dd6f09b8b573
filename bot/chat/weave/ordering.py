"""/rancang: for what, which garment and which region, and her measures whenever she gives them."""

import re
from dataclasses import replace

from bot.botapi.markup import clip, join, lines, paragraphs
from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.screens import Outcome, Shown, Step, answers, handles, paged
from bot.chat.states import Ordering, TypedOrder
from bot.chat.view import Action, Button, Screen, View, Waits, in_rows, packed
from bot.chat.weave import plans
from bot.chat.weave.plans import Planned, PlanSize, Wishes
from data.catalogue.motif import slug
from data.chat import preferences, screens
from data.lore import terms
from data.lore.facts import occasions
from data.planning import choosing, measures, words
from data.planning.measures import Measures, Reading
from data.planning.plan import GARMENTS, MAX_IMPRESSIONS, REGIONS, Order

PAGE = 14
_PLANNING = re.compile(r"\b(me)?rancang(kan)?\b|\bplan\b", re.IGNORECASE)


class ChooseTradition(Action):
    order: Ordering


class AskNumber(Screen, passing=True):
    """What the first unclear number of its measures means."""

    about: Planned | Ordering


async def requested(ctx: Context) -> Outcome:
    """Words with no command that order a cloth, or give measures for the one that she is at."""
    if not (ctx.message.text and ctx.addressed):
        return Step.PASS
    measured = measures.spoken(ctx.words)
    if not (measured or _PLANNING.search(ctx.words)):
        return Step.PASS
    if "elsewhere" in terms.read_question(ctx.words, ()).roles:  # such as its price
        return Step.PASS
    order = await _order(ctx, ctx.words)
    measured = measured and not terms.QUESTION.search(ctx.words.rstrip("?"))
    if measured and not _PLANNING.search(ctx.words) and (at := await _continued(ctx, order)):
        return _told(ctx, at, ctx.words)
    ordered = measured or order.garment or order.occasion
    return TypedOrder() if ordered and (ctx.private or ctx.mentioned) else Step.PASS


async def _continued(ctx: Context, said: Ordering) -> Planned | Ordering | None:
    """The plan or the order that she is at, unless her words are about another cloth."""
    sent = ctx.message.date.timestamp()
    last = Shown.read(await screens.latest(ctx.db, ctx.lane, ctx.update_id, sent))
    trail = reversed(last.trail if last else ())
    if not (at := next((each for each in trail if isinstance(each, Planned | Ordering)), None)):
        return None
    before = vars(at.order if isinstance(at, Planned) else at)
    named = {name: new for name in ("garment", "occasion", "region") if (new := vars(said)[name])}
    if any(before[name] not in ("", new) for name, new in named.items()):
        return None
    return at if isinstance(at, Planned) else replace(at, **named)


@handles
async def typed(ctx: Context, action: TypedOrder) -> Outcome:
    text = action.words or (ctx.words if ctx.items else "")
    return _told(ctx, await _order(ctx, text), text)


async def _order(ctx: Context, text: str) -> Ordering:
    """Her words answer whichever questions they can."""
    catalogue, typed = await ctx.catalogue(), f"-{slug(text[: terms.MAX_LENGTH])}-"
    asked = [*filter(None, map(terms.term_of, terms.read_question(text, ()).phrases))]
    said = {word for term in asked for word in (term.typed, *term.same)}
    impressions = tuple(
        name
        for name, each in catalogue.impressions.items()
        if any(slug(n) and f"-{slug(n)}-" in typed for n in (name, each.english, each.malay))
    )
    named = {term.occasion for term in asked}
    return Ordering(
        "" if impressions else next((id_ for id_ in occasions() if id_ in named), ""),
        impressions[:MAX_IMPRESSIONS],
        next((name for name in GARMENTS if name in said), ""),
        next((name for name in REGIONS if name.lower() in said), ""),
    )


@handles
async def ask(ctx: Context, order: Ordering) -> Outcome:
    """The first question that is still open, or else the plan."""
    options = await plans.options(ctx)
    if not (purpose := await plans.purpose(ctx, order.occasion, order.impressions)):
        rows = packed(
            replace(order, occasion=each.id).button(each.name[ctx.language])
            for each in occasions().values()
        )
        by_impression = Wishes(order).button(ctx.t("plan-by-impression"))
        return View(ctx.t("plan-ask-occasion"), [*rows, [by_impression]])
    if not (garment := next((name for name in GARMENTS if name == order.garment), None)):
        rows = packed(
            replace(order, garment=name).button(ctx.t(f"plan-garment-{name}")) for name in GARMENTS
        )
        return View(ctx.t("plan-ask-garment", purpose=purpose), rows)
    if not order.region:
        regions = (ChooseTradition(replace(order, region=name)).button(name) for name in REGIONS)
        return View(ctx.t("plan-ask-region", purpose=purpose), in_rows(regions, 3))
    ordered = Order(garment, order.region, order.occasion, order.impressions)
    with plans.limits(ctx):
        return Planned.of(choosing.propose(options, ordered, order.measures.given))


@handles
async def tradition(ctx: Context, choice: ChooseTradition) -> Outcome:
    """Answers to her questions then begin with this region too."""
    await preferences.save(ctx.db, ctx.person, "region", choice.order.region)
    return choice.order


@handles
async def wishes(ctx: Context, state: Wishes) -> View:
    catalogue, chosen = await ctx.catalogue(), state.order.impressions

    def label(name: str) -> str:
        return wording.impression_label(ctx, catalogue, name)

    def button(name: str) -> Button:
        ticked = name in chosen
        after = tuple(each for each in chosen if each != name) if ticked else (*chosen, name)
        order = replace(state.order, impressions=after)
        to = order if len(after) >= MAX_IMPRESSIONS else replace(state, order=order)
        return to.button(f"✓ {label(name)}" if ticked else label(name))

    page = paged(ctx, state, sorted(catalogue.impressions, key=label), PAGE)
    so_far = ctx.t("plan-chosen", names=join(map(label, chosen))) if chosen else None
    onward = [state.order.button(ctx.t("plan-go-on"))] if chosen else []
    asked = ctx.t("plan-ask-impressions", most=MAX_IMPRESSIONS)
    rows = [*packed(map(button, page.entries)), page.turns, onward]
    return View(paragraphs(asked, lines(so_far, page.number)), rows)


@handles
async def ask_size(ctx: Context, state: PlanSize) -> View:
    figures = plans.figures(ctx, await state.plan.read(ctx))
    return View(paragraphs(figures, ctx.t("plan-ask-size")), waits=Waits.NAME)


@answers
async def typed_size(ctx: Context, state: PlanSize) -> Outcome:
    return await _answer(ctx, state.plan)


@handles
async def ask_number(ctx: Context, state: AskNumber) -> View:
    given, number = state.about.measures, state.about.measures.unclear[0]

    def button(reading: Reading) -> Button:
        said = ctx.t(
            f"measure-as-{reading.quantity}",
            number=words.number(ctx.language, reading.number),
            unit=ctx.t("measure-inch") if reading.unit == "inch" else reading.unit,
        )
        return _measured(state.about, given.answered(reading)).button(said)

    none = _measured(state.about, given.answered(None)).button(ctx.t("measure-none"))
    text = ctx.t("measure-ask", words=clip(number.words, wording.MAX_NAME))
    return View(text, in_rows([*map(button, number.readings), none]), waits=Waits.NAME)


@answers
async def retyped_number(ctx: Context, state: AskNumber) -> Outcome:
    return await _answer(ctx, replace(state.about, measures=state.about.measures.answered(None)))


async def _answer(ctx: Context, about: Planned | Ordering) -> Outcome:
    if not measures.has_number(ctx.words):
        raise Refusal(ctx.t("measure-no-number"))
    if isinstance(told := _told(ctx, about, ctx.words), Planned):
        await told.read(ctx)  # If the parts do not fit that size, she is asked again.
    return told


def _told(ctx: Context, about: Planned | Ordering, text: str) -> Screen:
    with plans.limits(ctx):
        return _measured(about, about.measures.told(text))


def _measured(about: Planned | Ordering, given: Measures) -> Screen:
    about = replace(about, measures=given)
    return AskNumber(about) if given.unclear else about
