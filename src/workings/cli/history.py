"""`workings runs`, `show`, `log` and `diff`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from workings.api import finding, recorded
from workings.cli import console
from workings.cli.options import Command, record_parameters
from workings.cli.output import Output, output_parameters
from workings.core import wire
from workings.core.text import counted, listed
from workings.services.record import listings
from workings.services.record.pricing import price_deferred
from workings.services.reporting import Format, Printable

_RESULT = click.Path(readable=False)
_RUNS_ON_SCREEN, _CHANGES_ON_SCREEN = 20, 8
_limit = click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="The latest N. By default, a screenful, or all in a file.",
)


def _command() -> Callable[[Callable[..., None]], Command]:
    return click.command(cls=Command, params=[*output_parameters(), *record_parameters("project")])


@_command()
@click.argument("words", nargs=-1)
@click.option("--calculator", metavar="NAME")
@click.option("--verdict", metavar="VERDICT")
@click.option("--from", "from_", metavar="DATE", help="Periods that reach this day.")
@click.option("--to", metavar="DATE", help="Periods that have begun by this day.")
@click.option("--open", is_flag=True, help="Only those with open questions.")
@click.option("--all", is_flag=True, help="Also those that a later run has replaced.")
@_limit
def runs(words: tuple[str, ...], project: str | None, limit: int | None, **options: Any) -> None:
    """List the recorded runs and frozen reports, newest first.

    WORDS pick runs by their subject, such as a station's name.
    """
    output, within = Output.taken_from(options), finding.project_named(project)
    most = limit or (_RUNS_ON_SCREEN if output.is_the_screen else None)
    wanted = recorded.run_filter(within, words=" ".join(words), **options)
    rows = listings.runs_in(within, wanted, most)
    frozen = (
        []
        if words or any(options[n] for n in options if n != "all")
        else listings.reports_in(within)[:most]
    )
    document = partial(listings.runs_document, rows, frozen, within.name)
    output.give(Printable(document, lambda: map(wire.plain, rows)))
    _tell_of_more(len(rows), most, limit)
    if others := [name for name in listings.projects_in(within.store) if name != within.name]:
        console.notice(f"Other projects, for --project: {listed(others)}.")


@_command()
@click.argument("result", type=_RESULT)
def show(result: str, project: str | None, **options: Any) -> None:
    """Give a run or a frozen report again, and say whether it is current.

    RESULT is the start of an id, `last`, a closed month, or a file written with --format json.
    """
    output = Output.taken_from(options)
    report, currency = recorded.shown(finding.project_named(project), result)
    output.give(report)
    if report.frozen or output.format is not Format.TEXT or output.path:
        console.notice(str(currency))


@_command()
@click.argument("result", required=False, type=_RESULT)
@click.option(
    "--subject", default="", metavar="WORDS", help="Only changes to subjects with these words."
)
@click.option(
    "--overrides",
    is_flag=True,
    help="List the decisions, withdrawn ones too, in place of the changes.",
)
@click.option("--price", is_flag=True, help="First price the changes that were deferred.")
@_limit
def log(
    result: str | None,
    subject: str,
    overrides: bool,
    price: bool,
    project: str | None,
    limit: int | None,
    **options: Any,
) -> None:
    """List every change, with its author and what it was worth.

    With RESULT, only the changes to that run's subject and period.
    """
    output, within = Output.taken_from(options), finding.project_named(project)
    only = finding.one_run(within, result) if result else None
    within = within.called(only.project) if only else within
    if price:
        console.notice(f"Priced {counted(price_deferred(within), 'deferred change')}.")
    if overrides:
        rows = listings.overrides_in(within, only, subject)[-(limit or 0) :]
        output.give(
            Printable(partial(listings.overrides_document, rows), lambda: map(wire.plain, rows))
        )
        return
    most = limit or (_CHANGES_ON_SCREEN if output.is_the_screen else None)
    changes = listings.changes_in(within, only, subject, most)
    output.give(listings.change_log(changes, "Changes", within.name))
    _tell_of_more(len(changes), most, limit)


@_command()
@click.argument("before", type=_RESULT)
@click.argument("after", type=_RESULT)
def diff(before: str, after: str, project: str | None, **options: Any) -> None:
    """List every figure that differs between two runs, or two result files."""
    output = Output.taken_from(options)
    output.give(recorded.difference(finding.project_named(project), before, after))


def _tell_of_more(count: int, most: int | None, limit: int | None) -> None:
    if count == most and not limit:
        console.notice(f"These are the latest {most}. For more, add --limit N or --output FILE.")
