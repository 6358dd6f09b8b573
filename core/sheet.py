"""Pictures as the chat shows them: numbered, tagged, light, or gathered on a contact sheet."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Generic, TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps

from core.paper import Colour, letter
from core.photo import Pixels, encode, resize, shrink

VERSION = 5  # Part of the name under which an upload is remembered.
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
PANEL_WIDEST = 810  # for one that is alone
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
    """Pictures under a label, each uncropped."""

    label: str
    pictures: Sequence[T]
    tag: str = ""
    marked: bool = False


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
    rows = [[_band(title, (SHEET_WIDTH, TITLE_HEIGHT), PAPER)]] if title else []
    waiting = iter(tiles)
    for length in row_lengths(len(tiles)):
        size = (SHEET_WIDTH + GAP) // length - GAP, SHEET_WIDTH * 3 // (4 * length)
        rows.append([_marked(tile, size, SHEET_WIDTH // 18) for tile in islice(waiting, length)])
    return light(_stacked(rows), SHEET_BYTES)


def comparison(tiles: Sequence[Tile], most_bytes: int) -> bytes:
    """Pictures in the shape of the first: wide ones above each other, tall ones side by side."""
    height, width = tiles[0].pixels.shape[:2]
    size = COMPARED if width >= height else COMPARED[::-1]
    images = [_marked(tile, size, COMPARED[0] // 12) for tile in tiles]
    return light(_stacked([[each] for each in images] if width >= height else [images]), most_bytes)


def panels(
    groups: Sequence[Sequence[Panel[T]]], read: Callable[[T, int], Pixels | None], most_bytes: int
) -> bytes:
    """Each group stays in one row, and they are as large as fits.

    `read` gives a picture at about a side. One that it cannot give leaves its place grey.
    """
    across = max(map(len, groups))
    while len(_flowed(groups, across)) * (PICTURE_HEIGHT + LABEL_HEIGHT) > PANELS_TALLEST * across:
        across += 1
    width = min(PANELS_WIDTH // across - GAP, PANEL_WIDEST)
    size, label = (width, int(width * PICTURE_HEIGHT)), int(min(width * LABEL_HEIGHT, TITLE_HEIGHT))

    def drawn(panel: Panel[T], first: bool) -> Image.Image:
        band = _band(panel.label, (width, label), RED if panel.marked else INK if first else GREY)
        tile = Tile(_mosaic(panel.pictures, read, size), tag=panel.tag)
        return _stacked([[band], [_marked(tile, size, label)]], gap=0)

    rows = [
        [drawn(panel, place == 0) for group in row for place, panel in enumerate(group)]
        for row in _flowed(groups, across)
    ]
    return light(_stacked(rows), most_bytes)


def _flowed(groups: Sequence[Sequence[T]], across: int) -> list[list[Sequence[T]]]:
    rows: list[list[Sequence[T]]] = [[]]
    for group in groups:
        if sum(map(len, (*rows[-1], group))) > across:
            rows.append([])
        rows[-1].append(group)
    return rows


def _stacked(rows: Sequence[Sequence[Image.Image]], gap: int = GAP) -> Image.Image:
    tops = [0, *accumulate(row[0].height + gap for row in rows)]
    width = max(sum(image.width + gap for image in row) for row in rows)
    sheet = Image.new("RGB", (width - gap, tops[-1] - gap), PAPER)
    for top, row in zip(tops, rows, strict=False):
        for column, image in enumerate(row):
            sheet.paste(image, (column * (image.width + gap), top))
    return sheet


def _mosaic(
    pictures: Sequence[T], read: Callable[[T, int], Pixels | None], size: tuple[int, int]
) -> Pixels:
    image, across = Image.new("RGB", size, GREY), math.ceil(math.sqrt(len(pictures))) or 1
    cell = size[0] // across, size[1] // (math.ceil(len(pictures) / across) or 1)
    for index, picture in enumerate(pictures):
        if (pixels := read(picture, max(cell))) is not None:
            scale = min(cell[0] / pixels.shape[1], cell[1] / pixels.shape[0])
            fitted = np.maximum(1, np.multiply(pixels.shape[1::-1], scale)).astype(int)
            corner = np.multiply(divmod(index, across)[::-1], cell) + (cell - fitted) // 2
            image.paste(Image.fromarray(resize(pixels, *fitted)), tuple(corner.tolist()))
    return np.asarray(image)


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


def _band(text: str, size: tuple[int, int], ground: Colour) -> Image.Image:
    image, ink = Image.new("RGB", size, ground), PAPER if ground in (INK, RED) else INK
    width, height = size
    letter(image, (width / 2, height / 2), text[:80], LETTERING * height, ink, width=width - GAP)
    return image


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
