"""Word F1 and crossing errors: the bundled model beside its peers, and models trained here."""

import json
import time
from importlib.util import find_spec
from itertools import filterfalse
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


def suite_means(scores):
    f1, crossing = mean(s.f1 for s in scores), mean(s.crossing_errors for s in scores)
    return f"{100 * f1:.2f}", f"{crossing:.2f}"


def suite(corpora):
    heading("", *SUITE, "Suite F1", "Crossing errors", "HKCanCor")
    others = {f"segmenter, {name}": Segmenter(granularity=name) for name in ("fine", "coarse")}
    for name, system in (systems() | others).items():
        scores = suite_scores(corpora, system)
        cantonese = evaluate(system, corpora / "open/tagged/hkcancor_test.conllu.xz")
        row(
            name,
            *(f"{100 * s.f1:.1f}" for s in scores),
            *suite_means(scores),
            f"{100 * cantonese.f1:.1f}",
        )


def cases(corpora):
    hard, everyday = (
        list(map(json.loads, (corpora.parent / name).read_bytes().splitlines()))
        for name in ("hard-cases.jsonl", "word-cases.jsonl")
    )

    def passed(chosen, system_for):
        cuts = [(case, set(system_for(case)(case["text"]))) for case in chosen]
        count = sum(w >= set(case["words"]) and w.isdisjoint(case["not_words"]) for case, w in cuts)
        return f"{count} of {len(cuts)}"

    def has_settings(case):
        return "user_words" in case or "granularity" in case

    def with_settings(case):
        return Segmenter(**{key: case[key] for key in ("user_words", "granularity") if key in case})

    heading("", "Hard cases", "Everyday words")
    for name, system in systems().items():
        row(
            name,
            *(
                passed(filterfalse(has_settings, c), lambda _, s=system: s)
                for c in (hard, everyday)
            ),
        )
    row(
        "segmenter, those with user words or `coarse`",
        *(passed(filter(has_settings, c), with_settings) for c in (hard, everyday)),
    )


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
    main(__doc__, suite, cases, parts, adaptation)
