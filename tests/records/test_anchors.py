"""On LiteSVM, which runs the real Memo program, behind the three calls that a server answers."""

import base64
import json
import zipfile
from pathlib import Path

import pytest
from solders.keypair import Keypair
from solders.litesvm import LiteSVM
from solders.transaction import Transaction
from solders.transaction_metadata import FailedTransactionMetadata

import workings
from tests.kit import PERIODS, recorded
from tests.providers import serving

HASH = "ab" * 32


class Cluster:
    def __init__(self, payer):
        self.payer, self.sent, self.logs, self.funded = payer, {}, [], True

    def __call__(self, body):
        machine = LiteSVM()  # it cannot be shared between threads
        method, (first, *_) = body["method"], body["params"]
        if method == "getLatestBlockhash":
            return 200, {"result": {"value": {"blockhash": str(machine.latest_blockhash())}}}
        if method == "getTransaction":
            found = {
                "transaction": [self.sent.get(first), "base64"],
                "slot": 7,
                "meta": {"err": None},
            }
            return 200, {"result": found | {"blockTime": 86400} if first in self.sent else None}
        if self.funded:
            machine.airdrop(self.payer.pubkey(), 10**9)
        transaction = Transaction.from_bytes(base64.b64decode(first))
        done = machine.send_transaction(transaction)
        if isinstance(done, FailedTransactionMetadata):
            return 200, {"error": {"code": -32002, "message": str(done.err())}}
        self.logs += done.logs()
        self.sent[str(done.signature())] = first
        return 200, {"result": str(done.signature())}


@pytest.fixture
def cluster(run, monkeypatch):
    monkeypatch.delenv("WORKINGS_OFFLINE")
    cluster = Cluster(Keypair())
    Path("id.json").write_text(cluster.payer.to_json())
    with serving(cluster) as server:
        cluster.url = f"{server.url}/?api-key=SECRET"
        monkeypatch.setenv("WORKINGS_RPC", cluster.url)
        yield cluster


def test_a_hash_is_anchored_and_checked(run, cluster):
    code, out, _ = run("anchor", HASH, "--keypair", "id.json", "--format", "json")
    said = json.loads(out)
    assert (code, said["payer"], said["at"]) == (
        0,
        str(cluster.payer.pubkey()),
        "1970-01-02T00:00:00+00:00",
    )
    assert any(f"workings:sha256:{HASH}" in line for line in cluster.logs)
    assert run("anchor", HASH.upper(), "--check", said["signature"])[0] == 0
    assert run("anchor", "cd" * 32, "--check", said["signature"])[0] == 1
    assert run("anchor", HASH, "--check", Keypair().sign_message(b""))[0] == 1


def test_a_pack_is_anchored_only_as_it_was_signed(run, cluster):
    recorded(PERIODS / "balanced.txt")
    workings.pack("last", "pack.zip")
    signature = workings.anchor("pack.zip", rpc=cluster.url, keypair="id.json")["signature"]
    assert workings.anchor("pack.zip", rpc=cluster.url, check=signature)["passed"]
    with zipfile.ZipFile("pack.zip", "a") as pack:
        pack.writestr("more.txt", "")
    assert "anchor.not-intact" in run("anchor", "pack.zip", "--check", signature)[2]


def test_a_server_cannot_pass_off_another_transaction(run, cluster):
    run("anchor", HASH, "--keypair", "id.json")
    other = str(Keypair().sign_message(b""))
    (cluster.sent[other],) = cluster.sent.values()
    assert "malformed" in run("anchor", HASH, "--check", other)[2]


def test_each_failure_is_named_and_never_shows_the_address(run, cluster):
    cluster.funded = False
    Path("short.json").write_text("[1, 2]")
    for words, code in {
        "--keypair id.json": "cluster-failed",
        "--keypair short.json": "not-a-keypair",
        "--check nonsense!": "not-a-signature",
        "--keypair id.json --offline": "offline",
    }.items():
        status, _, err = run("anchor", HASH, *words.split())
        assert (status, f"[anchor.{code}]" in err, "SECRET" in err) == (3, True, False)
