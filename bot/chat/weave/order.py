"""/rancang: three questions, for what, which garment and which region, and then a plan."""

import math
from collections.abc import Iterable

from bot.botapi.markup import Button, join, lines, paragraphs
from bot.chat import wording
from bot.chat.actions import in_rows, packed
from bot.chat.context import Context, Refusal
from bot.chat.weave import codes, plans
from bot.chat.weave.buttons import ORDER, WISH
from data.catalogue.motif import slug
from data.lore.facts import occasions
from data.planning import choosing
from data.planning.plan import GARMENTS, MAX_IMPRESSIONS, REGIONS

PAGE = 14
TICK = "✓"


async def command(ctx: Context) -> None:
    """Words after the command answer whichever questions they can."""
    catalogue = await ctx.catalogue()
    if not choosing.drawn(catalogue):
        raise Refusal(ctx.t("plan-no-drawings"))
    typed = f"-{slug(ctx.words[:200])}-"

    def said(names: Iterable[str]) -> bool:
        return any(slug(name) and f"-{slug(name)}-" in typed for name in names)

    occasion = next((o.id for o in occasions().values() if said([*o.name.values(), *o.words])), "")
    impressions = [
        name
        for name, each in catalogue.impressions.items()
        if said([name, each.english, wording.impression_label(ctx, catalogue, name)])
    ]
    wished = codes.wishes("" if impressions else occasion, impressions[:MAX_IMPRESSIONS])
    garment = (n for n, g in enumerate(GARMENTS) if said([g, ctx.t(f"plan-garment-{g}")]))
    region = (number for number, name in enumerate(REGIONS) if said([name]))
    await step(ctx, f"{wished}_{next(garment, '')}_{next(region, '')}")


async def step(ctx: Context, code: str) -> None:
    """Ask the first question that `code` leaves open."""
    wished, garment, region, *_ = *code.split("_"), "", ""
    occasion, impressions = await codes.read_wishes(ctx, wished)
    # Buttons carry on only what was checked.
    wished = codes.wishes(occasion, impressions)
    garment = garment and str(GARMENTS.index(codes.nth(ctx, GARMENTS, garment)))
    region = region and str(REGIONS.index(codes.nth(ctx, REGIONS, region)))
    purpose = await plans.purpose(ctx, occasion, impressions)
    if not wished:
        buttons = [
            ORDER.button(each.name[ctx.language], f"{codes.wishes(each.id)}_{garment}_{region}")
            for each in occasions().values()
        ]
        by_impression = WISH.button(ctx.t("plan-by-impression"), f"_{garment}_{region}", 0)
        await ctx.edit(ctx.t("plan-ask-occasion"), [*packed(buttons), [by_impression]])
    elif not garment:
        buttons = [
            ORDER.button(ctx.t(f"plan-garment-{name}"), f"{wished}_{number}_{region}")
            for number, name in enumerate(GARMENTS)
        ]
        back = ORDER.button(ctx.t("plan-back"), "")
        await ctx.edit(ctx.t("plan-ask-garment", purpose=purpose), [*packed(buttons), [back]])
    elif not region:
        buttons = [ORDER.button(name, f"{wished}_{garment}_{n}") for n, name in enumerate(REGIONS)]
        back = ORDER.button(ctx.t("plan-back"), wished)
        await ctx.edit(ctx.t("plan-ask-region", purpose=purpose), [*in_rows(buttons, 3), [back]])
    else:
        catalogue = await ctx.catalogue()
        charts = choosing.drawn(catalogue)
        plan = choosing.propose(catalogue, charts, await codes.read_order(ctx, code))
        if plan is None:
            raise Refusal(ctx.t("plan-no-drawings"))
        await plans.show(ctx, plan, charts, new=True)


async def wish(ctx: Context, code: str, page: int) -> None:
    """The impressions, of which a tap ticks or unticks one."""
    catalogue = await ctx.catalogue()
    wished, garment, region, *_ = *code.split("_"), "", ""
    _, chosen = await codes.read_wishes(ctx, wished)
    if not catalogue.impressions:
        raise Refusal(ctx.t("plan-gone"))

    def coded(names: Iterable[str]) -> str:
        return f"{codes.wishes(impressions=list(names))}_{garment[:1]}_{region[:1]}"

    def label(name: str) -> str:
        return wording.impression_label(ctx, catalogue, name)

    def button(name: str) -> Button:
        if name in chosen:
            others = (other for other in chosen if other != name)
            return WISH.button(f"{TICK} {label(name)}", coded(others), page)
        if len(chosen) + 1 >= MAX_IMPRESSIONS:
            return ORDER.button(label(name), coded([*chosen[: MAX_IMPRESSIONS - 1], name]))
        return WISH.button(label(name), coded([*chosen, name]), page)

    names = sorted(catalogue.impressions, key=label)
    page %= math.ceil(len(names) / PAGE)  # The buttons carry it on.
    shown, number, turns = wording.paged(
        ctx, names, PAGE, page, lambda text, to: WISH.button(text, coded(chosen), to)
    )
    last = [ORDER.button(ctx.t("plan-back"), coded([]))]
    so_far = None
    if chosen:
        last.append(ORDER.button(ctx.t("plan-go-on"), coded(chosen)))
        so_far = ctx.t("plan-chosen", names=join(map(label, chosen)))
    text = paragraphs(ctx.t("plan-ask-impressions", most=MAX_IMPRESSIONS), lines(so_far, number))
    await ctx.edit(text, [*packed([*map(button, shown)]), turns, last])
