"""The report on a comparison."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from workings.calculators.incident.engine.case import Case
from workings.calculators.incident.engine.outlook import Constraint, Risk
from workings.calculators.incident.engine.site import clock
from workings.core.documents import (
    ATTENTION,
    Banner,
    Block,
    Document,
    Medium,
    Paragraph,
    Plot,
    Point,
    Points,
    Section,
    Series,
    Spread,
    Spreads,
    Stroke,
    Table,
    Tone,
)
from workings.core.findings import Instance, Level
from workings.core.refusals import Refusal
from workings.core.results import Cell, Run
from workings.core.text import counted, listed, quoted
from workings.reports import parts

TONES: dict[str | None, Tone] = {
    Risk.LOW: Tone.GOOD,
    Risk.MEDIUM: Tone.WARN,
    Risk.HIGH: Tone.BAD,
    Risk.CRITICAL: Tone.BAD,
}
_CONSTRAINTS = {
    Constraint.QUEUE: "the queue, whose end is never reached",
    Constraint.STOCK: "the hired stock, which runs out",
    Constraint.STAFF: "the hours in which nobody is there to make a swap",
    Constraint.CAP: "the cap on the shared supply",
    Constraint.UTILISATION: "the number of {resources}, which are nearly always busy",
    Constraint.DEADLINES: "the deadlines themselves",
}
_IN_A_TABLE = ("on_time_pct", "gain", "at_risk", "unmet", "site_cost", "response_cost", "cost")
_FOOTER = "The intervals allow for sampling, and not for a site that differs from its file."


def document(runs: Sequence[Run[Case]], refused: Sequence[Refusal], medium: Medium) -> Document:
    sections = [Section("", [_every_plan(runs)])] * (medium is Medium.TABLE)
    sections += parts.refused_sections(refused, medium)
    for run in runs if medium is not Medium.TABLE else ():
        sections += (it for it in _Report(run, medium).sections(len(runs) > 1) if it.blocks)
    subtitle = runs[0].result.subject if len(runs) == 1 else counted(len(runs), "site")
    return Document("Response plans", subtitle, sections, _FOOTER)


def _every_plan(runs: Sequence[Run[Case]]) -> Table:
    rows = [
        (
            run.case.name,
            it["name"],
            "yes" * (it["name"] == run.result.answer["recommended"]),
            *(Decimal(it[key]) for key in _IN_A_TABLE),
        )
        for run in runs
        for it in run.result.answer["plans"]
    ]
    return Table(("site", "plan", "recommended", *_IN_A_TABLE), rows)


class _Report:
    def __init__(self, run: Run[Case], medium: Medium) -> None:
        self.run, self.result = run, run.result
        self.medium, self.is_brief = medium, medium is Medium.SCREEN
        self.answer, self.nouns, self.plans = (
            run.result.answer,
            run.case.nouns,
            run.result.answer["plans"],
        )
        self.chosen = next(it for it in self.plans if it["name"] == self.answer["recommended"])
        self.tables: Any = run.result.breakdowns

    def sections(self, is_one_of_many: bool) -> Iterator[Section]:
        title = self.result.subject * is_one_of_many
        yield Section(title, list(self._head()), is_chapter=is_one_of_many)
        yield Section(
            ATTENTION, parts.findings_blocks(self.result, Level.ATTENTION, "points", self.medium)
        )
        yield Section("Check how your words were read", self._described())
        yield Section("", [self._plans(), self._futures(), *self._risks()])
        yield Section("What each lever is worth, in points", self._table("levers"))
        yield Section("What if: the share on time, in per cent", self._table("what_ifs"))
        yield Section("The search", list(self._search()))
        if not self.is_brief:
            yield Section("The shared load", [self._load()])
            yield Section("Where the site's own hours go", self._table("hours"))
            yield Section("Habits that we assumed", parts.defaults_blocks(self.result, "points"))
            note = (
                "The times are those of an average night. Whatever comes free takes the lowest"
                " place that is waiting. One that is down for a hired or fast supply is kept for"
                " it, until an hour past its time."
            )
            yield Section(
                "Tonight's order of work", [Paragraph(note), *self._table("work")], is_chapter=True
            )
            yield Section(
                "Where each figure comes from",
                [parts.figure_table(self.result.figures)],
                is_chapter=True,
            )
        yield Section("", parts.findings_blocks(self.result, Level.NOTICE, "points", self.medium))

    def _table(self, name: str) -> list[Block]:
        return parts.as_table(self.tables[name]) if self.tables[name].rows else []

    def _head(self) -> Iterator[Block]:
        answer, failed = self.answer, self.answer["failed"]
        yield Banner(answer["verdict"], " ".join(self._conclusion()), TONES[answer["verdict"]])
        typed = [f"{it}." for it in self.run.case.changes if not (it.said or it.subject)]
        sentences = [
            "This site is synthetic." * answer["synthetic"],
            f"Out of service: {listed(failed)}." if failed else "Nothing is out of service.",
            *typed,
            f"Each plan met the same nights: {counted(answer['trials'], 'trial')}, seed"
            f" {answer['seed']}, {answer['rules']} rules.",
        ]
        yield Paragraph(" ".join(filter(None, sentences)), quiet=True)

    def _conclusion(self) -> Iterator[str]:
        chosen, nothing, units = self.chosen, self.plans[0], self.nouns.units
        if chosen is nothing:
            yield f"Do nothing: {chosen['on_time_pct']}% of {units} are on time."
            yield "No other plan gains a whole point, or does as well for less."
            return
        yield (
            f"Take {quoted(chosen['name'], 80)}: {chosen['on_time_pct']}% of {units} are on time,"
            f" against {nothing['on_time_pct']}% if nothing is done."
        )
        extra = self.result.figures["extra_cost"]
        interval = f" ({' to '.join(chosen['gain_interval'])}, at 95%)" * bool(
            chosen["gain_interval"]
        )
        yield f"The gain is {chosen['gain']} points{interval}."
        yield f"It costs {extra} more." if extra.exact >= 0 else f"It saves {str(extra)[1:]}."
        yield (
            f"It does better on {chosen['nights_better_pct']}% of nights, and worse on"
            f" {chosen['nights_worse_pct']}%."
        )
        second = self.answer["runner_up"]
        if second["name"] != nothing["name"] and second["interval"]:
            yield (
                f"Against {quoted(second['name'], 80)}, the difference is"
                f" {' to '.join(second['interval'])} points."
            )
            if Decimal(second["lead"]) < 1:
                yield "That is too close to count, so cost decides."

    def _described(self) -> list[Block]:
        kept, points = self.run.case.changes_under(self.run.choices), []
        for change in self.run.case.changes:
            if change.said:
                notes = " It was held to what this site allows." * change.is_clamped
                notes += " This was ignored." * (change not in kept)
                details = [Instance(change.said.column, quoted(change.said.text, 90))]
                points.append(
                    Point(f"{change}.{notes}", Tone.WARN if notes else Tone.PLAIN, details)
                )
        return [Points(points)] if points else []

    def _plans(self) -> Table:
        def row(it: dict[str, Any]) -> dict[str, Cell]:
            money, priority = self.nouns.currency, it["priority_on_time_pct"]
            cells = {
                "Plan": it["name"],
                "On time, %": Decimal(it["on_time_pct"]),
                "Gain": Decimal(it["gain"]),
                "At 95%": " to ".join(it["gain_interval"]) * (it is not self.plans[0]),
                "At risk": it["at_risk"],
                f"Unmet, {self.nouns.quantity}": Decimal(it["unmet"]),
            }
            if self.is_brief:
                return cells | {f"Cost, {money}": Decimal(it["cost"])}
            return cells | {
                **({"Priority, %": Decimal(priority)} if priority else {}),
                "Nine nights in ten": f"{it['on_time_5th_pct']} to {it['on_time_95th_pct']}",
                f"Supply, {money}": Decimal(it["site_cost"]),
                f"Response, {money}": Decimal(it["response_cost"]),
            }

        return Table.of(list(map(row, self.plans)))

    def _futures(self) -> Spreads:
        rows = self.tables["futures"].rows
        spreads = [
            Spread(
                it["name"],
                Decimal(it["on_time_pct"]),
                [(row[0], Decimal(row[n])) for row in rows if row[n]],
                TONES[it["risk"]],
            )
            for n, it in enumerate(self.plans, start=1)
        ]
        return Spreads(spreads, "The nights, by their share on time, in per cent")

    def _risks(self) -> Iterator[Block]:
        chances, points = {row[0]: row for row in self.tables["units"].rows}, []
        for n, it in enumerate(self.plans, start=1):
            if it is self.chosen or n == 1 or not self.is_brief:
                named = (f"{id} ({chances[id][n]}%)" for id in it["units_at_risk"])
                risks = listed(named, most=6 if self.is_brief else 40)
                constraint = _CONSTRAINTS[it["constraint"]].format(resources=self.nouns.resources)
                text = f"At risk, with each one's chance: {risks}." if risks else "None is at risk."
                text += f" What binds is {constraint}."
                points.append(Point(text, TONES[it["risk"]], lead=it["name"] + "."))
        yield Points(points)

    def _search(self) -> Iterator[Block]:
        if (search := self.answer["search"]) is None:
            return
        verdict = (
            "It held on every fresh seed."
            if search["confirmed"]
            else "It did not hold on every fresh seed, and is left out."
        )
        verdict = verdict if search["is_new"] else "That is one of your own."
        yield Paragraph(f"Plans tried: {search['tried']}. The pick: {search['pick']}. {verdict}")
        frontier = [(cost, pct) for _, pct, cost in self.tables["frontier"].rows]
        compared = [(Decimal(it["cost"]), Decimal(it["on_time_pct"])) for it in self.plans]
        series = [
            Series("The best at each cost", frontier, Stroke.DOTS),
            Series("The plans above", compared, Stroke.DOTS),
        ]
        yield Plot(series, "On time, %", f"Cost, {self.nouns.currency}")
        yield from self._table("frontier")
        if search["is_new"]:
            yield Paragraph(
                "The pick against the best of your own, on nights that the search never saw:"
            )
            yield from self._table("retrials")

    def _load(self) -> Plot:
        rows, site = self.tables["load"].rows, self.run.case.site(self.run.choices)
        shown = sorted({0, self.plans.index(self.chosen)})
        series = [
            Series(self.plans[n]["name"], [(Decimal(it[0]), it[n + 1]) for it in rows])
            for n in shown
        ]
        named = (it for it in self.run.case.plans if it.name == self.chosen["name"])
        caps = {site.cap, *(it.cap_at(site) for it in named)}
        for cap in sorted(it for it in caps if it is not None):
            ends = [(Decimal(at), Decimal(f"{cap:g}")) for at in (site.now, site.horizon)]
            series.append(Series("The cap", ends, Stroke.LIMIT))
        step = 60 * (1 + (site.horizon - site.now) // 720)
        ticks = [
            (Decimal(at), clock(at))
            for at in range(site.now + -site.now % step, site.horizon + 1, step)
        ]
        ticks = ticks or [(Decimal(site.now), clock(site.now))]
        return Plot(series, f"Mean shared load, {self.nouns.rate}", "Time", ticks)
