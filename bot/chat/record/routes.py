"""What this folder reacts to."""

from bot.chat.actions import Scope
from bot.chat.app import Command, Routes
from bot.chat.record import consent, editing, fetching, from_search, my_data, notices, visit

ROUTES = Routes(
    commands=(
        Command("catat", "record", visit.command, Scope.PRIVATE),
        Command("selesai", "done", visit.finish, Scope.PRIVATE, listed=False),
        Command("batal", "cancel", visit.cancel, Scope.PRIVATE, listed=False),
        Command("catatanku", "myrecords", my_data.records, Scope.PRIVATE),
        Command("izin", "consent", consent.ask, Scope.PRIVATE),
        Command("hapus", "forget", my_data.ask_to_forget, Scope.PRIVATE),
    ),
    buttons=(
        (consent.ANSWER, from_search.answered_consent),
        (from_search.WRONG, from_search.wrong_motif),
        (editing.SEARCHED, from_search.searched),
        (editing.ANOTHER, visit.another),
        (editing.OVERVIEW, visit.progress),
        (editing.FINISH, visit.finish),
        (editing.OPEN, editing.show),
        (editing.ASK, editing.ask),
        (editing.MOTIF, editing.choose_motif),
        (editing.EXIF_PLACE, editing.confirm_exif_place),
        (editing.WITHHOLD, editing.set_withheld),
        (editing.PHOTOS, editing.photos),
        (editing.DELETE_PHOTO, editing.delete_photo),
        (editing.DELETE, editing.delete),
        (editing.LIST, my_data.records),
        (my_data.FORGET, my_data.forget),
    ),
    messages=(visit.message,),
    chores=(
        visit.finish_idle,
        notices.to_contributors,
        notices.to_curators,
        fetching.retry,
    ),
)
