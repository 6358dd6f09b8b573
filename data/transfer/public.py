"""What may go on the web, and the one file in which another bot can import it.

Whatever is published is built from `published`, whose catalogue and cloths hold nothing private.
"""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from data import copies, gate, places
from data.catalogue.charts import TRACED, with_traced
from data.catalogue.lookup import regions_of, written
from data.catalogue.motif import Motif
from data.catalogue.parts import Mapped, Saved
from data.catalogue.snapshot import Catalogue, load_catalogue
from data.home import Home, digest_of
from data.photos.access import WEB
from data.records.record import PUBLISHED, Record, RecordPhoto, stream_records
from data.transfer.export import Export, files_of, with_catalogue
from data.transfer.manifest import SITE_FORMAT, Edition, Parts, edited_fields

_NO_DATE = datetime.fromtimestamp(0, UTC)
README = """\
Katalog songket yang diterbitkan. Untuk memasukkannya ke bot lain: songket import BERKAS.zip
A published songket catalogue. To add it to another bot: songket import FILE.zip

pictures.csv memuat kredit dan lisensi tiap foto. Foto tanpa lisensi tidak boleh diterbitkan lagi.
pictures.csv gives each photo's credit and licence. One without a licence may not be republished.
"""


@dataclass(frozen=True)
class Published:
    catalogue: Catalogue  # Its pictures are the drawings, and the photos that may go on the web.
    cloths: list[Record]  # those that hold any of these photos, with only what is public
    left_out: list[str]  # places, for the operator's eyes only


async def published(home: Home, confirmed: Iterable[str] = ()) -> Published:
    """The gate chooses the photos. This leaves out whatever else is private.

    `confirmed` are the places that the operator allows, besides the listed ones.
    """
    also, left_out = set(map(written, confirmed)) - {""}, set()

    def public_region(region: str) -> str:
        if not region or places.listed(region) or written(region) in also:
            return region
        left_out.add(region)
        return ""

    await copies.catch_up(home)
    whole = await load_catalogue(home)
    offered = await gate.files(
        home, WEB, (p for p in whole.pictures.values() if p.web and not p.drawn)
    )
    allowed = {digest for digest, file in offered.items() if file.path().exists()}
    # Only a chart that may go on the web takes the place of another drawing here.
    drawings = (await load_catalogue(home, with_photos=False)).pictures
    kept = {key: p for key, p in drawings.items() if p.motif in whole.motifs}
    kept |= {key: p for key, p in whole.pictures.items() if key in allowed}
    pictures = with_traced(
        {key: replace(p, web=True, file_name="", record=None) for key, p in kept.items()},
        [(digest, chart) for digest, chart in await home.db.rows(TRACED)],
    )
    cloths = []
    async for record in stream_records(home.db, PUBLISHED):
        if own := {p.digest: p for p in record.photos if p.digest in pictures and not p.removed}:
            named = {digest: pictures[digest].motif for digest in own}
            every = dict.fromkeys((*record.motifs, *named.values()))
            main, *others = (motif for motif in every if motif in whole.motifs)
            photos = (
                RecordPhoto(digest, motif=None if motif == main else motif, chart=own[digest].chart)
                for digest, motif in named.items()
            )
            # It has no number, no date, and a key that says no more than its photos do.
            cloth = Record(
                *(0, digest_of(repr(tuple(own)).encode())[:16], _NO_DATE, "approved"),
                motif=main,
                other_motifs=tuple(others),
                shown=True,
                photos=tuple(photos),
                region=public_region(record.region),
                credit=record.credit,
                licence=record.licence,
            )
            cloths.append(cloth)
            pictures |= {digest: replace(pictures[digest], record=0) for digest in own}

    def public(motif: Motif) -> Motif:
        regions = regions_of(motif)
        kept = list(filter(public_region, regions))
        return replace(
            motif,
            card=motif.card if motif.card in pictures else "",
            region=motif.region if kept == regions else ", ".join(kept),
            elsewhere=tuple(map(public, motif.elsewhere)),
            knowledge=tuple(replace(k, region=public_region(k.region)) for k in motif.knowledge),
        )

    entries = {key: public(motif) for key, motif in whole.motifs.items()}
    catalogue = Catalogue(whole.revision, whole.impressions, entries, pictures)
    return Published(catalogue, cloths, sorted(left_out))


async def write_catalogue_file(home: Home, public: Published, path: Path) -> None:
    """A ZIP file at the free name `path`, readable by its owner only."""
    edited = await edited_fields(home.db)
    edition = Edition(site=await home.db.value("SELECT id FROM own_site"), made=time.time())
    passed = await gate.files(home, WEB, public.catalogue.pictures.values())
    if len(passed) < len(public.catalogue.pictures):
        raise gate.NotShown("A photo has just been hidden or erased. Publish again.")
    every = public.catalogue.pictures
    photos = {key: picture for key, picture in every.items() if not (picture.drawn or picture.mask)}
    holders = {digest: cloth.key for cloth in public.cloths for digest in cloth.digests}
    parts: Parts = {}
    for each in every.values():
        if each.mask and each.photo:  # Only its outline and its motif: typed words are private.
            own = parts.setdefault(holders.get(each.photo, ""), {})
            part = Saved(each.mask.text, each.motif, by="person")
            own.setdefault(each.photo, Mapped(None, [])).parts.append(part)

    def write() -> None:
        catalogue, readme = replace(public.catalogue, pictures=photos), README.encode()
        more = {"edited": edited, "edition": edition, "parts": parts}
        texts = with_catalogue({"README.txt": readme}, catalogue, public.cloths, **more)
        files = files_of(texts, public.cloths, (passed[key] for key in photos))
        Export([files], SITE_FORMAT).write(path)

    await asyncio.to_thread(write)
