"""`segment`, compiled: on a short query, a Python frame would be a tenth of the work."""

import cython
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.output.lists import list_words
from cython.cimports.segmenter.passes.pipeline import Pipeline

from segmenter.model import Model

_pipeline = cython.declare(Pipeline, None)


def segment(text):
    """The likeliest words under the bundled model. They join back to the text exactly."""
    global _pipeline
    if _pipeline is None:
        _pipeline = Pipeline(Decoder(Model.bundled(), Model.bundled().evidence))
    return list_words(_pipeline, text)


segment.__module__ = "segmenter"  # For pickles.
