"""Naming the parts of a photo: the one screen for its contributor and for the curators."""

from dataclasses import dataclass, replace
from functools import partial

from bot.botapi.markup import Html, clip, join, lines, paragraphs
from bot.botapi.sender import Photo
from bot.chat import cloths, wording
from bot.chat.context import Context, Refusal
from bot.chat.record import card
from bot.chat.screens import Back, Outcome, Step, answers, handles
from bot.chat.states import NameParts
from bot.chat.view import Action, Button, Scope, Screen, View, Waits, in_rows, packed
from core import photo
from core.parts import outline
from data import gate
from data.catalogue import parts
from data.catalogue.parts import Part
from data.catalogue.snapshot import Catalogue
from data.curation.editor import Editor
from data.curation.motifs import new_motif
from data.curation.photos import name_parts
from data.recognition import teaching
from data.records import corrections, visits
from data.records.labels import Label, own_names, read_label
from data.records.naming import claimed, id_for, name_part
from data.records.record import Record, find_record

MOST_PARTS = 12  # Then no more can be pointed at, since their lines fill a caption.
SHORT_NAME = 30
CANDIDATES = 3  # of the engine's, besides the record's own names

Names = dict[str, str]  # by their motifs' ids


class NamePart(Action, scope=Scope.PRIVATE):
    on: NameParts
    motif: str | None = None  # None is "I don't know".
    name: str = ""  # The catalogue may lack it.
    no_motif: bool = False


class Grid(Screen, scope=Scope.PRIVATE, passing=True):
    on: NameParts


class PointAt(Action, scope=Scope.PRIVATE):
    on: NameParts
    cell: str


@dataclass(frozen=True)
class Subject:
    """A mapped photo, for someone who may name its parts."""

    screen: NameParts  # with no part chosen
    record: Record | None
    hers: bool  # She answers as its contributor, and not as a curator.
    holding: int
    parts: list[Part]


async def subject_of(ctx: Context, screen: NameParts) -> Subject:
    record = await find_record(ctx.db, screen.record)
    own = record is not None and record.contributor == ctx.person
    curating = ctx.curator and (record.status != "draft" if record else not screen.record)
    hers = own and not (record and curating and record.status == "approved")
    digests = [screen.photo] if screen.photo or not record else record.digests
    subjects = []
    for digest in digests if own or curating else []:
        if holding := await parts.holding_of(ctx.db, digest, screen.record or None):
            async with ctx.app.computing:
                found = await teaching.mapped(ctx.app.searcher, holding)
            subjects.append(Subject(NameParts(screen.record, digest), record, hers, holding, found))
            if any(not (part.motif or part.removed) for part in found):
                return subjects[-1]
    if not subjects:
        raise Refusal(ctx.t("record-gone"))
    return subjects[0]


@handles
async def show(ctx: Context, screen: NameParts) -> View:
    subject, catalogue = await subject_of(ctx, screen), await ctx.catalogue()
    here, record, found = subject.screen, subject.record, subject.parts
    chosen = _chosen(subject, screen)
    lying = outline.places([part.mask.pieces for part in found]) if found else []
    entries = [
        join([cloths.where(ctx, p.number, p.mask.kind, place), _name(ctx, catalogue, p)], ": ")
        for p, place in zip(found, lying, strict=True)
    ]
    names = _record_names(catalogue, record)
    placed = {part.motif for part in await parts.of_records(ctx.db, [screen.record])}
    loose = {motif: name for motif, name in names.items() if motif not in placed}
    if chosen:
        choices = await _choices(ctx, subject, chosen, screen.typed, loose, names)
        question = "spelling" if screen.typed else "name"
    else:
        choices = []
        question = "none" if not found else "more" if all(p.motif for p in found) else "number"
    listed = join(clip(name, SHORT_NAME) for name in loose.values())
    text = paragraphs(
        lines(cloths.title(ctx, record) if record else None, *entries),
        lines(
            ctx.t("naming-loose", names=listed) if listed and found and not chosen else None,
            ctx.t(f"naming-ask-{question}", number=chosen.number if chosen else 0),
        ),
    )
    numbers = [
        replace(here, part=p.number).button(
            f"{'👉' if p == chosen else '✓' if p.by == 'person' else ''} {p.number}".strip()
        )
        for p in found
    ]
    rows = [*in_rows(numbers, 6), *packed(choices), *packed(await _onward(ctx, subject))]
    return View(text, rows, await _picture(ctx, subject, found), Waits.NAME)


