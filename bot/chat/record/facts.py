"""What both contributors and curators see of a record: its facts, photos and likely motifs."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from mimetypes import guess_extension
from pathlib import Path

import numpy as np
from telegram.error import BadRequest

from bot.botapi.markup import Html, clip, join, lines, shorten
from bot.botapi.sender import Photo, Undeliverable
from bot.chat import wording
from bot.chat.context import Context
from bot.chat.text import translate
from core import photo
from core.errors import CatalogueError, PhotoError
from data.catalogue.lookup import find
from data.catalogue.motif import Language, Motif
from data.catalogue.snapshot import Catalogue
from data.chat.questions import Question, open_question
from data.files import read_photo
from data.records.labels import motif_called, own_names
from data.records.record import Record, voice_content
from data.records.visits import MAX_PHOTOS

SIDE = 1024
MAX_ASPECT = 10  # Telegram refuses a picture past 20.
MAX_NOTE = 2000
MAX_FIELD = 60
SUGGESTIONS = 4
PLAYABLE = ("audio/ogg", "audio/mpeg", "audio/mp4")  # What Telegram sends as a voice note.


def motif_of(catalogue: Catalogue, record: Record) -> Motif | None:
    return catalogue.motifs.get(record.motif or "")


def unlisted(catalogue: Catalogue, record: Record) -> list[str]:
    """The contributor's names that stand for no one motif of the catalogue."""
    return [name for name in own_names(record.motif_name) if not motif_called(catalogue, name)]


def motif_name(language: Language, catalogue: Catalogue, record: Record) -> Html:
    """Until a curator has chosen, names that the catalogue lacks count too."""
    names = [wording.label(catalogue, m) for m in map(catalogue.motifs.get, record.motifs) if m]
    if not names:
        names = own_names(record.motif_name)
    elif record.status != "approved":
        names += [
            name for name in unlisted(catalogue, record) if not _chosen(catalogue, record, name)
        ]
    shown = join(clip(name, wording.MAX_NAME) for name in names)
    return shown or translate(language, "record-motif-unknown")


def own_name(catalogue: Catalogue, record: Record) -> str:
    """What the contributor called the cloth, if a curator has called it something else."""
    names = own_names(record.motif_name)
    if record.status != "approved":
        names = [name for name in names if motif_called(catalogue, name)]
    differs = record.motifs and not all(_chosen(catalogue, record, name) for name in names)
    return record.motif_name if differs else ""


def line(language: Language, catalogue: Catalogue, record: Record) -> Html:
    """A record in a list."""
    return translate(
        language,
        "record-line",
        number=str(record.id),
        motif=motif_name(language, catalogue, record),
        count=record.size,
    )


def title(ctx: Context, record: Record) -> Html:
    return ctx.t("record-title", number=str(record.id), count=record.size)


def summary(ctx: Context, catalogue: Catalogue, record: Record) -> Html:
    """It holds the exact place, so it is for the record's contributor and curators alone."""
    name = motif_name(ctx.language, catalogue, record)
    typed = record.motif_name and not motif_of(catalogue, record)
    spot = None
    if at := record.place:
        spot = ctx.t(f"record-spot-{at.source}", spot=f"{at.latitude:.5f}, {at.longitude:.5f}")
    place = join([record.place_name, record.region, spot])
    note = lines(*(clip(each, MAX_NOTE) for each in shorten(record.note, MAX_NOTE).splitlines()))
    fields = [
        ctx.t("record-field", name=clip(name, MAX_FIELD), text=text)
        for name, text in record.fields.items()
    ]
    own = own_name(catalogue, record)
    seen = (
        "record-not-shown" if not record.shown else "record-web" if record.web else "record-shown"
    )
    taken = min((each.taken for each in record.photos if each.taken), default=None)
    return lines(
        title(ctx, record),
        ctx.t("record-motif-typed" if typed else "record-motif", motif=name),
        own and ctx.t("record-own-name", name=own),
        place and ctx.t("record-place", place=place),
        record.weaver and ctx.t("record-weaver", weaver=record.weaver),
        record.note and ctx.t("record-note", note=note),
        *fields,
        ctx.t("record-voices", count=len(record.voices)) if record.voices else None,
        ctx.t("record-taken", date=taken.isoformat()) if taken else None,
        ctx.t(seen),
        ctx.t(f"record-is-{record.status}"),
        record.reason and ctx.t("record-reason", reason=clip(record.reason, MAX_NOTE)),
    )


async def send_photos(ctx: Context, record: Record) -> bool:
    """False if any is missing or refused. That must not keep anyone from the record itself."""
    paths = {digest: ctx.home.picture_path(digest) for digest in record.digests}
    photos = [Photo(digest, partial(_whole, path)) for digest, path in paths.items()]
    albums = (photos[start : start + MAX_PHOTOS] for start in range(0, len(photos), MAX_PHOTOS))
    return not any([await ctx.album(album) for album in albums])


async def send_voices(ctx: Context, record: Record) -> None:
    await ctx.toast()
    for place, voice in enumerate(record.voices, 1):
        if content := await voice_content(ctx.db, voice.digest):
            with suppress(BadRequest, Undeliverable):  # A person can turn voice notes off.
                if voice.mime in PLAYABLE:
                    await ctx.app.sender.voice(ctx.destination, content)
                    continue
            name = f"{record.id}-{place}{guess_extension(voice.mime) or '.ogg'}"
            await ctx.app.sender.document(ctx.destination, content, name)


async def question(ctx: Context, topics: Collection[str]) -> Question | None:
    """The question on one of these topics that the message answers."""
    sent = ctx.message
    found = await open_question(ctx.db, ctx.person, sent.message_id, sent.date.timestamp())
    return found if found and found.topic in topics else None


def named_like(catalogue: Catalogue, name: str) -> list[Motif]:
    near = find(catalogue, name).near if name else []
    return [entry for entry in near if isinstance(entry, Motif)][:SUGGESTIONS]


async def suggestions(ctx: Context, catalogue: Catalogue, record: Record) -> list[Motif]:
    """Motifs with a name like the typed one, then those that look like the first photo."""
    looks: list[str] = []
    if record.digests:
        path = ctx.home.picture_path(record.digests[0])
        with suppress(CatalogueError, PhotoError):
            async with ctx.app.computing:
                result = await ctx.app.searcher.search(await asyncio.to_thread(read_photo, path))
            looks = list(result.motifs)[:SUGGESTIONS]
    alike = [catalogue.motifs[motif] for motif in looks if motif in catalogue.motifs]
    # Her name may have entered the catalogue since she typed it.
    names = [name for name in own_names(record.motif_name) if not _chosen(catalogue, record, name)]
    spelt = [m for name in names[:2] for m in named_like(catalogue, name)]
    return list({motif.id: motif for motif in (*spelt, *alike)}.values())


def _chosen(catalogue: Catalogue, record: Record, name: str) -> bool:
    meant = {motif_called(catalogue, name), *(m.id for m in catalogue.motifs_named(name))}
    return not meant.isdisjoint(record.motifs)


def _whole(path: Path) -> bytes:
    """A long strip gets a margin and is not cropped, since a curator must see all of it."""
    pixels = photo.decode(read_photo(path), SIDE)
    if max(pixels.shape[:2]) > MAX_ASPECT * min(pixels.shape[:2]):
        least = max(pixels.shape[:2]) // MAX_ASPECT
        margins = [(0, max(0, least - length)) for length in pixels.shape[:2]]
        pixels = photo.shrink(np.pad(pixels, [*margins, (0, 0)]), SIDE)
    return photo.encode(pixels, quality=80)
