"""Stands where jieba's tagger does, to say that there is none."""

from typing import NoReturn


def refuse(*arguments: object, **options: object) -> NoReturn:
    raise NotImplementedError(
        "segmenter offers no part-of-speech tags, so posseg, allowPOS and withFlag do not work. "
        "Leave them out, or keep jieba for this call."
    )


cut = lcut = POSTokenizer = refuse
