import numpy as np

from core import cloth, photo
from core.fingerprint import NEAR, SAME, alike, fingerprint
from data import starter


def test_a_forwarded_copy_is_the_same_and_another_cloth_of_the_motif_is_not_even_near():
    rng = np.random.default_rng(0)
    originals, copies = {}, {}
    for number in range(6):
        pixels = cloth.sample(starter.chart("rangrang"), number, rng, 400)
        smaller_and_darker = (photo.shrink(pixels, 250) * 0.8).astype(np.uint8)
        originals[str(number)] = fingerprint(photo.encode(pixels))
        copies[str(number)] = fingerprint(photo.encode(smaller_and_darker, quality=50))
    for within in (SAME, NEAR):
        assert list(alike(originals, copies, within)) == [(name, name) for name in originals]
