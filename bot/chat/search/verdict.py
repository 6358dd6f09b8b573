"""What the bot says that it found: as much as is known, in no more words than a caption holds."""

from collections.abc import Iterable, Sequence

from telegram.constants import MessageLimit

from bot.botapi.markup import CLIP, Html, clip, join, length, lines, paragraphs
from bot.chat import cloths, wording
from bot.chat.context import Context
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.recognition.reading import Colour, Finding, Reading, Saying, customs_of
from data.recognition.result import Result

MAX_MEANING = 200  # Ten of them fit one message. The card has the rest.
SHORT_NAME = 30
MOST_UNPICTURED = 12
ROOM = MessageLimit.CAPTION_LENGTH - 80  # In a group, a line above says whose tap it was.
# From the fullest to the barest: the letters of each meaning, and how many customs are told.
DETAIL = ((CLIP, 3), (MAX_MEANING, 2), (MAX_MEANING, 1), (120, 1), (120, 0), (60, 0), (0, 0))


def of_cloth(ctx: Context, result: Result, parts: Sequence[Finding], heading: Html) -> Html:
    motifs, several = [part.motif for part in parts if part.motif], len(parts) > 1
    colour = Reading(motifs, result.ground).colour
    texts = (
        paragraphs(
            heading,
            _listed(ctx, parts, letters) if several else _alone(ctx, parts[0], letters),
            _customs(ctx, customs_of(parts)[:told], colour) if letters else None,
            wording.unchecked(ctx, motifs),
            ctx.t("verdict-next") if not several and parts[0].rivals and not result.hint else None,
            _invitation(ctx, result, parts),
        )
        for letters, told in DETAIL
    )
    return _fitting(texts) if several else next(texts)


def of_part(ctx: Context, part: Finding, picture_note: Html | None) -> Html:
    note = picture_note and join([ctx.t("part-picture"), picture_note], " ")
    return _fitting(
        paragraphs(
            Html(f"<b>{_where(ctx, part)}</b>"),
            _alone(ctx, part, letters),
            _customs(ctx, customs_of([part])[:told]),
            lines(note, wording.unchecked(ctx, part.candidates[:1])),
            _invitation(ctx, part.result, [part]),
        )
        for letters, told in DETAIL[:-1]
    )


def _fitting(texts: Iterable[Html]) -> Html:
    """The first that fits under a picture. A longer one would come as a second message."""
    for text in texts:
        if length(text) <= ROOM:
            break
    return text


def _where(ctx: Context, part: Finding) -> Html:
    return cloths.where(ctx, part.number, part.kind, part.place)


def _listed(ctx: Context, parts: Sequence[Finding], letters: int) -> Html:
    """Only a sure name gets its meaning here, and only once."""
    entries = [ctx.t("found-count", count=len(parts))]
    explained: set[Motif] = set()
    for part in parts:
        if not (motif := part.motif):
            entries.append(ctx.t("found-unnamed", where=_where(ctx, part)))
            continue
        title = wording.title(ctx, motif) if letters else clip(motif.name, SHORT_NAME)
        level = "found-sure" if part.sure else "found-unsure"
        entries.append(ctx.t(level, where=_where(ctx, part), title=title))
        if part.sure and letters and motif not in explained:
            explained.add(motif)
            entries.append(Html(f"<i>{wording.meaning(ctx, motif, letters)}</i>"))
    return lines(*entries, None if all(part.motif for part in parts) else ctx.t("found-unknown"))


def _alone(ctx: Context, part: Finding, letters: int) -> Html:
    if not (motif := part.motif):
        return ctx.t("verdict-unlike", kind=ctx.t(f"kind-{part.kind or 'unknown'}").lower())
    title, meaning = wording.title(ctx, motif), wording.meaning(ctx, motif, letters)
    if part.sure:
        return lines(ctx.t("verdict-match", title=title), meaning)
    known = any(each.meaning(ctx.language) for each in (motif, *motif.elsewhere))
    rivals = join(wording.title(ctx, rival) for rival in part.rivals)
    return lines(
        ctx.t("verdict-unsure"),
        ctx.t("verdict-closest", title=title),
        ctx.t("verdict-if-right", meaning=meaning) if known else None,
        rivals and ctx.t("verdict-rivals", titles=rivals),
    )


def _customs(ctx: Context, customs: list[Saying], colour: Colour | None = None) -> Html | None:
    told = [clip(custom.words[ctx.language]) for custom in customs]
    if colour:
        name, meaning = colour.name[ctx.language].lower(), colour.meaning.words[ctx.language]
        told.append(ctx.t("reading-colour", colour=name, meaning=meaning))
        customs = [*customs, colour.meaning]
    cited = wording.cited(ctx, list(dict.fromkeys(each.sources[0] for each in customs)))
    bullets = (join(["•", words], " ") for words in told)
    return lines(ctx.t("reading-customs"), *bullets, cited) if told else None


def _invitation(ctx: Context, result: Result, parts: Sequence[Finding]) -> Html:
    owners = [p.motif for p in parts if p.motif and result.impressions.keys() & p.motif.impressions]
    if not owners:
        whose = ctx.t("impressions-borrowed")
    elif len(parts) > 1:
        whose = ctx.t("impressions-numbered")
    else:
        whose = ctx.t("impressions-own", name=clip(owners[0].name, wording.MAX_NAME))
    return lines(
        ctx.t("choose-part") if len(parts) > 1 else None,
        join([ctx.t("choose-impression"), whose], " ") if result.impressions else None,
    )


def of_pictures(
    ctx: Context,
    catalogue: Catalogue,
    impression: str,
    motifs: dict[Motif, list[int]],
    parts: Sequence[Finding],
) -> Html:
    """First the motifs that stand for the impression, then those that only make up the ten."""
    carrying: list[Html] = []
    others: list[Html] = []
    for motif, numbers in motifs.items():
        entry = ctx.t(
            "pictures-entry",
            numbers=join(map(str, numbers)),
            title=join([wording.title(ctx, motif), _on_cloth(ctx, motif, parts)], " – "),
            meaning=wording.meaning(ctx, motif, MAX_MEANING),
        )
        (carrying if impression in motif.impressions else others).append(entry)
    name = wording.impression_name(ctx, catalogue, impression)
    unpictured = [
        clip(wording.label(catalogue, motif), wording.MAX_NAME)
        for motif in catalogue.motifs.values()
        if impression in motif.impressions and not catalogue.pictures_of(motif.id)
    ]
    names, more = join(unpictured[:MOST_UNPICTURED]), len(unpictured[MOST_UNPICTURED:])
    return paragraphs(
        ctx.t("pictures-carrying" if carrying else "pictures-none-carrying", impression=name),
        *carrying,
        names and ctx.t("pictures-unpictured", impression=name, names=names, more=more),
        ctx.t("pictures-padding", impression=name) if others else None,
        *others,
    )


def _on_cloth(ctx: Context, motif: Motif, parts: Sequence[Finding]) -> Html | None:
    own = [part for part in parts if part.motif == motif]
    sure = [part for part in own if part.sure]
    if not own:
        return None
    marks = "".join(cloths.mark(part.number) for part in sure or own) if len(parts) > 1 else ""
    return join([ctx.t("pictures-on-cloth" if sure else "pictures-like-cloth"), marks], " ")
