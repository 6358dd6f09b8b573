"""Comparing colours in uneven light, and finding those of a cloth's threads."""

from itertools import combinations

import numpy as np

from core.chart.tracing.planes import Mask, Plane, dot

MOST_THREADS = 4
TO_YCC = np.array([[0.299, -0.169, 0.5], [0.587, -0.331, -0.419], [0.114, 0.5, -0.081]], np.float32)
TO_RGB = np.linalg.inv(TO_YCC)

_DARK = 40  # Below about this, a colour's hue is mostly noise.
_LIGHTNESS = 0.33  # how much a change of light counts beside a change of hue
_FEWEST_CELLS = 5  # of one colour
# Distances in shade, chosen on rendered photos
_SAME_HUE, _SAME_IN_SHADOW = 0.06, 0.14
_CLOSE, _DISTINCT = 0.075, 0.16  # Between these, a gap in the cells' colours decides.
_BLEND, _LIKE_STRIPE = 0.055, 0.09
_FAINTEST = 45  # in RGB, from the ground
_HUE_FIRST = np.array([1, 1, 1, 0.7], np.float32)


def shade(colours: Plane) -> Plane:
    """RGB as three numbers of hue and one of lightness. A distance of 0.15 is plain to see."""
    lifted = np.maximum(colours, 0) + _DARK / 3
    size = np.sqrt(dot(lifted, lifted))[..., None]
    return np.concatenate([lifted / size, _LIGHTNESS * np.log(size + _DARK)], -1).astype(np.float32)


def apart(first: Plane, second: Plane) -> Plane:
    difference = first - second
    return np.asarray(np.sqrt(dot(difference, difference)))


def nearest(points: Plane, centres: Plane) -> Plane:
    return np.asarray((dot(centres, centres) - 2 * points @ centres.T).argmin(-1))


