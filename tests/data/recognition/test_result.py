import json
from dataclasses import replace

import pytest

from data.recognition.result import Part, Result

OUTLINE = [[0, 0], [1, 0], [1, 0.5], [0, 0.5]]
ONE = Result("match", {"keker": 0.9, "pulir": 0.1}, {"Setia": 0.9}, {"Setia": ["keker.0"]})
OTHER = Result("unsure", {"pulir": 0.5}, {"Rukun": 0.5}, {"Rukun": ["pulir.0"]})


@pytest.mark.parametrize("parts", [[], [ONE], [OTHER], [ONE, OTHER]])
def test_a_stored_result_comes_back_whole(parts):
    result = replace(ONE, parts=[Part(OUTLINE, p) for p in parts], hint="far", wants_larger=True)
    assert Result.from_json(result.to_json()) == result


def test_a_result_stored_by_the_first_release_loads():
    kept = {key: getattr(ONE, key) for key in ("verdict", "motifs", "impressions", "pictures")}
    assert Result.from_json(json.dumps(kept | {"categories": {"flora": 1.0}})) == ONE
