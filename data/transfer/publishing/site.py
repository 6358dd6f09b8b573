"""`songket publish`: a site that works from a folder or any host, and asks nothing of any other.

Jinja escapes every value, so people's text stays text.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from core.progress import Progress, silent
from data import gate
from data.catalogue.charts import chart_of
from data.catalogue.lookup import by_region
from data.catalogue.motif import LANGUAGES, Language, Motif
from data.home import Home
from data.lore.index import Index
from data.photos.access import WEB
from data.places import confirmed
from data.text import impression_in, place_in, site_of, translate
from data.transfer.manifest import SITE_FILE
from data.transfer.public import Published, published, write_catalogue_file
from data.transfer.publishing import pictures, search
from data.transfer.publishing.pictures import SiteFolder, SitePicture, page_of

# Bytes of a page's entries, their pictures included. With the rest it stays under 500 kB.
PAGE_WEIGHT, MOTIF_PAGE_WEIGHT, PRINT_WEIGHT = 400_000, 200_000, 470_000
MARKUP_WEIGHT = 500  # for each entry


@dataclass(frozen=True)
class Report:
    index: Path
    motifs: int
    photos: int
    lost: list[str]  # stored files that are missing or damaged
    left_out: list[str]  # places that are neither listed nor confirmed


async def publish(
    home: Home,
    path: Path,
    *,
    title: str = "",
    language: Language = "id",
    places: Iterable[str] = (),
    progress: Progress = silent,
) -> Report:
    """The site has every language. `language` is that of its first page."""
    with pictures.site_folder(path) as folder:
        public = await published(home, confirmed(home.folder, places))
        catalogue, today = public.catalogue, date.today().isoformat()
        shown = (picture for motif in catalogue.motifs for picture in catalogue.pictures_of(motif))
        allowed = (await gate.files(home, WEB, shown)).values()
        written, lost = await asyncio.to_thread(
            pictures.write_pictures, allowed, folder, language, progress
        )
        charts = await asyncio.to_thread(pictures.write_charts, catalogue, folder, progress)
        with folder.file(SITE_FILE) as scratch:
            await write_catalogue_file(home, public, scratch)
        index = Index(catalogue, lore=home.starter)
        await asyncio.to_thread(search.write_words, folder, index)
        photos = len({p.whole for each in written.values() for p in each if not p.picture.drawn})
        site = _Site(folder, public, written, index, charts=charts, photos=photos, date=today)
        for each in LANGUAGES:
            site.write(each, title or translate(each, "site-title"), first=each == language)
        for static in files(__package__).joinpath("static").iterdir():
            folder.write(static.name, static.read_bytes().replace(b"%DATE%", today.encode()))
    return Report(path / "index.html", len(catalogue.motifs), photos, lost, public.left_out)


class _Site:
    def __init__(
        self,
        folder: SiteFolder,
        public: Published,
        written: Mapping[str, list[SitePicture]],
        index: Index,
        **more: object,
    ) -> None:
        self._folder, self._pictures, self._index = folder, written, index
        self._catalogue = catalogue = public.catalogue
        self._motifs = sorted(catalogue.motifs.values(), key=self._rank)
        self._regions = {name: {m.id for m in each} for name, each in by_region(catalogue).items()}
        recorded: dict[str | None, Counter[str]] = defaultdict(Counter)  # by motif, and in all
        for cloth in public.cloths:
            for motif in (*cloth.motifs, None) if cloth.region else cloth.motifs:
                recorded[motif][cloth.region] += 1
        self._templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.globals |= more | {
            **{f.__name__: f for f in (page_of, site_of, place_in, pictures.drawing_tag)},
            "languages": {each: translate(each, "site-language") for each in LANGUAGES},
            "motifs": self._motifs,
            "regions": self._regions,
            "pictures": written,
            "cloths": public.cloths,
            "places": recorded,
            "recorded_in": {d: cloth.region for cloth in public.cloths for d in cloth.digests},
            "file": SITE_FILE,
            "file_bytes": (folder.path / SITE_FILE).stat().st_size,
        }

    def write(self, language: Language, title: str, *, first: bool) -> None:
        catalogue, motifs, t = self._catalogue, self._motifs, partial(translate, language)

        def impression(name: str) -> str:
            return impression_in(language, catalogue.impressions[name])

        def write(template: str, name: str, heading: str, *parts: object, **more: Any) -> None:
            """A page, and one more for each further part of its entries."""
            pages = [name, *(f"{name}.{number}" for number in range(2, len(parts) + 1))]
            values = {"root": "../", "heading": heading, "pages": pages} | common | more
            for number, (page, entries) in enumerate(zip(pages, parts or [()], strict=True)):
                text = self._templates.get_template(f"{template}.html").render(
                    values, number=number, entries=entries
                )
                path = f"{language}/{page}.html" if values["root"] else f"{page}.html"
                self._folder.write(path, text.encode(errors="replace"))

        impressions = {
            name: carrying
            for name in sorted(catalogue.impressions, key=lambda name: impression(name).casefold())
            if (carrying := [motif for motif in motifs if name in motif.impressions])
        }
        common = {"title": title, "language": language, "t": t, "impression": impression}
        for root in ("../", "") if first else ("../",):
            write("front", "index", title, root=root, impressions=impressions)
        lists = {("motifs", t("site-all-motifs")): motifs}
        for name, ids in self._regions.items():
            members = [motif for motif in motifs if motif.id in ids]
            lists[page_of("region", name), name or t("site-no-region")] = members
        lists |= {(page_of("impression", n), impression(n)): m for n, m in impressions.items()}
        for (page, heading), members in lists.items():
            write("list", page, heading, *_split(members, self._weight, PAGE_WEIGHT))
        for motif in motifs:
            further = self._pictures.get(motif.id, [])[1:]
            parts = _split(further, lambda each: each.weight, MOTIF_PAGE_WEIGHT)
            write("motif", page_of("motif", motif.id), motif.name, *parts, motif=motif)
        by_name = sorted(motifs, key=lambda motif: motif.name.casefold())
        write("print", "print", title, *_split(by_name, self._printed_weight, PRINT_WEIGHT))
        write("search", "search", t("site-search"))
        search.write_entries(self._folder, catalogue, self._index, language, impressions)

    def _rank(self, motif: Motif) -> tuple[object, ...]:
        """Photos come first, then drawings of known cloth, then those made from a description."""
        first = [each.picture for each in self._pictures.get(motif.id, [])[:1]]
        kind = [(each.drawn, each.drawn and chart_of(each).basis == "described") for each in first]
        return not first, kind, motif.name.casefold()

    def _weight(self, motif: Motif) -> int:
        return sum(each.weight for each in self._pictures.get(motif.id, [])[:1])

    def _printed_weight(self, motif: Motif) -> int:
        """The same in every language, so that switching language keeps the page."""
        texts = (
            max(map(each.meaning, LANGUAGES), key=len) + " ".join(each.sources)
            for each in (motif, *motif.elsewhere)
        )
        return self._weight(motif) + sum(map(len, texts))


def _split(entries: Sequence[Any], weight: Callable[[Any], int], most: int) -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    room = most
    for entry in entries:
        needed = weight(entry) + MARKUP_WEIGHT
        if parts[-1] and needed > room:
            parts.append([])
            room = most
        parts[-1].append(entry)
        room -= needed
    return parts
