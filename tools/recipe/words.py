"""The model's words: its training text, and its lexicon."""

from collections import Counter

import numpy as np

from recipe.convention import Convention, mend_crossings, mended
from recipe.labels import words_of
from recipe.lexicons import LEAST_COUNT
from recipe.variations import addresses, with_financial_numerals, with_other_goods, with_other_names
from recipe.wapic_labels import label_all
from segmenter import Model, Segmenter, train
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
# Sentences whose words were labelled by reading them stand so many more times.
READ_REPEATS = 4


def train_words(sources, lexicons, texts):
    by_wapic = label_all([said.text for said in texts.labelled])
    judged = list(zip(by_wapic, texts.labelled, strict=True))
    convention = Convention(lexicons, judged)
    better = {
        tuple(" ".join(words).split()): mended(words, said, lexicons) for words, said in judged
    }
    labelled = [
        *_raw_text(sources, lexicons, texts, better),
        *list(_gold(sources, lexicons)) * GOLD_REPEATS,
        # They are a balanced sample, and the teacher has mended them, so they stand again. The
        # teacher's own words would bring more crossing errors.
        *better.values(),
        *with_other_names(by_wapic, texts.labelled, lexicons),
    ]
    read = [words_of(text, layers["words"]) for text, layers in texts.corrected.items()]
    titles = [lexicons.simplify(line).split() for line in sources.own_lines("titles.txt.xz")]
    labelled += with_other_goods(titles, texts.labelled, lexicons.headwords)
    sentences = list(map(convention.apply, labelled + (read + titles) * READ_REPEATS))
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
    sentences += _cantonese(sources, lexicons, counts)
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


def _raw_text(sources, lexicons, texts, better):
    for name in texts.raw_files:
        for words in label_all(list(map(lexicons.simplify, sources.lines(name)[:MOST_LINES]))):
            line, sentence = [], []
            for word in words:
                sentence += word.split()
                if word in "。！？":
                    line += better.get(tuple(sentence), sentence)
                    sentence = []
            yield line + better.get(tuple(sentence), sentence)


def _gold(sources, lexicons):
    for name in GOLD:
        lines = sources.lines(name)
        # GCDT spells square brackets as the Penn Treebank does.
        lines = (line.replace("-LSB-", "[").replace("-RSB-", "]") for line in lines)
        gold = [lexicons.simplify(line).split() for line in lines]
        yield from map(mend_crossings, label_all(list(map("".join, gold))), gold)


def _cantonese(sources, lexicons, counts):
    """HKCanCor, and raw Cantonese as a model of HKCanCor cuts it. wapic knows no Cantonese."""
    gold = [list(map(lexicons.simplify, words)) for words, _ in sources.sentences("hkcancor_train")]
    own = {word for word in lexicons.words("rime_cantonese_words") if len(word) == 2}
    teacher = Segmenter(
        train(
            gold, lexicon=dict.fromkeys(sorted(own), 0.1) | {w: c / 100 for w, c in counts.items()}
        )
    )
    names = (name for name in sources.under("*raw") if name.startswith("cantonese"))
    lines = (line for name in names for line in sources.lines(name))
    return [*gold, *(teacher(lexicons.simplify(line)) for line in lines)]
