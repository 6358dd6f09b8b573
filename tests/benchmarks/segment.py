"""Cut a sequence into homogeneous runs: a page into columns and words."""

import numpy as np

from core.engines.interface import Floats


def runs(rows: Floats, penalty: float, shortest: int = 1) -> list[slice]:
    """Cut `rows` (n × d, or n) into consecutive runs that cover it.

    The cuts minimise the squared distance of every row from its run's mean, plus `penalty` for
    each cut. So two runs of a and b rows are parted when their means lie further apart than
    √(penalty × (1/a + 1/b)). No run has fewer than `shortest` rows, unless it is the only one.
    The search is exact (dynamic programming) and takes time n² × d.
    """
    count = len(rows)
    if count == 0:
        return []
    centred = rows.reshape(count, -1) - rows.reshape(count, -1).mean(axis=0, dtype=np.float64)
    sums = np.vstack([np.zeros(centred.shape[1]), centred.cumsum(axis=0)])
    # A run's squared error is Σ|row|² − |Σ row|² / length, and the first term is the same in
    # total however we cut. cost[stop] is the rest, for the best cutting of rows[:stop].
    cost = np.full(count + 1, np.inf)
    cost[0] = 0
    last_start = np.zeros(count + 1, int)
    for stop in range(shortest, count + 1):
        starts = np.arange(stop - shortest + 1)
        totals = sums[stop] - sums[: len(starts)]
        options = cost[starts] - np.einsum("sd,sd->s", totals, totals) / (stop - starts)
        last_start[stop] = options.argmin()
        cost[stop] = options.min() + penalty
    found = []
    while count:
        found.append(slice(int(last_start[count]), count))
        count = found[-1].start
    return found[::-1]
