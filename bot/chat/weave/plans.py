"""A plan in the chat: its picture and meanings, swapping a part, its customs and its sheets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from bot.botapi.markup import Html, clip, join, lines, paragraphs, plain
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.photos import aside
from bot.chat.screens import Outcome, handles, paged
from bot.chat.sheets import prints
from bot.chat.states import Ordering
from bot.chat.view import Action, Screen, View, in_rows, packed
from core import cloth, sheet
from core.chart import Chart
from core.chart import sheet as pattern_sheet
from core.cloth import label, whole
from core.cloth.whole import Place
from core.photo import Pixels
from data import gate
from data.catalogue.motif import Motif, slug
from data.charts import kept
from data.home import digest_of
from data.lore.facts import Fact, colours, occasions
from data.photos.access import CHAT
from data.planning import choosing, words
from data.planning.measures import LIMITS, Measures, PastLimit
from data.planning.plan import DYES, MOST_FACTS, PLACES, STRIPES, Order, Part, Plan

VERSION = 2  # Part of the name under which an upload is remembered.
MOST_BYTES, SAVER_BYTES = 150_000, 70_000
CHOICES = 6  # on one picture
TILE = (360, 270)
MARK = "★"


class Planned(Screen):
    order: Order
    parts: tuple[str | int, ...]  # each place's `Part.key`
    colour: str
    measures: Measures

    @classmethod
    def of(cls, plan: Plan) -> "Planned":
        keys = tuple(part.key for part in plan.parts.values())
        return cls(plan.order, keys, plan.colour, Measures(dict(plan.given)))

    @property
    def place(self) -> object:
        return Planned, self.order

    def swapped(self, place: Place, part: Part) -> "Planned":
        keys = dict(zip(PLACES, self.parts, strict=True)) | {place: part.key}
        return replace(self, parts=tuple(keys.values()))

    async def read(self, ctx: Context, *, mending: bool = False) -> Plan:
        """She may have deleted a chart since, or a motif may have lost its own. With `mending`,
        a proposed motif takes its place. Sheets and labels are never of a cloth she has not seen.
        """
        catalogue, every, parts = await ctx.catalogue(), await options(ctx), {}
        for place, key in zip(PLACES, self.parts, strict=True):
            offered = await _own(ctx, [key]) if isinstance(key, int) else every[place]
            if part := next((part for part in offered if part.key == key), None):
                parts[place] = part
        if gone := [place for place in PLACES if place not in parts]:
            if not mending:
                raise Refusal(ctx.t("plan-gone"))
            proposed = choosing.propose(every, self.order, self.measures.given)
            parts = {**proposed.parts, **parts}
            names = join(words.place_name(ctx.language, proposed, place) for place in gone)
            ctx.note(ctx.t("plan-mended", parts=names))
        plan = Plan(self.order, parts, self.colour, self.measures.given)
        drawings = (catalogue.drawing_of(motif.id) for motif in plan.motifs.values())
        await gate.check(ctx.db, CHAT, [*filter(None, drawings)])
        with limits(ctx):
            _ = plan.cloth
        return plan


class SwapMotif(Screen, passing=True):
    plan: Planned
    where: Place
    own: bool = False  # from her own charts
    page: int = 0

    @property
    def place(self) -> object:
        return SwapMotif


class SwapColour(Screen, passing=True):
    plan: Planned


class Wishes(Screen):
    """The impressions, of which a tap ticks or unticks one."""

    order: Ordering
    page: int = 0

    @property
    def place(self) -> object:
        return Wishes


class PlanSize(Screen):
    plan: Planned


class PlanCustoms(Screen):
    plan: Planned


class PlanSheets(Screen):
    plan: Planned


class PlanSheet(Screen, lasting=True):
    plan: Planned
    number: int  # from 0


class PrintPlan(Action, lasting=True):
    plan: Planned


class PlanLabel(Screen, lasting=True):
    plan: Planned


@handles
async def show(ctx: Context, state: Planned) -> View:
    plan = await state.read(ctx, mending=True)
    state, order = Planned.of(plan), plan.order
    entries = {
        place: label.Entry(
            words.part_name(ctx.language, plan, part), words.place_name(ctx.language, plan, place)
        )
        for place, part in plan.parts.items()
        if part is not STRIPES
    }
    said = await title(ctx, plan), _subtitle(ctx, plan), entries, illustration_note(ctx, plan)
    most = SAVER_BYTES if ctx.preferences.data_saver else MOST_BYTES
    charts = [part.dyed(plan.colour) for part in plan.parts.values()]
    photo = _photo(
        lambda: sheet.light(label.draw(page(plan, *said)), most), charts, state, said, most
    )

    by_meaning = Wishes(Ordering("", (), order.garment, order.region, state.measures))
    buttons = [
        *(SwapMotif(state, place).button(ctx.t(f"plan-swap-{place}")) for place in PLACES),
        SwapColour(state).button(ctx.t("plan-swap-colour")),
        PlanSize(state).button(ctx.t("plan-button-size")),
        PlanSheets(state).button(ctx.t("plan-button-sheets")),
        PlanCustoms(state).button(ctx.t("plan-button-customs")),
        PlanLabel(state).button(ctx.t("label-button")),
        by_meaning.button(ctx.t("plan-by-impression")),
        Ordering().button(ctx.t("plan-again")),
    ]
    return View(await _caption(ctx, plan), packed(buttons), photo)


def page(
    plan: Plan, heading: str, subtitle: str, entries: dict[Place, label.Entry], footnote: str
) -> label.Label:
    """The whole cloth, and a swatch beside each entry. It renders, so call it in a thread."""
    shown = [
        replace(entry, swatch=_close_up(plan.parts[at].dyed(plan.colour), at, (label.SWATCH,) * 2))
        for at, entry in entries.items()
    ]
    scale = label.INNER / max(plan.loom.length, plan.loom.width)
    length, width = round(plan.loom.length * scale), round(plan.loom.width * scale)
    picture = plan.cloth.picture(length, width, label.PAPER)
    return label.Label(heading, subtitle, picture, shown, footnote)


async def _caption(ctx: Context, plan: Plan) -> Html:
    """It names no motif that is not in the cloth."""
    parts = [
        lines(_heading(ctx, plan, place), _meaning(ctx, plan, place))
        for place, part in plan.parts.items()
        if part is not STRIPES
    ]
    if meaning := plan.colour_meaning():
        heading = ctx.t("plan-colour", colour=_colour_name(ctx, plan.colour))
        parts.append(lines(heading, meaning.text[ctx.language]))
    lacking = await purpose(ctx, "", _unwoven(plan))
    remarks = lines(
        await _reasons(ctx, plan) if plan.order.occasion else None,
        ctx.t("plan-lacking", names=lacking) if lacking else None,
    )
    unchecked = wording.unchecked(ctx, plan.motifs.values())
    return paragraphs(*parts, remarks, figures(ctx, plan) if plan.given else None, unchecked)


async def _reasons(ctx: Context, plan: Plan) -> Html:
    """Which motifs follow her region's custom for the occasion, or else that none does."""
    order = plan.order
    against = [_fact(ctx, fact) for fact in plan.occasion_facts() if fact.advice == "avoids"]
    customary = choosing.customary(order)
    if names := join(order.known(m).name for m in plan.motifs.values() if m.id in customary):
        return lines(*against, ctx.t("plan-by-custom", region=order.region, names=names))
    meant = await purpose(ctx, "", [n for n in choosing.suggested(order) if n in _woven(plan)])
    same = choosing.alike(await options(ctx), plan)
    others = join(occasions()[each].name[ctx.language] for each in same)
    said = [
        ctx.t("plan-custom-unwoven" if customary else "plan-no-occasion", region=order.region),
        ctx.t("plan-by-meaning", names=meant) if meant else None,
        ctx.t("plan-alike", names=others) if others else None,
    ]
    return lines(*against, join(said, " "))


