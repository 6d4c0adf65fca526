from typing import final

from segmenter.model.keyed import KeyedTable
from segmenter.passes.kinds import Describer
from segmenter.passes.pipeline import Pass

@final
class Merger(Pass):
    def __init__(
        self, terms: KeyedTable, describer: Describer, describes_wholes: bool, joins_names: bool
    ) -> None: ...
