"""/tinjau: ten records on a sheet to approve together, and one at a time to decide or correct."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Literal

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
from data.curation.editor import motif_name
from data.curation.motifs import NEW, new_motif
from data.curation.review import FACETS, Facet, Filters
from data.records import notices
from data.records.labels import own_names, usable_name
from data.records.record import Location, Record
from data.transfer.importing.table.values import point

LENGTH = 10
FEW = 3  # So few records are simply shown one after another.
CHOICES = 3  # of each facet, on the filter's buttons
MAX_PLACE, MAX_NAME = 60, 24
RESTRICTIONS = "Restrictions"  # The field in which a wiki warns, as of a person in the photo.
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


class NextRecord(CuratorAction, lasting=True):
    after: Review


class Decide(CuratorAction, lasting=True):
    """It is lasting, so that a second tap cannot fall on the next record's button."""

    seen: Review
    approve: bool = True
    motif: str = ""  # as `editing.chosen` reads it
    reason: str | None = None  # None until she is asked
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
    unlike: Mapping[int, str]  # by part: the motif that it looks more like


@handles
async def begin(ctx: Context, _: ReviewQueue) -> Outcome:
    """With a number it opens that record, even one that is decided. Other words are a filter."""
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    await notices.mark_looked(ctx.db, ctx.person)
    if (number := ctx.words.removeprefix("#")).isdecimal():
        record = await review.sent_record(ctx.db, int(number[:18]))
        return ReviewSheet(), Review(record.id, record.version)
    filters = await _narrowed(ctx, Filters(), ctx.words)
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
    waiting = await parts_waiting(ctx) + await words_waiting(ctx)
    others = packed([ChooseFilter(filters).button(ctx.t("queue-button-filter")), *waiting])
    if not count:
        return View(ctx.t("review-none" if filters == Filters() else "review-none-found"), others)
    page = paged(ctx, screen, range(count), LENGTH)
    records = await filters.page(ctx.db, page.start, LENGTH)
    found = await _examined(ctx, records)
    ahead = await filters.page(ctx.db, page.start + LENGTH, LENGTH)
    app.jobs.start(("doubts", ctx.person), doubts.doubts_about, app.searcher, ahead, app.computing)

    entries, groups, ready, sound = [], [], [], []
    for record, each in zip(records, found, strict=True):
        about = (record.region or record.place_name, record.contributor_name)
        name = cloths.motif_name(ctx.language, catalogue, record)
        unnamed = _unnamed(each.parts)
        said = [name, *(clip(words, MAX_NAME) for words in about), f"🧩{unnamed}" * bool(unnamed)]
        entries += [ctx.t("queue-line", number=str(record.id), about=join(said, " · ")), each.marks]
        photos = [
            Picture(d, "", credit=record.credit, licence=record.licence) for d in record.digests
        ]
        named = _by_name(ctx, catalogue, record, each)
        groups.append([Panel(str(record.id), photos, marked=each.doubted), *chain(*named)])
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
    heading = await _heading(ctx, filters)
    text = paragraphs(heading, lines(*entries), lines(ctx.t("queue-how"), page.number))
    return await editing.with_sheet(ctx, View(text, [*rows, page.turns, *others]), groups)


@handles
async def approve_sheet(ctx: Context, action: ApproveAll) -> Step:
    """She stays on the same page. Its marked records are still there, and others move up."""
    origin = "sheet:" + ",".join(f"{number}.{version}" for number, version in action.seen)
    await review.approve_all(editing.editor(ctx, origin), action.seen)
    if not await editing.receipt(ctx, origin):
        ctx.note(ctx.t("queue-changed"))
    return Step.AGAIN


@edits
async def choose_filter(ctx: Context, screen: ChooseFilter) -> Field:
    filters = screen.filters

    async def write(words: str) -> ReviewSheet:
        return ReviewSheet(await _narrowed(ctx, filters, words))

    choices: list[tuple[Filters, str]] = [
        (replace(filters, state=state), ctx.t(f"filter-state-{state}")) for state in review.STATES
    ]
    for facet in FACETS:
        for value in await filters.commonest(ctx.db, facet, CHOICES):
            chosen = Filters(**vars(filters) | {facet: value})
            choices += [(chosen, await _named(ctx, facet, value))] * (chosen != filters)
    if filters != Filters():
        choices.append((Filters(), ctx.t("review-button-all")))
    buttons = [ReviewSheet(f).button(f"{name} ({await f.count(ctx.db)})") for f, name in choices]
    prompt = lines(await _heading(ctx, filters), ctx.t("filter-ask"))
    return Field(prompt, "", write, rows=packed(buttons))


