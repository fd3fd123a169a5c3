"""A short form of the benchmark. Each floor is a little under the figure that it guards."""

import pytest

from tests.bench.lives import figures

FLOORS = {
    "chats": {"learned": 75, "real": 93, "rules": 78, "traps": 86, "discreet": 92, "right": 32},
    "ideal": {"discreet": 94, "hard": 83, "offered": 93, "right": 82, "quiet": 100, "marked": 93},
}


@pytest.mark.parametrize("start", FLOORS)
def test_quality_has_not_dropped(minilm, start):
    found = figures(ideal=start == "ideal", people=2)
    short = {
        name: found[name][0] for name, floor in FLOORS[start].items() if found[name][0] < floor
    }
    assert short == {}
