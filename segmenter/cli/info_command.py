import click

from segmenter.cli.options import load_model, model_option
from segmenter.cli.printing import print_facts


@click.command("info")
@click.argument("path", required=False, metavar="[MODEL]")
@model_option
def command(path: str | None, model: str | None) -> None:
    """Describe a model, by default the bundled one."""
    loaded = load_model(path or model)
    print_facts({"path": loaded.name, **loaded.info()})
