"""What the curators' screens share: typed answers, refusals, and sheets of numbered pictures."""

import math
from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from PIL import Image, ImageOps

from bot.botapi.markup import Button
from bot.botapi.sender import Photo
from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.record import facts
from core import photo, sheet
from core.errors import PhotoError
from data.catalogue.motif import Motif
from data.chat import questions
from data.chat.questions import Question
from data.curation import motifs
from data.curation.editor import Editor, Refused
from data.files import read_photo
from data.records.record import Record, find_record

T = TypeVar("T")

ERASE = "-"
UNDER_NUMBER = 0.3  # Of a tile's height. Its number would cover a whole small picture.
GREY = (200, 200, 200)


def editor(ctx: Context, *, preview: bool = False, origin: str | None = None) -> Editor:
    return Editor(ctx.home, ctx.person, preview, origin or str(ctx.update_id))


def explained(handler: Callable[..., Awaitable[T]]) -> Callable[..., Awaitable[T]]:
    """Say in the curator's language why a change was refused."""

    @wraps(handler)
    async def run(ctx: Context, *values: Any) -> T:
        try:
            return await handler(ctx, *values)
        except Refused as error:
            raise Refusal(ctx.t(f"refused-{error.why}", subject=error.subject)) from error

    return run


async def sent_record(ctx: Context, number: int) -> Record:
    """A draft is still its contributor's alone."""
    record = await find_record(ctx.db, number)
    if record is None or record.status == "draft":
        raise Refusal(ctx.t("refused-record-gone"))
    return record


async def answered(ctx: Context, topics: Collection[str]) -> Question | None:
    """The question on one of these topics that a private text answers."""
    return await facts.question(ctx, topics) if ctx.private and ctx.message.text else None


async def pending(ctx: Context, topics: Collection[str]) -> Question | None:
    """As `answered`, for a curator. She may have lost the role since she was asked."""
    return await answered(ctx, topics) if ctx.curator else None


async def close(ctx: Context) -> None:
    await questions.close_question(ctx.db, ctx.person, ctx.message.message_id)


async def subject(ctx: Context, finding: Awaitable[T]) -> T:
    """What a question was about. If that is gone, no answer could do, so the question closes."""
    try:
        return await finding
    except Refusal:
        await close(ctx)
        raise


def one_line(ctx: Context) -> str:
    """What was typed; nothing for ERASE."""
    return "" if ctx.words == ERASE else " ".join(ctx.words.split())


async def typed_name(ctx: Context) -> str:
    """A curator's name for a motif. It is kept, for the button that adds it."""
    name = motifs.new_motif(ctx.words).name
    await questions.keep_answer(ctx.db, ctx.person, ctx.message.message_id, name)
    return name


async def motif_called(ctx: Context, name: str | None, message: int) -> tuple[Motif, bool]:
    """The motif of `name`, or of the name typed in a message, and whether it is new."""
    if not (name := name or await questions.kept_answer(ctx.db, ctx.person, message)):
        raise Refusal(ctx.t("button-unknown"))
    known = (await ctx.catalogue()).find_motif(name)
    return known or motifs.new_motif(name), known is None


async def motif_choices(ctx: Context, button: Callable[[str, Motif], Button]) -> list[list[Button]]:
    """A row for each motif that the typed name may mean. The question stays open if none does."""
    catalogue = await ctx.catalogue()
    near = catalogue.motifs_named(ctx.words) or facts.named_like(catalogue, ctx.words)
    if not near:
        raise Refusal(ctx.t("edit-no-such-motif", name=ctx.words))
    return [[button(wording.label(catalogue, motif), motif)] for motif in near]


def numbered_sheet(tiles: Sequence[tuple[int | None, Sequence[Path]]]) -> Photo:
    """A tile holds all of its pictures, so that nothing is approved unseen."""
    width = sheet.SHEET_WIDTH // min(len(tiles), 2)

    def make() -> bytes:
        return sheet.contact_sheet([sheet.Tile(_mosaic(paths, width), n) for n, paths in tiles])

    return Photo("", make)


def _mosaic(paths: Sequence[Path], width: int) -> photo.Pixels:
    """Each picture whole, on grey. One that cannot be read leaves its place grey."""
    tile = Image.new("RGB", (width, width * 3 // 4), GREY)
    top = round(UNDER_NUMBER * tile.height) if len(paths) > 1 else 0
    rows = max(1, round(math.sqrt(len(paths) / 2)))
    across = math.ceil(len(paths) / rows) or 1
    size = tile.width // across, (tile.height - top) // rows
    for index, path in enumerate(paths):
        try:
            picture = Image.fromarray(photo.decode(read_photo(path), max(size)))
        except PhotoError:
            continue
        scale = min(size[0] / picture.width, size[1] / picture.height)
        if min(picture.size) * scale >= 1:
            row, column = divmod(index, across)
            tile.paste(
                ImageOps.pad(picture, size, color=GREY), (column * size[0], top + row * size[1])
            )
    return np.asarray(tile)
