"""The `simstud` command. Command modules import the library only when they run, to keep help quick."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from simstud import __version__
from simstud.errors import SimstudError

COMMANDS = {
    "Generate": ("run", "resume", "status", "simulate"),
    "Read": ("show", "browse", "export", "report"),
    "Label and score": ("label", "score", "compare", "review", "sheet", "agreement"),
    "Bring your own": ("problems", "codebook", "graphs", "new"),
}

app = typer.Typer(
    help="Does a language model solve a math problem the way real students do?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for panel, names in COMMANDS.items():
    for name in names:
        if find_spec(f"simstud.cli.{name}"):
            app.command(name, rich_help_panel=panel)(getattr(import_module(f"simstud.cli.{name}"), name))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"simstud {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        app(prog_name="simstud")
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python must not complain while flushing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SimstudError, OSError) as error:
        from simstud.cli.console import say

        say(f"Error: {error}", "red")
        sys.exit(error.exit_status if isinstance(error, SimstudError) else 1)
