"""/tinjau: ten records on a sheet to approve together, and one at a time to decide or correct."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, get_args

from bot.botapi.markup import Html, clip, join, lines, paragraphs, plain, shorten
from bot.chat import cloths, wording
from bot.chat.context import Context, Refusal
from bot.chat.curate import editing
from bot.chat.curate.editing import CuratorAction, CuratorScreen, Gallery, Panel, Review
from bot.chat.curate.motifs import AddMotif
from bot.chat.curate.photos import parts_waiting
from bot.chat.curate.remarks import words_waiting
from bot.chat.fields import Field, edits
from bot.chat.screens import Outcome, Step, answers, handles, paged
from bot.chat.states import Block, EditMotif, NameParts, RecordSheet, ReviewQueue
from bot.chat.view import Button, Screen, State, View, Waits, in_rows, packed, translate
from core.engines.interface import CORES
from data.catalogue import parts
from data.catalogue.lookup import find, named
from data.catalogue.motif import LANGUAGES, Motif, Picture, slug
from data.catalogue.snapshot import Catalogue
from data.curation import doubts, review
from data.curation.motifs import NEW, new_motif
from data.curation.review import Facet, Filters
from data.curation.words import motif_name
from data.records import notices
from data.records.labels import own_names, usable_name
from data.records.record import Location, Record
from data.transfer.importing.table.values import point

LENGTH = 10
FEW = 3  # So few records are simply shown one after another.
CHOICES = 8
MAX_PLACE, MAX_NAME = 60, 24
FACETS: tuple[Facet, ...] = get_args(Facet)
FIELDS = ("motifs", "weaver", "place_name", "region", "place", "note", "fields", "reason")
_REJECTIONS = ("unclear", "not-songket", "repeat", "people")
_RELABELLINGS = ("same-motif", "other-motif")


class ReviewSheet(CuratorScreen):
    filters: Filters = Filters()
    page: int = 0


class ApproveAll(CuratorAction, lasting=True):
    seen: tuple[tuple[int, int], ...]  # each record's number and version


class ChooseFilter(CuratorScreen):
    filters: Filters


class FilterBy(CuratorScreen):
    filters: Filters
    facet: Facet


class NextRecord(CuratorAction, lasting=True):
    after: Review


class Decide(CuratorAction, lasting=True):
    """It is lasting, so that a second tap cannot fall on the next record's button."""

    seen: Review
    approve: bool = True
    motif: str = ""  # as `editing.chosen` reads it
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


@dataclass(frozen=True)
class Examined:
    """What a curator must have seen of a record before she approves it."""

    marks: Html
    doubted: bool
    parts: list[parts.Part]
    panels: list[Panel]  # its parts by name, each beside the catalogue's picture


@handles
async def begin(ctx: Context, _: ReviewQueue) -> Outcome:
    """With a number it opens that record, even one that is decided. Other words are a filter."""
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    await notices.mark_looked(ctx.db, ctx.person)
    if (number := ctx.words.removeprefix("#")).isdecimal():
        record = await review.sent_record(ctx.db, int(number[:18]))
        return ReviewSheet(), Review(record.id, record.version)
    filters = Filters()
    for words in filter(None, map(str.strip, ctx.words.split(",")[: len(FACETS) + 1])):
        filters = await _narrowed(ctx, filters, words)
    if not 0 < await filters.count(ctx.db) <= FEW:
        return ReviewSheet(filters)
    ctx.note(None, *await parts_waiting(ctx), *await words_waiting(ctx))
    return ReviewSheet(filters), await following(ctx, NextRecord(Review(0, 0, filters)))


@handles
async def following(ctx: Context, action: NextRecord) -> Screen:
    await notices.mark_looked(ctx.db, ctx.person)
    filters = action.after.filters
    record = await filters.following(ctx.db, action.after.record)
    return Review(record.id, record.version, filters) if record else ReviewSheet(filters)


