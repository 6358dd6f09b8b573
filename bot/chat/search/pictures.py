"""The second step of a search: the pictures for a chosen impression, and their meanings."""

from collections.abc import Sequence

from bot.botapi.markup import Html, join, lines, paragraphs, plain
from bot.chat import wording
from bot.chat.actions import packed
from bot.chat.browse import cards
from bot.chat.context import Context, Refusal
from bot.chat.search.buttons import resume
from bot.chat.search.verdict import MAX_MEANING
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue


async def show(ctx: Context, search_id: int, rank: int, part: int = 0) -> None:
    subject = await resume(ctx, search_id, part)
    result = subject.result
    if not 0 <= rank < len(result.impressions):
        raise Refusal(ctx.t("button-unknown"))
    await ctx.toast(ctx.t("pictures-coming"))
    catalogue, impression = await ctx.catalogue(), list(result.impressions)[rank]
    pictures = _still_shown(catalogue, result.pictures[impression], impression)
    if not pictures:
        raise Refusal(ctx.t("pictures-gone"))

    numbers: dict[str, list[int]] = {}
    for number, picture in enumerate(pictures, 1):
        numbers.setdefault(picture.motif, []).append(number)
    motifs = {catalogue.motifs[motif]: found for motif, found in numbers.items()}
    text = paragraphs(_meanings(ctx, catalogue, impression, motifs), _notes(ctx, pictures, motifs))
    names = [subject.card(f"{found[0]}. {motif.name}", motif) for motif, found in motifs.items()]
    rows = [*packed(names), [subject.keyboard(ctx.t("another-impression"))]]

    if not ctx.private or ctx.preferences.data_saver:
        title = ctx.t(
            "sheet-title", impression=wording.impression_label(ctx, catalogue, impression)
        )
        await ctx.show(
            cards.contact_sheet(ctx, list(enumerate(pictures, 1)), plain(title)), text, rows
        )
        return
    ctx.stop_quoting()
    album = [cards.single(ctx, picture, n, light=True) for n, picture in enumerate(pictures, 1)]
    await ctx.say(lines(text, await ctx.album(album)), rows)


def _still_shown(catalogue: Catalogue, ids: Sequence[str], impression: str) -> list[Picture]:
    """Since the search, a picture may have been removed, hidden or given to another motif."""
    pictures = [picture for id_ in ids if (picture := catalogue.pictures.get(id_))]
    return sorted(
        (picture for picture in pictures if picture.shown),
        key=lambda picture: impression not in catalogue.motifs[picture.motif].impressions,
    )


def _meanings(
    ctx: Context, catalogue: Catalogue, impression: str, motifs: dict[Motif, list[int]]
) -> Html:
    carrying: list[Html] = []
    others: list[Html] = []
    for motif, numbers in motifs.items():
        entry = ctx.t(
            "pictures-entry",
            numbers=join(map(str, numbers)),
            title=wording.title(ctx, motif),
            meaning=wording.meaning(ctx, motif, MAX_MEANING),
        )
        (carrying if impression in motif.impressions else others).append(entry)
    name = wording.impression_name(ctx, catalogue, impression)
    return paragraphs(
        ctx.t("pictures-carrying" if carrying else "pictures-none-carrying", impression=name),
        *carrying,
        ctx.t("pictures-not-carrying", impression=name) if others else None,
        *others,
    )


def _notes(ctx: Context, pictures: Sequence[Picture], motifs: dict[Motif, list[int]]) -> Html:
    drawn = [str(number) for number, picture in enumerate(pictures, 1) if picture.drawn]
    note = "pictures-all-drawn" if len(drawn) == len(pictures) else "pictures-some-drawn"
    return lines(
        ctx.t(note, numbers=join(drawn)) if drawn else None, wording.unchecked(ctx, motifs)
    )
