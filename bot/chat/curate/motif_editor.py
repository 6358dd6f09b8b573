"""/sunting: a curator adds a motif, corrects or confirms it, renames, merges or deletes it."""

import re
from typing import Any

from bot.botapi.markup import Button, Html, clip, lines, paragraphs
from bot.chat import wording
from bot.chat.actions import Action, Scope, in_rows, short_key
from bot.chat.context import Context, Refusal
from bot.chat.curate import asking, history, knowledge, photos
from bot.chat.curate.asking import ERASE, editor
from bot.chat.record import facts
from data.catalogue.motif import LANGUAGES, Language, Motif
from data.chat import questions
from data.curation import motifs
from data.curation.photos import pictures_under

OPEN = photos.MOTIF
ADD = Action("edit-add", (int,), Scope.CURATORS)  # the message in which the name was typed
ASK = Action("edit-ask", (str, str), Scope.CURATORS)
MORE = Action("edit-more", (str,), Scope.CURATORS)
CONFIRM = Action("edit-confirm", (str, str), Scope.CURATORS)  # the motif, and what was shown of it
STILL_RIGHT = Action("edit-checked", (str, str), Scope.CURATORS)  # the motif and a language
# The motif, the one that it joins (or none, to delete it), and whether the preview was seen.
RETIRE = Action("edit-retire", (str, str, int), Scope.CURATORS)

MAX_SHOWN = 700
NAME = "name"
MEANINGS: dict[str, Language] = {
    f"{how}-{language}": language for how in ("meaning", "translation") for language in LANGUAGES
}
OTHERS = ("impressions", "sources", "rename", "aliases", "origin", "merge")


def button(label: str, motif: Motif) -> Button:
    return OPEN.button(label, short_key(motif.id))


async def command(ctx: Context) -> None:
    await questions.ask(ctx.db, ctx.person, NAME)
    if ctx.words:
        await _look_up(ctx)
    else:
        await ctx.say(ctx.t("edit-ask-name"))


async def tapped(ctx: Context, key: str) -> None:
    await _show(ctx, await wording.keyed_motif(ctx, key))


async def add(ctx: Context, message: int) -> None:
    motif, _ = await asking.motif_called(ctx, None, message)
    await motifs.add(editor(ctx), motif)
    await _show(ctx, motif)


async def more(ctx: Context, key: str) -> None:
    motif = await _motif(ctx, key)
    asks = [ASK.button(ctx.t(f"edit-button-{topic}"), key, topic) for topic in OTHERS[2:]]
    known = knowledge.NEXT.button(ctx.t("known-button-shown"), 0, key)
    delete = RETIRE.button(ctx.t("edit-button-delete"), key, "", False)
    text = lines(wording.title(ctx, motif), _field(ctx, "aliases", ", ".join(motif.aliases)))
    rows = [*in_rows(asks, 2), [known] if motif.knowledge else [], [delete], _back(ctx, motif)]
    await ctx.edit(text, rows)


async def ask(ctx: Context, key: str, topic: str) -> None:
    catalogue, motif = await ctx.catalogue(), await _motif(ctx, key)
    still = []
    if language := MEANINGS.get(topic):
        own = getattr(motif, f"meaning_{language}")
        current = (each for each in LANGUAGES if each not in motif.to_check and each != language)
        other = next(filter(None, (getattr(motif, f"meaning_{each}") for each in current)), "")
        marked = language in motif.to_check
        text = ctx.t(
            f"edit-ask-{'check' if marked else 'translation' if other and not own else 'meaning'}",
            motif=motif.name,
            language=ctx.t(f"edit-language-{language}"),
            now=clip(own, motifs.MAX_MEANING) or ERASE,
            other=clip(other, motifs.MAX_MEANING) or ERASE,
        )
        still = [STILL_RIGHT.button(ctx.t("edit-button-still"), key, language)] if marked else []
    elif topic in OTHERS:
        known = clip(", ".join(sorted(catalogue.impressions)), motifs.MAX_MEANING)
        text = ctx.t(f"edit-ask-{topic}", motif=motif.name, known=known)
    else:
        raise Refusal(ctx.t("button-unknown"))
    await questions.ask(ctx.db, ctx.person, topic, key)
    await ctx.edit(text, [still, _back(ctx, motif)])


async def still_right(ctx: Context, key: str, language: str) -> None:
    motif = await _motif(ctx, key)
    if language in motif.to_check:
        field = f"meaning_{language}"
        await motifs.edit(editor(ctx), motif, **{field: getattr(motif, field)})
    await _show(ctx, motif)


async def confirm(ctx: Context, key: str, seen: str) -> None:
    motif = await _motif(ctx, key)
    # A button of release 0.1.0 stands for the Indonesian and English alone.
    if seen in (_content(motif), _content(motif, motif.meaning_ms)):
        await motifs.confirm(editor(ctx), motif)
    else:
        await ctx.toast(ctx.t("edit-changed"), alert=True)
    await _show(ctx, motif)


async def retire(ctx: Context, key: str, heir_key: str, previewed: int) -> None:
    motif = await _motif(ctx, key)
    heir = await _motif(ctx, heir_key) if heir_key else None
    by = editor(ctx, preview=not previewed)
    done = await (motifs.merge(by, motif, heir) if heir else motifs.delete(by, motif))
    if not previewed:
        kind = "merge" if heir else "delete"
        text = paragraphs(
            ctx.t(f"edit-preview-{kind}", motif=motif.name, heir=heir.name if heir else ""),
            history.effects_text(ctx, await ctx.catalogue(), done.effects),
        )
        yes = RETIRE.button(ctx.t(f"edit-button-yes-{kind}"), key, heir_key, True)
        await ctx.edit(text, [[yes], _back(ctx, motif)])
    elif heir:
        await _show(ctx, heir)
    else:
        said, undo = await history.receipt(ctx)
        await ctx.edit(said or ctx.t("entry-gone"), [undo])


