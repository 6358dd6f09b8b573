"""Photos of cloths whose bands are known, composed from the starter's charts."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from core import cloth, photo
from core.cloth import views
from data import starter

MOST_TILT = 20  # degrees
FLOORS = ("plain", "tiles", "wood", "carpet")


@dataclass(frozen=True)
class Composed:
    jpeg: bytes
    motifs: list[str]
    bands: np.ndarray  # each pixel's band, counted from 1; 0 is floor

    def overlap(self, outline, band):
        """Intersection over union of a band and an outline given in fractions of the photo."""
        inside = np.zeros(self.bands.shape, np.uint8)
        corners = np.round(np.array(outline) * self.bands.shape[::-1]).astype(np.int32)
        cv2.fillPoly(inside, [corners], 1)
        truth = self.bands == band + 1
        return (inside & truth).sum() / (inside | truth).sum()


def compose(motifs, rng, *, turns=0, tilt=0.0, floor=None, one_dye=False, size=(720, 960)):
    """Bands of `motifs` from top to bottom, before `turns` quarter turns to the left.

    The photo has perspective, uneven light, a colour cast, blur and JPEG quality 70.
    """
    width, height = size
    charts = [starter.chart(motif) for motif in motifs]
    if one_dye:  # as on most real cloths, where colour tells no band from another
        dye = charts[0].designs[0].colourways
        dye = (dye[rng.integers(len(dye))],)
        charts = [
            replace(c, designs=tuple(replace(d, colourways=dye) for d in c.designs)) for c in charts
        ]
    shares = rng.uniform(1, 2, len(motifs))
    heights = np.diff(np.round(np.r_[0, shares.cumsum()] / shares.sum() * height)).astype(int)
    strips = [cloth.swatch(c, rng, width, h) for c, h in zip(charts, heights, strict=True)]
    numbers = np.arange(1, len(motifs) + 1, dtype=np.uint8).repeat(heights)

    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    seen = (corners - np.divide(size, 2) + rng.uniform(-0.03, 0.03, (4, 2)) * size) @ np.array(
        [[cos, sin], [-sin, cos]]
    )
    seen = seen * (rng.uniform(0.75, 0.95) if floor else 1) + np.divide(size, 2)
    warp = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    # With no floor, the cloth goes on beyond the frame.
    border = cv2.BORDER_CONSTANT if floor else cv2.BORDER_REFLECT
    pixels = cv2.warpPerspective(np.vstack(strips), warp, size, borderMode=cv2.BORDER_REFLECT)
    bands = cv2.warpPerspective(
        np.tile(numbers[:, None], width), warp, size, flags=cv2.INTER_NEAREST, borderMode=border
    )
    if floor:
        pixels = np.where(bands[..., None] > 0, pixels, _floor(floor, rng, width, height))
    pixels, bands = np.rot90(pixels, turns), np.rot90(bands, turns)
    jpeg = photo.encode(views.relight(pixels, rng), quality=70)
    return Composed(jpeg, list(motifs), np.ascontiguousarray(bands[::4, ::4]))


def any_cloths(count, seed):
    """Two to four bands each, dealt so that every drawn motif comes equally often."""
    rng = np.random.default_rng(seed)
    deck = []
    for number in range(count):
        deck += [m for m in rng.permutation(list(starter.chart_texts())).tolist() if len(deck) < 4]
        motifs = list(dict.fromkeys(deck))[: 2 + number % 3]
        for motif in motifs:
            deck.remove(motif)
        yield compose(
            motifs,
            rng,
            turns=rng.integers(4),
            tilt=rng.uniform(-MOST_TILT, MOST_TILT),
            floor=rng.choice(FLOORS) if rng.random() < 0.5 else None,
            one_dye=number % 2 == 1,
            size=[(720, 960), (840, 840), (960, 720)][rng.integers(3)],
        )


def _floor(kind, rng, width, height):
    def noise(down, across):
        return cv2.resize(rng.normal(size=(down, across)), (width, height))

    light = 1 + 0.03 * noise(6, 6) + 0.02 * noise(height, width)
    colour = rng.uniform(70, 220) * rng.uniform(0.9, 1.1, 3)
    if kind == "tiles":
        y, x = np.indices((height, width)) + rng.integers(200, size=(2, 1, 1))
        light[(y % 200 < 4) | (x % 200 < 4)] *= 0.6
    elif kind == "wood":
        light += 0.12 * noise(height // 6, 5)
        colour = np.array([150, 105, 65]) * rng.uniform(0.6, 1.3)
    elif kind == "carpet":
        light += 0.15 * noise(height // 3, width // 3)
    return np.clip(light[..., None] * colour, 0, 255).astype(np.uint8)
