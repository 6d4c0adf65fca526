"""The parts of `ChineseAnalyzer`. Only this module imports Whoosh."""

from collections.abc import Collection, Iterator
from typing import Any

from whoosh import analysis
from whoosh.lang.porter import stem

from segmenter.jieba.tokenizer import dt


class ChineseTokenizer(analysis.Tokenizer):  # type: ignore[misc]
    def __call__(
        self,
        text: str,
        positions: bool = False,
        chars: bool = False,
        start_pos: int = 0,
        start_char: int = 0,
        **options: Any,
    ) -> Iterator[Any]:
        """A token's position is its offset, as in jieba."""
        token = analysis.Token(positions, chars, mode=options.get("mode", ""))
        for word, start, end in dt.tokenize(text, "search"):
            if any(map(str.isalnum, word)):
                token.text = token.original = word
                token.pos, token.stopped, token.boost = start_pos + start, False, 1.0
                token.startchar, token.endchar = start_char + start, start_char + end
                yield token


def make_analyzer(
    stoplist: Collection[str] | None, minsize: int, stemfn: Any, cachesize: int
) -> Any:
    words = ChineseTokenizer() | analysis.LowercaseFilter()
    kept = words | analysis.StopFilter(stoplist or (), minsize)
    return kept | analysis.StemFilter(stemfn or stem, cachesize=cachesize)
