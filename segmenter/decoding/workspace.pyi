from typing import final

# Only other compiled modules use it; its interface is the .pxd file.
@final
class Workspace: ...
