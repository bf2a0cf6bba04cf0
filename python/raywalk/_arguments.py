"""Checks arguments before ctypes gets them, since it would wrap a number or cut a string."""

import math
import numbers
import os
from collections.abc import Callable, Iterable
from ctypes import Array, c_char_p
from itertools import count, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

INT32_MAX = 2**31 - 1
UINT32_MAX = 2**32 - 1
UINT64_MAX = 2**64 - 1


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"`{name}` must be {wanted}, not {type(value).__name__}")


def whole(name: str, value: object, lowest: int = 1, highest: int = UINT32_MAX) -> int:
    if not isinstance(value, numbers.Integral):
        raise wrong_type(name, "a whole number", value)
    if not lowest <= int(value) <= highest:
        raise ValueError(f"`{name}` must be from {lowest} to {highest}, not {value}")
    return int(value)


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    if not math.isfinite(value):
        raise ValueError(f"`{name}` must be finite, not {value}")
    return float(value)


def positive(name: str, value: object) -> float:
    number = real(name, value)
    if number <= 0:
        raise ValueError(f"`{name}` must be above 0, not {value}")
    return number


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def text(name: str, value: object) -> bytes:
    """A string or a path."""
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a string", value)
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"`{name}` cannot hold a zero character")
    return encoded


def items(name: str, value: object, length: int | None = None) -> list[object]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise wrong_type(name, "a list or a tuple", value)
    found = list(value)
    if length is not None and len(found) != length:
        raise ValueError(f"`{name}` must have {length} items, not {len(found)}")
    return found


def texts(name: str, value: object) -> "Array[c_char_p]":
    """A list of strings that ends with NULL."""
    encoded = [text(name, item) for item in items(name, value)]
    return (c_char_p * (len(encoded) + 1))(*encoded)


def choice(name: str, value: object, name_of: Callable[[int], bytes | None]) -> int:
    """The value of an enum, by the library's own names."""
    names = [each.decode() for each in takewhile(bool, map(name_of, count())) if each]
    if not isinstance(value, str) or value not in names:
        raise ValueError(f"`{name}` must be one of {', '.join(names)}, not {value!r}")
    return names.index(value)


def array(name: str, value: object, kinds: str = "biuf", wanted: str = "numbers") -> NDArray[Any]:
    """An array whose dtype is of one of NumPy's kinds."""
    try:
        found = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"`{name}` is not an array: {error}") from None
    if found.dtype.kind not in kinds:
        raise TypeError(f"`{name}` must hold {wanted}, not {found.dtype}")
    return found
