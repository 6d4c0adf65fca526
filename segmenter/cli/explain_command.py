from pathlib import Path

import click

from segmenter.cli.options import with_segmenter
from segmenter.cli.path_types import PATH
from segmenter.files.writing import writing
from segmenter.segmenting import Segmenter


@click.command("explain")
@click.argument("text")
@click.option("--against", metavar="WORDS", help="Another reading, with spaces between its words.")
@click.option(
    "-k",
    "--top",
    type=click.IntRange(1, 100),
    default=3,
    show_default=True,
    help="Readings to show.",
)
@click.option(
    "-o", "--output", metavar="SVG", type=PATH, help="Also draw the lattice in this file."
)
@with_segmenter
def command(
    text: str, against: str | None, top: int, output: Path | None, segmenter: Segmenter
) -> None:
    """Show why TEXT is cut as it is."""
    explanation = segmenter.explain(text, top, against=against)
    click.echo(explanation)
    if output:
        with writing(output) as stream:
            stream.write(explanation.svg().encode())
