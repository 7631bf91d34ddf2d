"""Gas and dual fuel bills."""

from decimal import Decimal

from .figures import layout, rounded


def converted(b, cubic_metres, places=0):
    """A calorific value, and the kWh billed with it."""
    value = b.pick(38.6, 40.4, 1)
    energy = rounded(cubic_metres * Decimal("1.02264") * value / Decimal("3.6"), places)
    return value, b.use("natural gas", energy, "kWh")


@layout("Emberdown Gas Ltd", "%d %B %Y", errs=True)
def gas_metric(b):
    old, new = b.reads(volume := b.pick(400, 2600))
    value, q = converted(b, volume, 2)
    return f"""^ $us|Gas invoice ¶ $you ¶ $site ¶ [ Invoice:$ref|Dated:$issued|Meter point:$mprn
    Gas supplied from $from to $to ¶ = l65 r70 r70 r90 r100 r120
    ! Previous|Current|Volume|Correction|Calorific value|Energy ¶ |||factor|MJ/m³|kWh
    {old} A|{new} A|{volume} m³|1.02264|{value}|{b.n(q)} ¶ = l215 r100 r100 r100
    Gas charge|{b.row(q, b.pick(5, 9, 3))} ¶ Climate Change Levy|{b.row(q, 0.775)}
    Standing charge|{b.row(b.days, 135, "days")} ¶ VAT 20%|||$tax ¶ * Total now due|||$total
    ~ Annual Quantity (AQ) {b.n(volume * 118)} kWh. Smell gas? Call 0800 111 999."""


@layout("Old Wharf Gas Company", "{d}{th} %b %Y", "Times-Roman")
def gas_imperial(b):
    units, old = b.pick(150, 700), b.pick(1000, 9000)
    value, q = converted(b, volume := units * Decimal("2.83"))
    return f"""# $us ¶ $you, $site ¶ Account $account. Billed on $issued.
    # Your gas bill is $total ¶ It covers $from until $to. Please pay by $due.
    Last time you paid $last. Thank you. ¶ Your use in earlier months, in kWh ¶ % {b.chart(q)} ¶ +
    @ 40 790 250 ¶ # From units to energy ¶ = l170 r80 ¶ Latest reading (estimated)|{old + units}
    Earlier reading|{old} ¶ Units (hundreds of cubic feet)|{units} ¶ x 2.83 = cubic metres|{volume}
    x volume correction|1.02264 ¶ x calorific value|{value} ¶ ÷ conversion|3.6 ¶ * = kWh|{q}
    @ 315 790 240 ¶ # What it costs ¶ Gas: {b.phrase(q, b.pick(6, 8, 2), "kWh")}
    Standing: {b.phrase(b.days, 31.65, "days")} ¶ VAT at 20%: $tax ¶ Total: $total"""


@layout("Prairie Lantern Gas", "%b {d}, %Y", tax=5.75, country="US")
def gas_therms(b):
    old, new = b.reads(ccf := b.pick(200, 1500))
    factor = b.pick(1.02, 1.06, 4)
    q = b.use("natural gas", rounded(ccf * factor, 1), "therm")
    return f"""^ $us|Natural Gas Statement ¶ @ 40 740 330 ¶ $you ¶ $site
    Service from $from through $to ¶ = l66 r66 r56 r76 r66 ¶ ! Prior|Current|CCF|BTU Factor|Therms
    {old}|{new}|{ccf}|{factor}|{q} ¶ = l120 r80 r60 r70 ¶ Basic Service|||{b.charge(41.5)}
    Delivery|{b.row(q, 0.28417, "thm", "")} ¶ Gas Supply|{b.row(q, b.pick(0.4, 0.7, 5), "thm", "")}
    State Tax 5.75%|||$tax ¶ * Current Charges|||$total ¶ @ 400 740 155 ¶ [ Account:$account
    [ Amount Due:$total ¶ [ Due By:$due ¶ [ Same month last year:{ccf + 96} therms"""


@layout("Veenlicht Energie B.V.", "%d-%m-%Y", tax=21, country="NL")
def gas_dutch(b):
    old, new = b.reads(q := b.use("natural gas", b.pick(1100, 6000), "m3"))
    return f"""# $us ¶ = l130 l200 ¶ Client|$you ¶ Connection|$site ¶ Invoice number|$ref
    Invoice date|$issued ¶ # Monthly settlement natural gas ¶ Term: $from up to and including $to
    Begin reading {b.n(old)}, end reading {b.n(new)}. ¶ = l215 r100 r100 r100
    ! Specification|Number|Tariff (€)|Amount ¶ Supply|{b.row(q, b.pick(0.4, 0.6, 5), "m³", "")}
    Energy tax|{b.row(q, 0.58301, "m³", "")} ¶ Grid operator costs|||{b.charge(68.12)}
    Total excl. VAT|||$net ¶ VAT 21%|||$tax ¶ * To be paid|||$total
    ~ Your standard annual consumption is {b.n(q * 9)} m³. We collect the amount around $due."""


@layout("Hearth & Halo Energy", "{d} %b. %Y", tax=5)
def dual_fuel(b):
    a, c = b.reads(power := b.kwh(350, 900, 1))
    d, e = b.reads(volume := b.pick(80, 330, 1))
    value, q = converted(b, volume, 1)
    return f"""^ $us|Your energy account ¶ $you ¶ $site ¶ Account A-$account, issued $issued
    = l400 r115 ¶ Previous balance|$last ¶ Direct Debit received|-$last ¶ Energy charges|$net
    VAT at 5%|$tax ¶ * New balance|$total ¶ # Your year ahead (estimated)
    [ Electricity:{b.n(power * 12)} kWh|Gas:{b.n(q * 8)} kWh ¶ + ¶ @ 40 790 245 ¶ # Electricity
    $from - $to ¶ ~ Supply number $mpan ¶ Meter readings {a} to {c}
    Used {b.phrase(power, b.pick(22, 28, 2), "kWh")} ¶ Standing {b.phrase(b.days, 60.1, "days")}
    @ 310 790 245 ¶ # Gas ¶ $from - $to ¶ ~ Meter point reference $mprn
    Meter readings {d} to {e} ¶ Used {b.phrase(q, b.pick(5, 7, 2), "kWh")}
    Standing {b.phrase(b.days, 31.4, "days")} ¶ ~ {volume} m³ × 1.02264 × {value} ÷ 3.6 = {q} kWh"""
