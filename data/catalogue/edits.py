"""What a new meaning does to the other languages, the sources and the curator's confirmation.

The chat, the command line and imports all go through `revised`.
"""

from collections.abc import Mapping
from typing import Any

from rapidfuzz import fuzz

from data.catalogue.motif import LANGUAGES, Motif

REWORDED = 80  # Percent likeness to the old meaning, below which its sources no longer back it.


def revised(motif: Motif, given: Mapping[str, Any]) -> dict[str, Any]:
    """The fields to store, for new values of some of a motif's FIELDS.

    - Only what differs is stored, so that the rest still follows the starter's upgrades.
    - Correcting one language keeps the others, marked for a check. Filling in an empty language,
      or giving a marked one, is a translation: it changes nothing else.
    - Sources back a meaning. They stay through a translation or a rewording, and go when the
      meaning says something else. Sources that are given always replace them.
    - A corrected meaning or new impressions are no longer confirmed.
    """
    changes = {name: value for name, value in given.items() if value != getattr(motif, name)}
    old = {each: getattr(motif, f"meaning_{each}") for each in LANGUAGES}
    new = {each: given.get(f"meaning_{each}", old[each]) for each in LANGUAGES}
    changed = [each for each in LANGUAGES if new[each] != old[each]]
    current = [each for each in LANGUAGES if old[each] and each not in motif.to_check]
    corrected = [each for each in changed if each in current or not current]

    implied: dict[str, Any] = {}
    if changed:
        # Every language is stored, so that no upgrade of the starter pairs its text with this one.
        changes |= {f"meaning_{each}": text for each, text in new.items()}
        marked = [each for each in LANGUAGES if corrected or each in motif.to_check]
        implied["to_check"] = tuple(each for each in marked if new[each] and each not in changed)
    if corrected:
        reworded = (fuzz.ratio(old[e], new[e]) >= REWORDED for e in corrected if old[e] and new[e])
        backed = bool(current) and any(new.values()) and all(reworded)
        changes["sources"] = given.get("sources", motif.sources if backed else ())
    if corrected or "impressions" in changes:
        implied["confirmed"] = False
    return changes | {
        name: value
        for name, value in implied.items()
        if name not in given and value != getattr(motif, name)
    }
