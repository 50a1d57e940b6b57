"""The forms that a keyword may have only in Python, such as arrays and lists of numbered states."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from . import _arrays, _core
from ._errors import InputError
from ._json import plain
from ._keywords import SELECTIONS
from ._networkx import state_name


def for_core(name: str, value: Any) -> Any:
    """Return the value of a keyword that says nothing of a world's states."""
    match name:
        case "constants" if isinstance(value, Mapping):
            return ",".join(f"{constant}={str(given).lower()}" for constant, given in value.items())
        case "array_order":
            return str(value).replace("-", "_")
        case _:
            return value


def for_world(name: str, value: Any, world: _core.World) -> Any:
    """Return a keyword's value with its states by name, and with infinity as JSON can have it."""
    if name in SELECTIONS or name in ("stops", "destinations"):
        value = _with_node_names(value, world)
    match name:
        case "initial" if isinstance(value, np.ndarray | list) and np.asarray(value).dtype.kind == "f":
            return _arrays.by_state(value, name, world)
        case _ if name in SELECTIONS and not isinstance(value, Mapping):
            return selection(value, world)
        case "stops" | "destinations":
            return [selection(stop, world) for stop in ([value] if isinstance(value, str | int) else value)]
        case "labels":
            return {label: selection(states, world) for label, states in value.items()}
        case "gate_groups":
            return [_gate_group(group, world) for group in value]
        case "cameras" if isinstance(value, str | Mapping):
            return [value]
        case "coverage" if isinstance(value, int | float):
            return {"all": value}
        case "coverage":
            chances = value if isinstance(value, Mapping) else _arrays.by_state(value, name, world)
            return {selection(states, world): float(chance) for states, chance in chances.items()}
        case "costs":
            return {cost: _cost_table(f"costs[{cost!r}]", table, world) for cost, table in value.items()}
        case _ if isinstance(value, Mapping):
            return {key: _number(item) for key, item in value.items()}
        case _:
            return _number(value)


def selection(given: Any, world: _core.World) -> str:
    """Return states as the command line takes them."""
    given = plain(_with_node_names(given, world))
    items = given if isinstance(given, list) else [given]
    if items and all(isinstance(item, bool) for item in items):
        items = list(_arrays.by_state(items, "the mask", world))
    for item in items:
        if isinstance(item, bool) or not isinstance(item, str | int):
            raise TypeError(f"a state is a name or a whole number, not {item!r}")
    if len(items) > 2 and set(items) <= {0, 1}:
        raise ValueError("0s and 1s are states here; give a mask as Booleans, and a distribution as floats")
    return ",".join(map(str, items))


def _with_node_names(given: Any, world: _core.World) -> Any:
    """Write a tuple as a name if it is a graph's node. Any other is a list of states."""
    if isinstance(given, tuple) and world.has_state(name := state_name(given)):
        return name
    return [_with_node_names(item, world) for item in given] if isinstance(given, list | tuple | set) else given


def _number(value: Any) -> Any:
    if not isinstance(value, float | np.floating | Fraction):
        return value
    return str(value) if math.isinf(value) else float(value)


def _gate_group(group: Mapping[str, Any], world: _core.World) -> Mapping[str, Any]:
    return {**group, "gates": [world.select(selection(gate, world)) for gate in group["gates"]]}


def _cost_table(name: str, given: Any, world: _core.World) -> Mapping[str, Any]:
    if isinstance(given, Mapping):
        return given
    if isinstance(given, int | float | np.integer | np.floating):
        if not math.isfinite(amount := float(given)):
            raise InputError(f"{name}: {amount} is not a cost")
        return {"default": amount}
    entries = _arrays.entries(given, name)
    if len(entries.shape) == 1:
        return {"states": _arrays.by_state(given, name, world)}
    entries.check_costs(name)
    return {"actions": _arrays.by_action(entries, name, world, is_policy=False)}
