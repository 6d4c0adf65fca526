from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from segmenter.cli.options import (
    append_option,
    combined,
    encoding_option,
    input_files,
    name_or_number,
    no_header_option,
    quoting_option,
    sheet_option,
    table_output_options,
    unwrap_option,
    with_segmenter,
)
from segmenter.cli.path_types import PATH, paths_argument
from segmenter.cli.printing import print_facts
from segmenter.files.documents import Column
from segmenter.files.rows import rows_to
from segmenter.files.text import TextFile
from segmenter.files.writing import refuse_overwrites

if TYPE_CHECKING:
    from segmenter.classify import TextClassifier
    from segmenter.classify.labelled import Document

# As in `TextClassifier`, which cannot be imported without scikit-learn.
METHODS = ("chain", "multinomial", "bernoulli", "spode", "tan")

label_option = click.option("--label", default="label", show_default=True, help="Holds the class.")
shared_options = combined(
    click.option("--column", "--field", help="Holds the text.  [default: text, or as in training]"),
    click.option("--attribute", multiple=True, help="Holds a number to weigh beside the words."),
    no_header_option,
    sheet_option,
    quoting_option,
    unwrap_option,
    click.option(
        "--threshold",
        type=click.FloatRange(1),
        help="The odds that a class needs over the next.  [default: 1, or as in training]",
    ),
    click.option("--default", metavar="LABEL", help="The answer on a close call."),
    encoding_option,
)


@click.group("classify")
def command() -> None:
    """Sort documents into classes, such as spam and good mail."""


@command.command()
@paths_argument("data", required=True)
@click.option("-o", "--output", metavar="CLASSIFIER", type=PATH, required=True, help="To write.")
@click.option("--method", type=click.Choice(METHODS), default=METHODS[0], show_default=True)
@label_option
@shared_options
@with_segmenter
def train(data: tuple[Path, ...], output: Path, method: str, **options: Any) -> None:
    """Learn from labelled CSV, TSV or JSON Lines."""
    from segmenter.classify import TextClassifier

    files = input_files(data, options)
    refuse_overwrites([output], (file.path for file in files))
    classifier = TextClassifier(method, options["segmenter"])
    columns = _columns([], options)
    documents, labels = _labelled(files, columns, [], options)
    _set_threshold(classifier, labels, options).fit(documents, labels)
    classifier.columns_ = [name for name, _ in columns if isinstance(name, str)]
    classifier.save(output)
    counts = {f"labelled {label}": count for label, count in Counter(labels).most_common()}
    facts = {"classifier": output, **counts, "vocabulary": len(classifier.word_ids_)}
    if classifier.threshold > 1:
        is_class = classifier.default in labels
        facts["on a close call"] = classifier.default + ("" if is_class else " (no class)")
    print_facts(facts)


@command.command()
@click.argument("classifier_path", metavar="CLASSIFIER", type=PATH)
@paths_argument()
@click.option("--reasons", is_flag=True, help="Add the words that weighed most.")
@append_option
@table_output_options
@shared_options
def predict(
    classifier_path: Path,
    paths: tuple[Path, ...],
    output: Path | None,
    reasons: bool,
    **options: Any,
) -> None:
    """Label each line, row or record, and give that label's probability."""
    from segmenter.classify.reporting import append_predictions, write_predictions

    classifier, files = (
        _load(classifier_path, options),
        input_files(paths, options),
    )
    refuse_overwrites([output or "-"], [classifier_path])
    if options["append"]:
        columns = _columns(classifier.columns_, options)
        append_predictions(classifier, files, columns, output, reasons, options["formula_guard"])
        return
    with rows_to(output, files, formula_guard=options["formula_guard"]) as write:
        write_predictions(
            classifier,
            files,
            _columns(classifier.columns_, options),
            write,
            or_lines=not options["column"],
            reasons=reasons,
        )


@command.command("eval")
@click.argument("classifier_path", metavar="CLASSIFIER", type=PATH)
@paths_argument("data", required=True)
@label_option
@shared_options
def evaluate(classifier_path: Path, data: tuple[Path, ...], **options: Any) -> None:
    """Score a classifier on labelled CSV, TSV or JSON Lines."""
    from sklearn.metrics import classification_report

    classifier = _load(classifier_path, options)
    columns, known = _columns(classifier.columns_, options), list(map(str, classifier.classes_))
    documents, labels = _labelled(input_files(data, options), columns, known, options)
    answers = list(map(str, classifier.predict(documents)))
    click.echo(classification_report(labels, answers, digits=3, zero_division=0), nl=False)


def _load(path: Path, options: dict[str, Any]) -> TextClassifier:
    from segmenter.classify import TextClassifier

    classifier = TextClassifier.load(path)
    wanted = classifier.gaussians_.means.shape[1]
    if len(options["attribute"] or classifier.columns_[1:]) != wanted:
        raise click.UsageError(f"{path} takes {wanted} attributes. Name each with --attribute.")
    return _set_threshold(classifier, classifier.classes_.tolist(), options)


def _set_threshold(
    classifier: TextClassifier, labels: Sequence[object], options: dict[str, Any]
) -> TextClassifier:
    classifier.threshold = options["threshold"] or classifier.threshold
    if default := options["default"]:
        alike = (label for label in labels if str(label).casefold() == default.casefold())
        classifier.default = next(alike, default)
    if classifier.threshold > 1 and classifier.default is None:
        raise click.UsageError("--threshold needs --default: the answer to give on a close call.")
    return classifier


def _column(name: str, option: str, options: dict[str, Any]) -> Column:
    return Column(name_or_number(name, option, options["no_header"]), option)


def _columns(trained: list[str], options: dict[str, Any]) -> list[Column]:
    """The text's column, then the attributes'."""
    text, *attributes = trained or ["text"]
    return [
        _column(options["column"] or text, "--column", options),
        *(_column(name, "--attribute", options) for name in options["attribute"] or attributes),
    ]


def _labelled(
    files: list[TextFile], columns: list[Column], known: list[str], options: dict[str, Any]
) -> tuple[list[Document], list[str]]:
    from segmenter.classify.labelled import read_labelled

    label = _column(options["label"], "--label", options)
    return read_labelled(files, columns, label, known)
