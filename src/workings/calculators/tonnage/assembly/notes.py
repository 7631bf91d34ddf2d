"""A ledger with its identities settled and its notes read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from workings.calculators.tonnage.engine.identity import identified
from workings.calculators.tonnage.engine.ledger import Ledger
from workings.calculators.tonnage.engine.readings import MemoClaim, TicketReading
from workings.calculators.tonnage.engine.twins import reconciled
from workings.calculators.tonnage.readers.interface import Columns, Reader, SitePanel
from workings.calculators.tonnage.readers.orders import order_in
from workings.calculators.tonnage.readers.reading import read_memos, read_notes
from workings.calculators.tonnage.readers.rules import Rules
from workings.calculators.tonnage.request import BalanceRequest, ReaderName
from workings.core.columns import Coded, Integers, Mask
from workings.core.findings import Finding, Instance
from workings.core.sources import Span
from workings.core.text import quoted

_READERS: dict[ReaderName, type[Reader]] = {
    ReaderName.RULES: Rules,
    ReaderName.COLUMNS: Columns,
    ReaderName.PANEL: SitePanel,
}


def reader_for(request: BalanceRequest) -> Reader:
    return _READERS[request.reader]()


@dataclass(frozen=True)
class Annotated:
    ledger: Ledger
    readings: Coded[TicketReading | None]
    claims: Coded[MemoClaim | None]
    orders: Coded[str | None]  # what a row's note or memo asks for, that is never done

    def may_be_cited(self) -> Mask:
        removed = self.readings.where(lambda reading: reading and reading.removes)
        return removed | self.claims.where(lambda c: c and (c.each or c.weights or c.column_unit))

    def ordered(self, rows: Integers) -> Iterator[tuple[Span, str]]:
        for row in rows[self.orders.take(rows).where(bool)].tolist():
            words = (
                self.ledger.note[row] if order_in(self.ledger.note[row]) else self.ledger.memo[row]
            )
            yield self.ledger.span(row, words), self.orders[row] or ""


def annotated(ledger: Ledger, request: BalanceRequest, reader: Reader) -> Annotated:
    ledger = identified(ledger, request.overlap)
    ledger, readings = reconciled(ledger, read_notes(ledger, reader, ledger.exclusion.is_blank()))
    in_notes = [order_in(text) for text in ledger.note.texts()]
    codes = ledger.note.codes
    if ledger.memo is not ledger.note:
        in_memos = [order_in(text) for text in ledger.memo.texts()]
        has_order = np.array(list(map(bool, in_notes)), bool)[codes]
        codes = np.where(has_order, codes, ledger.memo.codes.astype(np.int32) + len(in_notes))
        in_notes += in_memos
    return Annotated(ledger, readings, read_memos(ledger, reader), Coded.of(in_notes, codes))


def order_findings(orders: Iterable[tuple[Span, str]]) -> Iterator[Finding]:
    instances = tuple(
        Instance(str(span), f"asks to {what}: {quoted(span.text, 300)}") for span, what in orders
    )
    if instances:
        message = "A note asks for something that Workings never does. It changed nothing."
        yield Finding(
            "tonnage.note-gives-orders", message, count=len(instances), instances=instances
        )
