"""Checks of arguments, whose errors name the argument."""

from numbers import Integral


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def count_or_none(name: str, value: object, most: int) -> int | None:
    return None if value is None else whole_number(name, value, 1, most)
