"""Takes the program out of a reply, by EvoSteer's rules."""

import ast
import re
import textwrap
from dataclasses import dataclass, field

from syntax import DEFINITIONS, FUNCTIONS, PARSE_ERRORS, parse
from trim_code import without_examples

PYTHON_TAGS = {"", "python", "python3", "py", "py3"}
OPENING_WORDS = re.compile(r"\b(?:async\s+def|def|class|import|from)\s+\w")
IMPORT_WORDS = re.compile(r"\b(?:import|from)\s+\w")


@dataclass
class Block:
    ticks: int
    tag: str
    lines: list[str] = field(default_factory=list)
    closed: bool = False

    @property
    def code(self) -> str:
        return textwrap.dedent("\n".join(self.lines)).strip()

    @property
    def statements(self) -> list[ast.stmt]:
        tree = parse(self.code)
        return tree.body if tree else []


def find_code(reply: str, entry_point: str) -> str:
    blocks = [block for block in fenced_blocks(reply) if block.code]
    code = best_block(blocks, entry_point).code if blocks else code_outside_blocks(reply, entry_point)
    return without_examples(code, entry_point)


def fenced_blocks(reply: str) -> list[Block]:
    """A fence with a tag always opens a block, even inside another, which then counts as never closed."""
    blocks: list[Block] = []
    for line in re.split(r"\r\n?|\n", reply):
        inside = blocks[-1] if blocks and not blocks[-1].closed else None
        label = line.lstrip().lstrip("`")
        ticks = len(line.lstrip()) - len(label)
        words = label.lower().split()
        is_fence = ticks >= (inside.ticks if inside else 3) and "`" not in label
        if is_fence and inside and not words:
            inside.closed = True
        elif is_fence:
            blocks.append(Block(ticks, words[0] if words else ""))
        elif inside:
            inside.lines.append(line)
    return blocks


def best_block(blocks: list[Block], entry_point: str) -> Block:
    solutions = [block for block in blocks if any(entry_point in names_defined(s) for s in block.statements)]
    if solutions:
        return max(reversed(solutions), key=lambda block: (block.closed, block.closed and block.tag in PYTHON_TAGS))
    return max(blocks, key=lambda block: (any(isinstance(s, FUNCTIONS) for s in block.statements), len(block.code)))


def names_defined(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.Assign(targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
        case ast.AnnAssign(ast.Name(name)):
            return [name]
    return [statement.name] if isinstance(statement, DEFINITIONS) else []


def code_outside_blocks(reply: str, entry_point: str) -> str:
    between_ticks = reply.split("```")[1:-1:2]
    if between_ticks:
        return max((re.sub(r"(?i)^py(thon)?", "", span).strip() for span in between_ticks), key=len)
    text = reply.strip()
    if parse(text):
        return text
    return longest_parsing_start(lines_from_code_start(text, entry_point)) or text


def lines_from_code_start(text: str, entry_point: str) -> list[str]:
    """From the entry point's `def` and the imports just above it, or else from the first words that look like code."""
    lines = text.splitlines()
    header = re.compile(rf"\bdef\s+{re.escape(entry_point)}\s*\(")
    start = first_line_with(header, lines)
    if start is None:
        start = first_line_with(OPENING_WORDS, lines)
    else:
        while start > 0 and IMPORT_WORDS.search(lines[start - 1]):
            start -= 1
    if start is None:
        return []
    column = OPENING_WORDS.search(lines[start]).start()
    return [lines[start][column:], *lines[start + 1 :]]


def first_line_with(pattern: re.Pattern[str], lines: list[str]) -> int | None:
    return next((number for number, line in enumerate(lines) if pattern.search(line)), None)


def longest_parsing_start(lines: list[str]) -> str:
    count = len(lines)
    while count > 0:
        code = "\n".join(lines[:count]).rstrip()
        try:
            ast.parse(code)
            return code
        except PARSE_ERRORS as error:
            # Going straight to the faulty line spares a parse for each line after it.
            count = min(count - 1, getattr(error, "lineno", None) or count)
    return ""
