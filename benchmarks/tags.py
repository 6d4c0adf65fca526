"""Parts of speech and names: accuracy, training and speed, beside jieba's and rjieba's taggers."""

import json
import time
from statistics import mean

import jieba.posseg
import rjieba
from common import heading, main, over, read_xz, real_jieba, row, unsegmented
from speed import compare, start_table

import segmenter.jieba.posseg
from segmenter import Segmenter, entities, evaluate, tag, train
from segmenter.files.corpus import read_sentences
from segmenter.han import HAN
from segmenter.tokens import spans

TAGGED = {
    "People's Daily": "research-only/tagged/pd199801_test.conllu.xz",
    "GSDSimp": "open/tagged/ud_gsdsimp_test.conllu.xz",
    "GSD": "open/tagged/ud_gsd_test.conllu.xz",
}
NAMED = {
    "MSRA": "research-only/tagged/msra_ner_test.jsonl.xz",
    "UNER": "open/tagged/uner_gsdsimp_test.jsonl.xz",
    "CLUENER": "research-only/tagged/cluener_dev.jsonl.xz",
}
CLASS_OF_UPOS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "d"}
CLASS_OF_TAG = dict.fromkeys(["vn", "an", "s", "t", "tg", "q", "j"], "n")
CLASS_OF_TAG |= {"ad": "d", "vd": "d", "b": "a", "z": "a"}
NAME_OF_FLAG = {"nr": "PER", "nrt": "PER", "nrfg": "PER", "ns": "LOC", "nt": "ORG"}


def word_class(tag):
    if tag.isupper() and len(tag) > 1:
        return CLASS_OF_UPOS.get(tag)
    tag = tag.lower()
    return CLASS_OF_TAG.get(tag, tag[:1] if tag[:1] in ("n", "v", "a", "d") else None)


def class_accuracy(tagger, path):
    right = []
    for words, labels in read_sentences(path):
        gold = [upos or own for word, (own, upos) in zip(words, labels, strict=True) for _ in word]
        found = [tag for word, tag in tagger("".join(words)) for _ in word]
        for character, wanted, given in zip("".join(words), gold, found, strict=True):
            if HAN.match(character) and word_class(wanted):
                right.append(word_class(wanted) == word_class(given))
    return 100 * mean(right)


def word_classes(corpora):
    real_jieba()
    heading("Word-class accuracy", *TAGGED, "Mean")
    for name, tagger in {
        "`tag`": tag,
        '`tag`, with `tagset="upos"`': lambda text: tag(text, "upos"),
        "`jieba.posseg`": jieba.posseg.cut,
        "`rjieba.tag`": rjieba.tag,
    }.items():
        scores = [class_accuracy(tagger, corpora / path) for path in TAGGED.values()]
        row(name, *(f"{score:.1f}" for score in scores), f"{mean(scores):.2f}")


def flagged_names(text):
    pairs = jieba.posseg.lcut(text)
    placed = zip(spans(pair.word for pair in pairs), pairs, strict=True)
    return {(*span, NAME_OF_FLAG[pair.flag]) for span, pair in placed if pair.flag in NAME_OF_FLAG}


def name_scores(find, cut, path):
    """F1, and the share of names that are one token."""
    wanted = found = right = whole = 0
    for record in map(json.loads, read_xz(path)):
        gold, own = set(map(tuple, record["entities"])), find(record["text"])
        tokens = set(spans(cut(record["text"])))
        wanted, found, right = wanted + len(gold), found + len(own), right + len(gold & own)
        whole += sum(name[:2] in tokens for name in gold)
    return 200 * right / (wanted + found), 100 * whole / wanted


def names(corpora):
    heading("Name F1", *NAMED, "Mean", "Names whole")
    for name, system in {
        "`entities`, and `coarse`": (
            lambda text: {entity[1:] for entity in entities(text)},
            Segmenter(granularity="coarse"),
        ),
        "`jieba.posseg`": (flagged_names, real_jieba().lcut),
    }.items():
        f1, whole = zip(
            *(name_scores(*system, corpora / path) for path in NAMED.values()), strict=True
        )
        row(name, *(f"{score:.1f}" for score in f1), f"{mean(f1):.2f}", f"{mean(whole):.1f}%")


def tag_cases(corpora):
    cases = list(map(json.loads, (corpora.parent / "tag-cases.jsonl").read_bytes().splitlines()))

    def passes(case):
        names = {(entity.text, entity.label) for entity in entities(case["text"])}
        is_tagged = (case["word"], case["upos"]) in tag(case["text"], "upos")
        return is_tagged and ("label" not in case or (case["word"], case["label"]) in names)

    print(f"\n{sum(map(passes, cases))} of {len(cases)} tag cases pass.")


def training(corpora):
    start = time.perf_counter()
    model = train(corpora / "research-only/tagged/pd199801_train.conllu.xz", tags=True)
    elapsed = time.perf_counter() - start
    accuracy = evaluate(Segmenter(model), corpora / TAGGED["People's Daily"]).tag_accuracy
    heading("Trained on People's Daily", "Accuracy on gold words", "Seconds")
    row("Words and tags", f"{100 * accuracy:.2f}", f"{elapsed:.1f}")


def tag_speed(corpora):
    news = unsegmented(corpora, "PKU", "MSR")
    start_table()
    for function in (tag, entities):
        compare(
            f"`{function.__name__}`",
            news,
            over(news, function),
            "`rjieba.tag`",
            over(news, rjieba.tag),
        )
    real_jieba()
    ours, theirs = over(news, segmenter.jieba.posseg.lcut), over(news, jieba.posseg.lcut)
    compare("`posseg.lcut`", news, ours, "jieba", theirs, 2)


if __name__ == "__main__":
    main(__doc__, word_classes, names, tag_cases, training, tag_speed)
