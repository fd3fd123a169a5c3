"""Turning "3 days ago" and "until March" into dates that stay true."""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

from store.knowledge import builtin_knowledge
from store.nlp.cue_words import names_lasting_health_matter
from store.nlp.periods import MONTHS
from store.nlp.phrases import Phrases, plain

_phrases = Phrases(Path(__file__).with_name("dates.toml"))

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_NEARBY_DAYS = {"yesterday": -1, "last night": -1, "tomorrow": 1}
_DIRECTIONS = {"last": -1, "this": 0, "next": 1}
_HINT = re.compile(
    r"day|night|week|month|year|tomorrow|morning|christmas|\d{4}-|\d(?:st|nd|rd|th)\b"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
    re.IGNORECASE,
)
_CLAUSE_END = "<clause_end>|[.;!?] |, with "
_BOOKED_AHEAD = timedelta(days=183)
_LEAD = r"(?:(?P<lead><until>|<since>|<other_lead>) )?"
_AMOUNT = r"(?:<roughly> )?(?P<count>\b\d{1,3}|<number>|<several>) (?P<unit><unit>)"
_DAY = r"\b\d\d?(?:st|nd|rd|th)?\b"
_REST_OF_RANGE = re.compile(rf"(?:[-–]{_DAY}| to {_DAY}(?! \w))")
_CALENDAR_DATE = (
    rf"(?:(?P<side>last|this|next) )?(?:(?:the )?(?P<day>{_DAY}) (?:of )?)?"
    rf"(?P<month><month>)(?: (?P<day_after>{_DAY}))?"
    rf"(?:(?:{_REST_OF_RANGE.pattern})?,? (?:of )?(?P<year>[12]\d{{3}})\b)?"
)


@dataclass(frozen=True, slots=True)
class Dated:
    text: str
    valid_from: date | None = None
    valid_until: date | None = None
    """The last day on which the statement holds."""


@dataclass(frozen=True, slots=True)
class _Period:
    """A day, week, month or year."""

    day: date
    unit: str

    @property
    def first(self) -> date:
        if self.unit == "year":
            return self.day.replace(month=1, day=1)
        if self.unit == "week":
            return self.day - timedelta(self.day.weekday())
        return self.day.replace(day=1) if self.unit == "month" else self.day

    @property
    def last(self) -> date:
        return _shifted(self.first, 1, self.unit) - timedelta(1)

    @property
    def preposition(self) -> str:
        return "on" if self.unit == "day" else "in"

    def __str__(self) -> str:
        month = f"{MONTHS[self.first.month - 1]} {self.first.year}"
        day = f"{self.first.day} {month}"
        names = {"day": day, "week": f"the week of {day}", "month": month}
        return names.get(self.unit, str(self.day.year))


@dataclass(frozen=True, slots=True)
class _Context:
    today: date
    lead: str
    direction: int
    """Whether the statement looks back (-1) or ahead (1); 0 if it does not say."""
    is_recounted: bool
    is_arranged: bool
    """The date may be that of a booking, or that of what was booked."""


def resolve_dates(text: str, said_at: datetime) -> Dated:
    """The text with calendar dates for relative ones, and the days on which it holds."""
    dated = Dated(text)
    if _HINT.search(text):
        for pattern, read in _EXPRESSIONS:
            # From the right, so that a replacement leaves the other positions as they were.
            for match in reversed(list(_phrases(_LEAD + pattern).finditer(plain(dated.text)))):
                dated = _resolved(dated, match, read, local_day(said_at))
    return dated


def local_day(moment: datetime) -> date:
    """The day that it was for the person. Exports and the wallet keep UTC, wherever they were."""
    try:
        return (moment if moment.utcoffset() else moment.astimezone()).date()
    except (OSError, OverflowError, ValueError):  # Windows knows no zone before 1970.
        return moment.date()


_Reader = Callable[[re.Match[str], _Context], _Period | None]


