"""A short form of the benchmark. Each floor is a little under the figure that it guards."""

import pytest

from tests.bench.lives import figures

FLOORS = {
    "chats": {"learned": 72, "real": 90, "rules": 56, "traps": 79, "discreet": 92, "right": 29},
    "ideal": {"discreet": 94, "hard": 83, "offered": 90, "right": 80, "quiet": 100, "marked": 93},
}


@pytest.mark.parametrize("start", FLOORS)
def test_quality_has_not_dropped(minilm, start):
    found = figures(ideal=start == "ideal", people=2)
    short = {
        name: found[name][0] for name, floor in FLOORS[start].items() if found[name][0] < floor
    }
    assert short == {}
