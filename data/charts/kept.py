"""A person's charts. One lasts as long as the search that brought it, or for good once named."""

import json
import time
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import TypeAdapter

from core.chart import Chart, files, to_toml
from core.chart.edits import Edit, edited
from core.chart.tracing import Places
from data.database import Database
from data.records import states

MOST_AN_HOUR = 30  # photos and files, for one person
MOST_NAMED = 100
MOST_EDITS = 2000  # of one chart
MAX_NAME = 60
_EDITS = TypeAdapter(tuple[Edit, ...])


@dataclass(frozen=True)
class Kept:
    """Its charts are worked out when they are first read, so read them in a thread."""

    number: int  # of the search that brought it
    name: str
    text: str  # of the chart before her edits
    edits: tuple[Edit, ...] = ()
    places: Places | None = None  # None if it came from a file
    has_search: bool = True

    @cached_property
    def start(self) -> Chart:
        return files.from_stored(self.text)

    @cached_property
    def chart(self) -> Chart:
        return edited(self.start, self.edits)

    @property
    def version(self) -> int:
        """Tells a button that was made for other rows and columns, and an update handled twice."""
        return zlib.crc32(_EDITS.dump_json(self.edits))

    def as_woven(self) -> Chart:
        """In the cloth's own colours, whichever she is trying."""
        return replace(self.chart, colours=self.start.colours, designs=())

    def undone(self) -> "Kept":
        return replace(self, edits=self.edits[:-1])


async def begin(
    db: Database, search: int, person: int, chart: Chart | None, places: Places | None = None
) -> None:
    """A photo that gave no chart is noted too, since it took as long."""
    await db.execute(
        "INSERT INTO charts (number, search, person, made, start, places)"
        " SELECT id, id, ?, ?, ?, ? FROM searches WHERE id = ? ON CONFLICT DO NOTHING",
        *(person, time.time(), chart and to_toml(chart), json.dumps(places), search),
    )


async def over_budget(db: Database, person: int, search: int) -> bool:
    """`search` itself is not counted, so that a replay is not refused."""
    sql = "SELECT count(*) FROM charts WHERE person = ? AND made > ? AND number != ?"
    return bool(await db.value(sql, person, time.time() - 3600, search) >= MOST_AN_HOUR)


async def find(db: Database, person: int, number: int, *, or_anyones: bool = False) -> Kept | None:
    """In a group, she may begin from another member's. What that member keeps is private, so she
    then gets the chart as it was traced."""
    row = await db.row(
        "SELECT number, iif(person = ?1, name, ''), start,"
        " iif(person = ?1 OR name = '', edits, '[]'), places, search NOT NULL"
        " FROM charts WHERE number = ?2 AND start NOT NULL"
        " AND (person = ?1 OR ?3 AND search NOT NULL) ORDER BY person != ?1, made",
        *(person, number, or_anyones),
    )
    if row is None:
        return None
    number, name, text, edits, places, has_search = row
    return Kept(number, name, text, _EDITS.validate_json(edits), json.loads(places), has_search)


async def save(db: Database, person: int, kept: Kept) -> None:
    """Her name for it and her edits. If it was another member's, this makes her copy."""
    await db.execute(
        "INSERT INTO charts (number, search, person, made, start, places, name, edits)"
        " SELECT number, search, ?, ?, start, places, ?, ? FROM charts"
        " WHERE number = ? AND start NOT NULL LIMIT 1"
        " ON CONFLICT DO UPDATE SET name = excluded.name, edits = excluded.edits",
        *(person, time.time(), kept.name, _EDITS.dump_json(kept.edits).decode(), kept.number),
    )


async def names(db: Database, person: int) -> dict[int, str]:
    """By number, in the order of the alphabet."""
    sql = "SELECT number, name FROM charts WHERE person = ? AND name != '' ORDER BY lower(name)"
    return {row["number"]: row["name"] for row in await db.rows(sql, person)}


async def delete(db: Database, person: int, number: int) -> None:
    await db.execute("DELETE FROM charts WHERE person = ? AND number = ?", person, number)


async def attach(db: Database, record: int, origin: str, chart: Chart) -> None:
    """Give the record's photo from that message this chart. Curators then see the record again."""
    async with db.transaction():
        changed = await db.rows(
            "UPDATE holdings SET chart = ?1 WHERE chart != ?1 AND id = ("
            " SELECT id FROM holdings WHERE record = ?2 ORDER BY origin IS ?3 DESC, id LIMIT 1"
            ") RETURNING 1",
            *(to_toml(chart), record, origin),
        )
        if changed:
            await states.reopen(db, record)
