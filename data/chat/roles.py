"""Who was made a curator or blocked in the chat, and the invitations that make curators."""

import secrets
import time
from typing import Literal

from data.database import Database

INVITATION_SECONDS = 24 * 3600

Role = Literal["curator", "blocked"]


class Roles:
    """Held in memory as well, because every update asks. Only the running bot changes them."""

    def __init__(self, db: Database, fixed: frozenset[int]) -> None:
        self._db = db
        self.fixed = fixed  # the curators in the settings, whom the chat cannot remove
        self._given: dict[int, Role] = {}
        self.curators, self.blocked = fixed, frozenset[int]()

    async def load(self) -> None:
        self._given = dict(map(tuple, await self._db.rows("SELECT person, role FROM roles")))
        self.blocked = frozenset(self.having("blocked"))
        self.curators = self.fixed.union(self.having("curator"))

    def having(self, role: Role) -> list[int]:
        """Those who were given this role in the chat."""
        return [p for p, given in self._given.items() if given == role and p not in self.fixed]

    async def give(self, person: int, role: Role, name: str) -> None:
        await self._db.execute("REPLACE INTO roles VALUES (?, ?, ?)", person, role, name)
        await self.load()

    async def take(self, person: int, role: Role) -> None:
        async with self._db.transaction():
            await self._db.execute("DELETE FROM roles WHERE person = ? AND role = ?", person, role)
            await self._db.execute(
                "DELETE FROM invitations WHERE ? IN (curator, accepted_by)", person
            )
        await self.load()

    async def invite(self, curator: int) -> str:
        """A new code. The curator's earlier unused one stops working."""
        code = secrets.token_hex(16)
        async with self._db.transaction():
            await self._db.execute(
                "DELETE FROM invitations WHERE curator = ? AND accepted_by IS NULL", curator
            )
            sql = "INSERT INTO invitations VALUES (?, ?, ?, NULL)"
            await self._db.execute(sql, code, curator, time.time())
        return code

    async def accept(self, code: str, person: int, name: str) -> int | None:
        """Returns who invited them, or None if the code is unknown, old, or used by another."""
        async with self._db.transaction():
            inviter: int | None = await self._db.value(
                "UPDATE invitations SET accepted_by = ?1 WHERE code = ?2 AND made > ?3"
                " AND coalesce(accepted_by, ?1) = ?1 RETURNING curator",
                person,
                code,
                time.time() - INVITATION_SECONDS,
            )
            if inviter not in self.curators:
                return None
            await self._db.execute("REPLACE INTO roles VALUES (?, 'curator', ?)", person, name)
        await self.load()
        return inviter


async def name_of(db: Database, person: int) -> str:
    """Empty for someone who has neither a role nor a record."""
    sql = "SELECT name FROM contributors WHERE id = ?1 UNION ALL SELECT name FROM roles"
    return await db.value(f"{sql} WHERE person = ?1", person) or ""


async def waiting_by_sender(db: Database) -> dict[int, int]:
    """How many records and remarks on cards of each person wait for review, the most first."""
    rows = await db.rows(
        "SELECT person, count(*) FROM (SELECT contributor AS person, status FROM records"
        " UNION ALL SELECT person, status FROM local_knowledge)"
        " WHERE status = 'waiting' AND person NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1"
    )
    return dict(map(tuple, rows))
