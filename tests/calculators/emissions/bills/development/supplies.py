"""Liquid fuel, water, waste and refrigerant documents."""

from .figures import layout, rounded


@layout("DALEFOOT OILS", "%d/%m/%y", "Courier", 5, errs=True)
def oil_ticket(b):
    q, old = b.use("burning oil", b.pick(500, 2000), "litre", True), b.pick(1e6, 9e6)
    _, price, goods = b.cells(q, b.pick(58, 78, 2), "", "ppl")
    return f"""@ 170 800 250 ¶ # $us ¶ METER TICKET / INVOICE $ref ¶ $you ¶ $site ¶ = l130 r120
    DELIVERED|$to 09:42 ¶ PRODUCT|KEROSENE 28 SEC ¶ TANK SIZE|2500 L ¶ ORDERED|{q // 100 * 100} L
    TOTALISER START|{old} ¶ TOTALISER END|{old + q} ¶ * LITRES DELIVERED|{q} ¶ PRICE|{price}
    GOODS|{goods} ¶ VAT 5%|$tax ¶ * TO PAY|$total ¶ ~ UN1223. HEATING OIL, NOT FOR ROAD USE."""


@layout("Stonecrop Fuels Limited", "%d-%b-%Y", errs=True)
def gas_oil_invoice(b):
    q = b.use("gas oil", b.pick(2400, 9000), "litre", True)
    return f"""^ $us|Sales invoice ¶ Deliver to: $you, $site ¶ = l103 l103 l103 l103 l103
    ! Invoice no|Invoice date|Delivery date|Your order|Due ¶ SI$ref|$issued|$to|PO-4471|$due
    = l55 l200 r70 r50 r65 r75 ¶ ! Code|Description|Qty|UOM|Unit price|Net
    GO10|Red diesel (gas oil) BS2869 A2|{"{}|LTR|{}|{}".format(*b.cells(q, b.pick(72, 92, 2)))}
    AB20|AdBlue, drum|205|LTR|60.00p|{b.charge(123)} ¶ = l440 r75 ¶ Goods|$net ¶ VAT 20%|$tax
    * Gross|$total ¶ ~ Rebated fuel. Minimum order 500 litres. Title passes on payment."""


@layout("Waymark Fuelcards", "%d/%m/%Y")
def fuel_card(b):
    rows, sums = "", {"diesel": 0, "petrol": 0}
    for i in range(9 + b.copy):
        fuel, name = ("petrol", "Unleaded") if i % 3 == 1 else ("diesel", "Diesel")
        sums[fuel] += (q := b.pick(25, 78, 2))
        rows += f""" ¶ {b.day(2 * i + 1)}|...{4410 + i % 3}|{("A38 North", "Ring Road")[i % 2]}|\
{name}|{41000 + i % 3 * 17000 + i * 130}|{b.row(q, b.pick(110, 128, 2))}"""
    diesel, petrol = (b.use(fuel, q, "litre") for fuel, q in sums.items())
    summary = f"Product totals: Diesel {diesel} litres; Unleaded {petrol} litres" * (b.copy % 2)
    return f"""^ $us|Statement and VAT invoice ¶ [ Account name:$you|Number:$ref|Date:$issued
    Transactions $from to $to ¶ = l70 l55 l85 l70 r60 r55 r60 r60
    ! Date|Card|Site|Product|Odometer|Litres|Per litre|Net {rows} ¶ Card fees|||||||{b.charge(6)}
    = l440 r75 ¶ Net|$net ¶ VAT 20%|$tax ¶ * Direct Debit on $due|$total ¶ {summary}
    ~ Credit limit £5,000.00. Previous statement $last, paid."""


@layout("Bluewick LPG", "{d} %B %Y")
def lpg_delivery(b):
    q = b.use("lpg", b.pick(2050, 2500, 1), "litre", True)
    _, price, cost = b.cells(q, b.pick(48, 66, 2))
    return f"""# $us ¶ # We have topped up your tank ¶ $you, $site
    [ Delivered on:$to|Product:Bulk propane|Quantity:{b.n(q)} litres
    [ Tank capacity:4,000 litres|Gauge before:{80 - int(q / 40)}%|Gauge after:80%
    At {price} a litre your propane cost {cost}. Tank rental adds {b.charge(21.5)} and \
    VAT at 20% adds $tax, so invoice $ref comes to $total, payable by $due.
    ~ You took {b.n(b.pick(14000, 22000))} litres over the previous twelve months."""


@layout("Redhawk Ridge Petroleum Inc.", "%B {d}, %Y", None, 7, "US")
def us_fuel_email(b):
    q = b.use("diesel", b.pick(300, 1800, 1), "gallon", True)
    return f"""From: $us ¶ Sent: $issued ¶ Subject: Invoice $ref for $you ¶
    Our truck made a drop at $site on $to. Your 2,000 gallon tank is next due a fill on $due.
    = l34 r14 r12 r12 ¶ Item|Gallons|Price|Extended
    #2 ULSD clear, 15 ppm|{b.row(q, b.pick(2.9, 3.8, 4), "", "")}
    Federal excise tax|{b.row(q, 0.243, "", "")} ¶ Delivery fee|||{b.charge(9.95)}
    Sales tax 7%|||$tax ¶ Invoice total|||$total"""


@layout("Saltmarsh Petroleum Ltd", "%d.%m.%y", "Courier")
def fuel_credit(b):
    fuel, name = (("diesel", "DERV EN590"), ("fuel oil", "Heavy fuel oil"))[b.copy % 2]
    q = b.use(fuel, -b.pick(150, 1400), "litre", True)
    return f"""# $us ¶ # Credit note $ref ¶ To $you, account $account ¶ Date $to
    Reason: product uplifted and returned on $to from an order of 6,000 litres.
    = l215 r100 r100 r100 ¶ ! Product|Litres|Price|Value ¶ {name}|{b.row(q, b.pick(80, 118, 2))}
    VAT 20%|||$tax ¶ * Credit total|||$total ¶ ~ To be set against your next statement."""


