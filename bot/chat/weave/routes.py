"""What this folder reacts to."""

from bot.chat.app import Command, Routes
from bot.chat.weave import buttons, labels, order, plans

ROUTES = Routes(
    commands=(Command("rancang", "plan", order.command),),
    buttons=(
        (buttons.ORDER, order.step),
        (buttons.WISH, order.wish),
        (buttons.PLAN, plans.tapped),
        (buttons.REOPEN, plans.reopen),
        (buttons.SWAP, plans.swap),
        (buttons.CUSTOMS, plans.explain),
        (buttons.SHEETS, plans.sheets),
        (buttons.PLAN_LABEL, labels.for_plan),
        (buttons.PHOTO_LABEL, labels.for_photo),
        (buttons.PICK, labels.pick),
        (buttons.TYPE_MOTIF, labels.ask_motif),
    ),
    messages=(labels.answer,),
)
