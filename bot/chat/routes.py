"""Everything the bot reacts to."""

from collections.abc import Awaitable, Callable, Sequence

from bot import chores
from bot.chat import settings, welcome
from bot.chat.actions import Action, Scope
from bot.chat.app import App, Command
from bot.chat.browse import cards, inline, lists
from bot.chat.context import Context
from bot.chat.curate import export, history, motif_editor, review, status
from bot.chat.record import consent, editing, fetching, from_search, my_data, notices, visit
from bot.chat.search import pictures, query, reading

# In the order of the menu and of /bantuan.
COMMANDS = (
    Command("mulai", "start", welcome.start, listed=False),
    Command("cari", "search", query.command),
    Command("motif", "motifs", lists.motifs),
    Command("makna", "meanings", lists.impressions),
    Command("catat", "record", visit.command, Scope.PRIVATE),
    Command("selesai", "done", visit.finish, Scope.PRIVATE, listed=False),
    Command("batal", "cancel", visit.cancel, Scope.PRIVATE, listed=False),
    Command("catatanku", "myrecords", my_data.records, Scope.PRIVATE),
    Command("tinjau", "review", review.command, Scope.CURATORS),
    Command("sunting", "edit", motif_editor.command, Scope.CURATORS),
    Command("riwayat", "history", history.show, Scope.CURATORS),
    Command("ekspor", "export", export.everything, Scope.CURATORS),
    Command("status", "status", status.show, Scope.CURATORS),
    Command("izin", "consent", consent.ask, Scope.PRIVATE),
    Command("hapus", "forget", my_data.ask_to_forget, Scope.PRIVATE),
    Command("pengaturan", "settings", settings.show, Scope.ADMINS),
    Command("bahasa", "language", settings.show, Scope.ADMINS),
    Command("bantuan", "help", welcome.help_),
)

BUTTONS: Sequence[tuple[Action, Callable[..., Awaitable[None]]]] = (
    (pictures.PICTURES, pictures.show),
    (pictures.KEYBOARD, query.keyboard),
    (query.NEXT_PHOTO, query.next_photo),
    (reading.READ, reading.show),
    (cards.CARD, cards.tapped),
    (cards.IMPRESSION, lists.send_list),
    (lists.PAGE, lists.turn),
    (settings.LANGUAGE, settings.set_language),
    (settings.DATA_SAVER, settings.set_data_saver),
    (settings.EVERY_PHOTO, settings.set_every_photo),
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
    (export.OWN, export.own),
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
)

# A message or an album with no command goes to each in turn, until one returns True.
MESSAGES: Sequence[Callable[[Context], Awaitable[bool]]] = (
    welcome.group_notice,
    welcome.talk,
    review.typed,
    motif_editor.typed,
    visit.message,
    query.photos,
    lists.words,
    welcome.anything_else,
)

INLINE = inline.answer

# Run at the start, and then every `Timing.chores` seconds.
CHORES: Sequence[Callable[[App], Awaitable[None]]] = (
    chores.tidy,
    visit.finish_idle,
    notices.to_contributors,
    notices.to_curators,
    fetching.retry,
)
