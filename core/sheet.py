"""Pictures as the chat shows them: numbered, tagged, light, or gathered on a contact sheet."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps

from core.paper import Colour, letter
from core.photo import Pixels, encode, resize, shrink

VERSION = 4  # Part of the name under which an upload is remembered.
SHEET_WIDTH = 720  # Twice a cheap phone's 360 px.
SHEET_BYTES = 150_000
QUALITY = 87  # About what Telegram uses.
HEADROOM = 0.88  # for that second encoding
GAP = 6
TITLE_HEIGHT, LETTERING = 64, 0.66  # pixels, and the share of them that letters take
COMPARED = (512, 384)
ALBUM_INSET = 0.1
MAX_ASPECT = 3  # Of a long border strip, the middle is shown.
PANELS_WIDTH, PANELS_TALLEST = 1080, 1.2  # Telegram scales a photo's long side to 1280.
PICTURE_HEIGHT, LABEL_HEIGHT = 0.8, 0.17  # of a picture's width on a sheet of panels
INK, PAPER, GREY, RED = (24, 20, 18), (255, 255, 255), (215, 215, 215), (200, 20, 20)

T = TypeVar("T")


@dataclass(frozen=True)
class Tile:
    pixels: Pixels
    number: int | None = None
    tag: str = ""  # A word in the corner, which stays with a picture that is forwarded.


@dataclass(frozen=True)
class Panel(Generic[T]):
    """Pictures under a label, each uncropped, with perhaps a `model` beside them to compare."""

    label: str
    pictures: Sequence[T]
    model: T | None = None
    tag: str = ""  # of the model
    marked: bool = False

    @property
    def width(self) -> int:
        return 2 if self.pictures and self.model else 1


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
        _label(sheet, title, (0, 0, SHEET_WIDTH, TITLE_HEIGHT), PAPER)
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


def panels(
    groups: Sequence[Sequence[Panel[T]]], read: Callable[[T, int], Pixels | None], most_bytes: int
) -> bytes:
    """Each group stays in one row, and they are as large as fits.

    `read` gives a picture at about a side. One that it cannot give leaves its place grey.
    """
    across = max(sum(panel.width for panel in group) for group in groups)
    row_height = PICTURE_HEIGHT + LABEL_HEIGHT
    while len(rows := _flowed(groups, across)) * row_height > PANELS_TALLEST * across:
        across += 1
    unit = PANELS_WIDTH // max(across, 2) * (1.5 if across == 1 else 1)
    width, height = int(unit), int(unit * PICTURE_HEIGHT)
    label = int(min(unit * LABEL_HEIGHT, TITLE_HEIGHT))
    sheet = Image.new("RGB", (across * width, len(rows) * (label + height + GAP)), PAPER)
    size = width - GAP // 2, height
    for number, row in enumerate(rows):
        left, top = 0, number * (label + height + GAP)
        for panel, first in ((panel, n == 0) for group in row for n, panel in enumerate(group)):
            right = left + panel.width * width - GAP // 2
            band = RED if panel.marked else INK if first else GREY
            _label(sheet, panel.label, (left, top, right, top + label), band)
            sheet.paste(_mosaic(panel.pictures, read, size), (left, top + label))
            if panel.model and (pixels := read(panel.model, width)) is not None:
                model = _marked(Tile(pixels, tag=panel.tag), size, label)
                sheet.paste(model, (right - size[0], top + label))
            left += panel.width * width
    return light(sheet, most_bytes)


def _flowed(groups: Sequence[Sequence[Panel[T]]], across: int) -> list[list[Sequence[Panel[T]]]]:
    rows: list[list[Sequence[Panel[T]]]] = [[]]
    for group in groups:
        if sum(panel.width for each in (*rows[-1], group) for panel in each) > across:
            rows.append([])
        rows[-1].append(group)
    return rows


def _mosaic(
    pictures: Sequence[T], read: Callable[[T, int], Pixels | None], size: tuple[int, int]
) -> Image.Image:
    image, across = Image.new("RGB", size, GREY), math.ceil(math.sqrt(len(pictures))) or 1
    cell = size[0] // across, size[1] // (math.ceil(len(pictures) / across) or 1)
    for index, picture in enumerate(pictures):
        if (pixels := read(picture, max(cell))) is not None:
            scale = min(cell[0] / pixels.shape[1], cell[1] / pixels.shape[0])
            fitted = np.maximum(1, np.multiply(pixels.shape[1::-1], scale)).astype(int)
            corner = np.multiply(divmod(index, across)[::-1], cell) + (cell - fitted) // 2
            image.paste(Image.fromarray(resize(pixels, *fitted)), tuple(corner.tolist()))
    return image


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


def _label(image: Image.Image, text: str, box: tuple[int, int, int, int], ground: Colour) -> None:
    left, top, right, bottom = box
    middle, ink = ((left + right) / 2, (top + bottom) / 2), PAPER if ground in (INK, RED) else INK
    image.paste(ground, box)
    letter(image, middle, text[:80], LETTERING * (bottom - top), ink, width=right - left - GAP)


def _marked(tile: Tile, size: tuple[int, int], lettering: int, inset: float = 0) -> Image.Image:
    image = ImageOps.fit(Image.fromarray(tile.pixels), size, Image.Resampling.LANCZOS)
    left, top = (inset * length for length in size)
    if tile.number is not None:
        letter(image, (left, top), str(tile.number), lettering, INK, at=(0, 0), plate=PAPER)
    if tile.tag:
        corner, room = (size[0] - left, size[1] - top), size[0] - 2 * left
        letter(image, corner, tile.tag, 0.6 * lettering, PAPER, at=(1, 1), width=room, plate=INK)
    return image


def light(image: Image.Image, most_bytes: int) -> bytes:
    """Reduce the picture until it fits. Lowering the quality instead would save nothing on the
    phone, because Telegram encodes every photo again."""
    whole = np.asarray(image)
    side = (image.width * image.height) ** 0.5
    while len(jpeg := encode(shrink(whole, int(side) + 1), QUALITY)) > HEADROOM * most_bytes:
        side *= 0.97 * (HEADROOM * most_bytes / len(jpeg)) ** 0.5
    return jpeg
