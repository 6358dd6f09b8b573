"""/sunting: a curator adds a motif, or confirms or corrects its meaning and impressions."""

import re
from collections.abc import Collection

from bot.botapi.markup import Button, clip, lines, paragraphs
from bot.chat import wording
from bot.chat.actions import Action, Scope, in_rows, short_key
from bot.chat.context import Context, Refusal
from bot.chat.curate import history
from bot.chat.record import facts
from bot.chat.record.editing import ERASE
from bot.chat.text import LANGUAGES
from data.catalogue import changes
from data.catalogue.changes import Outcome
from data.catalogue.motif import Language, Motif, slug
from data.catalogue.snapshot import Catalogue
from data.chat import questions
from data.chat.questions import Question
from data.curation import motifs
from data.curation.editor import Editor
from data.records.labels import usable_name

OPEN = Action("edit", (str,), Scope.CURATORS)
ADD = Action("edit-add", (int,), Scope.CURATORS)  # the message in which the name was typed
ASK = Action("edit-ask", (str, str), Scope.CURATORS)
CONFIRM = Action("edit-confirm", (str, str), Scope.CURATORS)  # the motif, and what was shown of it

MAX_MEANING = 2000
MAX_IMPRESSIONS = 10
NAME, IMPRESSIONS = "name", "impressions"
MEANINGS: dict[str, Language] = {
    f"{how}-{language}": language for how in ("meaning", "translation") for language in LANGUAGES
}
NEW = "+"


def editor(ctx: Context) -> Editor:
    return Editor(ctx.home, ctx.person)


def button(label: str, motif: Motif) -> Button:
    return OPEN.button(label, short_key(motif.id))


async def command(ctx: Context) -> None:
    await questions.ask(ctx.db, ctx.person, NAME)
    if ctx.words:
        await _look_up(ctx)
    else:
        await ctx.say(ctx.t("edit-ask-name"))


async def tapped(ctx: Context, key: str) -> None:
    await _show(ctx, (await wording.keyed_motif(ctx, key)).id)


async def add(ctx: Context, message: int) -> None:
    motif, new = await motif_called(ctx, None, message)
    await _show(ctx, motif.id, await motifs.add(editor(ctx), motif) if new else None)


async def ask(ctx: Context, key: str, topic: str) -> None:
    catalogue, motif = await ctx.catalogue(), await wording.keyed_motif(ctx, key)
    if topic == IMPRESSIONS:
        known = clip(", ".join(sorted(catalogue.impressions)), MAX_MEANING)
        text = ctx.t("edit-ask-impressions", motif=motif.name, known=known)
    elif topic in MEANINGS:
        text = ctx.t(
            f"edit-ask-{topic.partition('-')[0]}",
            motif=motif.name,
            language=ctx.t(f"edit-language-{MEANINGS[topic]}"),
            now=clip(motif.meaning(MEANINGS[topic]), MAX_MEANING) or ERASE,
        )
    else:
        raise Refusal(ctx.t("button-unknown"))
    await questions.ask(ctx.db, ctx.person, topic, key)
    await ctx.edit(text, [[button(ctx.t("record-button-back"), motif)]])


async def confirm(ctx: Context, key: str, seen: str) -> None:
    motif = await wording.keyed_motif(ctx, key)
    if seen != _content(motif):
        await ctx.toast(ctx.t("edit-changed"), alert=True)
        await _show(ctx, motif.id)
    else:
        await _show(ctx, motif.id, await motifs.confirm(editor(ctx), motif))


async def typed(ctx: Context) -> bool:
    question = await pending(ctx, (NAME, IMPRESSIONS, *MEANINGS))
    if question is None:
        return False
    if question.topic == NAME:
        await _look_up(ctx)
        return True
    motif = await wording.keyed_motif(ctx, question.subject)
    text = "" if ctx.words == ERASE else " ".join(ctx.words.split())
    names = _impressions(ctx, await ctx.catalogue(), text) if question.topic == IMPRESSIONS else []
    if len(text) > MAX_MEANING:
        raise Refusal(ctx.t("edit-too-long", count=MAX_MEANING))
    await questions.close_question(ctx.db, ctx.person, ctx.message.message_id)
    if question.topic == IMPRESSIONS:
        done = await motifs.edit(editor(ctx), motif, impressions=tuple(names))
    else:
        meaning = {f"meaning_{MEANINGS[question.topic]}": text}
        done = await motifs.edit(editor(ctx), motif, **meaning)
    await _show(ctx, motif.id, done)
    return True