def figures(ctx: Context, plan: Plan) -> Html:
    return Html("\n".join(map(clip, words.figures(ctx.language, plan))))


@handles
async def swap_motif(ctx: Context, state: SwapMotif) -> View:
    """The plan's message turns into a picture of what else could go there."""
    plan = await state.plan.read(ctx, mending=True)
    place, order = state.where, plan.order
    hers = list(await kept.names(ctx.db, ctx.person)) if ctx.private else []
    if own := state.own and bool(hers):
        numbers = paged(ctx, state, hers, CHOICES)
        parts, number, turns = await _own(ctx, numbers.entries), numbers.number, numbers.turns
    else:
        ranked = choosing.ranked((await options(ctx))[place], order, place)
        motifs = paged(ctx, state, ranked, CHOICES)
        parts, number, turns = list(motifs.entries), motifs.number, motifs.turns
    listed, buttons = [], []
    for count, part in enumerate(parts, 1):
        known = replace(order.known(part.motif), name=words.part_name(ctx.language, plan, part))
        said = await purpose(ctx, "", known.impressions)
        mark = MARK if choosing.suits(part, order) else None
        listed.append(join([f"{count}.", join([wording.title(ctx, known), said], ": "), mark], " "))
        buttons.append(Planned.of(plan).swapped(place, part).button(f"{count}. {known.name}"))
    marked = any(choosing.suits(part, order) for part in parts)
    text = paragraphs(
        ctx.t("plan-choose-motif", part=words.place_name(ctx.language, plan, place)),
        lines(*listed),
        lines(ctx.t("plan-marked", mark=MARK) if marked else None, number),
    )
    switch = SwapMotif(Planned.of(plan), place, not own)
    other = [switch.button(ctx.t("plan-catalogue" if own else "plan-own-charts"))] if hers else []
    photo = _choices(ctx, place, [part.dyed(plan.colour) for part in parts])
    return View(text, [*packed(buttons), turns, other], photo)


