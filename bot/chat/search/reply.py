"""A search: the messages that begin one, its reply, a part up close, and the ten pictures."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.botapi.attachments import Unfetchable
from bot.botapi.markup import clip, join, lines, paragraphs, plain
from bot.botapi.sender import Photo
from bot.chat import cloths, photos, pictures, wording
from bot.chat.context import Context, Refusal
from bot.chat.screens import Outcome, Step, handles
from bot.chat.search import verdict
from bot.chat.states import (
    Answer,
    AskForPhoto,
    Card,
    Found,
    LabelPhoto,
    StopRecording,
    Trace,
    WrongMotif,
)
from bot.chat.view import Action, Button, Rows, Screen, View, packed
from core import photo, sheet
from core.errors import CatalogueError, PhotoError
from core.parts import outline
from data import gate
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.chat import saved_searches
from data.chat.saved_searches import Search
from data.photos.access import CHAT
from data.recognition.reading import Finding, closest_picture, findings, may_be_close_up
from data.recognition.result import Part, Result

UNREADABLE = (PhotoError, Unfetchable)
OWN_MARK = "★"
ENLARGED_FROM = 1280  # The side of the photo that a part is cut from.


class SearchFor(Action):
    """/cari: with a photo, in reply to one, with words, or alone."""


class NextPhoto(Action, lasting=True, same_for_all=True):
    search: int


class PartOfCloth(Screen, lasting=True, same_for_all=True):
    search: int
    number: int  # from 1


class TenPictures(Screen, lasting=True, same_for_all=True):
    search: int
    part: int  # from 1; 0 is the whole cloth
    impression: str


@handles
async def search_for(ctx: Context, _: SearchFor) -> Outcome:
    if found := photos.subjects(ctx):
        return None if await _joins_album(ctx, found) else await _begin(ctx, found)
    if ctx.words:
        return Answer(ctx.words)
    return StopRecording(AskForPhoto()) if ctx.private else AskForPhoto()


@handles
async def ask_for_photo(ctx: Context, _: AskForPhoto) -> View:
    """With privacy mode on, a reply to the bot is the one sure way for a photo to arrive."""
    return View(ctx.t("ask-photo" if ctx.private else "ask-photo-reply"))


async def message(ctx: Context) -> Outcome:
    asking = ctx.mentioned or (ctx.private and ctx.message.text)
    if not (found := photos.subjects(ctx) if asking else photos.sent(ctx)):
        return AskForPhoto() if ctx.mentioned and not ctx.words else Step.PASS
    if await _joins_album(ctx, found):
        return None
    if ctx.addressed:
        return await _begin(ctx, found)
    return await _overhear(ctx, found) if ctx.preferences.every_photo else None


async def _joins_album(ctx: Context, found: Sequence[Search]) -> bool:
    """Photos that arrive after their album was answered get no reply of their own."""
    known = await saved_searches.album(ctx.db, found[0])
    if not known or ctx.update_id in known:  # The latter is the same update, after a crash.
        return False
    await saved_searches.save(ctx.db, found)
    return True


async def _begin(ctx: Context, found: Sequence[Search]) -> Found:
    """An album is kept even if its first file is no picture."""
    await saved_searches.save(ctx.db, found if found[0].album else [await analysed(ctx, found[0])])
    return Found(found[0].id)


async def _overhear(ctx: Context, found: Sequence[Search]) -> Found | None:
    """Nobody asked, so a photo that shows no motif gets no word and leaves no trace."""
    document = ctx.message.document
    if document and not (document.mime_type or "").startswith("image/"):
        return None
    with suppress(*UNREADABLE, CatalogueError):
        first = await analysed(ctx, found[0])
        if first.result and shows_motif(first.result):
            await saved_searches.save(ctx.db, [first, *found[1:]])
            return Found(first.id)
    return None


def shows_motif(result: Result) -> bool:
    return result.verdict != "not-cloth" and result.hint != "plain"


async def analysed(ctx: Context, search: Search) -> Search:
    """From a small size of the photo, and from the largest only if that would show more."""
    result = await _look(ctx, search.small_file_id)
    if result.wants_larger and search.file_id != search.small_file_id:
        with suppress(*UNREADABLE):
            result = await _look(ctx, search.file_id)
    return replace(search, result=result)


async def _look(ctx: Context, file_id: str, known: Result | None = None) -> Result:
    """Search with a photo and outline its parts in one download, since no pixels are kept."""
    async with ctx.app.downloaded(file_id) as content, ctx.app.computing:
        result = known or await ctx.app.searcher.search(content)
        side, most = cloths.outlined_size(ctx)
        if len(parts := [part.pieces for part in result.parts]) > 1:
            ctx.drawn = await asyncio.to_thread(
                lambda: outline.outlined(photo.decode(content, side), parts, side, most)
            )
    return result


@handles
async def found(ctx: Context, screen: Found) -> View:
    search, heading, step = await ctx.resume_search(screen.search), None, []
    if album := await saved_searches.album(ctx.db, search):
        number = ctx.t("album-photo", number=album.index(search.id) + 1)
        heading = join([number, clip(search.caption, wording.MAX_NAME)], ": ")
        last = len(album) > 1 and album[-1] == search.id
        step = [NextPhoto(search.id).button(ctx.t("album-first" if last else "album-next"))]
    if search.result is None:
        try:
            await saved_searches.save(ctx.db, [search := await analysed(ctx, search)])
        except UNREADABLE as error:  # The rest of an album must stay within reach.
            return View(lines(heading, ctx.t(f"photo-{error.fault}")), [step])
    result = search.result
    assert result
    # Any name for what shows no motif would be noise, so it takes one more tap.
    if not (shows_motif(result) or screen.anyway):
        why = ctx.t("retake-plain" if result.hint == "plain" else "verdict-not-cloth")
        anyway = Found(search.id, anyway=True).button(ctx.t("search-anyway"))
        return View(lines(heading, why), [[anyway], step])

    catalogue = await ctx.catalogue()
    parts = findings(result, catalogue)
    heading = paragraphs(heading, ctx.t("retake-far") if result.hint == "far" else None)
    text = verdict.of_cloth(ctx, result, parts, heading)
    above = keyboard(ctx, catalogue, search.id, 0, result, parts)
    if len(parts) > 1:
        above.insert(0, [PartOfCloth(search.id, p.number).button(f"🔍 {p.number}") for p in parts])
    else:
        above += packed(_cards(ctx, catalogue, parts[0]))

    def rows(traceable: bool | None) -> Rows:
        further = [
            Trace(search.id).button(ctx.t("trace-button")) if traceable else None,
            LabelPhoto(search.id).button(ctx.t("label-button")) if shows_motif(result) else None,
            _tell_name(ctx, WrongMotif(search.id), parts),
        ]
        return [*above, *packed(further), step]

    async def offer_tracing() -> Rows | None:
        traceable = await photos.shows_threads(ctx.app, search)
        await saved_searches.set_traceable(ctx.db, search.id, traceable)
        return rows(traceable) if traceable else None

    unknown = search.traceable is None and may_be_close_up(result)
    view = View(text, rows(search.traceable), later=offer_tracing if unknown else None)
    if len(parts) == 1 or (ctx.returning and ctx.preferences.data_saver):
        return view
    if not ctx.drawn and search.chat == ctx.chat:
        with suppress(*UNREADABLE):
            await _look(ctx, search.small_file_id, result)
    return _with_her_photo(ctx, view, Photo.once(ctx.drawn) if ctx.drawn else None)


@handles
async def next_photo(ctx: Context, action: NextPhoto) -> Found:
    album = await saved_searches.album(ctx.db, await ctx.resume_search(action.search))
    if len(album) < 2:
        raise Refusal(ctx.t("album-no-other"))
    return Found(album[(album.index(action.search) + 1) % len(album)])


@handles
async def part_of_cloth(ctx: Context, screen: PartOfCloth) -> View:
    search, whole = await resume(ctx, screen.search)
    catalogue, part = await ctx.catalogue(), whole.parts[screen.number - 1]
    finding = findings(whole, catalogue)[screen.number - 1]
    picture = closest_picture(finding, catalogue)
    note = pictures.picture_note(ctx, picture) if picture else None
    wrong = _tell_name(ctx, WrongMotif(search.id, screen.number), [finding])
    rows = [
        *keyboard(ctx, catalogue, search.id, screen.number, part.result, [finding]),
        *packed([*_cards(ctx, catalogue, finding), wrong]),
    ]
    alone = await pictures.single(ctx, picture, light=True) if picture else None
    view = View(verdict.of_part(ctx, finding, note), rows, alone)
    with suppress(*UNREADABLE):
        if search.chat == ctx.chat:  # After a move, nothing shows whether the photo was deleted.
            return _with_her_photo(ctx, view, await _enlarged(ctx, search, part, picture))
    return _with_her_photo(ctx, view, None)


async def _enlarged(ctx: Context, search: Search, part: Part, picture: Picture | None) -> Photo:
    files = await gate.files(ctx.home, CHAT, [picture] if picture else [])
    most = pictures.SAVER_BYTES if ctx.preferences.data_saver else pictures.MOST_BYTES

    def draw(content: bytes) -> bytes:
        close = outline.close_up(photo.decode(content, ENLARGED_FROM), part.pieces)
        tiles = [sheet.Tile(close, tag=plain(ctx.t("part-tag")))]
        with suppress(PhotoError):  # A lost file of the catalogue must not hide her own cloth.
            for file in files.values():
                tag = pictures.tag(ctx, file.picture) or plain(ctx.t("catalogue-tag"))
                tiles.append(sheet.Tile(file.pixels(pictures.SIDE), tag=tag))
        return sheet.comparison(tiles, most)

    async with ctx.app.downloaded(search.file_id) as content, ctx.app.computing:
        jpeg = await asyncio.to_thread(draw, content)
    return Photo("", lambda: jpeg, lambda: pictures.check(ctx, [f.picture for f in files.values()]))


def _with_her_photo(ctx: Context, view: View, hers: Photo | None) -> View:
    """The words and buttons do without it, if it cannot be fetched or she has deleted it."""
    without = replace(view, text=paragraphs(ctx.t("photo-out-of-reach"), view.text))
    return replace(view, photo=hers, needs_quote=True, instead=without) if hers else without


def _cards(ctx: Context, catalogue: Catalogue, finding: Finding) -> list[Button]:
    return [
        Card(motif.id).button(ctx.t("about-motif", name=wording.label(catalogue, motif)))
        for motif in finding.candidates
    ]


def _tell_name(ctx: Context, action: WrongMotif, parts: Sequence[Finding]) -> Button:
    """Where nothing was claimed, nothing can be wrong."""
    return action.button(ctx.t("wrong-motif" if any(p.sure for p in parts) else "search-tell-name"))


async def resume(ctx: Context, search_id: int) -> tuple[Search, Result]:
    search = await ctx.resume_search(search_id)
    if search.result is None:
        raise Refusal(ctx.t("button-out-of-date"))
    return search, search.result


def keyboard(
    ctx: Context,
    catalogue: Catalogue,
    search: int,
    part: int,
    result: Result,
    parts: Sequence[Finding],
) -> list[list[Button]]:
    """An impression of a motif on the cloth has its part's number, or a star if there is one."""
    buttons = []
    for name in result.impressions:
        owners = [p for p in parts if p.motif and name in p.motif.impressions]
        marks = "".join(cloths.mark(p.number) if len(parts) > 1 else OWN_MARK for p in owners)
        label = f"{marks} {wording.impression_label(ctx, catalogue, name)}".lstrip()
        buttons.append(TenPictures(search, part, name).button(label))
    return packed(buttons)