@layout("Clearbeck Water Retail", "{d} %b %Y", tax=0)
def water(b):
    old, new = b.reads(q := b.use("water", b.pick(40, 900), "m3"))
    return f"""^ $us|Water and wastewater bill ¶ $you ¶ $site
    [ Bill date:$issued|SPID:30{b.pick(1e7, 9e7)}W13|Amount to pay:$total
    Last year you used {q + 23} m³ in this period. One cubic metre is 1,000 litres. ¶ +
    # How we worked it out ¶ = l125 l130 l130 r130 ¶ ! Meter (25mm)|Previous read|Latest read|Used
    19W{b.pick(1e4, 9e4)}|{old}|{new}|{q} m³ ¶ |$from|$to| ¶ = l215 r100 r100 r100
    ! Fresh water|Volume|Rate (£)|Charge ¶ Volumetric|{b.row(q, b.pick(1.6, 2.4, 4), "m³", "")}
    Fixed|||{b.charge(7.82)} ¶ ! Sewerage|Volume|Rate (£)|Charge
    Returned to sewer (95%)|{b.row(q * 95 / 100, 1.4471, "m³", "")}
    Surface drainage|||{b.charge(31.06)} ¶ VAT, zero rated|||$tax ¶ * Total charges|||$total"""


@layout("Rookery Resource Recovery", "%d %b %Y")
def waste_streams(b):
    rows = ""
    for name, price in (("General waste|20 03 01", 168), ("Cardboard|15 01 01", 42)):
        q = b.use("waste", b.pick(0.4, 5, 2), "tonne")
        rows += f" ¶ {name}|1100L x 3|{b.pick(4, 12)}|{b.row(q, price, '', '/t')}"
    return f"""# $us ¶ $you ¶ $site ¶ @ 360 785 195 ¶ [ Invoice:$ref|Date:$issued ¶ @ 40 700 515
    Collections made $from - $to ¶ = l115 l70 l80 r45 r70 r65 r70
    ! Stream|EWC code|Container|Lifts|Tonnes|Rate|Value {rows} ¶ Bin rental||||||{b.charge(54)}
    Duty of care||||||{b.charge(8.5)} ¶ VAT 20%||||||$tax ¶ * Invoice total||||||$total
    ~ Carrier CBDU{b.pick(1e5, 9e5)}. Last year we diverted 31.4 tonnes from landfill for you."""


@layout("Gravelly Cross Skips", "%a %d/%m/%Y", "Courier")
def weighbridge(b):
    q, tare = b.use("waste", b.pick(60, 380) * 20, "kg", True), b.pick(500, 620) * 20
    return f"""# $us ¶ WEIGHBRIDGE TICKET AND INVOICE $ref ¶ [ Date in:$to|Producer:$you
    [ Material:Mixed construction waste 17 09 04|Container:12 yard skip
    [ Gross kg:{tare + q}|Tare kg:{tare}|Net kg:{q} ¶ = l400 r115
    Disposal at £142.00 per tonne|{b.charge(q * 142 / 1000)} ¶ Haulage|{b.charge(95)}
    VAT 20%|$tax ¶ * Total|$total ¶ ~ Weighbridge capacity 50,000 kg in 20 kg divisions."""


@layout("Frostline Cooling Services", "%d/%m/%Y")
def refrigerant_sheet(b):
    name, gwp = (("R410A", 2088), ("R32", 675), ("R134a", 1430), ("R407C", 1774))[b.copy]
    q, whole = b.use("refrigerant", b.pick(0.6, 6, 2), "kg", True), b.pick(14, 45, 1)
    return f"""^ $us|F-gas record and invoice ¶ [ Job:$ref|Attended:$to|Next leak check:$due
    $you, $site ¶ = l140 l115 l150 l110 ¶ ! Equipment||Work done|
    Refrigerant|{name}|Leak found|Flare joint ¶ System charge|{whole} kg|Quantity added|{q} kg
    GWP|{gwp}|Quantity recovered|0.00 kg
    CO2 equivalent|{rounded(whole * gwp / 1000)} t|Pressure test|32 bar, passed
    = l400 r115 ¶ Labour|{b.charge(174)} ¶ Gas at £58.00 per kg|{b.charge(q * 58)}
    VAT 20%|$tax ¶ * Total to pay|$total"""


@layout("Polar Quay Refrigeration Ltd", "{d}{th} %B %Y", "Times-Roman", errs=True)
def refrigerant_invoice(b):
    name = ("R404A", "R449A", "R448A", "R452A")[b.copy]
    q = b.use("refrigerant", b.pick(4, 12, 1), "kg", True)
    return f"""# $us ¶ Invoice $ref ¶ $issued ¶ $you, $site ¶ # Cold room call-out
    Our engineer attended on $to and found the pack, which holds {b.pick(30, 70)} kg of {name} \
    when full, running short. We brazed the liquid line and topped up with {q} kg from a 20 kg \
    cylinder. The room was holding 3°C on leaving. ¶ = l215 r100 r100 r100 ¶ ! Item|Qty|Each|Sum
    {name} refrigerant|{b.row(q, b.pick(45, 95, 2), "kg", "")}
    Engineer on site|{b.row(b.pick(2, 6), "62.00", "hrs", "")}
    Oxygen-free nitrogen|||{b.charge(28)} ¶ VAT at 20%|||$tax ¶ * Balance payable|||$total"""
