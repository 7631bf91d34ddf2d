"""What the store and the spending ledger refuse."""

from workings.core.refusals import Refusal

CANNOT_USE = Refusal(
    code="store.cannot-use",
    what="The store cannot be used: {cause}.",
    why="No model is called unless the call can be recorded.",
    remedy="Free some space, or set WORKINGS_HOME to a folder that you can write to.",
)
TOO_NEW = Refusal(
    code="store.too-new",
    what="The store is in format {found}.",
    why="This version of Workings knows formats up to {known}, and has changed nothing.",
    remedy="Upgrade Workings.",
)
CAP_REACHED = Refusal(
    code="spend.cap-reached",
    what="The call could pass the {period} cap of {cap}.",
    why="Each call reserves its highest possible cost before it is sent.",
    remedy="See `workings spend`. Only `workings spend set {period}-cap` raises the cap.",
)
CAP_RAISED = Refusal(
    code="spend.cap-raised",
    what="{asked} is above the {period} cap of {cap}.",
    why="A flag or a variable may only lower a cap.",
    remedy="Ask for less, or run: workings spend set {period}-cap USD --reason WHY",
)
ALARM = Refusal(
    code="spend.alarm",
    what="The alarm is set: {reason}",
    why="A cap holds only while no call costs more than was reserved for it.",
    remedy="Check the provider's bill, then run: workings spend clear alarm --reason WHY",
)
KILLED = Refusal(
    code="spend.kill-switch",
    what="The kill switch is set: {reason}",
    why="While it is, no model is called.",
    remedy="Run: workings spend clear kill-switch --reason WHY",
)
