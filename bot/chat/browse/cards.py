"""A motif's card: its picture, meaning, impressions, place on the cloth and sources."""

import re
from collections.abc import Sequence
from functools import partial

from bot.botapi.markup import Button, Html, clip, join, lines, link, paragraphs, plain
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.actions import Action, in_rows, short_key
from bot.chat.context import Context
from bot.chat.curate import motif_editor
from core import cloth, photo, sheet
from data import starter
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.home import digest_of
from data.recognition.features import picture_file

CARD = Action("card", (str,), once=True)
IMPRESSION = Action("impression", (str,), once=True)

SIDE, MOST_BYTES = 640, 120_000
SAVER_SIDE, SAVER_BYTES = 448, 55_000
MAX_MEANING = 2000
MAX_LISTED = 12  # aliases, impressions or sources
PLACES = ("atas", "badan", "jalur", "kaki", "kepala", "tabur", "tepi")
_URL = re.compile(r"https?://(?:www\.)?([\w.-]+)(?:[/?#]\S{0,500})?")


def button(label: str, motif: Motif) -> Button:
    return CARD.button(label, short_key(motif.id))


async def tapped(ctx: Context, key: str) -> None:
    motif = await wording.keyed_motif(ctx, key)
    await show(ctx, await ctx.catalogue(), motif)


async def show(ctx: Context, catalogue: Catalogue, motif: Motif) -> None:
    picture = next(iter(catalogue.pictures_of(motif.id)), None)
    impressions = [
        IMPRESSION.button(wording.impression_label(ctx, catalogue, name), short_key(name))
        for name in motif.impressions[:MAX_LISTED]
    ]
    share = Button(plain(ctx.t("card-share")), switch_inline_query=motif.id[:200])
    rows = in_rows(impressions, 2)
    rows += [[share]] if ctx.app.bot.supports_inline_queries else []
    if ctx.curator and ctx.private:
        rows.append([motif_editor.button(ctx.t("edit-button-open"), motif)])
    note = picture_note(ctx, picture) if picture else ctx.t("card-no-picture")
    text = paragraphs(
        summary(ctx, catalogue, motif, MAX_MEANING),
        _details(ctx, motif),
        lines(*(_elsewhere(ctx, other) for other in motif.elsewhere)),
        lines(note, wording.unchecked(ctx, [motif, *motif.elsewhere])),
    )
    if picture:
        await ctx.show(single(ctx, picture, light=ctx.preferences.data_saver), text, rows)
    else:
        await ctx.say(text, rows)


def summary(ctx: Context, catalogue: Catalogue, motif: Motif, most: int) -> Html:
    names = ", ".join(wording.impression_name(ctx, catalogue, name) for name in motif.impressions)
    return lines(
        wording.title(ctx, motif),
        wording.meaning(ctx, motif, most),
        names and ctx.t("card-impressions", names=names),
    )


def picture_note(ctx: Context, picture: Picture) -> Html | None:
    if not picture.drawn:
        return None
    described = starter.chart(picture.motif).basis == "described"
    return ctx.t("card-described" if described else "card-illustration")


def single(ctx: Context, picture: Picture, number: int | None = None, *, light: bool) -> Photo:
    side, most = (SAVER_SIDE, SAVER_BYTES) if light else (SIDE, MOST_BYTES)
    make = partial(tile, ctx, picture, number)
    return Photo(
        content_key(ctx, [picture], number, side), lambda: sheet.single(make(), side, most)
    )


def tile(ctx: Context, picture: Picture, number: int | None) -> sheet.Tile:
    """Reads the picture, and may have to draw it first, so call it in a thread."""
    pixels = photo.decode(picture_file(ctx.home, picture).read_bytes(), SIDE)
    return sheet.Tile(pixels, number, plain(ctx.t("illustration-tag")) if picture.drawn else "")


def content_key(ctx: Context, pictures: Sequence[Picture], *layout: object) -> str:
    """Differs whenever the JPEG would."""
    sources = [(p.id, p.drawn and starter.chart_texts()[p.motif]) for p in pictures]
    parts = (sheet.VERSION, cloth.VERSION, ctx.t("illustration-tag"), sources, layout)
    return digest_of(repr(parts).encode())


def _details(ctx: Context, motif: Motif) -> Html:
    places = join(ctx.t(f"place-{p}") if p in PLACES else p for p in motif.placement[:MAX_LISTED])
    return lines(
        ctx.t("card-aliases", names=", ".join(motif.aliases)) if motif.aliases else None,
        places and ctx.t("card-places", places=places),
        _note(ctx, motif),
        cited(ctx, motif.sources),
    )


def _elsewhere(ctx: Context, other: Motif) -> Html:
    said = join([other.meaning(ctx.language), _note(ctx, other), cited(ctx, other.sources)], " ")
    return ctx.t("card-elsewhere", region=other.region, name=other.name, said=said)


def _note(ctx: Context, motif: Motif) -> str:
    return (motif.note_en if ctx.language == "en" else motif.note_id) or motif.note_en


def cited(ctx: Context, sources: Sequence[str]) -> Html | None:
    """An address is shown as its site, which is all that fits on a phone."""
    sites = join(
        link(url[1], source) if (url := _URL.fullmatch(source)) else clip(source, 120)
        for source in sources[:MAX_LISTED]
    )
    return ctx.t("card-sources", sources=sites) if sites else None
