"""Electricity bills."""

from .figures import layout, rounded


@layout("Brindlewick Energy", "{d} %b %Y", errs=True)
def side_panel(b):
    old, new = b.reads(q := b.kwh(1500, 6000))
    return f"""^ $us|Your electricity bill ¶ @ 40 740 340 ¶ $you ¶ $site ¶ # Your account
    Bill period: $from - $to ¶ = l250 r90 ¶ Balance on your last bill|$last
    Payment received, thank you|-$last ¶ * Charges this period|$total ¶ # What you used
    = l250 r90 ¶ $from actual reading|{old} ¶ $to actual reading|{new} ¶ * Energy used|{b.n(q)} kWh
    = l120 r80 r70 r70 ¶ Unit charge|{b.row(q, b.pick(21, 31, 2), "kWh")}
    Standing charge|{b.row(b.days, 58.4, "days")} ¶ VAT at 20%|||$tax ¶ * Please pay|||$total
    @ 405 740 150 ¶ [ Account number:$account ¶ [ Bill date:$issued ¶ [ Pay by:$due
    # Could you pay less? ¶ Your estimated annual usage is {b.n(q * 12 + 215)} kWh.
    In the same period last year you used {b.n(q + 318)} kWh. ¶ ~ Supply number 03 801 N12 $mpan"""


@layout("Owlmere Power Ltd", "%d/%m/%Y", errs=True)
def day_night(b):
    day, night = b.pick(3000, 9000), b.pick(700, 2500)
    (a, c), (d, e) = b.reads(day), b.reads(night)
    q = b.use("electricity", day + night, "kWh")
    return f"""# $us ¶ $you ¶ $site ¶ @ 350 785 205 ¶ = l85 r120 ¶ ! VAT INVOICE|No. $ref
    Tax point|$issued ¶ Account|$account ¶ Supply from|$from ¶ Supply to|$to ¶ MPAN|$mpan
    @ 40 660 515 ¶ = l105 l90 r100 r100 r120 ¶ ! Meter|Register|Previous|Present|Units
    K14D02291|Day|{a} A|{c} C|{day} ¶ K14D02291|Night|{d} A|{e} C|{night} ¶ = l215 r100 r100 r100
    ! Description|Quantity|Price|Amount ¶ Day units|{b.row(day, b.pick(25, 32, 3), "kWh")}
    Night units|{b.row(night, b.pick(14, 19, 3), "kWh")} ¶ Standing charge|{b.row(b.days, 92)}
    Climate Change Levy|{b.row(q, 0.775, "kWh")} ¶ Subtotal|||$net ¶ VAT 20%|||$tax
    * Invoice total|||$total ¶ ~ A actual, C customer, E estimated. Direct Debit due $due."""


@layout("Cindervale Supply plc", "%d-%b-%y", errs=True)
def multiplier(b):
    factor, advance = (10, 40, 20, 80)[b.copy], b.pick(200, 900)
    (old, new), q = b.reads(advance), b.use("electricity", advance * factor, "kWh")
    return f"""^ $us|Electricity invoice $ref ¶ [ Customer:$you|Account:$account|Issued:$issued
    [ Period start:$from|Period end:$to|Payment due:$due|Amount due:$total ¶ # CT meter 21M0448
    [ Opening read:{old}|Closing read:{new}|Meter constant:x {factor}|Consumption (kWh):{b.n(q)}
    = l245 r90 r90 r90 ¶ Active energy|{b.row(q, b.pick(20, 27, 4))}
    Availability|{b.row(140, 1.62, "kVA", "/kVA")} ¶ Total before VAT|||$net ¶ VAT (20%)|||$tax
    * Total|||$total ¶ ~ Site: $site. MPAN $mpan. Contract volume {b.n(q * 11)} kWh a year."""


