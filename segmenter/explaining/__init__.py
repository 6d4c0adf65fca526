"""Why the decoder cut where it did: the best readings, word by word, and the lattice."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from segmenter.decoding.decoder import Decoder
from segmenter.errors import InputError
from segmenter.explaining.comparison import format_table
from segmenter.explaining.picture import draw_lattice
from segmenter.explaining.scoring import Visible, WordScore, best_readings, candidates, score_words
from segmenter.model.layout import LONGEST_UNKNOWN
from segmenter.model.words import unigram_cost, unit_offsets
from segmenter.tokens import spans

LONGEST_TEXT = 1000


@dataclass(frozen=True, repr=False)
class Explanation:
    """Prints as a table, and shows in Jupyter as a picture too."""

    text: str
    # Best first. Each ends with the score of the text's end.
    readings: list[list[WordScore]]
    against: list[WordScore] | None
    # The probability of each dictionary word in the text, and of each word above, by its offsets.
    lattice: dict[tuple[int, int], float] = field(default_factory=dict)

    def __repr__(self) -> str:
        return format_table(self.readings, self.against)

    def svg(self) -> str:
        """The lattice, with the best path marked."""
        return draw_lattice(
            self.text, self.lattice, _spans(self.readings[0]), _spans(self.against or [])
        )

    def _repr_svg_(self) -> str:
        return self.svg()


def explain(
    decoder: Decoder, text: str, most: int, against: str | Sequence[str] | None
) -> Explanation:
    if isinstance(text, str) and len(text) > LONGEST_TEXT:
        raise InputError(
            f"The text has {len(text):,} characters; explain takes up to {LONGEST_TEXT:,}. "
            "Give it one sentence."
        )
    if most < 1:
        raise ValueError(f"k must be at least 1, not {most}")
    text = Visible(decoder, text, "explain").text
    readings = [
        score_words(decoder, words) or [] for words, _ in best_readings(decoder, text, most)
    ]
    rival = None if against is None else _score_rival(decoder, text, against)
    offsets = unit_offsets(decoder.tables, text)
    shown = {
        (start, end)
        for first, start in enumerate(offsets)
        for end in offsets[first + 1 : first + 1 + LONGEST_UNKNOWN]
        if unigram_cost(decoder.tables, text[start:end]) is not None
    }.union(*map(_spans, [*readings, rival or []]))
    probabilities = {(start, end): p for start, end, p in candidates(decoder, text, 0)}
    return Explanation(
        text, readings, rival, {span: probabilities.get(span, 0) for span in sorted(shown)}
    )


def _score_rival(decoder: Decoder, text: str, against: str | Sequence[str]) -> list[WordScore]:
    """The rival may leave out the text's own whitespace."""
    given = against.split() if isinstance(against, str) else [w for w in against if w.strip()]
    given = [Visible(decoder, word, "explain").text for word in given]
    words: list[str] = []
    position = 0
    for word in [*given, ""]:
        start = len(text) - len(text[position:].lstrip())
        if not text.startswith(word, start) or (not word and start < len(text)):
            raise InputError(
                f"The other reading does not spell the text: it differs at {text[start:][:10]!r}. "
                "Give the same characters, with spaces between the words."
            )
        words += filter(None, [text[position:start], word])
        position = start + len(word)
    if (scores := score_words(decoder, words)) is None:
        raise InputError(
            "The other reading is never considered: it cuts into a run or a forced word, or has a "
            f"blocked word, or an unknown word with punctuation "
            f"or of over {LONGEST_UNKNOWN} characters."
        )
    return scores


def _spans(scores: list[WordScore]) -> list[tuple[int, int]]:
    return spans(score.word for score in scores[:-1])
