"""The one search that the chat and the command line share. It follows the catalogue's changes."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Container, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace

from core.engines.interface import Engine
from core.photo import Pixels
from core.progress import Progress, silent
from data.catalogue.motif import Picture
from data.catalogue.snapshot import Catalogue, load_catalogue, revision
from data.home import Home
from data.recognition.features import FeatureStore, delete_features
from data.recognition.matcher import Matcher, Result
from data.recognition.spool import Spool

log = logging.getLogger(__name__)

BATCH = 4000  # pictures whose features are in memory at once
RETRY_SECONDS = 60  # After a refit has failed, as on a full disk.
# The allocator keeps freed memory for each thread, so one thread does every fit.
_FITTER = ThreadPoolExecutor(1, "fit")


class Searcher:
    """All computing happens in threads, off the event loop."""

    def __init__(self, home: Home, engine: Engine, progress: Progress = silent) -> None:
        self.home = home
        self.engine = engine
        self._progress = progress
        self.store = FeatureStore(home, engine)
        self._features = Spool(home.cache)
        self._loaded: Catalogue | None = None
        self._usable: Catalogue | None = None  # `_loaded` without the pictures in `_lost`
        self._lost: set[str] = set()  # At the last fit, their files could not be read.
        self._matcher: Matcher | None = None
        self._loading, self._fitting = asyncio.Lock(), asyncio.Lock()
        self._in_background = False
        self._refit: asyncio.Task[None] | None = None
        self._retry_at = 0.0

    async def search(self, photo: bytes | Pixels, also: str | None = None) -> Result:
        """Raises PhotoError for bytes that are no usable picture."""
        return await asyncio.to_thread((await self.matcher()).analyse, photo, also)

    async def catalogue(self) -> Catalogue:
        """The catalogue as it is now, with no wait for a fit. Never call it in a transaction."""
        loaded = await self._load()
        self._begin_refit(loaded.revision)
        if self._usable is None:
            kept = {id_: p for id_, p in loaded.pictures.items() if id_ not in self._lost}
            self._usable = replace(loaded, pictures=kept) if self._lost else loaded
        return self._usable

    async def matcher(self) -> Matcher:
        """The fitted catalogue. Inside `in_background` it may be one change behind, so look up
        the motifs and pictures that it names in `catalogue()` before showing them."""
        if self._in_background and self._matcher:
            self._begin_refit(await revision(self.home.db))
            return self._matcher
        return await self.fitted()

    async def fitted(self) -> Matcher:
        """Wait until every change so far, by any process, has been fitted."""
        async with self._fitting:
            catalogue = await self._load()
            if self._matcher is None or self._matcher.catalogue.revision < catalogue.revision:
                self._matcher = await asyncio.wrap_future(_FITTER.submit(self._fit, catalogue))
                lost = catalogue.pictures.keys() - self._matcher.catalogue.pictures.keys()
                if lost != self._lost:
                    self._lost, self._usable = lost, None
            return self._matcher

    @asynccontextmanager
    async def in_background(self) -> AsyncIterator[None]:
        """Fit once. After that, searches go on with the previous index during each refit."""
        await self.fitted()
        self._in_background = True
        try:
            yield
        finally:
            self._in_background = False
            if self._refit:
                self._refit.cancel()
                await asyncio.wait([self._refit])

    async def without(self, digests: Container[str]) -> Matcher:
        """A fit that has learnt nothing from these photos. They are not even described for it."""
        catalogue = await self._load()
        kept = {id_: p for id_, p in catalogue.pictures.items() if (p.photo or "") not in digests}
        if len(kept) == len(catalogue.pictures):
            return await self.matcher()
        rest = replace(catalogue, pictures=kept)
        return await asyncio.wrap_future(_FITTER.submit(self._fit_known, rest))

    async def prepare(self, digests: Iterable[str]) -> None:
        """Describe stored photos before they join the catalogue, so that the refit is short."""
        pictures = [Picture(digest, motif="") for digest in digests]
        await asyncio.to_thread(self.store.features, pictures, self._progress)

    async def _load(self) -> Catalogue:
        current = await revision(self.home.db)
        async with self._loading:
            if self._loaded is None or self._loaded.revision < current:
                self._loaded, self._usable = await load_catalogue(self.home), None
            return self._loaded

    def _begin_refit(self, current: int) -> None:
        behind = self._matcher is not None and self._matcher.catalogue.revision < current
        idle = self._refit is None or self._refit.done()
        if self._in_background and behind and idle and time.monotonic() >= self._retry_at:
            self._refit = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while (await self.fitted()).catalogue.revision < await revision(self.home.db):
                pass  # It changed again meanwhile.
        except Exception:
            log.exception("The changed catalogue could not be fitted. Searches use the old one.")
            self._retry_at = time.monotonic() + RETRY_SECONDS

    def _fit(self, catalogue: Catalogue) -> Matcher:
        known = self._features
        gone = {id_ for id_ in known if id_ not in catalogue.pictures}
        delete_features(self.home, gone)
        for id_ in gone:
            del known[id_]
        return self._fit_known(catalogue)

    def _fit_known(self, catalogue: Catalogue) -> Matcher:
        known = self._features
        new = [p for p in catalogue.pictures.values() if p.teaches and p.id not in known]
        for start in range(0, len(new), BATCH):
            known.update(self.store.features(new[start : start + BATCH], self._progress))
        return Matcher(self.engine, catalogue, self._features)
