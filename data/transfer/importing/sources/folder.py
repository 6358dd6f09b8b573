"""The plan for a folder: a subfolder of photos for each motif, however it is wrapped."""

import re
from pathlib import Path

from core.errors import CatalogueError, TransferError
from data.catalogue.motif import slug
from data.transfer.importing.folder import entries_of, files_under, is_picture, pictures_under
from data.transfer.importing.names import Names, NotOneMotif
from data.transfer.importing.plan import Plan
from data.transfer.importing.questions import Question
from data.transfer.importing.spelling import is_unidentified
from data.transfer.importing.table.marks import forbids_showing
from data.transfer.phrases import Phrase

MAX_DEPTH = 20

# Every word of a folder's name that says nothing of a motif.
_GENERIC = re.compile(
    r"(\b(fotos?|photos?|gambar|pictures?|images?|img|dcim|camera|kamera|whatsapp|telegram|drive"
    r"|google|downloads?|unduhan|takeout|new-folder|folder-baru|untitled|folder|data|dataset|files?"
    r"|arsip|archive|backup|motif|corak|songket|kain|tenun|koleksi|collection|media|attachments"
    r"|train|test|val|raw|edit|asli|depan|belakang|detail|front|back|\d\w*)\b|-)*"
)
_OF_PHOTOS = re.compile(r"(fotos?|photos?|gambar|dokumentasi|surve[iy]|koleksi|whatsapp|album)\b")


def add_folder(plan: Plan, folder: Path, names: Names) -> None:
    _Walk(plan, folder, names).root()


class _Walk:
    def __init__(self, plan: Plan, top: Path, names: Names) -> None:
        self._plan = plan
        self._top = top
        self._names = names

    def root(self) -> None:
        own = self._top.resolve().name
        if self._names.knows_motif(own) and not any(map(self._is_name, _subfolders(self._top))):
            self._motif(self._top, own)
        else:
            self._wrapper(self._top)

    def _wrapper(self, folder: Path) -> None:
        for entry in entries_of(folder):
            where = entry.relative_to(self._top)
            if not entry.is_dir():
                if is_picture(entry):
                    self._plan.remark("Skipped {}: it is not in a motif's subfolder", where)
            elif len(where.parts) > MAX_DEPTH:
                raise TransferError(Phrase("{} is more than {} folders deep.", where, MAX_DEPTH))
            elif self._wraps(entry):
                self._wrapper(entry)
            else:
                self._motif(entry, entry.name)

    def _is_name(self, folder: Path) -> bool:
        generic = _GENERIC.fullmatch(slug(folder.name)) or forbids_showing(folder.name)
        numbered = re.fullmatch(r"(motif|corak)-\d\w{0,2}", slug(folder.name))
        return bool(self._names.knows_motif(folder.name) or numbered or not generic)

    def _wraps(self, folder: Path) -> bool:
        """Whether its subfolders are the motifs, or only sort one motif's photos."""
        below = {p for path in files_under(folder) for p in path.relative_to(folder).parents}
        inner = {folder / path for path in below if path.name and self._is_name(folder / path)}
        if not inner:
            return False
        known = any(self._names.resembles_motif(path.name) for path in inner)
        if self._names.knows_motif(folder.name):
            if not known:
                return False
            if {slug(path.name) for path in inner} == {slug(folder.name)}:  # as unzipping leaves it
                return False
        elif not self._is_name(folder) or (known and not self._names.resembles_motif(folder.name)):
            return True
        elif is_unidentified(folder.name):
            return False
        where = str(folder.relative_to(self._top))
        text = (
            f'Is the folder "{where}" one motif, or does it wrap folders of motifs, such as '
            f'"{min(inner).name}"?'
        )
        question = Question("folder", where, text, ("motif", "wrapper"))
        return self._plan.questions.ask(question) != "motif"

    def _motif(self, folder: Path, label: str) -> None:
        plan, skipped = self._plan, list[str]()
        where = folder.relative_to(self._top)
        paths = pictures_under(folder, self._top, skipped)
        for remark in (
            skipped if paths else [*skipped, Phrase("{}: the folder has no pictures", where)]
        ):
            plan.remark("Skipped {}", remark)
        if not paths:
            return
        name = label.encode(errors="replace").decode()
        # As in `Pulir (jangan ditampilkan)`.
        if (noted := re.fullmatch(r"(.+?) *(\(.*\)| - .*)", name)) and forbids_showing(noted[2]):
            name = noted[1]
        cloth = None
        try:
            vague = not self._is_name(Path(name)) or _OF_PHOTOS.match(slug(name))
            doubtful = vague and not (is_unidentified(name) or self._names.knows_motif(name))
            if not (motif := self._names.doubted(name) if doubtful else self._names.motif(name)):
                return
        except NotOneMotif:
            motif, cloth = None, self._names.of_cloth(name)
            plan.remark('"{}" is not one motif, so each of its photos becomes a cloth record', name)
        except CatalogueError as error:
            plan.problems.append(Phrase("folder {}: {}", where, error))
            return
        for path in paths:
            relative = path.relative_to(self._top)
            if not (shown := not any(map(forbids_showing, relative.parts))):
                plan.remark("Hid {}, as its path says", relative)
            photo = plan.add_file(str(relative), path, motif.id if motif else None, shown)
            if cloth:
                typed = name if cloth.named else ""
                plan.add_cloth(
                    cloth.motifs, cloth.sure, motif_name=typed, shown=shown, photos=(photo,)
                )


def _subfolders(folder: Path) -> list[Path]:
    return [entry for entry in entries_of(folder) if entry.is_dir()]
