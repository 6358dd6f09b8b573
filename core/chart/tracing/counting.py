"""Counting across plain ground, where no threads show.

The threads fix a lattice only up to whole cells, so a figure beyond a gap may lie a cell out. Two
things tell: cloth bends smoothly, and a pattern repeats and mirrors itself.

The lattice is sampled at a few hundred knots, each with its bend away from a flat cloth. The bends
are taken as a Gaussian process (Rasmussen and Williams, "Gaussian Processes for Machine Learning",
2006), so that moving a group of knots by a cell has a cost in log likelihood. Moves that pay are
made, and those that nearly pay become doubts. The numbers were chosen on rendered photos.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np

from core.chart.chart import Chart
from core.chart.tracing.fitting import WOBBLE, follow, shifted
from core.chart.tracing.mesh import Mesh, evidence
from core.chart.tracing.planes import Mask, Plane, blurred, grown, spread

_KNOTS, _LEAST_KNOTS = 260, 8
_LEAST_SPACING = 3  # cells between knots
_CLEAR = 0.25  # of the best evidence, and of a knot's own weight
_SEEN = 0.2  # of the strongest knots' wave
_NOISE, _FAINT_NOISE, _UNSEEN = 0.04, 0.015, 100  # in cells; the last is a variance
# How cloth bends: by so many cells, over so many across and down. The last two are creases.
_BENDS = ((0.25, 25, 25), (0.12, 10, 10), (0.08, 3.5, 3.5), (0.07, 1, 20), (0.07, 20, 1))
_SMOOTHEST = 0.3  # No cloth is trusted to bend by less than this share of the usual variance.
_SMALL = 0.01  # of the pattern's corners. A smaller group shows no symmetry.
_ALIKE = 0.15  # Two groups that differ in less than this share are one move.
_MOVES, _ROUNDS, _TRIES = 60, 8, 12
# In log likelihood: past _FOLD a cost counts half, since cloth does fold. A move that costs
# _FAR is not tried, and one that loses by less than _DOUBT is doubted.
_FOLD, _FAR, _DOUBT = 5, 15, 10
_SYMMETRY = 0.5  # in log likelihood, for each pair of corners that agree
_NORM = 4  # The few best repeats and mirror lines count most.
_MARGIN = 4  # cells round the corners, and the shortest repeat
_MOST_DOUBTS = 0.03  # of the cells
_WIDE = 8  # like lines, which only the spacing beside them counts
_SHIFTS = np.array([shift for shift in product((-1, 0, 1), repeat=2) if any(shift)])


@dataclass(frozen=True)
class Slip:
    """These cells may lie one `shift` (across, down) from where they were counted."""

    cells: Mask
    shift: Plane


@dataclass(frozen=True)
class _Knots:
    places: Plane  # knots × (column, row)
    bends: Plane  # (across, down) × knots, in cells
    noise: Plane  # the variance of each bend

    def owners(self, shape: Sequence[int]) -> Plane:
        """Each cell's nearest knot."""
        seeds, at = np.ones(shape, np.uint8), tuple(self.places.round().astype(int).T[::-1])
        seeds[at] = 0
        _, labels = cv2.distanceTransformWithLabels(
            seeds, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )
        numbers = np.zeros(len(self.places) + 1, int)
        numbers[labels[at]] = np.arange(len(self.places))
        return np.asarray(numbers[labels.astype(int)])


class _Smoothness:
    def __init__(self, knots: _Knots, groups: Mask) -> None:
        self._knots, members = knots, groups.astype(np.float32)
        x, y = (knots.places[:, None] - knots.places).T ** 2
        centred = (knots.places - knots.places.mean(0)) / 50
        tilts = centred @ centred.T  # Any offset and slope are free, and a slight curve nearly so.
        prior = 100 + 100 * tilts + tilts**2 / 4
        prior += sum(size**2 * np.exp(-(x / a**2 + y / d**2) / 2) for size, a, d in _BENDS)
        self._precision = np.linalg.inv([prior + np.diag(each) for each in knots.noise])
        self._pulls = members @ self._precision.astype(np.float32)  # axis × group × knot
        self._stiffness = _SHIFTS**2 @ (self._pulls * members).sum(2)

    def costs(self, turns: Plane) -> Plane:
        """Shift × group: the cost of each further move, once the knots have moved by `turns`."""
        bends = (self._knots.bends + turns)[..., None]
        roughness = (bends * (self._precision @ bends)).sum() / (self._knots.noise < 1).sum()
        slopes = _SHIFTS @ (self._pulls @ bends.astype(np.float32))[..., 0]
        return np.asarray((slopes + self._stiffness / 2) / max(roughness, _SMOOTHEST))


