"""Exports in the chat: everything for a curator, or a contributor's own records."""

import asyncio
import shutil

from bot.botapi.markup import lines
from bot.chat.actions import Action, Scope
from bot.chat.context import Context, Refusal
from core.errors import TransferError
from data.records.record import list_records
from data.records.removal import OUTGOING
from data.transfer.export import export_parts

OWN = Action("recs-export", (), Scope.PRIVATE, once=True)

PART_BYTES = 45_000_000  # Telegram takes 50 MB.


async def everything(ctx: Context) -> None:
    await _send(ctx, None)


async def own(ctx: Context) -> None:
    if not await list_records(ctx.db, contributor=ctx.person):
        raise Refusal(ctx.t("own-none"))
    await _send(ctx, ctx.person)


async def _send(ctx: Context, contributor: int | None) -> None:
    await ctx.say(ctx.t("export-coming"))
    home = ctx.home
    folder = home.folder / OUTGOING / str(ctx.update_id)  # A replay clears what a crash left.
    try:
        folder.mkdir(parents=True, exist_ok=True)
        parts = await export_parts(home, folder, PART_BYTES, contributor=contributor)
        for number, part in enumerate(parts, 1):
            caption = lines(
                ctx.t("export-part", number=number, count=len(parts)),
                ctx.t("export-private") if number == 1 else None,
            )
            content = await asyncio.to_thread(part.read_bytes)
            if not await ctx.app.sender.document(ctx.destination, content, part.name, caption):
                await ctx.say(ctx.t("export-unconfirmed", name=part.name))
    except TransferError as error:
        await ctx.say(ctx.t("export-failed", why=str(error) if ctx.curator else ""))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
