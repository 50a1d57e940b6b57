"""Python's values to and from those of the command line's JSON."""

import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np

from ._errors import InputError, OptionError

T = TypeVar("T")

_INFINITIES = {"inf": math.inf, "-inf": -math.inf}

# Where "inf" is a name and not a number. Keys under _BY_NAME are the user's, so they say nothing of the sort.
_TEXT = {"name", "rival", "vary", "cameras", "blamed_states", "never_ends", "stages", "policy", "first", "cost"}
_TEXT |= {"ambush_state", "state", "cell"}
_BY_NAME = {"costs", "cost_standard_deviations", "states"}


def with_floats(value: Any, *, by_name: bool = False) -> Any:
    """Return a result with infinity as a float."""
    if isinstance(value, dict):
        return {
            key: item if key in _TEXT and not by_name else with_floats(item, by_name=key in _BY_NAME and not by_name)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [with_floats(item) for item in value]
    return _INFINITIES.get(value, value) if isinstance(value, str) else value


def plain(value: Any) -> Any:
    """Return a value made only of what JSON has."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist()) if value.dtype == object else value.tolist()
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Iterable):
        return [plain(item) for item in value]
    raise OptionError(f"a {type(value).__name__} cannot be part of a model")


def through_json(value: Any, read: Callable[[str], T]) -> T:
    """Hand a value to a reader of JSON. An error names the keys that lead to the fault, in place of a line."""
    try:
        value = plain(value)
    except RecursionError:
        raise InputError("the dict contains itself, or is nested far too deeply") from None
    try:
        return read(json.dumps(value))
    except InputError as error:
        if error.line is None:
            raise
    text = json.dumps(value, indent=1)
    try:
        return read(text)
    except InputError as error:
        path = _path(text.split("\n")[: error.line])
        raise InputError(f"{path}: {error.cause}" if path else error.cause, error.cause) from None


def _path(lines: list[str]) -> str:
    """Return the subscripts of the last of some lines of JSON, which has one space of indent for each level."""
    keys: list[str | int] = []
    for line in lines[1:]:
        item = line.lstrip(" ")
        depth = len(line) - len(item)
        if item[0] in "]}":
            del keys[depth:]
            continue
        named, previous = re.match(r'("(?:[^"\\]|\\.)*"): ', item), keys[depth - 1 : depth]
        keys[depth - 1 :] = [json.loads(named[1]) if named else int(previous[0]) + 1 if previous else 0]
    return "".join(f"[{key!r}]" for key in keys)
