"""Synthetic utility bills, with the values a careful person would read from them.

The total is the document's own charges with tax. An inconsistent bill expects the quantity it
states, although that disagrees with its readings or with its price and amount.
"""

import random

from . import electricity, gas, supplies
from .figures import LAYOUTS, Bill
from .page import pdf, plain

__all__ = ["bills", "electricity", "gas", "supplies"]


def bills(seed=1):
    """Return (file name, file bytes, expected) for four bills of each layout."""
    made = []
    for name, (write, style) in sorted(LAYOUTS.items()):
        odd_one = random.Random(f"{seed} {name}").randrange(4) if style.errs else None
        for copy in range(4):
            bill = Bill(random.Random(f"{seed} {name} {copy}"), style, copy, copy == odd_one)
            markup = bill.fill(write(bill))
            data = pdf(markup, style) if style.font else plain(markup)
            suffix = "pdf" if style.font else "txt"
            made.append((f"{name}-{copy + 1}.{suffix}", data, bill.expected(name)))
    return made
