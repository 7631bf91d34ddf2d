"""The commands that belong to no one calculator."""

import json
import sys
from pathlib import Path

import click

from workings.cli import console


@click.command()
@click.option("--no-record", is_flag=True, expose_value=False, help="Keep no record of these runs.")
def demo() -> None:
    """Run every calculator on its bundled example."""
    from workings.cli.calculators import print_report
    from workings.core.ports import Ports
    from workings.services import registry, running
    from workings.services.reporting import Format
    from workings.services.starters import starter_request

    for name in registry.names():
        calculator = registry.calculator(name)
        # A first look should not wait for a download.
        batch = running.run(calculator, starter_request(calculator), ports=Ports(offline=True))
        print_report(batch, Format.TEXT)
        console.notice(
            f"\nThis example is invented. For its files, run: workings {name} init my-{name}"
        )


@click.command()
@click.argument("result", type=click.Path(readable=False))
@click.argument("figure", required=False)
def explain(result: str, figure: str | None) -> None:
    """Open a figure down to its sources.

    RESULT is a file written with --format json. If it holds several results, FILE#ID picks one.
    Without FIGURE, the main figure is opened.
    """
    from rich.text import Text

    from workings.api.files import read_file
    from workings.reports.cells import printed
    from workings.reports.terminal import figure_tree
    from workings.services.explaining import figure_named, read_result

    picks_one = "#" in result and not Path(result).exists()
    path, _, wanted = result.rpartition("#") if picks_one else (result, "", "")
    filed = read_result(read_file(Path(path)), wanted)
    opened = figure_named(filed.figures, figure or filed.headline[0], result)
    screen = console.screen()
    screen.print(Text(printed(f"{filed.subject} ({filed.id[:8]})"), "bold"), end="\n\n")
    screen.print(figure_tree(opened))
    if figure is None:
        screen.print(
            Text(printed(f"Figures: {', '.join(filed.figures)}."), "dim"), new_line_start=True
        )


@click.command()
@click.argument("topic", type=click.Choice(["refusals", "defaults"]))
@click.option("--format", type=click.Choice(["text", "json"]), default="text")
def reference(topic: str, format: str) -> None:
    """List every refusal or default, with its reasons."""
    from rich.padding import Padding
    from rich.text import Text

    from workings.services import reference

    entries = reference.refusals() if topic == "refusals" else reference.defaults()
    screen = console.screen()
    for entry in entries:
        if format == "json":
            click.echo(json.dumps(entry))
            continue
        name, *rest = entry.items()
        screen.print(Text(name[1], "bold"))
        for key, value in rest:
            screen.print(
                Padding.indent(Text.assemble((f"{key.replace('_', ' ')}: ", "dim"), value), 2)
            )


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a shell's completion script.

    For bash, add this to ~/.bashrc: eval "$(workings completion bash)"
    """
    from click.shell_completion import shell_complete

    root = context.find_root().command
    sys.exit(shell_complete(root, {}, "workings", "_WORKINGS_COMPLETE", f"{shell}_source"))
