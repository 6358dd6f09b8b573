"""Errors whose message names the cause and can be shown to a person as it is.

SongketError
├── PhotoError      a picture cannot be read
├── ChartError      a weave chart is malformed
├── TracingError    a photo does not show single threads
├── ModelError      the network's weights cannot be had
├── CatalogueError  a name is unknown, or there is nothing to search
├── TransferError   an import, export or backup cannot be done
└── HomeError       the home folder cannot be used
"""

from typing import Literal

PhotoFault = Literal["empty", "not-image", "damaged", "too-large", "too-small"]


class SongketError(Exception):
    pass


class PhotoError(SongketError):
    """`fault` lets the chat say the same thing in the user's language."""

    def __init__(self, fault: PhotoFault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class ChartError(SongketError):
    def __init__(self, message: str, fault: Literal["broken", "too-large"] = "broken") -> None:
        super().__init__(message)
        self.fault = fault


class TracingError(SongketError):
    pass


class ModelError(SongketError):
    pass


class CatalogueError(SongketError):
    pass


class TransferError(SongketError):
    pass


class HomeError(SongketError):
    pass
