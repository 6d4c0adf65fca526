from pathlib import Path

import click

from segmenter.cli.options import load_model, model_option
from segmenter.cli.path_types import PATH


@click.command("arpa")
@model_option
@click.option("-o", "--output", metavar="ARPA", type=PATH, required=True, help="The file to write.")
def command(model: str | None, output: Path) -> None:
    """Export a model's word n-grams in ARPA format."""
    load_model(model).save_arpa(output)
