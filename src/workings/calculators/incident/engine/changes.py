"""How tonight differs from the site as it was saved."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from workings.calculators.incident.engine.site import Kind, Repair, Site, clock
from workings.core.fingerprints import fingerprint
from workings.core.sources import Span


class Topic(StrEnum):
    """In the order that they are applied."""

    NOW = "now"
    FAILED = "failed"
    WORKING = "working"
    MORE_FAILED = "more_failed"
    CAP = "cap"
    REPAIR = "repair"
    BUFFER = "buffer"
    EARLIER = "earlier"
    LEVEL = "level"
    DEADLINE = "deadline"


@dataclass(frozen=True)
class Change:
    topic: Topic
    subject: str = ""  # an id
    value: float | None = None  # for a repair or the buffer, None is that there will be none
    said: Span | None = None  # the words that it was read from, if it awaits confirmation
    is_clamped: bool = False

    @property
    def key(self) -> str:
        return fingerprint(self.topic, self.subject, self.value)[:12]

    @property
    def about(self) -> tuple[Topic, str]:
        """Two changes about one thing cannot both hold."""
        return Topic.FAILED if self.topic is Topic.WORKING else self.topic, self.subject

    def __str__(self) -> str:
        id, value = self.subject, self.value or 0
        number, at, is_none = f"{abs(value):g}", clock(value), self.value is None
        return {
            Topic.NOW: f"It is {at}",
            Topic.FAILED: f"{id} is out of service",
            Topic.WORKING: f"{id} is in service",
            Topic.MORE_FAILED: f"More are out of service: {number}",
            Topic.CAP: f"The cap is {number}",
            Topic.REPAIR: "There will be no repair" if is_none else f"The repair is done at {at}",
            Topic.BUFFER: "Nothing can be hired" if is_none else f"What is hired arrives at {at}",
            Topic.EARLIER: f"Deadlines are {number} minutes {'earlier' if value > 0 else 'later'}",
            Topic.LEVEL: f"{id} is at {number}%",
            Topic.DEADLINE: f"{id} is due at {at}",
        }[self.topic]

    def applied_to(self, site: Site) -> Site:
        id, value, minute = self.subject, self.value, round(self.value or 0)
        match self.topic:
            case Topic.NOW:
                return replace(site, now=minute)
            case Topic.FAILED | Topic.WORKING:
                return _in_service(site, [id], self.topic is Topic.WORKING)
            case Topic.MORE_FAILED:
                return _in_service(site, spare(site)[:minute], False)
            case Topic.CAP:
                return replace(site, cap=value, is_cap_imposed=True)
            case Topic.REPAIR:
                return replace(site, repair=None if value is None else Repair(1.0, minute, minute))
            case Topic.BUFFER if site.buffer and value is not None:
                return replace(site, buffer=replace(site.buffer, planned=minute, notice=0))
            case Topic.BUFFER:
                return replace(site, buffer=None)
            case Topic.EARLIER:
                units = (replace(it, deadline=it.deadline - minute) for it in site.units)
                return replace(site, units=tuple(units))
        new: dict[str, Any] = (
            {"start_pct": value} if self.topic is Topic.LEVEL else {"deadline": minute}
        )
        return replace(
            site, units=tuple(replace(u, **new) if u.id == id else u for u in site.units)
        )


def spare(site: Site) -> list[str]:
    """Those that could yet fail. Where nobody says which, it is the last of the ordinary ones."""
    working = [it for it in reversed(site.resources) if it.is_working]
    return [it.id for it in sorted(working, key=lambda it: it.kind is not Kind.SHARED)]


def _in_service(site: Site, ids: list[str], is_working: bool) -> Site:
    resources = (
        replace(it, is_working=is_working) if it.id in ids else it for it in site.resources
    )
    return replace(site, resources=tuple(resources))
