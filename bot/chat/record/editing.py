"""The questions that a record's card asks its contributor, and their answers."""

from collections.abc import Sequence

from telegram import KeyboardButton, ReplyKeyboardMarkup, ReplyKeyboardRemove

from bot.botapi.markup import Button, Html, lines, paragraphs, plain
from bot.chat import wording
from bot.chat.actions import Action, Scope, in_rows, short_key
from bot.chat.context import Context, Refusal
from bot.chat.record import card, facts, intake
from bot.chat.record.fetching import delayed
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.chat import questions
from data.records import corrections, states, visits
from data.records.consent import consent_of
from data.records.corrections import RecordFull
from data.records.intake import edit_caption
from data.records.labels import Label, read_field, read_label
from data.records.record import Record

MOTIF = Action("rec-motif", (int, str), Scope.PRIVATE)  # An empty key is "I don't know".
# A further motif, and the key of a misspelt name that it replaces.
MORE = Action("rec-more", (int, str, str), Scope.PRIVATE)
FIELD = Action("rec-field", (int, str), Scope.PRIVATE)  # the key of its name

DETAILS = {"place": "place_name", "weaver": "weaver", "note": "note"}
TYPED = ("motif", "more", "field", *DETAILS)
USUAL_FIELDS = ("year", "material", "size", "inventory")
ERASE = "-"


async def ask(ctx: Context, number: int, topic: str) -> None:
    record = await card.owned(ctx, number)
    if topic not in (*TYPED, "file"):
        raise Refusal(ctx.t("button-unknown"))
    if topic == "motif":
        await ask_motif(ctx, record)
        return
    if topic == "file" and not await consent_of(ctx.db, ctx.person):
        raise Refusal(ctx.t("consent-needed"))
    await questions.ask(ctx.db, ctx.person, topic, number)
    filled = getattr(record, DETAILS.get(topic, ""), None) or (topic == "place" and record.place)
    text = lines(ctx.t(f"record-ask-{topic}"), ctx.t("record-ask-erase") if filled else None)
    rows: list[Sequence[Button]] = []
    if topic == "place":
        here = KeyboardButton(plain(ctx.t("record-button-here")), request_location=True)
        await ctx.say(text, ReplyKeyboardMarkup([[here]], True, one_time_keyboard=True))
        return
    if topic == "field":
        names = _field_names(ctx, record)
        rows = in_rows([FIELD.button(name, number, key) for key, name in names.items()], 2)
    if topic == "more":
        catalogue = await ctx.catalogue()
        likely = await facts.suggestions(ctx, catalogue, record)
        others = [motif for motif in likely if motif.id not in record.motifs]
        rows = in_rows(_choices(catalogue, record, others, instead_of=""), 1)
    await ctx.edit(text, [*rows, [card.back(ctx, number)]])


async def ask_motif(ctx: Context, record: Record, above: Html | None = None) -> None:
    catalogue = await ctx.catalogue()
    await questions.ask(ctx.db, ctx.person, "motif", record.id)
    choices = _choices(catalogue, record, await facts.suggestions(ctx, catalogue, record))
    unknown = MOTIF.button(ctx.t("record-button-unknown"), record.id, "")
    back = [card.back(ctx, record.id)] if record.named else []
    text = paragraphs(above, lines(facts.title(ctx, record), ctx.t("record-ask-motif")))
    await ctx.edit(text, [*in_rows(choices, 1), [*back, unknown]])


async def ask_field(ctx: Context, number: int, key: str) -> None:
    record = await card.owned(ctx, number)
    if (name := _field_names(ctx, record).get(key)) is None:
        raise Refusal(ctx.t("button-unknown"))
    await questions.ask(ctx.db, ctx.person, "field", f"{number}:{name}")
    erase = ctx.t("record-ask-erase") if name in record.fields else None
    text = lines(ctx.t("record-ask-field-text", name=name), erase)
    await ctx.edit(text, [[card.back(ctx, number)]])


async def choose_motif(ctx: Context, number: int, key: str) -> None:
    await card.owned(ctx, number)
    label = _label(await wording.keyed_motif(ctx, key)) if key else Label()
    await corrections.name_motifs(ctx.db, number, label.motifs, label.motif_name)
    await card.show(ctx, number)


async def choose_more(ctx: Context, number: int, key: str, misspelt: str) -> None:
    record, label = await card.owned(ctx, number), _label(await wording.keyed_motif(ctx, key))
    names = {short_key(name): name for name in facts.unlisted(await ctx.catalogue(), record)}
    try:
        await corrections.add_motifs(ctx.db, number, label, instead_of=names.get(misspelt, ""))
    except RecordFull:
        raise Refusal(ctx.t("record-full")) from None
    await card.show(ctx, number)


