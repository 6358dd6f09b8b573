"""Catalogue pictures as an engine's features, each made once and cached."""

import logging
import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import numpy as np

from core import photo
from core.engines.interface import Engine, Features
from core.errors import PhotoError
from core.parts.looks import cloth_in
from core.progress import Progress, thread_map
from data.catalogue.charts import chart_of
from data.catalogue.motif import Picture
from data.files import read_photo, replacing
from data.gate import drawing_name
from data.home import Home, cache_folder

log = logging.getLogger(__name__)


def delete_features(home: Home, digests: Collection[str]) -> None:
    """Delete every engine's features of these photos. Those of a running import stay."""
    # What is made from a traced chart has a name that begins with its photo's digest too.
    for folder in home.cache.glob("*") if digests else ():
        for name in os.listdir(folder):  # noqa: PTH208 - Paths cost 0.1 s at 14,000 photos.
            if name.endswith((".npy", ".jpg")) and name.partition(".")[0] in digests:
                (folder / name).unlink(missing_ok=True)


class FeatureStore:
    def __init__(self, home: Home, engine: Engine) -> None:
        self._home = home
        self._engine = engine

    def features(self, pictures: Iterable[Picture], progress: Progress) -> dict[str, Features]:
        """By picture id, from the cache or else computed. A photo whose file is lost has none."""
        found = {picture: self._cached(picture) for picture in pictures}
        missing = [picture for picture, features in found.items() if features is None]
        computed = thread_map(
            self._computed, missing, "Learning the catalogue's pictures", progress
        )
        found.update(zip(missing, computed, strict=True))
        return {picture.id: made for picture, made in found.items() if made is not None}

    def _cached(self, picture: Picture) -> Features | None:
        try:
            features: Features = np.load(self._path(picture))
        except (OSError, ValueError, EOFError):  # Absent, or cut short by a power cut.
            return None
        return features

    def _computed(self, picture: Picture) -> Features | None:
        try:
            features = self._engine.describe(self._renders(picture))
        except PhotoError as error:  # One lost file must not stop every search.
            log.warning("%s is left out: %s", self._file(picture), error)
            return None
        with replacing(self._path(picture), durable=False) as scratch, scratch.open("wb") as file:
            np.save(file, features)
        return features

    def _renders(self, picture: Picture) -> Sequence[photo.Pixels]:
        if picture.drawing is None:
            content = read_photo(self._file(picture))
            if picture.mask:
                return [picture.mask.crop(photo.decode(content, 3 * self._engine.side))]
            return [cloth_in(self._engine, content)]
        return self._engine.renders(chart_of(picture), picture.drawing)

    def _file(self, picture: Picture) -> Path:
        return self._home.picture_path(picture.photo or "")

    def _path(self, picture: Picture) -> Path:
        if picture.traced:
            return self._home.cache / self._engine.key / f"{drawing_name(picture)}.npy"
        if picture.drawn:
            return cache_folder() / "starter" / self._engine.key / f"{drawing_name(picture)}.npy"
        return self._home.cache / self._engine.key / f"{picture.id}.npy"
