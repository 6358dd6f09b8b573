"""Showing where a cloth's parts are: outlined on its photo, close up, and in words.

A part is a list of polygons, with corners as fractions of the photo. Where a piece of one part
lies inside another's, the smaller is on top.
"""

import math
from collections.abc import Sequence
from typing import Literal, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageOps

from core.engines.interface import Flags, Floats
from core.paper import letter
from core.photo import Pixels, resize
from core.sheet import INK, PAPER, light

Pieces: TypeAlias = Sequence[ArrayLike]
Place = Literal[
    "most", "middle", "top", "bottom", "left", "right", "sides", "ends", "around", "several"
]

GRID = 96  # Cells along each side of the masks that numbers and places are found on.
LINE = 1 / 150  # of the picture's side
BADGE = 1 / 24
AROUND = 0.7  # the brightness of what is in no part
MOST_BADGES = 3  # for the pieces of one part
DEEP = 0.9  # of the greatest depth in a piece. Along a band, that is its whole middle line.
LONGEST = 2.5
SHORTEST = 1 / 5  # A thinner strip gets a margin: Telegram takes no photo longer than 20:1.
# Each part has its own colour, so that the line between two says which side is whose. They are
# all light, to show against their dark edge on any cloth, and under a dark number.
COLOURS = ((255, 255, 255), (80, 230, 255), (150, 255, 110), (255, 150, 235), (255, 235, 60))

MOST = 0.7  # A part with this share of the patterned cloth has no one place.
OFF_CENTRE = 0.15  # of the cloth's width or height
CORE = 0.2  # The cloth's middle reaches this far from its centre.

CLOSE_ASPECT = 4 / 3
CLOSE_MARGIN = 1.3  # A close-up is this many times as thick as its part,
CLOSE_LEAST, CLOSE_MOST = 0.22, 0.5  # and between these shares of the photo's side.
CLOSE_PIXELS = 130  # Fewer than these would be enlarged into a blur.
OUTSIDE = 0.45  # the brightness of whatever else it shows

LETTERS = "ABCD"
CELLS = {
    f"{letter}{row + 1}": ((column + 0.5) / len(LETTERS), (row + 0.5) / len(LETTERS))
    for row in range(len(LETTERS))
    for column, letter in enumerate(LETTERS)
}
"""The middle of each cell of the grid that people point on, row by row."""