@handles
async def sheet(ctx: Context, screen: ReviewSheet) -> View:
    await ctx.toast()
    await notices.mark_looked(ctx.db, ctx.person)
    app, catalogue, filters = ctx.app, await ctx.catalogue(), screen.filters
    count = await filters.count(ctx.db)
    others = packed(
        [
            ChooseFilter(filters).button(ctx.t("queue-button-filter")),
            *await parts_waiting(ctx),
            *await words_waiting(ctx),
        ]
    )
    if not count:
        return View(ctx.t("review-none" if filters == Filters() else "review-none-found"), others)
    page = paged(ctx, screen, range(count), LENGTH)
    records = await filters.page(ctx.db, page.start, LENGTH)
    found = await _examined(ctx, records)
    ahead = await filters.page(ctx.db, page.start + LENGTH, LENGTH)
    app.jobs.start(("doubts", ctx.person), doubts.doubts_about, app.searcher, ahead, app.computing)

    entries, ready, sound = [], [], []
    for record, each in zip(records, found, strict=True):
        about = (record.region or record.place_name, record.contributor_name)
        name = cloths.motif_name(ctx.language, catalogue, record)
        said = join([name, *(clip(words, MAX_NAME) for words in about)], " · ")
        entries += [ctx.t("queue-line", number=str(record.id), about=said), each.marks]
        if record.status == "waiting" and (why := _must_be_opened(catalogue, record)):
            entries.append(ctx.t(f"queue-open-{why}"))
        elif record.status == "waiting":
            ready.append((record.id, record.version))
            sound += [] if each.doubted else ready[-1:]
    rows = in_rows((Review(r.id, r.version, filters).button(str(r.id)) for r in records), 5)
    if sound:
        rows.append([ApproveAll((*sound,)).button(ctx.t("queue-button-approve", count=len(sound)))])
    if ready != sound:
        rows.append([ApproveAll((*ready,)).button(ctx.t("queue-button-doubted", count=len(ready)))])
    heading = await _heading(ctx, filters, count)
    groups = [
        [Panel(str(r.id), [Picture(d, "") for d in r.digests], marked=each.doubted), *each.panels]
        for r, each in zip(records, found, strict=True)
    ]
    how = lines(ctx.t("queue-how"), editing.credits_of(ctx, groups), page.number)
    text = paragraphs(heading, lines(*entries), how)
    return View(text, [*rows, page.turns, *others], await editing.sheet_of(ctx, groups))


@handles
async def approve_sheet(ctx: Context, action: ApproveAll) -> Step:
    """She stays on the same page. Its marked records are still there, and others move up."""
    origin = "sheet:" + ",".join(f"{number}.{version}" for number, version in action.seen)
    await review.approve_all(editing.editor(ctx, origin), action.seen)
    if not await editing.receipt(ctx, origin):
        ctx.note(ctx.t("queue-changed"))
    return Step.AGAIN


@handles
async def choose_filter(ctx: Context, screen: ChooseFilter) -> View:
    filters, states = screen.filters, []
    facets = [FilterBy(filters, facet).button(ctx.t(f"filter-button-{facet}")) for facet in FACETS]
    for state in review.STATES:
        chosen, name = replace(filters, state=state), ctx.t(f"filter-state-{state}")
        label = ctx.t("filter-button-state", state=name, count=await chosen.count(ctx.db))
        states.append(ReviewSheet(chosen).button(label))
    everything = [ReviewSheet().button(ctx.t("review-button-all"))] if filters != Filters() else []
    heading = await _heading(ctx, filters, await filters.count(ctx.db))
    return View(lines(heading, ctx.t("filter-ask")), [facets, *in_rows(states, 2), everything])


@edits
async def filter_by(ctx: Context, screen: FilterBy) -> Field:
    filters, facet = screen.filters, screen.facet

    def button(value: Any, label: str) -> Button:
        return ReviewSheet(filters.having(facet, value)).button(label)

    async def write(words: str) -> ReviewSheet:
        return ReviewSheet(await _narrowed(ctx, filters, words, facet))

    buttons = [
        button(value, f"{shorten(await _named(ctx, facet, value), MAX_NAME)} ({count})")
        for value, count in await filters.commonest(ctx.db, facet, CHOICES)
    ]
    rows = in_rows([*buttons, button(None, ctx.t("filter-button-any"))])
    return Field(ctx.t(f"filter-ask-{facet}"), "", write, rows=rows)


@handles
async def show(ctx: Context, screen: Review) -> View:
    record, catalogue = await _whole(ctx, screen.record), await ctx.catalogue()
    number, seen = record.id, Review(record.id, record.version, screen.filters)
    sent = (ctx.returning and screen == seen) or await cloths.send_photos(ctx, record)
    [found], copies = await _examined(ctx, [record]), await doubts.near_duplicates(ctx.home, record)
    numbers = ", ".join(map(str, copies.records))
    names = ", ".join(motif_name(catalogue, motif) for motif in copies.motifs)
    empty = record.contributor is not None and not record.photos  # An imported row needs none.
    groups = [[panel] for panel in found.panels] if found.parts else []
    about = lines(
        record.contributor_name and ctx.t("review-from", name=record.contributor_name),
        None if sent else ctx.t("review-unseen"),
        ctx.t("review-no-photo") if empty else None,
        found.marks,
        numbers and ctx.t("review-like-records", numbers=numbers),
        names and ctx.t("review-like-pictures", names=names),
        _unnamed(ctx, found.parts),
        editing.credits_of(ctx, groups),
    )
    waiting = await review.waiting_count(ctx.db)
    count = ctx.t("review-waiting", count=waiting) if waiting else None
    motif = cloths.motif_of(catalogue, record)
    approvable = _labelled(catalogue, record) and not empty and record.status != "approved"
    leads: dict[str, State | None] = {
        "approve": Decide(seen, motif=record.motif or "") if approvable else None,
        "relabel" if motif else "label": None if empty else Relabel(seen),
        "parts": NameParts(number) if found.parts else None,
        "reject": AskWhy(Decide(seen, approve=False)) if record.status != "rejected" else None,
        "correct": Corrections(number),
        "map": SendAttached(number, "map") if record.place else None,
        "voices": SendAttached(number, "voices") if record.voices else None,
        "chart": RecordSheet(number) if any(photo.chart for photo in record.photos) else None,
        "skip": NextRecord(seen),
    }
    first, *others = (to.button(ctx.t(f"review-button-{name}")) for name, to in leads.items() if to)
    new = _new_motifs(ctx, catalogue, record, found.parts) if motif else []
    text = paragraphs(cloths.summary(ctx, catalogue, record), about, count)
    return View(text, [[first], *packed([*new, *others])], await editing.sheet_of(ctx, groups))


