"""Which cells are cloth, and which are what it lies on."""

import cv2
import numpy as np

from core.chart.tracing.mesh import Mesh, evidence
from core.chart.tracing.palette import apart
from core.chart.tracing.planes import Mask, Plane, blurred, grown, spread

# The evidence that a woven cell keeps to the lattice, as a share of its own and of the best
_EACH_WAY, _ONE_WAY, _OF_BEST = 0.08, 0.2, 0.1
_SPECK = 60  # cells
_ALIKE = 0.09  # in shade
_PLAIN_WORTH = 0.15  # of a plain cell, beside a float


def woven_area(mesh: Mesh) -> tuple[Mask, Mask]:
    """The cells among threads that keep to the lattice, and the outline around all of them."""
    woven, clearest = mesh.inside, np.zeros(1)
    for axis in evidence(mesh):
        kept, weight = blurred(axis.wave.real, 2.5), blurred(axis.weight, 2.5)
        woven = woven & (kept > _EACH_WAY * weight) & (kept > _OF_BEST * np.percentile(kept, 98))
        clearest = np.maximum(clearest, kept / (weight + 1e-6))
    woven &= clearest > _ONE_WAY
    count, parts, boxes, _ = cv2.connectedComponentsWithStats(woven.astype(np.uint8))
    outline = np.zeros(woven.shape, np.uint8)
    if count > 1:
        areas = boxes[:, cv2.CC_STAT_AREA]
        woven &= (areas >= min(_SPECK, areas[1:].max() / 4)).take(parts.astype(int))
        cv2.fillConvexPoly(outline, cv2.convexHull(np.argwhere(woven)[:, ::-1].astype(np.int32)), 1)
    return woven, ~grown(outline == 0, 2) & mesh.inside


def surroundings(shades: Plane, unlike: Mask, woven: Mask, outline: Mask, inside: Mask) -> Mask:
    """Broad stretches beyond the pattern that are `unlike` the ground, up to the cloth's edge."""
    beyond = (unlike & ~woven & ~grown(outline, 2)).astype(np.uint8)
    found = cv2.morphologyEx(beyond, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)) > 0
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(found.astype(np.uint8))
    lengths = boxes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(1)
    found &= (lengths > 0.25 * outline.sum() ** 0.5).take(parts.astype(int))
    found &= np.isin(parts, parts[found & grown(~inside, 2)])
    if not found.any():
        return np.zeros_like(found)
    alike = unlike & (apart(shades, spread(shades, found, 2)) < _ALIKE)
    rim = grown(~outline, 3)
    parts = cv2.connectedComponents((found | alike & rim).astype(np.uint8), connectivity=4)[1]
    found = np.isin(parts, parts[found])
    for _ in range(3):
        found |= grown(found, 1) & alike
    return grown(found, 1)


def best_rectangle(cloth: Mask, floats: Mask) -> tuple[slice, slice]:
    """The rectangle within the cloth that holds the most pattern."""
    worth = np.pad((floats + _PLAIN_WORTH).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    width = cloth.shape[1]
    columns = np.arange(width)
    height, left, right = np.zeros(width, int), np.zeros(width, int), np.full(width, width)
    most, best = 0.0, (slice(0), slice(0))
    for bottom, row in enumerate(cloth, 1):
        # For each column: the tallest rectangle that ends here, made as wide as it can be.
        height = (height + 1) * row
        left = np.maximum(left, np.maximum.accumulate(np.where(row, 0, columns + 1))) * row
        ends = np.minimum.accumulate(np.where(row, width, columns)[::-1])[::-1]
        right = np.where(row, np.minimum(right, ends), width)
        top = bottom - height
        held = worth[bottom, right] - worth[bottom, left] - worth[top, right] + worth[top, left]
        if held[at := held.argmax()] > most:
            most, best = held[at], (slice(top[at], bottom), slice(left[at], right[at]))
    return best
