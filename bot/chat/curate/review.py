"""One record at a time: a curator approves, relabels, rejects or corrects it, and says why."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from bot.botapi.markup import Html, join, lines, paragraphs, plain
from bot.chat import cloths, wording
from bot.chat.context import Context, Refusal
from bot.chat.curate import editing
from bot.chat.curate.editing import CuratorAction, CuratorScreen, Review
from bot.chat.curate.photos import Gallery
from bot.chat.fields import Field, edits
from bot.chat.screens import Outcome, Step, answers, handles
from bot.chat.states import Block, EditMotif, RecordSheet
from bot.chat.text import translate
from bot.chat.view import State, View, Waits, in_rows, packed
from data.catalogue.lookup import find, named, one_named
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.curation import motifs, review
from data.curation.doubts import Doubt, doubts_about
from data.curation.duplicates import near_duplicates
from data.curation.words import motif_name
from data.records import notices
from data.records.labels import own_names, usable_name
from data.records.record import Location, Record
from data.transfer.importing.table.values import point

FIELDS = ("motifs", "weaver", "place_name", "region", "place", "note", "fields", "reason")
_REJECTIONS = ("unclear", "not-songket", "repeat", "people")
_RELABELLINGS = ("same-motif", "other-motif")


class NextRecord(CuratorAction, lasting=True):
    after: Review


class Decide(CuratorAction, lasting=True):
    """It is lasting, so that a second tap cannot fall on the next record's button."""

    seen: Review
    approve: bool = True
    motif: str = ""
    new_name: str = ""  # of a motif to add, in place of `motif`
    reason: str = ""
    private: bool = False


class AskWhy(CuratorScreen):
    decision: Decide


class Relabel(CuratorScreen):
    seen: Review
    typed: str = ""


class SendAttached(CuratorAction, lasting=True):
    record: int
    what: Literal["map", "voices"]


class Corrections(CuratorScreen):
    record: int


class CorrectField(CuratorScreen):
    record: int
    name: str
    free: str = ""  # which of the "fields"


@handles
async def show(ctx: Context, screen: Review) -> View:
    record, catalogue = await _whole(ctx, screen.record), await ctx.catalogue()
    number, seen = record.id, Review(record.id, record.version, screen.filters)
    sent = (ctx.returning and screen == seen) or await cloths.send_photos(ctx, record)
    doubts = await doubts_about(ctx.app.searcher, [record], ctx.app.computing)
    copies, waiting = await near_duplicates(ctx.home, record), await review.waiting_count(ctx.db)
    numbers = ", ".join(map(str, copies.records))
    names = ", ".join(motif_name(catalogue, motif) for motif in copies.motifs)
    empty = record.contributor is not None and not record.photos  # An imported row needs none.
    about = lines(
        record.contributor_name and ctx.t("review-from", name=record.contributor_name),
        None if sent else ctx.t("review-unseen"),
        ctx.t("review-no-photo") if empty else None,
        marks(ctx, catalogue, record, doubts.get(number)),
        numbers and ctx.t("review-like-records", numbers=numbers),
        names and ctx.t("review-like-pictures", names=names),
    )
    count = ctx.t("review-waiting", count=waiting) if waiting else None
    motif = cloths.motif_of(catalogue, record)
    approvable = motif and not empty and record.status != "approved"
    leads: dict[str, State | None] = {
        "approve": Decide(seen, motif=record.motif or "") if approvable else None,
        "relabel" if motif else "label": None if empty else Relabel(seen),
        "reject": AskWhy(Decide(seen, approve=False)) if record.status != "rejected" else None,
        "correct": Corrections(number),
        "map": SendAttached(number, "map") if record.place else None,
        "voices": SendAttached(number, "voices") if record.voices else None,
        "chart": RecordSheet(number) if any(photo.chart for photo in record.photos) else None,
        "skip": NextRecord(seen),
    }
    first, *others = (to.button(ctx.t(f"review-button-{name}")) for name, to in leads.items() if to)
    text = paragraphs(cloths.summary(ctx, catalogue, record), about, count)
    return View(text, [[first], *packed(others)])


