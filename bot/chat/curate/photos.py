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
from bot.chat.pictures import credit_lines, picture_note
from bot.chat.screens import Outcome, Step, answers, handles, paged
from bot.chat.states import EditMotif, NameParts
from bot.chat.view import Button, State, View, Waits, in_rows, packed, translate
from data import gate
from data.catalogue import changes, parts
from data.catalogue.motif import Language
from data.curation import doubts, photos, review
from data.curation.editor import Editor
from data.curation.motifs import NEW
from data.curation.words import motif_name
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
    names: tuple[str, ...]  # to offer. For doubted parts, their own and then the engine's.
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
    text = lines(title, *said, credit_lines(ctx, numbered), page.number)
    picture = await editing.sheet_of(ctx, [[Panel(str(n), [each])] for n, each in numbered])
    return View(text, [*in_rows(buttons, 5), page.turns], picture)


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
        picture_note(ctx, shown),
        ctx.t("gallery-is-leads") if leads else None,
        await gate.why(ctx.db, digest, ctx.language),
    )
    # Only a curator's or the operator's "no" is hers to lift. A contributor's has no button.
    hidden = await photos.hidden_by_staff(ctx.db, digest)
    hows = ["back"] if removed else ["show" if hidden else "hide", "remove"]
    hows += ["card"] if picture and picture.shown and picture.teaches and not leads else []
    mapped = await parts.of_holding(ctx.db, holders[0].holding)
    leading: dict[str, State | None] = {
        **{how: ChangePicture(id_, how) for how in hows},
        "move": None if removed else FindMotif("gallery-ask-motif", MovePhoto(id_)),
        "parts": NameParts(record or 0, digest) if mapped and not removed else None,
        "motif": EditMotif(motif.id) if motif else None,
        "record": Review(record) if record else None,
    }
    buttons = (to.button(ctx.t(f"gallery-button-{name}")) for name, to in leading.items() if to)
    return View(
        text, packed(buttons), await editing.sheet_of(ctx, [[Panel("", [shown])]], whole=True)
    )


@handles
async def change_picture(ctx: Context, action: ChangePicture) -> Step:
    await _CHANGES[action.how](editing.editor(ctx), [action.picture])
    await editing.receipt(ctx)
    return Step.AGAIN


@handles
async def move_photo(ctx: Context, action: MovePhoto) -> OnePhoto:
    await photos.move(editing.editor(ctx), [action.picture], await wording.motif(ctx, action.motif))
    await editing.receipt(ctx)
    return OnePhoto(action.picture)


async def parts_waiting(ctx: Context) -> list[Button]:
    """Buttons for the two lists of parts, where they have any."""
    buttons = []
    if count := len(await parts.unnamed(ctx.db, MOST_COUNTED + 1)):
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
        groups = [
            ((), [p.id for p in each]) for each in await teaching.look_alikes(ctx.app.searcher)
        ]
    sheets = [
        (names, ids[n:][:AT_ONCE]) for names, ids in groups for n in range(0, len(ids), AT_ONCE)
    ]
    if not sheets:
        return View(ctx.t("alike-none"), packed(await parts_waiting(ctx)))
    names, ids = sheets[page := action.page % len(sheets)]
    return Alikes(replace(action, page=page), (*ids,), names or await _likely(ctx, ids))


@handles
async def alikes(ctx: Context, screen: Alikes) -> View:
    catalogue, found = await ctx.catalogue(), await _still_waiting(ctx, screen)
    if not found:
        raise Refusal(ctx.t("alike-changed"))
    numbered = [*enumerate(await photos.credited(ctx.db, [part.picture for part in found]), 1)]
    groups, toggles = [], []
    for (number, picture), part in zip(numbered, found, strict=True):
        out = part.id in screen.without
        groups.append([Panel(str(number), [picture], marked=out)])
        toggled = replace(screen, without=screen.without ^ {part.id})
        toggles.append(toggled.button(f"{'✖️' if out else '☑️'} {number}"))
    kept = [part for part in found if part.id not in screen.without]
    heading = ctx.t("alike-unnamed")
    if screen.group.doubted:
        name, other = (motif_name(catalogue, each) for each in screen.names)
        heading = ctx.t("alike-doubted", name=name, motif=other)
    motifs = [catalogue.motifs[each] for each in screen.names if kept and each in catalogue.motifs]
    own = [part.digest for part in found]
    groups += [[editing.model(ctx, catalogue, m.id, m.name, own)] for m in motifs]
    choices = [NameAlikes(screen, m.id).button(wording.label(catalogue, m)) for m in motifs]
    others = [
        NameAlikes(screen).button(ctx.t("alike-button-none")) if kept else None,
        replace(screen.group, page=screen.group.page + 1).button(ctx.t("review-button-skip")),
    ]
    credits = lines(credit_lines(ctx, numbered), editing.credits_of(ctx, groups))
    text = paragraphs(heading, ctx.t("alike-how", count=len(kept)), credits)
    rows = [*in_rows(toggles if len(found) > 1 else [], 4), *packed(choices), *packed(others)]
    return View(text, rows, await editing.sheet_of(ctx, groups), waits=Waits.NAME)


@answers
async def alikes_typed(ctx: Context, screen: Alikes) -> State:
    return await editing.motif_named(ctx, FindMotif("edit-choose", NameAlikes(screen), new=True))


@handles
async def name_alikes(ctx: Context, action: NameAlikes) -> NextAlikes:
    """The parts that she left out stay in the list."""
    seen, motif = action.seen, await editing.chosen(ctx, action.motif)
    kept = [part for part in await _still_waiting(ctx, seen) if part.id not in seen.without]
    if renamed := [part.id for part in kept if not motif or part.motif != motif.id]:
        new = action.motif.startswith(NEW)
        await photos.name_parts(editing.editor(ctx), renamed, motif, new=new)
    now = await parts.find(ctx.db, renamed)
    other = await doubts.unlike_their_names(ctx.app.searcher, now)
    await doubts.mark_seen(ctx.db, (part.id for part in kept))
    names = join({motif_name(await ctx.catalogue(), each) for each in other.values()})
    if not await editing.receipt(ctx, "", names and ctx.t("doubt-other-motif", motif=names)):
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


async def _still_waiting(ctx: Context, screen: Alikes) -> list[parts.Part]:
    """Another curator may have been quicker."""
    found = {part.id: part for part in await parts.find(ctx.db, screen.parts) if not part.removed}
    if screen.group.doubted:
        waiting = {id_ for group in (await doubts.unseen(ctx.db)).values() for id_ in group}
    else:
        waiting = {id_ for id_, part in found.items() if not part.motif}
    return [found[id_] for id_ in screen.parts if id_ in found and id_ in waiting]


async def _likely(ctx: Context, ids: Sequence[int]) -> tuple[str, ...]:
    """The engine's votes. A motif that a part's record names gets that part's full vote too."""
    votes: dict[str, float] = {}
    alike = await parts.find(ctx.db, ids)
    records = await find_records(ctx.db, [part.record for part in alike if part.record])
    named = {record.id: record.motifs for record in records}
    for part, opinion in zip(alike, await teaching.opinions(ctx.app.searcher, alike), strict=True):
        own = ((1, motif) for motif in named.get(part.record or 0, ()))
        for rank, motif in (*enumerate(opinion.candidates, 1), *own):
            votes[motif] = votes.get(motif, 0) + 1 / rank
    return tuple(sorted(votes, key=lambda motif: -votes[motif])[:CANDIDATES])
