"""`segment`, compiled: on a short query, a Python frame would be a tenth of the work."""

import cython
from cython.cimports.segmenter.decoding.decoder import Decoder

from segmenter.segmenting import default_segmenter

_decoder = cython.declare(Decoder, None)


def segment(text):
    """The likeliest words under the bundled model. They join back to the text exactly."""
    global _decoder
    if _decoder is None:
        _decoder = default_segmenter()._decoder
    return _decoder.segment(text)
