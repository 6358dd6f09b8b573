"""What contributors and curators alike see of a record, and are asked about it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from mimetypes import guess_extension

import numpy as np
from telegram.error import BadRequest

from bot.botapi.markup import Html, clip, join, lines, plain, shorten
from bot.botapi.sender import Photo, Undeliverable
from bot.chat import wording
from bot.chat.context import Context, Refusal
from bot.chat.fields import ERASE, Field
from bot.chat.screens import Outcome
from bot.chat.view import Button, State, View, Waits, in_rows, packed, translate
from core import photo
from core.engines.interface import Kind
from core.errors import CatalogueError, PhotoError
from core.parts.outline import Place
from data import gate
from data.catalogue.lookup import find, named, one_named
from data.catalogue.motif import Language, Motif
from data.catalogue.snapshot import Catalogue
from data.photos.access import CURATOR, Viewer
from data.records.corrections import MAX_FIELDS, USUAL_FIELDS, usual_name
from data.records.labels import own_names
from data.records.record import Record, voice_content
from data.records.visits import MAX_PHOTOS

SIDE = 1024
MAX_ASPECT = 10  # Telegram refuses a picture past 20.
MAX_NOTE = 2000
MAX_FIELD = 60
SUGGESTIONS = 4
# What Telegram plays as a voice note. It takes the type from the ending of the file's name.
PLAYABLE = {"audio/ogg": ".ogg", "audio/mpeg": ".mp3", "audio/mp4": ".m4a"}

Save = Callable[..., Awaitable[Outcome]]  # It takes a record's new values as keywords.


def motif_of(catalogue: Catalogue, record: Record) -> Motif | None:
    return catalogue.motifs.get(record.motif or "")


def unlisted(catalogue: Catalogue, record: Record) -> list[str]:
    """The contributor's names that stand for no one motif of the catalogue."""
    return [name for name in own_names(record.motif_name) if not one_named(catalogue, name)]


def motif_name(language: Language, catalogue: Catalogue, record: Record) -> Html:
    """Unless a curator has chosen another, names that the catalogue lacks count too."""
    names = [wording.label(catalogue, m) for m in map(catalogue.motifs.get, record.motifs) if m]
    if not names:
        names = own_names(record.motif_name)
    elif not _relabelled(catalogue, record):
        names += [
            name for name in unlisted(catalogue, record) if not _chosen(catalogue, record, name)
        ]
    shown = join(clip(name, wording.MAX_NAME) for name in names)
    return shown or translate(language, "record-motif-unknown")


def own_name(catalogue: Catalogue, record: Record) -> str:
    """What the contributor called the cloth, if a curator has called it something else."""
    names = own_names(record.motif_name)
    if not _relabelled(catalogue, record):
        names = [name for name in names if one_named(catalogue, name)]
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


def mark(number: int) -> str:
    """A part's number in a ring, as on the photo."""
    return chr(ord("①") + number - 1)


def where(ctx: Context, number: int, kind: Kind | None, place: Place) -> Html:
    return join([mark(number), ctx.t(f"kind-{kind or 'unknown'}"), ctx.t(f"where-{place}")], " ")


def outlined_size(ctx: Context) -> tuple[int, int]:
    """Of a photo with its numbered parts: a side in pixels, and the most bytes."""
    return (360, 30_000) if ctx.preferences.data_saver else (480, 60_000)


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
    files = await _files(ctx, record)
    check = partial(gate.check, ctx.db, viewer(ctx, record), files)
    photos = [
        Photo(gate.upload_key([digest], SIDE), partial(_whole, file), check)
        for digest, file in files.items()
    ]
    albums = (photos[start : start + MAX_PHOTOS] for start in range(0, len(photos), MAX_PHOTOS))
    return not any([await ctx.album(album) for album in albums]) and [*files] == record.digests


async def send_voices(ctx: Context, record: Record) -> None:
    await ctx.toast()
    ctx.editing = False
    for place, voice in enumerate(record.voices, 1):
        if content := await voice_content(ctx.db, voice.digest):
            ending = PLAYABLE.get(voice.mime) or guess_extension(voice.mime) or ".ogg"
            name = f"{record.id}-{place}{ending}"
            with suppress(BadRequest, Undeliverable):  # A person can turn voice notes off.
                if voice.mime in PLAYABLE:
                    await ctx.app.sender.voice(ctx.destination, content, name, voice.seconds)
                    continue
            await ctx.document(content, name)


