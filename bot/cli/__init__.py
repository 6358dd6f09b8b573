"""The `songket` command."""

import io
import sys
from typing import Annotated

import typer

from bot.cli import curate, evaluate, search, serve, trace, transfer

app = typer.Typer(
    help="Read songket motifs from photos, in Telegram or in a terminal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, the token among them.
)
for command in (
    *serve.COMMANDS,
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
