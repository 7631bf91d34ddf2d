"""Who reads the notes for a request."""

from workings.calculators.tonnage.readers.interface import Columns, Reader, SitePanel
from workings.calculators.tonnage.readers.rules import Rules
from workings.calculators.tonnage.request import BalanceRequest, ReaderName
from workings.core.ports import Ports


def reader_for(request: BalanceRequest, ports: Ports) -> Reader:
    match request.reader:
        case ReaderName.RULES:
            return Rules()
        case ReaderName.COLUMNS:
            return Columns()
        case ReaderName.PANEL:
            return SitePanel()
