"""`workings reader`: the model that reads notes."""

import sys
from pathlib import Path

import click

from workings.cli import console
from workings.core.ports import Ports

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def reader() -> None:
    """Manage the model that reads notes."""


@reader.command()
@click.option("--reader-model", type=_FOLDER, help="A model folder that you trained.")
@click.option(
    "--to", type=_FOLDER, help="Also copy it here, to carry to a machine with no network."
)
def fetch(reader_model: Path | None, to: Path | None) -> None:
    """Download and build the model now, rather than at its first use."""
    from workings.calculators.tonnage.readers.local.default import fetched
    from workings.calculators.tonnage.readers.local.fetching import carry
    from workings.calculators.tonnage.readers.local.model import (
        SHIPPED,
        Model,
        ModelUnavailableError,
    )
    from workings.services.refusals import CANNOT_WRITE

    model = Model(reader_model or SHIPPED)
    try:
        with console.meter() as meter:
            built = fetched(model, Ports(console.notice, meter))
        if to:
            carry(model, built, to)
    except ModelUnavailableError as error:
        console.notice(str(error))
        sys.exit(console.Exit.REFUSED)
    except OSError as error:
        raise CANNOT_WRITE.error(str(to), cause=error.strerror) from None
    click.echo(f"{model.identity} is ready in {to or built}")
