"""Wall-clock time as whole seconds, so that a column of dates is an array of integers."""

from datetime import date, datetime, timedelta

DAY = 86_400
NO_MOMENT = -1


def moment_of(when: date | datetime) -> int:
    """A date stands for its first second."""
    midnight = when.toordinal() * DAY
    if isinstance(when, datetime):
        return midnight + when.hour * 3600 + when.minute * 60 + when.second
    return midnight


def day_of(moment: int) -> date:
    return date.fromordinal(moment // DAY)


def time_of(moment: int) -> datetime:
    return datetime.fromordinal(moment // DAY) + timedelta(seconds=moment % DAY)