@layout("Gridholm Commercial", "%d.%m.%Y")
def half_hourly(b):
    q = b.kwh(40000, 160000, 1)
    red, amber, night = (rounded(q * share / 100, 1) for share in (12, 41, 27))
    return f"""^ $us|Half-hourly electricity ¶ $you ¶ $site ¶ = l150 l200 ¶ Invoice|HH/$ref
    Invoice date|$issued ¶ Charge period|$from to $to ¶ Supply number|00 845 H89 $mpan
    Maximum demand|{b.pick(200, 380, 1)} kW ¶ = l400 r115 ¶ ! Summary|GBP ¶ Charges overleaf|$net
    VAT @ 20%|$tax ¶ * Total payable by $due|$total ¶ + ¶ # Charge detail ¶ = l215 r110 r95 r95
    ! Energy|Volume|Rate|Cost ¶ Weekday and weekend 07:00-24:00|{b.row(q - night, 17.482, "kWh")}
    All days 00:00-07:00|{b.row(night, 13.106, "kWh")} ¶ ! Distribution|Volume|Rate|Cost
    DUoS Red|{b.row(red, 7.914, "kWh")} ¶ DUoS Amber|{b.row(amber, 1.207, "kWh")}
    DUoS Green|{b.row(q - red - amber, 0.113, "kWh")} ¶ Capacity|{b.row(400, 181.2, "kVA")}
    Excess reactive power|{b.row(b.pick(900, 5000), 0.31, "kVArh")} ¶ ! Levies|Volume|Rate|Cost
    Renewables Obligation|{b.row(q, 3.178, "kWh")} ¶ Feed-in Tariff|{b.row(q, 0.742, "kWh")}
    CCL|{b.row(q, 0.775, "kWh")} ¶ * Net charges|||$net ¶ + ¶ # Earlier months (kWh)
    % {b.chart(q)} ¶ ~ Data is 100% actual. Half-hourly supplies are not billed on readings."""


@layout("Pylonbrook Trading Limited", "{d} %B %Y", "Times-Roman")
def loss_uplift(b):
    q = b.kwh(12000, 45000, 1)
    gsp = rounded(q * (factor := b.pick(1.06, 1.09, 4)), 1)
    return f"""# $us ¶ Flexible purchase electricity invoice $ref, dated $issued ¶ For $you, $site
    [ Energy at GSP:{b.n(gsp)} kWh|Invoice value:$total|Due:$due ¶ Delivery period $from – $to
    = l230 r105 r90 r90 ¶ ! Component|Basis|Tariff|Value
    Commodity at grid supply point|{b.row(gsp, b.pick(9, 13, 4), "kWh")}
    Balancing services (GSP)|{b.row(gsp, 1.074, "kWh")} ¶ Network costs|{b.row(q, 5.82, "kWh")}
    Climate Change Levy|{b.row(q, 0.775, "kWh")} ¶ VAT at 20% on $net|||$tax ¶ * Total|||$total
    # Volume reconciliation ¶ = l230 r105 ¶ Recorded at meter $mpan|{b.n(q)} kWh
    Line loss factor|{factor} ¶ Distribution losses|{b.n(gsp - q)} kWh"""


@layout("Sunhollow Energy", "{d}{th} %B %Y")
def solar_export(b):
    q, out = b.kwh(1800, 4000, 1), b.pick(300, 1500, 1)
    (a, c), (d, e) = b.reads(q), b.reads(out)
    return f"""^ $us|Statement $ref ¶ Hello $you, here are your charges for $from - $to.
    [ Account:$account|You owe:$total|We will collect on:$due ¶ @ 40 670 245 ¶ # Electricity import
    MPAN $mpan ¶ = l150 r95 ¶ Opening smart reading|{a} ¶ Closing smart reading|{c} ¶ = l245
    Bought {b.phrase(q, b.pick(22, 28, 2), "kWh")} ¶ Standing {b.phrase(b.days, 49.5, "days")}
    @ 310 670 245 ¶ # Electricity export ¶ MPAN {b.mpan()} ¶ = l150 r95 ¶ Opening smart reading|{d}
    Closing smart reading|{e} ¶ = l245 ¶ Sold {b.phrase(out, -12, "kWh")} ¶ @ 310 500 245
    = l150 r95 ¶ Net of export|$net ¶ VAT 20%|$tax ¶ * Total for this statement|$total"""


