"""The `segmenter` command: a thin shell over the Python interface."""

import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from segmenter.errors import SegmenterError

# Each is a module here with a `command`, imported only when it runs.
COMMANDS = [
    "cut",
    "count",
    "entities",
    "train",
    "eval",
    "explain",
    "keywords",
    "discover",
    "classify",
    "info",
    "arpa",
    "run",
]
SIGPIPE = 13


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """On Windows, click would take every value for a pattern of files, even `-d "*"`."""
        return super().main(*args, windows_expand_args=False, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return (
            import_module(f"{__name__}.{cmd_name}_command").command
            if cmd_name in COMMANDS
            else None
        )

    def invoke(self, ctx: click.Context) -> Any:
        """Faults in the user's input end with a message, and signals with their usual status."""
        from segmenter.files.writing import describe, is_closed_pipe

        try:
            return super().invoke(ctx)
        except (SegmenterError, ImportError) as error:
            raise click.ClickException(str(error).replace("\n", "\nError: ")) from error
        except KeyboardInterrupt:
            _end_by_signal(signal.SIGINT)
        except Terminated as error:
            _end_by_signal(error.args[0])
        except OSError as error:
            if is_closed_pipe(error):
                _end_by_signal(SIGPIPE)
            click.echo(f"Error: {describe(error)}", err=True)
            os._exit(1)


class Terminated(BaseException):
    """Unwinds the stack on a signal, so that unfinished output is removed."""


def _terminate(number: int, _: object) -> None:
    raise Terminated(number)


def _end_by_signal(number: int) -> None:
    # Not sys.exit, which would try again to flush a standard output that may be closed.
    os._exit(128 + number)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bayes-segmenter")
def main() -> None:
    """Cut Chinese text into words."""
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        # One that is ignored, as under nohup, stays so.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