def gridded(pixels: Pixels, side: int, most_bytes: int) -> bytes:
    """A JPEG with each of CELLS outlined, named in its corner and ringed at its middle."""
    image = Image.fromarray(resize(pixels, *_size(pixels, side, least=side // 2)))
    draw, size = ImageDraw.Draw(image), side * BADGE
    for name, middle in CELLS.items():
        start, end = (np.add(middle, way * 0.5 / len(LETTERS)) * image.size for way in (-1, 1))
        draw.rectangle((*start, *end), outline=COLOURS[0], width=1)
        centre = (start + end) / 2
        for radius, colour in ((size / 4 + 1, INK), (size / 4, COLOURS[0])):
            draw.ellipse((*(centre - radius), *(centre + radius)), outline=colour, width=2)
        letter(image, tuple(start + 1), name, size, COLOURS[0], at=(0, 0), plate=INK)
    return light(image, most_bytes)


def _size(pixels: Pixels, side: int, least: int = 1) -> tuple[int, int]:
    height, width = pixels.shape[:2]
    scale = side / max(math.sqrt(width * height), max(width, height) / LONGEST)
    return max(least, round(width * scale)), max(least, round(height * scale))


def outlined(pixels: Pixels, parts: Sequence[Pieces], side: int, most_bytes: int) -> bytes:
    """A JPEG of about `side` × `side` pixels in area, with the parts numbered from 1."""
    size = _size(pixels, side)
    margin = np.maximum(0, round(side * SHORTEST) - np.array(size)) // 2
    line, radius = max(1, round(side * LINE)), side * BADGE
    colours = [COLOURS[number % len(COLOURS)] for number in range(len(parts))]
    canvas = _bordered(resize(pixels, *size), parts, colours, line)
    image = ImageOps.expand(Image.fromarray(canvas), tuple(margin.tolist()), PAPER)
    draw = ImageDraw.Draw(image)
    taken: list[Floats] = []
    for number, masks in enumerate(_visible(parts), 1):
        for mask in masks[:MOST_BADGES]:
            taken.append(_spot(mask, size, taken, 2 * radius))
            x, y = (taken[-1] + margin).clip(radius, np.subtract(image.size, radius))
            ring = (x - radius, y - radius, x + radius, y + radius)
            draw.ellipse(ring, colours[number - 1], INK, line // 2 + 1)
            letter(image, (x, y), str(number), 1.4 * radius, INK)
    return light(image, most_bytes)


def _bordered(
    pixels: Pixels, parts: Sequence[Pieces], colours: Sequence[ArrayLike], line: int
) -> Pixels:
    """Each line lies inside its own part, so that neighbours do not draw over each other's.

    What is in no part is dimmed and blurred, which also leaves more of the bytes for the cloth.
    """
    owners = np.zeros(pixels.shape[:2], np.uint8)
    placed = [
        ((np.asarray(piece) * pixels.shape[1::-1]).round().astype(np.int32), number)
        for number, pieces in enumerate(parts, 1)
        for piece in pieces
    ]
    for corners, number in sorted(placed, key=lambda each: -cv2.contourArea(each[0])):
        cv2.fillPoly(owners, [corners], number)
    canvas = np.array(cv2.convertScaleAbs(cv2.blur(pixels, (3, 3)), alpha=AROUND), np.uint8)
    cv2.copyTo(pixels, owners, canvas)
    for number, colour in enumerate(colours, 1):
        inside = np.pad(owners == number, 1).astype(np.uint8)
        depth = cv2.distanceTransform(inside, cv2.DIST_L2, 3)[1:-1, 1:-1]
        edge = np.nonzero((depth > 0) & (depth <= line + 2))
        canvas[edge] = np.where((depth[edge] <= line)[:, None], colour, INK)
    return canvas


def close_up(pixels: Pixels, pieces: Pieces) -> Pixels:
    """The thickest stretch of the largest piece, with its surroundings dimmed."""
    size = np.array(pixels.shape[1::-1])
    mask = _mask(pieces[0])
    depth = _depth(mask, size)
    side = math.sqrt(size.prod())
    short = np.clip(2 * CLOSE_MARGIN * depth.max(), CLOSE_LEAST * side, CLOSE_MOST * side)
    short = max(short, CLOSE_PIXELS)
    extent = np.ptp(np.asarray(pieces[0]), axis=0) * size
    shape = np.array([CLOSE_ASPECT, 1] if extent[0] >= extent[1] else [1, CLOSE_ASPECT])
    window = np.maximum(1, shape * min(short, (size / shape).min())).astype(int)
    corner = (_spot(mask, size) - window / 2).clip(0, size - window).astype(int)
    (left, top), (right, bottom) = corner, corner + window
    inside = np.zeros(window[::-1], np.uint8)
    for piece in pieces:
        cv2.fillPoly(inside, [(np.asarray(piece) * size - corner).round().astype(np.int32)], 1)
    crop = pixels[top:bottom, left:right]
    return np.where(inside[..., None], crop, (crop * OUTSIDE).astype(np.uint8))


def places(parts: Sequence[Pieces]) -> list[Place]:
    """Where each part lies among them all, as the photo is held. Which end of the cloth is its
    foot cannot be told from a photo."""
    visible = _visible(parts)
    cells = [[np.argwhere(mask)[:, ::-1] + 0.5 for mask in masks] for masks in visible]
    every = np.concatenate([piece for pieces in cells for piece in pieces])
    low, high = every.min(axis=0) - 0.5, every.max(axis=0) + 0.5
    centred = [[(piece - low) / (high - low) - 0.5 for piece in pieces] for pieces in cells]
    return [_place(pieces, len(every)) for pieces in centred]


def share(parts: Sequence[Pieces]) -> float:
    """How much of the photo they cover."""
    masks = [_mask(piece) for pieces in parts for piece in pieces]
    return float(np.any(masks, axis=0).mean())


def _place(pieces: list[Floats], total: int) -> Place:
    """Each piece is its cells' x and y, from -0.5 to 0.5 across the cloth."""
    cells = np.concatenate(pieces)
    sides = {_side(piece) for piece in pieces}
    if len(cells) >= MOST * total:
        return "most"
    if sides == {"left", "right"}:
        return "sides"
    if sides == {"top", "bottom"}:
        return "ends"
    hollow = not (np.abs(cells) < CORE).all(axis=1).any()
    if hollow and (len(sides) > 2 or _side(cells) == "middle") and len(sides) != 2:
        return "around"
    return _side(cells) if len(sides) == 1 or sides == {"middle", _side(cells)} else "several"


def _side(cells: Floats) -> Place:
    """A strip's side is across it, wherever it begins and ends."""
    centre, spread = cells.mean(axis=0), cells.std(axis=0)
    if np.abs(centre).max() < OFF_CENTRE:
        return "middle"
    x, y = np.where(np.abs(centre) < OFF_CENTRE, 0, centre / (spread + 1 / GRID))
    if abs(x) > abs(y):
        return "right" if x > 0 else "left"
    return "bottom" if y > 0 else "top"


def _mask(piece: ArrayLike) -> Flags:
    mask = np.zeros((GRID, GRID), np.uint8)
    corners = (np.asarray(piece) * GRID - 0.5).round().clip(0, GRID - 1)
    cv2.fillPoly(mask, [corners.astype(np.int32)], 1)
    return mask > 0


def _visible(parts: Sequence[Pieces]) -> list[list[Flags]]:
    """Each piece's mask without the smaller pieces on it, unless they hide it all."""
    masks = [[_mask(piece) for piece in pieces] for pieces in parts]
    covered = np.zeros((GRID, GRID), bool)
    for mask in sorted((mask for each in masks for mask in each), key=np.sum):
        if (mask & ~covered).any():
            mask &= ~covered
        covered |= mask
    return masks


def _depth(mask: Flags, size: ArrayLike) -> Floats:
    """Each cell's distance from the mask's edge, in the pixels of a picture of that size."""
    cell = np.min(size) / GRID
    shape = np.minimum(np.divide(size, cell), 8 * GRID).round().astype(int)
    true = cv2.resize(mask.astype(np.uint8), shape.tolist(), interpolation=cv2.INTER_NEAREST)
    depth = cv2.distanceTransform(np.pad(true, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    return np.asarray(cv2.resize(depth, (GRID, GRID)) * cell)


def _spot(mask: Flags, size: ArrayLike, taken: Sequence[Floats] = (), apart: float = 0) -> Floats:
    """x and y of a point deep inside a mask and near its centre, and clear of those `taken`."""
    points = (np.argwhere(mask)[:, ::-1] + 0.5) / GRID * np.asarray(size)
    depth = _depth(mask, size)[mask]
    free = np.ones(len(points), bool)
    for other in taken:
        free &= np.linalg.norm(points - other, axis=1) > apart
    centre = points.mean(axis=0)
    if free.any():
        points, depth = points[free], depth[free]
    deep = points[depth >= DEEP * depth.max()]
    return np.asarray(deep[np.linalg.norm(deep - centre, axis=1).argmin()])
