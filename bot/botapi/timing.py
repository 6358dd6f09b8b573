"""Every rate and wait of the chat, so that tests and the demo can shorten them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True)
class Timing:
    """Times are in seconds."""

    paced: bool = True  # Keep to Telegram's flood limits.
    poll: int = 25
    answer: float = 60  # for Telegram to answer a call; an album can take most of it
    album_quiet: float = 1.5  # after an album's latest photo, before it counts as complete
    tap_answer: float = 3  # before a tap that is still queued has its spinner stopped
    repeated_tap: float = 120
    retry: float = 1  # the first wait after a fault; it doubles
    longest_retry: float = 30
    resend: Sequence[float] = (1, 15, 180)  # between a send's tries; after these it doubles
    flood: float = 600  # of floods that one call waits out in all
    suspect: float = 0.5  # from the start to an update that met two crashes; it doubles with each
    chores: float = 60
    stop: float = 5  # for handlers to finish when the bot is stopped
    beat: float = 10  # between the bot's examinations of itself
    silence: float = 60  # without one, before it counts as stuck
    held_up: float = 900  # that an update or a chore may take before that counts as a problem

    def waits(self) -> Iterator[float]:
        wait = self.retry
        while True:
            yield wait
            wait = min(2 * wait, self.longest_retry)

    def resend_waits(self) -> Iterator[float]:
        """Long, because each try may leave a copy in the chat."""
        yield from self.resend
        yield from (self.resend[-1] * 2**doublings for doublings in count(1))
