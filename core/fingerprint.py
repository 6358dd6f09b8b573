"""A perceptual hash, which a picture keeps when it is resized, recompressed or brightened."""

from collections.abc import Iterator, Mapping

import cv2
import numpy as np

from core.photo import decode, resize

SIDE = 64
FREQUENCIES = 16  # 256 bits. The usual 64 see little of a fine weave but its lighting.
FLAT = 0.1  # grey levels. Rounding to whole levels alone gives a frequency about 0.2.
# Bits in which two fingerprints may differ. Unrelated pictures differ in about half, and a drawn
# cloth differs from its small, coarse copy in 30 at most.
NEAR = 80  # to point it out to a curator
SAME = 40  # to take it for a copy unasked


def fingerprint(jpeg: bytes) -> bytes:
    """Whether each of the lowest cosine frequencies is above their median.

    Empty for a picture with no detail, since all such pictures would pass for one.
    """
    grey = resize(decode(jpeg, 4 * SIDE), SIDE, SIDE).mean(axis=2)
    lowest = np.asarray(cv2.dct(grey), float)[:FREQUENCIES, :FREQUENCIES]
    if np.median(np.abs(lowest)) < FLAT:
        return b""
    return np.packbits(lowest > np.median(lowest)).tobytes()


def alike(
    some: Mapping[str, bytes], others: Mapping[str, bytes], within: int
) -> Iterator[tuple[str, str]]:
    """The names of each pair of fingerprints that differ in at most so many bits."""
    names = list(others)
    words = np.frombuffer(b"".join(others.values()), np.uint64).reshape(-1, FREQUENCIES**2 // 64)
    columns = words.T.copy()  # 4 × others, which sums several times faster than others × 4
    for name, bits in some.items():
        differing = np.bitwise_count(columns ^ np.frombuffer(bits, np.uint64)[:, None])
        for at in np.flatnonzero(differing.sum(axis=0, dtype=np.uint16) <= within):
            yield name, names[at]