def _chosen(subject: Subject, screen: NameParts) -> Part | None:
    """A lone part needs no tap on its number."""
    lone = len(subject.parts) == 1 and subject.parts[0].by != "person"
    return next((part for part in subject.parts if lone or part.number == screen.part), None)


def _name(ctx: Context, catalogue: Catalogue, part: Part) -> Html:
    motif = catalogue.motifs.get(part.motif or "")
    state = "out" if part.removed else "new" if part.motif and not motif else part.by or "none"
    return ctx.t(f"naming-is-{state}", name=clip(motif.name if motif else part.name, SHORT_NAME))


def _record_names(catalogue: Catalogue, record: Record | None) -> Names:
    """The new ones too."""
    if record is None:
        return {}
    new = {id_for(catalogue, name) or "": name for name in cloths.unlisted(catalogue, record)}
    motifs = filter(None, map(catalogue.motifs.get, record.motifs))
    return {m.id: wording.label(catalogue, m) for m in motifs} | {i: n for i, n in new.items() if i}


async def _choices(
    ctx: Context, subject: Subject, part: Part, typed: str, loose: Names, names: Names
) -> list[Button]:
    """The record's `loose` names, which no part has yet, the candidates, then its other `names`.

    If she has `typed` a name, the motifs spelt like it, and then that name as a new one.
    """
    catalogue, on = await ctx.catalogue(), replace(subject.screen, part=part.number)
    motifs = cloths.near(catalogue, typed or part.name)
    if typed:
        loose, names = {}, {new: typed} if (new := id_for(catalogue, typed)) else {}
    else:
        async with ctx.app.computing:
            [opinion] = await teaching.opinions(ctx.app.searcher, [part])
        motifs += filter(None, map(catalogue.motifs.get, opinion.candidates[:CANDIDATES]))
    buttons = []
    for id_, name in (loose | {m.id: wording.label(catalogue, m) for m in motifs} | names).items():
        label = name if id_ in catalogue.motifs else ctx.t("naming-button-new", name=name)
        buttons.append(NamePart(on, id_, name).button(label))
    out = NamePart(on, no_motif=True).button(ctx.t("naming-button-out"))
    return [*buttons, NamePart(on).button(ctx.t("record-button-unknown")), out]


async def _onward(ctx: Context, subject: Subject) -> list[Button | None]:
    here, record = subject.screen, subject.record
    buttons: list[Button | None] = []
    if len(subject.parts) < MOST_PARTS:
        buttons.append(Grid(here).button(ctx.t("naming-button-grid")))
    if record and subject.hers and record.size < visits.MAX_PHOTOS:
        buttons.append(card.AskForFile(record.id, True).button(ctx.t("naming-button-closer")))
    if record and len(digests := record.digests) > 1:
        following = digests[(digests.index(here.photo) + 1) % len(digests)]
        buttons.append(replace(here, photo=following).button(ctx.t("album-next")))
    done = any(part.by == "person" or part.removed for part in subject.parts)
    buttons.append(Back().button(ctx.t("naming-button-done" if done else "naming-button-skip")))
    if record and record in (drafts := await visits.drafts(ctx.db, ctx.person)):
        buttons.append(card.send_button(ctx, drafts))
    return buttons


async def _picture(ctx: Context, subject: Subject, found: list[Part] | None) -> Photo:
    """With the parts, or else with the grid. It is uploaded, and so downloaded, only once."""
    digest, viewer = subject.screen.photo, cloths.viewer(ctx, subject.record)
    if not (file := (await gate.files(ctx.home, viewer, [digest])).get(digest)):
        raise Refusal(ctx.t("pictures-changed"))
    side, most = cloths.outlined_size(ctx)

    def draw() -> bytes:
        pixels = photo.decode(file.read(), side)
        if found is None:
            return outline.gridded(pixels, side, most)
        return outline.outlined(pixels, [part.mask.pieces for part in found], side, most)

    key = gate.upload_key([digest], side, found and [part.mask.text for part in found])
    return Photo(key, draw, partial(gate.check, ctx.db, viewer, [digest]))


