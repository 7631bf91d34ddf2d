"""Reads a description by its words, one sentence at a time. It needs no model."""

import re
from collections.abc import Iterator

from workings.calculators.incident.engine.changes import Topic
from workings.calculators.incident.engine.site import DAY, Site
from workings.calculators.incident.inputs.describing import cues, values
from workings.calculators.incident.inputs.describing.mentions import Mention
from workings.calculators.incident.inputs.describing.things import Named, nouns_pattern, things_in
from workings.calculators.incident.inputs.entries import NounsEntry

_SENTENCE = re.compile(r"(?<=[.!?;]) |\n")
_CLAUSE = re.compile(r", |\0| but | mais ")
_UNREAL, _A_THING = "\0", "\1"  # in place of their letters
_BEFORE_THE_END, _AFTER_THE_END = 210, 180  # minutes within which a unit's time is its deadline


def mentions_in(text: str, site: Site, nouns: NounsEntry) -> list[Mention]:
    found = []
    for sentence in _SENTENCE.split(text):
        if not (cues.ANOTHER_DAY.search(sentence) or sentence.endswith("?")):
            real = cues.UNREAL.sub(lambda it: _UNREAL * len(it[0]), sentence)
            found += _Sentence(real, site, nouns).mentions()
    # A present time that is stated outright beats the time of a failure.
    return sorted(found, key=lambda it: it.topic is Topic.NOW and bool(cues.NOW.search(it.words)))


