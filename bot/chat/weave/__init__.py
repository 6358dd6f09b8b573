"""Planning a cloth, and the label for its buyer."""

from bot.chat.app import Command
from bot.chat.screens import Routes
from bot.chat.states import TypedOrder
from bot.chat.weave import labels, ordering

__all__ = ["ROUTES", "labels"]

ROUTES = Routes((Command("rancang", "plan", TypedOrder()),), messages=(ordering.requested,))
