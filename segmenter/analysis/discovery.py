"""Learns a collection's own words. The model is the prior, and the collection is the evidence."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from segmenter.analysis.candidates import Candidate, CutText, Piece
from segmenter.analysis.function_words import is_function_word
from segmenter.analysis.sampling import even_sample
from segmenter.analysis.texts import Texts, each_text
from segmenter.rules.user_words import COUNTED_WORDS
from segmenter.segmenting import Segmenter, knowing, or_default

SAMPLE_CHARACTERS = 5_000_000
LEAST_COUNT = 3
# A word stands so many nats more often than the model expects of its pieces.
LEAST_SURPRISE = 5.0
# Shares of a piece's uses that are inside a candidate.
SOME, MANY, MOST, NEARLY_ALL = 0.1, 0.2, 0.5, 0.85
# A term of whole words has one that is this rare, and neighbours that vary this much, in nats.
RARE, VARIED = -16.0, 2.0
LONGEST_NAME = 4
# A word this many times as common as a string that starts or ends with it has taken a neighbour.
SWALLOWING = 5
# A word is a name if it is taken for one in this share of its places.
NAME_SHARE = 0.4
NAME_TAGS = {"nr", "ns", "nt"}
NEVER_IN_WORDS = {"r", "u", "y"}
GRAMMAR_TAGS = {*NEVER_IN_WORDS, "p", "c", "e", "d", "f"}

# By folded word.
TagCounts = defaultdict[str, Counter[str]]


class NewWord(NamedTuple):
    """A word as the text spells it, how often it stands there, and why it is taken for one."""

    word: str
    occurrences: int
    score: float  # Its occurrences times its surprise: what knowing it gains, in nats.
    posterior: float  # The share of its occurrences that the model already gives as one word.
    cohesion: float  # The pointwise mutual information of its two loosest halves, in nats.
    entropy: float  # Of its neighbours on the side where they vary less, in nats.
    tag: str | None


class Findings(NamedTuple):
    words: list[NewWord]  # Best first.
    swallowers: list[str]  # A person's name and the next character, which are taken for a word.
    size: int  # Of the sample, in words.


def learn(texts: Texts, *, segmenter: Segmenter | None = None) -> Segmenter:
    """A segmenter that also knows the texts' own words, as user words with tags.

    `texts` are strings, and `Path`s of files or folders.
    """
    segmenter = or_default(segmenter)
    found = _find(texts, LEAST_COUNT, segmenter)
    learned = _with(segmenter, found.words, found.size)
    blocked = [*segmenter.settings["blocked_words"], *found.swallowers]
    return learned.replace(blocked_words=blocked) if found.swallowers else learned


def discover(
    texts: Texts,
    top: int | None = 100,
    *,
    min_count: int = LEAST_COUNT,
    segmenter: Segmenter | None = None,
) -> list[NewWord]:
    """The words that `learn` learns, best first. Each stands at least `min_count` times."""
    if min_count < 2 or (top is not None and top < 0):
        raise ValueError("min_count must be at least 2, and top must not be negative")
    return _find(texts, min_count, or_default(segmenter)).words[:top]


def _find(texts: Texts, least: int, segmenter: Segmenter) -> Findings:
    segmenter, fold = segmenter.replace(granularity="medium"), segmenter.model.fold
    sentences = even_sample(each_text(texts), SAMPLE_CHARACTERS)
    cut = CutText(segmenter, sentences)
    found = _choose(cut.candidates(least), segmenter, len(cut.text))
    tags = _tags_once_whole(found, segmenter, sentences, cut.size)
    found = [new._replace(tag=_usual_tag(tags[fold(new.word)], new.tag)) for new in found]
    swallowers = _swallowers(found, segmenter, tags, fold(cut.text))
    # A word of the model's stays only if it is a person's name that the model misses in places.
    found = [
        new
        for new in found
        if new.word not in segmenter.model
        or (
            new.tag == "nr" and min(new.posterior, tags[fold(new.word)]["nr"] / new.occurrences) < 1
        )
    ]
    return Findings(sorted(found, key=lambda new: -new.score), swallowers, cut.size)


def _tags_once_whole(
    found: list[NewWord], segmenter: Segmenter, sentences: list[str], size: int
) -> TagCounts:
    """Of every word of the sentences, when those that were found are known."""
    tags: TagCounts = defaultdict(Counter)
    if found and "tags" in segmenter.model.sections:
        trial = _with(segmenter, found, size)
        seen = Counter(chain.from_iterable(map(trial.tag, sentences)))
        for (word, tag), times in seen.items():
            tags[segmenter.model.fold(word)][tag] += times
    return tags


def _swallowers(
    found: list[NewWord], segmenter: Segmenter, tags: TagCounts, folded_text: str
) -> list[str]:
    fold = segmenter.model.fold
    people = Counter({fold(new.word): new.occurrences for new in found if new.tag == "nr"})
    learned = {fold(new.word) for new in found}
    return [
        word
        for word, own in tags.items()
        if people[word[:-1]] >= SWALLOWING * own.total()
        and not (word in learned or segmenter.is_listed(word))
        and (own["nr"] or word not in segmenter.model)
        # Another person's name would be whole wherever its characters stand.
        and folded_text.count(word) > own.total()
    ]


def _with(segmenter: Segmenter, found: list[NewWord], size: int) -> Segmenter:
    """Each competes on its share of the collection, so that 抗组胺药 yields to 抗组胺/药物."""
    if not found:
        return segmenter
    counts = {new.word: new.occurrences / size * COUNTED_WORDS for new in found}
    learned = knowing(segmenter, {new.word: new.tag for new in found})
    return learned.replace(counts=counts | segmenter.settings["counts"])


def _choose(candidates: Iterable[Candidate], segmenter: Segmenter, size: int) -> list[NewWord]:
    """The candidates come shortest first, so the words inside each are settled before it."""
    model, prior = segmenter.model, Segmenter(segmenter.model, evidence=0)
    found, counts = [], Counter[str]()
    for candidate in candidates:
        word, count, whole, cohesion, entropy, pieces = candidate
        folded = model.fold(word)
        ends = (end for cut in range(1, len(word)) for end in (folded[:cut], folded[cut:]))
        is_own = all(counts[end] < SWALLOWING * count for end in ends)
        if word in model or segmenter.is_listed(word):
            counts[folded] = count
            is_person = [piece.tag for piece in pieces] == ["nr"]
            is_wanted = is_own and is_person and not segmenter.is_listed(word)
        elif len(pieces) == 1:
            is_wanted = is_own
        else:
            is_wanted = _holds_together(candidate, prior)
        if is_wanted:
            surprise = math.log(count / size) - prior.score([piece.word for piece in pieces])
            if surprise >= LEAST_SURPRISE:
                counts[folded] = count
                # The tagger takes most unknown words for nouns, even those that are made of verbs.
                kinds = {piece.tag for piece in pieces}
                tag = "v" if "v" in kinds and kinds <= {"v", "d", "p"} else None
                found.append(NewWord(word, count, count * surprise, whole, cohesion, entropy, tag))
    return found


def _holds_together(candidate: Candidate, prior: Segmenter) -> bool:
    """Whether it is a word, and no phrase. A phrase's pieces are also used freely elsewhere."""
    first, *rest = pieces = candidate.pieces
    # A longer first piece may be a whole name, and the rest only what its bearer often does.
    is_surname = len(first.word) == 1 or first.share >= MOST or rest[-1].tag == "nr"
    if first.tag == "nr" and is_surname and len(candidate.word) <= LONGEST_NAME:
        return all(piece.share >= MOST for piece in rest)
    if any(piece.share < _least_share(piece) for piece in pieces):
        return False
    lengths = [len(piece.word) for piece in pieces]
    tightest, is_noun = max(piece.share for piece in pieces), rest[-1].tag.startswith("n")
    if lengths == [1, 1]:
        return tightest >= SOME
    if is_noun and lengths[1:] == [1]:  # A stem and a suffix, as in 传热/管.
        return first.share >= SOME
    if min(lengths) > 1:
        is_term = is_noun and tightest >= NEARLY_ALL and candidate.entropy >= VARIED
        return is_term and any(prior.score([piece.word]) < RARE for piece in pieces)
    if lengths == [1, 2] and min(first.share, rest[0].share) >= MOST:
        return True
    return any(len(piece.word) == 1 and piece.share >= NEARLY_ALL for piece in pieces)


def _least_share(piece: Piece) -> float:
    """The less likely a piece is to be part of a word, the more it must keep to this one."""
    is_function = is_function_word(piece.word)
    if is_function and piece.tag in NEVER_IN_WORDS:
        return math.inf
    if is_function or piece.tag in GRAMMAR_TAGS or (piece.tag == "nr" and len(piece.word) > 1):
        return NEARLY_ALL
    return 0 if piece.tag.startswith("n") else MANY


def _usual_tag(tags: Counter[str], of_pieces: str | None) -> str | None:
    names = Counter({tag: times for tag, times in tags.items() if tag in NAME_TAGS})
    if names and names.total() >= NAME_SHARE * tags.total():
        return names.most_common(1)[0][0]
    return of_pieces or max(others := tags - names, key=others.__getitem__, default=None)
