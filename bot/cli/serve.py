"""`songket serve`, `health` and `demo`. The chat is imported late, so others start sooner."""

from typing import Annotated

import typer

from bot.cli.terminal import fail, out, progress, read_settings, run
from data import heartbeat


def serve() -> None:
    """Run the bot on Telegram. It needs SONGKET_TOKEN."""
    from bot import service

    run(service.serve(read_settings(), progress))


def health() -> None:
    """Say whether the bot of this home is well. The exit status is 1 if it is not."""
    if problems := heartbeat.problems(read_settings().home):
        fail("\n".join(problems))
    out.print("All is well.")


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8080,
) -> None:
    """Try the bot in a browser, with no token and no Telegram."""
    from bot.demo import run_demo

    run(run_demo(read_settings(), port, progress))


COMMANDS = (demo, serve, health)
