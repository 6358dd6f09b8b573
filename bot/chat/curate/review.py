"""One record at a time: a curator approves, relabels or rejects it, and says why."""

from bot.botapi.markup import Button, Html, lines, paragraphs, plain
from bot.chat import wording
from bot.chat.actions import Action, Scope, in_rows, short_key
from bot.chat.context import Context, Refusal
from bot.chat.curate import asking, corrections, history, knowledge, motif_editor
from bot.chat.record import facts
from bot.chat.text import translate
from bot.chat.trace.buttons import record_chart_button
from data.catalogue.lookup import find
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.chat import questions
from data.curation import queue, review
from data.curation.doubts import Doubt, doubts_about
from data.curation.duplicates import near_duplicates
from data.records import notices
from data.records.labels import own_names, usable_name
from data.records.record import Record

NEXT = Action("review", (int,), Scope.CURATORS, once=True)  # after this record; `sheets` handles it
SHEET = Action("review-sheet", (int, int), Scope.CURATORS, once=True)  # and this one
MAP = Action("review-map", (int,), Scope.CURATORS, once=True)
VOICES = Action("review-voices", (int,), Scope.CURATORS, once=True)
# These name a record and the version of it that the curator saw.
APPROVE = Action("review-yes", (int, int, str), Scope.CURATORS, once=True)
APPROVE_NEW = Action("review-new", (int, int, int), Scope.CURATORS, once=True)
REJECT = Action("review-no", (int, int), Scope.CURATORS, once=True)
RELABEL = Action("review-relabel", (int, int), Scope.CURATORS, once=True)
# And these a choice: a motif's key, NEW and the message that named one, AS_IT_IS or REJECTED.
WHY = Action("review-why", (int, int, str), Scope.CURATORS)
BECAUSE = Action("review-as", (int, int, str, str), Scope.CURATORS, once=True)

NEW, AS_IT_IS, REJECTED = "new-", "plain", ""
AS_TYPED = 0  # In place of a curator's message: the contributor's name for the motif.
LATEST = 0  # In place of a sheet.
LABEL, REASON = "relabel", "reason"
MAX_REASON = review.MAX_LENGTHS["reason"]
_REJECTIONS = ("unclear", "not-songket", "repeat", "people")
_RELABELLINGS = ("same-motif", "other-motif")


async def show(ctx: Context, number: int) -> None:
    record, catalogue = await _record(ctx, number), await ctx.catalogue()
    whole = await facts.send_photos(ctx, record)
    doubts = await doubts_about(ctx.app.searcher, [record], ctx.app.computing)
    waiting = await review.waiting_count(ctx.db)
    text = paragraphs(
        facts.summary(ctx, catalogue, record),
        lines(
            record.contributor_name and ctx.t("review-from", name=record.contributor_name),
            None if whole else ctx.t("review-unseen"),
            ctx.t("review-no-photo") if _empty(record) else None,
            doubt_text(ctx, catalogue, doubts.get(number)),
            await _duplicates(ctx, catalogue, record),
        ),
        ctx.t("review-waiting", count=waiting) if waiting else None,
    )
    seen, motif = (record.id, record.version), facts.motif_of(catalogue, record)
    approve, decide = [], []
    if not _empty(record):
        if motif and record.status != "approved":
            approve = [APPROVE.button(ctx.t("review-button-approve"), *seen, short_key(motif.id))]
        label = ctx.t("review-button-relabel" if motif else "review-button-label")
        decide.append(RELABEL.button(label, *seen))
    if record.status != "rejected":
        decide.append(WHY.button(ctx.t("review-button-reject"), *seen, REJECTED))
    more = [corrections.MENU.button(ctx.t("review-button-correct"), number)]
    more += [MAP.button(ctx.t("review-button-map"), number)] if record.place else []
    more += [VOICES.button(ctx.t("review-button-voices"), number)] if record.voices else []
    onward = [
        SHEET.button(ctx.t("review-button-sheet"), LATEST, 0),
        NEXT.button(ctx.t("review-button-skip"), number),
    ]
    chart = [button] if (button := record_chart_button(ctx, record)) else []
    await ctx.say(text, [approve, decide, more, chart, onward, await knowledge.queue_button(ctx)])


