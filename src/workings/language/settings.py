"""The models that a user has described, and the providers that serve them."""

import ipaddress
from dataclasses import dataclass
from decimal import ROUND_UP, Decimal
from enum import StrEnum
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, model_validator

from workings.core.prompts import Tokens
from workings.intake.settings import Settings

_BILLIONTH = Decimal("1e-9")
_TEMPLATE_TOKENS = 1000  # allowed for what a server wraps around a prompt

Price = Annotated[Decimal, Field(ge=0, le=100_000)]


class Provider(StrEnum):
    OPENAI = "openai"
    GEMINI = "gemini"
    LLAMA_CPP = "llama.cpp"
    COMPATIBLE = "openai-compatible"
    ANTHROPIC = "anthropic"
    OLLAMA = "ollama"


@dataclass(frozen=True)
class _Usual:
    url: str = ""
    key_variable: str = ""


_USUAL = {
    Provider.OPENAI: _Usual("https://api.openai.com/v1", "OPENAI_API_KEY"),
    Provider.GEMINI: _Usual(
        "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"
    ),
    Provider.LLAMA_CPP: _Usual("http://127.0.0.1:8080/v1"),
    Provider.COMPATIBLE: _Usual(),
    Provider.ANTHROPIC: _Usual("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    Provider.OLLAMA: _Usual("http://127.0.0.1:11434"),
}


class Prices(Settings):
    """Dollars for a million tokens. Cached tokens cost what input does, unless they are priced."""

    input: Price
    output: Price
    cache_read: Price | None = None
    cache_write: Price | None = None

    def cost(self, tokens: Tokens) -> Decimal:
        plain = max(tokens.input - tokens.cache_read - tokens.cache_write, 0)
        return _dollars(
            plain * self.input
            + tokens.cache_read * (self.input if self.cache_read is None else self.cache_read)
            + tokens.cache_write * (self.input if self.cache_write is None else self.cache_write)
            + tokens.output * self.output
        )

    def most(self, request_bytes: int, output_tokens: int) -> Decimal:
        """The highest possible cost: no tokenizer makes more than one token of a byte."""
        dearest = max(self.input, self.cache_read or 0, self.cache_write or 0)
        return _dollars((request_bytes + _TEMPLATE_TOKENS) * dearest + output_tokens * self.output)


FREE = Prices(input=Decimal(), output=Decimal())


def _dollars(millionths: Decimal) -> Decimal:
    return millionths.scaleb(-6).quantize(_BILLIONTH, ROUND_UP)


def _url(text: str) -> str:
    parts = urlsplit(text)
    is_plain = text.isascii() and text.isprintable() and " " not in text
    if (
        parts.scheme not in ("http", "https")
        or not (is_plain and parts.hostname)
        or parts.port == 0
    ):
        raise ValueError("write a whole address, such as http://127.0.0.1:8080/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("an address is shown in logs, so it may hold no password or query")
    return text.rstrip("/")


class ModelSettings(Settings):
    provider: Provider
    model: str = Field(min_length=1)
    url: Annotated[str, AfterValidator(_url)] | None = None
    key_variable: Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")] | None = None
    usd_per_million: Prices | None = None
    reasoning: bool = False  # if true, it is left to the model
    reasoning_tokens: int = Field(4096, ge=0, le=100_000)
    context_tokens: int = Field(8192, ge=512)
    timeout_seconds: float = Field(120, gt=0, le=3600)
    attempts: int = Field(3, ge=1, le=10)
    parallel: int = Field(4, ge=1, le=64)

    @model_validator(mode="after")
    def _has_an_address(self) -> Self:
        if not self.address:
            raise ValueError("this provider needs a url")
        return self

    @property
    def address(self) -> str:
        return self.url or _USUAL[self.provider].url

    @property
    def key_source(self) -> str:
        """A provider's usual key goes only to its usual address."""
        usual = _USUAL[self.provider]
        return self.key_variable or (usual.key_variable if self.address == usual.url else "")

    @property
    def is_on_loopback(self) -> bool:
        host = urlsplit(self.address).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @property
    def is_remote(self) -> bool:
        """Ollama's own server passes a model that is tagged "cloud" on to theirs."""
        is_passed_on = self.provider is Provider.OLLAMA and self.model.endswith("cloud")
        return is_passed_on or not self.is_on_loopback

    def output_limit(self, most_tokens: int) -> int:
        """Every provider counts reasoning against the reply's limit."""
        return most_tokens + (self.reasoning_tokens if self.reasoning else 0)


class ModelsFile(Settings):
    models: dict[str, ModelSettings] = Field(default_factory=dict)
