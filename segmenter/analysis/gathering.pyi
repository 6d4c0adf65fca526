from collections.abc import Callable, Mapping

def gather(
    words: list[str],
    terms: Mapping[str, tuple[str, float] | None],
    is_stop: Callable[[str], bool] | None,
) -> tuple[list[int], list[str], list[float], list[int]]: ...
def tfidf(counts: list[int], rarities: list[float]) -> list[float]: ...
