from pathlib import Path

import click

from segmenter.cli.options import encoding_option, with_segmenter
from segmenter.cli.path_types import PATH
from segmenter.cli.printing import print_facts
from segmenter.files.name_corpora import marks_names
from segmenter.files.text import TextFile
from segmenter.segmenting import Segmenter
from segmenter.training.evaluation import evaluate
from segmenter.training.name_scores import evaluate_names


@click.command("eval")
@click.argument("gold", type=PATH)
@click.argument("predicted", type=PATH, required=False)
@click.option("--errors", is_flag=True, help="List the commonest mistakes in context.")
@click.option(
    "--top", type=click.IntRange(1), default=20, show_default=True, help="How many to list."
)
@encoding_option
@with_segmenter
def command(
    gold: Path,
    predicted: Path | None,
    errors: bool,
    top: int,
    encoding: str | None,
    segmenter: Segmenter,
) -> None:
    """Score a model against the segmented corpus GOLD, or score another tool's file PREDICTED.

    If GOLD marks names, those are scored, label by label.
    """
    file = TextFile(gold, encoding)
    if file.is_on_disk and marks_names(file):
        scores = evaluate_names(predicted or segmenter, gold, encoding=encoding)
        click.echo("label\tnames\tprecision\trecall\tF1")
        for label, own in [*scores.labels.items(), ("all", scores)]:
            shares = (f"{share:.2%}" for share in (own.precision, own.recall, own.f1))
            click.echo("\t".join([label, str(own.gold_names), *shares]))
        return
    result = evaluate(predicted or segmenter, gold, encoding=encoding)
    tag_scores = {"tag accuracy": result.tag_accuracy, "UPOS accuracy": result.upos_accuracy}
    print_facts(
        {
            "gold words": result.gold_words,
            "precision": f"{result.precision:.2%}",
            "recall": f"{result.recall:.2%}",
            "F1": f"{result.f1:.2%}",
            "unknown-word recall": "-" if result.oov_recall is None else f"{result.oov_recall:.2%}",
            "crossing errors": f"{result.crossing_errors:.2f} per 1,000 words",
        }
        | {name: f"{share:.2%}" for name, share in tag_scores.items() if share is not None}
    )
    if errors:
        click.echo("\ntimes\tgold\tpredicted\tcontext")
        for wanted, found, times, before, after in result.mistakes(top):
            context = f"{before}[{''.join(wanted)}]{after}"
            click.echo(f"{times}\t{' '.join(wanted)}\t{' '.join(found)}\t{context}")
