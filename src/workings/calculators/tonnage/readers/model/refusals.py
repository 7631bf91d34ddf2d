"""What the `model` reader refuses."""

from workings.core.refusals import Refusal

NO_MODEL = Refusal(
    code="tonnage.no-model",
    what="The model reader was chosen, and no model was named.",
    why="Notes go only to a model that you name.",
    remedy="Add --model NAME, as in --model ollama:NAME, or choose another --reader.",
)
