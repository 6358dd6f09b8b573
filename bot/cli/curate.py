"""`songket history`, `undo`, `motif` and `photo`: what a curator can do, for the operator.

In a terminal each change is shown and asked about first.
"""

import html
import inspect
import re
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any

import typer

from bot.cli.terminal import count, existing_home, fail, out, read_settings, run, table
from core.errors import CatalogueError
from data import gate
from data.catalogue import changes, log, lookup, parts
from data.catalogue.motif import Motif
from data.catalogue.snapshot import FIELDS, Catalogue, load_catalogue
from data.curation import doubts, motifs, photos
from data.curation.editor import Editor, author, described, effects, undone
from data.home import Home, open_home
from data.photos.access import OPERATOR
from data.records.record import find_record
from data.records.removal import purge
from data.text import translate
from data.transfer.phrases import printable

MAX_LISTED = 30
MAX_NUMBER = 2**53
SHORT_ID = 8  # of a photo's digest

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the change; do not make it.")]
Web = Annotated[bool, typer.Option("--web", help="Only as to the web.")]
Number = Annotated[int | None, typer.Argument(min=1, max=MAX_NUMBER, help="A change's number.")]
Name = Annotated[str, typer.Argument(help="A motif's name or id.")]
To = Annotated[str, typer.Option(help="The motif that they show.")]
OfRecord = Annotated[int | None, typer.Option(min=1, max=MAX_NUMBER, help="All its photos.")]
_PHOTOS = typer.Argument(
    metavar="PHOTO...", help="Ids from `motif show` or `photo parts`, or file names."
)
Photos = Annotated[list[str], _PHOTOS]
SomePhotos = Annotated[list[str] | None, _PHOTOS]
Work = Callable[..., Awaitable[Any]]

motif = typer.Typer(name="motif", help="Show or change a motif.", no_args_is_help=True)
photo = typer.Typer(name="photo", help="Move, hide or erase photos.", no_args_is_help=True)


@dataclass(frozen=True)
class Asker:
    """What a command that changes the catalogue gets in place of its home."""

    home: Home
    yes: Yes = False
    dry_run: DryRun = False

    async def change(self, make: Work, *arguments: object, **values: object) -> None:
        """Preview what `make` does, ask if there is a terminal, and then let it do it."""
        tried = await make(Editor(self.home, preview=True), *arguments, **values)
        preview = effects(_t, await Editor(self.home).motifs(), tried.effects, in_full=True)
        _say(*preview or ["Nothing to change."])
        self.agree("Make this change?" if preview else "")
        if preview and (done := await make(Editor(self.home), *arguments, **values)).id:
            _say(f"Done. `songket undo {done.id}` takes it back.")

    def agree(self, question: str) -> None:
        """A dry run ends here, and so does a no."""
        if self.dry_run:
            _say("This was a dry run: nothing was changed.")
            raise typer.Exit
        if question and not self.yes and _in_terminal() and not typer.confirm(question):
            fail("Nothing was changed.")


def _in_home(work: Work) -> Callable[..., None]:
    """Make a command of a coroutine whose first argument is the open home, or an Asker of it."""
    first, *own = inspect.signature(work).parameters.values()
    added = [*inspect.signature(Asker).parameters.values()][1:] if first.annotation is Asker else []

    async def opened(options: dict[str, Any]) -> None:
        settings = read_settings()
        async with open_home(existing_home(settings), starter=settings.starter) as home:
            flags = [options.pop(each.name) for each in added]
            await work(Asker(home, *flags) if added else home, **options)

    @wraps(work)
    def command(**options: Any) -> None:
        run(opened(options))

    vars(command)["__signature__"] = inspect.Signature(own + added)
    return command


