"""The site's folder, and what takes long to write there: pictures, charts and pattern sheets."""

import io
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout
from PIL import Image, ImageOps

from core import sheet
from core.chart import Basis
from core.chart.files import write as chart_file
from core.chart.sheet import pdf
from core.errors import PhotoError, TransferError
from core.progress import Progress, thread_map
from data.catalogue.charts import chart_of, chart_text
from data.catalogue.motif import LANGUAGES, Language, Picture, slug
from data.catalogue.snapshot import Catalogue
from data.charts import words
from data.files import replacing
from data.gate import ILLUSTRATION_SIDE, File
from data.home import digest_of
from data.text import translate

MARK = ".songket-site"
OWNED = (*LANGUAGES, "pictures", "charts", "search")  # All else, such as .git or CNAME, is left.
READABLE = 0o644  # A web server runs as another user.
SMALL, MEDIUM = (200, 55), (560, 60)  # Side and quality. Two small ones fit across a cheap phone.


@dataclass(frozen=True)
class SitePicture:
    picture: Picture
    whole: str
    small: str
    medium: str  # Only a motif's first picture has one.
    weight: int  # of the small one, in bytes


@dataclass(frozen=True)
class SiteChart:
    basis: Basis
    picture: str
    sheets: dict[Language, str]


class SiteFolder:
    """Names are relative to it, with forward slashes. It may be used from several threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: set[str] = set()

    def write(self, name: str, content: bytes) -> int:
        with self.file(name) as scratch:
            return scratch.write_bytes(content)

    def keep(self, name: str, make: Callable[[], bytes]) -> int:
        """For a file named by its content, which an earlier run may have made. Returns its size."""
        path = self.path / name
        if not (path.is_file() and (size := path.stat().st_size)):
            return self.write(name, make())
        self._written.add(name)
        return size

    @contextmanager
    def file(self, name: str) -> Iterator[Path]:
        with replacing(self.path / name, durable=False) as scratch:
            yield scratch
            scratch.chmod(READABLE)
        self._written.add(name)

    def remove_the_rest(self) -> None:
        for folder in OWNED:
            for path in (self.path / folder).glob("*"):
                if f"{folder}/{path.name}" not in self._written:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
        for scratch in self.path.glob(".*.partial"):  # of a run that was killed
            scratch.unlink()


@contextmanager
def site_folder(path: Path) -> Iterator[SiteFolder]:
    """Files are deleted only in a folder that was empty when it was first published to."""
    if path.exists() and not path.is_dir():
        raise TransferError(f"{path} is a file. Name a folder for the site.")
    others = (each for each in path.glob("*") if not each.name.startswith("."))
    if not (path / MARK).exists() and (other := next(others, None)):
        raise TransferError(
            f"{path} holds other files, such as {other.name}. Name a new or empty folder, "
            "or one that `songket publish` made."
        )
    path.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path / f"{MARK}.lock", blocking=False):
            (path / MARK).touch()
            folder = SiteFolder(path)
            yield folder
            folder.remove_the_rest()
    except Timeout:
        raise TransferError(f"Another `songket publish` is writing to {path}.") from None


def page_of(kind: str, name: str) -> str:
    """Safe as a file name anywhere, and different for different names."""
    short = slug(name)[:60]
    return f"{kind}-{short}" if short == name else f"{kind}-{short}-{digest_of(name.encode())[:6]}"


def write_pictures(
    files: Iterable[File], folder: SiteFolder, language: Language, progress: Progress
) -> tuple[dict[str, list[SitePicture]], list[str]]:
    """Those written, by motif and in order, and the stored files that are missing or damaged."""
    files, written, lost = list(files), dict[str, list[SitePicture]](), []
    firsts = {file.picture.motif: file for file in reversed(files)}

    def write(file: File) -> SitePicture | None:
        picture, name = file.picture, f"pictures/{file.path().stem}"
        whole = f"{name}-{language}.jpg" if picture.drawn else f"{name}.jpg"
        name = f"pictures/{picture.id}" if picture.mask else name  # Parts share their whole cloth.
        small, medium = f"{name}-s.webp", f"{name}-m.webp" if file is firsts[picture.motif] else ""
        try:
            weight = folder.keep(small, partial(_square, file, *SMALL))
            folder.keep(whole, partial(_tagged, file, language) if picture.drawn else file.read)
            if medium:
                folder.keep(medium, partial(_square, file, *MEDIUM))
        except PhotoError:
            return None
        return SitePicture(picture, whole, small, medium, weight)

    made = thread_map(write, files, "Writing the pictures", progress)
    for file, each in zip(files, made, strict=True):
        if each:
            written.setdefault(file.picture.motif, []).append(each)
        else:
            lost.append(str(file.path()))
    return written, lost


def write_charts(
    catalogue: Catalogue, folder: SiteFolder, progress: Progress
) -> dict[str, SiteChart]:
    """By motif. A drawing made from a description is nothing to weave from, so it has none."""

    def write(drawing: Picture) -> SiteChart:
        chart, name = chart_of(drawing), catalogue.motifs[drawing.motif].name
        whole = chart.basis != "traced"
        picture, sheets = f"charts/{digest_of(chart_text(drawing).encode())}.png", {}
        folder.keep(picture, partial(chart_file, chart, "png"))
        for language in LANGUAGES:
            repeat = words.repeat(language, chart, whole=True) if whole else None
            said = words.sheet(language, chart, name, notes=[repeat])
            sheets[language] = f"charts/{digest_of(repr((picture, said)).encode())}.pdf"
            folder.keep(sheets[language], partial(pdf, said))
        return SiteChart(chart.basis, picture, sheets)

    drawings = filter(None, map(catalogue.drawing_of, catalogue.motifs))
    charted = [drawing for drawing in drawings if chart_of(drawing).basis != "described"]
    made = thread_map(write, charted, "Writing the charts", progress)
    return {drawing.motif: chart for drawing, chart in zip(charted, made, strict=True)}


def drawing_tag(drawing: Picture, language: Language) -> str:
    described = chart_of(drawing).basis == "described"
    return translate(language, "described-tag" if described else "site-drawn")


def _tagged(file: File, language: Language) -> bytes:
    """A drawing that is saved or passed on still says what it is."""
    pixels, tag = file.pixels(ILLUSTRATION_SIDE), drawing_tag(file.picture, language)
    return sheet.single(sheet.Tile(pixels, tag=tag), ILLUSTRATION_SIDE, sheet.SHEET_BYTES)


def _square(file: File, side: int, quality: int) -> bytes:
    image = ImageOps.fit(Image.fromarray(file.pixels(side * 3 // 2)), (side, side))
    out = io.BytesIO()
    image.save(out, "WEBP", quality=quality, method=2)
    return out.getvalue()
