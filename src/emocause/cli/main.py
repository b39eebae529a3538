"""The `emocause` command."""

import os
import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from emocause.cli.check import check
from emocause.cli.crossval import crossval
from emocause.cli.data import data
from emocause.cli.evaluate import evaluate
from emocause.cli.extract import extract
from emocause.cli.report import report
from emocause.cli.serve import serve
from emocause.cli.terminal import warn
from emocause.cli.themes import themes
from emocause.cli.train import train
from emocause.errors import EmocauseError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(extract)
app.command()(check)
app.command()(report)
app.command()(serve)
app.command()(themes)
app.command()(train)
app.command()(evaluate)
app.command()(crossval)
app.add_typer(data, name="data")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"emocause {version('emocause')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find the emotions in Chinese and English text, and what caused them."""


def main() -> None:
    # A closed pipe ends the process quietly, as it does any filter.
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Exiting through Python lets an unfinished output file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app()
    except EmocauseError as refusal:
        warn(refusal.message)
        sys.exit(2)
    except OSError as fault:
        place = f"{fault.filename}: " if fault.filename else ""
        warn(f"{place}{fault.strerror}: check the path, its permissions and the free space")
        # Skip the flush at exit, which would fail again on a full standard output.
        os._exit(2)
