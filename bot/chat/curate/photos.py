"""Photos and parts as curators see them: one at a time, and look-alikes that one answer names."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.botapi.markup import join, lines, paragraphs
from bot.chat import outbox, wording
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.curate import editing
from bot.chat.curate.editing import CuratorAction, CuratorScreen, FindMotif, Gallery, Panel, Review
from bot.chat.screens import Outcome, Step, answers, handles, paged
from bot.chat.states import EditMotif, NameParts
from bot.chat.view import Button, State, View, Waits, in_rows, packed, translate
from data import gate
from data.catalogue import changes, parts
from data.catalogue.motif import Language
from data.curation import doubts, photos, review
from data.curation.editor import Editor, motif_name
from data.curation.motifs import NEW
from data.photos.access import CHAT
from data.recognition import teaching
from data.records.record import find_records

PAGE_LENGTH = 10
AT_ONCE, CANDIDATES = 12, 3  # look-alikes on a sheet, and the names offered for them
MOST_COUNTED = 99
CHECK_SECONDS = 20  # Of each round of chores, for the engine to look at what is new.
_CHANGES: dict[str, Callable[[Editor, Sequence[str]], Awaitable[object]]] = {
    "hide": photos.hide,
    "show": partial(photos.hide, hidden=False),
    "off-web": partial(photos.hide, web_only=True),
    "on-web": partial(photos.hide, hidden=False, web_only=True),
    "remove": photos.remove,
    "back": partial(photos.remove, removed=False),
    "card": lambda editor, pictures: photos.choose_card(editor, *pictures),
}


class OnePhoto(CuratorScreen):
    picture: str  # a photo or a part


class ChangePicture(CuratorAction):
    picture: str
    how: str


class MovePhoto(CuratorAction):
    picture: str
    motif: str = ""


class NextAlikes(CuratorAction):
    """Finds a group of parts that lack names, or whose name the engine doubts."""

    doubted: bool = False
    page: int = 0


class Alikes(CuratorScreen):
    group: NextAlikes
    parts: tuple[int, ...]
    name: str | None  # that they have now
    offered: tuple[str, ...]  # motifs. For doubted parts, their own and then the engine's.
    without: frozenset[int] = frozenset()  # those that she says are different

    @property
    def place(self) -> object:
        return Alikes


class NameAlikes(CuratorAction, lasting=True):
    """It is lasting, so that a second tap cannot fall on the next group's button."""

    seen: Alikes
    motif: str = ""  # None of them is a motif, if it is empty.


@handles
async def gallery(ctx: Context, screen: Gallery) -> View:
    catalogue, card = await ctx.catalogue(), []
    if screen.motif:
        motif = await wording.motif(ctx, screen.motif)
        title, card = wording.title(ctx, motif), catalogue.pictures_of(motif.id)[:1]
        pictures = photos.pictures_under(catalogue, motif.id)
    elif screen.record:
        record = await review.sent_record(ctx.db, screen.record)
        title = ctx.t("gallery-of-record", number=str(screen.record))
        pictures = await photos.credited(ctx.db, record.digests)
    else:
        title = ctx.t("gallery-of-change", number=str(screen.change))
        touched = await changes.touched(ctx.db, screen.change)
        pictures = await photos.credited(ctx.db, touched.photos)
    if not pictures:
        raise Refusal(ctx.t("gallery-none"))
    page = paged(ctx, screen, pictures, PAGE_LENGTH)
    public = await gate.files(ctx.home, CHAT, page.entries)
    numbered = [*enumerate(page.entries, page.start + 1)]
    remarks = {
        "gallery-first": [n for n, each in numbered if each in card],
        "gallery-unseen": [n for n, each in numbered if each.id not in public],
        "gallery-waiting": [n for n, each in numbered if not each.teaches],
        "gallery-choose": [n for n, each in numbered if not each.drawn],
        "gallery-drawn": [n for n, each in numbered if each.drawn],
    }
    said = (ctx.t(remark, number=join(map(str, them))) for remark, them in remarks.items() if them)
    # A drawing follows its chart, so all that a curator can do is put it on the card.
    buttons = (
        ChangePicture(each.id, "card").button(f"⭐ {number}")
        if each.drawn
        else OnePhoto(each.id).button(str(number))
        for number, each in numbered
    )
    view = View(lines(title, *said, page.number), [*in_rows(buttons, 5), page.turns])
    return await editing.with_sheet(ctx, view, [[Panel(str(n), [each])] for n, each in numbered])


