"""Pictures as the chat shows them: numbered, tagged, light, or gathered on a contact sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont, ImageOps

from core.photo import Pixels, encode, shrink

VERSION = 3  # Part of the name under which an upload is remembered.
SHEET_WIDTH = 720  # Twice a cheap phone's 360 px.
SHEET_BYTES = 150_000
QUALITY = 87  # About what Telegram uses.
HEADROOM = 0.88  # for that second encoding
GAP = 6
TITLE_HEIGHT, TITLE_LETTERING = 64, 38
COMPARED = (512, 384)
ALBUM_INSET = 0.1
MAX_ASPECT = 3  # Of a long border strip, the middle is shown.
INK, PAPER = (24, 20, 18), (255, 255, 255)


@dataclass(frozen=True)
class Tile:
    pixels: Pixels
    number: int | None = None
    tag: str = ""  # A word in the corner, which stays with a picture that is forwarded.


def single(tile: Tile, side: int, most_bytes: int) -> bytes:
    """One picture as a JPEG of about `side` × `side` pixels in area."""
    height, width = tile.pixels.shape[:2]
    scale = side / (min(width, MAX_ASPECT * height) * min(height, MAX_ASPECT * width)) ** 0.5
    size = (min(width, MAX_ASPECT * height) * scale, min(height, MAX_ASPECT * width) * scale)
    # In an album a picture is a third of the screen wide, and the app crops it to fit a mosaic.
    lettering, inset = (side // 8, ALBUM_INSET) if tile.number else (side // 14, 0)
    return light(_marked(tile, (round(size[0]), round(size[1])), lettering, inset), most_bytes)


def contact_sheet(tiles: Sequence[Tile], title: str = "") -> bytes:
    """Rows of two and then of three, so that the first pictures are the largest.

    The title stays with the picture when its words come in another message, or it is forwarded.
    """
    rows = row_lengths(len(tiles))
    heights = [SHEET_WIDTH * 3 // (4 * length) for length in rows]
    waiting, top = iter(tiles), TITLE_HEIGHT if title else 0
    sheet = Image.new("RGB", (SHEET_WIDTH, top + sum(heights) + GAP * len(rows[1:])), PAPER)
    if title:
        _write_title(ImageDraw.Draw(sheet), title)
    for length, height in zip(rows, heights, strict=True):
        width = (SHEET_WIDTH - GAP * (length - 1)) // length
        for column in range(length):
            marked = _marked(next(waiting), (width, height), SHEET_WIDTH // 18)
            sheet.paste(marked, (column * (width + GAP), top))
        top += height + GAP
    return light(sheet, SHEET_BYTES)


def comparison(tiles: Sequence[Tile], most_bytes: int) -> bytes:
    """Pictures in the shape of the first: wide ones above each other, tall ones side by side."""
    height, width = tiles[0].pixels.shape[:2]
    wide = width >= height
    size = COMPARED if wide else COMPARED[::-1]
    step = np.array([0, size[1] + GAP] if wide else [size[0] + GAP, 0])
    sheet = Image.new("RGB", tuple((step * len(tiles[1:]) + size).tolist()), PAPER)
    for place, tile in enumerate(tiles):
        sheet.paste(_marked(tile, size, COMPARED[0] // 12), tuple((step * place).tolist()))
    return light(sheet, most_bytes)


def ringed(pixels: Pixels, polygons: Sequence[ArrayLike]) -> Pixels:
    """With a light line on a dark one round each polygon, whose corners are fractions."""
    canvas, line = pixels.copy(), max(1, max(pixels.shape) // 200)
    corners = [(np.asarray(each) * pixels.shape[1::-1]).astype(np.int32) for each in polygons]
    for colour, width in ((INK, 2 * line + 1), (PAPER, line)):
        cv2.polylines(canvas, corners, True, colour, width, cv2.LINE_AA)
    return canvas


def row_lengths(count: int) -> list[int]:
    """Full rows only: ten pictures make 2, 2, 3, 3."""
    if count == 1:
        return [1]
    pairs = -count % 3
    return [2] * pairs + [3] * ((count - 2 * pairs) // 3)


def _write_title(draw: ImageDraw.ImageDraw, title: str) -> None:
    font = ImageFont.load_default(TITLE_LETTERING)
    title = title[:80]
    while draw.textlength(title, font) > SHEET_WIDTH - 4 * GAP:
        title = title.removesuffix("...")[:-1] + "..."
    draw.text((SHEET_WIDTH / 2, TITLE_HEIGHT / 2), title, INK, font, "mm", stroke_width=0.5)


def _marked(tile: Tile, size: tuple[int, int], lettering: int, inset: float = 0) -> Image.Image:
    image = ImageOps.fit(Image.fromarray(tile.pixels), size, Image.Resampling.LANCZOS)
    draw = ImageDraw.Draw(image)
    left, top = (inset * length for length in size)
    if tile.number is not None:
        font = ImageFont.load_default(lettering)
        width, height = draw.textlength(str(tile.number), font) + 0.7 * lettering, 1.3 * lettering
        draw.rectangle((left, top, left + width, top + height), PAPER)
        middle = (left + width / 2, top + height / 2)
        draw.text(middle, str(tile.number), INK, font, "mm", stroke_width=1)
    if tile.tag:
        right, bottom = size[0] - left, size[1] - top
        font = ImageFont.load_default(0.6 * lettering)
        width, height = draw.textlength(tile.tag, font) + 0.4 * lettering, 0.8 * lettering
        draw.rectangle((right - width, bottom - height, right, bottom), INK)
        draw.text((right - width / 2, bottom - height / 2), tile.tag, PAPER, font, "mm")
    return image


def light(image: Image.Image, most_bytes: int) -> bytes:
    """Reduce the picture until it fits. Lowering the quality instead would save nothing on the
    phone, because Telegram encodes every photo again."""
    whole = np.asarray(image)
    side = (image.width * image.height) ** 0.5
    while len(jpeg := encode(shrink(whole, int(side) + 1), QUALITY)) > HEADROOM * most_bytes:
        side *= 0.97 * (HEADROOM * most_bytes / len(jpeg)) ** 0.5
    return jpeg
