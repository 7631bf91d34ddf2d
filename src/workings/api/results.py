"""What the Python functions return."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, overload

from workings.api.files import write_file
from workings.core.documents import Medium
from workings.core.refusals import Refusal
from workings.core.results import Cell, Result
from workings.core.text import listed
from workings.services.explaining import rows_behind
from workings.services.reporting import SUFFIXES, Format, Printable, printable
from workings.services.running import Batch


class _Shown:
    """It prints as the terminal's report, and shows in a notebook as a page."""

    def __init__(
        self, report: Printable, refused: Sequence[Refusal], inputs: Sequence[Path]
    ) -> None:
        self._report, self._refused, self._inputs = report, refused, inputs

    @property
    def refused(self) -> Sequence[Refusal]:
        """The inputs that gave no result, and why."""
        return self._refused

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the report. The suffix sets its format: html, pdf, xlsx, csv, json or txt."""
        format = SUFFIXES.get(Path(path).suffix.lower())
        if format is None:
            raise ValueError(f"{path}: end the name with {listed(SUFFIXES, 'or')}.")
        write_file(Path(path), self._report.as_(format), self._inputs)

    def __repr__(self) -> str:
        return self._report.as_(Format.TEXT).decode() + "".join(f"{r}\n" for r in self.refused)

    def _repr_html_(self) -> str:
        from workings.reports.html_page import fragment

        return fragment(self._report.document(Medium.PAGE))


class Results(_Shown, Sequence[Result]):
    """One result for each period."""

    def __init__(self, batch: Batch, inputs: Sequence[Path] = ()) -> None:
        super().__init__(printable(batch), batch.refused, inputs)
        self._batch, self._results = batch, batch.results

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        return self._results[index]

    def __len__(self) -> int:
        return len(self._results)

    def rows(self, figure: str, index: int = 0) -> list[Mapping[str, Cell]]:
        """The source rows behind a figure of one result, ready for a data frame."""
        return rows_behind(self._batch.calculator, self._batch.runs[index], figure)


class Report(_Shown, Mapping[str, Any]):
    """Its keys and values are those of `--format json`."""

    def __init__(
        self, report: Printable, refused: Sequence[Refusal] = (), inputs: Sequence[Path] = ()
    ) -> None:
        super().__init__(report, refused, inputs)
        self._data: dict[str, Any] = json.loads(report.as_(Format.JSON))

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)
