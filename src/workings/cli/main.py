"""The `workings` command."""

import gc
import os
import sys
from pathlib import Path
from typing import Any

import click

from workings.cli import console, tools
from workings.cli.console import Exit
from workings.cli.reader import reader
from workings.cli.spend import spend
from workings.core.refusals import RefusedError
from workings.services import registry

_SETTINGS = Path("workings.toml")


class _Workings(click.Group):
    """Its calculators are found by entry point, and imported only when they are named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*registry.names(), *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands or cmd_name not in registry.names():
            return super().get_command(ctx, cmd_name)
        from workings.cli.calculators import group_for

        return group_for(registry.calculator(cmd_name))


@click.group(
    cls=_Workings,
    commands=[tools.explain, tools.demo, reader, spend, tools.reference, tools.completion],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="workings", message="workings %(version)s")
@click.pass_context
def workings(context: click.Context) -> None:
    """Calculations that show their workings."""
    name = context.invoked_subcommand
    if name in registry.names() and _SETTINGS.is_file():
        context.default_map = {name: _settings_for(name)}


def _settings_for(name: str) -> dict[str, Any]:
    """The table of workings.toml that is named for a calculator holds values for its flags."""
    from workings.api.calling import is_many
    from workings.api.files import read_file
    from workings.intake import refusals
    from workings.intake.settings import parsed

    calculator = registry.calculator(name)
    fields = calculator.request_type.model_fields
    table = parsed(read_file(_SETTINGS)).get(name, {})
    values: dict[str, Any] = {}
    for key, value in table.items() if isinstance(table, dict) else [("", table)]:
        field = next(
            (f for f in (*fields, "format", "model") if f.strip("_") == key.replace("-", "_")), None
        )
        if field is None:
            raise refusals.BAD_SETTING.error(
                f"{_SETTINGS}, {name}.{key}", cause="No flag has this name"
            )
        items = [f"{k}={v}" for k, v in value.items()] if isinstance(value, dict) else value
        many = field == "model" or (field in fields and is_many(fields[field].annotation))
        values[field] = (
            [str(i) for i in (items if isinstance(items, list) else [items])]
            if many
            else str(value)
        )
    return {calculator.verb: values}


def main() -> None:
    console.forgive_encodings()
    gc.set_threshold(100_000)  # rows come and go in batches, and form no cycles
    try:
        workings(prog_name="workings", windows_expand_args=False)
    except RefusedError as error:
        console.tell(error.refusals)
        sys.exit(Exit.REFUSED)
    except Exception as error:
        if os.environ.get("WORKINGS_DEBUG"):
            raise
        console.notice(
            f"Workings failed, and the fault is ours ({type(error).__name__}: {error})."
            " Your files are unchanged. Set WORKINGS_DEBUG=1 for the details to report."
        )
        sys.exit(Exit.OUR_FAULT)