@handles
async def swap_colour(ctx: Context, state: SwapColour) -> View:
    plan = await state.plan.read(ctx, mending=True)
    listed, buttons = [], []
    for count, colour in enumerate(DYES, 1):
        name = f"{count}. {colours()[colour].name[ctx.language]}"
        meaning = replace(plan, colour=colour).colour_meaning()
        listed.append(join([name, meaning.text[ctx.language] if meaning else None], ": "))
        buttons.append(replace(Planned.of(plan), colour=colour).button(name))
    photo = _choices(ctx, "badan", [*map(plan.parts["badan"].dyed, DYES)])
    return View(paragraphs(ctx.t("plan-choose-colour"), lines(*listed)), packed(buttons), photo)


@handles
async def explain(ctx: Context, state: PlanCustoms) -> View:
    """Every custom that bears on the plan, and where each meaning and custom comes from."""
    plan, catalogue = await state.plan.read(ctx), await ctx.catalogue()
    told: set[str] = set()

    def bullet(said: Html, sources: Sequence[str] = ()) -> Html:
        return join(["•", said, wording.cited(ctx, sources)], " ")

    def facts(found: Iterable[Fact], *, again: bool = False) -> Html:
        fresh = [fact for fact in found if again or fact.text["id"] not in told][:MOST_FACTS]
        told.update(fact.text["id"] for fact in fresh)
        return lines(*(bullet(_fact(ctx, fact), fact.sources) for fact in fresh))

    sections = []
    for place in plan.motifs:
        known = plan.known(place)
        custom = facts(plan.facts_of(place), again=True) or bullet(ctx.t("plan-no-custom"))
        meaning = bullet(wording.meaning(ctx, known), known.sources)
        sections.append(lines(_heading(ctx, plan, place), meaning, custom))
    for heading, said in (
        (ctx.t("plan-colour", colour=_colour_name(ctx, plan.colour)), facts(plan.colour_facts())),
        (ctx.t("plan-at-occasion"), facts(plan.occasion_facts())),
        (ctx.t("plan-of-garment"), facts(plan.garment_facts())),
    ):
        sections.append(lines(heading, said) if said else said)
    for name in _unwoven(plan):
        motifs = choosing.carrying(catalogue, plan.order, name)[:MOST_FACTS]
        names = join(clip(motif.name, wording.MAX_NAME) for motif in motifs)
        message = "plan-also-carrying" if names else "plan-none-carrying"
        sections.append(ctx.t(message, impression=await purpose(ctx, "", [name]), names=names))
    return View(paragraphs(*sections, wording.unchecked(ctx, plan.motifs.values())))


@handles
async def list_sheets(ctx: Context, state: PlanSheets) -> View:
    sheets = await _sheets(ctx, await state.plan.read(ctx))
    buttons = [PlanSheet(state.plan, n).button(each.title) for n, each in enumerate(sheets)]
    printing = PrintPlan(state.plan).button(ctx.t("plan-button-pdf"))
    return View(ctx.t("plan-sheets"), in_rows([printing, *buttons]))


@prints
async def _one_sheet(ctx: Context, state: PlanSheet) -> tuple[pattern_sheet.Sheet, str]:
    made = (await _sheets(ctx, await state.plan.read(ctx)))[state.number]
    return made, slug(made.title)


@handles
async def print_plan(ctx: Context, action: PrintPlan) -> Outcome:
    plan = await action.plan.read(ctx)
    await ctx.toast()
    said = [*words.figures(ctx.language, plan), "", *words.layout(ctx.language, plan)]
    preface = f"{await title(ctx, plan)} · {_subtitle(ctx, plan)}", said
    sheets = await _sheets(ctx, plan)
    pdf = await aside(partial(pattern_sheet.pdf, *sheets, preface=preface))
    await ctx.document(pdf, f"{plain(ctx.t('plan-file'))}-{plan.order.garment}.pdf")
    return View(ctx.t("pattern-sent"))