class _Sentence:
    def __init__(self, text: str, site: Site, nouns: NounsEntry) -> None:
        self.text, self.site, self.nouns = text, site, nouns
        self.things, self.rest = things_in(text, site, nouns), text
        for it in self.things:
            self.rest = self.rest[: it.start] + _A_THING * (it.end - it.start) + self.rest[it.end :]
        hired = nouns_pattern([*nouns.buffer, "buffer"], text)
        self.topics = {
            Topic.REPAIR: cues.REPAIR,
            Topic.BUFFER: cues.any_of(rf"{hired}(?:ing)?|hire"),
        }

    def mentions(self) -> list[Mention]:
        times = list(self._times())
        denials = [it for it in self._denials() if it.topic not in {time.topic for time in times}]
        promised = any(it.topic is Topic.REPAIR for it in times)
        return [
            *times,
            *denials,
            *self._states(promised),
            *self._cap(),
            *self._shift(),
            *self._levels(),
        ]

    def _said(
        self,
        topic: Topic,
        value: re.Match[str] | None,
        thing: Named | None = None,
        *,
        is_denied: bool = False,
    ) -> Mention:
        spans = [value.span()] if value else []
        spans.append((thing.start, thing.end) if thing else self._clause(spans[0][0]))
        words = self.text[min(spans)[0] : max(end for _, end in spans)].partition(_UNREAL)[0]
        subject = self.text[thing.start : thing.end] if thing else ""
        return Mention(topic, words.strip(" ."), subject, value[0] if value else "", is_denied)

    def _clause(self, place: int) -> tuple[int, int]:
        start = max((it.end() for it in _CLAUSE.finditer(self.rest, 0, place)), default=0)
        end = _CLAUSE.search(self.rest, place)
        return start, end.start() if end else len(self.rest)

    def _unit_before(self, place: int) -> Named | None:
        return next((it for it in reversed(self.things) if it.is_unit and it.start < place), None)

    def _states(self, is_promised: bool) -> Iterator[Mention]:
        """A resource that is named in a report of trouble has failed, unless it is said not to."""
        states = [it for it in cues.STATE.finditer(self.rest) if not (is_promised and it["up"])]
        resources = [it for it in self.things if not it.is_unit]
        for thing in resources:
            state = self._state_of(thing, states)
            is_up = bool(state and (state["well"] or bool(state["up"]) != bool(state["not"])))
            is_up &= not cues.NEITHER.search(self.rest, self._clause(thing.start)[0], thing.start)
            if cues.EXCEPT.search(self.rest, max(thing.start - 12, 0), thing.start):
                yield self._said(
                    Topic.FAILED if self._is_up(states[:1]) else Topic.WORKING, None, thing
                )
            elif is_up and thing.ids:
                yield self._said(Topic.WORKING, state, thing)
            elif not is_up and (state or not cues.IS_A_PLACE.search(self.rest[: thing.start])):
                yield self._said(Topic.MORE_FAILED if thing.count else Topic.FAILED, state, thing)

    def _is_up(self, states: list[re.Match[str]]) -> bool:
        return any(it["up"] and not it["not"] for it in states)

    def _state_of(self, thing: Named, states: list[re.Match[str]]) -> re.Match[str] | None:
        """One that leads to it, as in `lost post 3`; or the first after it, or the last before."""
        before = [it for it in states if it.start() < thing.start]
        leads = [
            it
            for it in before[-1:]
            if it["well"] or it[0].lower() in ("lost", "perdu") or self.rest[it.end()] == ":"
        ]
        after = (it for it in states if it.start() > thing.start)
        near = [it for it in before[-1:] if it.start() >= self._clause(thing.start)[0]]
        return next(iter([*leads, *after, *near]), None)

    def _times(self) -> Iterator[Mention]:
        found: list[re.Match[str]] = []
        for clock in values.CLOCKS:
            new = clock.finditer(self.rest)
            found += [
                a for a in new if all(a.end() <= b.start() or a.start() >= b.end() for b in found)
            ]
        for time in sorted(found, key=lambda it: it.start()):
            if topic := self._topic_of(time):
                unit = self._unit_before(time.start()) if topic is Topic.DEADLINE else None
                yield self._said(topic, time, unit)

    def _topic_of(self, time: re.Match[str]) -> Topic | None:
        """By the nearest cue before it, or else by what such a time could be."""
        start, (opens, _) = time.start(), self._clause(time.start())
        places = {
            topic: max((it.start() for it in cue.finditer(self.rest, 0, start)), default=-1)
            for topic, cue in self.topics.items()
        }
        if (unit := self._unit_before(start)) and self._could_be_due(time):
            places[Topic.DEADLINE] = unit.start
        topic = max(places, key=places.__getitem__)
        if places[topic] >= 0:
            is_withdrawn = topic in self.topics and cues.NONE.search(
                self.rest, max(opens, places[topic]), start
            )
            return None if is_withdrawn else topic
        if cues.AHEAD.search(self.rest[:start]):
            return Topic.REPAIR
        for topic, cue in self.topics.items():
            if cue.match(self.rest, time.end() + 1):
                return None if cues.NONE.search(self.rest) else topic
        is_tonight = self.things or cues.STATE.search(self.rest) or any(self._cap())
        return Topic.NOW if is_tonight or opens == start or cues.NOW.search(self.rest) else None

    def _could_be_due(self, time: re.Match[str]) -> bool:
        said, opens = values.clock_in(time[0]), self._clause(time.start())[0]
        if said is None or cues.ARRIVED.search(self.rest, opens, time.start()):
            return False
        since = (said.minute - self.site.horizon + _BEFORE_THE_END) % (DAY // (2 - said.is_certain))
        return since <= _BEFORE_THE_END + _AFTER_THE_END

    def _denials(self) -> Iterator[Mention]:
        for topic, cue in self.topics.items():
            for named in cue.finditer(self.rest):
                start, end = self._clause(named.start())
                last_thing = max(
                    (it.end for it in self.things if it.end <= named.start()), default=0
                )
                if cues.NONE.search(self.rest, max(start, last_thing, named.start() - 24), end):
                    yield self._said(topic, named, is_denied=True)

    def _cap(self) -> Iterator[Mention]:
        """Any rate but a resource's own rating, or the number that follows the word."""
        unit = rf"(?= ?(?:{re.escape(self.nouns.rate)}\b|kw\b|kilowatts?\b))"
        ratings = {it.rating for it in self.site.resources}
        rates = re.finditer(values.NUMBER + unit, self.rest, re.I)
        found = [it for it in rates if values.number_in(it[0]) not in ratings]
        if not found and (cue := cues.CAP.search(self.rest)):
            bare = re.compile(rf"{values.NUMBER}(?![:.h]\d| ?(?:[ap]m|%|min|hour))", re.I)
            found = list(bare.finditer(self.rest, cue.end(), self._clause(cue.end())[1]))[:2]
        yield from (self._said(Topic.CAP, it) for it in found[-1:])

    def _shift(self) -> Iterator[Mention]:
        duration, is_later = values.DURATION.search(self.rest), not cues.SOONER.search(self.rest)
        if duration and (cues.LATER.search(self.rest) or not is_later):
            before = self._clause(duration.start())[0], duration.start()
            is_of_one = any(cue.search(self.rest, *before) for cue in self.topics.values())
            if not (is_of_one or self._unit_before(duration.start())):
                yield self._said(Topic.EARLIER, duration, is_denied=is_later)

    def _levels(self) -> Iterator[Mention]:
        for level in values.LEVEL.finditer(self.rest):
            if unit := self._unit_before(level.start()):
                yield self._said(Topic.LEVEL, level, unit)