async def following(ctx: Context, after: int) -> None:
    """The next record among those that she last asked for."""
    await notices.mark_looked(ctx.db, ctx.person)
    sheet = await queue.find_sheet(ctx.db, ctx.person)
    filters = sheet.filters if sheet else queue.Filters()
    if records := await queue.page(ctx.db, filters, after, 1):
        await show(ctx, records[0].id)
    else:
        await say_none(ctx, filters)


async def say_none(ctx: Context, filters: queue.Filters, *rows: list[Button]) -> None:
    everything = filters == queue.Filters()
    others = [] if everything else [NEXT.button(ctx.t("review-button-all"), 0)]
    text = ctx.t("review-none" if everything else "review-none-found")
    await ctx.say(text, [*rows, others, await knowledge.queue_button(ctx)])


async def relabel(ctx: Context, number: int, version: int) -> None:
    record, catalogue = await _record(ctx, number), await ctx.catalogue()
    await questions.ask(ctx.db, ctx.person, LABEL, f"{number}:{version}")
    motifs = await facts.suggestions(ctx, catalogue, record)
    await _offer(ctx, record, version, motifs, _own_name(catalogue, record), AS_TYPED)


async def typed(ctx: Context) -> bool:
    if (question := await asking.pending(ctx, (LABEL, REASON))) is None:
        return False
    number, version, *choice = question.subject.split(":")
    if question.topic == LABEL:
        record = await asking.subject(ctx, _record(ctx, int(number)))
        name = await asking.typed_name(ctx)
        motifs = facts.named_like(await ctx.catalogue(), name)
        await _offer(ctx, record, int(version), motifs, name, ctx.message.message_id)
    elif len(reason := asking.one_line(ctx)) > MAX_REASON:
        raise Refusal(ctx.t("refused-too-long", subject=MAX_REASON))
    else:
        await asking.close(ctx)
        await _decide(ctx, int(number), int(version), choice[0], reason)
    return True


async def ask_why(ctx: Context, number: int, version: int, choice: str) -> None:
    """An imported record has nobody to tell, and needs no reason."""
    record = await _record(ctx, number)
    if record.contributor is None or record.version != version:
        await _decide(ctx, number, version, choice)
        return
    motif, new = await _chosen(ctx, record, choice)
    await questions.ask(ctx.db, ctx.person, REASON, f"{number}:{version}:{choice}")
    if motif and new and choice != f"{NEW}{AS_TYPED}":  # The new question has replaced the name.
        await questions.keep_answer(ctx.db, ctx.person, int(choice.removeprefix(NEW)), motif.name)
    reasons = [
        BECAUSE.button(ctx.t(f"reason-button-{reason}"), number, version, choice, reason)
        for reason in (*(_RELABELLINGS if motif else _REJECTIONS), "none")
    ]
    ask = "review-ask-why-relabel" if motif else "review-ask-why-reject"
    text = ctx.t(ask, number=str(number), motif=motif.name if motif else "")
    await ctx.say(text, [*in_rows(reasons, 1), _back(ctx, number)])


async def because(ctx: Context, number: int, version: int, choice: str, reason: str) -> None:
    """A ready reason is stored in the contributor's language."""
    said, person = "", (await _record(ctx, number)).contributor
    if person and reason in (*_REJECTIONS, *_RELABELLINGS):
        said = plain(translate(await notices.language_of(ctx.db, person), f"reason-{reason}"))
    await _decide(ctx, number, version, choice, said)


async def approve(ctx: Context, number: int, version: int, key: str) -> None:
    await _decide(ctx, number, version, key or AS_IT_IS)


async def approve_new(ctx: Context, number: int, version: int, message: int) -> None:
    await _decide(ctx, number, version, f"{NEW}{abs(message)}")


async def reject(ctx: Context, number: int, version: int) -> None:
    await _decide(ctx, number, version, REJECTED)


async def show_map(ctx: Context, number: int) -> None:
    if place := (await _record(ctx, number)).place:
        await ctx.toast()
        await ctx.app.sender.location(ctx.destination, place.latitude, place.longitude)


async def play_voices(ctx: Context, number: int) -> None:
    await facts.send_voices(ctx, await _record(ctx, number))


def doubt_text(ctx: Context, catalogue: Catalogue, doubt: Doubt | None) -> Html | None:
    if doubt is None:
        return None
    motif = catalogue.motifs.get(doubt.motif or "")
    return ctx.t(f"doubt-{doubt.kind}", motif=motif.name if motif else doubt.motif or "")


