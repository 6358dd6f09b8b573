"""What each cell holds: the ground, or a float of one of the thread colours."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.chart.tracing.extent import surroundings
from core.chart.tracing.ground import Ground, find_ground
from core.chart.tracing.mesh import Mesh
from core.chart.tracing.palette import (
    TO_RGB,
    TO_YCC,
    apart,
    fewest,
    find_threads,
    shade,
    without_stripes,
)
from core.chart.tracing.planes import Mask, Plane, blurred, dot, grown, spread

_TURNS = 5
_RECOUNTS = (1, 3)  # The turns after which the threads are found afresh.
_FEWEST_FLOATS = 12
_MURKY = 0.3  # A rare thread whose cells are usually less sure than this is none.
_SEAM = 0.75  # A seam between two floats that is this much fainter than the next ones is ground.
_NOT_GROUND = 0.07  # in shade: the least distance from the ground that is no noise
_FITS_NONE = 0.1  # in shade: the least distance from every colour that makes a cell odd
_DIMMEST = 0.2  # of the usual light
_MOST_LEAK = 0.17  # the share of a neighbour's colour that blur may bring into a cell
_ONE_FIGURE = 1200  # cells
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
    if outline.sum() < _ONE_FIGURE and ground.cells.sum() < 0.15 * outline.sum():
        outline = grown(outline, 4) & mesh.inside  # One solid figure, whose ground is around it.
        ground = find_ground(colours, relief, outline)
    bare, shades = ground.cells, shade(colours)
    for _ in range(3):
        backdrop, _ = ground.colour(colours, bare)
        distance = apart(shades, shade(backdrop))
        limit = max(_NOT_GROUND, 3 * float(np.median(distance[ground.cells])))
        bare = (distance < limit) & mesh.inside | ground.cells & (distance < 2 * limit)
    unlike = mesh.inside & (distance > 1.5 * limit)
    cloth = mesh.inside & ~surroundings(shades, unlike, woven, outline, mesh.inside)
    floats = outline & cloth & (distance > 1.8 * limit)
    if floats.sum() < _FEWEST_FLOATS:
        return None
    light = np.ones(floats.sum(), np.float32)
    threads = find_threads(colours[floats], backdrop[floats], light, None)
    return _settled(colours, ground, backdrop, threads, cloth, outline & cloth)


def hairlines(mesh: Mesh, floats: Mask) -> Mask:
    """Cells read as floats, through which a slanting line of ground runs.

    Thick or overexposed floats crowd a line that is one cell wide. Where they are also tied down,
    the lattice follows the ties, and the line falls between two cells' middles. A straight line
    cannot be told from a row of ties, so only slanting ones count.
    """
    found = np.zeros_like(floats)
    for way, raised, lines in ((mesh, floats, found), (mesh.transposed(), floats.T, found.T)):
        quarters = way.sample(4, 2).astype(np.float32).reshape(len(raised), 2, -1, 4, 3).mean(1)
        quarters -= spread(quarters.mean(2), ~raised, 3)[:, :, None]
        height = np.sqrt(dot(quarters, quarters))
        seams = height[:, :-1, 3] + height[:, 1:, 0] + (height[:, :-1, 2] + height[:, 1:, 1]) / 2
        beside = np.minimum(np.roll(seams, 1, 1), np.roll(seams, -1, 1))
        bare = (raised[:, :-1] & raised[:, 1:] & (seams < _SEAM * beside)).astype(np.uint8)
        for slant in (np.eye(3, dtype=np.uint8), np.eye(3, dtype=np.uint8)[::-1]):
            lines[:, :-1] |= cv2.morphologyEx(bare, cv2.MORPH_OPEN, slant, borderValue=(0,)) > 0
    return found


def _settled(
    colours: Plane, ground: Ground, backdrop: Plane, threads: Plane, cloth: Mask, known: Mask
) -> Reading | None:
    """Take turns at naming the cells and at measuring the colours, the light and the blur.

    As in k-means, each cell takes its nearest colour, and the colours are then measured from their
    cells. Between the two, the blur that those names imply is taken out of the photo, and the light
    is read from how bright each named cell is. `known` cells are those that are surely woven.
    """
    light, trust = np.ones(cloth.shape, np.float32), np.ones(3, np.float32)
    seen = sharp = colours @ TO_YCC
    even = backdrop
    for turn in range(_TURNS):
        beside = ground.nearest(backdrop, sharp @ TO_RGB)
        options = np.stack([beside, *(light[..., None] * thread for thread in threads)])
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
        noise = float(np.median(off[known & ~floats])) if (known & ~floats).any() else 0
        limit = max(_FITS_NONE, 3 * noise)
        odd = cloth & ~floats & (off > limit) & (apart(seen, ideal) > 18)
        bare = cloth & ground.with_stripes(cells, known) & ~odd
        floats &= ~bare
        bare &= (beside == backdrop).all(2)
        backdrop, even = ground.colour(clean, bare if bare.any() else odd)
        expected = np.where(floats[..., None], threads[np.maximum(cells - 1, 0)], even)
        brightness = dot(expected, expected) + 1
        # The ground's colour is known only as the light left it, so the floats set the scale.
        weights = brightness * (floats / (1 + (off / 0.15) ** 4) + bare * (ground.stripes is None))
        light = np.maximum(spread(dot(clean, expected) / brightness, weights, 3), _DIMMEST)
        chosen = known & (floats | odd & (off > 1.5 * limit))
        if turn in _RECOUNTS and chosen.any():
            exposed = cv2.filter2D((~floats).astype(np.uint8), -1, _SIDES)[chosen]
            threads = find_threads(clean[chosen], beside[chosen], light[chosen], exposed)
        elif (chosen := known & floats).any():
            lit, which = clean[chosen] / light[chosen, None], cells[chosen]
            threads = np.array([np.median(lit[which == n], 0) for n in np.unique(which)])
    # A float that covers only part of its cell is not a darker thread.
    ways, beyond = (options[1:] - options[0]) * trust, (sharp - options[0]) * trust
    covered = np.clip(dot(beyond, ways) / (dot(ways, ways) + 1), 0.5, 1.3)
    leaning = _leaning(
        0.3 * misses[1:] + apart(beyond, covered[..., None] * ways), cells > 0, known
    )
    cells = np.where(cells > 0, 1 + leaning.argmin(0), 0)
    if ground.stripes is not None:
        cells = without_stripes(cells, threads, even.mean(ground.stripes), known)
    numbers, threads = fewest(cells, threads, cloth)
    sureness = _margin(misses[0], misses[1:].min(0))
    if len(threads) > 1:
        each = [leaning[numbers[1:] == n].min(0) for n in range(1, len(threads) + 1)]
        of_colour = 1.3 * _margin(*np.sort(each, 0)[:2])
        sureness = np.where(cells > 0, np.minimum(sureness, of_colour), sureness)
    return Reading(numbers[cells], sureness, cloth, threads, even)


def _leaning(misses: Plane, floats: Mask, known: Mask) -> Plane:
    """Metal thread throws every colour. So a float that could be either of two is like those
    around it, and a colour that is hardly ever clear is no thread of its own."""
    misses = misses.copy()
    for _ in range(len(misses) - 1):
        among = misses[:, floats & known]
        margins, names = _margin(*np.sort(among, 0)[:2]), among.argmin(0)
        counts = np.bincount(names)
        rare = [n for n, count in enumerate(counts) if 0 < count < counts.max()]
        clarity = {n: float(np.median(margins[names == n])) for n in rare}
        if not rare or min(clarity.values()) > _MURKY:
            break
        misses[min(rare, key=clarity.__getitem__)] = 1e6
    names = misses.argmin(0)
    around = np.array([blurred(floats & (names == n), 1.5) for n in range(len(misses))])
    return np.asarray(misses * (1.45 - 0.9 * around / (around.sum(0) + 1e-6)))


def _margin(first: Plane, second: Plane) -> Plane:
    return np.asarray(abs(first - second) / (first + second + 1e-6))


def _misses(seen: Plane, options: Plane) -> Plane:
    """How far each cell is from each colour. Threads glint and dip, so lightness counts less."""
    misses, sizes = seen - options, np.sqrt(dot(options, options)) + 1
    lighter = abs(dot(misses, options)) / sizes
    allowed = 0.6 * np.minimum(lighter, 0.2 * sizes)
    squares = dot(misses, misses) - lighter**2 + (lighter - allowed) ** 2
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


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
    amounts = amounts.clip(0, _MOST_LEAK)
    unblurred = seen - dot(leaks, amounts[floats.astype(int)])
    sharp = ideal + (unblurred - ideal) / (1 - 2 * amounts.mean(0).sum(1))
    noise = np.sqrt(((sharp - ideal)[known] ** 2).mean(0)) + 2
    return unblurred, sharp, np.clip(noise[0] / noise, 0.7, 2).astype(np.float32)
