"""Notes down what a contributor sends. It says nothing, so all of it can be one transaction."""

import re
from collections.abc import Sequence
from itertools import pairwise

from telegram import Message

from bot.botapi.attachments import attachment
from bot.chat.context import Context, Refusal
from bot.chat.record import editing
from data.catalogue.snapshot import Catalogue
from data.chat import questions
from data.records import corrections, visits
from data.records.labels import Label, read_label
from data.records.record import Record
from data.records.visits import SentPhoto

_COMMAND = re.compile(r"^/\S+\s*")


def without_command(text: str | None) -> str:
    return _COMMAND.sub("", text or "")


async def take(
    ctx: Context, catalogue: Catalogue, messages: Sequence[Message], *, held: bool = False
) -> Record | None:
    """Return the record that the last photo went to.

    Messages that were `held` have been past no question, so any text can be a motif's name.
    """
    record = None
    for before, sent in pairwise([*messages[:1], *messages]):
        text = sent.text or sent.caption or ""
        words, commanded = without_command(text), text.startswith("/")
        pause = (sent.date - before.date).total_seconds() if held and attachment(sent) else 0
        if commanded or pause > visits.SAME_CLOTH_SECONDS:
            await visits.begin_cloth(ctx.db, ctx.person)
        replied = sent.reply_to_message
        if commanded and sent.text and replied and replied.from_user == sent.from_user:
            sent, words = replied, words or without_command(replied.caption)
        if photo := attachment(sent):
            arrival = SentPhoto(str(sent.message_id), photo.file_id, sent.media_group_id, words)
            record = await add_photo(ctx, catalogue, arrival, read_label(catalogue, words))
        elif place := editing.shared_place(sent):
            await visits.share_location(ctx.db, ctx.person, place)
        elif words and (visit := await visits.find_visit(ctx.db, ctx.person)):
            if visit.current:
                await _describe(ctx, catalogue, visit.current, words, asked=held)
            else:
                await visits.keep_words(ctx.db, ctx.person, words)
            await visits.touch_visit(ctx.db, ctx.person)
    return record


async def add_photo(ctx: Context, catalogue: Catalogue, arrival: SentPhoto, label: Label) -> Record:
    number = await visits.add_photo(ctx.db, ctx.person, arrival, label)
    if number is None:
        raise Refusal(ctx.t("visit-full", count=visits.MAX_UNREVIEWED))
    record = await editing.owned(ctx, number)
    if record.status == "draft" and (words := await visits.pop_words(ctx.db, ctx.person)):
        await _describe(ctx, catalogue, record, words, asked=True)
        record = await editing.owned(ctx, number)
    if record.status == "draft" and not record.named:
        await questions.ask(ctx.db, ctx.person, "motif", number)
    else:
        await questions.drop_question(ctx.db, ctx.person)
    return record


async def _describe(
    ctx: Context, catalogue: Catalogue, record: Record, words: str, *, asked: bool
) -> None:
    """Loose words never rename a cloth, and unless `asked` only a known motif names one."""
    label = read_label(catalogue, words)
    if label.motif:
        naming = not record.named or label.motif == record.motif
    else:
        naming = asked and not record.named
    await corrections.apply_label(ctx.db, record.id, read_label(catalogue, words, named=not naming))
