"""What the three ways of asking have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, cast

import httpx2
from pydantic import Field

from workings.core.prompts import Cause, Prompt, Tokens
from workings.language.settings import ModelSettings

Body = dict[str, Any]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Post = Callable[[Body], httpx2.Response]  # returns any status; raises httpx2.HTTPError


@dataclass(frozen=True)
class Completion:
    text: str
    stop: str  # the provider's own word for why the model stopped
    fault: Cause | None  # what that word means, unless the model had finished
    tokens: Tokens | None  # None if they were not reported


class Dialect(Protocol):
    """Each is a module."""

    PATH: str
    EXTRA: str  # the package that it needs, if any

    def body(self, model: ModelSettings, prompt: Prompt[Any]) -> Body: ...

    def connect(self, model: ModelSettings, key: str, http: httpx2.Client) -> Post: ...

    def completion(self, reply: bytes) -> Completion:
        """Raises ValueError if the reply is not in the provider's shape."""


def messages(prompt: Prompt[Any]) -> list[dict[str, str]]:
    return [
        {"role": "system", "content": prompt.instructions},
        {"role": "user", "content": prompt.text},
    ]


def through_sdk(sdk: Any, client: Any, path: str) -> Post:
    """Both SDKs send a body as it is given, and wrap what httpx2 returns or raises."""

    def post(body: Body) -> httpx2.Response:
        try:
            response = client.post(path, body=body, cast_to=httpx2.Response)
        except sdk.APIStatusError as error:
            response = error.response
        except sdk.APIConnectionError as error:
            cause = error.__cause__
            raise (
                cause if isinstance(cause, httpx2.HTTPError) else httpx2.NetworkError("")
            ) from None
        return cast(httpx2.Response, response)

    return post
