"""Why an evaluation cannot be made."""

from workings.core.refusals import Refusal

BAD_KEY = Refusal(
    code="tonnage.bad-key",
    what="{fault}.",
    why="Readers that are graded against a wrong key are graded wrongly.",
    remedy="Mend the key. Each line labels one period file, as in corpus/key.jsonl.",
)
