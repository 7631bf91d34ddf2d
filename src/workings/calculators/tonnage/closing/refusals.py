"""Why a month is not closed."""

from workings.core.refusals import Refusal

WHICH_MONTH = Refusal(
    code="tonnage.which-month",
    what="It is not clear which month to close.",
    why="{why}.",
    remedy="Add --month, as in --month {example}.",
)
NO_EXPORT = Refusal(
    code="tonnage.nothing-to-close",
    what="There are no tickets for {month}.",
    why="A month is closed from the scale's own export of it.",
    remedy="Give that export, or another --month.",
)
NOT_AN_EXPORT = Refusal(
    code="tonnage.closes-exports",
    what="This is a period file.",
    why="It has a period of its own, and a month is closed from the scale's exports.",
    remedy="Give those, or use `workings tonnage balance`.",
)
HAS_GAPS = Refusal(
    code="tonnage.month-has-gaps",
    what="{month} was not closed.",
    why="{gaps}",
    remedy="Supply what is missing, or close it as it is with --reason WHY.",
)
ALREADY_CLOSED = Refusal(
    code="tonnage.month-closed",
    what="{month} is closed, and these inputs would change it.",
    why="{author} closed it on {day}, and what was issued stays as issued.",
    remedy="Any changed tickets go in the next closing's prior-period line."
    " To supersede the report instead, add --restate --reason WHY.",
)
NOT_CLOSED = Refusal(
    code="tonnage.month-open",
    what="{month} is not closed.",
    why="Only a frozen report can be restated.",
    remedy="Leave out --restate, or check --month and --project.",
)
NOTHING_TO_RESTATE = Refusal(
    code="tonnage.nothing-to-restate",
    what="{month} comes out exactly as it was closed.",
    why="A restatement would supersede a report with its equal.",
    remedy="Give the later export, or the corrected counts.",
)
