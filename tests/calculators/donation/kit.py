import pytest

import workings
from tests.kit import file

BOX = {"used-winter-jacket": 15, "used-shoes": 25, "soft-toy": 60}


def manifest(lines):
    if isinstance(lines, dict):
        lines = "item,quantity\n" + "".join(f"{item},{count}\n" for item, count in lines.items())
    return file(lines, "manifest.csv") if isinstance(lines, str) else lines


def priced(lines, **options):
    names = {"corridor": "corridor.toml", "catalogue": "catalogue.csv", "appeal": "appeal.csv"}
    options |= {key: file(options[key], name) for key, name in names.items() if key in options}
    (result,) = workings.donation.price(manifest(lines), no_record=True, **options)
    return result


def refused(lines, **options):
    with pytest.raises(workings.RefusedError) as raised:
        priced(lines, **options)
    return raised.value.refusals


def ledger(result):
    return {row[0]: str(row[1]) for row in result.breakdowns["ledger"].rows}