@_in_home
async def history(
    home: Home,
    number: Number = None,
    last: Annotated[int, typer.Option(min=1, max=10**6, help="How many to list.")] = 20,
) -> None:
    """List the latest imports, edits and decisions, or show what one changed."""
    catalogue = await Editor(home).motifs()
    if number:
        await _show(home, catalogue, await changes.known_change(home.db, number))
    elif found := await changes.history(home.db, last):
        out.print(table(["#", "When (UTC)", "Who", "What"], (_row(catalogue, c) for c in found)))
    else:
        _say(_t("history-none"))


@_in_home
async def undo(home: Home, number: Number = None, yes: Yes = False) -> None:
    """Undo the latest import or change to the catalogue, or an earlier one."""
    db, catalogue = home.db, await Editor(home).motifs()
    change = await (changes.known_change(db, number) if number else changes.latest(db))
    if change is None:
        raise CatalogueError("There is nothing to undo.")
    await _show(home, catalogue, change)
    if change.undoable:
        Asker(home, yes).agree("Undo this?")
    _say(*undone(_t, catalogue, change, await changes.undo(db, change.id)))
    await purge(home)


COMMANDS, GROUPS = (history, undo), (motif, photo)


@motif.command()
@_in_home
async def show(home: Home, name: Name) -> None:
    """Print a motif's fields, and its pictures with their ids."""
    found = await _motif(home, name)
    for field in ("id", *FIELDS):
        if value := getattr(found, field):
            _say(f"{field}: {' | '.join(value) if isinstance(value, tuple) else value}")
    pictures = photos.pictures_under(await load_catalogue(home), found.id)
    for file in (await gate.files(home, OPERATOR, pictures)).values():
        if (each := file.picture).drawn:
            _say(f"drawing {each.id}")
        else:
            origin = f"record {each.record}" if each.record else each.file_name or "imported"
            origin += ", hidden" * (not each.shown) + ", its parts wait" * (not each.teaches)
            _say(f"{'part' if each.mask else 'photo'} {_short(each.id)}  {origin}  {file.path()}")


def _text(what: str) -> Any:
    return typer.Option(help=f'{what}; "" empties it.', show_default=False)


def _list(name: str, what: str) -> Any:
    return typer.Option(name, help=f'{what}. Repeat it for each; they replace the old. "" is none.')


