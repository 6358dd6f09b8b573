"""An import: plan, store and describe the pictures, then commit in one transaction.

Files are stored before any row names them, so the home is sound wherever the process dies.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from core.engines.interface import Engine
from core.errors import TransferError
from core.progress import Progress, silent
from data.catalogue.snapshot import (
    Catalogue,
    load_catalogue,
    save_impressions,
    save_motif,
    save_picture,
)
from data.home import DATABASE, PICTURES, Home, open_home
from data.recognition.searcher import Searcher
from data.records.record import restore_record
from data.transfer import manifest
from data.transfer.archive import open_archive
from data.transfer.export import edited_fields
from data.transfer.importing.folder import is_picture
from data.transfer.importing.from_export import MAX_TEXT_BYTES, open_export, plan_export
from data.transfer.importing.from_files import plan_folder, plan_table
from data.transfer.importing.intake import Intake
from data.transfer.importing.plan import Incoming, Plan, printable

BATCH = 200  # pictures whose features are in memory at once


@dataclass(frozen=True)
class Report:
    new_motifs: int
    changed_motifs: int
    new_impressions: int
    new_pictures: int
    known_pictures: int
    new_records: int
    remarks: list[str]


@asynccontextmanager
async def home_to_import_into(folder: Path, *, starter: bool, dry_run: bool) -> AsyncIterator[Home]:
    """Where there is no home yet, a dry run makes none and a failed import leaves none."""
    new = not (folder / DATABASE).exists()
    made = [path for path in (folder / PICTURES, folder, *folder.parents) if not path.exists()]
    with ExitStack() as afterwards:
        if new and dry_run:
            folder, new = Path(afterwards.enter_context(TemporaryDirectory())), False
        async with open_home(folder, starter=starter) as home:
            version = await home.db.value("PRAGMA data_version")  # Others' commits change it.
            try:
                yield home
            except BaseException:
                if new and version == await home.db.value("PRAGMA data_version"):
                    afterwards.callback(_remove_home, folder / DATABASE, made)
                raise


def _remove_home(database: Path, folders: Sequence[Path]) -> None:
    # The log outlasts our connection only if another process has the home open.
    if not Path(f"{database}-wal").exists():
        database.unlink()
        database.with_suffix(".migrating").unlink(missing_ok=True)
        for folder in folders:
            with suppress(OSError):
                folder.rmdir()


async def import_paths(
    home: Home,
    paths: Sequence[Path],
    engine: Callable[[], Engine],
    *,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Report:
    """Import one folder, one table, or the parts of one export: all of it or none.

    `engine` is called only if there are new pictures to describe.
    """
    catalogue = await load_catalogue(home)
    intake = Intake(home, catalogue.pictures, store=not dry_run)
    try:
        with ExitStack() as stack:
            plan = await _plan(home, paths, catalogue, stack)
            digests = await intake.take(plan, progress)
        plan.check()
        fresh, known = _sort_pictures(plan, digests, catalogue)
        _rename_scrubbed(plan, digests)
        approved = [record for record in plan.records if record.status == "approved"]
        joining = {*fresh, *(d for r in approved for d in r.digests)} - catalogue.pictures.keys()
        used = {record.motif for record in approved}
        plan.changes = {
            key: plan.changes.get(key, {})
            for key in plan.motifs
            if plan.changes.get(key) or key in used or key not in catalogue.motifs
        }
        if not dry_run:
            if joining:
                await _describe(home, await asyncio.to_thread(engine), sorted(joining), progress)
            await _commit(home, plan, fresh)
    finally:
        await intake.remove_unnamed()
    changes = plan.changes
    old = [(catalogue.motifs[key], changes[key]) for key in changes if key in catalogue.motifs]
    return Report(
        new_motifs=len(changes) - len(old),
        changed_motifs=sum(replace(motif, **fields) != motif for motif, fields in old),
        new_impressions=len(plan.impressions),
        new_pictures=len(joining),
        known_pictures=known,
        new_records=len(plan.records),
        remarks=list(map(printable, plan.remarks)),
    )


async def _plan(home: Home, paths: Sequence[Path], catalogue: Catalogue, stack: ExitStack) -> Plan:
    kinds = [_kind(path) for path in paths]
    if set(kinds) == {"export"}:
        keys = {key for (key,) in await home.db.rows("SELECT key FROM records")}
        return plan_export(open_export(paths, stack), catalogue, await edited_fields(home.db), keys)
    if len(paths) > 1:
        raise TransferError("Give one folder, one table, or the parts of one export.")
    if kinds == ["folder"]:
        return plan_folder(paths[0], catalogue)
    return plan_table(paths[0], catalogue, workbook=kinds == ["workbook"])


def _kind(path: Path) -> str:
    if path.is_dir():
        return "export" if (path / manifest.PART).is_file() else "folder"
    if not path.is_file():
        raise TransferError(f"There is no file or folder {path}.")
    if is_picture(path):
        raise TransferError(
            f"{path} is one picture. Put it in a subfolder named after its motif, and import the "
            "folder above that."
        )
    with path.open("rb") as file:
        head = file.read(4)
    names = []
    if head in (b"PK\3\4", b"PK\5\6"):
        with open_archive(path, MAX_TEXT_BYTES) as archive:
            names = archive.namelist()
        if "mimetype" not in names:
            return "workbook" if "[Content_Types].xml" in names else "export"
    if names or head == b"\xd0\xcf\x11\xe0":
        raise TransferError(
            f"{path} is an ODS or XLS file, or has a password. Save it as XLSX or CSV UTF-8."
        )
    return "csv"


def _sort_pictures(
    plan: Plan, digests: Sequence[str], catalogue: Catalogue
) -> tuple[dict[str, Incoming], int]:
    """The pictures that are new to the catalogue, by digest, and how many others there are."""
    fresh: dict[str, Incoming] = {}
    known = 0
    for picture, digest in zip(plan.pictures, digests, strict=True):
        if picture.motif is None:
            continue
        if present := catalogue.pictures.get(digest):
            known += 1
            name = catalogue.motifs[present.motif].name
            if present.motif != picture.motif:
                plan.remarks.append(f"Skipped {picture.where}: the catalogue has it under {name}")
            elif present.shown and not picture.shown:
                plan.remarks.append(f"Not hidden: {picture.where} is already shown under {name}")
        elif (first := fresh.setdefault(digest, picture)) is not picture:
            fresh[digest] = replace(first, shown=first.shown and picture.shown)
            if first.motif != picture.motif:
                plan.remarks.append(
                    f"Skipped {picture.where}: the same photo is under another motif, "
                    f"as {first.where}"
                )
    return fresh, known


def _rename_scrubbed(plan: Plan, digests: Sequence[str]) -> None:
    """A record's picture that had to be scrubbed has another digest than it had in the export."""
    stored = {picture.stem: digest for picture, digest in zip(plan.pictures, digests, strict=True)}
    plan.records = [
        replace(record, photos=tuple(replace(p, digest=stored[p.digest]) for p in record.photos))
        for record in plan.records
    ]


async def _commit(home: Home, plan: Plan, pictures: Mapping[str, Incoming]) -> None:
    db = home.db
    async with db.transaction():
        for digest in {*pictures, *(d for record in plan.records for d in record.digests)}:
            if not home.picture_path(digest).exists():
                raise TransferError("A picture was deleted meanwhile. Run the import again.")
        await save_impressions(db, plan.impressions)
        for key, fields in plan.changes.items():
            await save_motif(db, plan.motifs[key], **fields)
        present = (await load_catalogue(home)).pictures  # A curator may have approved one by now.
        for digest, picture in pictures.items():
            if picture.motif and digest not in present:
                await save_picture(db, digest, plan.motifs[picture.motif], shown=picture.shown)
        for record in plan.records:
            await restore_record(db, record)


async def _describe(home: Home, engine: Engine, digests: list[str], progress: Progress) -> None:
    """Now, so that a running bot finds their features ready and no search waits for them."""
    for start in range(0, len(digests), BATCH):

        def overall(label: str, done: int, total: int, start: int = start) -> None:
            progress(label, start + done, len(digests))

        await Searcher(home, engine, overall).prepare(digests[start : start + BATCH])
