"""Which of the likely lattices is the threads' own: each is tried on a patch of the photo."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from core.chart.tracing import fitting
from core.chart.tracing.mesh import Evidence, Mesh, lay, steps_and_gaps
from core.chart.tracing.pitch import guesses
from core.chart.tracing.planes import Plane, blurred, dot, grown
from core.photo import Pixels

PATCH = 48  # cells along a side
TRIES = 10
# The numbers below were chosen on rendered photos, and on the real ones that docs/figures.md lists.
CLEAR = 0.33  # the least clarity of single threads
_BEST_MERIT = 0.72
_PRIOR = 0.45  # the power in which a guess's strength counts beside its merit
# A few cells fit by chance in any picture. Each that a side lacks of these needs more clarity.
_ENOUGH_SMALL, _ENOUGH_LARGE, _FOR_EACH = 36, 24, 0.025
_LARGE = 22  # pixels a cell
# The merit that each sign of whole figures costs
_ALTERNATING, _UNEVEN, _OBLONG = 0.22, 0.15, 0.35
_LEAST_STEPS = 0.1  # in clarity. Gaps with fewer steps may be those of a finer weave.


@dataclass(frozen=True)
class _Trial:
    waves: Plane
    clarity: float
    """From 0 to about 0.8: how well the edges and gaps keep to the lattice."""
    merit: float
    """The same, less for each sign that its cells are whole figures and not threads."""


def choose(pixels: Pixels) -> Plane | None:
    """The threads' lattice, as in `pitch.Guess.waves`, or None if single threads do not show."""
    best, found = 0.0, None
    for guess in guesses(pixels, TRIES):
        weight = guess.strength**_PRIOR
        if _BEST_MERIT * weight < best:  # Even the closest fit would not win.
            break
        trial = _tried(pixels, guess.waves)
        if trial.merit * weight > best:
            best, found = trial.merit * weight, trial
    if found is None:
        return None
    pitch = abs(np.linalg.det(found.waves)) ** -0.5
    in_view = math.sqrt(pixels.shape[0] * pixels.shape[1]) / pitch
    enough = _ENOUGH_SMALL if pitch < _LARGE else _ENOUGH_LARGE
    needed = CLEAR + _FOR_EACH * max(0, enough - in_view)
    return found.waves if found.clarity >= needed else None


def clarity(mesh: Mesh) -> tuple[float, float]:
    """As a trial's, for a whole fitted mesh; and that of the gaps alone, where they are clearer."""
    kept = np.array([[*map(_kept, steps_and_gaps(way))] for way in (mesh, mesh.transposed())])
    return math.sqrt(np.maximum(kept @ (1, 1 / 3), 0).prod()), float(kept[:, 1].max())


def _tried(pixels: Pixels, waves: Plane) -> _Trial:
    mesh = fitting.follow(fitting.in_perspective(_patch(pixels, waves), whole=False), 2.5)
    scores = np.maximum([_scores(mesh), _scores(mesh.transposed())], 0)
    by_row, by_column = (np.median(d, (0, 1)) for d in np.gradient(mesh.centres, axis=(0, 1)))
    scale = mesh.pixels.shape[1] / pixels.shape[1]
    waves = np.linalg.pinv(np.stack([by_column, by_row], 1)) * scale
    clear, merit = np.sqrt(scores.prod(0)).tolist()
    # A weaver repeats a pick until the cell is about square, and charts those picks as one.
    oblong = math.log(np.hypot(*by_row) / np.hypot(*by_column))
    return _Trial(waves, clear, merit * math.exp(-_OBLONG * oblong**2))


def _patch(pixels: Pixels, waves: Plane) -> Mesh:
    """The part of an even lattice that has the most edges in both directions."""
    mesh = lay(pixels, waves)
    cells = mesh.sample(1, 1).astype(np.float32)
    inside = ~grown(~mesh.inside, 1)
    slopes = np.array(np.gradient(cells, axis=(0, 1)))
    changes = [blurred(np.sqrt(dot(d, d)) * inside, 1.5) for d in slopes]
    busy = cv2.blur(np.minimum(*changes), (PATCH, PATCH), borderType=cv2.BORDER_CONSTANT)
    top, left = (max(0, at - PATCH // 2) for at in divmod(int(busy.argmax()), busy.shape[1]))
    return replace(mesh, centres=mesh.centres[top : top + PATCH, left : left + PATCH].copy())


def _scores(mesh: Mesh) -> tuple[float, float]:
    """Clarity and merit, across.

    Where each cell is a whole figure, cells alternate (the next differs more than the next but one)
    and are uneven inside. And a few edges fit any lattice.
    """
    steps, gaps = steps_and_gaps(mesh)
    inside = ~grown(~mesh.inside, 1)
    fifths = mesh.sample(5, 1).astype(np.float32).reshape(*inside.shape, 5, 3)
    middles = fifths[:, :, 2]

    def energy(change: Plane) -> float:
        return float((dot(change, change) * inside[:, : change.shape[1]]).sum()) + 1

    near, far = (energy(middles[:, step:] - middles[:, :-step]) for step in (1, 2))
    alternating = min(max(near / far - 0.8, 0), 1)
    uneven = min(energy(fifths[:, :, 1] - fifths[:, :, 3]) / near, 0.6)
    edges = float(steps.weight.sum() ** 2 / ((steps.weight**2).sum() + 1e-6))
    clear = _kept(steps) + _kept(gaps) / 3
    merit = clear - _ALTERNATING * alternating - _UNEVEN * uneven - 2 / math.sqrt(edges + 1)
    merit -= 1.5 * max(0, _LEAST_STEPS - _kept(steps))
    return clear - 0.1 * alternating, merit


def _kept(seen: Evidence) -> float:
    """Half by the lattice, and half by the rows on either side, which chance cannot bend to fit."""
    wave, weight = seen.wave, seen.weight
    others = blurred(wave, 3, 1.5) - blurred(wave, 3, 0.1) * blurred(np.ones((1, 1)), 0.1, 1.5)
    by_neighbours = (wave * others.conj()).real.sum() / ((weight * abs(others)).sum() + 1e-9)
    return float(wave.real.sum() / (weight.sum() + 1e-9) + by_neighbours) / 2