async def options(ctx: Context) -> choosing.Options:
    if not all((every := choosing.options(await ctx.catalogue())).values()):
        raise Refusal(ctx.t("plan-no-drawings"))
    return every


async def purpose(ctx: Context, occasion: str, impressions: Sequence[str]) -> str:
    if occasion:
        return occasions()[occasion].name[ctx.language]
    catalogue = await ctx.catalogue()
    return ", ".join(wording.impression_label(ctx, catalogue, name) for name in impressions)


async def title(ctx: Context, plan: Plan) -> str:
    wished = await purpose(ctx, plan.order.occasion, plan.order.impressions)
    return f"{plain(ctx.t(f'plan-garment-{plan.order.garment}'))} · {wished}"


def illustration_note(ctx: Context, plan: Plan) -> str:
    described = any(part.chart.basis == "described" for part in plan.parts.values())
    return plain(ctx.t("plan-described" if described else "plan-illustration"))


@contextmanager
def limits(ctx: Context) -> Iterator[None]:
    """Tells her why a cloth cannot be planned with her measures."""
    try:
        yield
    except whole.NoRoom:
        raise Refusal(ctx.t("plan-no-room")) from None
    except PastLimit as error:
        least, most = LIMITS[error.what]
        limit = ctx.t(f"measure-limits-{error.what}", least=least, most=most)
        said = ctx.t("measure-past-limit", words=clip(error.words, 40)) if error.words else None
        raise Refusal(join([said, limit], " ")) from None


async def _own(ctx: Context, numbers: Iterable[int]) -> list[Part]:
    """Those of her charts that she still has. A group never sees one."""
    found = {n: await kept.find(ctx.db, ctx.person, n) for n in numbers if ctx.private}
    return await aside(lambda: [Part(n, Motif("", k.name), k.chart) for n, k in found.items() if k])


async def _sheets(ctx: Context, plan: Plan) -> list[pattern_sheet.Sheet]:
    return await aside(partial(words.sheets, ctx.language, plan, ctx.preferences.float_limit))


def _woven(plan: Plan) -> set[str]:
    return {name for place in plan.motifs for name in plan.known(place).impressions}


def _unwoven(plan: Plan) -> list[str]:
    return [name for name in plan.order.impressions if name not in _woven(plan)]


def _subtitle(ctx: Context, plan: Plan) -> str:
    colour, size = _colour_name(ctx, plan.colour), words.size(ctx.language, plan)
    return plain(ctx.t("plan-subtitle", colour=colour, size=size))


def _colour_name(ctx: Context, colour: str) -> str:
    return colours()[colour].name[ctx.language].lower()


def _heading(ctx: Context, plan: Plan, place: Place) -> Html:
    name = words.place_name(ctx.language, plan, place)
    return join([name, wording.title(ctx, plan.known(place))], ": ")


def _meaning(ctx: Context, plan: Plan, place: Place) -> Html:
    known = plan.known(place)
    return wording.meaning(ctx, known, 200) if known.id else ctx.t("plan-own-chart")


def _fact(ctx: Context, fact: Fact) -> Html:
    said = join([fact.region, clip(fact.text[ctx.language], 400)], ": ")
    qualified = fact.advice in ("by-meaning", "reserved-for")
    return join([said, ctx.t(f"plan-advice-{fact.advice}") if qualified else None], " ")


def _close_up(chart: Chart, place: Place, size: tuple[int, int]) -> Pixels:
    return whole.close_up(chart, *size, tiled=place == "badan")


def _choices(ctx: Context, place: Place, charts: Sequence[Chart]) -> Photo:
    tags = [
        plain(ctx.t("described-tag" if chart.basis == "described" else "illustration-tag"))
        for chart in charts
    ]

    def make() -> bytes:
        numbered = enumerate(zip(charts, tags, strict=True), 1)
        tiles = [sheet.Tile(_close_up(chart, place, TILE), n, tag) for n, (chart, tag) in numbered]
        return sheet.contact_sheet(tiles)

    return _photo(make, charts, place, tags)


def _photo(make: Callable[[], bytes], charts: Sequence[Chart], *shown: object) -> Photo:
    """`shown` is everything that `make` depends on, besides the charts."""
    if any(chart.basis == "traced" for chart in charts):
        return Photo("", make)  # Not remembered, as whoever traced it may erase the chart.
    drawings = [(chart.cells.shape, chart.cells.tobytes(), chart.colours) for chart in charts]
    versions = (VERSION, cloth.VERSION, sheet.VERSION)
    return Photo(digest_of(repr((versions, drawings, shown)).encode()), make)
