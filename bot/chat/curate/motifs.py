"""/sunting: a curator adds a motif, corrects or confirms it, renames, merges or deletes it."""

import re
from functools import partial

from bot.botapi.markup import Html, clip, lines, paragraphs, plain
from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.curate import editing
from bot.chat.curate.editing import CuratorAction, CuratorScreen, FindMotif, Gallery
from bot.chat.curate.photos import parts_waiting
from bot.chat.curate.remarks import Remarks
from bot.chat.fields import Field, edits
from bot.chat.screens import Outcome, Step, handles
from bot.chat.states import Card, EditMotif
from bot.chat.view import State, View, in_rows, packed
from data.catalogue import changes
from data.catalogue.motif import LANGUAGES, Language, Motif
from data.curation import motifs
from data.curation.editor import Editor, effects, motif_name
from data.curation.motifs import MAX_MEANING
from data.curation.photos import pictures_under
from data.home import digest_of

MAX_SHOWN = 700
MEANINGS = {f"meaning_{language}": language for language in LANGUAGES}


class EditCommand(CuratorAction):
    pass


class AddMotif(CuratorAction):
    """If it is new, and to a `record` too. She goes on to edit it."""

    motif: str  # as `editing.chosen` reads it
    record: int = 0


class MoreEdits(CuratorScreen):
    motif: str


class EditFact(CuratorScreen):
    motif: str
    name: str  # of a field of Motif


class ConfirmMotif(CuratorAction):
    motif: str
    seen: str  # a digest of what she read


class AskToRetire(CuratorScreen, passing=True):
    """The preview of merging `gone` into `motif`, or without one of deleting it."""

    gone: str
    motif: str = ""


class RetireMotif(CuratorAction):
    asked: AskToRetire


@handles
async def command(ctx: Context, _: EditCommand) -> State:
    question = FindMotif("edit-ask-name", AddMotif(""), new=True)
    return await editing.motif_named(ctx, question) if ctx.words else question


@handles
async def add_motif(ctx: Context, action: AddMotif) -> EditMotif:
    motif = await editing.chosen(ctx, action.motif)
    assert motif
    await editing.change(ctx, motifs.add, motif, action.record)
    return EditMotif(motif.id)


@handles
async def edit_motif(ctx: Context, screen: EditMotif) -> View:
    motif, said, buttons = await wording.motif(ctx, screen.motif), [], []
    for fact, language in MEANINGS.items():
        said.append(_said(ctx, motif, fact))
        said += [ctx.t("edit-to-check")] if language in motif.to_check else []
        name = ctx.t(f"edit-language-{language}")
        label = ctx.t(f"edit-button-{_task(motif, language)}", language=name)
        buttons.append(EditFact(motif.id, fact).button(label))
    for fact in ("impressions", "sources"):
        said.append(_said(ctx, motif, fact))
        buttons.append(EditFact(motif.id, fact).button(ctx.t(f"edit-button-{fact}")))
    pictures, how = pictures_under(await ctx.catalogue(), motif.id), None
    if pictures:
        buttons.append(Gallery(motif.id).button(ctx.t("edit-button-pictures", count=len(pictures))))
    if not any(picture.teaches for picture in pictures):
        how, buttons = ctx.t("edit-no-photo", motif=motif.name), buttons + await parts_waiting(ctx)
    buttons.append(MoreEdits(motif.id).button(ctx.t("edit-button-more")))
    if not motif.confirmed and (motif.meaning("id") or motif.impressions):
        buttons.append(ConfirmMotif(motif.id, _digest(motif)).button(ctx.t("edit-button-confirm")))
    state = ctx.t("edit-confirmed" if motif.confirmed else "edit-unconfirmed")
    return View(paragraphs(lines(wording.title(ctx, motif), *said), state, how), packed(buttons))


@handles
async def more_edits(ctx: Context, screen: MoreEdits) -> View:
    motif = await _motif(ctx, screen.motif)
    leads: dict[str, State | None] = {
        "edit-button-name": EditFact(motif.id, "name"),
        "edit-button-aliases": EditFact(motif.id, "aliases"),
        "edit-button-region": EditFact(motif.id, "region"),
        "edit-button-merge": FindMotif("edit-ask-merge", AskToRetire(motif.id), motif.name),
        "edit-button-card": Card(motif.id),
        "edit-button-delete": AskToRetire(motif.id),
        "known-button-shown": Remarks(motif.id) if motif.knowledge else None,
    }
    text = lines(wording.title(ctx, motif), _said(ctx, motif, "aliases"))
    return View(text, in_rows(editing.buttons(ctx, leads), 2))


