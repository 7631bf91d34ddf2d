"""Spots a note unlike any in training, on which the encoder's confidence means nothing."""

import re
from collections.abc import Set

_WORD = re.compile(r"[^\W\d_]{2,}")
_DEBRIS = re.compile(r"[^\w\s.,;:!?'\"()/&%#$£€@+*=°{}-]")
_FEWEST_STRANGERS = 3
_SHARE_STRANGE = 0.65


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def is_unfamiliar(text: str, known: Set[str]) -> bool:
    """In another script, littered with symbols, or mostly of words that training never used."""
    words = words_in(text)
    strangers = [word for word in words if word not in known]
    if len(_DEBRIS.findall(text)) > max(2, len(text) / 8):
        return True
    enough = len(strangers) >= _FEWEST_STRANGERS or not all(map(str.isascii, strangers))
    return enough and len(strangers) >= _SHARE_STRANGE * len(words)
