"""Kernel ridge regression from picture vectors onto motifs, at a cost that stays bounded."""

from collections.abc import Sequence

import cv2
import numpy as np

from core.engines.interface import KINDS, Collection, Evidence, Features, Flags, Floats, Ints
from core.ranking import unit

SHARPNESS = 2.0  # of the kernel exp(SHARPNESS × (cosine − 1))
RIDGE = 0.003
PROTOTYPES = 1900  # in all: a query costs one dot product with each, and fitting their cube
MERGED = 4000  # at most, of one motif's examples, so that memory does not grow with its photos
# A chart's designs differ widely, so among drawn motifs this much of a score is the cosine with the
# closest example.
CLOSEST = 0.5
KNOWN_BONUS = 0.02  # for a motif whose look is known from cloth, over one that is only described

# To be sure of a motif, a region needs this cosine with one of its renders. Any two photos in one
# style are alike, so with a photo it needs a share of what that motif's photos have together.
NEAR_RENDER = 0.15
NEAR_PHOTOS, NEAR_ANY_PHOTO = 0.6, 0.18
ONE_CLOTH = 0.9  # what photos of a single cloth have, and so what is assumed of a single photo
# Where another motif has a photo in the same style, it shows what that style alone gives. Then it
# is enough to be so far ahead of every other motif.
IN_STYLE, AHEAD = 0.16, 0.13
# A score and its lead that add up to more or less than USUAL ease or raise the cosine needed.
USUAL, MOST, EASING = 0.4, 0.7, 0.25
LEAST_LEAD = 0.03
# The more motifs have photos, the more often a wrong one is near by chance. So to be sure by a
# photo, a score must lead by this much for each unit of the log of their number.
CROWD_LEAD = 0.03
# A render is about as far from its own cloth as from a relative's. So to be sure by a render, its
# score, less half the runner-up's, plus a third of that cosine must also reach this.
SURE_SCORE = 0.31

# One of several parts is more easily close by chance, so it needs a further margin. But its kind
# is evidence too, and the more so the fewer motifs have that kind: few are rows of triangles.
PART_DOUBT = 0.225
KIND_SCORE, KIND_MARGIN = 0.05, 0.19  # for each unit of the log of how much likelier it makes one

# A photo teaches nothing if, when it is left out, another motif leads its own by this much. The
# first is for one that is also near that motif's photos.
DOUBTED, DOUBTED_FROM_AFAR = 0.17, 0.3
IGNORED = 1e4  # the ridge of such a photo


