"""Everything the bot reacts to."""

from bot import chores
from bot.chat import settings, welcome
from bot.chat.actions import Scope
from bot.chat.app import Command
from bot.chat.browse import inline
from bot.chat.browse.routes import ROUTES as BROWSE
from bot.chat.curate.routes import ROUTES as CURATE
from bot.chat.operate.routes import ROUTES as OPERATE
from bot.chat.record.routes import ROUTES as RECORD
from bot.chat.search.routes import ROUTES as SEARCH
from bot.chat.trace.routes import ROUTES as TRACE
from bot.chat.weave.routes import ROUTES as WEAVE

FEATURES = (SEARCH, BROWSE, TRACE, WEAVE, RECORD, CURATE, OPERATE)

# In the order of the menu and of /bantuan.
COMMANDS = (
    Command("mulai", "start", welcome.start, listed=False),
    *(command for feature in FEATURES for command in feature.commands),
    Command("pengaturan", "settings", settings.command, Scope.ADMINS),
    Command("bahasa", "language", settings.command, Scope.ADMINS),
    Command("bantuan", "help", welcome.help_),
)

BUTTONS = (
    *(button for feature in FEATURES for button in feature.buttons),
    (settings.LANGUAGE, settings.set_language),
    (settings.DATA_SAVER, settings.set_data_saver),
    (settings.EVERY_PHOTO, settings.set_every_photo),
)

# A message or an album with no command goes to each in turn, until one returns True.
MESSAGES = (
    welcome.group_notice,
    welcome.talk,
    *(
        handler
        for feature in (OPERATE, CURATE, TRACE, WEAVE, RECORD, SEARCH, BROWSE)
        for handler in feature.messages
    ),
    welcome.anything_else,
)

INLINE = inline.answer

# Run at the start, and then every `Timing.chores` seconds.
CHORES = (chores.tidy, *(chore for feature in FEATURES for chore in feature.chores))