@layout("Twinford Utilities", "%d %b %y")
def two_meters(b):
    text = """^ $us|Group electricity invoice ¶ $you, account $account ¶ Invoice $ref of $issued
    = l400 r115 ¶ Brought forward|$last ¶ Paid by BACS|$last CR ¶ Supplies (2), net|$net
    Value added tax, 20%|$tax ¶ * New charges, due $due|$total"""
    for place in ("Workshop", "Trade counter"):
        old, new = b.reads(q := b.kwh(1200, 8000))
        text += f""" ¶ + ¶ # {place} ¶ Meter E{b.pick(1e6, 9e6)}, MPAN {b.mpan()}
        = l75 r75 r75 r75 r70 r65 r80 ¶ ! From|To|Start read|End read|kWh|Rate|Charge
        $from|$to|{old}|{new}|{b.row(q, b.pick(23, 29, 2))} ¶ Site fee||||||{b.charge(24.5)}
        ~ Estimated annual consumption (EAC) for this meter: {b.n(q * 12 - 140)} kWh"""
    return text


@layout("Larkspindle Electric", "%d/%m/%y")
def price_change(b):
    q, cut = b.kwh(2000, 7000), int(b.pick(9, 20))
    first, (old, new) = rounded(q * cut / b.days, 0), b.reads(q)
    return f"""# $us ¶ [ Bill for:$you|Bill number:$ref|Date:$issued
    Your electricity prices changed on {b.day(cut)}, so we have split your charges in two.
    # Old prices: $from to {b.day(cut - 1)} ¶ Readings {old} (actual) to {old + first} (estimated)
    = l200 r105 r105 r105 ¶ Electricity|{b.row(first, b.pick(22, 25, 2), "kWh")}
    Daily charge|{b.row(cut, 55, "days")} ¶ # New prices: {b.day(cut)} to $to
    Readings {old + first} (estimated) to {new} (actual) ¶ = l200 r105 r105 r105
    Electricity|{b.row(q - first, b.pick(26, 29, 2), "kWh")}
    Daily charge|{b.row(b.days - cut, 61, "days")} ¶ VAT at 20%|||$tax ¶ * Bill total|||$total"""


@layout("MARLPOOL ESTATES POWER", "%d%b%Y", None)
def rollover(b):
    q, old = b.kwh(1500, 4000), b.pick(98700, 99900)
    return f"""$us ¶ TENANT ELECTRICITY RECHARGE $ref ¶ $you, $site ¶ RAISED $issued TERMS 21 DAYS
    = l14 l14 l14 r10 r10 r10 ¶ METER|FROM|TO|PREV|CURR|UNITS
    SUB-07|$from|$to|{old}|{int(old + q) % 100000:05}|{q} ¶ FIVE-DIAL METER. 1 UNIT = 1 KWH.
    = l30 r14 r14 r14 ¶ UNITS USED|{b.row(q, b.pick(24, 33, 2))} ¶ ADMIN FEE|||{b.charge(12)}
    NETT|||$net ¶ VAT 20%|||$tax ¶ TOTAL DUE|||$total"""


@layout("Fennelgate Light & Power", "%A {d} %B %Y", "Times-Roman", 5, errs=True)
def estimated_letter(b):
    old, new = b.reads(q := b.kwh(400, 900))
    return f"""@ 330 790 230 ¶ # $us ¶ $issued ¶ Our reference $account ¶ @ 70 690 440 ¶ $you
    $site ¶ # We have estimated your bill ¶ Dear Customer, ¶ We could not read your meter, so we \
    have estimated that it moved from {old} to {new} between $from and $to. We have therefore \
    billed you for {b.n(q)} kilowatt hours of electricity, against {q + 87} kWh a year ago.
    At 27.35p for each unit that comes to {b.charge(q * 2735 / 10000)}. With a standing charge of \
    {b.charge(18.6)} and VAT of $tax at 5%, the amount to pay is $total. Please pay by $due.
    Your previous bill of $last has been settled. ¶ Yours faithfully, ¶ Customer Accounts
    ~ The reduced rate of VAT applies to supplies of up to 33 kWh a day or 1,000 kWh a month."""


