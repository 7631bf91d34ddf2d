"""Any report, in any language that there are catalogues for."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from workings.core.documents import Document, Language, Medium
from workings.reports.languages import translated
from workings.reports.translation import Translator
from workings.services import registry
from workings.services.reporting import Format, Printable


def catalogues(language: Language) -> list[Traversable]:
    """Ours, and then each calculator's."""
    theirs = (registry.calculator(name).locale for name in registry.names())
    folders = (
        locale / language for locale in (files("workings") / "locale", *filter(None, theirs))
    )
    return [
        file for folder in folders if folder.is_dir() for file in sorted(folder.iterdir(), key=str)
    ]


@cache
def translator(language: Language) -> Translator:
    entries = (tomllib.loads(file.read_text("utf-8")) for file in catalogues(language))
    return Translator({english: text for its in entries for english, text in its.items()})


def in_language(report: Printable, language: Language) -> Printable:
    """JSON and CSV are for programs, and stay as they are."""
    if language is Language.ENGLISH:
        return report

    def document(medium: Medium) -> Document:
        english = report.document(medium)
        return (
            english
            if medium is Medium.TABLE
            else translated(english, language, translator(language))
        )

    frozen = {
        name: data for name, data in report.frozen.items() if name in (Format.JSON, Format.CSV)
    }
    return replace(report, document=document, frozen=frozen)
