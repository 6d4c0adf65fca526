"""With this folder first on Python's path, `import jieba` gives `segmenter.jieba`."""

import sys

import segmenter.jieba

del sys.modules[__name__]
segmenter.jieba.install()
