"""The buttons that lead from one step of a search to another, for a photo or one part of it."""

from dataclasses import dataclass

from bot.botapi.markup import Button
from bot.chat.actions import Action, short_key
from bot.chat.context import Context, Refusal
from data.catalogue.motif import Motif
from data.chat.saved_searches import Search
from data.recognition.result import Result

KEYBOARD = Action("keyboard", (int,), once=True)  # search
PART = Action("part", (int, int), once=True)  # search, part
PICTURES = Action("pictures", (int, int), once=True)  # search, rank of the impression
PART_PICTURES = Action("part-pictures", (int, int, int), once=True)  # search, rank, part
MOTIF = Action("found", (int, int, str), once=True)  # search, part, the motif's key
READ = Action("read", (int,), once=True)  # search
NEXT_PHOTO = Action("next", (int,), once=True)  # search


@dataclass(frozen=True)
class Subject:
    """What a step is about. A part's result is stored inside its photo's."""

    search: Search
    result: Result
    part: int = 0  # from 1; 0 is the whole photo

    def keyboard(self, label: str) -> Button:
        if self.part:
            return PART.button(label, self.search.id, self.part)
        return KEYBOARD.button(label, self.search.id)

    def pictures(self, label: str, rank: int) -> Button:
        if self.part:
            return PART_PICTURES.button(label, self.search.id, rank, self.part)
        return PICTURES.button(label, self.search.id, rank)

    def card(self, label: str, motif: Motif) -> Button:
        return MOTIF.button(label, self.search.id, self.part, short_key(motif.id))


async def resume(ctx: Context, search_id: int, part: int = 0) -> Subject:
    search = await ctx.resume_search(search_id)
    if search.result is None or not 0 <= part <= len(search.result.parts):
        raise Refusal(ctx.t("button-unknown"))
    return Subject(search, search.result.parts[part - 1].result if part else search.result, part)
