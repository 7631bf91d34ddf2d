import numpy as np
import pytest

from workings.core.columns import Column, ColumnBuilder, as_ranges, groups, ranks
from workings.core.fingerprints import fingerprint
from workings.core.sources import Span


@pytest.mark.parametrize("period", [3, 20_000, 10**9])
def test_a_column_gives_back_its_cells_however_often_they_repeat(period):
    cells, builder = [f"é{n % period}" for n in range(70_000)], ColumnBuilder()
    for start in range(0, len(cells), 1000):
        builder.extend(cells[start : start + 1000])
    assert list(builder.column()) == cells


def test_joining_does_not_overflow_narrow_codes():
    parts = [[f"{part}{n}" for n in range(200)] for part in "ab"]
    assert list(Column.joined([Column.of(part) for part in parts])) == parts[0] + parts[1]


def test_one_spelling_is_chosen_whatever_the_order():
    assert set(Column.of(["msw ", "MSW", "Msw"]).spelt_alike()) == {"MSW"}


def test_groups_and_ranks():
    group = groups(np.array([5, 5, 1, 5]), np.array([0, 1, 0, 0]))
    assert (group.tolist(), ranks(group).tolist()) == ([1, 2, 0, 1], [0, 0, 0, 1])


def test_ranges():
    assert as_ranges(np.array([7, 2, 3, 4])) == "2-4, 7"


def test_a_fingerprint_sees_boundaries_and_types_but_not_file_names():
    assert (
        len({fingerprint("ab", "c"), fingerprint("a", "bc"), fingerprint(1), fingerprint("1")}) == 4
    )
    assert (
        fingerprint(Span("a.csv", 2))
        == fingerprint(Span("b.csv", 2))
        != fingerprint(Span("a.csv", 3))
    )