class _Corners:
    """Where a figure's outline turns. Unlike its edges, they fix it both across and down."""

    def __init__(self, mesh: Mesh, owners: Plane) -> None:
        inside = mesh.inside
        cells = cv2.resize(mesh.sample(2, 2), inside.shape[::-1], None, 0, 0, cv2.INTER_AREA)
        grey = np.log(cells.sum(2, dtype=np.float32) + 100)
        twist = cv2.filter2D(grey, -1, np.array([[1, -1], [-1, 1]])) * ~grown(~inside, 1)
        share = abs(twist) / (np.percentile(abs(twist[inside]), 97) + 1e-6)
        signs = np.sign(twist) * np.interp(share, (0.3, 0.55), (0, 1))  # Less is the yarn's own.
        self._at, self._shape = np.argwhere(signs)[:, ::-1], np.add(inside.shape, 2 * _MARGIN)
        self._signs, self._owners = signs[signs != 0], owners[signs != 0]
        weights = np.bincount(self._owners, self._signs**2, owners.max() + 1)
        self.shares = weights / (weights.sum() + 1e-9)  # by knot

    def symmetry(self, turns: Plane) -> float:
        """About the number of corners that agree at the best repeats and mirror lines."""
        every = (each for way in _both(self._placed(turns)[0]) for each in _agreements(way))
        return float(sum(np.linalg.norm(votes, _NORM) for votes, _ in every))

    def hopes(self, turns: Plane, groups: Mask) -> Plane:
        """Shift × group: a quick and generous guess at what each move adds to the symmetry."""
        (plane, x, y), hopes = self._placed(turns), np.zeros((len(_SHIFTS), len(groups)))
        for turned, way in enumerate(_both(plane)):
            for votes, image in _agreements(way):
                trust = (votes / (np.linalg.norm(votes, _NORM) + 1e-9)) ** (_NORM - 1)
                wanted = np.fft.irfft(image * np.fft.rfft(trust))[:, : way.shape[1]]
                wanted = wanted.T if turned else wanted
                gains = wanted[y + _SHIFTS[:, 1:], x + _SHIFTS[:, :1]] - wanted[y, x] / 2
                sums = [np.bincount(self._owners, g * self._signs, len(self.shares)) for g in gains]
                hopes += np.maximum(np.array(sums) @ groups.T, 0)
        return hopes

    def _placed(self, turns: Plane) -> tuple[Plane, Plane, Plane]:
        plane = np.zeros(self._shape, np.float32)
        x, y = (self._at + turns.T[self._owners] + _MARGIN).clip(1, self._shape[::-1] - 2).T
        plane[y, x] = self._signs
        return plane, x, y


def recounted(mesh: Mesh) -> tuple[Mesh, list[Slip]]:
    """The mesh with its miscounts mended, and those that it may still have, the likeliest first."""
    if (knots := _knots(mesh)) is None:
        return mesh, []
    owners = knots.owners(mesh.inside.shape)
    corners, groups = _Corners(mesh, owners), _groups(knots)
    groups ^= (groups @ corners.shares > 0.5)[:, None]  # The smaller side moves.
    smoothness, turns = _Smoothness(knots, groups), np.zeros(knots.bends.shape, int)
    for _ in range(_MOVES):
        costs = smoothness.costs(turns)
        shift, group = divmod(int(costs.argmin()), len(groups))
        if costs[shift, group] >= 0:
            break
        turns += np.outer(_SHIFTS[shift], groups[group])
    for _ in range(_ROUNDS):
        moves = _weighed(smoothness.costs(turns), corners, groups, turns)
        if not moves or moves[0][0] >= 0:
            break
        _, shift, group = moves.pop(0)
        turns += np.outer(_SHIFTS[shift], groups[group])
    slips = [Slip(groups[g][owners], _SHIFTS[s]) for cost, s, g in moves if cost < _DOUBT]
    if turns.any():
        turns -= np.median(turns, 1).astype(int)[:, None]
        near = np.zeros(owners.shape)
        near[tuple(knots.places.round().astype(int).T[::-1])] = 1
        right, down = np.moveaxis(spread(-turns.T[owners], blurred(near, 1) ** 2, 1), 2, 0)
        mesh = follow(shifted(mesh, right, down), WOBBLE)
    return mesh, slips


