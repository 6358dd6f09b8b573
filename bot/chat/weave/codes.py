"""An order or a plan as a button's data, so that every picture's buttons keep their meaning.

A code is `wishes_garment_region`, and for a plan also `_colour_head_body_foot_edge`.
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.chat.actions import short_key
from bot.chat.context import Context, Refusal
from data.lore.facts import occasions
from data.planning import choosing
from data.planning.choosing import Charts
from data.planning.plan import DYES, GARMENTS, MAX_IMPRESSIONS, PARTS, REGIONS, Order, Plan

T = TypeVar("T")

KEY = 5  # characters; seven keys must fit in a button


def wishes(occasion: str = "", impressions: Sequence[str] = ()) -> str:
    return f"o{_key(occasion)}" if occasion else "-".join(map(_key, impressions))


def of_order(order: Order) -> str:
    wished = wishes(order.occasion, order.impressions)
    return f"{wished}_{GARMENTS.index(order.garment)}_{REGIONS.index(order.region)}"


def of_plan(plan: Plan) -> str:
    motifs = (_key(plan.motifs[part].id) for part in PARTS)
    return "_".join([of_order(plan.order), str(list(DYES).index(plan.colour)), *motifs])


async def read_wishes(ctx: Context, code: str) -> tuple[str, tuple[str, ...]]:
    """The occasion, or else the impressions."""
    if code.startswith("o"):
        return keyed(ctx, occasions(), code[1:]), ()
    names = (await ctx.catalogue()).impressions
    keys = list(dict.fromkeys(filter(None, code.split("-"))))[:MAX_IMPRESSIONS]
    return "", tuple(keyed(ctx, names, key) for key in keys)


async def read_order(ctx: Context, code: str) -> Order:
    wished, garment, region, *_ = *code.split("_"), "", ""
    occasion, impressions = await read_wishes(ctx, wished)
    if not occasion and not impressions:
        raise Refusal(ctx.t("button-unknown"))
    return Order(nth(ctx, GARMENTS, garment), nth(ctx, REGIONS, region), occasion, impressions)


async def read_plan(ctx: Context, code: str) -> tuple[Plan, Charts]:
    fields = code.split("_")
    if len(fields) != 4 + len(PARTS):
        raise Refusal(ctx.t("button-unknown"))
    catalogue = await ctx.catalogue()
    charts = choosing.drawn(catalogue)
    ids = {part: keyed(ctx, charts, key) for part, key in zip(PARTS, fields[4:], strict=True)}
    motifs = {part: catalogue.motifs[motif] for part, motif in ids.items()}
    if not all(choosing.fits(motif, charts[motif.id], part) for part, motif in motifs.items()):
        raise Refusal(ctx.t("plan-gone"))
    plan = Plan(await read_order(ctx, code), motifs, nth(ctx, list(DYES), fields[3]))
    if of_plan(plan) != code:  # Buttons carry it on, and a longer one would not fit them.
        raise Refusal(ctx.t("button-unknown"))
    return plan, charts


def nth(ctx: Context, entries: Sequence[T], position: str | int) -> T:
    for number, entry in enumerate(entries):
        if str(number) == str(position):
            return entry
    raise Refusal(ctx.t("button-unknown"))


def keyed(ctx: Context, names: Iterable[str], key: str) -> str:
    for name in names:
        if len(key) >= KEY and short_key(name).startswith(key):
            return name
    raise Refusal(ctx.t("plan-gone"))


def _key(name: str) -> str:
    return short_key(name)[:KEY]
