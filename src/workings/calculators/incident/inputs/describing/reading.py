"""From mentions to changes, each held to a site that can exist."""

import re
from collections.abc import Iterator
from dataclasses import replace

from workings.calculators.incident.engine.changes import Change, Topic, spare
from workings.calculators.incident.engine.site import DAY, Site
from workings.calculators.incident.inputs.describing import model, rules, values
from workings.calculators.incident.inputs.describing.mentions import Mention
from workings.calculators.incident.inputs.describing.things import things_in
from workings.calculators.incident.inputs.entries import NounsEntry
from workings.calculators.incident.inputs.times import When, as_now, as_promised
from workings.core.findings import Finding, Instance, Level
from workings.core.ports import Model
from workings.core.sources import Span
from workings.core.text import quoted, tidy

_SOURCE = "the description"
_CLAUSE = re.compile(r"\w.*?(?:[.,;!?](?= |$)|$)", re.M)
_MOST_MINUTES = 720


def described(
    typed: str, site: Site, nouns: NounsEntry, models: Model | None = None
) -> tuple[list[Change], list[Finding]]:
    """Where two mentions disagree, the later counts."""
    text, findings = "\n".join(map(tidy, typed.splitlines())), []
    (reply,) = models.ask([model.prompt_for(text)]) if models else [None]
    if reply is None or reply.value is None:
        mentions, reader = rules.mentions_in(text, site, nouns), "rules"
    else:
        mentions, reader = reply.value, reply.model
    if reply:
        findings.append(Finding("incident.read-by", f"It was read by {reader}.", Level.NOTICE))
    changes, used = dict[tuple[Topic, str], Change](), set[int]()
    for mention in sorted(mentions, key=lambda it: it.topic is not Topic.NOW):
        now = changes.get((Topic.NOW, "")) if mention.topic is not Topic.NOW else None
        start = max(text.lower().find(mention.words.lower()), 0)
        letters = range(start, start + len(mention.words))
        span = Span(_SOURCE, column=f"letters {start + 1}-{letters.stop}", text=mention.words)
        for change in _changes(mention, now.applied_to(site) if now else site, nouns):
            changes[change.about] = replace(change, said=span)
            used.update(letters)
    clauses = (it for it in _CLAUSE.finditer(text) if used.isdisjoint(range(*it.span())))
    if unused := tuple(Instance(_SOURCE, quoted(it[0], 120)) for it in clauses):
        message = "Nothing was taken from these words."
        findings.append(Finding("incident.not-used", message, count=len(unused), instances=unused))
    return list(changes.values()), findings


def _changes(mention: Mention, site: Site, nouns: NounsEntry) -> Iterator[Change]:
    topic, things = mention.topic, things_in(mention.subject, site, nouns)
    is_of_units = topic in (Topic.LEVEL, Topic.DEADLINE)
    ids = [id for it in things if it.is_unit == is_of_units for id in it.ids]
    if topic in (Topic.FAILED, Topic.WORKING):
        yield from (Change(topic, id) for id in ids)
    elif topic in (Topic.REPAIR, Topic.BUFFER) and mention.is_denied:
        yield Change(topic)
    elif topic is not Topic.BUFFER or site.buffer:
        value, least, most = _value(mention, site, sum(it.count for it in things))
        if value is not None:
            held = float(min(max(value, least), most))
            yield from (
                Change(topic, id, held, is_clamped=held != value)
                for id in (ids if is_of_units else [""])
            )


def _value(mention: Mention, site: Site, count: int) -> tuple[float | None, float, float]:
    """With the least and the most that it could be."""
    match mention.topic:
        case Topic.MORE_FAILED:
            return count or None, 0, len(spare(site))
        case Topic.CAP:
            return values.number_in(mention.value), 0, sum(it.rating for it in site.resources)
        case Topic.LEVEL:
            return values.level_in(mention.value), 0, 100
        case Topic.EARLIER:
            minutes = values.minutes_in(mention.value)
            return (
                minutes and minutes * (-1 if mention.is_denied else 1),
                -_MOST_MINUTES,
                _MOST_MINUTES,
            )
    said = values.clock_in(mention.value)
    if said is None:
        return None, 0, 0
    turns = [When((said.minute + it) % DAY) for it in (0, DAY // 2)[: 2 - said.is_certain]]
    if mention.topic is Topic.NOW:
        moments = [as_now(it, site) for it in turns]
        return min(moments, key=lambda it: (it < site.now - 120, it)), -DAY, site.horizon
    moments = [as_promised(it, site.now) for it in turns]
    likeliest = site.horizon if mention.topic is Topic.DEADLINE else (site.now + site.horizon) / 2
    return min(moments, key=lambda it: abs(it - likeliest)), site.now, site.now + DAY