def with_doubtful_counts(chart: Chart, slips: list[Slip]) -> Chart:
    """Doubt the likeliest slip, and as many others and wide gaps as leave the chart readable."""
    floats, marked = chart.cells > 0, chart.doubtful
    for mark in (*(_slipped(floats, slip) for slip in slips), *_gaps(chart)):
        if (marked == chart.doubtful).all() or (marked | mark).mean() <= _MOST_DOUBTS:
            marked = marked | mark
    return replace(chart, doubtful=marked)


def _slipped(floats: Mask, slip: Slip) -> Mask:
    """The row or column that it would add or drop. If none parts its figures, then their rims."""
    moved, rest = sorted((floats & slip.cells, floats & ~slip.cells), key=np.sum)
    mark = np.zeros_like(moved)
    for axis in np.flatnonzero(slip.shift) if moved.mean() >= _SMALL / 2 else ():
        own, others = moved.sum(axis), rest.sum(axis)
        before = own.cumsum() + others.sum() - others.cumsum()
        astray = np.minimum(before, floats.sum() - before)  # floats on a line's wrong side
        if astray.min() > own.sum() / 10:
            return np.asarray(moved & ((moved.cumsum(0) == 1) | (moved.cumsum(1) == 1)))
        best = np.flatnonzero(astray == astray.min())
        mark.swapaxes(0, axis)[:, best[len(best) // 2]] = True
    return mark


def _gaps(chart: Chart) -> list[Mask]:
    """A line in each long run of like lines, the longest first, unless a second run agrees."""
    found = []
    for axis in (0, 1):
        lines = chart.cells.swapaxes(0, axis) > 0
        starts = 1 + np.flatnonzero((lines[1:] != lines[:-1]).sum(1) > 1)
        lengths = np.diff(starts).tolist()
        for start, length in zip(starts, lengths, strict=False):
            if length >= _WIDE and lengths.count(length) == 1:
                mark = np.zeros_like(chart.doubtful)
                mark.swapaxes(0, axis)[start + length // 2] = True
                found.append((length, mark))
    return [mark for _, mark in sorted(found, key=lambda gap: -gap[0])]


def _weighed(
    costs: Plane, corners: _Corners, groups: Mask, turns: Plane
) -> list[tuple[float, int, int]]:
    """The cheapest and the most hopeful moves: cost less symmetry, shift and group. Best first."""
    costs = np.where(groups @ corners.shares > _SMALL, costs, np.inf)
    costs = np.minimum(costs, (costs + _FOLD) / 2)
    now, hopeful = corners.symmetry(turns), costs - _SYMMETRY * corners.hopes(turns, groups)
    moves: list[tuple[float, int, int]] = []
    for ranks, most in ((costs, _TRIES), (hopeful, 2 * _TRIES)):
        for at in np.argsort(ranks, None)[: _TRIES * 16].tolist():
            shift, group = divmod(at, len(groups))
            if ranks[shift, group] > _FAR or len(moves) >= most:
                break
            tried = groups[[g for _, s, g in moves if s == shift]]
            if ((tried ^ groups[group]) @ corners.shares >= _ALIKE * tried @ corners.shares).all():
                gain = corners.symmetry(turns + np.outer(_SHIFTS[shift], groups[group])) - now
                moves.append((costs[shift, group] - _SYMMETRY * gain, shift, group))
    return sorted(moves)


def _both(plane: Plane) -> tuple[Plane, Plane]:
    return plane, plane.T


def _agreements(corners: Plane) -> Iterator[tuple[Plane, Plane]]:
    """How many corners agree at each shift across, and then at each mirror line. With each comes
    the spectrum of the rows' image. A mirror changes a corner's sign."""
    size = 2 * cv2.getOptimalDFTSize(corners.shape[1])
    rows = np.fft.rfft(corners, size)
    for image in (rows, -rows.conj()):
        votes = np.maximum(np.fft.irfft((rows * image.conj()).sum(0)), 0)
        if image is rows:
            votes[:_MARGIN] = votes[1 - _MARGIN :] = 0
        yield votes / (2 ** (1 / _NORM) if image is rows else 2), image  # Each pair is met twice.


def _knots(mesh: Mesh) -> _Knots | None:
    """One for each block of cells in which threads show. None if there are too few."""
    (across, down), inside = evidence(mesh), mesh.inside
    waves = blurred(across.wave, 1, 0.1), blurred(down.wave, 0.1, 1)
    weights = blurred(across.weight, 1, 0.1), blurred(down.weight, 0.1, 1)
    kept = np.maximum(waves[0].real, 0) + np.maximum(waves[1].real, 0) + 1e-6
    near = blurred(kept, 1.5)
    clear = inside & (near > _CLEAR * np.percentile(near, 97))
    if clear.sum() <= _LEAST_KNOTS:
        return None
    numbers = np.indices(inside.shape, np.float32)[::-1].transpose(1, 2, 0)
    some = slice(None, None, 1 + clear.sum() // 600)
    if (flat := cv2.findHomography(mesh.centres[clear][some], numbers[clear][some])[0]) is None:
        return None
    bent = numbers - cv2.perspectiveTransform(mesh.centres, flat)
    spacing = max(_LEAST_SPACING, math.ceil(math.sqrt(clear.sum() / _KNOTS)))
    tops, lefts = (range(0, side, spacing) for side in inside.shape)

    def summed(*planes: Plane) -> Plane:
        blocks = np.add.reduceat(np.add.reduceat(np.array(planes), tops, 1), lefts, 2)
        return blocks.reshape(len(planes), -1)

    def means(pairs: Plane) -> Plane:
        return np.asarray(summed(*kept * np.moveaxis(pairs, 2, 0)) / summed(kept))

    sums = summed(*waves)
    strongest = np.percentile(abs(sums)[:, summed(inside * 1)[0] > 0], 95, axis=1, keepdims=True)
    strength = abs(sums) / (strongest + 1e-9)
    seen = (strength > _SEEN) & (abs(sums) > _CLEAR * summed(*weights))
    if (used := seen.any(0)).sum() < _LEAST_KNOTS:
        return None
    bends = means(bent) - np.angle(sums) / (2 * np.pi) * seen
    noise = np.where(seen, _NOISE**2 + (_FAINT_NOISE / strength.clip(_SEEN, 1)) ** 2, _UNSEEN)
    return _Knots(means(numbers).T[used].astype(float), bends[:, used], noise[:, used])


def _groups(knots: _Knots) -> Mask:
    """Groups × knots that may move together: all beyond a straight line, and the clusters of
    single linkage. In the order of Prim's algorithm, each such cluster is one run."""
    places, bends, weak = knots.places, knots.bends, 30 * knots.noise.min(0) ** 0.5
    # A jump in the bend, or a faint knot, parts two neighbours as a gap does.
    apart = np.hypot(*(places[:, None] - places).T) + weak + weak[:, None]
    apart += 10 * abs(bends[:, None] - bends[..., None]).max(0)
    steps = np.arange(len(places))
    nearest, ranks, joins = apart[0].copy(), steps.copy(), np.zeros(len(places))
    for step in steps:
        knot = nearest.argmin()
        ranks[knot], joins[step] = step, nearest[knot]
        apart[:, knot] = nearest[knot] = np.inf
        nearest = np.minimum(nearest, apart[knot])
    cuts = np.flatnonzero(joins > np.median(joins))[:, None]
    wider = joins > joins[cuts]
    starts = np.where(wider & (steps < cuts), steps, 0).max(1)[:, None]
    ends = np.where(wider & (steps > cuts), steps, len(steps)).min(1)[:, None]
    halves = [line > np.arange(line.min(), line.max(), 2)[:, None] for line in places.T]
    runs = (starts <= ranks) & (ranks < cuts), (cuts <= ranks) & (ranks < ends)
    return np.vstack([*runs, *halves])
