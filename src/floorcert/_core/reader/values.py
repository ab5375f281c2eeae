"""Turning a piece of a column into numbers or text. Both raise one of UNREADABLE on a value that they cannot read."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

UNREADABLE = (pa.ArrowInvalid, pa.ArrowNotImplementedError)
MISSING = r"na|n/a|#n/a|<na>|nan|null|none|\\n"
_WORDS = {"true|yes|t|y": "1", "false|no|f|n": "0", f"|{MISSING}": "nan"}
_NUMBER = re.compile(
    r"[-+−]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?\s*%?|inf(inity)?)|true|false|yes|no|[tfyn]", re.IGNORECASE
)


def kind(cell: str) -> str:
    return "blank" if not cell.strip() else "number" if _NUMBER.fullmatch(cell.strip()) else "text"


def to_text(values: pa.Array) -> pa.Array:
    if pa.types.is_floating(values.type):
        with suppress(*UNREADABLE):  # an id that passed through floats is 123456789012, not 1.23456789012e+11
            values = pc.if_else(pc.is_nan(values), pa.nulls(len(values), values.type), values).cast(pa.int64())
    return pc.utf8_trim_whitespace(values.cast(pa.string()))


def plain_floats(values: pa.Array) -> pa.Array:
    values[:64].cast(pa.float64(), safe=False)  # Arrow words an error for each bad value, so fail early
    return values.cast(pa.float64(), safe=False)


def to_numbers(values: pa.Array, decimal_comma: bool = False, words: bool = True) -> NDArray[Any]:
    """Single floats as they are and all else as the nearest double, with NaN if missing, and 1 and 0 for yes and no."""
    if pa.types.is_dictionary(values.type):
        values = values.dictionary_decode()
    if values.type in (pa.float16(), pa.float32()):
        return to_numpy(values.cast(pa.float32()))
    if pa.types.is_decimal(values.type):  # Arrow's own cast is not always to the nearest
        values = values.cast(pa.string())
    with suppress(pa.ArrowInvalid):
        return to_numpy(plain_floats(values))
    spellings = values.dictionary_encode()  # a column of labels has few, however long it is
    text = pc.replace_substring(to_text(spellings.dictionary), "−", "-")
    if not decimal_comma:  # then 1,234 may be over a thousand, and must fail
        text = pc.replace_substring_regex(text, r"^[-+]?[1-9]\d{0,2},\d{3}\D*$", "unclear")
    text = pc.replace_substring_regex(pc.replace_substring(text, ",", "."), r"[\s\pZ]*%$", "e-2")
    for pattern, number in _WORDS.items():
        if words or number == "nan":
            text = pc.replace_substring_regex(text, f"(?i)^({pattern})$", number)
    return to_numpy(text.cast(pa.float64()).take(spellings.indices))


def to_numpy(numbers: pa.Array) -> NDArray[Any]:
    """Arrow's own `to_numpy` imports pandas, which takes longer than all the rest on a small file."""
    bare = pa.Array.from_buffers(numbers.type, len(numbers), [None, numbers.buffers()[1]], offset=numbers.offset)
    if not numbers.null_count:
        return np.from_dlpack(bare)
    return np.where(np.from_dlpack(numbers.is_valid().cast(pa.uint8())), np.from_dlpack(bare), np.nan)


def indexes(rows: ArrayLike) -> pa.Array:
    """Positions for Arrow's `take`, again without pandas."""
    whole = np.ascontiguousarray(rows, np.int64)
    return pa.Array.from_buffers(pa.int64(), len(whole), [None, pa.py_buffer(whole)])
