"""What a person or a group has chosen."""

from dataclasses import dataclass, fields

from data.catalogue.motif import Language
from data.database import Database


@dataclass(frozen=True)
class Preferences:
    language: Language | None = None
    data_saver: bool = False
    every_photo: bool = False
    # These are the person's own, also in a group.
    region: str = ""
    float_limit: int | None = None  # the longest float that she weaves, in cells


async def load(db: Database, chat: int, person: int) -> Preferences:
    """The chat's choices. Where a group has chosen no language, the person's own applies."""
    [(language, data_saver, every_photo, region, float_limit)] = await db.rows(
        "SELECT coalesce(here.language, own.language), here.data_saver, here.every_photo,"
        " own.region, own.float_limit"
        " FROM (SELECT 1) LEFT JOIN preferences here ON here.chat = ?"
        " LEFT JOIN preferences own ON own.chat = ?",
        chat,
        person,
    )
    return Preferences(language, bool(data_saver), bool(every_photo), region or "", float_limit)


async def with_language(db: Database) -> list[int]:
    """The chats that have chosen a language."""
    return [
        row["chat"] for row in await db.rows("SELECT chat FROM preferences WHERE language != ''")
    ]


async def save(db: Database, chat: int, name: str, value: object) -> None:
    column = {field.name: field.name for field in fields(Preferences)}[name]
    await db.execute(
        f"INSERT INTO preferences (chat, {column}) VALUES (?, ?)"
        f" ON CONFLICT DO UPDATE SET {column} = excluded.{column}",
        chat,
        value,
    )