@motif.command()
@_in_home
async def edit(
    ask: Asker,
    name: Name,
    meaning_id: Annotated[str | None, _text("The meaning in Indonesian")] = None,
    meaning_ms: Annotated[str | None, _text("The meaning in Malay")] = None,
    meaning_en: Annotated[str | None, _text("The meaning in English")] = None,
    region: Annotated[str | None, _text("Where it is from")] = None,
    family: Annotated[str | None, _text("The motif that it is a kind of")] = None,
    category: Annotated[str | None, _text("flora, fauna, nature, geometric or other")] = None,
    sources: Annotated[list[str] | None, _list("--source", "A link, a book or a person")] = None,
    aliases: Annotated[list[str] | None, _list("--alias", "Another name")] = None,
    impressions: Annotated[
        list[str] | None, _list("--impression", "An impression, with + before a new one")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Add it to the catalogue.")] = False,
) -> None:
    """Set a motif's meanings, sources and other fields, or add a motif with --new."""
    given: dict[str, Any] = {"meaning_id": meaning_id, "meaning_ms": meaning_ms}
    given |= {"meaning_en": meaning_en, "region": region, "family": family, "category": category}
    given |= {"sources": sources, "aliases": aliases, "impressions": impressions}
    catalogue = await Editor(ask.home).motifs()
    given = {k: motifs.typed(catalogue, k, v) for k, v in given.items() if v not in (None, [])}
    if not new:
        return await ask.change(motifs.edit, await _motif(ask.home, name), **given)
    if known := lookup.named(catalogue, name):
        raise CatalogueError(f"The catalogue already has {known[0].name}. Leave out --new.")
    await ask.change(motifs.add, added := motifs.new_motif(name), **given)
    return _say(f'To give it photos, import a folder "{added.name}", or use `songket photo move`.')


@motif.command()
@_in_home
async def confirm(ask: Asker, name: Name) -> None:
    """Mark a motif's meanings and impressions as checked."""
    await ask.change(motifs.confirm, await _motif(ask.home, name))


@motif.command()
@_in_home
async def rename(ask: Asker, name: Name, new_name: str) -> None:
    """Give a motif another name. The old one still finds it."""
    await ask.change(motifs.rename, await _motif(ask.home, name), new_name)


@motif.command()
@_in_home
async def merge(ask: Asker, name: Name, into: Name) -> None:
    """Pass a motif's names, photos and records to another, and delete it."""
    await ask.change(motifs.merge, await _motif(ask.home, name), await _motif(ask.home, into))


@motif.command()
@_in_home
async def delete(ask: Asker, name: Name) -> None:
    """Delete a motif and its imported photos. Its records wait for another motif."""
    await ask.change(motifs.delete, await _motif(ask.home, name))


@photo.command("parts")
@_in_home
async def list_parts(home: Home, names: SomePhotos = None) -> None:
    """List the parts of photos, or else all that lack a name or look like another motif."""
    db, doubted = home.db, await doubts.unseen(home.db)
    others = {id_: other for (_, other), ids in doubted.items() for id_ in ids}
    if names:
        found = await parts.of_photos(db, await _digests(home, names))
    else:
        new = await doubts.newly_named(db, await Editor(home).motifs())
        found = [*await parts.find(db, others), *new, *await parts.unnamed(db)]
    for part in found:
        x, y = part.mask.pieces[0].mean(axis=0) * 100
        name = "no motif" if part.removed else part.motif or "no name"
        name += f", looks like {others[part.id]}" if part.id in others else ""
        _say(f"{_short(part.picture.id)}  {part.mask.kind or 'part'} at {x:.0f} {y:.0f}  {name}")


@photo.command()
@_in_home
async def move(ask: Asker, names: Photos, to: To) -> None:
    """Name parts, or file photos under another motif with the parts that had their name."""
    await ask.change(photos.move, await _ids(ask.home, names), await _motif(ask.home, to))


@photo.command()
@_in_home
async def why(home: Home, names: Photos) -> None:
    """Say who can see each photo, and why."""
    await _why(home, names)


@photo.command()
@_in_home
async def hide(ask: Asker, names: Photos, web: Web = False) -> None:
    """Keep photos for the curators, or off the web. They still teach the engine."""
    await ask.change(photos.hide, await _digests(ask.home, names), web_only=web)
    await _why(ask.home, names)


@photo.command()
@_in_home
async def unhide(ask: Asker, names: Photos, web: Web = False) -> None:
    """Show hidden photos again, as far as their contributors allow."""
    await ask.change(photos.hide, await _digests(ask.home, names), False, web_only=web)
    await _why(ask.home, names)


@photo.command()
@_in_home
async def remove(ask: Asker, names: Photos) -> None:
    """Take photos or parts out of the catalogue. Their files stay; `erase` deletes them."""
    await ask.change(photos.remove, await _ids(ask.home, names))


@photo.command()
@_in_home
async def erase(ask: Asker, names: SomePhotos = None, record: OfRecord = None) -> None:
    """Delete whole photos at once and for good, from records too. It cannot be undone."""
    home = ask.home
    digests = await _digests(home, names or [])
    if record:
        if not ((found := await find_record(home.db, record)) and found.digests):
            raise CatalogueError(f"There is no record {record} with photos.")
        digests = list(dict.fromkeys(digests + found.digests))
    if not digests:
        raise CatalogueError("Name the photos to erase, or give --record.")
    _say(*(f"  {file.path()}" for file in (await gate.files(home, OPERATOR, digests)).values()))
    ask.agree("Erase them for good? No undo, import or restore will bring them back.")
    if not (ask.yes or _in_terminal()):
        raise CatalogueError("This cannot be undone. Add --yes to erase them.")
    await photos.erase(home, digests)
    _say(f"Erased {count(len(digests), 'photo')}. Earlier backups and exports still hold them.")
    _say("If you publish a site, publish it again.")


@photo.command()
@_in_home
async def card(ask: Asker, picture: str) -> None:
    """Put a photo, a part or a drawing on its motif's card."""
    await ask.change(photos.choose_card, *await _ids(ask.home, [picture]))


async def _show(home: Home, catalogue: Catalogue, change: changes.Change) -> None:
    _say("#{}, {} UTC, {}: {}".format(*_row(catalogue, change)))
    touched = await changes.touched(home.db, change.id)
    _say(*effects(_t, catalogue, await log.effects(home.db, change.id), in_full=True))
    for what, ids in (("Photos", touched.photos), ("Records", touched.records)):
        listed = ", ".join(str(each)[:SHORT_ID] for each in ids[:MAX_LISTED])
        more = f" and {len(ids) - MAX_LISTED:,} more" if len(ids) > MAX_LISTED else ""
        if ids:
            _say(f"{what}: {listed}{more}")


def _row(catalogue: Catalogue, change: changes.Change) -> list[str]:
    what = described(_t, catalogue, change) + " (undone)" * change.undone
    when = f"{change.made:%Y-%m-%d %H:%M}"
    return [str(change.id), when, printable(author(_t, change)), printable(what)]


async def _why(home: Home, names: list[str]) -> None:
    for digest in await _digests(home, names):
        _say(f"{digest[:SHORT_ID]}  {await gate.why(home.db, digest, 'en')}")


def _t(message: str, **values: str | int) -> str:
    """The chat's English, without its markup."""
    safe = {k: html.escape(v) if isinstance(v, str) else v for k, v in values.items()}
    return html.unescape(re.sub("<[^>]*>", "", translate("en", message, **safe)))


def _say(*lines: str) -> None:
    """A name or a meaning cannot steer the terminal."""
    for line in lines:
        out.out(printable(line))


def _in_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


async def _motif(home: Home, name: str) -> Motif:
    catalogue = await Editor(home).motifs()
    found = lookup.named(catalogue, name)
    if len(found) == 1:
        return found[0]
    if found:
        raise CatalogueError(f'"{name}" could be {" or ".join(m.id for m in found)}. Use an id.')
    near = lookup.find(catalogue, name).motifs
    hint = f" Did you mean {near[0].name}?" if near else ""
    raise CatalogueError(f'There is no motif "{name}".{hint}')


async def _ids(home: Home, names: list[str]) -> list[str]:
    """A name is an id, the beginning of a photo's, a stored file, or an imported file's name."""
    known = {id_: {id_} for id_, p in (await load_catalogue(home)).pictures.items() if p.drawn}
    for digest, file_name in await photos.file_names(home.db):
        for name in (digest, digest[:SHORT_ID], f"{digest}.jpg", file_name, _base(file_name)):
            known.setdefault(name, set()).add(digest)
    digests = {digest for name in names for digest in known.get(photos.photo_of(name), ())}
    for id_ in (part.picture.id for part in await parts.of_photos(home.db, digests)):
        known[id_] = known[_short(id_)] = {id_}
    found = []
    for name in names:
        ids = sorted((name and (known.get(name) or known.get(_base(name)))) or ())
        if not ids:
            raise CatalogueError(f'There is no photo "{name}". See `songket motif show`.')
        if len(ids) > 1:
            raise CatalogueError(f'"{name}" could be {" or ".join(ids[:5])}. Use an id.')
        found += ids
    return list(dict.fromkeys(found))


async def _digests(home: Home, names: list[str]) -> list[str]:
    """A part stands for its photo."""
    digests = list(dict.fromkeys(map(photos.photo_of, await _ids(home, names))))
    if set(digests) - (await gate.files(home, OPERATOR, digests)).keys():
        raise changes.Refused("photo-gone")  # It was a drawing's id.
    return digests


def _short(id_: str) -> str:
    return id_.replace(digest := photos.photo_of(id_), digest[:SHORT_ID])


def _base(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]
