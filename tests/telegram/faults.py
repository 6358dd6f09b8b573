"""The stand-in as tests need it: it keeps a log, checks all traffic, and fails on request."""

import asyncio
import contextlib
import math
import time
from dataclasses import dataclass, field

from bot.demo.standin import ApiError, StandIn, World
from bot.demo.standin.errors import BadRequest, Flood
from bot.demo.standin.updates import Pending
from tests.telegram import schema

SENDS = ("sendMessage", "sendPhoto", "sendDocument", "sendMediaGroup", "sendLocation")


@dataclass
class Call:
    method: str
    parameters: dict
    time: float = field(default_factory=time.monotonic)
    result: object = None
    error: ApiError | None = None


@dataclass
class Fault:
    methods: tuple
    chat_id: int | None
    left: float
    error: ApiError | None = None
    before: object = None
    late: float = 0
    afterwards: ApiError | None = None

    def applies(self, call):
        in_chat = self.chat_id in (None, call.parameters.get("chat_id"))
        return self.left > 0 and call.method in self.methods and in_chat

    def clear(self):
        self.left = 0


class CheckedWorld(World):
    def __init__(self, rules):
        super().__init__(rules)
        self.problems = []
        self.emitted = []

    def emit(self, kind, payload):
        self.problems += schema.update_problems({"update_id": 1, kind: payload})
        if update := super().emit(kind, payload):
            self.emitted.append(update)
        return update


class FaultyStandIn(StandIn):
    """A fault takes a method name or several (`download` is one), and optionally a chat id."""

    def __init__(self, rules=None):
        super().__init__(CheckedWorld(rules))
        self.problems = self.world.problems
        self.calls = []
        self._faults = []
        self._repeats = []

    def called(self, *methods):
        return [call for call in self.calls if call.method in methods]

    def fail(self, methods, code, description, *, times=1, chat=None, **parameters):
        """Refuse the next calls. `times=math.inf` lasts until the returned fault is cleared."""
        return self._add(methods, chat, times, error=ApiError(code, description, **parameters))

    def fail_after(self, methods, code, description, *, times=1, chat=None):
        """The call takes effect, but is answered with an error."""
        return self._add(methods, chat, times, afterwards=ApiError(code, description))

    def flood(self, methods=SENDS, *, seconds=1, times=1, chat=None):
        return self._add(methods, chat, times, error=Flood(seconds))

    def flood_as_400(self, *, seconds=1, times=1, chat=None):
        """An album's flood, quoting the wait, or with no reason at all if `seconds` is None."""
        quoted = f'failed to send message #1 with the error message "{Flood(seconds)}"'
        error = BadRequest(quoted if seconds else "group send failed")
        return self._add("sendMediaGroup", chat, times, error=error)

    def answer_late(self, methods, seconds, *, times=1, chat=None):
        """The call takes effect at once, but its answer is held back."""
        return self._add(methods, chat, times, late=seconds)

    def before(self, methods, action, *, times=1, chat=None):
        """Run `action` (plain or async) just before the call: delete its target, or hold it."""
        return self._add(methods, chat, times, before=action)

    def lose_download(self, *, times=1):
        return self.fail("download", 404, "Not Found", times=times)

    def forget_files(self):
        """Every file_id issued so far goes stale."""
        self.world.files.by_id.clear()

    def repeat_update(self, update=None):
        """Deliver an update (by default the latest) once more, whatever the offset says."""
        update = update or self.world.emitted[-1]
        if self.world.updates.webhook_url:
            self.world.updates.queue(Pending(update, math.inf))
        else:
            self._repeats.append(update)
            self.world.updates.wake()

    def skip_time(self, seconds):
        """Move Telegram's clock on: taps get too old, updates expire, flood limits recover."""
        clock = self.world.clock
        self.world.clock = lambda: clock() + seconds

    @contextlib.asynccontextmanager
    async def down(self):
        """Connections are refused inside the block; people can still write."""
        await self.stop()
        try:
            yield
        finally:
            await self.start()

    def complain(self, method, error):
        self.problems.append(f"{method}: {error}")

    async def call(self, method, parameters):
        self.problems += schema.request_problems(method.name, parameters)
        run = super().call

        async def answer():
            if method.name != "getUpdates":
                return await run(method, parameters)
            updates = await run(method, parameters | ({"timeout": 0} if self._repeats else {}))
            repeats, self._repeats = self._repeats, []
            return repeats + updates

        result = await self._logged(Call(method.name, parameters), answer)
        if method.name != "getUpdates":  # Updates were checked when they were made.
            self.problems += schema.result_problems(method.name, result)
        return result

    async def download(self, file_id):
        fetch = super().download
        return await self._logged(Call("download", {"file_id": file_id}), lambda: fetch(file_id))

    def _add(self, methods, chat, times, **effect):
        methods = (methods,) if isinstance(methods, str) else tuple(methods)
        self._faults.append(Fault(methods, getattr(chat, "id", chat), times, **effect))
        return self._faults[-1]

    async def _logged(self, call, answer):
        self.calls.append(call)
        fault = next((each for each in self._faults if each.applies(call)), Fault((), None, 1))
        fault.left -= 1
        self.world.changed()
        try:
            if fault.before and asyncio.iscoroutine(pending := fault.before()):
                await pending
            if fault.error:
                raise fault.error
            call.result = await answer()
            if fault.afterwards:
                raise fault.afterwards
        except ApiError as error:
            call.error = error
            raise
        finally:
            self.world.changed()
        await asyncio.sleep(fault.late)
        return call.result
