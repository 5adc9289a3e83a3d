import ast

FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
DEFINITIONS = FUNCTIONS | ast.ClassDef
IMPORTS = ast.Import | ast.ImportFrom

# The parser gives up on very deep nesting with the last two.
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


def parse(code: str) -> ast.Module | None:
    try:
        return ast.parse(code)
    except PARSE_ERRORS:
        return None
