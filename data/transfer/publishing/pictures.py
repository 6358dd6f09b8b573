"""The site's pictures: small ones for lists, whole ones, and charts with their pattern sheets."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from PIL import Image, ImageOps

from core import photo, sheet
from core.chart import Basis
from core.chart.files import write as chart_file
from core.chart.sheet import pdf
from core.errors import PhotoError
from core.progress import Progress, thread_map
from data.catalogue.charts import chart_of, chart_text
from data.catalogue.motif import LANGUAGES, Language, Picture
from data.catalogue.snapshot import Catalogue
from data.charts import words
from data.gate import ILLUSTRATION_SIDE, File
from data.home import digest_of
from data.text import translate
from data.transfer.publishing.folder import SiteFolder

SMALL_SIDE, SMALL_QUALITY = 200, 55  # Two fit across a cheap phone's screen.
MEDIUM_SIDE, MEDIUM_QUALITY = 560, 60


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


def write_pictures(
    files: Iterable[File],
    catalogue: Catalogue,
    folder: SiteFolder,
    language: Language,
    progress: Progress,
) -> tuple[dict[str, SitePicture], list[str]]:
    """Those written, by id, and the stored files that are missing or damaged."""

    def write(file: File) -> SitePicture | str:
        picture, source, content = file.picture, file.path(), file.read
        name = f"pictures/{source.stem}"
        tag = drawing_tag(picture, language) if picture.drawn else ""
        whole = f"{name}-{language}.jpg" if tag else f"{name}.jpg"
        first = picture is catalogue.pictures_of(picture.motif)[0]
        try:
            weight = folder.keep(
                f"{name}-s.webp", lambda: _square(content(), SMALL_SIDE, SMALL_QUALITY)
            )
            folder.keep(whole, (lambda: _tagged(content(), tag)) if tag else content)
            if first:
                folder.keep(
                    f"{name}-m.webp", lambda: _square(content(), MEDIUM_SIDE, MEDIUM_QUALITY)
                )
        except PhotoError:
            return str(source)
        medium = f"{name}-m.webp" if first else ""
        return SitePicture(picture, whole, f"{name}-s.webp", medium, weight)

    made = thread_map(write, list(files), "Writing the pictures", progress)
    written = {each.picture.id: each for each in made if isinstance(each, SitePicture)}
    return written, [each for each in made if isinstance(each, str)]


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


def _tagged(content: bytes, tag: str) -> bytes:
    """A drawing that is saved or passed on still says what it is."""
    pixels = photo.decode(content, ILLUSTRATION_SIDE)
    return sheet.single(sheet.Tile(pixels, tag=tag), ILLUSTRATION_SIDE, sheet.SHEET_BYTES)


def _square(content: bytes, side: int, quality: int) -> bytes:
    image = ImageOps.fit(Image.fromarray(photo.decode(content, side * 3 // 2)), (side, side))
    out = io.BytesIO()
    image.save(out, "WEBP", quality=quality, method=2)
    return out.getvalue()
