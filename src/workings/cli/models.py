"""The flags of any command that can use a language model, and what they print."""

import json
import logging
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import click

from workings.cli import console
from workings.cli.options import settings_parameters
from workings.core.ports import Model
from workings.core.text import counted, dollars, visible
from workings.services.models import ModelOptions, model_options_from
from workings.services.options import request_of, variable_of


def model_parameters() -> Iterator[click.Option]:
    yield from settings_parameters(ModelOptions)
    yield click.Option(
        ["--verbose"],
        is_flag=True,
        expose_value=False,
        callback=_be_verbose,
        envvar=variable_of("verbose"),
        help="Log each step's time, each failed model, and the settings files that were read.",
    )


def model_options(options: dict[str, Any]) -> ModelOptions:
    """Takes what `model_parameters` gave out of a command's options."""
    chosen = request_of(ModelOptions, model_options_from(options))
    if chosen.dry_run and not chosen.model:
        raise click.UsageError("--dry-run shows what would be sent to a model. Add --model NAME.")
    return chosen


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        console.notice(record.getMessage())


def _be_verbose(context: click.Context, _option: click.Parameter, is_verbose: bool) -> None:
    """Only our own log: a library's could hold a header."""
    if is_verbose:
        log, handler = logging.getLogger("workings"), _Notices()
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        context.call_on_close(lambda: log.removeHandler(handler))
        context.call_on_close(lambda: log.setLevel(logging.NOTSET))
        if context.find_root().default_map:  # it was read before this flag was
            log.info("Read settings from workings.toml")


def print_plan(model: Model, *, as_json: bool) -> None:
    told: set[tuple[str, str]] = set()
    for call in model.planned:
        if as_json:
            sent = {"model": call.model, "url": call.url, "most_usd": f"{call.most_usd:f}"}
            click.echo(json.dumps({**sent, "body": call.body}))
            continue
        if (call.model, call.prompt.instructions) not in told:
            told.add((call.model, call.prompt.instructions))
            click.echo(f"\nTo {call.model}, at {call.url}:\n\n{call.prompt.instructions}\n")
        click.echo(f"  {visible(call.prompt.text)}")
    most = sum((call.most_usd for call in model.planned), Decimal())
    click.echo(
        f"\nNothing was sent. It would take {counted(len(model.planned), 'call')}, for at most"
        f" {dollars(most)}, beside {model.usage.cache_hits:,} answered from the cache."
        " A retry, or a later model in the chain, would reserve its own cost.",
        err=as_json,
    )
