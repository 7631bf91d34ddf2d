"""Anthropic's messages. Since version 2026-10-21 they take no temperature."""

from typing import Any

import httpx2
from pydantic import BaseModel

from workings.core.prompts import Cause, Prompt, Tokens
from workings.language.providers.dialect import Body, Completion, Count, Post, through_sdk
from workings.language.settings import ModelSettings

PATH = "/v1/messages"
EXTRA = "anthropic"

_FAULTS = {
    "end_turn": None,
    "max_tokens": Cause.TRUNCATED,
    "stop_sequence": Cause.TRUNCATED,
    "pause_turn": Cause.TRUNCATED,
    "model_context_window_exceeded": Cause.TOO_LONG,
    "schema_enforcement_failed": Cause.MALFORMED,
    "tool_use": Cause.MALFORMED,
}


class _Block(BaseModel):
    type: str
    text: str = ""


class _Usage(BaseModel):
    input_tokens: Count | None = None
    output_tokens: Count | None = None
    cache_read_input_tokens: Count | None = None
    cache_creation_input_tokens: Count | None = None


class _Reply(BaseModel):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Usage | None = None


def body(model: ModelSettings, prompt: Prompt[Any]) -> Body:
    system: Body = {"type": "text", "text": prompt.instructions}
    # Writing to their cache has a price of its own, so it is asked for only if that is known.
    if model.usd_per_million and model.usd_per_million.cache_write is not None:
        system["cache_control"] = {"type": "ephemeral"}
    fields: Body = {
        "model": model.model,
        "system": [system],
        "messages": [{"role": "user", "content": prompt.text}],
        "max_tokens": model.output_limit(prompt.most_tokens),
    }
    if prompt.schema:
        fields["output_config"] = {"format": {"type": "json_schema", "schema": prompt.schema}}
    return fields if model.reasoning else fields | {"thinking": {"type": "disabled"}}


def connect(model: ModelSettings, key: str, http: httpx2.Client) -> Post:
    import anthropic

    client = anthropic.Anthropic(
        api_key=key or "none",  # given nothing, the SDK would look for a key of its own
        base_url=model.address,
        timeout=http.timeout,
        max_retries=0,
        http_client=http,
    )
    return through_sdk(anthropic, client, PATH)


def completion(reply: bytes) -> Completion:
    parsed = _Reply.model_validate_json(reply)
    text = "".join(block.text for block in parsed.content if block.type == "text")
    stop = str(parsed.stop_reason)
    return Completion(text, stop, _FAULTS.get(stop, Cause.REFUSED), _tokens(parsed.usage))


def _tokens(usage: _Usage | None) -> Tokens | None:
    if usage is None or usage.input_tokens is None or usage.output_tokens is None:
        return None
    read, written = usage.cache_read_input_tokens or 0, usage.cache_creation_input_tokens or 0
    return Tokens(usage.input_tokens + read + written, usage.output_tokens, read, written)
