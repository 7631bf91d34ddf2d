"""A hash in a Solana Memo transaction, which shows that it existed when its block was made."""

import base64
import json
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import httpx2
from solders.hash import Hash
from solders.instruction import AccountMeta, Instruction
from solders.keypair import Keypair
from solders.pubkey import Pubkey
from solders.signature import Signature
from solders.transaction import Transaction

from workings.core.sources import Source
from workings.core.text import clipped, quoted
from workings.intake.decoding import text_of
from workings.records import refusals

MEMO_PROGRAM = Pubkey.from_string("MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr")
_SECONDS_TO_ANSWER, _SECONDS_TO_LAND = 30, 90
_FINAL = "finalized"


@dataclass(frozen=True)
class Anchor:
    signature: str
    payer: str
    slot: int
    at: datetime | None
    memos: tuple[str, ...]  # none if the transaction failed


def memo_for(digest: str) -> str:
    return f"workings:sha256:{digest}"


def keypair_in(source: Source) -> Keypair:
    """As solana-keygen writes one."""
    try:
        return Keypair.from_bytes(bytes(list(json.loads(text_of(source)))))
    except (ValueError, TypeError):
        raise refusals.NOT_A_KEYPAIR.error(source.name) from None


@dataclass(frozen=True)
class Cluster:
    url: str  # it may hold a key, and so is in no message

    def send(self, digest: str, payer: Keypair) -> str:
        """The transaction's signature. It may yet fail to land."""
        signer = AccountMeta(payer.pubkey(), is_signer=True, is_writable=False)
        memo = Instruction(MEMO_PROGRAM, memo_for(digest).encode(), [signer])
        latest = self._call("getLatestBlockhash", {"commitment": _FINAL})
        try:
            blockhash = Hash.from_string(latest["value"]["blockhash"])
        except Exception:  # solders does not export the error that it raises
            raise refusals.CLUSTER_FAILED.error("", cause="its answer is malformed") from None
        signed = Transaction.new_signed_with_payer([memo], payer.pubkey(), [payer], blockhash)
        encoded = base64.b64encode(bytes(signed)).decode()
        self._call("sendTransaction", encoded, {"encoding": "base64"})
        return str(signed.signatures[0])

    def landed(self, signature: str) -> Anchor | None:
        """Waits for as long as a blockhash lasts."""
        deadline = time.monotonic() + _SECONDS_TO_LAND
        while (anchor := self.anchor(signature)) is None and time.monotonic() < deadline:
            time.sleep(1)
        return anchor

    def anchor(self, signature: str) -> Anchor | None:
        """The signature is verified here. For the slot and the time, the server is trusted."""
        try:
            wanted = Signature.from_string(signature)
        except ValueError:
            raise refusals.NOT_A_SIGNATURE.error("", text=quoted(signature)) from None
        found = self._call(
            "getTransaction", signature, {"encoding": "base64", "commitment": _FINAL}
        )
        if found is None:
            return None
        try:
            return _anchor(found, wanted)
        except (LookupError, TypeError, ValueError, OverflowError):
            raise refusals.CLUSTER_FAILED.error("", cause="its answer is malformed") from None

    def _call(self, method: str, *parameters: object) -> Any:
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        try:
            response = httpx2.post(self.url, json=request, timeout=_SECONDS_TO_ANSWER)
            reply = response.raise_for_status().json()
            if "error" not in reply:
                return reply["result"]
            cause = quoted(reply["error"]["message"], 200)
        except httpx2.HTTPStatusError as error:
            cause = f"HTTP {error.response.status_code}"
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, KeyError, TypeError) as error:
            cause = clipped(type(error).__name__)
        raise refusals.CLUSTER_FAILED.error("", cause=cause)


def _anchor(found: Any, signature: Signature) -> Anchor:
    signed = Transaction.from_bytes(base64.b64decode(found["transaction"][0]))
    if signed.signatures[0] != signature or not all(signed.verify_with_results()):
        raise ValueError("It is another transaction.")
    keys, seconds = signed.message.account_keys, found["blockTime"]
    memos = (
        it.data.decode("utf-8", "replace")
        for it in signed.message.instructions
        if keys[it.program_id_index] == MEMO_PROGRAM and found["meta"]["err"] is None
    )
    at = None if seconds is None else datetime.fromtimestamp(seconds, UTC)
    return Anchor(str(signature), str(keys[0]), int(found["slot"]), at, tuple(memos))
