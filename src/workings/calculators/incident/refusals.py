"""What the comparison of plans refuses."""

from workings.core.refusals import Refusal

NO_TIME = Refusal(
    code="incident.no-time",
    what="Nothing says what time it is.",
    why="Every plan starts from then.",
    remedy="Give now in the site file, or add --now.",
)
NONE = Refusal(
    code="incident.none",
    what="Nothing is listed under {part}.",
    why="There would be nothing to plan.",
    remedy="List them in the site file, or give a table with --{part}.",
)
TOO_MANY = Refusal(
    code="incident.too-many",
    what="There are over {most} entries under {part}.",
    why="A larger site would take too long to play out.",
    remedy="Split the site, or choose one day of a table with --day.",
)
TOO_LONG = Refusal(
    code="incident.too-long",
    what="This deadline is over {days} days away.",
    why="One incident is planned at a time.",
    remedy="Correct it, or choose one day of a table with --day.",
)
TOO_MUCH_WORK = Refusal(
    code="incident.too-much-work",
    what="This site allows at most {most} trials.",
    why="With this many units, resources and plans, more would take too long.",
    remedy="Lower --trials, or compare fewer plans.",
)
MANY_DAYS = Refusal(
    code="incident.many-days",
    what="This table has rows of several days.",
    why="One incident is planned at a time.",
    remedy="Choose one with --day.",
)
NO_DAYS = Refusal(
    code="incident.no-days",
    what="The units have no dates to choose among.",
    why="A day is chosen from a table with a Date column, or with dates beside its times.",
    remedy="Leave out --day.",
)
NO_SUCH_DAY = Refusal(
    code="incident.no-such-day",
    what="No row is of {day}.",
    why="The table runs from {first} to {last}.",
    remedy="Choose one with --day.",
)
TWICE = Refusal(
    code="incident.twice",
    what="{id} is listed twice.",
    why="A name must mean one thing.",
    remedy="Rename one, or remove it.",
)
UNKNOWN_ID = Refusal(
    code="incident.unknown-id",
    what="The site has no {id}.",
    why="The nearest are {nearest}.",
    remedy="Use one of its own ids.",
)
NO_ROLE = Refusal(
    code="incident.no-role",
    what="No column was taken for {role}.",
    why="A column may be {roles}.",
    remedy="Rename it, or for units add --column ROLE=HEADING.",
)
NO_SUCH_COLUMN = Refusal(
    code="incident.no-such-column",
    what="No column is headed {heading}.",
    why="It was named with --column.",
    remedy="Add it, or rename one.",
)
NO_BUFFER = Refusal(
    code="incident.no-buffer",
    what="The site says nothing of what can be hired.",
    why="Its outlets, stock and price are needed.",
    remedy="Add a buffer table to the site file.",
)
NOT_IN_THE_REFERENCE = Refusal(
    code="incident.not-in-the-reference",
    what="The reference rules cannot model {feature}.",
    why="To pass over it would flatter every plan.",
    remedy="Use the default rules, or take it out of the site file.",
)
