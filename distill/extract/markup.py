"""What markup alone shows to be someone else's words: code, quoted mail and tagged blocks."""

import re
from collections import Counter

CODE = "piece of code"
PASTED = "pasted or quoted text"

_BLOCKS = (
    (CODE, re.compile(r"(?s)(```|~~~).*?(?:\1|\Z)")),
    (PASTED, re.compile(r'(?s)""".*?(?:"""|\Z)|<([a-z][\w-]{2,30})>(?= *\n).*?(?:</\1>|\Z)')),
    (
        CODE,
        re.compile(
            r"<(p|h\d|li|td|div|span|a|title|label|button)\b[^>\n]{0,200}>[^\n]{0,500}?</\1>"
        ),
    ),
    (PASTED, re.compile(r"(?m)^[ \t]{0,8}>.*(?:\n[ \t]{0,8}>.*)*")),
)
_CODE_LINE = re.compile(
    r"(?://|/\*|\$ |[{}<\[]\S*$|<\w+[ >]|(?:def|class|function) \w+ ?[(:{]"
    r"|(?:import|from) [\w.]+(?:$| import| as ))"
    r"|[\w.\[\]]+(?: \w+)? ?[:+]?= ?(?![a-z]+ [a-z]+\b)\S"
    r"|[\w.]+\(.*\)\W{0,3}$|.*(?:[{}]\W?|\);)$|\"[\w ]+\": |\d{4}-\d\d-\d\d[ T]\d\d:"
)
_COMMENT = re.compile(r"(?m)(?:^| )(?:#|//) .*")
_LONGEST_CODE_LINE = 300
_QUOTATION = re.compile(
    r'"[^"]{1,4000}"|“[^”]{1,4000}”|«[^»]{1,4000}»|「[^」]{1,4000}」|`[^`\n]{1,300}`'
    r"|(?<![\w'])'(?=\w)(?:[^'\n]|(?<=\w)'(?=\w)){1,400}'(?!\w)"
)
# Anything shorter is a name or a phrase, as in: never say "as an AI".
_LEAST_QUOTED_WORDS = 4
_CUT = "\n\n"


def own_words(text: str) -> tuple[str, Counter[str]]:
    """The text less those parts, and how many of each sort there were."""
    removed: Counter[str] = Counter()
    for sort, block in _BLOCKS:
        text, count = block.subn(_CUT, text)
        removed[sort] += count
    lines = text.split("\n")
    prose = [line for line in lines if not _is_code(line.strip())]
    if len(prose) < len(lines):
        removed[CODE] += 1
        text = _COMMENT.sub("", "\n".join(prose))
    return text.strip(), +removed


def _is_code(line: str) -> bool:
    return len(line) <= _LONGEST_CODE_LINE and bool(_CODE_LINE.match(line))


def unquoted(text: str) -> str:
    """The text with blanks in place of each quotation, so that every position stays."""

    def blanked(found: re.Match[str]) -> str:
        return " " * len(found[0]) if len(found[0].split()) >= _LEAST_QUOTED_WORDS else found[0]

    return _QUOTATION.sub(blanked, text)