async def typed(ctx: Context) -> bool:
    question = await asking.pending(ctx, (NAME, *MEANINGS, *OTHERS))
    if question is None:
        return False
    if question.topic == NAME:
        await _look_up(ctx)
        return True
    key = question.subject
    motif = await asking.subject(ctx, _motif(ctx, key))
    if question.topic == "merge":
        rows = await asking.motif_choices(
            ctx, lambda label, heir: RETIRE.button(label, key, short_key(heir.id), False)
        )
        await ctx.say(ctx.t("edit-choose"), [*rows, _back(ctx, motif)])
        return True
    if question.topic == "rename":
        await motifs.rename(editor(ctx), motif, ctx.words)
    else:
        await motifs.edit(editor(ctx), motif, **await _given(ctx, motif, question.topic))
    await asking.close(ctx)
    await _show(ctx, motif)
    return True


async def _given(ctx: Context, motif: Motif, topic: str) -> dict[str, Any]:
    text = asking.one_line(ctx)
    listed = [word.strip() for word in re.split(r"[,;|\n]", text and ctx.words) if word.strip()]
    if language := MEANINGS.get(topic):
        return {f"meaning_{language}": text}
    if topic == "impressions":
        return {topic: motifs.impressions_named(await ctx.catalogue(), listed)}
    if topic == "sources":  # They are too long to type again, so new ones are added.
        new = filter(None, map(str.strip, ctx.words.splitlines()))
        return {topic: tuple(dict.fromkeys([*motif.sources, *new])) if text else ()}
    return {"aliases": tuple(dict.fromkeys(listed))} if topic == "aliases" else {"region": text}


async def _look_up(ctx: Context) -> None:
    catalogue = await ctx.catalogue()
    exact = catalogue.motifs_named(ctx.words)
    if len(exact) == 1:
        await asking.close(ctx)
        await _show(ctx, exact[0])
        return
    name = await asking.typed_name(ctx)
    near = exact or facts.named_like(catalogue, name)
    buttons = [button(wording.label(catalogue, motif), motif) for motif in near]
    if not exact:
        buttons.append(ADD.button(ctx.t("edit-button-add", name=name), ctx.message.message_id))
    text = ctx.t("edit-choose") if exact else ctx.t("edit-unknown", name=name)
    await ctx.say(text, in_rows(buttons, 1))


async def _show(ctx: Context, old: Motif) -> None:
    """The motif as it is now, under what this update did to it."""
    catalogue, key = await ctx.catalogue(), short_key(old.id)
    motif = await _motif(ctx, key)
    said, rows = [], []
    for language in LANGUAGES:
        meaning, marked = getattr(motif, f"meaning_{language}"), language in motif.to_check
        said.append(_field(ctx, f"meaning_{language}", meaning))
        said += [ctx.t("edit-to-check")] if marked else []
        how = "translation" if motif.meaning(language) and not meaning else "meaning"
        name = ctx.t(f"edit-language-{language}")
        label = ctx.t(f"edit-button-{'check' if marked else how}", language=name)
        rows.append([ASK.button(label, key, f"{how}-{language}")])
    rows.append([ASK.button(ctx.t(f"edit-button-{topic}"), key, topic) for topic in OTHERS[:2]])
    rows.append([MORE.button(ctx.t("edit-button-more"), key)])
    if count := len(pictures_under(catalogue, motif.id)):
        rows[-1].insert(0, photos.PAGE.button(ctx.t("edit-button-pictures", count=count), key, 0))
    if not motif.confirmed and (motif.meaning("id") or motif.impressions):
        seen = _content(motif, motif.meaning_ms)
        rows.append([CONFIRM.button(ctx.t("edit-button-confirm"), key, seen)])
    done, undo = await history.receipt(ctx)
    unsourced = ctx.t("edit-sources-dropped") if old.sources and not motif.sources else None
    text = paragraphs(
        lines(done, unsourced),
        lines(
            wording.title(ctx, motif),
            *said,
            _field(ctx, "impressions", ", ".join(motif.impressions)),
            _field(ctx, "sources", " · ".join(motif.sources)),
        ),
        ctx.t("edit-confirmed" if motif.confirmed else "edit-unconfirmed"),
    )
    await ctx.edit(text, [*rows, undo])


async def _motif(ctx: Context, key: str) -> Motif:
    """What was meant for a motif that has been merged since must not befall its heir."""
    motif = await wording.keyed_motif(ctx, key)
    if short_key(motif.id) != key:
        raise Refusal(ctx.t("edit-merged", heir=motif.name))
    return motif


def _field(ctx: Context, name: str, value: str) -> Html:
    """A meaning is shown whole, since the curator vouches for it."""
    most = motifs.MAX_MEANING if name.startswith("meaning") else MAX_SHOWN
    return ctx.t("field", name=ctx.t(f"field-{name}"), value=clip(value, most) or ERASE)


def _back(ctx: Context, motif: Motif) -> list[Button]:
    return [button(ctx.t("edit-button-back"), motif)]


def _content(motif: Motif, *more: str) -> str:
    return short_key(repr((motif.meaning_id, motif.meaning_en, motif.impressions, *more)))
