"""The features of a large catalogue, kept out of memory between fits."""

import io
import weakref
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

import numpy as np

from core.engines.interface import Features

IN_MEMORY = 16 * 2**20


class Spool(MutableMapping[str, Features]):
    """Arrays in one temporary file in `folder`, for one thread at a time.

    Reading one back is much quicker than opening its own cached file again.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = SpooledTemporaryFile(IN_MEMORY, dir=str(folder))  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._places: dict[str, tuple[int, int, np.dtype[Any], tuple[int, ...]]] = {}

    def __getitem__(self, key: str) -> Features:
        offset, size, dtype, shape = self._places[key]
        self._file.seek(offset)
        return np.ndarray(shape, dtype, bytearray(self._file.read(size)))

    def __setitem__(self, key: str, features: Features) -> None:
        offset = self._file.seek(0, io.SEEK_END)
        if offset <= IN_MEMORY < offset + features.nbytes:
            self._folder.mkdir(parents=True, exist_ok=True)
        size = self._file.write(features.tobytes())
        self._places[key] = offset, size, features.dtype, features.shape

    def __delitem__(self, key: str) -> None:
        offset, size, *_ = self._places.pop(key)
        self._file.seek(offset)
        self._file.write(bytes(size))  # The photo may have been erased.

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