def marks(ctx: Context, catalogue: Catalogue, record: Record, doubt: Doubt | None) -> Html:
    """What a curator must have read before she approves a record."""
    private = sum(photo.private for photo in record.photos)
    looks_like = motif_name(catalogue, (doubt and doubt.motif) or "")
    return lines(
        join([record.credit and ctx.t("review-credit", credit=record.credit), record.licence]),
        ctx.t("review-private", count=private) if private else None,
        ctx.t(f"doubt-{doubt.kind}", motif=looks_like) if doubt else None,
    )


@handles
async def relabel(ctx: Context, screen: Relabel) -> Outcome:
    record, catalogue = await _whole(ctx, screen.seen.record), await ctx.catalogue()
    if record.version != screen.seen.version:
        return await _overtaken(ctx, screen.seen)
    own = own_names(record.motif_name)

    def choice(decision: Decide, hers: bool) -> State:
        """Only another name than the contributor's needs a reason."""
        return decision if hers or not (record.named and record.contributor) else AskWhy(decision)

    def choose(motif: Motif) -> State:
        spelt = any(motif in (find(catalogue, n).sure, *named(catalogue, n)) for n in own)
        return choice(Decide(screen.seen, motif=motif.id), spelt or motif.id in record.motifs)

    more, name = [], screen.typed or next(iter(cloths.unlisted(catalogue, record)), "")
    if usable_name(name) and not named(catalogue, name):
        new = choice(Decide(screen.seen, new_name=name), not screen.typed)
        more.append(new.button(ctx.t("edit-button-add", name=name)))
    if not record.motif and record.status != "approved":
        more.append(Decide(screen.seen).button(ctx.t("review-button-plain")))
    view = await cloths.which_motif(ctx, record, choose, *more, typed=screen.typed)
    return replace(view, text=ctx.t("review-ask-motif", number=str(record.id)))


@answers
async def relabel_typed(ctx: Context, screen: Relabel) -> Relabel:
    return Relabel(screen.seen, motifs.new_motif(ctx.words).name)


@handles
async def ask_why(ctx: Context, screen: AskWhy) -> Outcome:
    """A ready reason is stored in the contributor's language."""
    decision = screen.decision
    record, motif = await _whole(ctx, decision.seen.record), await _chosen(ctx, decision)
    if record.version != decision.seen.version:
        return await _overtaken(ctx, decision.seen)
    language = await notices.language_of(ctx.db, record.contributor or ctx.person)
    buttons = []
    for reason in _RELABELLINGS if motif else _REJECTIONS:
        said = plain(translate(language, f"reason-{reason}"))
        because = replace(decision, reason=said, private=reason == "people")
        buttons.append(because.button(ctx.t(f"reason-button-{reason}")))
    buttons.append(decision.button(ctx.t("reason-button-none")))
    ask = "relabel" if motif else "reject" if record.contributor else "imported"
    prompt = ctx.t(
        f"review-ask-why-{ask}", number=str(record.id), motif=motif.name if motif else ""
    )
    return View(prompt, in_rows(buttons), waits=Waits.TEXT)


@answers
async def reason_typed(ctx: Context, screen: AskWhy) -> Decide:
    if len(reason := " ".join(ctx.words.split())) > (most := review.MAX_LENGTHS["reason"]):
        raise Refusal(ctx.t("refused-too-long", subject=most))
    return replace(screen.decision, reason=reason)


@handles
async def decide(ctx: Context, decision: Decide) -> State:
    seen, catalogue = decision.seen, await ctx.catalogue()
    record, motif = await _whole(ctx, seen.record), await _chosen(ctx, decision)
    origin = f"{record.id}:{seen.version}:{motif.id if motif else decision.approve}"
    editor, reason = editing.editor(ctx, origin), decision.reason
    if record.version == seen.version and decision.approve:
        new = motif is not None and motif.id not in catalogue.motifs
        await review.approve(editor, record, motif, reason, new=new)
    elif record.version == seen.version:
        await review.reject(editor, record, reason, private=decision.private)
    told = ctx.t("review-told", reason=reason) if reason else None
    kept = ctx.t("review-kept-private") if decision.private else None
    if not await editing.receipt(ctx, origin, told, kept):
        return await _overtaken(ctx, seen)
    if motif and not motif.meaning(ctx.language):
        ctx.note(None, EditMotif(motif.id).button(ctx.t("review-button-meaning", motif=motif.name)))
    return NextRecord(seen)


