"""/tinjau: ten records on one sheet, to approve together or open singly, and its filters."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from bot.botapi.markup import Button, Html, clip, join, lines, paragraphs, plain
from bot.chat import wording
from bot.chat.actions import Action, Scope, in_rows, short_key
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.curate import asking, history, knowledge, review
from bot.chat.record import facts
from bot.chat.text import translate
from core.engines.interface import CORES
from data.catalogue.motif import LANGUAGES, slug
from data.catalogue.snapshot import Catalogue
from data.chat import questions
from data.curation import doubts, queue
from data.curation.queue import Facet, Filters, Sheet
from data.curation.review import approve_all
from data.records import notices
from data.records.record import Record

# Each takes a sheet first.
APPROVE = Action("review-all", (int, int), Scope.CURATORS, once=True)  # the doubted ones too?
MENU = Action("filters", (int, str), Scope.CURATORS)  # a facet to list; none for the menu
FILTER = Action("filter", (int, str, str), Scope.CURATORS, once=True)  # a facet and its value

LENGTH = 10
FEW = 3  # So few records are simply shown one after another.
CHOICES = 8
MAX_PLACE = 60
CHECK_SECONDS = 20  # Of each round of chores, for the engine to look at new records.
FACETS: tuple[Facet, ...] = get_args(Facet)
TOPIC = "filter"


async def command(ctx: Context) -> None:
    """With a number it opens that record, even one that is decided. Other words are a filter."""
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    if (number := ctx.words.removeprefix("#")).isdecimal():
        await queue.save_sheet(ctx.db, ctx.person, Filters())  # No old filter picks the next.
        await review.show(ctx, int(number[:18]))
        return
    filters = Filters()
    for words in filter(None, map(str.strip, ctx.words.split(",")[:4])):
        filters = await _narrowed(ctx, filters, words)
    await _start(ctx, filters)


async def onward(ctx: Context, after: int) -> None:
    await (review.following(ctx, after) if after else _start(ctx, Filters()))


async def turn(ctx: Context, number: int, after: int) -> None:
    if number == review.LATEST:  # She comes back from a record, to the place where she was.
        latest = await queue.find_sheet(ctx.db, ctx.person)
        after = latest.seen[0][0] - 1 if latest and latest.seen else 0
        await _show(ctx, latest.filters if latest else Filters(), after)
    else:
        await _show(ctx, (await _sheet(ctx, number)).filters, after)


async def approve(ctx: Context, number: int, doubted_too: int) -> None:
    sheet, origin = await _sheet(ctx, number), f"sheet:{number}:{bool(doubted_too)}"
    seen = [
        (record, version) for record, version, doubted in sheet.seen if doubted_too or not doubted
    ]
    await ctx.toast()
    await approve_all(asking.editor(ctx, origin=origin), seen)
    done, undo = await history.receipt(ctx, origin)
    await ctx.edit(done or ctx.t("queue-changed"), [undo])
    await _show(ctx, sheet.filters, max((record for record, _ in seen), default=0))


async def menu(ctx: Context, number: int, name: str) -> None:
    filters, catalogue = (await _sheet(ctx, number)).filters, await ctx.catalogue()
    if facet := next((each for each in FACETS if each == name), None):
        await questions.ask(ctx.db, ctx.person, TOPIC, f"{number}:{facet}")
        choices = [
            FILTER.button(
                f"{plain(await _named(ctx, catalogue, facet, value))[:30]} ({count})",
                *(number, facet, short_key(str(value))),
            )
            for value, count in await queue.commonest(ctx.db, filters, facet, CHOICES)
        ]
        choices.append(FILTER.button(ctx.t("filter-button-any"), number, facet, ""))
        back = MENU.button(ctx.t("edit-button-back"), number, "")
        await ctx.edit(ctx.t(f"filter-ask-{facet}"), [*in_rows(choices, 1), [back]])
        return
    facets = [MENU.button(ctx.t(f"filter-button-{facet}"), number, facet) for facet in FACETS]
    states = [
        FILTER.button(
            ctx.t(
                "filter-button-state",
                state=ctx.t(f"filter-state-{state}"),
                count=await queue.count(ctx.db, replace(filters, state=state)),
            ),
            *(number, "state", state),
        )
        for state in queue.STATES
    ]
    text = lines(await _heading(ctx, catalogue, filters), ctx.t("filter-ask"))
    everything = [review.NEXT.button(ctx.t("review-button-all"), 0)] * (filters != Filters())
    leave = [review.SHEET.button(ctx.t("edit-button-back"), review.LATEST, 0)]
    await ctx.edit(text, [facets, *in_rows(states, 2), everything, leave])


async def choose(ctx: Context, number: int, name: str, key: str) -> None:
    filters = (await _sheet(ctx, number)).filters
    given: dict[str, Any] = {}
    if name == "state" and key in queue.STATES:
        given = {name: key}
    elif facet := next((each for each in FACETS if each == name), None):
        values = await queue.commonest(ctx.db, filters, facet, -1) if key else []
        given = {facet: next((value for value, _ in values if short_key(str(value)) == key), None)}
        if key and given[facet] is None:
            raise Refusal(ctx.t("review-none-found"))
    await _show(ctx, replace(filters, **given), 0)


async def typed(ctx: Context) -> bool:
    if (question := await asking.pending(ctx, (TOPIC,))) is None:
        return False
    number, facet = question.subject.split(":")
    sheet = await asking.subject(ctx, _sheet(ctx, int(number)))
    filters = await _narrowed(ctx, sheet.filters, ctx.words, facet)
    await asking.close(ctx)
    await _show(ctx, filters, 0)
    return True


async def check_waiting(app: App) -> None:
    """A chore: have the engine's doubts ready before a curator asks."""
    await queue.expire_sheets(app.db)
    end = time.monotonic() + CHECK_SECONDS
    while time.monotonic() < end and (records := await doubts.unchecked(app.db, LENGTH)):
        await doubts.doubts_about(app.searcher, records, app.computing)


