"""What differs on Windows. Most of it must hold everywhere."""

import locale
import subprocess
import sys

import pytest
from conftest import COMMAND, SAMPLE

from segmenter import InputError, Model, train
from segmenter.files.charsets import detect

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell does this")


def test_a_model_that_is_loaded_can_be_saved_over(tmp_path, cli):
    train([["我们", "看", "书"]]).save(tmp_path / "模型")
    loaded = Model.load(tmp_path / "模型")
    cli("train", SAMPLE, "-o", "模型")
    assert (loaded.sentences, Model.load(tmp_path / "模型").sentences) == (1, 20)


@pytest.mark.parametrize("delimiter", ["*", "~", "?.txt", "%PATH%"])
def test_values_are_not_taken_for_file_patterns(tmp_path, cli, delimiter):
    (tmp_path / "a.txt").write_text("今天天气 a+b", "utf-8")
    found = cli("cut", "a.txt", "-d", delimiter, "--pattern", "[a-z].*")
    assert found == delimiter.join(["今天", "天气", "a+b\n"])


@on_windows
def test_paths_are_expanded(tmp_path, cli, monkeypatch):
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "评论[1]").mkdir()
    (tmp_path / "评论[1]" / "一.txt").write_text("今天天气", "utf-8")
    (tmp_path / "评论[1]" / "二.txt").write_text("很好", "utf-8")
    assert cli("cut", "评论[1]/*.txt") == "今天 天气\n很 好\n"
    cli("cut", "~/评论[1]/二.txt", "-o", "~/结果.txt")
    assert (tmp_path / "结果.txt").read_text("utf-8") == "很 好\n"
    assert "没有*.txt" in cli("cut", "没有*.txt", status=1)


@pytest.mark.parametrize("page", ["cp936", "cp950"])
def test_a_short_piped_line_is_in_the_systems_code_page(monkeypatch, page):
    monkeypatch.setattr(locale, "getencoding", lambda: page)
    data = "你好\r\n".encode(page)
    assert data.decode(detect([data], "a pipe", is_piped=True)) == "你好\r\n"
    with pytest.raises(InputError, match="too short"):
        detect([data], "a file")


@pytest.mark.skipif(locale.getencoding() != "cp936", reason="it needs code page 936")
def test_pipes_under_code_page_936(cli):
    assert cli("cut", stdin="今天下雨\r\n".encode("gbk")) == "今天 下雨\n"
    assert cli("cut", stdin="𠮷😀\r\n".encode()) == "𠮷 😀\n"
    assert "南京市" in cli("explain", "南京市长江大桥😀")


@pytest.mark.parametrize("command", ["cut", "entities"])
def test_a_closed_pipe_ends_quietly(tmp_path, command):
    (tmp_path / "a.txt").write_text("王小明住在北京\n" * 100_000, "utf-8")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, command, tmp_path / "a.txt"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
