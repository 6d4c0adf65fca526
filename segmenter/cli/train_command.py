from pathlib import Path
from typing import Any

import click

from segmenter.cli.options import encoding_option, load_model, words_format_option
from segmenter.cli.path_types import PATH, paths_argument
from segmenter.cli.printing import print_facts, progress_bar
from segmenter.counting.smoothing import METHODS
from segmenter.files.corpus import read_corpus
from segmenter.files.paths import files_under
from segmenter.files.writing import refuse_overwrites, replacing
from segmenter.segmenting import Segmenter
from segmenter.training import train
from segmenter.training.evaluation import evaluate, perplexity
from segmenter.training.lexicons import read_lexicon


@click.command("train")
@paths_argument("corpus")
@click.option(
    "-o", "--output", metavar="MODEL", type=PATH, required=True, help="The file to write."
)
@click.option(
    "--order", type=click.IntRange(2, 3), help="Of the n-grams.  [default: 2, or the base's]"
)
@click.option(
    "--smoothing", type=click.Choice(list(METHODS)), default="kneser-ney", show_default=True
)
@click.option(
    "--base", metavar="MODEL", help="Adapt this model, or `bundled`, and keep what it knows."
)
@click.option("--lexicon", multiple=True, type=PATH, help="A word list, with or without counts.")
@words_format_option
@click.option(
    "--min-count", type=click.IntRange(1), default=1, show_default=True, help="Drop rarer n-grams."
)
@click.option(
    "--min-word-count",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="Drop rarer words.",
)
@click.option("--tags", is_flag=True, help="Also learn the corpus's tags.")
@click.option("--fine", multiple=True, type=PATH, help="A corpus for the fine granularity.")
@click.option("--coarse", multiple=True, type=PATH, help="A list of terms for the coarse one.")
@click.option(
    "--names", multiple=True, type=PATH, help="A corpus of names: BIO, BMES or JSON Lines."
)
@click.option("--dev", type=PATH, help="A segmented corpus on which to report F1 and perplexity.")
@encoding_option
def command(
    corpus: tuple[Path, ...],
    output: Path,
    base: str | None,
    lexicon: tuple[Path, ...],
    words_format: str | None,
    fine: tuple[Path, ...],
    coarse: tuple[Path, ...],
    names: tuple[Path, ...],
    dev: Path | None,
    encoding: str | None,
    **options: Any,
) -> None:
    """Build a model from segmented text: plain, tagged, CoNLL or BMES."""
    refuse_overwrites(
        [output],
        files_under([*corpus, *lexicon, *fine, *coarse, *names, *filter(None, [dev, base])]),
    )
    # What can fail quickly goes before the long work.
    held_out = list(read_corpus(dev, encoding)) if dev else []
    base_model = load_model(base) if base else None
    counts = read_lexicon(lexicon, encoding, words_format)
    terms = read_lexicon(coarse, encoding, words_format) if coarse else None
    with (
        replacing(output) as stream,
        progress_bar(total=1, bar_format="{l_bar}{bar}| {elapsed}") as advance,
    ):
        model = train(
            corpus or None,
            names=names or None,
            base=base_model,
            lexicon=counts,
            fine=fine or None,
            coarse=terms,
            encoding=encoding,
            progress=advance,
            **options,
        )
        stream.write(model.to_bytes())
    info = model.info()
    if base_model:  # What was read now, without all that the base was trained on.
        info["sentences"] -= base_model.sentences
        info["words"] -= base_model.words
    facts = {"model": output} | {
        name: info[name] for name in ("sentences", "words", "vocabulary", "bytes")
    }
    if base_model:
        missing = (word for word in base_model.vocabulary if word not in model)
        facts["base words given up"] = sum(word in base_model for word in missing)
    if dev:
        facts["dev F1"] = f"{evaluate(Segmenter(model), held_out).f1:.2%}"
        facts["dev perplexity"] = f"{perplexity(model, held_out):,.1f}"
    print_facts(facts)
