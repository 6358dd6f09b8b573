"""The rows of an export: its ZIP parts, or the folder they were unpacked into."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from core.photo import MAX_BYTES
from data import starter
from data.catalogue.motif import Motif
from data.catalogue.snapshot import FIELDS, MEANINGS
from data.database import mark
from data.home import digest_of
from data.photos import refusals
from data.photos.refusals import PERSON_DIGITS, Refusal, Role
from data.records.record import Record
from data.starter import RESPELT
from data.transfer import manifest
from data.transfer.archive import MB, open_archive, read_member
from data.transfer.importing.files import MAX_TEXT_BYTES, files_under
from data.transfer.importing.names import describe
from data.transfer.importing.rows import (
    ClothRow,
    Deletion,
    Here,
    MotifRow,
    OtherHome,
    Photo,
    PhotoRow,
    Reading,
    Row,
    Source,
)
from data.transfer.manifest import (
    Contents,
    Edition,
    ExportedPhoto,
    ExportPart,
    picture_name,
    voice_name,
)
from data.transfer.phrases import Phrase, fault

Model = TypeVar("Model", bound=BaseModel)
Readers = dict[str, Callable[[], bytes]]


def open_export(paths: Sequence[Path], stack: ExitStack) -> Source:
    """It can be read until `stack` is closed."""
    readers = [_readers(path, stack) for path in paths]
    parts = [_parsed(ExportPart, each, manifest.PART) for each in readers]
    files = {name: read for each in readers for name, read in each.items()}
    if any(part.format > manifest.FORMAT for part in parts):
        raise fault("This export was written by a newer release. Upgrade songket.")
    if len({part.export for part in parts}) > 1:
        raise fault("These files belong to different exports. Import one at a time.")
    absent = sorted(set(range(1, parts[0].of + 1)) - {part.number for part in parts})
    # Parts that were unpacked into one folder leave one part.json; a lost file is noticed later.
    if absent and not any(path.is_dir() for path in paths):
        raise fault(
            "This export has {} parts; give them all in one command. Missing: {}.",
            parts[0].of,
            ", ".join(map(str, absent)),
        )
    contents = _parsed(Contents, files, manifest.CONTENTS)
    for name, digest in contents.tables.items():
        if name in files and digest_of(files[name]()) != digest:
            raise fault(
                "{} was edited after the export. Import the export as it was written, and then "
                "the edited file by its own name.",
                name,
            )
    return partial(_rows, contents, files)


def _rows(contents: Contents, files: Readers, reading: Reading) -> Iterator[Row]:
    """An export adds to the home. It never takes back an edit, a deletion or an erasure."""
    here, options, edition = reading.here, reading.options, contents.edition
    if options.credit or options.licence or (options.web and not edition):
        raise fault("An export has its own credits, licences and choices about the web.")
    if edition:
        lent = here.sites.get(edition.site)
        if lent and edition.made < lent.edition.made:
            raise fault(
                "A newer file of this site was imported here, and this one may hold photos "
                "that were withdrawn since. Download it again."
            )
        withdrawn = lent.digests - set(contents.digests()) if lent else set()
        reading.other = OtherHome(edition, edition.withdrawals(withdrawn), withdrawn)
    else:
        new = [r for r in _refusals(contents, here) if r.turns > here.turns.get(r.key, -1)]
        reading.other = OtherHome(None, new)
    yield from _motifs(contents, reading)
    yield from _deletions(contents, reading)
    yield from _photos(contents, files, reading)


def _photos(contents: Contents, files: Readers, reading: Reading) -> Iterator[Row]:
    here, options, catalogue = reading.here, reading.options, reading.here.catalogue
    # An export may hold photos that were borrowed, from any edition.
    oldest = [Edition(site=site, made=0) for site in here.sites]
    editions = [contents.edition] if contents.edition else oldest
    explained = {each.subject for each in contents.refusals or () if each.kind != "no-web"}

    def present(motif: str | None) -> str | None:
        motif = catalogue.merged.get(motif or "", motif)
        if motif and motif in catalogue.motifs:
            reading.motifs.setdefault(motif, catalogue.motifs[motif])
        return None if motif in catalogue.deleted else motif

    def file(digest: str, holder: str, file_name: str = "") -> Photo | None:
        name = picture_name(digest)
        if any(each.has_since_withdrawn(digest, here.erased) for each in editions):
            reading.remark("Left out {}: its site has withdrawn it", name)
        elif name in files:
            if mapped := contents.parts.get(holder, {}).get(digest):
                named = [replace(part, motif=present(part.motif)) for part in mapped.parts]
                mapped = replace(mapped, parts=named)
            return Photo(name, digest, files[name], file_name, mapped=mapped)
        else:
            reading.bad_pictures.append(Phrase("{} is missing from the export", name))
        return None

    def rights(given: ExportedPhoto | Record) -> dict[str, Any]:
        """Another site's photo goes on this one only by the operator's choice, under a licence."""
        web = options.web if given.licence else False
        if not contents.edition:
            web = given.web and options.web is None
        said = {"credit": given.credit, "licence": given.licence}
        return said if web is None else said | {"web": web}

    for each in contents.photos:
        if (motif := present(each.motif)) and (photo := file(each.digest, "", each.file_name)):
            # Its own refusal comes with it. A second one would outlast the lifting of that.
            yield PhotoRow(photo, motif, each.shown or mark(each.digest) in explained, rights(each))
    keys = {record.key for record in here.records}
    gone = [r for r in contents.records if r.key not in keys and here.erased.covers(r)]
    if gone:
        reading.remark("Left out {:,} of the records: they were erased here", len(gone))
    passed_over = {record.key for record in gone} | (set() if contents.edition else keys)
    for record in (record for record in contents.records if record.key not in passed_over):
        chosen = rights(record)
        record = replace(_relabelled(record, present), web=chosen.get("web", False))
        if contents.edition:
            record = replace(record, created=datetime.now(UTC).replace(microsecond=0))
        voices = {}
        for voice in (voice for voice in record.voices if voice.digest not in here.erased):
            if voice_name(voice) in files:
                voices[voice.digest] = files[voice_name(voice)]
            else:
                reading.problems.append(Phrase("{} is missing from the export", voice_name(voice)))
        if awaited := record.awaited + record.awaited_voices:
            reading.remark(
                "Record {} lacks {} of its files: they were not yet fetched", record.id, awaited
            )
        photos = [photo for digest in record.digests if (photo := file(digest, record.key))]
        chosen["region"] = record.region
        yield ClothRow(photos, rights=chosen, whole=record, voices=voices)


def _refusals(contents: Contents, here: Here) -> Iterator[Refusal]:
    """Before format 3 they are told from its flags, where those differ from an earlier export's."""
    if contents.refusals is not None:
        yield from contents.refusals
        return
    voices = (voice.digest for record in contents.records for voice in record.voices)
    kept = set(map(mark, (*contents.digests(), *voices)))  # by another holder
    yield from refusals.legacy(each for each in contents.erased if each not in kept)
    for photo in contents.photos:
        present = here.catalogue.pictures.get(photo.digest)
        if present and present.web and photo.shown and not photo.web:
            yield Refusal(mark(photo.digest), "no-web", "source")
    imported = {r.key: r for r in here.records if r.id not in here.sent_here}
    for record in contents.records:
        if earlier := imported.get(record.key):
            hidden = {p.digest for p in record.photos if p.hidden}
            for digest in hidden & {p.digest for p in earlier.photos if not p.hidden}:
                yield Refusal(mark(digest), "hide", "source")
            person = record.contributor
            role: Role = "contributor" if person else "source"
            author = f":{mark(person)[:PERSON_DIGITS]}" if person else ""  # with no salt
            if earlier.shown and not record.shown:
                yield Refusal(mark(record.key), "hide", role, author, made=time.time())
            elif earlier.web and not record.web:
                yield Refusal(mark(record.key), "no-web", role, author, made=time.time())


