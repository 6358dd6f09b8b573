"""Photos that came from another home's site. They stay only while that site offers them."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from data.catalogue.snapshot import NAMED_PICTURES
from data.database import Database
from data.transfer.manifest import Edition

_AMONG = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Site:
    made: float  # when the newest edition that was imported here was published
    digests: set[str]


async def sites(db: Database) -> dict[str, Site]:
    found = {site: Site(made, set()) for site, made in await db.rows("SELECT * FROM other_sites")}
    sql = f"SELECT digest, site FROM borrowed_photos WHERE digest IN ({NAMED_PICTURES})"
    for digest, site in await db.rows(sql):
        found[site].digests.add(digest)
    return found


async def note(db: Database, edition: Edition | None, digests: Collection[str]) -> None:
    """Before an import adds these photos. Without an edition they are the home's own."""
    await db.execute(f"DELETE FROM borrowed_photos WHERE digest NOT IN ({NAMED_PICTURES})")
    if edition:
        sql = "INSERT INTO other_sites VALUES (?1, ?2) ON CONFLICT DO UPDATE SET made = ?2"
        await db.execute(sql, edition.site, edition.made)
        await db.execute(
            "INSERT OR IGNORE INTO borrowed_photos SELECT value, ? FROM json_each(?)"
            f" WHERE value NOT IN ({NAMED_PICTURES})",
            *(edition.site, json.dumps(sorted(digests))),
        )


async def withdraw(db: Database, digests: Collection[str]) -> None:
    """No undo brings them back, but a later edition can. A contributor's own record keeps hers."""
    listed = json.dumps(sorted(digests))
    await db.execute(f"DELETE FROM pictures WHERE digest {_AMONG}", listed)
    holders = await db.rows(
        f"DELETE FROM record_photos WHERE digest {_AMONG}"
        " AND record IN (SELECT id FROM records WHERE contributor IS NULL) RETURNING record",
        listed,
    )
    await db.execute(
        f"DELETE FROM records WHERE id {_AMONG} AND id NOT IN (SELECT record FROM record_photos)",
        json.dumps([record for (record,) in holders]),
    )
    await db.execute(f"DELETE FROM borrowed_photos WHERE digest {_AMONG}", listed)
