"""What each cell holds: the ground, or a float of one of the thread colours."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from core.chart.tracing.ground import Ground, find_ground
from core.chart.tracing.mesh import Mesh, Phases
from core.chart.tracing.planes import Mask, Plane, blurred, dot, grown, spread
from core.chart.tracing.shades import apart, clusters, nearest, shade

MOST_THREADS = 4
_YCC = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32)
_RGB = np.linalg.inv(_YCC)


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


def woven_area(mesh: Mesh, phases: tuple[Phases, Phases]) -> tuple[Mask, Mask]:
    """The cells among threads that keep to the lattice, and the outline around all of them."""
    woven = mesh.inside
    for axis in phases:
        kept, weight = blurred(axis.wave.real, 2.5), blurred(axis.weight, 2.5)
        woven = woven & (kept > 0.15 * weight) & (kept > 0.12 * np.percentile(kept, 98))
    count, parts, boxes, _ = cv2.connectedComponentsWithStats(woven.astype(np.uint8))
    outline = np.zeros(woven.shape, np.uint8)
    if count > 1:
        areas = boxes[:, cv2.CC_STAT_AREA]
        woven &= (areas >= min(60, areas[1:].max() / 4)).take(parts.astype(int))
        cv2.fillConvexPoly(outline, cv2.convexHull(np.argwhere(woven)[:, ::-1].astype(np.int32)), 1)
    return woven, ~grown(outline == 0, 2) & mesh.inside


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
    bare, light = ground.cells, np.ones(woven.shape, np.float32)
    shades = shade(colours)
    for _ in range(3):
        backdrop = ground.colour(colours, bare, light)
        distance = apart(shades, shade(backdrop))
        limit = max(0.07, 3 * float(np.median(distance[ground.cells])))
        bare = (distance < limit) & mesh.inside | ground.cells & (distance < 2 * limit)
        if not bare.any():
            return None
    cloth = mesh.inside & ~_surroundings(
        shades, distance > 1.5 * limit, woven, outline, mesh.inside
    )
    floats = outline & cloth & (distance > 1.8 * limit)
    if floats.sum() < 12:
        return None
    threads = _threads(colours, backdrop, floats)
    return _settled(colours, ground, backdrop, threads, cloth, outline & cloth)


def _surroundings(shades: Plane, unlike: Mask, woven: Mask, outline: Mask, inside: Mask) -> Mask:
    """What the cloth lies on: broad stretches beyond the pattern, unlike the ground."""
    beyond = (unlike & inside & ~woven & ~grown(outline, 2)).astype(np.uint8)
    found = cv2.morphologyEx(beyond, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8)) > 0
    if not found.any():
        return found
    alike = unlike & (apart(shades, spread(shades, found, 2)) < 0.08)
    for _ in range(8):
        found |= grown(found, 1) & alike
    return grown(found, 1)


def _threads(colours: Plane, backdrop: Plane, floats: Mask) -> Plane:
    """The threads' colours. A thread's shadows and its blends with the ground do not count."""
    seen, under = colours[floats], backdrop[floats]
    shades = shade(seen)
    labels = nearest(shades, clusters(shades, 16))
    groups = [labels == label for label in np.unique(labels)]
    return _distinct(seen, under, np.ones(len(seen), np.float32), groups)


def _is_blend(seen: Plane, under: Plane, thread: Plane) -> bool:
    """Whether these colours are some of the thread and some of the ground, in any light."""
    # JPEG blurs hue more than lightness, so the two may be mixed in different shares.
    shares = [(a, b) for a in np.linspace(0, 1, 9) for b in (a, 0.75 * a, a + 0.2 * (1 - a))]
    amounts = np.array(shares, np.float32)[:, None, [0, 1, 1]]
    blends = (under @ _YCC.T + amounts * ((thread - under) @ _YCC.T)) @ _RGB.T
    misses = (shade(blends) - shade(seen)) * np.array([1, 1, 1, 0.5], np.float32)
    return bool(np.median(dot(misses, misses).min(0)) < 0.055**2)


def _distinct(seen: Plane, under: Plane, light: Plane, groups: list[Mask]) -> Plane:
    """The colours of those groups that are threads in their own right."""
    even = seen / light[:, None]
    groups = [group for group in groups if group.sum() >= 5] or [np.ones(len(seen), bool)]
    groups.sort(key=lambda group: -float(apart(seen[group], under[group]).mean()))
    kept: list[Mask] = []
    for group in groups:
        some = np.flatnonzero(group)[:: 1 + group.sum() // 100]
        mixes = (
            _is_blend(seen[some], under[some], even[other].mean(0) * light[some].mean())
            for other in kept
            if other.sum() > group.sum() / 8
        )
        if not any(mixes):
            kept.append(group)
    shades = shade(even) * np.array([1, 1, 1, 0.6], np.float32)

    def shape(group: Mask) -> tuple[Plane, Plane]:
        return shades[group].mean(0), np.cov(shades[group].T, bias=True)

    def gap(pair: tuple[int, int]) -> float:
        """How far apart two groups are, against how widely each is scattered."""
        line = shapes[pair[0]][0] - shapes[pair[1]][0]
        length = float(np.linalg.norm(line)) + 1e-6
        scatter = sum(abs(line @ shapes[index][1] @ line) ** 0.5 for index in pair) / length
        return float(length / (scatter + 0.03))

    shapes = [shape(group) for group in kept]
    while len(kept) > 1:
        keep, drop = min(combinations(range(len(kept)), 2), key=gap)
        if gap((keep, drop)) > (1.3 if light.min() == 1 else 1.6):
            break
        kept[keep] = kept[keep] | kept.pop(drop)
        shapes[keep] = shape(kept[keep])
        del shapes[drop]
    return np.array([even[group].mean(0) for group in kept], np.float32)


def _settled(
    colours: Plane, ground: Ground, backdrop: Plane, threads: Plane, cloth: Mask, known: Mask
) -> Reading | None:
    """Take turns at naming the cells and at measuring the colours, the light and the blur."""
    light = np.ones(cloth.shape, np.float32)
    seen = sharp = colours @ _YCC.T
    trust = np.array([1, 1, 1], np.float32)
    for turn in range(6):
        options = np.stack([backdrop, *(light[..., None] * thread for thread in threads)])
        options = np.minimum(options, 255) @ _YCC.T
        misses = (sharp - options) * trust
        # A thread's lightness varies more than its hue, as it glints and dips.
        ways = options * trust / (np.sqrt(dot(options * trust, options * trust))[..., None] + 1)
        glint = np.minimum(abs(dot(misses, ways)), 0.15 * options[..., 0] * (1 if turn else 2))
        costs = (
            dot(misses, misses)
            - dot(misses, ways) ** 2
            + (abs(dot(misses, ways)) - 0.6 * glint) ** 2
        )
        cells = costs.argmin(0)
        bare, floats = cloth & (cells == 0), cloth & (cells > 0)
        if not bare.any() or not (floats & known).any():
            return None
        if turn == 5:
            break
        ideal = np.take_along_axis(options, cells[None, ..., None], 0)[0]
        unblurred, sharp, trust = _unblurred(seen, ideal, known)
        clean = unblurred @ _RGB.T
        expected = threads[np.maximum(cells - 1, 0)]
        light = spread(
            dot(clean, expected) / (dot(expected, expected) + 1),
            floats * dot(expected, expected),
            3,
        )
        light = np.maximum(light / light[floats].mean(), 0.2)
        chosen = known & floats
        groups = [cells[chosen] == thread for thread in np.unique(cells[chosen])]
        threads = _distinct(clean[chosen], backdrop[chosen], light[chosen], groups)
        backdrop = ground.colour(clean, bare, np.ones_like(light))
    first, second = np.sqrt(np.maximum(np.partition(costs, 1, axis=0)[:2], 0))
    sureness = (second - first) / (second + first + 1e-6)
    cells, threads = _fewest(cells, threads, cloth)
    return Reading(cells, sureness, cloth, threads, backdrop / light[..., None])


def _unblurred(seen: Plane, ideal: Plane, known: Mask) -> tuple[Plane, Plane, Plane]:
    """The colours less what leaks in from the neighbours, and how far to trust each channel."""
    leaks = np.stack(
        [
            cv2.filter2D(ideal, -1, k)
            for k in (np.array([[1.0, -2, 1]]), np.array([[1.0], [-2], [1]]))
        ],
        -1,
    )
    unblurred, sharp = seen.copy(), seen.copy()
    for channels in (slice(0, 1), slice(1, 3)):  # JPEG blurs hue more than lightness.
        terms = leaks[known][:, channels].reshape(-1, 2)
        left = (seen - ideal)[known][:, channels].ravel()
        amounts = np.linalg.solve(terms.T @ terms + np.eye(2), terms.T @ left).clip(0, 0.14)
        unblurred[..., channels] -= leaks[:, :, channels] @ amounts
        own = 1 - 2 * amounts.sum()
        sharp[..., channels] = ideal[..., channels] + (unblurred - ideal)[..., channels] / own
    noise = np.sqrt(((sharp - ideal)[known] ** 2).mean(0)) + 2
    return unblurred, sharp, np.clip(noise[0] / noise, 0.7, 2).astype(np.float32)


def _fewest(cells: Plane, threads: Plane, cloth: Mask) -> tuple[Plane, Plane]:
    """Number the threads by how common they are, and join the closest until four are left."""
    counts = np.bincount(cells[cloth], minlength=len(threads) + 1)[1:]
    shades, same = shade(threads), np.arange(len(threads))
    kept = [int(thread) for thread in np.argsort(-counts) if counts[thread]]
    while len(kept) > MOST_THREADS:
        keep, drop = min(
            combinations(kept, 2), key=lambda p: apart(*shades[list(p)]) ** 2 * counts[p[1]] ** 0.5
        )
        same[same == drop] = keep
        kept.remove(drop)
    numbers = [0] + [kept.index(thread) + 1 if thread in kept else 0 for thread in same.tolist()]
    return np.array(numbers, np.uint8)[cells], threads[kept]
