"""`learn` and `discover`."""

import pickle
import random
from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from segmenter import Segmenter, discover, learn, read_words, train
from segmenter.analysis import discovery
from segmenter.analysis.sampling import even_sample

BEFORE = ["只见", "于是", "他对", "那天", "", "众人跟着"]
AFTER = ["说道：“走吧。”", "笑了起来。", "走进大厅。", "心中一惊。", "的师父来了。"]
NAMES = ["风波恶", "丁春秋", "乌承恩"]
STORY = ["".join(parts) for parts in product(BEFORE, NAMES, AFTER)]


@pytest.fixture(scope="module")
def mine():
    return learn(STORY)


def test_a_planted_name_is_learned(bundled, mine):
    assert "风波恶" not in bundled("大家都怕风波恶")
    assert "风波恶" in mine("大家都怕风波恶")
    for line, name in product(STORY, NAMES):
        assert (name in line) == (name in mine(line))


def test_a_name_is_the_same_name_everywhere(mine):
    for line in STORY:
        if "丁春秋" in line:
            assert ("丁春秋", "nr") in mine.tag(line)
            assert ("丁春秋", "PER") in [(name.text, name.label) for name in mine.entities(line)]


@pytest.mark.parametrize("phrase", ["非常高兴", "我们的", "低声说", "经济发展", "看了看"])
def test_a_frequent_phrase_is_left_alone(phrase):
    lines = [
        "".join(parts) for parts in product(BEFORE, [phrase], ["。", "他。", "地方。", "吗？"])
    ]
    lines += [f"{who}说：{what}" for who in "你我他她" for what in range(60)]
    assert discover(lines) == []


def test_text_without_words_of_its_own_adds_none(bundled, sentences):
    assert learn(list(map("".join, sentences)) * 5, segmenter=bundled) is bundled


def test_a_name_gives_back_the_neighbour_that_it_swallowed(bundled):
    rare = ["段誉心。", "当下段誉心：走吧", "这时段誉心，不妙", "“段誉心的样子", "于是段誉心着"]
    assert all("段誉心" in bundled(line) for line in rare)
    lines = [
        "".join(parts) for parts in product(BEFORE, ["段誉"], [*AFTER[:3], "不语。", "大怒。"])
    ]
    lines += ["李鹏飞说：“好。”", *(line.replace("段誉", "李鹏") for line in lines)]
    learned = learn([*lines, *rare, "段誉心中一惊。"])
    assert all("段誉" in learned(line) for line in rare)
    assert learned.is_listed("李鹏")
    assert not learned.is_listed("李鹏飞")


def test_the_users_words_and_settings_stay():
    own = Segmenter(
        user_words={"丁春秋": "villain"}, blocked_words=["风波恶"], granularity="coarse"
    )
    learned = pickle.loads(pickle.dumps(learn(STORY, segmenter=own)))
    assert learned.settings["granularity"] == "coarse"
    assert ("丁春秋", "villain") in learned.tag("只见丁春秋")
    assert "风波恶" not in learned("只见风波恶")


def test_both_scripts_count_together():
    counts = {new.word: new.occurrences for new in discover([*STORY, "他們說風波惡來了"])}
    assert counts["风波恶"] == 31


def test_a_model_without_tags_learns_too(sentences):
    model = train(words for words in sentences if "公园" not in words)
    lines = [
        f"{left}公园{right}"
        for left, right in product(["我们去", "在", "这个"], ["", "里", "散步"])
    ]
    (found,) = discover(lines, 1, segmenter=Segmenter(model))
    assert (found.word, found.tag) == ("公园", None)


@given(st.text(max_size=40) | st.text("长江大桥的，a \n", max_size=80))
@example("哈" * 50_000)
@example("\0\ud800𠮷" * 9)
def test_any_text_will_do(text):
    assert all(new.word in text for new in discover([text]))


def test_a_large_collection_is_sampled_evenly(monkeypatch):
    lines = [f"第{number}句话。" for number in range(20_000)]
    sample = even_sample(iter(lines), 20_000)
    assert 14_000 < len("\n".join(sample)) <= 20_000
    assert 0.45 < len(set(sample).intersection(lines[:10_000])) / len(sample) < 0.55
    assert set(sample) == set(even_sample(random.Random(0).sample(lines, len(lines)), 20_000))
    monkeypatch.setattr(discovery, "SAMPLE_CHARACTERS", 700)
    assert all(new.occurrences < 30 for new in discover(STORY))


def test_a_path_as_a_string_is_refused():
    with pytest.raises(TypeError, match="Path"):
        learn(__file__)


@pytest.mark.parametrize("name", ["new.txt", "new.csv", "new.tsv"])
def test_the_discovered_list_is_a_list_of_user_words(cli, tmp_path, mine, name):
    (tmp_path / "raw.txt").write_text("\n".join(STORY), "gbk")
    cli("discover", "raw.txt", "-o", name)
    assert read_words(tmp_path / name) == list(mine.settings["user_words"])
    listed = Segmenter(user_words=tmp_path / name)
    assert listed.settings["user_words"] == mine.settings["user_words"]
    assert "also an input" in cli("discover", "raw.txt", "-o", "raw.txt", status=1)


def test_the_commands_learn_the_same_words_on_any_number_of_threads(cli, tmp_path, mine):
    (tmp_path / "raw.txt").write_text("\n".join(STORY * 300), "utf-8")
    wanted = [" ".join(mine(line)) for line in STORY] * 300
    for jobs in (1, 3):
        assert cli("cut", "raw.txt", "--learn", "-j", jobs).splitlines() == wanted


@pytest.mark.parametrize("command", ["cut", "count", "keywords", "entities"])
def test_learn_reads_a_column_and_refuses_a_pipe(cli, tmp_path, command):
    (tmp_path / "raw.csv").write_text("\n".join(["text", *STORY]), "utf-8")
    word = "丁春秋" if command == "entities" else "风波恶"
    printed = cli(command, "raw.csv", "--column", "text", "--learn")
    assert word in printed
    assert printed != cli(command, "raw.csv", "--column", "text")
    assert "Save it to a file" in cli(command, "--learn", stdin=b"a", status=2)