async def _start(ctx: Context, filters: Filters) -> None:
    if 0 < await queue.count(ctx.db, filters) <= FEW:
        await queue.save_sheet(ctx.db, ctx.person, filters)
        await review.following(ctx, 0)
    else:
        await _show(ctx, filters, 0)


async def _show(ctx: Context, filters: Filters, after: int) -> None:
    await ctx.toast()
    await notices.mark_looked(ctx.db, ctx.person)
    app, catalogue = ctx.app, await ctx.catalogue()
    records = await queue.page(ctx.db, filters, after, LENGTH)
    doubted = await doubts.doubts_about(app.searcher, records, app.computing, CORES)
    ready = [record for record in records if _ready(catalogue, record)]
    seen = [(record.id, record.version, record.id in doubted) for record in ready]
    sheet = await queue.save_sheet(ctx.db, ctx.person, filters, seen)
    narrow = [MENU.button(ctx.t("queue-button-filter"), sheet, "")]
    if not records:
        await review.say_none(ctx, filters, narrow)
        return
    if any(record.photos for record in records):
        tiles = [(r.id, [ctx.home.picture_path(digest) for digest in r.digests]) for r in records]
        await ctx.show(asking.numbered_sheet(tiles))
    entries = [
        lines(
            _line(ctx, catalogue, record),
            review.doubt_text(ctx, catalogue, doubted.get(record.id)),
            None if record.status != "waiting" or record in ready else _why_not(ctx, record),
        )
        for record in records
    ]
    text = paragraphs(await _heading(ctx, catalogue, filters), lines(*entries), ctx.t("queue-how"))
    opens = [history.RECORD.button(str(record.id), record.id) for record in records]
    rows = [*in_rows(opens, 5), *_approvals(ctx, sheet, seen)]
    rows += [await _turns(ctx, sheet, filters, records), narrow + await knowledge.queue_button(ctx)]
    await ctx.say(text, rows)
    ahead = await queue.page(ctx.db, filters, records[-1].id, LENGTH)
    app.jobs.start(("doubts", ctx.person), doubts.doubts_about, app.searcher, ahead, app.computing)


