import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from core.cloth import label


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.text("Wi ", max_size=40), st.integers(1, 60), st.sampled_from([(9, 900), (900, 9)]))
def test_no_words_or_photo_run_into_the_margin(words, times, shape):
    words *= times
    cloth = np.zeros((*shape, 3), np.uint8)
    page = label.draw(label.Label(words, words, cloth, [label.Entry(words, words, words)], words))
    pixels = np.asarray(page)
    assert page.width == label.WIDTH
    assert page.height < 2 * label.WIDTH + 100
    for strip in (pixels[20:-20, 14 : label.MARGIN], pixels[20:-20, -label.MARGIN : -14]):
        assert (strip == label.PAPER).all()
