"""What the bot says it found. The first reply, the reading and a part all use these words."""

from dataclasses import dataclass

from bot.botapi.markup import Html, join, lines, paragraphs
from bot.chat import wording
from bot.chat.context import Context
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.recognition.result import Result

NEAREST = 3
MAX_MEANING = 200  # Ten of them fit one message. The card has the rest.


@dataclass(frozen=True)
class Finding:
    motif: Motif
    sure: bool
    part: int = 0  # from 1; 0 where the result has no parts


def parts_of(catalogue: Catalogue, result: Result) -> list[Finding]:
    """A motif may have left the catalogue since the search."""
    return [
        Finding(catalogue.motifs[part.motif], part.sure, number)
        for number, part in enumerate(result.parts, 1)
        if part.motif in catalogue.motifs
    ]


def findings(catalogue: Catalogue, result: Result) -> list[Finding]:
    """The motifs on the cloth, or else the closest one."""
    if found := parts_of(catalogue, result):
        return found
    ranked = [(n, catalogue.motifs.get(motif)) for n, motif in enumerate(result.motifs)]
    return [Finding(m, n == 0 and result.verdict == "match") for n, m in ranked if m][:1]


def rivals(catalogue: Catalogue, result: Result, found: list[Finding]) -> list[Motif]:
    """Beside a lone guess, the next closest motifs."""
    if len(found) > 1 or found[0].sure:
        return []
    others = (catalogue.motifs.get(id_) for id_ in result.motifs if id_ != found[0].motif.id)
    return [motif for motif in others if motif][: NEAREST - 1]


def said(ctx: Context, found: list[Finding], others: list[Motif]) -> Html:
    first = found[0]
    if len(found) > 1:
        return _listed(ctx, found)
    title = wording.title(ctx, first.motif)
    if first.sure:
        return lines(ctx.t("verdict-match", title=title), wording.meaning(ctx, first.motif))
    also = join(wording.title(ctx, motif) for motif in others)
    return paragraphs(
        ctx.t("verdict-unsure"),
        lines(ctx.t("verdict-closest", title=title), _if_right(ctx, first.motif)),
        also and ctx.t("verdict-rivals", titles=also),
    )


def _listed(ctx: Context, found: list[Finding]) -> Html:
    entries = []
    for number, each in enumerate(found, 1):
        title = wording.title(ctx, each.motif)
        if each.sure:
            named = ctx.t("found-sure", number=number, title=title)
            entries.append(lines(named, wording.meaning(ctx, each.motif, MAX_MEANING)))
        else:
            named = ctx.t("found-unsure", number=number, title=title)
            entries.append(lines(named, _if_right(ctx, each.motif)))
    return paragraphs(
        ctx.t("found-count", count=len(found)),
        *entries,
        None if all(each.sure for each in found) else ctx.t("found-doubt"),
    )


def _if_right(ctx: Context, motif: Motif) -> Html | None:
    if not any(each.meaning(ctx.language) for each in (motif, *motif.elsewhere)):
        return None
    return ctx.t("verdict-if-right", meaning=wording.meaning(ctx, motif, MAX_MEANING))
