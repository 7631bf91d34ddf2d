"""Tonnage, as the pages see it."""

from workings.calculators.tonnage.engine.listing import OURS
from workings.calculators.tonnage.inputs.mapping import NO_COLUMN, Field
from workings.calculators.tonnage.report.wording import TONES
from workings.calculators.tonnage.workbench.forms import FORMS
from workings.calculators.tonnage.workbench.gathering import gathered
from workings.calculators.tonnage.workbench.previews import field_for, previews
from workings.core.workbench import Roles, Workbench

WORKBENCH = Workbench(
    title="Tonnage",
    takes=(
        "The scale house's export or a period file, in CSV, Excel or text. Floor counts too, if"
        " you have them."
    ),
    first=("month", "station", "from_", "to", "opening", "closing", "every", "reason", "restate"),
    forms=FORMS,
    field_for=field_for,
    previews=previews,
    roles=Roles("column", tuple(map(str, Field)), NO_COLUMN),
    of_a_layout=(
        *("column", "exclude", "status_code", "direction_code", "weight_unit"),
        *("negative", "date_order", "time_zone", "decimal", "encoding", "mapping"),
    ),
    of_a_name=("direction",),
    of_a_project=("stations", "reader"),
    rows="Tickets",
    decides_rows=True,
    our_columns=OURS,
    tones=TONES,
    cumulative="imbalance",
    closing="close",
    gathered=gathered,
)
