"""Calendar months, named as 2026-03 so that their names sort."""

import re
from datetime import date, timedelta
from typing import Annotated, Any

from pydantic import PlainValidator

from workings.calculators.tonnage.engine.periods import Window
from workings.core.moments import DAY, moment_of
from workings.core.text import quoted, tidy
from workings.intake.dates import read_day

_IN_DIGITS = re.compile(
    r"(?P<year>\d{4})[-/. ](?P<month>\d\d?)|(?P<month2>\d\d?)[-/. ](?P<year2>\d{4})"
)


def month_of(day: date) -> str:
    return day.isoformat()[:7]


def first_day(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def last_day(month: str) -> date:
    return (first_day(month) + timedelta(31)).replace(day=1) - timedelta(1)


def window_of(month: str) -> Window:
    return moment_of(first_day(month)), moment_of(last_day(month)) + DAY


def before(month: str) -> str:
    return month_of(first_day(month) - timedelta(1))


def year_of(month: str) -> str:
    return month[:4]


def in_words(month: str) -> str:
    return f"{first_day(month):%B %Y}"


def _typed(value: Any) -> str:
    text = tidy(str(value))
    if found := _IN_DIGITS.fullmatch(text):
        day = read_day(f"{found['year'] or found['year2']}-{found['month'] or found['month2']}-01")
    else:
        day = read_day(text) or read_day(f"1 {text}")
    if day is None:
        raise ValueError(f"{quoted(text)} is not a month: write it as 2026-03")
    return month_of(day)


Month = Annotated[str, PlainValidator(_typed)]