def clusters(points: Plane, count: int) -> Plane:
    """The centres that k-means finds, started far apart so that a rare colour gets one."""
    rng = np.random.default_rng(0)
    points = points[rng.permutation(len(points))[:4000]]
    centres = [np.median(points, 0)]
    distances = apart(points, centres[0])
    for _ in range(count - 1):
        centres.append(points[np.argsort(distances)[-1 - len(points) // 300]])
        distances = np.minimum(distances, apart(points, centres[-1]))
    found = np.array(centres)
    for _ in range(8):
        members = nearest(points, found)[:, None] == np.arange(len(found))
        members = members[:, members.any(0)].astype(np.float32)
        found = members.T @ points / members.sum(0)[:, None]
    return found


def find_threads(seen: Plane, under: Plane, light: Plane, exposed: Plane | None) -> Plane:
    """The colours, in even light, of floats that are `seen` on the ground `under` them.

    A thread's shadows and glints do not count, nor its blends with the ground. Once the cells are
    unblurred, `exposed` numbers the ways in which each may border on the ground, and only then can
    a colour that lies between two others be told from a blend.
    """
    step = 1 + len(seen) // 6000
    seen, under, light = seen[::step], under[::step], light[::step, None]
    even = seen / light
    shades = shade(even) * _HUE_FIRST
    labels = nearest(shades, clusters(shades, 18))
    groups = [labels == label for label in np.unique(labels)]
    groups = [group for group in groups if group.sum() >= _FEWEST_CELLS] or [labels >= 0]
    if exposed is not None:
        groups = _joined(shades, groups)
        grounds = shade(under)[:, :3]
        stripe = nearest(grounds, clusters(grounds, 4)) if grounds.std(0).max() > 0.04 else 0
        exposed = exposed[::step] * 4 + stripe
    contrast = apart(even, under / light)
    contrasts = [np.median(contrast[group]) for group in groups]
    faintest = min(_FAINTEST, max(contrasts) / 4)  # Less is the ground in a float's shadow.
    groups = [group for group, each in zip(groups, contrasts, strict=True) if each >= faintest]
    groups.sort(key=lambda group: -float(contrast[group].mean() * group.sum() ** 0.1))

    def is_variant(group: Mask, other: Mask) -> bool:
        some = np.flatnonzero(group)[:: 1 + group.sum() // 60]
        blend = _is_blend(seen[some], under[some], even[other].mean(0) * light[some])
        if exposed is None:
            return blend
        hues = shades[group, :3].mean(0), shades[other, :3].mean(0)
        darker = abs(shades[group, 3].mean() - shades[other, 3].mean())
        if apart(*hues) < _SAME_HUE and darker < _SAME_IN_SHADOW:
            return True  # The same yarn, in shadow or under a warp that ties it down.
        if not blend and apart(shades[group].mean(0), shades[other].mean(0)) > _DISTINCT:
            return False
        # Another thread is found in the same kinds of place as this one; a blend has its own.
        own, others = (np.bincount(exposed[cells], minlength=36) for cells in (group, other))
        if np.minimum(own, 3 * others).sum() < 0.6 * own.sum():
            return True
        return blend and not _stands_alone(even, under / light, group, other)

    kept: list[Mask] = []
    for group in groups:
        if not any(is_variant(group, other) for other in kept):
            kept.append(group)
    return np.array([np.median(even[group], 0) for group in _joined(shades, kept)], np.float32)


def _joined(shades: Plane, groups: list[Mask]) -> list[Mask]:
    """Join the closest two groups that have no gap between their colours, until none are left."""
    members = dict(enumerate(groups))
    points = {number: shades[group] for number, group in members.items()}
    centres = {number: each.mean(0) for number, each in points.items()}
    distances = {(a, b): float(apart(centres[a], centres[b])) for a, b in combinations(members, 2)}
    number = len(groups)
    while distances:
        first, second = pair = min(distances, key=distances.__getitem__)
        distance = distances.pop(pair)
        if distance > _CLOSE:
            line = (centres[second] - centres[first]) / distance**2
            places = (np.concatenate([points[first], points[second]]) - centres[first]) @ line
            hues = apart(centres[first][:3], centres[second][:3])
            if hues > _DISTINCT or _dip(places) < min(0.45, 4 * distance):
                continue
        distances = {p: d for p, d in distances.items() if first not in p and second not in p}
        both = members.pop(first) | members.pop(second)
        points[number] = shades[both]
        centres[number] = points[number].mean(0)
        distances |= {(n, number): float(apart(centres[n], centres[number])) for n in members}
        members[number] = both
        number += 1
    return list(members.values())


def _dip(places: Plane) -> float:
    """How thick the points lie between 0 and 1, at the thinnest, against the thinner end."""
    counts = (abs(places[:, None] - np.linspace(0, 1, 11)) < 0.13).sum(0)
    return float((counts[2:-2].min() + 1) / (min(counts[:2].max(), counts[-2:].max()) + 1))


def _is_blend(seen: Plane, under: Plane, thread: Plane) -> bool:
    # JPEG blurs hue more than lightness, so the two may be mixed in different shares.
    shares = [(a, b) for a in np.linspace(0, 1, 9) for b in (a, 0.75 * a, a + 0.2 * (1 - a))]
    amounts = np.array(shares, np.float32)[:, None, [0, 1, 1]]
    blends = (under @ TO_YCC + amounts * ((thread - under) @ TO_YCC)) @ TO_RGB
    in_shadow = [0.8 * blends, 0.6 * blends[-3:], 0.45 * blends[-3:]]
    blends = np.concatenate([blends, *in_shadow])
    misses = (shade(blends) - shade(seen)) * _HUE_FIRST
    return bool(np.median(dot(misses, misses).min(0)) < _BLEND**2)


def _stands_alone(even: Plane, under: Plane, group: Mask, thread: Mask) -> bool:
    """Whether hardly any cell lies between this group and the thread, or it and the ground."""
    way = even[thread].mean(0) - under
    along = dot(even - under, way) / (dot(way, way) + 1)
    own = float(np.median(along[group]))
    if not 0.25 < own < 0.85 or group.sum() < 0.02 * thread.sum():
        return False
    faint = (along[group] < 0.6 * own).mean()
    return bool(_dip((along[group | thread] - own) / (1 - own)) < 0.15 and faint < 0.08)


def without_stripes(cells: Plane, threads: Plane, stripes: Plane, known: Mask) -> Plane:
    """A rare thread in the colour of a stripe, or of two that meet, is a stripe's ragged edge."""
    counts = np.bincount(cells[known], minlength=len(threads) + 1)[1:]
    grounds = shade(np.concatenate([stripes, (stripes[2:] + stripes[:-2]) / 2])) * _HUE_FIRST
    alike = apart((shade(threads) * _HUE_FIRST)[:, None], grounds).min(1) < _LIKE_STRIPE
    return np.where(np.append(False, alike & (counts < 0.25 * counts.max()))[cells], 0, cells)


def fewest(cells: Plane, threads: Plane, cloth: Mask) -> tuple[Plane, Plane]:
    """Join the closest and rarest threads until four are left. Gives new numbers and colours."""
    counts = np.bincount(cells[cloth], minlength=len(threads) + 1)[1:]
    shades, same = shade(threads), np.arange(len(threads))
    kept = [int(thread) for thread in np.argsort(-counts) if counts[thread]]

    def harm(pair: tuple[int, int]) -> float:
        distance = apart(*shades[list(pair)]) + apart(*threads[list(pair)]) / 500
        return float(distance**2 * counts[pair[1]] ** 0.7)

    while len(kept) > MOST_THREADS:
        keep, drop = min(combinations(kept, 2), key=harm)
        same[same == drop] = keep
        kept.remove(drop)
    numbers = [0] + [kept.index(thread) + 1 if thread in kept else 0 for thread in same.tolist()]
    return np.array(numbers, np.uint8), threads[kept]