async def answered(ctx: Context) -> bool:
    """Takes the answer to a question about one of this person's records."""
    sent = ctx.message
    topics = TYPED if sent.text else ("place",) if sent.location else ("file",)
    if (question := await facts.question(ctx, topics)) is None:
        return False
    subject, _, field = question.subject.partition(":")
    number, topic, catalogue = int(subject), question.topic, await ctx.catalogue()
    label, visit = (
        read_label(catalogue, sent.text or ""),
        await visits.find_visit(ctx.db, ctx.person),
    )
    if topic == "motif" and visit and visit.record == number and not label.named:
        return False  # Such as "Penenun: Bu Siti", which is for the rest of the visit too.
    if topic == "field" and not (field or all(map(read_field, _typed_lines(ctx)))):
        raise Refusal(ctx.t("record-ask-field"))
    await questions.close_question(ctx.db, ctx.person, sent.message_id)
    await card.owned(ctx, number)
    try:
        await _write(ctx, catalogue, number, topic, field)
    except RecordFull:
        raise Refusal(ctx.t("record-full")) from None
    await visits.update(ctx.db, ctx.person, touched=int(sent.date.timestamp()))
    record = await card.owned(ctx, number)
    if topic in ("motif", "more") and await _ask_spelling(ctx, catalogue, record, label):
        return True
    if topic == "place":
        await ctx.say(ctx.t("record-place-noted"), ReplyKeyboardRemove())
    await card.show(ctx, number, delayed(ctx, [record]))
    return True


async def edited_caption(ctx: Context) -> bool:
    """False if the message brought no photo of a record."""
    caption, origin = ctx.message.caption, intake.origin(ctx, ctx.message.message_id)
    try:
        words = intake.without_command(caption)
        number = await edit_caption(ctx.db, await ctx.catalogue(), ctx.person, origin, words)
    except RecordFull:
        raise Refusal(ctx.t("record-full")) from None
    if number:
        await questions.drop_question(ctx.db, ctx.person)
        await card.show(ctx, number, ctx.t("record-edit-followed"))
    return bool(number)


async def _write(ctx: Context, catalogue: Catalogue, number: int, topic: str, field: str) -> None:
    message = ctx.message
    text = (message.text or "").strip()
    value = "" if text == ERASE else text
    if topic == "file":
        await intake.take(ctx, intake.read(ctx, [item.message for item in ctx.items]), into=number)
    elif topic == "motif":
        await corrections.apply_label(ctx.db, number, read_label(catalogue, text))
    elif topic == "more":
        await corrections.add_motifs(ctx.db, number, read_label(catalogue, text))
    elif topic == "field":
        typed = dict(filter(None, map(read_field, _typed_lines(ctx))))
        await corrections.set_fields(ctx.db, number, {field: value} if field else typed)
    elif place := intake.shared_place(message):
        venue = {"place_name": message.venue.title} if message.venue else {}
        await states.change(ctx.db, number, place=place, **venue)
    else:
        spot = {"place": None} if topic == "place" and not value else {}
        await states.change(ctx.db, number, **{DETAILS[topic]: value}, **spot)


async def _ask_spelling(ctx: Context, catalogue: Catalogue, record: Record, typed: Label) -> bool:
    """If the last typed name that the catalogue lacks is close to some that it has."""
    name = next((n for n in facts.unlisted(catalogue, record)[::-1] if n in typed.motif_name), "")
    if not (near := facts.named_like(catalogue, name)):
        return False
    only = name == record.motif_name and not record.motifs
    choices = _choices(catalogue, record, near, instead_of=None if only else name)
    keep = card.OPEN.button(ctx.t("record-button-keep", name=name), record.id)
    await ctx.say(ctx.t("record-ask-spelling"), in_rows([*choices, keep], 1))
    return True


def _typed_lines(ctx: Context) -> list[str]:
    return [line for line in (ctx.message.text or "").splitlines() if line.strip()]


def _field_names(ctx: Context, record: Record) -> dict[str, str]:
    usual = [plain(ctx.t(f"record-field-{name}")) for name in USUAL_FIELDS]
    spelt = {name.casefold(): name for name in (*usual, *record.fields)}
    return {short_key(name): name for name in list(spelt.values())[: corrections.MAX_FIELDS]}


def _label(motif: Motif) -> Label:
    return Label(motif.id, motif.name)


def _choices(
    catalogue: Catalogue, record: Record, motifs: Sequence[Motif], instead_of: str | None = None
) -> list[Button]:
    """Each is the record's only motif, or else a further one `instead_of` a name or of none."""
    action, rest = (MOTIF, []) if instead_of is None else (MORE, [short_key(instead_of)])
    return [
        action.button(wording.label(catalogue, motif), record.id, short_key(motif.id), *rest)
        for motif in motifs
    ]
