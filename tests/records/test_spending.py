import subprocess
import sys
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from workings.core.prompts import Tokens
from workings.core.refusals import RefusedError
from workings.records.spending import Spending, Stop

SPENDER = """
from decimal import Decimal
from workings import RefusedError
from workings.services.models import spending
ledger = spending()
for _ in range(30):
    try:
        print(ledger.reserve("m", "test", Decimal("0.10")))
    except RefusedError as error:
        assert "cap-reached" in str(error), error
"""


def reserve(ledger, usd):
    return ledger.reserve("m", "test", Decimal(usd))


def test_processes_on_a_new_store_share_one_cap():
    command = [sys.executable, "-c", SPENDER]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    won = [int(number) for racer in racers for number in racer.communicate()[0].split()]
    assert [racer.returncode for racer in racers] == [0, 0, 0]
    assert sorted(won) == list(range(1, 51))  # $5.00, ten cents at a time


def test_a_new_day_renews_only_the_daily_cap(store):
    monday, tuesday = (
        Spending(store, lambda day=day: datetime(2026, 3, day, tzinfo=UTC)) for day in (2, 3)
    )
    monday.set(Stop.LIFETIME_CAP, "test", "A trial.", Decimal(8))
    tuesday.settle(reserve(monday, 5), Decimal(4), Tokens())
    with pytest.raises(RefusedError, match="daily cap"):
        reserve(monday, "1.01")
    reserve(tuesday, 4)
    with pytest.raises(RefusedError, match="lifetime cap"):
        reserve(tuesday, "0.01")
    with pytest.raises(RefusedError, match=r"spend\.cap-raised"):
        tuesday.lower(Stop.LIFETIME_CAP, Decimal(9))


def test_the_alarm_and_the_kill_switch_are_cleared_apart(store):
    ledger = Spending(store)
    ledger.settle(reserve(ledger, 1), Decimal(2), Tokens())
    ledger.set(Stop.KILL_SWITCH, "test", "Looking into it.")
    with pytest.raises(RefusedError, match=r"spend\.kill-switch"):
        reserve(ledger, 0)
    ledger.clear(Stop.KILL_SWITCH, "test", "Done.")
    with pytest.raises(RefusedError, match=r"spend\.alarm"):
        reserve(ledger, 1)
    ledger.clear(Stop.ALARM, "test", "The bill agrees.")
    reserve(ledger, 1)
    assert ledger.standing().spent[Stop.LIFETIME_CAP] == 3
