"""A document as a PDF. The same document always gives the same bytes."""

import io
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.graphics.shapes import Drawing, PolyLine, Rect, String
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from workings.core.documents import (
    Banner,
    Block,
    Document,
    Paragraph,
    Plot,
    Point,
    Points,
    Table,
)
from workings.core.text import clipped
from workings.reports import charts, shapes
from workings.reports.cells import numeric_columns, printed

_PLAIN, _BOLD = "Vera", "VeraBd"
_MARGIN = 54
_WIDTH = LETTER[0] - 2 * _MARGIN - 12  # a frame pads each side by six points
_GAP = 8
_LONGEST = 1200  # characters of one cell: a row taller than a page cannot be laid out
_FONTS_IN_USE = threading.Lock()  # ReportLab reads a font through one shared cursor
_INK, _QUIET, _RULE = (HexColor(colour) for colour in (shapes.INK, shapes.QUIET, shapes.RULE))


def _style(size: float, **settings: Any) -> ParagraphStyle:
    usual = {"fontName": _PLAIN, "fontSize": size, "leading": size * 1.4, "textColor": _INK}
    return ParagraphStyle("", **(usual | settings))


_BODY = _style(9, spaceAfter=4)
_SMALL = _style(7.5, textColor=_QUIET, spaceAfter=2)
_CELL = _style(7.5)
_HEADING = _style(10.5, fontName=_BOLD, spaceBefore=13, spaceAfter=4)


def render(document: Document) -> bytes:
    _letters()
    story = [
        _text(document.title, _style(18, fontName=_BOLD)),
        _text(document.subtitle, _style(10.5, textColor=_QUIET, spaceAfter=10)),
    ]
    for section in document.sections:
        if section.is_chapter:
            story += [
                platypus.PageBreak(),
                _text(section.title, _style(13, fontName=_BOLD, spaceAfter=8)),
            ]
        elif section.title:
            leads = section.blocks and isinstance(section.blocks[0], Plot)  # which cannot be split
            story += [platypus.CondPageBreak(230 if leads else 90), _text(section.title, _HEADING)]
        story += [part for block in section.blocks for part in _parts(block)]
    story += [platypus.Spacer(0, 14), _text(document.footer, _SMALL)]

    def foot(canvas: Canvas, page: platypus.BaseDocTemplate) -> None:
        canvas.setFont(_PLAIN, 7)
        canvas.setFillColor(_QUIET)
        canvas.drawString(
            _MARGIN + 6, 32, _drawable(clipped(f"{document.title}: {document.subtitle}", 110))
        )
        canvas.drawRightString(LETTER[0] - _MARGIN - 6, 32, str(page.page))

    stream = io.BytesIO()
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    pages = platypus.SimpleDocTemplate(
        stream,
        pagesize=LETTER,
        title=document.title,
        author="",
        creator="Workings",
        invariant=1,
        **margins,
    )
    with _FONTS_IN_USE:
        pages.build(story, onFirstPage=foot, onLaterPages=foot)
    return stream.getvalue()


@cache
def _letters() -> frozenset[int]:
    """Registers the fonts that come with ReportLab, and returns the characters that they have."""
    plain, bold = (TTFont(name, f"{name}.ttf") for name in (_PLAIN, _BOLD))
    pdfmetrics.registerFont(plain)
    pdfmetrics.registerFont(bold)
    pdfmetrics.registerFontFamily(_PLAIN, normal=_PLAIN, bold=_BOLD)
    return frozenset(plain.face.charToGlyph)


def _drawable(text: str) -> str:
    """A character that the font lacks is named, rather than lost."""
    text = printed(text).replace("→", "->")
    return (
        text
        if text.isascii()
        else "".join(c if ord(c) in _letters() else f"[U+{ord(c):04X}]" for c in text)
    )


def _safe(text: str) -> str:
    return escape(clipped(_drawable(text), _LONGEST))


def _text(text: str, style: ParagraphStyle) -> platypus.Flowable:
    return platypus.Paragraph(_safe(text), style)


def _parts(block: Block) -> Iterator[platypus.Flowable]:
    match block:
        case Banner():
            colour = HexColor(shapes.COLOURS[block.tone])
            content = [
                _text(block.word, _style(14, fontName=_BOLD, textColor=colour)),
                _text(block.text, _BODY),
            ]
            yield _barred(
                [content],
                colour,
                4,
                ("BACKGROUND", (0, 0), (-1, -1), HexColor(shapes.TINTS[block.tone])),
                padding=8,
            )
        case Paragraph():
            yield _text(block.text, _SMALL if block.quiet else _BODY)
        case Points():
            yield from map(_point, block.points)
        case Table():
            yield _table(block)
        case _:
            yield _drawing(charts.picture(block))


