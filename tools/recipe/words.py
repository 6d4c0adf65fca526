"""The model's words: its training text, and its lexicon."""

from collections import Counter
from pathlib import Path

import numpy as np

from recipe.convention import Convention, mend_crossings
from recipe.lexicons import read_lines
from recipe.variations import addresses, with_financial_numerals, with_other_names
from recipe.wapic_labels import label_all
from segmenter import Model, Segmenter, train
from segmenter.files.corpus import read_corpus
from segmenter.model.levels import from_costs
from segmenter.training.adaptation import kept_by
from segmenter.training.packing import pack_ngrams
from segmenter.training.weighing import NO_PAIR, PAIR, pack_pairs

GOLD = ["gcdt_train.txt", "ud_gsdsimp_train.txt"]
GOLD_REPEATS = 3
# An entry that the convention has joined stands so many times, to outweigh its pieces' evidence.
JOINED_REPEATS = 3
MIN_COUNT = 2
# A character pair whose every weight is fewer steps than this is dropped.
FAINT = 8
BIGRAMS = 1_050_000
# A few files are far larger than the rest, and very uniform.
MOST_LINES = 15_000
# The labelled sentences are a balanced sample, and BERT has mended them, so they stand again.
BALANCED_REPEATS = 1
# A rarer word of the lexicons joins the vocabulary only if the text has it too.
LEAST_COUNT = 0.12


def raw_files(corpora, *, cantonese=False):
    paths = sorted(Path(corpora, "open").glob("*raw/*.txt.xz"))
    return [path for path in paths if path.name.startswith("cantonese") == cantonese]


def train_words(corpora, lexicons, opinions):
    judged = list(zip(label_all([sentence.text for sentence in opinions]), opinions, strict=True))
    convention = Convention(lexicons, judged)
    mended = {
        tuple(words): mend_crossings(words, said.bert.words(said.text)) for words, said in judged
    }
    labelled = [
        *_raw_text(corpora, lexicons, mended),
        *list(_gold(corpora, lexicons)) * GOLD_REPEATS,
    ]
    labelled += list(mended.values()) * BALANCED_REPEATS
    labelled += with_other_names([w for w, _ in judged], opinions, lexicons)
    sentences = list(map(convention.apply, labelled))
    sentences += [*with_financial_numerals(sentences), *addresses(lexicons)]

    # wapic cuts each entry too, so that the lexicons' conventions give way to one.
    counts = Counter()
    entries = lexicons.counts
    for pieces, count in zip(label_all(list(entries)), entries.values(), strict=True):
        words = convention.apply(pieces)
        sentences += [words] * (JOINED_REPEATS if len(words) == 1 < len(pieces) else 1)
        for word in words:
            counts[word] += count
    counts = {word: count for word, count in counts.items() if count >= LEAST_COUNT}
    sentences += _cantonese(corpora, lexicons, counts)
    return _trimmed(train(sentences, lexicon=counts, min_count=MIN_COUNT, min_word_count=MIN_COUNT))


def _trimmed(model):
    """Without the character pairs and the word pairs that say least, it is smaller and faster."""
    words = model.sections["words"]
    pairs = np.frombuffer(words.arrays["pairs"], PAIR)
    arrays = {**words.arrays, **pack_pairs(pairs[pairs["key"] != NO_PAIR], words.arrays, FAINT)}
    unigrams, bigrams = kept_by(model)
    alone = from_costs(words.arrays["unigrams"])[::2]
    first, second = alone[bigrams.word(0)], alone[bigrams.word(1)]
    # Roughly what the model's entropy would gain without the pair.
    worth = first * bigrams.values * np.log1p(bigrams.values / second)
    bigrams = bigrams.where(worth >= np.sort(worth)[-BIGRAMS:][0])
    arrays |= pack_ngrams([unigrams, bigrams], len(alone))
    facts = words.facts | {"ngrams": [len(unigrams), len(bigrams)]}
    return Model.of({"words": words._replace(arrays=arrays, facts=facts)})


def _raw_text(corpora, lexicons, mended):
    for path in raw_files(corpora):
        for words in label_all(list(map(lexicons.simplify, read_lines(path)[:MOST_LINES]))):
            line, sentence = [], []
            for word in words:
                sentence += word.split()
                if word in "。！？":
                    line += mended.get(tuple(sentence), sentence)
                    sentence = []
            yield line + mended.get(tuple(sentence), sentence)


def _gold(corpora, lexicons):
    for name in GOLD:
        lines = read_lines(Path(corpora, "open", "gold", name))
        # GCDT spells square brackets as the Penn Treebank does.
        lines = (line.replace("-LSB-", "[").replace("-RSB-", "]") for line in lines)
        gold = [lexicons.simplify(line).split() for line in lines]
        yield from map(mend_crossings, label_all(list(map("".join, gold))), gold)


def _cantonese(corpora, lexicons, counts):
    """HKCanCor, and raw Cantonese as a model of HKCanCor cuts it. wapic knows no Cantonese."""
    gold = read_corpus(Path(corpora, "open", "tagged", "hkcancor_train.conllu.xz"))
    gold = [list(map(lexicons.simplify, words)) for words in gold]
    own = {word for word in lexicons.words("rime_cantonese_words") if len(word) == 2}
    teacher = Segmenter(
        train(
            gold, lexicon=dict.fromkeys(sorted(own), 0.1) | {w: c / 100 for w, c in counts.items()}
        )
    )
    lines = (line for path in raw_files(corpora, cantonese=True) for line in read_lines(path))
    return [*gold, *(teacher(lexicons.simplify(line)) for line in lines)]
