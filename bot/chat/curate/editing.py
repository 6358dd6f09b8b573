"""What the curators' screens share: making a change, its receipt, and asking for a motif."""

from dataclasses import replace

from bot.botapi.markup import Html, lines
from bot.chat import cloths, wording
from bot.chat.context import Context, Refusal
from bot.chat.screens import answers, handles
from bot.chat.states import EditMotif
from bot.chat.view import Action, Scope, Screen, State, Then, View, Waits, in_rows
from data.catalogue import changes
from data.catalogue.lookup import named, one_named
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.curation import motifs, words
from data.curation.editor import Editor
from data.curation.queue import Filters
from data.records.record import Record, find_record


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


class Undo(CuratorAction):
    change: int


class AddMotif(CuratorAction):
    name: str


class FindMotif(CuratorScreen):
    """Asks for a motif by name, and goes on to `then` with its field `motif` filled in."""

    prompt: str  # a message's id
    then: Then
    about: str = ""
    typed: str = ""

    def found(self, motif: str) -> State:
        return type(self.then)(**vars(self.then) | {"motif": motif})


@handles
async def find_motif(ctx: Context, question: FindMotif) -> View:
    if not (name := question.typed):
        return View(ctx.t(question.prompt, motif=question.about), waits=Waits.NAME)
    catalogue = await ctx.catalogue()
    same = named(catalogue, name)
    near = same or cloths.near(catalogue, name)
    buttons = [question.found(motif.id).button(wording.label(catalogue, motif)) for motif in near]
    if isinstance(question.then, EditMotif) and not same:
        buttons.append(AddMotif(name).button(ctx.t("edit-button-add", name=name)))
    text = "edit-choose" if same else "edit-unknown" if buttons else "edit-no-such-motif"
    return View(ctx.t(text, name=name), in_rows(buttons), waits=Waits.NAME)


@answers
async def motif_named(ctx: Context, question: FindMotif) -> State:
    if motif := one_named(await ctx.catalogue(), ctx.words):
        return question.found(motif.id)
    return replace(question, typed=motifs.new_motif(ctx.words).name)


@handles
async def add_motif(ctx: Context, action: AddMotif) -> EditMotif:
    motif = one_named(await ctx.catalogue(), action.name) or motifs.new_motif(action.name)
    await motifs.add(editor(ctx), motif)
    await receipt(ctx)
    return EditMotif(motif.id)


def editor(ctx: Context, origin: str = "", *, preview: bool = False) -> Editor:
    """`origin` finds the change again when its update is replayed or its button tapped twice."""
    return Editor(ctx.home, ctx.person, preview, origin or str(ctx.update_id))


async def receipt(ctx: Context, origin: str = "", *more: Html | None) -> bool:
    """Say on the next screen what has been changed, with a button to undo it. False if nothing."""
    if change := await changes.made_by(ctx.db, ctx.person, origin or str(ctx.update_id)):
        undo = Undo(change.id).button(ctx.t("history-button-undo-last"))
        ctx.note(lines(words.described(ctx.t, await ctx.catalogue(), change), *more), undo)
    return change is not None


async def sent_record(ctx: Context, number: int) -> Record:
    """A draft is still its contributor's alone."""
    record = await find_record(ctx.db, number)
    if record is None or record.status == "draft":
        raise Refusal(ctx.t("refused-record-gone"))
    return record


def exactly(ctx: Context, catalogue: Catalogue, name: str) -> Motif:
    """For a name among other words, where there is no room for a question of its own."""
    if motif := one_named(catalogue, name):
        return motif
    ids = [motif.id for motif in named(catalogue, name)]  # Only these tell namesakes apart.
    names = ", ".join(ids or [motif.name for motif in cloths.near(catalogue, name)])
    raise Refusal(
        ctx.t("filter-several" if names else "edit-no-such-motif", name=name, names=names)
    )
