"""A motif's or a record's pictures: moving, hiding or removing one, and choosing the card's."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.botapi.markup import Button, Html, Rows, lines, paragraphs
from bot.chat import wording
from bot.chat.actions import Action, Scope, in_rows, short_key
from bot.chat.context import Context, Refusal
from bot.chat.curate import asking, history
from bot.chat.curate.asking import editor
from data.catalogue.motif import Picture
from data.chat import questions
from data.curation import photos
from data.curation.editor import Editor

MOTIF = Action("edit", (str,), Scope.CURATORS)  # `motif_editor` handles it.
PAGE = Action("photos", (str, int), Scope.CURATORS, once=True)  # of a motif
OF_RECORD = Action("record-pictures", (int,), Scope.CURATORS, once=True)
OPEN = Action("photo", (str,), Scope.CURATORS, once=True)  # a digest
DO = Action("photo-do", (str, str), Scope.CURATORS)
MOVE = Action("photo-to", (str, str), Scope.CURATORS)
DRAWING = Action("photo-drawing", (str, str), Scope.CURATORS)  # a motif's, for its card

PAGE_LENGTH = 10
TOPIC = "move-photo"
_CHANGES: dict[str, Callable[[Editor, Sequence[str]], Awaitable[object]]] = {
    "hide": photos.hide,
    "show": partial(photos.hide, hidden=False),
    "remove": photos.remove,
    "back": photos.put_back,
}


async def page(ctx: Context, key: str, number: int) -> None:
    motif, catalogue = await wording.keyed_motif(ctx, key), await ctx.catalogue()
    if not (pictures := photos.pictures_under(catalogue, motif.id)):
        raise Refusal(ctx.t("gallery-none"))
    shown, where, turns = wording.paged(
        ctx, pictures, PAGE_LENGTH, number, lambda label, to: PAGE.button(label, key, to)
    )
    first = next(iter(catalogue.pictures_of(motif.id)), None)
    marks = [
        ctx.t("gallery-first" if picture.shown else "gallery-unseen", number=index)
        for index, picture in enumerate(shown, 1)
        if picture == first or not picture.shown
    ]
    text = lines(wording.title(ctx, motif), *marks, where)
    await _sheet(ctx, shown, text, [turns, [MOTIF.button(ctx.t("edit-button-back"), key)]])


async def of_record(ctx: Context, number: int) -> None:
    record = await asking.sent_record(ctx, number)
    if not record.digests:
        raise Refusal(ctx.t("gallery-none"))
    back = [history.RECORD.button(ctx.t("edit-button-back"), number)]
    pictures = [Picture(digest, "") for digest in record.digests]
    for start in range(0, len(pictures), PAGE_LENGTH):
        await _sheet(ctx, pictures[start : start + PAGE_LENGTH], Html(""), [back])


async def open_(ctx: Context, digest: str) -> None:
    text, rows = await _state(ctx, digest)
    await ctx.show(asking.numbered_sheet([(None, [ctx.home.picture_path(digest)])]))
    await ctx.say(text, rows)


async def do(ctx: Context, digest: str, what: str) -> None:
    await _state(ctx, digest)
    if what == "move":
        await questions.ask(ctx.db, ctx.person, TOPIC, digest)
        back = DO.button(ctx.t("edit-button-back"), digest, "")
        await ctx.edit(ctx.t("gallery-ask-motif"), [[back]])
        return
    if what == "card":
        await photos.choose_card(editor(ctx), digest)
    elif change := _CHANGES.get(what):
        await change(editor(ctx), [digest])
    await _refresh(ctx, digest)


async def typed(ctx: Context) -> bool:
    if (question := await asking.pending(ctx, (TOPIC,))) is None:
        return False
    digest = question.subject
    await asking.subject(ctx, _state(ctx, digest))
    rows = await asking.motif_choices(
        ctx, lambda label, motif: MOVE.button(label, digest, short_key(motif.id))
    )
    await ctx.say(ctx.t("edit-choose"), [*rows, [DO.button(ctx.t("edit-button-back"), digest, "")]])
    return True


async def move(ctx: Context, digest: str, key: str) -> None:
    await photos.move(editor(ctx), [digest], await wording.keyed_motif(ctx, key))
    await _refresh(ctx, digest)


async def drawing(ctx: Context, key: str, picture: str) -> None:
    """A drawing follows its chart, so all that a curator can do is put it on the card."""
    motif, catalogue = await wording.keyed_motif(ctx, key), await ctx.catalogue()
    ids = (each.id for each in catalogue.pictures_of(motif.id) if each.drawn)
    await photos.choose_card(editor(ctx), wording.keyed(ctx, ids, picture))
    done, undo = await history.receipt(ctx)
    back = MOTIF.button(ctx.t("edit-button-back"), key)
    await ctx.say(done or ctx.t("gallery-is-leads"), [[*undo, back]])


async def _sheet(ctx: Context, pictures: Sequence[Picture], text: Html, rows: Rows) -> None:
    paths = [await ctx.app.searcher.picture_file(picture) for picture in pictures]
    tiles = [(index, [path]) for index, path in enumerate(paths, 1)]
    buttons = [
        DRAWING.button(f"⭐ {index}", short_key(picture.motif), short_key(picture.id))
        if picture.drawn
        else OPEN.button(str(index), picture.id)
        for index, picture in enumerate(pictures, 1)
    ]
    drawn = ctx.t("gallery-drawn") if any(picture.drawn for picture in pictures) else None
    await ctx.show(asking.numbered_sheet(tiles))
    choose = None if all(picture.drawn for picture in pictures) else ctx.t("gallery-choose")
    await ctx.say(lines(text, choose, drawn), [*in_rows(buttons, 5), *rows])


async def _refresh(ctx: Context, digest: str) -> None:
    done, undo = await history.receipt(ctx)
    try:
        text, rows = await _state(ctx, digest)
    except Refusal as gone:  # It was an imported photo, and has just been removed.
        text, rows = Html("") if done else gone.text, []
    await ctx.edit(paragraphs(done, text), [*rows, undo])


async def _state(ctx: Context, digest: str) -> tuple[Html, list[Sequence[Button]]]:
    catalogue, held = await ctx.catalogue(), await photos.held(ctx.db, digest)
    picture = catalogue.pictures.get(digest)
    if picture and picture.record is None:
        held, hidden, removed = None, not picture.shown, False
    elif held:
        hidden, removed = held.hidden, held.removed
    else:
        raise Refusal(ctx.t("refused-photo-gone"))
    motif = catalogue.motifs.get((picture.motif if picture else held and held.motif) or "")
    leads = motif is not None and catalogue.pictures_of(motif.id)[:1] == [picture]
    state = "removed" if removed else "hidden" if hidden else "leads" if leads else "shown"
    if state == "shown" and held and not (picture and picture.shown):
        state = "unlisted" if held.allowed and not picture else "withheld"
    text = lines(
        wording.title(ctx, motif) if motif else None,
        ctx.t("gallery-of-record", number=str(held.record)) if held else ctx.t("gallery-imported"),
        picture.file_name if picture else None,
        ctx.t(f"gallery-is-{state}"),
    )
    whats = ["back"] if removed else ["move", "show" if hidden else "hide", "remove"]
    whats += ["card"] if state == "shown" else []
    buttons = [DO.button(ctx.t(f"gallery-button-{what}"), digest, what) for what in whats]
    back = [MOTIF.button(ctx.t("gallery-button-motif"), short_key(motif.id))] if motif else []
    back += [history.RECORD.button(ctx.t("gallery-button-record"), held.record)] if held else []
    return text, [*in_rows(buttons, 2), back]
