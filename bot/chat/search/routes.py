"""What this folder reacts to."""

from bot.chat.app import Command, Routes
from bot.chat.search import pictures, query, reading

ROUTES = Routes(
    commands=(Command("cari", "search", query.command),),
    buttons=(
        (pictures.PICTURES, pictures.show),
        (pictures.KEYBOARD, query.keyboard),
        (query.NEXT_PHOTO, query.next_photo),
        (reading.READ, reading.show),
    ),
    messages=(query.photos,),
)
