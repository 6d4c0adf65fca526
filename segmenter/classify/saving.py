"""A fitted classifier's file. docs/model-format.md gives its layout."""

import os
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from segmenter.classify.attributes import Gaussians
from segmenter.classify.likelihood import Likelihood
from segmenter.counting.arrays import Reals
from segmenter.counting.counts import ID_BITS, ID_MASK
from segmenter.files import StrPath
from segmenter.files.container import Container
from segmenter.files.writing import replacing
from segmenter.model.layout import FIRST_WORD
from segmenter.saved import pack_segmenter, unpack_segmenter

FILE = Container(b"\x89SEGCLAS", 2, "classifier", "`segmenter classify train`")
OPTIONS = ("method", "threshold", "default", "max_words")


def save(classifier: Any, path: StrPath) -> None:
    likelihood = classifier.likelihood_
    header, arrays = pack_segmenter(classifier.segmenter_)
    header |= {
        "options": {name: np.asarray(getattr(classifier, name)).item() for name in OPTIONS},
        "classes": classifier.classes_.tolist(),
        "columns": classifier.columns_,
        "words": list(classifier.word_ids_),
        "by_presence": likelihood.by_presence,
    }
    reals = {
        "priors": classifier.class_log_prior_,
        "means": classifier.gaussians_.means,
        "variances": classifier.gaussians_.variances,
        "word_weights": likelihood.words,
        "pair_weights": likelihood.pairs.data,
    }
    arrays |= {name: np.ravel(values).astype("<f8") for name, values in reals.items()} | {
        "pair_keys": likelihood.pair_keys.astype("<i8"),
        "pair_classes": likelihood.pairs.indices.astype("<i4"),
        "pair_starts": likelihood.pairs.indptr.astype("<i4"),
    }
    data = FILE.pack(header, arrays)
    with replacing(path) as stream:
        stream.write(data)


def load_into(classifier: Any, path: StrPath) -> None:
    name = os.fspath(path)
    with FILE.reading(FILE.read(path), name) as (header, arrays):
        classes, width = len(header["classes"]), FIRST_WORD + len(header["words"])

        def reals(array: str, *shape: int) -> Reals:
            return np.frombuffer(arrays[array], "<f8").reshape(shape)

        keys = np.frombuffer(arrays["pair_keys"], "<i8")
        places = (np.frombuffer(arrays[f"pair_{part}"], "<i4") for part in ("classes", "starts"))
        pairs = csr_array((reals("pair_weights", -1), *places), (len(keys), classes), copy=True)
        pairs.check_format()
        if (
            classes < 2
            or ((keys < 0) | (keys >> ID_BITS >= width) | (keys & ID_MASK >= width)).any()
        ):
            raise ValueError("its tables do not fit its words and classes")
        segmenter = unpack_segmenter(header, arrays, name)
        classifier.set_params(segmenter=segmenter, **header["options"])
        classifier.segmenter_ = segmenter
        classifier.classes_ = np.array(header["classes"])
        classifier.columns_ = header["columns"]
        classifier.word_ids_ = {word: id for id, word in enumerate(header["words"], FIRST_WORD)}
        classifier.class_log_prior_ = reals("priors", classes)
        attributes = len(arrays["means"]) // classes
        classifier.gaussians_ = Gaussians(
            reals("means", classes, attributes), reals("variances", classes, attributes)
        )
        classifier.likelihood_ = Likelihood(
            header["by_presence"], reals("word_weights", width, classes), keys, pairs
        )
        classifier.predict([])  # Checks the options.
