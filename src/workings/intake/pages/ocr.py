"""Reads a picture with RapidOCR, whose models come in its own package."""

import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from math import radians
from statistics import mean
from typing import TYPE_CHECKING, Any

import numpy as np

from workings.intake.pages.layout import Page, Word

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 2000  # pixels
_SURE = 0.9  # a page that is upside down is still read, with a confidence near 0.7
_IN_USE = threading.Lock()


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error", "Global.use_cls": False})


def read(image: "Image", number: int) -> Page:
    """A page that lies on its side, or upside down, is tried the other ways up."""
    best, most = Page(number, *image.size, [], is_scan=True), 0.0
    for degrees in (0, 270, 90, 180):
        turned = image.rotate(degrees, expand=True)
        with _IN_USE:
            found = _engine()(np.asarray(turned)[:, :, ::-1])
        if found.boxes is None or found.txts is None:
            break
        corners = found.boxes @ np.array([1, 1j]) - complex(*turned.size) / 2
        slope = _slope(corners)
        words = _words(corners * np.exp(-1j * slope) + complex(*image.size) / 2, found.txts)
        lying = mean(it.right - it.left > it.bottom - it.top for it in words) if words else 0
        if (merit := lying * mean(found.scores)) > most:
            best, most = Page(number, *image.size, words, True, radians(degrees) + slope), merit
        if lying > 0.75 and mean(found.scores) > _SURE:
            break
    return best


def _slope(corners: Any) -> float:
    """Of the longest third of the lines. Each row is one line's corners, as complex numbers."""
    tops = sorted(corners[:, 1] - corners[:, 0], key=abs, reverse=True)
    return float(np.median(np.angle(tops[: len(tops) // 3 + 1])))


def _words(corners: Any, texts: Sequence[str]) -> list[Word]:
    """A line's box has a margin, which would close the gaps between cells."""
    words = []
    for text, its in zip(texts, corners, strict=True):
        (left, right), (top, bottom) = (
            (float(it.min()), float(it.max())) for it in (its.real, its.imag)
        )
        if text.strip():
            margin = (bottom - top) / 5
            words.append(Word(text, left + margin, top, right - margin, bottom))
    return words
