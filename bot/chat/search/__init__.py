"""Searching with a photo: its parts, their motifs and impressions, and the ten pictures."""

from bot.chat.app import Command
from bot.chat.screens import Routes
from bot.chat.search import reply

ROUTES = Routes(commands=(Command("cari", "search", reply.SearchFor()),), messages=(reply.message,))
