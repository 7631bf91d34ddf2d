"""`workings backup` and `workings restore`."""

import os
import sys
from pathlib import Path

import click

from workings.api.finding import project_named
from workings.cli import console
from workings.cli.output import FILE
from workings.intake import refusals as intake_refusals
from workings.records import backup as backups
from workings.records.home import keys_folder
from workings.services import refusals
from workings.services.record import keeping


@click.command()
@click.argument("file", type=FILE)
def backup(file: Path) -> None:
    """Copy the whole store to a new file, even while it is in use."""
    if os.path.lexists(file):
        raise refusals.WOULD_OVERWRITE.error(str(file), what="already there")
    copied = keeping.back_up(project_named().store, file)
    console.notice(
        f"Wrote {file}, with {copied.head.entry:,} entries. Your keys are not in it: they"
        f" are in {keys_folder()}"
    )
    if copied.faults:
        console.notice(f"It is a copy of a damaged store. {copied.faults[0]}")
        sys.exit(console.Exit.CHECK_FAILED)


@click.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Fill an empty store from a backup, or bring an older copy up to date.

    To move to PostgreSQL, back up, set WORKINGS_STORE to its URL, and restore.
    """
    store = project_named().store
    try:
        added = backups.restore(file, store)
    except OSError as error:
        raise intake_refusals.CANNOT_OPEN.error(str(file), cause=error.strerror) from None
    console.notice(
        f"Restored {added:,} entries to {store}" if added else "The store has it all already."
    )
