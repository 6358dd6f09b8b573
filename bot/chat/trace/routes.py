"""What this folder reacts to."""

from bot.chat.app import Command, Routes
from bot.chat.trace import buttons, photos, recording, sheets, views

ROUTES = Routes(
    commands=(Command("pola", "chart", photos.command),),
    buttons=(
        (buttons.TRACE, photos.tapped),
        (buttons.CANCEL, photos.cancel),
        (buttons.SHOW, views.show),
        (buttons.CHANGE, views.change),
        (buttons.RECORD, recording.record),
        (buttons.SHEET, sheets.of_tracing),
        (buttons.MOTIF_SHEET, sheets.of_motif),
        (buttons.RECORD_SHEET, sheets.of_record),
    ),
    messages=(photos.awaited_photo,),
)
