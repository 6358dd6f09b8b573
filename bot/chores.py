"""Housekeeping: what expires, and what deletions leave behind."""

from bot.chat.app import App
from data.catalogue import changes
from data.chat import held, retention
from data.curation import doubts
from data.records import removal


async def tidy(app: App) -> None:
    home = app.home
    app.sender.pacer.forget_quiet_chats()
    await retention.expire(home.db)
    await held.expire(home.db)
    await changes.expire_removed(home.db)
    await removal.finish_erasures(home)
    await removal.sweep(home)
    await doubts.take_prints(home)
    await home.db.checkpoint()
    await app.searcher.catalogue()  # After an import by another process, this starts the refit.