async def _decide(ctx: Context, number: int, version: int, choice: str, reason: str = "") -> None:
    record = await _record(ctx, number)
    motif, new = await _chosen(ctx, record, choice)
    if choice != REJECTED and _empty(record):
        raise Refusal(ctx.t("review-no-photo"))
    await ctx.toast()
    origin = f"{number}:{version}:{motif.id if motif else choice}"
    if record.version == version:
        editor = asking.editor(ctx, origin=origin)
        if choice == REJECTED:
            await review.reject(editor, record, reason)
        else:
            await review.approve(editor, record, motif, reason, new=new)
    done, buttons = await history.receipt(ctx, origin)
    if done is None:
        await _overtaken(ctx, await _record(ctx, number))
        return
    if motif and not motif.meaning(ctx.language):
        buttons.append(motif_editor.button(ctx.t("review-button-meaning"), motif))
    await ctx.edit(lines(done, reason and ctx.t("review-told", reason=reason)), [buttons])
    await following(ctx, number)


async def _chosen(ctx: Context, record: Record, choice: str) -> tuple[Motif | None, bool]:
    if choice in (REJECTED, AS_IT_IS):
        return None, False
    if not (choice.startswith(NEW) and (message := choice.removeprefix(NEW)).isdecimal()):
        return await wording.keyed_motif(ctx, choice), False
    name = None
    if int(message) == AS_TYPED:
        catalogue = await ctx.catalogue()
        known = facts.motif_of(catalogue, record)  # On a replay, her name is in the catalogue.
        name = _own_name(catalogue, record) or (known.name if known else record.motif_name)
    return await asking.motif_called(ctx, name, int(message[:18]))


async def _overtaken(ctx: Context, record: Record) -> None:
    """A record that is decided already needs no second look, so its photos are not sent again."""
    if record.status == "waiting":
        await ctx.edit(ctx.t("review-changed", number=str(record.id)))
        await show(ctx, record.id)
        return
    text = lines(
        ctx.t("review-decided"),
        facts.line(ctx.language, await ctx.catalogue(), record),
        ctx.t(f"record-is-{record.status}"),
    )
    again = history.RECORD.button(ctx.t("history-button-review"), record.id)
    await ctx.edit(text, [[again, NEXT.button(ctx.t("page-on"), record.id)]])


async def _offer(
    ctx: Context, record: Record, version: int, motifs: list[Motif], name: str, message: int
) -> None:
    catalogue, seen = await ctx.catalogue(), (record.id, version)

    def choice(label: str, key: str, *, hers: bool) -> Button:
        """Only another name than hers needs a reason."""
        if hers or not record.named:
            return APPROVE.button(label, *seen, key)
        return WHY.button(label, *seen, key)

    buttons = [
        choice(wording.label(catalogue, m), short_key(m.id), hers=_hers(catalogue, record, m))
        for m in motifs
    ]
    if usable_name(name) and not catalogue.motifs_named(name):
        label = ctx.t("edit-button-add", name=name)
        if message == AS_TYPED or not record.named:
            buttons.append(APPROVE_NEW.button(label, *seen, message))
        else:
            buttons.append(WHY.button(label, *seen, f"{NEW}{message}"))
    if not record.motif and record.status != "approved":
        buttons.append(APPROVE.button(ctx.t("review-button-plain"), *seen, AS_IT_IS))
    text = ctx.t("review-ask-motif", number=str(record.id))
    await ctx.say(text, [*in_rows(buttons, 1), _back(ctx, record.id)])


def _hers(catalogue: Catalogue, record: Record, motif: Motif) -> bool:
    """She named it, if only with a slip of spelling."""
    return motif.id in record.motifs or any(
        motif in (find(catalogue, name).sure, *catalogue.motifs_named(name))
        for name in own_names(record.motif_name)
    )


def _own_name(catalogue: Catalogue, record: Record) -> str:
    return next(iter(facts.unlisted(catalogue, record)), "")


def _empty(record: Record) -> bool:
    """Its only file was no picture. A row of an imported sheet needs none."""
    return record.contributor is not None and not record.photos


def _back(ctx: Context, number: int) -> list[Button]:
    return [history.RECORD.button(ctx.t("edit-button-back"), number)]


async def _record(ctx: Context, number: int) -> Record:
    record = await asking.sent_record(ctx, number)
    if record.awaited or record.awaited_voices:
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
