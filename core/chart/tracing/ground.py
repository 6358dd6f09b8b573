"""Which colour is the ground, and its stripes if it has any."""

from dataclasses import dataclass

import cv2
import numpy as np

from core.chart.tracing.palette import apart, clusters, nearest, shade
from core.chart.tracing.planes import Mask, Plane, spread

SAME = 0.085  # Neighbours closer than this in shade are of one yarn.
_RARE = 0.04  # of the cells. No rarer yarn is the ground.
_FLAT, _DARK = 4, 1.2  # how much these count towards being the ground, beside room
_FEW_STRIPES = 0.02  # of the cells
# Shares of a column: the ground that a stripe may have, and that its own colour must fill
_STRAY, _FILLED = 0.06, 0.12
_AMID = 0.45  # A stripe's colour lies less than this often, for its share, amid the ground.
_NEIGHBOURS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Ground:
    cells: Mask
    """Some of the cells that are surely ground."""
    stripes: int | None
    """The axis that stripes run along: 0 down the columns, 1 along the rows."""

    def colour(self, colours: Plane, cells: Mask) -> tuple[Plane, Plane]:
        """The ground's colour at every cell as `cells` show it, and the same in even light."""
        weights = cells.astype(np.float32)
        even = np.broadcast_to(colours[cells].mean(0), colours.shape)
        light: Plane = np.ones(3, np.float32)
        for _ in range(1 if self.stripes is None else 2):
            if self.stripes is not None:
                counts = weights.sum(self.stripes)
                sums = (((colours + 10) / light - 10) * weights[..., None]).sum(self.stripes)
                lines = spread(
                    (sums / (counts[:, None] + 1e-6))[None], counts[None] ** 2, 0.25, 1e-4
                )
                even = np.broadcast_to(np.expand_dims(lines[0], self.stripes), colours.shape)
            light = spread(np.clip((colours + 10) / np.maximum(even + 10, 5), 0.2, 5), weights, 3)
        return (even + 10) * light - 10, even

    def nearest(self, backdrop: Plane, colours: Plane) -> Plane:
        """A stripe's edge may stray by a cell or half of one, so take a clearly nearer ground."""
        if self.stripes is None:
            return backdrop
        best, least = backdrop, 0.5 * apart(colours, backdrop) - 8
        for shift in (1, -1):
            other = np.roll(backdrop, shift, 1 - self.stripes)
            for option in (other, (other + backdrop) / 2):
                miss = apart(colours, option)
                best, least = (
                    np.where((miss < least)[..., None], option, best),
                    np.minimum(miss, least),
                )
        return best

    def with_stripes(self, cells: Plane, known: Mask) -> Mask:
        """The ground's cells, and those of narrow stripes that were read as a thread."""
        bare = cells == 0
        if self.stripes is None:
            return np.asarray(bare)
        counts = ((cells[..., None] == np.arange(cells.max() + 1)) & known[..., None]).sum(
            self.stripes
        )
        lacking = counts[:, 0] < 0.08 * counts.sum(1)
        totals = counts.sum(0)
        stripe = counts[lacking].sum(0) > 0.55 * totals
        stripe[[0, 1 + totals[1:].argmax()]] = False
        return np.asarray(bare | stripe[cells] & np.expand_dims(lacking, self.stripes))


def find_ground(colours: Plane, relief: Plane, woven: Mask) -> Ground:
    """`relief` is how much lighter each cell's middle is than its rim, down and across."""
    yarns = _yarns(shade(colours), woven)
    every = range(yarns.max() + 1)
    shares = np.array([(yarns == yarn).sum() for yarn in every]) / (yarns >= 0).sum()
    raised = np.array([_raised(yarns == yarn, relief, woven) for yarn in every])
    lightness = np.array([np.log(colours[yarns == yarn].mean() + 30) for yarn in every])
    roomy = np.array([_room(yarns == yarn) for yarn in every])
    # The ground lies flat, has the widest plain stretches, and is more often dark than light.
    highest = raised[shares > _RARE].max()
    likely = np.log(roomy) - _FLAT * raised / (highest + 0.02) - _DARK * lightness
    main = int(np.argmax(np.where(shares > _RARE, likely + np.log(shares) / 2, -np.inf)))
    flat = raised < raised[main] + 0.6 * (highest - raised[main]) + 0.01
    striped = [_stripes(yarns, main, flat, woven), _stripes(yarns.T, main, flat, woven.T).T]
    axis = int(striped[1].sum() > striped[0].sum())
    if striped[axis].sum() < _FEW_STRIPES * woven.sum():
        return Ground(yarns == main, None)
    return Ground((yarns == main) | striped[axis], axis)


