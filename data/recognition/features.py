"""Catalogue pictures as an engine's features, each made once and cached."""

import logging
import os
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np

from core.engines.interface import Engine, Features
from core.errors import PhotoError
from core.progress import Progress, thread_map
from data.catalogue.charts import chart_of
from data.catalogue.motif import Picture
from data.files import read_photo, replacing
from data.gate import drawing_name
from data.home import Home, cache_folder

log = logging.getLogger(__name__)

LEARNT = 20_000  # photos and parts at most, so that a search and a fit cost no more after that


def lessons(pictures: Collection[Picture], most: int = LEARNT) -> list[Picture]:
    """What an engine learns from: the drawings, and then at most so many of the photos and parts
    that teach. Among those the motifs take turns, each giving its last picture first."""
    photos = defaultdict(list)
    for picture in pictures:
        if picture.teaches and not picture.drawn:
            photos[picture.motif].append(picture)
    turns = chain.from_iterable(zip_longest(*map(reversed, photos.values())))
    return [*(picture for picture in pictures if picture.drawn), *islice(filter(None, turns), most)]


def delete_features(home: Home, digests: Collection[str]) -> None:
    """Delete every engine's features of these photos."""
    # The name of what is made from a part or a traced chart begins with its photo's digest too.
    for folder in home.cache.glob("*") if digests else ():
        for name in os.listdir(folder):  # noqa: PTH208 - Paths cost 0.1 s at 14,000 photos.
            if name.endswith((".npy", ".jpg")) and name.partition(".")[0] in digests:
                (folder / name).unlink(missing_ok=True)


class FeatureStore:
    """Features are given by picture id."""

    def __init__(self, home: Home, engine: Engine) -> None:
        self._home, self._engine = home, engine
        self._own, self._starter = home.cache / engine.key, cache_folder() / "starter" / engine.key

    def cached(self, pictures: Iterable[Picture]) -> dict[str, Features]:
        found = {}
        for picture in pictures:
            try:
                found[picture.id] = np.load(self._path(picture))
            except (OSError, ValueError, EOFError):  # Absent, or cut short by a power cut.
                continue
        return found

    def features(
        self, pictures: Collection[Picture], progress: Progress, urgent: bool = True
    ) -> dict[str, Features]:
        """From the cache or else computed. A photo whose file is lost has none."""
        found = self.cached(pictures)
        jobs: dict[str | None, list[Picture]] = {}  # The parts of a photo share one look at it.
        for picture in pictures:
            if picture.id not in found:
                jobs.setdefault(picture.id if picture.drawn else picture.photo, []).append(picture)
        label = "Learning the catalogue's pictures"
        for made in thread_map(self._computed, list(jobs.values()), label, progress, urgent):
            found |= made
        return found

    def _computed(self, pictures: list[Picture]) -> dict[str, Features]:
        first, engine = pictures[0], self._engine
        photo = self._home.picture_path(first.photo or "")
        try:
            if first.drawing is None:
                made = engine.learn(read_photo(photo), [picture.mask for picture in pictures])
            else:
                made = [engine.describe(engine.renders(chart_of(first), first.drawing))]
        except PhotoError as error:  # One lost file must not stop every search.
            log.warning("%s is left out: %s", photo, error)
            return {}
        for picture, features in zip(pictures, made, strict=True):
            with replacing(self._path(picture), durable=False) as new, new.open("wb") as file:
                np.save(file, features)
        if first.photo and not photo.exists():  # It was erased meanwhile.
            delete_features(self._home, [first.photo])
        return {picture.id: features for picture, features in zip(pictures, made, strict=True)}

    def _path(self, picture: Picture) -> Path:
        name = drawing_name(picture) if picture.drawn else picture.id
        return (self._own if picture.photo else self._starter) / f"{name}.npy"
