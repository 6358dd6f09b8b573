"""Which of the likely lattices is the threads' own: each is tried on a patch of the photo."""

import math
from dataclasses import replace

import cv2
import numpy as np

from core.chart.tracing import mesh as meshes
from core.chart.tracing.mesh import Mesh
from core.chart.tracing.pitch import guesses
from core.chart.tracing.planes import Plane, blurred, dot, grown
from core.photo import Pixels

PATCH = 48  # cells along a side
TRIES = 8


def choose(pixels: Pixels) -> tuple[Plane, float] | None:
    """The best lattice's waves, as in `pitch.Guess`, and how clearly its threads show."""
    best, found = 0.0, None
    for guess in guesses(pixels, TRIES):
        weight = guess.strength**0.3
        if 0.85 * weight < best:  # Even a perfect fit would not win.
            break
        mesh = _patch(pixels, guess.waves)
        mesh = meshes.follow(meshes.in_perspective(mesh, whole=False), 2.5)
        clarity = math.sqrt(_clarity(mesh) * _clarity(mesh.transposed()))
        if clarity * weight > best:
            best, found = clarity * weight, (_waves(mesh, pixels), clarity)
    return found


def _patch(pixels: Pixels, waves: Plane) -> Mesh:
    """The part of an even lattice that has the most edges in both directions."""
    mesh = meshes.lay(pixels, waves)
    cells = mesh.sample(1, 1).astype(np.float32)
    inside = ~grown(~mesh.inside, 1)
    slopes = np.array(np.gradient(cells, axis=(0, 1)))
    changes = [blurred(np.sqrt(dot(d, d)) * inside, 1.5) for d in slopes]
    busy = cv2.blur(np.minimum(*changes), (PATCH, PATCH), borderType=cv2.BORDER_CONSTANT)
    top, left = (max(0, at - PATCH // 2) for at in divmod(int(busy.argmax()), busy.shape[1]))
    return replace(mesh, centres=mesh.centres[top : top + PATCH, left : left + PATCH].copy())


def _waves(mesh: Mesh, pixels: Pixels) -> Plane:
    by_row, by_column = (np.median(d, (0, 1)) for d in np.gradient(mesh.centres, axis=(0, 1)))
    scale = mesh.pixels.shape[1] / pixels.shape[1]
    return np.asarray(np.linalg.inv(np.stack([by_column, by_row], 1)) * scale)


def _clarity(mesh: Mesh) -> float:
    """From 0 to about 0.8: how well the edges between columns keep to the lattice."""
    axis = meshes.phases_across(mesh)
    gaps = axis.wave - axis.steps, axis.weight - axis.step_weight
    clarity = _kept(axis.steps, axis.step_weight) + 0.33 * _kept(*gaps)
    # Cells less like the next than the next but one are whole figures, not threads.
    cells, inside = mesh.sample(1, 1).astype(np.float32), ~grown(~mesh.inside, 1)
    near, far = (
        float((dot(d, d) * inside[:, step:]).sum()) + 1
        for step in (1, 2)
        for d in [cells[:, step:] - cells[:, :-step]]
    )
    return max(0.0, clarity - 0.3 * max(0.0, near / far - 1))


def _kept(wave: Plane, weight: Plane) -> float:
    """Half by the lattice, and half by the rows on either side, which chance cannot bend to fit."""
    others = blurred(wave, 3, 1.5) - blurred(wave, 3, 0.1) * blurred(np.ones((1, 1)), 0.1, 1.5)
    by_neighbours = (wave * others.conj()).real.sum() / ((weight * abs(others)).sum() + 1e-9)
    return float(wave.real.sum() / (weight.sum() + 1e-9) + by_neighbours) / 2
