"""Segments a column of a PySpark DataFrame."""

from pyspark.sql import Column
from pyspark.sql.functions import udf
from pyspark.sql.types import ArrayType, StringType

from segmenter.segmenting import Segmenter, or_default


def segment_column(column: Column | str, segmenter: Segmenter | None = None) -> Column:
    """An array of words for each string, and null for null. The segmenter travels with the job."""
    chosen = or_default(segmenter)
    words = ArrayType(StringType(), containsNull=False)
    return udf(lambda text: None if text is None else chosen(text), words)(column).alias("words")
