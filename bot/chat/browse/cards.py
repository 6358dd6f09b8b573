"""A motif's card: its picture and meaning, and behind buttons its sources and photos."""

import re
from collections.abc import Sequence
from functools import partial

from bot.botapi.markup import CLIP, Button, Html, clip, join, lines, link, paragraphs, plain
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.actions import Action, packed, short_key
from bot.chat.context import Context, Refusal
from bot.chat.curate import knowledge, motif_editor
from bot.chat.trace.buttons import sheet_button
from core import cloth, photo, sheet
from data.catalogue.charts import chart_of, chart_text
from data.catalogue.lookup import region_of
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.home import digest_of
from data.recognition.features import picture_file

CARD = Action("card", (str,), once=True)
DETAILS = Action("details", (str,), once=True)
PHOTOS = Action("photos-of", (str, int), once=True)  # motif, page
IMPRESSION = Action("impression", (str,), once=True)
LIST = Action("list", (str,))
REGION, FAMILY = "r-", "f-"  # With a short key, they name a list.

SIDE, MOST_BYTES = 640, 120_000
SAVER_SIDE, SAVER_BYTES = 448, 55_000
MAX_MEANING = 2000
ALBUM = 10
MAX_LISTED = 12  # aliases, impressions or sources
PLACES = ("atas", "badan", "jalur", "kaki", "kepala", "punca", "tabur", "tepi")
_URL = re.compile(r"https?://(?:www\.)?([\w.-]+)(?:[/?#]\S{0,500})?")


def button(label: str, motif: Motif) -> Button:
    return CARD.button(label, short_key(motif.id))


async def tapped(ctx: Context, key: str) -> None:
    motif = await wording.keyed_motif(ctx, key)
    await show(ctx, await ctx.catalogue(), motif)


async def show(
    ctx: Context, catalogue: Catalogue, motif: Motif, back: Button | None = None
) -> None:
    """The way `back` leads to the list of the motif's region, unless another is given."""
    pictures, key = catalogue.pictures_of(motif.id), short_key(motif.id)
    photos = sum(not picture.drawn for picture in pictures)
    impressions = [
        IMPRESSION.button(wording.impression_label(ctx, catalogue, name), short_key(name))
        for name in motif.impressions[:MAX_LISTED]
    ]
    share = Button(plain(ctx.t("card-share")), switch_inline_query=motif.id[:200])
    more = [
        DETAILS.button(ctx.t("card-details"), key),
        share if ctx.app.bot.supports_inline_queries else None,
        PHOTOS.button(ctx.t("card-photos", count=photos), key, 0)
        if any(not p.drawn for p in pictures[1:])
        else None,
        sheet_button(ctx, catalogue, motif.id),
        *knowledge.buttons(ctx, motif),
        motif_editor.button(ctx.t("edit-button-open"), motif)
        if ctx.curator and ctx.private
        else None,
    ]
    back = back or LIST.button(ctx.t("back-to-motifs"), REGION + short_key(region_of(motif)))
    rows = [*packed(impressions), *packed([*filter(None, more)]), [back]]
    note = picture_note(ctx, pictures[0]) if pictures else ctx.t("card-no-picture")
    text = paragraphs(
        summary(ctx, catalogue, motif, MAX_MEANING),
        ctx.t("card-to-check") if motif.needs_check(ctx.language) else None,
        _local_knowledge(ctx, motif, 2, CLIP),
        lines(note, wording.unchecked(ctx, [motif])),
    )
    if pictures:
        await ctx.show(single(ctx, pictures[0], light=ctx.preferences.data_saver), text, rows)
    else:
        await ctx.say(text, rows)


async def details(ctx: Context, key: str) -> None:
    motif = await wording.keyed_motif(ctx, key)
    places = join(ctx.t(f"place-{p}") if p in PLACES else p for p in motif.placement[:MAX_LISTED])
    text = paragraphs(
        lines(
            wording.title(ctx, motif),
            ctx.t("card-aliases", names=", ".join(motif.aliases)) if motif.aliases else None,
            places and ctx.t("card-places", places=places),
            motif.text("look", ctx.language),
            motif.text("note", ctx.language),
            cited(ctx, motif.sources) or ctx.t("card-no-sources"),
        ),
        *(_elsewhere(ctx, other) for other in motif.elsewhere),
        _local_knowledge(ctx, motif, MAX_LISTED, MAX_MEANING),
        wording.unchecked(ctx, [motif, *motif.elsewhere]),
    )
    await ctx.say(text, [[button(ctx.t("back-to-card"), motif)]])


