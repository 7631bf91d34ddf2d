"""The dates, quantities and money of one bill, and how its supplier prints them."""

from collections import namedtuple
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from string import Template

LAYOUTS = {}
Style = namedtuple("Style", "supplier dates font tax country errs")
CUSTOMERS = ["Quillmoor Joinery", "Tarnside Bakery", "Ferrule Plastics", "Ninefold Print"]
SITES = {
    "GB": ("Ltd", "Unit 14, Kiln Road, Derby DE24 8ZQ", "£{}"),
    "IE": ("Ltd", "7 Quay Business Park, Co. Galway", "€{}"),
    "US": ("LLC", "2180 Foundry Ave, Dayton OH 45404", "${}"),
    "DE": ("GmbH", "Werkstrasse 18, 34123 Kassel", "{} EUR"),
    "NL": ("B.V.", "Havenweg 52, 8013 ZZ Zwolle", "€ {}"),
}


def layout(supplier, dates, font="Helvetica", tax=20, country="GB", errs=False):
    """Register a layout. No font means a text file; one bill of a layout that errs is wrong."""

    def register(write):
        style = Style(supplier, dates, font, tax, country, errs)
        LAYOUTS[write.__name__.replace("_", "-")] = write, style
        return write

    return register


def rounded(value, places=2):
    return Decimal(str(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


class Bill:
    def __init__(self, rng, style, copy, inconsistent):
        self.rng, self.style, self.copy = rng, style, copy
        self.inconsistent = self.fault_pending = inconsistent
        self.start = date(2024, 1, 1) + timedelta(rng.randrange(640))
        if copy % 2:
            self.start = self.start.replace(day=1)
        self.end = (self.start.replace(day=1) + timedelta(32)).replace(day=1)
        self.end += timedelta(self.start.day - 2)
        self.days = (self.end - self.start).days + 1
        self.net, self.items = Decimal(0), []

    def pick(self, low, high, places=0):
        return rounded(self.rng.uniform(low, high), places)

    def use(self, activity, quantity, unit, single=False):
        """Expect an item over the period, or on its last day for a single delivery."""
        dates = {"start": str(self.end if single else self.start), "end": str(self.end)}
        self.items.append({"activity": activity, "quantity": str(quantity), "unit": unit, **dates})
        return quantity

    def kwh(self, low, high, places=0):
        return self.use("electricity", self.pick(low, high, places), "kWh")

    def day(self, offset):
        when = self.start + timedelta(offset)
        ending = "th" if 3 < when.day < 21 else {1: "st", 2: "nd", 3: "rd"}.get(when.day % 10, "th")
        return when.strftime(self.style.dates.format(d=when.day, th=ending))

    def n(self, value):
        marks = {"DE": ".,", "NL": " ,"}.get(self.style.country, ",.")
        return f"{value:,}".translate(str.maketrans(",.", marks))

    def money(self, value):
        return "-" * (value < 0) + SITES[self.style.country][2].format(self.n(abs(rounded(value))))

    def slip(self, quantity):
        """The quantity, misplaced the first time it is used on an inconsistent bill."""
        pending, self.fault_pending = self.fault_pending, False
        return rounded(quantity * self.pick(1.15, 1.4, 2), 0) if pending else quantity

    def reads(self, advance):
        opening = self.pick(10000, 70000)
        return opening, opening + self.slip(advance)

    def charge(self, amount):
        self.net += rounded(amount)
        return self.money(amount)

    def cells(self, quantity, rate, unit="", per="p"):
        """Charge for a line; a rate in p or c is in hundredths, any other in whole currency."""
        rate = Decimal(str(rate))
        amount = self.charge(self.slip(quantity) * rate / (100 if per[:1] in ("p", "c") else 1))
        return f"{self.n(quantity)} {unit}".strip(), self.n(rate) + per, amount

    def row(self, *line):
        return "|".join(self.cells(*line))

    def phrase(self, *line):
        return "{} at {} = {}".format(*self.cells(*line))

    def mpan(self):
        core = f"11{self.pick(1e9, 9e9)}"
        weights = (3, 5, 7, 13, 17, 19, 23, 29, 31, 37, 41, 43)
        return core + str(sum(int(d) * w for d, w in zip(core, weights, strict=True)) % 11 % 10)

    def chart(self, quantity):
        months = [self.start.replace(day=15) - timedelta(30 * back) for back in range(6, 0, -1)]
        return "|".join(f"{m:%b %y}:{int(quantity * self.pick(0.7, 1.3, 2))}" for m in months)

    def fill(self, markup):
        tax = rounded(self.net * Decimal(str(self.style.tax)) / 100)
        self.total = self.net + tax
        form, site, _ = SITES[self.style.country]
        words = {"us": self.style.supplier, "you": f"{self.rng.choice(CUSTOMERS)} {form}"}
        words |= {"site": site, "account": self.pick(1e8, 9e8), "ref": self.pick(1e5, 9e5)}
        words |= {"from": self.day(0), "to": self.day(self.days - 1), "mpan": self.mpan()}
        words |= {"issued": self.day(self.days + 3), "due": self.day(self.days + 24)}
        words |= {"net": self.money(self.net), "tax": self.money(tax), "mprn": self.pick(1e7, 9e9)}
        words |= {"total": self.money(self.total), "days": self.days}
        words["last"] = self.money(abs(self.total) * self.pick(1.03, 1.3, 3))
        return Template(markup).safe_substitute(words)

    def expected(self, name):
        who = {"layout": name, "country": self.style.country, "supplier": self.style.supplier}
        return who | {
            "total": str(self.total),
            "inconsistent": self.inconsistent,
            "items": self.items,
        }
