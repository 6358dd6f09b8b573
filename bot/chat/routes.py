"""All that the bot does besides its screens: its commands, its listeners and its chores."""

from bot.chat import browse, curate, operate, record, search, trace, weave, welcome
from bot.chat.app import App
from data import copies
from data.catalogue import changes
from data.chat import held, retention
from data.records import removal

# In the order of the menu and of /bantuan.
FEATURES = [
    each.ROUTES for each in (search, browse, trace, weave, record, curate, operate, welcome)
]
COMMANDS = tuple(command for feature in FEATURES for command in feature.commands)

# Each handler of these lists is tried in turn, until one does not pass.
LINKS = tuple(handler for feature in FEATURES for handler in feature.links)
FIRST = (*welcome.ROUTES.first, *browse.ROUTES.first)
MESSAGES = tuple(
    handler
    for feature in (operate, curate, record, trace, search, weave, browse, welcome)
    for handler in feature.ROUTES.messages
)
EDITS, INLINE = record.ROUTES.edits, browse.ROUTES.inline


async def tidy(app: App) -> None:
    """Remove what has expired, and what deletions have left behind."""
    home = app.home
    app.sender.pacer.forget_quiet_chats()
    await retention.expire(home.db)
    await held.expire(home.db)
    await changes.expire_removed(home.db)
    await removal.finish_erasures(home)
    await removal.sweep(home)
    await copies.take_prints(home)
    await home.db.checkpoint()
    await app.searcher.catalogue()  # After an import by another process, this starts the refit.


# Run at the start, and then every `Timing.chores` seconds.
CHORES = (tidy, *(chore for feature in FEATURES for chore in feature.chores))