@handles
async def one_photo(ctx: Context, screen: OnePhoto) -> View:
    catalogue, id_, digest = await ctx.catalogue(), screen.picture, photos.photo_of(screen.picture)
    picture, holders = catalogue.pictures.get(id_), await photos.standing(ctx.db, [id_])
    if not holders or not (picture or id_ == digest):
        raise changes.Refused("photo-gone")
    record, removed = holders[0].record, holders[0].removed
    motif = catalogue.motifs.get((picture or holders[0]).motif or "")
    leads = motif is not None and catalogue.pictures_of(motif.id)[:1] == [picture]
    [shown] = await photos.credited(ctx.db, [picture or digest])
    text = lines(
        wording.title(ctx, motif) if motif else None,
        ctx.t("gallery-of-record", number=str(record)) if record else ctx.t("gallery-imported"),
        ctx.t("gallery-is-part") if shown.mask else None,
        shown.file_name,
        ctx.t("gallery-is-leads") if leads else None,
        await gate.why(ctx.db, digest, ctx.language),
    )
    # Only a curator's or the operator's "no" is hers to lift. A contributor's has no button.
    hidden = await photos.hidden_by_staff(ctx.db, digest)
    off_web = await photos.hidden_by_staff(ctx.db, digest, web_only=True)
    hows = ["show" if hidden else "hide", "on-web" if off_web else "off-web", "remove"]
    hows += ["card"] if picture and picture.shown and picture.teaches and not leads else []
    mapped = await parts.of_holding(ctx.db, holders[0].holding)
    leading: dict[str, State | None] = {
        **{f"gallery-button-{h}": ChangePicture(id_, h) for h in (["back"] if removed else hows)},
        "gallery-button-move": None if removed else FindMotif("gallery-ask-motif", MovePhoto(id_)),
        "review-button-parts": NameParts(record or 0, digest) if mapped and not removed else None,
        "gallery-button-motif": EditMotif(motif.id) if motif else None,
        "gallery-button-record": Review(record) if record else None,
    }
    view = View(text, packed(editing.buttons(ctx, leading)))
    return await editing.with_sheet(ctx, view, [[Panel("", [shown])]], whole=True)


@handles
async def change_picture(ctx: Context, action: ChangePicture) -> Step:
    await editing.change(ctx, _CHANGES[action.how], [action.picture])
    return Step.AGAIN


@handles
async def move_photo(ctx: Context, action: MovePhoto) -> OnePhoto:
    await editing.change(ctx, photos.move, [action.picture], await wording.motif(ctx, action.motif))
    return OnePhoto(action.picture)


async def parts_waiting(ctx: Context) -> list[Button]:
    """Buttons for the two lists of parts, where they have any."""
    buttons, new = [], await doubts.newly_named(ctx.db, await ctx.catalogue())
    if count := len(new + await parts.unnamed(ctx.db, MOST_COUNTED + 1)):
        said = f"{MOST_COUNTED}+" if count > MOST_COUNTED else count
        buttons.append(NextAlikes().button(ctx.t("alike-button-unnamed", count=said)))
    if count := sum(map(len, (await doubts.unseen(ctx.db)).values())):
        buttons.append(NextAlikes(doubted=True).button(ctx.t("alike-button-doubted", count=count)))
    return buttons


@handles
async def next_alikes(ctx: Context, action: NextAlikes) -> Outcome:
    await ctx.toast()
    groups: list[tuple[tuple[str, ...], list[int]]] = [*(await doubts.unseen(ctx.db)).items()]
    if not action.doubted:
        new: dict[str | None, list[parts.Part]] = {}
        for part in await doubts.newly_named(ctx.db, await ctx.catalogue()):
            new.setdefault(part.motif, []).append(part)
        alike = [*new.values(), *await teaching.look_alikes(ctx.app.searcher)]
        groups = [((), [part.id for part in each]) for each in alike]
    sheets = [
        (names, ids[n:][:AT_ONCE]) for names, ids in groups for n in range(0, len(ids), AT_ONCE)
    ]
    if not sheets:
        return View(ctx.t("alike-none"), packed(await parts_waiting(ctx)))
    names, ids = sheets[page := action.page % len(sheets)]
    found = await parts.find(ctx.db, ids)
    offered = names or await _likely(ctx, found)
    return Alikes(replace(action, page=page), (*ids,), found[0].motif, offered)