@layout("Buckthorn Valley Electric Co.", "%m/%d/%Y", tax=6.5, country="US")
def us_demand(b):
    old, new = b.reads(q := b.kwh(5000, 22000))
    return f"""# $us ¶ $you ¶ $site ¶ [ ACCOUNT NO.:$account|STATEMENT DATE:$issued|DUE DATE:$due
    = l150 r45 r80 r80 r80 r80 ¶ ! Service Period|Days|Current|Prior|Mult|kWh Usage
    $from - $to|$days|{new}|{old}|1|{b.n(q)} ¶ = l215 r100 r100 r100 ¶ Previous Balance|||$last
    Payment Received|||($last) ¶ Energy, first block|{b.row(3000, 0.09412, "kWh", "")}
    Energy, remainder|{b.row(q - 3000, 0.07138, "kWh", "")} ¶ Customer Charge|||{b.charge(32)}
    Fuel Cost Rider|{b.row(q, 0.02716, "kWh", "")} ¶ Demand|{b.row(b.pick(30, 70), 8.25, "kW", "")}
    Sales Tax 6.5%|||$tax ¶ * Total Amount Due|||$total ¶ Usage history (kWh) ¶ % {b.chart(q)}
    @ 40 120 515 ¶ ~ Detach and return with your check ¶ [ Account:$account|Amount due:$total"""


@layout("Stadtwerke Eschenfurt GmbH", "%d.%m.%Y", tax=19, country="DE")
def german(b):
    old, new = b.reads(q := b.kwh(3000, 19000, 1))
    return f"""@ 320 800 235 ¶ # $us ¶ Contract account $account ¶ Eschenfurt, $issued
    @ 60 700 480 ¶ $you ¶ $site ¶ # Electricity invoice no. $ref ¶ Accounting period $from - $to
    = l330 r150 ¶ Meter status, old|{b.n(old)} ¶ Meter status, new|{b.n(new)}
    * Difference in kWh|{b.n(q)} ¶ = l180 r100 r100 r100 ¶ ! Position|Quantity|Price|Net
    Working price|{b.row(q, b.pick(22, 29, 2), "kWh", "ct/kWh")} ¶ Base price|||{b.charge(14.9)}
    Electricity tax|{b.row(q, 2.05, "kWh", "ct/kWh")} ¶ Net amount|||$net ¶ plus 19 % VAT|||$tax
    * Gross amount|||$total ¶ ~ Prior year: {b.n(q + 412)} kWh. Our mix: 338 g CO2/kWh."""


@layout("Corrabeg Energy DAC", "{d} %b %y", tax=9, country="IE")
def irish(b):
    rows, q = "", 0
    for band, rate in (("Day", 0.3182), ("Night", 0.1674), ("Peak", 0.3497)):
        old, new = b.reads(used := b.pick(300, 2400))
        rows, q = f"{rows} ¶ {band}|{new}|{old}|{b.row(used, rate, '', '')}", q + used
    b.use("electricity", q, "kWh")
    return f"""^ $us|Business electricity ¶ @ 40 740 140 ¶ [ MPRN:10{b.pick(1e8, 9e8)}
    [ Date of issue:$issued ¶ [ Total due:$total ¶ ~ DG5 MCC12. Emergencies: ring the network.
    @ 195 740 360 ¶ $you, $site ¶ Billing period $from to $to ¶ = l70 r55 r55 r60 r55 r65
    ! Register|Present|Previous|Units kWh|Price|Amount {rows} ¶ PSO Levy|||||{b.charge(12.91)}
    Standing charge|||||{b.charge(27.4)} ¶ VAT 9%|||||$tax ¶ * This bill|||||$total"""


@layout("Hartsmoor Energy Ltd", "%Y-%m-%d")
def electricity_credit(b):
    q = -b.use("electricity", -b.pick(1500, 9000), "kWh")
    detail = b.row(q, b.pick(22, 29, 2), "kWh"), b.row(b.days, 64, "days")
    net, b.net = b.net, -b.net
    tax = rounded(net / 5)
    return f"""^ $us|CREDIT NOTE ¶ $you ¶ $site ¶ [ Credit note:CN$ref|Date:$issued|MPAN:$mpan
    This cancels invoice {b.pick(1e5, 9e5)} in full, as it was based on a wrong reading.
    Period credited: $from to $to ¶ = l215 r100 r100 r100 ¶ ! Reversed|Quantity|Rate|Credit
    Electricity|{detail[0]} CR ¶ Standing charge|{detail[1]} CR ¶ VAT 20%|||{b.money(tax)} CR
    * Total credited|||{b.money(net + tax)} CR ¶ ~ Do not pay. A corrected invoice will follow."""
