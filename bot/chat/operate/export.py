"""Exports in the chat: everything for a curator, or a contributor's own records."""

import asyncio
import errno
import shutil

from bot.botapi.markup import lines
from bot.chat.actions import Action, Scope
from bot.chat.context import Context, Refusal
from bot.chat.health import MIN_FREE_BYTES
from core.errors import TransferError
from data.files import size_of
from data.home import OUTGOING, PICTURES
from data.records.record import list_records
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
    home = ctx.home
    # All parts are written first, and a disk that they filled would stop everyone.
    if await _picture_bytes(ctx, contributor) + MIN_FREE_BYTES > ctx.app.health.free_bytes():
        raise Refusal(ctx.t("export-no-room"))
    await ctx.say(ctx.t("export-coming"))
    folder = home.folder / OUTGOING / str(ctx.update_id)
    try:
        folder.parent.mkdir(mode=0o700, exist_ok=True)
        shutil.rmtree(folder, ignore_errors=True)  # what a crash has left
        folder.mkdir()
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
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise Refusal(ctx.t("export-no-room")) from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


async def _picture_bytes(ctx: Context, contributor: int | None) -> int:
    paths = ctx.home.folder.glob(f"{PICTURES}/*.jpg")
    if contributor is not None:
        records = await list_records(ctx.db, contributor=contributor)
        paths = (ctx.home.picture_path(digest) for r in records for digest in r.digests)
    return await asyncio.to_thread(size_of, paths)
