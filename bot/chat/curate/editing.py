"""What the curators' screens share: a change and its undo, asking for a motif, and their sheets."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

from bot.botapi.markup import Html, lines, paragraphs
from bot.botapi.sender import Photo
from bot.chat import cloths, pictures, wording
from bot.chat.context import Context, Refusal
from bot.chat.screens import Outcome, Step, answers, handles, paged
from bot.chat.view import Action, Button, Scope, Screen, State, Then, View, Waits, in_rows
from core import sheet
from core.errors import PhotoError
from core.photo import Pixels
from data import gate
from data.catalogue import changes, log
from data.catalogue.lookup import named, one_named
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.curation.editor import Editor, author, described, effects, undone
from data.curation.motifs import NEW, new_motif
from data.curation.photos import credited
from data.curation.review import Filters
from data.photos.access import CURATOR

LISTED = 8  # changes on a page, and photos or records of one
SHEET_BYTES = 350_000  # A curator zooms in, so her sheets are larger than a weaver's.

Panel = sheet.Panel[Picture]
P = ParamSpec("P")


class CuratorScreen(Screen, scope=Scope.CURATORS):
    pass


class CuratorAction(Action, scope=Scope.CURATORS):
    pass


class Review(CuratorScreen):
    """One record. The next one among `filters` takes its place."""

    record: int
    version: int | None = None  # the one whose photos she was sent
    filters: Filters = Filters()

    @property
    def place(self) -> object:
        return Review


class Gallery(CuratorScreen):
    """The pictures of a motif, of a record, or that a change touched."""

    motif: str = ""
    record: int = 0
    change: int = 0
    page: int = 0


class History(CuratorScreen):
    page: int = 0


class OneChange(CuratorScreen):
    """The preview of an undo."""

    change: int


class Undo(CuratorAction):
    change: int


class FindMotif(CuratorScreen):
    """Asks for a motif by name, and goes on to `then` with its field `motif` filled in."""

    prompt: str  # a message's id
    then: Then
    about: str = ""
    typed: str = ""
    new: bool = False  # She may make one. `chosen` reads the field then.

    def found(self, motif: str) -> State:
        return type(self.then)(**vars(self.then) | {"motif": motif})


def editor(ctx: Context, origin: str = "", *, preview: bool = False) -> Editor:
    """`origin` finds the change again when its update is replayed or its button tapped twice."""
    return Editor(ctx.home, ctx.person, preview, origin or str(ctx.update_id))


async def receipt(ctx: Context, origin: str = "", *more: Html | None) -> bool:
    """Say on the next screen what has been changed, with a button to undo it. False if nothing."""
    if made := await changes.made_by(ctx.db, ctx.person, origin or str(ctx.update_id)):
        undo = Undo(made.id).button(ctx.t("history-button-undo-last"))
        ctx.note(lines(described(ctx.t, await ctx.catalogue(), made), *more), undo)
    return made is not None


async def change(
    ctx: Context,
    make: Callable[Concatenate[Editor, P], Awaitable[object]],
    *arguments: P.args,
    **options: P.kwargs,
) -> None:
    """Call one of `data.curation`'s changes, unless this update is replayed and has made it."""
    if not await receipt(ctx):
        await make(editor(ctx), *arguments, **options)
        await receipt(ctx)


def buttons(ctx: Context, leads: Mapping[str, State | None]) -> list[Button]:
    """One for each message that leads somewhere."""
    return [to.button(ctx.t(label)) for label, to in leads.items() if to]


@handles
async def history(ctx: Context, screen: History) -> View:
    page = paged(ctx, screen, range(await changes.count(ctx.db)), LISTED)
    catalogue, shown = await ctx.catalogue(), await changes.history(ctx.db, LISTED, page.start)
    entries = lines(*(_entry(ctx, catalogue, change) for change in shown))
    opens = (OneChange(change.id).button(f"#{change.id}") for change in shown if change.undoable)
    text = paragraphs(ctx.t("history" if shown else "history-none"), entries, page.number)
    return View(text, [*in_rows(opens, 4), page.turns])


@handles
async def one_change(ctx: Context, screen: OneChange) -> View:
    number, catalogue = screen.change, await ctx.catalogue()
    if not (change := await changes.known_change(ctx.db, number)).undoable:
        raise Refusal(ctx.t("history-gone"))
    photos, records = await changes.touched(ctx.db, number)
    text = paragraphs(
        _entry(ctx, catalogue, change),
        lines(*effects(ctx.t, catalogue, await log.effects(ctx.db, number))),
        ctx.t("history-records", numbers=", ".join(map(str, records))) if records else None,
        ctx.t("history-ask"),
    )
    opens = (
        Review(n).button(ctx.t("history-button-record", number=str(n))) for n in records[:LISTED]
    )
    gallery = Gallery(change=number).button(ctx.t("edit-button-pictures", count=len(photos)))
    last = [gallery if photos else None, Undo(number).button(ctx.t("history-button-undo"))]
    groups = [[Panel("", [each])] for each in await credited(ctx.db, photos[:LISTED])]
    return await with_sheet(ctx, View(text, [*in_rows(opens, 4), *in_rows(last)]), groups)


