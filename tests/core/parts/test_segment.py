from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.parts.segment import runs


def test_noisy_bands_are_cut_where_they_change():
    rng = np.random.default_rng(0)
    rows = np.repeat([[0, 0], [1, 0], [1, 1], [0, 0]], [30, 8, 50, 12], axis=0)
    found = runs(rows + rng.normal(0, 0.1, rows.shape), penalty=0.5)
    assert found == [slice(0, 30), slice(30, 38), slice(38, 88), slice(88, 100)]


@pytest.mark.parametrize(("penalty", "count"), [(4.9, 2), (5.1, 1)])
def test_the_penalty_is_the_squared_error_that_a_cut_must_save(penalty, count):
    assert len(runs(np.repeat([0.0, 1.0], 10), penalty)) == count


def test_too_few_rows_make_one_run_and_none_make_none():
    assert runs(np.array([0.0, 9.0]), penalty=1, shortest=3) == [slice(0, 2)]
    assert runs(np.zeros((0, 4)), penalty=1) == []


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=3, max_size=8),
    st.floats(0.1, 60),
    st.integers(1, 3),
)
def test_no_other_cutting_costs_less(values, penalty, shortest):
    rows = np.array(values, float)

    def cost(edges):
        parts = [rows[a:b] for a, b in pairwise(edges)]
        if min(map(len, parts)) < shortest:
            return np.inf
        return sum(((part - part.mean(axis=0)) ** 2).sum() + penalty for part in parts)

    found = runs(rows, penalty, shortest)
    inner = range(1, len(rows))
    every = ([0, *cuts, len(rows)] for n in range(len(rows)) for cuts in combinations(inner, n))
    assert [run.start for run in found] == [0, *(run.stop for run in found[:-1])]
    assert cost([0, *(run.stop for run in found)]) == pytest.approx(min(map(cost, every)))