def _motifs(contents: Contents, reading: Reading) -> Iterator[MotifRow]:
    catalogue, edited = reading.here.catalogue, reading.here.edited
    for impression in contents.impressions:
        impression = replace(impression, name=RESPELT.get(impression.name, impression.name))
        if impression.name not in catalogue.impressions:
            reading.impressions.append(impression)
            reading.remark("New impression: {}", impression.name)
    shipped = {motif.id: motif.name for motif in starter.motifs()}
    for motif in contents.motifs:
        if motif.id in catalogue.deleted:
            reading.remark("Left out {}: it was deleted or merged here", motif.name)
            continue
        motif = replace(motif, impressions=tuple(RESPELT.get(n, n) for n in motif.impressions))
        current = catalogue.motifs.get(motif.id)
        reading.motifs[motif.id] = current or motif
        known = {said.key for said in current.knowledge} if current else set()
        said = [each for each in motif.knowledge if each.key not in known]
        changes = _changes(motif, current, contents.edited.get(motif.id, []))
        remark = current and describe(current, changes)
        if current and (
            set(edited.get(motif.id, ())) - {"name"}
            or current.name != shipped.get(motif.id, motif.name)
        ):
            changes = {}
            if remark:
                reading.remark("Kept this home's edits to {}, not the export's", current.name)
        elif remark:
            reading.remark("{}", remark)
        elif current and motif.id in edited and changes.keys() <= {"name"}:
            changes = {}
        yield MotifRow(motif, changes, said)


