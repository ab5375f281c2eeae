"""Turning a piece of a column into numbers or text. Both raise ValueError on a value that they cannot read."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from floorcert._core.arrays import Floats

GLANCE = 64
_WORDS = {"true|yes": "1", "false|no": "0", r"|na|n/a|#n/a|<na>|null|none|\\n": "nan"}


def to_text(values: pa.Array) -> pa.Array:
    return pc.utf8_trim_whitespace(values.cast(pa.string()))


def to_numbers(values: pa.Array, decimal_comma: bool) -> Floats:
    """Floats, with NaN for a missing value, and 1 and 0 for true and false."""
    if pa.types.is_dictionary(values.type):
        values = values.dictionary_decode()
    try:
        values[:GLANCE].cast(pa.float64(), safe=False)  # Arrow words an error for each bad value, so fail early
        numbers = values.cast(pa.float64(), safe=False)
    except pa.ArrowInvalid:
        spellings = values.dictionary_encode()  # a column of labels has few, however long it is
        text = pc.replace_substring(to_text(spellings.dictionary), "−", "-")
        if decimal_comma:
            text = pc.replace_substring(text, ",", ".")
        for words, number in _WORDS.items():
            text = pc.replace_substring_regex(text, f"(?i)^({words})$", number)
        numbers = text.cast(pa.float64()).take(spellings.indices)
    return _to_numpy(numbers)


def _to_numpy(numbers: pa.Array) -> Floats:
    """Arrow's own `to_numpy` imports pandas, which takes longer than all the rest on a small file."""
    if not len(numbers):
        return np.empty(0)
    floats = np.frombuffer(numbers.buffers()[1], np.float64, len(numbers), 8 * numbers.offset)
    if not numbers.null_count:
        return floats
    return np.where(np.from_dlpack(numbers.is_valid().cast(pa.uint8())), floats, np.nan)