def _resolved(dated: Dated, match: re.Match[str], read: _Reader, today: date) -> Dated:
    before, after = dated.text[: match.start()], dated.text[match.end() :]
    clause = _own_clause(match)
    is_recounted = bool(_phrases("<recounted>").search(clause) and _tense(clause) < 0)
    recurring = "<habit>" if is_recounted else "<habit>|<yearly>"
    if _phrases(recurring).search(match.string) or _phrases(r"<not_a_date> $").search(before):
        return dated
    lead = (match["lead"] or "").lower()
    if match.groupdict().get("lasting") or "rest of" in match[0]:
        lead = "until"
    is_recounted &= lead in ("", "in", "on")
    is_arranged = lead in ("", "in", "on", "for", "starting") and bool(
        _phrases("<booking>").search(_phrases(r"[.;!?] |\b(?:and|but) ").split(before)[-1])
    )
    is_recounted &= not is_arranged
    direction = -1 if is_recounted else _direction(match.string, clause, lead, is_arranged)
    context = _Context(today, lead, direction, is_recounted, is_arranged)
    try:
        period = read(match, context)
    except (ValueError, OverflowError):  # Such as 31 February.
        return dated
    if period is None:
        return dated

    valid_from, valid_until = dated.valid_from, dated.valid_until
    is_for_now = not is_recounted and _phrases("<for_now>").search(match.string)
    is_until = _phrases("<until>").fullmatch(lead)
    if context.direction > 0 if is_until else period.first <= today <= period.last and is_for_now:
        valid_until = None if _tells_of_health_besides(before, after) else period.last
    elif not is_until and period.first <= today and context.direction <= 0:
        valid_from = period.first

    if match.groupdict().get("year"):
        return Dated(dated.text, valid_from, valid_until)
    if match.groupdict().get("day_after") and (days := _REST_OF_RANGE.match(after)):
        said = f"{dated.text[: match.end()]}{days[0]}, {period.day.year}"
        return Dated(said + after[days.end() :], valid_from, valid_until)
    if lead in ("", "in", "on"):
        lead = period.preposition
    said = f"{lead} {match.groupdict().get('part') or ''}{period}"
    said = said if before else said[0].upper() + said[1:]
    return Dated(before + said + after, valid_from, valid_until)


def _own_clause(match: re.Match[str]) -> str:
    """The words round a date, without whatever the other clauses go on to say."""
    before = _phrases(_CLAUSE_END).split(plain(match.string[: match.start()]))[-1]
    after = _phrases(_CLAUSE_END).split(match.string[match.end() :])[0]
    return f"{before} {after}"


def _tells_of_health_besides(before: str, after: str) -> bool:
    """In "I have epilepsy and can't drive until June", only the second half ends."""
    breaks = _phrases(r"\b(?:and|but|so|because|since|as|due to)\b|[.;!?,] ")
    others = " ".join([*breaks.split(before)[:-1], *breaks.split(after)[1:]])
    return bool(others) and names_lasting_health_matter(others, builtin_knowledge())


def _direction(text: str, clause: str, lead: str, is_arranged: bool) -> int:
    if lead == "since":
        return -1
    if _phrases("<until>").fullmatch(lead):
        return -1 if _phrases("<over>").search(text) else 1
    if is_arranged or (lead in ("for", "by", "from", "starting") and _tense(clause) < 0):
        return 1 if _tense(clause) > 0 or (is_arranged and lead == "for") else 0
    # That another clause looks back is no reason to put this one's date in the past.
    return _tense(clause) or max(_tense(text), 0)


def _tense(text: str) -> int:
    """1 if it looks ahead, -1 if it looks back, and otherwise 0."""
    if _phrases("<ahead>").search(text):
        return 1
    # "I am excited", "it is confirmed" and "my cracked tooth" do not look back.
    verbs = _phrases(r"<not_a_tense> (?:been\b ?)?(?:\w+ed\b)?").sub("", text)
    return -1 if _phrases("<behind>").search(verbs) else 0


