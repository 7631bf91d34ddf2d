"""What the engine withholds, and why."""

from workings.core.refusals import Kind, Refusal

NO_OPENING = Refusal(
    code="tonnage.no-opening",
    kind=Kind.EVIDENCE,
    what="There is no opening floor count.",
    why="A floor that was not counted is not an empty one.",
    remedy="Add --opening or --floors{offer}.",
    attestation="What was on the floor, and how that is known.",
)
NO_CLOSING = Refusal(
    code="tonnage.no-closing",
    kind=Kind.EVIDENCE,
    what="There is no closing floor count.",
    why="A floor that was not counted is not an empty one.",
    remedy="Add --closing or --floors.",
    attestation="What was on the floor, and how that is known.",
)
NO_DIRECTION = Refusal(
    code="tonnage.direction-absent",
    kind=Kind.EVIDENCE,
    what="There are no {direction} tickets at all.",
    why="An export of one direction is likelier than a station where nothing moved.",
    remedy="Add --{direction} FILE: of headings alone, if nothing moved.",
    attestation="That no load moved in that direction, and how that is known.",
)
OVERLAP_UNKNOWN = Refusal(
    code="tonnage.files-overlap",
    what="Rows without ticket numbers are in more than one file, on the same dates ({rows}).",
    why="They may be the same loads exported twice, or different loads that look alike.",
    remedy="Add --overlap once to count them once, or --overlap all to count every row.",
)
