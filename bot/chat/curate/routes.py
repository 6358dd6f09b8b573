"""What this folder reacts to."""

from bot.chat.actions import Scope
from bot.chat.app import Command, Routes
from bot.chat.curate import history, motif_editor, review

ROUTES = Routes(
    commands=(
        Command("tinjau", "review", review.command, Scope.CURATORS),
        Command("sunting", "edit", motif_editor.command, Scope.CURATORS),
        Command("riwayat", "history", history.show, Scope.CURATORS),
    ),
    buttons=(
        (review.NEXT, review.following),
        (review.APPROVE, review.approve),
        (review.APPROVE_NEW, review.approve_new),
        (review.RELABEL, review.relabel),
        (review.REJECT, review.reject),
        (review.MAP, review.show_map),
        (history.RECORD, review.show),
        (history.PAGE, history.show),
        (history.UNDO, history.undo),
        (motif_editor.OPEN, motif_editor.tapped),
        (motif_editor.ADD, motif_editor.add),
        (motif_editor.ASK, motif_editor.ask),
        (motif_editor.CONFIRM, motif_editor.confirm),
    ),
    messages=(
        review.typed,
        motif_editor.typed,
    ),
)