def _shifted(day: date, count: int, unit: str) -> date:
    if unit in ("day", "week"):
        return day + timedelta(count * (7 if unit == "week" else 1))
    year, month = divmod(day.year * 12 + day.month - 1 + count * (12 if unit == "year" else 1), 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def _amount(match: re.Match[str]) -> tuple[int, str]:
    said, unit = (match["count"] or "one").lower(), match["unit"].lower().removesuffix("s")
    numbers = _phrases.entries("number")
    if said.isdigit():
        count = int(said)
    elif said in numbers:
        count = numbers.index(said) + 1
    else:
        count = 1 if said in ("a", "an") else 2 if "couple" in said else 3
    return (2 * count, "week") if unit == "fortnight" else (count, unit)


def _ago(match: re.Match[str], context: _Context) -> _Period:
    count, unit = _amount(match)
    return _Period(_shifted(context.today, -count, unit), "day" if unit == "week" else unit)


def _from_now(match: re.Match[str], context: _Context) -> _Period | None:
    """ "I move in 3 weeks" is a date; "I wrote it in 3 weeks" is not."""
    if context.direction <= 0:
        return None
    count, unit = _amount(match)
    exact = unit == "week" or context.lead == "until"
    return _Period(_shifted(context.today, count, unit), "day" if exact else unit)


def _nearby_day(match: re.Match[str], context: _Context) -> _Period:
    return _Period(context.today + timedelta(_NEARBY_DAYS.get(match["day"].lower(), 0)), "day")


def _nearby_period(match: re.Match[str], context: _Context) -> _Period:
    unit = match["unit"].lower()
    steps = _DIRECTIONS[(match["side"] or "this").lower()]
    period = _Period(_shifted(context.today, steps, unit), unit)
    return _Period(period.last, "day") if match["end"] else period


def _weekday(match: re.Match[str], context: _Context) -> _Period | None:
    side = (match["side"] or "").lower()
    # A bare "on Friday" is as often a habit as a date.
    is_bounded = _phrases("<until>|since").fullmatch(context.lead)
    if not (side or is_bounded or (context.is_recounted and context.lead)):
        return None
    step = _DIRECTIONS.get(side) or context.direction or 1
    gap = (_WEEKDAYS.index(match["weekday"][:3].lower()) - context.today.weekday()) * step % 7
    return _Period(context.today + timedelta(step * (gap or 7)), "day")


def _calendar_date(match: re.Match[str], context: _Context) -> _Period | None:
    side = (match["side"] or "").lower()
    step = _DIRECTIONS.get(side) or context.direction
    is_guess = not step and context.is_arranged
    step = step or int(is_guess)
    bounded = _phrases("<until>|<since>").fullmatch(context.lead)
    if not (bounded if match["year"] else step and (side or context.lead)):
        return None
    name, day_said = match["month"][:3].title(), match["day"] or match["day_after"]
    month = [month[:3] for month in MONTHS].index(name) + 1
    day = date(int(match["year"] or context.today.year), month, int(_digits(day_said or "1")))
    period = _Period(day, "day" if day_said else "month")
    on_wrong_side = period.last < context.today if step > 0 else period.first > context.today
    is_now = period.first <= context.today <= period.last
    if not match["year"] and (on_wrong_side or (is_now and side in ("last", "next"))):
        period = _Period(_shifted(day, step, "year"), period.unit)
    # A booking's date that is nearer behind than ahead could be either, so it is left as it is.
    is_unsure = is_guess and not match["year"] and period.first - context.today > _BOOKED_AHEAD
    return None if is_unsure else period


def _day_of_month(match: re.Match[str], context: _Context) -> _Period | None:
    """ "I have surgery on the 14th" is a date; "I am paid on the 14th" is not."""
    is_bounded = _phrases("<until>|since").fullmatch(context.lead)
    is_once = context.is_recounted or _phrases("<one_off>").search(match.string)
    if not (context.lead and (is_bounded or is_once)) or _phrases("<monthly>").search(match.string):
        return None
    if context.is_arranged and context.direction <= 0 and context.lead != "for":
        return None  # The booking's day, or that of what was booked.
    step, number = context.direction or 1, int(_digits(match["day"]))
    for months in range(3):  # Not every month has a 31st.
        month = _shifted(context.today.replace(day=1), months * step, "month")
        day = month + timedelta(number - 1)
        if day.month == month.month and (day - context.today).days * step >= 0:
            return _Period(day, "day")
    return None


def _iso_date(match: re.Match[str], context: _Context) -> _Period | None:
    if not _phrases("<until>|<since>").fullmatch(context.lead):
        return None
    return _Period(date.fromisoformat(match["year"]), "day")


def _christmas(match: re.Match[str], context: _Context) -> _Period | None:
    if not _phrases("<until>|since").fullmatch(context.lead):
        return None
    day = context.today.replace(month=12, day=25)
    on_wrong_side = (day - context.today).days * context.direction < 0
    return _Period(_shifted(day, context.direction, "year") if on_wrong_side else day, "day")


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


_PART_OF = r"(?:the )?(?:end|start|beginning|middle) of |mid-|early |late "
_END_OF = r"(?:the )?(?:end|rest) of "
# Calendar dates come first, so that those written by later readers are not read again.
_EXPRESSIONS: tuple[tuple[str, _Reader], ...] = (
    (
        rf"(?P<part>{_PART_OF})?{_CALENDAR_DATE}",
        _calendar_date,
    ),
    (
        r"\bthe (?P<day>\d\d?(?:st|nd|rd|th))(?= *(?:$|[.,;!?)])| (?:<clause_end>|at|to|with)\b)",
        _day_of_month,
    ),
    (r"\b(?P<year>\d{4}-\d\d-\d\d)\b", _iso_date),
    (r"\bchristmas\b", _christmas),
    (rf"{_AMOUNT} (?:ago|back)\b", _ago),
    (
        r"\b(?P<lasting>for (?:the next|another)) "
        r"(?:(?P<count>\d{1,3}|<number>|<several>) )?(?P<unit><unit>)",
        _from_now,
    ),
    (rf"\bin {_AMOUNT}(?:'? time)?", _from_now),
    (
        rf"(?P<end>{_END_OF})?"
        r"(?:(?:earlier |later )?\b(?P<side>last|this|next)|(?<=of )the) "
        r"(?P<unit>week|month|year)(?![\w'])(?! of\b)(?(side)|(?(end)|(?!)))",
        _nearby_period,
    ),
    (r"(?:\b(?P<side>last|this|next) )?(?P<weekday><weekday>)(?!')", _weekday),
    (r"(?P<day><nearby_day>)(?!')", _nearby_day),
)
