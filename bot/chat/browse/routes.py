"""What this folder reacts to."""

from bot.chat.app import Command, Routes
from bot.chat.browse import cards, lists, questions

ROUTES = Routes(
    commands=(
        Command("motif", "motifs", questions.motifs),
        Command("makna", "meanings", questions.impressions),
    ),
    buttons=(
        (cards.CARD, cards.tapped),
        (cards.DETAILS, cards.details),
        (cards.PHOTOS, cards.photos),
        (cards.IMPRESSION, lists.send),
        (cards.LIST, lists.send),
        (lists.PAGE, lists.turn),
        (questions.MORE, questions.more),
    ),
    messages=(questions.words,),
)
