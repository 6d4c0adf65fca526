from segmenter.passes.pipeline import Pipeline
from segmenter.tokens import Entity

def list_tags(
    pipeline: Pipeline, tags: tuple[str, ...], text: str | list[str]
) -> list[tuple[str, str]]: ...
def list_entities(pipeline: Pipeline, kinds: tuple[str, ...], text: str) -> list[Entity]: ...
