"""Fitting the pooling on the tokens of made-up photos."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional  # type: ignore[import-not-found, unused-ignore]

from core.engines.dino.network import GRID, WIDTH, Floats32
from core.engines.dino.pooling import AXES, POOLED, ROOT_STEPS, Pooling, covariance
from core.engines.interface import Floats, Ints
from core.progress import Progress
from data.recognition.fitting.descent import FLOAT, Noise, Scale, array, descend, layer, new_layer
from data.recognition.fitting.examples import FIRST_INVENTED, NO_MOTIF, Lot, looks_in

HEAD_UNITS, HEAD_STEPS = 256, 400  # Fitted for longer, it names details of real cloth less well.
HEAD_KEPT = 0.55  # of the head's change to a token. At full strength it suits renders only.
INVENTED, DRAWN = 64, 32  # motifs in a step
TEMPERATURE = 0.07
POSITION_AXES = 16  # They say where in the frame a token lies, and are left out at the start.
NUISANCES = 400
MILDNESS = 3  # Only what varies this many times more than the last of them is much damped.
FEWEST_TOKENS = 40
NOISE = 0.3  # of the tokens' spread
SEEN = 72  # tokens of a cloth in a step


@dataclass(frozen=True)
class Panel:
    """The part of one picture that shows one motif."""

    lot: Lot
    rows: Ints

    @property
    def tokens(self) -> Floats32:
        return np.asarray(self.lot["token"][self.rows, :WIDTH], np.float32)

    def some(self, count: int, rng: Generator) -> Floats:
        return self._taken(rng.permutation(len(self.rows)), count)

    def window(self, count: int, rng: Generator) -> Floats:
        places = self.lot["place"][self.rows]
        offsets = np.abs(places - rng.choice(places)) * rng.lognormal(0, 0.25, 2)
        return self._taken(offsets.max(axis=1).argsort(), count)

    def _taken(self, order: Ints, count: int) -> Floats:
        return np.asarray(self.lot["token"][self.rows[np.resize(order[:count], count)], :WIDTH])


def fit(lots: Sequence[Lot], rng: Generator, progress: Progress) -> Pooling:
    motifs = _panels(lots)
    drawn = [own for motif, own in motifs.items() if motif < FIRST_INVENTED]
    invented = [own for motif, own in motifs.items() if motif >= FIRST_INVENTED and len(own) > 1]
    sample = [
        *invented[:: 1 + len(invented) // 800],
        *(own[:: 1 + len(own) // 50] for own in drawn),
    ]
    tokens = np.array([p.tokens for own in sample for p in own[:4] if len(p.rows) == GRID**2])
    scale = Scale(tokens.mean(axis=(0, 1)), float(tokens.std(axis=0).mean()))
    head = _head(_main_axes(tokens / scale.spread), invented, drawn, scale, rng, progress)
    plain = Pooling(
        projection=array(head[0]),
        head_in=array(head[1]),
        head_out=array(head[2]) * np.r_[1, [HEAD_KEPT] * AXES].astype(np.float32),
        centre=np.zeros(POOLED, np.float32),
        nuisance=np.zeros((0, POOLED), np.float32),
    )
    return _damped(plain, sample)


def _panels(lots: Sequence[Lot]) -> dict[int, list[Panel]]:
    motifs = defaultdict(list)
    for lot in lots:
        for look in looks_in(lot):
            if len(look) == GRID**2 and not look["crop"][0]:
                continue  # A whole cloth's parts are pooled from the finer look.
            for motif in sorted(set(look["motif"].tolist()) - {NO_MOTIF}):
                rows = np.flatnonzero(look["motif"] == motif)
                if len(rows) >= FEWEST_TOKENS:
                    motifs[motif].append(Panel(look, rows))
    return motifs


def _head(
    axes: Floats,
    invented: Sequence[Sequence[Panel]],
    drawn: Sequence[Sequence[Panel]],
    scale: Scale,
    rng: Generator,
    progress: Progress,
) -> list[Tensor]:
    """Two cloths of a motif and a window on a third should agree (InfoNCE)."""
    projection = torch.tensor(np.vstack([axes, np.zeros(AXES)])).float()
    layers = [projection, new_layer(WIDTH, HEAD_UNITS), 0 * new_layer(HEAD_UNITS, 1 + AXES)]

    noise = Noise(NOISE * scale.spread, rng)

    def applied() -> list[Tensor]:
        return [scale.applied(layers[0]), scale.applied(layers[1]), layers[2]]

    def loss() -> Tensor:
        motifs = [
            kind[n]
            for kind, count in ((invented, INVENTED), (drawn, DRAWN))
            for n in rng.permutation(len(kind))[:count].tolist()
        ]
        trios = [
            [own[n] for n in np.resize(rng.permutation(len(own)), 3).tolist()] for own in motifs
        ]
        size = int(rng.integers(25, 64))
        whole = [trio[n].some(SEEN, rng) for n in (0, 1) for trio in trios]
        windows = [trio[2].window(size, rng) for trio in trios]
        vectors = torch.cat([pooled(noise.added(np.array(t)), applied()) for t in (whole, windows)])
        vectors = _unit(vectors - vectors.mean(0))
        itself, motif = torch.eye(len(vectors)), torch.arange(len(trios)).repeat(3)
        logits = (vectors @ vectors.T).float() / TEMPERATURE - 1e4 * itself
        return functional.cross_entropy(logits, ((motif[:, None] == motif).float() - itself) / 2)

    descend(loss, layers, [1e-4, 1e-3, 1e-3], HEAD_STEPS, "Fitting the pooling", progress)
    return applied()


def pooled(tokens: Tensor, layers: Sequence[Tensor]) -> Tensor:
    """`Pooling.vectors` before its centring, for regions × tokens × WIDTH, with gradients."""
    head = layer(layer(tokens, layers[1]).relu_(), layers[2])
    points = _unit(layer(tokens, layers[0]) + head[..., 1:])
    weights = functional.normalize(head[..., :1].sigmoid(), p=1, dim=1)
    spread = _unit(points - weights.mT @ points)
    root = (spread * weights).mT @ spread
    root = _unit(root.flatten(1)).view_as(root)
    inverse = identity = torch.eye(AXES, dtype=FLOAT)
    for _ in range(ROOT_STEPS):
        step = 1.5 * identity - 0.5 * (inverse @ root)
        root, inverse = root @ step, step @ inverse
    return _unit(root.flatten(1))  # The whole matrix has the same cosines as its upper half.


def _unit(vectors: Tensor) -> Tensor:
    """As `functional.normalize`, whose gradient is far slower."""
    return vectors * ((vectors * vectors).sum(-1, keepdim=True) + 1e-12).rsqrt()


def _main_axes(tokens: Floats) -> Floats:
    """WIDTH × AXES: the half-whitened axes along which one picture's tokens differ most."""
    places = tokens.mean(axis=0)
    position = np.linalg.svd(places - places.mean(axis=0), full_matrices=False)[2][:POSITION_AXES]
    spread = (tokens - tokens.mean(axis=1, keepdims=True))[:, ::3].reshape(-1, WIDTH)
    spread -= spread @ position.T @ position
    variances, axes = np.linalg.eigh(spread.T @ spread)
    axes = axes[:, -AXES:] * variances[-AXES:] ** -0.25
    return np.asarray(axes / (spread @ axes).std())


def _damped(plain: Pooling, motifs: Sequence[Sequence[Panel]]) -> Pooling:
    """Centre the vectors, and damp the directions in which cloths of one motif differ most."""
    vectors = [plain.vectors([covariance(*plain.points(p.tokens)) for p in own]) for own in motifs]
    within = np.concatenate([own - own.mean(axis=0) for own in vectors])
    variances, axes = np.linalg.eigh(within.T @ within)
    variances, axes = variances[-NUISANCES:], axes[:, -NUISANCES:]
    usual = MILDNESS * variances[0]
    damping = 1 - np.sqrt(usual / (variances + usual))
    centre = np.concatenate(vectors).mean(axis=0)
    return replace(plain, centre=centre, nuisance=(axes * np.sqrt(damping)).T)
