"""Changes to wapic's labels: which of the words that it cuts apart are one, and crossings."""

from collections import Counter
from itertools import accumulate, pairwise

from recipe.labels import cuts_of, words_of
from recipe.wapic_labels import HAN
from segmenter.tokens import spans

# Pieces seen side by side this often in the labelled sentences are judged by the teacher's labels.
OFTEN = 3
JOINED_SHARE = 0.7
LONGEST_JOINED = 4
# A character is free if this many more of its listed pairs stay apart than join, as with 不 and 很.
FREE = 4
NAME_TAGS = {"nz", "nt"}
# These end a place's or an organisation's name, and stay words by themselves.
NAME_ENDINGS = "市县区镇乡村省州站路街山河湖江岛港湾桥族人语文国党军队局部会厅院馆寺宫报奖节杯"
# In the convention, an adverb or a determiner stands apart from what it modifies, and a verb from
# its complement of direction.
MODIFIERS = set("不也都就才只很太更最较每这那该此各首还又再已未没既")
COMPLEMENTS = set("到出进上下起来去往回过入向至于是在有给成达好完")
# Of Classical Chinese.
PARTICLES = "之乃也矣焉乎哉曰"


class Convention:
    """wapic cuts many everyday words apart, such as 点亮, and names, such as 小红书.

    Those become words where a lexicon lists them and the teacher keeps them whole.
    """

    def __init__(self, lexicons, labelled):
        """`labelled` has wapic's words and the teacher's labels, for some sentences."""
        self._lexicons = lexicons
        self._seen, self._as_fine, self._as_word, self._as_name = (Counter() for _ in range(4))
        for words, said in labelled:
            self._count(words, said)
        # By a character and its side: how many listed pairs with it stay apart, less the rest.
        self._freedom = Counter()
        for word, times in self._seen.items():
            if len(word) == 2 and times >= OFTEN and lexicons.listings[word] > 1:
                for side in enumerate(word):
                    self._freedom[side] += -1 if self._is_seen_whole(word) else 1

    def _count(self, words, said):
        fine_cuts, word_cuts = set(cuts_of(said.fine)), set(cuts_of(said.words))
        cuts = list(accumulate(map(len, words), initial=0))
        for first, start in enumerate(cuts):
            for end in cuts[first + 2 : first + 1 + LONGEST_JOINED]:
                word = said.text[start:end]
                if len(word) <= LONGEST_JOINED and self._lexicons.listings[word]:
                    self._seen[word] += 1
                    self._as_fine[word] += _is_word(fine_cuts, start, end)
                    if _is_word(word_cuts, start, end):
                        self._as_word[word] += 1
                        self._as_name[word] += said.tags[start] in NAME_TAGS

    def _is_seen_whole(self, word):
        enough = JOINED_SHARE * self._seen[word]
        return self._as_fine[word] >= enough and self._as_word[word] >= enough / 2

    def is_one_word(self, pieces):
        word, lexicons = "".join(pieces), self._lexicons
        if word in lexicons.letter_words:
            return len(pieces) == 2
        if word in lexicons.places and len(pieces) == 2 and min(map(len, pieces)) > 1:
            return True
        if len(word) > LONGEST_JOINED or not all(map(HAN.match, word)):
            return False
        if len(pieces) == 2 and (pieces[0] in MODIFIERS or pieces[1] in COMPLEMENTS):
            return False
        is_ragged = min(map(len, pieces)) == 1 and pieces[-1] not in NAME_ENDINGS
        if (times := self._seen[word]) >= OFTEN:
            is_name = is_ragged and len(word) > 2 and self._as_name[word] >= JOINED_SHARE * times
            return is_name or (self._is_seen_whole(word) and lexicons.listings[word] > 1)
        if len(word) > 2:
            return is_ragged and word in lexicons.proper_nouns
        is_bound = all(self._freedom[side] < FREE for side in enumerate(word))
        return is_bound and (word in lexicons.headwords or lexicons.listings[word] > 2)

    def apply(self, words):
        """Without whitespace."""
        joined = []
        for word in words:
            if not word.isspace():
                joined += self._without_particles(word)
                for size in (2, 3, 4):
                    if len(joined) >= size and self._is_candidate(joined[-size:]):
                        joined[-size:] = ["".join(joined[-size:])]
                        break
        return joined

    def _is_candidate(self, pieces):
        word = "".join(pieces)
        is_listed = word in self._lexicons.listings or word in self._lexicons.proper_nouns
        return is_listed and self.is_one_word(pieces)

    def _without_particles(self, word):
        """wapic takes an unknown word and a Classical particle for a name or a word."""
        is_glued = len(word) == 2 and word[-1] in PARTICLES and word not in self._lexicons.headwords
        return list(word) if is_glued and self._lexicons.listings[word] < 2 else [word]


def _is_word(cuts, start, end):
    return start in cuts and end in cuts and cuts.isdisjoint(range(start + 1, end))


def mended(words, said, lexicons):
    """wapic's words, less the faults that both of the teacher's conventions find in them."""
    words = mend_crossings(words, words_of(said.text, said.fine))
    cuts = {0, *(end for _, end in spans(words))}
    own, fine = set(cuts_of(said.words)), set(cuts_of(said.fine))
    name_ends = {end for name in said.names if name[2] == "PER" for end in name[:2]}
    for word, (start, end) in zip(words, spans(words), strict=True):
        if all(map(HAN.match, word)) and not lexicons.listings[word]:
            cuts |= own.intersection(range(start + 1, end)) & (fine | name_ends)
    for start, end, kind in said.names:
        is_han = all(map(HAN.match, said.text[start:end]))
        if kind == "PER" and is_han and _is_word(own, start, end):
            cuts = cuts.difference(range(start + 1, end)) | {start, end}
    return [said.text[start:end] for start, end in pairwise(sorted(cuts))]


def mend_crossings(words, better):
    """The words, but the better ones wherever the two cross in Han text.

    Each source cuts finer or coarser in its own way, so only its verdict on crossings carries over.
    """
    text = "".join(words)
    cuts, better_cuts = ({0, *(end for _, end in spans(side))} for side in (words, better))
    for start, end in pairwise(sorted(cuts & better_cuts)):
        inner = set(range(start + 1, end))
        if inner & cuts and inner & better_cuts and all(map(HAN.match, text[start:end])):
            cuts = cuts - inner | inner & better_cuts
    return [text[start:end] for start, end in pairwise(sorted(cuts))]
