"""Why a model cannot be used at all."""

from workings.core.refusals import Refusal

UNKNOWN_MODEL = Refusal(
    code="model.unknown",
    what="No model is named {name}.",
    why="A model is a table in this file, or is written PROVIDER:MODEL, as in ollama:NAME.",
    remedy="Add its table, or name one of the providers: {providers}.",
)
UNPRICED = Refusal(
    code="model.unpriced",
    what="{name} is a remote model, and has no prices.",
    why="No cap can hold a call whose cost is unknown, and Workings guesses no price.",
    remedy="Give it a table in this file, with provider, model and usd_per_million = "
    "{{ input = PRICE, output = PRICE }}. Write 0 for a server that charges nothing.",
)
NO_KEY = Refusal(
    code="model.no-key",
    what="The variable {variable} holds no usable key for {name}.",
    why="A key is taken from the environment, and never from a file.",
    remedy="Set that variable to the key alone.",
)
NO_EXTRA = Refusal(
    code="model.no-extra",
    what="{name} needs the {extra} package.",
    why="Providers' own libraries are not in the base install.",
    remedy='Run: pip install "workings[{extra}]"',
)
