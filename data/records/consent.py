"""Whether a person's photos may be shown to others. Without an answer, nothing is recorded."""

from typing import Literal

from data.database import Database
from data.records.record import relist

Consent = Literal["shown", "curators"]


async def consent_of(db: Database, person: int) -> Consent | None:
    consent: Consent | None = await db.value(
        "SELECT consent FROM contributors WHERE id = ?", person
    )
    return consent


async def give_consent(db: Database, person: int, name: str, consent: Consent) -> None:
    """It applies to earlier photos too, but for those of records that were withheld singly."""
    async with db.transaction():
        await db.execute(
            "INSERT INTO contributors VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET name = excluded.name, consent = excluded.consent",
            person,
            name,
            consent,
        )
        await _apply(db, person, consent)


async def withdraw_consent(db: Database, person: int) -> None:
    """Stop recording, and stop showing what was recorded before. A stranger leaves no row."""
    async with db.transaction():
        await db.execute("UPDATE contributors SET consent = NULL WHERE id = ?", person)
        await _apply(db, person, "curators")


async def withhold(db: Database, number: int, withheld: bool) -> None:
    """Keep one record for the curators, as when its weaver did not agree, or lift that."""
    async with db.transaction():
        await db.execute(
            "UPDATE records SET withheld = ?1, shown = NOT ?1 AND"
            " (SELECT consent IS 'shown' FROM contributors c WHERE c.id = contributor)"
            " WHERE id = ?2",
            withheld,
            number,
        )
        await relist(db, number)


async def _apply(db: Database, person: int, consent: Consent) -> None:
    changed = await db.rows(
        "UPDATE records SET shown = ?1"
        " WHERE contributor = ?2 AND NOT withheld AND shown != ?1 RETURNING id",
        consent == "shown",
        person,
    )
    for row in changed:
        await relist(db, row["id"])
