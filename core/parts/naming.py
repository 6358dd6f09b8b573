"""The one analysis of a photo: which motifs are on the cloth, where, and how surely."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from core.engines.interface import Evidence, Flags, Floats, Hint, Ints, Match, PatchIndex, Verdict
from core.parts.looks import WHOLE, Looks, Windows, within
from core.photo import Pixels, shrink

MOST_PARTS = 4
# Scores are near 1 for a perfect match, and average 0.
CLEAR = 0.16  # With this score for a photo that cloth fills, and no second motif, one look will do.
FOUND, FOUND_COSINE = 0.19, 0.19  # A window with this score and cosine shows a further motif,
OWN = 0.5  # if this share of its patches goes to that motif.
WHOLE_WEIGHT = 0.5  # of the whole cloth's scores, beside those of each motif's best window
RUNNER_UP = 2  # the weight of the cosine in ranking the motifs that were not found
FOUND_LEAD = 0.05  # of several motifs found over the rest, so that the impressions are theirs
WINDOW_DOUBT = 0.06  # One of many windows is more easily close by chance, so it needs this margin.
FAR, VERY_FAR = 0.3, 0.1  # of the photo: with no motif found, and with one that is not sure
PLAIN = 0.06  # of the cloth has corners


@dataclass(frozen=True)
class Found:
    box: Floats
    match: Match  # of this part alone


@dataclass(frozen=True)
class Analysis:
    match: Match  # The parts' motifs lead it, and its verdict is the first part's.
    parts: list[Found] = field(default_factory=list)
    hint: Hint | None = None
    wants_larger: bool = False


def analyse(looks: Looks, index: PatchIndex) -> Analysis:
    windows = looks.strips
    evidence = index.evidence(windows.vectors)
    scores = evidence.scores
    if not looks.is_cloth and evidence.margins[0, scores[0].argmax()] < WINDOW_DOUBT:
        return Analysis(replace(index.match(windows.vectors[0]), verdict="not-cloth"))
    others = scores.max(axis=1)[scores.argmax(axis=1) != scores[0].argmax()]
    enough = looks.box is WHOLE and scores[0].max() >= CLEAR and not (others >= FOUND).any()
    if not enough and not looks.wants_larger:
        windows = looks.windows
        evidence = index.evidence(windows.vectors)
    analysis = _named(looks.box, windows, evidence, index)
    hint = None if analysis.match.verdict == "match" else _hint(looks, evidence)
    return replace(analysis, hint=hint, wants_larger=not enough and looks.wants_larger)


def _named(box: Floats, windows: Windows, evidence: Evidence, index: PatchIndex) -> Analysis:
    scores = evidence.scores
    overall = WHOLE_WEIGHT * scores[0] + (1 - WHOLE_WEIGHT) * scores.max(axis=0)
    winners, strengths = scores.argmax(axis=1), scores.max(axis=1)
    owners = _owners(windows.masks, scores)
    parts: dict[int, Found] = {}
    for motif in sorted(set(winners.tolist()), key=lambda motif: -overall[motif]):
        won = np.flatnonzero(winners == motif)
        strongest = won[strengths[won].argmax()]
        own = owners == motif
        shown = (
            strengths[strongest] >= FOUND
            and evidence.cosines[won, motif].max() >= FOUND_COSINE
            and own[windows.masks[strongest]].mean() >= OWN
        )
        if (parts and not shown) or len(parts) == MOST_PARTS:
            continue
        margins = evidence.margins[won, motif] - WINDOW_DOUBT * (won > 0)
        verdict: Verdict = "match" if margins.max() > 0 else "unsure"
        window = won[margins.argmax()] if verdict == "match" else strongest
        match = index.ranked(windows.vectors[window], scores[window], verdict)
        parts[motif] = Found(within(box, _piece(own, windows.masks[strongest])), match)

    found, ranks = list(parts.values()), _ranks(overall, list(parts), evidence.cosines.max(axis=0))
    match = index.ranked(windows.vectors[0], ranks, found[0].match.verdict)
    if len(found) == 1:
        found = [Found(box if winners[0] in parts else found[0].box, match)]
    return Analysis(match, found)


def _ranks(overall: Floats, found: list[int], cosines: Floats) -> Floats:
    """Scores that put the motifs found first, in their order.

    A motif of many designs scores a little on any cloth, so the rest go also by their closeness.
    """
    ranks = overall + RUNNER_UP * (cosines - cosines[found[0]])
    rest = np.delete(ranks, found)
    lowest = rest.max(initial=-1) + 0.002 + FOUND_LEAD * (len(found) > 1)
    ranks[found] = overall[found] + max(0, lowest - overall[found].min())
    return np.asarray(ranks)


def _owners(masks: Flags, scores: Floats) -> Ints:
    """For each patch, the motif that does best in the windows over it. Small windows count most."""
    flat = masks.reshape(len(masks), -1)
    candidates = np.unique(scores.argmax(axis=1))
    votes = (flat / flat.sum(axis=1, keepdims=True) ** 2).T @ scores[:, candidates].clip(0) ** 2
    return np.asarray(candidates[votes.argmax(axis=1)].reshape(masks.shape[1:]))


def _piece(own: Flags, window: Flags) -> Floats:
    """The box round the piece of `own` that `window` shows most of, in fractions."""
    pieces = cv2.connectedComponents(own.astype(np.uint8), connectivity=4)[1]
    shown = pieces[own & window]
    piece = pieces == np.bincount(shown).argmax() if len(shown) else window
    # A ragged edge is trimmed.
    columns, rows = (np.flatnonzero(n > n.max() / 2) for n in (piece.sum(0), piece.sum(1)))
    corners = [[columns.min(), rows.min()], [columns.max() + 1, rows.max() + 1]]
    return np.asarray(np.divide(corners, own.shape[::-1]))


def _hint(looks: Looks, evidence: Evidence) -> Hint | None:
    if looks.share < (FAR if evidence.scores.max() < FOUND else VERY_FAR):
        return "far"
    return "plain" if _ornament(looks.pixels, looks.patches.cloth > 0) < PLAIN else None


def _ornament(pixels: Pixels, cloth: Flags) -> float:
    """The share of the cloth that has corners, which folds and stripes lack."""
    grey = np.log(cv2.cvtColor(shrink(pixels, 160), cv2.COLOR_RGB2GRAY) + np.float32(16))
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.8)
    weaker, stronger = np.sort(cv2.cornerEigenValsAndVecs(smooth, 9, 3)[..., :2]).transpose(2, 0, 1)
    corners = weaker > np.maximum(0.0005, stronger / 5)
    inside = cv2.resize(cloth.astype(np.uint8), grey.shape[::-1]) > 0
    return float((corners & inside).sum() / max(1, inside.sum()))
