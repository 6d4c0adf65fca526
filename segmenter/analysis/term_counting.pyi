from collections.abc import Callable, Mapping

def count_terms(
    words: list[str],
    terms: Mapping[str, tuple[str, float, bool] | None],
    is_stop: Callable[[str], int] | None,
    is_users: Callable[[str], int],
) -> tuple[list[int], list[str], list[float], list[int]]: ...
def tfidf(counts: list[int], rarities: list[float]) -> list[float]: ...
