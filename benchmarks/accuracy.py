"""Word F1 and crossing errors: the bundled model beside its peers, and models trained here."""

import json
import time
from importlib.util import find_spec
from statistics import mean

import numpy as np
import rjieba
from common import GSDSIMP_TRAIN, PEOPLES_DAILY, SUITE, heading, main, real_jieba, row

from segmenter import Model, Segmenter, evaluate, train
from segmenter.files.corpus import read_corpus


def systems():
    found = {"segmenter": Segmenter(), "jieba": real_jieba().lcut, "rjieba": rjieba.cut}
    if find_spec("wapic"):
        import wapic

        found["wapic"] = wapic.Segmenter().segment
    return found


def suite_scores(corpora, system):
    return [evaluate(system, corpora / path) for path in SUITE.values()]


def suite(corpora):
    heading("", *SUITE, "Suite F1", "Crossing errors")
    for name, system in systems().items():
        scores = suite_scores(corpora, system)
        f1 = [100 * score.f1 for score in scores]
        crossing = mean(score.crossing_errors for score in scores)
        row(name, *(f"{value:.1f}" for value in f1), f"{mean(f1):.2f}", f"{crossing:.2f}")


def hard_cases(corpora):
    lines = (corpora.parent / "hard-cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = list(map(json.loads, lines))

    def passes(case, system):
        words = set(system(case["text"]))
        return words >= set(case["words"]) and words.isdisjoint(case["not_words"])

    heading("", "Hard cases passed")
    plain = [case for case in cases if "user_words" not in case]
    for name, system in systems().items():
        row(name, f"{sum(passes(case, system) for case in plain)} of {len(plain)}")
    results = [passes(c, Segmenter(user_words=c["user_words"])) for c in cases if c not in plain]
    row("segmenter, those with user words", f"{sum(results)} of {len(results)}")


def without_unknown_words(model):
    """The model with the highest cost that it can hold on unknown words of several characters."""
    costs = np.array(model.arrays["length_costs"])
    costs[1:] = np.iinfo(costs.dtype).max
    return Model.of(
        {"words": model.sections["words"]._replace(arrays=model.arrays | {"length_costs": costs})}
    )


def parts(corpora):
    """What each part of the model adds. The row in bold is `segmenter train` as it comes."""
    columns = []
    for corpus, test in [(PEOPLES_DAILY, "PKU"), (GSDSIMP_TRAIN, "GSDSimp")]:
        sentences = list(read_corpus(corpora / corpus))
        unigram, bigram = train(sentences, min_count=10**9), train(sentences)
        trigram = train(sentences, order=3)
        stages = {
            "Dictionary alone (word frequencies)": Segmenter(
                without_unknown_words(unigram), evidence=0
            ),
            "Bigram": Segmenter(without_unknown_words(bigram), evidence=0),
            "Trigram": Segmenter(without_unknown_words(trigram), evidence=0),
            "Bigram, unknown words": Segmenter(bigram, evidence=0),
            "Trigram, unknown words": Segmenter(trigram, evidence=0),
            "**Bigram, unknown words, evidence**": Segmenter(bigram),
            "Trigram, unknown words, evidence": Segmenter(trigram),
            "Bigram with `dirichlet` smoothing, unknown words, evidence": Segmenter(
                train(sentences, 2, "dirichlet")
            ),
            "Bigram with `laplace` smoothing, unknown words, evidence": Segmenter(
                train(sentences, 2, "laplace")
            ),
        }
        columns.append([evaluate(system, corpora / SUITE[test]) for system in stages.values()])
    heading("Model", "PKU F1", "Unknown-word recall", "GSDSimp F1", "Unknown-word recall")
    for name, *scores in zip(stages, *columns, strict=True):
        row(
            name,
            *(cell for s in scores for cell in (f"{100 * s.f1:.2f}", f"{100 * s.oov_recall:.1f}")),
        )


def adaptation(corpora):
    sentences = list(read_corpus(corpora / GSDSIMP_TRAIN))[:500]
    heading("Model", "GSDSimp F1", "Seconds to make")
    for name, make in {
        "Bundled": Model.bundled,
        "500 sentences alone": lambda: train(sentences),
        "Bundled, adapted with the 500": lambda: train(sentences, base="bundled"),
    }.items():
        start = time.perf_counter()
        model = make()
        elapsed = time.perf_counter() - start
        row(
            name,
            f"{100 * evaluate(Segmenter(model), corpora / SUITE['GSDSimp']).f1:.2f}",
            f"{elapsed:.1f}",
        )


if __name__ == "__main__":
    main(__doc__, suite, hard_cases, parts, adaptation)
