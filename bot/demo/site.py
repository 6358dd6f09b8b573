"""The demo page's server: its people and chats, what each screen shows, and what they can do."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, ValidationError

from bot.demo import samples
from bot.demo.standin import ApiError, Message, Phone, Query, World
from bot.demo.standin.errors import Json
from bot.demo.standin.files import MAX_UPLOAD_BYTES
from bot.demo.standin.methods import MAX_ALBUM
from data.catalogue.motif import Language

PAGE = Path(__file__).parent / "page"
OWN_HOSTS = ("127.0.0.1", "localhost")
WATCH_SECONDS = 25
SHOWN_AS = {"photo": "image/jpeg", "sticker": "image/webp", "voice": "audio/ogg"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
PEOPLE = {"weaver": "Ani", "admin": "Sari", "curator": "Ratna"}
IN_GROUP = "-group"


class Scene:
    """A seat is one person in one chat: `weaver` in private, `weaver-group` in the group."""

    def __init__(self, world: World) -> None:
        self.world = world
        group = world.add_group("Penenun Siak")
        self.seats: dict[str, Phone] = {}
        for role, name in PEOPLE.items():
            phone = self.seats[role] = Phone.new(world, name)
            # As if she had written before: a bot cannot tell a stranger news or give her a menu.
            phone.chat.last_id = 1
            self.seats[role + IN_GROUP] = phone.inside(group, admin=role == "admin")
        self._admin = self.seats["admin" + IN_GROUP]
        # The bot greets the group. Until it has spoken there, a bare /cari would not reach it.
        self._admin.send_content({"new_chat_members": [world.bot.to_json()]})

    def set_language(self, language: str) -> None:
        for phone in self.seats.values():
            phone.user.language = language

    def set_privacy(self, on: bool) -> None:
        """As on Telegram, the change counts only once the bot is removed and added again."""
        self.world.rules.privacy = on
        self._admin.set_bot_status("left")
        self._admin.set_bot_status("member")

    def screen(self, phone: Phone) -> Json:
        world, chat = self.world, phone.chat
        descriptions = world.profile.descriptions
        return {
            "revision": world.revision,
            "bot": world.bot.username,
            "title": world.bot.name if chat.private else chat.title,
            "user": phone.user.name,
            "description": descriptions.get(phone.user.language or "", descriptions.get("", "")),
            "privacy": world.rules.privacy,
            "commands": phone.commands(),
            "keyboard": chat.reply_keyboard.get("keyboard", []),
            "bubbles": [_bubble(bubble, phone) for bubble in phone.read()],
            "latest": {name: seat.chat.last_id for name, seat in self.seats.items()},
        }


class Form(BaseModel):
    """What the page posts. Each deed reads the fields that it needs."""

    language: Language = "id"
    message: int = 0  # the one tapped, edited or replied to
    text: str = ""
    as_file: bool = False
    seconds: int = Field(0, ge=0)
    latitude: float = Field(0, ge=-90, le=90)
    longitude: float = Field(0, ge=-180, le=180)
    on: bool = True
    after: int = -1  # the revision that the page shows


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Host stops a site that points its name at loopback; Origin stops one that posts to us."""
    own_origin = f"http://{request.host}"
    if request.url.host not in OWN_HOSTS or request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text="The demo answers only its own page, at 127.0.0.1.")
    try:
        response = await handler(request)
    except ApiError as error:
        raise web.HTTPBadRequest(text=error.description) from error
    except ValidationError as error:
        fault = error.errors()[0]
        raise web.HTTPBadRequest(text=f"{fault['loc'][0]}: {fault['msg']}") from error
    response.headers.update(HEADERS)
    return response


