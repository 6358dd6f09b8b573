"""Lists with pictures: the regions, the families, the impressions, and the motifs of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.botapi.markup import Button, Html, Rows, lines, plain
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.actions import Action, packed, short_key
from bot.chat.browse import cards
from bot.chat.browse.cards import FAMILY, LIST, REGION
from bot.chat.context import Context, Refusal
from data.catalogue.lookup import by_family, by_region
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue

PAGE = Action("page", (str, int, int))  # which list, the page, and a number that is not used

# Any other list is a region's, a family's or an impression's.
REGIONS, FAMILIES, MOTIFS, IMPRESSIONS = "regions", "families", "motifs", "impressions"
PAGE_LENGTH = 12
KEPT_FREE = 8  # Of the messages that a group may get in a minute, so that searches go on.


@dataclass(frozen=True)
class _Line:
    label: str
    action: Action
    key: str
    picture: Picture | None = None


@dataclass(frozen=True)
class _List:
    title: str
    heading: Html
    lines: Sequence[_Line]
    others: Sequence[Button] = ()


async def send(ctx: Context, which: str) -> None:
    text, rows, photo = await _page(ctx, which, 0)
    await (ctx.show(photo, text, rows) if photo else ctx.say(text, rows))


async def turn(ctx: Context, which: str, page: int, _: int = 0) -> None:
    """In a group everyone turns the same list, as long as that keeps nobody else waiting."""
    if not ctx.private and ctx.app.sender.pacer.spare(ctx.chat) <= KEPT_FREE:
        await ctx.toast(ctx.t("list-busy"))
        return
    text, rows, photo = await _page(ctx, which, page)
    await (ctx.replace(photo, text, rows) if photo else ctx.edit(text, rows))


async def _page(ctx: Context, which: str, page: int) -> tuple[Html, Rows, Photo | None]:
    listed = _listed(ctx, await ctx.catalogue(), which)
    if not listed.lines:
        raise Refusal(ctx.t("list-empty"))
    shown, number, turns = wording.paged(
        ctx, listed.lines, PAGE_LENGTH, page, lambda label, to: PAGE.button(label, which, to, 0)
    )
    pictured = not ctx.preferences.data_saver and any(line.picture for line in listed.lines)
    numbered = [(n, line.picture) for n, line in enumerate(shown, 1) if pictured and line.picture]
    labels = [
        f"{n}. {line.label}" if pictured and line.picture else line.label
        for n, line in enumerate(shown, 1)
    ]
    buttons = [
        PAGE.button(label, line.key, 0, 0)
        if line.action is PAGE
        else line.action.button(label, line.key)
        for label, line in zip(labels, shown, strict=True)
    ]
    unpictured = ctx.t("list-unpictured") if pictured and len(numbered) < len(shown) else None
    # A message with a picture cannot become one without, so such a page keeps the title alone.
    photo = cards.contact_sheet(ctx, numbered, listed.title) if pictured else None
    rows = [*packed(buttons), turns, listed.others]
    return lines(listed.heading, unpictured, number), rows, photo


def _listed(ctx: Context, catalogue: Catalogue, which: str) -> _List:
    def to(message: str, other: str) -> Button:
        return PAGE.button(ctx.t(message), other, 0, 0)

    def motifs(title: str, heading: Html, members: Iterable[Motif], back: Button) -> _List:
        found = [
            _Line(
                wording.label(catalogue, m), cards.CARD, short_key(m.id), _picture(catalogue, [m])
            )
            for m in sorted(members, key=lambda motif: motif.name.casefold())
        ]
        return _List(title, heading, sorted(found, key=lambda line: not line.picture), [back])

    def groups(message: str, prefix: str, found: dict[str, list[Motif]], *others: Button) -> _List:
        named = [
            _Line(
                f"{name or plain(ctx.t('list-no-region'))} ({len(members)})",
                PAGE,
                prefix + short_key(name),
                _picture(catalogue, sorted(members, key=lambda motif: name not in motif.region)),
            )
            for name, members in found.items()
        ]
        title = plain(ctx.t(f"title-{message}"))
        return _List(title, ctx.t(message, count=len(catalogue.motifs)), named, others)

    back = to("back-to-regions", REGIONS)
    if which == REGIONS:
        others = to("list-button-families", FAMILIES), to("list-button-all", MOTIFS)
        return groups("list-regions", REGION, by_region(catalogue), *others)
    if which == FAMILIES:
        return groups("list-families", FAMILY, by_family(catalogue), back)
    if which == MOTIFS:
        heading = ctx.t("list-motifs", count=len(catalogue.motifs))
        return motifs(plain(ctx.t("list-button-all")), heading, catalogue.motifs.values(), back)
    if which == IMPRESSIONS:
        every = [
            _Line(wording.impression_label(ctx, catalogue, name), cards.IMPRESSION, short_key(name))
            for name in catalogue.impressions
        ]
        every.sort(key=lambda line: line.label.casefold())
        return _List("", ctx.t("list-impressions"), every)
    for prefix, grouping, message, up in (
        (REGION, by_region, "list-region", back),
        (FAMILY, by_family, "list-family", to("back-to-families", FAMILIES)),
    ):
        if which.startswith(prefix):
            grouped = grouping(catalogue)
            name = wording.keyed(ctx, grouped, which.removeprefix(prefix))
            title = name or plain(ctx.t("list-no-region"))
            return motifs(
                title, ctx.t(message, name=title, count=len(grouped[name])), grouped[name], up
            )
    name = wording.keyed(ctx, catalogue.impressions, which)
    carrying = [motif for motif in catalogue.motifs.values() if name in motif.impressions]
    title = wording.impression_name(ctx, catalogue, name)
    if not carrying:
        raise Refusal(ctx.t("list-none-carrying", impression=title))
    heading = lines(ctx.t("list-carrying", impression=title), wording.unchecked(ctx, carrying))
    return motifs(title, heading, carrying, LIST.button(ctx.t("back-to-impressions"), IMPRESSIONS))


def _picture(catalogue: Catalogue, motifs: Iterable[Motif]) -> Picture | None:
    return next((p for motif in motifs for p in catalogue.pictures_of(motif.id)[:1]), None)