@handles
async def send_attached(ctx: Context, action: SendAttached) -> Step:
    record = await _whole(ctx, action.record)
    if action.what == "voices":
        await cloths.send_voices(ctx, record)
    elif place := record.place:
        await ctx.app.sender.location(ctx.destination, place.latitude, place.longitude)
    return Step.AGAIN


@handles
async def corrections(ctx: Context, screen: Corrections) -> View:
    record = await editing.sent_record(ctx, screen.record)
    names = FIELDS[:-1] if record.status == "waiting" else FIELDS  # No decision, so no reason.
    buttons = [CorrectField(record.id, name).button(ctx.t(f"field-{name}")) for name in names]
    if record.photos:
        buttons.append(Gallery(record=record.id).button(ctx.t("correct-button-photos")))
    if record.contributor:
        buttons.append(Block(record.contributor).button(ctx.t("block-button")))
    summary = cloths.summary(ctx, await ctx.catalogue(), record)
    return View(paragraphs(summary, ctx.t("correct-ask")), packed(buttons))


@edits
async def correct_field(ctx: Context, screen: CorrectField) -> Field:
    record, catalogue = await editing.sent_record(ctx, screen.record), await ctx.catalogue()

    async def save(**values: Any) -> Outcome:
        await review.correct(editing.editor(ctx), record.id, **values)
        await editing.receipt(ctx)
        return Corrections(record.id)

    async def save_motifs(text: str) -> Outcome:
        names = filter(None, map(str.strip, re.split(r"[,;\n]", text)))
        return await save(motifs=[editing.exactly(ctx, catalogue, name).id for name in names])

    async def save_place(text: str) -> Outcome:
        if not (spot := point(text)) and text:
            raise Refusal(ctx.t("correct-bad-place"))
        return await save(place=spot and Location(*spot, "typed"))

    if screen.name == "motifs":
        names = ", ".join(motif_name(catalogue, motif) for motif in record.motifs)
        return Field(ctx.t("correct-ask-motifs"), names, save_motifs)
    if screen.name == "place":
        now = f"{at.latitude:.5f}, {at.longitude:.5f}" if (at := record.place) else ""
        return Field(ctx.t("correct-ask-place"), now, save_place)
    if screen.name == "fields":
        asking = partial(CorrectField, record.id, "fields")
        return cloths.free_field(ctx, record, screen.free, save, asking)
    return cloths.detail(ctx, record, screen.name, save)


async def _chosen(ctx: Context, decision: Decide) -> Motif | None:
    """A new name may have entered the catalogue since its button was made."""
    if name := decision.new_name:
        return one_named(await ctx.catalogue(), name) or motifs.new_motif(name)
    return await wording.motif(ctx, decision.motif) if decision.motif else None


async def _overtaken(ctx: Context, seen: Review) -> State:
    """A record that is decided already needs no second look, so its photos are not sent again."""
    record = await _whole(ctx, seen.record)
    if record.status == "waiting":
        ctx.note(ctx.t("review-changed", number=str(record.id)))
        return replace(seen, version=record.version)
    line = cloths.line(ctx.language, await ctx.catalogue(), record)
    again = seen.button(ctx.t("history-button-review", number=str(record.id)))
    ctx.note(lines(ctx.t("review-decided"), line, ctx.t(f"record-is-{record.status}")), again)
    return NextRecord(seen)


async def _whole(ctx: Context, number: int) -> Record:
    record = await editing.sent_record(ctx, number)
    if record.awaited or record.awaited_voices:
        raise Refusal(ctx.t("review-incomplete"))
    return record
