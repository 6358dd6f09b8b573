"""/tinjau: a curator approves, relabels or rejects the records that wait, one after another."""

from bot.botapi.markup import Html, lines, paragraphs
from bot.chat import wording
from bot.chat.actions import Action, Scope, in_rows, short_key
from bot.chat.context import Context, Refusal
from bot.chat.curate import history, motif_editor
from bot.chat.record import facts
from data.catalogue import changes
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.chat import questions
from data.curation import review
from data.curation.duplicates import near_duplicates
from data.curation.editor import Editor
from data.records import notices
from data.records.labels import usable_name
from data.records.record import Record, find_record

NEXT = Action("review", (int,), Scope.CURATORS, once=True)  # after this record
# These three name a record and the version of it that the curator saw.
APPROVE = Action("review-yes", (int, int, str), Scope.CURATORS, once=True)
APPROVE_NEW = Action("review-new", (int, int, int), Scope.CURATORS, once=True)
REJECT = Action("review-no", (int, int), Scope.CURATORS, once=True)
RELABEL = Action("review-relabel", (int, int), Scope.CURATORS, once=True)
MAP = Action("review-map", (int,), Scope.CURATORS, once=True)

TOPIC = "relabel"
AS_TYPED = 0  # For APPROVE_NEW: the contributor's name for the motif, not a message of the curator.


async def command(ctx: Context) -> None:
    """With a number it opens that record, even one that is decided."""
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    if not ctx.words:
        await following(ctx, 0)
    elif (number := ctx.words.removeprefix("#")).isdecimal() and len(number) < 18:
        await show(ctx, int(number))
    else:
        raise Refusal(ctx.t("review-number"))


async def following(ctx: Context, after: int) -> None:
    await notices.mark_looked(ctx.db, ctx.person)
    if number := await review.next_waiting(ctx.db, after):
        await show(ctx, number)
    else:
        await ctx.say(ctx.t("review-none"))


async def show(ctx: Context, number: int) -> None:
    record, catalogue = await _record(ctx, number), await ctx.catalogue()
    whole = await facts.send_photos(ctx, record)
    waiting = await review.waiting_count(ctx.db)
    text = paragraphs(
        facts.summary(ctx, catalogue, record),
        lines(
            record.contributor_name and ctx.t("review-from", name=record.contributor_name),
            None if whole else ctx.t("review-unseen"),
            await _duplicates(ctx, catalogue, record),
        ),
        ctx.t("review-waiting", count=waiting) if waiting else None,
    )
    seen, motif = (record.id, record.version), facts.motif_of(catalogue, record)
    approve = []
    if motif and record.status != "approved":
        approve = [APPROVE.button(ctx.t("review-button-approve"), *seen, short_key(motif.id))]
    relabel = RELABEL.button(
        ctx.t("review-button-relabel" if motif else "review-button-label"), *seen
    )
    reject = [REJECT.button(ctx.t("review-button-reject"), *seen)] * (record.status != "rejected")
    where = [MAP.button(ctx.t("review-button-map"), number)] if record.place else []
    skip = NEXT.button(ctx.t("review-button-skip"), number)
    await ctx.say(text, [approve, [relabel, *reject], [*where, skip]])


async def relabel(ctx: Context, number: int, version: int) -> None:
    record, catalogue = await _record(ctx, number), await ctx.catalogue()
    await questions.ask(ctx.db, ctx.person, TOPIC, f"{number}:{version}")
    motifs = await facts.suggestions(ctx, catalogue, record)
    name = "" if record.motif else record.motif_name
    await _offer(ctx, catalogue, (number, version), motifs, name, AS_TYPED)


async def typed(ctx: Context) -> bool:
    question = await motif_editor.pending(ctx, (TOPIC,))
    if question is None:
        return False
    name, catalogue = await motif_editor.typed_name(ctx), await ctx.catalogue()
    number, version = map(int, question.subject.split(":"))
    motifs = facts.named_like(catalogue, name)
    await _offer(ctx, catalogue, (number, version), motifs, name, ctx.message.message_id)
    return True


