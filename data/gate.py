"""The only way to a photo, and to a crop or a drawing made from one. It asks who is looking."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from core import cloth, photo, sheet
from core.errors import SongketError
from data.catalogue.charts import chart_of, chart_text
from data.catalogue.motif import Language, Picture
from data.database import Database
from data.files import read_photo, replacing
from data.home import Home, cache_folder, digest_of
from data.photos import access
from data.photos.access import Viewer
from data.text import translate

ILLUSTRATION_SIDE = 640
CUT_FROM = 2.5  # A part is cut from a photo with this many times the side that it is shown at.

Wanted = Iterable[Picture | str]  # A string is a photo's digest.


class NotShown(SongketError):
    """A picture was hidden or erased after it had been chosen."""


@dataclass(frozen=True)
class File:
    """A JPEG that has passed the gate. Its methods block, so call them in a thread."""

    _home: Home
    picture: Picture

    def path(self) -> Path:
        """A drawing is rendered the first time that it is asked for."""
        picture = self.picture
        if picture.drawing is None:
            return self._home.picture_path(picture.photo or "")
        cache = self._home.cache if picture.traced else cache_folder()
        path = cache / "drawings" / f"{drawing_name(picture)}.jpg"
        if not path.exists():
            pixels = cloth.illustrate(chart_of(picture), picture.drawing, ILLUSTRATION_SIDE)
            with replacing(path, durable=False) as scratch:
                scratch.write_bytes(photo.encode(pixels, quality=80))
        return path

    def read(self) -> bytes:
        """The whole photo, also for a part. Raises PhotoError if the file is lost."""
        return read_photo(self.path())

    def pixels(self, side: int) -> photo.Pixels:
        """As it is shown: a part enlarged, and anything else whole. No crop is ever stored."""
        if mask := self.picture.mask:
            return photo.shrink(mask.crop(photo.decode(self.read(), int(CUT_FROM * side))), side)
        return self.whole(side)

    def whole(self, side: int) -> photo.Pixels:
        """All of the cloth, with a line round a part."""
        pixels, mask = photo.decode(self.read(), side), self.picture.mask
        return sheet.ringed(pixels, mask.pieces) if mask else pixels


async def files(home: Home, viewer: Viewer, wanted: Wanted) -> dict[str, File]:
    """By id and in order, without those that the viewer may not see."""
    passed = await _passing(home.db, viewer, _pictures(wanted))
    return {picture.id: File(home, picture) for picture in passed}


async def check(db: Database, viewer: Viewer, wanted: Wanted) -> None:
    """Raises NotShown. A send can wait a minute for its turn, so check again just before it."""
    pictures = _pictures(wanted)
    if len(await _passing(db, viewer, pictures)) < len(pictures):
        raise NotShown("A picture has just been hidden or erased.")


def upload_key(wanted: Wanted, *layout: object) -> str:
    """Names an upload made of these pictures. `layout` is whatever else changes its pixels.

    Its photos' digests are words in it, by which `uploads` refuses or forgets it.
    """
    pictures = _pictures(wanted)
    sources = [(picture.id, picture.drawn and chart_text(picture)) for picture in pictures]
    content = digest_of(repr((sheet.VERSION, cloth.VERSION, sources, layout)).encode())
    return " ".join([content, *(picture.photo for picture in pictures if picture.photo)])


async def why(db: Database, digest: str, language: Language) -> str | None:
    """Who can see a photo, and why, as plain text. None if there is no such photo."""
    if (reason := await access.reason(db, digest)) is None:
        return None
    role = reason.role and translate(language, f"sight-by-{reason.role}")
    because = translate(
        language,
        f"sight-because-{reason.why}",
        who=f"{role} ({reason.name})" if reason.name else role,
        when=translate(language, "sight-on", date=f"{reason.made:%Y-%m-%d}") if reason.made else "",
        record=str(reason.record),
    )
    return translate(language, f"sight-{reason.reach.name.lower()}", because=because.strip())


def drawing_name(picture: Picture) -> str:
    """For cached files. It changes with the chart and with the renderer."""
    version = digest_of(f"{cloth.VERSION}{chart_text(picture)}".encode())
    return f"{picture.id}.{version[:12]}"


def _pictures(wanted: Wanted) -> list[Picture]:
    return [Picture(each, motif="") if isinstance(each, str) else each for each in wanted]


async def _passing(db: Database, viewer: Viewer, pictures: list[Picture]) -> list[Picture]:
    seen = await access.visible(db, viewer, {each.photo for each in pictures if each.photo})
    return [picture for picture in pictures if not picture.photo or picture.photo in seen]
