"""/kurator and /blokir: who may curate, and whom the bot ignores."""

import re
from contextlib import suppress

from bot.botapi.markup import Button, Html, lines, paragraphs, shorten
from bot.botapi.sender import Destination, Undeliverable
from bot.chat import menus, wording
from bot.chat.actions import Action, Scope
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.text import translate
from data.chat import roles
from data.records import notices

CURATORS = Action("curators", (), Scope.CURATORS)
INVITE = Action("curator-invite", (), Scope.CURATORS)
ACCEPT = Action("curator-accept", (str,), Scope.PRIVATE)  # the invitation's code
BLOCKED = Action("blocked", (int,), Scope.CURATORS)  # page
# Each takes a person, and whether the curator has confirmed.
ADD = Action("curator-add", (int, int), Scope.CURATORS)
REMOVE = Action("curator-remove", (int, int), Scope.CURATORS)
BLOCK = Action("block", (int, int), Scope.CURATORS)
UNBLOCK = Action("unblock", (int,), Scope.CURATORS)

INVITATION = "kurator-"  # begins the payload of its /start link
PAGE_LENGTH = 8
MAX_NAME = 22  # on a button


async def curators_command(ctx: Context) -> None:
    await (add(ctx, _typed_id(ctx), 0) if ctx.words else curators(ctx))


async def block_command(ctx: Context) -> None:
    await (block(ctx, _typed_id(ctx), 0) if ctx.words else blocked(ctx, 0))


async def curators(ctx: Context, news: Html | None = None) -> None:
    known = ctx.app.roles
    fixed = [ctx.t("curators-fixed", name=await _name(ctx, p)) for p in sorted(known.fixed)]
    added = {person: await _name(ctx, person) for person in known.having("curator")}
    text = lines(ctx.t("curators-list"), *fixed, *(f"• {name}" for name in added.values()))
    rows = [
        [REMOVE.button(ctx.t("curators-button-remove", name=name), person, 0)]
        for person, name in added.items()
    ]
    invite_button = INVITE.button(ctx.t("curators-button-invite"))
    await ctx.edit(paragraphs(news, text, ctx.t("curators-how")), [[invite_button], *rows])


async def invite(ctx: Context) -> None:
    """In a message of its own, which the curator forwards."""
    url = ctx.app.start_link(INVITATION + await ctx.app.roles.invite(ctx.person))
    await ctx.say(ctx.t("curators-forward"))
    await ctx.say(ctx.t("curators-invitation", url=url))


async def invited(ctx: Context) -> bool:
    """Answer a /start that came by an invitation. A link alone changes nothing."""
    match = re.fullmatch(f"{INVITATION}([0-9a-f]{{32}})", ctx.words)
    if match and ctx.curator:
        await ctx.say(ctx.t("curators-already-you"))
    elif match:
        yes = ACCEPT.button(ctx.t("curators-button-accept"), match[1])
        await ctx.say(ctx.t("curators-invited"), [[yes]])
    return bool(match)


async def accept(ctx: Context, code: str) -> None:
    name = ctx.user.full_name if ctx.user else ""
    inviter = await ctx.app.roles.accept(code, ctx.person, name)
    if inviter is None:
        raise Refusal(ctx.t("curators-expired"))
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    _tell(ctx.app, inviter, "curators-added", name=await _name(ctx, ctx.person))
    await menus.refresh(ctx.app, ctx.person)
    await ctx.edit(ctx.t("curators-welcome"))


async def add(ctx: Context, person: int, confirmed: int) -> None:
    name = await _name(ctx, person)
    if person in ctx.app.curators:
        await curators(ctx, ctx.t("curators-added", name=name))
    elif not confirmed:
        await _ask(
            ctx, ctx.t("curators-add-ask", name=name), ADD, person, CURATORS.button(_back(ctx))
        )
    else:
        await ctx.app.roles.give(person, "curator", await roles.name_of(ctx.db, person))
        _tell(ctx.app, person, "curators-welcome")
        await curators(ctx, ctx.t("curators-added", name=name))


async def remove(ctx: Context, person: int, confirmed: int) -> None:
    name = await _name(ctx, person)
    if person not in ctx.app.roles.having("curator"):
        await curators(ctx)
    elif not confirmed:
        question = ctx.t("curators-remove-ask", name=name)
        await _ask(ctx, question, REMOVE, person, CURATORS.button(_back(ctx)))
    else:
        await ctx.app.roles.take(person, "curator")
        _tell(ctx.app, person, "curators-removed-you")
        news = ctx.t("curators-removed", name=name)
        await (curators(ctx, news) if ctx.curator else ctx.edit(news))


async def blocked(ctx: Context, page: int, news: Html | None = None) -> None:
    """Those with the most records waiting, to block, and then the blocked, to let back in."""
    known = ctx.app.roles
    senders = await roles.waiting_by_sender(ctx.db)
    people = [p for p in senders if p not in known.curators | known.blocked] + sorted(known.blocked)
    text = paragraphs(news, ctx.t("block-list", count=len(known.blocked)))
    if not people:
        await ctx.edit(text)
        return
    shown, number, turns = wording.paged(ctx, people, PAGE_LENGTH, page, BLOCKED.button)
    rows = []
    for person in shown:
        name = shorten(await roles.name_of(ctx.db, person), MAX_NAME) or str(person)
        if person in known.blocked:
            rows.append([UNBLOCK.button(ctx.t("block-button-lift", name=name), person)])
        else:
            label = ctx.t("block-button-sender", name=name, count=senders[person])
            rows.append([BLOCK.button(label, person, 0)])
    await ctx.edit(lines(text, number), [*rows, turns])


async def block(ctx: Context, person: int, confirmed: int) -> None:
    name = await _name(ctx, person)
    if person in ctx.app.curators:
        raise Refusal(ctx.t("block-curator"))
    if not confirmed:
        await _ask(ctx, ctx.t("block-ask", name=name), BLOCK, person, BLOCKED.button(_back(ctx), 0))
        return
    if person not in ctx.app.roles.blocked:
        await ctx.app.roles.give(person, "blocked", await roles.name_of(ctx.db, person))
        _tell(ctx.app, person, "block-you")
    await blocked(ctx, 0, ctx.t("block-done", name=name))


async def unblock(ctx: Context, person: int) -> None:
    name = await _name(ctx, person)
    if person in ctx.app.roles.blocked:
        await ctx.app.roles.take(person, "blocked")
        _tell(ctx.app, person, "block-lifted-you")
    await blocked(ctx, 0, ctx.t("block-lifted", name=name))


async def _ask(ctx: Context, question: Html, action: Action, person: int, back: Button) -> None:
    await ctx.edit(question, [[back, action.button(ctx.t("people-button-yes"), person, 1)]])


def _back(ctx: Context) -> Html:
    return ctx.t("people-button-back")


def _typed_id(ctx: Context) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,17}", ctx.words):
        raise Refusal(ctx.t("people-no-id"))
    return int(ctx.words)


async def _name(ctx: Context, person: int) -> str:
    """With the id, since anyone can take another's name."""
    name = await roles.name_of(ctx.db, person)
    return f"{name} (ID {person})" if name else f"ID {person}"


def _tell(app: App, person: int, message: str, **values: str) -> None:
    """In the background, so that a flood in their chat does not hold up the curator."""

    async def tell() -> None:
        await menus.refresh(app, person)
        text = translate(await notices.language_of(app.db, person), message, **values)
        with suppress(Undeliverable):
            await app.sender.text(Destination(person), text)

    app.jobs.start((message, person, *values.values()), tell)
