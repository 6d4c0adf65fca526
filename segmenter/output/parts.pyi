# Only other compiled modules call this one; its interface is the .pxd file.
