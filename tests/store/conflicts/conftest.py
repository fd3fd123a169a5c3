from datetime import UTC, datetime

import pytest

from store.cards import Draft, Evidence, Kind
from store.memory import intake


@pytest.fixture
def said(phoenix):
    """Take in a statement as if from a chat of that date."""

    def said(text, day, kind="fact", hard=False):
        evidence = Evidence(text, "chat", datetime.fromisoformat(day).replace(tzinfo=UTC))
        draft = Draft(text=text, kind=Kind(kind), hard=hard, evidence=evidence, clear=True)
        with phoenix._memory.change("distill") as change:
            return intake.take(phoenix._memory, change, draft, f"{text} {day}")[1]

    return said
