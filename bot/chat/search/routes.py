"""What this folder reacts to."""

from bot.chat.app import Command, Routes
from bot.chat.search import answer, buttons, pictures, query, reading

ROUTES = Routes(
    commands=(Command("cari", "search", query.command),),
    buttons=(
        (buttons.KEYBOARD, answer.keyboard),
        (buttons.PART, answer.part),
        (buttons.MOTIF, answer.card),
        (buttons.NEXT_PHOTO, answer.next_photo),
        (buttons.PICTURES, pictures.show),
        (buttons.PART_PICTURES, pictures.show),
        (buttons.READ, reading.show),
    ),
    messages=(query.photos,),
)
