"""Who reads the notes for a request."""

from contextlib import suppress
from importlib.metadata import version

from workings.calculators.tonnage.readers.interface import Columns, Reader, SitePanel
from workings.calculators.tonnage.readers.local.default import LocalOrRules
from workings.calculators.tonnage.readers.local.model import SHIPPED, Model, ModelUnavailableError
from workings.calculators.tonnage.readers.model.refusals import NO_MODEL
from workings.calculators.tonnage.readers.remembering import Remembering
from workings.calculators.tonnage.readers.rules import Rules
from workings.calculators.tonnage.readers.unordered import Unordered
from workings.calculators.tonnage.request import BalanceRequest, ModelReads, ReaderName
from workings.core.ports import Ports


def reader_for(request: BalanceRequest, ports: Ports) -> Reader:
    if ports.model and request.reader is not ReaderName.MODEL:
        ports.notice("No note goes to a model unless --reader model is given.")
    return Remembering(Unordered(_named(request, ports)))


def _named(request: BalanceRequest, ports: Ports) -> Reader:
    match request.reader:
        case ReaderName.LOCAL:
            return LocalOrRules(Model(request.reader_model or SHIPPED), ports)
        case ReaderName.MODEL:
            return _model_reader(request, ports)
        case ReaderName.RULES:
            return Rules()
        case ReaderName.COLUMNS:
            return Columns()
        case ReaderName.PANEL:
            return SitePanel()


def _model_reader(request: BalanceRequest, ports: Ports) -> Reader:
    from workings.calculators.tonnage.readers.model.reader import ModelReader

    if ports.model is None:
        raise NO_MODEL.error("")
    local = LocalOrRules(Model(request.reader_model or SHIPPED), ports)
    return ModelReader(ports.model, local, only_review=request.model_reads is ModelReads.REVIEW)


def identity_of(request: BalanceRequest, ports: Ports) -> str:
    """What would read the notes, as exactly as is known before it does."""
    if request.reader is ReaderName.MODEL and ports.model:
        chain = " then ".join(ports.model.names)
        return f"{chain} on {request.model_reads} notes, of Workings {version('workings')}"
    if request.reader is ReaderName.LOCAL:
        with suppress(ModelUnavailableError):
            return Model(request.reader_model or SHIPPED).identity
    return f"{request.reader} of Workings {version('workings')}"
