"""What the rows about one motif change in it."""

from collections.abc import Mapping
from typing import Any

from data.catalogue.motif import Motif, slug

MEANINGS = ("meaning_id", "meaning_en")


def same(first: str, second: str) -> bool:
    return first.casefold().split() == second.casefold().split()


def changes_to(motif: Motif, given: Mapping[str, Any]) -> dict[str, Any]:
    """Only what differs is stored, so that the rest still follows the starter's upgrades."""
    changes: dict[str, Any] = {}
    for field, value in given.items():
        old = getattr(motif, field)
        if field == "aliases":
            known = set(map(slug, (motif.name, *old)))
            value = (*old, *(alias for alias in value if slug(alias) not in known))
        if set(value) != set(old) if isinstance(value, tuple) else not same(value, old):
            changes[field] = value

    changed = [field for field in MEANINGS if field in changes]
    only_translated = motif.meaning("id") and not any(getattr(motif, field) for field in changed)
    if changed and not only_translated:
        # The old translation and sources speak of the old meaning. All three are stored, so that
        # no upgrade of the starter pairs its text with this one.
        changes |= {field: given.get(field, "") for field in MEANINGS}
        changes["sources"] = given.get("sources", ())
    if changed or "impressions" in changes:
        changes["confirmed"] = False
    return changes


def describe(motif: Motif, changes: Mapping[str, Any]) -> str | None:
    """A remark that holds the meaning that is replaced, so that it can be put back."""
    parts = []
    for field, value in changes.items():
        old = getattr(motif, field)
        if field == "confirmed" and old != value:
            parts.append("confirmed" if value else "no longer confirmed")
        elif old != value:
            shown = " | ".join(old) if isinstance(old, tuple) else old
            parts.append(f'{field} (was "{shown}")' if old and field != "sources" else field)
    remark = f"Changed {motif.name}: {', '.join(parts)}"
    tied = [field for field in (*MEANINGS, "sources") if getattr(motif, field) and field in changes]
    if kept := [field for field in tied if changes[field] == getattr(motif, field)]:
        remark += f". Given unchanged, so check against the new meaning: {', '.join(kept)}"
    return remark if parts else None
