"""Messages that answer nothing: receipts and outcomes, and word to curators that records wait."""

from collections.abc import Sequence
from contextlib import suppress

from bot.botapi.markup import Html, Rows, lines, paragraphs
from bot.botapi.sender import Destination, Undeliverable
from bot.chat.app import App
from bot.chat.curate import review
from bot.chat.record import facts
from bot.chat.text import translate
from data.catalogue.motif import Language
from data.catalogue.snapshot import Catalogue
from data.curation.review import waiting_count
from data.records import notices, states, visits
from data.records.record import Record


async def tell(app: App, person: int, text: Html, rows: Rows = ()) -> None:
    with suppress(Undeliverable):
        await app.sender.text(Destination(person), text, rows)


def news(language: Language, catalogue: Catalogue, records: Sequence[Record]) -> Html:
    parts = []
    for status in ("waiting", "approved", "rejected"):
        if listed := [facts.line(language, catalogue, r) for r in records if r.status == status]:
            parts.append(lines(translate(language, f"news-{status}"), *listed))
    return paragraphs(*parts, translate(language, "news-more"))


async def to_contributors(app: App) -> None:
    """One message for all that has happened to a person's records since the last round."""
    people: dict[int | None, list[Record]] = {}
    for record in await notices.unsent(app.db):
        people.setdefault(record.contributor, []).append(record)
    for person, records in people.items():
        if person:
            language = await notices.language_of(app.db, person)
            text = news(language, await app.searcher.catalogue(), records)
            waiting = any(record.status == "waiting" for record in records)
            if waiting and not await visits.find_visit(app.db, person):
                text = paragraphs(text, translate(language, "visit-over"))
            await tell(app, person, text)
            await states.mark_told(app.db, records)


async def to_curators(app: App) -> None:
    curators, records = await notices.curators_to_tell(app.db, app.settings.curators)
    for curator in curators:
        language = await notices.language_of(app.db, curator)
        text = translate(language, "review-waiting", count=await waiting_count(app.db))
        start = review.NEXT.button(translate(language, "review-button-start"), 0)
        await tell(app, curator, text, [[start]])
    if curators:
        await notices.mark_announced(app.db, curators, records)
