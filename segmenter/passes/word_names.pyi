from typing import final

from segmenter.passes.pipeline import Pass
from segmenter.passes.tagging import Tagger

@final
class WordNameFinder(Pass):
    def __init__(self, tagger: Tagger, only_full_names: bool) -> None: ...
