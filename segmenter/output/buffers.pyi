from typing import final

# Only other compiled modules use these; their interface is the .pxd file.
@final
class Buffer: ...

@final
class Snippets:
    def __init__(self, strings: list[str]) -> None: ...
