"""A photo with its parts outlined and numbered, to be read on a small screen."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont, ImageOps

from core.photo import Pixels, resize
from core.sheet import INK, PAPER, light

LINE = 1 / 160  # of the picture's side
BADGE = 1 / 22
LONGEST = 2.5
SHORTEST = 1 / 5  # A thinner strip gets a margin: Telegram takes no photo longer than 20:1.


def outlined(pixels: Pixels, parts: Sequence[ArrayLike], side: int, most_bytes: int) -> bytes:
    """A JPEG of about `side` × `side` pixels in area. White on black shows on any cloth."""
    outlines = [np.asarray(corners) for corners in parts]
    height, width = pixels.shape[:2]
    scale = side / max(math.sqrt(width * height), max(width, height) / LONGEST)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    margin = np.maximum(0, round(side * SHORTEST) - np.array(size)) // 2
    image = ImageOps.expand(Image.fromarray(resize(pixels, *size)), tuple(margin.tolist()), PAPER)
    draw = ImageDraw.Draw(image)
    line, radius = max(1, round(side * LINE)), side * BADGE
    for colour, thickness in ((INK, 2 * line), (PAPER, line)):
        for outline in outlines:
            placed = outline * size + margin
            corners = placed.clip(line, np.subtract(image.size, line)).tolist()
            draw.line([*map(tuple, corners + corners[:2])], colour, thickness, "curve")
    font = ImageFont.load_default(1.4 * radius)
    for number, outline in enumerate(outlines, 1):
        x, y = outline.mean(axis=0) * size + margin
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), PAPER, INK, line // 2 + 1)
        draw.text((x, y), str(number), INK, font, "mm", stroke_width=1)
    return light(image, most_bytes)
