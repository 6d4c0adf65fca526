from array import array

from typing_extensions import disjoint_base

from segmenter.model.mapped import Mapped

TERM_BITS: int
GROUP_BITS: int
IS_TERM: int
STARTS_TERM: int

@disjoint_base
class KeyedTable(Mapped):
    def get(self, key: int, bits: int) -> int: ...

def pack_keyed(values: dict[int, int], bits: int) -> dict[str, array[int]]: ...
