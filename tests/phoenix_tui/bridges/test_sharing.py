import pytest

from phoenix_tui.bridges.sharing import Bridge
from store.recall.formats import strip_packs

DESSERT = "Suggest a dessert for tonight"


@pytest.fixture
def bridge(phoenix):
    return Bridge(phoenix, "editor")


def test_a_sensitive_rule_crosses_only_by_consent_and_a_private_one_never(phoenix, bridge):
    allergy = phoenix.add("I am allergic to peanuts", sensitive=True)
    taste = phoenix.add("I love lemon desserts", sensitive=False, pinned=True)

    held = bridge.context(DESSERT)
    assert (held.card_ids, held.held_back) == ((taste.id,), 1)
    assert "1 hard rule" in held.text
    assert "peanut" not in held.text
    assert strip_packs(held.text) == ""

    phoenix.settings.set("bridges.share_sensitive", True)
    assert "peanuts" in bridge.context(DESSERT).text

    phoenix.edit(allergy.id, private=True)
    assert bridge.context(DESSERT) == held
