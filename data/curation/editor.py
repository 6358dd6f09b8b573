"""Who makes a change."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from data.catalogue.changes import Outcome, Refused, changing
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue, load_catalogue, save_motif
from data.database import Database
from data.home import Home
from data.photos.refusals import By


@dataclass(frozen=True)
class Editor:
    home: Home
    curator: int | None = None  # None: the operator
    preview: bool = False
    origin: str | None = None  # what was tapped, for `changes.made_by`

    @property
    def db(self) -> Database:
        return self.home.db

    @property
    def by(self) -> By:
        return By("curator" if self.curator else "operator", self.curator)

    async def motifs(self) -> Catalogue:
        """The catalogue without its photos, as it is now: another curator may have been quicker."""
        return await load_catalogue(self.home, with_photos=False)

    async def current(self, motif: Motif, *, new: bool = False) -> Motif:
        """A `new` one is added, or comes back if it was deleted."""
        if new:
            await save_motif(self.db, motif)
        if current := (await self.motifs()).motifs.get(motif.id):
            return current
        raise Refused("motif-gone", motif.name)

    def changing(
        self, kind: str, motif: Motif | None = None, detail: str = "", record: int | None = None
    ) -> AbstractAsyncContextManager[Outcome]:
        return changing(
            self.db,
            kind,
            curator=self.curator,
            title=motif.name if motif else "",
            detail=detail,
            record=record,
            motif=motif.id if motif else None,
            origin=self.origin,
            preview=self.preview,
        )
