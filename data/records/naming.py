"""Names for the parts of a record's photos. The record's own names follow them."""

from collections.abc import Sequence

from core.parts.outline import places
from data.catalogue import parts
from data.catalogue.lookup import misspelt, named, one_named
from data.catalogue.motif import slug
from data.catalogue.parts import Part
from data.catalogue.snapshot import Catalogue
from data.database import Database
from data.records import corrections, states
from data.records.claims import Claim, singled_out
from data.records.labels import NAMES_APART, own_names, read_label
from data.records.record import find_record


def id_for(catalogue: Catalogue, name: str) -> str | None:
    """A new name has the id that its motif will get. One that several motifs share has none."""
    if motif := one_named(catalogue, name):
        return motif.id
    return None if named(catalogue, name) else slug(name)


async def name_part(
    db: Database, catalogue: Catalogue, part: Part, motif: str | None, name: str
) -> None:
    """A contributor's answer. It joins her names, and a decided record goes back to the curators.

    The part's earlier name leaves the record, unless another part has it, or a caption does and
    it was no slip for this one.
    """
    if part.motif == motif and (part.by == "person" or not motif):
        return
    async with db.transaction():
        await parts.name(db, [part.id], motif, "" if motif in catalogue.motifs else name)
        if (record := await find_record(db, part.record or 0)) is None:
            return
        captions = await db.rows("SELECT caption FROM holdings WHERE record = ?", record.id)
        said = (n for (c,) in captions for n in own_names(read_label(catalogue, c).motif_name))
        kept = {each.motif for each in await parts.of_records(db, [record.id])}
        if motif not in {each.id for each in misspelt(catalogue, part.name)}:
            kept |= {id_for(catalogue, each) for each in said}
        gone = {part.motif} - kept - {None} if part.by == "person" else set()
        motifs = [motif if each in gone else each for each in (*record.motifs, motif)]
        listed = [each for each in dict.fromkeys(motifs) if each and each in catalogue.motifs]
        names = {id_for(catalogue, each) or each: each for each in own_names(record.motif_name)}
        names |= {motif: name} if motif and motif not in names else {}
        own = NAMES_APART.join(each for id_, each in names.items() if id_ not in gone)
        await corrections.name_motifs(db, record.id, listed, own)
        await states.reopen(db, record.id)


def claimed(
    catalogue: Catalogue, claims: Sequence[Claim], found: Sequence[Part]
) -> list[tuple[Part, str, str]]:
    """Each part that the claims single out, with its motif's id and its name."""
    lying = places([part.mask.pieces for part in found]) if found else []
    names = singled_out(claims, [(p.mask.kind, at) for p, at in zip(found, lying, strict=True)])
    return [
        (found[n - 1], id_, name) for n, name in names.items() if (id_ := id_for(catalogue, name))
    ]
