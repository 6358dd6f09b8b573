"""A motif's card with its sources and photos, and the lists with pictures that lead to it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.botapi.markup import CLIP, Html, clip, join, lines, paragraphs, plain
from bot.chat import pictures, wording
from bot.chat.context import Context, Refusal
from bot.chat.screens import Outcome, Step, handles, paged
from bot.chat.states import Card, EditMotif, Impressions, MotifSheet, Regions, Remark
from bot.chat.view import Button, Screen, View, packed
from bot.chat.wording import MAX_LISTED
from data.catalogue.charts import chart_of
from data.catalogue.lookup import by_family, by_region, region_of
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.lore.search import Group, form_in, members
from data.text import place_in

MAX_MEANING = 2000
ALBUM = 10
PAGE_LENGTH = 12
KEPT_FREE = 8  # Of the messages that a group may get in a minute, so that searches go on.

Line = tuple[Button, Sequence[Motif]]  # The first of the motifs that has a picture shows it.


class MotifDetails(Screen):
    motif: str
    region: str


class MotifPhotos(Screen):
    motif: str
    page: int = 0


@handles
async def card(ctx: Context, screen: Card) -> View:
    catalogue, own = await ctx.catalogue(), await wording.motif(ctx, screen.motif)
    motif, shown = form_in(own, screen.region), catalogue.pictures_of(own.id)
    impressions = (impression_button(ctx, catalogue, n) for n in motif.impressions[:MAX_LISTED])
    more = [MotifDetails(own.id, screen.region).button(ctx.t("card-details"))]
    if shown and shown[0].mask:
        more.insert(0, pictures.WholeCloth(shown[0].id).button(ctx.t("card-whole")))
    if ctx.app.bot.supports_inline_queries:
        query = f"{own.id} {motif.region}" if own.elsewhere else own.id
        more.append(Button(ctx.t("card-share"), share=query[:200]))
    if any(not picture.drawn for picture in shown[1:]):
        count = sum(not picture.drawn for picture in shown)
        more.append(MotifPhotos(own.id).button(ctx.t("card-photos", count=count)))
    drawing = catalogue.drawing_of(own.id)
    if drawing and (basis := chart_of(drawing).basis) != "described":
        more.append(MotifSheet(own.id).button(ctx.t(f"pattern-button-{basis}")))
    # A weaver's "this is right" is stored of the motif's own meaning, so no other form asks it.
    agreeable = motif is own and bool(motif.meaning(ctx.language))
    if not ctx.private:
        more.append(Button(ctx.t("card-remark"), url=link_to(ctx, motif)))
    else:
        more += [Remark(own.id, True).button(ctx.t("card-agree"))] * agreeable
        differ = ctx.t("card-differ" if motif.meaning(ctx.language) else "card-tell")
        more.append(Remark(own.id, False).button(differ))
        more += [EditMotif(own.id).button(ctx.t("card-edit"))] * ctx.curator
    more.append(MotifList("region", region_of(motif)).button(ctx.t("card-list")))

    note = pictures.picture_note(ctx, shown[0]) if shown else ctx.t("card-no-picture")
    text = paragraphs(
        wording.summary(ctx, catalogue, motif, MAX_MEANING),
        ctx.t("card-to-check") if motif.needs_check(ctx.language) else None,
        _local_knowledge(ctx, motif, 2, CLIP),
        lines(note, wording.unchecked(ctx, [motif])),
    )
    light = ctx.preferences.data_saver
    photo = await pictures.single(ctx, shown[0], light=light) if shown else None
    return View(text, [*packed(impressions), *packed(more)], photo)


@handles
async def details(ctx: Context, screen: MotifDetails) -> View:
    def told(form: Motif) -> Html:
        return lines(form.text("look", ctx.language), form.text("note", ctx.language))

    motif = form_in(await wording.motif(ctx, screen.motif), screen.region)
    places = join(place_in(ctx.language, place) for place in motif.placement[:MAX_LISTED])
    own = lines(
        wording.title(ctx, motif),
        ctx.t("card-aliases", names=", ".join(motif.aliases)) if motif.aliases else None,
        places and ctx.t("card-places", places=places),
        told(motif),
        wording.cited(ctx, motif.sources) or ctx.t("card-no-sources"),
    )
    elsewhere = (
        lines(
            ctx.t("card-elsewhere", region=other.region, name=other.name),
            clip(other.meaning(ctx.language), MAX_MEANING),
            told(other),
            wording.cited(ctx, other.sources),
        )
        for other in motif.elsewhere
    )
    local = _local_knowledge(ctx, motif, MAX_LISTED, MAX_MEANING)
    unchecked = wording.unchecked(ctx, [motif, *motif.elsewhere])
    return View(paragraphs(own, *elsewhere, local, unchecked))


@handles
async def photos(ctx: Context, screen: MotifPhotos) -> View:
    """All of a motif's photos that may be shown, an album at a time."""
    motif = await wording.motif(ctx, screen.motif)
    every = [p for p in (await ctx.catalogue()).pictures_of(motif.id) if not p.drawn]
    if not every:
        raise Refusal(ctx.t("entry-gone"))
    page = paged(ctx, screen, every, ALBUM)
    shown, title = list(enumerate(page.entries, page.start + 1)), wording.title(ctx, motif)
    text = lines(
        ctx.t("photos-of", title=title, first=shown[0][0], last=shown[-1][0], count=len(every)),
        pictures.credit_lines(ctx, shown),
    )
    rows = [*pictures.whole_buttons(ctx, shown), page.turns]
    if not ctx.private or ctx.preferences.data_saver or ctx.returning:
        return View(text, rows, await pictures.contact_sheet(ctx, shown, motif.name))
    album = [await pictures.single(ctx, picture, n, light=True) for n, picture in shown]
    return View(lines(text, await ctx.album(album, page.start + 1)), rows)


