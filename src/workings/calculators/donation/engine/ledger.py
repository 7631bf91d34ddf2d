"""The ledger, in whole cents: from the declared value down to what is delivered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import prod

from workings.calculators.donation.engine import freight
from workings.calculators.donation.engine.case import PER_KG, USD, Case, Class, Leg, Line, Rate
from workings.calculators.donation.engine.rates import figure_of
from workings.core.choices import Choices, Outcome
from workings.core.exact import ZERO, places_of, rounded
from workings.core.figures import Derived, Figure, Read, Summed
from workings.core.sources import Span
from workings.core.units import KILOGRAM, Quantity, Unit

CENTS = 2
LANDS_PCT = 60
_PER_CENT, _PER_TONNE = Fraction(1, 100), Fraction(1, 1000)
_LOSSES = {
    Class.REQUESTED: "requested, but unusable",
    Class.UNSOLICITED: "not needed, or not appropriate",
    Class.USED_CLOTHING: "unusable used clothing",
    Class.PROHIBITED: "cannot be accepted",
}


class Verdict(StrEnum):
    LANDS = "LANDS"
    BURDENS = "BURDENS"
    ASH = "BECOMES ASH"


def verdict_on(declared: Fraction, net: Fraction) -> Verdict:
    """D-6."""
    if net < 0:
        return Verdict.ASH
    return Verdict.LANDS if declared and 100 * net >= LANDS_PCT * declared else Verdict.BURDENS


@dataclass(frozen=True)
class Row:
    """What is taken off the declared value."""

    label: str
    figure: Figure
    multiplication: str
    rates: tuple[Rate, ...] = ()


def derived(
    name: str, value: Fraction, unit: Unit, rule: str, formula: str, *inputs: Figure
) -> Figure:
    """Money is rounded here, once. Nothing else is."""
    places = CENTS if unit == USD else places_of(value, most=3)
    exact = rounded(value, CENTS) if unit == USD else value
    return Figure(name, exact, unit, Derived(rule, formula, inputs), places)


def _total(values: Iterable[Fraction]) -> Fraction:
    return sum(values, ZERO)


class Ledger:
    def __init__(self, case: Case, choices: Choices) -> None:
        self.case, self._choices = case, choices
        declared = self._summed("declared", "all", USD, lambda line: line.declared)
        self.declared = declared.rounded(CENTS)
        self.weight = self._summed("weight", "all", KILOGRAM, lambda line: line.kg)
        self._kinds = [kind for kind in Class if case.lines_in(kind)]

    def rate(self, rate: Rate | str) -> Figure:
        cell = self.case.rates[rate] if isinstance(rate, str) else rate
        return figure_of(cell, self.case.reading, self._choices)

    def _summed(self, name: str, of: str, unit: Unit, each: Callable[[Line], Fraction]) -> Figure:
        lines = self.case.lines_in(of)
        total, origin = _total(map(each, lines)), Summed("D-1", str(of), len(lines), ())
        return Figure(name, total, unit, origin, CENTS if unit == USD else places_of(total, most=3))

    def _worth(self, kind: Class) -> Figure:
        """At its declared prices, or with local valuation at what it would cost there."""

        def price(line: Line) -> Fraction:
            local = line.item.local_price if self.case.values_locally else None
            return local.read(self.case.reading, is_cost=False) if local else line.item.price

        return self._summed(f"value_{_named(kind)}", kind, USD, lambda it: it.quantity * price(it))

    def _usable(self, kind: Class) -> tuple[Fraction, tuple[Figure, ...]]:
        if kind is Class.PROHIBITED:
            return ZERO, ()
        figure = self.rate(f"usable_{_named(kind)}")
        return figure.exact / 100, (figure,)

    @cached_property
    def landed(self) -> Figure:
        """D-2."""
        parts = [(self._worth(kind), *self._usable(kind)) for kind in self._kinds]
        formula = (
            " + ".join(f"{worth.name} × {it.name}" for worth, _, rates in parts for it in rates)
            or "0"
        )
        inputs = (figure for worth, _, rates in parts if rates for figure in (worth, *rates))
        value = _total(worth.exact * share for worth, share, _ in parts)
        return derived("landed", value, USD, "D-2", formula, *inputs)

    @cached_property
    def unusable(self) -> Figure:
        usable = {kind: self._usable(kind) for kind in self._kinds}
        kg = _total(line.kg * (1 - usable[line.item.kind][0]) for line in self.case.lines)
        rates = (rate for _, its in usable.values() for rate in its)
        return derived(
            "unusable_weight", kg, KILOGRAM, "D-2", "Σ weight × (1 − usable)", self.weight, *rates
        )

    @cached_property
    def losses(self) -> list[Row]:
        """They add up to declared less landed: the largest takes the cent that rounding leaves."""
        rows = list(map(self._loss, self._kinds))
        if self.case.values_locally:
            worths = list(map(self._worth, self._kinds))
            less = _total(line.declared for line in self.case.lines) - _total(
                it.exact for it in worths
            )
            formula = " − ".join(it.name for it in (self.declared, *worths))
            figure = derived("local_difference", less, USD, "D-2", formula, self.declared, *worths)
            rows.append(
                Row("worth less at local prices", figure, f"{self.declared} − {_total_of(worths)}")
            )
        residual = (
            self.declared.exact - self.landed.exact - _total(row.figure.exact for row in rows)
        )
        if residual:
            place = max(range(len(self._kinds)), key=lambda n: rows[n].figure.exact)
            figure = replace(rows[place].figure, value=rows[place].figure.exact + residual)
            multiplication = f"{rows[place].multiplication} {_signed(residual)}"
            rows[place] = replace(rows[place], figure=figure, multiplication=multiplication)
        return rows

    def _loss(self, kind: Class) -> Row:
        worth, (share, rates) = self._worth(kind), self._usable(kind)
        formula = worth.name + "".join(f" × (1 − {it.name})" for it in rates)
        figure = derived(
            f"loss_{_named(kind)}", worth.exact * (1 - share), USD, "D-2", formula, worth, *rates
        )
        multiplication = str(worth) + "".join(f" × (100% − {it})" for it in rates)
        return Row(
            _LOSSES[kind], figure, multiplication, tuple(self.case.rates[it.name] for it in rates)
        )

    @cached_property
    def costs(self) -> list[Row]:
        """D-3 to D-5."""
        fees = enumerate(self.case.fees if self.case.lines else (), start=1)
        sorting = ["sorting_hours", "sorting_wage"]
        return [
            *(self._leg(number, leg) for number, leg in enumerate(self.case.legs, start=1)),
            *(self._product(f.name.replace("_", " "), f"fee_{n}", "D-3", [], [f]) for n, f in fees),
            *self._charged("duty", "duty_paid", "D-3", [self.declared], ["duty"], _PER_CENT),
            *self._charged("sorting", "sorting", "D-4", [self.weight], sorting, _PER_TONNE),
            *self._charged("disposal", "disposal", "D-4", [self.unusable], ["disposal_rate"]),
            *self._storage(),
        ]

    def _leg(self, number: int, leg: Leg) -> Row:
        rate, kg = self.rate(leg.rate), freight.chargeable_kg(self.case.lines, leg)
        usd, billed, its_rate = freight.charge(kg, rate.exact, leg)
        suffix = f"_{number}" * (len(self.case.legs) > 1)
        weight, tariff = (
            self.weight,
            Read(leg.rate.span or Span("")),
        )  # ours has no break or minimum
        if billed != weight.exact:
            formula = "max(weight, volume, floor space)"
            weight = derived(f"chargeable_weight{suffix}", billed, KILOGRAM, "D-3", formula, weight)
        if its_rate != rate.exact:
            rate = Figure.given(f"break_rate{suffix}", Quantity(its_rate, PER_KG), tariff)
        multiplication, formula, inputs = (
            f"{weight} × {rate}",
            f"{weight.name} × {rate.name}",
            [weight, rate],
        )
        if usd > billed * its_rate:
            least = Figure(f"minimum{suffix}", usd, USD, tariff, CENTS)
            multiplication, formula = f"{multiplication} < {least}", f"max({formula}, {least.name})"
            inputs.append(least)
        figure = derived(f"freight{suffix}", usd, USD, "D-3", formula, *inputs)
        return Row(f"freight: {leg.name}", figure, multiplication, (leg.rate,))

    def _storage(self) -> Iterator[Row]:
        """D-5: requested goods are collected at once, unless the corridor says otherwise."""
        requested = self._summed("weight_requested", Class.REQUESTED, KILOGRAM, lambda it: it.kg)
        rest = self.weight
        if requested.exact:
            rest = (self.weight - requested).by_rule("D-5", "weight_not_requested")
        yield from self._charged(
            "storage", "storage", "D-5", [rest], ["storage_rate", "storage_months"]
        )
        yield from self._charged(
            "storage of requested goods",
            "storage_requested",
            "D-5",
            [requested],
            ["storage_rate", "storage_months_requested"],
        )

    def _charged(
        self,
        label: str,
        name: str,
        rule: str,
        of: Sequence[Figure],
        rates: Sequence[str],
        scale: Fraction = Fraction(1),
    ) -> Iterator[Row]:
        if all(rate in self.case.rates for rate in rates):
            yield self._product(
                label, name, rule, of, [self.case.rates[rate] for rate in rates], scale
            )

    def _product(
        self,
        label: str,
        name: str,
        rule: str,
        of: Sequence[Figure],
        rates: Sequence[Rate],
        scale: Fraction = Fraction(1),
    ) -> Row:
        factors = [*of, *map(self.rate, rates)]
        value = scale * prod(factor.exact for factor in factors)
        figure = derived(name, value, USD, rule, " × ".join(it.name for it in factors), *factors)
        return Row(label, figure, " × ".join(map(str, factors)), tuple(rates))

    @cached_property
    def handling(self) -> Figure:
        costs = [row.figure for row in self.costs]
        total, formula = _total(it.exact for it in costs), " + ".join(it.name for it in costs)
        return derived("handling", total, USD, "D-6", formula, *costs)

    @cached_property
    def net(self) -> Figure:
        return (self.landed - self.handling).by_rule("D-6", "net")

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.declared.exact, self.net.exact)

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.net.decimal, self.verdict)


def _named(kind: Class) -> str:
    return kind.replace("-", "_")


def _total_of(figures: Sequence[Figure]) -> Figure:
    return derived("", _total(it.exact for it in figures), USD, "", "")


def _signed(cents: Fraction) -> str:
    return f"{'+' if cents > 0 else '−'} {derived('', abs(cents), USD, '', '')}"
