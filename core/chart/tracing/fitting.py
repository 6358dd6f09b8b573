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
_FOLD, WOBBLE = 3, 2  # cells: the reach of the bends that are followed first, and last
_NUDGES = ((3.0, 1.2), (3.0, 0.7))  # cells of blur, along a row and beside it
_LEEWAYS = (0.13, 0.1, 0.07, 0.05, 0.04)  # how far a tile's pitch may be from the fit, by round
_MOST_TILT = 0.35  # the change of pitch that perspective may make


def stretch(mesh: Mesh) -> Mesh:
    """Give the lattice the spacing and direction that the threads have in each place.

    Those carry on across plain ground, where there are no threads to count.
    """
    return shifted(mesh, *(_integrated(*_slopes(axis.wave)) for axis in evidence(mesh)))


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
    """The surface whose slopes are closest to these: Poisson's equation, by cosine transforms.

    All three are rows × columns. Cosines are the Laplacian's own vectors where nothing flows over
    the edges, so in their terms the equation is one division.
    """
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
    return shifted(mesh, *(_unwrapped(axis.wave, reach) for axis in evidence(mesh)))


def shifted(mesh: Mesh, right: Plane, down: Plane) -> Mesh:
    rows, columns = np.indices(right.shape, np.float32)
    x, y = columns + right, rows + down  # A cell's shift is the one found where it lands.
    return mesh.moved(
        *(cv2.remap(s, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for s in (right, down))
    )


def fit(mesh: Mesh) -> Mesh:
    """Pull an even lattice onto the threads."""
    return follow(follow(stretch(in_perspective(mesh)), _FOLD), WOBBLE)


def nudged(mesh: Mesh) -> Mesh:
    """Give each row and column its own small shift, since no weaver beats evenly."""
    for along, beside in _NUDGES:
        across, down = evidence(mesh)
        mesh = mesh.moved(_nudge(across, along, beside), _nudge(down, beside, along))
    return mesh


def _nudge(axis: Evidence, across: float, down: float) -> Plane:
    """A shift of less than half a cell, and none where there is little to go by."""
    doubt = 0.08 * blurred(axis.weight, 4) + 0.05 * axis.weight.mean()
    return np.asarray(np.angle(blurred(axis.wave, across, down) + doubt) / (2 * np.pi), np.float32)


def in_perspective(mesh: Mesh, whole: bool = True) -> Mesh:
    """The homography that best explains how the pitch and direction change over the photo.

    In each of up to 12 × 12 tiles, the spectrum of the evidence peaks where the threads' spacing
    differs from the lattice's. Gauss-Newton rounds fit six terms to those peaks. Each round takes
    the peak nearest to the fit so far, with less leeway, so that a figure's own rhythm drops out.
    """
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
    for leeway in _LEEWAYS:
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
        terms = terms.clip(-_MOST_TILT, _MOST_TILT)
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
    """Quality-guided unwrapping: a miscount, if there must be one, falls where least is seen.

    `turns` (rows × columns) are known only up to whole numbers. From the clearest cell, a flood
    always goes on from the clearest cell that it has reached. It gives each new neighbour the whole
    number that brings it closest. This is the path following of Ghiglia and Pritt,
    "Two-Dimensional Phase Unwrapping", 1998.
    """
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
