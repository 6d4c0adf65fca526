from typing import Any

class Alphabet:
    def __init__(self, arrays: dict[str, Any], size: int) -> None: ...

class Tables(Alphabet):
    def __init__(self, arrays: dict[str, memoryview], order: int) -> None: ...
