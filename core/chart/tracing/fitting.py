"""Pulling an even lattice onto the threads: first the perspective, then the cloth's wobble, and
last each row's own shift."""

import heapq
import math
from dataclasses import replace

import cv2
import numpy as np

from core.chart.tracing.mesh import Evidence, Mesh, covering, evidence
from core.chart.tracing.planes import Plane, blurred, spread

_FAINT = 0.1  # of the clearest cells' evidence; less than this is noise
_LAG = 4  # cells between two phases that give a slope
_WINDOW = 20  # cells
_FEW_CELLS = 30_000  # Up to this many, there is time to fit a lattice in several ways.


def stretch(mesh: Mesh) -> Mesh:
    """Give the lattice the spacing and direction that the threads have in each place.

    Those carry on across plain ground, where there are no threads to count.
    """
    return _shifted(mesh, *(_integrated(*_slopes(axis.wave)) for axis in evidence(mesh)))


def _slopes(wave: Plane) -> list[Plane]:
    """How fast the phase turns, down and across."""
    slopes = []
    for turned in (False, True):
        near = blurred(wave.T if turned else wave, 2, 0.6)
        change = np.zeros_like(near)
        change[_LAG // 2 : -_LAG // 2] = near[_LAG:] * near[:-_LAG].conj()
        change = blurred(change, 6)
        clarity = np.clip(abs(change) / (np.percentile(abs(change), 90) + 1e-9) - 0.03, 0, 1)
        slope = spread(np.angle(change) / (2 * np.pi * _LAG), clarity, 2)
        slopes.append(slope.T if turned else slope)
    return slopes


def _integrated(down: Plane, across: Plane) -> Plane:
    """The surface whose slopes are closest to these: Poisson's equation, by cosine transforms."""
    bend = np.diff(down[:-1], axis=0, prepend=0, append=0)
    bend += np.diff(across[:, :-1], axis=1, prepend=0, append=0)
    angles = [np.pi * np.arange(size) / size for size in bend.shape]
    left, right = (
        np.cos(np.outer(a, np.arange(len(a)) + 0.5), dtype=np.float32) * (2 / len(a)) ** 0.5
        for a in angles
    )
    left[0] /= 2**0.5
    right[0] /= 2**0.5
    scale = np.add.outer(*(2 * np.cos(a) - 2 for a in angles))
    scale[0, 0] = np.inf
    terms = (left @ bend.astype(np.float32) @ right.T / scale).astype(np.float32)
    return np.asarray(left.T @ terms @ right)


def follow(mesh: Mesh, reach: float) -> Mesh:
    """Bend the lattice with the cloth, over distances of about `reach` cells."""
    return _shifted(mesh, *(_unwrapped(axis.wave, reach) for axis in evidence(mesh)))


def _shifted(mesh: Mesh, right: Plane, down: Plane) -> Mesh:
    rows, columns = np.indices(right.shape, np.float32)
    x, y = columns + right, rows + down  # A cell's shift is the one found where it lands.
    return mesh.moved(
        *(cv2.remap(s, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for s in (right, down))
    )


def fit(mesh: Mesh) -> Mesh:
    """Pull an even lattice onto the threads."""
    starts = [in_perspective(mesh)]
    for _ in range(2):
        starts.append(stretch(starts[-1]))
    # Stretching counts plain ground rightly in a broad fold, and wrongly among small wrinkles.
    if starts[0].inside.size <= _FEW_CELLS:
        mesh = min((follow(follow(start, 3), 2) for start in starts), key=_strain)
    else:
        mesh = follow(follow(starts[-1], 3), 2)
    for along, beside in ((3.0, 1.2), (3.0, 0.7)):
        across, down = evidence(mesh)
        mesh = mesh.moved(_nudge(across, along, beside), _nudge(down, beside, along))
    return mesh


def _strain(mesh: Mesh) -> float:
    """Low for a lattice that keeps to the threads with little bending."""
    axes, inside = evidence(mesh), mesh.inside
    weights = [np.maximum(blurred(axis.wave.real, 1.5), 0) for axis in axes]
    both = weights[0] + weights[1]
    clear = inside & (both > 0.25 * np.percentile(both, 97))
    places, numbers = mesh.centres[clear], np.argwhere(clear)[:, ::-1].astype(np.float32)
    step = 1 + len(places) // 600
    flat = cv2.findHomography(places[::step], numbers[::step])[0] if len(places) > 8 else None
    if flat is None:
        return math.inf
    bends = (cv2.perspectiveTransform(places[None], flat)[0] - numbers).T
    return float(
        sum(
            np.average(bend**2, weights=weight[clear] + 1e-9) ** 0.5
            - 20 * axis.wave.real.sum() / (axis.weight.sum() + 1e-9)
            for bend, weight, axis in zip(bends, weights, axes, strict=True)
        )
    )


def _nudge(axis: Evidence, across: float, down: float) -> Plane:
    """A shift of less than half a cell, and none where there is little to go by."""
    doubt = 0.08 * blurred(axis.weight, 4) + 0.05 * axis.weight.mean()
    return np.asarray(np.angle(blurred(axis.wave, across, down) + doubt) / (2 * np.pi), np.float32)


def in_perspective(mesh: Mesh, whole: bool = True) -> Mesh:
    """The homography that best explains how the pitch and direction change over the photo."""
    rows, columns = mesh.centres.shape[:2]
    size = min(_WINDOW, rows, columns)
    tops, lefts = (
        np.linspace(0, side - size, min(12, 2 * side // size)).astype(int)
        for side in (rows, columns)
    )
    window = np.outer(*[np.hanning(size + 2)[1:-1]] * 2).astype(np.float32)
    offsets = np.linspace(-0.3, 0.3, 31)
    transform = np.exp(-2j * np.pi * np.outer(offsets, np.arange(size))).astype(np.complex64)
    powers = []
    for axis in evidence(mesh):
        tiles = np.array([axis.wave[y : y + size, x : x + size] for y in tops for x in lefts])
        powers.append(abs(transform @ (tiles * window).astype(np.complex64) @ transform.T) ** 2)
    power = np.stack(powers, 1)  # tile × axis × offset down × offset across
    middle = np.array([columns - 1, rows - 1]) / 2
    places = np.array([(x, y) for y in tops for x in lefts]) + (size - 1) / 2 - middle
    span = math.hypot(rows, columns) / 2

    def slopes(terms: Plane) -> Plane:
        """Tile × axis × (across, down): threads to a cell of the even lattice, less one."""
        linear, tilt = np.eye(2) + terms[:4].reshape(2, 2), terms[4:] / span
        depth = (1 + places @ tilt)[:, None, None]
        return np.asarray(
            linear / depth - (places @ linear.T)[..., None] * tilt / depth**2 - np.eye(2)
        )

    terms = np.zeros(6)
    for leeway in (0.13, 0.1, 0.07, 0.05, 0.04):
        expected = slopes(terms)
        near = np.exp(-0.5 * ((offsets + expected[..., None]) / leeway) ** 2)
        likely = (power * near[:, :, 1, :, None] * near[:, :, 0, None, :]).reshape(
            len(power), 2, -1
        )
        down, across = np.divmod(likely.argmax(2), len(offsets))
        missed = -offsets[np.stack([across, down], 2)] - expected
        weights = np.sqrt(likely.max(2) / (likely.max(2).mean(0) + 1e-9))[..., None]
        weights = np.sqrt(weights / (1 + (missed**2).sum(2, keepdims=True) / (leeway / 2) ** 2))
        change = [(slopes(terms + 1e-4 * unit) - expected) / 1e-4 * weights for unit in np.eye(6)]
        jacobian = np.reshape(change, (6, -1))
        normal = jacobian @ jacobian.T + 0.3 * np.eye(6)
        terms += np.linalg.solve(normal, jacobian @ (missed * weights).ravel())
        terms = terms.clip(-0.35, 0.35)
    warp = np.eye(3)
    warp[:2, :2] += terms[:4].reshape(2, 2)
    warp[2, :2] = terms[4:] / span
    corners = mesh.centres[[0, 0, -1, -1], [0, -1, 0, -1]]
    cells = (np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]]) * middle).astype(np.float32)
    to_cells = warp @ cv2.getPerspectiveTransform(corners, cells)
    if whole:
        return covering(mesh.pixels, to_cells)
    same = (np.indices((rows, columns))[::-1].transpose(1, 2, 0) - middle).astype(np.float32, "C")
    return replace(mesh, centres=cv2.perspectiveTransform(same, np.linalg.inv(to_cells)))


def _unwrapped(wave: Plane, reach: float) -> Plane:
    """The phase in whole turns, followed outwards from the clearest cells."""
    rows, columns = wave.shape
    stride = max(2, math.ceil(math.sqrt(wave.size) / 70))
    size = (max(2, columns // stride), max(2, rows // stride))
    smooth = blurred(wave, reach)
    pairs = cv2.resize(np.dstack([smooth.real, smooth.imag]), size)
    clarity = np.hypot(pairs[..., 0], pairs[..., 1])
    clarity /= np.percentile(clarity, 90) + 1e-9
    clarity = np.clip(clarity - _FAINT, 0, 1)
    pairs = spread(pairs, clarity**2, 0.6)
    turns = _followed(
        np.arctan2(pairs[..., 1], pairs[..., 0]) / (2 * np.pi), clarity + 0.1 * blurred(clarity, 3)
    )
    turns -= np.round(np.average(turns, weights=clarity + 1e-9))
    turns = spread(turns, clarity**2, reach / stride * 0.7)
    return np.asarray(cv2.resize(turns, (columns, rows)))


def _followed(turns: Plane, clarity: Plane) -> Plane:
    """Quality-guided unwrapping: a miscount, if there must be one, falls where least is seen."""
    width = turns.shape[1] + 2
    values = np.pad(turns, 1).ravel().tolist()
    costs = np.pad(-clarity, 1).ravel().tolist()
    waiting = np.pad(np.ones(turns.shape, bool), 1).ravel().tolist()
    start = int(np.argmin(np.where(waiting, costs, 1)))
    waiting[start], frontier = False, [(0.0, start)]
    while frontier:
        _, node = heapq.heappop(frontier)
        for other in (node - 1, node + 1, node - width, node + width):
            if waiting[other]:
                waiting[other] = False
                values[other] += round(values[node] - values[other])
                heapq.heappush(frontier, (costs[other], other))
    return np.array(values, np.float32).reshape(-1, width)[1:-1, 1:-1]
