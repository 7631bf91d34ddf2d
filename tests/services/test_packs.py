import json
import os
import re
import shutil
import subprocess
import warnings
import zipfile
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from securesystemslib.dsse import Envelope
from securesystemslib.signer import SSlibKey

import workings
from tests.kit import MONTH, PERIODS, WHY, close, recorded
from workings.core import wire
from workings.records import packs
from workings.records.home import keys_folder

PACK = "week.zip"


@pytest.fixture
def members(run):
    recorded(PERIODS / "outbound-short.txt")
    workings.decide("last", "supply", "closing", value="12.5 ton", reason=WHY)
    workings.pack("last", PACK)
    with zipfile.ZipFile(PACK) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def written(pairs):
    with zipfile.ZipFile(PACK, "w", zipfile.ZIP_DEFLATED) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a repeated name
        for name, data in pairs:
            archive.writestr(name, data)
    return workings.verify(PACK)


def signed_again(members):
    content = {n: data for n, data in members.items() if n not in (packs.MANIFEST, packs.ENVELOPE)}
    Path(PACK).write_bytes(packs.packed(content, Ed25519PrivateKey.generate()))
    return workings.verify(PACK)


def named(members, end):
    return next(name for name in members if name.endswith(end))


def test_a_stranger_verifies_it_with_no_store_and_no_model(members, run, monkeypatch, tmp_path):
    run("key", "export", "--output", "sender.pem")
    monkeypatch.setenv("WORKINGS_HOME", str(tmp_path / "stranger"))
    code, out, _ = run("verify", PACK)
    assert (code, "UNKNOWN SIGNER" in out, " SAME " in out) == (0, True, True)
    assert not (tmp_path / "stranger").exists()
    assert run("verify", PACK, "--signer", "sender.pem")[0] == 0
    assert run("verify", PACK, "--signer", "0" * 16)[0] == 1
    run("key", "trust", "sender.pem", "--name", "The station")
    assert workings.verify(PACK, signer="the station")["trusted_as"] == "The station"
    run("key", "distrust", "The station")
    assert not workings.verify(PACK)["trusted"]


def test_a_rotated_key_is_trusted_for_what_it_signed_unless_compromised(members, run):
    assert os.name == "nt" or (keys_folder() / "signing.pem").stat().st_mode & 0o077 == 0
    first = workings.verify(PACK)["signer"]
    run("key", "rotate")
    assert workings.verify(PACK)["trusted"]
    assert workings.pack("last", PACK) != first
    run("key", "rotate", "--compromised")
    assert not workings.verify(PACK)["trusted"]


def test_any_member_changed_missing_added_or_repeated_is_named(members):
    for name, data in members.items():
        others = [pair for pair in members.items() if pair[0] != name]
        changed = data[:-2] + b"?" + data[-1:] + b"\n"
        for pairs in ([*others, (name, changed)], others, [*members.items(), (name, data)]):
            checked = written(pairs)
            assert (checked["passed"], checked["replay"]) == (False, "not tried")
            assert name in " ".join(checked["faults"])
    assert written([*members.items(), ("extra.txt", b"")])["faults"] == ["extra.txt was added."]
    assert written(members.items())["passed"]


@pytest.mark.parametrize("name", ["../out", "/etc/out", "C:\\out", "a\\..\\..\\out"])
def test_a_path_that_leaves_the_archive_is_refused(members, name):
    with pytest.raises(workings.RefusedError, match=r"pack\.unsafe"):
        written([*members.items(), (name, b"")])


def test_an_oversized_member_or_no_pack_is_refused(members, run):
    with pytest.raises(workings.RefusedError, match="is over 32 MB"):
        written([(packs.MANIFEST, bytes(33 * 2**20))])
    Path(PACK).write_bytes(b"PK")
    assert run("verify", PACK)[0] == 3


def test_a_figure_edited_and_signed_again_is_caught_by_replay(members):
    name = named(members, "result.json")
    result = json.loads(members[name])
    result["figures"]["imbalance"]["value"] = result["answer"]["imbalance_tons"] = "0.001"
    result["digest"] = wire.digest_of(result)
    checked = signed_again(members | {name: json.dumps(result).encode()})
    assert (checked["intact"], checked["replay"], checked["passed"]) == (True, "different", False)
    assert "imbalance" in checked["replay_faults"][0]


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [
        ("report.html", b"OUTBOUND-SHORT", b"BALANCED"),
        ("decisions.json", b"camera", b"manager"),
        ("outbound-short.txt", b"1", b"2"),
        ("case.json", b"{", b"["),
    ],
)
def test_anything_else_edited_and_signed_again_is_caught_too(members, member, old, new):
    name = named(members, member)
    assert signed_again(members)["replay"] == "same"
    assert signed_again(members | {name: members[name].replace(old, new)})["replay"] == "different"


def test_another_engine_version_is_an_outcome_of_its_own(members, monkeypatch):
    monkeypatch.setattr("workings.calculators.tonnage.calculator.Tonnage.version", "later")
    checked = workings.verify(PACK)
    assert (checked["replay"], checked["passed"]) == ("other version", True)


def test_a_closed_month_is_packed_without_its_sources(run, store):
    close(MONTH / "tickets.csv", floors=MONTH / "floors.csv", opening=80)
    workings.pack("2026-03", PACK, without_sources=True)
    checked = workings.verify(PACK)
    assert (checked["replay"], len(checked["pack"]["sources"])) == ("same", 2)
    with zipfile.ZipFile(PACK) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert not [name for name in members if name.startswith("sources/")]
    edited = members["issued.json"].replace(b'"closing_tons": "137.100"', b'"closing_tons": "1"')
    assert signed_again(members | {"issued.json": edited})["replay"] == "different"


def test_securesystemslib_verifies_our_envelope(members):
    envelope = Envelope.from_dict(json.loads(members[packs.ENVELOPE]))
    (key_id,) = envelope.signatures
    key = SSlibKey.from_crypto(load_pem_public_key(members[packs.SIGNER]), key_id)
    assert list(envelope.verify([key], threshold=1)) == [key_id]
    assert envelope.payload == members[packs.MANIFEST]


@pytest.mark.skipif(
    not all(map(shutil.which, ("bash", "openssl", "sha256sum"))),
    reason="needs bash, openssl and sha256sum",
)
def test_the_documented_recipe_checks_a_pack_without_workings(members, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
    (recipe,) = re.findall(r"```bash\n(.*?)```", manual, re.S)
    folder = tmp_path / "unzipped"

    def check(changes):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.unpack_archive(PACK, folder)
        for name, data in changes.items():
            (folder / name).write_bytes(data)
        return subprocess.run(
            ["bash", "-e", "-c", recipe], cwd=folder, capture_output=True, text=True
        )

    good = check({})
    assert (good.returncode, workings.verify(PACK)["signer"] in good.stdout) == (0, True)
    reordered = b"".join(reversed(members[packs.MANIFEST].splitlines(keepends=True)))
    for changes in ({"report.html": b""}, {"extra": b""}, {packs.MANIFEST: reordered}):
        assert check(changes).returncode != 0
