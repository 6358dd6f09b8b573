"""What each cell holds: the ground, or a float of one of the thread colours."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.chart.tracing.extent import surroundings
from core.chart.tracing.ground import Ground, find_ground
from core.chart.tracing.mesh import Mesh
from core.chart.tracing.palette import fewest, find_threads
from core.chart.tracing.planes import Mask, Plane, dot, spread
from core.chart.tracing.shades import TO_RGB, TO_YCC, apart, shade

_TURNS = 6
_RECOUNTS = (1, 3)  # The turns after which the threads are found afresh.
_FEWEST_FLOATS = 12
_SIDES = np.array([[0, 3, 0], [1, 0, 1], [0, 3, 0]], np.float32)


@dataclass(frozen=True)
class Reading:
    cells: Plane
    """0 for the ground, and from 1 for the threads, the commonest first."""
    sureness: Plane
    """From 0, halfway between two colours, to 1."""
    cloth: Mask
    threads: Plane
    ground: Plane
    """Its colour at each cell, in even light."""


def read(mesh: Mesh, woven: Mask, outline: Mask) -> Reading | None:
    """None if nothing stands out from the ground."""
    rows, columns = woven.shape
    flat = mesh.sample(4, 4).astype(np.float32).reshape(rows, 4, columns, 4, 3)
    middle, rim = np.array([[0.1, 0.4, 0.4, 0.1], [-0.5, 0.5, 0.5, -0.5]], np.float32)
    down, across = np.tensordot(flat, middle, (3, 0)), np.tensordot(flat, middle, (1, 0))
    colours = np.tensordot(down, middle, (1, 0))
    relief = np.dstack([np.tensordot(down.sum(3), rim, (1, 0)), across.sum(3) @ rim])
    relief /= colours.sum(2, keepdims=True) + 150

    ground = find_ground(colours, relief, outline)
    bare, shades = ground.cells, shade(colours)
    for _ in range(3):
        backdrop, _ = ground.colour(colours, bare)
        distance = apart(shades, shade(backdrop))
        limit = max(0.07, 3 * float(np.median(distance[ground.cells])))
        bare = (distance < limit) & mesh.inside | ground.cells & (distance < 2 * limit)
    unlike = mesh.inside & (distance > 1.5 * limit)
    cloth = mesh.inside & ~surroundings(shades, unlike, woven, outline)
    floats = outline & cloth & (distance > 1.8 * limit)
    if floats.sum() < _FEWEST_FLOATS:
        return None
    light = np.ones(floats.sum(), np.float32)
    threads = find_threads(colours[floats], backdrop[floats], light, None)
    return _settled(colours, ground, backdrop, threads, cloth, outline & cloth)


def _settled(
    colours: Plane, ground: Ground, backdrop: Plane, threads: Plane, cloth: Mask, known: Mask
) -> Reading | None:
    """Take turns at naming the cells and at measuring the colours, the light and the blur."""
    light, trust = np.ones(cloth.shape, np.float32), np.ones(3, np.float32)
    seen = sharp = colours @ TO_YCC
    even = backdrop
    for turn in range(_TURNS):
        options = np.stack([backdrop, *(light[..., None] * thread for thread in threads)])
        options = np.minimum(options, 255) @ TO_YCC
        misses = _misses(sharp * trust, options * trust)
        cells = misses.argmin(0)
        floats = cloth & (cells > 0)
        if not (cloth & ~floats).any() or (floats & known).sum() < _FEWEST_FLOATS:
            return None
        if turn == _TURNS - 1:
            break
        ideal = np.take_along_axis(options, cells[None, ..., None], 0)[0]
        unblurred, sharp, trust = _unblurred(seen, ideal, floats, known)
        clean = np.maximum(unblurred @ TO_RGB, 0)
        off = apart(shade(clean), shade(ideal @ TO_RGB))
        # A cell that fits no colour yet must not be explained away as a change of light.
        limit = (
            max(0.1, 3 * float(np.median(off[known & ~floats]))) if (known & ~floats).any() else 0.1
        )
        odd = cloth & ~floats & (off > limit) & (apart(seen, ideal) > 18)
        bare = cloth & ground.with_stripes(cells, known) & ~odd
        floats &= ~bare
        backdrop, even = ground.colour(clean, bare if bare.any() else odd)
        expected = np.where(floats[..., None], threads[np.maximum(cells - 1, 0)], even)
        brightness = dot(expected, expected) + 1
        # The ground's colour is known only as the light left it, so the floats set the scale.
        weights = brightness * (floats / (1 + (off / 0.15) ** 4) + bare * (ground.stripes is None))
        light = np.maximum(spread(dot(clean, expected) / brightness, weights, 3), 0.2)
        chosen = known & (floats | odd & (off > 1.5 * limit))
        if turn in _RECOUNTS and chosen.any():
            exposed = cv2.filter2D((~floats).astype(np.uint8), -1, _SIDES)[chosen]
            threads = find_threads(clean[chosen], backdrop[chosen], light[chosen], exposed)
        elif (chosen := known & floats).any():
            lit, which = clean[chosen] / light[chosen, None], cells[chosen]
            threads = np.array([np.median(lit[which == n], 0) for n in np.unique(which)])
    first, second = np.partition(misses, 1, axis=0)[:2]
    cells, threads = fewest(cells, threads, cloth)
    return Reading(cells, (second - first) / (second + first + 1e-6), cloth, threads, even)


def _misses(seen: Plane, options: Plane) -> Plane:
    """How far each cell is from each colour. A thread glints and dips, so its lightness may vary."""
    misses, sizes = seen - options, np.sqrt(dot(options, options)) + 1
    lighter = abs(dot(misses, options)) / sizes
    allowed = 0.6 * np.minimum(lighter, 0.2 * sizes)
    return np.sqrt(np.maximum(dot(misses, misses) - lighter**2 + (lighter - allowed) ** 2, 0))


def _unblurred(seen: Plane, ideal: Plane, floats: Mask, known: Mask) -> tuple[Plane, Plane, Plane]:
    """The colours less what leaks in from the neighbours; the same with their own differences
    restored to full size; and how far to trust each channel."""
    bend = np.array([[1.0, -2, 1]])
    leaks = np.stack([cv2.filter2D(ideal, -1, kernel) for kernel in (bend, bend.T)], -1)
    # A float loses more at its ends than the ground gains, and JPEG blurs hue more than lightness.
    amounts = np.zeros((2, 3, 2), np.float32)
    for kind, cells in enumerate((known & ~floats, known & floats)):
        for channels in (slice(0, 1), slice(1, 3)):
            terms = leaks[cells][:, channels].reshape(-1, 2)
            left = (seen - ideal)[cells][:, channels].ravel()
            amounts[kind, channels] = np.linalg.solve(terms.T @ terms + np.eye(2), terms.T @ left)
    amounts = amounts.clip(0, 0.17)
    unblurred = seen - dot(leaks, amounts[floats.astype(int)])
    sharp = ideal + (unblurred - ideal) / (1 - 2 * amounts.mean(0).sum(1))
    noise = np.sqrt(((sharp - ideal)[known] ** 2).mean(0)) + 2
    return unblurred, sharp, np.clip(noise[0] / noise, 0.7, 2).astype(np.float32)
