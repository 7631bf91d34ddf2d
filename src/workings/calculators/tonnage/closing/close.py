"""Closes a month, or restates one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from workings.calculators.tonnage.assembly.extraction import Export, extract
from workings.calculators.tonnage.closing import carrying, months, refusals
from workings.calculators.tonnage.closing.carrying import TICKETS, Options
from workings.calculators.tonnage.closing.closed import Closed, is_repeated_in
from workings.calculators.tonnage.closing.request import CloseRequest
from workings.calculators.tonnage.closing.restating import inputs_again
from workings.calculators.tonnage.closing.statement import Adjustment, Line, Statement
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.request import MonthRequest, StationsRequest
from workings.core.actions import Reported
from workings.core.archive import Archive, Issued
from workings.core.moments import DAY, NO_MOMENT
from workings.core.ports import Ports
from workings.core.reasons import checked_reason
from workings.core.refusals import Ask, Refusal, RefusedError
from workings.core.results import Run
from workings.core.text import listed

_STRAY = 5  # a month with this many times fewer tickets than another is only its overspill


def close(request: CloseRequest, archive: Archive, ports: Ports) -> Reported:
    closed = Closed(archive)
    reason = (
        checked_reason(request.reason)
        if request.reason or (request.restate and not request.preview)
        else ""
    )
    options = carrying.settings(request, closed, request.month) | carrying.typed(request)
    tickets = _tickets_by_month(StationsRequest.model_validate(options))
    month = request.month or _month_among(tickets, closed, restating=request.restate)
    standing = closed.reports.get(month)
    if standing is None and request.restate:
        raise refusals.NOT_CLOSED.error("", month=months.in_words(month))
    if (tickets and month not in tickets) or not (standing or request.has_tickets):
        raise refusals.NO_EXPORT.error("", month=months.in_words(month))
    if standing and not (request.restate or request.preview or request.has_tickets):
        return Reported(standing, ())
    if carried := carrying.settings(request, closed, month):
        ports.notice(f"Carried forward: {listed(carrying.in_words(carried))}.")
    closing = _Closing(closed, month, carried | carrying.typed(request), reason)
    if standing is None:
        return closing.first(preview=request.preview)
    return closing.again(standing, restate=request.restate, preview=request.preview)


def _tickets_by_month(request: StationsRequest) -> Counter[str]:
    """Empty if no file has dates. Raises RefusedError if none can be read."""
    found: Counter[str] = Counter()
    sources, refused = [source for name in TICKETS for source in getattr(request, name)], []
    for source in sources:
        try:
            export = extract(source, request)
        except RefusedError as error:
            refused.append(error.refusals)
            continue
        if not isinstance(export, Export):
            raise refusals.NOT_AN_EXPORT.error(source.name)
        for moments in (sheet.ledger.moment for sheet in export.sheets):
            days, counts = np.unique(moments[moments != NO_MOMENT] // DAY, return_counts=True)
            for day, count in zip(days.tolist(), counts.tolist(), strict=True):
                found[months.month_of(date.fromordinal(day))] += count
    if refused and len(refused) == len(sources):
        raise RefusedError(*(refusal for its in refused for refusal in its))
    return found


def _month_among(tickets: Counter[str], closed: Closed, *, restating: bool) -> str:
    if not tickets:
        raise refusals.WHICH_MONTH.error("", why="The tickets have no dates", example="2026-03")
    most = max(tickets.values())
    main = [month for month in sorted(tickets) if tickets[month] * _STRAY >= most]
    fitting = [
        m for m in (sorted(tickets) if restating else main) if (m in closed.reports) == restating
    ] or main
    if len(fitting) > 1:
        why = f"The tickets are of {listed(map(months.in_words, fitting))}"
        raise refusals.WHICH_MONTH.error(
            "", ask=Ask("month", tuple(fitting)), why=why, example=fitting[0]
        )
    return fitting[0]


class _Closing:
    def __init__(self, closed: Closed, month: str, options: Options, reason: str) -> None:
        self._closed, self._month, self._options, self._reason = closed, month, options, reason
        self._name = months.in_words(month)
        self._cause = f"calculated for the closing of {month}"

    def first(self, *, preview: bool) -> Reported:
        """Even a preview's runs are recorded, so that they can be reviewed."""
        request, runs, refused = self._calculated(self._options)
        runs = self._closed.archive.record(request, runs, self._cause)
        statement = Statement(month=self._month, gaps=tuple(self._gaps(runs, refused)))
        if statement.gaps and not (self._reason or preview):
            refused = [
                *refused,
                refusals.HAS_GAPS.at("", month=self._name, gaps=" ".join(statement.gaps)),
            ]
        elif not preview:
            return Reported(
                self._closed.archive.issue(self._draft(statement, runs), request, runs), runs
            )
        return Reported(self._draft(statement, runs), runs, refused)

    def again(self, standing: Issued, *, restate: bool, preview: bool) -> Reported:
        archive = self._closed.archive
        request, runs, refused = self._calculated(
            inputs_again(self._closed, self._month, self._options)
        )
        draft = self._restatement(standing, runs, refused)
        was, now = Statement.of(standing), Statement.of(draft)
        if not (refused or now.restated) and now.has_the_figures_of(was):
            if not restate:
                return Reported(standing, runs)
            if (now.earlier, now.prior_period) == (was.earlier, was.prior_period):
                raise refusals.NOTHING_TO_RESTATE.error("", month=self._name)
        if preview or refused:
            return Reported(draft, runs, refused)
        if restate:
            runs = archive.record(request, runs, self._cause, self._reason)
            return Reported(
                archive.issue(self._restatement(standing, runs, ()), request, runs), runs
            )
        if now.restated:
            archive.record(request, runs, self._cause)  # for the next closing's prior-period line
        day = standing.at and standing.at.date()
        return Reported(
            draft,
            runs,
            [refusals.ALREADY_CLOSED.at("", month=self._name, author=standing.author, day=day)],
        )

    def _restatement(
        self, standing: Issued, runs: Sequence[Run[Case]], refused: Sequence[Refusal]
    ) -> Issued:
        lines, cases = self._closed.lines(self._month), [run.case for run in runs]
        restated = tuple(it for line in lines for it in self._closed.adjustments(line, cases))
        gaps = (*self._gaps(runs, refused), *self._left_out(lines, restated))
        statement = Statement(month=self._month, superseded=lines, restated=restated, gaps=gaps)
        return replace(self._draft(statement, runs), supersedes=standing.id)

    def _calculated(
        self, options: Options
    ) -> tuple[MonthRequest, Sequence[Run[Case]], Sequence[Refusal]]:
        request = carrying.month_request(options, self._closed, self._month)
        runs, refused = self._closed.archive.calculate(request)
        if not runs:
            raise RefusedError(*refused)
        return request, runs, refused

    def _draft(self, statement: Statement, runs: Sequence[Run[Case]]) -> Issued:
        closed = self._closed
        earlier = [name for name in closed.reports if is_repeated_in(self._month, name)]
        prior_period, compared = closed.prior_period(self._month, [run.case for run in runs])
        statement = replace(
            statement,
            earlier=tuple(line for name in earlier for line in closed.lines(name)),
            prior_period=tuple(prior_period),
            compared=tuple(compared),
        )
        return Issued(
            name=self._month,
            data=statement.with_runs(runs).as_data(),
            runs=tuple(run.result.id for run in runs),
            reason=self._reason,
            draws_on=tuple(closed.reports[name].id for name in earlier),
            amends=tuple(dict.fromkeys(closed.reports[it.month].id for it in prior_period)),
        )

    def _gaps(self, runs: Sequence[Run[Case]], refused: Sequence[Refusal]) -> Iterator[str]:
        yield from (f"{refusal.where or 'An input'} was refused." for refusal in refused)
        if withheld := [r.case.terms.title for r in runs if r.result.withholds_headline]:
            yield f"No balance can be struck for {listed(filter(None, withheld)) or 'the station'}."
        for line in self._closed.lines(months.before(self._month)):
            if not any(line.is_of(run.case.terms.station) for run in runs):
                yield (
                    f"{line.title or 'The station'} was in last month's closing, and has no"
                    " tickets."
                )

    def _left_out(self, lines: Sequence[Line], restated: Sequence[Adjustment]) -> Iterator[str]:
        taken = {(it.station, it.ticket) for it in restated}
        known = (it for line in lines for it in self._closed.known(line))
        if tickets := [it.ticket for it in known if (it.station, it.ticket) not in taken]:
            yield f"A later closing listed changes that are not in these files: {listed(tickets)}."
