"""The default corridor, Delhi to Kathmandu.

The figures and citations were compiled by the DeadWeight project, which saw most of the sources at
second hand (github.com/AnubhavDash/DeadWeight). We have not rechecked them.
"""

from dataclasses import replace
from fractions import Fraction

from workings.calculators.donation.engine.case import PER_KG, Leg, Range, Rate, Reading
from workings.core.choices import Choices
from workings.core.defaults import Basis, Confidence, Default
from workings.core.exact import fixed, places_of
from workings.core.figures import Assumed, Figure, Origin, Read, Supplied
from workings.core.units import PERCENT, Quantity, Unit, unit_as_recorded

CORRIDOR = "Delhi to Kathmandu"
_WORLD_BANK = (
    "World Bank",
    "Air Freight: A Market Study with Implications for Landlocked Countries",
    "2009-08",
)
_IFRC = ("IFRC", "Unsolicited bilateral donations and in-kind assistance", "2020")
_APPEAL = ("UN Nepal", "Launch notice of the Rasuwa flood flash appeal", "2026-09-04")
_DEFAULTS: list[Default] = []


def _cited(rate: Rate) -> str:
    return ", ".join(filter(None, (rate.publisher, rate.title and f"“{rate.title}”", rate.date)))


def source_of(rate: Rate) -> str:
    low, high = (fixed(end, places_of(end)) for end in (rate.range.low, rate.range.high))
    cited = _cited(rate)
    sentences = (
        f"Its range is {low:f} to {high:f}." * (low != high),
        f"Source: {cited}." * bool(cited),
        "It is an assumption." * rate.is_assumption,
        "It was not rechecked." * (rate.span is None),
    )
    return " ".join(filter(None, sentences))


def _rate(
    name: str,
    ends: str,
    unit: Unit | str,
    source: tuple[str, str, str],
    why: str,
    *,
    is_cost: bool = True,
    assumed: bool = False,
) -> Rate:
    low, high = map(Fraction, ends.split())
    unit = unit_as_recorded(unit) if isinstance(unit, str) else unit
    publisher, title, date = source
    rate = Rate(
        name=name,
        range=Range(low, high),
        unit=unit,
        is_cost=is_cost,
        publisher=publisher,
        title=title,
        date=date,
        is_assumption=assumed,
    )
    _DEFAULTS.append(
        Default(
            name=f"donation.{name}",
            label=name.replace("_", " ").capitalize(),
            quantity=Quantity(rate.range.read(Reading.GENEROUS, is_cost=is_cost), unit),
            alternatives=(low, high),
            basis=Basis.JUDGEMENT if assumed else Basis.LITERATURE,
            confidence=Confidence.LOW,
            reasoning=why,
            source=source_of(rate),
            displaced_by="A rate in your own corridor file.",
        )
    )
    return rate


_AIR, _ROAD, _SEA = (
    _rate(
        "air_freight",
        "1.50 4.50",
        PER_KG,
        _WORLD_BANK,
        "A worldwide range from 2009, and probably too low today.",
    ),
    _rate(
        "road_freight",
        "0.30 1.125",
        PER_KG,
        _WORLD_BANK,
        "Air costs four to five times as much as road.",
    ),
    _rate(
        "sea_freight",
        "0.09375 0.375",
        PER_KG,
        _WORLD_BANK,
        "Air costs twelve to sixteen times as much as sea.",
    ),
)
RATES = {
    rate.name: rate
    for rate in (
        _rate(
            "sorting_hours",
            "8 40",
            "hour/tonne",
            ("Logistics Cluster", "Strategies for Managing Unsolicited Donations", "2021"),
            "From uniform cartons on pallets to loose mixed clothes.",
            assumed=True,
        ),
        _rate(
            "sorting_wage",
            "0.70 1.05",
            "USD/hour",
            ("Nepal's labour ministry", "Minimum wage notice", "2025-07-17"),
            "The minimum wage, and half as much again for semi-skilled work.",
        ),
        _rate(
            "disposal_rate",
            "0.096 0.30",
            PER_KG,
            ("New Hampshire DES", "Discarded Textiles", "2020-01"),
            "A tipping fee in the United States, and a guess that allows for haulage.",
            assumed=True,
        ),
        _rate(
            "storage_rate",
            "0.379 0.379",
            "USD/kg/month",
            _IFRC,
            "The fees for containers that stood in Vanuatu after a cyclone.",
        ),
        _rate(
            "storage_months",
            "0 12",
            "month",
            _IFRC,
            "From collection at once to the year that was seen in Vanuatu.",
            assumed=True,
        ),
        _rate(
            "usable_requested",
            "85 95",
            PERCENT,
            _APPEAL,
            "For new, well-packed goods that the appeal names.",
            is_cost=False,
            assumed=True,
        ),
        _rate(
            "usable_unsolicited",
            "10 40",
            PERCENT,
            ("Airlink", "Why cash is better than in-kind donations", "2023"),
            "From the share that is of high priority to the share that is needed at all.",
            is_cost=False,
        ),
        _rate(
            "usable_used_clothing",
            "5 15",
            PERCENT,
            ("NIST", "Your Clothes Can Have an Afterlife", "2022-05"),
            "The high end is the share of used textiles that is reused or recycled. The"
            " low end has no source.",
            is_cost=False,
        ),
        _rate(
            "cash_pass_through",
            "80 80",
            PERCENT,
            (
                "CALP Network",
                "Submission to the FRLD Board on the use of cash transfers",
                "2025-03",
            ),
            "A figure for loss-and-damage funding, which stands in for emergency cash.",
            is_cost=False,
        ),
        _rate(
            "appeal_per_person",
            "590.48 590.48",
            "USD/person",
            _APPEAL,
            "The whole appeal's budget, over the people that it means to reach.",
        ),
    )
}
DEFAULTS = tuple(_DEFAULTS)
# These have no default: without one, nothing is charged.
OPTIONAL_UNITS = {"storage_months_requested": unit_as_recorded("month"), "duty": PERCENT}

_BY_AIR = Leg(name="air", rate=_AIR, divisor=Fraction(6000))
_BY_ROAD = Leg(name="road", rate=_ROAD, divisor=Fraction(3000), kg_per_loading_metre=Fraction(1750))
_BY_SEA = Leg(name="sea", rate=_SEA, divisor=Fraction(1000))
ROUTES = {"air": (_BY_AIR,), "road": (_BY_ROAD,), "sea": (_BY_SEA, _BY_ROAD)}  # Nepal has no coast


def figure_of(rate: Rate, reading: Reading, choices: Choices) -> Figure:
    """As a reading takes it, unless a person has overridden it."""
    value, name = rate.range.read(reading, is_cost=rate.is_cost), f"donation.{rate.name}"
    origin: Origin = (
        Read(replace(rate.span, text=_cited(rate))) if rate.span else Assumed(name, source_of(rate))
    )
    if not rate.span and (choice := choices.get(name)) and choice.quantity:
        value, origin = choice.quantity.in_(rate.unit), Supplied(choice.by, choice.why)
    return Figure(
        rate.name,
        value,
        rate.unit,
        origin,
        places_of(value, least=2 * rate.unit.name.startswith("USD")),
    )
