"""Comparing and grouping the cells' colours in a way that uneven light hardly disturbs."""

import numpy as np

from core.chart.tracing.planes import Plane, dot

TO_YCC = np.array([[0.299, -0.169, 0.5], [0.587, -0.331, -0.419], [0.114, 0.5, -0.081]], np.float32)
TO_RGB = np.linalg.inv(TO_YCC)

_DARK = 40  # Below about this, a colour's hue is mostly noise.
_LIGHTNESS = 0.33  # how much a change of light counts beside a change of hue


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
