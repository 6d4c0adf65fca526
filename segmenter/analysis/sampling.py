"""An even sample of a collection of any size."""

from collections.abc import Iterable
from zlib import crc32

import regex

SENTENCE = regex.compile(r"[^\n。！？]{1,1000}[。！？]*")


def even_sample(texts: Iterable[str], most_characters: int) -> list[str]:
    """Distinct sentences, in order: one that is repeated, as a footer is, says nothing new.

    Their checksums choose among them, so each has the same chance wherever it stands.
    """
    sample: dict[str, int] = {}
    size, ceiling = 0, 1 << 32
    for text in texts:
        for sentence in SENTENCE.findall(text):
            checksum = crc32(sentence.encode(errors="surrogatepass"))
            if checksum < ceiling and sentence not in sample:
                sample[sentence] = checksum
                size += len(sentence) + 1
                while size > most_characters:
                    ceiling = ceiling * 3 // 4
                    sample = {kept: own for kept, own in sample.items() if own < ceiling}
                    size = sum(map(len, sample)) + len(sample)
    return list(sample)
