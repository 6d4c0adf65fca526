"""Segments a column of a PySpark DataFrame."""

import pyarrow as pa
from pyspark.sql import Column
from pyspark.sql.pandas import functions
from pyspark.sql.types import ArrayType, StringType

from segmenter.segmenting import Segmenter, or_default


def segment_column(column: Column | str, segmenter: Segmenter | None = None) -> Column:
    """An array of words for each string, and null for null. The segmenter travels with the job."""
    chosen = or_default(segmenter)
    kind = ArrayType(StringType(), containsNull=False)
    # Spark runs a task on each core. Before 4.1, its batches come and go only as pandas objects.
    if arrow_udf := getattr(functions, "arrow_udf", None):
        cut = arrow_udf(lambda texts: chosen.segment_column(texts, workers=1), kind)
    else:
        cut = functions.pandas_udf(  # type: ignore[call-overload]
            lambda texts: chosen.segment_column(pa.array(texts), workers=1).to_pandas(), kind
        )
    words: Column = cut(column)
    return words.alias("words")
