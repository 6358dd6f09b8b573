"""The Bot API over HTTP, on 127.0.0.1 only."""

import inspect
import json
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self, get_args, get_type_hints

from aiohttp import web

from bot.demo.standin import methods
from bot.demo.standin.errors import ApiError, Json, Malformed
from bot.demo.standin.files import MAX_UPLOAD_BYTES, Upload
from bot.demo.standin.world import World

HOST = "127.0.0.1"
FORM_OVERHEAD_BYTES = 2**16
SHUTDOWN_SECONDS = 0.05  # Long polls would otherwise hold up a stop.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Method:
    name: str
    run: Callable[..., Any]
    types: dict[str, Any]
    required: set[str]

    @classmethod
    def of(cls, function: Callable[..., Any]) -> Self:
        """Read a method's name and parameters from the function that implements it."""
        types: dict[str, Any] = {}
        required: set[str] = set()
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                (shared,) = get_args(parameter.annotation)
                types |= get_type_hints(shared)
                required |= shared.__required_keys__
            elif parameter.kind is parameter.KEYWORD_ONLY:
                types[name] = parameter.annotation
                required |= {name} if parameter.default is parameter.empty else set()
        first, *rest = function.__name__.split("_")
        return cls(first + "".join(map(str.title, rest)), function, types, required)

    def decode(self, fields: Mapping[str, Any]) -> Json:
        """Form fields are strings: numbers and objects come as JSON, files as `attach://NAME`."""
        uploads: Json = {
            f"attach://{name}": Upload(part.file.read(), part.filename)
            for name, part in fields.items()
            if isinstance(part, web.FileField)
        }

        def attach(item: Json) -> Json:
            source = item.get("media")
            return item | {"media": uploads[source]} if source in uploads else item

        parameters = {}
        for name, value in fields.items():
            if isinstance(value, web.FileField):
                if name in self.types:
                    parameters[name] = uploads[f"attach://{name}"]
            elif name not in self.types:
                raise Malformed(f"the stand-in does not know {self.name}'s parameter {name}")
            elif not isinstance(value, str) or self.types[name] is str:
                parameters[name] = value
            elif self.types[name] == Upload | str:
                parameters[name] = uploads.get(value, value)
            else:
                try:
                    parameters[name] = json.loads(value, object_hook=attach)
                except ValueError as error:
                    raise Malformed(f"can't parse {name} JSON object") from error
        if missing := self.required - parameters.keys():
            raise Malformed(f'parameter "{min(missing)}" is required')
        return parameters


METHODS = {
    name.replace("_", ""): Method.of(function)
    for name, function in inspect.getmembers(methods, inspect.isfunction)
    if function.__module__ == methods.__name__ and not name.startswith("_")
}


class StandIn:
    """`async with StandIn() as standin` serves `standin.world` at `standin.url`."""

    def __init__(self, world: World | None = None) -> None:
        self.world = world or World()
        self.port = 0  # Any free one, and after a restart the same again.
        self._runner: web.AppRunner | None = None

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()
        await self.world.updates.delete_webhook()

    async def start(self) -> None:
        app = web.Application(client_max_size=MAX_UPLOAD_BYTES + FORM_OVERHEAD_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", self._serve_call)
        app.router.add_get("/file/bot{token}/{folder}/{file_id}", self._serve_file)
        self._runner = await listen(app, self.port)
        self.port = self._runner.addresses[0][1]

    async def stop(self) -> None:
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    async def call(self, method: Method, parameters: Json) -> object:
        result = method.run(self.world, **parameters)
        return await result if inspect.isawaitable(result) else result

    async def download(self, file_id: str) -> bytes:
        if not (file := self.world.files.by_id.get(file_id)):
            raise ApiError(404, "Not Found")
        return file.parts[file_id].data

    def complain(self, method: str, error: ApiError) -> None:
        """A bot may swallow the refusal of a request that could never work, so say it here too."""
        log.error("The stand-in refused %s: %s", method, error)

    async def _serve_call(self, request: web.Request) -> web.Response:
        name = request.match_info["method"]
        method = METHODS.get(name.lower())
        try:
            self._authorise(request)
            if not method:
                raise ApiError(404, "Not Found: method not found")
            result = await self.call(method, method.decode(await _fields(request)))
        except ApiError as error:
            if isinstance(error, Malformed) or not method:
                self.complain(name, error)
            return web.json_response(error.to_json(), status=error.code)
        return web.json_response({"ok": True, "result": result})

    async def _serve_file(self, request: web.Request) -> web.Response:
        try:
            self._authorise(request)
            return web.Response(body=await self.download(request.match_info["file_id"]))
        except ApiError as error:
            return web.json_response(error.to_json(), status=error.code)

    def _authorise(self, request: web.Request) -> None:
        if request.match_info["token"] != self.world.token:
            raise ApiError(401, "Unauthorized")


async def listen(app: web.Application, port: int) -> web.AppRunner:
    """Serve on loopback, with no access log: the token is part of every path."""
    runner = web.AppRunner(
        app, access_log=None, handler_cancellation=True, shutdown_timeout=SHUTDOWN_SECONDS
    )
    await runner.setup()
    await web.TCPSite(runner, HOST, port, backlog=1024).start()
    return runner


async def _fields(request: web.Request) -> Json:
    try:
        body = request.json() if request.content_type == "application/json" else request.post()
        return {**request.query, **await body}
    except web.HTTPRequestEntityTooLarge as error:
        raise ApiError(413, "Request Entity Too Large") from error
