"""Everything the bot reacts to, besides its buttons and the answers to its questions."""

from bot import chores
from bot.chat import browse, curate, operate, record, search, trace, weave, welcome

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

# Run at the start, and then every `Timing.chores` seconds.
CHORES = (chores.tidy, *(chore for feature in FEATURES for chore in feature.chores))
