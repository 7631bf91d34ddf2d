"""Draws a bill from markup, one instruction to a line (or several, parted by " ¶ ").

"@ x y width" moves to a frame, "= l200 r80" sets columns and "+" starts a page. "^" is a banner,
"#" a heading, "!" a header row, "*" a bold row, "[" boxes, "%" a chart and "~" small print.
Any other line is a row if it holds "|", and otherwise a paragraph.
"""

import io
import textwrap
import zlib

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

COLOURS = ["#123c69", "#1d6b4f", "#7a1f3d", "#333333", "#a34a00", "#4b2e83"]


class Page:
    def __init__(self, style):
        self.file, self.font = io.BytesIO(), style.font
        self.canvas = Canvas(self.file, invariant=1)
        self.bold = style.font.removesuffix("-Roman") + "-Bold"
        self.colour = COLOURS[zlib.crc32(style.supplier.encode()) % len(COLOURS)]
        self.frame("40 790 515")

    def put(self, x, y, text, size=9, bold=False, colour="#000000", right=False):
        self.canvas.setFont(self.bold if bold else self.font, size)
        self.canvas.setFillColor(colour)
        (self.canvas.drawRightString if right else self.canvas.drawString)(x, y, text)

    def shade(self, x, y, width, height, colour):
        self.canvas.setFillColor(colour)
        self.canvas.rect(x, y, width, height, stroke=0, fill=1)

    def frame(self, text):
        self.x, self.y, self.width = map(int, text.split())

    def columns(self, text):
        self.cols = [(word[0] == "r", int(word[1:])) for word in text.split()]
        self.y -= 8

    def turn(self, _):
        self.canvas.showPage()
        self.put(555, 30, f"Page {self.canvas.getPageNumber()}", 7, right=True)
        self.frame("40 790 515")

    def banner(self, text):
        name, title = text.split("|")
        self.shade(0, self.y - 16, 596, 70, self.colour)
        self.put(self.x, self.y, name, 18, True, "#ffffff")
        self.put(555, self.y, title, 11, False, "#ffffff", True)
        self.y -= 42

    def heading(self, text):
        self.put(self.x, self.y - 12, text, 13, True, self.colour)
        self.y -= 30

    def row(self, text, bold=False, colour="#000000"):
        x = self.x
        for cell, (right, width) in zip(text.split("|"), self.cols, strict=False):
            self.put(x + width - 3 if right else x + 3, self.y, cell, 8.5, bold, colour, right)
            x += width
        self.y -= 15

    def header(self, text):
        self.shade(self.x, self.y - 4, sum(width for _, width in self.cols), 14, self.colour)
        self.row(text, True, "#ffffff")

    def strong(self, text):
        self.shade(self.x, self.y + 10, sum(width for _, width in self.cols), 0.6, "#000000")
        self.row(text, True)
        self.y -= 6

    def boxes(self, text):
        width = self.width / len(cells := text.split("|"))
        for i, (label, value) in enumerate(cell.split(":") for cell in cells):
            self.shade(self.x + i * width, self.y - 28, width - 4, 36, "#e9edf0")
            self.put(self.x + i * width + 6, self.y - 4, label, 7.5)
            self.put(self.x + i * width + 6, self.y - 20, value, 10.5, True)
        self.y -= 44

    def chart(self, text):
        bars = [cell.split(":") for cell in text.split("|")]
        for i, (label, value) in enumerate(bars):
            height = 55 * int(value) / max(int(v) for _, v in bars)
            self.shade(self.x + i * 48, self.y - 68, 28, height, self.colour)
            self.put(self.x + i * 48, self.y - 64 + height, value, 7)
            self.put(self.x + i * 48, self.y - 78, label, 7)
        self.y -= 100

    def prose(self, text, size=9.5):
        for line in simpleSplit(text, self.font, size, self.width):
            self.put(self.x, self.y, line, size)
            self.y -= size + 3
        self.y -= 3


def instructions(markup):
    return [" ".join(line.split()) for line in markup.strip().replace("¶", "\n").splitlines()]


def pdf(markup, style):
    page = Page(style)
    marks = {"@": page.frame, "=": page.columns, "+": page.turn, "^": page.banner}
    marks |= {"#": page.heading, "!": page.header, "*": page.strong, "[": page.boxes}
    marks |= {"%": page.chart, "~": lambda text: page.prose(text, 6.5)}
    for line in instructions(markup):
        mark, _, rest = line.partition(" ")
        if mark in marks:
            marks[mark](rest)
        else:
            (page.row if "|" in line else page.prose)(line)
    page.canvas.save()
    return page.file.getvalue()


def plain(markup):
    """A text file: columns (in characters), rows and paragraphs only."""
    lines, cols = [], []
    for line in instructions(markup):
        if line.startswith("= "):
            cols = [word.replace("l", "<").replace("r", ">") for word in line.split()[1:]]
            lines.append("-" * 72)
        elif "|" in line:
            lines.append("".join(map(format, line.split("|"), cols)).rstrip())
        else:
            lines.append(textwrap.fill(line, 72))
    return ("\n".join(lines) + "\n").encode()
