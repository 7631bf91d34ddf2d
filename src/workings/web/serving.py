"""Listens, and says where."""

import socket
from contextlib import suppress

import httpx2
import uvicorn

from workings.services.workbench import refusals
from workings.web.app import application
from workings.web.site import Site

_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def address_of(host: str, port: int) -> str:
    host = _ANY_ADDRESS.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def is_serving(host: str, port: int) -> bool:
    """Whether it is Workings that has the port."""
    with suppress(httpx2.HTTPError, ValueError):
        said = httpx2.get(f"{address_of(host, port)}healthz", timeout=2, trust_env=False).json()
        return isinstance(said, dict) and "workings" in said
    return False


def listening(site: Site, port: int) -> socket.socket:
    """Raises RefusedError."""
    if not (site.accounts.exist() or site.is_private):
        raise refusals.NEEDS_ACCOUNTS.error("")
    try:
        family = socket.AF_INET6 if ":" in site.host else socket.AF_INET
        listener = socket.create_server((site.host, port), family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise refusals.CANNOT_LISTEN.error(f"{site.host}:{port}", cause=cause) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(site: Site, listener: socket.socket) -> None:
    """Until it is interrupted. No address is logged, since a published copy's is a secret."""
    config = uvicorn.Config(
        application(site),
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(site.url),
        timeout_graceful_shutdown=5,
        timeout_keep_alive=75,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