@handles
async def name(ctx: Context, action: NamePart) -> Outcome:
    """The next part comes by itself, so that three parts take four taps."""
    subject = await subject_of(ctx, action.on)
    found, number = subject.parts, action.on.part
    await _save(ctx, subject, found[number - 1], action.motif, action.name, out=action.no_motif)
    if len(found) == 1 and not action.motif:
        return Step.BACK
    # What she skips is not put to her again.
    others = found[number:] + (found[: number - 1] if action.motif else [])
    waiting = (each.number for each in others if each.by != "person" and not each.removed)
    return replace(subject.screen, part=next(waiting, 0))


async def _save(
    ctx: Context, subject: Subject, part: Part, id_: str | None, name: str, *, out: bool = False
) -> None:
    """A curator's answer is a change that can be undone, and her new name becomes a motif."""
    catalogue = await ctx.catalogue()
    id_ = id_ and catalogue.merged.get(id_, id_)
    if subject.hers:
        await name_part(ctx.db, catalogue, part, id_, name)
        if out:
            await parts.leave_out(ctx.db, [part.id])
    elif id_ or out:
        motif = (catalogue.motifs.get(id_) or new_motif(name)) if id_ else None
        editor = Editor(ctx.home, ctx.person)
        await name_parts(editor, [part], motif, new=id_ not in catalogue.motifs)


@answers
async def typed(ctx: Context, screen: NameParts) -> Outcome:
    """A name for the chosen part, names for several, or anything else about the cloth."""
    subject, catalogue = await subject_of(ctx, screen), await ctx.catalogue()
    label, chosen = read_label(catalogue, ctx.words, seen=True), _chosen(subject, screen)
    on = replace(subject.screen, part=chosen.number if chosen else 0)
    if ctx.words in (str(part.number) for part in subject.parts):
        return replace(on, part=int(ctx.words))
    if chosen and label == Label():  # All that she wrote is that she does not know.
        return NamePart(on)
    one = chosen and not label.claims and len(own_names(label.motif_name)) == 1
    if not (one or label.claims):
        if not subject.hers:
            raise Refusal(ctx.t("naming-number-first"))
        if await visits.find_visit(ctx.db, ctx.person):
            return Step.PASS
    if subject.hers:
        rest = replace(label, motif=None, motif_name="") if one else label
        await corrections.apply_label(ctx.db, screen.record, rest, further=True)
    if chosen and one:
        name, id_ = label.motif_name, id_for(catalogue, label.motif_name)
        if label.motif or (subject.hers and not cloths.near(catalogue, name)):
            return NamePart(on, id_, name)
        if subject.hers and id_:  # She may never answer the question about its spelling.
            await _save(ctx, subject, chosen, id_, name)
        return replace(on, typed=name)
    for part, motif, name in claimed(catalogue, label.claims, subject.parts):
        if subject.hers or motif in catalogue.motifs:
            await _save(ctx, subject, part, motif, name)
    return subject.screen


@handles
async def grid(ctx: Context, screen: Grid) -> View:
    picture = await _picture(ctx, await subject_of(ctx, screen.on), None)
    cells = [PointAt(screen.on, cell).button(cell) for cell in outline.CELLS]
    return View(ctx.t("naming-ask-cell"), in_rows(cells, 4), picture, Waits.NAME)


@answers
async def typed_cell(ctx: Context, screen: Grid) -> Outcome:
    cell = ctx.words.upper().replace(" ", "")
    return PointAt(screen.on, cell) if cell in outline.CELLS else Step.PASS


@handles
async def point_at(ctx: Context, action: PointAt) -> NameParts:
    subject = await subject_of(ctx, action.on)
    async with ctx.app.computing:
        part = await teaching.part_at(ctx.app.searcher, subject.holding, outline.CELLS[action.cell])
    return replace(subject.screen, part=part.number)