class Classifier:
    """No motif gets a head start from having more photos than another, or from being drawn."""

    def __init__(self, features: Sequence[Features], collection: Collection) -> None:
        """`features` hold each picture's directions, in rows. Each ends with its share of KINDS."""
        self._seen = collection.seen
        examples: list[tuple[list[Features], list[Features]]] = [([], []) for _ in self._seen]
        for rows, motif, is_drawn in zip(features, collection.motif, collection.drawn, strict=True):
            examples[motif][int(is_drawn)].append(rows)
        photos, renders = np.array([[sum(map(len, own)) for own in each] for each in examples]).T
        self._closest = CLOSEST * float((renders > 0).mean())
        self._lead = CROWD_LEAD * np.log(np.count_nonzero(photos) or 1)
        most = _fair_share((photos + renders).tolist())
        groups, needs = zip(*(_prototypes(*each, most) for each in examples), strict=True)
        counts = np.array([len(group) for group in groups])
        self._prototypes = np.concatenate(groups, dtype=np.float32)
        self._needs = np.concatenate(needs, dtype=np.float32)
        del groups
        self._rendered = self._needs < NEAR_ANY_PHOTO
        self._starts = np.cumsum(counts) - counts
        self._owners = np.arange(len(counts)).repeat(counts)

        cosines = self._prototypes @ self._prototypes.T
        kept = np.minimum(photos, most)
        supply = np.column_stack([np.ones(len(kept)), kept, np.sqrt(kept), renders > 0])
        ridges = RIDGE * counts[self._owners]
        own = np.flatnonzero(~self._rendered)
        left_out = self._regress(cosines, ridges, supply, own)
        doubted = own[self._doubted(own, left_out, cosines[own], collection)]
        if len(doubted):
            self._prototypes[doubted] = cosines[doubted] = cosines[:, doubted] = 0
            ridges[doubted] = IGNORED
            self._regress(cosines, ridges, supply, own[:0])
        rivals = (self._owners[:, None] != self._owners) & ~self._rendered
        self._has_rival = ~self._rendered & (cosines.max(1, where=rivals, initial=0) >= IN_STYLE)
        # Squared, since a motif's pictures also show its borders and fillings.
        kinds = _kinds(np.add.reduceat(_kinds(self._prototypes), self._starts) ** 2)
        self._kind_ratios = kinds / kinds.mean(axis=0)

    def _regress(self, cosines: Floats, ridges: Floats, supply: Floats, asked: Ints) -> Floats:
        """Fit the weights. Return the scores that each `asked` prototype would get if it were left
        out, which ridge regression gives without a refit."""
        gram, motifs = _kernel(cosines), len(supply)
        gram[np.diag_indices_from(gram)] += ridges
        targets = np.eye(motifs, dtype=np.float32)[self._owners] - 1 / motifs
        inverse = cv2.invert(gram)[1]  # numpy's works on several copies in double precision.
        weights = inverse @ targets

        # With more examples a motif scores higher on any cloth at all, and its scores spread
        # wider. Take out as much of both as the supply of examples explains. The rest is kept,
        # since it comes from how varied the motif is.
        taught = np.minimum.reduceat(ridges, self._starts) < IGNORED
        explained = (supply @ np.linalg.pinv(supply * taught[:, None])).astype(np.float32)
        spread = explained @ np.log((weights * (cosines @ weights)).sum(axis=0).clip(1e-6)) / 2
        scale = np.exp(spread.mean() - spread)
        self._weights = weights * scale
        self._baseline = explained @ weights.sum(axis=0) * scale * np.exp(-SHARPNESS) * taught
        left_out = targets[asked] - weights[asked] / inverse.diagonal()[asked, None]
        return np.asarray(left_out * scale - self._baseline)

    def _doubted(self, own: Ints, scores: Floats, cosines: Floats, collection: Collection) -> Flags:
        """Which of these photos are probably named wrongly, by their `scores` when left out.

        Drawings alone never overrule the first sight of a motif, nor one relative another.
        """
        named, rows = self._owners[own], np.arange(len(own))
        others = np.where(collection.family[named, None] == collection.family, -1, scores)
        other = others.argmax(axis=1)
        lead = others[rows, other] - scores[rows, named]
        theirs = (self._owners == other[:, None]) & ~self._rendered
        near = (theirs & (cosines > self._needs)).any(axis=1)
        sights = np.bincount(collection.motif[~collection.described], minlength=len(self._seen))
        return np.asarray(
            (near & (lead > DOUBTED)) | (sights[named] > 1) & (lead > DOUBTED_FROM_AFAR)
        )

    def evidence(self, vectors: Floats, *, of_parts: bool = False) -> Evidence:
        cosines = (self._prototypes @ vectors.T).T
        scores = _kernel(cosines) @ self._weights - self._baseline
        scores += KNOWN_BONUS * (self._seen - self._seen.mean())
        closest = np.maximum.reduceat(cosines, self._starts, axis=1)
        scores += self._closest * (closest - closest.mean(axis=1, keepdims=True) - scores)
        # The map may be wrong, so a kind never rules a motif out.
        by_kind = np.log((2 * _kinds(vectors) @ self._kind_ratios.T + 1) / 3) * of_parts
        scores += KIND_SCORE * by_kind
        second = np.sort(scores)[:, -2:-1] if len(self._seen) > 1 else -LEAST_LEAD * 2
        easing = EASING * ((2 * scores - second).clip(max=MOST) - USUAL)
        spare = cosines - self._needs
        by_render, by_photo = (
            np.maximum.reduceat(np.where(own, spare, -1), self._starts, axis=1) + easing
            for own in (self._rendered, ~self._rendered)
        )
        if len(self._seen) > 1:  # One motif alone always scores 0.
            by_render = np.minimum(by_render, scores - second / 2 + closest / 3 - SURE_SCORE)
            by_photo = np.minimum(by_photo, scores - second - self._lead)
        next_closest = np.sort(closest)[:, -2:][:, :1]
        ahead = np.where(self._has_rival, cosines - next_closest - AHEAD, -1)
        by_rival = np.maximum.reduceat(ahead, self._starts, axis=1)
        margins = np.max([by_render, by_photo, by_rival], axis=0)
        margins += KIND_MARGIN * by_kind - PART_DOUBT * of_parts
        may_be_sure = self._seen & (scores - second >= LEAST_LEAD)
        return Evidence(scores, closest, np.where(may_be_sure, margins, -1))


def _prototypes(
    photos: list[Features], drawings: list[Features], most: int
) -> tuple[Floats, Floats]:
    """About `most` prototypes of one motif, and the cosine that each needs to be sure."""
    kinds = []
    if photos:
        vectors = _units(photos[:: 1 + len(photos) // MERGED])
        count = len(vectors)
        alike = ((vectors.sum(axis=0) ** 2).sum() - count) / (count * (count - 1) or 1)
        need = NEAR_PHOTOS * (alike if count > 1 else ONE_CLOTH)
        share = max(1, most - min(most // 2, sum(map(len, drawings))))
        kinds.append((_merged(vectors, share), max(need, NEAR_ANY_PHOTO)))
        most = max(1, most - len(kinds[0][0]))
    if drawings:
        kinds.append((_merged(_units(drawings), most), NEAR_RENDER))
    needs = [np.full(len(vectors), need) for vectors, need in kinds]
    return np.concatenate([vectors for vectors, _ in kinds]), np.concatenate(needs)


def _kinds(vectors: Floats) -> Floats:
    shares = vectors[:, -len(KINDS) :].clip(0) + 1e-4
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def _units(pictures: list[Features]) -> Floats:
    return unit(np.concatenate(pictures, dtype=np.float32))


def _kernel(cosines: Floats) -> Floats:
    likeness: Floats = np.exp(SHARPNESS * (cosines - 1))
    return likeness


def _fair_share(counts: list[int]) -> int:
    """The most prototypes that a motif may keep, for all to fit in PROTOTYPES."""
    shares = np.arange(1, min(max(counts), PROTOTYPES) + 1)
    return max(1, int((np.minimum.outer(shares, counts).sum(axis=1) <= PROTOTYPES).sum()))


def _merged(vectors: Floats, most: int) -> Floats:
    """At most `most` prototypes, by two rounds of k-means from evenly spaced examples."""
    if len(vectors) <= most:
        return vectors
    centres: Floats = vectors[np.linspace(0, len(vectors) - 1, most).astype(int)]
    for _ in range(2):
        nearest = (vectors @ centres.T).argmax(axis=1)
        centres = unit((np.unique(nearest)[:, None] == nearest).astype(np.float32) @ vectors)
    return centres
