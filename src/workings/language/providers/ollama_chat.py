"""Ollama's own route. Its copy of OpenAI's cannot set the context, and cuts a prompt in silence."""

from typing import Any

import httpx2
from pydantic import BaseModel

from workings.core.prompts import Cause, Prompt, Tokens
from workings.language.providers.dialect import Body, Completion, Count, Post, messages
from workings.language.settings import ModelSettings

PATH = "/api/chat"
EXTRA = ""

_FAULTS = {"stop": None, "length": Cause.TRUNCATED}


class _Message(BaseModel):
    content: str = ""


class _Reply(BaseModel):
    message: _Message
    done_reason: str | None = None
    prompt_eval_count: Count | None = None
    eval_count: Count | None = None


def body(model: ModelSettings, prompt: Prompt[Any]) -> Body:
    fields: Body = {
        "model": model.model,
        "messages": messages(prompt),
        "stream": False,
        "truncate": False,
        "shift": False,
        "options": {
            "num_ctx": model.context_tokens,
            "num_predict": model.output_limit(prompt.most_tokens),
            "temperature": 0,
        },
    }
    if prompt.schema:
        fields["format"] = prompt.schema
    return fields if model.reasoning else fields | {"think": False}


def connect(model: ModelSettings, key: str, http: httpx2.Client) -> Post:
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return lambda body: http.post(model.address + PATH, json=body, headers=headers)


def completion(reply: bytes) -> Completion:
    parsed = _Reply.model_validate_json(reply)
    read, written, stop = parsed.prompt_eval_count, parsed.eval_count, str(parsed.done_reason)
    tokens = None if read is None or written is None else Tokens(read, written)
    return Completion(parsed.message.content, stop, _FAULTS.get(stop, Cause.REFUSED), tokens)
