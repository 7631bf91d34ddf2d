"""The user's signing key, and the keys that they trust: files, so verifying needs no store."""

import hashlib
import hmac
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat
from filelock import FileLock

from workings.core.text import quoted, tidy
from workings.records import refusals

_PUBLIC = re.compile(r"-+BEGIN PUBLIC KEY-+([A-Za-z0-9+/=\s]{1,400})-+END PUBLIC KEY")
_ID = re.compile(r"[0-9a-f]{16,64}")
OWN = "your own key"


def id_of(key: Ed25519PublicKey) -> str:
    """As `openssl pkey -pubin -outform DER | sha256sum` gives it."""
    return hashlib.sha256(
        key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    ).hexdigest()


def pem_of(key: Ed25519PublicKey) -> str:
    return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def public_key(text: str, where: str) -> Ed25519PublicKey:
    """It may have been pasted into a message, with other words around it."""
    with suppress(ValueError, UnsupportedAlgorithm):
        body = "".join(found[1].split()) if (found := _PUBLIC.search(text)) else ""
        pem = f"-----BEGIN PUBLIC KEY-----\n{body}\n-----END PUBLIC KEY-----\n"
        if isinstance(key := serialization.load_pem_public_key(pem.encode()), Ed25519PublicKey):
            return key
    remedy = "Ask its owner for what `workings key export` prints."
    raise refusals.NOT_A_KEY.error(where, kind="public", remedy=remedy)


def id_in(text: str) -> str | None:
    """The start of a key's id, however it was spaced, if it is long enough to rely on."""
    digits = re.sub(r"[\s:]", "", text.lower())
    return digits if _ID.fullmatch(digits) else None


@dataclass(frozen=True)
class Trusted:
    id: str
    name: str


class Keyring:
    def __init__(self, folder: Path) -> None:
        self._folder, self.private = folder, folder / "signing.pem"

    def signing_key(self) -> Ed25519PrivateKey:
        """It is made on first use."""
        if key := self._own():
            return key
        with self._locked():
            return self._own() or self._new()

    def seal(self, text: str) -> str:
        """An HMAC, under a key that is derived from the signing key and lasts as long."""
        key = hmac.digest(self.signing_key().private_bytes_raw(), b"workings seal", "sha256")
        return hmac.digest(key, text.encode("utf-8", "replace"), "sha256").hex()

    def rotate(self, *, keep_trusting: bool, day: str) -> Ed25519PrivateKey:
        """The old private key is destroyed. What it signed still verifies."""
        with self._locked():
            if keep_trusting and (old := self._own()):
                self._trust(old.public_key(), f"{OWN} until {day}")
            return self._new()

    def trusted(self) -> list[Trusted]:
        """Makes nothing, so that it works in a home that does not exist."""
        found = [Trusted(id_of(own.public_key()), OWN)] if (own := self._own()) else []
        with self._using():
            for path in sorted(self._folder.glob("trusted/*.pem")):
                text = path.read_text("utf-8")
                found.append(Trusted(id_of(public_key(text, str(path))), text.partition("\n")[0]))
        return found

    def named(self, name: str) -> list[Trusted]:
        start = id_in(name)
        found = [
            key
            for key in self.trusted()
            if key.name.casefold() == tidy(name).casefold() or (start and key.id.startswith(start))
        ]
        if not found:
            raise refusals.NO_SUCH_KEY.error("", name=quoted(name))
        return found

    def ids_for(self, signer: str) -> list[str]:
        """The start of an id, as it is given, or else the ids of the trusted keys of that name."""
        start = id_in(signer)
        return [start] if start else [key.id for key in self.named(signer)]

    def trust(self, key: Ed25519PublicKey, name: str) -> None:
        with self._locked():
            self._trust(key, name)

    def distrust(self, id: str) -> None:
        with self._locked():
            (self._folder / "trusted" / f"{id}.pem").unlink(missing_ok=True)

    def _trust(self, key: Ed25519PublicKey, name: str) -> None:
        text = f"{tidy(name).replace('--', '–')}\n{pem_of(key)}"  # a name cannot open a key
        _write(self._folder / "trusted" / f"{id_of(key)}.pem", text.encode())

    def _own(self) -> Ed25519PrivateKey | None:
        if not os.path.exists(self.private):  # noqa: PTH110
            return None
        with self._using(), suppress(ValueError, TypeError, UnsupportedAlgorithm):
            key = serialization.load_pem_private_key(self.private.read_bytes(), None)
            if isinstance(key, Ed25519PrivateKey):
                return key
        remedy = "Put back your copy of it, or run: workings key rotate --compromised"
        raise refusals.NOT_A_KEY.error(str(self.private), kind="private", remedy=remedy)

    def _new(self) -> Ed25519PrivateKey:
        key, plain = Ed25519PrivateKey.generate(), serialization.NoEncryption()
        _write(self.private, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, plain))
        return key

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._using():
            for folder in (self._folder.parent, self._folder, self._folder / "trusted"):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._folder / "lock"):
                yield

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise refusals.CANNOT_KEEP_KEY.error(str(self._folder), cause=error.strerror) from None


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, and from its first byte readable by its owner alone."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