def _barred(
    rows: Sequence[Any], colour: Any, thickness: float, *style: Any, padding: float = 0
) -> platypus.Table:
    whole = (0, 0), (-1, -1)
    pads = [(f"{side}PADDING", *whole, padding) for side in ("TOP", "BOTTOM")]
    commands = [
        ("LINEBEFORE", *whole, thickness, colour, "butt"),
        ("LEFTPADDING", *whole, 8 + padding / 2),
        *pads,
        *style,
    ]
    return platypus.Table([[row] for row in rows], [_WIDTH], style=commands, spaceAfter=6)


def _point(point: Point) -> platypus.Flowable:
    rows = [platypus.Paragraph(f"<b>{_safe(point.lead)}</b> {_safe(point.text)}", _BODY)]
    rows += [
        platypus.Paragraph(f"<b>{_safe(d.where)}</b> {_safe(d.text)}", _SMALL)
        for d in point.on_a_page
    ]
    return _barred(rows, HexColor(shapes.COLOURS[point.tone]), 2)


def _table(table: Table) -> platypus.Flowable:
    rows = list(table.rows)
    numeric = numeric_columns(table, rows)
    texts = [list(table.columns), *([printed(cell) for cell in row] for row in rows)]
    styles = {
        (is_bold, is_number): ParagraphStyle(
            "", _CELL, fontName=_BOLD if is_bold else _PLAIN, alignment=TA_RIGHT if is_number else 0
        )
        for is_bold in (True, False)
        for is_number in (True, False)
    }
    bold = {0, len(rows)} if table.has_total else {0}
    cells = [
        [
            _text(clipped(text, 400), styles[n in bold, is_number])
            for text, is_number in zip(row, numeric, strict=True)
        ]
        for n, row in enumerate(texts)
    ]
    style: list[Any] = [
        ("LINEBELOW", (0, 0), (-1, 0), 0.6, _QUIET),
        ("LINEBELOW", (0, 1), (-1, -1), 0.3, _RULE),
        ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
        ("VALIGN", (0, 1), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), 0),
        ("RIGHTPADDING", (0, 0), (-2, -1), _GAP),
        ("RIGHTPADDING", (-1, 0), (-1, -1), 0),
    ]
    return platypus.Table(cells, _widths(texts), style=style, repeatRows=1, spaceAfter=6)


def _widths(texts: Sequence[Sequence[str]]) -> list[float]:
    """Narrow columns get all that they need, and wide ones share what is left."""
    needs = [
        max(
            pdfmetrics.stringWidth(_drawable(text), _BOLD, _CELL.fontSize)
            for text in (*name.split(), "", *cells)
        )
        + _GAP
        + 1
        for name, *cells in zip(*texts, strict=True)
    ]
    widths, left = [0.0] * len(needs), _WIDTH
    for place, n in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[n] = min(needs[n], left / (len(needs) - place))
        left -= widths[n]
    return [width + left / len(widths) for width in widths]


def _drawing(picture: shapes.Picture) -> Drawing:
    scale = min(_WIDTH / shapes.WIDTH, (LETTER[1] - 3 * _MARGIN) / picture.height)
    drawing = Drawing(_WIDTH, picture.height * scale + 6)
    for box in picture.boxes:
        corner = box.x * scale, (picture.height - box.y - box.height) * scale + 6
        drawing.add(
            Rect(
                *corner,
                box.width * scale,
                box.height * scale,
                fillColor=HexColor(box.colour),
                strokeColor=None,
            )
        )
    for line in picture.lines:
        points = [
            at for x, y in line.points for at in (x * scale, (picture.height - y) * scale + 6)
        ]
        dashes = [4, 3] if line.is_dashed else None
        drawing.add(PolyLine(points, strokeColor=HexColor(line.colour), strokeDashArray=dashes))
    for label in picture.labels:
        drawing.add(
            String(
                label.x * scale,
                (picture.height - label.y) * scale + 6,
                _drawable(label.text),
                fontName=_BOLD if label.bold else _PLAIN,
                fontSize=shapes.FONT_SIZE * scale * 0.92,
                fillColor=HexColor(label.colour),
                textAnchor=label.anchor,
            )
        )
    return drawing
