"""The engine's sentences for someone at a form, who knows a flag by its field's label."""

import re
from dataclasses import dataclass
from functools import cache

from workings.core.documents import Document, Language
from workings.reports.languages import translated
from workings.reports.translation import Translator
from workings.services import registry
from workings.services.languages import translator
from workings.services.workbench.fields import actions_of, fields_of

_FLAG = re.compile(r"“[^”]*”|«[^»]*»|(?<![\w-])--([a-z-]+)(?: [A-Z][A-Z=]+\b)?")


@cache
def _labels() -> dict[str, str]:
    """Of every field that has a flag."""
    calculators = map(registry.calculator, registry.names())
    types = (
        it
        for c in calculators
        for it in (c.request_type, *(a.request_type for a in actions_of(c).values()))
    )
    return {"value": "value"} | {
        field.label.replace(" ", "-"): field.label
        for it in types
        for field in fields_of(it).values()
    }


@dataclass(frozen=True)
class Speaker:
    translate: Translator

    def __call__(self, text: str) -> str:
        def labelled(found: re.Match[str]) -> str:
            label = _labels().get(found[1])
            return self.translate(f"“{sentence(self.cell(label))}”") if label else found[0]

        return _FLAG.sub(labelled, self.translate(str(text)))

    def cell(self, text: str) -> str:
        return self.translate.cell(str(text))


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def worded(document: Document, language: Language) -> Document:
    return translated(document, language, Speaker(translator(language)))