async def _examined(ctx: Context, records: Sequence[Record]) -> list[Examined]:
    searcher, turns, catalogue = ctx.app.searcher, ctx.app.computing, await ctx.catalogue()
    doubted = await doubts.doubts_about(searcher, records, turns, CORES)
    every = [p for p in await parts.of_records(ctx.db, (r.id for r in records)) if not p.removed]
    unlike, examined = await doubts.unlike_their_names(searcher, every), []
    for record in records:
        own, doubt = [part for part in every if part.record == record.id], doubted.get(record.id)
        pairs = {(part.motif or "", unlike[part.id]) for part in own if part.id in unlike}
        warnings = [
            ctx.t(
                "doubt-part", name=motif_name(catalogue, name), motif=motif_name(catalogue, other)
            )
            for name, other in sorted(pairs)
        ]
        if doubt and doubt.motif not in [other for _, other in pairs]:
            warnings += [
                ctx.t(f"doubt-{doubt.kind}", motif=motif_name(catalogue, doubt.motif or ""))
            ]
        private = sum(photo.private for photo in record.photos)
        marks = lines(
            join([record.credit and ctx.t("review-credit", credit=record.credit), record.licence]),
            ctx.t("review-private", count=private) if private else None,
            *warnings,
        )
        panels = _panels(ctx, catalogue, record, own, unlike)
        examined.append(Examined(marks, bool(warnings), own, panels))
    return examined


def _panels(
    ctx: Context,
    catalogue: Catalogue,
    record: Record,
    own: Sequence[parts.Part],
    unlike: Mapping[int, str],
) -> list[Panel]:
    """One for each name on the record or its parts, and the last for the parts that have none."""
    panels = []
    for motif in dict.fromkeys([*record.motifs, *(p.motif for p in own if p.motif), None]):
        these = [part for part in own if part.motif == motif]
        typed = next((part.name for part in these if motif not in catalogue.motifs), "")
        name = typed or motif_name(catalogue, motif or "?")
        panel = editing.model(ctx, catalogue, motif or "", name, record.digests)
        marked = any(part.id in unlike for part in these)
        if these or panel.model:
            panels.append(replace(panel, pictures=[p.picture for p in these], marked=marked))
    return panels


def _unnamed(ctx: Context, own: Sequence[parts.Part]) -> Html | None:
    count = sum(not (part.motif or part.removed) for part in own)
    return ctx.t("review-unnamed", count=count) if count else None


def _new_motifs(
    ctx: Context, catalogue: Catalogue, record: Record, own: Sequence[parts.Part]
) -> list[Button]:
    """Her further names stay in the record. Only a curator's tap makes one a motif."""
    names = (*cloths.unlisted(catalogue, record), *(part.name for part in own))
    return [
        AddMotif(NEW + name, record.id).button(ctx.t("edit-button-add", name=name))
        for name in {slug(name): name for name in names}.values()
        if usable_name(name) and not named(catalogue, name)
    ][:FEW]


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
        new = choice(Decide(screen.seen, motif=NEW + name), not screen.typed)
        more.append(new.button(ctx.t("edit-button-add", name=name)))
    if not record.motif and record.status != "approved":
        more.append(Decide(screen.seen).button(ctx.t("review-button-plain")))
    view = await cloths.which_motif(ctx, record, choose, *more, typed=screen.typed)
    return replace(view, text=ctx.t("review-ask-motif", number=str(record.id)))


@answers
async def relabel_typed(ctx: Context, screen: Relabel) -> Relabel:
    return Relabel(screen.seen, new_motif(ctx.words).name)


