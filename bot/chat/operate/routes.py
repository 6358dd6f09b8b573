"""What this folder reacts to."""

from bot.chat.actions import Scope
from bot.chat.app import Command, Routes
from bot.chat.operate import export, people, status

ROUTES = Routes(
    commands=(
        Command("ekspor", "export", export.everything, Scope.CURATORS),
        Command("kurator", "curators", people.curators_command, Scope.CURATORS),
        Command("blokir", "block", people.block_command, Scope.CURATORS),
        Command("status", "status", status.show, Scope.CURATORS),
    ),
    buttons=(
        (export.OWN, export.own),
        (people.CURATORS, people.curators),
        (people.INVITE, people.invite),
        (people.ACCEPT, people.accept),
        (people.ADD, people.add),
        (people.REMOVE, people.remove),
        (people.BLOCKED, people.blocked),
        (people.BLOCK, people.block),
        (people.UNBLOCK, people.unblock),
        (status.RETRY, status.retry_set_aside),
    ),
)
