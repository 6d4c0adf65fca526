"""Cost at one size and at ten times that size. Linear growth is a ratio near 10."""

import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import real_lines, write_lines
from common import PEOPLES_DAILY, SEGMENTER, heading, main, race, row, run, unsegmented

from segmenter import segment


def texts(corpora):
    han = re.sub("[^\u4e00-\u9fff]", "", "".join(unsegmented(corpora, PEOPLES_DAILY, "PKU", "MSR")))
    cases = {"One line with no punctuation": han[: 5_000_000 // 3]}
    cases |= {
        f"`{unit}` repeated": unit * (1_000_000 // len(unit))
        for unit in ["哈", "的", "龘", "7", "a", ".", "@", "1.", "a.", "a@", "a+"]
    }
    heading("Text", "Characters", "Time", "At 10×", "Ratio")
    for name, text in cases.items():
        small, large = race(lambda t=text: segment(t), lambda t=text * 10: segment(t), rounds=2)
        row(name, f"{len(text):,}", f"{small:.3f} s", f"{large:.3f} s", f"{large / small:.1f}")


def grown_corpus(path, copies):
    """Each further copy has one word in ten replaced, so that n-grams and new words keep coming."""
    rng = random.Random(0)
    sentences = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
    words = [word for sentence in sentences for word in sentence]

    def another():
        return rng.choice(words) + (rng.choice(words)[0] if rng.random() < 0.2 else "")

    for copy in range(copies):
        for sentence in sentences:
            yield " ".join(another() if copy and rng.random() < 0.1 else word for word in sentence)


def processes(corpora):
    heading("Work", "Time and peak memory", "At 10×", "Time ratio")
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "in.txt"), Path(folder, "out")
        for work, command, content in [
            (
                "`train`, 1.1 M words",
                "train",
                lambda scale: grown_corpus(corpora / PEOPLES_DAILY, scale),
            ),
            ("`cut`, 100 MB", "cut", lambda scale: real_lines(corpora, 100 * scale)),
        ]:
            small, large = (
                run([*SEGMENTER, command, write_lines(source, content(scale)), "-o", target])
                for scale in (1, 10)
            )
            row(
                work,
                *(f"{u.seconds:.1f} s, {u.megabytes:.0f} MB" for u in (small, large)),
                f"{large.seconds / small.seconds:.1f}",
            )


if __name__ == "__main__":
    main(__doc__, texts, processes)
