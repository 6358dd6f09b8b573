"""The catalogue's pictures as photos to send. All of them pass the gate."""

from collections.abc import Iterable, Sequence

from bot.botapi.markup import Html, join, lines, link, plain
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.screens import handles
from bot.chat.view import Button, Screen, View, in_rows
from core import sheet
from data import gate
from data.catalogue.charts import chart_of
from data.catalogue.motif import Picture
from data.photos.access import CHAT
from data.text import site_of

SIDE, MOST_BYTES = 640, 120_000
SAVER_SIDE, SAVER_BYTES = 448, 55_000

Numbered = Sequence[tuple[int | None, Picture]]


class WholeCloth(Screen, lasting=True, same_for_all=True):
    """The photo that a part was cut from."""

    picture: str


@handles
async def whole_cloth(ctx: Context, screen: WholeCloth) -> View:
    if not (picture := (await ctx.catalogue()).pictures.get(screen.picture)):
        raise Refusal(ctx.t("pictures-changed"))
    title = wording.title(ctx, await wording.motif(ctx, picture.motif))
    text = lines(ctx.t("whole-cloth", title=title), picture_note(ctx, picture))
    return View(text, (), await single(ctx, picture, light=ctx.preferences.data_saver, whole=True))


def whole_buttons(ctx: Context, numbered: Numbered) -> list[list[Button]]:
    """One for each picture that is a part."""
    buttons = (
        WholeCloth(picture.id).button(ctx.t("whole-button", number=str(number)))
        for number, picture in numbered
        if picture.mask
    )
    return in_rows(buttons, 4)


async def single(
    ctx: Context, picture: Picture, number: int | None = None, *, light: bool, whole: bool = False
) -> Photo:
    side, most = (SAVER_SIDE, SAVER_BYTES) if light else (SIDE, MOST_BYTES)
    [file] = await _files(ctx, [picture])
    pixels = file.whole if whole else file.pixels
    return Photo(
        key_of(ctx, [(number, picture)], f"whole {side}" if whole else side),
        lambda: sheet.single(sheet.Tile(pixels(SIDE), number, tag(ctx, picture)), side, most),
        lambda: check(ctx, [picture]),
        credit_lines(ctx, [(number, picture)]),
    )


async def contact_sheet(ctx: Context, numbered: Numbered, title: str = "") -> Photo:
    pictures = [picture for _, picture in numbered]
    files = list(zip(await _files(ctx, pictures), numbered, strict=True))

    def draw() -> bytes:
        tiles = [sheet.Tile(file.pixels(SIDE), n, tag(ctx, each)) for file, (n, each) in files]
        return sheet.contact_sheet(tiles, title)

    return Photo(key_of(ctx, numbered, title), draw, lambda: check(ctx, pictures))


async def check(ctx: Context, pictures: Iterable[Picture]) -> None:
    """A send can wait a minute for its turn, and a photo may be hidden or erased meanwhile."""
    await gate.check(ctx.db, CHAT, pictures)


def key_of(ctx: Context, numbered: Numbered, layout: int | str) -> str:
    """Of the upload of one picture with this side, or of a sheet with this title."""
    marks = [(number, tag(ctx, picture)) for number, picture in numbered]
    return gate.upload_key([picture for _, picture in numbered], marks, layout)


def picture_note(ctx: Context, picture: Picture) -> Html | None:
    """That it is a drawing, or whom a photo is credited to."""
    if picture.drawn and not picture.traced:
        return ctx.t("card-described" if _described(picture) else "card-illustration")
    said = ctx.t("card-traced") if picture.traced else None
    return lines(said, _credit(ctx, picture)) or None


def credit_lines(ctx: Context, numbered: Numbered) -> Html:
    """To go with a sheet or an album: each credit once, after its pictures' numbers."""
    numbers: dict[Html, list[str]] = {}
    for number, picture in numbered:
        if credit := _credit(ctx, picture):
            numbers.setdefault(credit, []).append(str(number or ""))
    return lines(*(join([join(each), credit], ". ") for credit, each in numbers.items()))


def _credit(ctx: Context, picture: Picture) -> Html | None:
    """A credit may end with the address of the photo's page, which is shown as its site."""
    name, _, page = picture.credit.rpartition(", ")
    parts = [name, link(site, page)] if (site := site_of(page)) else [picture.credit]
    credit = join([*parts, picture.licence])
    return ctx.t("card-credit", credit=credit) if credit else None


async def _files(ctx: Context, pictures: Sequence[Picture]) -> list[gate.File]:
    files = await gate.files(ctx.home, CHAT, pictures)
    if any(picture.id not in files for picture in pictures):
        raise Refusal(ctx.t("pictures-changed"))
    return [files[picture.id] for picture in pictures]


def tag(ctx: Context, picture: Picture) -> str:
    if not picture.drawn:
        return ""
    return plain(ctx.t("described-tag" if _described(picture) else "illustration-tag"))


def _described(picture: Picture) -> bool:
    return chart_of(picture).basis == "described"
