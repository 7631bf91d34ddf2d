"""What the donation calculator refuses."""

from workings.core.refusals import Refusal

UNKNOWN_ITEM = Refusal(
    code="donation.unknown-item",
    what="{item} is not in the catalogue.",
    why="The nearest names are {nearest}.",
    remedy="Use one of those, or give this row its own unit_weight_kg, unit_price and class.",
)
PARCEL_DIFFERS = Refusal(
    code="donation.parcel-differs",
    what="The parcel {parcel} is given two weights, or two sizes.",
    why="A parcel is counted once.",
    remedy="Give it on one of its rows, or the same on each.",
)
NO_EXCHANGE = Refusal(
    code="donation.no-exchange-rate",
    what="Nothing says what {currency} is worth.",
    why="No exchange rate is assumed.",
    remedy="Give it under usd_per in the corridor file, with its date.",
)
NO_ROUTE = Refusal(
    code="donation.no-such-route",
    what="The corridor has no route called {route}.",
    why="Its routes are {routes}.",
    remedy="Give one of those with --route.",
)
NOT_NEXT = Refusal(
    code="donation.not-the-next-entry",
    what="The next entry is number {next}, and not {index}.",
    why="The register is only ever added to, in order.",
    remedy="Look at the register, and try again.",
)
CANNOT_ENTER = Refusal(
    code="donation.cannot-enter",
    what="This cannot be entered in the register: {cause}.",
    why="An entry is of one manifest that has a value, with ids of at most 32 bytes.",
    remedy="Correct the manifest.",
)
