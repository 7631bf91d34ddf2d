"""Reads one file, whichever kind it is."""

from dataclasses import dataclass

from workings.calculators.tonnage.inputs.export import Instructions, Sheet, read_export
from workings.calculators.tonnage.inputs.mapping import ANY_FILE, Layout, Way, read_mapping
from workings.calculators.tonnage.inputs.period_file import (
    PeriodFile,
    is_period_file,
    read_period_file,
)
from workings.calculators.tonnage.request import StationsRequest
from workings.core.sources import Source
from workings.intake.decoding import encoding_of
from workings.intake.workbooks import is_workbook


@dataclass(frozen=True)
class Export:
    sheets: list[Sheet]
    is_destination: bool = False
    is_unmapped: bool = False  # there is a mapping, and none of its patterns fits this file


Extract = PeriodFile | Export


def extract(source: Source, request: StationsRequest) -> Extract:
    is_destination = _among(source, request.destination)
    given = instructions_for(source, request)
    encoding = None
    if not is_workbook(source):
        encoding = given.layout("").encoding or encoding_of(source)
        if not is_destination and is_period_file(source, encoding):
            return read_period_file(source, encoding, given.layout(""))
    is_unmapped = bool(request.mapping and not given.entries and not is_destination)
    return Export(read_export(source, encoding, given), is_destination, is_unmapped)


def _among(source: Source, sources: tuple[Source, ...]) -> bool:
    return any(source is other for other in sources)


def instructions_for(source: Source, request: StationsRequest) -> Instructions:
    entries = read_mapping(request.mapping).entries(source.name) if request.mapping else []
    flags = request.layout
    if _among(source, request.destination):
        # Another company's file: only what could be true of any file is carried over to it.
        general = {
            name: getattr(flags, name)
            for name in ("weight_unit", "date_order", "decimal", "encoding", "status_codes")
        }
        own = [entry for entry in entries if entry.pattern != ANY_FILE]
        flags = Layout.model_construct(direction=Way.INBOUND, **general)
        return Instructions(flags, own, (), is_only_file=False, may_be_empty=True)
    ways = {Way.INBOUND: request.inbound, Way.OUTBOUND: request.outbound}
    way = next((way for way, sources in ways.items() if _among(source, sources)), None)
    files = len(request.sources) + len(request.inbound) + len(request.outbound)
    flags = flags.model_copy(update={"direction": way or flags.direction})
    return Instructions(flags, entries, request.sheet, files == 1, may_be_empty=files > 1)
