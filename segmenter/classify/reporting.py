"""A table of predictions for the documents of some files."""

from collections.abc import Iterator, Sequence

from segmenter.classify.estimator import TextClassifier
from segmenter.classify.labelled import Document, as_document, read_documents
from segmenter.files import StrPath
from segmenter.files.documents import Column
from segmenter.files.rewriting import Append, append_columns
from segmenter.files.rows import WriteRows
from segmenter.files.text import TextFile

# A document, and its file and line.
Placed = tuple[Document, str, int]
Row = dict[str, object]


def write_predictions(
    classifier: TextClassifier,
    files: Sequence[TextFile],
    columns: Sequence[Column],
    write: WriteRows,
    *,
    or_lines: bool,
    reasons: bool,
) -> None:
    """Documents are answered together, but never wait for input that has not arrived."""
    shown = {"reasons": reasons, "file": len(files) > 1}
    titles = ("label", "probability", "reasons", "file", "line", "text")
    header = [title for title in titles if shown.get(title, True)]
    unwritten: list[Sequence[object]] = [header]
    waiting: list[Placed] = []

    def answer() -> None:
        unwritten.extend([row[t] for t in header] for row in _rows(classifier, waiting, reasons))
        write(unwritten)
        unwritten.clear()
        waiting.clear()

    for file in files:
        file.before_waiting = answer
        for line, document in read_documents(
            file, columns, or_lines=or_lines and len(columns) == 1
        ):
            waiting.append((document, file.path, line))
    answer()


def append_predictions(
    classifier: TextClassifier,
    files: Sequence[TextFile],
    columns: Sequence[Column],
    output: StrPath | None,
    reasons: bool,
    formula_guard: bool,
) -> None:
    fields = ["probability", *["reasons"] * reasons]

    def answer(rows: list[tuple[int, list[str]]]) -> list[list[object]]:
        file = files[0]
        placed = [
            (as_document(file, line, columns, values), file.path, line) for line, values in rows
        ]
        return [
            [row[key] for key in ["label", *fields]] for row in _rows(classifier, placed, reasons)
        ]

    titles = ["prediction", *fields]
    append_columns(files, Append(columns, titles, answer), output, formula_guard)


def _rows(classifier: TextClassifier, placed: list[Placed], with_reasons: bool) -> Iterator[Row]:
    chances = classifier.predict_proba([document for document, _, _ in placed])
    labels, classes = classifier.decide(chances).tolist(), classifier.classes_.tolist()
    for (document, path, line), label, row in zip(placed, labels, chances.tolist(), strict=True):
        reasons = classifier.reasons(document) if with_reasons else []
        yield {
            "label": label,
            "probability": row[classes.index(label)] if label in classes else "",
            "reasons": " ".join(f"{word}({weight:+.1f})" for word, weight in reasons),
            "file": path,
            "line": line,
            "text": document[0],
        }