@handles
async def show(ctx: Context, screen: Review) -> View:
    record, catalogue = await _whole(ctx, screen.record), await ctx.catalogue()
    number, seen = record.id, Review(record.id, record.version, screen.filters)
    sent = (ctx.returning and screen == seen) or await cloths.send_photos(ctx, record)
    [found], copies = await _examined(ctx, [record]), await doubts.near_duplicates(ctx.home, record)
    numbers = ", ".join(map(str, copies.records))
    names = ", ".join(motif_name(catalogue, motif) for motif in copies.motifs)
    empty = record.contributor is not None and not record.photos  # An imported row needs none.
    about = lines(
        record.contributor_name and ctx.t("review-from", name=record.contributor_name),
        join([record.credit and ctx.t("review-credit", credit=record.credit), record.licence]),
        None if sent else ctx.t("review-unseen"),
        ctx.t("review-no-photo") if empty else None,
        found.marks,
        numbers and ctx.t("review-like-records", numbers=numbers),
        names and ctx.t("review-like-pictures", names=names),
        ctx.t("review-unnamed", count=count) if (count := _unnamed(found.parts)) else None,
    )
    count = await review.waiting_count(ctx.db)
    waiting = ctx.t("review-waiting", count=count) if count else None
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
    new = _new_names(catalogue, record, found.parts) if motif else []
    text = paragraphs(cloths.summary(ctx, catalogue, record), about, waiting)
    view = View(text, [[first], *packed([*(_add(ctx, record, name) for name in new), *others])])
    rivals = (editing.model(ctx, catalogue, m, record.digests) for m in {*found.unlike.values()})
    unnamed = ([Panel("?", [part.picture])] for part in found.parts if not part.motif)
    groups = [*_by_name(ctx, catalogue, record, found), *rivals, *unnamed]
    return await editing.with_sheet(ctx, view, groups if found.parts else [])


async def _examined(ctx: Context, records: Sequence[Record]) -> list[Examined]:
    searcher, name = ctx.app.searcher, partial(motif_name, await ctx.catalogue())
    doubted = await doubts.doubts_about(searcher, records, ctx.app.computing, CORES)
    every = [p for p in await parts.of_records(ctx.db, (r.id for r in records)) if not p.removed]
    unlike, examined = await doubts.unlike_their_names(searcher, every), []
    for record in records:
        own = [part for part in every if part.record == record.id]
        others = {part.id: unlike[part.id] for part in own if part.id in unlike}
        pairs = sorted({(name(p.motif or ""), name(others[p.id])) for p in own if p.id in others})
        warnings = [ctx.t("doubt-part", name=given, motif=other) for given, other in pairs]
        if (doubt := doubted.get(record.id)) and doubt.motif not in others.values():
            warnings.append(ctx.t(f"doubt-{doubt.kind}", motif=name(doubt.motif or "")))
        private = sum(photo.private for photo in record.photos)
        marks = lines(ctx.t("review-private", count=private) if private else None, *warnings)
        examined.append(Examined(marks, bool(warnings), own, others))
    return examined


def _by_name(
    ctx: Context, catalogue: Catalogue, record: Record, found: Examined
) -> Iterator[list[Panel]]:
    """For each name on the record or its parts: those parts, and the catalogue's picture."""
    for motif in dict.fromkeys([*record.motifs, *(p.motif for p in found.parts if p.motif)]):
        panels = editing.model(ctx, catalogue, motif, record.digests)
        if these := [part for part in found.parts if part.motif == motif]:
            name = catalogue.motifs[motif].name if motif in catalogue.motifs else these[0].name
            marked = any(part.id in found.unlike for part in these)
            panels.insert(0, Panel(name, [part.picture for part in these], marked=marked))
        yield panels


def _unnamed(own: Sequence[parts.Part]) -> int:
    return sum(not (part.motif or part.removed) for part in own)


def _new_names(catalogue: Catalogue, record: Record, own: Sequence[parts.Part] = ()) -> list[str]:
    """Her further names stay in the record. Only a curator's tap makes one a motif."""
    names = {slug(n): n for n in (*cloths.unlisted(catalogue, record), *(p.name for p in own))}
    new = [name for name in names.values() if usable_name(name) and not named(catalogue, name)]
    return new[:FEW]


def _add(ctx: Context, record: Record, name: str) -> Button:
    return AddMotif(NEW + name, record.id).button(ctx.t("edit-button-add", name=name))


@handles
async def relabel(ctx: Context, screen: Relabel) -> View:
    record, catalogue = await _whole(ctx, screen.seen.record), await ctx.catalogue()
    decision = partial(Decide, screen.seen, True)
    names = [screen.typed] if screen.typed else _new_names(catalogue, record)
    new = (name for name in names if not named(catalogue, name))
    more = [decision(NEW + name).button(ctx.t("edit-button-add", name=name)) for name in new]
    if not record.motif and record.status != "approved":
        more.append(decision().button(ctx.t("review-button-plain")))
    view = await cloths.which_motif(
        ctx, record, lambda m: decision(m.id), *more, typed=screen.typed
    )
    return replace(view, text=ctx.t("review-ask-motif", number=str(record.id)))


@answers
async def relabel_typed(ctx: Context, screen: Relabel) -> Relabel:
    return Relabel(screen.seen, new_motif(ctx.words).name)


