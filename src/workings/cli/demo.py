"""`workings demo`."""

from typing import Any

import click

from workings.api.calling import record_options
from workings.cli import console
from workings.cli.calculators import tell_of_the_record
from workings.cli.options import record_parameters
from workings.cli.output import SCREEN
from workings.core.ports import Ports
from workings.records.home import store_address
from workings.services import registry
from workings.services.projects import DEMO, calculation
from workings.services.reporting import printable
from workings.services.starters import starter_request


@click.command(params=record_parameters("no_record"))
def demo(**options: Any) -> None:
    """Run every calculator on its bundled example."""
    # A team's store is no place for examples.
    record = None if store_address() else record_options({**options, "project": DEMO})
    for calculator in registry.calculators():
        name = calculator.name
        # A first look should not wait for a download.
        made = calculation(
            calculator, starter_request(calculator), record, ports=Ports(offline=True)
        )
        batch, unrecorded = made.recorded()
        SCREEN.give(printable(batch))
        console.notice(
            f"\nThis example is invented. For its files, run: workings {name} init my-{name}\n"
        )
        if made.archive:
            tell_of_the_record(batch, unrecorded, DEMO)
