"""`python -m training`: trains, exports, calibrates and measures the note reader."""

import logging
from dataclasses import replace
from pathlib import Path

import click
import torch
from safetensors.torch import load

from training.calibrate import calibrate
from training.export import export
from training.fit import fit
from training.measure import FOLDER, report
from training.network import Network
from training.notes import DATA, LabelError, station_notes, ticket_notes
from training.recipes import Recipe
from workings.calculators.tonnage.readers.local.model import WEIGHTS, Model, ModelUnavailableError
from workings.core.text import folded


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--notes", type=FOLDER, multiple=True, help="More labelled notes to train on.")
@click.option("--development", type=FOLDER, multiple=True, help="More notes to calibrate on.")
@click.option("--start", type=FOLDER, help="A model to go on from, in place of the bare base.")
@click.option("--epochs", type=click.IntRange(1), default=Recipe.epochs, show_default=True)
def main(
    out: Path,
    notes: tuple[Path, ...],
    development: tuple[Path, ...],
    start: Path | None,
    epochs: int,
) -> None:
    """Train a note reader into the folder OUT."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("training").setLevel(logging.INFO)
    recipe = replace(Recipe(), epochs=epochs)
    try:
        taught = [
            note
            for folder in (DATA / "train", *notes)
            for note in (*ticket_notes(folder), *station_notes(folder))
        ]
        seen = {folded(note.text) for note in taught}
        folders = (DATA / "development", *development)
        tickets = [
            note
            for folder in folders
            for note in ticket_notes(folder)
            if folded(note.text) not in seen
        ]
        stations = [
            note
            for folder in folders
            for note in station_notes(folder)
            if folded(note.text) not in seen
        ]
        network = _network(recipe, start)
        fit(network, recipe, taught)
        export(network, recipe, taught, out)
        calibrate(Model(out), tickets, stations)
        click.echo(report(Model(out), DATA / "development"))
    except (LabelError, ModelUnavailableError) as error:
        raise click.ClickException(str(error)) from error


def _network(recipe: Recipe, start: Path | None) -> Network:
    torch.manual_seed(recipe.seed)
    network = Network(recipe)
    if start:
        trained = load(Model(start).read(WEIGHTS))
        network.load_state_dict({name: trained[name] for name in network.state_dict()})
    return network


if __name__ == "__main__":
    main()
