"""Prints digests of cuts, tags and trained models, which must be the same on every platform."""

import hashlib
from pathlib import Path

from segmenter import Segmenter, train

ROOT = Path(__file__).parents[1]


def results():
    text = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("docs/zh/*.md")))
    for name in ("fine", "medium", "coarse"):
        segmenter = Segmenter(granularity=name)
        yield name, ascii([segmenter.tag(text), segmenter.entities(text), segmenter.terms(text)])
    corpus = [
        [pair for pair in Segmenter().tag(line) if not pair[0].isspace()]
        for line in text.splitlines()
    ]
    for name, options in {"trained": {"order": 3}, "adapted": {"base": "bundled"}}.items():
        model = train(corpus, tags=True, **options)
        # The vocabulary's own bytes depend on the build of zlib.
        yield name, ascii([
            hashlib.sha256(array).hexdigest()
            for section in model.sections.values()
            for key, array in section.arrays.items()
            if key != "vocabulary"
        ])  # fmt: skip


if __name__ == "__main__":
    for name, result in results():
        print(name, hashlib.sha256(result.encode()).hexdigest())
