"""Exports in the chat: everything for a curator, or a contributor's own records."""

import asyncio
import errno
import shutil
from datetime import date

from bot.botapi.markup import clip, lines
from bot.chat.actions import Action, Scope
from bot.chat.context import Context, Refusal
from bot.chat.health import MIN_FREE_BYTES
from core.errors import TransferError
from data.home import OUTGOING
from data.records.record import list_records
from data.transfer.export import prepare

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
    # One part is on the disk at a time. A disk that it filled would stop everyone.
    if ctx.app.health.free_bytes() < PART_BYTES + MIN_FREE_BYTES:
        raise Refusal(ctx.t("export-no-room"))
    await ctx.say(ctx.t("export-coming"))
    folder = home.folder / OUTGOING / str(ctx.update_id)
    try:
        folder.parent.mkdir(mode=0o700, exist_ok=True)
        shutil.rmtree(folder, ignore_errors=True)  # what a crash has left
        folder.mkdir()
        export = await prepare(home, max_bytes=PART_BYTES, contributor=contributor)
        kind = "export" if contributor is None else "catatan"
        parts = export.paths(folder / f"songket-{kind}-{date.today():%Y%m%d}.zip")
        for number, part in enumerate(parts, 1):
            await asyncio.to_thread(export.write_part, number, part)
            caption = lines(
                ctx.t("export-part", number=number, count=len(parts)),
                ctx.t("export-private") if number == 1 else None,
            )
            content = await asyncio.to_thread(part.read_bytes)
            part.unlink()
            if not await ctx.app.sender.document(ctx.destination, content, part.name, caption):
                await ctx.say(ctx.t("export-unconfirmed", name=part.name))
        if export.unfetched:
            numbers = clip(", ".join(map(str, export.unfetched)))
            await ctx.say(ctx.t("export-unfetched", numbers=numbers))
        if export.lost:
            await ctx.say(ctx.t("export-lost", count=len(export.lost)))
    except FileNotFoundError:
        await ctx.say(ctx.t("export-overtaken"))
    except TransferError as error:
        await ctx.say(ctx.t("export-failed", why=str(error) if ctx.curator else ""))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise Refusal(ctx.t("export-no-room")) from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)
