"""A Bot API stand-in on loopback, for the demo and the tests.

`StandIn` is the server that a bot talks to, `World` is what it holds, and `Phone` is how a person
takes part. It follows Telegram's manual and open source; it has never been compared with the
live service.
"""

from bot.demo.standin.errors import ApiError, FloodLimits
from bot.demo.standin.phone import Phone
from bot.demo.standin.server import StandIn
from bot.demo.standin.world import Chat, Message, Query, Rules, User, World

__all__ = [
    "ApiError",
    "Chat",
    "FloodLimits",
    "Message",
    "Phone",
    "Query",
    "Rules",
    "StandIn",
    "User",
    "World",
]
