"""Requests as the record keeps them: the options as they were given, and each file by its hash."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from workings.core.requests import Request
from workings.core.sources import Source
from workings.core.text import clipped, listed

Kept = Mapping[str, Any]
_FILE = {"file", "sha256"}


def reference_to(source: Source) -> dict[str, str]:
    return {"file": source.name, "sha256": source.digest}


def kept(request: Request, without: Collection[str] = ()) -> bytes:
    """`without` are the digests of sources that a run does not rest on."""

    def plain(value: object) -> object:
        return reference_to(value) if isinstance(value, Source) else str(value)

    def needed(value: object) -> object:
        if not isinstance(value, list | tuple):
            return value
        return [v for v in value if not (isinstance(v, Source) and v.digest in without)]

    given = {name: needed(value) for name, value in request.given.items()}
    return json.dumps(given, default=plain, indent=1, sort_keys=True).encode()


def sources_in(request: Request) -> Iterator[Source]:
    for value in request.given.values():
        yield from (item for item in _each(value) if isinstance(item, Source))


def files_in(options: Kept) -> dict[str, str]:
    """Names, by digest."""
    items = (item for value in options.values() for item in _each(value))
    return {item["sha256"]: item["file"] for item in items if _is_file(item)}


def with_sources(options: Kept, content: Callable[[str], bytes]) -> dict[str, Any]:
    def opened(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(opened, value))
        return Source(value["file"], content(value["sha256"])) if _is_file(value) else value

    return {name: opened(value) for name, value in options.items()}


def differences(before: Kept, after: Kept) -> Iterator[str]:
    """In words, for the change log."""
    for name in sorted({*before, *after}):
        was, now = ({name: side[name]} if name in side else {} for side in (before, after))
        old, new = files_in(was), files_in(now)
        if added := [new[digest] for digest in new if digest not in old]:
            yield f"read {listed(added, most=3)}" + " anew" * bool(old)
        elif removed := [old[digest] for digest in old if digest not in new]:
            yield f"left out {listed(removed, most=3)}"
        elif not old and was != now and all(map(_can_be_typed, (*was.values(), *now.values()))):
            said = (
                clipped(" ".join(map(str, _each(side.get(name, "unset"))))) for side in (was, now)
            )
            yield f"{name.strip('_').replace('_', '-')} {' → '.join(said)}"


def _each(value: Any) -> Collection[Any]:
    return value if isinstance(value, list | tuple) else [value]


def _can_be_typed(value: Any) -> bool:
    """What a calculator adds to its own request is made of records, and is not for the log."""
    return not (isinstance(value, list) and any(isinstance(item, dict | list) for item in value))


def _is_file(value: object) -> bool:
    return isinstance(value, dict) and value.keys() == _FILE
