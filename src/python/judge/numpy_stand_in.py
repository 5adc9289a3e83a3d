"""The four NumPy names that MBPP+'s tests use. Any other use is noted, so that the real package can be fetched."""

import sys
from collections.abc import Iterator, Sequence
from types import ModuleType

# Python's own tools probe every module for special names. These three come only from a program that wants NumPy.
PACKAGE_NAMES = {"__path__", "__all__", "__version__"}


class RealNumpyNeeded(BaseException):
    pass


class StandIn(ModuleType):
    def __init__(self, tests_file: str) -> None:
        super().__init__("numpy")
        self.tests_file = tests_file
        # Kept as well as raised, since the program may catch the exception.
        self.fell_short = False

    def __getattr__(self, name: str) -> object:
        if name in NAMES and sys._getframe(1).f_code.co_filename == self.tests_file:
            return NAMES[name]
        if name.startswith("__") and name not in PACKAGE_NAMES:
            raise AttributeError(name)
        self.fell_short = True
        raise RealNumpyNeeded


def allclose(actual: object, expected: object, rtol: float, atol: float) -> bool:
    """Broadcasts as NumPy does, which decides verdicts: `[1.0]` is close to `[]`, and `2.0` to `[2.0, 2.0]`."""
    actual_shape, expected_shape = shape(actual), shape(expected)
    if any(len({a, b} - {1}) > 1 for a, b in zip(reversed(actual_shape), reversed(expected_shape))):
        raise ValueError(f"operands could not be broadcast together with shapes {actual_shape} {expected_shape}")
    if is_text_array(actual) or is_text_array(expected):
        raise TypeError("text cannot be compared with numbers")
    for _ in range(len(actual_shape), len(expected_shape)):
        actual = [actual]
    for _ in range(len(expected_shape), len(actual_shape)):
        expected = [expected]
    return all([is_close(a, b * 1.0, rtol, atol) for a, b in pairs(actual, expected)])


def is_close(actual: complex, expected: complex, rtol: float, atol: float) -> bool:
    return abs(actual - expected) <= atol + rtol * abs(expected) < float("inf") or actual == expected


def is_axis(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def shape(value: object) -> tuple[int, ...]:
    if not is_axis(value):
        return ()
    inner = {shape(element) for element in value} or {()}
    if len(inner) > 1:
        raise ValueError("the sequence has an inhomogeneous shape")
    return (len(value), *inner.pop())


def is_text_array(value: object) -> bool:
    """One string turns an array of numbers into text. Any other object keeps the elements as they are."""
    elements = [element for element, _ in pairs(value, value)]
    has_text = any(isinstance(element, str | bytes) for element in elements)
    return has_text and all(isinstance(element, str | bytes | int | float | complex) for element in elements)


def pairs(left: object, right: object) -> Iterator[tuple[object, object]]:
    if not is_axis(left):
        yield left, right
        return
    for index in range(len(right) if len(left) == 1 else len(left)):
        yield from pairs(left[index % len(left)], right[index % len(right)])


# Without the real package no value can have these types, so the tests' checks for them need only be false.
NAMES = {"allclose": allclose} | {name: type(name, (), {}) for name in ("ndarray", "float32", "float64")}
