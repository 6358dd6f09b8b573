"""The one search that the chat and the command line share. It follows the catalogue's changes."""

import asyncio
from collections.abc import Iterable
from pathlib import Path

from core.engines.interface import Engine, Features
from core.photo import Pixels, decode
from core.progress import Progress, silent
from data.catalogue.motif import Picture
from data.catalogue.snapshot import Catalogue, load_catalogue, revision
from data.home import Home
from data.recognition.features import FeatureStore, forget_features, picture_file
from data.recognition.matcher import Matcher, Result


class Searcher:
    """All computing happens in threads, off the event loop."""

    def __init__(self, home: Home, engine: Engine, progress: Progress = silent) -> None:
        self.home = home
        self.engine = engine
        self._progress = progress
        self.store = FeatureStore(home, engine)
        self._features: dict[str, Features] = {}
        self._matcher: Matcher | None = None
        self._refitting = asyncio.Lock()

    async def search(self, photo: bytes | Pixels, also: str | None = None) -> Result:
        """Raises PhotoError for bytes that are no usable picture."""
        matcher = await self.matcher()

        def run() -> Result:
            pixels = decode(photo, self.engine.side) if isinstance(photo, bytes) else photo
            return matcher.result(self.engine.query(pixels), also)

        return await asyncio.to_thread(run)

    async def catalogue(self) -> Catalogue:
        """The catalogue as it is now. Never call this inside a transaction."""
        return (await self.matcher()).catalogue

    async def matcher(self) -> Matcher:
        """The fitted catalogue, fitted again if any process has changed it."""
        current = await revision(self.home.db)
        async with self._refitting:
            if self._matcher is None or self._matcher.catalogue.revision < current:
                self._matcher = await asyncio.to_thread(self._fit, await load_catalogue(self.home))
            return self._matcher

    async def picture_file(self, picture: Picture) -> Path:
        return await asyncio.to_thread(picture_file, self.home, picture)

    async def prepare(self, digests: Iterable[str]) -> None:
        """Describe stored photos before they join the catalogue, so that no search waits."""
        pictures = [Picture(digest, motif="") for digest in digests]
        await asyncio.to_thread(self.store.features, pictures, self._progress)

    def _fit(self, catalogue: Catalogue) -> Matcher:
        known = self._features
        if self._matcher is None or known.keys() - catalogue.pictures.keys():
            forget_features(self.home, keep=catalogue.pictures)
        new = [picture for picture in catalogue.pictures.values() if picture.id not in known]
        self._features = {id_: known[id_] for id_ in catalogue.pictures if id_ in known}
        self._features |= self.store.features(new, self._progress)
        return Matcher(self.engine, catalogue, self._features)
