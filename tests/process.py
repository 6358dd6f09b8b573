"""`songket serve` as a process of its own, for the fault tests and the benchmarks."""

import asyncio
import json
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psutil
from aiohttp.test_utils import unused_port

from data.home import DATABASE, Home

CURATOR = 4_000_000_001
SECRET = "a-webhook-secret-0123456789"
PATIENCE_SECONDS = 120  # Only a test that fails waits so long.
ROOT = Path(__file__).parent.parent
# The real command. Only its waits can be changed, and they are no setting.
LAUNCHER = """
import functools, json, sys
from bot import service
from bot.botapi import timing
from bot.cli import main
service.serve = functools.partial(service.serve, timing=timing.Timing(**json.loads(sys.argv.pop())))
{prelude}
main()
"""
QUICK = {
    "paced": False,
    "album_quiet": 0.1,
    "retry": 0.02,
    "longest_retry": 0.1,
    "resend": [0.02],
    "poll": 1,
    "chores": 0.3,
    "beat": 0.1,
    "stop": 0.5,
}


def hooked():
    """Settings for a webhook on loopback."""
    port = unused_port()
    url = f"http://127.0.0.1:{port}/telegram"
    return {"webhook_url": url, "webhook_port": port, "webhook_secret": SECRET}


async def eventually(condition, what="the condition", seconds=PATIENCE_SECONDS):
    """Another process raises no event here, so look again and again."""
    try:
        async with asyncio.timeout(seconds):
            while not (found := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
    except TimeoutError:
        raise AssertionError(f"Waited {seconds} s for {what}") from None
    return found


class BotProcess:
    """`prelude` is Python that runs first, to plant a fault. Other keywords are settings."""

    def __init__(self, telegram, home, timing=QUICK, prelude="", **settings):
        self.home, self.log, self.process = home, "", None
        usual = {"home": home, "engine": "hu", "curators": CURATOR, "log_level": "DEBUG"}
        usual |= {"token": telegram.world.token, "api_url": telegram.url}
        ours = {f"SONGKET_{name.upper()}": str(value) for name, value in (usual | settings).items()}
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("SONGKET_") or name == "SONGKET_MODEL_DIR"
        }
        self.environment = inherited | ours
        self._launcher = ("-c", LAUNCHER.format(prelude=prelude), "serve", json.dumps(timing))

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.stop(signal.SIGKILL)
            raise

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)
        shutil.rmtree(Home(self.home.resolve(), None, True).cache, ignore_errors=True)

    async def spawn(self):
        self._since = len(self.log)
        self.process = await self._python(*self._launcher)
        self._reading = asyncio.create_task(self._read(self.process.stdout))

    async def start(self):
        await self.spawn()
        return await self.ready()

    async def ready(self):
        def running():
            assert not self._reading.done(), self.log
            return "is running." in self.log[self._since :]

        await eventually(running, "the bot to start", seconds=600)  # It may have to index.
        return self

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.ended()

    async def ended(self):
        await eventually(self._reading.done, "the bot to end")
        return await self.process.wait()

    async def logs(self, words, times=1):
        """Wait for the log to say this from now on."""
        start = len(self.log)
        await eventually(lambda: self.log.count(words, start) >= times, f"{words!r} in the log")

    async def begin(self, *arguments):
        """Start another `songket` command with the same settings."""
        return await self._python("-c", "from bot.cli import main; main()", *map(str, arguments))

    async def run(self, *arguments):
        process = await self.begin(*arguments)
        output, _ = await process.communicate()
        return process.returncode, output.decode()

    def rows(self, sql, *values):
        address = f"{(self.home / DATABASE).as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as db:
            return db.execute(sql, values).fetchall()

    def value(self, sql, *values):
        return self.rows(sql, *values)[0][0]

    async def settled(self, seconds=PATIENCE_SECONDS):
        waiting = "SELECT count(*) FROM inbox WHERE NOT aside"
        await eventually(lambda: not self.value(waiting), "an empty inbox", seconds)

    @property
    def usage(self):
        return psutil.Process(self.process.pid)

    @property
    def cpu_seconds(self):
        return sum(self.usage.cpu_times()[:2])

    @property
    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    async def _python(self, *arguments):
        # Into a pipe, which a limit on the size of files does not touch.
        return await asyncio.create_subprocess_exec(
            sys.executable,
            *arguments,
            cwd=ROOT,
            env=self.environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def _read(self, stream):
        while chunk := await stream.read(2**16):
            self.log += chunk.decode(errors="replace")
