import gzip

import pytest

from segmenter import InputError, evaluate, segment, train
from segmenter.files.corpus import read_corpus

SENTENCES = [
    ["中央", "電台", "今天", "播出", "1/2", "節目", "。"],
    ["他", "說", "[", "好", "]", "/", "#"],
    ["圖書館", "開門"],
]


def lines(sentences, separator=" "):
    return "".join(separator.join(words) + "\n" for words in sentences)


def conllu(words):
    rows = [f"{rank}\t{word}" + "\t_" * 8 for rank, word in enumerate(words, 1)]
    multiword, empty = f"1-2\t{words[0]}{words[1]}" + "\t_" * 8, "1.1\t空" + "\t_" * 8
    return ["# sent_id = 1", f"# text = {''.join(words)}", multiword, rows[0], empty, *rows[1:], ""]


def characters(words, separator):
    tags = "".join("S" if len(word) == 1 else f"B{'M' * (len(word) - 2)}E" for word in words)
    return [*map(separator.join, zip("".join(words), tags, strict=True)), ""]


FORMS = {
    "spaces": lines(SENTENCES),
    "tabs": lines(SENTENCES, "\t"),
    "sighan": "\n" + lines(SENTENCES, "\u3000\u3000").replace("\n", "  \n\n"),
    "tagged": lines([[f"{word}/n" for word in words] for words in SENTENCES]),
    "peoples_daily": (
        "19980101-01-001-001/m  [中央/n 電台/n]nt 今天/t 播出/v 1/2/m 節目/n 。/w\n\n"
        "19980101-01-001-002/m  他/r 說{shuo1}/v [/w 好/a ]/w //w #/w\n"
        "19980101-01-001-003/m  [圖書館/n 開門/Vg]/l\n"
    ),
    "penn": lines([[f"{word}_NN" for word in words] for words in SENTENCES]),
    "sinica": lines([[f"{word}(Nh)" for word in words] for words in SENTENCES], "\u3000"),
    "slashes": lines(SENTENCES, "/ "),
    "bars": lines(SENTENCES, " | "),
    "bare_bars": lines(SENTENCES, "|"),
    "conll": lines(
        [[f"{n}\t{w}\t{w}\tn\tn\t_\t0\tHED" for n, w in enumerate(s, 1)] + [""] for s in SENTENCES],
        "\n",
    ),
    "conllu": lines(map(conllu, SENTENCES), "\n"),
    "bmes_inline": lines([characters(words, "/")[:-1] for words in SENTENCES]).lower(),
    "bmes": lines([characters(words, "\t") for words in SENTENCES], "\n"),
    "bmes_small": lines([characters(words, " ") for words in SENTENCES], "\n").lower().rstrip(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_form_gives_the_same_sentences(tmp_path, form, encoding, newline):
    (tmp_path / "corpus").write_text(FORMS[form], encoding=encoding, newline=newline)
    assert list(read_corpus(tmp_path / "corpus")) == SENTENCES


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_model(tmp_path, form):
    (tmp_path / "corpus.gz").write_bytes(gzip.compress(FORMS[form].encode()))
    assert train(tmp_path).to_bytes() == train(SENTENCES).to_bytes()


@pytest.mark.parametrize(
    ("form", "line"),
    [
        ("spaces", "我/r 来/v"),
        ("tagged", "我/r 来"),
        ("conllu", "1\t我\t_"),
        ("bmes", "我 们 来"),
        ("bmes", "我\tE"),
    ],
)
def test_a_line_that_does_not_fit_is_named(tmp_path, form, line):
    (tmp_path / "corpus.txt").write_text(FORMS[form] + line, encoding="utf-8")
    with pytest.raises(InputError, match=f"corpus.txt, line {FORMS[form].count(chr(10)) + 1}:"):
        train(tmp_path / "corpus.txt")


@pytest.mark.parametrize("layout", ["{1}\t{0}", "{0}\t{1}\tnote", '"{0}"\t"{1}"', "{0},{1}"])
def test_character_tags_in_another_layout_are_not_taken_for_words(tmp_path, layout):
    rows = map(layout.format, "我们看书", "BESS")
    (tmp_path / "a.txt").write_text("\n".join(rows), encoding="utf-8")
    with pytest.raises(InputError, match="line 1: expected a character, then B"):
        train(tmp_path / "a.txt")


def test_a_table_is_not_taken_for_a_corpus(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,我们 看 书\n", encoding="utf-8")
    with pytest.raises(InputError, match="named as a table"):
        train(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "layout",
    ["{}:n ", "<w>{}</w> ", "{} n ", "{}\tNN\n", "{} _ ", '"{}", ', "{}（名） ", "1 {} _ n\n"],
)
def test_markup_that_no_reader_knows_is_an_error(tmp_path, sentences, layout):
    text = lines([["".join(map(layout.format, words))] for words in sentences])
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="a tag or a mark"):
        train(tmp_path / "a.txt")
    with pytest.raises(InputError, match="a tag or a mark"):
        evaluate(segment, tmp_path / "a.txt")


def test_names_are_not_taken_for_words(tmp_path):
    (tmp_path / "a.txt").write_text("我 O\n爱 O\n去 O\n北 B-LOC\n京 I-LOC\n", encoding="utf-8")
    with pytest.raises(InputError, match="marks names"):
        train(tmp_path / "a.txt")
