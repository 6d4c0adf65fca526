"""What a kill, a full disk, a closed pipe or a careless path costs."""

import os
import signal
import subprocess
import sys
import threading
import time
from unittest.mock import Mock

import pytest
from conftest import COMMAND, SAMPLE, SAVED, need

from segmenter import cut_files
from segmenter.jieba import Tokenizer

resource = pytest.importorskip("resource", reason="these tests need POSIX")

LINE = "南京市长江大桥\n".encode()
WORDS = "南京市 长江大桥\n".encode()
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("lines", [0, 15_000])
def test_lines_are_answered_while_the_input_stays_open(lines):
    with subprocess.Popen([*COMMAND, "cut"], **PIPES) as process:
        watchdog = threading.Timer(30, process.kill)
        watchdog.start()
        for _ in range(3):
            process.stdin.write(b"a\n" * lines + LINE)
            process.stdin.flush()
            assert [process.stdout.readline() for _ in range(lines + 1)][-1] == WORDS
        watchdog.cancel()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_midway_leaves_the_old_file(tmp_path, number):
    output = tmp_path / "out.txt"
    output.write_text("old")

    def heed_interrupts():  # A shell has background jobs ignore them.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    with subprocess.Popen(
        [*COMMAND, "cut", "-o", output], **PIPES, preexec_fn=heed_interrupts
    ) as process:
        process.stdin.write(LINE * 50_000)
        process.stdin.flush()
        wait_until(lambda: any(path.stat().st_size for path in tmp_path.glob(".*")))
        process.send_signal(number)
        assert process.wait(30) in (128 + number, -number)
        assert process.stderr.read() == b""
    assert output.read_text() == "old"
    # Only a kill gives no chance to remove the hidden, unfinished file.
    assert len(os.listdir(tmp_path)) == 1 + (number == signal.SIGKILL)


@pytest.mark.parametrize("command", [["cut", "in.txt"], ["train", SAMPLE], ["arpa"]])
def test_a_full_disk_leaves_the_old_file(cli, tmp_path, command):
    (tmp_path / "in.txt").write_bytes(LINE * 100_000)
    (tmp_path / "out").write_text("old")

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    assert "Cannot write out" in cli(*command, "-o", "out", status=1, preexec_fn=leave_little_room)
    assert (tmp_path / "out").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["in.txt", "out"]


@pytest.mark.parametrize("lines", [1, 100_000])
def test_a_full_disk_leaves_nothing_of_a_workbook(cli, tmp_path, lines):
    need("xlsxwriter")
    (tmp_path / "in.txt").write_bytes(LINE * lines)
    error = cli(
        *("cut", "in.txt", "-o", "o.xlsx"),
        status=1,
        env=os.environ | {"TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert error == "Error: Cannot write o.xlsx: File too large.\n"
    assert os.listdir(tmp_path) == ["in.txt"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_device_is_reported(cli):
    assert "No space left" in cli("cut", "-o", "/dev/full", stdin=LINE, status=1)


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "in.txt").write_bytes(LINE * 200_000)
    with subprocess.Popen([*COMMAND, "cut", tmp_path / "in.txt"], **PIPES) as process:
        assert process.stdout.readline() == WORDS
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("output", ["in.txt", "link.txt", "hard.txt", "."])
def test_an_input_is_never_overwritten(cli, tmp_path, output):
    (tmp_path / "in.txt").write_bytes(LINE)
    (tmp_path / "link.txt").symlink_to("in.txt")
    (tmp_path / "hard.txt").hardlink_to(tmp_path / "in.txt")
    assert "also an input" in cli("cut", "in.txt", "-o", output, status=1)
    assert (tmp_path / "in.txt").read_bytes() == LINE


def test_appending_to_an_input_is_refused(tmp_path):
    (tmp_path / "in.txt").write_bytes(LINE)
    with open(tmp_path / "in.txt", "ab") as stdout:
        done = subprocess.run(
            [*COMMAND, "cut", tmp_path / "in.txt"], stdout=stdout, stderr=subprocess.PIPE
        )
    assert b"also an input" in done.stderr
    assert (tmp_path / "in.txt").read_bytes() == LINE


def test_a_replaced_file_keeps_its_permissions(cli, tmp_path):
    (tmp_path / "out").touch(0o600)
    cli("cut", "-o", "out", stdin=LINE)
    assert ((tmp_path / "out").stat().st_mode & 0o777, (tmp_path / "out").read_bytes()) == (
        0o600,
        WORDS,
    )


def test_slow_work_shows_a_bar_on_a_terminal():
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with subprocess.Popen([*COMMAND, "cut"], **PIPES | {"stderr": theirs}) as process:
        for pause in (0, 1.2):
            time.sleep(pause)
            process.stdin.write(LINE)
            process.stdin.flush()
            assert process.stdout.readline() == WORDS
    os.close(theirs)
    assert b"B/s" in os.read(ours, 4096)
    os.close(ours)


@pytest.mark.parametrize(
    ("command", "header", "answer"),
    [
        (["cut", "--column", "text"], "id,text\n1,", "1,今天 下雨\n"),
        (
            ["classify", "predict", SAVED / "format_1.classifier"],
            "",
            "1\t今天下雨\n",
        ),
    ],
)
def test_a_piped_row_is_answered_before_the_next_comes(command, header, answer):
    need(*["sklearn"] * ("classify" in command))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, *command], **pipes) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        print(f"{header}今天下雨", file=process.stdin, flush=True)
        lines = process.stdout.readline(), process.stdout.readline()
        watchdog.cancel()
    assert lines[1].endswith(answer)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_file_that_the_shell_opened_is_appended_to(tmp_path, name):
    (tmp_path / "link").symlink_to("/dev/stdout")
    (tmp_path / "all.txt").write_bytes(b"old\n")
    with open(tmp_path / "all.txt", "ab") as stdout:
        subprocess.run([*COMMAND, "cut", "-o", name], input=LINE, stdout=stdout, cwd=tmp_path)
    assert (tmp_path / "all.txt").read_bytes() == b"old\n" + WORDS


