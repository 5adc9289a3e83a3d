"""Runs a solution and then its tests in one namespace, and says which test failed."""

import ast
import sys
import traceback
import warnings
from types import ModuleType

from numpy_stand_in import StandIn
from syntax import PARSE_ERRORS

SOLUTION_FILE = "<solution>"
TESTS_FILE = "<tests>"
MAX_SHOWN_CHARACTERS = 200

warnings.simplefilter("ignore", SyntaxWarning)


def run_tests(code: str, entry_point: str, tests: str) -> tuple[str, str | None]:
    if not code:
        return "no-code", "The reply holds no code."
    try:
        solution = compile(code, SOLUTION_FILE, "exec")
    except PARSE_ERRORS as error:
        return "no-code", f"The reply holds no valid Python. {describe_error(error)}"

    stand_in = StandIn(TESTS_FILE)
    sys.modules.setdefault("numpy", stand_in)
    program = sys.modules["__main__"] = ModuleType("__main__")
    checks = compile(tests, TESTS_FILE, "exec")
    try:
        exec(solution, vars(program))
        exec(checks, vars(program))
        verdict = "passed", None
    except BaseException as error:
        verdict = "failed", describe_failure(error, entry_point, tests)
    return ("needs-numpy", None) if stand_in.fell_short else verdict


def describe_failure(error: BaseException, entry_point: str, tests: str) -> str:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == TESTS_FILE]
    if not frames:
        return f"The code stopped before the tests began. {describe_error(error)}"
    lines = describe_call(frames[0].f_globals.get("i"), entry_point, tests)
    compared = next((frame.f_locals for frame in frames if frame.f_code.co_name == "assertion"), None)
    if compared:
        lines += [f"Expected: {show(compared['exp'])}", f"Returned: {show(compared['out'])}"]
    else:
        # What filled the memory is still held by the frames that the error passed through.
        traceback.clear_frames(error.__traceback__)
        lines.append(describe_error(error))
    return "\n".join(lines)


def describe_call(index: object, entry_point: str, tests: str) -> list[str]:
    """Reads the arguments from the tests' source, because the solution may have changed them in place."""
    for statement in ast.parse(tests).body:
        match statement, index:
            case ast.Assign([ast.Name("inputs")], ast.List(cases)), int() if 0 <= index < len(cases):
                arguments = shorten(ast.unparse(cases[index])[1:-1])
                return [f"Test {index + 1} of {len(cases)} failed: {entry_point}({arguments})"]
    return []


def describe_error(error: BaseException) -> str:
    return shorten(traceback.format_exception_only(error)[-1].strip())


def show(value: object) -> str:
    try:
        return shorten(repr(value))
    except Exception:
        return f"a value of type {type(value).__name__} that cannot be printed"


def shorten(text: str) -> str:
    return text if len(text) <= MAX_SHOWN_CHARACTERS else f"{text[:MAX_SHOWN_CHARACTERS]}…"
