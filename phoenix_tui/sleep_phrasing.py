"""Sleep's report, in the words that the command line and the app both use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from store.text import counted

if TYPE_CHECKING:
    from store.cards import Card
    from store.sleep.report import Slept, Step, Theme

_MOST_LINES = 10
_STEP_TITLES = {
    "merge": "Duplicates to merge",
    "consolidate": "Summaries",
    "archive": "Noise to archive",
}


def sleep_summary(slept: Slept) -> str:
    """Counts alone: it holds no card's words."""

    def steps(action: str) -> list[Step]:
        return [step for step in slept.done if step.action == action]

    outcomes = (
        ("merge", "merged", sum(len(step.cards) - 1 for step in steps("merge")), "duplicate", ""),
        ("write", "wrote", len(steps("consolidate")), "summary", "summaries"),
        ("archive", "archived", len(steps("archive")), "card of noise", "cards of noise"),
        ("archive", "archived", len(slept.expired), "expired card", ""),
        ("rescore", "rescored", len(slept.rescored), "card", ""),
        ("strengthen", "strengthened", len(slept.strengthened), "link", ""),
        ("withdraw", "withdrew", len(slept.withdrawn), "card of its own", "cards of its own"),
        ("make", "made", len(slept.proposed), "proposal", ""),
    )
    parts = [
        f"{would if slept.dry_run else did} {counted(count, noun, plural)}"
        for would, did, count, noun, plural in outcomes
        if count
    ]
    if not parts:
        return "Sleep found nothing to change."
    return f"Sleep {'would ' if slept.dry_run else ''}{', '.join(parts)}."


def sleep_sections(slept: Slept) -> dict[str, list[str]]:
    """Lines under each heading. Whatever needs consent is listed whole."""
    proposed = " (proposed)" if slept.proposed else ""
    sections = {
        "Themes": _first([_theme_line(theme) for theme in slept.themes]),
        "Importance": _first(
            [
                f"{_line(each.card)}  {each.card.importance:g} → {each.importance:g}: {each.reason}"
                for each in sorted(slept.rescored, key=lambda each: -each.importance)
            ]
        ),
        "Expired": _first([f"{_line(card)}  (until {card.valid_until})" for card in slept.expired]),
        "Withdrawn": _first([_line(card) for card in slept.withdrawn]),
        **{
            f"{title}{proposed}": _step_lines(slept.done or slept.proposed, action)
            for action, title in _STEP_TITLES.items()
        },
    }
    return {title: lines for title, lines in sections.items() if lines}


def _line(card: Card) -> str:
    return f"{card.short_id}  {card.text}"


def _theme_line(theme: Theme) -> str:
    keywords = f": {', '.join(theme.keywords)}" if theme.keywords else ""
    return f"{theme.name} ({counted(len(theme.cards), 'card')}){keywords}"


def _step_lines(steps: Iterable[Step], action: str) -> list[str]:
    lines = []
    for step in (step for step in steps if step.action == action):
        first, *others = map(_line, step.cards)
        if action == "merge":
            lines += [first, *(f"  takes in {line}" for line in others)]
        elif action == "consolidate":
            lines += [step.text, *(f"  from {line}" for line in (first, *others))]
        else:
            lines.append(f"{first}  ({step.text})")
    return lines


def _first(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], *([f"and {more:,} more"] if more > 0 else [])]
