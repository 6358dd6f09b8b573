"""What this folder reacts to."""

from bot.chat.actions import Scope
from bot.chat.app import Command, Routes
from bot.chat.operate import export, status

ROUTES = Routes(
    commands=(
        Command("ekspor", "export", export.everything, Scope.CURATORS),
        Command("status", "status", status.show, Scope.CURATORS),
    ),
    buttons=((export.OWN, export.own),),
)
