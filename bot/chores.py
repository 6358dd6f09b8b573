"""Housekeeping of stored pictures and of deleted data."""

from bot.chat.app import App
from data.catalogue import changes
from data.chat import held
from data.curation import duplicates
from data.records import removal


async def tidy(app: App) -> None:
    home = app.home
    await held.expire(home.db)
    await changes.expire_removed(home.db)
    await removal.purge(home)
    await removal.sweep(home)
    await duplicates.catch_up(home)
    await removal.wipe_log(home)
