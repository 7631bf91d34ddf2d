"""DSSE 1.0 envelopes, signed with Ed25519."""

import json
from base64 import b64decode, b64encode

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from workings.records.keys import id_of

PAYLOAD_TYPE = "application/vnd.workings.sha256sums"


def sealed(payload: bytes, key: Ed25519PrivateKey) -> bytes:
    signature = {
        "keyid": id_of(key.public_key()),
        "sig": b64encode(key.sign(_pae(payload))).decode(),
    }
    said = {"payloadType": PAYLOAD_TYPE, "payload": b64encode(payload).decode()}
    return json.dumps({**said, "signatures": [signature]}, indent=1).encode() + b"\n"


def payload_of(envelope: bytes, key: Ed25519PublicKey) -> bytes | None:
    """None unless this key signed it, and the envelope says that and nothing else."""
    try:
        said = json.loads(envelope)
        (signature,) = said.pop("signatures")
        payload = _decoded(said.pop("payload"))
        key.verify(_decoded(signature.pop("sig")), _pae(payload))
    except (InvalidSignature, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    is_plain = said == {"payloadType": PAYLOAD_TYPE} and signature == {"keyid": id_of(key)}
    return payload if is_plain else None


def _pae(payload: bytes) -> bytes:
    """The pre-authentication encoding, which is what is signed."""
    kind = PAYLOAD_TYPE.encode()
    return b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(payload), payload)


def _decoded(text: str) -> bytes:
    """DSSE allows either alphabet."""
    return b64decode(text.replace("-", "+").replace("_", "/"), validate=True)
