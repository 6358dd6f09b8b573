"""Fitting the cloth finder and the pooling on the tokens of made-up photos."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional  # type: ignore[import-not-found, unused-ignore]

from core.engines.dino.network import GRID, WIDTH, Floats32
from core.engines.dino.pooling import AXES, BOTH_HALVES, ROOT_STEPS, SIZE, UPPER, Pooling
from core.engines.interface import Floats, Ints
from core.progress import Progress
from data.recognition.fitting.examples import FIRST_INVENTED, NO_MOTIF

FINDER_UNITS, FINDER_STEPS, FINDER_NOISE = 64, 1500, 0.7
HEAD_UNITS, HEAD_STEPS = 512, 900
HEAD_KEPT = 0.55  # of the head's change to a token. At full strength it suits renders only.
INVENTED, DRAWN = 64, 32  # motifs in a step
TEMPERATURE = 0.07
POSITION_AXES = 16  # They say where in the frame a token lies, and are left out at the start.
NUISANCES = 400
FEWEST_TOKENS = 30

Lot = NDArray[np.void]


@dataclass(frozen=True)
class Panel:
    """The part of one picture that shows one motif."""

    lot: Lot
    rows: Ints

    @property
    def tokens(self) -> Floats32:
        return np.asarray(self.lot["token"][self.rows], np.float32)

    def some(self, count: int, rng: Generator) -> Floats:
        return self._taken(rng.permutation(len(self.rows)), count)

    def window(self, count: int, rng: Generator) -> Floats:
        places = self.lot["place"][self.rows]
        offsets = np.abs(places - rng.choice(places)) * rng.lognormal(0, 0.25, 2)
        return self._taken(offsets.max(axis=1).argsort(), count)

    def _taken(self, order: Ints, count: int) -> Floats:
        return np.asarray(self.lot["token"][self.rows[np.resize(order[:count], count)]])


def fit(cloths: Sequence[Lot], surroundings: Sequence[Lot], progress: Progress) -> Pooling:
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    motifs = _panels(cloths)
    drawn = [own for motif, own in motifs.items() if motif < FIRST_INVENTED]
    invented = [own for motif, own in motifs.items() if motif >= FIRST_INVENTED and len(own) > 1]
    sample = [
        *invented[:: 1 + len(invented) // 800],
        *(own[:: 1 + len(own) // 50] for own in drawn),
    ]
    tokens = np.array([p.tokens for own in sample for p in own[:4] if len(p.rows) == GRID**2])
    mean, spread = tokens.mean(axis=(0, 1)), float(tokens.std(axis=0).mean())

    def scaled(tokens: Floats) -> Tensor:
        return (torch.tensor(tokens).float() - torch.tensor(mean)) / spread

    def arrays(layer: Tensor, *, first: bool = True) -> Floats32:
        """A first layer then takes tokens as the network gives them."""
        weights = layer.detach().numpy().copy()
        if first:
            weights[:-1] /= spread
            weights[-1] -= mean @ weights[:-1]
        return np.asarray(weights, np.float32)

    mixed = np.concatenate([*surroundings, *(lot[::40] for lot in cloths)])
    finder = _finder(mixed, scaled, rng, progress)
    head = _head(_main_axes(scaled(tokens).numpy()), invented, drawn, scaled, rng, progress)
    plain = Pooling(
        finder_in=arrays(finder[0]),
        finder_out=arrays(finder[1], first=False),
        projection=arrays(head[0]),
        head_in=arrays(head[1]),
        head_out=arrays(head[2], first=False) * np.r_[1, [HEAD_KEPT] * AXES].astype(np.float32),
        centre=np.zeros(SIZE, np.float32),
        nuisance=np.zeros((0, SIZE), np.float32),
    )
    return _damped(plain, sample)


def _panels(lots: Sequence[Lot]) -> dict[int, list[Panel]]:
    motifs = defaultdict(list)
    for lot in lots:
        labels = np.column_stack([lot["motif"], lot["picture"]])
        pairs, which = np.unique(labels, axis=0, return_inverse=True)
        for n, (motif, _) in enumerate(pairs.tolist()):
            rows = np.flatnonzero(which == n)
            if motif != NO_MOTIF and len(rows) >= FEWEST_TOKENS:
                motifs[motif].append(Panel(lot, rows))
    return motifs


def _finder(
    rows: Lot, scaled: Callable[[Floats], Tensor], rng: Generator, progress: Progress
) -> list[Tensor]:
    layers = [_new_layer(WIDTH, FINDER_UNITS), _new_layer(FINDER_UNITS, 1)]

    def loss() -> Tensor:
        batch = rows[rng.integers(len(rows), size=512)]
        tokens = scaled(batch["token"].copy())
        tokens += FINDER_NOISE * torch.randn_like(tokens)
        odds = _layer(_layer(tokens, layers[0]).relu(), layers[1])[:, 0]
        return functional.binary_cross_entropy_with_logits(
            odds, torch.tensor(batch["cloth"].astype(np.float32))
        )

    _descend(loss, layers, [2e-3, 2e-3], FINDER_STEPS, "Fitting the cloth finder", progress)
    return layers


def _head(
    axes: Floats,
    invented: Sequence[Sequence[Panel]],
    drawn: Sequence[Sequence[Panel]],
    scaled: Callable[[Floats], Tensor],
    rng: Generator,
    progress: Progress,
) -> list[Tensor]:
    """Two cloths of a motif and a window on a third should agree (InfoNCE)."""
    projection = torch.tensor(np.vstack([axes, np.zeros(AXES)])).float()
    layers = [projection, _new_layer(WIDTH, HEAD_UNITS), 0 * _new_layer(HEAD_UNITS, 1 + AXES)]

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
        whole = [trio[n].some(100, rng) for n in (0, 1) for trio in trios]
        windows = [trio[2].window(size, rng) for trio in trios]
        vectors = torch.cat([pooled(scaled(np.array(t)), layers) for t in (whole, windows)])
        vectors = functional.normalize(vectors - vectors.mean(0), dim=-1)
        itself, motif = torch.eye(len(vectors)), torch.arange(len(trios)).repeat(3)
        logits = vectors @ vectors.T / TEMPERATURE - 1e4 * itself
        return functional.cross_entropy(logits, ((motif[:, None] == motif).float() - itself) / 2)

    _descend(loss, layers, [1e-4, 1e-3, 1e-3], HEAD_STEPS, "Fitting the pooling", progress)
    return layers


def pooled(tokens: Tensor, layers: Sequence[Tensor]) -> Tensor:
    """`Pooling.vectors` before its centring, for regions × tokens × WIDTH, with gradients."""
    head = _layer(_layer(tokens, layers[1]).relu(), layers[2])
    points = functional.normalize(_layer(tokens, layers[0]) + head[..., 1:], dim=-1)
    weights = functional.normalize(head[..., :1].sigmoid(), p=1, dim=1)
    spread = functional.normalize(points - (points * weights).sum(1, keepdim=True), dim=-1)
    root = (spread * weights).mT @ spread
    root, inverse = root / root.norm(dim=(1, 2), keepdim=True), torch.eye(AXES)
    for _ in range(ROOT_STEPS):
        step = 1.5 * torch.eye(AXES) - 0.5 * inverse @ root
        root, inverse = root @ step, step @ inverse
    upper = root.flatten(1)[:, torch.tensor(UPPER[0] * AXES + UPPER[1])]
    return functional.normalize(upper * torch.tensor(BOTH_HALVES), dim=-1)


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
    vectors = [plain.vectors([plain.patches(p.tokens[None]) for p in own]) for own in motifs]
    within = np.concatenate([own - own.mean(axis=0) for own in vectors])
    variances, axes = np.linalg.eigh(within.T @ within)
    variances, axes = variances[-NUISANCES:], axes[:, -NUISANCES:]
    damping = 1 - np.sqrt(variances[0] / (variances + variances[0]))
    centre = np.concatenate(vectors).mean(axis=0)
    return replace(plain, centre=centre, nuisance=(axes * np.sqrt(damping)).T)


def _descend(
    loss: Callable[[], Tensor],
    layers: Sequence[Tensor],
    rates: list[float],
    steps: int,
    label: str,
    progress: Progress,
) -> None:
    groups = [{"params": [layer.requires_grad_()]} for layer in layers]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, steps, pct_start=0.1)
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        torch.autograd.backward(loss())
        optimiser.step()
        schedule.step()
        progress(label, step, steps)


def _new_layer(inputs: int, outputs: int) -> Tensor:
    return (2 * torch.rand(inputs + 1, outputs) - 1) * float(inputs**-0.5)


def _layer(inputs: Tensor, weights: Tensor) -> Tensor:
    return inputs @ weights[:-1] + weights[-1]
