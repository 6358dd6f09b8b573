"""Start the three parts of the demo, and stop them together."""

import atexit
import secrets
import shutil
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import mkdtemp

from pydantic import HttpUrl, SecretStr

from bot.botapi.timing import Timing
from bot.demo.site import Scene, Site
from bot.demo.standin import StandIn
from bot.demo.standin.server import HOST, listen
from bot.service import serve
from bot.settings import Settings
from core.errors import SongketError
from core.progress import Progress
from data.home import open_home

# One person plays both weaver and curator, and should not wait a minute for the other's news.
TIMING = Timing(chores=2)


async def run_demo(settings: Settings, port: int, progress: Progress) -> None:
    """Run until the bot stops. The page's address is printed once the bot can answer."""
    home = Path(mkdtemp(prefix="songket-demo-"))
    # At exit and no sooner: a thread that is still writing an export would bring the folder back.
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    async with open_home(home) as opened:
        atexit.register(shutil.rmtree, opened.cache, ignore_errors=True)
    async with AsyncExitStack() as stack:
        standin = await stack.enter_async_context(StandIn())
        world = standin.world
        # A website that knew the token could post to the stand-in from the user's browser.
        world.token = f"{world.bot.id}:{secrets.token_urlsafe()}"
        scene = Scene(world)
        try:
            page = await listen(Site(scene).app, port)
        except OSError as error:
            raise SongketError(
                f"The demo cannot use port {port}: {error.strerror}.\n"
                "Choose another with --port, or any free one with --port 0."
            ) from error
        stack.push_async_callback(page.cleanup)

        notice = f"The demo is ready at http://{HOST}:{page.addresses[0][1]}/ (Ctrl+C stops it)"
        await serve(
            demo_settings(settings, home, standin, scene),
            progress,
            timing=TIMING,
            ready=lambda _: print(notice, flush=True),
        )


def demo_settings(operator: Settings, home: Path, standin: StandIn, scene: Scene) -> Settings:
    """Only the engine and its model carry over; `model_construct` reads no environment."""
    return Settings.model_construct(
        engine=operator.engine,
        model_dir=operator.model_dir,
        home=home,
        token=SecretStr(standin.world.token),
        api_url=HttpUrl(standin.url),
        curators=frozenset([scene.seats["curator"].user.id]),
    )
