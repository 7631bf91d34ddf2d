"""What a warehouse cannot accept, whatever its row says that it is."""

import re
from dataclasses import dataclass
from datetime import date

from workings.calculators.donation.engine.case import Class
from workings.core.text import folded

_FORMULA = re.compile(
    r"(?:infant|baby|toddler|follow on|growing up) (?:formula|milk)|formula milk|^formula\b"
    r"|\bteats?\b|(?:baby|infant|feeding) bottle|breast ?milk substitute|lait (?:infantile"
    r"|maternise)|biberon"
)
# With the stems by which the WHO names the commoner families of drugs.
_MEDICINE = re.compile(
    r"medicine(?! ball)|medica[tm]|pharma|\bdrugs?\b|antibiotic|vaccin|insulin|paracetamol"
    r"|aspirin|\d ?mc?g\b|capsules|ampoules|\bvials?\b|morphine|\w{3}(?:cillin|mycin|cycline"
    r"|oxacin|profen|formin|azole|olol|pril|statin|azepam|caine)e?\b"
)
_FOR_WATER = re.compile("purif|chlorin|aquatab")
_USED = re.compile(r"used|worn|second ?hand|usage")
_SPOILT = re.compile(r"damaged|broken|expired|soiled|opened|endommage|perime")
_NOBODY = ("", "no", "n", "nobody", "no one", "not requested", "false", "non")
WARNINGS = {
    "formula": (
        "Formula, bottles and teats are never accepted as gifts. Agencies buy them, for the"
        " infants who need them."
    ),
    "medicine-refused": (
        "A medicine must be requested by name, and have a year left on arrival. Give"
        " requested_by, expiry and --arrives."
    ),
    "medicine": (
        "Check the rest of WHO's guidelines: an essential medicine of assured quality, no returns"
        " or samples, and labels that can be read locally."
    ),
    "spoilt": "What is damaged, or expires before it arrives, cannot be used.",
    "used": "Used goods are given the usable share of used clothing.",
}


def is_guarded(name: str) -> bool:
    return bool(_FORMULA.search(folded(name))) or _is_medicine(name)


def _is_medicine(name: str) -> bool:
    return bool(_MEDICINE.search(folded(name))) and not _FOR_WATER.search(folded(name))


def is_requested(by: str) -> bool:
    return folded(by) not in _NOBODY


@dataclass(frozen=True, kw_only=True)
class Goods:
    name: str
    kind: Class
    condition: str
    requester: str
    expires: date | None
    arrives: date | None

    def screened(self) -> tuple[Class, str]:
        """Its class, and the code of any warning."""
        expires, arrives = self.expires, self.arrives
        if _FORMULA.search(folded(self.name)):
            return Class.PROHIBITED, "formula"
        if _SPOILT.match(folded(self.condition)) or (expires and arrives and expires < arrives):
            return Class.PROHIBITED, "spoilt"
        if _is_medicine(self.name):
            lasts = (
                expires
                and arrives
                and (expires.year - 1, expires.month, expires.day) >= arrives.timetuple()[:3]
            )
            is_fit = lasts and self.kind is not Class.PROHIBITED and is_requested(self.requester)
            return (
                (Class.REQUESTED, "medicine") if is_fit else (Class.PROHIBITED, "medicine-refused")
            )
        if _USED.match(folded(self.condition)) and self.kind in (
            Class.REQUESTED,
            Class.UNSOLICITED,
        ):
            return Class.USED_CLOTHING, "used"
        return self.kind, ""