@handles
async def alikes(ctx: Context, screen: Alikes) -> View:
    catalogue, found = await ctx.catalogue(), await _unchanged(ctx, screen)
    if not found:
        raise Refusal(ctx.t("alike-changed"))
    groups, toggles = [], []
    pictures = await photos.credited(ctx.db, [part.picture for part in found])
    for number, (part, picture) in enumerate(zip(found, pictures, strict=True), 1):
        out = part.id in screen.without
        groups.append([Panel(str(number), [picture], marked=out)])
        toggled = replace(screen, without=screen.without ^ {part.id})
        toggles.append(toggled.button(f"{'✖️' if out else '☑️'} {number}"))
    motifs = [catalogue.motifs[each] for each in screen.offered if each in catalogue.motifs]
    groups += [editing.model(ctx, catalogue, m.id, [part.digest for part in found]) for m in motifs]
    choices = [NameAlikes(screen, m.id).button(wording.label(catalogue, m)) for m in motifs]
    heading = ctx.t("alike-unnamed")
    if screen.group.doubted:
        name, other = (motif_name(catalogue, each) for each in screen.offered)
        heading = ctx.t("alike-doubted", name=name, motif=other)
    elif screen.name:
        heading = ctx.t("alike-new", name=(name := found[0].name))
        choices.insert(
            0, NameAlikes(screen, NEW + name).button(ctx.t("edit-button-add", name=name))
        )
    others = [
        NameAlikes(screen).button(ctx.t("naming-button-out")),
        replace(screen.group, page=screen.group.page + 1).button(ctx.t("review-button-skip")),
    ]
    count = sum(part.id not in screen.without for part in found)
    text = paragraphs(heading, ctx.t("alike-how", count=count) if found[1:] else ctx.t("alike-one"))
    rows = [*in_rows(toggles if found[1:] else [], 4), *packed(choices), *packed(others)]
    return await editing.with_sheet(ctx, View(text, rows, waits=Waits.NAME), groups)


@answers
async def alikes_typed(ctx: Context, screen: Alikes) -> State:
    return await editing.motif_named(ctx, FindMotif("edit-choose", NameAlikes(screen), new=True))


@handles
async def name_alikes(ctx: Context, action: NameAlikes) -> NextAlikes:
    """The parts that she left out stay in the list."""
    seen, motif = action.seen, await editing.chosen(ctx, action.motif)
    kept = [part for part in await _unchanged(ctx, seen) if part.id not in seen.without]
    ids, warning = [part.id for part in kept], None
    if kept and action.motif != seen.name:
        await photos.name_parts(editing.editor(ctx), kept, motif, new=action.motif.startswith(NEW))
        other = await doubts.unlike_their_names(ctx.app.searcher, await parts.find(ctx.db, ids))
        if names := join({motif_name(await ctx.catalogue(), each) for each in other.values()}):
            warning = ctx.t("doubt-other-motif", motif=names)
    await doubts.mark_seen(ctx.db, ids)
    if not await editing.receipt(ctx, "", warning):
        ctx.note(ctx.t("alike-stands" if kept else "alike-changed"))
    return seen.group


async def check_new(app: App) -> None:
    """A chore: have the engine's doubts ready before a curator asks, and tell her of new ones."""

    async def notice(app: App, curator: int, language: Language) -> list[outbox.Notice]:
        look = NextAlikes(doubted=True).button(translate(language, "alike-button-look"))
        return [outbox.Notice(translate(language, "alike-notice"), rows=[[look]])]

    end = time.monotonic() + CHECK_SECONDS
    while time.monotonic() < end and await doubts.check_some(app.searcher, app.computing):
        pass
    if await doubts.announce(app.db):
        outbox.post(app, "doubted-parts", app.curators, notice)


async def _unchanged(ctx: Context, screen: Alikes) -> list[parts.Part]:
    """Another curator may have been quicker."""
    found = await parts.find(ctx.db, screen.parts)
    return [part for part in found if part.motif == screen.name and not part.removed]


async def _likely(ctx: Context, alike: Sequence[parts.Part]) -> tuple[str, ...]:
    """The engine's votes. A motif that a part's record names gets that part's full vote too."""
    votes: dict[str, float] = {}
    records = await find_records(ctx.db, [part.record for part in alike if part.record])
    named = {record.id: record.motifs for record in records}
    for part, opinion in zip(alike, await teaching.opinions(ctx.app.searcher, alike), strict=True):
        own = ((1, motif) for motif in named.get(part.record or 0, ()))
        for rank, motif in (*enumerate(opinion.candidates, 1), *own):
            votes[motif] = votes.get(motif, 0) + 1 / rank
    return tuple(sorted(votes, key=lambda motif: -votes[motif])[:CANDIDATES])
