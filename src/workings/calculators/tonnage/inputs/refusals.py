"""Why one of a balance's files cannot be used."""

from workings.core.refusals import Refusal

NO_WEIGHT_COLUMN = Refusal(
    code="tonnage.no-weight-column",
    what="No column looks like a net weight, or like a gross and a tare.",
    why="The columns are {headings}.",
    remedy="Name it with --column weight=HEADER.",
)
WHICH_COLUMN = Refusal(
    code="tonnage.which-column",
    what="More than one column could be the {field}: {headings}.",
    why="They could give different totals.",
    remedy="Add --column {field}=HEADER, as in --column {example}.",
)
NO_SUCH_COLUMN = Refusal(
    code="tonnage.no-such-column",
    what="There is no column {heading}, which {setting} names.",
    why="The columns are {headings}.",
    remedy="Give one of those.",
)
NO_WEIGHT_UNIT = Refusal(
    code="tonnage.no-weight-unit",
    what="Column {column} does not say its unit.",
    why="Pounds read as tons would be wrong two thousand times over.",
    remedy="Add --weight-unit lb, kg, ton or tonne.",
)
UNITS_DISAGREE = Refusal(
    code="tonnage.units-disagree",
    what="Column {weight} is headed in {unit}, but column {column} says {cell} here.",
    why="That may be this row's own unit, or only the unit that it was billed in.",
    remedy="Add --column unit=none to go by the heading, or --column {named} to go by each row.",
)
SCALED_UNIT = Refusal(
    code="tonnage.scaled-unit",
    what="Column {column} is not in plain lb, kg, tons or tonnes.",
    why="No other unit is converted.",
    remedy="Add a column that gives the weight in one of those.",
)
NO_DIRECTION_COLUMN = Refusal(
    code="tonnage.no-direction",
    what="Nothing says whether these loads are inbound or outbound.",
    why="The balance is the difference between the two.",
    remedy="Add --direction inbound or outbound, or name a column with --column direction=HEADER.",
)
UNKNOWN_CODE = Refusal(
    code="tonnage.unknown-code",
    what="The {field} {value} is not a known code ({rows}).",
    why="It decides whether, and how, those rows count.",
    remedy="Add {flags}; or leave them out with --exclude {exclusion}.",
)
WHAT_IS_NEGATIVE = Refusal(
    code="tonnage.negative-outbound",
    what="Every outbound weight is negative.",
    why="The sign may only mark the direction, or each may reverse an earlier ticket.",
    remedy="Add --negative outbound or --negative reversal.",
)
NO_TICKETS = Refusal(
    code="tonnage.no-tickets",
    what="There are headings, but no tickets under them.",
    why="An export that failed looks just the same as a period in which nothing moved.",
    remedy="Export it again. If nothing moved in one direction, give it as --inbound or"
    " --outbound.",
)
NO_DATES = Refusal(
    code="tonnage.no-dates",
    what="The tickets have no dates, so they cannot be cut into periods.",
    why="A file without dates is one period.",
    remedy="Name the dates with --column date=HEADER, or give this file alone with --opening and"
    " --closing.",
)
WHICH_STATION = Refusal(
    code="tonnage.which-station",
    what="{thing} could belong to any of {stations}.",
    why="Each station has a floor of its own.",
    remedy="Add --station NAME, or give the file a station column. If a column was wrongly taken"
    " for the station, add --column station=none.",
)
WHICH_PERIOD = Refusal(
    code="tonnage.which-period",
    what="One opening or closing was given for several period files.",
    why="Each period has floors of its own.",
    remedy="Give one file at a time, or put the counts in --floors.",
)
NO_SUCH_STATION = Refusal(
    code="tonnage.no-such-station",
    what="No ticket is for the station {station}.",
    why="The stations are {stations}.",
    remedy="Give one of those to --station.",
)
CANNOT_ADOPT = Refusal(
    code="tonnage.cannot-adopt",
    what="Ticket {ticket} is not an unweighed load with a weight at the destination.",
    why="A weight from our own scale is never replaced.",
    remedy="Give --adopt a ticket that the finding tonnage.weighed-at-destination lists.",
)
BAD_PERIOD_FILE = Refusal(
    code="tonnage.bad-period-file",
    what="{fault}.",
    why="The balance would rest on a guess.",
    remedy="{mend}.",
)
BAD_FLOORS = Refusal(
    code="tonnage.bad-floors",
    what="{fault}.",
    why="A floor count is never guessed.",
    remedy="{mend}.",
)
