"""Times as a site's people give them: by the clock, with the day left to be understood."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Annotated, Any

from pydantic import PlainValidator

from workings.calculators.incident.engine.site import DAY, Site
from workings.core.text import quoted, tidy
from workings.intake.dates import read_clock

MOST_DAYS = 7
_JUST_PASSED = 180  # minutes
_DAYS_LATER = re.compile(r"(.*?)(?: ?\+ ?([0-7]))?")
_SHORT = re.compile(r"(\d\d?)(?:[.h] ?|(?=\d\d$))(\d\d)?(.*)|(\d\d?)()( ?[ap]\.?m\.?)", re.I)


@dataclass(frozen=True)
class When:
    minute: int  # of the day
    days: int | None = None  # after the first, as in 04:40+1
    day: date | None = None

    def after(self, moment: int, first_day: date | None = None) -> int:
        """Where it names no day, its next turn."""
        days = (self.day - (first_day or self.day)).days if self.day else self.days
        return self.minute + DAY * ((moment - self.minute) // DAY + 1 if days is None else days)

    def by(self, limit: int, now: int, first_day: date | None = None) -> int:
        """Its next turn, or its last if the next would come after `limit`."""
        turn = self.after(now - 1, first_day)
        return turn - DAY * (turn > limit and self.day is None and self.days is None)


def when(value: Any) -> When:
    if isinstance(value, When):
        return value
    if isinstance(value, datetime | time):
        day = value.date() if isinstance(value, datetime) else None
        return When(60 * value.hour + value.minute, day=day)
    found = _DAYS_LATER.fullmatch(tidy(str(value)))
    text, days = found.groups() if found else ("", None)
    if short := _SHORT.fullmatch(text):  # 4.40, 4h40, 0440 or 5am
        text = f"{short[1] or short[4]}:{short[2] or '00'}{short[3] or short[6] or ''}"
    seconds = read_clock(re.sub("^24:00", "00:00", text)) if isinstance(value, str) else None
    if seconds is None:
        raise ValueError(f"{quoted(str(value))} is not a time: write it as 04:40")
    return When(seconds // 60, int(days) if days else None)


def as_now(time: When, site: Site) -> int:
    """The saved site's night is the one that is meant, whichever side of midnight it is."""
    return When(time.minute, time.days).after(min(site.now - 1, site.horizon - DAY))


def as_promised(time: When, now: int) -> int:
    """One that has just passed is not tomorrow's."""
    return When(time.minute, time.days).after(now - _JUST_PASSED)


Time = Annotated[When, PlainValidator(when)]