async def pending(ctx: Context, topics: Collection[str]) -> Question | None:
    """The question to a curator that this text answers. They may have lost the role since."""
    asked = ctx.curator and ctx.private and ctx.message.text
    return await facts.question(ctx, topics) if asked else None


async def typed_name(ctx: Context) -> str:
    """A curator's name for a motif. It is kept, for the button that adds it."""
    name = " ".join(ctx.words.split())
    if not usable_name(name):
        raise Refusal(ctx.t("edit-bad-name"))
    await questions.keep_answer(ctx.db, ctx.person, ctx.message.message_id, name)
    return name


async def motif_called(ctx: Context, name: str | None, message: int) -> tuple[Motif, bool]:
    """The motif of `name`, or of the name typed in a message, and whether it is new."""
    name = name or await questions.kept_answer(ctx.db, ctx.person, message)
    if not (name and usable_name(name)):
        raise Refusal(ctx.t("button-unknown"))
    known = (await ctx.catalogue()).find_motif(name)
    return known or Motif(slug(name), name.title() if name.islower() else name), known is None


async def _look_up(ctx: Context) -> None:
    catalogue = await ctx.catalogue()
    exact = catalogue.motifs_named(ctx.words)
    if len(exact) == 1:
        await questions.close_question(ctx.db, ctx.person, ctx.message.message_id)
        await _show(ctx, exact[0].id)
        return
    name = await typed_name(ctx)
    near = exact or facts.named_like(catalogue, name)
    buttons = [button(wording.label(catalogue, motif), motif) for motif in near]
    if not exact:
        buttons.append(ADD.button(ctx.t("edit-button-add", name=name), ctx.message.message_id))
    text = ctx.t("words-near") if exact else ctx.t("edit-unknown", name=name)
    await ctx.say(text, in_rows(buttons, 1))


async def _show(ctx: Context, motif_id: str, done: Outcome | None = None) -> None:
    decision = await changes.find_change(ctx.db, done.id) if done and done.id else None
    catalogue = await ctx.catalogue()
    motif, key = catalogue.motifs[motif_id], short_key(motif_id)
    meanings: dict[Language, str] = {"id": motif.meaning_id, "en": motif.meaning_en}
    said, buttons = [], []
    for language, meaning in meanings.items():
        name = ctx.t(f"edit-language-{language}")
        said.append(ctx.t("edit-meaning", language=name, text=clip(meaning, MAX_MEANING) or ERASE))
        how = "translation" if any(meanings.values()) and not meaning else "meaning"
        label = ctx.t(f"edit-button-{how}", language=name)
        buttons.append(ASK.button(label, key, f"{how}-{language}"))
    buttons.append(ASK.button(ctx.t("edit-button-impressions"), key, IMPRESSIONS))
    if not motif.confirmed and (any(meanings.values()) or motif.impressions):
        buttons.append(CONFIRM.button(ctx.t("edit-button-confirm"), key, _content(motif)))
    if decision:
        buttons.append(history.UNDO.button(ctx.t("history-button-undo"), decision.id))
    text = paragraphs(
        history.described(ctx, catalogue, decision) if decision else None,
        lines(
            wording.title(ctx, motif),
            *said,
            ctx.t("card-impressions", names=", ".join(motif.impressions) or ERASE),
        ),
        ctx.t("edit-confirmed" if motif.confirmed else "unchecked"),
    )
    await ctx.edit(text, in_rows(buttons, 1))


def _impressions(ctx: Context, catalogue: Catalogue, text: str) -> list[str]:
    """A slip of the thumb must not make a new impression, so a new one is marked."""
    names = []
    for word in filter(None, map(str.strip, re.split(r"[,;|]", text))):
        name = word.removeprefix(NEW).strip()
        if known := catalogue.find_impression(name):
            names.append(known.name)
        elif word.startswith(NEW) and usable_name(name):
            names.append(name.title())
        else:
            raise Refusal(ctx.t("edit-unknown-impression", name=name))
    if len(set(names)) > MAX_IMPRESSIONS:
        raise Refusal(ctx.t("edit-too-many", count=MAX_IMPRESSIONS))
    return list(dict.fromkeys(names))


def _content(motif: Motif) -> str:
    return short_key(repr((motif.meaning_id, motif.meaning_en, motif.impressions)))
