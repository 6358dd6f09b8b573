"""The `songket` command."""

import io
import sys

import typer

from bot.cli import evaluate, search, serve, transfer

app = typer.Typer(
    help="Read songket motifs from photos, in Telegram or in a terminal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, the token among them.
)
for command in (*serve.COMMANDS, search.search, evaluate.evaluate, *transfer.COMMANDS):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may hold what a terminal cannot show.
        sys.stdout.reconfigure(errors="backslashreplace")
    app()
