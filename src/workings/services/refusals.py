"""What the services refuse, whatever the calculator."""

from workings.core.refusals import Refusal

NOT_A_RESULT = Refusal(
    code="result.not-a-result",
    what="This is not a result.",
    why="A result file holds what --format json printed, one result to a line.",
    remedy="Run the calculation again with --output result.json.",
)
EDITED = Refusal(
    code="result.edited",
    what="The result does not match its digest.",
    why="It was changed after it was computed.",
    remedy="Use the file as it was written, or run the calculation again.",
)
TOO_NEW = Refusal(
    code="result.too-new",
    what="The result is in format {schema}.",
    why="This version of Workings reads up to format {known}.",
    remedy="Upgrade Workings.",
)
WHICH_RESULT = Refusal(
    code="result.which-result",
    what="The file holds {results}, and {fitting} of them fit.",
    why="They are {choices}.",
    remedy="Pick one, as in {example}.",
)
NO_SUCH_FIGURE = Refusal(
    code="result.no-such-figure",
    what="There is no figure named {name}.",
    why="The figures are {names}.",
    remedy="Give one of those, or none for the headline.",
)
CANNOT_WRITE = Refusal(
    code="output.cannot-write",
    what="The file cannot be written: {cause}.",
    why="Its folder may be missing, or another program, such as Excel, may have it locked.",
    remedy="Close it there, or choose another name.",
)
WOULD_OVERWRITE = Refusal(
    code="output.would-overwrite",
    what="This file is {what}.",
    why="A user's own files are never changed.",
    remedy="Choose another name or folder.",
)
