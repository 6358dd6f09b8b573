"""Contributors hear what became of their records and why, and curators that records wait."""

from collections.abc import Sequence
from functools import partial

from bot.botapi.markup import Html, clip, join, lines, paragraphs
from bot.chat import cloths, outbox
from bot.chat.app import App
from bot.chat.outbox import Notice
from bot.chat.record.card import OwnRecord
from bot.chat.states import ReviewQueue
from bot.chat.view import in_rows, translate
from data.catalogue.motif import Language
from data.catalogue.snapshot import Catalogue
from data.curation.review import waiting_count
from data.records import notices, visits
from data.records.notices import News

MAX_BUTTONS = 5
EXPLAINED = ("merge", "delete", "correct", "import", "photo-erase")  # kinds of change


def news(language: Language, catalogue: Catalogue, untold: Sequence[News]) -> Html:
    """Under a heading for each outcome: which record, what changed and why."""
    t = partial(translate, language)
    kinds: dict[str, list[Html]] = {}
    for each in untold:
        record, kind = each.record, _kind(each)
        own = cloths.own_name(catalogue, record) if kind == "approved" else ""
        before = () if each.motifs_before == record.motifs else each.motifs_before
        names = join(motif.name for motif in map(catalogue.motifs.get, before) if motif)
        kinds.setdefault(kind, [t(f"news-{kind}")]).append(
            lines(
                cloths.line(language, catalogue, record),
                names and t("news-before", names=names),
                _why(language, each),
                own and t("news-relabelled", name=own),
                record.reason and t("news-reason", reason=clip(record.reason, cloths.MAX_NOTE)),
            )
        )
    again = t("news-resend") if "rejected" in kinds else None
    more = lines(again, t("news-more")) if kinds else None
    return paragraphs(*(lines(*kind) for kind in kinds.values()), more)


def _kind(news: News) -> str:
    status = news.record.status
    if status == "waiting":
        return "waiting" if news.told == "draft" else "withdrawn"
    if status == "approved" and news.told == "approved":
        return "changed"
    return "unnamed" if status == "approved" and not news.record.motifs else status


def _why(language: Language, news: News) -> Html | None:
    """A curator's first decision needs no cause."""
    change = news.change
    if change is None or not (change.undone or change.kind in EXPLAINED):
        return None
    if change.undone:
        return translate(language, "news-undone") if news.told != "draft" else None
    if change.kind == "correct" and news.told != news.record.status:
        return None
    return translate(language, f"news-why-{change.kind}", name=change.title, into=change.detail)


async def tell_everyone(app: App) -> None:
    outbox.post(app, "news", await notices.people_to_tell(app.db), _to_contributor)
    curators, records = await notices.curators_to_tell(app.db, app.curators)
    outbox.post(app, "queue", curators, partial(_to_curator, records))


async def _to_contributor(app: App, person: int, language: Language) -> list[Notice]:
    """One message for all that has happened to her records since the last round."""
    if not (untold := await notices.unsent(app.db, person)):
        return []
    catalogue, records = await app.searcher.catalogue(), [each.record for each in untold]
    text = news(language, catalogue, untold)
    if any(each.told == "draft" for each in untold) and not await visits.find_visit(app.db, person):
        text = paragraphs(text, translate(language, "visit-over"))
    first = sorted(records, key=lambda record: record.status != "rejected")[:MAX_BUTTONS]
    rows = in_rows(OwnRecord(r.id).button(cloths.line(language, catalogue, r)) for r in first)
    return [Notice(text, partial(notices.mark_told, app.db, records), rows)]


async def _to_curator(
    records: list[int], app: App, curator: int, language: Language
) -> list[Notice]:
    text = translate(language, "review-waiting", count=await waiting_count(app.db))
    start = ReviewQueue().button(translate(language, "review-button-start"))
    return [Notice(text, partial(notices.mark_announced, app.db, curator, records), [[start]])]
