"""What this folder reacts to."""

from bot.chat.actions import Scope
from bot.chat.app import Command, Routes
from bot.chat.curate import (
    corrections,
    history,
    importing,
    knowledge,
    motif_editor,
    photos,
    review,
    sheets,
)
from bot.chat.curate.asking import explained

_BUTTONS = (
    (review.NEXT, sheets.onward),
    (review.SHEET, sheets.turn),
    (sheets.APPROVE, sheets.approve),
    (sheets.MENU, sheets.menu),
    (sheets.FILTER, sheets.choose),
    (history.RECORD, review.show),
    (review.APPROVE, review.approve),
    (review.APPROVE_NEW, review.approve_new),
    (review.RELABEL, review.relabel),
    (review.REJECT, review.reject),
    (review.WHY, review.ask_why),
    (review.BECAUSE, review.because),
    (review.MAP, review.show_map),
    (review.VOICES, review.play_voices),
    (corrections.MENU, corrections.menu),
    (corrections.ASK, corrections.ask),
    (history.PAGE, history.show),
    (history.OPEN, history.open_),
    (history.UNDO, history.undo),
    (motif_editor.OPEN, motif_editor.tapped),
    (motif_editor.ADD, motif_editor.add),
    (motif_editor.ASK, motif_editor.ask),
    (motif_editor.MORE, motif_editor.more),
    (motif_editor.CONFIRM, motif_editor.confirm),
    (motif_editor.STILL_RIGHT, motif_editor.still_right),
    (motif_editor.RETIRE, motif_editor.retire),
    (photos.PAGE, photos.page),
    (photos.OF_RECORD, photos.of_record),
    (photos.OPEN, photos.open_),
    (photos.DO, photos.do),
    (photos.MOVE, photos.move),
    (photos.DRAWING, photos.drawing),
    (importing.SHOW, importing.show),
    (importing.ASK, importing.ask),
    (importing.ANSWER, importing.answer),
    (importing.DETAILS, importing.details),
    (importing.CONFIRM, importing.confirm),
    (importing.CANCEL, importing.cancel),
    (knowledge.NEXT, knowledge.following),
    (knowledge.DECIDE, knowledge.decide),
    # These are for any weaver.
    (knowledge.AGREE, knowledge.agree),
    (knowledge.DIFFER, knowledge.differ),
    (knowledge.REGION, knowledge.ask_region),
    (knowledge.SEND, knowledge.send),
    (knowledge.WITHDRAW, knowledge.withdraw),
)
_ANSWERS = (review, sheets, corrections, motif_editor, photos, knowledge)

ROUTES = Routes(
    commands=(
        Command("tinjau", "review", sheets.command, Scope.CURATORS),
        Command("sunting", "edit", explained(motif_editor.command), Scope.CURATORS),
        Command("impor", "import", importing.command, Scope.CURATORS),
        Command("riwayat", "history", history.show, Scope.CURATORS),
    ),
    buttons=[(action, explained(handler)) for action, handler in _BUTTONS],
    messages=[importing.sent, *(explained(screen.typed) for screen in _ANSWERS)],
    chores=(sheets.check_waiting, knowledge.tell_everyone, importing.expire),
)
