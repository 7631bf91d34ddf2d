"""A document on a terminal. Users' text is never markup."""

import io
from collections.abc import Iterator
from decimal import Decimal

from rich.console import Console, JustifyMethod, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from workings.core.documents import (
    BandChart,
    Banner,
    Block,
    Document,
    Paragraph,
    Point,
    Points,
    Spreads,
    Table,
    Tone,
    Waterfall,
)
from workings.core.figures import Figure, State
from workings.core.text import clipped, visible
from workings.reports.cells import numeric_columns, printed, signed
from workings.reports.charts import extents

WIDTH = 100  # of a report that goes to a file, and the most that a wide terminal is used
_COLOURS = {Tone.GOOD: "green", Tone.WARN: "yellow", Tone.BAD: "red", Tone.PLAIN: "white"}
_BULLETS = {Tone.GOOD: "+", Tone.WARN: "!", Tone.BAD: "×", Tone.PLAIN: "·"}
_HEIGHTS = "▁▂▃▄▅▆▇█"


def render(document: Document) -> bytes:
    stream = io.StringIO()
    show(document, Console(file=stream, width=WIDTH, color_system=None, force_jupyter=False))
    return "".join(f"{line.rstrip()}\n" for line in stream.getvalue().splitlines()).encode()


def show(document: Document, console: Console) -> None:
    width = min(console.width, WIDTH + 20)
    console.print(
        Text.assemble((printed(document.title), "bold"), "  ", printed(document.subtitle)),
        width=width,
    )
    for section in document.sections:
        console.print()
        if section.title:
            console.print(Text(printed(section.title), "bold"), width=width)
        for block in section.blocks:
            for part in _parts(block, width):
                console.print(part, width=width)
    if document.footer:
        console.print(Text(printed(document.footer), "dim"), width=width)


def _parts(block: Block, width: int) -> Iterator[RenderableType]:
    match block:
        case Banner():
            word = Text(f" {block.word} ", f"bold reverse {_COLOURS[block.tone]}")
            yield _hanging(word, Text(printed(block.text)))
        case Paragraph():
            yield Text(printed(block.text), "dim" if block.quiet else "")
        case Points():
            yield from (_point(point, width) for point in block.points)
        case Table():
            yield Padding.indent(_table(block), 2)
        case Waterfall():
            yield from _waterfall(block, width)
        case BandChart():
            yield Padding.indent(_strip(block), 2)
        case Spreads():
            yield from _spreads(block)


def _hanging(head: Text, body: Text) -> Grid:
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(head, body)
    return grid


def _point(point: Point, width: int) -> Grid:
    text = Text.assemble((f"{point.lead} " if point.lead else "", "bold"), printed(point.text))
    details = [printed(f"{detail.where}: {detail.text}").strip(": ") for detail in point.details]
    # Short examples share a line, as do all those of a mere notice.
    if point.tone is Tone.PLAIN or len("; ".join(details)) <= width - 2:
        details = ["; ".join(details)] if details else []
    for detail in details:
        fits = len(details) == 1 and len(text) % (width - 2) + len(detail) + 8 < width
        text.append(" " if fits else "\n").append(clipped(detail, width - 2), "dim")
    return _hanging(Text(_BULLETS[point.tone], f"bold {_COLOURS[point.tone]}"), text)


def _table(table: Table) -> Grid:
    rows = list(table.rows)
    grid = Grid(box=None, pad_edge=False, header_style="dim")
    for n, numeric in enumerate(numeric_columns(table, rows)):
        # A heading may wrap, and a number may not.
        least = max((len(printed(row[n])) for row in rows), default=1) if numeric else None
        justify: JustifyMethod = "right" if numeric else "left"
        grid.add_column(
            Text(printed(table.columns[n])), justify=justify, min_width=least, overflow="fold"
        )
    for n, row in enumerate(rows, start=1):
        is_total = table.has_total and n == len(rows)
        grid.add_row(*(Text(printed(cell)) for cell in row), style="bold" if is_total else None)
    return grid


def _waterfall(chart: Waterfall, width: int) -> Iterator[Text]:
    bars = list(extents(chart.steps))
    low, high = min(0.0, *map(min, bars)), max(0.0, *map(max, bars))
    names = max(len(printed(step.label)) for step in chart.steps)
    numbers = max(len(signed(step)) for step in chart.steps)
    room = max(min(width - names - numbers - 8, 48), 0)
    for step, (start, end) in zip(chart.steps, bars, strict=True):
        left, right = sorted(round(room * (at - low) / (high - low or 1)) for at in (start, end))
        bar = "█" * (right - left) or ("▏" if step.value and room else "")
        words = f"  {printed(step.label):<{names}}  {signed(step):>{numbers}}  {' ' * left}"
        colour = "bright_black" if step.is_total else "blue" if end >= start else "yellow"
        yield Text.assemble((words, "bold" if step.is_total else ""), (bar, colour))


def _strip(chart: BandChart) -> Text:
    """One character for each mark, as high as it is far from zero."""
    largest = max((abs(mark.value) for mark in chart.marks if mark.value), default=Decimal(1))
    strip = Text(f"{chart.marks[0].label} ", "dim")
    for mark in chart.marks:
        height = "×" if mark.value is None else _HEIGHTS[int(abs(mark.value) * 7 / largest)]
        strip.append(height, f"not dim {_COLOURS[mark.tone]}")
    return strip.append(f" {chart.marks[-1].label}")


def _spreads(chart: Spreads) -> Iterator[Text]:
    """A character for each two points of the scale."""
    names = max(len(clipped(it.label, 36)) for it in chart.spreads)
    for spread in chart.spreads:
        shares = [Decimal()] * 51
        for at, share in spread.shares:
            shares[round(at / 2)] += share
        bars = "".join(_HEIGHTS[int(7 * it / max(shares))] if it else " " for it in shares)
        words = f"  {clipped(spread.label, 36):<{names}}  "
        yield Text.assemble(words, ("0 ", "dim"), (bars, _COLOURS[spread.tone]), (" 100", "dim"))


def figure_tree(figure: Figure) -> RenderableType:
    from rich.tree import Tree

    def label(figure: Figure) -> Text:
        holes = (
            f"  provisional: {', '.join(figure.holes)}" if figure.state is State.PROVISIONAL else ""
        )
        head = (
            (printed(figure.name), "bold"),
            " = ",
            (str(figure), "cyan"),
            (visible(holes), "yellow"),
        )
        return Text.assemble(*head, "\n", (printed(str(figure.origin)), "dim"))

    def grown(tree: Tree, figure: Figure) -> Tree:
        for operand in figure.inputs:
            grown(tree.add(label(operand)), operand)
        return tree

    return grown(Tree(label(figure), guide_style="dim"), figure)