def impression_button(ctx: Context, catalogue: Catalogue, name: str) -> Button:
    return MotifList("impression", name).button(wording.impression_label(ctx, catalogue, name))


def link_to(ctx: Context, form: Motif) -> str:
    return ctx.app.start_link(f"{wording.card_key(form.id)}-{wording.card_key(form.region)}")


async def linked(ctx: Context) -> Outcome:
    catalogue, (motif, _, region) = await ctx.catalogue(), ctx.words.partition("-")
    for id_ in (*catalogue.motifs, *catalogue.merged):
        if wording.card_key(id_) == motif:
            regions = (form.region for form in (await wording.motif(ctx, id_)).elsewhere)
            return Card(id_, next((r for r in regions if wording.card_key(r) == region), ""))
    return Step.PASS


def _local_knowledge(ctx: Context, motif: Motif, count: int, most: int) -> Html:
    """What weavers have told, newest first: `count` accounts of `most` characters."""
    agreeing = dict.fromkeys(told.region for told in motif.knowledge if told.agrees)
    differing = [told for told in reversed(motif.knowledge) if not told.agrees][:count]
    return lines(
        ctx.t("card-agreed", regions=", ".join(agreeing)) if agreeing else None,
        *(ctx.t("card-known", region=t.region, text=clip(t.text, most)) for t in differing),
    )


class Families(Screen):
    page: int = 0


class MotifList(Screen):
    kind: str  # as a Group's
    name: str = ""
    page: int = 0


@handles
async def regions(ctx: Context, screen: Regions) -> View:
    view = await _groups(ctx, screen, "region", by_region(await ctx.catalogue()))
    others = [Families().button(ctx.t("list-families")), MotifList("all").button(ctx.t("list-all"))]
    return replace(view, rows=[*view.rows, others])


@handles
async def families(ctx: Context, screen: Families) -> View:
    return await _groups(ctx, screen, "family", by_family(await ctx.catalogue()))


async def _groups(ctx: Context, screen: Screen, kind: str, groups: dict[str, list[Motif]]) -> View:
    listed = [
        (
            MotifList(kind, name).button(f"{_title(ctx, name)} ({len(motifs)})"),
            sorted(motifs, key=lambda motif: name not in motif.region),
        )
        for name, motifs in groups.items()
    ]
    heading = ctx.t(f"list-by-{kind}", count=len((await ctx.catalogue()).motifs))
    return await _page(ctx, screen, plain(ctx.t(f"list-title-{kind}")), heading, listed)


@handles
async def impressions(ctx: Context, screen: Impressions) -> View:
    catalogue = await ctx.catalogue()
    buttons = (impression_button(ctx, catalogue, name) for name in catalogue.impressions)
    listed = [(button, ()) for button in sorted(buttons, key=lambda each: each.label.casefold())]
    return await _page(ctx, screen, "", ctx.t("list-impressions"), listed)


@handles
async def motifs(ctx: Context, screen: MotifList) -> View:
    catalogue = await ctx.catalogue()
    found = members(catalogue, Group(screen.kind, screen.name))
    title = plain(ctx.t("list-all")) if screen.kind == "all" else _title(ctx, screen.name)
    unchecked = None
    if screen.kind == "impression":
        title = wording.impression_name(ctx, catalogue, screen.name)
        unchecked = wording.unchecked(ctx, (each.motif for each in found))
        if not found:
            raise Refusal(ctx.t("list-none-carrying", impression=title))
    heading = lines(ctx.t(f"list-of-{screen.kind}", name=title, count=len(found)), unchecked)
    listed = [(Card(m.id, at).button(wording.label(catalogue, m)), [m]) for m, at in found]
    return await _page(ctx, screen, title, heading, listed)


async def _page(
    ctx: Context, screen: Screen, title: str, heading: Html, listed: Sequence[Line]
) -> View:
    if not listed:
        raise Refusal(ctx.t("list-empty"))
    paging = ctx.tap and not (ctx.private or ctx.returning)
    if paging and ctx.app.sender.pacer.spare(ctx.chat) <= KEPT_FREE:
        raise Refusal(ctx.t("list-busy"))
    catalogue, page = await ctx.catalogue(), paged(ctx, screen, listed, PAGE_LENGTH)
    pictured = not ctx.preferences.data_saver and any(
        catalogue.pictures_of(motif.id) for _, motifs in listed for motif in motifs
    )
    buttons, numbered = [], []
    for number, (button, motifs) in enumerate(page.entries, 1):
        shown = [p for motif in motifs if pictured for p in catalogue.pictures_of(motif.id)[:1]]
        numbered += [(number, picture) for picture in shown[:1]]
        buttons.append(replace(button, label=f"{number}. {button.label}") if shown else button)
    unpictured = ctx.t("list-unpictured") if pictured and len(numbered) < len(buttons) else None
    # A message with a picture cannot become one without, so such a page keeps the title alone.
    photo = await pictures.contact_sheet(ctx, numbered, title) if pictured else None
    text = lines(heading, unpictured, pictures.credit_lines(ctx, numbered), page.number)
    return View(text, [*packed(buttons), page.turns], photo)


def _title(ctx: Context, name: str) -> str:
    return name or plain(ctx.t("list-no-region"))
