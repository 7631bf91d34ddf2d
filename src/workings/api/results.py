"""What the Python functions return."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import overload

from workings.api.files import write_file
from workings.core.documents import Medium
from workings.core.figures import Summed, with_inputs
from workings.core.refusals import Refusal
from workings.core.results import Cell, Result
from workings.core.text import listed
from workings.services.explaining import figure_named
from workings.services.reporting import SUFFIXES, Format, document_of, report
from workings.services.running import Batch


class Results(Sequence[Result]):
    """One result for each period. It prints as the terminal's report, and shows as a page."""

    def __init__(self, batch: Batch, inputs: Sequence[Path] = ()) -> None:
        self._batch, self._inputs = batch, inputs
        self._results = batch.results

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        return self._results[index]

    def __len__(self) -> int:
        return len(self._results)

    @property
    def refused(self) -> Sequence[Refusal]:
        """The inputs that gave no result, and why."""
        return self._batch.refused

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the report. The suffix sets its format: html, pdf, xlsx, csv, json or txt."""
        format = SUFFIXES.get(Path(path).suffix.lower())
        if format is None:
            raise ValueError(f"{path}: end the name with {listed(SUFFIXES, 'or')}.")
        write_file(Path(path), report(self._batch, format), self._inputs)

    def rows(self, figure: str, index: int = 0) -> list[Mapping[str, Cell]]:
        """The source rows behind a figure of one result, ready for a data frame."""
        run = self._batch.runs[index]
        figures = with_inputs([figure_named(run.result.figures, figure, run.result.subject)])
        totals = dict.fromkeys(f.origin for f in figures if isinstance(f.origin, Summed))
        rows: dict[object, Mapping[str, Cell]] = {}
        for total in totals:
            rows |= {tuple(row.values()): row for row in self._batch.calculator.rows(run, total)}
        return list(rows.values())

    def __repr__(self) -> str:
        return report(self._batch, Format.TEXT).decode() + "".join(f"{r}\n" for r in self.refused)

    def _repr_html_(self) -> str:
        from workings.reports.html_page import fragment

        return fragment(document_of(self._batch, Medium.PAGE))
