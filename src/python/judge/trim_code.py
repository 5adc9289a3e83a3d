"""Drops the examples and self-tests that models write under a solution, so that a wrong example cannot fail it."""

import ast
import symtable
from collections import defaultdict

from syntax import DEFINITIONS, IMPORTS, PARSE_ERRORS, parse

EXAMPLE_CALLS = {
    *("print", "input", "open", "help", "breakpoint"),
    *("exit", "quit", "sys.exit", "os._exit"),
    *("unittest.main", "doctest.testmod", "pytest.main"),
}


def without_examples(code: str, entry_point: str) -> str:
    tree = parse(code)
    if not tree:
        return code
    try:
        dropped = examples(tree.body, entry_point)
        if not dropped:
            return code
        kept: list[ast.stmt] = []
        for statement in tree.body:
            if is_main_guard(statement):
                kept += [inner for inner in statement.body if isinstance(inner, IMPORTS)]
            elif statement not in dropped:
                kept.append(statement)
        return ast.unparse(ast.Module(kept, []))
    except PARSE_ERRORS:
        return code


def examples(statements: list[ast.stmt], entry_point: str) -> set[ast.stmt]:
    """A statement that looks like an example stays if kept code reads a name that it sets."""
    calls = EXAMPLE_CALLS | {s.name for s in statements if isinstance(s, DEFINITIONS)}
    imported = {name for s in statements if isinstance(s, IMPORTS) for name in names_set(s)}
    dropped: set[ast.stmt] = set()
    setters: dict[str, list[ast.stmt]] = defaultdict(list)
    needed = [entry_point]

    for statement in statements:
        if isinstance(statement, DEFINITIONS):
            needed += globals_used(statement)
        elif isinstance(statement, ast.Assert) or is_main_guard(statement):
            dropped.add(statement)
        elif any(marks_example(node, calls) for node in ast.walk(statement)):
            dropped.add(statement)
            for name in names_set(statement) - imported:
                setters[name].append(statement)
        else:
            needed += names_read(statement)

    while needed:
        for statement in dropped.intersection(setters.pop(needed.pop(), [])):
            dropped.remove(statement)
            needed += names_read(statement)
    return dropped


def is_main_guard(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(ast.Compare(left, [ast.Eq()], [right])):
            return {ast.unparse(left), ast.unparse(right)} == {"__name__", "'__main__'"}
    return False


def marks_example(node: ast.AST, calls: set[str]) -> bool:
    match node:
        case ast.Assert() | ast.Attribute(ast.Name("sys"), "stdin"):
            return True
        case ast.Call(ast.Name(name)):
            return name in calls
        case ast.Call(ast.Attribute(ast.Name(module), name)):
            return f"{module}.{name}" in calls
    return False


def names_set(statement: ast.stmt) -> set[str]:
    """Names bound, and names whose object may change: `table[0] = 1` and `table.append(1)` both set `table`."""
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.alias(name, alias):
                names.add((alias or name).partition(".")[0])
            case ast.Call(ast.Attribute(changed)) | (ast.expr(ctx=ast.Store() | ast.Del()) as changed):
                while isinstance(changed, ast.Attribute | ast.Subscript):
                    changed = changed.value
                if isinstance(changed, ast.Name):
                    names.add(changed.id)
            case _ if isinstance(node, DEFINITIONS):
                names.add(node.name)
    return names


def names_read(statement: ast.stmt) -> list[str]:
    return [node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]


def globals_used(definition: ast.stmt) -> list[str]:
    """Leaves out locals: a function's own `result` must not keep an example's `result = f(1)`."""
    try:
        scopes = [symtable.symtable(ast.unparse(definition), "<reply>", "exec")]
    except SyntaxError:
        return names_read(definition)
    for scope in scopes:
        scopes += scope.get_children()
    symbols = (symbol for scope in scopes for symbol in scope.get_symbols() if symbol.is_global())
    return [symbol.get_name() for symbol in symbols if symbol.is_referenced() or symbol.is_declared_global()]