@handles
async def ask_why(ctx: Context, screen: AskWhy) -> Outcome:
    """A ready reason is stored in the contributor's language. An import needs no advice."""
    decision, buttons = screen.decision, []
    record = await _whole(ctx, decision.seen.record)
    if record.version != decision.seen.version:
        return await _overtaken(ctx, decision.seen)
    motif = await editing.chosen(ctx, decision.motif)
    language = await notices.language_of(ctx.db, record.contributor or ctx.person)
    for reason in _RELABELLINGS if motif else _REJECTIONS:
        label = ctx.t(f"reason-button-{reason}")
        said = plain(translate(language, f"reason-{reason}") if record.contributor else label)
        buttons.append(replace(decision, reason=said, private=reason == "people").button(label))
    buttons.append(replace(decision, reason="").button(ctx.t("reason-button-none")))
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
    seen, reason = decision.seen, decision.reason or ""
    record, motif = await _whole(ctx, seen.record), await editing.chosen(ctx, decision.motif)
    origin = f"{record.id}:{seen.version}:{motif.id if motif else decision.approve}"
    if record.version == seen.version:
        editor = editing.editor(ctx, origin)
        if not decision.approve:
            await review.reject(editor, record, reason, private=decision.private)
        elif motif and decision.reason is None and _overrules(await ctx.catalogue(), record, motif):
            return AskWhy(decision)
        else:
            await review.approve(editor, record, motif, reason, new=decision.motif.startswith(NEW))
    told = ctx.t("review-told", reason=reason) if reason else None
    kept = ctx.t("review-kept-private") if decision.private else None
    if not await editing.receipt(ctx, origin, told, kept):
        return await _overtaken(ctx, seen)
    if decision.approve:
        await _note_what_is_left(ctx, record, motif)
    return NextRecord(seen)


def _overrules(catalogue: Catalogue, record: Record, motif: Motif) -> bool:
    """Only another name than the contributor's needs a reason."""
    spelt = any(
        motif.id == slug(name) or motif in (find(catalogue, name).sure, *named(catalogue, name))
        for name in own_names(record.motif_name)
    )
    return bool(record.contributor and record.named) and not (spelt or motif.id in record.motifs)


async def _note_what_is_left(ctx: Context, record: Record, motif: Motif | None) -> None:
    """Its buttons stand under the next record, so each says what it is about."""
    own, number = await parts.of_records(ctx.db, [record.id]), str(record.id)
    if count := _unnamed(own):
        naming = NameParts(record.id).button(ctx.t("review-button-name", number=number))
        ctx.note(ctx.t("review-unnamed", count=count), naming)
    if motif and motif.id in (record.motif, *map(slug, own_names(record.motif_name))):
        for name in _new_names(await ctx.catalogue(), record, own):
            ctx.note(ctx.t("review-new-name", number=number, name=name), _add(ctx, record, name))
    if motif and not motif.meaning(ctx.language):
        ctx.note(None, EditMotif(motif.id).button(ctx.t("review-button-meaning", motif=motif.name)))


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
        await editing.change(ctx, review.correct, record.id, **values)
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
    if record.fields.get(RESTRICTIONS):
        return "restricted"
    if any(photo.chart for photo in record.photos):
        return "charted"
    return None if _labelled(catalogue, record) else "unlabelled"


def _labelled(catalogue: Catalogue, record: Record) -> bool:
    """An imported cloth may claim no motif. Its parts then wait for their names."""
    return record.motif in catalogue.motifs or (record.contributor is None and not record.named)


async def _heading(ctx: Context, filters: Filters) -> Html:
    state, count = ctx.t(f"filter-state-{filters.state}"), await filters.count(ctx.db)
    chosen = [(facet, value) for facet in FACETS if (value := getattr(filters, facet)) is not None]
    names = [await _named(ctx, *each) for each in chosen]
    return join([ctx.t("queue-title", state=state, count=count), *names], " · ")


async def _named(ctx: Context, facet: Facet, value: Any) -> str:
    catalogue = await ctx.catalogue()
    if facet == "contributor":
        names = {review.IMPORTED: ctx.t("filter-imported"), **await review.contributors(ctx.db)}
        value = names.get(value) or value
    elif facet == "motif" and value in catalogue.motifs:
        value = wording.label(catalogue, catalogue.motifs[value])
    return shorten(str(value), MAX_NAME)


async def _narrowed(ctx: Context, filters: Filters, text: str) -> Filters:
    """Words between commas are a state, a motif or a contributor, or else a place."""
    catalogue = await ctx.catalogue()
    states = {slug(translate(k, f"filter-state-{s}")): s for k in LANGUAGES for s in review.STATES}
    for words in filter(None, map(str.strip, text.split(",")[: len(FACETS) + 1])):
        people = await review.contributors(ctx.db, words)
        people = {id_: name for id_, name in people.items() if slug(name) == slug(words)} or people
        if slug(words) in states:
            filters = replace(filters, state=states[slug(words)])
        elif named(catalogue, words):
            filters = replace(filters, motif=editing.exactly(ctx, catalogue, words).id)
        elif len(people) > 1:
            raise Refusal(
                ctx.t("filter-several", name=words, names=join([*people.values()][:LENGTH]))
            )
        elif people:
            filters = replace(filters, contributor=min(people))
        else:
            filters = replace(filters, place=words[:MAX_PLACE])
    return filters
