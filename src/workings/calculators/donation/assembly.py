"""Brings a manifest together with its corridor, its catalogue and its appeal."""

from pathlib import PurePath

from workings.calculators.donation.engine.case import Case, Class
from workings.calculators.donation.inputs.catalogue import Catalogue, ours, read_catalogue
from workings.calculators.donation.inputs.corridor import Corridor, read_corridor
from workings.calculators.donation.inputs.manifest import read_manifest
from workings.calculators.donation.inputs.screening import is_guarded
from workings.calculators.donation.request import PriceRequest
from workings.core.findings import Finding
from workings.core.sources import Source


def case_of(source: Source, request: PriceRequest) -> Case:
    corridor = read_corridor(request.corridor) if request.corridor else Corridor()
    own = read_catalogue(request.catalogue, corridor) if request.catalogue else []
    catalogue, findings = Catalogue([*ours(), *own]), list[Finding]()
    if request.appeal:
        catalogue, findings = catalogue.asking_for(request.appeal)
    route, legs = corridor.route(request.route)
    manifest = read_manifest(source, catalogue, corridor, request.arrives, request.decimal)
    return Case(
        name=PurePath(source.name).stem,
        digest=source.digest,
        lines=manifest.lines,
        route=route,
        legs=legs,
        reading=request.reading,
        values_locally=request.local_value,
        rates=corridor.rates,
        fees=corridor.fees,
        corridor=corridor.name,
        appeal=tuple(
            it
            for it in catalogue.items.values()
            if it.is_on_appeal and it.kind is not Class.PROHIBITED and not is_guarded(it.label)
        ),
        findings=(*manifest.findings, *findings),
    )
