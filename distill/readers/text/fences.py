"""Code fences, inside which nothing is a label."""

import re
from dataclasses import dataclass

_OPENING = re.compile(r"(?:[^`~]{0,60}[:：][* ]{0,4}|\s{0,12})(`{3,}+|~{3,}+)([^`]*)")


@dataclass(frozen=True, slots=True)
class Fences:
    inside: set[int]
    """The numbers of the lines between an opening fence and its closing one."""
    are_balanced: bool
    """If not, a stray fence may have been paired with one from another turn."""


def find_fences(lines: list[str]) -> Fences:
    inside: set[int] = set()
    are_balanced = True
    start, fence = 0, ""
    for number, line in enumerate(lines):
        if "```" not in line and "~~~" not in line:
            continue
        opening = _OPENING.fullmatch(line)
        if fence and line.endswith(fence):
            inside.update(range(start + 1, number + 1))
            fence = ""
        elif opening and (not fence or opening[1] == fence):
            # A fence that names a language cannot close one, so the last was never closed.
            are_balanced = are_balanced and not fence
            start, fence = number, opening[1]
    return Fences(inside, are_balanced and not fence)