async def which_motif(
    ctx: Context,
    record: Record,
    choose: Callable[[Motif], State],
    *more: Button,
    typed: str = "",
    further: bool = False,
) -> View:
    """It offers the motifs named like what she has just `typed`, or else the likely ones."""
    catalogue = await ctx.catalogue()
    motifs = near(catalogue, typed) if typed else await _likely(ctx, catalogue, record)
    motifs = [motif for motif in motifs if not (further and motif.id in record.motifs)]
    choices = [choose(motif).button(wording.label(catalogue, motif)) for motif in motifs]
    which = "spelling" if typed and motifs else "more" if further else "motif"
    question = ctx.t(f"record-ask-{which}")
    return View(lines(title(ctx, record), question), in_rows([*choices, *more]), waits=Waits.NAME)


def detail(ctx: Context, record: Record, name: str, save: Save) -> Field:
    """One of a record's texts: "weaver", "place_name", "region", "note" or "reason"."""

    async def write(text: str) -> Outcome:
        return await save(**{name: text if name == "note" else " ".join(text.split())})

    prompt = lines(title(ctx, record), ctx.t(f"record-ask-{name}"))
    return Field(prompt, getattr(record, name), write)


def free_field(
    ctx: Context, record: Record, name: str, save: Save, asking: Callable[[str], State]
) -> Field:
    """A field such as "Tahun". With no name she types `Name: text` lines, or chooses one.

    `save` gets them as `fields`, to merge with the others. An empty text takes its field out.
    """

    async def write(text: str) -> Outcome:
        pairs = [(name, text)] if name else [_pair(ctx, each) for each in text.splitlines() if each]
        return await save(fields={key: "" if value == ERASE else value for key, value in pairs})

    if name:
        return Field(ctx.t("record-ask-field-text", name=name), record.fields.get(name, ""), write)
    usual = [plain(ctx.t(f"record-field-{each}")) for each in USUAL_FIELDS]
    unused = {usual_name(each).casefold(): each for each in usual}
    for each in record.fields:
        unused.pop(usual_name(each).casefold(), None)
    names = [*unused.values(), *record.fields][:MAX_FIELDS]
    rows = packed(asking(each).button(each) for each in names)
    return Field(ctx.t("record-ask-field"), "", write, rows=rows)


def _pair(ctx: Context, line: str) -> tuple[str, str]:
    name, _, text = (part.strip() for part in line.partition(":"))
    if not (name and text):
        raise Refusal(ctx.t("record-bad-field"))
    return name, text


def near(catalogue: Catalogue, name: str) -> list[Motif]:
    return find(catalogue, name).motifs[:SUGGESTIONS]


async def _likely(ctx: Context, catalogue: Catalogue, record: Record) -> list[Motif]:
    """Motifs with a name like the contributor's, then those that look like the first photo."""
    looks: list[str] = []
    if file := next(iter((await _files(ctx, record)).values()), None):
        with suppress(CatalogueError, PhotoError):
            async with ctx.app.computing:
                result = await ctx.app.searcher.search(await asyncio.to_thread(file.read))
            looks = list(result.motifs)[:SUGGESTIONS]
    alike = [catalogue.motifs[motif] for motif in looks if motif in catalogue.motifs]
    # Her name may have entered the catalogue since she typed it.
    names = [name for name in own_names(record.motif_name) if not _chosen(catalogue, record, name)]
    spelt = [motif for name in names[:2] for motif in near(catalogue, name)]
    return list({motif.id: motif for motif in (*spelt, *alike)}.values())


def _relabelled(catalogue: Catalogue, record: Record) -> bool:
    hers = {motif.id for name in own_names(record.motif_name) for motif in named(catalogue, name)}
    return record.status == "approved" and not hers.issuperset(record.motifs)


def _chosen(catalogue: Catalogue, record: Record, name: str) -> bool:
    return any(motif.id in record.motifs for motif in named(catalogue, name))


def viewer(ctx: Context, record: Record | None) -> Viewer:
    curating = ctx.curator and ctx.private and not (record and record.contributor == ctx.person)
    return CURATOR if curating else Viewer(person=ctx.person)


async def _files(ctx: Context, record: Record) -> dict[str, gate.File]:
    return await gate.files(ctx.home, viewer(ctx, record), record.digests)


def _whole(file: gate.File) -> bytes:
    """A long strip gets a margin and is not cropped, since a curator must see all of it."""
    pixels = photo.decode(file.read(), SIDE)
    if max(pixels.shape[:2]) > MAX_ASPECT * min(pixels.shape[:2]):
        least = max(pixels.shape[:2]) // MAX_ASPECT
        margins = [(0, max(0, least - length)) for length in pixels.shape[:2]]
        pixels = photo.shrink(np.pad(pixels, [*margins, (0, 0)]), SIDE)
    return photo.encode(pixels, quality=80)
