import pytest

from segmenter import InputError, Segmenter, evaluate

GOLD = [["南京市", "长江", "大桥", "很", "长"]]


def test_scores_worked_out_by_hand():
    result = evaluate([["南京", "市长", "江", "大桥", "很长"], ["好"]], [*GOLD, ["好"]])
    assert (result.precision, result.recall, result.f1) == (2 / 6, 2 / 6, 2 / 6)
    # Only 市长 crosses: 南京 and 江 lie within a gold word, and 很长 holds two.
    assert result.crossing_errors == 1000 / 6
    assert result.oov_recall is None
    assert result.mistakes(1) == [(("南京市", "长江"), ("南京", "市长", "江"), 1, "", "大桥很长")]


def test_unknown_word_recall(small_model):
    segmenter = Segmenter(small_model, forced_words=["熊猫", "大象鼻子"])
    result = evaluate(segmenter, [["我们", "喜欢", "熊猫"], ["大象", "鼻子"]])
    assert (result.precision, result.recall, result.oov_recall) == (3 / 4, 3 / 5, 1 / 3)


@pytest.mark.parametrize("output", [[["南京市"]], [], [*GOLD, ["多余"]]])
def test_another_text_is_refused(output):
    with pytest.raises(InputError, match=r"Sentence \d differs"):
        evaluate(output, GOLD)


def test_an_empty_gold_is_refused(bundled):
    with pytest.raises(InputError, match="empty"):
        evaluate(bundled, [])


def test_the_command(cli, tmp_path):
    (tmp_path / "gold.txt").write_text("南京市 长江 大桥\n" * 2, encoding="utf-8")
    (tmp_path / "other.txt").write_text("南京市/ns 长江/ns 大桥/n\n" * 2, encoding="gbk")
    report = cli("eval", "gold.txt", "--errors")
    assert "40.00%" in report
    assert "2\t长江 大桥\t长江大桥\t南京市[长江大桥]" in report
    assert "100.00%" in cli("eval", "gold.txt", "other.txt")