def _ready(catalogue: Catalogue, record: Record) -> bool:
    """It can be approved as it stands: it has a motif, or is an imported cloth that claims none.

    A sheet does not show charts, so a record with one must be opened.
    """
    labelled = record.motif in catalogue.motifs or (record.contributor is None and not record.named)
    return record.status == "waiting" and labelled and not _charted(record)


def _charted(record: Record) -> bool:
    return any(photo.chart for photo in record.photos)


def _why_not(ctx: Context, record: Record) -> Html:
    return ctx.t("queue-charted" if _charted(record) else "queue-unlabelled")


def _line(ctx: Context, catalogue: Catalogue, record: Record) -> Html:
    about = (record.region or record.place_name, record.contributor_name)
    return ctx.t(
        "queue-line",
        number=str(record.id),
        about=join(
            [facts.motif_name(ctx.language, catalogue, record), *(clip(s, 24) for s in about)],
            " · ",
        ),
    )


def _approvals(ctx: Context, sheet: int, seen: list[tuple[int, int, bool]]) -> list[list[Button]]:
    sound = sum(not doubted for _, _, doubted in seen)
    rows = []
    if sound:
        rows.append([APPROVE.button(ctx.t("queue-button-approve", count=sound), sheet, False)])
    if len(seen) > sound:
        rows.append([APPROVE.button(ctx.t("queue-button-doubted", count=len(seen)), sheet, True)])
    return rows


async def _turns(
    ctx: Context, sheet: int, filters: Filters, records: Sequence[Record]
) -> list[Button]:
    if await queue.count(ctx.db, filters) <= len(records):
        return []
    before = await queue.start_before(ctx.db, filters, records[0].id, LENGTH)
    return [
        review.SHEET.button(ctx.t("page-back"), sheet, before),
        review.SHEET.button(ctx.t("page-on"), sheet, records[-1].id),
    ]


async def _heading(ctx: Context, catalogue: Catalogue, filters: Filters) -> Html:
    chosen = {facet: value for facet in FACETS if (value := getattr(filters, facet)) is not None}
    names = [await _named(ctx, catalogue, facet, value) for facet, value in chosen.items()]
    state, count = ctx.t(f"filter-state-{filters.state}"), await queue.count(ctx.db, filters)
    return join([ctx.t("queue-title", state=state, count=count), *names], " · ")


async def _named(ctx: Context, catalogue: Catalogue, facet: Facet, value: Any) -> Html:
    if facet == "contributor":
        if value == queue.IMPORTED:
            return ctx.t("filter-imported")
        return clip(await queue.contributor_name(ctx.db, value) or str(value))
    motif = catalogue.motifs.get(value) if facet == "motif" else None
    return clip(wording.label(catalogue, motif) if motif else value)


async def _narrowed(
    ctx: Context, filters: Filters, words: str, facet: str | None = None
) -> Filters:
    """Words are a state, a motif or a contributor if they name one, and otherwise a place."""
    states = {
        slug(translate(language, f"filter-state-{state}")): state
        for state in queue.STATES
        for language in LANGUAGES
    }
    if facet is None and slug(words) in states:
        return replace(filters, state=states[slug(words)])
    catalogue = await ctx.catalogue()
    motifs = catalogue.motifs_named(words) if facet in (None, "motif") else []
    if facet == "motif" and not (motifs := motifs or facts.named_like(catalogue, words)[:1]):
        raise Refusal(ctx.t("edit-no-such-motif", name=words))
    people = []
    if not motifs and facet in (None, "contributor"):
        people = await queue.contributors_named(ctx.db, words, CHOICES)
        people = [each for each in people if slug(each[1]) == slug(words)] or people
    if len(names := [m.id for m in motifs] or [name for _, name in people]) > 1:
        raise Refusal(ctx.t("filter-several", words=words, names=", ".join(names)))
    if motifs:
        return replace(filters, motif=motifs[0].id)
    if people:
        return replace(filters, contributor=people[0][0])
    if facet == "contributor":
        raise Refusal(ctx.t("filter-nobody", words=words))
    return replace(filters, place=words[:MAX_PLACE])


async def _sheet(ctx: Context, number: int) -> Sheet:
    if sheet := await queue.find_sheet(ctx.db, ctx.person, number):
        return sheet
    raise Refusal(ctx.t("queue-gone"))