async def photos(ctx: Context, key: str, page: int) -> None:
    """All of a motif's photos that may be shown, an album at a time."""
    motif = await wording.keyed_motif(ctx, key)
    every = [p for p in (await ctx.catalogue()).pictures_of(motif.id) if not p.drawn]
    first = max(page, 0) * ALBUM
    if not (shown := every[first:][:ALBUM]):
        raise Refusal(ctx.t("entry-gone"))
    numbered = list(enumerate(shown, first + 1))
    text = lines(
        ctx.t(
            "photos-of",
            title=wording.title(ctx, motif),
            first=first + 1,
            last=first + len(shown),
            count=len(every),
        ),
        *(join([f"{n}.", credit], " ") for n, p in numbered if (credit := picture_note(ctx, p))),
    )
    turns = [button(ctx.t("back-to-card"), motif)]
    if first + ALBUM < len(every):
        turns.append(PHOTOS.button(ctx.t("page-on"), key, first // ALBUM + 1))
    if ctx.private and not ctx.preferences.data_saver:
        missing = await ctx.album([single(ctx, p, n, light=True) for n, p in numbered], first + 1)
        await ctx.say(lines(text, missing), [turns])
    else:
        await ctx.show(contact_sheet(ctx, numbered, motif.name), text, [turns])


def summary(ctx: Context, catalogue: Catalogue, motif: Motif, most: int) -> Html:
    names = ", ".join(wording.impression_name(ctx, catalogue, name) for name in motif.impressions)
    return lines(
        wording.title(ctx, motif),
        wording.meaning(ctx, motif, most),
        names and ctx.t("card-impressions", names=names),
    )


def picture_note(ctx: Context, picture: Picture) -> Html | None:
    """That it is a drawing, or whom a photo is credited to."""
    if picture.drawn and not picture.traced:
        return ctx.t("card-described" if _described(picture) else "card-illustration")
    credit = ", ".join(filter(None, [picture.credit, picture.licence]))
    said = ctx.t("card-traced") if picture.traced else None
    return lines(said, credit and ctx.t("card-credit", credit=credit)) or None


def contact_sheet(ctx: Context, numbered: Sequence[tuple[int, Picture]], title: str) -> Photo:
    def make() -> bytes:
        return sheet.contact_sheet([tile(ctx, picture, n) for n, picture in numbered], title)

    numbers, pictures = [n for n, _ in numbered], [picture for _, picture in numbered]
    return Photo(
        content_key(ctx, pictures, numbers, title), make, partial(_unchanged, ctx, pictures)
    )


def single(ctx: Context, picture: Picture, number: int | None = None, *, light: bool) -> Photo:
    side, most = (SAVER_SIDE, SAVER_BYTES) if light else (SIDE, MOST_BYTES)
    make = partial(tile, ctx, picture, number)
    key, check = content_key(ctx, [picture], number, side), partial(_unchanged, ctx, [picture])
    return Photo(key, lambda: sheet.single(make(), side, most), check)


async def _unchanged(ctx: Context, pictures: Sequence[Picture]) -> None:
    """A send can wait a minute for its turn, and a photo may be hidden or erased meanwhile."""
    if photos := [
        picture for picture in pictures if picture.shown and (picture.traced or not picture.drawn)
    ]:
        now = (await ctx.catalogue()).pictures
        if not all(photo.id in now and now[photo.id].shown for photo in photos):
            raise Refusal(ctx.t("pictures-changed"))


def tile(ctx: Context, picture: Picture, number: int | None) -> sheet.Tile:
    """Reads the picture, and may have to draw it first, so call it in a thread."""
    pixels = photo.decode(picture_file(ctx.home, picture).read_bytes(), SIDE)
    return sheet.Tile(pixels, number, _tag(ctx, picture))


def content_key(ctx: Context, pictures: Sequence[Picture], *layout: object) -> str:
    """Differs whenever the JPEG would, and names its photos so that erasing one forgets it."""
    sources = [(p.id, _tag(ctx, p), p.drawn and chart_text(p)) for p in pictures]
    parts = (sheet.VERSION, cloth.VERSION, sources, layout)
    photos = (p.id.partition(".")[0] for p in pictures if p.traced or not p.drawn)
    return " ".join([digest_of(repr(parts).encode()), *photos])


def _tag(ctx: Context, picture: Picture) -> str:
    if not picture.drawn:
        return ""
    return plain(ctx.t("described-tag" if _described(picture) else "illustration-tag"))


def _described(picture: Picture) -> bool:
    return chart_of(picture).basis == "described"


def _local_knowledge(ctx: Context, motif: Motif, count: int, most: int) -> Html:
    """What weavers have told, newest first: `count` accounts of `most` characters."""
    agreeing = dict.fromkeys(told.region for told in motif.knowledge if told.agrees)
    differing = [told for told in reversed(motif.knowledge) if not told.agrees]
    return lines(
        ctx.t("card-agreed", regions=", ".join(agreeing)) if agreeing else None,
        *(
            ctx.t("card-known", region=told.region, text=clip(told.text, most))
            for told in differing[:count]
        ),
    )


def _elsewhere(ctx: Context, other: Motif) -> Html:
    return lines(
        ctx.t("card-elsewhere", region=other.region, name=other.name),
        clip(other.meaning(ctx.language), MAX_MEANING),
        other.text("look", ctx.language),
        other.text("note", ctx.language),
        cited(ctx, other.sources),
    )


def cited(ctx: Context, sources: Sequence[str]) -> Html | None:
    """An address is shown as its site, which is all that fits on a phone."""
    sites = join(
        link(name, source) if (name := site(source)) else clip(source, 120)
        for source in sources[:MAX_LISTED]
    )
    return ctx.t("card-sources", sources=sites) if sites else None


def site(source: str) -> str | None:
    """None if the source is no web address."""
    url = _URL.fullmatch(source)
    return url[1] if url else None
