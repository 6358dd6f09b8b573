"""What this folder reacts to."""

from bot.chat.app import Routes

ROUTES = Routes()