def _deletions(contents: Contents, reading: Reading) -> Iterator[Deletion]:
    here = reading.here
    catalogue, edited = here.catalogue, here.edited
    used = {picture.motif for picture in catalogue.pictures.values() if not picture.drawn}
    used |= {motif for record in here.records for motif in record.motifs}
    used |= {key for key, names in edited.items() if names != ["name"]}
    used |= {key for key, motif in catalogue.motifs.items() if motif.knowledge}
    for key, heir in contents.deleted.items():
        motif = catalogue.motifs.get(key)
        if motif and key in used:
            reading.remark("Kept {}, which the export deletes: this home uses it", motif.name)
        elif key not in catalogue.deleted:
            yield Deletion(key, heir)
            if motif:
                reading.remark("Deleted motif: {}", motif.name)


def _relabelled(record: Record, present: Callable[[str | None], str | None]) -> Record:
    """As this home has merged or deleted its motifs."""
    motifs = [motif for motif in dict.fromkeys(map(present, record.motifs)) if motif]
    orphaned = record.motifs and not motifs and record.status == "approved"
    return replace(
        record,
        status="waiting" if orphaned else record.status,
        motif=next(iter(motifs), None),
        other_motifs=tuple(motifs[1:]),
        photos=tuple(replace(photo, motif=present(photo.motif)) for photo in record.photos),
    )


def _changes(motif: Motif, current: Motif | None, own: list[str]) -> dict[str, Any]:
    """The exporting home's own edits. What its starter gave is left to this home's starter."""
    edits = {field: getattr(motif, field) for field in own}
    if current is None:
        return {field: value for field in FIELDS if (value := getattr(motif, field))} | edits
    if edits.keys() & {*MEANINGS, "confirmed"}:
        # This starter may be another release's. Its words must not pass for the edited ones.
        tied = (*MEANINGS, "sources", "impressions", "to_check")
        edits |= {f: getattr(motif, f) for f in tied if getattr(motif, f) != getattr(current, f)}
    return edits


def _parsed(model: type[Model], files: Readers, name: str) -> Model:
    if name not in files:
        raise fault("{} is missing from the export. Give all of its parts.", name)
    try:
        return model.model_validate_json(files[name]())
    except ValidationError as error:
        first = error.errors()[0]
        what = first["ctx"]["error"] if first["type"] == "value_error" else ""
        where = what or ".".join(map(str, first["loc"])) or "JSON"
        raise fault("{} is damaged: {} is not valid.", name, where) from error


def _readers(path: Path, stack: ExitStack) -> Readers:
    def limit(name: str) -> int:
        return MAX_BYTES if name.endswith(".jpg") else MAX_TEXT_BYTES // 4

    def read(file: Path) -> bytes:
        if file.stat().st_size > limit(file.name):
            raise fault("{} is larger than {} MB.", file, limit(file.name) // MB)
        return file.read_bytes()

    if path.is_dir():
        files = (file for file in files_under(path) if file.is_file() and not file.is_symlink())
        return {file.relative_to(path).as_posix(): partial(read, file) for file in files}
    archive = stack.enter_context(open_archive(path, MAX_TEXT_BYTES))
    return {name: partial(read_member, archive, name, limit(name)) for name in archive.namelist()}
