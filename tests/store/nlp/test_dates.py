import time
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from store.nlp.dates import Dated, resolve_dates

SUNDAY = datetime(2024, 3, 10, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("said", "text", "valid_from"),
    [
        ("I went vegan 3 days ago.", "I went vegan on 7 March 2024.", date(2024, 3, 7)),
        ("I moved two years ago", "I moved in 2022", date(2022, 1, 1)),
        ("I quit a couple of months ago", "I quit in January 2024", date(2024, 1, 1)),
        ("Yesterday I retired.", "On 9 March 2024 I retired.", date(2024, 3, 9)),
        ("I stopped smoking in May", "I stopped smoking in May 2023", date(2023, 5, 1)),
        ("I've been sober since last year", "I've been sober since 2023", date(2023, 1, 1)),
        ("Vegan since May 2019", "Vegan since May 2019", date(2019, 5, 1)),
        ("I joined last Friday", "I joined on 8 March 2024", date(2024, 3, 8)),
    ],
)
def test_a_past_date_starts_the_card(said, text, valid_from):
    assert resolve_dates(said, SUNDAY) == Dated(text, valid_from)


@pytest.mark.parametrize(
    ("said", "text", "valid_until"),
    [
        ("I'm off sugar until June", "I'm off sugar until June 2024", date(2024, 6, 30)),
        ("No wine till February", "No wine till February 2025", date(2025, 2, 28)),
        ("I'm away until April 5th", "I'm away until 5 April 2024", date(2024, 4, 5)),
        ("No running for the next six weeks", "No running until 21 April 2024", date(2024, 4, 21)),
        ("No meat for the rest of the month", "No meat until 31 March 2024", date(2024, 3, 31)),
        ("I'm off alcohol this month", "I'm off alcohol in March 2024", date(2024, 3, 31)),
        ("I can't drive until Friday", "I can't drive until 15 March 2024", date(2024, 3, 15)),
        ("No gym until 2024-05-02", "No gym until 2024-05-02", date(2024, 5, 2)),
    ],
)
def test_an_end_date_expires_the_card(said, text, valid_until):
    assert resolve_dates(said, SUNDAY) == Dated(text, valid_until=valid_until)


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("I'm getting married in June", "I'm getting married in June 2024"),
        ("My exam is in 3 weeks", "My exam is on 31 March 2024"),
        ("I'm moving next year", "I'm moving in 2025"),
        ("I lived in Hull until January", "I lived in Hull until January 2024"),
    ],
)
def test_plans_and_history_are_dated_but_always_hold(said, text):
    assert resolve_dates(said, SUNDAY) == Dated(text)


@pytest.mark.parametrize("year", ["", ", 2024"])
@pytest.mark.parametrize("days", ["12-17", "12 to 17"])
def test_a_range_of_days_stays_whole(days, year):
    dated = resolve_dates(f"I am going to Rome from July {days}{year}.", SUNDAY)
    assert dated.text == f"I am going to Rome from July {days}, 2024."


def test_a_diagnosis_this_month_does_not_expire():
    assert resolve_dates("I was diagnosed with asthma this month", SUNDAY).valid_until is None


@pytest.mark.parametrize(
    "text",
    [
        "I may take up chess.",
        "My daughter is called June.",
        "I swim on Friday.",
        "I need to pass the test in March of 2027.",
        "I work Monday until Thursday.",
        "I never work from Friday sunset until Saturday sunset.",
        "I am on call Friday at six till noon Sunday.",
        "I go skiing every year in January.",
        "My birthday is in May.",
        "I'm paid in the last week of the month.",
        "I wrote it in 3 weeks.",
        "I'm away until 31 February.",
    ],
)
def test_other_text_is_unchanged(text):
    assert resolve_dates(text, SUNDAY) == Dated(text)


PARTS = "I went|I'm off|until|since|in|last|next|this|3|999|days|years|ago|week|May|31|Friday|today"


@given(
    st.lists(st.sampled_from(PARTS.split("|")), max_size=7).map(" ".join),
    st.datetimes(datetime(1990, 1, 1), datetime(2100, 1, 1)),
)
def test_nothing_expires_before_it_was_said(text, said_at):
    valid_until = resolve_dates(text, said_at).valid_until
    assert valid_until is None or valid_until >= said_at.date()


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("I entered the Lisbon 10k on June 2", "I entered the Lisbon 10k on 2 June 2024"),
        ("I booked a cottage for November", "I booked a cottage for November 2024"),
        ("We got tickets to Hamlet in April", "We got tickets to Hamlet in April 2024"),
        ("I have an MRI on the 21st", "I have an MRI on 21 March 2024"),
        ("I am flying home on the 2nd", "I am flying home on 2 April 2024"),
        ("I was told my scan would be in May", "I was told my scan would be in May 2024"),
    ],
)
def test_what_was_arranged_lies_ahead(said, text):
    assert resolve_dates(said, SUNDAY) == Dated(text)


@pytest.mark.parametrize(
    "text",
    [
        "I registered for the course in January",
        "I am excited about Rome in May",
        "I've been offered a transplant in October",
        "Our demo slipped from 3 June to 15 July",
        "I got a summons, with a hearing on the 19th",
        "My rent is due on the 1st",
        "I live on the 3rd floor",
    ],
)
def test_a_date_that_could_lie_either_way_is_not_put_in_the_past(text):
    assert "2023" not in (dated := resolve_dates(text, SUNDAY)).text
    assert dated.valid_from is None


def test_an_end_date_does_not_take_a_lasting_condition_with_it():
    dated = resolve_dates("I have epilepsy and can't drive until June", SUNDAY)
    assert dated == Dated("I have epilepsy and can't drive until June 2024")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed")
@pytest.mark.parametrize(("zone", "hour", "day"), [("PST8", 3, 8), ("NZST-12", 20, 10)])
def test_yesterday_counts_from_the_local_day(monkeypatch, zone, hour, day):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            dated = resolve_dates("I resigned yesterday", SUNDAY.replace(hour=hour))
    finally:
        time.tzset()
    assert dated.valid_from == date(2024, 3, day)
