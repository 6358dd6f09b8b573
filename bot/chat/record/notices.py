"""Messages that answer nothing: receipts and outcomes, and word to curators that records wait."""

from collections.abc import Sequence
from functools import partial

from bot.botapi.markup import Html, Rows, clip, lines, paragraphs
from bot.botapi.sender import Destination, SendFailed, Undeliverable
from bot.chat.app import App
from bot.chat.curate import review
from bot.chat.record import card, facts
from bot.chat.text import translate
from data.catalogue.motif import Language
from data.catalogue.snapshot import Catalogue
from data.curation.review import waiting_count
from data.records import notices, states, visits
from data.records.notices import News

MAX_BUTTONS = 5


async def tell(app: App, person: int, text: Html, rows: Rows = ()) -> bool:
    """False if it is worth trying again. Someone who has blocked the bot counts as told."""
    try:
        await app.sender.text(Destination(person), text, rows)
    except Undeliverable as error:
        return not isinstance(error, SendFailed)
    return True


def news(language: Language, catalogue: Catalogue, untold: Sequence[News]) -> Html:
    t = partial(translate, language)
    kinds: dict[str, list[Html]] = {}
    for each in untold:
        record, kind = each.record, str(each.record.status)
        if kind == "waiting" and each.told != "draft":
            kind = "withdrawn"
        elif kind == "approved" and not record.motifs:
            kind = "unnamed"
        own = facts.own_name(catalogue, record) if kind == "approved" else ""
        kinds.setdefault(kind, [t(f"news-{kind}")]).append(
            lines(
                facts.line(language, catalogue, record),
                own and t("news-relabelled", name=own),
                record.reason and t("news-reason", reason=clip(record.reason, facts.MAX_NOTE)),
            )
        )
    again = t("news-resend") if "rejected" in kinds else None
    return paragraphs(*(lines(*kind) for kind in kinds.values()), lines(again, t("news-more")))


async def to_contributors(app: App) -> None:
    for person in await notices.people_to_tell(app.db):
        app.jobs.start(("news", person), _to_contributor, app, person)


async def to_curators(app: App) -> None:
    curators, records = await notices.curators_to_tell(app.db, app.curators)
    for curator in curators:
        app.jobs.start(("queue", curator), _to_curator, app, curator, records)


async def _to_contributor(app: App, person: int) -> None:
    """One message for all that has happened to a person's records since the last round."""
    if not (untold := await notices.unsent(app.db, person)):
        return
    language, catalogue = await notices.language_of(app.db, person), await app.searcher.catalogue()
    text, records = news(language, catalogue, untold), [each.record for each in untold]
    if any(each.told == "draft" for each in untold) and not await visits.find_visit(app.db, person):
        text = paragraphs(text, translate(language, "visit-over"))
    rejected = [record for record in records if record.status == "rejected"][:MAX_BUTTONS]
    rows = [[card.OPEN.button(facts.line(language, catalogue, r), r.id)] for r in rejected]
    if await tell(app, person, text, rows):
        await states.mark_told(app.db, records)


async def _to_curator(app: App, curator: int, records: list[int]) -> None:
    language = await notices.language_of(app.db, curator)
    text = translate(language, "review-waiting", count=await waiting_count(app.db))
    start = review.NEXT.button(translate(language, "review-button-start"), 0)
    if await tell(app, curator, text, [[start]]):
        await notices.mark_announced(app.db, [curator], records)