async def approve(ctx: Context, number: int, version: int, key: str) -> None:
    await _decide(ctx, number, version, await wording.keyed_motif(ctx, key))


async def approve_new(ctx: Context, number: int, version: int, message: int) -> None:
    name = (await _record(ctx, number)).motif_name if message == AS_TYPED else None
    motif, new = await motif_editor.motif_called(ctx, name, message)
    await _decide(ctx, number, version, motif, new=new)


async def reject(ctx: Context, number: int, version: int) -> None:
    await _decide(ctx, number, version, None)


async def show_map(ctx: Context, number: int) -> None:
    if place := (await _record(ctx, number)).place:
        await ctx.toast()
        await ctx.app.sender.location(ctx.destination, place.latitude, place.longitude)


async def _decide(
    ctx: Context, number: int, version: int, motif: Motif | None, *, new: bool = False
) -> None:
    record = await _record(ctx, number)
    await ctx.toast()
    origin = f"{number}:{version}"
    if record.version == version:
        editor = Editor(ctx.home, ctx.person, origin=origin)
        if motif:
            await review.approve(editor, record, motif, new=new)
        else:
            await review.reject(editor, record)
    decision = await changes.made_by(ctx.db, ctx.person, origin)
    catalogue = await ctx.catalogue()
    if decision is None or decision.motif != (motif and motif.id):
        await _overtaken(ctx, catalogue, await _record(ctx, number))
        return
    buttons = [history.UNDO.button(ctx.t("history-button-undo"), decision.id)]
    if (named := catalogue.motifs.get(decision.motif or "")) and not named.meaning(ctx.language):
        buttons.append(motif_editor.button(ctx.t("review-button-meaning"), named))
    await ctx.edit(history.described(ctx, catalogue, decision), [buttons])
    await following(ctx, number)


async def _overtaken(ctx: Context, catalogue: Catalogue, record: Record) -> None:
    """A record that is decided already needs no second look, so its photos are not sent again."""
    if record.status == "waiting":
        await ctx.edit(ctx.t("review-changed", number=str(record.id)))
        await show(ctx, record.id)
        return
    text = lines(
        ctx.t("review-decided"),
        facts.line(ctx.language, catalogue, record),
        ctx.t(f"record-is-{record.status}"),
    )
    again = history.RECORD.button(ctx.t("history-button-review"), record.id)
    await ctx.edit(text, [[again, NEXT.button(ctx.t("page-on"), record.id)]])


async def _offer(
    ctx: Context,
    catalogue: Catalogue,
    seen: tuple[int, int],
    motifs: list[Motif],
    name: str,
    message: int,
) -> None:
    buttons = [
        APPROVE.button(wording.label(catalogue, motif), *seen, short_key(motif.id))
        for motif in motifs
    ]
    if usable_name(name) and not catalogue.motifs_named(name):
        buttons.append(APPROVE_NEW.button(ctx.t("edit-button-add", name=name), *seen, message))
    await ctx.say(ctx.t("review-ask-motif", number=str(seen[0])), in_rows(buttons, 1))


async def _record(ctx: Context, number: int) -> Record:
    """A draft is still its contributor's alone."""
    record = await find_record(ctx.db, number)
    if record is None or record.status == "draft":
        raise Refusal(ctx.t("record-gone"))
    if record.awaited:
        raise Refusal(ctx.t("review-incomplete"))
    return record


async def _duplicates(ctx: Context, catalogue: Catalogue, record: Record) -> Html:
    found = await near_duplicates(ctx.home, record)
    numbers = ", ".join(map(str, found.records))
    names = ", ".join(catalogue.motifs[m].name for m in found.motifs if m in catalogue.motifs)
    return lines(
        numbers and ctx.t("review-like-records", numbers=numbers),
        names and ctx.t("review-like-pictures", names=names),
    )
