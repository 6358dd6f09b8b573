"""The one search that the chat and the command line share. It follows the catalogue's changes."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace

from core.engines.interface import Engine, Features
from core.photo import Pixels
from core.progress import Progress, silent
from data.catalogue import parts
from data.catalogue.motif import Picture
from data.catalogue.snapshot import Catalogue, load_catalogue, revision
from data.home import Home
from data.recognition.features import LEARNT, FeatureStore, delete_features, lessons
from data.recognition.matcher import Matcher, Result

log = logging.getLogger(__name__)

# New photos that a running bot learns between two fits. After an upgrade or an import there are
# thousands, and neither its start nor a person's question may wait for them all.
STEP = 50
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
        self._features: dict[str, Features] = {}  # of the last fit
        self._loaded: Catalogue | None = None
        self._usable: Catalogue | None = None  # `_loaded` without the pictures in `_lost`
        self._lost: set[str] = set()  # At the last fit, their files could not be read.
        self._matcher: Matcher | None = None
        self._fitted = -1  # the revision that `_matcher` has learnt in full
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
            self._usable = _less(loaded, self._lost)
        return self._usable

    async def matcher(self) -> Matcher:
        """The fitted catalogue. Inside `in_background` it may be behind, so look up the motifs
        and pictures that it names in `catalogue()` before showing them."""
        if self._in_background and self._matcher:
            self._begin_refit(await revision(self.home.db))
            return self._matcher
        return await self.fitted()

    async def fitted(self, progress: Progress | None = None, most: int = LEARNT) -> Matcher:
        """Wait until every change so far, by any process, has been fitted, or `most` new photos."""
        async with self._fitting:
            catalogue = await self._load()
            if self._matcher is None or self._fitted < catalogue.revision:
                stopped = False

                def report(label: str, done: int, total: int) -> None:
                    if stopped:  # Or the program could not end until all was learnt.
                        raise asyncio.CancelledError
                    (progress or self._progress)(label, done, total)

                unmapped = await parts.unmapped_photos(self.home.db)
                try:
                    fit = _FITTER.submit(self._fit, catalogue, report, most, unmapped)
                    self._matcher, lost, complete = await asyncio.wrap_future(fit)
                finally:
                    stopped = True
                self._fitted = catalogue.revision if complete else -1
                if lost != self._lost:
                    self._lost, self._usable = lost, None
            return self._matcher

    async def without(self, digests: Collection[str]) -> Matcher:
        """A fit that has learnt nothing from these photos, which need not be described for it."""
        catalogue = await self._load()
        own = {p.id for p in catalogue.pictures.values() if p.teaches and p.photo in digests}
        if not own:
            return await self.matcher()

        def fit() -> Matcher:
            rest = _less(catalogue, own)
            features, missing = self._known(rest)
            new = lessons(missing, STEP if self._in_background else LEARNT)
            return Matcher(self.engine, rest, features | self.store.features(new, self._progress))

        return await asyncio.wrap_future(_FITTER.submit(fit))

    @asynccontextmanager
    async def in_background(self) -> AsyncIterator[None]:
        """Fit once. After that, searches go on with the previous index during each refit."""
        await self.fitted(most=STEP)
        self._in_background = True
        try:
            yield
        finally:
            self._in_background = False
            if self._refit:
                self._refit.cancel()
                await asyncio.wait([self._refit])

    async def _load(self) -> Catalogue:
        current = await revision(self.home.db)
        async with self._loading:
            if self._loaded is None or self._loaded.revision < current:
                self._loaded, self._usable = await load_catalogue(self.home, self._loaded), None
            return self._loaded

    def _begin_refit(self, current: int) -> None:
        idle = self._refit is None or self._refit.done()
        due = self._fitted < current and time.monotonic() >= self._retry_at
        if self._in_background and idle and due:
            self._refit = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._fitted < await revision(self.home.db):  # It may change again meanwhile.
                await self.fitted(most=STEP)
        except Exception:
            log.exception("The changed catalogue could not be fitted. Searches use the old one.")
            self._retry_at = time.monotonic() + RETRY_SECONDS

    def _fit(
        self, catalogue: Catalogue, progress: Progress, most: int, unmapped: set[str]
    ) -> tuple[Matcher, set[str], bool]:
        """Also gives the pictures whose files are lost, and whether it has learnt all others."""
        photos = {id_.partition(".")[0] for id_ in self._features if id_ not in catalogue.pictures}
        delete_features(self.home, {photo for photo in photos if photo not in catalogue.pictures})
        features, missing = self._known(catalogue)
        # Mapping may show that a photo must not teach whole, so such a photo can wait.
        missing.sort(key=lambda p: (not p.drawn, p.id in self._lost, p.photo in unmapped))
        new = missing[: most + sum(picture.drawn for picture in missing)]
        learnt = self.store.features(new, progress, urgent=not self._in_background)
        self._features = features = features | learnt
        left = {picture.id for picture in missing} - features.keys()
        lost = left & (self._lost | {picture.id for picture in new})
        return Matcher(self.engine, _less(catalogue, lost), features), lost, left == lost

    def _known(self, catalogue: Catalogue) -> tuple[dict[str, Features], list[Picture]]:
        """The features that are at hand, and the pictures that have yet to be learnt."""
        wanted, known = lessons(catalogue.pictures.values()), self._features
        features = {p.id: known[p.id] for p in wanted if p.id in known}
        features |= self.store.cached(p for p in wanted if p.id not in known)
        return features, [picture for picture in wanted if picture.id not in features]


def _less(catalogue: Catalogue, ids: set[str]) -> Catalogue:
    if not ids:
        return catalogue
    kept = {id_: picture for id_, picture in catalogue.pictures.items() if id_ not in ids}
    return replace(catalogue, pictures=kept)