@handles
async def ten_pictures(ctx: Context, screen: TenPictures) -> View:
    _, whole = await resume(ctx, screen.search)
    result = whole.parts[screen.part - 1].result if screen.part else whole
    await ctx.toast(ctx.t("pictures-coming"))
    catalogue, impression = await ctx.catalogue(), screen.impression
    # Since the search, a picture may have been removed, hidden or given to another motif.
    listed = (catalogue.pictures.get(id_) for id_ in result.pictures.get(impression, ()))
    shown = [picture for picture in listed if picture and picture.shown]
    shown.sort(key=lambda picture: impression not in catalogue.motifs[picture.motif].impressions)
    if not shown:
        raise Refusal(ctx.t("pictures-gone"))

    numbered = list(enumerate(shown, 1))
    motifs: dict[Motif, list[int]] = {}
    for number, picture in numbered:
        motifs.setdefault(catalogue.motifs[picture.motif], []).append(number)
    drawn = [str(number) for number, picture in numbered if picture.drawn]
    note = "pictures-all-drawn" if len(drawn) == len(shown) else "pictures-some-drawn"
    text = paragraphs(
        verdict.of_pictures(ctx, catalogue, impression, motifs, findings(whole, catalogue)),
        lines(ctx.t(note, numbers=join(drawn)) if drawn else None, wording.unchecked(ctx, motifs)),
        pictures.credit_lines(ctx, numbered),
    )
    rows = packed(Card(m.id).button(f"{numbers[0]}. {m.name}") for m, numbers in motifs.items())
    rows += pictures.whole_buttons(ctx, numbered)

    if not ctx.private or ctx.preferences.data_saver:
        label = wording.impression_label(ctx, catalogue, impression)
        title = plain(ctx.t("sheet-title", impression=label))
        return View(text, rows, await pictures.contact_sheet(ctx, numbered, title))
    ctx.stop_quoting()
    if not ctx.returning:
        album = [await pictures.single(ctx, each, n, light=True) for n, each in numbered]
        text = lines(text, await ctx.album(album))
    return View(text, rows)
