"""A calculator's other commands, made from its actions."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from workings.api.calling import opened
from workings.api.files import DiskFolder
from workings.cli import console
from workings.cli.models import model_options, model_parameters, print_plan
from workings.cli.options import offline_option, parameters_of, request_from
from workings.core.actions import Action
from workings.core.calculator import AnyCalculator
from workings.core.documents import Medium
from workings.core.ports import Ports
from workings.core.refusals import RefusedError
from workings.services.models import ports_for


def command_for(calculator: AnyCalculator, action: Action) -> click.Command:
    def perform(folder: Path, format: str, offline: bool, **options: Any) -> None:
        models = model_options(options)
        files = opened(action.request_type, calculator.suffixes, options)
        if files.unread:
            raise RefusedError(*files.unread)
        request = request_from(action.request_type, files.options)
        with console.meter() as meter:
            ports = ports_for(models, Ports(console.notice, meter, offline))
            done = action.run(request, ports, DiskFolder(folder))
        if ports.model and models.dry_run:
            print_plan(ports.model, as_json=format == "json")
            return
        if format == "json":
            click.echo(json.dumps(done.data))
        else:
            console.show(done.document(Medium.SCREEN))
        console.notice(f"The rest is in {folder}")
        if not done.passed:
            sys.exit(console.Exit.CHECK_FAILED)

    folder = click.Path(file_okay=False, path_type=Path)
    common = [
        click.Option(
            ["--folder"],
            type=folder,
            default=action.folder,
            show_default=True,
            help="Where its files are kept.",
        ),
        click.Option(["--format"], type=click.Choice(["text", "json"]), default="text"),
        *model_parameters(),
        offline_option(),
    ]
    params = [*parameters_of(action.request_type), *common]
    return click.Command(action.name, callback=perform, params=params, help=action.summary)
