"""Changing the catalogue from the chat: review, edits, history and undo.

It is for curators, but for a weaver's own remarks. `data.curation` writes.
"""

from bot.chat.app import Command
from bot.chat.curate import editing, importing, motifs, photos, remarks, review
from bot.chat.screens import Routes
from bot.chat.states import ReviewQueue

__all__ = ["ROUTES", "review"]  # Importing a module registers its screens.

ROUTES = Routes(
    commands=(
        Command("tinjau", "review", ReviewQueue()),
        Command("sunting", "edit", motifs.EditCommand()),
        Command("impor", "import", importing.ImportCommand()),
        Command("riwayat", "history", editing.History()),
    ),
    messages=(importing.sent,),
    chores=(photos.check_new, remarks.tell_everyone),
)
