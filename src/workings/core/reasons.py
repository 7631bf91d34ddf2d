"""A person's reason for changing a figure, or for issuing one as it is."""

from workings.core.refusals import Refusal
from workings.core.text import counted, visible

LEAST_WORDS, MOST_WORDS = 5, 512
_MOST_LETTERS = 16 * MOST_WORDS

BAD_REASON = Refusal(
    code="decision.bad-reason",
    what="The reason has {size}.",
    why=(
        f"It takes {LEAST_WORDS} to {MOST_WORDS} of your own words, for whoever asks months from"
        " now."
    ),
    remedy="Say what you checked and what it showed, with --reason.",
)


def checked_reason(text: str, *, may_be_short: bool = False) -> str:
    """On one line. Raises RefusedError."""
    reason = " ".join(visible(text).encode("utf-8", "replace").decode().split())
    words = sum(any(map(str.isalnum, word)) for word in reason.split())
    if len(reason) > _MOST_LETTERS:
        raise BAD_REASON.error("", size=counted(len(reason), "letter"))
    if words > MOST_WORDS or (words < LEAST_WORDS and not may_be_short):
        raise BAD_REASON.error("", size=counted(words, "word"))
    return reason
