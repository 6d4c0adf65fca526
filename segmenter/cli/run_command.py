import os
import shutil
import signal
import subprocess
import sys

import click

from segmenter.jieba import install


@click.command("run", context_settings={"allow_interspersed_args": False})
@click.argument("words", metavar="COMMAND...", nargs=-1, required=True)
def command(words: tuple[str, ...]) -> None:
    """Run a command in which `import jieba` gives this package's stand-in."""
    install()
    if not (program := shutil.which(words[0])):
        click.echo(f"Error: there is no command {words[0]!r}.", err=True)
        sys.exit(127)
    if sys.platform == "win32":  # There `exec` would not wait for the command.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call([program, *words[1:]]))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, words)
