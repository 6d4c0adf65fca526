from segmenter.passes.pipeline cimport Pipeline

cpdef list list_words(Pipeline pipeline, object text)