def test_an_output_folder_inside_the_input_overwrites_nothing(cli, tmp_path):
    (tmp_path / "d/2023").mkdir(parents=True)
    for name in ("d/a.txt", "d/2023/a.txt"):
        (tmp_path / name).write_text(name)
    assert "also an input" in cli("cut", "d", "-o", "d/2023", status=1)
    assert (tmp_path / "d/2023/a.txt").read_text() == "d/2023/a.txt"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make another's file")
@pytest.mark.parametrize("may_give", [True, False])
def test_a_replaced_file_keeps_its_owner(tmp_path, monkeypatch, may_give):
    (tmp_path / "in").write_bytes(LINE)
    (output := tmp_path / "out").write_text("old")
    os.chown(output, 1234, 5678)
    if not may_give:
        monkeypatch.setattr(os, "chown", Mock(side_effect=PermissionError))
    cut_files(tmp_path / "in", output)
    assert (output.stat().st_uid, output.stat().st_gid, output.read_bytes()) == (1234, 5678, WORDS)
    assert sorted(os.listdir(tmp_path)) == ["in", "out"]


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_fork_during_add_word_leaves_the_child_working():
    tokenizer, is_done = Tokenizer(), threading.Event()

    def keep_adding():
        while not is_done.is_set():
            tokenizer.load_userdict(f"北京{number}号" for number in range(3000))
            tokenizer.lcut("北京" * 20_000)

    (thread := threading.Thread(target=keep_adding)).start()
    try:
        for _ in range(20):
            time.sleep(0.003)
            if not (child := os.fork()):
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.alarm(20)
                tokenizer.add_word("江大桥们")
                os._exit(tokenizer.lcut("江大桥们") != ["江大桥们"])
            assert os.waitpid(child, 0)[1] == 0
    finally:
        is_done.set()
        thread.join()


FORK_DURING_FIRST_CALL = """
import os, signal, sys, threading, time, segmenter
sys.setswitchinterval(1e-5)
call = lambda: getattr(segmenter, sys.argv[1])("北京")
(thread := threading.Thread(target=call)).start()
children = []
while thread.is_alive() and len(children) < 40:
    if not (child := os.fork()):
        signal.alarm(20)
        os._exit(not call())
    children.append(child)
    time.sleep(0.001)
sys.exit(any([os.waitpid(child, 0)[1] for child in children]))
"""


@pytest.mark.parametrize("call", ["tag", "terms", "entities"])
def test_a_fork_during_a_first_call_leaves_the_child_working(call):
    subprocess.run([sys.executable, "-c", FORK_DURING_FIRST_CALL, call], check=True)


@pytest.mark.parametrize(("call", "length"), [("segment", 3_000_000), ("posteriors", 300_000)])
def test_scratch_memory_does_not_grow_with_the_text(call, length):
    code = (
        f"import segmenter; segmenter.Segmenter().{call}('\\u54c8' * {length});"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    if not os.path.exists("/proc/self/status"):
        pytest.skip("it reads Linux's record of peak memory")
    assert int(subprocess.check_output([sys.executable, "-c", code])) < 600_000  # kB
