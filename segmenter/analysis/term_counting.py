"""The loop over a text's words that both keyword methods start with."""

import cython


def count_terms(words: list, terms, is_stop, is_users) -> tuple:
    """Numbers the terms as they first appear. A function word counts only as the user's word.

    Returns each word's number or -1, and by number the first spelling, the rarity and the count.
    """
    numbers: list = [-1] * len(words)
    number_of: dict = {}
    spellings: list = []
    rarities: list = []
    counts: list = []
    for place, word in enumerate(words):
        term: tuple = terms[word]
        if term is None or (is_stop is not None and is_stop(word)):
            continue
        folded, rarity, is_function_word = term
        if is_function_word and not is_users(word):
            continue
        number: cython.int = number_of.setdefault(folded, len(spellings))
        if number == len(spellings):
            spellings.append(word)
            rarities.append(rarity)
            counts.append(0)
        counts[number] += 1
        numbers[place] = number
    return numbers, spellings, rarities, counts


def tfidf(counts: list, rarities: list) -> list:
    total: cython.double = sum(counts)
    count: cython.double
    rarity: cython.double
    weights = []
    for place in range(len(counts)):
        count, rarity = counts[place], rarities[place]
        weights.append(count / total * rarity)
    return weights
