"""From a close-up photo to a chart (docs/contributor/tracing.md). Pure work on arrays.

pitch    the threads' spacing and direction, roughly
choice   which of those lattices fits, if any
mesh     where each cell lies in the photo
fitting  following perspective and wobble
counting how many cells lie in a plain gap
ground   the ground's colour and stripes
palette  the threads' colours
threads  what each cell holds
extent   where the cloth ends
voting   mending by repeats and mirror halves
places   finding a cell in the photo again
"""

from core.chart.tracing.places import Places, spot
from core.chart.tracing.tracer import SIDE, Tracing, shows_threads, trace

__all__ = ["SIDE", "Places", "Tracing", "shows_threads", "spot", "trace"]