@edits
async def edit_fact(ctx: Context, screen: EditFact) -> Field:
    motif, name = await _motif(ctx, screen.motif), screen.name
    now, write = _text(motif, name), partial(_write, ctx, motif, name)
    if not (language := MEANINGS.get(name)):
        known = clip(", ".join(sorted((await ctx.catalogue()).impressions)), MAX_MEANING)
        prompt = ctx.t(f"edit-fact-{name}", motif=motif.name, known=known)
        return Field(prompt, "" if name == "name" else now, write)  # A name cannot be emptied.
    sound = (field for field, each in MEANINGS.items() if each not in (language, *motif.to_check))
    other = next(filter(None, (_text(motif, each) for each in sound)), "–")
    task, called = _task(motif, language), ctx.t(f"edit-language-{language}")
    prompt = ctx.t(
        f"edit-ask-{task}", motif=motif.name, language=called, other=clip(other, MAX_MEANING)
    )
    still = {plain(ctx.t("edit-button-still")): now}  # The same text again says that it is right.
    return Field(prompt, now, write, still if task == "check" else {})


@handles
async def confirm_motif(ctx: Context, action: ConfirmMotif) -> Step:
    motif = await _motif(ctx, action.motif)
    if action.seen == _digest(motif):
        await editing.change(ctx, motifs.confirm, motif)
    else:
        ctx.note(ctx.t("edit-changed"))
    return Step.AGAIN


@handles
async def ask_to_retire(ctx: Context, screen: AskToRetire) -> View:
    preview = await _retire(editing.editor(ctx, preview=True), ctx, screen)
    catalogue, kind = await ctx.catalogue(), "merge" if screen.motif else "delete"
    gone, heir = (motif_name(catalogue, each) for each in (screen.gone, screen.motif))
    asked = ctx.t(f"edit-preview-{kind}", motif=gone, heir=heir)
    text = paragraphs(asked, lines(*effects(ctx.t, catalogue, preview.effects)))
    return View(text, [[RetireMotif(screen).button(ctx.t(f"edit-button-yes-{kind}"))]])


@handles
async def retire_motif(ctx: Context, action: RetireMotif) -> Outcome:
    await editing.change(ctx, _retire, ctx, action.asked)
    return EditMotif(action.asked.motif) if action.asked.motif else None


async def _retire(editor: Editor, ctx: Context, asked: AskToRetire) -> changes.Outcome:
    gone = await _motif(ctx, asked.gone)
    if asked.motif:
        return await motifs.merge(editor, gone, await _motif(ctx, asked.motif))
    return await motifs.delete(editor, gone)


async def _write(ctx: Context, motif: Motif, name: str, text: str) -> EditMotif:
    given: str | list[str] = text
    if name in ("impressions", "aliases"):
        given = re.split(r"[,;|\n]", text)
    elif name == "sources":  # They are too long to type again, so new ones are added.
        given = [*motif.sources, *text.splitlines()] if text else []
    value = motifs.typed(await ctx.catalogue(), name, given)
    if name == "name":
        await editing.change(ctx, motifs.rename, motif, value)
    else:
        await editing.change(ctx, motifs.edit, motif, **{name: value})
    if motif.sources and not (await _motif(ctx, motif.id)).sources:
        ctx.note(ctx.t("edit-sources-dropped"))
    return EditMotif(motif.id)


async def _motif(ctx: Context, id_: str) -> Motif:
    """What was meant for a motif that has been merged since must not befall its heir."""
    motif = await wording.motif(ctx, id_)
    if motif.id != id_:
        raise Refusal(ctx.t("edit-merged", heir=motif.name))
    return motif


def _task(motif: Motif, language: Language) -> str:
    if language in motif.to_check:
        return "check"
    only_in_others = motif.meaning(language) and not _text(motif, f"meaning_{language}")
    return "translation" if only_in_others else "meaning"


def _text(motif: Motif, name: str) -> str:
    value = getattr(motif, name)
    return value if isinstance(value, str) else (" · " if name == "sources" else ", ").join(value)


def _said(ctx: Context, motif: Motif, name: str) -> Html:
    """A meaning is shown whole, since the curator vouches for it."""
    most = MAX_MEANING if name in MEANINGS else MAX_SHOWN
    return ctx.t("field", name=ctx.t(f"field-{name}"), value=clip(_text(motif, name), most) or "–")


def _digest(motif: Motif) -> str:
    read = motif.meaning_id, motif.meaning_ms, motif.meaning_en, motif.impressions
    return digest_of(repr(read).encode())
