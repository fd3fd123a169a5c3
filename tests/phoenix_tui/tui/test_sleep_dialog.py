from datetime import date

import pytest


@pytest.fixture
def untidy(phoenix):
    for text in ("I enjoy [b]hiking", "I love [b]hiking"):
        phoenix.add(text, "preference", False)
    return phoenix


async def test_the_plan_is_shown_first_and_one_key_undoes_it(untidy, app):
    async with app("ctrl+p", *"sleep now", "enter") as person:
        assert person.sees("takes in I enjoy [b]hiking")
        await person.press("escape")
        assert untidy.count() == 2
        await person.press("ctrl+p", *"sleep now", "enter", "y")
        assert person.sees("merged 1 duplicate")
        assert untidy.count() == 1
        await person.press("u")
        assert untidy.count() == 2


async def test_when_due_it_only_proposes_and_the_inbox_carries_it_out(untidy, app):
    untidy._memory.wallet.set_meta("slept_on", date(2020, 1, 1).isoformat())
    async with app() as person:
        await person.until_shown("made 1 proposal")
        assert (untidy.count(), untidy.sleep_is_due()) == (2, False)
        await person.press("2")
        await person.press("y")
        assert (untidy.count(), untidy.count(status="inbox")) == (1, 0)


async def test_it_waits_until_it_is_due(untidy, app):
    async with app():
        assert [change.action for change in untidy.history()] == ["add", "add"]
