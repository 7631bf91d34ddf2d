"""What the workbench refuses."""

from workings.core.refusals import Refusal

NOT_FOUND = Refusal(
    code="web.not-found",
    what="There is nothing at this address.",
    why="It may be mistyped, or belong to a project that you have no role in.",
    remedy="Go back to the first page.",
)
WRONG_METHOD = Refusal(
    code="web.wrong-method",
    what="This address does not take that method.",
    why="The routes are described in /openapi.json.",
    remedy="Use one that it lists.",
)
BAD_REQUEST = Refusal(
    code="web.bad-request",
    what="{cause}.",
    why="The request is not one that this address takes.",
    remedy="Correct it, and send it again.",
)
UNKNOWN_HOST = Refusal(
    code="web.unknown-host",
    what="This server does not answer to that name.",
    why="Another site could use its own name to reach your records.",
    remedy="Use the address that it printed, or start it with --url.",
)
OTHER_ORIGIN = Refusal(
    code="web.other-origin",
    what="A page from another site tried to change something.",
    why="Only this server's own pages may.",
    remedy="Open Workings, and do it there.",
)
TOO_LARGE = Refusal(
    code="web.too-large",
    what="That is more than {limit}.",
    why="It is the most that this address takes at once.",
    remedy="Send less, or use the command line.",
)
NOT_SIGNED_IN = Refusal(
    code="web.not-signed-in",
    what="You are not signed in.",
    why="This server has accounts.",
    remedy="Sign in, or send an API key as a bearer token.",
)
WRONG_PASSWORD = Refusal(
    code="web.wrong-password",
    what="That name or password is not right.",
    why="The account may also be closed.",
    remedy="Try again, or ask an administrator.",
)
WRONG_KEY = Refusal(
    code="publish.wrong-password",
    what="That is not the password.",
    why="This copy was published with one.",
    remedy="Ask its sender.",
)
TOO_MANY_TRIES = Refusal(
    code="web.too-many-tries",
    what="There have been too many wrong passwords.",
    why="That is how one is guessed.",
    remedy="Wait {minutes} minutes.",
)
NOT_ALLOWED = Refusal(
    code="web.not-allowed",
    what="This takes the role of {role}.",
    why="Your account does not have it here.",
    remedy="Ask an administrator.",
)
NEEDS_ACCOUNTS = Refusal(
    code="web.needs-accounts",
    what="Others could reach this server, and it has no accounts.",
    why="They would see and change every record.",
    remedy="First run: workings account add NAME",
)
CANNOT_LISTEN = Refusal(
    code="web.cannot-listen",
    what="The server cannot listen there: {cause}.",
    why="Another program may have the port.",
    remedy="Choose another with --port.",
)
OUR_FAULT = Refusal(
    code="web.our-fault",
    what="Workings failed, and the fault is ours.",
    why="Nothing that was recorded is changed.",
    remedy="Try again. The server's log has the details to report.",
)
STILL_WORKING = Refusal(
    code="draft.still-working",
    what="This is still being calculated.",
    why="Its files and settings cannot change meanwhile.",
    remedy="Wait for it to finish.",
)
KEEPS_FAILING = Refusal(
    code="draft.keeps-failing",
    what="The server stopped each time that it tried this.",
    why="It may have too little memory for these files.",
    remedy="Try fewer, or use the command line.",
)
CHANGED_SINCE = Refusal(
    code="draft.changed-since",
    what="Nothing was frozen, because the report has changed since its preview.",
    why="A setting was changed, or someone has made a decision.",
    remedy="Look at the preview again.",
)
NOT_PREVIEWED = Refusal(
    code="publish.not-previewed",
    what="This is not the copy that was previewed.",
    why="The report or its change log has changed since.",
    remedy="Look at the preview again.",
)
EXPIRY_PASSED = Refusal(
    code="publish.expiry-passed",
    what="That day has passed.",
    why="Nobody could open the copy.",
    remedy="Choose a later day, or none.",
)
WITHDRAWN = Refusal(
    code="publish.withdrawn",
    what="This copy is no longer available.",
    why="It has expired, or was revoked.",
    remedy="Ask its sender for another.",
)
