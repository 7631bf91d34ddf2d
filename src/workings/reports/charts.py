"""Charts as plain shapes, so that a page and a PDF draw the same picture. y runs downwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor, log10

from workings.core.documents import BandChart, Step, Tone, Waterfall
from workings.core.text import clipped
from workings.reports.cells import printed, signed
from workings.reports.languages import numeral

WIDTH = 720
INK, QUIET, RULE = "#1d2733", "#5b6876", "#d5dbe1"
COLOURS = {Tone.GOOD: "#1b7a4b", Tone.WARN: "#a86400", Tone.BAD: "#b3261e", Tone.PLAIN: QUIET}
TINTS = {Tone.GOOD: "#e6f4ec", Tone.WARN: "#fdf3e0", Tone.BAD: "#fcebe9", Tone.PLAIN: "#eef1f4"}
_RISE, _FALL, _LEVEL = "#3b7dbf", "#d98a3d", "#46566a"
_BAND = "#cfe8d9"
# So that a dark page can give them other colours.
NAMES = {
    **{colour: str(tone) for tone, colour in COLOURS.items()},
    INK: "ink",
    RULE: "rule",
    _RISE: "rise",
    _FALL: "fall",
    _LEVEL: "level",
    _BAND: "band",
}
FONT_SIZE = 12


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    colour: str


@dataclass(frozen=True)
class Label:
    x: float
    y: float  # of its baseline
    text: str
    anchor: str = "start"
    colour: str = INK
    bold: bool = False


@dataclass(frozen=True)
class Picture:
    height: float
    boxes: Sequence[Box]
    labels: Sequence[Label]
    description: str


def extents(steps: Sequence[Step]) -> Iterator[tuple[float, float]]:
    """Where each bar of a waterfall starts and ends."""
    level = 0.0
    for step in steps:
        start = 0.0 if step.is_total else level
        level = start + float(step.value)
        yield start, level


def waterfall(chart: Waterfall) -> Picture:
    bars = list(extents(chart.steps))
    low, high = min(0.0, *map(min, bars)), max(0.0, *map(max, bars))
    labels_width = min(max(len(step.label) for step in chart.steps), 50) * 6.7
    left, row = labels_width + 112, 26

    def x(value: float) -> float:
        return left + (WIDTH - left - 4) * (value - low) / (high - low or 1)

    boxes, labels = [Box(x(0), 0, 0.7, row * len(bars), RULE)], []
    for n, (step, (start, end)) in enumerate(zip(chart.steps, bars, strict=True)):
        top = n * row
        colour = _LEVEL if step.is_total else _RISE if end >= start else _FALL
        boxes.append(
            Box(x(min(start, end)), top + 4, max(abs(x(end) - x(start)), 1.5), row - 8, colour)
        )
        if n + 1 < len(bars):
            boxes.append(Box(x(end) - 0.3, top + row - 4, 0.6, 8, QUIET))
        labels.append(Label(0, top + 17, clipped(step.label, 50), bold=step.is_total))
        labels.append(Label(left - 16, top + 17, signed(step), "end", bold=step.is_total))
    words = "; ".join(f"{step.label} {signed(step)} {chart.unit}" for step in chart.steps)
    return Picture(row * len(bars), boxes, labels, words)


def band_chart(chart: BandChart) -> Picture:
    left, top, bottom = 56, 26, 190
    values = [float(mark.value or 0) for mark in chart.marks]
    bands = [float(mark.band or 0) for mark in chart.marks]
    ticks = _ticks(min(*values, -max(bands)), max(*values, *bands))
    slot = (WIDTH - left) / len(values)

    def y(value: float) -> float:
        return bottom - (bottom - top) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    boxes = [
        Box(left + n * slot, y(b), slot + 0.2, y(-b) - y(b), _BAND) for n, b in enumerate(bands)
    ]
    boxes += [Box(left, y(tick), WIDTH - left, 0.6, RULE if tick else QUIET) for tick in ticks]
    labels = [
        Label(
            left - 8,
            y(tick) + 4,
            printed(numeral(Decimal(f"{tick:g}"), chart.language)),
            "end",
            QUIET,
        )
        for tick in ticks
    ]
    labels.append(Label(0, 12, chart.legend, colour=QUIET))
    every = ceil(84 / slot)
    for n, (mark, value) in enumerate(zip(chart.marks, values, strict=True)):
        middle, width = left + (n + 0.5) * slot, min(slot * 0.6, 34)
        if mark.value is None:
            labels.append(Label(middle, y(0) - 4, "×", "middle", COLOURS[mark.tone], bold=True))
        else:
            height = max(abs(y(value) - y(0)), 1.5)
            boxes.append(
                Box(middle - width / 2, min(y(value), y(0)), width, height, COLOURS[mark.tone])
            )
        if n % every == 0 and middle + 36 < WIDTH:
            labels.append(Label(middle, bottom + 18, mark.label, "middle", QUIET))
    return Picture(bottom + 24, boxes, labels, chart.legend)


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers that take in `low`, zero and `high`."""
    rough = (max(high, 0) - min(low, 0) or 1) / 5
    power = 10.0 ** floor(log10(rough))
    step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    first, last = floor(min(low, 0) / step), ceil(max(high, 0) / step)
    return [n * step for n in range(first, max(last, first + 1) + 1)]
