"""Terminal cells as a PNG. Lines and blocks are drawn as shapes, so that they join in any font."""

import subprocess
import unicodedata
from html import escape

from rich.cells import cell_len, split_graphemes

WIDTH, HEIGHT, MARGIN = 10, 21, 14
_FONT = 'font-family="Fira Code, DejaVu Sans Mono, monospace" font-size="16"'
_ARMS = {
    "─": "lr", "━": "lr", "│": "ud", "┃": "ud", "├": "udr", "┤": "udl", "┬": "lrd", "┴": "lru",
    "┼": "udlr", "╭": "dr", "╮": "dl", "╰": "ur", "╯": "ul", "┏": "dr", "┓": "dl", "┗": "ur",
    "┛": "ul",
}  # fmt: skip
_QUADRANTS = {
    "█": "0123", "▀": "01", "▄": "23", "▌": "02", "▐": "13", "▖": "2", "▗": "3", "▘": "0",
    "▝": "1", "▙": "023", "▛": "012", "▜": "013", "▟": "123", "▚": "03", "▞": "12",
}  # fmt: skip


def save_png(lines, path, ink="#eadfd3", paper="#151210"):
    """`lines` holds a list of Rich segments for each row."""
    command = ["rsvg-convert", "--output", str(path)]
    subprocess.run(command, input=_svg(lines, ink, paper).encode(), check=True)


def _svg(lines, ink, paper):
    grounds, marks = [], []
    for row, segments in enumerate(lines):
        x, y = 0, row * HEIGHT
        for text, style, _ in segments:
            front, back = _colour(style.color, ink), _colour(style.bgcolor, paper)
            front, back = (back, front) if style.reverse else (front, back)
            grounds.append(_box(x, y, cell_len(text) * WIDTH, HEIGHT, back))
            for start, end, cells in split_graphemes(text)[0]:
                marks.append(_mark(text[start:end], x, y, front, style))
                x += cells * WIDTH
    width, height = x + 2 * MARGIN, len(lines) * HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {_FONT}>'
        f'<rect width="100%" height="100%" rx="10" fill="{paper}"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{"".join(grounds + marks)}</g></svg>'
    )


def _colour(colour, default):
    return default if colour is None or colour.is_default else colour.get_truecolor().hex


def _box(x, y, width, height, colour):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>'


def _mark(letter, x, y, colour, style):
    if letter == " ":
        return ""
    if letter in _ARMS:
        return _wire(letter, x, y, colour)
    if letter == "═":
        return _box(x, y + 8, WIDTH, 1, colour) + _box(x, y + 12, WIDTH, 1, colour)
    if letter in _QUADRANTS:
        top = HEIGHT // 2
        return "".join(
            _box(x + right * WIDTH // 2, y + low * top, WIDTH // 2, top + low, colour)
            for low, right in (divmod(int(each), 2) for each in _QUADRANTS[letter])
        )
    look = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(style.italic)
    look += ' text-decoration="line-through"' * bool(style.strike)
    return f'<text x="{x}" y="{y + 16}" fill="{colour}"{look}>{escape(letter)}</text>'


def _wire(letter, x, y, colour):
    name = unicodedata.name(letter)
    middle_x, middle_y = x + WIDTH / 2 - 0.5, y + HEIGHT / 2
    ends = {
        "l": f"{x} {middle_y}",
        "r": f"{x + WIDTH} {middle_y}",
        "u": f"{middle_x} {y}",
        "d": f"{middle_x} {y + HEIGHT}",
    }
    arms, middle = [ends[arm] for arm in _ARMS[letter]], f"{middle_x} {middle_y}"
    if "ARC" in name:
        route = f"M{arms[0]}Q{middle} {arms[1]}"
    else:
        route = "".join(f"M{middle}L{arm}" for arm in arms)
    weight = 3 if "HEAVY" in name else 1
    return f'<path d="{route}" fill="none" stroke="{colour}" stroke-width="{weight}"/>'
