"""Running the bot from the chat: who may do what, how it is doing, and exports."""

import asyncio
import errno
import re
import shutil
import time
from datetime import date
from importlib.metadata import version

from bot.botapi.markup import join, lines, paragraphs, shorten
from bot.chat import menus
from bot.chat.app import App, Command
from bot.chat.context import Context, Refusal
from bot.chat.health import MIN_FREE_BYTES
from bot.chat.screens import Outcome, Routes, Step, handles, notify, paged
from bot.chat.states import Block, ExportOwn, Menu
from bot.chat.view import Action, Scope, Screen, View, in_rows, translate
from core.errors import TransferError
from data.chat import inbox, roles, saved_searches
from data.chat.retention import DAY
from data.chat.roles import Role
from data.curation.review import waiting_count
from data.home import OUTGOING
from data.recognition.teaching import left_to_map
from data.records import notices
from data.records.record import list_records
from data.transfer.export import prepare

INVITATION = "kurator-"  # begins the payload of its /start link
PAGE_LENGTH = 8
MAX_NAME = 22  # on a button
PART_BYTES = 45_000_000  # Telegram takes 50 MB.


class RoleCommand(Action, scope=Scope.CURATORS):
    role: Role


class Curators(Screen, scope=Scope.CURATORS):
    pass


class Blocked(Screen, scope=Scope.CURATORS):
    """Those with the most records waiting, to block, and then the blocked, to let back in."""

    page: int = 0


class SetRole(Action, scope=Scope.CURATORS):
    person: int
    role: Role
    given: bool

    @property
    def message(self) -> str:
        """How the ids of its question, its receipt and its notice end."""
        return f"{'give' if self.given else 'take'}-{self.role}"


class ConfirmRole(Screen, scope=Scope.CURATORS, passing=True):
    change: SetRole


class Invite(Action, scope=Scope.CURATORS, lasting=True):
    pass


class AcceptInvitation(Action, scope=Scope.PRIVATE):
    code: str


@handles
async def role_command(ctx: Context, command: RoleCommand) -> Outcome:
    listed = Curators() if command.role == "curator" else Blocked()
    if not ctx.words:
        return listed
    if not re.fullmatch(r"[1-9][0-9]{0,17}", ctx.words):
        raise Refusal(ctx.t("people-no-id"))
    return listed, ConfirmRole(SetRole(int(ctx.words), command.role, True))


@handles
async def curators(ctx: Context, _: Curators) -> View:
    known = ctx.app.roles
    fixed = [ctx.t("curators-fixed", name=await _name(ctx, p)) for p in sorted(known.fixed)]
    added = {person: await _name(ctx, person) for person in known.having("curator")}
    text = lines(ctx.t("curators-list"), *fixed, *(f"• {name}" for name in added.values()))
    buttons = [Invite().button(ctx.t("curators-button-invite"))]
    for person, name in added.items():
        label = ctx.t("curators-button-remove", name=name)
        buttons.append(ConfirmRole(SetRole(person, "curator", False)).button(label))
    return View(paragraphs(text, ctx.t("curators-how")), in_rows(buttons))


@handles
async def blocked(ctx: Context, screen: Blocked) -> View:
    known, senders = ctx.app.roles, await roles.waiting_by_sender(ctx.db)
    people = [p for p in senders if p not in known.curators | known.blocked] + sorted(known.blocked)
    page, buttons = paged(ctx, screen, people, PAGE_LENGTH), []
    for person in page.entries:
        name = shorten(await roles.name_of(ctx.db, person), MAX_NAME) or str(person)
        if person in known.blocked:
            label = ctx.t("block-button-lift", name=name)
            buttons.append(SetRole(person, "blocked", False).button(label))
        else:
            label = ctx.t("block-button-sender", name=name, count=senders[person])
            buttons.append(Block(person).button(label))
    text = lines(ctx.t("block-list", count=len(known.blocked)), page.number)
    return View(text, [*in_rows(buttons), page.turns])


@handles
async def block(ctx: Context, screen: Block) -> View:
    return await confirm_role(ctx, ConfirmRole(SetRole(screen.person, "blocked", True)))


@handles
async def confirm_role(ctx: Context, screen: ConfirmRole) -> View:
    change = screen.change
    _check(ctx, change)
    question = ctx.t(f"role-ask-{change.message}", name=await _name(ctx, change.person))
    return View(question, [[change.button(ctx.t("people-button-yes"))]])


@handles
async def set_role(ctx: Context, change: SetRole) -> Screen:
    _check(ctx, change)
    known, person, role = ctx.app.roles, change.person, change.role
    ctx.note(ctx.t(f"role-done-{change.message}", name=await _name(ctx, person)))
    if change.given != (person in (*known.fixed, *known.having(role))):
        name = await roles.name_of(ctx.db, person)
        await (known.give(person, role, name) if change.given else known.take(person, role))
        _tell(ctx.app, person, f"role-news-{change.message}")
    return Menu() if not ctx.curator else Curators() if role == "curator" else Blocked()


@handles
async def invite(ctx: Context, _: Invite) -> View:
    """In a message of its own, which the curator forwards."""
    url = ctx.app.start_link(INVITATION + await ctx.app.roles.invite(ctx.person))
    await ctx.say(ctx.t("curators-invitation", url=url))
    return View(ctx.t("curators-forward"))


async def invited(ctx: Context) -> Outcome:
    """A link alone changes nothing."""
    if not (match := re.fullmatch(f"{INVITATION}([0-9a-f]{{32}})", ctx.words)):
        return Step.PASS
    if ctx.curator:
        return View(ctx.t("curators-already-you"))
    yes = AcceptInvitation(match[1]).button(ctx.t("curators-button-accept"))
    return View(ctx.t("curators-invited"), [[yes]])