@handles
async def ask_why(ctx: Context, screen: AskWhy) -> Outcome:
    """A ready reason is stored in the contributor's language."""
    decision = screen.decision
    record, motif = (
        await _whole(ctx, decision.seen.record),
        await editing.chosen(ctx, decision.motif),
    )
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
    seen = decision.seen
    record, motif = await _whole(ctx, seen.record), await editing.chosen(ctx, decision.motif)
    origin = f"{record.id}:{seen.version}:{motif.id if motif else decision.approve}"
    editor, reason = editing.editor(ctx, origin), decision.reason
    if record.version == seen.version and decision.approve:
        await review.approve(editor, record, motif, reason, new=decision.motif.startswith(NEW))
    elif record.version == seen.version:
        await review.reject(editor, record, reason, private=decision.private)
    told = ctx.t("review-told", reason=reason) if reason else None
    kept = ctx.t("review-kept-private") if decision.private else None
    if not await editing.receipt(ctx, origin, told, kept):
        return await _overtaken(ctx, seen)
    own = await parts.of_records(ctx.db, [record.id]) if decision.approve else []
    if unnamed := _unnamed(ctx, own):
        ctx.note(
            unnamed, NameParts(record.id).button(ctx.t("review-button-name", number=str(record.id)))
        )
    if motif and (motif.id == record.motif or decision.motif.startswith(NEW)):
        ctx.note(None, *_new_motifs(ctx, await ctx.catalogue(), record, own))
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
    record = await review.sent_record(ctx.db, screen.record)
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
    record, catalogue = await review.sent_record(ctx.db, screen.record), await ctx.catalogue()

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


async def _overtaken(ctx: Context, seen: Review) -> State:
    """A record that is decided already needs no second look, so its photos are not sent again."""
    record = await _whole(ctx, seen.record)
    if record.status == "waiting":
        ctx.note(ctx.t("review-changed", number=str(record.id)))
        return replace(seen, version=record.version)
    line = cloths.line(ctx.language, await ctx.catalogue(), record)
    text = lines(ctx.t("review-decided"), line, ctx.t(f"record-is-{record.status}"))
    ctx.note(text, editing.review_again(ctx, seen))
    return NextRecord(seen)


async def _whole(ctx: Context, number: int) -> Record:
    record = await review.sent_record(ctx.db, number)
    if record.awaited or record.awaited_voices:
        raise Refusal(ctx.t("review-incomplete"))
    return record


def _must_be_opened(catalogue: Catalogue, record: Record) -> str | None:
    """Why a record cannot be approved from a sheet."""
    if any(photo.private for photo in record.photos):
        return "private"
    if any(photo.chart for photo in record.photos):
        return "charted"
    return None if _labelled(catalogue, record) else "unlabelled"


def _labelled(catalogue: Catalogue, record: Record) -> bool:
    """An imported cloth may claim no motif. Its parts then wait for their names."""
    return record.motif in catalogue.motifs or (record.contributor is None and not record.named)


async def _heading(ctx: Context, filters: Filters, count: int) -> Html:
    chosen = {facet: value for facet in FACETS if (value := getattr(filters, facet)) is not None}
    title = ctx.t("queue-title", state=ctx.t(f"filter-state-{filters.state}"), count=count)
    return join([title, *[await _named(ctx, *each) for each in chosen.items()]], " · ")


async def _named(ctx: Context, facet: Facet, value: Any) -> str:
    catalogue = await ctx.catalogue()
    if facet == "contributor" and value == review.IMPORTED:
        return ctx.t("filter-imported")
    if facet == "contributor":
        return (await review.contributors(ctx.db)).get(value) or str(value)
    motif = catalogue.motifs.get(value) if facet == "motif" else None
    return wording.label(catalogue, motif) if motif else str(value)


async def _narrowed(ctx: Context, filters: Filters, words: str, facet: str = "") -> Filters:
    """Words are a state, a motif or a contributor if they name one, and otherwise a place."""
    for state in () if facet else review.STATES:
        if slug(words) in (slug(translate(each, f"filter-state-{state}")) for each in LANGUAGES):
            return replace(filters, state=state)
    catalogue = await ctx.catalogue()
    if facet == "motif" or (not facet and named(catalogue, words)):
        return replace(filters, motif=editing.exactly(ctx, catalogue, words).id)
    people = {} if facet == "place" else await review.contributors(ctx.db, words)
    people = {id_: name for id_, name in people.items() if slug(name) == slug(words)} or people
    if len(people) > 1:
        raise Refusal(ctx.t("filter-several", name=words, names=join([*people.values()][:CHOICES])))
    if people:
        return replace(filters, contributor=min(people))
    if facet == "contributor":
        raise Refusal(ctx.t("filter-nobody", words=words))
    return replace(filters, place=words[:MAX_PLACE])
