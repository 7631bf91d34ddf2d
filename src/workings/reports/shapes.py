"""What charts are made of, so that a page and a PDF draw the same picture. y runs downwards."""

from collections.abc import Sequence
from dataclasses import dataclass

from workings.core.documents import Tone

WIDTH, NARROW = 720, 400  # which fits a phone
INK, QUIET, RULE = "#1d2733", "#5b6876", "#d5dbe1"
COLOURS = {Tone.GOOD: "#1b7a4b", Tone.WARN: "#a86400", Tone.BAD: "#b3261e", Tone.PLAIN: QUIET}
TINTS = {Tone.GOOD: "#e6f4ec", Tone.WARN: "#fdf3e0", Tone.BAD: "#fcebe9", Tone.PLAIN: "#eef1f4"}
RISE, FALL, LEVEL = "#3b7dbf", "#d98a3d", "#46566a"
BAND = "#cfe8d9"
# So that a dark page can give them other colours.
NAMES = {
    **{colour: str(tone) for tone, colour in COLOURS.items()},
    INK: "ink",
    RULE: "rule",
    RISE: "rise",
    FALL: "fall",
    LEVEL: "level",
    BAND: "band",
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
class Line:
    points: Sequence[tuple[float, float]]
    colour: str
    is_dashed: bool = False


@dataclass(frozen=True)
class Picture:
    height: float
    boxes: Sequence[Box]
    labels: Sequence[Label]
    description: str
    lines: Sequence[Line] = ()
    width: int = WIDTH
