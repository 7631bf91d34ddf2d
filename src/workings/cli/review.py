"""`workings review`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from workings.api import finding
from workings.api.files import DiskFolder
from workings.cli import console
from workings.cli.options import Command, record_parameters
from workings.cli.output import Output, output_parameters
from workings.core.decisions import Act, Item
from workings.core.reasons import checked_reason
from workings.core.refusals import RefusedError
from workings.core.text import counted, visible
from workings.services.projects import Project
from workings.services.record import questions, reviewing
from workings.services.record.proposals import acts_on
from workings.services.record.reviewing import Asked, Group, Review


@click.command(cls=Command, params=[*output_parameters(), *record_parameters("project", "author")])
@click.argument("result", required=False, type=click.Path(readable=False))
@click.option("--subject", default="", metavar="WORDS", help="Only subjects with these words.")
@click.option(
    "--list", "only_list", is_flag=True, help="List the questions, as when there is no terminal."
)
@click.option(
    "--accept-harmless", is_flag=True, help="Confirm all that together cannot change a verdict."
)
@click.option(
    "--export",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the reviewed notes here, as training data.",
)
def review(
    result: str | None,
    subject: str,
    only_list: bool,
    accept_harmless: bool,
    export: Path | None,
    **options: Any,
) -> None:
    """Answer the open questions, with one key each.

    Those that could change a verdict come first, and then those that are worth most. With RESULT,
    only that run's are asked.
    """
    output, project = Output.taken_from(options), finding.project_named(**options)
    queue = Review(project, finding.one_run(project, result) if result else None, subject)
    if accept_harmless:
        _accept(queue, queue.harmless())
    if export:
        _export(project, export)
    elif console.can_ask() and output.is_the_screen and not (only_list or accept_harmless):
        _Sitting(queue).run()
    else:
        groups = queue.groups()
        output.give(questions.queue(groups, project.name))
        if groups and output.is_the_screen:
            console.notice("To answer one from a script: workings decide RUN confirm KEY")


def _accept(queue: Review, harmless: Sequence[Asked]) -> None:
    if harmless:
        queue.answer(harmless, Act.CONFIRM)
    console.notice(
        f"Confirmed {counted(len(harmless), 'reading')} that together cannot change a verdict."
    )


def _export(project: Project, folder: Path) -> None:
    files = reviewing.lessons(project)
    for name, data in files.items():
        DiskFolder(folder).write(name, data)
        console.notice(f"Wrote {counted(len(data.splitlines()), 'note')} to {folder / name}")
    if not files:
        console.notice("No note has been reviewed yet.")


class _Sitting:
    """A person at a terminal. Each answer is saved as it is given."""

    def __init__(self, queue: Review) -> None:
        self._queue, self._reason = queue, ""
        self._skipped: set[object] = set()
        self._apart: set[object] = set()

    def run(self) -> None:
        while groups := self._waiting():
            item, harmless = self._queue.item(groups[0].first), self._queue.harmless()
            console.show(questions.card(groups[0], item, sum(len(g.members) for g in groups)))
            keys = _keys(groups[0], item, harmless)
            click.secho(f"\n{'  '.join(f'[{key}] {what}' for key, what in keys.items())}", dim=True)
            key = _key([*map(str, range(1, len(groups[0].first.question.options) + 1)), *keys])
            if key == "q":
                break
            try:
                self._act(key, groups[0], item, harmless)
            except RefusedError as error:
                console.tell(error.refusals)
            click.echo()
        left = sum(len(group.members) for group in self._queue.groups())
        click.echo(f"{counted(left, 'question')} left open." if left else "Nothing needs a person.")

    def _waiting(self) -> list[Group]:
        groups = []
        for group in self._queue.groups():
            members = [asked for asked in group.members if asked.name not in self._skipped]
            is_apart = any(asked.name in self._apart for asked in members)
            groups += (
                [Group([asked]) for asked in members]
                if is_apart
                else [Group(members)] * bool(members)
            )
        return groups

    def _act(self, key: str, group: Group, item: Item, harmless: Sequence[Asked]) -> None:
        names = {asked.name for asked in group.members}
        match key:
            case "s":
                self._skipped |= names
            case "e":
                self._apart |= names
            case "a":
                _accept(self._queue, harmless)
            case "1":
                self._answer(group, Act.CONFIRM)
            case "v":
                value = click.prompt(
                    f"The value, in {item.unit} or with its unit", "", show_default=False
                )
                if value and (reason := self._why()):
                    self._answer(group, Act.SUPPLY, value=value, reason=reason)
            case _:
                if reason := self._why():
                    option = group.first.question.options[int(key) - 1].name
                    self._answer(group, Act.OVERTURN, option=option, reason=reason)

    def _answer(self, group: Group, act: Act, **details: str) -> None:
        for change in self._queue.answer(group.members, act, **details):
            click.secho(visible(f"Saved. {questions.moved(change)}"), fg="green")

    def _why(self) -> str:
        """Empty if the person thinks better of it."""
        again = ", = for your last reason" * bool(self._reason)
        while typed := click.prompt(
            f"Why (Enter to go back{again})", "", show_default=False
        ).strip():
            try:
                self._reason = checked_reason(self._reason if typed == "=" else typed)
            except RefusedError as error:
                console.notice(f"{error.refusals[0].what} {error.refusals[0].why}")
            else:
                return self._reason
        return ""


def _keys(group: Group, item: Item, harmless: Sequence[Asked]) -> dict[str, str]:
    is_one = len(group.members) == 1
    keys = {
        "v": "give a value" * (is_one and Act.SUPPLY in acts_on(item)),
        "e": "take each apart" * (not is_one),
        "a": f"accept the {len(harmless):,} that cannot change a verdict" * bool(harmless),
        "s": "skip",
        "q": "quit",
    }
    return {key: what for key, what in keys.items() if what}


def _key(allowed: Sequence[str]) -> str:
    while (key := click.getchar().lower() or "q") not in allowed:
        pass
    return key