class Site:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._world = scene, scene.world
        self._offered: dict[str, Json] = {}
        self.app = web.Application(middlewares=[guard], client_max_size=MAX_UPLOAD_BYTES)
        self.app.add_routes(
            [
                web.get("/", self._index),
                web.static("/page", PAGE),
                web.get("/samples", self._samples),
                web.get("/samples/{motif}", self._sample),
                web.get("/files/{file_id}", self._file),
                web.post("/api/{seat:" + "|".join(scene.seats) + "}/{deed}", self._post),
            ]
        )

    async def _index(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / "index.html")

    async def _samples(self, _: web.Request) -> web.Response:
        return web.json_response(await asyncio.to_thread(samples.names))

    async def _sample(self, request: web.Request) -> web.Response:
        if (motif := request.match_info["motif"]) not in samples.names():
            raise web.HTTPNotFound
        jpeg = await asyncio.to_thread(samples.jpeg, motif)
        return web.Response(body=jpeg, content_type="image/jpeg")

    async def _file(self, request: web.Request) -> web.Response:
        if not (file := self._world.files.by_id.get(request.match_info["file_id"])):
            raise web.HTTPNotFound
        if file.kind in SHOWN_AS:
            return web.Response(body=file.data, content_type=SHOWN_AS[file.kind])
        name = f"filename*=UTF-8''{quote(file.content['document']['file_name'], safe='')}"
        pdf = file.data.startswith(b"%PDF-")
        return web.Response(
            body=file.data,
            content_type="application/pdf" if pdf else "application/octet-stream",
            headers={"Content-Disposition": f"{'inline' if pdf else 'attachment'}; {name}"},
        )

    async def _post(self, request: web.Request) -> web.Response:
        fields = await request.post()
        form = Form.model_validate(dict(fields))
        phone = self._scene.seats[request.match_info["seat"]]
        files = [part for part in fields.getall("file", []) if isinstance(part, web.FileField)]
        self._scene.set_language(form.language)
        return web.json_response(await self._do(request.match_info["deed"], phone, form, files))

    async def _do(self, deed: str, phone: Phone, form: Form, files: list[web.FileField]) -> object:
        message = phone.chat.messages.get(form.message)
        match deed:
            case "watch":
                await self._wait(lambda: self._world.revision != form.after, WATCH_SECONDS)
                return self._scene.screen(phone)
            case "tap" if message:
                return await self._answer(phone.tap(message, form.text))
            case "inline":
                answer = await self._answer(phone.inline(form.text))
                return [*map(self._offer, answer.get("results", []))]
            case "share" if form.text in self._offered:
                phone.share(self._offered[form.text])
            case "text":
                phone.send(form.text, reply_to=message)
            case "files":
                self._send_files(phone, form, files, message)
            case "voice" if files:
                phone.send_voice(files[0].file.read(), form.text, form.seconds, reply_to=message)
            case "edit" if message and message.sender == phone.user:
                phone.edit(message, form.text)
            case "location":
                phone.send_location(form.latitude, form.longitude, reply_to=message)
            case "privacy":
                self._scene.set_privacy(form.on)
            case _:
                raise web.HTTPNotFound
        return {}

    def _send_files(
        self, phone: Phone, form: Form, files: list[web.FileField], quoted: Message | None
    ) -> None:
        for start in range(0, len(files), MAX_ALBUM):
            batch = files[start : start + MAX_ALBUM]
            album = str(self._world.serial()) if len(batch) > 1 else None
            for part in batch:
                data, caption = part.file.read(), form.text if part is batch[0] else ""
                if form.as_file and len(files) == 1 and part.content_type == "image/webp":
                    phone.send_sticker(data, reply_to=quoted)  # As Telegram's apps do.
                elif form.as_file:
                    phone.send_document(data, part.filename, caption, reply_to=quoted, album=album)
                else:
                    phone.send_photo(data, caption, reply_to=quoted, album=album)

    def _offer(self, result: Json) -> Json:
        self._offered[result["id"]] = result
        content = self._world.inline_content(result)[0]
        words = content.get("text") or content.get("caption", "")
        return {"title": words.partition("\n")[0]} | result

    async def _answer(self, query: Query) -> Json:
        await self._wait(lambda: query.answer is not None, self._world.rules.tap_deadline)
        return query.answer or {}

    async def _wait(self, condition: Callable[[], bool], seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._world.until(condition), seconds)


def _bubble(messages: list[Message], reader: Phone) -> Json:
    first, quoted = messages[0], messages[0].reply_to
    # Once two photos of an album have captions, none shows.
    captioned = [message for message in messages if message.text]
    worded = captioned[0] if len(captioned) == 1 else None
    return {
        "id": first.id,
        "sender": first.sender.name,
        "own": first.sender == reader.user,
        "via_bot": first.via_bot is not None,
        "withheld": not first.known_to_bot,
        "joined": "new_chat_members" in first.content,
        "date": first.date,
        "quote": quoted and _quote(quoted),
        "photos": [_photo(each) for each in messages if "photo" in each.content],
        "documents": [m.content["document"] for m in messages if "document" in m.content],
        "voice": first.content.get("voice"),
        "sticker": first.content.get("sticker"),
        "edited": bool(first.edit_date) and not first.from_bot,
        "editable": (worded or first).id if _editable(first, reader) else None,
        "location": first.content.get("location"),
        "text": worded.text if worded else "",
        "entities": worded.entities if worded else [],
        "buttons": first.markup.get("inline_keyboard", []),
        "force_reply": _prompts(first, reader),
    }


def _quote(message: Message) -> Json:
    photos = [_photo(message)] if message.photo else []
    return {"sender": message.sender.name, "text": message.text, "photos": photos}


def _editable(message: Message, reader: Phone) -> bool:
    worded = message.content.keys() & {"text", "photo", "document", "voice"}
    return bool(worded) and message.sender == reader.user and not message.via_bot


def _prompts(message: Message, reader: Phone) -> bool:
    """A selective prompt is only for the person whose message it answers."""
    answered = message.reply_to and message.reply_to.sender
    for_reader = (
        reader.chat.private or not message.markup.get("selective") or answered == reader.user
    )
    return "force_reply" in message.markup and for_reader


def _photo(message: Message) -> Json:
    largest: Json = message.content["photo"][-1]
    return largest | {"caption": message.text}
