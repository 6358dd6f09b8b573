"""The `songket` command. The chat is imported late, so that the other commands start sooner."""

import io
import sys
from typing import Annotated

import typer

from bot.cli import curate, evaluate, search, trace, transfer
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


app = typer.Typer(
    help="Read songket motifs from photos, in Telegram or in a terminal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, the token among them.
)
for command in (
    demo,
    serve,
    health,
    search.search,
    trace.trace,
    evaluate.evaluate,
    *transfer.COMMANDS,
    *curate.COMMANDS,
):
    app.command()(command)
for group in curate.GROUPS:
    app.add_typer(group)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"songket {version('songket-bot')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the release and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may hold what a terminal cannot show.
        sys.stdout.reconfigure(errors="backslashreplace")
    app()
