"""What this folder reacts to."""

from bot.chat.app import Command, Routes
from bot.chat.browse import cards, lists

ROUTES = Routes(
    commands=(
        Command("motif", "motifs", lists.motifs),
        Command("makna", "meanings", lists.impressions),
    ),
    buttons=(
        (cards.CARD, cards.tapped),
        (cards.IMPRESSION, lists.send_list),
        (lists.PAGE, lists.turn),
    ),
    messages=(lists.words,),
)
