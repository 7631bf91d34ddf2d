"""The commands that every calculator gets: its own verb, and `init`."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from shlex import quote
from typing import Any

import click

from workings.api.calling import Opened, opened
from workings.api.files import write_file
from workings.cli import console
from workings.cli.actions import command_for
from workings.cli.asking import with_answers
from workings.cli.console import Exit
from workings.cli.models import model_options, model_parameters, print_plan
from workings.cli.options import flag_of, offline_option, parameters_of, request_from, variable_of
from workings.core.calculator import AnyCalculator
from workings.core.documents import Medium
from workings.core.ports import Ports
from workings.core.refusals import Ask, RefusedError
from workings.core.text import listed
from workings.services import refusals, running
from workings.services.models import ModelOptions, ports_for
from workings.services.reporting import SUFFIXES, Format, document_of, report
from workings.services.starters import starter_files

_REVIEW = "review"


def group_for(calculator: AnyCalculator) -> click.Group:
    verb = click.Command(
        calculator.verb,
        callback=lambda **options: _calculate(calculator, **options),
        params=[*parameters_of(calculator.request_type), *_common(calculator)],
        help=f"{calculator.summary}\n\nA PATH is a file, a folder or a wildcard.",
    )
    init = click.Command(
        "init",
        callback=lambda folder: _init(calculator, folder),
        params=[click.Argument(["folder"], type=click.Path(path_type=Path), default=".")],
        help="Write commented starter files to edit.",
    )
    actions = [command_for(calculator, action) for action in calculator.actions]
    return click.Group(calculator.name, [verb, init, *actions], help=calculator.summary)


def _common(calculator: AnyCalculator) -> Iterator[click.Option]:
    file = click.Path(dir_okay=False, readable=False, path_type=Path)
    for keepsake in calculator.keepsakes:
        yield click.Option([f"--save-{keepsake.name}"], type=file, help=keepsake.description)
    formats = click.Choice([format.value for format in Format], case_sensitive=False)
    yield click.Option(
        ["--format"], type=formats, envvar=variable_of("format"), help="By default, text."
    )
    yield click.Option(
        ["--output", "-o"], type=file, help="Write the report here. Its suffix sets the format."
    )
    yield click.Option(
        ["--fail-on"],
        type=click.Choice([*map(str, calculator.verdicts), _REVIEW], case_sensitive=False),
        multiple=True,
        metavar="VERDICT|review",
        help="Exit with 1 if a result has this verdict, or anything to review.",
    )
    yield from model_parameters()
    yield offline_option()
    yield click.Option(
        ["--no-record"], is_flag=True, expose_value=False, help="Keep no record of this run."
    )


def _calculate(
    calculator: AnyCalculator,
    format: str | None,
    output: Path | None,
    fail_on: tuple[str, ...],
    offline: bool,
    **options: Any,
) -> None:
    chosen = _format(format, output)
    keepsakes = {
        keepsake: options.pop(f"save_{keepsake.name}") for keepsake in calculator.keepsakes
    }
    models = model_options(options)
    files = opened(calculator.request_type, calculator.suffixes, options)
    batch, ports = _run(calculator, files, models, offline=offline)
    console.tell(batch.refused)
    if ports.model and models.dry_run:
        print_plan(ports.model, as_json=chosen is Format.JSON)
        sys.exit(Exit.REFUSED if batch.refused else 0)
    if batch.runs:
        writes = [(path, k.write(batch.runs), k.name) for k, path in keepsakes.items() if path]
        if output:
            with console.meter() as meter:
                meter("Writing", 0, 1)
                writes.append((output, report(batch, chosen), ""))
        else:
            print_report(batch, chosen)
        for path, data, replaces in writes:
            # A keepsake may replace the older one that it was made from.
            write_file(
                path, data, [p for p in files.paths if p != Path(options.get(replaces) or "")]
            )
            console.notice(f"Wrote {path}")
    if not batch.is_whole:
        console.tell([] if chosen is Format.TEXT and not output else _withheld(batch))
        sys.exit(Exit.REFUSED)
    if any(r.verdict in fail_on or (_REVIEW in fail_on and r.questions) for r in batch.results):
        sys.exit(Exit.CHECK_FAILED)


def _withheld(batch: running.Batch) -> list[Any]:
    """One of each kind, for a user who cannot see the report."""
    return list({r.code: r for result in reversed(batch.results) for r in result.refusals}.values())


def _format(format: str | None, output: Path | None) -> Format:
    by_suffix = output and SUFFIXES.get(output.suffix.lower())
    if output and not (format or by_suffix):
        raise click.UsageError(f"End --output with {listed(SUFFIXES, 'or')}, or add --format.")
    typed = (
        click.get_current_context().get_parameter_source("format")
        is click.core.ParameterSource.COMMANDLINE
    )
    chosen = Format(format) if format and (typed or not by_suffix) else by_suffix or Format.TEXT
    if chosen in (Format.PDF, Format.XLSX) and not output and sys.stdout.isatty():
        raise click.UsageError(f"A terminal cannot show this format. Add --output report.{chosen}.")
    return chosen


def _run(
    calculator: AnyCalculator, files: Opened, models: ModelOptions, *, offline: bool
) -> tuple[running.Batch, Ports]:
    options: Mapping[str, Any] = files.options
    asked: set[Ask] = set()
    while True:
        request = request_from(calculator.request_type, options)
        with console.meter() as meter:
            ports = ports_for(models, Ports(console.notice, meter, offline))
            batch = running.run(calculator, request, unread=files.unread, ports=ports)
        answered = console.can_ask() and with_answers(
            calculator.request_type, options, batch.refused, asked
        )
        if not answered:
            return batch, ports
        options = answered


def print_report(batch: running.Batch, format: Format) -> None:
    if format is Format.TEXT:
        console.show(document_of(batch, Medium.SCREEN))
    else:
        click.echo(report(batch, format), nl=False)


def _init(calculator: AnyCalculator, folder: Path) -> None:
    files = {folder / name: source for name, source in starter_files(calculator).items()}
    try:
        if taken := [path for path in files if path.exists()]:
            raise RefusedError(
                *(refusals.WOULD_OVERWRITE.at(str(p), what="already there") for p in taken)
            )
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise refusals.CANNOT_WRITE.error(str(folder), cause=error.strerror) from None
    for path, source in files.items():
        write_file(path, source.data)
    console.notice(f"Wrote {listed(path.name for path in files)}. Edit them, then run:")
    click.echo(starter_command(calculator, folder))


def starter_command(calculator: AnyCalculator, folder: Path) -> str:
    files = starter_files(calculator)
    words = ["workings", calculator.name, calculator.verb]
    for name, given in calculator.starter_options.items():
        for value in given if isinstance(given, list) else [given]:
            words += [flag_of(name)] * (name != "sources")
            words.append(quote((folder / value).as_posix() if value in files else value))
    return " ".join(words)
