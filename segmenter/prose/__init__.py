"""Sentences, and lines that a page's width has broken. Neither needs a model."""
