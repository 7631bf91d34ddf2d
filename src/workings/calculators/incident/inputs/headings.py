"""What people call the columns of their tables: a pattern for each role."""

PENCE = "(?:p|pence|c|ct|cents?)"
_ENERGY, _POWER = "(?: (?:in )?[km]?wh)?", "(?: (?:in )?[km]?w)?"
_PCT, _TIME = "(?: pct| percent| %)?", "(?: time| at| by| date ?time| next day)?"
_LEVEL = "(?:soc|state of charge|charge|battery|level|progress)(?: level)?"
_THING = "(?:unit|vehicle|van|bus|truck|car|job|asset|fleet|session)"
_LIMIT = "(?: rate| charge| charging| power){0,2}"
# Where a role has an `_also`, that serves only if the role itself has no column.
UNITS = {
    "id": f"id|{_THING} (?:id|no|number)",
    "id_also": f"{_THING}|name",
    "id_also_also": "reg|registration|plate|licen[cs]e plate|vin",
    "size": (
        f"size{_ENERGY}|(?:estimated |usable )?(?:battery |pack )?(?:capacity|size){_ENERGY}"
        "|battery [km]?wh"
    ),
    "start_pct": (
        f"(?:start|initial|current|present|arrival)(?: {_LEVEL})?(?: pct| percent)|(?:(?:start"
        f"|initial|current|present|arrival) )?{_LEVEL}(?: (?:at |on )?(?:start|now|arrival"
        f"|in))?{_PCT}"
    ),
    "required_pct": (
        f"(?:required|target|needed|min|minimum)(?: {_LEVEL})?{_PCT}|(?:departure"
        f"|end) {_LEVEL}{_PCT}|{_LEVEL} (?:at )?(?:required|target|needed|departure|end|out){_PCT}"
    ),
    "need": (
        f"(?:need|energy|demand|work)(?: needed| required| requested)?{_ENERGY}|[km]?wh(?: needed"
        "| required)?"
    ),
    "deadline": f"(?:deadline|due|depart(?:s|ure)?|etd|leaves?|ready|out|time out){_TIME}",
    "arrives": f"(?:arrives|arrival|eta|returns?|back|plug in|available|time in){_TIME}",
    "shared_limit": (
        f"(?:shared|ac|on ?board(?: charger)?){_LIMIT}(?: limit| max)?{_POWER}"
        f"|max ac{_LIMIT}{_POWER}"
    ),
    "fast_limit": f"(?:fast|dc){_LIMIT}(?: limit| max)?{_POWER}|max dc{_LIMIT}{_POWER}",
    "limit": f"max(?:imum)? requested{_LIMIT}{_POWER}|(?:rate |power )?limit{_POWER}",
    "limit_also": f"max(?:imum)?{_LIMIT}{_POWER}",
    "priority": "(?:is )?(?:priority|urgent|critical)",
    "rostered": "(?:rostered|assigned)(?: to| resource| charger| post)?|plug|charger|post|bay|node",
    "date": "date",
}
RESOURCES = {
    "id": "id|(?:resource|charger|post|point|node) (?:id|no|number)",
    "id_also": "resource|charger|post|charge ?point|node|name",
    "kind": "kind|type",
    "rating": f"(?:rating|rate|(?:max |rated )?power){_POWER}|[km]?w",
    "working": "working|status|state|in service|available",
    "failed": "out of (?:service|order)|failed|faulty|faulted|broken",
}
TARIFF = {
    "start": "(?:start|from|time)(?: time)?",
    "end": "(?:end|to|until)(?: time)?",
    "price": (
        f"(?:unit )?(?:price|rate|cost)(?: in)?(?: {PENCE}| [a-z]{{3}})?(?: per)?(?: [km]wh)?"
        f"|{PENCE}(?: per)? kwh"
    ),
}
LEVELS = {role: it for role, it in UNITS.items() if role.startswith(("id", "start", "deadline"))}
