"""Parts of speech and names: accuracy, training and speed, beside jieba's and rjieba's taggers."""

import json
import time
from statistics import mean

import jieba.posseg
import rjieba
from common import heading, main, over, read_xz, real_jieba, row, unsegmented
from speed import compare, start_table

import segmenter.jieba.posseg
from segmenter import Segmenter, entities, evaluate, evaluate_names, tag, train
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
ALIKE_TAGS = ["n vn an t s nz", "v vn vd", "a ad an", "d ad vd", "u y", "nt nz"]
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
            own_names,
            Segmenter(granularity="coarse"),
        ),
        "`jieba.posseg`": (flagged_names, real_jieba().lcut),
    }.items():
        f1, whole = zip(
            *(name_scores(*system, corpora / path) for path in NAMED.values()), strict=True
        )
        row(name, *(f"{score:.1f}" for score in f1), f"{mean(f1):.2f}", f"{mean(whole):.1f}%")


def everyday(corpora):
    folder = corpora / "research-only/everyday"
    records = list(map(json.loads, read_xz(folder / "names_dev.jsonl.xz")))
    gold = [(record["text"], record["entities"]) for record in records]
    heading("On everyday text", "Name F1", "Precision", "Recall", "False alarms")
    for name, find in {"`entities`": own_names, "`jieba.posseg`": flagged_names}.items():
        found = [(text, find(text)) for text, _ in gold]
        scores = evaluate_names(found, gold)
        alarms = mean(
            bool(own[1]) for own, (_, names) in zip(found, gold, strict=True) if not names
        )
        shares = scores.f1, scores.precision, scores.recall
        row(name, *(f"{100 * share:.1f}" for share in shares), f"{alarms:.1%}")
    mended = {"Cuts": [], "Tags": []}
    for record in map(json.loads, read_xz(folder / "errors_dev.jsonl.xz")):
        tagged = tag(record["text"])
        tags = dict(zip(spans(word for word, _ in tagged), (own for _, own in tagged), strict=True))
        for error in record["errors"]:
            words, wanted = zip(*error["right"], strict=True)
            given = [tags.get((error["start"] + s, error["start"] + e)) for s, e in spans(words)]
            if list(words) != [word for word, _ in error["wrong"]]:
                mended["Cuts"].append(all(given))
            else:
                mended["Tags"].append(all(map(is_alike, given, wanted)))
    heading("Errors of 0.2.0", "Marked", "Mended")
    for kind, outcomes in mended.items():
        row(kind, len(outcomes), f"{mean(outcomes):.1%}")


def is_alike(given, wanted):
    return given == wanted or any({given, wanted} <= set(group.split()) for group in ALIKE_TAGS)


def own_names(text):
    return {entity[1:] for entity in entities(text)}


def name_cases(corpora):
    cases = list(map(json.loads, (corpora.parent / "name-cases.jsonl").read_bytes().splitlines()))
    found = ([[name.text, name.label] for name in entities(case["text"])] for case in cases)
    passed = sum(
        own in (c["names"], c.get("also_right")) for own, c in zip(found, cases, strict=True)
    )
    print(f"\n{passed} of {len(cases)} name cases pass.")


def own_labels(corpora):
    titles = str(corpora / "research-only/tagged/shop_titles_{}.bio.xz")
    start = time.perf_counter()
    model = train(names=titles.format("train"), base="bundled")
    elapsed = time.perf_counter() - start
    heading("Trained on shop titles", "Name F1", "Seconds")
    f1 = evaluate_names(Segmenter(model), titles.format("test")).f1
    row("Four labels", f"{100 * f1:.1f}", f"{elapsed:.1f}")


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
    main(
        __doc__,
        word_classes,
        names,
        everyday,
        name_cases,
        tag_cases,
        training,
        own_labels,
        tag_speed,
    )