def _yarns(shades: Plane, woven: Mask) -> Plane:
    """A number for each colour, the same in light and shadow; -1 for a blend of two.

    k-means cuts the shades too finely. Clusters are then joined wherever their cells meet without a
    step, since light changes slowly and a yarn at once.
    """
    steps = [apart(shades, np.roll(shades, shift, (0, 1))) for shift in _NEIGHBOURS]
    steps += [np.roll(s, (-y, -x), (0, 1)) for s, (y, x) in zip(steps, _NEIGHBOURS, strict=True)]
    second = np.partition(steps, 1, axis=0)[1]
    pure = woven & (second <= max(SAME * 0.6, np.percentile(second[woven], 50)))
    centres = clusters(shades[pure], 14)
    labels = np.where(pure, nearest(shades, centres), -1)
    contacts, jumps = np.zeros((2, len(centres), len(centres)))
    for shift, step in zip(_NEIGHBOURS[:2], steps, strict=False):
        other = np.roll(labels, shift, (0, 1))
        meet = pure & (other >= 0) & (other != labels)
        np.add.at(contacts, (labels[meet], other[meet]), 1)
        np.add.at(jumps, (labels[meet], other[meet]), step[meet])
    contacts, jumps = contacts + contacts.T, jumps + jumps.T
    yarn = np.arange(len(centres))
    while True:
        mean = (jumps + 4 * SAME * 1.5) / (contacts + 4)
        np.fill_diagonal(mean, np.inf)
        keep, drop = divmod(int(mean.argmin()), len(mean))
        if mean[keep, drop] > SAME:
            break
        yarn[yarn == drop] = keep
        for table in (contacts, jumps):
            table[keep] += table[drop]
            table[:, keep] += table[:, drop]
            table[drop] = table[:, drop] = 0
    numbers = np.full(labels.shape, -1)
    numbers[pure] = np.unique(yarn[labels[pure]], return_inverse=True)[1]
    return numbers


def _raised(cells: Mask, relief: Plane, woven: Mask) -> float:
    """A float is round and catches the light along its middle; judged away from other colours."""
    found = []
    for axis, shape in enumerate(((3, 1), (1, 3))):
        inner = cv2.erode(cells.astype(np.uint8), np.ones(shape, np.uint8)) > 0
        total = relief[..., axis][inner].sum() + 3 * relief[..., axis][cells].mean()
        found.append(total / (inner.sum() + 3))
    return float(max(*found, 0))


def _room(cells: Mask) -> float:
    depth = cv2.distanceTransform(np.pad(cells, 1).astype(np.uint8), cv2.DIST_C, 3)
    return float(np.sqrt((depth**2).sum() / cells.sum()))


def _stripes(yarns: Plane, main: int, flat: Mask, woven: Mask) -> Mask:
    """The cells of other grounds: colours that fill columns that lack the main one."""
    counts = (yarns[..., None] == np.arange(len(flat))).sum(0)
    length = woven.sum(0)
    taken = counts[:, main] > np.maximum(1, _STRAY * length)
    found = np.zeros(yarns.shape, bool)
    waiting = flat & (np.arange(len(flat)) != main)
    while True:
        amid = counts[taken].sum(0) / (counts.sum(0) + 1e-6)
        apart_from_ground = waiting & (amid < _AMID * length[taken].sum() / length.sum())
        free = counts * ~taken[:, None] * apart_from_ground
        fills = (free > np.maximum(1, _FILLED * length)[:, None]) & (free == free.max(1)[:, None])
        best = int((free * fills).sum(0).argmax())
        if not (fills[1:, best] & fills[:-1, best]).any():
            break
        found |= (yarns == best) & fills[:, best]
        taken |= fills[:, best]
        waiting[best] = False
    # Beyond the last column with a float in it lies what the cloth lies on.
    patterned = np.flatnonzero(((yarns >= 0) & ~found).sum(0) > 0.03 * length)
    found[:, : patterned[0]] = found[:, patterned[-1] + 1 :] = False
    return found
