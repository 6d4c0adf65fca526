"""How often each word stands in some texts."""

from collections import Counter
from collections.abc import Collection

from segmenter.analysis.function_words import STOP_WORDS
from segmenter.analysis.texts import Texts, each_text
from segmenter.rules.user_words import Words
from segmenter.segmenting import Segmenter, or_default


def count_words(
    texts: Texts,
    tags: Collection[str] | None = None,
    *,
    stop_words: Words = STOP_WORDS,
    keep_punctuation: bool = False,
    segmenter: Segmenter | None = None,
    workers: int | None = None,
) -> Counter[str]:
    """Each word in its commonest spelling, the commonest first.

    `texts` are strings, and `Path`s of files or folders. `tags` keeps to some parts of speech,
    where `n` takes in `nr`, `ns` and so on.
    """
    return or_default(segmenter).count_words(
        each_text(texts),
        tags=tags,
        stop_words=stop_words,
        keep_punctuation=keep_punctuation,
        workers=workers,
    )
