"""What a person allows with their photos. Without an answer, nothing is recorded."""

from dataclasses import astuple, dataclass, replace
from typing import Any, Literal

from data.database import Database
from data.photos import refusals
from data.photos.refusals import By, Kind
from data.records import states
from data.records.record import Record

Consent = Literal["shown", "curators"]

_CHOICES: dict[str, Kind] = {"web": "no-web", "credit": "no-credit", "licence": "no-licence"}


@dataclass(frozen=True)
class Publishing:
    """Three separate choices, each off until the contributor makes it."""

    web: bool = False
    credit: str = ""  # the name to print beside their photos
    licence: str = ""


@dataclass(frozen=True)
class UnreadCredit:
    """A name that a contributor wants beside photos that curators approved without it."""

    person: int
    name: str
    credit: str


async def consent_of(db: Database, person: int) -> Consent | None:
    consent: Consent | None = await db.value(
        "SELECT consent FROM contributors WHERE id = ?", person
    )
    return consent


async def give_consent(db: Database, person: int, name: str, consent: Consent) -> None:
    """It applies to earlier photos too, but for those of records that were withheld singly."""
    async with db.transaction():
        await db.execute(
            "INSERT INTO contributors (id, name, consent) VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET name = excluded.name, consent = excluded.consent",
            person,
            name,
            consent,
        )
        by = By("contributor", person)
        if consent == "shown":
            await refusals.lift(db, ["hide", "withdraw"], [person], by)
        else:  # What she withdrew stays refused, also where her record is gone.
            await refusals.refuse(db, "hide", [person], by)
        await choose_publishing(db, person)


async def withdraw_consent(db: Database, person: int) -> None:
    """Stop recording, and stop showing what was recorded before. A stranger's name is not kept."""
    async with db.transaction():
        await db.execute("UPDATE contributors SET consent = NULL WHERE id = ?", person)
        await refusals.refuse(db, "withdraw", [person], By("contributor", person))
        await choose_publishing(db, person)


async def publishing_of(db: Database, person: int) -> Publishing:
    row = await db.row("SELECT web, credit, licence FROM contributors WHERE id = ?", person)
    return Publishing(bool(row["web"]), row["credit"], row["licence"]) if row else Publishing()


async def choose_publishing(db: Database, person: int, **choices: Any) -> None:
    """Change some fields of Publishing, for all of a person's records.

    Unless their photos may be shown, all three are off, and stay off if they allow that later.
    """
    async with db.transaction():
        before, by = await publishing_of(db, person), By("contributor", person)
        shown = await consent_of(db, person) == "shown"
        chosen = replace(before, **choices) if shown else Publishing()
        for name, kind in _CHOICES.items():
            old, new = getattr(before, name), getattr(chosen, name)
            if old != new:
                await refusals.lift(db, [kind], [person], by)
            if old and old != new:  # So that no restore brings the old answer back.
                await refusals.refuse(db, kind, [person], by)
        await db.execute(
            "UPDATE contributors SET web = ?1, credit = ?2, licence = ?3,"
            " credit_unread = credit_unread OR credit != ?2 WHERE id = ?4",
            *(*astuple(chosen), person),
        )
        await states.follow_consent(db, "contributor = ?", person)


async def unread_credits(db: Database) -> list[UnreadCredit]:
    rows = await db.rows(
        "SELECT id, name, credit FROM contributors c WHERE credit_unread AND credit != ''"
        " AND EXISTS (SELECT 1 FROM records"
        "  WHERE contributor = c.id AND status = 'approved' AND credit != c.credit)"
    )
    return [UnreadCredit(*row) for row in rows]


async def read_credit(db: Database, person: int, credit: str, *, accept: bool) -> None:
    """A curator's answer. Nothing happens if the contributor has chosen another name since."""
    async with db.transaction():
        if (await publishing_of(db, person)).credit != credit:
            return
        if accept:
            await db.execute("UPDATE records SET credit = ? WHERE contributor = ?", credit, person)
        else:
            await choose_publishing(db, person, credit="")
        await db.execute("UPDATE contributors SET credit_unread = 0 WHERE id = ?", person)


async def restore_record(
    db: Database, record: Record, *, site: str | None = None, by: By = refusals.SOURCE
) -> int | None:
    """Add an exported record whose pictures are stored. None if it is here, or was erased.

    A draft arrives as waiting. Where its contributor has answered here too, the stricter holds.
    """
    person = record.contributor
    async with db.transaction():
        erased = await refusals.erased(db, [record.key, person or 0])
        if erased.covers(record) or await db.row("SELECT 1 FROM records WHERE key = ?", record.key):
            return None
        if person is not None:
            sql = "INSERT OR IGNORE INTO contributors (id, name) VALUES (?, ?)"
            await db.execute(sql, person, record.contributor_name)
            if not (record.shown or await refusals.refusing(db, ["hide"], [record.key])):
                await refusals.refuse(db, "hide", [record.key], By("contributor", person))
            answer, here = await consent_of(db, person), await publishing_of(db, person)
            refused = await refusals.refusing(db, ["hide", "withdraw"], [person])
            if answer or refused:
                record = replace(
                    record,
                    shown=record.shown and not refused,
                    web=record.web and here.web,
                    credit=record.credit if record.credit == here.credit else "",
                    licence=record.licence if record.licence == here.licence else "",
                )
            elif await refusals.refusing(db, ["no-web"], [person]):
                record = replace(record, web=False)
        status = "waiting" if record.status == "draft" else record.status
        return await states.add_record(db, replace(record, status=status), site=site, by=by)
