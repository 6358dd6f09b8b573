"""The chart behind a drawn picture: the starter's, or one traced from a record's photo."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from core.chart import Chart, parse_chart
from core.cloth import ILLUSTRATIONS
from data import starter
from data.catalogue.motif import Picture
from data.home import digest_of

TRACED = (
    "SELECT digest, chart FROM catalogue_photos WHERE chart != '' AND mask IS NULL ORDER BY holding"
)

_parsed = lru_cache(256)(parse_chart)


def chart_text(picture: Picture) -> str:
    return picture.traced or starter.chart_texts()[picture.motif]


def chart_of(picture: Picture) -> Chart:
    return _parsed(picture.traced) if picture.traced else starter.chart(picture.motif)


def with_traced(
    pictures: dict[str, Picture], charts: Iterable[tuple[str, str]]
) -> dict[str, Picture]:
    """Add drawings of the charts, given by their photos' digests, on those photos' terms.

    A motif's newest chart that may be shown takes the place of a drawing made from a description.
    """
    newest = {
        (photo.motif, photo.shown): (replace(photo, teaches=True), text)
        for digest, text in charts
        if (photo := pictures.get(digest))
    }
    traced = [
        # The id begins with the photo's digest, so that what is cached of it goes with the photo.
        replace(photo, id=f"{photo.id}.{digest_of(text.encode())[:8]}.{n}", drawing=n, traced=text)
        for photo, text in newest.values()
        for n in range(ILLUSTRATIONS)
    ]
    kept = (
        picture
        for picture in pictures.values()
        if not (picture.drawn and (picture.motif, True) in newest)
        or chart_of(picture).basis != "described"
    )
    return {picture.id: picture for picture in (*kept, *traced)}