@handles
async def accept(ctx: Context, invitation: AcceptInvitation) -> View:
    name = ctx.user.full_name if ctx.user else ""
    inviter = await ctx.app.roles.accept(invitation.code, ctx.person, name)
    if inviter is None:
        raise Refusal(ctx.t("curators-expired"))
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    _tell(ctx.app, inviter, "role-done-give-curator", name=await _name(ctx, ctx.person))
    await menus.refresh(ctx.app, ctx.person)
    return View(ctx.t("role-news-give-curator"))


def _check(ctx: Context, change: SetRole) -> None:
    """An old button may name someone who has become a curator since."""
    if change.given and change.role == "blocked" and change.person in ctx.app.curators:
        raise Refusal(ctx.t("block-curator"))
    if not change.given and change.person in ctx.app.roles.fixed:
        raise Refusal(ctx.t("curators-fixed", name=f"ID {change.person}"))


async def _name(ctx: Context, person: int) -> str:
    """With the id, since anyone can take another's name."""
    name = await roles.name_of(ctx.db, person)
    return f"{name} (ID {person})" if name else f"ID {person}"


def _tell(app: App, person: int, message: str, **values: str) -> None:
    """In the background, so that a flood in their chat does not hold up the curator."""

    async def tell() -> None:
        await menus.refresh(app, person)
        language = await notices.language_of(app.db, person)
        await notify(app, person, language, translate(language, message, **values))

    app.jobs.start((message, person, *values.values()), tell)


class Status(Screen, scope=Scope.CURATORS):
    pass


class RetrySetAside(Action, scope=Scope.CURATORS):
    pass


class ExportAll(Action, scope=Scope.CURATORS, lasting=True):
    pass


@handles
async def status(ctx: Context, _: Status) -> View:
    app, catalogue = ctx.app, await ctx.catalogue()
    waiting, aside = await inbox.sizes(ctx.db)
    hours, minutes = divmod(int(time.monotonic() - app.started) // 60, 60)
    problems = [join(["⚠️", ctx.t(f"health-{name}")], " ") for name in app.health.problems]
    figures = ctx.t(
        "status",
        release=version("songket-bot"),
        engine=app.settings.engine,
        mode="webhook" if app.settings.webhook_url else "polling",
        hours=hours,
        minutes=minutes,
        motifs=len(catalogue.motifs),
        pictures=len(catalogue.pictures),
        searches=await saved_searches.count_since(ctx.db, time.time() - DAY),
        records=await waiting_count(ctx.db),
        waiting=waiting - (len(ctx.items) or 1),  # without the one that asks
        aside=aside,
        free=app.health.free_bytes() // 2**20,
    )
    if unmapped := await left_to_map(app.searcher):
        figures = lines(figures, ctx.t("status-mapping", count=unmapped))
    rows = [[RetrySetAside().button(ctx.t("status-button-retry"))]] if aside else []
    return View(paragraphs(lines(*problems) or ctx.t("health-well"), figures), rows)


@handles
async def retry_set_aside(ctx: Context, _: RetrySetAside) -> Step:
    ctx.note(ctx.t("status-retrying", count=await inbox.bring_back(ctx.db)))
    return Step.AGAIN


@handles
async def export_all(ctx: Context, _: ExportAll) -> View:
    return await _export(ctx, None)


@handles
async def export_own(ctx: Context, _: ExportOwn) -> View:
    if not await list_records(ctx.db, contributor=ctx.person):
        raise Refusal(ctx.t("own-none"))
    return await _export(ctx, ctx.person)


async def _export(ctx: Context, contributor: int | None) -> View:
    # One part is on the disk at a time. A disk that it filled would stop everyone.
    if ctx.app.health.free_bytes() < PART_BYTES + MIN_FREE_BYTES:
        raise Refusal(ctx.t("export-no-room"))
    await ctx.say(ctx.t("export-coming"))
    folder = ctx.home.folder / OUTGOING / str(ctx.update_id)
    try:
        folder.parent.mkdir(mode=0o700, exist_ok=True)
        shutil.rmtree(folder, ignore_errors=True)  # what a crash has left
        folder.mkdir()
        export = await prepare(ctx.home, max_bytes=PART_BYTES, contributor=contributor)
        kind = "export" if contributor is None else "catatan"
        parts = export.paths(folder / f"songket-{kind}-{date.today():%Y%m%d}.zip")
        for number, part in enumerate(parts, 1):
            await asyncio.to_thread(export.write_part, number, part)
            content = await asyncio.to_thread(part.read_bytes)
            part.unlink()
            caption = ctx.t("export-part", number=number, count=len(parts))
            if not await ctx.document(content, part.name, caption):
                ctx.note(ctx.t("export-unconfirmed", name=part.name))
    except FileNotFoundError:
        return View(ctx.t("export-overtaken"))
    except TransferError as error:
        return View(ctx.t("export-failed", why=str(error) if ctx.curator else ""))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        return View(ctx.t("export-no-room"))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    if export.unfetched:
        ctx.note(ctx.t("export-unfetched", numbers=", ".join(map(str, export.unfetched))))
    if export.lost:
        ctx.note(ctx.t("export-lost", count=len(export.lost)))
    return View(ctx.t("export-private"))


ROUTES = Routes(
    commands=(
        Command("ekspor", "export", ExportAll()),
        Command("kurator", "curators", RoleCommand("curator")),
        Command("blokir", "block", RoleCommand("blocked")),
        Command("status", "status", Status()),
    ),
    links=(invited,),
)
