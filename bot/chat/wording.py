"""How motifs are put into words everywhere, claiming no more than the catalogue knows."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bot.botapi.markup import CLIP, Button, Html, clip
from bot.chat.actions import short_key
from bot.chat.context import Context, Refusal
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.starter import RESPELT

T = TypeVar("T")

MAX_NAME = 80


def title(ctx: Context, motif: Motif) -> Html:
    name = clip(motif.name, MAX_NAME)
    if motif.region:
        return ctx.t("motif-title-region", name=name, region=clip(motif.region, MAX_NAME))
    return ctx.t("motif-title", name=name)


def label(catalogue: Catalogue, motif: Motif) -> str:
    """For a button: the name, and the region too where two motifs have that name."""
    shared = any(m.name == motif.name and m is not motif for m in catalogue.motifs.values())
    return f"{motif.name} ({motif.region})" if shared and motif.region else motif.name


def meaning(ctx: Context, motif: Motif, most: int = CLIP) -> Html:
    """Where only another region gives one, it is given under that region's name."""
    if own := motif.meaning(ctx.language):
        return clip(own, most)
    for other in motif.elsewhere:
        if theirs := other.meaning(ctx.language):
            return ctx.t("meaning-only-elsewhere", region=other.region, meaning=clip(theirs, most))
    return ctx.t("meaning-unknown")


def unchecked(ctx: Context, motifs: Iterable[Motif]) -> Html | None:
    confirmed = {motif.confirmed or any(k.agrees for k in motif.knowledge) for motif in motifs}
    if False not in confirmed:
        return None
    return ctx.t("unchecked-some" if True in confirmed else "unchecked")


def impression_name(ctx: Context, catalogue: Catalogue, name: str) -> str:
    """In English the Indonesian name follows, since that is the one that weavers use."""
    said = impression_label(ctx, catalogue, name)
    return said if said == name or ctx.language != "en" else f"{said} ({name})"


def impression_label(ctx: Context, catalogue: Catalogue, name: str) -> str:
    """For a button, half a screen wide."""
    impression = catalogue.impressions.get(name)
    return (
        impression and {"en": impression.english, "ms": impression.malay}.get(ctx.language)
    ) or name


def paged(
    ctx: Context, entries: Sequence[T], length: int, page: int, turn: Callable[[Html, int], Button]
) -> tuple[Sequence[T], Html | None, list[Button]]:
    """A page of a list that goes round: its entries, its number, and the buttons that turn it."""
    count = math.ceil(len(entries) / length)
    page %= count
    shown = entries[page * length :][:length]
    if count == 1:
        return shown, None, []
    turns = [turn(ctx.t("page-back"), page - 1), turn(ctx.t("page-on"), page + 1)]
    return shown, ctx.t("page-number", page=page + 1, count=count), turns


async def keyed_motif(ctx: Context, key: str) -> Motif:
    """A motif that was merged since leads to the one that it became."""
    catalogue = await ctx.catalogue()
    found = keyed(ctx, [*catalogue.motifs, *catalogue.merged], key)
    return catalogue.motifs[catalogue.merged.get(found, found)]


def keyed(ctx: Context, names: Iterable[str], key: str) -> str:
    """The motif id or impression name that a button's `short_key` stands for."""
    key = next((short_key(new) for old, new in RESPELT.items() if short_key(old) == key), key)
    for name in names:
        if short_key(name) == key:
            return name
    raise Refusal(ctx.t("entry-gone"))
