from dataclasses import replace

import pytest

import workings
from tests.calculators.donation.kit import BOX, manifest
from workings.calculators.donation import notary
from workings.calculators.donation.inputs.catalogue import ours


def entered(lines, **options):
    return workings.donation.notarise(manifest(lines), **options)


def test_entries_are_chained_totalled_and_packed(store, tmp_path):
    entered(BOX)
    entered({"bottled-water": 200}, index=1)
    register = workings.donation.register()
    first, second = register["entries"]
    assert (register["passed"], register["declared_cents"], register["net_cents"]) == (
        True,
        304000,
        32427,
    )
    assert (
        first["manifest_hash"] == "580d71cae4897c21ebac875ac3f4e04230ba15b7c5a6e7a22b43f550b4a3c759"
    )
    assert (first["grams"], second["previous"]) == (56000, first["hash"])
    workings.pack("entry-0", tmp_path / "entry.zip")
    assert workings.verify(tmp_path / "entry.zip")["passed"]


def test_an_entry_names_its_eight_dearest_lines():
    entered({item.id: 1 for item in ours()})
    (entry,) = workings.donation.register()["entries"]
    assert (len(entry["lines"]), entry["lines"][0]) == (8, ["assorted-medicines", 1])


def test_an_invented_net_is_found_by_repricing(monkeypatch, run):
    honest = notary.Issued
    with monkeypatch.context() as patch:
        patch.setattr(
            notary,
            "Issued",
            lambda **it: replace(honest(**it), data=it["data"] | {"net_cents": 99999}),
        )
        entered(BOX)
    code, out, _ = run("donation", "register")
    assert (code, "net_cents is not what repricing gives" in out) == (1, True)


@pytest.mark.parametrize(
    ("lines", "options", "words"),
    [
        (BOX, {"index": 3}, "number 0"),
        ("item,quantity,unit_price\nsoft-toy,1,0\n", {}, "no value"),
        (f"item,quantity,weight,price,class\n{'x' * 33},1,1,1,requested\n", {}, "too long"),
    ],
)
def test_what_cannot_be_entered(lines, options, words):
    with pytest.raises(workings.RefusedError, match=words):
        entered(lines, **options)
    assert workings.donation.register()["count"] == 0
