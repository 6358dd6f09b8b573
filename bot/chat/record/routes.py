"""What this folder reacts to."""

from bot.chat.actions import Scope
from bot.chat.app import Command, Routes
from bot.chat.record import card, consent, editing, fetching, from_search, my_data, notices, visit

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
        (consent.ASK, consent.ask),
        (consent.ANSWER, from_search.answered_consent),
        (consent.ANSWER_THEN, from_search.answered_for_another),
        (consent.PUBLISHING, consent.publishing),
        (consent.CHOOSE, consent.choose),
        (from_search.WRONG, from_search.wrong_motif),
        (card.SEARCHED, from_search.searched),
        (card.ANOTHER, visit.another),
        (card.OVERVIEW, visit.progress),
        (card.FINISH, visit.finish),
        (visit.SHARE, visit.ask_shared),
        (visit.TAKE_BACK, visit.for_the_last),
        (visit.DECIDE, visit.decide),
        (card.OPEN, card.show),
        (card.SEND, card.send),
        (card.EXIF_PLACE, card.confirm_exif_place),
        (card.WITHHOLD, card.set_withheld),
        (card.PHOTOS, card.photos),
        (card.VOICES, card.voices),
        (card.DELETE_FILE, card.delete_file),
        (card.DELETE, card.delete),
        (card.ASK, editing.ask),
        (editing.MOTIF, editing.choose_motif),
        (editing.MORE, editing.choose_more),
        (editing.FIELD, editing.ask_field),
        (card.LIST, my_data.records),
        (my_data.FORGET, my_data.forget),
    ),
    messages=(consent.typed_credit, visit.message),
    edits=(visit.edited,),
    chores=(
        visit.finish_idle,
        notices.to_contributors,
        notices.to_curators,
        fetching.retry,
    ),
)
