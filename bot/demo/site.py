"""The demo page's server: its files, and one address for each thing a person can do."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, ValidationError

from bot.demo import samples
from bot.demo.scene import Scene
from bot.demo.standin import ApiError, Message, Phone, Query
from bot.demo.standin.account import inline_content
from bot.demo.standin.errors import Json
from bot.demo.standin.files import MAX_UPLOAD_BYTES
from bot.demo.standin.sending import MAX_ALBUM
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


class Action(BaseModel):
    """`message` is the one tapped, edited or replied to."""

    language: Language = "id"
    message: int = 0
    text: str = ""


class Files(Action):
    as_file: bool = False


class Voice(Action):
    seconds: int = Field(ge=0)


class Location(Action):
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)


class Privacy(Action):
    on: bool


class Watch(Action):
    after: int = -1


Form = TypeVar("Form", bound=Action)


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


async def _uploads(request: web.Request) -> list[web.FileField]:
    parts = (await request.post()).getall("file", [])
    return [part for part in parts if isinstance(part, web.FileField)]


class Site:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._world = scene, scene.world
        self._offered: dict[str, Json] = {}
        seat = "/api/{seat:" + "|".join(scene.seats) + "}"
        self.app = web.Application(middlewares=[guard], client_max_size=MAX_UPLOAD_BYTES)
        self.app.add_routes(
            [
                web.get("/", self._index),
                web.static("/page", PAGE),
                web.get("/samples", self._samples),
                web.get("/samples/{motif}", self._sample),
                web.get("/files/{file_id}", self._file),
                web.post(f"{seat}/watch", self._watch),
                web.post(f"{seat}/text", self._text),
                web.post(f"{seat}/files", self._files),
                web.post(f"{seat}/voice", self._voice),
                web.post(f"{seat}/edit", self._edit),
                web.post(f"{seat}/location", self._location),
                web.post(f"{seat}/tap", self._tap),
                web.post(f"{seat}/inline", self._inline),
                web.post(f"{seat}/share", self._share),
                web.post(f"{seat}/privacy", self._privacy),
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

    async def _watch(self, request: web.Request) -> web.Response:
        phone, form, _ = await self._read(request, Watch)
        await self._wait(lambda: self._world.revision != form.after, WATCH_SECONDS)
        return web.json_response(self._scene.screen(phone))

    async def _text(self, request: web.Request) -> web.Response:
        phone, form, quoted = await self._read(request, Action)
        phone.send(form.text, reply_to=quoted)
        return web.json_response({})

    async def _files(self, request: web.Request) -> web.Response:
        phone, form, quoted = await self._read(request, Files)
        files = await _uploads(request)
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
        return web.json_response({})

    async def _voice(self, request: web.Request) -> web.Response:
        phone, form, quoted = await self._read(request, Voice)
        for part in await _uploads(request):
            phone.send_voice(part.file.read(), form.text, seconds=form.seconds, reply_to=quoted)
        return web.json_response({})

    async def _edit(self, request: web.Request) -> web.Response:
        phone, form, message = await self._read(request, Action)
        if not message or message.sender != phone.user:
            raise web.HTTPNotFound
        phone.edit(message, form.text)
        return web.json_response({})

    async def _location(self, request: web.Request) -> web.Response:
        phone, form, quoted = await self._read(request, Location)
        phone.send_location(form.latitude, form.longitude, reply_to=quoted)
        return web.json_response({})

    async def _tap(self, request: web.Request) -> web.Response:
        phone, form, tapped = await self._read(request, Action)
        if not tapped:
            raise web.HTTPNotFound
        return web.json_response(await self._answer(phone.tap(tapped, form.text)))

    async def _inline(self, request: web.Request) -> web.Response:
        phone, form, _ = await self._read(request, Action)
        answer = await self._answer(phone.inline(form.text))
        choices = []
        for result in answer.get("results", []):
            self._offered[result["id"]] = result
            content = inline_content(self._world, result)[0]
            words = content.get("text") or content.get("caption", "")
            choices.append({"title": words.partition("\n")[0]} | result)
        return web.json_response(choices)

    async def _share(self, request: web.Request) -> web.Response:
        phone, form, _ = await self._read(request, Action)
        if form.text not in self._offered:
            raise web.HTTPNotFound
        phone.share(self._offered[form.text])
        return web.json_response({})

    async def _privacy(self, request: web.Request) -> web.Response:
        _, form, _ = await self._read(request, Privacy)
        self._scene.set_privacy(form.on)
        return web.json_response({})

    async def _read(
        self, request: web.Request, model: type[Form]
    ) -> tuple[Phone, Form, Message | None]:
        form = model.model_validate(dict(await request.post()))
        phone = self._scene.seats[request.match_info["seat"]]
        self._scene.set_language(form.language)
        return phone, form, phone.chat.messages.get(form.message)

    async def _answer(self, query: Query) -> Json:
        await self._wait(lambda: query.answer is not None, self._world.rules.tap_deadline)
        return query.answer or {}

    async def _wait(self, condition: Callable[[], bool], seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._world.until(condition), seconds)
