"""Finding motifs and impressions by typing, or by turning pages."""

from collections.abc import Sequence

from bot.botapi.markup import Button, Html, clip, lines
from bot.chat import wording
from bot.chat.actions import Action, in_rows, short_key
from bot.chat.browse import cards
from bot.chat.context import Context, Refusal
from data.catalogue.lookup import find
from data.catalogue.motif import Impression, Motif
from data.catalogue.snapshot import Catalogue

PAGE = Action("page", (str, int, int))  # which list, the page, whose list it is

MOTIFS, IMPRESSIONS = "motifs", "impressions"  # Any other list is an impression's key.
PAGE_LENGTH = 14
MAX_SUGGESTIONS = 10


async def motifs(ctx: Context) -> None:
    await (look_up(ctx) if ctx.words else send_list(ctx, MOTIFS))


async def impressions(ctx: Context) -> None:
    await (look_up(ctx) if ctx.words else send_list(ctx, IMPRESSIONS))


async def send_list(ctx: Context, which: str) -> None:
    await ctx.say(*_page(ctx, await ctx.catalogue(), which, 0))


async def turn(ctx: Context, which: str, page: int, owner: int) -> None:
    """In a group, somebody else's list stays as it is, and the tapper gets their own."""
    text, rows = _page(ctx, await ctx.catalogue(), which, page)
    await (ctx.edit if owner == ctx.person else ctx.say)(text, rows)


async def words(ctx: Context) -> bool:
    if not (ctx.message.text and ctx.addressed):
        return False
    # A group's reply to the bot is mostly talk, so it is answered only if it is a name.
    await look_up(ctx, quietly=not (ctx.private or ctx.mentioned))
    return True


async def look_up(ctx: Context, *, quietly: bool = False) -> None:
    catalogue = await ctx.catalogue()
    found = find(catalogue, ctx.words)
    match found.sure:
        case Motif() as motif:
            await cards.show(ctx, catalogue, motif)
        case Impression(name):
            await send_list(ctx, short_key(name))
        case _ if quietly:
            pass
        case _ if found.near:
            buttons = [_button(ctx, catalogue, entry) for entry in found.near[:MAX_SUGGESTIONS]]
            await ctx.say(ctx.t("words-near"), in_rows(buttons, 1))
        case _:
            await ctx.say(ctx.t("words-nothing", words=clip(ctx.words, wording.MAX_NAME)))


def _page(
    ctx: Context, catalogue: Catalogue, which: str, page: int
) -> tuple[Html, list[Sequence[Button]]]:
    heading, entries = _listed(ctx, catalogue, which)
    shown, number, turns = wording.paged(
        ctx, entries, PAGE_LENGTH, page, lambda label, to: PAGE.button(label, which, to, ctx.person)
    )
    # Names that differ only at their end, as in one family, need the whole width.
    across = 2 if all(len(entry.name) <= 20 for entry in shown) else 1
    buttons = [_button(ctx, catalogue, entry) for entry in shown]
    return lines(heading, number), [*in_rows(buttons, across), turns]


def _listed(
    ctx: Context, catalogue: Catalogue, which: str
) -> tuple[Html, Sequence[Motif | Impression]]:
    every = sorted(catalogue.motifs.values(), key=lambda motif: motif.name.casefold())
    entries: Sequence[Motif | Impression]
    if which == MOTIFS:
        heading, entries = ctx.t("list-motifs", count=len(every)), every
    elif which == IMPRESSIONS:
        heading = ctx.t("list-impressions")
        entries = sorted(
            catalogue.impressions.values(),
            key=lambda each: wording.impression_label(ctx, catalogue, each.name).casefold(),
        )
    else:
        name = wording.keyed(ctx, catalogue.impressions, which)
        carrying = [motif for motif in every if name in motif.impressions]
        entries = sorted(carrying, key=lambda motif: not catalogue.pictures_of(motif.id))
        shown = wording.impression_name(ctx, catalogue, name)
        if not carrying:
            raise Refusal(ctx.t("list-none-carrying", impression=shown))
        heading = lines(ctx.t("list-carrying", impression=shown), wording.unchecked(ctx, carrying))
    if not entries:
        raise Refusal(ctx.t("list-empty"))
    return heading, entries


def _button(ctx: Context, catalogue: Catalogue, entry: Motif | Impression) -> Button:
    if isinstance(entry, Motif):
        return cards.button(wording.label(catalogue, entry), entry)
    label = wording.impression_label(ctx, catalogue, entry.name)
    return cards.IMPRESSION.button(label, short_key(entry.name))
