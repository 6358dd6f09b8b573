"""The threads' directions and spacing, roughly, from the spectra of small tiles.

Floats begin and end only where one thread meets the next, so a cloth's edges fall on a lattice
whatever its pattern is. The picture is looked at in several sizes, each for the pitches that come
to about six pixels in it.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from core.chart.tracing.planes import Plane, dot
from core.photo import Pixels

FINEST, COARSEST = 3.2, 56.0  # pixels a thread
TILE = 80
MOST_TILES = 24
STEPS = 28  # pitches to an octave
ANGLES = 90
PITCHES = FINEST * 2 ** (np.arange(round(STEPS * math.log2(COARSEST / FINEST))) / STEPS)
IDEAL = 5.0  # pixels a thread, in the size of the picture that judges that pitch
RIDGES = 0.35  # how much dark gaps count beside steps in colour
COARSE = 1.7  # pixels of blur, which leave a step and take out the yarn's texture
SQUARE = 0.6  # how strongly square cells are preferred
# Two waves make a lattice up to these: radians from a right angle, and the log of their ratio.
USUAL_SKEW, MOST_SKEW, MOST_OBLONG = 0.35, 0.5, 1.3
ONE_WAVE = 0.55  # the strength left to a lattice whose second wave is assumed
SAME_LATTICE = 0.14  # the share by which two guesses may differ


@dataclass(frozen=True)
class Guess:
    waves: Plane
    """2 × 2: the threads passed per pixel of x and of y, first for columns and then for rows."""
    strength: float


def guesses(pixels: Pixels, count: int) -> list[Guess]:
    """The likeliest lattices, best first."""
    return _pairs(*_evidence(pixels), count)


def _evidence(pixels: Pixels) -> tuple[Plane, Plane]:
    edges, ridges = np.zeros((2, ANGLES, len(PITCHES)), np.float32)
    total = np.full(len(PITCHES), 1e-3)
    levels: list[Plane] = [pixels]
    for level in range(8):
        scale = 2 ** (level / 2)
        size = (round(pixels.shape[1] / scale), round(pixels.shape[0] / scale))
        if min(size) < TILE * 0.6:
            break
        if level == 1:
            levels.append(cv2.resize(cv2.GaussianBlur(pixels, (3, 3), 0.5), size))
        elif level:
            source = levels[level - 2]
            levels.append(cv2.resize(source, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        octaves = np.log2(PITCHES / scale / IDEAL)
        share = np.maximum(0, 1 - 2 * (abs(octaves) if level else np.maximum(octaves, 0)))
        found = _peaks(_tiles(levels[level]), PITCHES / scale)
        edges += share * found[0]
        ridges += share * found[1]
        total += share
    # Among a few threads, any pattern looks like a lattice.
    in_view = math.sqrt(pixels.shape[0] * pixels.shape[1]) / PITCHES
    trust = (
        np.clip((in_view - 10) / 25, 0, 1)
        * np.minimum(in_view / 70, 1) ** 0.6
        / np.maximum(total, 1)
    )
    return edges * trust, ridges * trust


def _tiles(pixels: Pixels) -> Plane:
    """The busiest tiles, one below another."""
    short = [(0, max(0, TILE - side)) for side in pixels.shape[:2]]
    if any(after for _, after in short):
        pixels = np.pad(pixels, [*short, (0, 0)], "edge")
    tops, lefts = (
        np.linspace(0, side - TILE, min(9, math.ceil(side / TILE * 1.3))).astype(int)
        for side in pixels.shape[:2]
    )
    tiles = np.array([pixels[y : y + TILE, x : x + TILE] for y in tops for x in lefts])
    sparse = tiles[:, ::8, ::3].astype(np.float32)
    busy = abs(np.diff(sparse, axis=2)).sum((1, 2, 3))
    sparse = tiles[:, ::3, ::8].astype(np.float32)
    busy = np.minimum(busy, abs(np.diff(sparse, axis=1)).sum((1, 2, 3)))
    best = np.argsort(-busy)[: max(MOST_TILES, len(tiles) // 2)]
    best = best[np.linspace(0, len(best) - 1, min(MOST_TILES, len(best))).astype(int)]
    return np.asarray(tiles[best].reshape(-1, TILE, 3), np.float32)


def _peaks(tiles: Plane, pitches: Plane) -> tuple[Plane, Plane]:
    """Angles × pitches: how well the steps in colour, and the dark gaps, keep to each spacing.

    Each tile's edges are split by direction (the structure tensor) and Fourier-transformed, so that
    a frequency counts only edges that run across it. Divided by all the tile's edges, that is the
    share which falls in step. The tiles' shares are averaged, and resampled by angle and pitch.
    """
    soft = cv2.GaussianBlur(tiles, (9, 9), COARSE)
    x, y, soft_x, soft_y = (
        cv2.Sobel(plane, -1, dx, 1 - dx) for plane in (tiles, soft) for dx in (1, 0)
    )
    xx, yy, xy = dot(x, soft_x), dot(y, soft_y), dot(x, soft_y) + dot(y, soft_x)
    step = np.maximum(xx + yy, 0)
    # Keeping only the crest of each edge undoes most of the blur.
    crest = np.maximum(step - 0.8 * cv2.blur(step, (5, 5)), 0) / (step + 1)
    window = np.outer(*[np.hanning(TILE + 2)[1:-1] ** 0.7] * 2).astype(np.float32)

    def spectra(plane: Plane) -> tuple[Plane, Plane]:
        stack = plane.reshape(-1, TILE, TILE)
        sums = (stack * window).sum((1, 2), keepdims=True)
        flat = (stack - sums / window.sum()) * window
        pairs = np.array([cv2.dft(tile, flags=cv2.DFT_COMPLEX_OUTPUT) for tile in flat])
        return pairs[:, : TILE // 2 + 1].view(np.complex64)[..., 0], sums

    frequencies = np.fft.fftfreq(TILE).astype(np.float32)
    angle = np.arctan2(abs(frequencies[: TILE // 2 + 1, None]), frequencies)
    cos, sin = np.cos(angle), np.sin(angle)
    (fxx, sxx), (fyy, syy), (fxy, _) = (spectra(plane * crest) for plane in (xx, yy, xy))
    energy = abs(sxx + syy) + 1
    steps = abs(fxx * cos**2 + fxy * (cos * sin) + fyy * sin**2) / energy * 2
    slope = np.sqrt(dot(x, x) + dot(y, y)).reshape(-1, TILE, TILE)
    radius = np.hypot(frequencies[: TILE // 2 + 1, None], frequencies)
    gaps = abs(spectra(cv2.transform(tiles, np.ones((1, 3)) / 3**0.5))[0]) * (radius * 16 * np.pi)
    gaps *= 2 / ((slope * window).sum((1, 2), keepdims=True) + 1)
    weights = np.sqrt(energy) / np.sqrt(energy).sum()
    turns = np.arange(ANGLES)[:, None] * np.pi / ANGLES
    at = [
        (TILE * wave(turns) / np.maximum(pitches, 2.05) + middle).astype(np.float32)
        for wave, middle in ((np.cos, TILE // 2), (np.sin, 0))
    ]

    def above_background(coherence: Plane) -> Plane:
        power = np.fft.fftshift((coherence**2 * weights).sum(0), 1)
        polar = cv2.remap(power, at[0], at[1], cv2.INTER_CUBIC)
        polar = cv2.GaussianBlur(np.pad(polar, ((6, 6), (0, 0)), "wrap"), (3, 11), 0.8, None, 2)
        polar = np.sqrt(np.maximum(polar[6:-6], 0))
        # A long straight edge is strong at every pitch, so it makes a ridge and not a peak.
        return cv2.morphologyEx(polar, cv2.MORPH_TOPHAT, np.ones((1, 19), np.uint8))

    return above_background(steps), above_background(gaps)


def _pairs(edges: Plane, ridges: Plane, count: int) -> list[Guess]:
    score = (edges + RIDGES * ridges).astype(np.float32)
    around = cv2.dilate(np.pad(score, ((4, 4), (0, 0)), "wrap"), np.ones((9, 5), np.uint8))[4:-4]
    angles, places = np.nonzero((score >= around) & (score > 0))
    best = np.argsort(-score[angles, places])[:40]
    turns, pitches = angles[best] * np.pi / ANGLES, PITCHES[places[best]]
    strength = score[angles, places][best]
    skew = abs(turns[:, None] - turns) - np.pi / 2
    oblong = np.log(pitches[:, None] / pitches)
    fit = np.sqrt(np.outer(strength, strength)) * np.exp(
        -((skew / USUAL_SKEW) ** 2) - SQUARE * oblong**2
    )
    fit[(abs(skew) > MOST_SKEW) | (abs(oblong) > MOST_OBLONG)] = 0
    waves = np.stack([np.cos(turns), np.sin(turns)], 1) / pitches[:, None]
    pairs = [(fit[a, b], waves[[a, b]]) for a, b in np.argwhere(np.triu(fit) > 0)]
    # Threads may be clear in one direction alone. Most cells are about square.
    pairs += [
        (ONE_WAVE * s, np.array([(x, y), (-y, x)]))
        for s, (x, y) in zip(strength, waves[:5], strict=False)
    ]
    found: list[Guess] = []
    for value, pair in sorted(pairs, key=lambda pair: -pair[0]):
        pair = pair[np.argsort(-abs(pair[:, 0]) / np.hypot(*pair.T))]
        pair = pair * np.sign(np.diag(pair))[:, None]
        # A strong wave pairs with many weak ones, and would leave no room for any other lattice.
        uses = [sum((other.waves == wave).all(1).any() for other in found) for wave in pair]
        if max(uses) < 4 and all(
            abs(pair @ np.linalg.inv(other.waves) - np.eye(2)).max() > SAME_LATTICE
            for other in found
        ):
            found.append(Guess(pair, float(value)))
        if len(found) == count:
            break
    return found