@handles
async def undo(ctx: Context, action: Undo) -> Outcome:
    # These still name a motif that the undoing takes away.
    change, catalogue = await changes.known_change(ctx.db, action.change), await ctx.catalogue()
    try:
        left = await changes.undo(ctx.db, change.id)
    except changes.Refused as error:
        if error.why != "overtaken":
            raise
        ctx.note(ctx.t("refused-overtaken", subject=error.subject))
        return OneChange(int(error.subject))
    again = [review_again(ctx, Review(change.record))] if change.record else []
    ctx.note(lines(*undone(ctx.t, catalogue, change, left)), *again)
    return Step.AGAIN


def review_again(ctx: Context, screen: Review) -> Button:
    return screen.button(ctx.t("history-button-review", number=str(screen.record)))


def _entry(ctx: Context, catalogue: Catalogue, change: changes.Change) -> Html:
    return ctx.t(
        "history-undone-entry" if change.undone else "history-entry",
        id=str(change.id),
        what=described(ctx.t, catalogue, change),
        when=f"{change.made:%Y-%m-%d}",
        who=ctx.t("history-you") if change.curator == ctx.person else author(ctx.t, change),
    )


@handles
async def find_motif(ctx: Context, question: FindMotif) -> View:
    if not (name := question.typed):
        return View(ctx.t(question.prompt, motif=question.about), waits=Waits.NAME)
    catalogue = await ctx.catalogue()
    same = named(catalogue, name)
    near = same or cloths.near(catalogue, name)
    choices = [question.found(motif.id).button(wording.label(catalogue, motif)) for motif in near]
    if question.new and not same:
        choices.append(question.found(NEW + name).button(ctx.t("edit-button-add", name=name)))
    text = "edit-choose" if same else "edit-unknown" if choices else "edit-no-such-motif"
    return View(ctx.t(text, name=name), in_rows(choices), waits=Waits.NAME)


@answers
async def motif_named(ctx: Context, question: FindMotif) -> State:
    if motif := one_named(await ctx.catalogue(), ctx.words):
        return question.found(motif.id)
    return replace(question, typed=new_motif(ctx.words).name)


async def chosen(ctx: Context, motif: str) -> Motif | None:
    """By its id, or by NEW and a name. That may have entered the catalogue since she chose it."""
    if motif.startswith(NEW):
        return one_named(await ctx.catalogue(), motif[1:]) or new_motif(motif[1:])
    return await wording.motif(ctx, motif) if motif else None


def exactly(ctx: Context, catalogue: Catalogue, name: str) -> Motif:
    """For a name among other words, where there is no room for a question of its own."""
    if motif := one_named(catalogue, name):
        return motif
    ids = [motif.id for motif in named(catalogue, name)]  # Only these tell namesakes apart.
    names = ", ".join(ids or [motif.name for motif in cloths.near(catalogue, name)])
    raise Refusal(
        ctx.t("filter-several" if names else "edit-no-such-motif", name=name, names=names)
    )


def model(ctx: Context, catalogue: Catalogue, motif: str, own: Sequence[str]) -> list[Panel]:
    """The catalogue's picture of a motif, if it has one that is from none of the `own` photos."""
    for each in catalogue.pictures_of(motif):
        if each.photo not in own:
            tag = pictures.tag(ctx, each) or ctx.t("catalogue-tag")
            return [Panel(catalogue.motifs[motif].name, [each], tag)]
    return []


async def with_sheet(
    ctx: Context, view: View, groups: Sequence[Sequence[Panel]], *, whole: bool = False
) -> View:
    """Add the pictures to a view, and their credits. With `whole`, a part is shown in its cloth."""
    groups = [group for group in groups if group]
    numbered = [
        (int(panel.label) if panel.label.isdecimal() else None, picture)
        for group in groups
        for panel in group
        for picture in panel.pictures
    ]
    if not (files := await gate.files(ctx.home, CURATOR, (picture for _, picture in numbered))):
        return view

    def read(picture: Picture, side: int) -> Pixels | None:
        with suppress(KeyError, PhotoError):  # One lost file must not block the queue.
            return files[picture.id].whole(side) if whole else files[picture.id].pixels(side)
        return None

    most = sheet.SHEET_BYTES if ctx.preferences.data_saver else SHEET_BYTES
    check = partial(gate.check, ctx.db, CURATOR, [file.picture for file in files.values()])
    photo = Photo("", partial(sheet.panels, groups, read, most), check)
    text = paragraphs(view.text, pictures.credit_lines(ctx, numbered))
    return replace(view, text=text, photo=photo)
