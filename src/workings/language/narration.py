"""Prose around placeholders. A model never learns what one is worth, and no draft is repaired."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from workings.core.documents import Language
from workings.core.phrases import Phrases
from workings.core.ports import Model
from workings.core.prompts import Failure, Prompt
from workings.core.text import quoted, visible
from workings.language.guard.claims import plain
from workings.language.guard.judging import checked
from workings.language.guard.scanning import claims_in

ENGINE = "the engine"
MOST_LETTERS = 2400
_PLACEHOLDER = re.compile(r"\{\{([a-z_]+)\}\}")
_TOUCHING = re.compile(r"[\w$%+−}-]\{\{|\}\}[\w%$-]|\}\}[.,]\{\{")
_NEVER = {
    "a link or markup": r"https?:|www\.|<[a-z/]|\]\(",
    "that anything is certified or guaranteed": r"certif|guarantee|garanti",
}
_INSTRUCTIONS = (
    "You put the outcome of a calculation into a few short paragraphs of plain prose. You are never"
    " told a figure. Wherever one belongs, write its placeholder exactly as it is given, in double"
    " braces: code will fill it in, with its unit.\n\n"
    "Your draft is thrown away whole if it has any digit; any number, fraction, multiple, date or"
    " duration in words; a placeholder that is not listed; a unit or sign beside a placeholder; or"
    " anything that you are told not to state. Say only what the outcome says. Write no title and"
    " no markup, and reply with the prose alone."
)


@dataclass(frozen=True)
class Narration:
    text: str
    by: str  # the engine, or a model
    language: Language
    discarded: tuple[Failure, ...] = ()


def narration(
    result: Mapping[str, Any], phrases: Phrases, language: Language, model: Model | None = None
) -> Narration:
    failures: tuple[Failure, ...] = ()
    if model:
        accept = partial(accepted, result, phrases, language)
        (reply,) = model.ask(
            [Prompt("narration", _INSTRUCTIONS, brief(phrases, language), accept, most_tokens=1200)]
        )
        if reply.value:
            return Narration(reply.value, reply.model, language, reply.failures)
        failures = reply.failures
    return Narration(_filled(phrases.own, phrases), ENGINE, language, failures)


def brief(phrases: Phrases, language: Language) -> str:
    """It holds nothing that a user wrote, and no digit."""
    lines = [
        f"Write in {language.name.capitalize()}. {phrases.voice}",
        "\nThe outcome:",
        *(f"- {shape}" for shape in phrases.shape),
        "\nThe placeholders:",
        *(
            f"- {{{{{name}}}}}: {meaning}{' (required)' * (name in phrases.required)}"
            for name, meaning in phrases.meanings.items()
        ),
        "\nDo not state:",
        *(f"- {what}" for what in (*_NEVER, *phrases.forbidden)),
    ]
    return "\n".join(lines)


def accepted(result: Mapping[str, Any], phrases: Phrases, language: Language, draft: str) -> str:
    """The draft, filled in. Raises ValueError with the first fault."""
    draft = visible(draft).strip()
    if not re.search(r"\w", _PLACEHOLDER.sub("", draft)) or len(draft) > MOST_LETTERS:
        raise ValueError("It has no text, or too much.")
    used, own = set(_PLACEHOLDER.findall(draft)), plain(_PLACEHOLDER.sub("…", draft))
    if wrong := used - phrases.values.keys():
        raise ValueError(f"It uses a placeholder that does not apply: {min(wrong)}.")
    if re.search("[{}]", own) or _TOUCHING.search(draft):
        raise ValueError("A placeholder is malformed, or joined to something else.")
    if missing := set(phrases.required) - used:
        raise ValueError(f"It leaves out {min(missing)}.")
    if any(letter.isnumeric() for letter in own):
        raise ValueError("It has a digit.")
    for claim in claims_in(own, language):
        raise ValueError(f"It has a quantity in words: {quoted(own[claim.start : claim.end])}.")
    for what, pattern in {**_NEVER, **phrases.forbidden}.items():
        if re.search(pattern, own, re.I):
            raise ValueError(f"It states {what}.")
    # Words beside a placeholder can change what it says, as `minus` or `per day` would.
    text = _filled(draft, phrases)
    for judged in (it for it in checked(result, text, language).claims if not it.supported):
        raise ValueError(f"Once it is filled in, nothing supports {quoted(judged.text)}.")
    return text


def _filled(draft: str, phrases: Phrases) -> str:
    return _PLACEHOLDER.sub(lambda found: visible(phrases.values[found[1]]), draft)
